//! The geometry of any number of bones joined by hinges.
//!
//! One number folds every hinge at once, each by its share, so only that number has to be searched for. At 0 the bones
//! are as they were given, at -1 they are as straight as they go, and at 1 they are folded up.

use std::array;

use glam::{Quat, Vec3};

use crate::math::curve::{mix, smoothstep};
use crate::math::rotation;

pub(crate) const MOST_BONES: usize = 8;
/// A joint bent less than this at rest does not show which way it folds: a knee then leads toward the toes, and a
/// forearm folds forward.
pub(crate) const LEAST_TELLING_BEND: f32 = 0.26;

/// The most that one hinge folds, and that hinges which curl the same way fold between them.
const MOST_BEND: f32 = 2.7;
const MOST_CURL: f32 = 4.2;
/// A hinge folds in proportion to its bend, so a nearly straight one is helped by this much once the fold is deep.
/// A foreleg's knee, which stands locked straight, takes the second figure.
const GIVE: (f32, f32) = (0.22, 0.12);
/// What tucking adds to that at the lowest hinge: a hock, and such a knee.
const TUCK: (f32, f32) = (0.4, 3.0);
/// The cosines between a hinge's axis and the leg's over which it goes from stiff to free.
const IN_PLANE: (f32, f32) = (0.5, 0.85);
/// The share of their bend that the hinges give up before the leg starts to hold back.
const EASY_STRAIGHTENING: f32 = 0.65;
/// The least share of the bones' length over which the leg comes to either end of its reach.
const LEAST_CUSHION: f32 = 0.008;
/// A hinge that is bent backward by more than this is meant to be, and folds that way.
const REVERSED: f32 = 0.35;
/// Its way changes over this much bend to either side of that, so that the fold does not jump.
const REVERSING: f32 = 0.3 * REVERSED;
/// A lowest hinge stands locked if it is bent by the second of these at rest, and not at all by the first.
const LOCKED: (f32, f32) = (1.5 * LEAST_TELLING_BEND, LEAST_TELLING_BEND);
/// Hinges whose axes have over this cosine curl the same way.
const ALIKE: f32 = 0.5 * IN_PLANE.0;
/// A fold deepens ever faster toward 1, where it is `1 / (1 - DEEPENING)` deep, so that it can close right up.
const DEEPENING: f32 = 0.9;
/// A miss of this share of the bones' length is rounding.
const EXACT: f32 = 1.5e-6;
/// Bounds the search for a fold.
const MOST_TRIES: usize = 20;

/// One hinge, as it was measured.
#[derive(Clone, Copy, Debug)]
struct Pivot {
    /// In the frame of the joint that carries it.
    axis: Vec3,
    /// Its bends when the leg is longest and when it is folded up.
    least: f32,
    most: f32,
    give: f32,
    tuck: f32,
}

/// How a run of bones folds.
#[derive(Clone, Debug)]
pub(crate) struct Linkage {
    pivots: Vec<Pivot>,
    /// The share of the bones' length over which it comes softly to straight.
    cushion: f32,
    /// How far it reaches without holding back, in the space that it was measured in.
    pub reach: f32,
    /// The axis that the leg as a whole folds about, in that space.
    pub axis: Vec3,
}

/// A run of bones as they are now, in any one space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bones {
    vectors: [Vec3; MOST_BONES],
    /// The rotation of the joint that carries the hinge at the start of each bone.
    carriers: [Quat; MOST_BONES],
    count: usize,
}

/// Bones that have been folded, the first staying as it was.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Folded {
    /// For each bone, the turn to apply on the left of its rotation.
    pub turns: [Quat; MOST_BONES],
    /// From the base to the end.
    pub end: Vec3,
}

impl Bones {
    pub const NONE: Self = Self { vectors: [Vec3::ZERO; MOST_BONES], carriers: [Quat::IDENTITY; MOST_BONES], count: 0 };

    /// There is room for [`MOST_BONES`].
    pub fn push(&mut self, bone: Vec3, carrier: Quat) {
        (self.vectors[self.count], self.carriers[self.count]) = (bone, carrier);
        self.count += 1;
    }

    pub fn each(&self) -> &[Vec3] {
        &self.vectors[..self.count]
    }

    /// From the base to the end.
    pub fn span(&self) -> Vec3 {
        self.each().iter().sum()
    }

