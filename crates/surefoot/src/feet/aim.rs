//! Keeps a swinging foot's landing up to date, probing again only when the wish has moved.

use glam::Vec3;

use super::fit::fit;
use super::foothold::Foothold;
use super::profile::Profile;
use super::tread::{self, Wish};
use crate::gait::{Spot, Step};
use crate::math::curve::smoothstep;
use crate::math::{level, rotation};
use crate::motion::Sensor;
use crate::rig::FootShape;

/// The landing follows the wish freely until this long before it, and not at all from the second time on.
const COMMITTING: (f32, f32) = (0.2, 0.07);
/// The ground is probed again once the wish has moved or turned this far, but no more often than this.
const STALE_DISTANCE: f32 = 0.04;
const STALE_ANGLE: f32 = 0.15;
const SURVEY_INTERVAL: f32 = 0.07;
/// A change this small is worth one last look.
const LAST_LOOK: f32 = 0.008;
/// Over broken ground a foot keeps its foothold from this long before it lands.
pub(super) const LAST_CHANGE: f32 = 0.15;
/// The ground is also felt this far outside the foot, so that it can swerve round the other.
pub(super) const ROOM_BESIDE: f32 = 0.06;
const FARTHEST: f32 = 0.45;
const WALL_GAP: f32 = 0.06;
const OFF_LINE: f32 = 0.025;
/// The farthest that a landing is moved without changing the step's timing.
const MOST_SHIFT: f32 = 0.33;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aim {
    /// Where the foot is asked to land.
    pub spot: Spot,
    /// From the aim to the drive's wish when last seen, and to where the ground was last probed for it.
    to_wish: Spot,
    to_surveyed: Spot,
    since_survey: f32,
    /// Whether the ground was found even, so that the foothold can slide over it.
    pub even: bool,
}

/// What a survey starts from.
pub(super) struct Outset<'a> {
    pub shape: &'a FootShape,
    pub side: f32,
    /// Where the foot lifted.
    pub from: Vec3,
    /// The way it points now.
    pub from_yaw: f32,
    /// Where the other foot stands or will land.
    pub partner: Vec3,
    /// Whether this swing already has a foothold on real ground.
    pub again: bool,
}

/// A survey's findings.
pub(super) struct Landing {
    pub profile: Profile,
    /// How far the foot reaches behind and ahead of its base, along the profile, as it points now and when it lands.
    pub extents: [(f32, f32); 2],
    pub pace: f32,
}

impl Aim {
    pub fn at(spot: Spot) -> Self {
        Self { spot, ..Self::default() }
    }

    /// Follows the drive's wish, and says whether the ground must be surveyed again. `left` is seconds until arrival.
    pub fn follow(&mut self, step: &Step, left: f32, hold: &mut Foothold) -> bool {
        let freedom = smoothstep(COMMITTING.1, COMMITTING.0, left + 0.5 * step.seconds);
        let to_wish = level(step.landing.position - self.spot.position);
        let to_yaw = rotation::wrapped(step.landing.yaw - self.spot.yaw);
        let (moved, turned) =
            ((to_wish - self.to_wish.position) * freedom, rotation::wrapped(to_yaw - self.to_wish.yaw) * freedom);
        // However late it is, a foot does not land where its leg cannot follow, as after a dead stop.
        let from_hip = level(self.spot.position + moved - step.landing_hip);
        let farthest = FARTHEST.max(level(step.landing.position - step.landing_hip).length());
        let moved = moved
            + (from_hip.clamp_length_max(farthest) - from_hip)
                * f32::from(self.even)
                * smoothstep(0.0, COMMITTING.1, left);
        self.spot = Spot { position: self.spot.position + moved, yaw: self.spot.yaw + turned };
        self.to_wish = Spot { position: to_wish - moved, yaw: to_yaw - turned };
        self.to_surveyed = Spot { position: self.to_surveyed.position - moved, yaw: self.to_surveyed.yaw - turned };
        self.since_survey += step.seconds;
        if self.even {
            hold.slide(moved);
            hold.spot.yaw += turned;
        }

        let stale = (self.to_surveyed.position.length() / STALE_DISTANCE).max(self.to_surveyed.yaw.abs() / STALE_ANGLE);
        let due = self.since_survey > SURVEY_INTERVAL && (stale > 1.0 || hold.surface.is_none());
        if self.even {
            let last_look =
                (left..left + step.seconds).contains(&(COMMITTING.1 + 0.03)) && stale > LAST_LOOK / STALE_DISTANCE;
            last_look || (due && left > LAST_CHANGE)
        } else {
            left > LAST_CHANGE && (due || (hold.surface.is_none() && step.progress < 0.15))
        }
    }

