//! Takes root motion out of a reel, whether a root bone carries it or only the hips do.

use std::f32::consts::PI;

use glam::Vec3;

use super::heading::{self, OFF_CENTRE};
use super::reel::Reel;
use super::travel::{Shift, Travel};
use crate::math::{Frame, level, rotation};
use crate::rig::{Figure, Limb};
use crate::skeleton::Pose;

/// Less than this from first frame to last, by a root bone or in a loop, is sloppiness and not travel.
const LEAST_TRAVEL: f32 = 0.06;
const LEAST_TURN: f32 = 0.2;
/// Hips and feet must both go this far for a clip that plays once to have gone anywhere.
const LEAST_STEP: f32 = 0.3;
const LEAST_STEP_TURN: f32 = 0.5;
/// Below this share of the hips' standing height lie root bones, and bodies that have fallen.
const LOW: f32 = 0.4;
/// A root bone or a pelvis that ends tipped farther than this from its start has fallen over.
const MOST_ROOT_TIP: f32 = 0.4;
const MOST_PELVIS_TIP: f32 = 1.1;
/// Seconds each way over which the hips' path is smoothed: enough to leave a stride's sway behind.
const SMOOTHING: f32 = 0.9;
/// Seconds at the start of a clip that show which way it faces.
const OPENING: f32 = 1.0;
/// An ancestor of the pelvis that is this near it is part of the hips.
const NEAR_PELVIS: f32 = 0.25;
/// The farthest that the hips of a loop get from an even path, and from their start if it does not travel.
const MAX_SWAY: f32 = 0.4;
const MAX_LUNGE: f32 = 1.0;
/// The length that a radian counts for.
const TURN_RADIUS: f32 = 0.5;

/// Leaves the reel in place. A loop's travel is even, so that all surge and sway stay in the poses, unless that would
/// leave the body away from its root, as a walk round an oval or a figure of eight would be.
pub(super) fn extract(reel: &mut Reel, figure: &Figure, looping: bool) -> Travel {
    let rest = figure.rest();
    // A root bone that ends on its side has been used to topple the body.
    let stays_upright = |&bone: &usize| tip(reel, figure, bone) < MOST_ROOT_TIP;
    let paths = || root_bones(figure).filter(stays_upright).map(|bone| path(reel, figure, &rest, bone));
    let by_bone = paths().find(|path| goes_anywhere(path, looping));
    let mut found = match by_bone {
        Some(path) if looping => Some(along(path[0], &even(&path, reel), reel)),
        Some(path) => Some(following(path, reel, looping)),
        None => by_hips(reel, figure, &rest, looping),
    };
    if looping {
        let hips = path(reel, figure, &rest, figure.anatomy.pelvis);
        let even = found.as_ref().filter(|(_, travel)| !travel.is_still()).map(|(places, _)| places);
        let leaves = |path: &[Shift]| {
            (0..path.len()).any(|frame| match even {
                Some(places) => path[frame].position.distance(places[frame].position) > MAX_SWAY,
                None => path[frame].position.distance(path[0].position) > MAX_LUNGE,
            })
        };
        if leaves(&hips) {
            let by_bone =
                paths().find(|path| path.iter().any(|place| place.position.distance(path[0].position) > MAX_SWAY));
            let places = by_bone.unwrap_or_else(|| smoothed(&hips, (SMOOTHING / reel.step()) as usize));
            found = Some(following(places, reel, looping));
        }
    }
    let Some((places, travel)) = found else { return Travel::STILL };
    take_out(reel, figure, &places, &carriers(reel, figure, &rest, &places));
    travel
}

fn following(places: Vec<Shift>, reel: &Reel, looping: bool) -> (Vec<Shift>, Travel) {
    (places.clone(), Travel::Path { places, duration: reel.duration, looping })
}

/// Brings each frame of the `carriers` back from its place to the origin.
pub(super) fn take_out(reel: &mut Reel, figure: &Figure, places: &[Shift], carriers: &[usize]) {
    for &joint in carriers {
        for (pose, place) in reel.poses.iter_mut().zip(places) {
            let (parent, now) = (figure.to_character * pose.parent_frame(joint), figure.frame_in(pose, joint));
            let back = place.to(Shift::default()).frame() * now;
            pose.place(joint, &parent, back.position, back.rotation);
        }
    }
}

