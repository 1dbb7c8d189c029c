//! The colour of a point on a surface. Colours are linear.

use glam::{DVec3, Mat3A, Vec2, Vec3A, Vec3Swizzles};

use super::camera::Camera;
use super::shadow::ShadowMap;

/// The fog, and whatever is behind everything.
pub const BACKDROP: Vec3A = Vec3A::new(0.80, 0.84, 0.89);
/// Units from the character at which the fog starts, and at which it hides everything.
const FOG_START: f32 = 3.5;
pub const FOG_END: f32 = 17.0;
const SUN: Vec3A = Vec3A::new(0.66, 0.61, 0.53);
const SKY: Vec3A = Vec3A::new(0.47, 0.50, 0.56);
/// Light from below.
const BOUNCE: Vec3A = Vec3A::new(0.27, 0.27, 0.29);
/// A weak light from the camera, so that no view of the character is dull.
const FILL: f32 = 0.16;
/// Half the width of a grid line, in cells.
const LINE: f32 = 0.008;
/// How much darker a grid line is.
const LINE_DARKNESS: f32 = 0.22;
/// Units from the character at which the grid has faded out. Beyond that its lines would crowd together.
const GRID_REACH: f32 = 6.5;
/// Walls are darker than what can be stood on, so that steps read in any light.
const WALL: f32 = 0.72;
/// A face is a wall if the upward part of its normal is no more than this: 60 degrees.
const STEEPEST_FLOOR: f32 = 0.5;
/// How much a slope's tilt toward or away from the sun is exaggerated, so that gentle ones show.
const RELIEF: f32 = 0.7;
/// The strength of the character's highlight and of its sheen, and the power that makes each tight.
const HIGHLIGHT: (f32, i32) = (0.4, 36);
const SHEEN: (f32, i32) = (0.3, 4);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    /// The character.
    Glossy,
    /// Matt, with a grid. The lowest floor has nothing to cast a shadow on.
    Ground { casts_shadow: bool },
}

/// A triangle that can be seen from both sides.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub corners: [DVec3; 3],
    pub flat: Vec3A,
    /// The corners' normals, unless it is shaded flat.
    pub smooth: Option<[Vec3A; 3]>,
    pub colour: Vec3A,
    pub finish: Finish,
}

impl Face {
    /// Takes each corner's position and normal, which may be zero. There is no face without area.
    pub fn new(vertices: [(DVec3, Vec3A); 3], colour: Vec3A, finish: Finish) -> Option<Self> {
        let (corners @ [a, b, c], normals) = (vertices.map(|vertex| vertex.0), vertices.map(|vertex| vertex.1));
        let flat = (b - a).cross(c - a).try_normalize()?.as_vec3a();
        let agreement = normals.iter().sum::<Vec3A>().dot(flat);
        let is_curved = agreement != 0.0 && agreement.abs() < 2.99999;
        // A mirrored joint turns the winding over, but not the normals.
        Some(Self { corners, flat: flat * agreement.signum(), smooth: is_curved.then_some(normals), colour, finish })
    }

    fn normal_at(&self, point: Vec3A) -> Vec3A {
        let Some(normals) = self.smooth else { return self.flat };
        let [a, b, c] = self.corners.map(|corner| corner.as_vec3a() - point);
        let shares = [b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(self.flat).abs());
        (normals[0] * shares[0] + normals[1] * shares[1] + normals[2] * shares[2]).normalize_or(self.flat)
    }
}

/// The light and the grid of one frame, in stage space.
pub struct Lighting<'a> {
    shadows: &'a ShadowMap,
    sun: Vec3A,
    eye: Vec3A,
    fill: Vec3A,
    /// How a ray changes from one pixel to the next, to the right and down.
    pixel: [Vec3A; 2],
    cells_per_unit: f32,
    /// Where the stage's origin is in its grid cell.
    grid_offset: Vec2,
}

