//! Turning a chain toward a point.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, Vec3A};

use super::crossing::Crossing;
use super::error::{PARALLEL, checked_weight, require};
use super::space::Basis;
use super::{IkError, Space, chain};
use crate::math::curve::smoothstep;
use crate::math::{Frame, rotation};
use crate::skeleton::{Pose, Skeleton};

/// About as far as a person's neck turns in comfort.
const USUAL_YAW: f32 = 70_f32.to_radians();
const USUAL_PITCH: f32 = 45_f32.to_radians();
/// Beyond this the point is behind, and the chain comes back to the front rather than snap to its other side.
const WIDEST_YAW: f32 = 120_f32.to_radians();
/// Yaw needs the rest of the way to straight up or down to fade out in.
const STEEPEST_PITCH: f32 = 75_f32.to_radians();
/// Turning a neck moves the head that looks. Each pass shrinks that error by the neck's length over the distance.
const PASSES: usize = 5;
/// A miss of this many radians, half a degree, counts as reached.
const REACHED: f32 = 0.5_f32.to_radians();

/// Turns a chain, such as a neck and head, so that its last joint looks at a point. The joints share the turn evenly.
///
/// It holds no state and allocates nothing when solving. The result is continuous: as the point passes behind, the chain
/// comes back through the front, and it loses interest in a point that is nearer than its own length.
///
/// ```
/// use surefoot::ik::{Aim, Space};
/// use surefoot::{Joint, Skeleton, Transform};
///
/// let skeleton = Skeleton::new(vec![
///     Joint::new("neck", None, Transform::from_translation([0.0, 1.5, 0.0])),
///     Joint::new("head", Some(0), Transform::from_translation([0.0, 0.1, 0.0])),
/// ])?;
/// let look = Aim::new(&skeleton, &[0, 1])?;
/// assert!(look.solve(&mut skeleton.rest_pose(), Space::Model, [1.0, 1.0, 2.0], 1.0)?.reached);
/// assert!(!look.solve(&mut skeleton.rest_pose(), Space::Model, [0.0, 1.6, -2.0], 1.0)?.reached);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("LookAt", "AimConstraint"))]
#[must_use]
pub struct Aim {
    skeleton: Skeleton,
    joints: Vec<usize>,
    rest_parent: Basis,
    rest_last: Frame,
    forward: Vec3,
    up: Vec3,
    max_yaw: f32,
    max_pitch: f32,
}

/// How near an [`Aim`] came to its point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aimed {
    /// Whether the last joint looks within half a degree of the point.
    pub reached: bool,
    /// The angle that is left, in radians.
    pub remaining: f32,
}

impl Aim {
    /// `joints` run from the base of the chain to the one that looks, each below the one before.
    pub fn new(skeleton: &Skeleton, joints: &[usize]) -> Result<Self, IkError> {
        require(!joints.is_empty(), "the chain", "of one joint or more")?;
        chain::check_order(skeleton, joints)?;
        let (rest, first, last) = (skeleton.rest_pose(), joints[0], joints[joints.len() - 1]);
        let rest_parent = chain::check_pose(skeleton, &rest, first, last).and(Basis::of_parent(&rest, first));
        Ok(Self {
            skeleton: skeleton.clone(),
            joints: joints.to_vec(),
            rest_parent: rest_parent.map_err(|error| error.named(skeleton))?,
            rest_last: chain::frame(&rest, first, last),
            forward: Vec3::Z,
            up: Vec3::Y,
            max_yaw: USUAL_YAW,
            max_pitch: USUAL_PITCH,
        })
    }

    /// Where the chain looks in the rest pose, and which way is up, both in model space. The defaults are +Z and +Y.
    pub fn facing(self, forward: [f32; 3], up: [f32; 3]) -> Self {
        Self { forward: forward.into(), up: up.into(), ..self }
    }

    /// How far it turns to either side, and up or down, from where the chain's parent faces. These are radians, of at
    /// most 120 and 75 degrees; the defaults are 70 and 45 degrees.
    pub fn limits(self, yaw: f32, pitch: f32) -> Self {
        Self { max_yaw: yaw, max_pitch: pitch, ..self }
    }