/// The topmost joint of the hips, and any feet that do not hang from it.
pub(super) fn bearers(figure: &Figure) -> Vec<usize> {
    let (hips, skeleton) = (hips_joint(figure), figure.relaxed.skeleton());
    // In a flat hierarchy only the hub carries the legs.
    let carries_legs = |&joint: &usize| figure.limbs.iter().all(|limb| skeleton.is_within(limb.hip, joint));
    let hips = skeleton.lineage(hips).find(carries_legs).unwrap_or(hips);
    let feet = figure.limbs.iter().map(|limb| limb.foot).filter(|&foot| !skeleton.is_within(foot, hips));
    [hips].into_iter().chain(feet).collect()
}

/// The joint that moves the whole body. Where thighs hang from the spine, the skin of the hips is on one above them.
pub(super) fn hips_joint(figure: &Figure) -> usize {
    let (pelvis, place) = (figure.anatomy.pelvis, figure.pelvis.position);
    let reach = NEAR_PELVIS.min(0.5 * place.y);
    let is_near = |&joint: &usize| figure.frame_in(&figure.relaxed, joint).position.distance(place) < reach;
    figure.relaxed.skeleton().lineage(pelvis).take_while(is_near).last().unwrap_or(pelvis)
}

/// The joints above the pelvis that lie on the ground, the nearest first.
pub(super) fn root_bones(figure: &Figure) -> impl Iterator<Item = usize> {
    let is_low = |&joint: &usize| figure.frame_in(&figure.relaxed, joint).position.y < LOW * figure.stance.rest_hips.y;
    figure.relaxed.skeleton().lineage(figure.anatomy.pelvis).skip(1).filter(is_low)
}

/// The root's place in each frame, and its travel.
fn by_hips(reel: &Reel, figure: &Figure, rest: &Pose, looping: bool) -> Option<(Vec<Shift>, Travel)> {
    let mut hips = path(reel, figure, rest, figure.anatomy.pelvis);
    if is_captured(reel, figure, rest, &hips) {
        return Some(on_a_stage(reel, figure, rest, &hips, looping));
    }
    let first_yaw = hips[0].yaw;
    hips.iter_mut().for_each(|place| place.yaw -= first_yaw);
    let start = Shift { position: hips[0].position, yaw: 0.0 };
    let origin = if start.position.length() > OFF_CENTRE { start } else { Shift::default() };
    if looping {
        return goes_anywhere(&hips, looping).then(|| along(origin, &even(&hips, reel), reel));
    }
    let ends = [&reel.poses[0], &reel.poses[reel.intervals()]];
    let is_upright =
        |pose: &&Pose| figure.frame_in(pose, figure.anatomy.pelvis).position.y > LOW * figure.pelvis.position.y;
    let feet: Vec<Shift> = figure.limbs.iter().map(|limb| net(&path(reel, figure, rest, limb.foot))).collect();
    let everywhere = |test: fn(&Shift) -> bool| test(&net(&hips)) && feet.iter().all(test);
    let moves = everywhere(|net| net.position.length() > LEAST_STEP);
    let turns = everywhere(|net| rotation::wrapped(net.yaw).abs() > LEAST_STEP_TURN);
    if !ends.iter().all(is_upright) || tip(reel, figure, figure.anatomy.pelvis) > MOST_PELVIS_TIP || !(moves || turns) {
        return None;
    }
    let places = smoothed(&hips, (SMOOTHING / reel.step()) as usize).into_iter().map(|place| Shift {
        position: origin.position + (place.position - start.position),
        yaw: if turns { place.yaw } else { 0.0 },
    });
    Some(following(places.collect(), reel, looping))
}

