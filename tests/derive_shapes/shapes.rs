use crate::travel::assert_rebuilds;
use ::library::{Config, History, Rewind, Time};
use ::std::option::Option::{self, None};
use ::std::{assert, assert_eq, cell::Cell, mem, ops::Drop, thread_local};
use ::std::{convert::From as _, default::Default as _};

#[::core::prelude::v1::test]
fn a_tuple_keeps_its_positions_around_skipped_fields() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Mixed(#[rewind(skip)] u8, u8, #[rewind(skip)] u8, u8);
    let snapshot = Mixed(1, 2, 3, 4).capture();
    assert_eq!((snapshot.1, snapshot.3), (2, 4));
    assert_rebuilds(
        Mixed(0, 0, 0, 0),
        |it, tick| (it.1, it.3) = (tick, 2 * tick),
        |it| [it.0, it.1, it.2, it.3],
    );
}

#[::core::prelude::v1::test]
fn types_with_nothing_to_record() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Unit;
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Braces {}
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Parentheses();
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Skipped {
        #[rewind(skip)]
        kept: u8,
    }
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library, exempt_if = |_| false, after_restore = |_| ())]
    enum Never {}
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct All(Unit, Braces, Parentheses, Skipped, Option<Never>, u8);

    let all = All(Unit, Braces {}, Parentheses(), Skipped { kept: 0 }, None, 0);
    assert_rebuilds(all, |it, tick| it.5 = tick, |it| it.5);

    let mut root = Skipped { kept: 1 };
    let mut history = History::new(Config::default(), &root);
    root.kept = 2;
    history.record(&root);
    let _ = history.seek(Time::at_tick(0), &mut root);
    assert_eq!((root.kept, mem::size_of::<SkippedSnapshot>()), (2, 0));
}

#[::core::prelude::v1::test]
fn one_variant_is_never_rebuilt() {
    struct NoDefault;
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    enum Only {
        This(u8, #[rewind(skip)] NoDefault),
    }
    crate::travel::assert_rewinds(
        Only::This(0, NoDefault),
        |Only::This(n, _), tick| *n = tick,
        |Only::This(n, _)| *n,
    );
}

#[::core::prelude::v1::test]
fn explicit_discriminants() {
    #[derive(::core::clone::Clone, ::core::marker::Copy, ::library::Rewind)]
    #[rewind(crate = ::library)]
    enum Sparse {
        Low = -7,
        Next,
        High = 1 << 30,
    }
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    #[repr(u8)]
    enum Tagged {
        Empty {} = 200,
        Full(Sparse) = 3,
    }
    let each = |tick: u8| [Sparse::Low, Sparse::Next, Sparse::High][tick as usize % 3];
    assert_rebuilds(
        Tagged::Empty {},
        |it, tick| *it = Tagged::Full(each(tick)),
        |it| if let Tagged::Full(sparse) = it { *sparse as i32 } else { 0 },
    );
}

#[::core::prelude::v1::test]
fn packed_fields_are_never_borrowed() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library, exempt_if = |_| false)]
    #[repr(C, packed)]
    struct Packed {
        #[rewind(key)]
        id: u8,
        #[rewind(lerp)]
        wide: u64,
        #[rewind(clone)]
        cloned: u32,
    }
    assert_rebuilds(
        Packed { id: 0, wide: 0, cloned: 0 },
        |it, id| *it = Packed { id, wide: it.wide * 9 + 1, cloned: it.cloned + 2 },
        |it| (it.id, it.wide, it.cloned),
    );
}

#[::core::prelude::v1::test]
fn a_drop_type_is_dropped_only_when_its_variant_changes() {
    thread_local!(static DROPS: Cell<u8> = const { Cell::new(0) });
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library, exempt_if = |_| false)]
    enum Guard {
        Free,
        Held(u8),
    }
    impl Drop for Guard {
        fn drop(&mut self) {
            DROPS.set(DROPS.get() + 1);
        }
    }
    let (free, held, mut guard) = (Guard::Free, Guard::Held(1), Guard::Held(2));
    guard.restore(&held.capture());
    assert!(::core::matches!(guard, Guard::Held(1)) && DROPS.get() == 0);
    guard.restore(&free.capture());
    assert!(::core::matches!(guard, Guard::Free) && DROPS.get() == 1);
}

