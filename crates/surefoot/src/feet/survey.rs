//! Probes the way to a landing, and finds the best foothold near it.

use glam::Vec3;

use super::fit::{Freedom, fit};
use super::foothold::Foothold;
use super::ledge::{Midline, draw_in};
use super::profile::Profile;
use super::tread::{self, Wish};
use crate::gait::{Spot, Step};
use crate::math::{Yaw, level};
use crate::motion::Sensor;
use crate::rig::Limb;

/// The farthest that a landing is moved without changing the step's timing.
pub(super) const MOST_SHIFT: f32 = 0.33;
/// The ground is also felt this far outside the foot, so that it can swerve round the other.
const ROOM_BESIDE: f32 = 0.06;
/// The line is probed this far behind the foot, and beyond its landing.
const SPAN: (f32, f32) = (0.03, 0.2);
/// The room left between a landing and a wall.
const WALL_GAP: f32 = 0.06;
/// How far at a time a sprawling leg's landing is drawn back, and how many times.
const DRAWING_BACK: (f32, u8) = (0.04, 20);
/// A distance under this has no direction worth following.
const OFF_LINE: f32 = 0.025;
/// The ground sets the pace only of a step that goes at least this much the body's way, and can move this far.
const LEAST_ALIGNMENT: f32 = 0.7;
const LEAST_LEEWAY: f32 = 0.1;
/// A foot points along its way if the cosine between them is more than this.
const POINTING_ALONG: f32 = 0.95;
/// A slope is judged over at least this distance.
pub(super) const SLOPE_BASE: f32 = 0.3;

/// A landing within this of the other foot, across and along, crowds it. That counts as this many times as far out of reach.
const CROWDED_ACROSS: f32 = 0.13;
const CROWDED_ALONG: f32 = 0.3;
const CROWDING_COST: f32 = 3.0;

/// A stride is astray that lands farther than this beside its hip, or behind it. That counts this many times.
const MAX_WIDE: f32 = 0.16;
const MAX_BEHIND: f32 = 0.05;
const ASTRAY_COST: f32 = 2.0;

/// A step to be surveyed.
pub(super) struct Surveyor<'a> {
    pub sensor: &'a Sensor<'a>,
    pub limb: &'a Limb,
    pub step: &'a Step,
    /// Where the foot lifted, and the way it points now.
    pub from: Spot,
    pub aim: Spot,
    /// Where the other foot stands or will land.
    pub partner: Vec3,
    /// The foothold on real ground that this swing already has.
    pub chosen: Option<Foothold>,
    /// A runner's foot is lifted high enough to need no look to either side.
    pub running: bool,
    /// Whether the foot will soon move on, and so may hang over an edge.
    pub passing: bool,
    /// From the midline to its hip.
    pub hip_width: f32,
    /// Ground that is lower than this is passed over for any under the body.
    pub max_drop: f32,
}

/// What was found.
pub(super) struct Survey {
    /// `None` if there is no ground to land on.
    pub hold: Option<Foothold>,
    /// Whether the foothold is just where it was asked for, on ground that it could slide over.
    pub even: bool,
    /// The factor by which the step should be made longer.
    pub pace: f32,
    pub profile: Profile,
    pub running: bool,
    /// From the lift to the foothold.
    pub way: Vec3,
    /// How far the foot reaches behind and ahead of its base along the profile, as it points now and when it lands.
    pub extents: [(f32, f32); 2],
}

