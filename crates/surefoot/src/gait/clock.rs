//! Decides when each foot lifts and lands.
//!
//! One clock serves walking, turning on the spot and settling. It stops when the foot that is due to lift is content
//! where it is, and a foot that grows discontent starts it again. Events are timed inside the frame.

use super::Stride;
use super::leg_clock::{Demand, LegClock, State};
use crate::math::curve::mix;
use crate::math::{Ease, trig};
use crate::settings::Variety;

/// A foot strained this much steps at once, without the delay.
const URGENT_STRAIN: f32 = 1.4;
/// While the clock runs anyway, a foot strained this much takes its turn, so that both end up near home. One that has
/// just stepped home does not fidget after the last of it.
const TIDYING_STRAIN: f32 = 0.6;
/// One that is strained less than this can wait for the next plan.
const CONTENT_STRAIN: f32 = 0.8;
/// Under a still root it is excused this much more, and if it must step again after all, does so at this pace.
const MAX_EXCUSED: f32 = 0.5;
const SECOND_TRY_PACE: f32 = 0.75;
/// Hurry sets in sooner than it wears off. No foot is taken to have less than this long left, which bounds it.
const HURRY: Ease = Ease::new(25.0, 8.0);
const LEAST_TIME_LEFT: f32 = 0.04;
/// Under this factor it has worn off.
const MIN_HURRY: f32 = 1.02;
/// How much the ground may lengthen a step.
const MOST_PACE: f32 = 1.3;
/// The share of one step's change of pace that the next begins with, so that a rhythm outlasts the last stair.
const PACE_MEMORY: f32 = 0.45;
/// Quickening a walk lowers its duty no farther than this.
const LEAST_WALKING_DUTY: f32 = 0.53;
/// How much faster or slower a leg may run to fall in with a new gait's phases. A planted one has little to spare.
const MOST_CATCHING_UP: f32 = 0.3;
const MOST_LINGERING: f32 = 0.08;
/// Within those, it runs this much faster for each cycle that it is behind.
const CATCHING_UP: f32 = 3.0;
/// A rate that is off by less than this can be kept until the next plan.
const MIN_CATCHING_UP: f32 = 1e-3;
/// The leg that lifted last is this much less eager to start, so that legs take turns, other things being equal.
const TAKING_TURNS: f32 = 0.1;

/// A foot is slow to get going, so it lifts this long before it is out of reach.
const LEAVING_TIME: f32 = 0.012;
/// One that is overdue under a body that is thrown about lifts this long before. Braking might else leave it at full stretch.
const OVERDUE_LEAVING_TIME: f32 = 0.07;
/// It keeps the ground for this share of a cycle all the same, and skids if it must.
const MIN_STANCE: f32 = 0.08;
/// No stride is meant to leave the ground for longer than this.
const MAX_FLIGHT: f32 = 0.2;
/// A foot that has stood for less than this is not the one to start.
const MIN_STAND: f32 = 0.2;
/// On two legs no hurry makes a swing quicker than this, if it has this share of the cycle.
const MIN_SWING: f32 = 0.2;
const MIN_SWING_SHARE: f32 = 0.35;

/// A lame leg swings this share longer, and the sound one hurries to relieve it by as much.
const LIMPING: f32 = 0.3;
/// One step makes up no more of a delay than this.
const MAX_DELAY: f32 = 0.11;

/// Why the legs would step.
#[derive(Clone, Copy)]
pub(super) struct Urge {
    /// Whether every foot lifts in its turn, content or not.
    pub rhythmic: bool,
    /// Seconds since a walk plainly began, or a negative number.
    pub under_way: f32,
    /// How long a strained foot waits otherwise.
    pub delay: f32,
    /// Whether the body is thrown about, so that legs cannot always wait for their neighbours.
    pub is_agitated: bool,
    /// Whether the root has stopped.
    pub is_still: bool,
    /// Whether the stride may be a new one.
    pub is_replanned: bool,
    /// How lame the left legs are or, under 0, the right.
    pub limp: f32,
    pub variety: Variety,
}

