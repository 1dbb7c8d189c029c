//! Model space for many joints. Local matrices are made four joints at a time, and composed a column at a time.

use glam::Mat4;
use wide::f32x4;

use super::block::{Block, LANES, Lanes};
use super::joint_set::{JointSet, Link};

pub(super) const IDENTITY: [f32; 16] = Mat4::IDENTITY.to_cols_array();

pub(super) fn write(blocks: &[Block], joints: &JointSet, matrices: &mut [[f32; 16]]) {
    for (block, links) in &joints.links {
        let Some(block) = blocks.get(*block) else { return };
        let local = columns(block);
        compose::<0>(&local, links, matrices);
        compose::<1>(&local, links, matrices);
        compose::<2>(&local, links, matrices);
        compose::<3>(&local, links, matrices);
    }
}

/// The three axes and the translation of each local matrix.
#[inline(always)]
fn columns(&Block { translation, rotation: [x, y, z, w], scale: [sx, sy, sz] }: &Block) -> [Lanes<3>; 4] {
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
    let (wx, wy, wz, one) = (w * x2, w * y2, w * z2, f32x4::ONE);
    [
        [(one - (yy + zz)) * sx, (xy + wz) * sx, (xz - wy) * sx],
        [(xy - wz) * sy, (one - (xx + zz)) * sy, (yz + wx) * sy],
        [(xz + wy) * sz, (yz - wx) * sz, (one - (xx + yy)) * sz],
        translation,
    ]
}

#[inline(always)]
fn compose<const LANE: usize>(local: &[Lanes<3>; 4], links: &[Link; LANES], matrices: &mut [[f32; 16]]) {
    let Link { joint, parent } = links[LANE];
    if joint as usize >= matrices.len() {
        return;
    }
    let parent = matrices.get(parent as usize).unwrap_or(&IDENTITY).as_chunks().0;
    let [x, y, z, origin] = [0, 1, 2, 3].map(|column| f32x4::from_array(parent[column]));
    let own = |lanes: f32x4| lanes.shuffle_consts::<LANE, LANE, LANE, LANE>();
    let carried = |[a, b, c]: Lanes<3>| own(a) * x + own(b) * y + own(c) * z;
    let columns = [carried(local[0]), carried(local[1]), carried(local[2]), carried(local[3]) + origin];
    for (slot, column) in matrices[joint as usize].as_chunks_mut().0.iter_mut().zip(columns) {
        *slot = column.to_array();
    }
}