    /// Turns the chain by the share `weight`, from 0 to 1, of the way to `point`. A tilt of the head in the pose stays.
    pub fn solve(&self, pose: &mut Pose, space: Space, point: [f64; 3], weight: f32) -> Result<Aimed, IkError> {
        require((0.0..=WIDEST_YAW).contains(&self.max_yaw), "the yaw limit", "from 0 to 120 degrees, in radians")?;
        require(
            (0.0..=STEEPEST_PITCH).contains(&self.max_pitch),
            "the pitch limit",
            "from 0 to 75 degrees, in radians",
        )?;
        let (first, last, weight) = (self.joints[0], self.joints[self.joints.len() - 1], checked_weight(weight)?);
        chain::check_pose(&self.skeleton, pose, first, last)?;
        let point = Vec3::from(Crossing::point_of(space, point, pose, first, "the point")?);
        let body = self.body()?;
        let sight = |pose: &Pose| {
            let frame = chain::frame(pose, first, last);
            let hand = frame.scale.signum() * self.rest_last.scale.signum();
            (frame.position, frame.rotation * (self.rest_last.rotation.conjugate() * body.forward) * hand)
        };

        let (mut eye, gaze) = sight(pose);
        // A point that is nearer than the chain is long would run from the head as it turned.
        let length = eye.distance(pose.local_frame(first).position);
        let share = smoothstep(0.0, length.max(f32::MIN_POSITIVE), eye.distance(point)) / self.joints.len() as f32;
        let (from_input, mut part) = (body.look(body.angles(gaze)).conjugate(), Vec3::ZERO);
        for _ in 0..PASSES {
            let wanted = body.look(self.limited(body.angles((point - eye).normalize_or(gaze))));
            part = rotation::to_vector(wanted * from_input) * share;
            eye = self.eye_after(pose, rotation::from_vector(part))?;
        }
        if weight > 0.0 {
            // The parts share an axis, so each can be worked out in the input pose.
            let (part, mut above) = (rotation::from_vector(part * weight), None);
            for &joint in &self.joints {
                let (frame, carrier) = match above {
                    Some(above) => chain::next(pose, above, joint, false)?,
                    None => (chain::unit_frame(pose, joint, false)?, Quat::IDENTITY),
                };
                above = Some((joint, frame));
                pose.set_rotation(joint, chain::turned_under(carrier, pose.rotation(joint), part));
            }
        }

        let (eye, gaze) = sight(pose);
        let remaining = rotation::angle_between(gaze, (point - eye).normalize_or(gaze));
        Ok(Aimed { reached: remaining <= REACHED, remaining })
    }

    fn body(&self) -> Result<Body, IkError> {
        let to_chain = Basis::MODEL.to(&self.rest_parent);
        let [forward, up] = [self.forward, self.up].map(|axis| to_chain.transform_vector3(axis.as_dvec3()).normalize());
        let side = up.cross(forward);
        require(side.length() > PARALLEL.into(), "forward and up", "finite, not zero and not parallel")?;
        let (forward, side) = (forward.as_vec3(), side.normalize().as_vec3());
        Ok(Body { forward, side, up: forward.cross(side) })
    }

    fn limited(&self, [yaw, pitch]: [f32; 2]) -> [f32; 2] {
        // Straight behind, above and below, yaw has no side to be on.
        let share = smoothstep(PI, WIDEST_YAW, yaw.abs()) * smoothstep(FRAC_PI_2, self.max_pitch, pitch.abs());
        [yaw.clamp(-self.max_yaw, self.max_yaw) * share, pitch.clamp(-self.max_pitch, self.max_pitch)]
    }

    /// Where the last joint would be if every joint turned by `part`.
    fn eye_after(&self, pose: &Pose, part: Quat) -> Result<Vec3, IkError> {
        let mut frame = chain::unit_frame(pose, self.joints[0], false)?;
        let (mut eye, mut turn) = (Vec3A::from(frame.position), Quat::IDENTITY);
        for pair in self.joints.windows(2) {
            let (next, _) = chain::next(pose, (pair[0], frame), pair[1], false)?;
            turn *= part;
            eye += rotation::turned(turn, (next.position - frame.position).into());
            frame = next;
        }
        Ok(eye.into())
    }
}

/// The directions that limits are measured from, in the chain's space.
struct Body {
    forward: Vec3,
    up: Vec3,
    side: Vec3,
}

impl Body {
    /// Yaw and pitch.
    fn angles(&self, direction: Vec3) -> [f32; 2] {
        let pitch = FRAC_PI_2 - rotation::angle_between(self.up, direction);
        [rotation::angle_about(self.up, self.forward, direction), pitch]
    }

    fn look(&self, [yaw, pitch]: [f32; 2]) -> Quat {
        rotation::about(self.up, yaw) * rotation::about(self.side, -pitch)
    }
}
