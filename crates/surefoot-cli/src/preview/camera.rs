//! A three-quarter camera that follows the character.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DVec3, DVec4};
use surefoot::Ground;
use surefoot::ground::Probe;

use super::actor::Extent;
use super::film::Shot;

/// The distance from the eye to the picture, in picture heights.
const FOCAL_LENGTH: f64 = 2.0;
/// Seconds over which the camera smooths the root's travel, its height and its heading, and opens a cutaway.
const SMOOTHING: [f64; 4] = [0.2, 0.25, 0.7, 0.12];
/// The distance travelled, in units, in which the camera swings most of the way to the character's facing.
const SWING_DISTANCE: f64 = 0.5;
/// Scenery within this many units of the character is what it walks on, and is never cut away.
const CUT_MARGIN: f64 = 0.4;
/// The slope, toward the eye, of the plane above which scenery is cut away. It is under the line of sight to the feet.
const CUT_SLOPE: f64 = 0.3;
/// The slope of the cut to either side, which spares the stairs that the character is climbing.
const CUT_SIDE_SLOPE: f64 = 0.7;
/// Units above the character's feet at which the cut starts, which spares the floor.
const CUT_HEIGHT: f64 = 0.1;
/// How many units higher the cut lies as a cutaway starts to open.
const CUT_RISE: f64 = 3.0;
/// The view is at least this many of the character's radii wide, so that a long body fits with a margin.
const LEAST_WIDTH: f64 = 2.2;

/// How much of the character a picture shows.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// In pixels.
    pub size: [usize; 2],
    /// The height of the view at the character, where the character's own is 1.8.
    view: f64,
    /// The share of the character's height at which the camera aims: low, so that the feet have room.
    aim: f64,
    /// Radians round from the character's front to its right. Much under 1.25, and stairs hide the feet that climb them.
    azimuth: f64,
    /// Radians above the horizontal.
    elevation: f64,
}

impl Framing {
    pub const fn body(size: [usize; 2]) -> Self {
        Self { size, view: 2.75, aim: 0.43, azimuth: 1.25, elevation: 0.29 }
    }

    pub const fn legs(size: [usize; 2]) -> Self {
        Self { size, view: 1.5, aim: 0.22, azimuth: 1.55, elevation: 0.15 }
    }
}

/// The view of one frame. Pictures are drawn in stage space: from `origin`, in lengths of `unit`, along the world's axes.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// A point in the world at the character's feet.
    pub origin: DVec3,
    /// Metres.
    pub unit: f64,
    pub eye: DVec3,
    /// Columns that point right, down and ahead in the picture.
    pub axes: DMat3,
    /// In picture heights.
    pub focal_length: f64,
    /// From 0, with nothing cut away, to 1.
    cutaway: f64,
}

impl Camera {
    fn new(origin: DVec3, heading: f64, extent: &Extent, framing: Framing) -> Self {
        let (unit, [width, height]) = (extent.unit(), framing.size);
        let ((sin, cos), (rise, level)) = ((heading - framing.azimuth).sin_cos(), framing.elevation.sin_cos());
        let (back, right) = (DVec3::new(sin * level, rise, cos * level), DVec3::new(cos, 0.0, -sin));
        let view = framing.view.max(LEAST_WIDTH * extent.radius / unit * height as f64 / width as f64);
        let eye = DVec3::Y * framing.aim * extent.height / unit + back * view * FOCAL_LENGTH;
        let axes = DMat3::from_cols(right, right.cross(back), -back);
        Self { origin, unit, eye, axes, focal_length: FOCAL_LENGTH, cutaway: 0.0 }
    }

    /// A direction toward the sun that lights this view well: high, from the character's front.
    pub fn sun(&self) -> DVec3 {
        (DVec3::Y * 1.25 + self.axes.x_axis * 0.8 + self.toward_eye() * 0.35).normalize()
    }

    /// Scenery on the positive side of all these planes is cut away, so that walls and ceilings hide nothing.
    pub fn cut(&self) -> Option<[DVec4; 4]> {
        let (near, right, floor) = (self.toward_eye(), self.axes.x_axis, CUT_HEIGHT + CUT_RISE * (1.0 - self.cutaway));
        let above = |rising: DVec3| (DVec3::Y - rising).extend(-floor);
        let [ahead, behind] = [CUT_SIDE_SLOPE, -CUT_SIDE_SLOPE].map(|slope| above(right * slope));
        (self.cutaway > 0.01).then(|| [near.extend(-CUT_MARGIN), above(near * CUT_SLOPE), ahead, behind])
    }

