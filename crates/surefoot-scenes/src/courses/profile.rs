//! Stairs, ramps and landings.

use crate::Terrain;

/// A side view of stairs, ramps and landings. It starts at the origin and runs along +Z.
///
/// ```
/// use surefoot_scenes::Terrain;
/// use surefoot_scenes::courses::Profile;
///
/// let bridge = Profile::new().stairs(5, 0.17, 0.3).level(1.0).ramp(3.0, -0.85);
/// let mut terrain = Terrain::floor(20.0);
/// terrain.add(&bridge.solid(2.0), [0.0, 0.0, 3.0], 0.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// Each as z and y.
    corners: Vec<[f64; 2]>,
}

impl Profile {
    /// Nothing yet.
    pub fn new() -> Self {
        Self { corners: vec![[0.0; 2]] }
    }

    /// Adds a slope, which descends if `rise` is negative. With no `length` it is a wall.
    #[must_use]
    pub fn ramp(mut self, length: f64, rise: f64) -> Self {
        let [z, y] = self.corners[self.corners.len() - 1];
        self.corners.push([z + length, y + rise]);
        self
    }

    /// Adds a landing.
    #[must_use]
    pub fn level(self, length: f64) -> Self {
        self.ramp(length, 0.0)
    }

    /// Adds `count` steps, each a riser and then a tread. They descend if `rise` is negative.
    #[must_use]
    pub fn stairs(self, count: usize, rise: f64, tread: f64) -> Self {
        (0..count).fold(self, |profile, _| profile.ramp(0.0, rise).level(tread))
    }

    /// The profile drawn out to `width` across X, with walls down to its lowest level. Stretches that lie at that level
    /// are left open, for a floor to fill.
    pub fn solid(&self, width: f64) -> Terrain {
        let base = self.corners.iter().map(|corner| corner[1]).fold(0.0, f64::min);
        let ends = [[0.0, base], [self.corners[self.corners.len() - 1][0], base]];
        let outline = [&ends[..1], &self.corners, &ends[1..]].concat();
        let (mut terrain, x) = (Terrain::default(), width / 2.0);
        for pair in outline.windows(2).filter(|pair| pair[0][1].max(pair[1][1]) > base + 1e-9) {
            let ([z0, y0], [z1, y1]) = (pair[0], pair[1]);
            terrain.add_quad([[-x, y0, z0], [-x, y1, z1], [x, y1, z1], [x, y0, z0]]);
            terrain.add_quad([[x, base, z0], [x, y0, z0], [x, y1, z1], [x, base, z1]]);
            terrain.add_quad([[-x, base, z1], [-x, y1, z1], [-x, y0, z0], [-x, base, z0]]);
        }
        terrain
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self::new()
    }
}
