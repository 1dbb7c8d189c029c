//! One walking character.

use surefoot::feet::{Footstep, FootstepKind};
use surefoot::motion::TravelDirection;
use surefoot::{DebugShape, Detail, Ground, Pose};
use wasm_bindgen::prelude::*;

use crate::cue::Cue;
use crate::graph::Graph;
use crate::ground::{self, Caster, Surfaces};
use crate::rig::Rig;
use crate::settings::Settings;
use crate::values::{exactly, index, list, object};
use crate::{Result, pose};

#[wasm_bindgen]
pub struct Character {
    pub(crate) inner: surefoot::Character,
    pose: Pose,
}

#[wasm_bindgen]
impl Character {
    pub fn procedural(rig: &Rig, settings: &Settings, seed: f64) -> Result<Self> {
        Self::built(surefoot::Character::builder(&rig.0), settings, seed)
    }

    pub fn with_graph(rig: &Rig, graph: &Graph, settings: &Settings, seed: f64) -> Result<Self> {
        Self::built(surefoot::Character::builder(&rig.0).graph(&graph.0), settings, seed)
    }

    pub fn step_on(&mut self, dt: f32, cue: &Cue, ground: &Surfaces, pose: &mut [f32], mend: bool) -> Result<()> {
        self.step(dt, cue, ground.group(), pose, mend)
    }

    pub fn step_by(&mut self, dt: f32, cue: &Cue, ground: &Caster, pose: &mut [f32], mend: bool) -> Result<()> {
        self.step(dt, cue, ground, pose, mend)
    }

    pub fn shift_origin(&mut self, offset: &[f64], ground: &Caster) -> Result<()> {
        Ok(self.inner.shift_origin(exactly("offset", offset)?, ground as &dyn Ground)?)
    }

    pub fn set_settings(&mut self, settings: &Settings) -> Result<()> {
        Ok(self.inner.set_settings(&settings.0)?)
    }

    pub fn set_detail(&mut self, basic_feet: bool, minor_joints: bool, rate: f32, posed: bool) {
        self.inner.set_detail(Detail::FULL.basic_feet(basic_feet).minor_joints(minor_joints).rate(rate).posed(posed));
    }

    pub fn is_planted(&self, leg: f64) -> Result<bool> {
        Ok(self.inner.is_planted(index("leg", leg)?))
    }

    pub fn footsteps(&self) -> JsValue {
        list(self.inner.footsteps().iter().map(footstep))
    }

    pub fn locomotion(&self) -> JsValue {
        let state = self.inner.locomotion();
        let travel = match state.travel {
            TravelDirection::Forward => "forward",
            TravelDirection::Right => "right",
            TravelDirection::Backward => "backward",
            TravelDirection::Left => "left",
        };
        object(&[
            ("velocity", list(state.velocity)),
            ("groundSpeed", state.ground_speed.into()),
            ("direction", state.direction.into()),
            ("travel", travel.into()),
            ("shouldMove", state.should_move.into()),
            ("isFalling", state.is_falling.into()),
            ("isSprinting", state.is_sprinting.into()),
            ("bodyOffset", list(self.inner.body_offset().translation)),
            ("bodyYaw", self.inner.body_offset().yaw.into()),
            ("suitedPlayRate", self.inner.suited_play_rate().into()),
        ])
    }

    pub fn record_traces(&mut self, record: bool) {
        self.inner.record_traces(record);
    }

    pub fn debug_shapes(&self) -> JsValue {
        let mut shapes = Vec::new();
        self.inner.debug_shapes(|each| shapes.extend(shape(each)));
        list(shapes)
    }
}

impl Character {
    fn built(builder: surefoot::CharacterBuilder<'_>, settings: &Settings, seed: f64) -> Result<Self> {
        let inner = builder.settings(&settings.0).seed(index("seed", seed)? as u64).build()?;
        Ok(Self { pose: inner.rig().rest_pose(), inner })
    }

    fn step(&mut self, dt: f32, cue: &Cue, ground: &dyn Ground, numbers: &mut [f32], mend: bool) -> Result<()> {
        pose::check(&self.pose, numbers)?;
        if mend {
            pose::read(numbers, &mut self.pose);
            self.inner.correct(dt, &cue.input(), ground, &mut self.pose)?;
        } else {
            self.inner.update(dt, &cue.input(), ground, &mut self.pose)?;
        }
        pose::write(&self.pose, numbers);
        Ok(())
    }
}

fn footstep(footstep: &Footstep) -> JsValue {
    object(&[
        ("kind", if footstep.kind == FootstepKind::Lift { "lift" } else { "touchdown" }.into()),
        ("leg", footstep.leg.into()),
        ("position", list(footstep.position)),
        ("normal", list(footstep.normal)),
        ("forward", list(footstep.forward)),
        ("speed", footstep.speed.into()),
        ("surface", ground::named(footstep.surface)),
        ("secondsAgo", footstep.seconds_ago.into()),
    ])
}

fn shape(shape: DebugShape) -> Option<JsValue> {
    let point = |kind: &str, leg: usize, position: [f64; 3]| {
        object(&[("kind", kind.into()), ("leg", leg.into()), ("position", list(position))])
    };
    Some(match shape {
        DebugShape::Target { leg, position, .. } => point("target", leg, position),
        DebugShape::JointTarget { leg, position, .. } => point("joint-target", leg, position),
        DebugShape::Foothold { leg, corners, planted, .. } => object(&[
            ("kind", "foothold".into()),
            ("leg", leg.into()),
            ("corners", list(corners.map(list))),
            ("planted", planted.into()),
        ]),
        DebugShape::Trace { probe, hit, .. } => {
            let probe = object(&[
                ("origin", list(probe.origin)),
                ("direction", list(probe.direction)),
                ("length", probe.length.into()),
                ("radius", probe.radius.into()),
            ]);
            object(&[("kind", "trace".into()), ("probe", probe), ("hit", hit.as_ref().map(ground::describe).into())])
        }
        _ => return None,
    })
}
