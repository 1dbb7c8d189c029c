//! Chooses where on a [`Profile`] a foot lands: on one tread, and on the next one if there is time.

use glam::Vec2;

use super::fit::BRIDGE_LAP;
use super::profile::{Point, Profile, height_at};

/// The room left between a foot and a riser behind it or ahead, so that it can pass the edge on its way in and out.
const RISER_GAPS: [f32; 2] = [0.06, 0.07];
/// A tread must take at least this much of a foot.
const LEAST_SUPPORT: f32 = 0.09;
/// An edge must be this high to count as a stair.
const LEAST_RISER: f32 = 0.08;
/// One that is lower than this is no riser at all.
const LEAST_RISE: f32 = 0.005;
/// A tread between two risers may be this much too short for the foot and its gaps.
const MOST_SQUEEZE: f32 = 1.5 * RISER_GAPS[0];

/// Costs are against that of moving the landing by this much. Lengthening a timed step costs this many times more.
const EASY_SHIFT: f32 = 0.3;
const LUNGE: f32 = 3.0;
/// The costs of each stair that is skipped, of leaving the tread chosen earlier, and of finding no tread.
const SKIPPED_STAIR: f32 = 4.0;
const CHANGE_OF_MIND: f32 = 1.0;
const NO_GROUND: f32 = 30.0;
/// A change of mind costs this many times more by the end of the swing.
const LATE_CHANGE: f32 = 6.0;
/// The cost of a step that is too quick, by falling more than this short.
const TOO_QUICK: f32 = 12.0;
const QUICK_TOLERANCE: f32 = 0.01;
/// A landing that is this far out of easy reach costs 1, and none costs more than this.
const EASY_STRETCH: f32 = 0.03;
const MOST_STRETCH_COST: f32 = 12.0;

/// Distances are along the profile, to the middle of the foot.
pub(super) struct Wish<'a> {
    pub landing: f32,
    /// How far the foot reaches from its middle.
    pub reach: f32,
    /// How far its ball is ahead of that, if it points along the profile.
    pub ball: Option<f32>,
    /// Where the other foot is.
    pub partner: f32,
    /// For a step whose timing can change: the nearest landing that is not too quick.
    pub soonest: Option<f32>,
    /// The landing chosen earlier in this swing.
    pub chosen: Option<f32>,
    /// How far through its swing the foot is.
    pub progress: f32,
    /// How far the landing may move back and on.
    pub range: (f32, f32),
    /// By how much a landing at a place and a height would be out of the leg's easy reach.
    pub stretch: &'a dyn Fn(f32, f32) -> f32,
}

/// The place and height of the best landing, if there is ground for one.
pub(super) fn choose(profile: &Profile, wish: &Wish<'_>) -> Option<(f32, f32)> {
    let points = profile.points();
    let (mut best, mut least_cost, mut first) = (None, NO_GROUND, 0);
    for tread in points.chunk_by(|_, next| !next.after_edge) {
        let (before, after) = (points[..first].last(), points.get(first + tread.len()));
        first += tread.len();
        let Some(landing) = place(tread, before, after, wish) else { continue };
        let shift = landing - wish.landing;
        let lunge = if shift > 0.0 && wish.soonest.is_some() { LUNGE } else { 1.0 };
        let mut cost = lunge * shift * shift / (EASY_SHIFT * EASY_SHIFT);
        if let Some(soonest) = wish.soonest {
            cost += SKIPPED_STAIR * (stairs_between(profile, wish.partner, landing) - 1.0).max(0.0);
            cost += if landing < soonest.min(wish.landing) - QUICK_TOLERANCE { TOO_QUICK } else { 0.0 };
        }
        cost += ((wish.stretch)(landing, height_at(tread, landing)) / EASY_STRETCH).clamp(0.0, MOST_STRETCH_COST);
        let holds = |along: f32| (tread[0].along..=tread[tread.len() - 1].along).contains(&along);
        cost += if wish.chosen.is_none_or(holds) { 0.0 } else { CHANGE_OF_MIND * (1.0 + LATE_CHANGE * wish.progress) };
        if cost < least_cost && (wish.range.0..=wish.range.1).contains(&shift) {
            (best, least_cost) = (Some((landing, height_at(tread, landing))), cost);
        }
    }
    best
}

/// The place on a tread that is nearest to the wish. A foot may hang over a drop, but never into a riser.
fn place(tread: &[Point], before: Option<&Point>, after: Option<&Point>, wish: &Wish<'_>) -> Option<f32> {
    let (first, last) = (tread.first().filter(|point| point.standable)?, tread.last()?);
    let room = |end: &Point, beyond: Option<&Point>, gap: f32| {
        beyond.map(|beyond| {
            let riser = !beyond.void && beyond.height > end.height + LEAST_RISE;
            (wish.reach + if riser { gap } else { 0.0 }, riser)
        })
    };
    let (near, far) = (room(first, before, RISER_GAPS[0]), room(last, after, RISER_GAPS[1]));
    let least = near.map_or(f32::NEG_INFINITY, |(room, _)| first.along + room);
    let most = far.map_or(f32::INFINITY, |(room, _)| last.along - room);
    if least <= most {
        return Some(wish.landing.clamp(least, most));
    }
    let landing = match (near?.1, far?.1) {
        (true, true) if least - most > MOST_SQUEEZE => return None,
        (true, false) => bridging(first, last, before?, wish).unwrap_or(least),
        (false, true) => most,
        _ => 0.5 * (least + most),
    };
    let support = (landing + wish.reach).min(last.along) - (landing - wish.reach).max(first.along);
    (support > LEAST_SUPPORT.min(wish.reach)).then_some(landing)
}

/// The place at which a sole lies on the nosings of two stairs, with its ball on the lower one, if it is long enough.
fn bridging(first: &Point, last: &Point, above: &Point, wish: &Wish<'_>) -> Option<f32> {
    let tread = last.along - first.along;
    let span = Vec2::new(tread, above.height - last.height).length();
    let (least, most) = (span - wish.reach + BRIDGE_LAP, wish.reach - BRIDGE_LAP);
    wish.ball.filter(|_| least < most).map(|ball| first.along + (span - ball).clamp(least, most) * tread / span)
}

/// How many stairs are climbed or descended on the way.
fn stairs_between(profile: &Profile, from: f32, to: f32) -> f32 {
    let stairs = profile.steps().filter(|(along, rise)| (from..to).contains(along) && rise.abs() > LEAST_RISER);
    stairs.map(|(_, rise)| rise.signum()).sum::<f32>().abs()
}
