//! Two-bone IK.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Quat, Vec2, Vec3A};

use super::error::require;
use super::extension::{Extension, Softness, Span};
use super::request::{Request, check_bones};
use super::space::Basis;
use super::{Goal, IkError, Reach, Stretch, bend, chain, hinge};
use crate::math::{Frame, curve, rotation};
use crate::skeleton::{Pose, Skeleton};

/// The bend at 99% of reach, where a leg of 0.85 m turns its knee by just under a degree for each millimetre.
const USUAL_SOFTNESS: f32 = 16_f32.to_radians();

/// Bends a leg or an arm so that its end meets a [`Goal`]. Build it once; it holds no state, and solving allocates nothing.
///
/// ```
/// use surefoot::ik::{Goal, Space, TwoBone};
/// use surefoot::{Joint, Skeleton, Transform};
///
/// let skeleton = Skeleton::new(vec![
///     Joint::new("thigh", None, Transform::from_translation([0.0, 0.9, 0.0])),
///     Joint::new("shin", Some(0), Transform::from_translation([0.0, -0.45, 0.0])),
///     Joint::new("foot", Some(1), Transform::from_translation([0.0, -0.4, 0.0])),
///     Joint::new("toes", Some(2), Transform::from_translation([0.0, -0.05, 0.15])),
/// ])?;
/// let leg = TwoBone::new(&skeleton, [0, 1, 2])?;
///
/// let mut pose = skeleton.rest_pose();
/// let reach = leg.solve(&mut pose, &Goal::at(Space::Model, [0.0, 0.25, 0.0]))?;
/// assert!(reach.reached);
/// assert!(pose.model_position(1)[2] > 0.2); // The knee went the way of the toes.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("TwoBoneIK", "BasicIK"))]
#[must_use]
pub struct TwoBone {
    skeleton: Skeleton,
    joints: [usize; 3],
    /// In the frame of the middle joint's parent, which may be a twist bone.
    axis: Vec3A,
    softness: Softness,
    stretch: Stretch,
    twist: bool,
}

impl TwoBone {
    /// `joints` are the hip, knee and ankle, or the shoulder, elbow and wrist. Each lies below the one before, and any
    /// twist bones between them keep their local transforms. The upper two, and those between, must be scaled evenly.
    ///
    /// The limb bends as it is bent at rest. A leg that is within 12 degrees of straight bends toward the joints below
    /// its ankle. Any other limb that is straight, or is bent under 6 degrees in an unlikely way, is taken to be of a
    /// body with +Y up that faces as its toes do, or else +Z: knees lead and elbows trail. Where that is wrong, use
    /// [`Self::from_pose`].
    pub fn new(skeleton: &Skeleton, joints: [usize; 3]) -> Result<Self, IkError> {
        Self::from_pose(&skeleton.rest_pose(), joints)
    }

    /// As [`Self::new`], but learns the way of the bend from any pose in which the limb is bent.
    pub fn from_pose(pose: &Pose, joints: [usize; 3]) -> Result<Self, IkError> {
        let skeleton = pose.skeleton();
        chain::check_order(skeleton, &joints)?;
        let (softness, stretch) = (Softness::new(USUAL_SOFTNESS), Stretch::OFF);
        let limb = Self { skeleton: skeleton.clone(), joints, axis: Vec3A::X, softness, stretch, twist: true };
        let named = |error: IkError| error.named(skeleton);
        let Limb { carriers: [_, carrier, _], .. } = limb.read(pose).map_err(named)?;
        let parent = Basis::of_parent(pose, joints[0]).map_err(named)?;
        let matrices: Vec<_> = pose.model_matrices().iter().map(Mat4::from_cols_array).collect();
        let axis = bend::rest_axis(skeleton, &matrices, joints);
        Ok(Self { axis: (parent.rotation * carrier).conjugate() * Vec3A::from(axis), ..limb })
    }

    /// Keeps the knee from popping as the limb nears straight: it never turns faster, for each step of the target, than
    /// it does at a bend of this many radians. The default is 16 degrees, and 0 gives exact IK.
    ///
    /// A target at the input pose's own distance is always met, so a good pose is not changed. The price is a miss
    /// elsewhere near full reach: by default up to 0.5% of the limb's length, or 1% if the input is dead straight.
    #[doc(alias = "soften")]
    pub fn softness(self, softness: f32) -> Self {
        Self { softness: Softness::new(softness), ..self }
    }

    /// Lets the bones lengthen, by moving the joints apart. It is [off](Stretch::OFF) by default.
    pub fn stretch(self, stretch: Stretch) -> Self {
        Self { stretch, ..self }
    }

    /// By default the bones roll about their own lengths to keep the knee a hinge. With `false` they only swing from
    /// the input pose; the joints land in the same places.
    #[doc(alias = "AllowTwist")]
    pub fn twist(self, allowed: bool) -> Self {
        Self { twist: allowed, ..self }
    }

