//! Puts the motion of one body on another.
//!
//! It all happens in character space, where both rigs face one way and have legs of one length. The upper body copies
//! turns, and the legs copy what the soles do.

mod arms;
mod capture;
mod curves;
mod foot;
mod legs;
mod links;
mod planting;
mod trunk;

use glam::{Quat, Vec3};

use super::reel::Reel;
use super::travel::Shift;
use super::{Animation, Clip, ClipError, derived, extract};
use crate::math::Frame;
use crate::rig::{Figure, Rig};
use crate::skeleton::Pose;
use legs::Legs;
use links::Links;

/// With fewer frames a second than this, a planted foot would wander between them, so they are doubled.
const COARSE_RATE: f32 = 45.0;

/// Carries animations from one rig to another with other names, bone axes, units, rest pose, joints and proportions.
///
/// The timing is kept, and travel grows with the legs. No bone of the target changes length, and its planted soles are
/// still and on the ground. A joint that is no part of the [`Anatomy`](crate::rig::Anatomy) follows its namesake.
///
/// ```
/// use surefoot::clip::{Animation, Clip, Retarget, Track};
/// # use surefoot::{Joint, Rig, Skeleton, Transform};
/// # let biped = |size: f32| -> Result<Rig, Box<dyn std::error::Error>> {
/// #     let at = |place: [f32; 3]| Transform::from_translation(place.map(|part| part * size));
/// #     let mut joints = vec![Joint::new("hips", None, at([0.0, 0.95, 0.0]))];
/// #     for side in [0.1, -0.1] {
/// #         let hip = joints.len();
/// #         joints.push(Joint::new("", Some(0), at([side, 0.0, 0.0])));
/// #         joints.push(Joint::new("", Some(hip), at([0.0, -0.43, 0.02])));
/// #         joints.push(Joint::new("", Some(hip + 1), at([0.0, -0.43, -0.02])));
/// #         joints.push(Joint::new("", Some(hip + 2), at([0.0, -0.07, 0.14])));
/// #     }
/// #     Ok(Rig::builder(&Skeleton::new(joints)?).build()?)
/// # };
/// let (adult, child) = (biped(1.0)?, biped(0.5)?);
/// let hips = Track::translation(0, vec![0.0, 1.0], vec![[0.0, 1.2, 0.0], [0.0, 1.2, 1.4]]);
/// let glide = Animation::new(adult.skeleton(), "glide_loop", vec![hips])?;
///
/// // With legs of half the length, it goes half as far.
/// let carried = Retarget::new(&adult, &child)?.apply(&glide)?;
/// assert!((Clip::new(&child, &carried)?.ground_speed() - 0.7).abs() < 0.001);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Retarget {
    source: Rig,
    target: Rig,
    /// Joints of the target, each with the joint that it has been told to follow, or none.
    stated: Vec<(usize, Option<usize>)>,
    plants_feet: bool,
}

impl Retarget {
    /// The two rigs must have the same number of legs.
    pub fn new(source: &Rig, target: &Rig) -> Result<Self, ClipError> {
        let [from, to] = [source, target].map(|rig| rig.anatomy().legs.len());
        if from != to {
            return Err(ClipError::OtherLegs { from, to });
        }
        Ok(Self { source: source.clone(), target: target.clone(), stated: Vec::new(), plants_feet: true })
    }

    /// Has a joint of the target turn as one of the source does. Joints go by name, or by index as `"#7"`. The joints
    /// of the legs follow the feet, whatever is said.
    pub fn pair(mut self, source: &str, target: &str) -> Result<Self, ClipError> {
        self.stated.push((joint(&self.target, target, "target")?, Some(joint(&self.source, source, "source")?)));
        Ok(self)
    }

    /// Has a joint of the target follow nothing but its parent.
    pub fn leave(mut self, target: &str) -> Result<Self, ClipError> {
        self.stated.push((joint(&self.target, target, "target")?, None));
        Ok(self)
    }