    /// Probes the way to the aim, and puts `hold` on the best ground near it.
    pub fn survey(
        &mut self,
        sensor: &Sensor<'_>,
        outset: &Outset<'_>,
        step: &Step,
        hold: &mut Foothold,
    ) -> Option<Landing> {
        let in_thin_air = |spot: Spot| Foothold::in_thin_air(Spot { position: level(spot.position), ..spot });
        if sensor.ground.is_none() {
            (*hold, self.even) = (in_thin_air(self.spot), true);
            return None;
        }
        let turn = rotation::yaw(self.spot.yaw);
        let (shape, centre) = (outset.shape, turn * outset.shape.centre());
        let way = level(self.spot.position - outset.from);
        let direction = if way.length() > 0.02 { way.normalize() } else { turn * Vec3::Z };
        let own_direction = turn.conjugate() * direction;
        let (reach, half_width) = (shape.reach_along(own_direction), shape.reach_along(Vec3::Y.cross(own_direction)));

        let leeway = step.leeway.dot(direction);
        let paced = leeway > 0.7 * step.leeway.length() && leeway > 0.1;
        let (landing, back) = (
            way.dot(direction),
            if paced { (leeway * (1.0 - step.paces.0) + 0.1).max(MOST_SHIFT) } else { MOST_SHIFT },
        );
        let span = (-reach - 0.03, landing + reach + 0.6 * MOST_SHIFT);
        let mut profile = Profile::scan(sensor, outset.from + centre, direction, span, half_width);
        // A wall that the root has already passed is one that the host lets it through.
        let wall = profile
            .stop_at_wall(sensor, profile.along(Vec3::ZERO).max(0.0))
            .map_or(f32::INFINITY, |wall| wall - reach - WALL_GAP);
        let partner = profile.along(outset.partner + centre);
        let slope = profile.slope_between(partner.min(landing - 0.3), landing + reach);
        let shortening = if paced && !outset.again { slope_pace(slope).max(step.paces.0) } else { 1.0 };
        self.spot.position += step.leeway * (shortening - 1.0);
        let landing = landing + leeway * (shortening - 1.0);
        let wish = Wish {
            landing: landing.min(wall),
            reach,
            partner,
            soonest: paced.then_some(partner + step.shortest),
            chosen: outset.again.then(|| profile.along(hold.spot.position + centre)),
            range: (-back, MOST_SHIFT),
        };

        // Ground that was there a moment ago is believed over one survey that misses it.
        let found = tread::choose(&profile, &wish)
            .or_else(|| Some((wish.landing, profile.footing_at(wish.landing)?)))
            .map(|(along, height)| {
                let position = (self.spot.position + direction * (along - landing)).with_y(height);
                fit(sensor, shape, Spot { position, ..self.spot }, true)
            });
        if found.is_some() || !outset.again || self.to_surveyed.position.length() > MOST_SHIFT {
            *hold = found.unwrap_or(in_thin_air(self.spot));
        }

        let shift = level(hold.spot.position - self.spot.position);
        self.even = hold.surface.is_some() && profile.is_even() && shift.length() < 1e-4;
        let pace =
            if paced { (shortening + shift.dot(direction) / leeway).clamp(step.paces.0, step.paces.1) } else { 1.0 };
        // The drive will retime the step, which moves its wish by this much.
        self.spot.position += step.leeway * (pace - shortening);
        (self.to_surveyed, self.since_survey) = (Spot::default(), 0.0);
        // A foothold that was moved aside is reached along another line.
        let way = level(hold.spot.position - outset.from);

        if shift.reject_from_normalized(direction).length() > OFF_LINE && way.length() > OFF_LINE {
            let reach = shape.half_size().length();
            profile = Profile::scan(
                sensor,
                outset.from + centre,
                way.normalize(),
                (-reach, way.length() + reach),
                half_width,
            );
        }
        let extents = [outset.from_yaw, hold.spot.yaw].map(|yaw| {
            let own_direction = rotation::yaw(-yaw) * profile.direction;
            let (middle, reach) = (shape.centre().dot(own_direction), shape.reach_along(own_direction));
            (middle - reach, middle + reach)
        });
        let outward = (turn * Vec3::X * outset.side).reject_from_normalized(profile.direction) * ROOM_BESIDE;
        let between = (profile.along(outset.from) + extents[0].1, profile.along(hold.spot.position) + extents[1].0);
        profile.feel_sides(sensor, between, half_width, outward);
        Some(Landing { profile, extents, pace })
    }
}

/// People shorten their steps on a slope, and more going down than up.
fn slope_pace(slope: f32) -> f32 {
    const GENTLE: f32 = 0.15;
    const LEAST: f32 = 0.74;
    let steepness = (slope * slope - GENTLE * GENTLE).max(0.0) * if slope < 0.0 { 1.8 } else { 1.1 };
    (1.0 + steepness).recip().max(LEAST)
}
