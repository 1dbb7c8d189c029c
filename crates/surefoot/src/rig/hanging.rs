//! Brings the arms down from a T or A pose, and relaxes the hands.

use glam::{Quat, Vec3};

use super::bone::Bone;
use super::survey::Survey;
use super::{Anatomy, Arm};
use crate::ik::TwoBone;
use crate::ik::linkage::LEAST_TELLING_BEND;
use crate::math::curve::smoothstep;
use crate::math::{level, rotation};
use crate::skeleton::Pose;

/// The bend of a hanging elbow.
const ELBOW_BEND: f32 = 0.24;
/// One that is modelled with more keeps up to this much.
const MOST_ELBOW_BEND: f32 = 1.5 * ELBOW_BEND;
/// The way that an upper arm hangs, before it is spread: down, and a little back.
const HANG: Vec3 = Vec3::new(0.0, -1.0, -0.04);
/// Hanging forearms fold a little toward the midline.
const INWARD_ROLL: f32 = 0.2;
/// Shoulders are raised by about this much in a T pose.
const SHOULDER_DROP: f32 = 0.12;
/// The angles from hanging over which an arm comes to count as held out in a T.
const RAISED: (f32, f32) = (0.5, 1.5);
/// The angles out from the vertical between which an arm hangs.
const LEAST_SPREAD: f32 = 0.1;
const MOST_SPREAD: f32 = 0.7;
/// In arms: half an arm's thickness, and how far below the shoulder, and ahead or behind, the body is in its way.
const ARM_RADIUS: f32 = 0.075;
const IN_THE_WAY_BELOW: std::ops::Range<f32> = 0.45..1.1;
const IN_THE_WAY_AHEAD: f32 = 0.3;
/// For rigs with no mesh: the flesh outside a hip joint, and the length of an upper arm that no elbow ends.
const USUAL_HIP_FLESH: f32 = 0.08;
const USUAL_UPPER_ARM: f32 = 0.28;
/// The curl of a relaxed finger at each knuckle, from the hand outward.
const FINGER_CURL: [f32; 3] = [0.35, 0.55, 0.3];
/// The angle between a relaxed thumb and the hand.
const THUMB_SPREAD: f32 = 0.45;

/// A hand that hangs lower than this can meet a stair, or the floor in a crouch.
const LOW_HAND: f32 = 0.45;

/// An arm that hangs at the character's side.
#[derive(Clone, Debug)]
pub(crate) struct HangingArm {
    pub side: f32,
    pub clavicle: Option<Bone>,
    pub shoulder: Bone,
    /// The elbow, and the axis that it folds about.
    pub elbow: Option<(Bone, Vec3)>,
    pub wrist: Option<Bone>,
    pub solver: Option<TwoBone>,
    /// For one that hangs near the ground: where its wrist is, and the lowest point of its hand in the wrist's own space.
    pub drags: Option<(Vec3, Vec3)>,
}

impl HangingArm {
    /// Lowers the arm in `pose`.
    pub(super) fn lower(survey: &Survey<'_>, anatomy: &Anatomy, arm: &Arm, pose: &mut Pose) -> Self {
        let side = arm.side.sign();
        let (upper, _) = bones(survey, pose, arm);
        let raised = smoothstep(RAISED.0, RAISED.1, rotation::angle_between(upper, Vec3::NEG_Y));
        if let Some(clavicle) = arm.clavicle {
            turn(survey, pose, clavicle, rotation::about(Vec3::Z, -side * SHOULDER_DROP * raised));
        }

        let (upper, fore) = bones(survey, pose, arm);
        let bend = rotation::angle_between(upper, fore);
        let axis =
            if bend > LEAST_TELLING_BEND { upper.cross(fore) } else { upper.cross(Vec3::Z) }.normalize_or(Vec3::NEG_X);
        let shoulder = survey.frame_in(pose, arm.shoulder).position;
        let spread = spread(survey, anatomy, arm, shoulder, upper.length() + fore.length());
        let down = rotation::about(Vec3::Z, side * spread) * HANG.normalize();
        let swing = rotation::between(upper, down);
        let roll = rotation::angle_about(down, swing * axis, Vec3::NEG_X) + side * INWARD_ROLL;
        let lowering = rotation::about(down, roll) * swing;
        turn(survey, pose, arm.shoulder, lowering);

        let axis = lowering * axis;
        if let Some(elbow) = arm.elbow {
            let now = rotation::angle_about(axis, lowering * upper, lowering * fore);
            // An arm so long that it would drag on the ground keeps the bend that it was modelled with.
            let drags = shoulder.y - upper.length() - 2.0 * fore.length() < 0.0;
            let bend = if drags { now.max(ELBOW_BEND) } else { now.clamp(ELBOW_BEND, MOST_ELBOW_BEND) };
            turn(survey, pose, elbow, rotation::about(axis, bend - now));
        }
        if let Some(wrist) = arm.wrist {
            relax_hand(survey, pose, arm, wrist);
        }
        let bone = |joint: usize| Bone::new(survey, pose, joint);
        Self {
            side,
            clavicle: arm.clavicle.map(bone),
            shoulder: bone(arm.shoulder),
            elbow: arm.elbow.map(|elbow| (bone(elbow), axis)),
            wrist: arm.wrist.map(bone),
            solver: arm
                .elbow
                .zip(arm.wrist)
                .and_then(|(elbow, wrist)| TwoBone::from_pose(pose, [arm.shoulder, elbow, wrist]).ok()),
            drags: arm.wrist.and_then(|wrist| dragging(survey, pose, arm, wrist)),
        }
    }
}

