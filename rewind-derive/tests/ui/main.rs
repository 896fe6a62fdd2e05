//! What the compiler says about each mistake. `TRYBUILD=overwrite` records new messages.

use std::{env, fs, path::Path, process::Command};

/// The compiler whose wording and layout the `.stderr` files hold.
const RECORDED_WITH: &str = "rustc 1.95.";

#[test]
fn mistakes_are_explained() {
    let cases = trybuild::TestCases::new();
    cases.pass("tests/ui/pass/*.rs");
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = Command::new(rustc).arg("--version").output().expect("rustc runs").stdout;
    if version.starts_with(RECORDED_WITH.as_bytes()) {
        cases.compile_fail("tests/ui/fail/*.rs");
    } else {
        eprintln!("the error messages are compared only on {RECORDED_WITH}x");
    }
}

/// Counts in the recorded messages, so that recording more errors than mistakes does not pass.
#[test]
fn one_bad_field_is_one_error_on_that_field() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ui/fail");
    for name in ["collections", "follow", "implementors", "one_error_a_field", "opaque_key"] {
        let read = |extension| fs::read_to_string(folder.join(name).with_extension(extension));
        let source = read("rs").unwrap();
        let marked = (1..).zip(source.lines()).filter(|(_, line)| line.contains(" // "));
        let marked: Vec<usize> = marked.map(|(number, _)| number).collect();

        let messages = read("stderr").unwrap();
        let lines: Vec<&str> = messages.lines().collect();
        let places = lines.windows(2).filter(|pair| pair[0].starts_with("error"));
        let mut reported: Vec<usize> =
            places.map(|pair| pair[1].split(':').nth(1).unwrap().parse().unwrap()).collect();
        reported.sort_unstable();
        assert_eq!(reported, marked, "in {name}");
    }
}
