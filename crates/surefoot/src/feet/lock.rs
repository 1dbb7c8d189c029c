//! Holds a planted foot still, and lets it slip when the body leaves it no choice.

use glam::Vec3;

use super::ankle::{twist_range, twist_share};
use super::base::Base;
use super::collision::MIN_HASTE;
use super::feeler::haste;
use super::fit::{Freedom, fit, out_of_walls};
use super::foot::{Foot, Situation, State};
use super::foothold::Foothold;
use crate::gait::Pivot;
use crate::math::curve::{Ramp, smoothstep};
use crate::math::{Spring, Yaw, level, rotation};

/// Seconds between looks at the ground under a foot that stays, and under one whose ground is in doubt.
const STEADY_INTERVAL: f32 = 0.9;
const DOUBTFUL_INTERVAL: f32 = 0.08;
/// Ground that has moved less than this has not moved.
const SAME_HEIGHT: f32 = 0.01;
/// Ground that is farther than this from a slipping sole is another level.
const MAX_RELAY: f32 = 0.03;
/// A sole that has been turned into a riser or a wall slides back out at this speed.
const SHOVING_SPEED: f32 = 2.5;
/// One that an animation turns looks for a riser after this angle.
const MAX_BLIND_PIVOT: f32 = 0.06;
/// A planted foot follows ground that has changed on this spring.
const SETTLING_SPRING: Spring = Spring::critical(5.0);
/// Over these speeds a twisted foot goes from being swept round the root to pivoting on its ball.
const PIVOTING: (f32, f32) = (0.3, 1.0);
/// So it does over these heights between the feet, since it could be swept into a riser.
const STAIRS: Ramp = Ramp { from: 0.05, to: 0.12 };

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lock {
    since_look: f32,
    /// Whether the last look found the ground changed. Two in a row must, so that one missed probe does nothing.
    doubted: bool,
    slipped: bool,
    /// Whether it may have been turned into a riser.
    pub is_shoved: bool,
    pub is_blocked: bool,
    /// How far an animation has turned it since it last looked for one.
    pivoted: f32,
}

impl Foot {
    pub(super) fn keep(&mut self, situation: &Situation<'_>, mut lock: Lock) {
        let (before, track, is_among_edges) = (self.hold.spot, situation.intent.track(), self.follow.rough_for > 0.0);
        if let Some(track) = track.filter(|track| track.pivot.angle != 0.0) {
            pivot(&mut self.hold, track.pivot);
            lock.pivoted += track.pivot.angle;
        }
        if is_among_edges && lock.pivoted.abs() > MAX_BLIND_PIVOT {
            (lock.is_shoved, lock.pivoted) = (true, 0.0);
        }
        let slips = self.slip(situation);
        lock.slipped |= slips;
        let wall = (track.is_some() || slips || lock.is_shoved).then(|| off_wall(situation, &self.hold)).flatten();
        // A hasty landing may have missed an edge, which the sole then rolls into.
        let is_in_doubt = is_among_edges && haste(situation.motion) > MIN_HASTE;
        if track.is_some() && wall.is_none() && (slips || is_in_doubt) {
            // A riser stops a foot that an animation drags, however fast that is.
            let last = self.base;
            self.base.move_to(last.position() + self.hold.spot.position - before.position);
            self.base.yaw.value = self.hold.spot.yaw;
            let push = self.keep_out(situation, &last);
            self.hold.slide(push);
            self.base.height.value = last.height.value + push.y;
            (lock.is_shoved, lock.is_blocked) = (false, slips && level(push) != Vec3::ZERO);
        } else if slips || lock.is_shoved || wall.is_some() {
            let dragged = level(self.hold.spot.position - before.position).length() * f32::from(track.is_some());
            let out = wall.unwrap_or_else(|| out_of_walls(situation.sensor, &situation.limb.shape, self.hold.spot));
            let most = dragged.max(SHOVING_SPEED * situation.dt);
            self.hold.slide(out.clamp_length_max(most));
            (lock.is_shoved, lock.is_blocked) = (out.length() > most, false);
        }
        let (hold, base) = (&mut self.hold, &mut self.base);
        self.aim.spot.position += hold.spot.position - before.position;
        base.height.value += hold.spot.position.y - before.position.y;
        if slips && (hold.normal != Vec3::Y || (is_among_edges && track.is_some())) {
            relay(situation, hold, base, hold.spot.position - before.position);
        }
        lock.look(situation, hold);

        base.place.value = level(hold.spot.position);
        base.yaw.value = hold.spot.yaw;
        base.height.settle(SETTLING_SPRING, situation.dt, hold.spot.position.y);
        base.normal.settle(SETTLING_SPRING, situation.dt, hold.normal);
        self.state = State::Planted(lock);
    }

