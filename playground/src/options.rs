//! What the panel and the shortcuts choose.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot::Settings;
use surefoot::settings::FeetMode;

pub const DRIVES: [(Drive, &str); 3] =
    [(Drive::Procedural, "procedural"), (Drive::Clips, "clips"), (Drive::AnimationPlayer, "AnimationPlayer")];
pub const FEET: [(FeetMode, &str); 3] = [(FeetMode::Off, "off"), (FeetMode::Basic, "basic"), (FeetMode::Full, "full")];
/// A share of the usual speed.
const SLOW_MOTION: f32 = 0.2;

#[derive(Resource, Clone, PartialEq)]
pub struct Options {
    pub drive: Drive,
    pub style: Option<&'static str>,
    pub settings: Settings,
    /// The file that the settings were read from, or last saved to.
    pub file: Option<PathBuf>,
    /// Times the size at which the body suits the course.
    pub size: f32,
    pub crowd: usize,
    /// Whether the controller gathers speed and slows on stairs, as a person does and most games' do not.
    pub eased: bool,
    pub gizmos: bool,
    pub slow_motion: bool,
    pub footprints: bool,
    pub meter: bool,
    pub panel: bool,
}

/// The asset that every character follows.
#[derive(Resource)]
pub struct SharedSettings(pub Handle<SurefootSettings>);

impl Options {
    pub fn read(file: Option<PathBuf>) -> anyhow::Result<Self> {
        let settings = file.as_ref().map(surefoot_io::read_settings).transpose()?;
        Ok(Self {
            drive: Drive::Procedural,
            style: None,
            settings: settings.map(|loaded| loaded.value).unwrap_or_default(),
            file,
            size: 1.0,
            crowd: 0,
            eased: false,
            gizmos: false,
            slow_motion: false,
            footprints: true,
            meter: true,
            panel: true,
        })
    }

    pub fn feet(&self) -> FeetMode {
        self.settings.feet.mode.unwrap_or(FeetMode::Full)
    }

    /// Full feet are the default, and so are no override to be saved.
    pub fn set_feet(&mut self, mode: FeetMode) {
        self.settings.feet.mode = Some(mode).filter(|&mode| mode != FeetMode::Full);
    }
}

pub fn styles() -> Vec<(Option<&'static str>, &'static str)> {
    [(None, "none")].into_iter().chain(Style::names().map(|name| (Some(name), name))).collect()
}

/// The choice after `present`, going round.
pub fn next<T: Copy + PartialEq>(choices: &[(T, &str)], present: T) -> T {
    let index = choices.iter().position(|(choice, _)| *choice == present);
    choices[index.map_or(0, |index| index + 1) % choices.len()].0
}

pub fn plugin(app: &mut App) {
    let shared = app.world_mut().resource_mut::<Assets<SurefootSettings>>().add(SurefootSettings::default());
    app.insert_resource(SharedSettings(shared)).add_systems(Update, apply.run_if(resource_changed::<Options>));
}

fn apply(
    options: Res<Options>,
    shared: Res<SharedSettings>,
    mut assets: ResMut<Assets<SurefootSettings>>,
    mut time: ResMut<Time<Virtual>>,
) -> Result {
    time.set_relative_speed(if options.slow_motion { SLOW_MOTION } else { 1.0 });
    Ok(assets.insert(&shared.0, SurefootSettings::from(&options.settings))?)
}
