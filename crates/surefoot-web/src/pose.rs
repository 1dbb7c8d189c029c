//! A pose as ten numbers a joint: translation, rotation and scale.

use surefoot::host::Actor;
use surefoot::{Pose, Transform};

pub const STRIDE: usize = 10;

pub fn transform(&[x, y, z, i, j, k, w, width, height, depth]: &[f32; STRIDE]) -> Transform {
    Transform { translation: [x, y, z], rotation: [i, j, k, w], scale: [width, height, depth] }
}

pub fn read(numbers: &[f32], pose: &mut Pose) {
    for (joint, local) in numbers.as_chunks().0.iter().enumerate() {
        pose.set_local(joint, transform(local));
    }
}

pub fn write(pose: &Pose, numbers: &mut [f32]) {
    for (local, slot) in pose.locals().zip(numbers.as_chunks_mut::<STRIDE>().0) {
        let Transform { translation: [x, y, z], rotation: [i, j, k, w], scale: [width, height, depth] } = local;
        *slot = [x, y, z, i, j, k, w, width, height, depth];
    }
}

/// Writes only what the actor has posed. `parts` gets a bit for each joint's translation, rotation and scale.
pub fn write_posed(actor: &Actor, numbers: &mut [f32], parts: &mut [u8]) {
    for (joint, (slot, parts)) in numbers.as_chunks_mut::<STRIDE>().0.iter_mut().zip(parts).enumerate() {
        let posed = actor.posed(joint);
        *parts = 0;
        if let Some([x, y, z]) = posed.translation {
            (slot[0], slot[1], slot[2], *parts) = (x, y, z, 1);
        }
        if let Some([x, y, z, w]) = posed.rotation {
            (slot[3], slot[4], slot[5], slot[6], *parts) = (x, y, z, w, *parts | 2);
        }
        if let Some([x, y, z]) = posed.scale {
            (slot[7], slot[8], slot[9], *parts) = (x, y, z, *parts | 4);
        }
    }
}
