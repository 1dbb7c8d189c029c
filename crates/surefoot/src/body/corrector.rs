//! Bends a base pose to the plan, whichever drive made it. Everything is an offset, so what is right already stays.

use glam::{Quat, Vec3, Vec3A};

use super::back::Back;
use super::knee;
use super::reach::{self, Span};
use super::staged::{PELVIS_TILT, Staged};
use crate::animated::Animated;
use crate::gait::{Carriage, Hips};
use crate::math::curve::{mix, soft_cap};
use crate::math::{Frame, Yaw, level, rotation, trig};
use crate::motion::Wall;
use crate::rig::{FORE, FootTarget, HIND};
use crate::skeleton::Pose;

/// A body that is scaled down this far is being hidden, and has no legs to correct.
const HIDDEN: f32 = 1e-3;
/// In a transition a graph's hips stray from its clips' by up to this. Any more is a layer's doing, and is kept.
const MAX_STRAYING: f32 = 0.04;
/// They stray by up to this when transitions pile up under an unsteady body, and turn by up to this angle.
const MAX_HASTY_STRAYING: f32 = 0.25;
const MAX_STRAYING_TURN: f32 = 0.4;

/// Whose base pose it is, and so how much may be done to it.
#[derive(Clone, Copy)]
pub(crate) enum BasePose<'a> {
    /// The relaxed pose, which the gait carries.
    Gait(&'a Carriage),
    /// The graph's, whose layers have `held` this share of the chest.
    Graph { animated: &'a Animated, held: f32 },
    /// Its upper body is left as it is. Unless its feet are `staged`, they are left to the animation too, and to any
    /// basic foot IK.
    Host { animated: &'a Animated, staged: bool },
}

pub(crate) struct Corrector<'a> {
    pub staged: Staged<'a>,
    pub(super) base: BasePose<'a>,
    /// From 0 to 1: how far the head has left an animation for something to look at.
    pub(super) looking: f32,
    pub(super) offset: PelvisOffset,
    /// The base pose's, unless that is the gait's.
    animated: Option<&'a Animated>,
    wall: Option<Wall>,
    /// Whether every foot goes just where the feet stage has it.
    is_plain: bool,
}

/// What the drive and the ground add to the base pose's hips.
pub(super) struct PelvisOffset {
    /// Of the hind end and the fore end, before the limit of the legs' reach.
    heights: [f32; 2],
    /// Level.
    shift: Vec3,
    /// From the body's facing, and then a rotation vector along the axes that gives.
    pub yaw: f32,
    turn: Vec3,
    /// The rotation vector from the hind end of a long back to its fore end.
    pub bend: Vec3,
}

/// How the trunk is moved, and turned about the middle of the hips.
#[derive(Clone, Copy)]
struct TrunkMove {
    shift: Vec3,
    turn: Quat,
}

/// Where a [`TrunkMove`] takes the middle of the hips, and their axes.
#[derive(Clone, Copy)]
struct HipsFrame {
    middle: Vec3A,
    rotation: Quat,
}

impl<'a> BasePose<'a> {
    fn animated(self) -> Option<&'a Animated> {
        match self {
            Self::Gait(_) => None,
            Self::Graph { animated, .. } | Self::Host { animated, .. } => Some(animated),
        }
    }

    /// From 0 to 1: how far a layer in model space holds the chest.
    pub(super) fn held(self) -> f32 {
        if let Self::Graph { held, .. } = self { held } else { 0.0 }
    }

    /// Whether it is the character's own, which leans and whose head trails.
    pub(super) fn is_own(self) -> bool {
        !matches!(self, Self::Host { .. })
    }

    /// How much of something that has this `weight` is the plan's doing. A character's own steps do not depend on it.
    #[inline]
    fn share(self, weight: f32) -> f32 {
        if let Self::Host { staged, .. } = self { weight * f32::from(staged) } else { 1.0 }
    }
}

