//! What a file cannot say for itself.

/// How characters, animations and terrain are read. The functions of the same names use the defaults.
///
/// ```
/// use surefoot_io::ReadOptions;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("floor.obj");
/// std::fs::write(&path, "v 0 0 0\nv 0 0 1\nv 1 0 1\nf 1 2 3\n")?;
///
/// let floor = ReadOptions::new().allow_outside_files(true).read_terrain(&path)?;
/// assert_eq!(floor.value.triangles.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub(crate) allows_outside_files: bool,
    pub(crate) bvh_unit: Option<f64>,
    pub(crate) route_speed: Option<f64>,
    pub(crate) heightmap_size: Option<[f64; 3]>,
    pub(crate) terrain_scale: Option<f64>,
    pub(crate) is_terrain_z_up: bool,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Follows links to buffers and textures that lie outside the folder of the file that names them.
    ///
    /// What is linked is copied into the output, so allow it only for files that you trust. A URL is never followed.
    #[must_use]
    pub fn allow_outside_files(mut self, allow: bool) -> Self {
        self.allows_outside_files = allow;
        self
    }

    /// The metres in one unit of a BVH file: 0.01 for centimetres. Without it, the unit is worked out from the body's
    /// height, and a note says which it is.
    #[must_use]
    pub fn bvh_unit(mut self, metres: f64) -> Self {
        self.bvh_unit = Some(metres);
        self
    }

    /// Metres a second over the ground, for a route of waypoints that has no `t`.
    #[must_use]
    pub fn route_speed(mut self, speed: f64) -> Self {
        self.route_speed = Some(speed);
        self
    }

    /// Multiplies the size of terrain: 0.01 for a level in centimetres.
    #[must_use]
    pub fn terrain_scale(mut self, scale: f64) -> Self {
        self.terrain_scale = Some(scale);
        self
    }

    /// Turns terrain that has +Z up to have +Y up. Its +Y then points along -Z.
    #[must_use]
    pub fn terrain_z_up(mut self, is_z_up: bool) -> Self {
        self.is_terrain_z_up = is_z_up;
        self
    }

    /// The metres that a heightmap spans: along X, from black to white, and along Z. It cannot be read without them.
    #[must_use]
    pub fn heightmap_size(mut self, width: f64, height: f64, depth: f64) -> Self {
        self.heightmap_size = Some([width, height, depth]);
        self
    }
}
