//! One walking character.

use std::cell::RefCell;

use surefoot::feet::{Footstep, FootstepKind};
use surefoot::host::{Actor, DetailLevels, Drive, Playback, Sight};
use surefoot::motion::TravelDirection;
use surefoot::{DebugShape, Detail, Ground, Note};
use wasm_bindgen::prelude::*;

use crate::cue::Cue;
use crate::graph::Graph;
use crate::ground::{self, Caster, Surfaces};
use crate::meshes::Meshes;
use crate::rig::Rig;
use crate::settings::Settings;
use crate::styles::Styles;
use crate::values::{exactly, index, list, object};
use crate::{Result, pose};

/// In the order of `ts/stage.ts`.
const DRIVES: [Drive; 4] = [Drive::Auto, Drive::Host, Drive::Clips, Drive::Procedural];
const PLAYBACKS: [Playback; 3] = [Playback::Stopped, Playback::Playing, Playback::Finished];

#[wasm_bindgen]
pub struct Character {
    pub(crate) actor: Actor,
    cue: Cue,
    /// The host's pose on the way in, and what has been posed on the way out.
    locals: Vec<f32>,
    parts: Vec<u8>,
    levels: DetailLevels,
    fault: Option<JsError>,
}

#[wasm_bindgen]
impl Character {
    pub fn procedural(rig: &Rig, settings: &Settings, seed: f64) -> Result<Self> {
        Self::built(surefoot::Character::builder(&rig.0), settings, seed)
    }

    pub fn with_graph(rig: &Rig, graph: &Graph, settings: &Settings, seed: f64) -> Result<Self> {
        Self::built(surefoot::Character::builder(&rig.0).graph(&graph.0), settings, seed)
    }

    /// Where the cue, the locals and their parts are in memory, and their lengths. They never move.
    pub fn buffers(&mut self) -> Vec<usize> {
        let Self { cue: Cue { numbers, .. }, locals, parts, .. } = self;
        let [cue_at, locals_at] = [numbers.as_mut_ptr() as usize, locals.as_mut_ptr() as usize];
        vec![cue_at, numbers.len(), locals_at, locals.len(), parts.as_mut_ptr() as usize, parts.len()]
    }

    pub fn bulk() -> f32 {
        Sight::BULK
    }

    pub fn reads_pose(drive: usize, playback: usize) -> bool {
        Actor::reads_pose(DRIVES[drive], PLAYBACKS[playback])
    }

    /// Each gives the number of footsteps, or -1 for a [`Self::fault`]. A `Result` would make garbage on every call.
    pub fn step_on(&mut self, ground: &Surfaces) -> i32 {
        self.try_step(ground.group())
    }

    pub fn step_among(&mut self, ground: &Meshes) -> i32 {
        self.try_step(&ground.0)
    }

    pub fn step_by(&mut self, ground: &Caster) -> i32 {
        self.try_step(ground)
    }

    pub fn fault(&mut self) -> JsValue {
        self.fault.take().into()
    }

    pub fn is_hosted(&self) -> bool {
        self.actor.active_drive() == Drive::Host
    }

    pub fn shift_origin(&mut self, offset: &[f64], ground: &Caster) -> Result<()> {
        Ok(self.actor.character_mut().shift_origin(exactly("offset", offset)?, ground as &dyn Ground)?)
    }

    pub fn shift_origin_among(&mut self, offset: &[f64], ground: &Meshes) -> Result<()> {
        Ok(self.actor.character_mut().shift_origin(exactly("offset", offset)?, &ground.0 as &dyn Ground)?)
    }

    pub fn set_settings(&mut self, settings: &Settings) -> Result<()> {
        Ok(self.actor.character_mut().set_settings(&settings.0)?)
    }

    pub fn set_styles(&mut self, styles: &Styles) -> Result<()> {
        Ok(self.actor.character_mut().set_styles(styles.0.iter().map(|(style, weight)| (style, *weight)))?)
    }