    pub fn length(&self) -> f32 {
        self.each().iter().map(|bone| bone.length()).sum()
    }
}

impl Linkage {
    /// `usual` is the axis that the first hinge is expected to have. Hinges that are too straight to tell curl the same
    /// way as their neighbours in a leg that `arches`, and the other way in one that zig-zags.
    pub fn new(bones: &Bones, usual: Vec3, arches: bool) -> Self {
        let (axes, axis) = axes(bones.each(), usual, arches);
        let pivots = bones.each().windows(2).zip(&axes).enumerate().map(|(index, (pair, &own))| {
            let bend = rotation::angle_about(own, pair[0], pair[1]);
            // A bone that leads out sideways to the leg, as a bird's thigh does, would bow it by straightening.
            let freedom = if arches { 1.0 } else { smoothstep(IN_PLANE.0, IN_PLANE.1, own.dot(axis).abs()) };
            let alike = axes.iter().filter(|other| other.dot(own) > ALIKE).count();
            let is_lowest = !arches && index > 0 && index + 1 == axes.len();
            let locks = f32::from(is_lowest) * smoothstep(LOCKED.0, LOCKED.1, bend);
            Pivot {
                axis: bones.carriers[index + 1].conjugate() * own,
                least: bend.max(0.0) * (1.0 - freedom),
                most: MOST_BEND.min(MOST_CURL / alike as f32),
                give: freedom * mix(GIVE.0, GIVE.1, locks),
                tuck: f32::from(is_lowest) * freedom * mix(TUCK.0, TUCK.1, locks),
            }
        });
        let mut linkage = Self { pivots: pivots.collect(), cushion: 0.0, reach: 0.0, axis };
        linkage.find_longest(bones);
        let fold = Fold::new(&linkage, bones, 0.0);
        let longest = fold.distance(-1.0);
        let easy = fold.distance(-EASY_STRAIGHTENING).min(longest - LEAST_CUSHION * bones.length());
        Self { cushion: (longest - easy) / bones.length(), reach: easy.max(bones.span().length()), ..linkage }
    }

    /// Beside a stiff hinge the leg is longest before the others are straight, and there they stop.
    fn find_longest(&mut self, bones: &Bones) {
        const STEPS: u8 = 20;
        let fold = Fold::new(self, bones, 0.0);
        let amounts = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        let longest = amounts.max_by(|a, b| fold.distance(-a).total_cmp(&fold.distance(-b))).unwrap_or(1.0);
        for (pivot, share) in self.pivots.iter_mut().zip(&fold.shares) {
            pivot.least += share.slope.max(0.0) * (1.0 - longest);
        }
    }

    /// Folds `bones` until their end is about `distance` from their base. From 0 to 1, `tuck` moves the bend down to
    /// the lowest hinge. Bones that span that distance already stay as they are.
    pub fn fold(&self, bones: &Bones, distance: f32, tuck: f32) -> Folded {
        let (fold, now, length) = (Fold::new(self, bones, tuck), bones.span().length(), bones.length());
        let limit = if distance < now { 1.0 } else { -1.0 };
        let (room, wanted) = ((now - fold.distance(limit)) * limit, (distance - now).abs());
        if room <= 0.0 || wanted <= EXACT * length {
            return fold.at(0.0);
        }
        let cushion = room.min(self.cushion * length);
        let excess = (wanted - room + cushion).max(0.0);
        let distance = now - limit * (wanted - excess * excess / (excess + cushion));
        // Near straight, distance goes with the square of the bend, so its root is searched along.
        let beyond = fold.distance(-1.0).max(now) + LEAST_CUSHION * 0.01 * length;
        let depth = |distance: f32| (beyond - distance).max(0.0).sqrt();
        let goal = depth(distance);
        let (mut near, mut far) = ((0.0, depth(now) - goal), (limit, depth(now - limit * room) - goal));
        for _ in 0..MOST_TRIES {
            if near.1 * far.1 >= 0.0 {
                return fold.at(if near.1.abs() < far.1.abs() { near.0 } else { far.0 });
            }
            let amount = mix(near.0, far.0, near.1 / (near.1 - far.1));
            let reached = fold.distance(amount);
            if (reached - distance).abs() <= EXACT * length {
                return fold.at(amount);
            }
            // Regula falsi, with Anderson and Björck's cure for an end that stays put.
            let miss = depth(reached) - goal;
            let kept = Some(1.0 - miss / near.1).filter(|&kept| kept > 0.0).unwrap_or(0.5);
            far = if miss * near.1 < 0.0 { near } else { (far.0, far.1 * kept) };
            near = (amount, miss);
        }
        fold.at(near.0)
    }
}

