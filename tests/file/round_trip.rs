//! A history reads the same after a trip through a file.

use crate::everything::{Everything, Texture};
use crate::random::Random;
use crate::*;
use rewind::{HistoryCursor, Playback, snapshot_checksum};
use std::time::Duration;

#[test]
fn every_kind_of_field_comes_back() {
    let bytes = bytes_of((0..40).map(Everything::at));
    let mut loaded = History::<Everything>::from_bytes(&bytes).unwrap();
    let mut game = Everything::at(99);
    for at in (0..40).rev() {
        loaded.seek(tick(at), &mut game);
        assert_eq!(game, Everything::at(at as u32));
    }
}

#[test]
fn a_left_out_field_loads_as_its_default_and_a_skipped_one_stays() {
    let bytes =
        bytes_of([Everything { texture: Texture(5), frames_drawn: 5, ..Everything::at(0) }]);
    let mut game = Everything { texture: Texture(8), frames_drawn: 8, ..Everything::at(1) };
    History::<Everything>::from_bytes(&bytes).unwrap().resume(&mut game);
    assert_eq!((game.texture, game.frames_drawn), (Texture(0), 8));
}

#[derive(Clone, Rewind)]
struct Mote {
    #[rewind(key)]
    id: usize,
    #[rewind(lerp, quantize = 0.001)]
    at: [f32; 2],
    #[rewind(lerp, quantize = 0.003)]
    heat: f64,
    #[rewind(lerp, delta)]
    speed: f32,
    tail: Vec<Option<i8>>,
}

fn stir(motes: &mut Vec<Mote>, random: &mut Random) {
    let odd = [f32::NAN, -f32::NAN, f32::NEG_INFINITY, -0.0, 4194.303, 4194.305, f32::MAX, 1e-40];
    for _ in 0..random.below(4) {
        let mote = Mote {
            id: random.below(60),
            at: [random.signed(); 2],
            heat: 0.0,
            speed: random.signed(),
            tail: Vec::new(),
        };
        motes.insert(random.below(motes.len() + 1), mote);
    }
    motes.retain(|_| random.below(30) > 0);
    if motes.len() > 1 && random.below(5) == 0 {
        let other = random.below(motes.len());
        motes.swap(0, other);
    }
    for mote in motes.iter_mut().filter(|mote| mote.id % 3 > 0) {
        mote.at[0] += mote.speed;
        mote.at[1] =
            if random.below(20) == 0 { odd[random.below(odd.len())] } else { random.signed() };
        mote.heat = f64::from(mote.at[1]) * 1e9;
        mote.tail.resize(random.below(3), (mote.id % 2 == 0).then_some(-3));
    }
}

#[track_caller]
fn assert_reads_the_same(loaded: &History<Vec<Mote>>, clip: &History<Vec<Mote>>) {
    assert_eq!(
        (loaded.oldest(), loaded.newest(), loaded.config()),
        (clip.oldest(), clip.newest(), clip.config())
    );
    let bits = |state: Vec<MoteSnapshot>| {
        let floats: Vec<_> = state.iter().map(|mote| mote.at.map(f32::to_bits)).collect();
        (floats, snapshot_checksum::<Vec<Mote>>(&state).unwrap())
    };
    let film = |history: &History<Vec<Mote>>| {
        let mut cursor = HistoryCursor::new();
        let mut copy = Vec::<Mote>::new();
        let frame = |(time, state): (Time, _)| {
            cursor.seek(history, time - Span::ticks(1) * 0.1, &mut copy);
            (time, bits(state), bits(copy.capture()))
        };
        history.iter(..).map(frame).collect::<Vec<_>>()
    };
    assert_eq!(film(loaded), film(clip));
}

#[test]
fn a_loaded_history_reads_as_a_clip_does_bit_for_bit() {
    for seed in 0..12 {
        let random = &mut Random(seed);
        let config = Config::default()
            .tick_rate(50)
            .length(Span::ticks(60))
            .interval(Span::ticks(1 + seed as i64 % 3));
        let mut motes = Vec::new();
        let mut history = History::new(config.memory_budget(1 << 30), &motes);
        for _ in 0..random.below(100) {
            stir(&mut motes, random);
            if random.below(10) == 0 {
                history.cut();
            }
            let dt = if seed % 2 == 0 { 20_000 } else { random.below(40_000) };
            history.record_after(Duration::from_micros(dt as u64), &motes);
        }
        if seed % 4 > 1 {
            history.rewind(Span::ticks(3), &mut motes);
        }
        let bytes = history.to_bytes().unwrap();
        let loaded = History::from_bytes(&bytes).unwrap();
        assert_reads_the_same(&loaded, &history.clip(..));
        assert_reads_the_same(&History::from_bytes(&loaded.to_bytes().unwrap()).unwrap(), &loaded);

        let reader = Reader::from_bytes(bytes).unwrap();
        for _ in 0..2 {
            let [start, end] =
                [0; 2].map(|_| Time::ZERO + Span::ticks(random.below(220) as i64) * 0.5);
            let part = reader.track("main").unwrap().load_range(start..end).unwrap();
            assert_reads_the_same(&part, &history.clip(start..end));
        }
    }
}

