//! `--style`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use surefoot::Style;

use crate::cast::{Inputs, Source};

#[derive(Clone, Debug, Default, Args)]
pub struct Styling {
    /// A way of moving: heavy, sneak, limp, tired, proud, old, march, zombie, or a file of settings. Give several to
    /// blend them, each with a weight from 0 to 1 if you like: limp=0.5
    #[arg(long = "style", value_name = "NAME|FILE.toml[=WEIGHT]", value_parser = weighted)]
    styles: Vec<(PathBuf, f32)>,
}

fn weighted(text: &str) -> Result<(PathBuf, f32)> {
    let split = text.rsplit_once('=').and_then(|(name, weight)| Some((name, weight.replace(',', ".").parse().ok()?)));
    let (name, weight) = split.unwrap_or((text, 1.0));
    ensure!((0.0..=1.0).contains(&weight), "a style's weight must be from 0 to 1");
    Ok((name.into(), weight))
}

impl Styling {
    pub fn load(&self, inputs: &mut Inputs) -> Result<Vec<(Style, f32)>> {
        let mut load = |name: &PathBuf| match Source::of(name, "style", Style::names())? {
            Source::BuiltIn(name) => Ok(Style::named(name)?),
            Source::File(path) => anyhow::Ok(inputs.keep(surefoot_io::read_style(path)?)),
        };
        self.styles.iter().map(|(name, weight)| Ok((load(name)?, *weight))).collect()
    }
}