    /// Turns and drags its foothold back within the limits of the leg. Returns whether it had to.
    fn slip(&mut self, situation: &Situation<'_>) -> bool {
        let (tuning, home, hold, pitch) =
            (situation.sensor.tuning, situation.intent.home, &mut self.hold, self.roll.pitch.value);
        let twist = rotation::wrapped(hold.spot.yaw - situation.hips_yaw);
        let [least, most] = twist_range(
            situation.intent.posed.as_ref(),
            tuning.release_angle * twist_share(situation.motion, hold.normal, pitch),
        );
        let turn = twist.clamp(least, most) - twist;
        if turn != 0.0 {
            // On the move it pivots on its ball; in a spin it is swept round with the body, so the legs do not cross.
            let ball = hold.spot.position + rotation::heading(hold.spot.yaw) * situation.limb.shape.rocker.ball.z;
            let moving = smoothstep(PIVOTING.0, PIVOTING.1, situation.motion.speed());
            let on_stairs = STAIRS.at((situation.partner.position.y - hold.spot.position.y).abs());
            let arm = hold.spot.position - Vec3::ZERO.lerp(ball, moving.max(on_stairs));
            hold.slide(Yaw::new(turn) * arm - arm);
            hold.spot.yaw = rotation::wrapped(hold.spot.yaw + turn);
        }
        let away = level(hold.spot.position - home.position);
        let drag = away.clamp_length_max(tuning.release_distance) - away;
        let drag = situation.intent.track().map_or(drag, |track| self.bound(situation, track, self.hold.spot.position));
        self.hold.slide(drag);
        turn != 0.0 || drag != Vec3::ZERO
    }
}

impl Lock {
    /// Ground can be dug, built or removed without moving, so a foot that stays looks at it now and then.
    fn look(&mut self, situation: &Situation<'_>, hold: &mut Foothold) {
        let unsure = self.slipped || self.doubted || hold.surface.is_none();
        self.since_look += situation.dt;
        if self.since_look < if unsure { DOUBTFUL_INTERVAL } else { STEADY_INTERVAL } {
            return;
        }
        let found = fit(situation.sensor, &situation.limb.shape, hold.spot, Freedom::None);
        let found = if found.surface.is_some() { found } else { Foothold::level_with_root(hold.spot) };
        let id = |hold: &Foothold| hold.surface.map(|surface| surface.id);
        let changed = (found.spot.position.y - hold.spot.position.y).abs() > SAME_HEIGHT || id(&found) != id(hold);
        let is_riser = found.spot.position.y > hold.spot.position.y + MAX_RELAY && situation.intent.track().is_some();
        let believed = (changed && self.doubted)
            || (found.surface.is_some() && ((self.slipped && !is_riser) || hold.surface.is_none()));
        if believed {
            *hold = found;
        }
        *self = Self { doubted: changed && !believed, since_look: 0.0, slipped: false, ..*self };
    }
}

/// Keeps a slipping sole on a slope. One that is too steep for the ankle is touched at a point that changes as it turns.
fn relay(situation: &Situation<'_>, hold: &mut Foothold, base: &mut Base, moved: Vec3) {
    let found = fit(situation.sensor, &situation.limb.shape, hold.spot, Freedom::None);
    let rise = found.spot.position.y - hold.spot.position.y;
    let is_riser = rise > MAX_RELAY && situation.intent.track().is_some() && found.normal == Vec3::Y;
    if found.surface.is_some() && rise.abs() < MAX_RELAY + level(moved).length() && !is_riser {
        // On to another tread it goes by its spring.
        base.height.value += rise * f32::from(hold.normal != Vec3::Y);
        base.normal.value += found.normal - hold.normal;
        *hold = found;
    }
}

/// The move that takes a sole out of the wall that the body is against, if it is in that.
fn off_wall(situation: &Situation<'_>, hold: &Foothold) -> Option<Vec3> {
    let out = hold.spot.off_wall(situation.motion.frame.wall(), &situation.limb.shape, 0.0);
    (out != Vec3::ZERO).then_some(out)
}

/// Lets an animation turn the foot.
fn pivot(hold: &mut Foothold, Pivot { angle, ahead }: Pivot) {
    let arm = rotation::heading(hold.spot.yaw) * -ahead;
    hold.slide(Yaw::new(angle) * arm - arm);
    hold.spot.yaw = rotation::wrapped(hold.spot.yaw + angle);
}
