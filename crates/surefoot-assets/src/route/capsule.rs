//! The height of a character controller over the ground.

use surefoot::Ground;
use surefoot::ground::Probe;

use crate::{GRAVITY, Terrain};

/// In legs: 30 cm for a person, as in most games.
const RADIUS: f64 = 0.3 / crate::STANDARD_LEG;
/// The highest step up or down, in legs.
const STEP: f64 = 0.6;
/// The space that a standing body needs, in legs.
const HEAD_ROOM: f64 = 2.0;
/// Metres from height 0 within which ground is looked for.
const REACH: f64 = 2e4;
/// The most surfaces, one above another, among which a floor is chosen.
const MOST_STOREYS: usize = 512;
/// In legs: surfaces that are closer than this count as one, and a cast is within this of the triangle that it hit.
const THINNEST_SLAB: f64 = 0.02;
const SAME_FLOOR: f64 = 0.05;
/// Shares of the radius: beside a wall the full capsule does not fit, so a thinner one is tried.
const GIRTHS: [f64; 2] = [1.0, 0.4];
/// In legs. A short ray is exact where a long one is not, and is nearly always enough.
const SHORT_RAY: f64 = 4.0;
const DOWN: [f32; 3] = [0.0, -1.0, 0.0];

/// A capsule that rolls over edges, keeps to its own floor, and falls from ledges.
#[derive(Debug)]
pub(super) struct Capsule<'a, G: ?Sized> {
    ground: &'a G,
    leg: f64,
    /// Of its lowest point.
    pub height: f64,
    /// Metres a second, while nothing holds it up.
    fall: Option<f64>,
    /// How far it is above where it would rest.
    pub clearance: f64,
}

impl<'a, G: Ground + ?Sized> Capsule<'a, G> {
    pub fn new(ground: &'a G, leg: f64) -> Self {
        Self { ground, leg, height: 0.0, fall: None, clearance: 0.0 }
    }

    /// Puts it on the lowest floor that has head room. False if there is no floor.
    pub fn place(&mut self, at: [f64; 2], solids: Option<&Terrain>) -> bool {
        let surfaces = self.surfaces(at);
        let roofs = std::iter::once(f64::INFINITY).chain(surfaces.iter().copied());
        let rooms = surfaces.iter().zip(roofs).filter(|&(floor, roof)| roof - floor >= HEAD_ROOM * self.leg);
        let floors: Vec<f64> = rooms.map(|(&floor, _)| floor).collect();
        // This looks at every triangle, so it is done only where there is a choice.
        let solids = solids.filter(|_| floors.len() > 1);
        let tops: Vec<f64> = solids.iter().flat_map(|terrain| terrain.tops(at[0], at[1])).collect();
        let faces_up = |floor: &&f64| tops.iter().any(|top| (top - **floor).abs() < SAME_FLOOR * self.leg);
        let Some(&floor) = floors.iter().rfind(faces_up).or(floors.last()) else { return false };
        (self.height, self.fall) = (floor, None);
        self.slide_to(at, 0.0)
    }

    /// Moves it along the ground. False if there is nothing under it.
    pub fn slide_to(&mut self, at: [f64; 2], dt: f64) -> bool {
        let step = STEP * self.leg;
        let floor = self.surface_below(at, self.height + step);
        // With nothing underfoot, a surface too low to be a ceiling is a high step.
        let high_step = || self.surface_below(at, self.height + HEAD_ROOM * self.leg);
        let Some(rest) = self.rest(at, floor).or_else(high_step) else { return false };
        let is_over_drop = floor.is_some_and(|floor| floor < self.height - step);
        if dt > 0.0 && (is_over_drop || self.fall.is_some()) {
            let speed = self.fall.unwrap_or(0.0);
            let height = (self.height - (speed + 0.5 * GRAVITY * dt) * dt).max(rest);
            let held_back = ((self.height - height) / dt).max(0.0);
            self.fall = if height > rest { Some(speed + GRAVITY * dt) } else { is_over_drop.then_some(held_back) };
            self.height = height;
        } else {
            self.height = rest;
        }
        self.clearance = self.height - rest;
        true
    }

    /// Holds it at a height that the route gives. False if there is nothing under it.
    pub fn carry_to(&mut self, at: [f64; 2], height: f64, dt: f64) -> bool {
        let descent = if dt > 0.0 { (self.height - height) / dt } else { 0.0 };
        self.height = height;
        let rest = self.rest(at, self.surface_below(at, height + STEP * self.leg));
        self.clearance = rest.map_or(f64::INFINITY, |rest| height - rest);
        self.fall = (self.clearance > STEP * self.leg).then_some(descent);
        rest.is_some()
    }

    /// The lowest of all surfaces at a place.
    pub fn lowest_surface(&self, at: [f64; 2]) -> Option<f64> {
        self.surfaces(at).pop()
    }

    /// The height at which it would rest: on the floor under its middle, or on an edge beside that.
    fn rest(&self, [x, z]: [f64; 2], floor: Option<f64>) -> Option<f64> {
        let highest = self.height + STEP * self.leg;
        let on_edge = GIRTHS.into_iter().find_map(|share| {
            let radius = share * RADIUS * self.leg;
            let probe = Probe::sphere([x, highest + radius, z], DOWN, (2.0 * STEP * self.leg) as f32, radius as f32);
            let [hit_x, hit_y, hit_z] = self.ground.cast(&probe)?.point;
            let aside_squared = (hit_x - x).powi(2) + (hit_z - z).powi(2);
            (hit_y <= highest).then(|| hit_y + (radius * radius - aside_squared).max(0.0).sqrt() - radius)
        });
        floor.into_iter().chain(on_edge).reduce(f64::max)
    }

    fn surface_below(&self, [x, z]: [f64; 2], from: f64) -> Option<f64> {
        let cast = |length: f64| self.ground.cast(&Probe::ray([x, from, z], DOWN, length as f32));
        cast(SHORT_RAY * self.leg).or_else(|| cast(2.0 * REACH)).map(|hit| hit.point[1])
    }

    /// Every surface at a place, from the top down.
    fn surfaces(&self, at: [f64; 2]) -> Vec<f64> {
        let next = |above: &f64| self.surface_below(at, above - THINNEST_SLAB * self.leg);
        std::iter::successors(self.surface_below(at, REACH), next).take(MOST_STOREYS).collect()
    }
}
