#!/usr/bin/env bash
# Compiles each of two programs of 60 types three times: recording and restoring them through a `History`,
# serialising and deserialising them with serde and postcard, and doing neither.
# Prints the least CPU seconds (user + system) of RUNS builds, without the dependencies' own.
# FEATURE may name a feature of `rewind` to turn on.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$root/target/compile-time
runs=${RUNS:-3}
export CARGO_TARGET_DIR=$work/target CARGO_INCREMENTAL=0
TIMEFORMAT='%U %S'

# Ten families of six types. They differ in their fields, so that the compiler cannot merge them.
nested() {
    local numbers=(u8 i32 u64 f32 i16 u32 f64 u16 i64 bool)
    local extras=('String' 'Option<u32>' 'Vec<i32>' '[f32; 4]' '(u8, f32)' 'Option<String>' 'char')
    for n in {0..9}; do
        local number=${numbers[n]} other=${numbers[(n + 3) % 10]}
        local extra=${extras[n % 7]} spare=${extras[(n + 2) % 7]}
        cat <<END
#[derive(Default, DERIVES)]
pub struct Motion$n {
    #[rewind(lerp, quantize = 0.001)] pub position: [f32; $((2 + n % 2))],
    #[rewind(lerp, delta)] pub speed: f32,
    #[rewind(lerp(radians))] pub heading: f32,
    pub detail: $number,
}
#[derive(Default, DERIVES)]
pub struct Item$n { pub name: String, pub count: $other, pub extra: $extra }
#[derive(Default, DERIVES)]
pub enum Mode$n { #[default] Idle, $(seq --format 'Busy%g,' $((2 + n % 4))) }
#[derive(Default, DERIVES)]
pub enum Order$n {
    #[default] Wait,
    Go(f32, $number),
    Use { item: Item$n, target: Option<u32> },
    Say($spare),
}
#[derive(Default, DERIVES)]
pub struct Unit$n {
    #[rewind(key)] pub id: u32,
    pub motion: Motion$n,
    pub mode: Mode$n,
    pub order: Order$n,
    pub health: $other,
    pub held: Option<Item$n>,
    pub bag: Vec<Item$n>,
}
#[derive(Default, DERIVES)]
pub struct Level$n {
    #[rewind(delta)] pub tick: u64,
    pub player: Unit$n,
    pub units: Vec<Unit$n>,
    pub extra: $spare,
}
END
    done
    echo "type Game = ($(seq --format 'Level%g,' 0 9));"
}

# Sixty structs of ten fields, in tuples.
flat() {
    local numbers=(u8 i32 u64 f32 i16 u32 f64 u16 i64 bool)
    for n in {0..59}; do
        cat <<END
#[derive(Default, DERIVES)]
pub struct Part$n {
    #[rewind(lerp, delta)] pub x: f32,
    #[rewind(lerp, delta)] pub y: f32,
    pub first: ${numbers[n % 10]},
    pub second: ${numbers[n / 10]},
    pub tick: u64,
    pub alive: bool,
    pub name: String,
    pub target: Option<u32>,
    pub path: Vec<i32>,
    pub tint: [f32; 3],
}
END
    done
    local groups
    groups=$(for n in {1..5}; do echo "($(seq --format 'Part%g,' "${n}0" "${n}9")),"; done)
    echo "type Game = ($(seq --format 'Part%g,' 0 9) ($groups));"
}

# package NAME DERIVES DEPENDENCIES, with the rest of `main` on standard input
package() {
    local edit="s/DERIVES/$2/"
    if [[ $2 != *Rewind ]]; then edit+='; s/#\[rewind([^]]*\]//'; fi
    mkdir -p "$work/$1/src"
    printf '[package]\nname = "%s"\nedition = "2024"\n[dependencies]\n%s\n' "$1" "$3" \
        >"$work/$1/Cargo.toml"
    cat >"$work/$1/src/main.rs" <<END
$("$program" | sed "$edit")
use std::hint::black_box;
fn main() {
    let mut game = black_box(Game::default());
$(cat)
    assert_eq!(black_box(game).9.tick, 0);
}
END
}

packages() {
    package plain '' '' <<END
    black_box(&mut game);
END
    package with-rewind rewind::Rewind \
        "rewind = { path = \"$root/rewind\", features = [${FEATURE:+\"$FEATURE\"}] }" <<END
    let mut history = rewind::History::new(rewind::Config::default(), &game);
    black_box(&mut game).9.tick = 1;
    history.record(&game);
    history.rewind(black_box(rewind::Span::ticks(1)), &mut game);
    history.resume(&mut game);
END
    package with-serde 'serde::Serialize, serde::Deserialize' \
    'serde = { version = "1", features = ["derive"] }
postcard = { version = "1", default-features = false, features = ["alloc"] }' <<END
    let bytes = postcard::to_allocvec(&game).unwrap();
    black_box(&mut game).9.tick = 1;
    game = postcard::from_bytes(black_box(&bytes)).unwrap();
END
}

mkdir -p "$work"
printf '[workspace]\nresolver = "3"\nmembers = ["plain", "with-rewind", "with-serde"]\n' \
    >"$work/Cargo.toml"
cp "$root/Cargo.lock" "$work"
cd "$work"

# seconds PACKAGE CARGO_ARGUMENTS...
seconds() {
    local package=$1
    shift
    cargo "$@" --quiet --package "$package" || return
    for _ in $(seq "$runs"); do
        touch "$package/src/main.rs"
        { time cargo "$@" --quiet --package "$package" 2>log; } 2>&1
    done | awk '{ sum = $1 + $2; if (NR == 1 || sum < least) least = sum } END { print least }'
}

printf '%-8s %-8s %8s %8s %8s %8s\n' '' '' neither rewind serde ratio
for program in flat nested; do
    packages
    for build in check debug release; do
        case $build in
            check) arguments=(check) ;;
            debug) arguments=(build) ;;
            release) arguments=(build --release) ;;
        esac
        row=()
        for package in plain with-rewind with-serde; do
            row+=("$(seconds $package "${arguments[@]}")")
            if [[ $build != check ]]; then "target/$build/$package"; fi
        done
        echo "$program $build ${row[*]}" |
            awk '{ printf "%-8s %-8s %8.2f %8.2f %8.2f %8.2f\n", $1, $2, $3, $4, $5, $4 / $5 }'
    done
done
