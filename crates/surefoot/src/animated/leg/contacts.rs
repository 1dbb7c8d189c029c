//! When a leg lifts and lands. It does so with its animation, but lifts sooner than be left behind, and skids sooner than
//! leave the body in the air.

use glam::Vec3;

use super::{LEAST_CONTACT, Leg, RUNNING, Situation, State};
use crate::animated::contact::{AT_REST, Bearing};
use crate::animated::habit::Habit;
use crate::animated::stride::{SETTLING, Stride};
use crate::animated::watch::Sighted;
use crate::gait::{Act, Footing, Reach, Spot, Track, Walker};
use crate::math::curve::{Ramp, mix};
use crate::math::level;
use crate::motion::Motion;

/// A foot that has been moved this far from its animation lifts this long before it is out of bound or out of reach.
const MOVED: f32 = 0.04;
const LEAVING_TIME: f32 = 0.03;
/// A foot comes to rest this much later for each unit of height that is left.
const SETTLING_FROM_HEIGHT: f32 = 0.2;
/// One that is at rest within this of the ground is down at once.
const ARRIVED: f32 = 0.006;
/// After flights as long as these it is at rest in this time.
const OVERDUE: Ramp = Ramp { from: 0.18, to: 0.3 };
const MIN_SETTLING: f32 = 0.03;
/// After a flight as long as this, a foot lands a moment before its animation.
const LONG_FLIGHT: f32 = 0.24;
/// To end a flight, a foot is brought down from as high as this. One that is on its way down goes on, though its
/// animation has lifted it again by up to this.
const MAX_STRIDE_HEIGHT: f32 = 0.35;
const MAX_TOUCHING_HEIGHT: f32 = 0.1;
/// Under an unsteady body the animation's own flights cannot be told, and none lasts longer than this.
const MAX_UNSTEADY_FLIGHT: f32 = 0.27;
/// A foot that hangs this far short of its foothold will not reach it.
const MAX_HANG: f32 = 0.08;
/// One that would be dragged faster than this lifts, and the other comes down the sooner.
const MAX_SKID: f32 = 4.0;
/// The only foot on the ground stays there for this long.
const MIN_BEARING: f32 = 0.03;
/// A root may go this far before its animation lifts a foot.
const MAX_HEAD_START: f32 = 0.12;
/// A run with a flight as short as these can bear to have it lengthened.
const SHORT_FLIGHT: std::ops::Range<f32> = 0.02..0.17;
/// Ground with edges is stairs from this slope on. A foot cannot skid there.
const STAIRS: f32 = 0.25;
/// A step that only brings a foot back to its animation lasts this long.
const MIN_STEP: f32 = 0.17;
/// One that has begun to climb over an edge stays up for this long.
const MIN_CLIMB: f32 = 0.2;
/// A foot that is needed lands only if it could stay for this long.
const MIN_STAY: f32 = 0.08;
/// Once no foot has been down for this long, any low one lands.
const MAX_FLIGHT: f32 = 0.14;
/// A body that is more unsteady than this, or turns faster, says nothing of where its feet will land.
const MAX_UNSTEADINESS: f32 = 0.5;
const MAX_TURNING: f32 = 1.5;

impl Situation<'_> {
    /// Whether a flight is long, and either longer than the animation's own or under a body that confounds that.
    pub fn is_overdue(&self) -> bool {
        self.flown > LONG_FLIGHT
            && (self.early > MIN_BEARING || (!is_steady(self.motion) && self.flown > MAX_UNSTEADY_FLIGHT))
    }

    fn reach(&self) -> Reach {
        let (Walker { tuning, plane, .. }, outward) = (self.walker, self.hips.left() * self.limb.side);
        Reach::new(self.limb, self.hip, self.hip, tuning.feet.release_distance, outward, plane)
    }

    fn is_on_stairs(&self) -> bool {
        self.footing.is_among_edges && self.gradient.length() > STAIRS
    }

    /// Whether the body can do without a foot for a moment. A run with a long flight of its own cannot.
    fn can_fly(&self) -> bool {
        match self.motion.speed().max(self.motion.root_speed()) < RUNNING {
            true => self.evidence.is_other_low,
            false => SHORT_FLIGHT.contains(&self.own_flight),
        }
    }
}

