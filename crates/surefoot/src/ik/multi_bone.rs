//! IK for legs of three or more segments.

use glam::{Mat4, Quat, Vec3, Vec3A};

use super::error::require;
use super::linkage::{Bones, Linkage, MOST_BONES};
use super::request::{Request, check_bones};
use super::space::Basis;
use super::{Goal, IkError, Reach, bend, chain};
use crate::math::{Frame, level};
use crate::skeleton::{Pose, Skeleton};

/// Bends the leg of a dog, a horse, a bird or a spider so that its end meets a [`Goal`].
///
/// Every joint below the hip is a hinge that folds the way it is bent at rest, in proportion to that bend, so a zig-zag
/// or an arch keeps its shape. A pose whose end is on the target already is not changed. Build it once; it holds no
/// state, and solving allocates nothing.
///
/// ```
/// use surefoot::ik::{Goal, MultiBone, Space};
/// use surefoot::{Joint, Skeleton, Transform};
///
/// let skeleton = Skeleton::new(vec![
///     Joint::new("thigh", None, Transform::from_translation([0.0, 0.5, 0.0])),
///     Joint::new("shin", Some(0), Transform::from_translation([0.0, -0.18, 0.08])),
///     Joint::new("hock", Some(1), Transform::from_translation([0.0, -0.16, -0.14])),
///     Joint::new("paw", Some(2), Transform::from_translation([0.0, -0.13, 0.02])),
/// ])?;
/// let leg = MultiBone::new(&skeleton, &[0, 1, 2, 3])?;
///
/// let mut pose = skeleton.rest_pose();
/// assert!(leg.solve(&mut pose, &Goal::at(Space::Model, [0.0, 0.15, 0.0]))?.reached);
/// assert!(pose.model_position(1)[2] > 0.1); // The knee went forward,
/// assert!(pose.model_position(2)[2] < -0.05); // and the hock back.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("ThreeBoneIK", "LegIK", "SpringIK"))]
#[must_use]
pub struct MultiBone {
    skeleton: Skeleton,
    joints: Vec<usize>,
    linkage: Linkage,
    /// The axis that the leg as a whole folds about, in the hip's frame, with the first knee's sign.
    axis: Vec3,
    tuck: f32,
}

impl MultiBone {
    /// `joints` run from the hip to the ankle: 3 to 9 of them, each below the one before. Twist bones between them keep
    /// their local transforms, and all but the last must be scaled evenly.
    ///
    /// A joint that is within 15 degrees of straight folds against its neighbour in a leg that hangs along -Y, and with
    /// it in a leg that reaches out sideways. Where that is wrong, use [`Self::from_pose`]. In a leg that hangs, a
    /// joint that is bent out of the plane of the others, as at the end of a hip bone, stays as it is.
    pub fn new(skeleton: &Skeleton, joints: &[usize]) -> Result<Self, IkError> {
        Self::from_pose(&skeleton.rest_pose(), joints)
    }

    /// As [`Self::new`], but learns the way of each bend from any pose in which the leg is bent.
    pub fn from_pose(pose: &Pose, joints: &[usize]) -> Result<Self, IkError> {
        require((3..=MOST_BONES + 1).contains(&joints.len()), "the number of joints", "from 3 to 9")?;
        let skeleton = pose.skeleton();
        chain::check_order(skeleton, joints)?;
        let named = |error: IkError| error.named(skeleton);
        let (bones, [hip, _], _) = measure(skeleton, pose, joints).map_err(named)?;
        let to_chain = Basis::of_parent(pose, joints[0]).map_err(named)?.rotation.conjugate();
        let matrices: Vec<_> = pose.model_matrices().iter().map(Mat4::from_cols_array).collect();
        let span = (matrices[joints[joints.len() - 1]].w_axis - matrices[joints[0]].w_axis).truncate();
        let arches = level(span).length() > span.y.abs();
        let outward = to_chain * Vec3::Y;
        // The lowest joints show a leg's plane best, since the highest may only lead out to it.
        let lowest = [3, 2, 1].map(|back| joints[joints.len() - back]);
        let way = if joints.len().is_multiple_of(2) { -1.0 } else { 1.0 };
        let usual = match outward.cross(bones.span()).try_normalize().filter(|_| arches) {
            Some(knee_up) => knee_up,
            None => to_chain * bend::rest_axis(skeleton, &matrices, lowest) * way,
        };
        let linkage = Linkage::new(&bones, usual, arches);
        let knee_way = bones.each()[0].cross(bones.span()).dot(linkage.axis);
        let axis = hip.rotation.conjugate() * linkage.axis * if knee_way < 0.0 { -1.0 } else { 1.0 };
        Ok(Self { skeleton: skeleton.clone(), joints: joints.to_vec(), linkage, axis, tuck: 0.0 })
    }

    /// From 0, the default, to 1: moves the bend down to the lowest joint of a leg that hangs. Raise it while the foot
    /// swings, and a horse folds the knee that it stands on locked.
    pub fn set_tuck(&mut self, tuck: f32) {
        self.tuck = tuck;
    }

    /// Turns the joints. A joint target is a point that the highest knee turns toward.
    ///
    /// Once the joints have given up two thirds of their bend they come to straight softly, and the end falls short of
    /// the target. The result is continuous, except on the line straight opposite to the one that the input leg points
    /// along.
    pub fn solve(&self, pose: &mut Pose, goal: &Goal) -> Result<Reach, IkError> {
        require((0.0..=1.0).contains(&self.tuck), "the tuck", "from 0 to 1")?;
        let (bones, ends, carriers) = measure(&self.skeleton, pose, &self.joints)?;
        let mut room = None;
        let request = Request::new(goal, pose, &self.joints, ends, &mut room)?;
        let folded = self.linkage.fold(&bones, request.target.length(), self.tuck);
        let (length, last) = (bones.length(), bones.each().len());
        let input_line = Vec3A::from(bones.span().normalize_or(bones.each()[0].normalize()));
        // It folds along its own line before it swings, so that the distance has no say in where the knee points.
        let axis = ends[0].rotation * Vec3A::from(self.axis);
        let aligned = bend::swing(Vec3A::from(folded.end).normalize_or(input_line), input_line, || axis);
        let swing = request.swing(input_line, request.line(input_line, length), || aligned * axis) * aligned;
        request.turn(pose, 0, carriers[0], swing * folded.turns[0]);
        for (index, pair) in (1..last).zip(folded.turns.windows(2)) {
            request.turn(pose, index, carriers[index], pair[0].conjugate() * pair[1]);
        }
        request.turn_end(pose, carriers[last], || swing * folded.turns[last - 1]);
        Ok(request.outcome(request.span(pose), length, 1.0))
    }
}

/// The rotation of each joint's parent.
type Carriers = [Quat; MOST_BONES + 1];

/// The bones, and the frames of the first joint and the last.
fn measure(skeleton: &Skeleton, pose: &Pose, joints: &[usize]) -> Result<(Bones, [Frame; 2], Carriers), IkError> {
    let hip = chain::start(skeleton, pose, joints[0])?;
    let (mut bones, mut carriers, mut end) = (Bones::NONE, [Quat::IDENTITY; MOST_BONES + 1], hip);
    for index in 1..joints.len() {
        let start = end;
        (end, carriers[index]) =
            chain::next(pose, (joints[index - 1], start), joints[index], index + 1 < joints.len())?;
        bones.push(end.position - start.position, carriers[index - 1]);
    }
    check_bones(joints, bones.each().iter().map(|bone| bone.length()))?;
    Ok((bones, [hip, end], carriers))
}
