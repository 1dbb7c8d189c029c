//! A walk and a run on two legs. A pair of values in brackets is for the one and the other.

use super::{Going, HIP_HEIGHT, LEAST_SPEED, LONGEST_CYCLE, SHUFFLE_CYCLE, Stride};
use crate::gait::by_gait;
use crate::math::GRAVITY;
use crate::math::curve::{mix, smoothstep, soft_min};

/// Fits to the Schwartz 2008 walking data, in the speed over the root of gravity times hip height: the factor and the
/// power that give a step in hip heights, and the duty at rest and its fall.
const STEP_FIT: (f32, f32) = (1.085, 0.425);
const DUTY_FIT: (f32, f32) = (0.665, 0.18);
const WALKING_DUTIES: (f32, f32) = (0.54, 0.63);
/// A slow walk comes up to its longest cycle over this time.
const ROUNDING: f32 = 0.2;

/// A run's cycle at rest and its fall with speed, so that 3 m/s takes about 170 steps a minute.
const RUNNING_CYCLE: (f32, f32) = (0.8, 0.033);
const LEAST_RUNNING_CYCLE: f32 = 0.42;
/// The length of a runner's contact, and its growth with speed, which is slight.
const RUNNING_CONTACT: (f32, f32) = (0.66, 0.04);
const LONGEST_CONTACT: f32 = 0.86;
const RUNNING_DUTIES: (f32, f32) = (0.1, 0.45);
/// On a steep slope a leg reaches the ground over a shorter stretch, so its contact shortens.
const STEEP_SHORTENING: f32 = 1.1;

/// The shares by which steps are shorter sideways and backward.
const SIDEWAYS_SHORTENING: [f32; 2] = [0.42, 0.15];
const BACKWARD_SHORTENING: f32 = 0.17;
/// Over these speeds, steps on the spot become a walk.
const MOVING: (f32, f32) = (0.05, 0.6);

/// A heel rises behind the hip, so a foot spends less of its stance ahead: in a walk, in a jog and in a sprint.
const WALKING_LEAD: f32 = 0.41;
const RUNNING_LEADS: (f32, f32) = (0.29, 0.35);
const SPRINTING: (f32, f32) = (3.5, 7.0);
/// Going backward it is the other way round, up to this.
const MOST_LEAD: f32 = 0.53;
/// How far a leg of short range evens that out.
const EVENING: [f32; 2] = [0.8, 0.5];

/// See [`Stride::shortest`] and [`Stride::easy_swing`].
const SHORTEST: [f32; 2] = [0.56, 0.48];
const EASY_SWING: f32 = 0.36;

impl Stride {
    /// `length` scales the step.
    pub(super) fn on_two(&mut self, going: &Going, length: f32, stroke: f32) {
        let (speed, run) = (going.speed, going.run);
        let ((walk_cycle, walk_duty), (run_cycle, run_duty)) = (walking(speed), running(speed));
        let back = (-self.forward).max(0.0);
        let shortening =
            1.0 - by_gait(SIDEWAYS_SHORTENING, run) * self.sideways.abs() - BACKWARD_SHORTENING * back * back;
        let moving = smoothstep(MOVING.0, MOVING.1, speed);
        self.cycle = mix(SHUFFLE_CYCLE, mix(walk_cycle, run_cycle, run) * shortening * length, moving);
        self.duty = mix(walk_duty, run_duty, run) / (1.0 + STEEP_SHORTENING * going.steepness * run);

        let running_lead = mix(RUNNING_LEADS.0, RUNNING_LEADS.1, smoothstep(SPRINTING.0, SPRINTING.1, speed));
        self.lead = mix(0.5, mix(WALKING_LEAD, running_lead, run), self.forward * self.forward.abs()).min(MOST_LEAD);
        (self.shortest, self.easy_swing) = (by_gait(SHORTEST, run), EASY_SWING);
        if stroke.is_finite() {
            // Legs with less range than a person's use it all, evenly: a walk quickens, and a run's contact shortens.
            let fitting = (stroke / self.contact_length().max(1e-3)).min(1.0);
            (self.cycle, self.duty) = (self.cycle * mix(fitting, 1.0, run), self.duty * mix(1.0, fitting, run));
            self.lead = mix(self.lead, 0.5, by_gait(EVENING, run));
        }
    }
}

/// The cycle and the duty of a walk straight ahead.
fn walking(speed: f32) -> (f32, f32) {
    let speed = speed.max(LEAST_SPEED);
    let froude = speed / (GRAVITY * HIP_HEIGHT).sqrt();
    let step = STEP_FIT.0 * HIP_HEIGHT * libm::powf(froude, STEP_FIT.1);
    let duty = (DUTY_FIT.0 - DUTY_FIT.1 * froude).clamp(WALKING_DUTIES.0, WALKING_DUTIES.1);
    (soft_min(2.0 * step / speed, LONGEST_CYCLE, ROUNDING), duty)
}

/// The same for a run.
fn running(speed: f32) -> (f32, f32) {
    let cycle = (RUNNING_CYCLE.0 - RUNNING_CYCLE.1 * speed).max(LEAST_RUNNING_CYCLE);
    let contact = (RUNNING_CONTACT.0 + RUNNING_CONTACT.1 * speed).min(LONGEST_CONTACT);
    (cycle, (contact / (speed.max(LEAST_SPEED) * cycle)).clamp(RUNNING_DUTIES.0, RUNNING_DUTIES.1))
}
