//! The stance of an animation, for the gait to step from: each foot's home is its place in the pose.

use glam::Vec3;

use super::Leg;
use super::watch::CUT;
use crate::gait::Cadence;
use crate::math::curve::{mix, smoothstep};
use crate::math::{Eased, Spring, Sprung, Yaw, level, rotation};
use crate::rig::{Figure, Stance};

/// Homes follow the pose on this spring, and give way to the rig's own as its feet stir this fast.
const SPRING: Spring = Spring::critical(4.0);
const RESTLESS: (f32, f32) = (0.15, 0.5);
/// Ankles may get this much farther apart than its cycles take them.
const SPARE_SPREAD: f32 = 0.06;
/// The share of a pose's own width that it keeps to walk.
const KEPT_WIDTH: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct PosedStance {
    pub stance: Stance,
    /// Of the animation's hips.
    pub middle: Vec3,
    /// Each foot's place from the middle of the hips, with its yaw in place of a height.
    places: Vec<Sprung<Vec3>>,
    /// The same when it last stood.
    stood: Vec<Vec3>,
    /// From the root's facing to that of the stance.
    turn: Eased<f32>,
    /// The same when it last stood, and as the hips should have it.
    stood_turn: f32,
    pub wished_turn: f32,
}

impl PosedStance {
    pub fn new(figure: &Figure) -> Self {
        Self {
            stance: figure.stance.clone(),
            middle: figure.stance.rest_hips,
            places: vec![Sprung::default(); figure.limbs.len()],
            stood: figure.stance.homes.iter().map(|home| home.standing.with_y(home.yaw)).collect(),
            turn: Eased::default(),
            stood_turn: 0.0,
            wished_turn: 0.0,
        }
    }

    pub fn turn(&self) -> f32 {
        self.turn.shown.value
    }

    pub fn reset(&mut self, figure: &Figure, legs: &[Leg]) {
        self.turn = Eased::default();
        self.follow(1.0, false, figure, legs, None, 0.0);
        self.turn = Eased::at(self.turn());
        self.follow(1.0, false, figure, legs, None, 0.0);
    }

    /// The way that the pair of hips faces that a leg hangs from.
    pub fn girdle_yaw(&self, leg: usize) -> f32 {
        let across = self.stance.homes[leg & !1].hip - self.stance.homes[leg | 1].hip;
        rotation::yaw_of(Vec3::new(-across.z, 0.0, across.x))
    }

    pub fn follow_hips(&mut self, legs: &[Leg]) {
        self.middle = legs.iter().map(|leg| leg.watch.foot.hip).sum::<Vec3>() / legs.len() as u32 as f32;
        self.stance.centre = level(self.middle);
        let unturned = Yaw::new(-self.turn.shown.value);
        for (leg, home) in legs.iter().zip(&mut self.stance.homes) {
            home.hip = unturned * (leg.watch.foot.hip - self.middle);
        }
    }

    /// Lets the homes follow feet that are kept flat in their places.
    pub fn follow_cycle(&mut self, dt: f32, legs: &[Leg]) {
        self.follow_hips(legs);
        let (step, turn) = (SPRING.over(dt), self.turn());
        let unturned = Yaw::new(-turn);
        for ((leg, place), home) in legs.iter().zip(&mut self.places).zip(&mut self.stance.homes) {
            place.follow(&step, (unturned * (leg.watch.foot.base - self.middle)).with_y(leg.watch.foot.yaw - turn));
            (home.standing, home.yaw, home.track) = (level(place.value), place.value.y, place.value.x);
        }
    }

    /// Unless it `eases`, it takes the pose as it is. A pose that walks already has the right width for that, and is
    /// seen from the way its hips are turned. `stopped` is from 0 to 1.
    pub fn follow(
        &mut self,
        dt: f32,
        eases: bool,
        figure: &Figure,
        legs: &[Leg],
        walk: Option<&Cadence>,
        stopped: f32,
    ) {
        let restless =
            smoothstep(RESTLESS.0, RESTLESS.1, legs.iter().map(|leg| leg.watch.stirring).fold(0.0, f32::max));
        let walks = walk.is_some();
        if let ([left, right], false) = (legs, walks || restless > 0.0) {
            self.stood_turn = rotation::yaw_of((left.watch.own_hip - right.watch.own_hip).cross(Vec3::Y));
        }
        // The gait holds its hips against this turn, so losing that under its steps would swing them round.
        let turn = walk.map_or(self.stood_turn * (1.0 - restless * f32::from(!eases)), |cadence| cadence.turn);
        self.wished_turn = if walks { mix(turn, self.stood_turn, stopped) } else { turn };
        let step = eases.then(|| SPRING.over(dt));
        self.turn.follow(CUT, dt, turn, legs[0].watch.jumped);
        self.follow_hips(legs);
        self.stance.max_spread =
            figure.stance.max_spread.max(walk.map_or(0.0, |cadence| cadence.spread + SPARE_SPREAD));
        let (middle, unturned) = (self.middle, Yaw::new(-turn));
        for (index, (leg, place)) in legs.iter().zip(&mut self.places).enumerate() {
            let (foot, own, home) = (&leg.watch.foot, &figure.stance.homes[index], &mut self.stance.homes[index]);
            let posed = (unturned * (foot.base - middle)).with_y(foot.yaw - turn);
            if !walks && restless == 0.0 {
                self.stood[index] = posed;
            }
            // The last steps of a walk go straight to where the feet will stand.
            let posed = if walks { posed.lerp(self.stood[index], stopped) } else { posed };
            match &step {
                Some(step) => place.follow(step, posed.lerp(own.standing.with_y(own.yaw), restless)),
                None => *place = Sprung::at(posed),
            }
            (home.standing, home.yaw) = (level(place.value), place.value.y);
            home.track = mix(own.track, home.standing.x, if walks { 1.0 } else { KEPT_WIDTH });
        }
    }
}
