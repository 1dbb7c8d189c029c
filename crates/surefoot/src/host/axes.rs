//! An engine's axes and unit of length.

use glam::{DVec3, Vec3};

use crate::ground::{Ground, Hit, Probe, SurfaceId};
use crate::math::{Transform, WorldTransform};

/// How an engine lays out space. [`Self::inward`] converts what it gives, and [`Self::outward`] what it is given.
///
/// The world's lengths are converted to metres. A model's stay in its own units, so poses come back bit for bit.
///
/// ```
/// use surefoot::host::Axes;
///
/// // A metre ahead of Unreal's origin, and two up.
/// assert_eq!(Axes::UNREAL.inward().point([100.0, 0.0, 200.0]), [0.0, 2.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Axes {
    /// For each axis of the result, the one that it is taken from, and its sign.
    sources: [usize; 3],
    signs: [f32; 3],
    /// The result's units in each of the source's, as a fraction, so that a hundredth is exact both ways.
    units: [f64; 2],
}

impl Axes {
    /// The library's own, which are also Godot's, Bevy's and glTF's: right-handed, +Y up, models facing +Z, metres.
    pub const STANDARD: Self = Self { sources: [0, 1, 2], signs: [1.0; 3], units: [1.0; 2] };
    /// Left-handed, +Y up, +Z forward, metres.
    pub const UNITY: Self = Self { signs: [-1.0, 1.0, 1.0], ..Self::STANDARD };
    /// Left-handed, +Z up, +X forward, centimetres.
    pub const UNREAL: Self = Self { sources: [1, 2, 0], signs: [-1.0, 1.0, 1.0], units: [1.0, 100.0] };
    /// Right-handed, +Z up, models facing -Y, metres.
    pub const BLENDER: Self = Self { sources: [0, 2, 1], signs: [1.0, 1.0, -1.0], units: [1.0; 2] };

    /// The same axes, with so many units to a metre.
    pub const fn with_units(self, in_a_metre: f64) -> Self {
        Self { units: [1.0, in_a_metre], ..self }
    }

    /// The conversion from the engine to the library.
    pub const fn inward(self) -> Self {
        self
    }

    /// The conversion from the library to the engine.
    pub fn outward(self) -> Self {
        let mut back = Self { units: [self.units[1], self.units[0]], ..self };
        for (axis, source) in self.sources.into_iter().enumerate() {
            (back.sources[source], back.signs[source]) = (axis, self.signs[axis]);
        }
        back
    }

    /// A length or a speed in the world, or a model's scale.
    pub fn length(&self, length: f32) -> f32 {
        (f64::from(length) * self.units[0] / self.units[1]) as f32
    }

    /// A direction, or a point or an offset in a model's own units.
    #[inline]
    pub fn direction(&self, vector: [f32; 3]) -> [f32; 3] {
        (Vec3::from(self.sizes(vector)) * Vec3::from(self.signs)).into()
    }

    /// An offset, a velocity or an acceleration in the world.
    pub fn vector(&self, vector: [f32; 3]) -> [f32; 3] {
        self.direction(vector).map(|part| self.length(part))
    }

    /// A point in the world.
    pub fn point(&self, point: [f64; 3]) -> [f64; 3] {
        let turned = DVec3::from(self.sources.map(|axis| point[axis])) * Vec3::from(self.signs).as_dvec3();
        (turned * self.units[0] / self.units[1]).into()
    }

    /// A scale for each axis.
    #[inline]
    pub fn sizes(&self, sizes: [f32; 3]) -> [f32; 3] {
        let [x, y, z] = self.sources;
        [sizes[x], sizes[y], sizes[z]]
    }

    /// A quaternion.
    #[inline]
    pub fn rotation(&self, [x, y, z, w]: [f32; 4]) -> [f32; 4] {
        let is_cyclic = (self.sources[0] + 1) % 3 == self.sources[1];
        // In a mirror, a turn goes the other way round its axis.
        let handedness = Vec3::from(self.signs).element_product() * if is_cyclic { 1.0 } else { -1.0 };
        (Vec3::from(self.direction([x, y, z])) * handedness).extend(w).into()
    }

    /// A joint's transform.
    #[inline]
    pub fn local(&self, Transform { translation, rotation, scale }: Transform) -> Transform {
        Transform {
            translation: self.direction(translation),
            rotation: self.rotation(rotation),
            scale: self.sizes(scale),
        }
    }

    /// A place in the world.
    pub fn placement(&self, WorldTransform { position, rotation }: WorldTransform) -> WorldTransform {
        WorldTransform { position: self.point(position), rotation: self.rotation(rotation) }
    }

    /// A column-major matrix within a model.
    pub fn matrix(&self, matrix: &[f32; 16]) -> [f32; 16] {
        let source = |axis: usize| if axis < 3 { (self.sources[axis], self.signs[axis]) } else { (3, 1.0) };
        std::array::from_fn(|at| {
            let ((column, column_sign), (row, row_sign)) = (source(at / 4), source(at % 4));
            matrix[4 * column + row] * column_sign * row_sign
        })
    }

    /// The engine's ground as the library needs it.
    pub fn ground(self, ground: impl Ground) -> impl Ground {
        Converted { inward: self, outward: self.outward(), ground }
    }
}

impl Default for Axes {
    fn default() -> Self {
        Self::STANDARD
    }
}

struct Converted<G> {
    inward: Axes,
    outward: Axes,
    ground: G,
}

impl<G: Ground> Ground for Converted<G> {
    fn cast(&self, &Probe { origin, direction, length, radius }: &Probe) -> Option<Hit> {
        let Self { inward, outward: out, ground } = self;
        let probe = Probe::sphere(out.point(origin), out.direction(direction), out.length(length), out.length(radius));
        ground.cast(&probe).map(|hit| Hit::new(inward.point(hit.point), inward.direction(hit.normal)).on(hit.surface))
    }

    fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
        self.ground.surface_transform(surface).map(|placement| self.inward.placement(placement))
    }
}
