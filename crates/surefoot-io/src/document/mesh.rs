//! The triangles of a glTF's meshes, and what they follow.

use std::array;

use glam::{Mat4, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic, TRIANGLE_FAN, TRIANGLE_STRIP};
use gltf::json::validation::Checked;
use serde::Deserialize;
use serde_json::Value;
use surefoot_assets::{Binding, Mesh};

use super::{Document, Tree};
use crate::error::{Error, Result, refuse};
use crate::limits;

/// One primitive of one node's mesh, in the mesh's own space.
pub struct Part {
    pub node: usize,
    pub positions: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    mesh: usize,
    primitive: Primitive,
}

impl Document {
    /// The parts of the meshes on `nodes`. Points and lines are left out.
    pub fn parts(&self, tree: &Tree, nodes: &[usize]) -> Result<Vec<Part>> {
        self.check_claims(tree, nodes)?;
        let mut parts = Vec::new();
        for (node, mesh) in nodes.iter().filter_map(|&node| Some((node, tree.nodes[node].mesh?))) {
            for primitive in self.item::<gltf::json::Mesh>("meshes", mesh)?.primitives {
                let mut part = Part { node, positions: Vec::new(), triangles: Vec::new(), mesh, primitive };
                self.fill(&mut part).map_err(|error| error.within(format_args!("meshes[{mesh}]")))?;
                parts.extend((!part.triangles.is_empty()).then_some(part));
            }
        }
        Ok(parts)
    }

    /// Nodes can share a mesh, and primitives their accessors, so a small file can claim a great deal.
    fn check_claims(&self, tree: &Tree, nodes: &[usize]) -> Result<()> {
        let claimed = |index: &Value| index.as_u64().map(|index| self.claimed(index as usize));
        let items = |list: &str, index: Option<usize>, key: &str| {
            index.and_then(|index| self.list(list).get(index)?[key].as_array()).map_or(&[][..], Vec::as_slice)
        };
        let [mut primitives, mut points, mut triangles, mut binds] = [0_usize; 4];
        for node in nodes.iter().map(|&node| &tree.nodes[node]) {
            for primitive in items("meshes", node.mesh, "primitives") {
                let own_points = claimed(&primitive["attributes"]["POSITION"]).unwrap_or(0);
                let corners = claimed(&primitive["indices"]).unwrap_or(own_points);
                let is_chained = [TRIANGLE_STRIP, TRIANGLE_FAN].iter().any(|&mode| primitive["mode"] == mode);
                primitives += 1;
                points = points.saturating_add(own_points);
                triangles = triangles.saturating_add(if is_chained { corners } else { corners / 3 });
                binds += items("skins", node.skin, "joints").len();
            }
            limits::check(primitives, limits::PRIMITIVES, "primitives")?;
        }
        limits::check(points, limits::ELEMENTS, "points")?;
        limits::check(triangles, limits::ELEMENTS, "triangles")?;
        limits::check(binds, limits::BINDS, "primitives times their skins' joints")
    }

    /// A part with its normals, colour and binding.
    pub fn bound_mesh(&self, tree: &Tree, part: Part) -> Result<Mesh> {
        let in_mesh = |error: Error| error.within(format_args!("meshes[{}]", part.mesh));
        let binding = self.binding(tree, &part).map_err(in_mesh)?;
        // Normals only shade previews, so bad ones are made again and not refused.
        let normals = part.attribute(Semantic::Normals).and_then(|accessor| self.floats(accessor).ok());
        let normals = normals.filter(|normals| normals.len() == part.positions.len());
        let normals = normals.unwrap_or_else(|| part.smooth_normals());
        let colour = self.base_colour(&part.primitive).map_err(in_mesh)?;
        let mut mesh = Mesh::new(binding, colour);
        (mesh.positions, mesh.normals, mesh.triangles) = (part.positions, normals, part.triangles);
        Ok(mesh)
    }

