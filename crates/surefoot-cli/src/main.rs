//! The `surefoot` program.

mod args;
mod bake;
mod bench;
mod cast;
mod clips;
mod console;
mod graph;
mod inspect;
#[cfg(test)]
mod manual;
mod preview;
mod styling;

use std::process::ExitCode;

use clap::Parser;

use args::{Bake, Command};

fn main() -> ExitCode {
    let results = match Command::parse() {
        Command::Demo => bake::run(&Bake::demo()),
        Command::Inspect(args) => inspect::run(&args),
        Command::Bake(args) => bake::run(&args),
        Command::Clips(args) => clips::run(&args),
        Command::Bench(args) => bench::run(&args),
    };
    match results.and_then(|text| console::results(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::tell("error", &format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
