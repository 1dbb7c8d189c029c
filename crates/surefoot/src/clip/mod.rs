//! Animations as files hold them, and clips that have been analysed for a rig.
//!
//! An [`Animation`] is plain keys. A [`Clip`] is made from one, once, and knows how it moves: whether it loops, how fast
//! and which way it travels, and when each foot is on the ground.

mod animation;
mod builder;
mod change;
mod contacts;
mod cycle;
mod derived;
mod error;
mod extract;
mod footfall;
mod frames;
mod gauge;
mod heading;
mod keys;
mod likeness;
mod looping;
mod matching;
mod median;
mod movement;
mod parts;
mod placing;
mod range;
mod reel;
mod repair;
mod retarget;
mod seam;
mod stray;
mod strides;
mod summary;
mod take;
mod timeline;
mod track;
mod trail;
mod travel;

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

pub use animation::Animation;
pub use builder::ClipBuilder;
pub(crate) use contacts::Contact;
pub(crate) use cycle::Cycle;
pub use error::ClipError;
pub use repair::Repair;
pub use retarget::Retarget;
pub(crate) use summary::Summary;
pub(crate) use timeline::Cursor;
pub use timeline::Event;
pub use track::{Interpolation, Property, Track};
pub use travel::RootMotion;

use crate::math::rotation;
use crate::rig::{FootPose, Rig};
use crate::skeleton::{Block, Pose};
use contacts::Contacts;
use keys::Keys;
use timeline::Timeline;
use trail::Trails;
use travel::Travel;

/// An animation made ready for a rig: in place, seamless if it loops, and with its footfalls known. Cloning is cheap.
///
/// Times are seconds from its start. A loop goes round, in both directions; any other clip holds its ends.
///
/// ```
/// use surefoot::clip::{Animation, Clip, Track};
/// # use surefoot::{Joint, Rig, Skeleton, Transform};
/// # let at = Transform::from_translation;
/// # let mut joints = vec![Joint::new("hips", None, at([0.0, 0.95, 0.0]))];
/// # for side in [0.1, -0.1] {
/// #     let hip = joints.len();
/// #     joints.push(Joint::new("", Some(0), at([side, 0.0, 0.0])));
/// #     joints.push(Joint::new("", Some(hip), at([0.0, -0.43, 0.02])));
/// #     joints.push(Joint::new("", Some(hip + 1), at([0.0, -0.43, -0.02])));
/// #     joints.push(Joint::new("", Some(hip + 2), at([0.0, -0.07, 0.14])));
/// # }
/// # let rig = Rig::builder(&Skeleton::new(joints)?).build()?;
///
/// // The hips go 1.4 m forward in a second.
/// let hips = Track::translation(0, vec![0.0, 1.0], vec![[0.0, 0.95, 0.0], [0.0, 0.95, 1.4]]);
/// let clip = Clip::new(&rig, &Animation::new(rig.skeleton(), "glide_loop", vec![hips])?)?;
///
/// // The pose stays in place, and the travel is given apart.
/// let mut pose = rig.rest_pose();
/// clip.sample(0.5, &mut pose);
/// assert!(clip.is_looping() && pose.model_position(0)[2].abs() < 0.001);
/// assert!((clip.root_motion(0.0, 10.0).translation[2] - 14.0).abs() < 0.001);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clip(Arc<Analysis>);

/// Lengths are standard, and in character space.
#[derive(Debug)]
struct Analysis {
    name: String,
    rig: Rig,
    timeline: Timeline,
    keys: Keys,
    travel: Travel,
    velocity: Vec3,
    trails: Trails,
    contacts: Vec<Contacts>,
    cycle: Option<Cycle>,
    summary: Summary,
    /// In the order of their times.
    events: Vec<Event>,
    repairs: Vec<Repair>,
}

impl Clip {
    /// Analyses an animation of the rig's skeleton.
    pub fn new(rig: &Rig, animation: &Animation) -> Result<Self, ClipError> {
        Self::builder(rig, animation).build()
    }

    /// As [`Self::new`], with answers that take the place of those that would be found.
    pub fn builder<'a>(rig: &'a Rig, animation: &'a Animation) -> ClipBuilder<'a> {
        ClipBuilder::new(rig, animation)
    }

    /// The animation's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The rig that it was made for.
    pub fn rig(&self) -> &Rig {
        &self.0.rig
    }

    /// Seconds, and never 0: a single pose lasts a thirtieth. Mending a loop may add or drop a frame.
    pub fn duration(&self) -> f32 {
        self.0.timeline.duration
    }

    /// Whether its end leads into its start.
    pub fn is_looping(&self) -> bool {
        self.0.timeline.looping
    }