impl PelvisOffset {
    #[inline(always)]
    fn of_gait(staged: &Staged<'_>, carriage: &Carriage) -> Self {
        let (stance, hips) = (&staged.figure.stance, &carriage.hips);
        let Hips { yaw, facing, sway, turn, bend, .. } = *hips;
        Self {
            heights: hips.ends(0.0).map(|height| height - stance.rest_hips.y),
            shift: carriage.centre + facing * sway - staged.facing * level(stance.rest_hips),
            yaw: yaw - staged.motion.yaw,
            // The hips of a long body are turned by its bend, and it stays in line as a whole.
            turn: if staged.figure.trunk.build.is_long() { turn.with_y(0.0) } else { turn }
                + staged.pelvis_share(staged.stoop()),
            bend: bend + Vec3::Y * staged.body.pelvis.bend.value,
        }
    }

    #[inline(always)]
    fn of_animation(staged: &Staged<'_>, base: BasePose<'_>, animated: &Animated) -> Self {
        let (added, share, pelvis) = (&animated.added, base.share(staged.weight()), &staged.body.pelvis);
        // A long body turns as a whole about the root.
        let centre = staged.facing * animated.drive().stance.centre * f32::from(staged.figure.trunk.build.is_long());
        let (shift, yaw) = (added.shift() * share + staged.body.posture.shift(), added.yaw() * share);
        Self {
            heights: [shift.y - pelvis.impact() * (1.0 - added.absorbing()) * share; 2],
            shift: Yaw::new(yaw) * (staged.facing * level(shift) + centre) - centre,
            yaw,
            turn: added.turn() * share + staged.pelvis_share(staged.body.posture.turn),
            // On the spot it keeps the animation's own.
            bend: Vec3::Y * pelvis.bend.value * animated.drive().hips.moving * f32::from(base.is_own()),
        }
    }
}

impl<'a> Corrector<'a> {
    #[inline(always)]
    pub fn new(staged: Staged<'a>, base: BasePose<'a>, looking: f32) -> Self {
        let mut offset = match base {
            BasePose::Gait(carriage) => PelvisOffset::of_gait(&staged, carriage),
            BasePose::Graph { animated, .. } | BasePose::Host { animated, .. } => {
                PelvisOffset::of_animation(&staged, base, animated)
            }
        };
        let (weight, basic, pelvis) = (staged.weight(), staged.basic_ends(), &staged.body.pelvis);
        let (share, grounds) = (base.share(weight), pelvis.offsets(0.0, if base.is_own() { weight } else { 1.0 }));
        offset.heights =
            [HIND, FORE].map(|end| offset.heights[end] + grounds[end] * share + basic[end] + staged.body.height.lag());
        offset.shift += pelvis.shift.value * share.min(weight);
        offset.turn += Vec3::Z * pelvis.roll.value * share.min(weight) + staged.lie() * f32::from(base.is_own());
        let is_whole =
            base.is_own() || (0..staged.figure.limbs.len()).all(|leg| base.share(staged.feet.weight(leg)) >= 1.0);
        let (animated, wall) = (base.animated(), staged.motion.frame.wall());
        Self { staged, base, looking, offset, animated, wall, is_plain: is_whole && staged.basic.is_none() }
    }