/// Whether the body starts on its feet, but away from the origin or facing some other way.
fn is_captured(reel: &Reel, figure: &Figure, rest: &Pose, hips: &[Shift]) -> bool {
    let (anatomy, first) = (&figure.anatomy, &reel.poses[0]);
    let start = |joint: usize| shift(&figure.frame_in(rest, joint), &figure.frame_in(first, joint));
    let pelvis = figure.frame_in(first, anatomy.pelvis);
    let tip = rotation::angle_between(pelvis.rotation * (figure.pelvis.rotation.conjugate() * Vec3::Y), Vec3::Y);
    if pelvis.position.y <= LOW * figure.pelvis.position.y || tip > MOST_PELVIS_TIP {
        return false;
    }
    let feet = figure.limbs.iter().map(|limb| start(limb.foot).position).sum::<Vec3>() / figure.limbs.len() as f32;
    let opening = ..=((OPENING / reel.step()) as usize).min(reel.intervals());
    let head = anatomy.head.map(|head| heading::mean_yaw(&path(reel, figure, rest, head)[opening]));
    let (facing, travels) = (heading::mean_yaw(&hips[opening]), net(hips).position.length() > LEAST_STEP);
    let is_astray = |facing: f32| heading::is_astray(facing, head.unwrap_or(facing), travels);
    // One that turns after starting forward is not astray.
    hips[0].position.length().min(feet.length()) > OFF_CENTRE
        || (is_astray(facing) && rotation::wrapped(hips[0].yaw).abs() > 0.5 * rotation::wrapped(facing).abs())
}

/// The root of a captured take is under its hips, and faces as they do.
fn on_a_stage(reel: &Reel, figure: &Figure, rest: &Pose, hips: &[Shift], looping: bool) -> (Vec<Shift>, Travel) {
    let (facing, last) = (heading::mean_yaw(hips), hips[hips.len() - 1]);
    let steps = |limb: &Limb| {
        let foot = path(reel, figure, rest, limb.foot);
        foot.iter().any(|place| place.position.distance(foot[0].position) > LEAST_STEP)
    };
    if !figure.limbs.iter().all(steps) {
        let position = hips.iter().map(|place| place.position).sum::<Vec3>() / hips.len() as f32;
        return along(Shift { position, yaw: facing }, &Travel::STILL, reel);
    }
    if !looping {
        return following(smoothed(hips, (SMOOTHING / reel.step()) as usize), reel, looping);
    }
    let (turn, travel) = (last.yaw - hips[0].yaw, last.position - hips[0].position);
    let yaw = if turn.abs() > LEAST_TURN { facing - 0.5 * turn } else { heading::squared(facing, travel) };
    let faced: Vec<Shift> = hips.iter().map(|place| Shift { yaw: place.yaw + yaw - hips[0].yaw, ..*place }).collect();
    along(faced[0], &if goes_anywhere(hips, looping) { even(&faced, reel) } else { Travel::STILL }, reel)
}

/// The angle by which a joint ends tipped from the way it began.
fn tip(reel: &Reel, figure: &Figure, joint: usize) -> f32 {
    let [first, last] = [0, reel.intervals()].map(|end| figure.frame_in(&reel.poses[end], joint).rotation);
    rotation::angle_between(last * (first.conjugate() * Vec3::Y), Vec3::Y)
}

/// The level shift that takes a joint's frame from `rest` to `now`.
pub(super) fn shift(rest: &Frame, now: &Frame) -> Shift {
    let across = now.rotation * (rest.rotation.conjugate() * Vec3::X);
    let yaw = libm::atan2f(-across.z, across.x);
    Shift { position: level(now.position - rotation::yaw(yaw) * rest.position), yaw }
}

/// A joint's shift in each frame, with a yaw that does not jump.
fn path(reel: &Reel, figure: &Figure, rest: &Pose, joint: usize) -> Vec<Shift> {
    let rest = figure.frame_in(rest, joint);
    let shifts = reel.poses.iter().map(|pose| shift(&rest, &figure.frame_in(pose, joint)));
    let unwrapped = shifts.scan(0.0, |yaw, shift| {
        *yaw += rotation::wrapped(shift.yaw - *yaw);
        Some(Shift { yaw: *yaw, ..shift })
    });
    unwrapped.collect()
}

