//! Animations, and the clips that are made of them.

use surefoot::Rig;
use surefoot::clip::{Animation, Clip, ClipError, Interpolation, Retarget, Track};
use surefoot::graph::Roles;
use surefoot::rig::RigOverrides;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::body::Body;
use crate::values::{groups, index, list, object};

/// The animations of one skeleton, as they are handed over.
#[wasm_bindgen]
#[derive(Default)]
pub struct Takes(Vec<(String, Vec<Track>)>);

#[wasm_bindgen]
impl Takes {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn begin(&mut self, name: String) {
        self.0.push((name, Vec::new()));
    }

    pub fn track(&mut self, joint: f64, property: &str, joining: &str, times: Vec<f32>, values: &[f32]) -> Result<()> {
        let joint = index("joint", joint)?;
        let track = match property {
            "translation" => Track::translation(joint, times, groups("values", values)?.to_vec()),
            "rotation" => Track::rotation(joint, times, groups("values", values)?.to_vec()),
            "scale" => Track::scale(joint, times, groups("values", values)?.to_vec()),
            _ => return Err(JsError::new(&format!("a track moves translation, rotation or scale, not {property}"))),
        };
        let interpolation = match joining {
            "step" => Interpolation::Step,
            "linear" => Interpolation::Linear,
            "cubic-spline" => Interpolation::CubicSpline,
            _ => return Err(JsError::new(&format!("an interpolation is step, linear or cubic-spline, not {joining}"))),
        };
        let (_, tracks) = self.0.last_mut().ok_or_else(|| JsError::new("no animation has been begun"))?;
        tracks.push(track.with_interpolation(interpolation));
        Ok(())
    }
}

/// A rig's clips. One that cannot be played is a nameless rest pose, so that `#2` is still the third.
#[wasm_bindgen]
pub struct Clips {
    pub(crate) rig: Rig,
    pub(crate) clips: Vec<Clip>,
    /// For each clip, why it was left out.
    faults: Vec<Option<String>>,
    /// How many the character came with. The rest were added, and take their roles first.
    own: usize,
}

#[wasm_bindgen]
impl Clips {
    #[wasm_bindgen(constructor)]
    pub fn new(rig: &crate::rig::Rig, own: Takes) -> Result<Self> {
        let mut clips = Self { rig: rig.0.clone(), clips: Vec::new(), faults: Vec::new(), own: own.0.len() };
        clips.add_as_they_are(own)?;
        Ok(clips)
    }

    pub fn add_as_they_are(&mut self, takes: Takes) -> Result<()> {
        for (name, tracks) in takes.0 {
            self.add(Animation::new(self.rig.skeleton(), name, tracks))?;
        }
        Ok(())
    }

    /// Matches joints by name if `body` is this rig saved apart, and retargets if not.
    pub fn add_from(&mut self, body: &Body, takes: Takes) -> Result<()> {
        let mut retarget = None;
        if !Animation::new(&body.skeleton, "", Vec::new())?.fits(&self.rig) {
            let refusal = |cause| JsError::new(&format!("the clips of another rig cannot be retargeted: {cause}"));
            retarget = Some(Retarget::new(&body.rig(&RigOverrides::default()).map_err(refusal)?, &self.rig)?);
        }
        for (name, tracks) in takes.0 {
            self.add(Animation::new(&body.skeleton, name, tracks).and_then(|animation| match &retarget {
                Some(retarget) => retarget.apply(&animation),
                None => animation.for_skeleton(self.rig.skeleton()),
            }))?;
        }
        Ok(())
    }

    fn add(&mut self, animation: std::result::Result<Animation, ClipError>) -> Result<()> {
        let (clip, fault) = match animation.and_then(|animation| Clip::new(&self.rig, &animation)) {
            Ok(clip) => (clip, None),
            Err(fault) => {
                (Clip::new(&self.rig, &Animation::new(self.rig.skeleton(), "", Vec::new())?)?, Some(fault.to_string()))
            }
        };
        self.clips.push(clip);
        self.faults.push(fault);
        Ok(())
    }

    pub(crate) fn roles(&self) -> Roles {
        Roles::find(&self.clips).preferring(self.own)
    }

    pub fn describe(&self) -> JsValue {
        let roles = self.roles();
        let clips = self.clips.iter().zip(&self.faults).enumerate().map(|(each, (clip, fault))| {
            object(&[
                ("name", clip.name().into()),
                ("role", roles.of(each).map(|role| role.to_string()).into()),
                ("duration", clip.duration().into()),
                ("isLooping", clip.is_looping().into()),
                ("hasRootMotion", clip.has_root_motion().into()),
                ("groundSpeed", clip.ground_speed().into()),
                ("groundDirection", clip.ground_direction().into()),
                ("fault", fault.as_deref().into()),
            ])
        });
        object(&[("found", list(clips)), ("canTravel", roles.can_travel().into())])
    }
}