fn dragging(survey: &Survey<'_>, pose: &Pose, arm: &Arm, wrist: usize) -> Option<(Vec3, Vec3)> {
    let tip = survey.frame(wrist).local_point(survey.farthest_from(wrist, arm.fingers.iter().flatten().copied()));
    let frame = survey.frame_in(pose, wrist);
    (frame.point(tip).y < LOW_HAND).then_some((frame.position, tip))
}

fn turn(survey: &Survey<'_>, pose: &mut Pose, joint: usize, turn: Quat) {
    Bone::new(survey, pose, joint).turn(pose, rotation::to_vector(turn));
}

/// The upper arm and the forearm. Where a joint is missing, the arm goes on straight, or toward its skin.
fn bones(survey: &Survey<'_>, pose: &Pose, arm: &Arm) -> (Vec3, Vec3) {
    let at = |joint: usize| survey.frame_in(pose, joint).position;
    let toward_skin = |joint: usize| {
        let within = survey.subtree([joint]);
        let (sum, count) =
            survey.carried_by(&within).fold((Vec3::ZERO, 0.0), |(sum, n), p| (sum + p.position, n + 1.0));
        let now = survey.frame_in(pose, joint);
        (count > 0.0).then(|| now.point(survey.frame(joint).local_point(sum / count)) - now.position)
    };
    let outward = Vec3::X * arm.side.sign() * USUAL_UPPER_ARM;
    let upper = arm.elbow.map(|elbow| at(elbow) - at(arm.shoulder)).or_else(|| toward_skin(arm.shoulder));
    let upper = upper.unwrap_or(outward);
    let fore = arm.elbow.and_then(|elbow| arm.wrist.map(|wrist| at(wrist) - at(elbow)).or_else(|| toward_skin(elbow)));
    (upper, fore.unwrap_or(upper))
}

/// The angle out from the vertical at which the arm clears the belly and the hips.
fn spread(survey: &Survey<'_>, anatomy: &Anatomy, arm: &Arm, shoulder: Vec3, length: f32) -> f32 {
    let (side, thickness) = (arm.side.sign(), ARM_RADIUS * length);
    let body: Vec<bool> = survey.subtree(anatomy.arms.iter().map(|arm| arm.shoulder)).iter().map(|arm| !arm).collect();
    let beside = survey.carried_by(&body).map(|point| point.position - shoulder);
    let below = IN_THE_WAY_BELOW.start * length..IN_THE_WAY_BELOW.end * length;
    let beside = beside.filter(|point| below.contains(&-point.y) && point.z.abs() < IN_THE_WAY_AHEAD * length);
    let hips = anatomy
        .legs
        .iter()
        .map(|leg| level(survey.position(leg.joints[0]) - shoulder) + Vec3::new(side * USUAL_HIP_FLESH, -length, 0.0));
    let angles = beside.chain(hips).map(|point| libm::atan2f(point.x * side + thickness, -point.y));
    angles.fold(LEAST_SPREAD, f32::max).min(MOST_SPREAD)
}

fn relax_hand(survey: &Survey<'_>, pose: &mut Pose, arm: &Arm, wrist: usize) {
    let at = |pose: &Pose, joint: usize| survey.frame_in(pose, joint).position;
    let knuckles: Vec<Vec3> = arm.fingers.iter().filter_map(|finger| finger.first()).map(|&j| at(pose, j)).collect();
    let Some(&first) = knuckles.first() else { return };
    let along = (knuckles.iter().sum::<Vec3>() / knuckles.len() as f32 - at(pose, wrist)).normalize_or(Vec3::NEG_Y);
    let across = knuckles.iter().map(|&knuckle| knuckle - first).max_by(|a, b| a.length().total_cmp(&b.length()));
    let inward = Vec3::NEG_X * arm.side.sign();
    let palm = across.and_then(|across| along.cross(across).try_normalize()).unwrap_or(inward);
    let axis = along.cross(palm * palm.dot(inward).signum()).normalize_or_zero();

    for finger in &arm.fingers {
        let mut before = along;
        for (index, (&joint, curl)) in finger.iter().zip(FINGER_CURL).enumerate() {
            let bone = finger.get(index + 1).map_or(before, |&next| at(pose, next) - at(pose, joint));
            let curling = rotation::from_vector(axis * (curl - rotation::angle_about(axis, before, bone)).max(0.0));
            turn(survey, pose, joint, curling);
            before = curling * bone;
        }
    }
    if let [base, .., end] = arm.thumb[..] {
        let thumb = at(pose, end) - at(pose, base);
        let closing = (rotation::angle_between(thumb, along) - THUMB_SPREAD).max(0.0);
        turn(survey, pose, base, rotation::from_vector(thumb.cross(along).normalize_or_zero() * closing));
    }
}
