//! Mends the place where a loop's end meets its start. A clean loop is left as it is.

use super::change::Change;
use super::likeness::Likeness;
use super::reel::Reel;
use crate::rig::Figure;

/// A key that moves less than this share of its neighbours is a copy.
const STALLED: f32 = 0.1;
/// A motion that eases to rest at the seam is slow for more than one key: each is under this share of the one before.
const STEADY: f32 = 0.5;
/// Movement from key to key below this cannot be seen to stall or to jolt.
const UNSEEN: f32 = 0.002;
/// A loop shorter than this many keys has too little either side of its seam to judge by.
const FEWEST_KEYS: usize = 6;
/// A key is taken to be missing if adding it leaves no more than this share of the gap.
const BETTER: f32 = 0.85;
const MOST_MISSING: usize = 2;
/// A gap this small is no missing key.
const MET: f32 = 0.1 * UNSEEN;
/// A seam jolts if its change of velocity is this many times the largest elsewhere.
const JOLT: f32 = 1.5;
/// Seconds each side of the seam over which a jolt is rounded off.
const ROUNDING: f32 = 0.2;

/// Drops a key at either end that only repeats its neighbour. Gives the seconds dropped from the start.
pub(super) fn drop_stalls(reel: &mut Reel, likeness: &mut Likeness) -> f32 {
    let (key, last) = (reel.key, likeness.last());
    if last < FEWEST_KEYS * key {
        return 0.0;
    }
    let moved = |frame: usize| likeness.distance(frame, frame + key);
    let (before, after) = (moved(last - 2 * key), moved(key));
    let is_steady = before > STEADY * moved(last - 3 * key) && after > STEADY * moved(2 * key);
    let stalls = |frame: usize| is_steady && before.min(after) > UNSEEN && moved(frame) < STALLED * before.min(after);
    let (start, end) = (if stalls(0) { key } else { 0 }, if stalls(last - key) { last - key } else { last });
    if end - start < last {
        reel.edit(|poses| *poses = poses[start..=end].to_vec());
        likeness.trim(start..=end);
    }
    start as f32 * reel.step()
}

/// Makes the last frame of a reel that is in place the same as its first, and the velocity through them smooth.
/// `likeness` is the reel's, and stays so.
pub(super) fn close(reel: &mut Reel, likeness: &mut Likeness, figure: &Figure) {
    let is_long = reel.intervals() >= FEWEST_KEYS * reel.key;
    if is_long {
        add_frames(reel, reel.key * missing_keys(reel.key, likeness));
    }
    spread_gap(reel);
    if likeness.last() != reel.intervals() || likeness.gap() > MET {
        *likeness = Likeness::new(&reel.poses, figure);
    }
    if is_long && jolts(reel.key, likeness) {
        round_off(reel);
        *likeness = Likeness::new(&reel.poses, figure);
    }
}

/// How many keys after the last the motion would come to the first frame.
fn missing_keys(key: usize, likeness: &Likeness) -> usize {
    let miss = |keys: usize| miss(key, keys as f32, likeness);
    let is_better = |&keys: &usize| miss(keys - 1) > MET && miss(keys) < BETTER * miss(keys - 1);
    (1..=MOST_MISSING).take_while(is_better).count()
}

/// How far the motion would be from the first frame, if it went on for some `keys` after the last.
pub(super) fn miss(key: usize, keys: f32, likeness: &Likeness) -> f32 {
    let (last, half) = (likeness.last(), 0.5 * keys);
    likeness.size(&[(0, 1.0 + half), (key, -half), (last, -1.0 - half), (last - key, half)])
}

/// They lead from the last frame to the first.
fn add_frames(reel: &mut Reel, count: usize) {
    let (first, last) = (reel.poses[0].clone(), reel.poses[reel.intervals()].clone());
    let between = (1..=count).map(|frame| {
        let mut pose = last.clone();
        for joint in 0..first.skeleton().len() {
            Change::between(&last, &first, joint).add_to(&mut pose, joint, frame as f32 / count as f32);
        }
        pose
    });
    if count > 0 {
        reel.edit(|poses| poses.extend(between));
    }
}

/// The two ends meet half way, with the same change of velocity, and the middle of the loop is not touched.
fn spread_gap(reel: &mut Reel) {
    let last = reel.intervals();
    for joint in 0..reel.poses[0].skeleton().len() {
        let gap = Change::between(&reel.poses[last], &reel.poses[0], joint);
        if !gap.is_rounding(&reel.poses[0].local(joint)) {
            for (frame, pose) in reel.poses.iter_mut().enumerate() {
                let from_middle = 2.0 * frame as f32 / last as f32 - 1.0;
                gap.add_to(pose, joint, 0.5 * from_middle * from_middle.abs());
            }
        }
    }
    reel.poses[last] = reel.poses[0].clone();
}

fn jolts(key: usize, likeness: &Likeness) -> bool {
    let last = likeness.last();
    let bend = |frame: usize| likeness.size(&[((frame + last - key) % last, 1.0), (frame, -2.0), (frame + key, 1.0)]);
    bend(0) > UNSEEN.max(JOLT * (key..=last - key).map(bend).fold(0.0, f32::max))
}

/// Bends both sides of the seam toward their mean velocity, leaving the pose at the seam as it is.
fn round_off(reel: &mut Reel) {
    let (key, last) = (reel.key, reel.intervals());
    let reach = ((ROUNDING / reel.step()) as usize).clamp(3 * key, last / 2);
    for joint in 0..reel.poses[0].skeleton().len() {
        let step = |frame: usize| Change::between(&reel.poses[frame], &reel.poses[frame + key], joint);
        let kink = step(0).plus(step(last - key), -1.0);
        for frame in 1..reach {
            let fading = (reach - frame) as f32 / (reach - key) as f32;
            let share = -0.5 * fading * fading * frame as f32 / key as f32;
            kink.add_to(&mut reel.poses[frame], joint, share);
            kink.add_to(&mut reel.poses[last - frame], joint, share);
        }
    }
}
