//! The host layer, as an adapter uses it.

mod clips;
mod drives;
mod meshes;
mod stretch;

use surefoot::Rig;
use surefoot_scenes::Body;

const DT: f32 = 1.0 / 60.0;

fn rig_of(body: &Body) -> Rig {
    Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap()
}
