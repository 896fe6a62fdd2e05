//! Prints the game's checksum, or saves it to the file that is named and prints that one's. It exports
//! the same for `run.mjs`.

#[unsafe(no_mangle)]
extern "C" fn checksum() -> u64 {
    rewind_probe::record_and_rewind()
}

#[cfg(feature = "std")]
static FILE: std::sync::Mutex<Vec<u8>> = std::sync::Mutex::new(Vec::new());

#[cfg(feature = "std")]
#[unsafe(no_mangle)]
extern "C" fn add_byte(byte: u8) {
    FILE.lock().unwrap().push(byte);
}

#[cfg(feature = "std")]
#[unsafe(no_mangle)]
extern "C" fn load_file() -> u64 {
    rewind_probe::load(&FILE.lock().unwrap())
}

fn main() {
    #[cfg(feature = "std")]
    if let Some(path) = std::env::args_os().nth(1) {
        let (file, checksum) = rewind_probe::save();
        std::fs::write(path, file).unwrap();
        return println!("{checksum}");
    }
    println!("{}", checksum());
}