#[derive(Clone, Debug)]
pub(super) struct Clock {
    legs: Vec<LegClock>,
    pub running: bool,
    flying: bool,
    /// Whether any leg is off its phase.
    is_catching_up: bool,
    /// The swinging leg that lands first.
    next: Option<usize>,
    /// Cycles a second with no pace or hurry.
    base_rate: f32,
    hurry: f32,
    /// Seconds since a foot was last in the air.
    stood_for: f32,
    /// Seconds since one was last on the ground.
    flown_for: f32,
    /// That of the leg that lands next, or landed last.
    pub pace: f32,
    pub duty: f32,
    /// The leg that lifted last.
    pub last_lifted: usize,
    /// The steps by which it has still to fall behind.
    delay: f32,
}

impl Clock {
    pub fn new(legs: usize) -> Self {
        let legs = vec![LegClock::STILL; legs];
        Self {
            legs,
            running: false,
            flying: false,
            is_catching_up: false,
            next: None,
            base_rate: 1.0,
            hurry: 1.0,
            stood_for: f32::INFINITY,
            flown_for: 0.0,
            pace: 1.0,
            duty: 0.6,
            last_lifted: 0,
            delay: 0.0,
        }
    }

    pub fn reset(&mut self) {
        self.legs.iter_mut().for_each(|leg| *leg = LegClock { excused: leg.excused, ..LegClock::STILL });
        (self.running, self.flying, self.next, self.hurry, self.pace) = (false, false, None, 1.0, 1.0);
    }

    pub fn fly(&mut self) {
        self.reset();
        self.flying = true;
    }

    /// Whether it stands, with no foot near to stepping.
    pub fn is_content(&self) -> bool {
        !self.running
            && !self.flying
            && self.legs.iter().all(|leg| leg.demand.strain < CONTENT_STRAIN && leg.wish == 0.0)
    }

    /// Whether it runs fast to keep a foot from being left behind.
    pub fn is_hurried(&self) -> bool {
        self.hurry > MIN_HURRY
    }

    /// Lets time pass while it is content.
    pub fn wait(&mut self, dt: f32) {
        self.stood_for += dt;
    }

    /// `demand` is given a leg, whether that is planted, and its last demand to bring up to date.
    #[inline]
    pub fn advance(&mut self, dt: f32, stride: &Stride, urge: Urge, demand: impl Fn(usize, bool, &mut Demand)) {
        for (index, leg) in self.legs.iter_mut().enumerate() {
            leg.seconds = dt;
            demand(index, leg.state == State::Planted, &mut leg.demand);
            if matches!(leg.state, State::Swinging(_)) {
                leg.pace *= leg.demand.pace;
            }
            let excused = if leg.is_placed && urge.is_still { MAX_EXCUSED } else { leg.excused };
            leg.excused = excused.min(leg.demand.strain - TIDYING_STRAIN).max(0.0);
            leg.demand.strain -= leg.excused;
        }
        self.find_next();
        self.pace = self.next_to_land().map_or(self.pace, |leg| leg.pace);
        self.stood_for = if self.next.is_some() { 0.0 } else { self.stood_for + dt };
        let is_aloft = self.legs.iter().all(|leg| leg.demand.dangles || matches!(leg.state, State::Swinging(_)));
        self.flown_for = if is_aloft { self.flown_for + dt } else { 0.0 };
        let last_rate = std::mem::replace(&mut self.base_rate, stride.cycle.recip());
        self.duty = stride.duty.min((1.0 - stride.easy_swing / (stride.cycle * self.pace)).max(LEAST_WALKING_DUTY));

        let mut elapsed = dt;
        if std::mem::take(&mut self.flying) && urge.rhythmic {
            self.start(self.last_lifted, 0.0, stride);
            self.find_next();
        } else if !self.running {
            let Some((leg, since)) = self.starter(dt, urge) else { return };
            self.start(leg, self.duty, stride);
            self.lift(leg, since);
            self.delay = urge.variety.delay(leg);
            self.find_next();
            elapsed = since;
        }
        // The mean rate over the slice makes the steps the same at any frame rate.
        let mean_rate = self.base_rate + 0.5 * (last_rate - self.base_rate) * elapsed / dt;
        let needed = (self.needed_rate(elapsed).min(stride.shortest.recip()) * self.pace / mean_rate).max(1.0);
        let last_hurry = self.hurry;
        let lifted_at =
            self.next_to_land().map_or(0.0, |leg| if let State::Swinging(phase) = leg.state { phase } else { 0.0 });
        let for_swing = if stride.legs == 2 { MIN_SWING / (1.0 - lifted_at).max(MIN_SWING_SHARE) } else { 0.0 };
        let shortest = stride.shortest.max(for_swing);
        let most = (self.pace / (self.base_rate * shortest)).max(1.0);
        let last_hurry = last_hurry.min(most);
        self.hurry = HURRY.step(last_hurry, needed.min(most), elapsed);
        self.turn(mean_rate * 0.5 * (last_hurry + self.hurry) / self.pace, elapsed, stride, urge);
    }

