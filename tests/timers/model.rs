//! Random calls and rewinds, against a map that is cloned at each tick.

use proptest::prelude::*;
use rewind::{Config, History, Span, Timers};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
enum Call {
    Set { key: u8, delay: u8, repeats: bool, data: u16 },
    Cancel(u8),
    Advance,
    Rewind(u8),
}

fn call() -> impl Strategy<Value = Call> {
    prop_oneof![
        10 => (0..48_u8, 1..12_u8, any::<bool>(), any::<u16>())
            .prop_map(|(key, delay, repeats, data)| Call::Set { key, delay, repeats, data }),
        3 => (0..48_u8).prop_map(Call::Cancel),
        4 => Just(Call::Advance),
        1 => (1..4_u8).prop_map(Call::Rewind),
    ]
}

/// For each key: the ticks left, the period and the data.
type Model = BTreeMap<u8, (u8, Option<u8>, u16)>;

fn advance(model: &mut Model) -> Vec<(u8, u16)> {
    let mut due = Vec::new();
    model.retain(|&key, (left, period, data)| {
        *left -= 1;
        if *left == 0 {
            due.push((key, *data));
            *left = period.unwrap_or(0);
        }
        *left > 0
    });
    due
}

proptest! {
    #![proptest_config(crate::seeded::seeded(64))]

    #[test]
    fn timers_agree_with_a_map(calls in prop::collection::vec(call(), 0..300)) {
        let (mut timers, mut model) = (Timers::default(), Model::new());
        let (mut history, mut past) = (History::new(Config::default(), &timers), vec![Model::new()]);
        for call in calls {
            match call {
                Call::Set { key, delay, repeats, data } => {
                    let set = if repeats { Timers::every } else { Timers::after };
                    set(&mut timers, key, Span::ticks(delay.into()), data).unwrap();
                    model.insert(key, (delay, repeats.then_some(delay), data));
                }
                Call::Cancel(key) => {
                    prop_assert_eq!(timers.cancel(&key), model.remove(&key).is_some());
                }
                Call::Advance => {
                    prop_assert_eq!(timers.advance().unwrap(), advance(&mut model));
                    history.record(&timers);
                    past.push(model.clone());
                }
                Call::Rewind(ticks) if past.len() > ticks.into() => {
                    history.rewind(Span::ticks(ticks.into()), &mut timers);
                    history.resume(&mut timers);
                    past.truncate(past.len() - usize::from(ticks));
                    model = past[past.len() - 1].clone();
                }
                Call::Rewind(_) => {}
            }
            prop_assert_eq!(timers.now().tick(), past.len() as u64 - 1);
            prop_assert_eq!(timers.len(), model.len());
            for (key, &(left, ..)) in &model {
                prop_assert_eq!(timers.remaining(key), Some(Span::ticks(left.into())));
            }
        }
    }
}
