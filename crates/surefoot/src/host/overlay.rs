//! Lays what the host animates above the legs over the character's own pose.

use glam::{Quat, Vec3};

use super::drive::is_alike;
use crate::math::curve::smoothstep;
use crate::math::{Transform, rotation};
use crate::skeleton::{Pose, Skeleton};

/// The seconds in which a joint passes to the host, or back.
const FADE: f32 = 0.2;

#[derive(Clone, Debug)]
pub(super) struct Overlay {
    layers: Vec<Layer>,
    is_shown: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Layer {
    weight: f32,
    /// As the host last animated it.
    local: Transform,
}

impl Overlay {
    pub fn new(skeleton: &Skeleton) -> Self {
        Self { layers: vec![Layer::default(); skeleton.len()], is_shown: false }
    }

    pub fn forget(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            self.layers.fill(Layer::default());
        }
    }

    /// Takes each joint of `pose` to where `animated` has it, if that is not at rest and `is_open` to the host.
    pub fn apply(&mut self, dt: f32, animated: Option<&Pose>, is_open: &dyn Fn(usize) -> bool, pose: &mut Pose) {
        if animated.is_none() && !self.is_shown {
            return;
        }
        self.is_shown = false;
        for (joint, layer) in self.layers.iter_mut().enumerate() {
            let rest = &pose.skeleton().joints()[joint].rest;
            let wanted = animated.map(|animated| animated.local(joint));
            let wanted = wanted.filter(|local| !is_alike(local, rest) && is_open(joint));
            layer.local = wanted.unwrap_or(layer.local);
            layer.weight = (layer.weight + if wanted.is_some() { dt } else { -dt } / FADE).clamp(0.0, 1.0);
            if layer.weight > 0.0 {
                self.is_shown = true;
                // A joint that the drive leaves at rest is the host's already.
                let own = pose.local(joint);
                if own != *rest {
                    pose.set_local(joint, blend(&own, &layer.local, smoothstep(0.0, 1.0, layer.weight)));
                }
            }
        }
    }
}

fn blend(from: &Transform, to: &Transform, weight: f32) -> Transform {
    let between = |from: [f32; 3], to: [f32; 3]| Vec3::from(from).lerp(to.into(), weight).into();
    let [start, end] = [from.rotation, to.rotation].map(Quat::from_array);
    let turn = start * rotation::from_vector(rotation::to_vector(start.conjugate() * end) * weight);
    Transform {
        translation: between(from.translation, to.translation),
        rotation: turn.into(),
        scale: between(from.scale, to.scale),
    }
}
