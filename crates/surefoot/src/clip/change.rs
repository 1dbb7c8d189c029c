//! The difference between two poses of a joint.

use glam::Vec3;

use crate::math::{Transform, rotation};
use crate::skeleton::Pose;

/// The share of a value, or the radians, that is lost in saving and resampling it.
const ROUNDING: f32 = 1e-6;

/// A change to a joint's transform, of which any share can be added to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change([Vec3; 3]);

impl Change {
    pub fn between(from: &Pose, to: &Pose, joint: usize) -> Self {
        let turn = rotation::to_vector(to.rotation(joint) * from.rotation(joint).conjugate());
        let (from, to) = (from.local(joint), to.local(joint));
        let less = |to: [f32; 3], from: [f32; 3]| Vec3::from(to) - Vec3::from(from);
        Self([less(to.translation, from.translation), turn, less(to.scale, from.scale)])
    }

    /// Whether it moves only the last bits of `local`.
    pub fn is_rounding(&self, local: &Transform) -> bool {
        let sizes = [Vec3::from(local.translation).length(), 1.0, Vec3::from(local.scale).length()];
        self.0.iter().zip(sizes).all(|(part, size)| part.length() <= ROUNDING * size)
    }

    pub fn plus(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + other.0[part] * share))
    }

    pub fn add_to(&self, pose: &mut Pose, joint: usize, share: f32) {
        let [shift, turn, growth] = self.0;
        if shift != Vec3::ZERO || growth != Vec3::ZERO {
            let local = pose.local(joint);
            let translation = (Vec3::from(local.translation) + shift * share).into();
            pose.set_local(
                joint,
                Transform { translation, scale: (Vec3::from(local.scale) + growth * share).into(), ..local },
            );
        }
        if turn * share != Vec3::ZERO {
            pose.set_rotation(joint, rotation::from_vector(turn * share) * pose.rotation(joint));
        }
    }
}
