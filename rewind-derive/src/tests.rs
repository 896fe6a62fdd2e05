//! The code that the derive writes for the types in `tests/expansions`, kept there to be read.
//! `EXPANSIONS=overwrite` records it anew.

use std::{env, fs, path::Path};

#[test]
fn expansions_are_as_recorded_and_have_no_unsafe() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/expansions");
    for name in ["player", "slot", "coin"] {
        let input = fs::read_to_string(folder.join(format!("{name}.rs"))).unwrap();
        let output = super::derive(&syn::parse_str(&input).unwrap());
        let code = prettyplease::unparse(&syn::parse2(output).unwrap());
        assert!(!code.contains("unsafe") && !code.contains("allow("), "{code}");

        let recorded = folder.join(format!("{name}.expanded"));
        if env::var_os("EXPANSIONS").is_some_and(|value| value == "overwrite") {
            fs::write(&recorded, &code).unwrap();
        }
        let recorded = fs::read_to_string(recorded).unwrap();
        assert!(recorded.lines().eq(code.lines()), "`{name}` now expands to:\n{code}");
    }
}