    /// Whether planted feet are held still and on the ground, as they are by default. If not, they slide and sink as
    /// the source's do, which suits a skater.
    pub fn plant_feet(self, plants_feet: bool) -> Self {
        Self { plants_feet, ..self }
    }

    /// An animation of the source's skeleton, as one of the target's.
    ///
    /// It is read as a [`Clip`] on the way, so a loop comes out seamless, and a take starts at the origin, facing
    /// forward. Travel goes on the target's root bone, or on its hips if it has none.
    pub fn apply(&self, animation: &Animation) -> Result<Animation, ClipError> {
        let mut reel = Clip::builder(&self.source, animation).reel()?;
        self.source.join(&mut reel.poses);
        let [source, target] = [&self.source, &self.target].map(|rig| rig.jointed().clone());
        let mut reel = Self { source, target, ..self.clone() }.carry(animation, reel)?;
        self.target.lay_flat(&mut reel.poses);
        reel.animation(animation.name())
    }

    /// Both rigs are jointed.
    fn carry(&self, animation: &Animation, mut reel: Reel) -> Result<Reel, ClipError> {
        let stood = capture::stand(&self.source, &mut reel);
        let clip = Clip::builder(stood.as_ref().unwrap_or(&self.source), animation).build_from(reel)?;
        let (source, target, intervals) = (clip.rig().figure(), self.target.figure(), clip.0.keys.intervals());
        let is_coarse = (intervals as f32) < COARSE_RATE * clip.duration();
        let given = derived::resampled(&clip.0, if is_coarse { 2 * intervals } else { intervals });
        let mut links = Links::new(self, source, &given);
        let mut legs = Legs::read(&clip.0, target, &given);
        if self.plants_feet {
            planting::plant(&mut legs, &clip.0, target);
        }

        // Each frame is posed in place, in a space that goes along with the root.
        let step = clip.duration() / (given.len() - 1) as f32;
        let space = |frame: usize| clip.0.travel.between(0.0, frame as f32 * step).to(Shift::default()).frame();
        let models: Vec<Frame> = (0..given.len()).map(|frame| space(frame) * target.to_character).collect();
        let root = extract::root_bones(target).next().map(|bone| (bone, target.frame_in(&target.relaxed, bone)));
        let upper_body = |(given, model): (&Pose, &Frame)| {
            let mut pose = links.start();
            if let Some((bone, rest)) = root.filter(|_| clip.has_root_motion()) {
                target.solvable(&mut pose, |pose| {
                    pose.place(bone, &(*model * pose.parent_frame(bone)), rest.position, rest.rotation);
                });
            }
            links.turn(source, given, &mut pose, model);
            pose
        };
        let mut poses: Vec<Pose> = given.iter().zip(&models).map(upper_body).collect();
        legs.pose(target, &mut poses, &models, clip.0.timeline);
        Ok(Reel { poses, duration: clip.duration(), key: 1 })
    }
}

fn joint(rig: &Rig, name: &str, which: &'static str) -> Result<usize, ClipError> {
    rig.skeleton().find(name).ok_or_else(|| ClipError::NoSuchJoint { joint: name.to_owned(), rig: which })
}

/// A pose of a rig, seen in character space.
struct Posed<'a> {
    figure: &'a Figure,
    pose: Pose,
}

impl<'a> Posed<'a> {
    fn relaxed(figure: &'a Figure) -> Self {
        Self { figure, pose: figure.relaxed.clone() }
    }

    fn frame(&self, joint: usize) -> Frame {
        self.figure.frame_in(&self.pose, joint)
    }

    fn at(&self, joint: usize) -> Vec3 {
        self.frame(joint).position
    }

    fn span(&self, from: usize, to: usize) -> Vec3 {
        self.at(to) - self.at(from)
    }

    fn orient(&mut self, joint: usize, rotation: Quat) {
        self.pose.orient(joint, &(self.figure.to_character * self.pose.parent_frame(joint)), rotation);
    }

    /// Turns a joint, and all below it, about the character's axes.
    fn turn(&mut self, joint: usize, turn: Quat) {
        self.orient(joint, turn * self.frame(joint).rotation);
    }
}
