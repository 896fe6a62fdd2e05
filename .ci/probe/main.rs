//! Prints the game's checksum, and exports it for `run.mjs`.

#[unsafe(no_mangle)]
extern "C" fn checksum() -> u64 {
    rewind_probe::record_and_rewind()
}

fn main() {
    println!("{}", checksum());
}
