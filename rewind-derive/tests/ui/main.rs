//! What the compiler says about each mistake. `TRYBUILD=overwrite` records new messages.

use std::{env, process::Command};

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