/// Each hinge's axis, and that of the clearly bent one which lies nearest to `usual`, either way along it.
pub(crate) fn axes(bones: &[Vec3], usual: Vec3, arches: bool) -> (Vec<Vec3>, Vec3) {
    let shown = |pair: &[Vec3]| {
        let is_telling = rotation::angle_between(pair[0], pair[1]) > LEAST_TELLING_BEND;
        pair[0].cross(pair[1]).try_normalize().filter(|_| is_telling)
    };
    let shown: Vec<Option<Vec3>> = bones.windows(2).map(shown).collect();
    let bent = shown.iter().enumerate().filter_map(|(index, axis)| Some((index, (*axis)?)));
    let leading = bent.max_by(|a, b| a.1.dot(usual).abs().total_cmp(&b.1.dot(usual).abs()));
    let is_in_plane = |(_, axis): &(usize, Vec3)| axis.dot(usual).abs() > IN_PLANE.0 || !shown.contains(&None);
    let (leader, axis) = leading.filter(is_in_plane).unwrap_or((0, usual));
    let axes = shown.iter().zip(bones).enumerate().map(|(index, (shown, &upper))| {
        let expected = if arches || index.abs_diff(leader).is_multiple_of(2) { axis } else { -axis };
        shown.unwrap_or_else(|| expected.reject_from(upper).normalize_or(expected))
    });
    (axes.collect(), axis)
}

/// One hinge's part in a fold.
#[derive(Clone, Copy, Default)]
struct Share {
    axis: Vec3,
    /// How fast it bends at first, and how that grows.
    slope: f32,
    growth: f32,
    room: f32,
}

/// The ways that one pose of the bones can fold.
struct Fold<'a> {
    bones: &'a [Vec3],
    shares: [Share; MOST_BONES],
}

impl<'a> Fold<'a> {
    fn new(linkage: &Linkage, bones: &'a Bones, tuck: f32) -> Self {
        let mut shares = [Share::default(); MOST_BONES];
        for (index, (share, pivot)) in shares.iter_mut().zip(&linkage.pivots).enumerate() {
            let axis = bones.carriers[index + 1] * pivot.axis;
            let bend = rotation::angle_about(axis, bones.vectors[index], bones.vectors[index + 1]);
            let way = ((bend + REVERSED) / REVERSING).clamp(-1.0, 1.0);
            *share = Share {
                axis,
                slope: bend - bend.clamp(0.0, pivot.least),
                growth: way * (pivot.give + tuck * pivot.tuck),
                room: (pivot.most - bend.abs()).max(1e-3),
            };
        }
        Self { bones: bones.each(), shares }
    }

    /// The turn of one hinge.
    fn turn(&self, hinge: usize, amount: f32) -> Quat {
        let Share { axis, slope, growth, room } = self.shares[hinge];
        let angle = if amount > 0.0 {
            let depth = amount / (1.0 - DEEPENING * amount);
            let wished = depth * (slope + depth * growth);
            wished * room / (room + wished.abs())
        } else {
            amount * slope
        };
        // A quarter of the angle has a tangent a little over this, so no limit is passed and no trigonometry is needed.
        let tangent = angle * (0.25 + angle * angle / 192.0);
        let scale = 1.0 / (1.0 + tangent * tangent);
        let sin = axis * (2.0 * tangent * scale);
        Quat::from_xyzw(sin.x, sin.y, sin.z, 2.0 * scale - 1.0)
    }

    fn end(&self, amount: f32) -> Vec3 {
        let upper = self.bones[..self.bones.len() - 1].iter().enumerate().rev();
        upper.fold(self.bones[self.bones.len() - 1], |below, (hinge, &bone)| bone + self.turn(hinge, amount) * below)
    }

    fn distance(&self, amount: f32) -> f32 {
        self.end(amount).length()
    }

    fn at(&self, amount: f32) -> Folded {
        let mut turn = Quat::IDENTITY;
        let turns = array::from_fn(|bone| {
            if (1..self.bones.len()).contains(&bone) {
                turn *= self.turn(bone - 1, amount);
            }
            turn
        });
        Folded { turns, end: self.end(amount) }
    }
}
