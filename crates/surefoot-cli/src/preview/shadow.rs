//! The sun's shadow map.

use glam::{Affine3A, DAffine3, DMat3, DVec3, DVec4, Vec3A, Vec4};

use super::camera::Camera;
use super::raster::Polygon;
use super::shade::{Face, Finish};

/// Texels along a side.
const SIDE: usize = 1280;
/// Units of stage that a texel covers.
const TEXEL: f64 = 0.0125;
/// Shadows fade out over this many texels at the map's border.
const BORDER: f32 = 200.0;
/// Scenery that is this many units above the character's feet casts no shadow, so a ceiling leaves the room lit.
const ROOF: f64 = 1.5;
/// Texels by which a point is lifted off its surface, so that the filter does not find the surface itself.
const LIFT: f32 = 2.2;
const NOTHING: [usize; 2] = [SIDE, 0];

pub struct ShadowMap {
    /// How near to the sun the nearest surface is, in texels.
    heights: Vec<f32>,
    /// For each row, the first texel that was drawn and the one past the last. Most of a floor is under none.
    drawn: Vec<[usize; 2]>,
    from_stage: Affine3A,
}

impl ShadowMap {
    pub fn new() -> Self {
        Self { heights: vec![f32::MIN; SIDE * SIDE], drawn: vec![NOTHING; SIDE], from_stage: Affine3A::IDENTITY }
    }

    /// `headroom` is the character's height, in units.
    pub fn draw(&mut self, faces: &[Face], camera: &Camera, sun: DVec3, headroom: f64) {
        let (across, along) = sun.any_orthonormal_pair();
        let turn = DMat3::from_cols(across, along, sun).transpose() / TEXEL;
        // Texels keep their places in the world, or the edges of shadows would crawl as the camera moves.
        let drift = (turn * (camera.origin / camera.unit)).fract_gl();
        let from_stage = DAffine3::from_mat3_translation(turn, (drift + SIDE as f64 / 2.0).with_z(0.0));
        self.from_stage = from_stage.as_affine3a();
        for (row, drawn) in self.heights.chunks_exact_mut(SIDE).zip(&mut self.drawn) {
            let [start, end] = std::mem::replace(drawn, NOTHING);
            row[start.min(end)..end].fill(f32::MIN);
        }
        let under_roof = DVec4::new(0.0, -1.0, 0.0, ROOF.min(headroom));
        for face in faces {
            let outline = match face.finish {
                Finish::Glossy => Polygon::new(face.corners),
                Finish::Ground { casts_shadow: true } => Polygon::new(face.corners).clipped(under_roof),
                Finish::Ground { casts_shadow: false } => continue,
            };
            outline.map(|corner| from_stage.transform_point3(corner)).scan([SIDE; 2], |texels, first, step| {
                let (column, [start, end]) = (texels.start % SIDE, &mut self.drawn[texels.start / SIDE]);
                (*start, *end) = (column.min(*start), (column + texels.len()).max(*end));
                for (i, height) in self.heights[texels].iter_mut().enumerate() {
                    *height = height.max(first + step * i as i32 as f32);
                }
            });
        }
    }

    /// How much of the sun reaches a point on a surface, from 0 to 1.
    pub fn sunlight(&self, point: Vec3A, normal: Vec3A) -> f32 {
        let place = self.from_stage.transform_point3a(point + normal * (LIFT * TEXEL as f32));
        let corner = place.truncate() - 2.0;
        let inset = corner.min_element().min(SIDE as f32 - 4.0 - corner.max_element());
        if inset.is_nan() || inset <= 0.0 {
            return 1.0;
        }
        // A box three texels wide, slid smoothly over four.
        let corner = corner + 0.5;
        let (column, row) = (corner.x as u32 as usize, corner.y as u32 as usize);
        if self.drawn[row..row + 4].iter().all(|&[start, end]| column + 4 <= start || column >= end) {
            return 1.0;
        }
        let weights = |part: f32| Vec4::new(1.0 - part, 1.0, 1.0, part);
        let (across, down) =
            (weights(corner.x - column as u32 as f32), weights(corner.y - row as u32 as f32).to_array());
        let mut shade = Vec4::ZERO;
        for (i, weight) in down.into_iter().enumerate() {
            let heights = Vec4::from_slice(&self.heights[(row + i) * SIDE + column..][..4]);
            let is_over = heights.cmpgt(Vec4::splat(place.z + 0.5));
            shade += Vec4::select(is_over, across * weight, Vec4::ZERO);
        }
        1.0 - shade.element_sum() / 9.0 * (inset / BORDER).min(1.0)
    }
}
