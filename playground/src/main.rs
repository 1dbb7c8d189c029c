//! A course to walk any character around, with surefoot planting its feet.

mod animator;
mod body;
mod camera;
mod combat;
mod controller;
mod controls;
mod course;
mod crowd;
mod footprints;
mod graphics;
mod hero;
mod meter;
mod options;
mod panel;
mod wardrobe;

use std::path::PathBuf;
use std::process::{ExitCode, Termination};
use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use clap::Parser;

use crate::options::Options;
use crate::wardrobe::Wardrobe;

/// On a slow machine the game slows down, rather than skip half a step.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// Walk a character around stairs, ramps, rubble and moving platforms.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A character file, or a built-in body: mannequin, dog, beetle or spider
    #[arg(default_value = "mannequin")]
    character: PathBuf,
    /// Settings to start from, and to save to
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
}

fn main() -> ExitCode {
    match start(Args::parse()) {
        Ok(mut app) => app.run().report(),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn start(args: Args) -> anyhow::Result<App> {
    let options = Options::read(args.config)?;
    let wardrobe = Wardrobe::starting_with(&args.character, &options.settings)?;
    let window = Window { title: "surefoot playground".to_owned(), resolution: (1280, 720).into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((PhysicsPlugins::default(), SurefootPlugin::default()))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .insert_resource(options)
        .insert_resource(wardrobe)
        .add_plugins((options::plugin, wardrobe::plugin, course::plugin, controls::plugin, controller::plugin))
        .add_plugins(((hero::plugin, combat::plugin), animator::plugin, crowd::plugin, camera::plugin))
        .add_plugins((footprints::plugin, meter::plugin, panel::plugin));
    Ok(app)
}