impl<'a> Lighting<'a> {
    /// `height` is the picture's, in pixels.
    pub fn new(camera: &Camera, sun: DVec3, shadows: &'a ShadowMap, height: usize) -> Self {
        // A metre for a person, and halved or doubled to suit anything else.
        let cell = camera.unit.log2().round().exp2();
        let axes = Mat3A::from(camera.axes.as_mat3());
        Self {
            shadows,
            sun: sun.as_vec3a(),
            eye: camera.eye.as_vec3a(),
            fill: (-axes.z_axis - 0.4 * axes.x_axis).with_y(0.0).normalize(),
            pixel: [axes.x_axis, axes.y_axis].map(|axis| axis / (camera.focal_length as f32 * height as f32)),
            cells_per_unit: (camera.unit / cell) as f32,
            grid_offset: (camera.origin.xz() / cell).fract_gl().as_vec2(),
        }
    }

    /// The colour of a face where it is met by `ray`, at `depth` times the ray's length from the eye.
    pub fn colour(&self, face: &Face, ray: Vec3A, depth: f32) -> Vec3A {
        let point = self.eye + ray * depth;
        let clear = ((FOG_END - point.length()) / (FOG_END - FOG_START)).min(1.0);
        if clear <= 0.0 {
            return BACKDROP;
        }
        let normal = face.normal_at(point) * -face.flat.dot(ray).signum();
        let facing = normal.dot(self.sun);
        let sunlight = if facing > 0.0 { self.shadows.sunlight(point, normal) } else { 0.0 };
        let ambient = BOUNCE.lerp(SKY, 0.5 + 0.5 * normal.y) + FILL * normal.dot(self.fill).max(0.0);
        let matt = face.colour * (ambient + SUN * facing * sunlight);
        let lit = match face.finish {
            Finish::Glossy => matt + self.gloss(normal, -ray.normalize(), sunlight),
            Finish::Ground { .. } if normal.y > STEEPEST_FLOOR => {
                let relief = 1.0 + RELIEF * normal.xz().dot(self.sun.xz());
                matt * relief * (1.0 - LINE_DARKNESS * self.grid(face, ray, depth))
            }
            Finish::Ground { .. } => matt * WALL,
        };
        BACKDROP.lerp(lit, clear * clear * (3.0 - 2.0 * clear))
    }

    /// The sun's highlight, and the sky's sheen at a glancing angle.
    fn gloss(&self, normal: Vec3A, view: Vec3A, sunlight: f32) -> Vec3A {
        let highlight = normal.dot((self.sun + view).normalize()).max(0.0).powi(HIGHLIGHT.1);
        let sheen = (1.0 - normal.dot(view).abs()).powi(SHEEN.1);
        SUN * (HIGHLIGHT.0 * highlight * sunlight) + SKY * (SHEEN.0 * sheen)
    }

    /// How much of a pixel the grid's lines cover.
    fn grid(&self, face: &Face, ray: Vec3A, depth: f32) -> f32 {
        let point = (self.eye + ray * depth).xz();
        let strength = 1.0 - point.length_squared() / GRID_REACH.powi(2);
        if strength <= 0.0 {
            return 0.0;
        }
        let along_face = ray / face.flat.dot(ray);
        let [across, down] = self.pixel.map(|step| (step - along_face * face.flat.dot(step)).xz().abs());
        let footprint = (across.max(down) * (depth * self.cells_per_unit)).max(Vec2::splat(1e-6));
        let place = point * self.cells_per_unit + self.grid_offset;
        // Truncation is much faster than rounding, and the offset keeps it on one side of zero.
        let distance = (place + 64.0 - (place + 64.5).map(|cells| cells as i32 as f32)).abs();
        let overlap =
            (distance + footprint / 2.0).min(Vec2::splat(LINE)) - (distance - footprint / 2.0).max(Vec2::splat(-LINE));
        (overlap / footprint).max_element().max(0.0) * strength
    }
}
