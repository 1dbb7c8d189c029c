//! What makes the pose, and how that is chosen from what the host's animation does.

use glam::{Quat, Vec3};

use crate::math::{STANDARD_LEG, Transform};
use crate::rig::Rig;
use crate::skeleton::Pose;

/// Standard lengths. An ankle that stays this near one place is shifting its weight, and not stepping.
const SHUFFLE: f32 = 0.12;
/// A body has glided once it has gone this many standard lengths with no step, in at least this many standard seconds.
/// Less would take the legs from a walk that is still fading in.
const GLIDE_LENGTH: f32 = 0.25;
const GLIDE_TIME: f32 = 0.25;
/// Standard lengths a second below which a body stands.
const STANDING: f32 = 0.1;
/// A body whose hips are lower than this share of their height, over the floor or over its feet, is not on its feet.
const UPRIGHT: f32 = 0.6;
/// Exporters round a key at rest by no more than this, in a quaternion, in a scale or as a share of a bone.
const ROUNDING: f32 = 1e-3;
/// The same, for a pose that is held while an engine works it out again on each frame.
const STILL: f32 = 1e-6;

/// What makes the pose whose feet are planted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Drive {
    /// [`Self::Host`] while the host's animation poses the legs. Otherwise [`Self::Clips`] if there is a walk or a run
    /// among the clips, and [`Self::Procedural`] if not.
    ///
    /// An animation that leaves the legs at rest is laid over the walk. Under one whose feet stand while the root
    /// travels, the legs step. One that has finished holds until the character walks off, or for good if it is not on its feet.
    #[default]
    Auto,
    /// The host's own animation, which is corrected.
    Host,
    /// The graph.
    Clips,
    /// The gait, which needs no clips.
    Procedural,
}

impl Drive {
    /// Whether a character's clips must be analysed for it.
    pub fn needs_clips(self) -> bool {
        matches!(self, Self::Auto | Self::Clips)
    }
}

/// What the host's animation system is doing with a character. Animations with no weight do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Playback {
    /// It has no animation.
    #[default]
    Stopped,
    /// It has some, paused or not, and none has finished.
    Playing,
    /// At least one has played to its end, and holds its last frame.
    Finished,
}

/// Who has the body under [`Drive::Auto`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The character's own drive.
    Own,
    /// The same, under whatever the host animates.
    Overlaid,
    /// The host.
    Host,
    /// The host, over legs that step.
    Stepping,
    /// The host, with a body that is not on its feet, and that must not crawl after its root.
    Dragged,
}

/// Watches the host's animation for whether it walks.
#[derive(Clone, Debug, Default)]
pub(super) struct Arbiter {
    /// Where the ankles were when they last stepped, in character space. Empty while the legs are not the host's.
    ankles: Vec<Vec3>,
    /// How far the body has travelled since, and for how long.
    glide_length: f32,
    glide_time: f32,
    /// Whether the character has walked off from a finished animation.
    has_left: bool,
}

/// What the arbiter is shown of one frame.
pub(super) struct Evidence<'a> {
    pub rig: &'a Rig,
    pub bears_foot: &'a [bool],
    pub pose: &'a Pose,
    pub last_pose: &'a Pose,
    pub playback: Playback,
    pub dt: f32,
    /// Metres for each unit of the model.
    pub scale: f32,
    /// Over the ground, in metres a second. It is 0 in the air.
    pub speed: f32,
}

impl Arbiter {
    pub fn new(rig: &Rig) -> Self {
        Self { ankles: Vec::with_capacity(rig.anatomy().legs.len()), ..Self::default() }
    }

    pub fn forget(&mut self) {
        self.ankles.clear();
        self.has_left = false;
    }

    pub fn judge(&mut self, evidence: &Evidence<'_>) -> Verdict {
        let &Evidence { rig, bears_foot, pose, last_pose, playback, .. } = evidence;
        let (figure, joints) = (rig.figure(), rig.skeleton().joints());
        let size = evidence.scale * rig.leg_length() / STANDARD_LEG;
        let (dt, speed) = (evidence.dt / size.sqrt(), evidence.speed / size.sqrt());
        let travels = speed > STANDING;
        let place = |joint: usize| figure.frame_in(pose, joint).position;
        let ankles = || rig.anatomy().legs.iter().map(|leg| place(leg.foot));
        let is_upright = || {
            let (hips, lowest) =
                (place(rig.anatomy().pelvis).y, ankles().fold(f32::MAX, |low, ankle| low.min(ankle.y)));
            let at_rest = |joint: usize| figure.frame_in(&figure.relaxed, joint).position.y;
            let (rest_hips, rest_ankle) = (at_rest(rig.anatomy().pelvis), at_rest(rig.anatomy().legs[0].foot));
            let turn = figure.frame_in(pose, rig.anatomy().pelvis).rotation * figure.pelvis.rotation.conjugate();
            let rises = rest_hips <= rest_ankle || hips - lowest.max(rest_ankle) > UPRIGHT * (rest_hips - rest_ankle);
            rises && (turn * Vec3::Y).y > UPRIGHT
        };

        let is_frozen = playback == Playback::Finished
            && rig
                .major_joints()
                .joints()
                .iter()
                .all(|&joint| is_within(STILL, &pose.local(joint), &last_pose.local(joint)));
        self.has_left = is_frozen && (self.has_left || (travels && is_upright()));
        let poses_legs =
            (0..joints.len()).any(|joint| bears_foot[joint] && !is_alike(&pose.local(joint), &joints[joint].rest));
        if self.has_left || !poses_legs {
            self.ankles.clear();
            return if self.has_left { Verdict::Own } else { Verdict::Overlaid };
        }

        let takes_over = self.ankles.is_empty();
        if takes_over || ankles().zip(&self.ankles).any(|(now, then)| now.distance(*then) > SHUFFLE) {
            self.ankles.clear();
            self.ankles.extend(ankles());
            // Legs that were walking go on until the animation shows that it steps.
            let head_start = f32::from(takes_over && travels);
            (self.glide_length, self.glide_time) = (head_start * GLIDE_LENGTH, head_start * GLIDE_TIME);
        } else if travels {
            (self.glide_length, self.glide_time) = (self.glide_length + speed * dt, self.glide_time + dt);
        }
        let glides = self.glide_length >= GLIDE_LENGTH && self.glide_time >= GLIDE_TIME;
        match (glides || (is_frozen && travels)).then(is_upright) {
            Some(true) => Verdict::Stepping,
            Some(false) => Verdict::Dragged,
            None => Verdict::Host,
        }
    }
}

/// Whether two local transforms differ only as an exporter rounds them.
pub(super) fn is_alike(one: &Transform, other: &Transform) -> bool {
    is_within(ROUNDING, one, other)
}

fn is_within(tolerance: f32, one: &Transform, other: &Transform) -> bool {
    let is_near = |one: [f32; 3], other: [f32; 3]| {
        Vec3::from(one).abs_diff_eq(other.into(), tolerance * Vec3::from(other).abs().max_element() + f32::EPSILON)
    };
    let [turn, other_turn] = [one.rotation, other.rotation].map(Quat::from_array);
    (turn.abs_diff_eq(other_turn, tolerance) || turn.abs_diff_eq(-other_turn, tolerance))
        && is_near(one.translation, other.translation)
        && is_near(one.scale, other.scale)
}