#[::core::prelude::v1::test]
fn conditional_fields_and_attributes() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Configured(#[cfg(false)] Missing, #[cfg(test)] u8, #[cfg_attr(test, rewind(skip))] u8);
    let mut value = Configured(2, 2);
    value.restore(&Configured(1, 1).capture());
    assert_eq!((value.0, value.1), (1, 2));
}

/// Doubles a list of types for each `x`, and passes it on.
macro_rules! doubled {
    ($then:ident [$($type:tt)*]) => { $then!($($type)*); };
    ($then:ident [$($type:tt)*] x $($more:tt)*) => { doubled!($then [$($type)* $($type)*] $($more)*); };
}

#[::core::prelude::v1::test]
fn hundreds_of_fields() {
    macro_rules! wide {
        ($($type:tt)*) => {
            #[derive(::core::default::Default)]
            #[derive(::library::Rewind)]
#[rewind(crate = ::library)]
            struct Wide($(#[rewind(lerp, delta)] $type),*);
        };
    }
    doubled!(wide [u8] x x x x x x x x x);
    assert_rebuilds(
        <Wide as ::core::default::Default>::default(),
        |it, tick| (it.0, it.300, it.511) = (tick, tick + 1, tick + 2),
        |it| [it.0, it.1, it.300, it.510, it.511],
    );
}

#[::core::prelude::v1::test]
fn hundreds_of_variants() {
    macro_rules! many {
        ($($name:ident)*) => {
            #[derive(::library::Rewind)]
#[rewind(crate = ::library)]
            enum Many { $($name(u8)),* }
            const EACH: &[fn(u8) -> Many] = &[$(Many::$name),*];
        };
    }
    many! {
        Aa Ab Ac Ad Ae Af Ag Ah Ai Aj Ak Al Am An Ao Ap Aq Ar As At Au Av Aw Ax Ay Az
        Ba Bb Bc Bd Be Bf Bg Bh Bi Bj Bk Bl Bm Bn Bo Bp Bq Br Bs Bt Bu Bv Bw Bx By Bz
        Ca Cb Cc Cd Ce Cf Cg Ch Ci Cj Ck Cl Cm Cn Co Cp Cq Cr Cs Ct Cu Cv Cw Cx Cy Cz
        Da Db Dc Dd De Df Dg Dh Di Dj Dk Dl Dm Dn Do Dp Dq Dr Ds Dt Du Dv Dw Dx Dy Dz
        Ea Eb Ec Ed Ee Ef Eg Eh Ei Ej Ek El Em En Eo Ep Eq Er Es Et Eu Ev Ew Ex Ey Ez
        Fa Fb Fc Fd Fe Ff Fg Fh Fi Fj Fk Fl Fm Fn Fo Fp Fq Fr Fs Ft Fu Fv Fw Fx Fy Fz
        Ga Gb Gc Gd Ge Gf Gg Gh Gi Gj Gk Gl Gm Gn Go Gp Gq Gr Gs Gt Gu Gv Gw Gx Gy Gz
        Ha Hb Hc Hd He Hf Hg Hh Hi Hj Hk Hl Hm Hn Ho Hp Hq Hr Hs Ht Hu Hv Hw Hx Hy Hz
        Ia Ib Ic Id Ie If Ig Ih Ii Ij Ik Il Im In Io Ip Iq Ir Is It Iu Iv Iw Ix Iy Iz
        Ja Jb Jc Jd Je Jf Jg Jh Ji Jj Jk Jl Jm Jn Jo Jp Jq Jr Js Jt Ju Jv Jw Jx Jy Jz
        Ka Kb Kc Kd Ke Kf Kg Kh Ki Kj Kk Kl Km Kn Ko Kp Kq Kr Ks Kt Ku Kv Kw Kx Ky Kz
    }
    assert_rebuilds(
        Many::Aa(0),
        |it, tick| *it = EACH[EACH.len() - 1 - (usize::from(tick) - 1) * 25](tick),
        |it| (mem::discriminant(it), if let Many::Kz(n) | Many::Ak(n) = it { *n } else { 0 }),
    );
}