    pub fn is_planted(&self, leg: usize) -> bool {
        !self.flying && !matches!(self.legs[leg].state, State::Swinging(_))
    }

    /// Cycles a second.
    pub fn rate(&self) -> f32 {
        if self.running { self.base_rate * self.hurry / self.pace } else { 0.0 }
    }

    pub fn phase(&self, leg: usize) -> f32 {
        self.legs[leg].phase
    }

    /// How much of the last slice the leg spent planted, or swinging, as it is now.
    pub fn seconds(&self, leg: usize) -> f32 {
        self.legs[leg].seconds
    }

    /// The phase at which the leg lifted, if it is swinging.
    pub fn lifted_at(&self, leg: usize) -> Option<f32> {
        if let State::Swinging(phase) = self.legs[leg].state { Some(phase) } else { None }
    }

    /// Seconds until a swinging leg lands: those for which another leg sets the pace, and those for which it does.
    pub fn remaining(&self, leg: usize) -> (f32, f32) {
        let (own, cycle) = (&self.legs[leg], (self.base_rate * self.hurry * self.legs[leg].catching_up).recip());
        match self.next_to_land().filter(|next| next.phase > own.phase) {
            Some(next) => ((1.0 - next.phase) * cycle * next.pace, (next.phase - own.phase) * cycle * own.pace),
            None => (0.0, (1.0 - own.phase) * cycle * own.pace),
        }
    }

    /// The least and the most by which the ground may still multiply the time of a swinging leg's step.
    pub fn paces(&self, leg: usize, stride: &Stride) -> (f32, f32) {
        let pace = self.legs[leg].pace;
        ((stride.shortest / (stride.cycle * pace)).min(1.0), (MOST_PACE / pace).max(1.0))
    }

    /// Seconds until a planted leg is due to lift.
    pub fn until_lift(&self, leg: usize) -> f32 {
        let leg = &self.legs[leg];
        if self.running && leg.state == State::Planted {
            (self.duty - leg.phase).max(0.0) / (self.rate() * leg.catching_up)
        } else {
            f32::INFINITY
        }
    }

    /// Seconds that a swinging leg can expect to stand for after it lands.
    pub fn stance_time(&self, leg: usize) -> f32 {
        self.duty * self.legs[leg].pace / (self.base_rate * self.hurry.sqrt())
    }

    #[inline(always)]
    fn next_to_land(&self) -> Option<&LegClock> {
        self.legs.get(self.next?)
    }

