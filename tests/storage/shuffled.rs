//! Lists and strings of every layout, edited in every way, and checked against whole copies.

use crate::random::Random;
use rewind::{Config, History, Rewind, Span, Time};
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq, Rewind)]
enum Ground {
    Air,
    Door(bool),
    Ore { grade: i8, left: u16 },
}

#[derive(Clone, Debug, PartialEq, Rewind)]
enum Order {
    Wait,
    Walk([i32; 3]),
    Say(String, u8),
    Build(Option<(u32, i64)>),
    Guard(#[rewind(delta)] i32, Vec<u16>),
}

#[derive(Clone, Debug, PartialEq, Rewind)]
struct Unit {
    #[rewind(delta)]
    age: u32,
    order: Order,
    path: VecDeque<[i32; 2]>,
    #[rewind(clone, delta)]
    badge: (u8, String),
}

#[derive(Clone, Debug, PartialEq, Rewind)]
struct Keyed {
    #[rewind(key)]
    id: u8,
    order: Order,
}

#[derive(Clone, Debug, Default, PartialEq, Rewind)]
struct State {
    bytes: Vec<u8>,
    #[rewind(delta)]
    shorts: Vec<i16>,
    words: Vec<u32>,
    colours: Vec<[u8; 3]>,
    ground: Vec<Ground>,
    points: Vec<(u32, i32)>,
    lines: Vec<String>,
    rows: Vec<Vec<u8>>,
    units: Vec<Unit>,
    keyed: Vec<Keyed>,
    log: String,
}

fn word(random: &mut Random) -> String {
    ["goblin ", "hits ", "für ", "九 ", "", "the "][random.below(6)].repeat(random.below(9))
}

fn order(random: &mut Random) -> Order {
    let number = random.below(1 << 20) as i32 - 9;
    match random.below(6) {
        0 => Order::Wait,
        1 => Order::Walk([number, -number, 3]),
        2 => Order::Say(word(random), number as u8),
        3 => Order::Build(None),
        4 => Order::Build(Some((number as u32, -i64::from(number) << 30))),
        _ => Order::Guard(number, vec![number as u16; random.below(40)]),
    }
}

fn edit<T>(list: &mut Vec<T>, how: u8, random: &mut Random, new: impl Fn(&mut Random) -> T) {
    let len = list.len();
    let at = random.below(len + 1);
    let few = 1 + random.below([2, 5, 70][random.0 as usize % 3]);
    let some = few.min(len);
    let added: Vec<T> = (0..few).map(|_| new(random)).collect();
    match how {
        0 | 1 => list.extend(added),
        2 => _ = list.splice(..0, added),
        3 => _ = list.splice(at..at, added),
        4 | 5 => {
            list.drain(..some);
            list.extend(added);
        }
        6 => {
            list.truncate(len - some);
            list.splice(..0, added);
        }
        7 | 8 => {
            list.retain(|_| random.below(30) > 0);
            list.extend(added);
        }
        9 => _ = list.drain(at..(at + few).min(len)),
        10 => list.rotate_left(some),
        11 => list.rotate_right(at),
        12 if at < len => _ = list.swap_remove(at),
        13 if at < len => list[at] = new(random),
        14 if at.is_multiple_of(4) => list.truncate(at / 8),
        _ => list.extend((0..len.min(150)).map(|_| new(random))),
    }
}

impl State {
    fn edit(&mut self, how: u8, random: &mut Random) {
        let number = |random: &mut Random| random.below(1 << 31) as u32;
        let byte = |random: &mut Random| random.below(256) as u8;
        edit(&mut self.bytes, how, random, byte);
        edit(&mut self.shorts, how, random, |it| number(it) as i16);
        edit(&mut self.words, how, random, number);
        edit(&mut self.colours, how, random, |it| [byte(it), byte(it), byte(it)]);
        edit(&mut self.ground, how, random, |it| match it.below(4) {
            0 => Ground::Air,
            1 => Ground::Door(it.below(2) == 0),
            _ => Ground::Ore { grade: byte(it) as i8, left: number(it) as u16 },
        });
        edit(&mut self.points, how, random, |it| (number(it), -(number(it) as i32)));
        edit(&mut self.lines, how, random, |it| word(it) + &word(it));
        edit(&mut self.rows, how, random, |it| (0..it.below(3) * 60).map(|_| byte(it)).collect());
        edit(&mut self.keyed, how, random, |it| Keyed { id: byte(it), order: order(it) });
        edit(&mut self.units, how, random, |it| Unit {
            age: number(it),
            order: order(it),
            path: (0..it.below(2) * 12).map(|_| [number(it) as i32, 1]).collect(),
            badge: (byte(it), word(it)),
        });
        for unit in &mut self.units {
            unit.age += 1;
            if random.below(8) == 0 && unit.path.pop_front().is_some() {
                unit.path.push_back([number(random) as i32, 2]);
            }
            if random.below(16) == 0 {
                unit.order = order(random);
            }
        }
        for row in self.rows.iter_mut().take(3).filter(|row| !row.is_empty()) {
            row.remove(random.below(row.len()));
        }
        let mut letters: Vec<char> = self.log.chars().collect();
        edit(&mut letters, how, random, |it| ['a', 'b', 'é', '九', '\n'][it.below(5)]);
        self.log = letters.into_iter().collect();
    }
}

/// Each byte is an edit and a record, or else a move.
pub fn check(script: &[u8]) {
    let [seed, window, script @ ..] = script else { return };
    let mut random = Random((*seed).into());
    let mut state = State::default();
    state.edit(0, &mut random);
    let config = Config::default().length(Span::ticks((window % 40).into()));
    let mut history = History::new(config, &state);
    let mut copies = vec![state.clone()];
    for &byte in script {
        let oldest = history.oldest().tick() as usize;
        let tick = oldest + random.below(copies.len() - oldest);
        if byte < 208 {
            state.edit(byte % 16, &mut random);
            history.record(&state);
            copies.push(state.clone());
            continue;
        }
        for tick in [tick, tick.saturating_sub(1).max(oldest), tick] {
            history.seek(Time::at_tick(tick as u64), &mut state);
            assert!(state == copies[tick], "tick {tick} differs");
        }
        if byte < 224 {
            history.cancel(&mut state);
        } else if byte < 240 {
            // The clip takes the history's place, so that it is recorded into as well.
            let first = oldest + random.below(tick + 1 - oldest);
            history = history.clip(Time::at_tick(first as u64)..=Time::at_tick(tick as u64));
            history.resume(&mut state);
            copies.truncate(tick + 1);
        } else {
            history.resume(&mut state);
            copies.truncate(tick + 1);
        }
    }
    for tick in (history.oldest().tick()..copies.len() as u64).rev() {
        let sample = history.sample(Time::at_tick(tick)).expect("it is held");
        rewind::Rewind::restore(&mut state, &sample);
        assert!(state == copies[tick as usize], "tick {tick} differs");
    }
}
