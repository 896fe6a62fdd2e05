//! Opens any `rewind` recording, scrubs it, and finds where it went wrong.

fn main() -> std::process::ExitCode {
    rewind_inspect::run(std::env::args_os(), &mut std::io::stdout().lock())
}
