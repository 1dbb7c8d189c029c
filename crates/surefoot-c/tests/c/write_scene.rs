//! Writes all that the hashed scene is made from to stdout, for `hashed.c` to build it again through the C library.
//!
//! Everything is an array, as its size in bytes and then its items, in the order in which `hashed.c` takes them.

use std::error::Error;
use std::io::{self, Write};

use surefoot::clip::{Animation, Interpolation, Property};
use surefoot::studio;
use surefoot::{Rig, Settings};
use surefoot_scenes::hashed::{DT, Scene};
use surefoot_scenes::{Binding, Body, STANDARD_LEG, bodies};

#[derive(Default)]
struct Arrays(Vec<u8>);

impl Arrays {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend((bytes.len() as u64).to_ne_bytes());
        self.0.extend(bytes);
    }

    fn of<T, const N: usize>(&mut self, items: impl IntoIterator<Item = T>, bytes: impl Fn(T) -> [u8; N]) {
        self.bytes(&items.into_iter().flat_map(bytes).collect::<Vec<_>>());
    }

    fn floats<'a>(&mut self, items: impl IntoIterator<Item = &'a f32>) {
        self.of(items, |item| item.to_ne_bytes());
    }

    fn indices(&mut self, items: impl IntoIterator<Item = usize>) {
        self.of(items, |item| (item as u32).to_ne_bytes());
    }

    fn text(&mut self, text: &str) {
        self.bytes(format!("{text}\0").as_bytes());
    }

    fn body(&mut self, body: &Body) {
        let joints = body.skeleton.joints();
        self.of(joints, |joint| joint.parent.map_or(-1, |parent| parent as i32).to_ne_bytes());
        let rest = joints.iter().map(|joint| &joint.rest);
        self.floats(rest.flat_map(|rest| rest.translation.iter().chain(&rest.rotation).chain(&rest.scale)));
        joints.iter().for_each(|joint| self.text(&joint.name));
        self.indices([body.meshes.len()]);
        for mesh in &body.meshes {
            self.floats(mesh.positions.as_flattened());
            match &mesh.binding {
                Binding::Rigid(joint) => {
                    self.indices([*joint]);
                    (0..3).for_each(|_| self.bytes(&[]));
                }
                Binding::Skinned { influences, weights, joints, inverse_binds } => {
                    self.indices(joints.iter().copied());
                    self.of(influences.as_flattened(), |influence| influence.to_ne_bytes());
                    self.floats(weights.as_flattened());
                    self.floats(inverse_binds.as_flattened());
                }
            }
        }
    }

    fn animation(&mut self, animation: &Animation) {
        self.text(animation.name());
        self.indices([animation.tracks().len()]);
        for track in animation.tracks() {
            assert_eq!(track.interpolation(), Interpolation::Linear);
            let properties = [Property::Translation, Property::Rotation, Property::Scale];
            self.indices(
                [track.joint()].into_iter().chain(properties.iter().position(|&each| each == track.property())),
            );
            self.floats(track.times());
            self.floats(track.values());
        }
    }
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let (scene, mut arrays) = (Scene::new()?, Arrays::default());
    arrays.of([scene.run()?], u64::to_ne_bytes);
    arrays.floats([&DT]);
    arrays.of(scene.terrain().points.as_flattened(), |number| number.to_ne_bytes());
    arrays.of(scene.terrain().triangles.as_flattened(), |index| index.to_ne_bytes());
    [bodies::mannequin(), bodies::dog(), bodies::spider()].iter().for_each(|body| arrays.body(body));

    let person: &Rig = scene.crowd().members()[0].character().rig();
    let set = studio::generate(person, &Settings::default(), 1.0)?;
    arrays.indices([set.len()]);
    set.iter().for_each(|made| arrays.animation(&made.animation));

    for member in scene.crowd().members() {
        let rig = member.character().rig();
        let scale = STANDARD_LEG as f32 / rig.leg_length();
        let frames = scene.frames().iter().flat_map(|frame| {
            let root = frame.root(rig.facing_correction());
            let rest = root.rotation.into_iter().chain([scale, frame.sprint.into()]);
            root.position.into_iter().chain(rest.map(f64::from))
        });
        arrays.of(frames, f64::to_ne_bytes);
    }
    Ok(io::stdout().write_all(&arrays.0)?)
}