    /// Corrects the base `pose` in place. `model` is the model's frame in the character's space.
    pub fn write(&self, model: &Frame, pose: &mut Pose) {
        let (figure, to_pelvis) = (self.staged.figure, &self.staged.figure.trunk.to_pelvis);
        let above = to_pelvis.parent(*model, pose);
        let Some((own, middle, unstrayed)) = self.posed_pelvis(model, &above, pose) else { return };
        let (facing, back) = (self.staged.rotation, Back::new(figure, self.offset.bend));
        let (mut arm, mut realigned) = (own.position - middle, None);
        if self.offset.bend != Vec3::ZERO {
            arm = facing * back.carried(facing.conjugate() * arm);
            realigned = Some(facing * back.pelvis_turn() * facing.conjugate());
        }
        let whole = |turn: Quat| realigned.map_or(turn, |realigned| turn * realigned);
        let place = |TrunkMove { shift, turn }| {
            let position = Vec3A::from(middle + shift) + rotation::turned(turn, arm.into());
            Frame { position: position.into(), ..own.turned(whole(turn)) }
        };

        let unflattened = self.unflattened(middle);
        let heights = self.offset.heights.map(|height| height - unflattened);
        let mut trunk = self.trunk(heights);
        let (mut pelvis, mut hips) = (place(trunk), self.hips(trunk));
        if self.animated.is_some() {
            pose.orient(to_pelvis.end, &above, pelvis.rotation);
        }
        self.write_torso(
            model,
            pelvis.rotation,
            unstrayed.map_or(whole(trunk.turn), |turn| whole(trunk.turn) * turn),
            pose,
        );

        let rooms = match self.animated {
            None => self.rooms(|leg| self.hip_in(hips, &back, leg)),
            Some(_) => self.rooms(|leg| pelvis.point(figure.limbs[leg].hip_in_pelvis(pose).position)),
        };
        let limited = reach::limited(heights, rooms);
        if figure.trunk.build.is_long() {
            trunk = self.trunk(limited);
            (pelvis, hips) = (place(trunk), self.hips(trunk));
        } else {
            let drop = limited[HIND] - heights[HIND];
            (hips.middle, pelvis.position.y) = (hips.middle + Vec3A::Y * drop, pelvis.position.y + drop);
        }
        pose.place(to_pelvis.end, &above, pelvis.position, pelvis.rotation);

        for (leg, limb) in figure.limbs.iter().enumerate() {
            let mut target = self.target(leg);
            let hip = if let Some(animated) = self.animated {
                let hip = pelvis * limb.hip_in_pelvis(pose);
                target.knee_axis = Yaw::new(self.knee_turn(leg)) * limb.knee_axis(hip.rotation);
                // A host's pose has been read already.
                target.toe_bend -=
                    if self.base.is_own() { limb.toe_bend_in(pose) } else { animated.foot(leg).tilt.toe_bend };
                target.is_hinged = self.base.is_own();
                hip.position
            } else {
                self.hip_in(hips, &back, leg)
            };
            self.span(leg, hip - target.ankle).limit(&mut target);
            target.ankle = self.staged.knees.apply(leg, limb, hip, target.ankle);
            target.reserve = knee::reserve(limb, hip, target.ankle) * f32::from(self.base.is_own());
            limb.reach(pose, model, (figure.anatomy.pelvis, pelvis), &target);
        }
    }

    /// Passes `span` each leg and the way from its hip to where it will be asked to put its ankle. Returns how far each end of the trunk is
    /// above where the legs can hold it. This needs no pose.
    pub fn measure(&self, mut span: impl FnMut(usize, Vec3)) -> [f32; 2] {
        let (figure, hips) = (self.staged.figure, self.hips(self.trunk(self.offset.heights)));
        let back = Back::new(figure, self.offset.bend);
        let excess = self.rooms(|leg| self.hip_in(hips, &back, leg)).map(|room| (-room).max(0.0));
        for (leg, home) in figure.stance.homes.iter().enumerate() {
            let hip = self.hip_in(hips, &back, leg) - Vec3::Y * figure.trunk.between(excess, home.hip.z);
            let mut target = self.target(leg);
            self.span(leg, hip - target.ankle).limit(&mut target);
            span(leg, target.ankle - hip);
        }
        excess
    }

    /// About where a hip will be, before the limit of the legs' reach.
    pub fn hip(&self, leg: usize) -> Vec3 {
        self.hip_in(self.hips(self.trunk(self.offset.heights)), &Back::new(self.staged.figure, self.offset.bend), leg)
    }

    #[inline(always)]
    pub fn target(&self, leg: usize) -> FootTarget {
        if self.is_plain { *self.staged.feet.target(leg) } else { self.blended_target(leg) }
    }

