//! A pose as ten numbers a joint: translation, rotation and scale.

use surefoot::{Pose, Transform};
use wasm_bindgen::JsError;

use crate::Result;

pub const STRIDE: usize = 10;

pub fn transform(&[x, y, z, i, j, k, w, width, height, depth]: &[f32; STRIDE]) -> Transform {
    Transform { translation: [x, y, z], rotation: [i, j, k, w], scale: [width, height, depth] }
}

pub fn check(pose: &Pose, numbers: &[f32]) -> Result<()> {
    let (given, wanted) = (numbers.len(), pose.locals().len() * STRIDE);
    let refusal =
        || JsError::new(&format!("the pose has {given} numbers, not {wanted}; make it with `rig.restPose()`"));
    (given == wanted).then_some(()).ok_or_else(refusal)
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
