//! The binary, as a user calls it.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod clock;
mod commands;
#[cfg(unix)]
mod conform;
mod day;
mod english;
mod export;
#[cfg(unix)]
mod files;
mod kinds;
#[cfg(unix)]
mod pty;
mod results;
mod scripts;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod translation;

use assert_cmd::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_wodloop");

/// The exit status, standard output and standard error.
fn wodloop(args: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let output =
        Command::new(BINARY).args(args).env("NO_COLOR", "1").write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(args: &[&str], input: impl Into<Vec<u8>>) -> serde_json::Value {
    serde_json::from_str(&wodloop(&[args, &["--json"]].concat(), input).1).unwrap()
}