    /// With as much of the animation's own foot as its weight leaves, and any basic foot IK.
    #[inline(never)]
    fn blended_target(&self, leg: usize) -> FootTarget {
        let Staged { motion, feet, moved, turned, .. } = self.staged;
        let (mut target, share) = (*feet.target(leg), self.base.share(feet.weight(leg)));
        if let Some(own) = self.animated.filter(|_| share < 1.0).map(|animated| animated.foot(leg)) {
            let yaw = motion.yaw + turned;
            target.ankle = (Yaw::new(yaw) * own.ankle + moved).lerp(target.ankle, share);
            target.sole = rotation::mix(rotation::yaw(yaw + own.yaw) * own.tilt.rotation(), target.sole, share);
            target.toe_bend = mix(own.tilt.toe_bend, target.toe_bend, share);
        }
        self.staged.with_basic(leg, target)
    }

    /// The pelvis of the base pose, and the middle of its hips, when it stands in the body's frame. None if there is
    /// nothing to do to it. Last comes any turn of it that a chest held in model space must not share.
    fn posed_pelvis(&self, model: &Frame, above: &Frame, pose: &Pose) -> Option<(Frame, Vec3, Option<Quat>)> {
        let Staged { figure, motion, moved, .. } = self.staged;
        if self.animated.is_none() {
            let position = self.staged.facing * figure.pelvis.position + moved;
            let own = Frame { position, ..figure.pelvis.turned(self.staged.rotation) };
            return Some((own, self.staged.facing * figure.stance.rest_hips + moved, None));
        }
        let own = *above * pose.local_frame(figure.trunk.to_pelvis.end);
        let mut own = Frame { position: own.position - model.position, ..own };
        if motion.frame.to_root.angular != 0.0 {
            let unturned = rotation::yaw(-motion.frame.to_root.angular);
            own = Frame { position: rotation::turned(unturned, own.position.into()).into(), ..own.turned(unturned) };
        }
        own.position += moved;
        let unstrayed = self.unstrayed(&own, pose);
        let own = unstrayed.map_or(own, |turn| own.turned(turn));
        let unshared = unstrayed
            .filter(|_| self.base.held() > 0.0)
            .map(|turn| rotation::mix(Quat::IDENTITY, turn, self.base.held()));
        let hips = figure.limbs.iter().map(|limb| limb.hip_in_pelvis(pose).position);
        let is_hidden = (own.scale / figure.pelvis.scale).abs() < HIDDEN;
        (!is_hidden && !self.changes_nothing())
            .then(|| (own, own.point(hips.sum::<Vec3>() / figure.limbs.len() as f32), unshared))
    }

    /// In a transition a graph's hips turn otherwise than its clips say. This turns the `pelvis` back, so that the feet,
    /// which were placed by those clips, are not twisted.
    fn unstrayed(&self, pelvis: &Frame, pose: &Pose) -> Option<Quat> {
        let (figure, BasePose::Graph { animated, .. }) = (self.staged.figure, self.base) else { return None };
        let ([left, right], true) = (&figure.limbs[..], animated.steps) else { return None };
        let across = (left.hip_in_pelvis(pose).position - right.hip_in_pelvis(pose).position) * pelvis.scale;
        let across = rotation::turned(pelvis.rotation, across.into());
        let expected = self.staged.facing * (animated.foot(0).hip - animated.foot(1).hip);
        let strayed =
            trig::atan2(across.z * expected.x - across.x * expected.z, across.x * expected.x + across.z * expected.z);
        Some(rotation::yaw(soft_cap(strayed, MAX_STRAYING_TURN, 0.5 * MAX_STRAYING_TURN)))
    }

    /// From 0 to 1: how much of the lean, the twist and the head's spring it takes.
    pub(super) fn leaning(&self) -> f32 {
        if self.base.is_own() { 1.0 } else { self.staged.tuning.body.over_animation * self.staged.weight() }
    }

    fn changes_nothing(&self) -> bool {
        let BasePose::Host { staged, .. } = self.base else { return false };
        let moves_feet = (staged || self.staged.basic.is_some()) && self.staged.weight() > 0.0;
        !moves_feet
            && !self.staged.body.posture.is_active
            && self.leaning() == 0.0
            && self.looking == 0.0
            && self.staged.tuning.motion.root_height == 0.0
    }