    pub fn shove(&mut self, joint: f64, velocity: &[f64]) -> Result<()> {
        let velocity: [f64; 3] = exactly("velocity", velocity)?;
        Ok(self.actor.character_mut().shove(index("joint", joint)?, velocity.map(|part| part as f32))?)
    }

    pub fn set_detail(&mut self, basic_feet: bool, minor_joints: bool, rate: f32, posed: bool) {
        self.actor
            .character_mut()
            .set_detail(Detail::FULL.basic_feet(basic_feet).minor_joints(minor_joints).rate(rate).posed(posed));
    }

    pub fn is_planted(&self, leg: f64) -> Result<bool> {
        Ok(self.actor.character().is_planted(index("leg", leg)?))
    }

    pub fn footsteps(&self) -> JsValue {
        list(self.actor.character().footsteps().iter().map(footstep))
    }

    pub fn locomotion(&self) -> JsValue {
        let state = self.actor.character().locomotion();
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
            ("bodyOffset", list(self.actor.character().body_offset().translation)),
            ("bodyYaw", self.actor.character().body_offset().yaw.into()),
            ("suitedPlayRate", self.actor.character().suited_play_rate().into()),
        ])
    }

    pub fn record_traces(&mut self, record: bool) {
        self.actor.character_mut().record_traces(record);
    }

    pub fn debug_shapes(&self) -> JsValue {
        let mut shapes = Vec::new();
        self.actor.character().debug_shapes(|each| shapes.extend(shape(each)));
        list(shapes)
    }
}

impl Character {
    fn built(builder: surefoot::CharacterBuilder<'_>, settings: &Settings, seed: f64) -> Result<Self> {
        let character = builder.settings(&settings.0).seed(index("seed", seed)? as u64).build()?;
        let (joints, legs) = (character.rig().skeleton().joints().len(), character.rig().anatomy().legs.len());
        let (locals, parts) = (vec![0.0; joints * pose::STRIDE], vec![0; joints]);
        Ok(Self {
            actor: Actor::new(character),
            cue: Cue::new(legs),
            locals,
            parts,
            levels: DetailLevels::default(),
            fault: None,
        })
    }

    fn try_step(&mut self, ground: &dyn Ground) -> i32 {
        self.step(ground).map_err(|fault| self.fault = Some(fault)).map_or(-1, |footsteps| footsteps as i32)
    }

    fn step(&mut self, ground: &dyn Ground) -> Result<usize> {
        let Self { actor, cue, locals, parts, levels, .. } = self;
        let ((dt, drive, playback, is_whole, sight), input) = cue.read(|reader| {
            let (dt, drive, playback) = (reader.float(), reader.number() as usize, reader.number() as usize);
            let (is_whole, has_camera) = (reader.switch(), reader.switch());
            let (distance, height, leg) = (reader.float(), reader.float(), reader.float());
            let sight = if height > 0.0 { Sight::seen(distance, height, leg) } else { Sight::unseen(distance) };
            (dt, DRIVES[drive], PLAYBACKS[playback], is_whole, has_camera.then_some(sight))
        })?;
        if let Some(sight) = sight {
            let detail = levels.choose(actor.character().detail(), sight);
            actor.character_mut().set_detail(detail);
        }
        actor.update(dt, &input, ground, drive, playback, &mut |pose| pose::read(locals, pose))?;
        while let Some(note) = actor.character_mut().next_note() {
            warn_once(note);
        }
        if is_whole {
            pose::write(actor.pose(), locals);
        } else {
            pose::write_posed(actor, locals, parts);
        }
        Ok(actor.character().footsteps().len())
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(text: &str);
}

/// A crowd shares its settings, and needs telling only once.
fn warn_once(note: Note) {
    thread_local!(static LOGGED: RefCell<Vec<Note>> = const { RefCell::new(Vec::new()) });
    if !LOGGED.with_borrow(|logged| logged.contains(&note)) {
        LOGGED.with_borrow_mut(|logged| logged.push(note));
        warn(&format!("surefoot: {note}"));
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