    /// Overwrites `pose` with the pose at `seconds`. It allocates only if `pose` was of another skeleton.
    pub fn sample(&self, seconds: f32, pose: &mut Pose) {
        pose.adopt(self.0.rig.skeleton());
        self.0.keys.write(&self.cursor(seconds), pose);
    }

    /// Its mean velocity over the ground, in the model's axes and units. For a clip made in place, the feet tell it.
    pub fn ground_velocity(&self) -> [f32; 3] {
        self.0.rig.figure().to_character.local_point(self.0.velocity).into()
    }

    /// The length of [`Self::ground_velocity`], in model units a second.
    pub fn ground_speed(&self) -> f32 {
        Vec3::from(self.ground_velocity()).length()
    }

    /// The yaw from the way the rig faces to the way it travels: a quarter turn is to its left. 0 if it stays put.
    pub fn ground_direction(&self) -> f32 {
        if self.0.velocity == Vec3::ZERO { 0.0 } else { rotation::yaw_of(self.0.velocity) }
    }

    /// The times from each landing of a foot to its lift, in order. None for a leg that the rig does not have.
    ///
    /// A contact that lasts over a loop's seam ends after the duration. An end that never comes is infinite.
    pub fn contacts(&self, leg: usize) -> &[Range<f32>] {
        self.0.contacts.get(leg).map_or(&[], |contacts| &contacts.0)
    }

    /// Whether a foot is on the ground at `seconds`.
    pub fn is_planted(&self, leg: usize, seconds: f32) -> bool {
        leg < self.0.contacts.len() && self.contact(leg, seconds).planted
    }

    /// Its events, in the order of their times.
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }

    /// The events met in playing forward from `from` up to `to`, once for each time round a loop. Spans that follow one
    /// another meet each event once.
    pub fn events_between(&self, from: f32, to: f32) -> impl Iterator<Item = &Event> {
        self.0.timeline.events_between(&self.0.events, from, to)
    }

    /// What was put right in the animation, besides its seam. If there is anything, play the clip in its place.
    pub fn repairs(&self) -> &[Repair] {
        &self.0.repairs
    }

    /// Whether the animation travelled or turned, so that there was motion to take out of it.
    pub fn has_root_motion(&self) -> bool {
        !self.0.travel.is_still()
    }

    /// How the root moves between two times, which may be any number of loops apart. Steps of any size add up to the
    /// same path. It is nothing for a clip that was made in place: see [`Self::ground_velocity`].
    pub fn root_motion(&self, from: f32, to: f32) -> RootMotion {
        let shift = self.0.travel.between(from, to);
        RootMotion { translation: self.0.rig.figure().to_character.local_point(shift.position).into(), yaw: shift.yaw }
    }

    /// The same clip played backward, under the same name: a walk that backs up.
    #[must_use]
    pub fn reversed(&self) -> Self {
        derived::reversed(&self.0)
    }

    /// A seamless loop cut from a long take, under the same name: the best stride of a captured walk or run, going
    /// straight, or a long stretch of standing. None if the clip loops already, or has nothing that repeats.
    #[must_use]
    pub fn cut_loop(&self) -> Option<Self> {
        take::cut_loop(&self.0)
    }

    /// The same clip with the height of each flight taken out, for a root that does the jumping.
    pub(crate) fn without_rise(&self) -> Self {
        derived::without_rise(&self.0)
    }

    /// The same clip with its ground velocity as its root motion.
    pub(crate) fn travelling(&self) -> Self {
        derived::travelling(&self.0)
    }

    /// [`Self::ground_velocity`] in character space and standard lengths.
    pub(crate) fn velocity(&self) -> Vec3 {
        self.0.velocity
    }

    pub(crate) fn cursor(&self, seconds: f32) -> Cursor {
        self.0.timeline.cursor(seconds, self.0.keys.intervals())
    }

    /// One of [`Pose::blocks`], at a cursor of this clip.
    #[inline(always)]
    pub(crate) fn block(&self, index: usize, cursor: &Cursor) -> Block {
        self.0.keys.block(index, cursor)
    }

    /// Yaw and pitch do not jump by a turn, except perhaps at a loop's seam.
    pub(crate) fn foot(&self, leg: usize, seconds: f32) -> FootPose {
        self.0.trails.at(leg, seconds)
    }

    /// The height of the middle of the hips.
    pub(crate) fn hips_height(&self, seconds: f32) -> f32 {
        self.0.trails.hips_height(seconds)
    }

    pub(crate) fn contact(&self, leg: usize, seconds: f32) -> Contact {
        self.0.contacts[leg].at(&self.0.timeline, seconds)
    }

    /// For a loop that travels by stepping.
    pub(crate) fn cycle(&self) -> Option<&Cycle> {
        self.0.cycle.as_ref()
    }

    pub(crate) fn summary(&self) -> &Summary {
        &self.0.summary
    }
}
