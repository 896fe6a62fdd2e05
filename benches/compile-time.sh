#!/usr/bin/env bash
# Compiles 200 structs of 10 fields with `Rewind`, with serde's two derives, and with neither.
# Prints the least CPU seconds (user + system) of RUNS runs, without the dependencies' own build.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$root/target/compile-time
runs=${RUNS:-3}
export CARGO_TARGET_DIR=$work/target CARGO_INCREMENTAL=0
TIMEFORMAT='%U %S'

# structs DERIVES ATTRIBUTE
structs() {
    for n in $(seq 200); do
        cat <<END
#[derive($1)]
pub struct S$n {
    $2 pub x: f32, $2 pub y: f32, pub angle: f64, pub id: u64, pub health: u8,
    pub alive: bool, pub name: String, pub target: Option<u32>, pub path: Vec<i32>,
    pub tint: [f32; 3],
}
END
    done
}

# package NAME DEPENDENCIES, with the source on standard input
package() {
    mkdir -p "$work/$1/src"
    printf '[package]\nname = "%s"\nedition = "2024"\n[dependencies]\n%s\n' "$1" "$2" \
        >"$work/$1/Cargo.toml"
    cat >"$work/$1/src/lib.rs"
}

rewind="rewind = { path = \"$root/rewind\" }"
serde='serde = { version = "1", features = ["derive"] }'
structs '' '' | package plain ''
structs 'rewind::Rewind' '#[rewind(lerp, delta)]' | package with-rewind "$rewind"
structs 'serde::Serialize, serde::Deserialize' '' | package with-serde "$serde"
printf '[workspace]\nresolver = "3"\nmembers = ["plain", "with-rewind", "with-serde"]\n' \
    >"$work/Cargo.toml"
cp "$root/Cargo.lock" "$work"
cd "$work"

# seconds PACKAGE CARGO_ARGUMENTS...
seconds() {
    local package=$1
    shift
    cargo "$@" --quiet --package "$package" 2>log || { cat log >&2 && exit 1; }
    for _ in $(seq "$runs"); do
        touch "$package/src/lib.rs"
        { time cargo "$@" --quiet --package "$package" 2>log; } 2>&1
    done | awk '{ sum = $1 + $2; if (NR == 1 || sum < least) least = sum } END { print least }'
}

printf '%-12s %8s %8s\n' '' check release
for package in plain with-rewind with-serde; do
    check=$(seconds "$package" check)
    release=$(seconds "$package" build --release)
    printf '%-12s %8.2f %8.2f\n' "$package" "$check" "$release"
done
