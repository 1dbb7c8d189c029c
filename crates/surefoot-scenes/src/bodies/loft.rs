//! Smooth closed surfaces drawn through cross-sections.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec3, Vec4};

/// A rounded end has one ring for every so many sides, which keeps its facets about square.
const SIDES_A_DOME_RING: usize = 5;

/// A cross-section: how far along the axis it is, half its width, and its least and greatest depth.
pub(super) type Section = [f32; 4];

/// A tube with closed ends. Lengths are metres from `origin`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Loft<'a> {
    pub origin: Vec3,
    /// The direction in which the sections follow each other.
    pub axis: Vec3,
    /// Roughly the direction in which their depth is measured.
    pub depth: Vec3,
    /// In order along the axis.
    pub sections: &'a [Section],
    /// Whether a curve is drawn through the sections, which doubles their number.
    pub curved: bool,
    /// How far the first and the last end bulge past their sections.
    pub domes: [f32; 2],
    /// Vertices in a ring.
    pub sides: usize,
    /// 2 makes sections elliptical, and more makes them boxy.
    pub squareness: f32,
    /// Depths under this are pressed flat.
    pub floor: f32,
}

/// Triangles, with how far along the axis each vertex is.
#[derive(Debug, Default)]
pub(super) struct Surface {
    pub positions: Vec<Vec3>,
    pub along: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
}

impl<'a> Loft<'a> {
    /// A curved, elliptical tube with flat ends.
    pub fn new(origin: Vec3, axis: Vec3, depth: Vec3, sections: &'a [Section]) -> Self {
        Self {
            origin,
            axis,
            depth,
            sections,
            curved: true,
            domes: [0.0; 2],
            sides: 12,
            squareness: 2.0,
            floor: f32::MIN,
        }
    }

    /// A smooth part along the body's midline, whose sections are at places along +Z and heights above the ground.
    pub fn lengthwise(sections: &'a [Section], domes: [f32; 2]) -> Self {
        Self { domes, sides: 18, squareness: 2.2, ..Self::new(Vec3::ZERO, Vec3::Z, Vec3::Y, sections) }
    }

    pub fn surface(&self) -> Surface {
        let axis = self.axis.normalize();
        let depth = self.depth.reject_from_normalized(axis).normalize();
        let width = depth.cross(axis);
        let mut surface = Surface::default();
        let mut add = |along: f32, across: f32, deep: f32| {
            surface.positions.push(self.origin + axis * along + width * across + depth * deep.max(self.floor));
            surface.along.push(along);
        };
        let rings = self.rings();
        let boxy = |value: f32| libm::powf(value.abs(), 2.0 / self.squareness).copysign(value);
        for &[along, half_width, low, high] in &rings {
            for side in 0..self.sides {
                let (sin, cos) = libm::sincosf(TAU * (side as f32 + 0.5) / self.sides as f32);
                add(along, half_width * boxy(cos), (high + low + (high - low) * boxy(sin)) / 2.0);
            }
        }
        for (end, bulge) in [(0, -self.domes[0]), (self.sections.len() - 1, self.domes[1])] {
            let [along, _, low, high] = self.sections[end];
            add(along + bulge, 0.0, (low + high) / 2.0);
        }
        let (sides, last) = (self.sides as u32, rings.len() as u32 - 1);
        let pole = (last + 1) * sides;
        for (a, b) in (0..sides).map(|side| (side, (side + 1) % sides)) {
            surface.triangles.extend([[pole, b, a], [pole + 1, last * sides + a, last * sides + b]]);
            for (near, far) in (0..last).map(|ring| (ring * sides, (ring + 1) * sides)) {
                surface.triangles.extend([[near + a, near + b, far + b], [near + a, far + b, far + a]]);
            }
        }
        surface
    }

    fn rings(&self) -> Vec<Section> {
        let (last, count) = (self.sections.len() - 1, self.sides / SIDES_A_DOME_RING);
        let mut rings: Vec<Section> = dome(self.sections[0], -self.domes[0], count).rev().collect();
        for (index, &section) in self.sections.iter().enumerate() {
            rings.push(section);
            if self.curved && index < last {
                rings.push(self.midway(index));
            }
        }
        rings.extend(dome(self.sections[last], self.domes[1], count));
        rings
    }

    /// The section half-way to the next one, on a cubic curve through them all.
    fn midway(&self, index: usize) -> Section {
        let at = |index: usize| Vec4::from(self.sections[index.min(self.sections.len() - 1)]);
        let slope = |index: usize| {
            let change = at(index + 1) - at(index.saturating_sub(1));
            change / change.x
        };
        let (from, to) = (at(index), at(index + 1));
        ((from + to) / 2.0 + (slope(index) - slope(index + 1)) * (to.x - from.x) / 8.0).into()
    }
}

fn dome([along, half_width, low, high]: Section, bulge: f32, count: usize) -> impl DoubleEndedIterator<Item = Section> {
    (1..=count).filter(move |_| bulge != 0.0).map(move |ring| {
        let (sin, cos) = libm::sincosf(FRAC_PI_2 * ring as f32 / (count + 1) as f32);
        let (middle, half_depth) = ((low + high) / 2.0, (high - low) / 2.0 * cos);
        [along + bulge * sin, half_width * cos, middle - half_depth, middle + half_depth]
    })
}

impl Surface {
    /// Unit normals, each the mean of the faces round its vertex.
    pub fn normals(&self) -> Vec<Vec3> {
        let mut normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| self.positions[corner as usize]);
            let face = (b - a).cross(c - a).normalize_or_zero();
            triangle.iter().for_each(|&corner| normals[corner as usize] += face);
        }
        normals.into_iter().map(|normal| normal.normalize_or(Vec3::Y)).collect()
    }
}
