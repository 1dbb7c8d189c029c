//! Draws one frame: finds which face each sample sees, then shades each face once a pixel.

use std::collections::TryReserveError;

use glam::{DVec3, DVec4, Mat3A, Vec3A};
use surefoot::Ground;
use surefoot::ground::Probe;

use super::actor::Actor;
use super::camera::Camera;
use super::film::Shot;
use super::raster::Polygon;
use super::scenery::Scenery;
use super::shade::{BACKDROP, Face, Finish, Lighting};
use super::shadow::ShadowMap;

/// Samples along each side of a pixel.
const SAMPLES: usize = 3;
/// Units from the eye within which nothing is drawn.
const NEAR: f64 = 0.05;
const NO_FACE: u32 = u32::MAX;
/// Entries in the table from linear light to sRGB: enough to reach every dark level.
const TONES: usize = 4096;
/// Units under the ground between which a part of the character is marked as buried, and the mark's colour.
const BURIED: [f64; 2] = [0.005, 0.4];
const MARK: [u8; 3] = [230, 30, 40];

/// sRGB pixels, row by row from the top.
pub type Picture = Vec<[u8; 3]>;

/// What every frame shares.
pub struct Stage<'a> {
    pub actor: Actor<'a>,
    pub scenery: Scenery,
    /// The direction toward the sun.
    pub sun: DVec3,
    /// If it is given, whatever of the character is under it shows through in red.
    pub burying: Option<&'a (dyn Ground + Sync)>,
}

/// One thread's buffers.
pub struct Studio {
    size: [usize; 2],
    faces: Vec<Face>,
    shadows: ShadowMap,
    /// For each sample, one over the depth of what it sees.
    nearness: Vec<f32>,
    /// For each sample, an index into `faces`.
    seen: Vec<u32>,
    tones: Vec<u8>,
}

impl Studio {
    /// Takes the memory for so many faces now, so that the lack of it is an error and drawing needs no more.
    pub fn with_room(mut self, faces: usize) -> Result<Self, TryReserveError> {
        self.faces.try_reserve_exact(faces).map(|()| self)
    }

    pub fn new(size: [usize; 2]) -> Self {
        let samples = size[0] * size[1] * SAMPLES * SAMPLES;
        let encode =
            |light: f32| if light < 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
        let tones = (0..TONES).map(|i| (255.0 * encode(i as f32 / (TONES - 1) as f32)).round() as u8).collect();
        let (nearness, seen) = (vec![0.0; samples], vec![NO_FACE; samples]);
        Self { size, faces: Vec::new(), shadows: ShadowMap::new(), nearness, seen, tones }
    }

    pub fn draw(&mut self, stage: &Stage<'_>, shot: &Shot, camera: &Camera) -> Picture {
        self.faces.clear();
        stage.actor.add_faces(shot, camera.origin, camera.unit, &mut self.faces);
        let buried = stage.burying.map_or_else(Vec::new, |ground| self.find_buried(camera, ground));
        stage.scenery.add_faces(camera, &mut self.faces);
        self.shadows.draw(&self.faces, camera, stage.sun, stage.actor.extent.height / camera.unit);
        self.find_visible(camera);
        let mut picture = self.shade(camera, &Lighting::new(camera, stage.sun, &self.shadows, self.size[1]));
        buried.into_iter().for_each(|pixel| picture[pixel] = MARK);
        picture
    }

    /// The pixels in which the faces so far are under the ground.
    fn find_buried(&mut self, camera: &Camera, ground: &dyn Ground) -> Vec<usize> {
        self.find_visible(camera);
        let ([width, height], [least, most]) = (self.size, BURIED.map(|depth| depth * camera.unit));
        let offset = |pixel: usize, pixels: usize| (pixel as f64 + 0.5 - pixels as f64 / 2.0) / height as f64;
        let is_buried = |&pixel: &usize| {
            let (x, y) = (pixel % width, pixel / width);
            let nearness = self.nearness[(y * SAMPLES + SAMPLES / 2) * width * SAMPLES + x * SAMPLES + SAMPLES / 2];
            nearness > 0.0 && {
                let ray = DVec3::new(offset(x, width), offset(y, height), camera.focal_length) / camera.focal_length;
                let point = camera.origin + (camera.eye + camera.axes * ray / f64::from(nearness)) * camera.unit;
                let probe = Probe::ray((point + DVec3::Y * most).into(), [0.0, -1.0, 0.0], (most - least) as f32);
                ground.cast(&probe).is_some()
            }
        };
        (0..width * height).filter(is_buried).collect()
    }

