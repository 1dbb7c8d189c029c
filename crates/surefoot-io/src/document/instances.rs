//! The copies of a mesh that `EXT_mesh_gpu_instancing` places.

use glam::{DMat4, Quat, Vec3};

use super::Document;
use crate::error::{Result, refuse};

impl Document {
    /// Where each copy of a node's mesh is, in the node's space. A plain node has one.
    pub fn instances(&self, node: usize) -> Result<Vec<DMat4>> {
        let attributes = &self.list("nodes")[node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        let accessor = |name: &str| attributes[name].as_u64().map(|index| index as usize);
        let places = accessor("TRANSLATION").map(|index| self.floats::<3>(index)).transpose()?;
        let turns = accessor("ROTATION").map(|index| self.floats::<4>(index)).transpose()?;
        let scales = accessor("SCALE").map(|index| self.floats::<3>(index)).transpose()?;
        let counts = [places.as_ref().map(Vec::len), turns.as_ref().map(Vec::len), scales.as_ref().map(Vec::len)];
        let count = counts.into_iter().flatten().next().unwrap_or(1);
        if counts.into_iter().flatten().any(|other| other != count) {
            refuse!("its instances have unequal numbers of translations, rotations and scales");
        }
        let matrix = |index: usize| {
            DMat4::from_scale_rotation_translation(
                scales.as_ref().map_or(Vec3::ONE, |all| all[index].into()).as_dvec3(),
                turns.as_ref().map_or(Quat::IDENTITY, |all| Quat::from_array(all[index])).as_dquat().normalize(),
                places.as_ref().map_or(Vec3::ZERO, |all| all[index].into()).as_dvec3(),
            )
        };
        crate::limits::check(count, crate::limits::INSTANCES, "instances")?;
        Ok((0..count).map(matrix).collect())
    }
}
