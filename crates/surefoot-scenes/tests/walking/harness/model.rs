//! The mannequin, and the same body rigged in other ways.

use std::sync::{Arc, LazyLock};

use glam::{Mat4, Quat, Vec3};
use surefoot::rig::RigError;
use surefoot::{Joint, Rig, Skeleton, Transform};
use surefoot_scenes::{Binding, Body, bodies};

use super::{ANKLES, LEGS};

const TOES: [&str; 2] = ["toe_l", "toe_r"];
/// Metres between the measured points of a sole's edge, at most.
const SPACING: f32 = 0.02;

static BODY: LazyLock<Body> = LazyLock::new(bodies::mannequin);
static MANNEQUIN: LazyLock<Model> = LazyLock::new(|| Draft::new().build().unwrap());
static OUTLINES: LazyLock<[Vec<Vec3>; 2]> = LazyLock::new(|| LEGS.map(outline));

/// A rig, with the undersides of its skin.
#[derive(Clone)]
pub struct Model {
    pub rig: Rig,
    pub(super) rest: Arc<[Mat4]>,
    pub(super) soles: Arc<[Underside; 2]>,
}

impl Model {
    pub fn mannequin() -> Self {
        MANNEQUIN.clone()
    }
}

/// The edge of a sole from heel to tip, skinned to the foot and the toes.
pub(super) struct Underside {
    joints: [(usize, Mat4); 2],
    /// Each point on the mannequin at rest, and how much of it follows the toes.
    points: Vec<(Vec3, f32)>,
}

impl Underside {
    pub fn posed(&self, matrices: &[Mat4]) -> impl Iterator<Item = Vec3> {
        let [foot, toes] = self.joints.map(|(joint, bind)| matrices[joint] * bind);
        self.points.iter().map(move |&(at, share)| foot.transform_point3(at).lerp(toes.transform_point3(at), share))
    }
}

/// The two edges of the vertices that rest on the floor. Each point is x, the share that follows the toes, and z.
fn outline(leg: usize) -> Vec<Vec3> {
    let (rest, toes) = (BODY.skeleton.rest_pose().model_matrices(), BODY.skeleton.find(TOES[leg]).unwrap());
    let mut floor = Vec::new();
    for mesh in &BODY.meshes {
        let Binding::Skinned { influences, weights, joints, .. } = &mesh.binding else { continue };
        for (vertex, ([x, y, z], _)) in mesh.posed(&rest).enumerate() {
            let pulls = influences[vertex].into_iter().zip(weights[vertex]);
            let share = pulls.filter(|&(slot, _)| joints[usize::from(slot)] == toes).map(|(_, weight)| weight).sum();
            floor.extend((y < 1e-4 && (x > 0.0) == (leg == 0)).then_some(Vec3::new(x, share, z)));
        }
    }
    floor.sort_by(|a, b| a.z.total_cmp(&b.z));
    let sections: Vec<_> = floor.chunk_by(|a, b| b.z - a.z < 1e-4).collect();
    let edges = |section: &[Vec3]| [Vec3::min, Vec3::max].map(|pick| section.iter().copied().reduce(pick).unwrap());
    let mut points = edges(sections[0]).to_vec();
    for pair in sections.windows(2) {
        let (from, to) = (edges(pair[0]), edges(pair[1]));
        let cuts = ((to[0].z - from[0].z) / SPACING).ceil() as u8;
        let cut = |cut: u8| [0, 1].map(|edge| from[edge].lerp(to[edge], f32::from(cut) / f32::from(cuts)));
        points.extend((1..=cuts).flat_map(cut));
    }
    points
}

/// The mannequin's skeleton, open to change. Its skin stays where it is unless it is told to move.
pub struct Draft {
    pub settings: surefoot::Settings,
    joints: Vec<Joint>,
    /// Each joint's frame in model space.
    pub frames: Vec<Mat4>,
    /// How the skin of each joint has been moved.
    moves: Vec<Mat4>,
    pub skinned: bool,
}

