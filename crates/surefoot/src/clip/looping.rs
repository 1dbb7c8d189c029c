//! Tells a loop from a clip that plays once.

use super::heading::OFF_CENTRE;
use super::likeness::Likeness;
use super::reel::Reel;
use super::seam;
use crate::math::level;
use crate::rig::Figure;

/// Words in a name that say it loops, or plays once, and stems that say it usually loops.
const ALWAYS: [&str; 3] = ["loop", "looping", "cycle"];
const ONCE: [&str; 28] = [
    "start", "stop", "end", "enter", "exit", "to", "into", "turn", "jump", "land", "landing", "attack", "punch",
    "kick", "hit", "death", "die", "dying", "roll", "dodge", "throw", "shoot", "reload", "pickup", "pick", "interact",
    "use", "spawn",
];
const USUALLY: [&str; 16] = [
    "idle", "walk", "run", "jog", "sprint", "strafe", "trot", "canter", "gallop", "sneak", "crawl", "swim", "fall",
    "fly", "danc", "stand",
];
/// Stems that say the feet are not on the floor.
const ALOFT: [&str; 17] = [
    "jump", "hop", "leap", "fall", "air", "midair", "fly", "flight", "glid", "hover", "float", "levit", "swim",
    "climb", "hang", "rid", "sit",
];
/// How far a loop's ends may be apart, as a share of all its movement: with no help from its name, and with.
const CLOSED: f32 = 0.1;
const NEARLY_CLOSED: f32 = 0.4;
/// Ends that are nearer than this are closed however little the clip moves.
const UNSEEN: f32 = 0.01;
/// A clip that moves less than this is an idle, which may well rest at its seam.
const CALM: f32 = 0.08;
/// A gesture starts and ends at less than this share of its mean speed.
const AT_REST: f32 = 0.45;
/// Seconds at each end over which that is judged.
const END: f32 = 0.1;
/// A clip that lasts more than these seconds, or starts off centre, and goes farther than this may be a captured take.
const TAKE: (f32, f32) = (1.45, 1.0);
/// An end may be this many keys short of the start: a loop that was resampled seldom ends on a key.
const SHORT_BY: [f32; 3] = [1.0, 0.5, 0.25];
/// It then leads to within this share of the gap of it.
const LEADS_ON: f32 = 0.5;
/// The last frame of a loop is often left out, so its ends may be this many keys apart, up to this share of all its
/// movement.
const KEY_APART: (f32, f32) = (1.5, 0.5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Loops,
    Once,
    /// It ends where it began, but at rest, as gestures do and some gaits that were keyed by hand.
    LoopsIfItSteps,
}

pub(super) fn judge(name: &str, reel: &Reel, likeness: &Likeness, figure: &Figure) -> Verdict {
    let (last, key) = (likeness.last(), reel.key.min(likeness.last()));
    let (gap, range) = (likeness.gap(), likeness.range());
    let one_key = KEY_APART.0 * likeness.distance(0, key).min(likeness.distance(last - key, last));
    let is_within = |share: f32| gap <= (share * range).max(UNSEEN).max(one_key.min(KEY_APART.1 * range));

    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    let is_usual = |word: &String| USUALLY.iter().any(|stem| word.starts_with(stem));
    if has(&ALWAYS) {
        return Verdict::Loops;
    }
    // "Jump_Idle" is the loop in the middle of a jump.
    if has(&ONCE) && (has(&["to"]) || words.last().is_none_or(|word| word != "idle")) {
        return Verdict::Once;
    }
    // The ends of a take are often alike by chance, or because it starts and ends standing.
    let hips = |frame: usize| figure.frame_in(&reel.poses[frame], figure.anatomy.pelvis).position;
    let pace = |from: usize, to: usize| level(hips(to) - hips(from)).length() / (to - from) as f32;
    let is_long_or_astray = reel.duration > TAKE.0 || level(hips(0) - figure.pelvis.position).length() > OFF_CENTRE;
    if is_long_or_astray && (1..=last).any(|frame| level(hips(frame) - hips(0)).length() > TAKE.1) {
        let keeps_going = pace(0, key).min(pace(last - key, last)) > AT_REST * pace(0, last);
        let leads_on = |keys: f32| seam::miss(key, keys, likeness) < LEADS_ON * gap;
        let is_seamless = gap <= UNSEEN || (gap <= one_key && SHORT_BY.into_iter().any(leads_on));
        return if is_seamless && keeps_going { Verdict::Loops } else { Verdict::Once };
    }
    if words.iter().any(is_usual) {
        return if is_within(NEARLY_CLOSED) { Verdict::Loops } else { Verdict::Once };
    }
    if !is_within(CLOSED) {
        return Verdict::Once;
    }
    let speed = |frames: std::ops::Range<usize>| {
        frames.clone().map(|frame| likeness.distance(frame, frame + 1)).sum::<f32>() / frames.len() as f32
    };
    let end = ((END / reel.step()) as usize).clamp(1, last);
    let keeps_going = speed(0..end).min(speed(last - end..last)) > AT_REST * speed(0..last);
    if range < CALM || keeps_going { Verdict::Loops } else { Verdict::LoopsIfItSteps }
}

pub(super) fn is_named_aloft(name: &str) -> bool {
    words(name).iter().any(|word| ALOFT.iter().any(|stem| word.starts_with(stem)))
}

/// In lower case, split at anything but a letter and before a capital that follows a small one.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_small) = (String::new(), false);
    for letter in name.chars() {
        if !letter.is_alphabetic() || (after_small && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        after_small = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