    /// Turns the three joints. A limb that the pose bends by more than 30 degrees goes on bending in that same plane.
    ///
    /// The result is continuous in the target, except on the line straight opposite to the one that the input limb
    /// points along: no way round is the shortest there, so the limb rolls quickly as a target passes near it.
    pub fn solve(&self, pose: &mut Pose, goal: &Goal) -> Result<Reach, IkError> {
        require(
            (0.0..=FRAC_PI_2).contains(&self.softness.angle),
            "the softness",
            "from 0 to a quarter turn, in radians",
        )?;
        require(self.stretch.is_usable(), "the stretch", "from a start of 0 to 1, up to a most of 1 to 10")?;
        let Limb { ends, carriers, upper, lower, lengths } = self.read(pose)?;
        let mut room = None;
        let request = Request::new(goal, pose, &self.joints, ends, &mut room)?;

        // The hinge's plane has one axis along the upper bone, and one to the side that the lower folds toward.
        let along = upper / lengths[0];
        let axis = bend::posed_axis(|| rotation::turned(carriers[1], self.axis), along, lower / lengths[1]);
        let across = axis.cross(along);
        let in_plane = Vec2::new(lower.dot(along), lower.dot(across));
        let (radius, input_length) = (in_plane.length(), (upper + lower).length());
        let limb = Extension {
            constant: upper.length_squared() + lower.length_squared(),
            product: lengths[0] * radius,
            input: Span { length: input_length, bend: in_plane / radius },
        };
        let (span, stretch) = self.stretch.reach(&limb, request.target.length(), &self.softness);

        // It folds along its own line before it swings, so that the distance has no say in where the knee points.
        let mut fold = turn_between(limb.input.bend, span.bend, axis);
        let moved = span.bend * radius - in_plane;
        let folded = lower + along * moved.x + across * moved.y;
        let input_line = if input_length > f32::MIN_POSITIVE { (upper + lower) / input_length } else { along };
        let line = request.line(input_line, lengths[0] + lengths[1]);
        let aligned = bend::swing((upper + folded) / span.length, input_line, || axis);
        let mut turn = request.swing(input_line, line, || aligned * axis) * aligned;
        if !self.twist {
            [turn, fold] = untwisted([upper, lower], [turn * upper, turn * folded]);
        }

        request.turn(pose, 0, carriers[0], turn);
        request.turn(pose, 1, carriers[1], fold);
        request.turn_end(pose, carriers[2], || turn * fold);
        let stretch = curve::mix(1.0, stretch, request.weight);
        if stretch != 1.0 {
            self.lengthen(pose, stretch);
        }
        let span = if request.weight < 1.0 { request.span(pose) } else { line * (span.length * stretch) };
        Ok(request.outcome(span, lengths[0] + lengths[1], stretch))
    }

    #[inline(always)]
    fn read(&self, pose: &Pose) -> Result<Limb, IkError> {
        let [first, second, last] = self.joints;
        let base = chain::start(&self.skeleton, pose, first)?;
        let (middle, over_middle) = chain::next(pose, (first, base), second, true)?;
        let (end, over_end) = chain::next(pose, (second, middle), last, false)?;
        let at = |frame: Frame| Vec3A::from(frame.position);
        let (upper, lower) = (at(middle) - at(base), at(end) - at(middle));
        let lengths = [upper.length(), lower.length()];
        check_bones(&self.joints, lengths.iter().copied())?;
        Ok(Limb { ends: [base, end], carriers: [Quat::IDENTITY, over_middle, over_end], upper, lower, lengths })
    }

    #[inline(never)]
    fn lengthen(&self, pose: &mut Pose, factor: f32) {
        for joint in chain::below(&self.skeleton, self.joints[0], self.joints[2]) {
            pose.set_translation(joint, pose.local_frame(joint).position * factor);
        }
    }
}

/// A limb as the pose has it, seen from the parent of its first joint.
struct Limb {
    ends: [Frame; 2],
    /// The rotation of each joint's parent.
    carriers: [Quat; 3],
    upper: Vec3A,
    lower: Vec3A,
    lengths: [f32; 2],
}

/// The turn about `axis` from one angle to another, each given as its cosine and sine. It is not of unit length.
#[inline(always)]
fn turn_between(from: Vec2, to: Vec2, axis: Vec3A) -> Quat {
    hinge::rough_turn(axis, Vec2::new(from.dot(to), from.perp_dot(to)), 1.0)
}

/// The upper bone's turn and the lower's own, when each only swings from the input to the solved direction.
#[inline(never)]
fn untwisted([upper, lower]: [Vec3A; 2], solved: [Vec3A; 2]) -> [Quat; 2] {
    let turn = rotation::between(upper, solved[0].normalize());
    [turn, rotation::between(lower, turn.conjugate() * solved[1].normalize())]
}