impl Draft {
    pub fn new() -> Self {
        let frames = rest_frames(&BODY.skeleton);
        let moves = vec![Mat4::IDENTITY; frames.len()];
        Self { settings: Default::default(), joints: BODY.skeleton.joints().to_vec(), frames, moves, skinned: true }
    }

    pub fn index(&self, name: &str) -> usize {
        self.joints.iter().position(|joint| joint.name == name).unwrap()
    }

    pub fn position(&self, name: &str) -> Vec3 {
        self.frames[self.index(name)].w_axis.truncate()
    }

    pub fn add(&mut self, name: &str, parent: Option<&str>, position: Vec3) {
        self.joints.push(Joint::new(name, parent.map(|parent| self.index(parent)), Transform::IDENTITY));
        self.frames.push(Mat4::from_translation(position));
        self.moves.push(Mat4::IDENTITY);
    }

    pub fn reparent(&mut self, name: &str, parent: &str) {
        let (joint, parent) = (self.index(name), self.index(parent));
        self.joints[joint].parent = Some(parent);
    }

    /// A joint and all below it.
    pub fn branch(&self, name: &str) -> Vec<usize> {
        let top = self.index(name);
        let is_below =
            |&joint: &usize| std::iter::successors(Some(joint), |&j| self.joints[j].parent).any(|j| j == top);
        (0..self.joints.len()).filter(is_below).collect()
    }

    /// Turns and scales a branch about its top joint, skin and all.
    pub fn reshape(&mut self, name: &str, turn: Quat, scale: Vec3) {
        let pivot = self.position(name);
        let change = Mat4::from_scale_rotation_translation(scale, turn, pivot) * Mat4::from_translation(-pivot);
        for joint in self.branch(name) {
            (self.frames[joint], self.moves[joint]) = (change * self.frames[joint], change * self.moves[joint]);
        }
    }

    pub fn build(&self) -> Result<Model, RigError> {
        let joints = self.joints.iter().zip(&self.frames).map(|(joint, &frame)| {
            let local =
                joint.parent.map_or(frame.as_dmat4(), |up| self.frames[up].as_dmat4().inverse() * frame.as_dmat4());
            let (scale, rotation, translation) = local.as_mat4().to_scale_rotation_translation();
            let rest = Transform { translation: translation.into(), rotation: rotation.into(), scale: scale.into() };
            Joint::new(&joint.name, joint.parent, rest)
        });
        let mut body = Body::new(Skeleton::new(joints.collect()).unwrap(), BODY.meshes.clone(), BODY.bone_map.clone());
        let (old_rest, bind) = (rest_frames(&BODY.skeleton), |j: usize| self.frames[j].inverse() * self.moves[j]);
        for mesh in &mut body.meshes {
            match &mut mesh.binding {
                &mut Binding::Rigid(joint) => {
                    let rebind = bind(joint) * old_rest[joint];
                    mesh.positions.iter_mut().for_each(|at| *at = rebind.transform_point3((*at).into()).into());
                }
                Binding::Skinned { joints, inverse_binds, .. } => {
                    for (&joint, old) in joints.iter().zip(inverse_binds) {
                        *old = (bind(joint) * old_rest[joint] * Mat4::from_cols_array(old)).to_cols_array();
                    }
                }
            }
        }
        let (builder, skin) = (Rig::builder(&body.skeleton).overrides(&self.settings.rig), body.skin()?);
        let soles = LEGS.map(|leg| Underside {
            joints: [ANKLES[leg], TOES[leg]].map(|name| (self.index(name), bind(self.index(name)))),
            points: OUTLINES[leg].iter().map(|point| (point.with_y(0.0), point.y)).collect(),
        });
        let rig = if self.skinned { builder.skin(&skin) } else { builder }.build()?;
        Ok(Model { rig, rest: rest_frames(&body.skeleton).into(), soles: soles.into() })
    }
}

fn rest_frames(skeleton: &Skeleton) -> Vec<Mat4> {
    skeleton.rest_pose().model_matrices().iter().map(Mat4::from_cols_array).collect()
}
