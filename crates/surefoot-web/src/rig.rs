//! A rig, and what was found in it.

use surefoot::rig::{Arm, Leg, Side};
use wasm_bindgen::prelude::*;

use crate::body::Body;
use crate::clips::Takes;
use crate::settings::Settings;
use crate::values::{list, object};
use crate::{Result, pose};

#[wasm_bindgen]
pub struct Rig(pub(crate) surefoot::Rig);

#[wasm_bindgen]
impl Rig {
    #[wasm_bindgen(constructor)]
    pub fn new(body: &Body, own: Takes, settings: &Settings) -> Result<Self> {
        Ok(Self(body.rig(&own.of(&body.skeleton), &settings.0.rig)?))
    }

    pub fn leg_length(&self) -> f32 {
        self.0.leg_length()
    }

    pub fn facing_correction(&self) -> JsValue {
        list(self.0.facing_correction())
    }

    pub fn rest_pose(&self) -> Vec<f32> {
        let mut numbers = vec![0.0; self.0.skeleton().joints().len() * pose::STRIDE];
        pose::write(&self.0.rest_pose(), &mut numbers);
        numbers
    }

    pub fn anatomy(&self) -> JsValue {
        let anatomy = self.0.anatomy();
        object(&[
            ("up", list(anatomy.up)),
            ("forward", list(anatomy.forward)),
            ("pelvis", anatomy.pelvis.into()),
            ("legs", list(anatomy.legs.iter().map(leg))),
            ("spine", joints(&anatomy.spine)),
            ("neck", joints(&anatomy.neck)),
            ("head", anatomy.head.into()),
            ("arms", list(anatomy.arms.iter().map(arm))),
            ("tails", list(anatomy.tails.iter().map(|tail| joints(tail)))),
            ("wings", list(anatomy.wings.iter().map(|wing| joints(wing)))),
            ("doubts", list(&anatomy.doubts)),
        ])
    }
}

fn leg(leg: &Leg) -> JsValue {
    object(&[
        ("side", side(leg.side)),
        ("joints", joints(&leg.joints)),
        ("foot", leg.foot.into()),
        ("ball", leg.ball.into()),
    ])
}

fn arm(arm: &Arm) -> JsValue {
    object(&[
        ("side", side(arm.side)),
        ("shoulder", arm.shoulder.into()),
        ("elbow", arm.elbow.into()),
        ("wrist", arm.wrist.into()),
    ])
}

fn side(side: Side) -> JsValue {
    if side == Side::Left { "left" } else { "right" }.into()
}

fn joints(joints: &[usize]) -> JsValue {
    list(joints.iter().copied())
}
