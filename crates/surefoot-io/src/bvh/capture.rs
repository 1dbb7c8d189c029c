//! Joints and their keys, in the file's own unit.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::{Range, RangeInclusive};

use glam::{DQuat, DVec3, Quat, Vec3};
use surefoot::{Joint, Skeleton, Transform};

use super::hierarchy::{Bone, Channel};
use crate::error::{Error, Result};
use crate::source::Log;

/// Takes +Z to +Y.
pub const Z_TO_Y: DQuat = DQuat::from_xyzw(-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);
/// The most frames that are looked at to learn how a take lies and stands.
const SAMPLES: usize = 240;
/// A body this near height 0, as a share of its size, is on the floor.
const ON_THE_FLOOR: f64 = 0.15;
/// A first frame is stray if the joints then leap this many times as far as they do next,
const LEAP: f64 = 8.0;
/// and on average by this share of the body's size.
const LEAST_LEAP: f64 = 0.03;

/// One value a frame, or none if the joint has no such channel.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub places: Vec<Vec3>,
    pub turns: Vec<Quat>,
}

/// Where a joint is, from its parent or from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub place: DVec3,
    pub turn: DQuat,
}

#[derive(Debug)]
pub struct Capture {
    pub bones: Vec<Bone>,
    pub keys: Vec<Keys>,
    pub frames: usize,
    pub frame_time: f64,
}

impl Capture {
    /// Past the last frame, every channel is zero.
    pub fn locals(&self, frame: usize) -> Vec<Placing> {
        let local = |(bone, keys): (&Bone, &Keys)| Placing {
            place: keys.places.get(frame).map_or(bone.offset, |place| place.as_dvec3()),
            turn: keys.turns.get(frame).map_or(DQuat::IDENTITY, |turn| turn.as_dquat()),
        };
        self.bones.iter().zip(&self.keys).map(local).collect()
    }

    pub fn in_model(&self, locals: &[Placing]) -> Vec<Placing> {
        let mut model = locals.to_vec();
        for (joint, bone) in self.bones.iter().enumerate() {
            if let Some(Placing { place, turn }) = bone.parent.map(|parent| model[parent]) {
                model[joint] = Placing { place: place + turn * locals[joint].place, turn: turn * locals[joint].turn };
            }
        }
        model
    }

    pub fn posed(&self, frame: usize) -> Vec<Placing> {
        self.in_model(&self.locals(frame))
    }

