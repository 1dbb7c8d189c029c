//! One character with its files and settings, which every adapter is given, and what each must make of them.

use surefoot::clip::Animation;
use surefoot::ground::Plane;
use surefoot::host::{self, ClipSet};
use surefoot::{Character, Input, Rig, Settings, Transform, WorldTransform, studio};

use crate::{Body, bodies};

/// The text of its settings.
pub const SETTINGS: &str = "[body]\nbob = 1.5\n";
/// The name of the added file, which its only clip should take.
pub const ADDED_FILE: &str = "Run";

/// The mannequin's bare skeleton with an idle and a walk, and a file with a run that nobody has named.
#[derive(Clone, Debug)]
pub struct Sample {
    /// It has no meshes.
    pub body: Body,
    /// Those that it comes with.
    pub own: Vec<Animation>,
    /// Those of the file.
    pub added: Vec<Animation>,
}

/// What comes of walking the [`Sample::path`] on a level floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Each clip's name and role, as `Run: run`.
    pub roles: Vec<String>,
    /// Each joint in the last frame.
    pub pose: Vec<Transform>,
}

impl Sample {
    /// It panics only if the library is broken.
    pub fn new() -> Self {
        let dressed = bodies::mannequin();
        let rig = dressed.skin().and_then(|skin| Rig::builder(&dressed.skeleton).skin(&skin).build()).expect("a rig");
        let set = studio::generate(&rig, &Settings::default(), 1.0).expect("a set of clips");
        let named = |name| set.iter().find(|made| made.animation.name() == name).expect("a clip").animation.clone();
        Self {
            own: vec![named("Idle"), named("Walk_Forward")],
            added: vec![named("Run_Forward").with_name("mixamo.com")],
            body: Body::new(dressed.skeleton, Vec::new(), dressed.bone_map),
        }
    }

    /// Each frame's seconds and root. The first takes no time, as in Bevy, and every place is exact in 32 bits.
    pub fn path() -> impl Iterator<Item = (f32, [f64; 3])> {
        (0..120).map(|frame| (f32::from(frame > 0) / 60.0, [0.0, 0.0, f64::from(frame) / 16.0]))
    }

    /// Under the graph if it `plays_clips`, and under the gait if not. It panics only if the library is broken.
    pub fn outcome(&self, plays_clips: bool) -> Outcome {
        let rig = Rig::builder(&self.body.skeleton).build().expect("a rig");
        let [own, added] = [&self.own, &self.added].map(|file| file.iter().cloned().map(Ok).collect::<Vec<_>>());
        let added = host::fit(&rig, added, |_| Ok(rig.clone())).expect("the same rig").named_after(ADDED_FILE);
        let set = ClipSet::new(&rig, own.into(), vec![added]).expect("clips");
        let mut builder = Character::builder(&rig).settings(Settings::from_toml(SETTINGS).expect("settings"));
        if plays_clips {
            builder = builder.graph(&set.graph(None).expect("a graph"));
        }
        let (mut hero, mut pose) = (builder.build().expect("a character"), rig.rest_pose());
        for (dt, position) in Self::path() {
            hero.update(dt, &Input::at(WorldTransform::at(position)), &Plane::default(), &mut pose).expect("an update");
        }
        let role = |index| set.roles().of(index).expect("a role");
        let roles = set.clips().iter().enumerate().map(|(index, clip)| format!("{}: {}", clip.name(), role(index)));
        Outcome { roles: roles.collect(), pose: pose.locals().collect() }
    }
}

impl Default for Sample {
    fn default() -> Self {
        Self::new()
    }
}
