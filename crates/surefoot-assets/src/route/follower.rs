//! Plays a route one frame at a time, as a game's controller would.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Quat};
use surefoot::{Ground, Input, WorldTransform};

use super::capsule::Capsule;
use super::{Route, RouteError, RouteFault, Waypoint};
use crate::{STANDARD_LEG, Terrain};

/// Legs a second below which the character keeps its heading.
const STILL: f64 = 0.04;
/// The fastest that a person turns to face their travel, in radians a second.
const TURN_RATE: f64 = TAU;
/// The end of a turn is eased: what is left of it shrinks by e in this many seconds.
const TURN_EASE: f64 = 0.08;
/// The longest move between two looks at the ground, in seconds and in legs, so that no frame rate skips a stair.
const LONGEST_MOVE: (f64, f64) = (1.0 / 59.0, 0.15);
/// Bounds the work for a row that is absurdly far from the last.
const MOST_MOVES: f64 = 4096.0;
/// Legs of clearance past which the character is in the air.
const AIRBORNE: f64 = 0.04;

/// The root at one moment of a [`Route`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RouteFrame {
    /// Seconds on the route's clock.
    pub time: f64,
    /// Seconds since the frame before; 0 for the first.
    pub dt: f32,
    /// Metres.
    pub position: [f64; 3],
    /// Radians, from -π to π: 0 faces +Z, and a quarter turn +X.
    pub yaw: f32,
    /// What the route says of being on the ground, if it says.
    pub grounded: Option<bool>,
    /// Whether the character is meant to be in the air: as the route says, or else by the root's height.
    pub airborne: bool,
    /// Whether the sprint button is held.
    pub sprint: bool,
    /// From 0, upright, to 1.
    pub crouch: f32,
    /// A point for the head to turn to.
    pub look_at: Option<[f64; 3]>,
    /// Whether a teleport has happened since the frame before.
    pub teleport: bool,
}

impl RouteFrame {
    /// The root of a model that the rotation `facing_correction` turns upright and toward +Z.
    pub fn root(&self, facing_correction: [f32; 4]) -> WorldTransform {
        let rotation = Quat::from_rotation_y(self.yaw) * Quat::from_array(facing_correction);
        WorldTransform { position: self.position, rotation: rotation.to_array() }
    }

    /// All that it tells a character whose root is [`Self::root`].
    pub fn input(&self, facing_correction: [f32; 4]) -> Input<'static> {
        let input =
            Input::at(self.root(facing_correction)).sprint(self.sprint).crouch(self.crouch).reset(self.teleport);
        self.look_at.into_iter().fold(self.grounded.into_iter().fold(input, Input::grounded), Input::look_at)
    }
}

/// The frames of a route over a ground, from [`Route::follow`]. It ends after an error.
#[derive(Debug)]
pub struct Follower<'a, G: ?Sized> {
    route: &'a Route,
    solids: Option<&'a Terrain>,
    capsule: Capsule<'a, G>,
    leg: f64,
    fps: f64,
    frames: std::ops::Range<usize>,
    /// The last row reached.
    row: usize,
    time: f64,
    place: DVec2,
    yaw: f64,
    wanted_yaw: f64,
}

impl<'a, G: Ground + ?Sized> Follower<'a, G> {
    pub(super) fn new(route: &'a Route, ground: &'a G, leg: f64, fps: f64) -> Self {
        Self {
            route,
            solids: None,
            capsule: Capsule::new(ground, leg),
            leg,
            fps,
            frames: 0..route.frame_count(fps),
            row: 0,
            time: 0.0,
            place: DVec2::ZERO,
            yaw: 0.0,
            wanted_yaw: 0.0,
        }
    }

    /// Gives the triangles of the ground. Their winding tells a floor from the underside of a thick solid, which casts
    /// cannot, so that a route with no `y` does not start inside one.
    #[must_use]
    pub fn solids(self, terrain: &'a Terrain) -> Self {
        Self { solids: Some(terrain), ..self }
    }

    fn frame(&mut self, index: usize) -> Result<RouteFrame, RouteError> {
        let (rows, before) = (self.route.waypoints(), self.time);
        let time = if self.frames.is_empty() { self.route.duration() } else { index as f64 / self.fps };
        if index == 0 {
            self.appear()?;
        }
        let mut teleport = false;
        while let Some(next) = rows.get(self.row + 1) {
            self.travel(next, time.min(next.t))?;
            // Rounding must not put a row that falls on a frame into the next one.
            if next.t > time + 1e-9 {
                break;
            }
            self.row += 1;
            if next.teleport {
                teleport = true;
                self.appear()?;
            }
        }
        let Waypoint { t, grounded, sprint, crouch, look_at, .. } = rows[self.row];
        let moved = |point: [f64; 3]| match rows.get(self.row + 1) {
            Some(&Waypoint { t: end, look_at: Some(next), teleport: false, .. }) if end > t => {
                DVec3::from(point).lerp(next.into(), ((time - t) / (end - t)).max(0.0)).into()
            }
            _ => point,
        };
        Ok(RouteFrame {
            time,
            dt: (time - before) as f32,
            position: [self.place.x, self.capsule.height, self.place.y],
            yaw: shorter_way(self.yaw) as f32,
            grounded,
            airborne: grounded.map_or(self.capsule.clearance > AIRBORNE * self.leg, |grounded| !grounded),
            sprint,
            crouch,
            look_at: look_at.map(moved),
            teleport,
        })
    }