fn net(path: &[Shift]) -> Shift {
    path[0].to(path[path.len() - 1])
}

/// A whole spin that plays once leaves the body as it was, and so belongs to the pose.
fn goes_anywhere(path: &[Shift], looping: bool) -> bool {
    let Shift { position, yaw } = net(path);
    let turns = if looping { yaw.abs() > LEAST_TURN } else { rotation::wrapped(yaw).abs() > LEAST_STEP_TURN };
    turns || position.length() > LEAST_TRAVEL
}

/// The line or arc that is nearest to a path.
fn even(path: &[Shift], reel: &Reel) -> Travel {
    let net = net(path);
    if net.yaw.abs() <= LEAST_TURN {
        return Travel::straight(net.position / reel.duration);
    }
    let steps = path.windows(2).enumerate().map(|(frame, pair)| {
        let yaw = path[0].yaw + net.yaw * (frame as f32 + 0.5) / reel.intervals() as f32;
        rotation::yaw(-yaw) * (pair[1].position - pair[0].position)
    });
    Travel::Even { velocity: steps.sum::<Vec3>() / reel.duration, turning: net.yaw / reel.duration }
}

fn along(origin: Shift, travel: &Travel, reel: &Reel) -> (Vec<Shift>, Travel) {
    let places = (0..=reel.intervals()).map(|frame| origin.then(travel.between(0.0, frame as f32 * reel.step())));
    (places.collect(), travel.clone())
}

/// The path is mirrored through its ends, so that they stay where they are and an even motion is unchanged.
fn smoothed(path: &[Shift], reach: usize) -> Vec<Shift> {
    let (last, reach) = (path.len() as isize - 1, reach.min(path.len() - 1) as isize);
    // The yaw rides in the place of the height.
    let given = |frame: isize| path[frame as usize].position.with_y(path[frame as usize].yaw);
    let at = |frame: isize| {
        let end = frame.clamp(0, last);
        2.0 * given(end) - given(2 * end - frame)
    };
    let (weights, mirrored): (_, Vec<Vec3>) = (window(reach as usize), (-reach..=last + reach).map(at).collect());
    let total: f32 = weights.iter().sum();
    let mean = |near: &[Vec3]| near.iter().zip(&weights).map(|(place, weight)| *place * (weight / total)).sum::<Vec3>();
    let means = mirrored.windows(weights.len()).map(mean);
    means.map(|mean| Shift { position: level(mean), yaw: mean.y }).collect()
}

/// A Hann window: weights for the frames within `reach` of one, which fall to nothing beyond them.
pub(super) fn window(reach: usize) -> Vec<f32> {
    (0..=2 * reach).map(|index| 1.0 + libm::cosf(PI * (index as f32 - reach as f32) / (reach + 1) as f32)).collect()
}

/// The topmost joints that go along with `places`: the root bone or the hips, and any feet or props beside them.
fn carriers(reel: &Reel, figure: &Figure, rest: &Pose, places: &[Shift]) -> Vec<usize> {
    let size = |shift: Shift| shift.position.length() + TURN_RADIUS * rotation::wrapped(shift.yaw).abs();
    let distance = |&frame: &usize| size(places[0].to(places[frame]));
    let farthest = (0..places.len()).max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    let carried = places[farthest].then(places[0].to(Shift::default())).frame();
    let skeleton = rest.skeleton();
    let mut carriers: Vec<usize> = Vec::new();
    for &joint in skeleton.parents_first() {
        if carriers.iter().any(|&carrier| skeleton.is_within(joint, carrier)) {
            continue;
        }
        let (first, then) = (figure.frame_in(&reel.poses[0], joint), figure.frame_in(&reel.poses[farthest], joint));
        let miss = |guess: Frame| {
            let turn = rotation::to_vector(then.rotation * guess.rotation.conjugate());
            level(then.position - guess.position).length() + TURN_RADIUS * turn.length()
        };
        let is_body = joint == figure.anatomy.pelvis || figure.limbs.iter().any(|limb| limb.foot == joint);
        if is_body || miss(carried * first) < miss(first) {
            carriers.push(joint);
        }
    }
    carriers
}
