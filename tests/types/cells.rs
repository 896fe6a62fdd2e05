use crate::support::{blend, panic_message, round_trip, start};
use rewind::Time;
use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Barrier, Mutex, RwLock};
use std::{thread, time::Duration};

#[test]
fn cells_locks_and_atomics_come_back() {
    round_trip(|tick| {
        let atomics = (AtomicBool::new(tick % 2 == 0), AtomicU64::new(u64::from(tick) << 40));
        let locks = (Mutex::new(vec![tick]), RwLock::new(tick.to_string()));
        (Cell::new(tick), RefCell::new(Some(tick)), locks, atomics)
    });
}

#[test]
fn lerp_reaches_into_cells() {
    let state = |x: f32| (Cell::new(x), RefCell::new(x), Mutex::new(x), RwLock::new(x));
    let (a, b, c, d) = blend(state(0.0), state(8.0), 0.25);
    let read = [a.get(), b.into_inner(), c.into_inner().unwrap(), d.into_inner().unwrap()];
    assert_eq!(read, [2.0; 4]);
}

#[test]
fn a_borrowed_cell_is_named_and_nothing_is_lost() {
    let cell = std::rc::Rc::new(RefCell::new(1_u8));
    let mut handle = cell.clone();
    let mut history = start(&handle);

    let guard = cell.borrow_mut();
    let message = panic_message(|| history.record(&handle));
    assert!(message.contains("record a `RefCell<u8>` while it is mutably borrowed"), "{message}");
    drop(guard);

    *cell.borrow_mut() = 2;
    history.record(&handle);
    let guard = cell.borrow();
    let message = panic_message(|| history.seek(Time::ZERO, &mut handle));
    assert!(message.contains("restore a `RefCell<u8>` while it is borrowed"), "{message}");
    drop(guard);

    history.seek(Time::ZERO, &mut handle);
    assert_eq!(*cell.borrow(), 1);
    history.cancel(&mut handle);
    assert_eq!(*cell.borrow(), 2);
}

#[test]
fn a_poisoned_lock_is_named() {
    let locks = (Mutex::new(1_u8), RwLock::new(1_u8));
    panic_message(|| {
        let _guards = (locks.0.lock(), locks.1.write());
        panic!("the game crashed");
    });
    for message in [panic_message(|| start(&locks.0)), panic_message(|| start(&locks.1))] {
        assert!(message.contains("<u8>` that is poisoned"), "{message}");
    }
}

#[test]
fn a_lock_that_this_thread_holds_is_named() {
    let lock = Mutex::new(1_u8);
    let _guard = lock.lock();
    let message = panic_message(|| start(&lock));
    assert!(message.contains("Mutex<u8>` that stays locked"), "{message}");
}

#[test]
fn a_lock_that_another_thread_holds_is_waited_for() {
    let (lock, taken) = (Arc::new(Mutex::new(1_u8)), Barrier::new(2));
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut guard = lock.lock().unwrap();
            taken.wait();
            thread::sleep(Duration::from_millis(20));
            *guard = 2;
        });
        taken.wait();
        assert_eq!(start(&lock).sample(Time::ZERO).unwrap().get(), Some(&2));
    });
}