    /// Frames spread over the whole take.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = usize> + Clone + use<> {
        (0..self.frames).step_by(self.frames.div_ceil(SAMPLES).max(1))
    }

    /// The first joint with more than one child, which is the hips, and the joints above it. The root comes first.
    pub fn carriers(&self) -> RangeInclusive<usize> {
        let mut children = vec![0; self.bones.len()];
        self.bones.iter().filter_map(|bone| bone.parent).for_each(|parent| children[parent] += 1);
        // An only child is the next joint in the file.
        0..=children.iter().position(|&count| count != 1).filter(|&joint| children[joint] > 1).unwrap_or(0)
    }

    /// A joint and all that hang from it, which follow it in the file.
    pub fn limb(&self, top: usize) -> Range<usize> {
        top..top + 1 + self.bones[top + 1..].iter().take_while(|bone| bone.parent >= Some(top)).count()
    }

    /// The least and greatest coordinates of the body in a pose. What carries the hips may lie anywhere.
    pub fn bounds(&self, model: &[Placing]) -> (DVec3, DVec3) {
        let places = model[*self.carriers().end()..].iter().map(|joint| joint.place);
        places.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), place| (low.min(place), high.max(place)))
    }

    pub fn skeleton(&self, locals: &[Placing], unit: f64) -> Result<Skeleton> {
        let joints = self.bones.iter().zip(locals).map(|(bone, local)| {
            let (translation, rotation) = ((local.place * unit).as_vec3().into(), local.turn.as_quat().into());
            Joint::new(&bone.name, bone.parent, Transform { translation, rotation, ..Transform::IDENTITY })
        });
        Skeleton::new(joints.collect()).map_err(Error::new)
    }

    /// Evens out what writers disagree on, so that the take is one motion on a floor with +Y up.
    pub fn settle(&mut self, log: &mut Log) {
        if self.frames == 0 {
            return;
        }
        self.add_offsets();
        if self.starts_with_a_leap() {
            for keys in &mut self.keys {
                keys.places.drain(..keys.places.len().min(1));
                keys.turns.drain(..keys.turns.len().min(1));
            }
            self.frames -= 1;
            log.notes.push("its first frame is no part of the motion, and is left out".to_owned());
        }
        let (low, size) = self.mean_bounds();
        if size.z > size.y && low.z.abs() < ON_THE_FLOOR * size.z {
            self.turn_upright();
            log.notes.push("has +Z up, and is turned to have +Y up".to_owned());
        }
    }

    /// The body's least coordinates and its size, each averaged over the take.
    fn mean_bounds(&self) -> (DVec3, DVec3) {
        let bounds = self.samples().map(|frame| self.bounds(&self.posed(frame)));
        let (low, high) = bounds.fold((DVec3::ZERO, DVec3::ZERO), |sum, each| (sum.0 + each.0, sum.1 + each.1));
        let count = self.samples().len() as f64;
        (low / count, (high - low) / count)
    }

    /// Some writers measure positions from the offset. Then bones would have no length, and hips would be on the floor.
    fn add_offsets(&mut self) {
        let hips = *self.carriers().end();
        let (mut as_written, mut added) = (0.0, 0.0);
        for (bone, keys) in self.bones.iter().zip(&self.keys).skip(hips + 1) {
            if let Some(place) = keys.places.first() {
                as_written += place.as_dvec3().distance(bone.offset);
                added += place.as_dvec3().length();
            }
        }
        if added < as_written {
            (hips + 1..self.bones.len()).for_each(|joint| self.add_offset(joint));
        }
        let (low, size) = self.mean_bounds();
        let moved = self.carriers().filter(|&joint| !self.keys[joint].places.is_empty());
        let lift: f64 = moved.map(|joint| self.bones[joint].offset.y).sum();
        let near = ON_THE_FLOOR * size.y;
        if low.y < -near && (low.y + lift).abs() < near {
            self.carriers().for_each(|joint| self.add_offset(joint));
        }
    }

    fn add_offset(&mut self, joint: usize) {
        let (bone, mut offset) = (&self.bones[joint], Vec3::ZERO);
        for &channel in &bone.channels {
            if let Channel::Position(axis) = channel {
                offset[axis] = bone.offset[axis] as f32;
            }
        }
        self.keys[joint].places.iter_mut().for_each(|place| *place += offset);
    }

    /// Converters put a T pose before the motion.
    fn starts_with_a_leap(&self) -> bool {
        if self.frames < 4 {
            return false;
        }
        let poses = [0, 1, 2, 3].map(|frame| self.posed(frame));
        let [first, second, third] = [0, 1, 2].map(|frame| {
            let moves = poses[frame].iter().zip(&poses[frame + 1]).map(|(from, to)| from.place.distance(to.place));
            moves.sum::<f64>() / self.bones.len() as f64
        });
        let (low, high) = self.bounds(&poses[1]);
        first > LEAP * second.max(third) && first > LEAST_LEAP * low.distance(high)
    }

    fn turn_upright(&mut self) {
        for (bone, keys) in self.bones.iter().zip(&mut self.keys).filter(|(bone, _)| bone.parent.is_none()) {
            keys.places.resize(self.frames, bone.offset.as_vec3());
            keys.turns.resize(self.frames, Quat::IDENTITY);
            keys.places.iter_mut().for_each(|place| *place = Vec3::new(place.x, place.z, -place.y));
            keys.turns.iter_mut().for_each(|turn| *turn = (Z_TO_Y * turn.as_dquat()).as_quat());
        }
    }
}
