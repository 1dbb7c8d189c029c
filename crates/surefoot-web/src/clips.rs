//! Animations, and the clips that are made of them.

use surefoot::Skeleton;
use surefoot::clip::{Animation, ClipError, Interpolation, Track};
use surefoot::host::{self, ClipSet, Drive, Fitted};
use surefoot::rig::RigOverrides;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::body::Body;
use crate::rig::Rig;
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

    /// `property` and `joining` are indices into the lists of `ts/clips.ts`.
    pub fn track(&mut self, joint: f64, property: u8, joining: u8, times: Vec<f32>, values: &[f32]) -> Result<()> {
        let joint = index("joint", joint)?;
        let track = match property {
            0 => Track::translation(joint, times, groups("values", values)?.to_vec()),
            1 => Track::rotation(joint, times, groups("values", values)?.to_vec()),
            _ => Track::scale(joint, times, groups("values", values)?.to_vec()),
        };
        let interpolation = match joining {
            0 => Interpolation::Step,
            1 => Interpolation::Linear,
            _ => Interpolation::CubicSpline,
        };
        let (_, tracks) = self.0.last_mut().ok_or_else(|| JsError::new("no animation has been begun"))?;
        tracks.push(track.with_interpolation(interpolation));
        Ok(())
    }
}

impl Takes {
    pub(crate) fn of(self, skeleton: &Skeleton) -> Vec<std::result::Result<Animation, ClipError>> {
        self.0.into_iter().map(|(name, tracks)| Animation::new(skeleton, name, tracks)).collect()
    }
}

/// The files that are added to a character's own clips.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<Fitted>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_as_they_are(&mut self, rig: &Rig, takes: Takes) {
        self.0.push(takes.of(rig.0.skeleton()).into());
    }

    pub fn add_from(&mut self, rig: &Rig, body: &Body, takes: Takes) -> Result<()> {
        self.0.push(host::fit(&rig.0, takes.of(&body.skeleton), |own| body.rig(own, &RigOverrides::default()))?);
        Ok(())
    }

    pub fn name_last(&mut self, name: &str) {
        let named = self.0.pop().map(|file| file.named_after(name));
        self.0.extend(named);
    }
}

#[wasm_bindgen]
pub struct Clips(pub(crate) ClipSet);

#[wasm_bindgen]
impl Clips {
    #[wasm_bindgen(constructor)]
    pub fn new(rig: &Rig, own: Takes, added: &mut Files) -> Result<Self> {
        Ok(Self(ClipSet::new(&rig.0, own.of(rig.0.skeleton()).into(), std::mem::take(&mut added.0))?))
    }

    /// Under the drive that is left to be chosen.
    pub fn is_played(&self, has_description: bool) -> bool {
        self.0.is_played(Drive::Auto, has_description)
    }

    pub fn describe(&self) -> JsValue {
        let (set, roles) = (&self.0, self.0.roles());
        let clips = set.clips().iter().enumerate().map(|(each, clip)| {
            object(&[
                ("name", clip.name().into()),
                ("role", roles.of(each).map(|role| role.to_string()).into()),
                ("whyUnused", set.fault(each).or(roles.why_unused(each)).into()),
                ("duration", clip.duration().into()),
                ("isLooping", clip.is_looping().into()),
                ("hasRootMotion", clip.has_root_motion().into()),
                ("groundSpeed", clip.ground_speed().into()),
                ("groundDirection", clip.ground_direction().into()),
                ("fault", set.fault(each).into()),
            ])
        });
        object(&[("found", list(clips)), ("canTravel", roles.can_travel().into())])
    }
}