    fn toward_eye(&self) -> DVec3 {
        self.eye.with_y(0.0).normalize()
    }

    fn is_blocked(&self, extent: &Extent, ground: &dyn Ground) -> bool {
        let tall = extent.height / self.unit;
        [[0.0, 0.2], [0.0, tall], [-0.5, tall.max(1.2) / 2.0], [0.5, tall.max(1.2) / 2.0]].into_iter().any(|[x, y]| {
            let sight = self.axes.x_axis * x + DVec3::Y * y - self.eye;
            let (eye, length) = (self.origin + self.eye * self.unit, (sight.length() - CUT_MARGIN) * self.unit);
            ground.cast(&Probe::ray(eye.into(), sight.normalize().as_vec3().into(), length as f32)).is_some()
        })
    }
}

/// A camera for each shot. If they make a moving picture, the camera glides, and holds still for a turn on the spot.
pub fn follow(shots: &[Shot], extent: &Extent, framing: Framing, is_moving: bool, ground: &dyn Ground) -> Vec<Camera> {
    let mut cameras = Vec::with_capacity(shots.len());
    for take in shots.chunk_by(|a, b| is_moving && a.take == b.take) {
        let interval = take.get(1).map_or(1.0, |second| second.time - take[0].time) / extent.unit().sqrt();
        let [travel, height, turn, opening] = SMOOTHING.map(|seconds| seconds / interval);
        let along = |axis: usize| take.iter().map(|shot| shot.root.position[axis]).collect::<Vec<_>>();
        let [x, y, z] = [(0, travel), (1, height), (2, travel)].map(|(axis, spread)| smooth(&along(axis), spread));
        let headings = smooth(&headings(take, extent.unit()), turn);
        let views = (0..take.len()).map(|i| Camera::new(DVec3::new(x[i], y[i], z[i]), headings[i], extent, framing));
        let views: Vec<Camera> = views.collect();
        let blocked: Vec<bool> = views.iter().map(|view| view.is_blocked(extent, ground)).collect();
        // The cutaway opens early, so that it is fully open by the time that it is needed.
        let lead = (3.0 * opening).ceil() as usize;
        let is_near_block =
            |i: usize| blocked[i.saturating_sub(lead)..].iter().take(lead + 1 + i.min(lead)).any(|&b| b);
        let cutaways = smooth(&(0..take.len()).map(|i| f64::from(is_near_block(i))).collect::<Vec<_>>(), opening);
        cameras.extend(views.into_iter().zip(cutaways).map(|(view, cutaway)| Camera { cutaway, ..view }));
    }
    cameras
}

/// The character's yaw, unwound, and followed only as it travels.
fn headings(take: &[Shot], unit: f64) -> Vec<f64> {
    let (mut heading, mut place) = (f64::from(take[0].yaw), DVec3::from(take[0].root.position));
    let follow = |shot: &Shot| {
        let travel = place.distance(shot.root.position.into()) / unit;
        heading += ((f64::from(shot.yaw) - heading + PI).rem_euclid(TAU) - PI) * (travel / SWING_DISTANCE).min(1.0);
        place = shot.root.position.into();
        heading
    };
    take.iter().map(follow).collect()
}

/// A Gaussian blur of `spread` samples. It narrows at the ends, so that a steady motion has no lag there.
fn smooth(values: &[f64], spread: f64) -> Vec<f64> {
    let blurred = |middle: usize| {
        let reach = ((3.0 * spread) as usize).min(middle).min(values.len() - 1 - middle);
        let weight = |i: usize| (-4.5 * (i.abs_diff(middle) as f64 / (reach + 1) as f64).powi(2)).exp();
        let window = middle - reach..=middle + reach;
        let change: f64 = window.clone().map(|i| (values[i] - values[middle]) * weight(i)).sum();
        values[middle] + change / window.map(weight).sum::<f64>()
    };
    (0..values.len()).map(blurred).collect()
}
