//! A seamless set of in-place clips for any rig, made by recording its procedural gait.
//!
//! ```
//! # fn record(rig: &surefoot::Rig) -> Result<(), surefoot::studio::GenerateError> {
//! for made in surefoot::studio::generate(rig, &surefoot::Settings::default(), 1.0)? {
//!     println!("{} goes at {:?}", made.animation.name(), made.ground_velocity);
//! }
//! # Ok(()) }
//! ```

mod floor;
mod stand_in;
mod takes;
mod tracks;

use std::ops::Range;

use glam::{Quat, Vec3};

use crate::clip::{Animation, Clip, ClipError};
use crate::settings::SettingsError;
use crate::{CharacterError, Pose, Rig, Settings, Style, UpdateError};
use floor::Floor;

const WALK: Vec3 = Vec3::new(0.0, 0.0, 1.3);

/// Each gait's velocity for a leg of 0.85 m, with +Z forward and +X to the left.
const GAITS: [(&str, Vec3); 9] = [
    ("Walk_Forward", WALK),
    ("Walk_Backward", Vec3::new(0.0, 0.0, -1.0)),
    ("Walk_Left", Vec3::new(1.0, 0.0, 0.0)),
    ("Walk_Right", Vec3::new(-1.0, 0.0, 0.0)),
    ("Run_Forward", Vec3::new(0.0, 0.0, 3.5)),
    ("Run_Backward", Vec3::new(0.0, 0.0, -2.7)),
    ("Run_Left", Vec3::new(3.0, 0.0, 0.0)),
    ("Run_Right", Vec3::new(-3.0, 0.0, 0.0)),
    ("Sprint", Vec3::new(0.0, 0.0, 6.0)),
];

/// One clip of the set, with what it was made from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// Linear keys. Whatever any clip of the set moves has a track in all of them.
    pub animation: Animation,
    /// A loop's last key is the same as its first.
    pub is_looping: bool,
    /// The velocity of the root at which its feet do not slide, in the model's axes and units.
    pub ground_velocity: [f32; 3],
    /// For each leg of a gait, the times from each landing to its lift. Other clips have none.
    pub contacts: Vec<Vec<Range<f32>>>,
}

/// Why a set of clips cannot be made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A setting is out of its range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The character cannot be built.
    #[error(transparent)]
    Character(#[from] CharacterError),
    /// The character cannot be updated at this scale.
    #[error(transparent)]
    Update(#[from] UpdateError),
    /// What was recorded is not a clip.
    #[error(transparent)]
    Clip(#[from] ClipError),
    /// The character did not keep stepping.
    #[error("{clip} cannot be made: with these settings the character takes no steady steps")]
    NoSteps {
        /// The gait's name.
        clip: &'static str,
    },
}

/// Poses at an even rate, from the start to the end.
struct Take {
    name: &'static str,
    poses: Vec<Pose>,
    seconds: f32,
    is_looping: bool,
    /// In metres a second, with +Z forward.
    velocity: Vec3,
    contacts: Vec<Vec<Range<f32>>>,
}

/// Makes `Idle` and `Idle_Look`; `Walk_` and `Run_` `Forward`, `Backward`, `Left` and `Right`; `Sprint`; and `Jump`,
/// `Fall` and `Land`. `scale` is the metres in one unit of the model: a small body steps quicker than a large one.
pub fn generate(rig: &Rig, settings: &Settings, scale: f32) -> Result<Vec<Generated>, GenerateError> {
    generate_styled(rig, settings, &[], scale)
}

/// As [`generate`], in these styles, each with its weight.
pub fn generate_styled(
    rig: &Rig,
    settings: &Settings,
    styles: &[(Style, f32)],
    scale: f32,
) -> Result<Vec<Generated>, GenerateError> {
    let floor = Floor::new(rig, settings, styles, scale)?;
    let idle = takes::idle(floor.clone())?;
    let looking = takes::looking(floor.clone(), idle.seconds)?;
    let mut takes = vec![idle, looking];
    for (name, velocity) in GAITS {
        takes.push(takes::gait(floor.clone(), name, velocity)?);
    }
    takes.extend([takes::jump(floor.clone())?, takes::fall(floor.clone())?, takes::land(floor)?]);
    finish(takes, rig, scale)
}

fn finish(mut takes: Vec<Take>, rig: &Rig, scale: f32) -> Result<Vec<Generated>, GenerateError> {
    for take in takes.iter_mut().filter(|take| take.is_looping) {
        close(take, rig)?;
    }
    let (channels, to_model) = (tracks::moved(&takes), Quat::from_array(rig.facing_correction()).conjugate());
    let generated = |take: Take| {
        Ok(Generated {
            animation: tracks::animation(&take, &channels)?,
            is_looping: take.is_looping,
            ground_velocity: (to_model * take.velocity / scale).into(),
            contacts: take.contacts,
        })
    };
    takes.into_iter().map(generated).collect()
}

/// A steady gait repeats nearly, but not exactly. A clip mends what is left.
fn close(take: &mut Take, rig: &Rig) -> Result<(), ClipError> {
    let recorded = tracks::animation(take, &tracks::moved(std::slice::from_ref(take)))?;
    let clip = Clip::builder(rig, &recorded).looping(true).build()?;
    let step = take.seconds / (take.poses.len() - 1) as f32;
    let intervals = ((clip.duration() / step).round() as usize).max(1);
    take.poses.resize(intervals + 1, rig.rest_pose());
    take.seconds = clip.duration();
    for (frame, pose) in take.poses.iter_mut().enumerate() {
        clip.sample(take.seconds * (frame % intervals) as f32 / intervals as f32, pose);
    }
    Ok(())
}
