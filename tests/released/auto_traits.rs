//! The auto traits of the generic types, which hold or not by their parameters. These are checked
//! by compiling; the comparison of the API in CI covers the types that have no parameters.

use rewind::*;
use std::cell::Cell;
use std::collections::HashMap;
use std::marker::{PhantomData, PhantomPinned};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;
use std::sync::{Arc, Mutex, Weak};

/// Asserts that each type has the bounds, for all the parameters given.
macro_rules! implement {
    (for[$($parameters:tt)*] $($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            fn has<Type: $($bounds)+>() {}

            #[allow(dead_code, reason = "it only has to compile")]
            fn check<$($parameters)*>() {
                $(has::<$type>();)+
            }
        };
    };
}

/// What a container needs of a recorded type is asked of its snapshot, and never of the type.
macro_rules! follow_their_contents {
    ($($bound:ident)*) => {$(
        implement!(for[T: Rewind<Snapshot: $bound>, I: Rewind<Snapshot: $bound>]
            History<T>, Replay<T, I> => $bound);
        implement!(for[T: Rewind<Snapshot: $bound>, K: $bound, P: $bound]
            Timeline<K, T, P>, HistoryCursor<T>, TimelineCursor<K, T>, ReplayCursor<T> => $bound);
        implement!(for[K: $bound, V: $bound]
            Events<V>, MapSnapshot<K, V>, SetSnapshot<K>, Convert<V>, SlotMapSnapshot<K, V>,
            SpliceError<V> => $bound);
    )*};
}

follow_their_contents!(Send Sync Unpin);

implement!(for[K: Send + Sync, D: Send + Sync] Timers<K, D> => Send + Sync);
implement!(for[K, D] Timers<K, D> => Unpin);

#[derive(Rewind)]
struct Game {
    names: Vec<String>,
    boss: Option<Box<u8>>,
    scores: HashMap<u8, f32>,
    #[rewind(skip)]
    _without_any_auto_trait: PhantomData<(Rc<Cell<u8>>, PhantomPinned)>,
}

implement!(for[]
    History<Game>, Timeline<u32, Game, String>, Shown<'static, u32, Game>, Replay<Game, Game>,
    History<Arc<Mutex<u8>>>, History<Timers<u8>>, History<Cell<u8>>,
    History<rapier2d::prelude::PhysicsWorld>, History<rapier3d::prelude::PhysicsWorld>
    => Send + Sync + Unpin
);

implement!(for[]
    GameSnapshot, HistoryCursor<Game>, TimelineCursor<u32, Game>, ReplayCursor<Game>,
    Events<String>, Crossing<'static, String>, Timers<String, String>, Convert<u8>,
    MapSnapshot<String, u8>, SetSnapshot<String>,
    SharedSnapshot<Arc<Mutex<u8>>>, SharedSnapshot<Weak<Mutex<u8>>>
    => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
);

implement!(for[] History<Rc<u8>>, SharedSnapshot<Rc<u8>> => Unpin);
implement!(for[] Events<Cell<u8>> => UnwindSafe);