    /// Starts afresh at the present row, facing the way that it will first go.
    fn appear(&mut self) -> Result<(), RouteError> {
        let rows = &self.route.waypoints()[self.row..];
        let mut ahead = rows.windows(2).take_while(|pair| !pair[1].teleport);
        let first_way = || ahead.find_map(|pair| pair[1].yaw.map(f64::from).or(self.heading(&pair[0], &pair[1])));
        self.yaw = rows[0].yaw.map(f64::from).or_else(first_way).unwrap_or(self.yaw);
        (self.wanted_yaw, self.place) = (self.yaw, place_of(&rows[0]));
        let has_ground = match rows[0].y {
            Some(y) => self.capsule.carry_to(self.place.into(), y, 0.0) || rows[0].grounded == Some(false),
            None => self.capsule.place(self.place.into(), self.solids),
        };
        if has_ground { Ok(()) } else { Err(self.lost(self.row)) }
    }

    /// Goes toward the next row until the time `end`.
    fn travel(&mut self, next: &Waypoint, end: f64) -> Result<(), RouteError> {
        let from = &self.route.waypoints()[self.row];
        let to = &if next.teleport { Waypoint { t: next.t, ..*from } } else { *next };
        let (start, span) = (self.time, to.t - from.t);
        if end <= start {
            return Ok(());
        }
        let share_at = |time: f64| if span > 0.0 { ((time - from.t) / span).clamp(0.0, 1.0) } else { 0.0 };
        let distance = place_of(from).distance(place_of(to)) * (share_at(end) - share_at(start));
        let moves = ((end - start) / LONGEST_MOVE.0).max(distance / (LONGEST_MOVE.1 * self.leg)).ceil().min(MOST_MOVES);
        let dt = (end - start) / moves;
        for left in (0..moves as usize).rev() {
            self.time = end - dt * left as f64;
            let share = share_at(self.time);
            self.place = place_of(from).lerp(place_of(to), share);
            self.turn(from, to, share, dt);
            let has_ground = match from.y.zip(to.y) {
                Some((low, high)) => {
                    let is_leaping = from.grounded == Some(false) || to.grounded == Some(false);
                    self.capsule.carry_to(self.place.into(), low + (high - low) * share, dt) || is_leaping
                }
                None => self.capsule.slide_to(self.place.into(), dt),
            };
            if !has_ground {
                return Err(self.lost(self.row + 1));
            }
        }
        Ok(())
    }

    fn turn(&mut self, from: &Waypoint, to: &Waypoint, share: f64, dt: f64) {
        match (from.yaw.map(f64::from), to.yaw.map(f64::from)) {
            (Some(from), Some(to)) => self.yaw = from + shorter_way(to - from) * share,
            (None, Some(yaw)) => self.yaw += shorter_way(yaw - self.yaw) * dt / (to.t - self.time + dt),
            (_, None) => {
                self.wanted_yaw = self.heading(from, to).filter(|_| share > 0.0).unwrap_or(self.wanted_yaw);
                let dt = dt / (self.leg / STANDARD_LEG).sqrt();
                let eased = shorter_way(self.wanted_yaw - self.yaw) * (1.0 - libm::exp(-dt / TURN_EASE));
                self.yaw += eased.clamp(-TURN_RATE * dt, TURN_RATE * dt);
                return;
            }
        }
        self.wanted_yaw = self.yaw;
    }

    fn heading(&self, from: &Waypoint, to: &Waypoint) -> Option<f64> {
        let travel = place_of(to) - place_of(from);
        (travel.length() > STILL * self.leg * (to.t - from.t)).then(|| libm::atan2(travel.x, travel.y))
    }

    fn lost(&self, row: usize) -> RouteError {
        let (time, [x, z]) = (self.time, self.place.into());
        let fault = match self.capsule.lowest_surface([x, z]) {
            Some(surface) => RouteFault::UnderTerrain { time, x, z, depth: surface - self.capsule.height },
            None => RouteFault::LeavesTerrain { time, x, z },
        };
        RouteError { row, time, fault }
    }
}

impl<G: Ground + ?Sized> Iterator for Follower<'_, G> {
    type Item = Result<RouteFrame, RouteError>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.frames.next()?;
        Some(self.frame(index).inspect_err(|_| self.frames = 0..0))
    }
}

fn place_of(row: &Waypoint) -> DVec2 {
    DVec2::new(row.x, row.z)
}

/// The same angle, from -π to π.
pub fn shorter_way(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}