    #[inline(always)]
    fn find_next(&mut self) {
        let mut latest = f32::NEG_INFINITY;
        self.next = None;
        for (index, leg) in self.legs.iter().enumerate() {
            if matches!(leg.state, State::Swinging(_)) && leg.phase >= latest {
                (self.next, latest) = (Some(index), leg.phase);
            }
        }
    }

    /// The leg that should take a step from standing, and how long ago it should have begun.
    fn starter(&mut self, dt: f32, urge: Urge) -> Option<(usize, f32)> {
        let mut since = f32::NEG_INFINITY;
        for leg in &mut self.legs {
            let Demand { strain, time_left, .. } = leg.demand;
            let time_over = |level: f32| dt * ((strain - level) / (strain - leg.last_strain).max(1e-6)).min(1.0);
            if strain > 1.0 {
                leg.wish += time_over(1.0);
                let urgent = if strain > URGENT_STRAIN { time_over(URGENT_STRAIN).min(urge.under_way) } else { -1.0 };
                since = since.max(leg.wish - urge.delay).max(urgent).max(if time_left < 0.0 { 0.0 } else { -1.0 });
            } else {
                leg.wish = (leg.wish - dt).max(0.0);
            }
            leg.last_strain = strain;
        }
        if since < 0.0 {
            return None;
        }
        let eagerness = |leg: usize| {
            self.legs[leg].demand.eagerness
                - if leg == self.last_lifted {
                    if self.stood_for < MIN_STAND { f32::MAX } else { TAKING_TURNS }
                } else {
                    0.0
                }
        };
        let strained = (0..self.legs.len()).filter(|&leg| self.legs[leg].last_strain > TIDYING_STRAIN);
        strained.max_by(|&a, &b| eagerness(a).total_cmp(&eagerness(b))).map(|leg| (leg, since.min(dt)))
    }

    /// Sets the clock going with `first` at `phase`.
    fn start(&mut self, first: usize, phase: f32, stride: &Stride) {
        for (index, leg) in self.legs.iter_mut().enumerate() {
            let phase = (phase + stride.phase(first) - stride.phase(index)).rem_euclid(1.0);
            let too_late = phase > 0.5 * (1.0 + self.duty);
            let state = if too_late { State::Resting } else { State::Planted };
            *leg = LegClock { phase, state, seconds: leg.seconds, demand: leg.demand, ..LegClock::STILL };
        }
        (self.running, self.pace) = (true, 1.0);
    }

    fn lift(&mut self, index: usize, since: f32) {
        let leg = &mut self.legs[index];
        (leg.state, leg.seconds, leg.pace) = (State::Swinging(leg.phase), since, mix(1.0, self.pace, PACE_MEMORY));
        self.last_lifted = index;
    }

    /// The factor by which a limp and a delay lengthen the step that a leg begins.
    fn unevenness(&mut self, leg: usize, limp: f32) -> f32 {
        let (lame, delay) = (if leg.is_multiple_of(2) { limp } else { -limp }, self.delay.clamp(-MAX_DELAY, MAX_DELAY));
        self.delay -= delay;
        // The next step remembers part of this one's pace, and so makes up that much more.
        1.0 + lame * LIMPING + delay * (1.0 - PACE_MEMORY)
    }

    /// The cycles a second that the clock must make for every foot to lift before it is left behind.
    fn needed_rate(&self, elapsed: f32) -> f32 {
        let planted = self.legs.iter().filter(|leg| leg.state == State::Planted);
        let rates = planted.map(|leg| (self.duty - leg.phase) / (leg.demand.time_left + elapsed).max(LEAST_TIME_LEFT));
        // Feet that have all left before their turns must soon be back.
        let aloft = self.next_to_land().filter(|_| self.flown_for > 0.0);
        let landing = aloft.map_or(0.0, |leg| (1.0 - leg.phase) / (MAX_FLIGHT - self.flown_for).max(LEAST_TIME_LEFT));
        rates.fold(landing, f32::max)
    }

