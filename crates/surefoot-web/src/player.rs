//! A character's place in its graph: its state, its parameters and its actions.

use surefoot::graph::{Action, Player};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::character::Character;
use crate::values::{exactly, list, object};

#[wasm_bindgen]
impl Character {
    pub fn state(&mut self) -> Result<Option<String>> {
        Ok(self.player()?.state().map(str::to_owned))
    }

    pub fn root_motion(&mut self) -> Result<JsValue> {
        let motion = self.player()?.root_motion();
        Ok(object(&[("translation", list(motion.translation)), ("yaw", motion.yaw.into())]))
    }

    pub fn set_parameter(&mut self, name: &str, value: &JsValue) -> Result<()> {
        let player = self.player()?;
        match (value.as_f64(), value.as_bool(), value.as_string()) {
            (Some(number), ..) => Ok(player.set_float(name, number as f32)?),
            (_, Some(switch), _) => Ok(player.set_bool(name, switch)?),
            (.., Some(word)) => Ok(player.set_enum(name, &word)?),
            _ => Err(JsError::new(&format!("parameter `{name}` must be given a number, a boolean or a word"))),
        }
    }

    pub fn fire(&mut self, trigger: &str) -> Result<()> {
        Ok(self.player()?.fire(trigger)?)
    }

    pub fn start_action(
        &mut self,
        clip: &str,
        mask: Option<String>,
        blend: Option<Vec<f32>>,
        rate: f32,
        weight: f32,
        looping: bool,
    ) -> Result<()> {
        let mut action = Action::new(clip).rate(rate).weight(weight).looping(looping);
        if let Some(mask) = &mask {
            action = action.mask(mask);
        }
        if let Some(blend) = blend {
            let [coming, going] = exactly("blend", &blend)?;
            action = action.blend(coming, going);
        }
        Ok(self.player()?.start_action(action)?)
    }

    pub fn stop_action(&mut self, clip: &str) -> Result<()> {
        Ok(self.player()?.stop_action(clip)?)
    }

    pub fn stop_actions(&mut self) -> Result<()> {
        self.player()?.stop_actions();
        Ok(())
    }

    pub fn is_playing(&mut self, clip: &str) -> Result<bool> {
        Ok(self.player()?.is_playing(clip)?)
    }
}

impl Character {
    fn player(&mut self) -> Result<&mut Player> {
        self.actor.character_mut().player_mut().ok_or_else(|| JsError::new("the character has no graph"))
    }
}