impl Leg {
    pub(super) fn next_state(&mut self, situation: &Situation<'_>, sighted: &Sighted) -> State {
        let (evidence, known) = (&situation.evidence, self.watch.contact.or(situation.only_steps.then_some(true)));
        let (stepped, airborne) = (situation.stepped.map(|intent| intent.act), situation.motion.air.airborne);
        let lifts = |bearing: &Bearing| {
            known.map_or_else(|| bearing.seconds >= LEAST_CONTACT && evidence.lifts(bearing), |down| !down)
        };
        let mut stride = match self.state {
            State::Planted(_) | State::Stepping | State::Flying if situation.only_steps => return State::Stepping,
            _ if airborne => return State::Flying,
            State::Planted(bearing) => {
                // The only foot that is coming down touches before it lifts again.
                let has_borne = self.borne >= MIN_BEARING || (evidence.is_relieved && situation.flown < SETTLING);
                let is_near = evidence.is_low()
                    || (situation.flown > SETTLING
                        && evidence.height
                            < if situation.is_overdue() { MAX_STRIDE_HEIGHT } else { MAX_TOUCHING_HEIGHT });
                let is_due = has_borne || !is_near || known.is_some();
                let Footing { is_down, hover, is_blocked, .. } = situation.footing;
                let cannot_bear = is_down && (hover > MAX_HANG || (is_blocked && !situation.is_overdue()));
                let leaves_early = || {
                    (has_borne || cannot_bear) && bearing.seconds >= LEAST_CONTACT && is_left_behind(situation, sighted)
                };
                // A foot that is brought forward along the floor still bears a body that has no other.
                // Where it could fly, that is only for a moment.
                let is_starting = bearing.slid.length() < MAX_HEAD_START;
                let is_kept = known.is_none() && !evidence.is_relieved && evidence.is_touching();
                let is_kept = is_kept && (is_starting || !situation.can_fly());
                if !((is_due && !is_kept && lifts(&bearing)) || leaves_early()) {
                    return if situation.may_step { State::Stepping } else { self.state };
                }
                Stride::new(self.expect(situation), &self.watch.foot, bearing)
            }
            State::Stepping if known.unwrap_or_else(|| evidence.touches_down(true) || !evidence.stirs) => {
                let steps = situation.may_step || matches!(stepped, Some(Act::Swing(_)));
                return if steps { self.state } else { State::Planted(Bearing::new(evidence.height)) };
            }
            State::Stepping | State::Flying => Stride::under_way(),
            State::Swinging(stride) => stride,
        };
        if let Some(mut bearing) = stride.spent {
            if lifts(&bearing) {
                self.warp.learn(bearing.slid);
                (stride.spent, stride.from, stride.stance) = (None, Some(self.watch.foot.base), bearing.seconds);
            } else {
                bearing.go_on(situation.dt, evidence.height, sighted.slip);
                stride.spent = Some(bearing);
            }
        }
        stride.has_swung |= evidence.is_swinging() && stride.spent.is_none();
        stride.habit = stride.habit.filter(|habit| is_steady(situation.motion) && habit.suits(evidence.carried));

        let has_swung = stride.has_swung || !evidence.travels();
        // A pose that the legs are to step under will never lift the foot that left it early.
        let is_unclaimed = situation.only_steps && self.watch.contact.is_none();
        let may_land = match stride.spent {
            Some(_) => (situation.is_stopping || !evidence.travels() || is_unclaimed) && stride.aloft > MIN_STEP,
            None => stride.elapsed > LEAST_CONTACT || stride.from.is_none(),
        };
        let lands = known.map_or_else(
            || may_land && evidence.touches_down(has_swung),
            |down| down && (stride.has_swung || may_land),
        );
        // The end of a fade need not be waited for, unless the animation is known to put its feet down well.
        let is_fading = situation.is_stopping && !self.is_trusted && may_land && stride.aloft > MIN_STEP;
        let lands = lands || (is_fading && known.unwrap_or(evidence.is_low()));
        let is_climbing = known.is_none() && stride.aloft < MIN_CLIMB && situation.footing.is_climbing;
        let is_needed = self.is_needed(situation, sighted, known);
        // Reaching down to the ground takes time, which a long flight does not have.
        // A flight that the correction began early ends early.
        let is_lengthened = situation.is_overdue()
            && evidence.is_next
            && !evidence.is_relieved
            && evidence.travels()
            && evidence.height < MAX_STRIDE_HEIGHT;
        let is_due = known.is_none()
            && situation.flown > LONG_FLIGHT
            && (is_lengthened || (may_land && has_swung && evidence.is_coming_down()));
        // One that hung where it stood needs time to come within reach.
        let has_left = stride.aloft + 2.0 * situation.dt >= situation.flown.min(MIN_CLIMB) || stride.from.is_none();
        if (lands || ((is_needed || is_due) && has_left)) && !is_climbing {
            self.learn(&stride, situation.motion);
            let settling = SETTLING + SETTLING_FROM_HEIGHT * self.lift.shown.value;
            let has_arrived = self.lift.shown.value < ARRIVED && sighted.slip.length() < AT_REST;
            self.settling = mix(settling, MIN_SETTLING, OVERDUE.at(situation.flown)) * f32::from(!has_arrived);
            return State::Planted(if is_due { Bearing::presumed } else { Bearing::new }(evidence.height));
        }
        stride.advance(situation.dt, &self.watch.foot);
        State::Swinging(stride)
    }

