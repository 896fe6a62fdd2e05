use crate::{TICK, at, every};
use rewind::{Config, History, HistoryCursor, Rewind, Span, Time};

#[derive(Clone, Debug, Default, PartialEq, Rewind)]
#[rewind(snapshot(derive(Debug, PartialEq)))]
pub struct Kart {
    #[rewind(lerp, quantize = 0.5)]
    pub x: f32,
}

/// A kart that is at `speed` times the tick.
pub fn raced(config: Config, ticks: u16, speed: f32) -> (History<Kart>, Kart) {
    let mut kart = Kart::default();
    let mut history = History::new(config, &kart);
    for tick in 1..=ticks {
        kart.x = f32::from(tick) * speed;
        history.record(&kart);
    }
    (history, kart)
}

fn x_at(history: &History<Kart>, ticks: f64) -> f32 {
    history.sample(Time::ZERO + TICK * ticks).expect("it is held").x
}

fn ticks(history: &History<Kart>) -> Vec<u64> {
    history.iter(..).map(|(time, _)| time.tick()).collect()
}

#[test]
fn sample_now_lets_a_clip_reach_the_present_and_keeps_the_schedule() {
    let (mut history, kart) = raced(every(4), 10, 1.0);
    assert_eq!(history.clip(..).newest(), at(8));
    history.sample_now(&kart);
    history.sample_now(&Kart { x: 99.0 });
    assert_eq!(x_at(&history.clip(..), 10.0), 10.0);
    (0..3).for_each(|_| history.record(&kart));
    assert_eq!((ticks(&history), history.newest()), (vec![0, 4, 8, 10, 12], at(13)));
}

#[test]
fn a_clip_takes_in_the_samples_around_its_range_and_iter_does_not() {
    let (history, _) = raced(every(4), 20, 1.0);
    assert_eq!(ticks(&history.clip(at(5)..at(13))), [4, 8, 12, 16]);
    assert_eq!(ticks(&history.clip(at(99)..)), [20]);
    assert!(history.iter(at(5)..at(16)).map(|(time, _)| time).eq([at(8), at(12)]));
    assert_eq!(history.iter(at(99)..).len(), 0);
}

#[test]
fn the_end_is_exact_from_a_rewound_source_and_quantized_from_a_live_one() {
    let (mut history, mut kart) = raced(every(1), 3, 1.1);
    assert_eq!(x_at(&history.clip(..), 3.0), 3.5);
    history.rewind(TICK, &mut kart);
    assert_eq!(x_at(&history.clip(..), 3.0), 3.0 * 1.1);
}

#[test]
fn a_clip_keeps_everything_until_it_is_recorded_into() {
    let (mut history, mut kart) = raced(every(1), 100, 1.0);
    history.set_length(Span::ticks(10)).unwrap();
    let mut clip = history.clip(..);
    clip.seek(at(5), &mut kart);
    clip.cancel(&mut kart);
    assert_eq!(clip.oldest(), at(0));
    clip.record(&kart);
    assert_eq!(clip.oldest(), at(91));
}

#[test]
fn a_projection_blends_and_packs_by_its_own_attributes() {
    let mut history = History::new(every(2), &(0.0_f32, 0_u8));
    (1..=4_u8).for_each(|tick| history.record(&(f32::from(tick) * 1.1, tick)));
    let ghost = history.project::<Kart>(at(2).., |&(x, _)| Kart { x }.capture());
    assert_eq!([2.0, 3.0, 4.0].map(|ticks| x_at(&ghost, ticks)), [2.0, 3.25, 4.5]);
    assert!(ghost.is_rewound());
}

#[test]
fn a_branch_is_blended_into_but_a_strangers_clip_is_not() {
    let (mut history, _) = raced(every(1), 10, 1.0);
    history.splice(history.clip(at(5)..)).unwrap();
    assert_eq!(x_at(&history, 4.5), 4.5);
    history.splice(raced(every(1), 10, 100.0).0.clip(at(5)..)).unwrap();
    assert_eq!([4.5, 5.5].map(|ticks| x_at(&history, ticks)), [4.0, 550.0]);
}

#[test]
fn a_gap_holds_the_last_state_before_it() {
    let (mut history, mut kart) = raced(every(4), 10, 1.0);
    history.rewind(Span::ticks(9), &mut kart);
    history.splice(raced(every(1), 30, 2.0).0.clip(at(20)..)).unwrap();
    assert_eq!([9.0, 19.5, 20.0].map(|ticks| x_at(&history, ticks)), [9.0, 10.0, 40.0]);
}

#[test]
fn a_splice_may_lower_the_oldest_time_and_keeps_the_settings() {
    let short = every(1).length(Span::ticks(5));
    let (mut history, _) = raced(short, 30, 1.0);
    let mut cursor = HistoryCursor::new();
    let mut ghost = Kart::default();
    cursor.seek(&history, at(25), &mut ghost);
    history.splice(raced(every(1), 26, 2.0).0).unwrap();
    assert_eq!((history.oldest(), history.newest()), (at(0), at(26)));
    assert_eq!(history.config().get_length(), Span::ticks(5));
    cursor.seek(&history, at(25), &mut ghost);
    assert_eq!(ghost.x, 50.0);
}

#[test]
fn another_tick_rate_is_refused_and_nothing_is_lost() {
    let (mut history, _) = raced(every(1), 10, 1.0);
    let error = history.splice(raced(every(1).tick_rate(50), 5, 2.0).0).unwrap_err();
    assert!(error.to_string().contains("a clip of 50 ticks a second into a past of 60"));
    assert_eq!(x_at(&error.into_clip(), 5.0), 10.0);
    assert_eq!((x_at(&history, 10.0), history.is_rewound()), (10.0, false));
}