    fn turn(&mut self, rate: f32, elapsed: f32, stride: &Stride, urge: Urge) {
        let Urge { rhythmic, is_agitated, is_still, is_replanned, .. } = urge;
        if is_replanned || self.is_catching_up {
            self.fall_in(stride);
        }
        // Landings go first, since a neighbour may be waiting for one.
        for leg in &mut self.legs {
            leg.has_run = false;
            if leg.state != State::Planted {
                leg.is_placed = !rhythmic;
                leg.run(rate, elapsed);
            }
        }
        for index in 0..self.legs.len() {
            let leg = self.legs[index];
            let leaving = if is_agitated && leg.demand.time_left < 0.0 { OVERDUE_LEAVING_TIME } else { LEAVING_TIME };
            if !matches!(leg.state, State::Swinging(_))
                && !leg.has_run
                && leg.demand.in_reach < leaving
                && leg.phase > MIN_STANCE
                && (is_agitated || !stride.takes_turns)
            {
                self.lift(index, (leaving - leg.demand.in_reach).min(elapsed));
                self.legs[index].run(rate, elapsed);
                continue;
            }
            if leg.state != State::Planted || leg.has_run {
                continue;
            }
            let (rate, due) = (rate * leg.catching_up, leg.phase.max(self.duty));
            let overdue = (leg.phase + rate * elapsed - due) / rate;
            let free_for = if stride.takes_turns { self.neighbours_down_for(index) } else { Some(elapsed) };
            let mut left = elapsed;
            if overdue >= 0.0 {
                (self.legs[index].phase, left) = (due, overdue);
                match free_for {
                    _ if !rhythmic && leg.demand.strain <= if leg.is_placed { 1.0 } else { TIDYING_STRAIN } => {
                        self.legs[index].state = State::Resting
                    }
                    Some(free_for) => {
                        left = overdue.min(free_for);
                        self.lift(index, left);
                        if leg.is_placed && is_still {
                            self.legs[index].pace *= SECOND_TRY_PACE;
                        } else if rhythmic && !is_agitated {
                            self.legs[index].pace *= self.unevenness(index, urge.limp);
                        }
                    }
                    None => left = 0.0,
                }
            }
            self.legs[index].run(rate / leg.catching_up, left);
        }
        self.find_next();
        if self.next.is_none() && self.legs.iter().any(|leg| leg.state == State::Resting) {
            self.reset();
        }
    }

    /// Sets each leg's rate so that it moves toward its phase in the gait, all of them giving way alike.
    fn fall_in(&mut self, stride: &Stride) {
        let reference = self.legs[0].phase + stride.phase(0);
        let behind =
            |index: usize, leg: &LegClock| trig::fraction(reference - stride.phase(index) - leg.phase + 0.5) - 0.5;
        let mean =
            self.legs.iter().enumerate().map(|(index, leg)| behind(index, leg)).sum::<f32>() / self.legs.len() as f32;
        for (index, leg) in self.legs.iter_mut().enumerate() {
            let slowest = if leg.state == State::Planted { MOST_LINGERING } else { MOST_CATCHING_UP };
            leg.catching_up = 1.0 + (CATCHING_UP * (behind(index, leg) - mean)).clamp(-slowest, MOST_CATCHING_UP);
        }
        self.is_catching_up = self.legs.iter().any(|leg| (leg.catching_up - 1.0).abs() > MIN_CATCHING_UP);
    }

    /// For how much of this slice the legs across from one, ahead of it and behind it have all been down.
    fn neighbours_down_for(&self, leg: usize) -> Option<f32> {
        let neighbours = [leg ^ 1, leg.wrapping_sub(2), leg + 2].into_iter().filter_map(|leg| self.legs.get(leg));
        let mut down_for = neighbours.map(|leg| (!matches!(leg.state, State::Swinging(_))).then_some(leg.seconds));
        down_for.try_fold(f32::INFINITY, |least, seconds| Some(least.min(seconds?)))
    }
}