#[test]
fn a_load_is_a_save_game_that_can_be_rewound() {
    let file = Scratch::new();
    history_of(0..=20).save(&file).unwrap();
    let mut score = -1;
    let mut history = History::<i32>::load(&file).unwrap();
    assert!(history.is_rewound());
    _ = Playback::new().update(Span::ticks(1), history.with(&mut score));
    assert_eq!(score, 20);
    history.rewind(Span::ticks(5), &mut score);
    assert_eq!(score, 15);
}

#[test]
fn the_first_write_ignores_exemption() {
    #[derive(Rewind)]
    #[rewind(exempt_if = |it| it.green)]
    struct Key {
        green: bool,
        x: u8,
    }
    let mut loaded = History::<Key>::from_bytes(&bytes_of([Key { green: true, x: 7 }])).unwrap();
    let mut key = Key { green: true, x: 0 };
    loaded.resume(&mut key);
    assert_eq!(key.x, 7);
}

#[test]
fn a_ghost_may_be_longer_than_any_chunk_and_reach_the_end_of_time() {
    let mut history = history_of(0..40_000_u32);
    history.record_after(Span::ticks(1 << 40), &1_u32);
    history.record_after(Span::MAX, &2_u32);
    let loaded = History::<u32>::from_bytes(&history.to_bytes().unwrap()).unwrap();
    assert_eq!(loaded.newest(), Time::MAX);
    assert!(samples(&loaded) == samples(&history));
}

#[test]
fn a_range_unpacks_only_the_chunks_that_it_needs() {
    let limits = Limits::default().work(8 << 20);
    let reader = Reader::from_bytes_with(bytes_of(0..70_000_u32), limits).unwrap();
    let track = reader.track("main").unwrap();
    assert_eq!((track.oldest(), track.newest()), (tick(0), tick(69_999)));
    assert_fails(track.load::<History<u32>>(), ErrorKind::Limit, &["work"]);
    let part: History<u32> = track.load_range(tick(32_766)..tick(32_769)).unwrap();
    assert_eq!(states(&part), [32_766, 32_767, 32_768, 32_769]);
}

#[test]
fn what_does_not_change_costs_next_to_nothing() {
    let random = &mut Random(1);
    let mut level: Vec<[f32; 2]> = (0..2000).map(|_| [random.signed(), random.signed()]).collect();
    let first = bytes_of([level.clone()]).len();
    let all = bytes_of((0..100).map(|at| {
        level[7][0] = at as f32;
        level.clone()
    }));
    assert!(all.len() < first + first / 10, "{first} and then {}", all.len());
}

#[test]
fn the_deepest_state_that_can_be_recorded_can_be_saved() {
    #[derive(Debug, PartialEq, Rewind)]
    enum Link {
        Boxed(Option<Box<Link>>),
        Listed(Vec<Link>),
    }
    let end = || Link::Boxed(None);
    let wrap = |link: Link, at| {
        if at % 2 == 0 { Link::Boxed(Some(link.into())) } else { Link::Listed(vec![link]) }
    };
    let chain = || (0..256).fold(end(), wrap);
    let mut game = end();
    History::<Link>::from_bytes(&bytes_of([chain()])).unwrap().resume(&mut game);
    assert_eq!(game, chain());
}

#[test]
fn static_text_is_interned_once() {
    let bytes = bytes_of(["interned once"]);
    let [a, b] = [0; 2].map(|_| states(&History::<&'static str>::from_bytes(&bytes).unwrap())[0]);
    assert_eq!((a, a.as_ptr()), ("interned once", b.as_ptr()));
}

/// Each sample has all of the map, and a load that paid for that in full would need 16 MiB.
#[test]
fn a_still_map_is_stored_once_and_costs_little_to_load() {
    let random = &mut random::Random(1);
    let mut game = (0_u32, Vec::from_iter((0..1 << 14).map(|_| random.below(256) as u8)));
    let mut history = History::new(keep_all(), &game);
    for at in 1..1024 {
        game.0 = at;
        if at % 400 == 0 {
            game.1[at as usize] ^= 1;
        }
        history.record(&game);
    }
    let bytes = history.to_bytes().unwrap();
    assert!(bytes.len() < 17_000, "{} bytes", bytes.len());
    let loaded: History<(u32, Vec<u8>)> =
        load_within(&bytes, Limits::default().work(3 << 20)).unwrap();
    for at in [0, 399, 400, 401, 799, 800, 1023] {
        assert!(loaded.sample(tick(at)) == history.sample(tick(at)), "at {at}");
    }
}

/// The lanes of a list this long are laid out anew on loading.
#[test]
fn a_crowd_with_keys_variants_and_lists_comes_back() {
    type Crowd = std::collections::BTreeMap<u16, (u32, Result<i64, [f32; 2]>, Vec<(u32, u32)>)>;
    let crowd = |at: u32| -> Crowd {
        let member = |id: u32| {
            let tail = (0..id % 4).map(|part| (id + part, at / 2)).collect();
            (id as u16, (id * at, Ok(-i64::from(id + at) << 30), tail))
        };
        (at..at + 2000).map(member).collect()
    };
    let mut loaded = History::<Crowd>::from_bytes(&bytes_of((0..8).map(crowd))).unwrap();
    let mut game = Crowd::new();
    for at in 0..8 {
        loaded.seek(tick(at.into()), &mut game);
        assert!(game == crowd(at), "at {at}");
    }
}