    /// Whether a low foot must land, since the body has no other on the ground.
    fn is_needed(&self, situation: &Situation<'_>, sighted: &Sighted, known: Option<bool>) -> bool {
        let (evidence, flown) = (&situation.evidence, situation.flown);
        let allowed = MAX_FLIGHT * f32::from(situation.can_fly() || !evidence.travels() || evidence.is_coming_down());
        let is_low = evidence.is_low() || (evidence.is_hovering() && evidence.travels() && flown > MAX_FLIGHT);
        let can_skid = !situation.footing.is_among_edges && situation.gradient.length() < STAIRS;
        evidence.stirs
            && flown > allowed
            && known.unwrap_or(is_low && (self.is_moved || !self.is_trusted || flown > LONG_FLIGHT))
            && (can_skid || flown > LONG_FLIGHT || can_stay(situation, sighted))
    }

    /// What a swing that begins now will do, if it is a stride like the last.
    fn expect(&self, situation: &Situation<'_>) -> Option<Habit> {
        [self.habit, situation.partner.mirrored()].into_iter().find(|habit| habit.suits(situation.evidence.carried))
    }

    fn learn(&mut self, stride: &Stride, motion: &Motion) {
        if let Some(from) = stride.from.filter(|_| stride.is_worth_learning()) {
            let velocity = motion.facing.inverse() * motion.velocity;
            self.habit =
                Habit { seconds: stride.elapsed, stance: stride.stance, from, landing: self.watch.foot, velocity };
        }
    }
}

/// Whether a foot that came down now would not have to lift again at once.
fn can_stay(situation: &Situation<'_>, sighted: &Sighted) -> bool {
    let position = sighted
        .spot
        .position
        .with_y(situation.ground + situation.gradient.dot(level(sighted.spot.position - sighted.hip)));
    situation.reach().time_left(
        &situation.limb.shape,
        &Spot { position, ..sighted.spot },
        situation.motion.frame.velocity(),
    ) > MIN_STAY
}

fn is_steady(motion: &Motion) -> bool {
    motion.unsteadiness() < MAX_UNSTEADINESS && motion.yaw_rate.value.abs() < MAX_TURNING
}

/// Whether the body is outrunning its animation, so that the foot cannot wait for its turn.
fn is_left_behind(situation: &Situation<'_>, sighted: &Sighted) -> bool {
    let (spot, velocity) = (situation.footing.spot, situation.motion.frame.velocity());
    let own = level(sighted.spot.position).with_y(situation.ground);
    let soon = |place: Vec3, own_velocity: Vec3| place - sighted.hip + (own_velocity - velocity) * LEAVING_TIME;
    let is_bound = Track::bound_at(soon(own, sighted.velocity), soon(spot.position, Vec3::ZERO)) != Vec3::ZERO;
    let is_behind = (sighted.hip - spot.position).dot(velocity) > 0.0;
    let hangs = is_behind && situation.footing.hover > MOVED;
    let is_out_of_reach = || {
        own.distance(spot.position) > MOVED
            && is_behind
            && situation.evidence.travels()
            && situation.reach().time_left(&situation.limb.shape, &spot, velocity) < LEAVING_TIME
    };
    match situation.evidence.is_relieved {
        _ if (situation.footing.is_blocked || hangs) && situation.evidence.travels() => true,
        true => is_bound || is_out_of_reach() || situation.is_untidy,
        false if situation.can_fly() => (is_bound && situation.evidence.travels()) || is_out_of_reach(),
        false => {
            is_bound
                && (situation.is_on_stairs() || (sighted.velocity.length() > MAX_SKID && situation.evidence.travels()))
        }
    }
}