impl Surveyor<'_> {
    pub fn survey(&self) -> Survey {
        let step = self.step;
        let spot = Spot { position: self.aim.position.with_y(self.from.position.y.max(self.partner.y)), ..self.aim };
        let facing = step.facing;
        let midline = Midline { point: step.landing_hip - facing.left() * self.limb.side * self.hip_width, facing };
        let shift = draw_in(self.sensor, self.limb, spot, midline, self.partner, self.max_drop);
        let aim = Spot { position: self.aim.position + shift, ..self.aim };
        let mut survey = Self { aim, ..*self }.along_line(shift != Vec3::ZERO);
        survey.even &= shift == Vec3::ZERO;
        survey
    }

    fn along_line(&self, is_drawn_in: bool) -> Survey {
        let (shape, step, turn) = (&self.limb.shape, self.step, Yaw::new(self.aim.yaw));
        let way = level(self.aim.position - self.from.position);
        let direction = if way.length() > OFF_LINE { way.normalize() } else { turn * Vec3::Z };
        let (landing, reach) = (way.dot(direction), shape.reach_along(turn.inverse() * direction));
        let mut profile = self.scan(direction, (-reach - SPAN.0, landing + reach + SPAN.1));

        let leeway = Some(step.leeway.dot(direction))
            .filter(|&along| along > LEAST_LEEWAY.max(LEAST_ALIGNMENT * step.leeway.length()));
        let partner = profile.along(self.partner + self.centre());
        let slope = profile.slope_between(partner.min(landing - SLOPE_BASE), landing + reach);
        let shortening =
            if leeway.is_some() && self.chosen.is_none() { slope_pace(slope).max(step.paces.0) } else { 1.0 };
        let asked = self.aim.position + step.leeway * (shortening - 1.0);
        let landing = profile.along(asked + self.centre());

        // A wall that the root has already passed is one that the host lets it through.
        let wall = profile.stop_at_wall(self.sensor, profile.along(Vec3::ZERO).max(0.0));
        let stretch = |along: f32, height: f32| self.stretch((asked + direction * (along - landing)).with_y(height));
        let nearest = wall.map_or(landing, |wall| landing.min(wall - reach - WALL_GAP));
        // Up a steep face or down one, a sprawling leg is drawn back to where it can stand.
        let is_good =
            |&along: &f32| profile.footing_at(along).is_some_and(|height| stretch(along, height) < DRAWING_BACK.0);
        let drawn =
            (0..DRAWING_BACK.1 * u8::from(self.limb.sprawls)).map(|tries| nearest - DRAWING_BACK.0 * f32::from(tries));
        let wish = Wish {
            stretch: &stretch,
            landing: drawn.take_while(|&along| along >= nearest.min(-MOST_SHIFT)).find(is_good).unwrap_or(nearest),
            reach,
            ball: (turn.ahead().dot(direction) > POINTING_ALONG).then(|| shape.rocker.ball.z - shape.centre().z),
            progress: step.progress,
            partner,
            soonest: leeway.map(|_| partner + step.shortest),
            chosen: self.chosen.map(|hold| profile.along(hold.spot.position + self.centre())),
            range: match leeway {
                Some(leeway) => (-(leeway * (1.0 - step.paces.0) + LEAST_LEEWAY).max(MOST_SHIFT), MOST_SHIFT),
                // Its line meets the edge at a slant, and says little of the room there.
                None if is_drawn_in => (0.0, 0.0),
                None => (-MOST_SHIFT, MOST_SHIFT),
            },
        };
        let place = tread::choose(&profile, &wish).or_else(|| Some((wish.landing, profile.footing_at(wish.landing)?)));
        let hold = place.map(|(along, height)| {
            let position = (asked + direction * (along - landing)).with_y(height);
            fit(
                self.sensor,
                shape,
                Spot { position, ..self.aim },
                if self.passing { Freedom::Passing } else { Freedom::Standing },
            )
        });

        let reached = hold.map_or(asked, |hold| hold.spot.position);
        let (shift, way) = (level(reached - asked), level(reached - self.from.position));
        let even = hold.is_some_and(|hold| hold.surface.is_some()) && profile.is_even() && shift.length() < 1e-4;
        let pace =
            leeway.map_or(1.0, |leeway| (shortening + shift.dot(direction) / leeway).clamp(step.paces.0, step.paces.1));
        // A foothold that was moved aside is reached along another line.
        if shift.reject_from_normalized(direction).length() > OFF_LINE && way.length() > OFF_LINE {
            let reach = shape.half_size().length();
            profile = self.scan(way.normalize(), (-reach, way.length() + reach));
        }
        let extents = [self.from.yaw, self.aim.yaw].map(|yaw| {
            let own_direction = Yaw::new(-yaw) * profile.direction;
            let (middle, reach) = (shape.centre().dot(own_direction), shape.reach_along(own_direction));
            (middle - reach, middle + reach)
        });
        if !self.running {
            let outward = (turn * Vec3::X * self.limb.side).reject_from_normalized(profile.direction) * ROOM_BESIDE;
            let between = (profile.along(self.from.position) + extents[0].1, profile.along(reached) + extents[1].0);
            profile.feel_sides(self.sensor, between, self.half_width(profile.direction), outward);
        }
        Survey { hold, even, pace, profile, running: self.running, way: reached - self.from.position, extents }
    }

    /// By how much a landing is out of easy reach. A body on sprawling legs is too low to dip for one.
    fn stretch(&self, landing: Vec3) -> f32 {
        let (limb, rise) = (self.limb, (landing.y - self.partner.y).abs() - self.step.most_rise);
        let hip = self.step.landing_hip.with_y(limb.rest_hip.y - limb.rest_ankle.y);
        let between = self.step.facing.inverse() * (landing - self.partner);
        let crowded = CROWDING_COST * (CROWDED_ACROSS - between.x * limb.side).min(CROWDED_ALONG - between.z.abs());
        if limb.sprawls {
            rise.max(hip.distance(landing) - limb.length)
        } else {
            rise.max(crowded).max(self.astray(landing))
        }
    }

    /// By how much a landing is wide of its hip's line of travel, or behind the hip. It would bear no weight there.
    fn astray(&self, landing: Vec3) -> f32 {
        let (way, from_hip) = (self.step.leeway.normalize_or_zero(), landing - self.step.landing_hip);
        let beyond = (from_hip.dot(Vec3::Y.cross(way)).abs() - MAX_WIDE).max(-from_hip.dot(way) - MAX_BEHIND);
        ASTRAY_COST * beyond
    }

    /// From the foot's base to the middle of its sole, which is what the line runs through.
    fn centre(&self) -> Vec3 {
        Yaw::new(self.aim.yaw) * self.limb.shape.centre()
    }

    fn half_width(&self, direction: Vec3) -> f32 {
        self.limb.shape.reach_along(Yaw::new(-self.aim.yaw) * Vec3::Y.cross(direction))
    }

    fn scan(&self, direction: Vec3, span: (f32, f32)) -> Profile {
        Profile::scan(self.sensor, self.from.position + self.centre(), direction, span, self.half_width(direction))
    }
}

/// People shorten their steps on a slope, and more going down than up.
fn slope_pace(slope: f32) -> f32 {
    /// Slopes under this change nothing. The rest are how fast steps shorten beyond it, and the least pace.
    const GENTLE: f32 = 0.15;
    const UP: f32 = 1.1;
    const DOWN: f32 = 1.8;
    const LEAST: f32 = 0.74;
    let steepness = (slope * slope - GENTLE * GENTLE).max(0.0) * if slope < 0.0 { DOWN } else { UP };
    (1.0 + steepness).recip().max(LEAST)
}
