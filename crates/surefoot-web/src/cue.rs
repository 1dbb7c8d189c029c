//! One frame's input, built up call by call.

use surefoot::ik::Effector;
use surefoot::{Input, WorldTransform};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::values::{exactly, index};

#[wasm_bindgen]
pub struct Cue {
    input: Input<'static>,
    leg_weights: Vec<f32>,
    contacts: Vec<bool>,
    effectors: Vec<Effector>,
}

#[wasm_bindgen]
impl Cue {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let input = Input::at(WorldTransform::IDENTITY);
        Self { input, leg_weights: Vec::new(), contacts: Vec::new(), effectors: Vec::new() }
    }

    /// Forgets the last frame's.
    pub fn begin(&mut self, position: &[f64], rotation: &[f32], scale: &[f32], crouch: f32, weight: f32) -> Result<()> {
        let root =
            WorldTransform { position: exactly("position", position)?, rotation: exactly("rotation", rotation)? };
        self.input = Input::at(root).scale_by_axis(exactly("scale", scale)?).crouch(crouch).weight(weight);
        self.leg_weights.clear();
        self.contacts.clear();
        self.effectors.clear();
        Ok(())
    }

    pub fn switches(&mut self, grounded: Option<bool>, sprint: bool, stepping: bool, reset: bool) {
        let input = self.input.sprint(sprint).stepping(stepping).reset(reset);
        self.input = grounded.map_or(input, |grounded| input.grounded(grounded));
    }

    pub fn up(&mut self, up: &[f32]) -> Result<()> {
        self.input = self.input.up(exactly("up", up)?);
        Ok(())
    }

    pub fn velocity(&mut self, velocity: &[f32]) -> Result<()> {
        self.input = self.input.velocity(exactly("velocity", velocity)?);
        Ok(())
    }

    pub fn acceleration(&mut self, acceleration: &[f32]) -> Result<()> {
        self.input = self.input.acceleration(exactly("acceleration", acceleration)?);
        Ok(())
    }

    pub fn wished_velocity(&mut self, velocity: &[f32]) -> Result<()> {
        self.input = self.input.wished_velocity(exactly("wishedVelocity", velocity)?);
        Ok(())
    }

    pub fn wished_facing(&mut self, direction: &[f32]) -> Result<()> {
        self.input = self.input.wished_facing(exactly("wishedFacing", direction)?);
        Ok(())
    }

    pub fn leash(&mut self, leash: f32) {
        self.input = self.input.leash(leash);
    }

    pub fn play_rate(&mut self, rate: f32) {
        self.input = self.input.play_rate(rate);
    }

    pub fn look_at(&mut self, point: &[f64]) -> Result<()> {
        self.input = self.input.look_at(exactly("lookAt", point)?);
        Ok(())
    }

    pub fn leg_weight(&mut self, weight: f32) {
        self.leg_weights.push(weight);
    }

    pub fn contact(&mut self, contact: bool) {
        self.contacts.push(contact);
    }

    pub fn effector(&mut self, joint: f64, position: &[f64], rotation: Option<Vec<f32>>, weight: f32) -> Result<()> {
        let effector = Effector::at(index("joint", joint)?, exactly("position", position)?).weight(weight);
        self.effectors.push(match rotation {
            Some(rotation) => effector.rotation(exactly("rotation", &rotation)?),
            None => effector,
        });
        Ok(())
    }
}

impl Cue {
    pub fn input(&self) -> Input<'_> {
        self.input.leg_weights(&self.leg_weights).contacts(&self.contacts).effectors(&self.effectors)
    }
}