    /// Heights are planned by the clips' own. This is what must be taken out of a pose whose hips are at `middle`.
    fn unflattened(&self, middle: Vec3) -> f32 {
        self.animated.map_or(0.0, |animated| {
            let strayed = middle.y - self.staged.moved.y - animated.height();
            let hasty = self.staged.motion.unsteadiness() * animated.added.absorbing() * f32::from(self.base.is_own());
            let most = mix(MAX_STRAYING, MAX_HASTY_STRAYING, hasty);
            soft_cap(strayed, most, 0.5 * most) * animated.added.flattening().max(hasty)
        })
    }

    #[inline(always)]
    fn hips(&self, TrunkMove { shift, turn }: TrunkMove) -> HipsFrame {
        let middle = self.animated.map_or(self.staged.figure.stance.rest_hips, Animated::middle);
        HipsFrame {
            middle: (self.staged.facing * middle + self.staged.moved + shift).into(),
            rotation: turn * self.staged.rotation,
        }
    }

    #[inline(always)]
    fn hip_in(&self, hips: HipsFrame, back: &Back<'_>, leg: usize) -> Vec3 {
        let from_middle = match self.animated {
            Some(animated) => animated.foot(leg).hip - animated.middle(),
            None => back.hip(leg),
        };
        (hips.middle + rotation::turned(hips.rotation, from_middle.into())).into()
    }

    #[inline(always)]
    fn span(&self, leg: usize, to_hip: Vec3) -> Span<'_> {
        let Staged { figure, motion, feet, yaw, .. } = self.staged;
        let animated = self.animated;
        let followed =
            animated.filter(|animated| !animated.is_stepping(leg) || self.base.share(feet.weight(leg)) < 1.0);
        Span {
            limb: &figure.limbs[leg],
            to_hip,
            freedom: feet.freedom(leg),
            clearance: animated.map(|_| feet.clearance(leg)),
            own: followed.map(|animated| motion.facing * (animated.foot(leg).hip - animated.foot(leg).ankle)),
            wall: &self.wall,
            yaw,
        }
    }

    #[inline(always)]
    fn rooms(&self, hip: impl Fn(usize) -> Vec3) -> [f32; 2] {
        let figure = self.staged.figure;
        let homes = self.animated.map_or(&figure.stance, |animated| animated.drive().stance).homes.iter();
        // A host's own bounce leaves no room for a tug by a foot that is only coming down.
        let pulls =
            |leg: usize| !matches!(self.base, BasePose::Host { staged: true, .. }) || self.staged.feet.is_planted(leg);
        let ankle = |leg: usize| {
            if self.is_plain { self.staged.feet.target(leg).ankle } else { self.blended_target(leg).ankle }
        };
        let legs = homes
            .enumerate()
            .filter(|(leg, _)| pulls(*leg))
            .map(|(leg, home)| (home.hip.z, self.span(leg, hip(leg) - ankle(leg))));
        reach::rooms(&figure.trunk, legs, self.staged.give())
    }

    /// How far an animated knee is turned from where the turned hips have taken it.
    fn knee_turn(&self, leg: usize) -> f32 {
        let Staged { figure, feet, turned, .. } = self.staged;
        feet.knee_turn(leg, &figure.limbs[leg], turned) * self.base.share(feet.weight(leg))
    }

    /// The move of a trunk whose ends are raised by `heights`.
    fn trunk(&self, heights: [f32; 2]) -> TrunkMove {
        let (trunk, facing) = (&self.staged.figure.trunk, self.staged.facing);
        let mut own = rotation::from_vector(facing * self.offset.turn);
        let mut tilt = self.staged.tilt() * self.leaning();
        if trunk.build.is_long() {
            own = rotation::about(-facing.left(), trunk.pitch(heights)) * own;
        } else {
            tilt *= PELVIS_TILT;
        }
        let turn = rotation::from_vector(tilt) * rotation::yaw(self.offset.yaw) * own;
        TrunkMove { shift: self.offset.shift + Vec3::Y * trunk.between(heights, 0.0), turn }
    }
}
