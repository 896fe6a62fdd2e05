#![allow(nonstandard_style, reason = "the names are meant to be awkward")]

use crate::travel::assert_rebuilds;

#[::core::prelude::v1::test]
fn raw_identifiers() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct r#struct {
        r#type: r#enum,
        r#gen: u8,
    }
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    enum r#enum {
        r#fn,
        r#loop { r#in: u8 },
    }
    let _: ::core::option::Option<(structSnapshot, enumSnapshot)>;
    assert_rebuilds(
        r#struct { r#type: r#enum::r#fn, r#gen: 0 },
        |it, tick| *it = r#struct { r#type: r#enum::r#loop { r#in: tick }, r#gen: tick },
        |it| match it.r#type {
            r#enum::r#fn => (0, it.r#gen),
            r#enum::r#loop { r#in } => (r#in, it.r#gen),
        },
    );
}

#[::core::prelude::v1::test]
fn fields_variants_and_parameters_named_like_the_derives_own() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    enum Clash<S, L, I, Snapshot> {
        Snapshot { snapshot: S, sink: L, source: I, capture: Snapshot, blend: u8, other: u8 },
        State,
        Rewind,
    }
    let full = |n: u8| Clash::Snapshot {
        snapshot: n,
        sink: n + 1,
        source: n + 2,
        capture: n + 3,
        blend: n + 4,
        other: n + 5,
    };
    assert_rebuilds(
        Clash::State,
        |it, tick| *it = if tick % 4 == 0 { Clash::Rewind } else { full(tick) },
        |it| match *it {
            Clash::Snapshot { snapshot, sink, source, capture, blend, other } => {
                [snapshot, sink, source, capture, blend, other]
            }
            Clash::State => [0; 6],
            Clash::Rewind => [1; 6],
        },
    );
}

/// Takes every name that generated code might lean on.
#[allow(dead_code, reason = "the names only have to be in scope")]
mod shadowed {
    pub(super) type Byte = ::core::primitive::u8;

    macro_rules! take {
        ($($name:ident)*) => { $(struct $name;)* };
    }
    take!(Option Some None Vec Box Clone Copy Default Debug PartialEq Eq Hash Sized Rewind Lerp Rebuild);
    take!(bool usize u32 f32 f64 str core std alloc library);
    take!(snapshot other value from to t blend capture sink source layout inspector tag __0 __field0);

    const STEP: ::core::primitive::f32 = 0.5;

    #[derive(::library::Rewind)]
    #[rewind(crate = ::library, exempt_if = |_| false, after_restore = |_| ())]
    pub(super) enum Busy {
        Idle,
        Working {
            #[rewind(key)]
            id: Byte,
            #[rewind(lerp(radians, max_jump = STEP), quantize = STEP)]
            angle: ::core::primitive::f32,
            #[rewind(clone, delta)]
            tool: Byte,
            #[rewind(skip)]
            cache: Byte,
            grid: [Simple; 1],
        },
    }

    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    pub(super) enum Simple {
        On,
        Off,
    }
}

#[::core::prelude::v1::test]
fn a_shadowed_prelude_and_constants_named_like_locals() {
    use shadowed::{Busy, Simple};
    assert_rebuilds(
        Busy::Idle,
        |it, id| *it = Busy::Working { id, angle: 0.0, tool: id + 1, cache: 0, grid: [Simple::On] },
        |it| match *it {
            Busy::Idle => (0, 0),
            Busy::Working { id, tool, .. } => (id, tool),
        },
    );
}

#[::core::prelude::v1::test]
fn inherent_methods_named_like_trait_methods() {
    #[derive(::core::clone::Clone, ::core::default::Default, ::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Decoy(u8);
    macro_rules! decoys {
        ($type:ty: $($name:ident)*) => {
            #[allow(dead_code, reason = "calling one would not compile")]
            impl $type { $(fn $name(&self) -> &u8 { ::core::panic!("{:p}", self) })* }
        };
    }
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Owner(#[rewind(lerp)] Decoy, #[rewind(clone)] Decoy, #[rewind(skip)] Decoy);
    decoys!(Decoy: capture restore interpolate lerp rebuild clone clone_from default heap_bytes);
    decoys!(Owner: capture restore interpolate lerp rebuild clone clone_from default heap_bytes);
    decoys!(DecoySnapshot: clone clone_from);
    assert_rebuilds(
        Owner(Decoy(0), Decoy(0), Decoy(0)),
        |it, tick| (it.0.0, it.1.0) = (tick, tick + 1),
        |it| (it.0.0, it.1.0, it.2.0),
    );
}
