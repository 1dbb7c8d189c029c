//! Inertialization: at a change, each joint keeps its difference in place and velocity, which then dies away.

use wide::f32x4;

use super::mix::{MOMENT, Mix, When};
use crate::graph::compile::Compiled;
use crate::skeleton::block::{inverse, nearer, product, zip};
use crate::skeleton::{Block, Lanes};

/// A translation, a rotation and a scale of three parts each. The rotation is its axis times the tangent of a quarter
/// of its angle, which adds and fades like a vector and needs no trigonometry.
type Offset = Lanes<9>;

#[derive(Clone, Debug)]
pub(super) struct Inertia {
    /// For each block, the offset and its velocity when the last change happened.
    offsets: Box<[[Offset; 2]]>,
    elapsed: f32,
    duration: f32,
}

impl Inertia {
    pub fn new(graph: &Compiled) -> Self {
        Self { offsets: vec![Default::default(); graph.block_regions.len()].into(), elapsed: 0.0, duration: 0.0 }
    }

    pub fn is_active(&self) -> bool {
        self.elapsed < self.duration
    }

    pub fn stop(&mut self) {
        (self.elapsed, self.duration) = (0.0, 0.0);
    }

    pub fn advance(&mut self, dt: f32) {
        self.elapsed = (self.elapsed + dt).min(self.duration);
    }

    /// Makes `new` go on from where `old` and any earlier offset had the pose. Both must be aimed at both times.
    pub fn start(&mut self, graph: &Compiled, old: &Mix, new: &Mix, seconds: f32) {
        let fades = [self.fade(0.0), self.fade(MOMENT)];
        for index in 0..self.offsets.len() {
            let [now, soon] = [When::Now, When::InAMoment].map(|when| {
                let (mut shown, wanted) = (old.block(graph, index, when), new.block(graph, index, when));
                self.apply(index, fades[when as usize], &mut shown);
                Block {
                    translation: zip(&shown.translation, &wanted.translation, |a, b| a - b),
                    rotation: product(&shown.rotation, &inverse(wanted.rotation)),
                    scale: zip(&shown.scale, &wanted.scale, |a, b| a - b),
                }
            });
            let turn = nearer(now.rotation, &Block::IDENTITY.rotation);
            let (now, soon) = (flat(&now, turn), flat(&soon, nearer(soon.rotation, &turn)));
            self.offsets[index] = [now, zip(&soon, &now, |soon, now| (soon - now) / MOMENT)];
        }
        // A quick change must not hurry a slow one that is under way in another part of the body.
        (self.duration, self.elapsed) = (seconds.max(self.duration - self.elapsed), 0.0);
    }

    /// What the offset and its velocity are multiplied by, `ahead` seconds from now. Both arrive at 0, and at rest.
    pub fn fade(&self, ahead: f32) -> [f32; 2] {
        let time = self.elapsed + ahead;
        if time >= self.duration {
            return [0.0; 2];
        }
        let (gone, left) = (time / self.duration, 1.0 - time / self.duration);
        [left * left * (1.0 + 2.0 * gone), time * left * left * left]
    }

    #[inline]
    pub fn apply(&self, index: usize, fade: [f32; 2], block: &mut Block) {
        let [offset, velocity] = &self.offsets[index];
        let [tx, ty, tz, x, y, z, sx, sy, sz] =
            zip(offset, velocity, |offset, speed| offset * fade[0] + speed * fade[1]);
        let twice = 2.0 / (1.0 + x * x + y * y + z * z);
        block.translation = zip(&block.translation, &[tx, ty, tz], |a, b| a + b);
        block.rotation = product(&[x * twice, y * twice, z * twice, twice - 1.0], &block.rotation);
        block.scale = zip(&block.scale, &[sx, sy, sz], |a, b| a + b);
    }
}

/// `turn` is the rotation of `difference`, with the sign that is wanted.
fn flat(difference: &Block, turn: Lanes<4>) -> Offset {
    let ([tx, ty, tz], [sx, sy, sz]) = (difference.translation, difference.scale);
    let [x, y, z] = [0, 1, 2].map(|part| turn[part] / (1.0 + turn[3]).max(f32x4::splat(0.1)));
    [tx, ty, tz, x, y, z, sx, sy, sz]
}