    fn find_visible(&mut self, camera: &Camera) {
        self.nearness.fill(0.0);
        self.seen.fill(NO_FACE);
        let size = self.size.map(|pixels| pixels * SAMPLES);
        let [width, height] = size.map(|samples| samples as f64);
        let (into_view, focal, cut) = (camera.axes.transpose(), camera.focal_length * height, camera.cut());
        let project = |p: DVec3| DVec3::new(p.x * focal, p.y * focal, 1.0) / p.z + DVec3::new(width, height, 0.0) / 2.0;
        for (index, face) in self.faces.iter().enumerate() {
            let mut fill = |polygon: Polygon| {
                let ahead =
                    polygon.map(|corner| into_view * (corner - camera.eye)).clipped(DVec4::new(0.0, 0.0, 1.0, -NEAR));
                ahead.map(project).scan(size, |samples, first, step| {
                    let row = self.nearness[samples.clone()].iter_mut().zip(&mut self.seen[samples]);
                    for (i, (nearness, seen)) in row.enumerate() {
                        let here = first + step * i as i32 as f32;
                        (*nearness, *seen) = if here > *nearness { (here, index as u32) } else { (*nearness, *seen) };
                    }
                });
            };
            let mut rest = Polygon::new(face.corners);
            match cut.filter(|_| face.finish != Finish::Glossy) {
                Some(planes) => planes.into_iter().for_each(|plane| {
                    fill(rest.clipped(-plane));
                    rest = rest.clipped(plane);
                }),
                None => fill(rest),
            }
        }
    }

    fn shade(&self, camera: &Camera, lighting: &Lighting<'_>) -> Picture {
        let [width, height] = self.size;
        let (stride, axes) = (width * SAMPLES, Mat3A::from(camera.axes.as_mat3()));
        let per_sample = 1.0 / (camera.focal_length as f32 * (height * SAMPLES) as f32);
        let offset =
            |sample: usize, pixels: usize| (sample as i32 as f32 + 0.5 - (pixels * SAMPLES) as f32 / 2.0) * per_sample;
        let colour = |x: usize, y: usize| {
            let sample = y * stride + x;
            self.faces.get(self.seen[sample] as usize).map_or(BACKDROP, |face| {
                let ray = axes * Vec3A::new(offset(x, width), offset(y, height), 1.0);
                lighting.colour(face, ray, 1.0 / self.nearness[sample]).min(Vec3A::ONE)
            })
        };
        let mut picture = Vec::with_capacity(width * height);
        for top in (0..height).map(|row| row * SAMPLES) {
            for left in (0..width).map(|column| column * SAMPLES) {
                let mut seen = [NO_FACE; SAMPLES * SAMPLES];
                for (row, part) in seen.chunks_exact_mut(SAMPLES).enumerate() {
                    part.copy_from_slice(&self.seen[(top + row) * stride + left..][..SAMPLES]);
                }
                let middle = seen[seen.len() / 2];
                let mut light = colour(left + SAMPLES / 2, top + SAMPLES / 2);
                if seen.iter().any(|&face| face != middle) {
                    let share =
                        |face: u32| seen.iter().filter(|&&each| each == face).count() as f32 / seen.len() as f32;
                    let others = (0..seen.len()).filter(|&i| seen[i] != middle && !seen[..i].contains(&seen[i]));
                    let others = others.map(|i| colour(left + i % SAMPLES, top + i / SAMPLES) * share(seen[i]));
                    light = light * share(middle) + others.sum::<Vec3A>();
                }
                let tone = |light: f32| self.tones[((light * (TONES - 1) as f32 + 0.5) as u32 as usize).min(TONES - 1)];
                picture.push(light.to_array().map(tone));
            }
        }
        picture
    }
}
