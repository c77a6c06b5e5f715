//! Connects a reference program to the terminal.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::Parser;
use nimgrade::Reference;

/// Play a lab's reference Nim.
#[derive(Parser)]
#[command(name = "nim-reference", version)]
struct Args {
    /// A built-in lab (stones, matches) or a lab folder
    #[arg(default_value = "stones")]
    lab: String,
    /// Makes a random board the same every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn play(mut reference: Reference) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let mut lines = io::stdin().lock().split(b'\n');
    write!(out, "{}", reference.start())?;
    while !reference.is_finished() {
        out.flush()?;
        let Some(line) = lines.next() else {
            return writeln!(out);
        };
        write!(out, "{}", reference.answer(&String::from_utf8_lossy(&line?)))?;
    }
    out.flush()
}

fn main() -> ExitCode {
    let args = Args::parse();
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let outcome = Reference::open(&args.lab, seed).and_then(|reference| match play(reference) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