    fn fill(&self, part: &mut Part) -> Result<()> {
        let Checked::Valid(mode) = part.primitive.mode else { refuse!("a primitive has an unknown `mode`") };
        let has_area = matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
        let Some(positions) = part.attribute(Semantic::Positions).filter(|_| has_area) else { return Ok(()) };
        part.positions = self.floats(positions)?;
        let count = part.positions.len();
        let corners: Vec<u32> = match part.primitive.indices {
            Some(indices) => self.elements::<_, 1>(indices.value(), |index| index as u32)?.into_flattened(),
            None => (0..count as u32).collect(),
        };
        if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= count) {
            refuse!("a triangle names point {corner}, but there are only {count}");
        }
        let runs = corners.windows(3);
        part.triangles = match mode {
            Mode::TriangleStrip => runs.enumerate().map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]]).collect(),
            Mode::TriangleFan => runs.map(|run| [run[1], run[2], corners[0]]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        };
        Ok(())
    }

    fn binding(&self, tree: &Tree, part: &Part) -> Result<Binding> {
        let Some(index) = tree.nodes[part.node].skin.filter(|_| part.attribute(Semantic::Joints(0)).is_some()) else {
            return Ok(Binding::Rigid(part.node));
        };
        let skin: gltf::json::Skin = self.item("skins", index)?;
        let joints: Vec<usize> = skin.joints.iter().map(|joint| joint.value()).collect();
        for &joint in &joints {
            tree.root_of(joint).map_err(|error| error.within(format_args!("skins[{index}]")))?;
        }
        let mut inverse_binds = match skin.inverse_bind_matrices {
            Some(accessor) => self.floats(accessor.value())?,
            None => vec![Mat4::IDENTITY.to_cols_array(); joints.len()],
        };
        if inverse_binds.len() < joints.len() {
            refuse!("skins[{index}] has {} joints, but {} inverse bind matrices", joints.len(), inverse_binds.len());
        }
        inverse_binds.truncate(joints.len());
        let (influences, weights) = self.strongest_influences(part, joints.len())?;
        Ok(Binding::Skinned { influences, weights, joints, inverse_binds })
    }

    /// The four heaviest joints of each point, out of every set, with weights that sum to 1.
    #[expect(clippy::type_complexity, reason = "the two arrays of a `Binding`")]
    fn strongest_influences(&self, part: &Part, joint_count: usize) -> Result<(Vec<[u16; 4]>, Vec<[f32; 4]>)> {
        let count = part.positions.len();
        let mut strongest = vec![[(0, 0.0_f32); 4]; count];
        for (set, joints) in (0..).map_while(|set| Some((set, part.attribute(Semantic::Joints(set))?))) {
            let Some(weights) = part.attribute(Semantic::Weights(set)) else {
                refuse!("JOINTS_{set} has no WEIGHTS_{set}")
            };
            let (joints, weights) = (self.elements::<_, 4>(joints, |joint| joint as u16)?, self.floats::<4>(weights)?);
            if joints.len() != count || weights.len() != count {
                refuse!("{count} points, but {} in JOINTS_{set} and {} in WEIGHTS_{set}", joints.len(), weights.len());
            }
            for (point, kept) in strongest.iter_mut().enumerate() {
                for (joint, weight) in joints[point].into_iter().zip(weights[point]).filter(|pair| pair.1 > 0.0) {
                    if usize::from(joint) >= joint_count {
                        refuse!("point {point} follows joint {joint} of a skin that has {joint_count}");
                    }
                    if weight > kept[3].1 {
                        kept[3] = (joint, weight);
                        kept.sort_by(|a, b| b.1.total_cmp(&a.1));
                    }
                }
            }
        }
        let split = |kept: &[(u16, f32); 4]| {
            let total = kept.iter().map(|pair| pair.1).sum::<f32>().max(f32::MIN_POSITIVE);
            (kept.map(|pair| pair.0), array::from_fn::<_, 4, _>(|i| kept[i].1 / total))
        };
        Ok(strongest.iter().map(split).unzip())
    }

    fn base_colour(&self, primitive: &Primitive) -> Result<[f32; 4]> {
        const WHITE: [f32; 4] = [1.0; 4];
        let Some(index) = primitive.material else { return Ok(WHITE) };
        let material: Value = self.item("materials", index.value())?;
        Ok(Deserialize::deserialize(&material["pbrMetallicRoughness"]["baseColorFactor"]).unwrap_or(WHITE))
    }
}

impl Part {
    fn attribute(&self, semantic: Semantic) -> Option<usize> {
        self.primitive.attributes.get(&Checked::Valid(semantic)).map(|accessor| accessor.value())
    }

    fn smooth_normals(&self) -> Vec<[f32; 3]> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| Vec3::from(self.positions[corner as usize]));
            triangle.iter().for_each(|&corner| sums[corner as usize] += (b - a).cross(c - a));
        }
        sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y).into()).collect()
    }
}
