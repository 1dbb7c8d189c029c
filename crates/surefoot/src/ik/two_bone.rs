//! Two-bone IK.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Quat, Vec3};

use super::error::require;
use super::extension::{Extension, Softness};
use super::hinge::{Hinge, HingeTurns};
use super::request::{Request, check_bones};
use super::space::Basis;
use super::{Goal, IkError, Reach, Stretch, bend, chain};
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
    axis: Vec3,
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
        let limb = Self { skeleton: skeleton.clone(), joints, axis: Vec3::X, softness, stretch, twist: true };
        let named = |error: IkError| error.named(skeleton);
        let (_, [_, carrier, _]) = limb.frames(pose).map_err(named)?;
        let parent = Basis::of_parent(pose, joints[0]).map_err(named)?;
        let matrices: Vec<_> = pose.model_matrices().iter().map(Mat4::from_cols_array).collect();
        let axis = bend::rest_axis(skeleton, &matrices, joints);
        Ok(Self { axis: (parent.rotation * carrier).conjugate() * axis, ..limb })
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
        let ([base, middle, end], carriers) = self.frames(pose)?;
        let request = Request::new(goal, pose, &self.joints, [base, end])?;
        let (upper, lower) = (middle.position - base.position, end.position - middle.position);
        let hinge = Hinge {
            upper: upper.into(),
            lower: lower.into(),
            axis: bend::posed_axis(carriers[1] * self.axis, upper, lower).into(),
        };
        let (turns, stretch) = self.turns(&hinge, &request);
        let stretch = curve::mix(1.0, stretch, request.weight);
        request.write(pose, &[turns.upper, turns.lower], |_, index| carriers[index]);
        if stretch != 1.0 {
            self.lengthen(pose, stretch);
        }
        let span = if request.weight < 1.0 {
            request.span(pose)
        } else {
            (turns.upper * upper + turns.lower * lower) * stretch
        };
        Ok(request.outcome(span, upper.length() + lower.length(), stretch))
    }

    #[inline(always)]
    fn frames(&self, pose: &Pose) -> Result<([Frame; 3], [Quat; 3]), IkError> {
        let (frames, carriers) = chain::read(&self.skeleton, pose, &self.joints)?;
        let bones = [0, 1].map(|bone| frames[bone + 1].position - frames[bone].position);
        check_bones(&self.joints, &bones).map(|()| (frames, carriers))
    }

    /// The bones' turns and their stretch.
    fn turns(&self, hinge: &Hinge, request: &Request<'_>) -> (HingeTurns, f32) {
        let limb = Extension::of(hinge);
        let (span, stretch) = self.stretch.reach(&limb, request.target.length(), &self.softness);
        let input_line = (hinge.upper + hinge.lower).normalize_or(hinge.upper.normalize_or_zero());
        // It folds along its own line before it swings, so that the distance has no say in where the knee points.
        let folded = hinge.fold_along(input_line, span.asking);
        let swing = request.swing(input_line.into(), (folded.upper * hinge.axis).into(), limb.longest());
        let mut turns = HingeTurns { upper: swing * folded.upper, lower: swing * folded.lower };
        if !self.twist {
            let upper = rotation::between(hinge.upper, turns.upper * hinge.upper);
            turns =
                HingeTurns { upper, lower: rotation::between(upper * hinge.lower, turns.lower * hinge.lower) * upper };
        }
        (turns, stretch)
    }

    fn lengthen(&self, pose: &mut Pose, factor: f32) {
        for joint in chain::below(&self.skeleton, self.joints[0], self.joints[2]) {
            pose.set_translation(joint, Vec3::from(pose.local(joint).translation) * factor);
        }
    }
}
