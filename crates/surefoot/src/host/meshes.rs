//! Ground from a scene's meshes, wherever they are drawn.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, Vec3};

use super::tree::{Bounds, Tree, arrange};
use crate::ground::{Ground, GroundError, Hit, Probe, SurfaceId, TriangleMesh, travel};
use crate::math::{WorldTransform, is_in_world};

/// Proportions that differ by less than this share are the same but for rounding.
const SAME_STRETCH: f64 = 1e-4;
/// Sizes share their triangles up to this many times a power of two. It is no size that anyone would type, since a mesh
/// on that border would be copied again whenever rounding took it across.
const SHARED_SIZES: f64 = 1.4567;
/// Metres added round a probe, for the tolerance of the cast.
const MARGIN: f64 = 1e-3;
/// The tree is put in order once more than this many pieces, and one in this many, are out of place.
const FEW_STRAYS: usize = 8;
const STRAY_RATIO: usize = 32;

/// A mesh's triangles in its own space. Its copies in a scene share them. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Shape(Arc<Source>);

#[derive(Debug)]
struct Source {
    points: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    solids: Mutex<Vec<Weak<Solid>>>,
}

/// A shape in some proportions, so that only a move, a turn and an even scale are left.
#[derive(Debug)]
struct Solid {
    stretch: DMat3,
    bounds: Bounds,
    /// None if it has no area.
    mesh: Option<TriangleMesh>,
}

impl Shape {
    /// Each triangle is three indices into `points`, wound either way. A shape with no area is never hit.
    pub fn new(points: Vec<[f64; 3]>, triangles: Vec<[u32; 3]>) -> Result<Self, GroundError> {
        if let Some(point) = points.iter().position(|&point| !is_in_world(point.into())) {
            return Err(GroundError::BadPoint { point, position: points[point] });
        }
        let corners = triangles.as_flattened();
        if let Some(at) = corners.iter().position(|&point| point as usize >= points.len()) {
            return Err(GroundError::PointOutOfRange { triangle: at / 3, point: corners[at], count: points.len() });
        }
        Ok(Self(Arc::new(Source { points, triangles, solids: Mutex::default() })))
    }

    fn solid(&self, stretch: DMat3) -> Arc<Solid> {
        /// Copies in the same proportions tend to come together, and a search of all would be slow for a blockout.
        const MAX_KEPT: usize = 16;
        let mut known = self.0.solids.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().filter_map(Weak::upgrade).find(|solid| solid.is(stretch)).unwrap_or_else(|| {
            let points: Vec<[f64; 3]> =
                self.0.points.iter().map(|&point| (stretch * DVec3::from(point)).into()).collect();
            let corners = self.0.triangles.as_flattened().iter().map(|&corner| DVec3::from(points[corner as usize]));
            let bounds = corners.fold(Bounds::EMPTY, |all, corner| all.and(Bounds::around(corner, DVec3::ZERO)));
            let solid = Arc::new(Solid { stretch, bounds, mesh: TriangleMesh::new(&points, &self.0.triangles).ok() });
            known.truncate(MAX_KEPT);
            known.insert(0, Arc::downgrade(&solid));
            solid
        })
    }
}

impl Solid {
    fn is(&self, stretch: DMat3) -> bool {
        (0..3)
            .all(|axis| self.stretch.col(axis).distance(stretch.col(axis)) <= SAME_STRETCH * stretch.col(axis).length())
    }
}

/// Any number of meshes as one ground, each under a matrix that may move, turn, scale, mirror or shear it.
///
/// A probe asks only the meshes near it. A change of a mesh's proportions copies its triangles; other changes are cheap.
///
/// ```
/// use surefoot::ground::{SurfaceId, Trace};
/// use surefoot::host::{Meshes, Shape};
///
/// let deck = Shape::new(vec![[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 0.0, 1.0]], vec![[0, 1, 2]])?;
/// let raised = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.25, 0.0, 1.0];
/// let mut level = Meshes::default();
/// level.place(SurfaceId(7), &deck, &raised);
/// assert_eq!(Trace::ray().cast(&level, [0.0; 3]).unwrap().surface, SurfaceId(7));
/// # Ok::<(), surefoot::ground::GroundError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Meshes {
    /// In the order of the tree's slots.
    pieces: Vec<Piece>,
    /// Each surface's slot, in the order of the surfaces.
    slots: Vec<(SurfaceId, usize)>,
    tree: Tree,
    strays: usize,
}

#[derive(Clone, Debug)]
struct Piece {
    surface: SurfaceId,
    shape: Shape,
    solid: Arc<Solid>,
    position: DVec3,
    rotation: DQuat,
    size: f64,
    bounds: Bounds,
    /// Its bounds when the tree was put in order, until it strays from them.
    home: Option<Bounds>,
}

impl Meshes {
    /// Adds a surface, or moves it. `matrix` is column-major, from the shape's space into the world. One that flattens
    /// the shape to a line or a point, or is not finite, takes the surface away.
    pub fn place(&mut self, surface: SurfaceId, shape: &Shape, matrix: &[f64; 16]) {
        let Some((rotation, size, stretch, position)) = split(matrix) else { return self.remove(surface) };
        let found = self.find(surface);
        let known = found.ok().map(|at| &self.pieces[self.slots[at].1]);
        let kept = known.filter(|piece| Arc::ptr_eq(&piece.shape.0, &shape.0) && piece.solid.is(stretch));
        let solid = kept.map_or_else(|| shape.solid(stretch), |piece| piece.solid.clone());
        let half = DMat3::from_quat(rotation).abs() * (solid.bounds.high - solid.bounds.low) * (0.5 * size);
        let bounds = match solid.mesh {
            Some(_) => Bounds::around(position + rotation * solid.bounds.centre() * size, half),
            None => Bounds::EMPTY,
        };
        let home = known.and_then(|piece| piece.home).filter(|home| home.meets(&bounds));
        self.strays += usize::from(known.is_none_or(|piece| piece.home.is_some()) && home.is_none());
        let piece = Piece { surface, shape: shape.clone(), solid, position, rotation, size, bounds, home };
        match found {
            Ok(at) => {
                self.pieces[self.slots[at].1] = piece;
                self.tree.set(self.slots[at].1, bounds);
            }
            Err(at) => {
                self.slots.insert(at, (surface, self.pieces.len()));
                self.pieces.push(piece);
                if self.pieces.len() > self.tree.room() {
                    self.rebuild();
                } else {
                    self.tree.set(self.pieces.len() - 1, bounds);
                }
            }
        }
    }

    /// Takes a surface away, if it is there. Feet that stand on it let go.
    pub fn remove(&mut self, surface: SurfaceId) {
        let Ok(at) = self.find(surface) else { return };
        let (_, slot) = self.slots.remove(at);
        self.pieces.swap_remove(slot);
        self.tree.set(self.pieces.len(), Bounds::EMPTY);
        if let Some(&Piece { surface, bounds, .. }) = self.pieces.get(slot) {
            self.tree.set(slot, bounds);
            self.find(surface).into_iter().for_each(|at| self.slots[at].1 = slot);
            self.strays += 1;
        }
    }

    /// Keeps probes quick after many changes, and is nearly free after few. Call it once a frame's changes are in.
    pub fn tidy(&mut self) {
        if self.strays > FEW_STRAYS.max(self.pieces.len() / STRAY_RATIO) {
            self.rebuild();
        }
    }

    fn find(&self, surface: SurfaceId) -> Result<usize, usize> {
        self.slots.binary_search_by_key(&surface, |each| each.0)
    }

    fn rebuild(&mut self) {
        arrange(&mut self.pieces, &|piece| {
            if piece.solid.mesh.is_some() { piece.bounds.centre() } else { piece.position }
        });
        for slot in 0..self.pieces.len() {
            self.pieces[slot].home = Some(self.pieces[slot].bounds);
            self.find(self.pieces[slot].surface).into_iter().for_each(|at| self.slots[at].1 = slot);
        }
        let bounds: Vec<_> = self.pieces.iter().map(|piece| piece.bounds).collect();
        (self.tree, self.strays) = (Tree::new(&bounds), 0);
    }
}

/// A matrix as a rotation, a size, the proportions and shear that are left over, and a position.
fn split(matrix: &[f64; 16]) -> Option<(DQuat, f64, DMat3, DVec3)> {
    let DAffine3 { matrix3: axes, translation } = DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis];
    // A plane that is scaled to no thickness is still ground.
    let right = x.try_normalize().or_else(|| y.cross(z).try_normalize())?;
    let forward = right.cross(y).try_normalize().or_else(|| z.reject_from_normalized(right).try_normalize())?;
    let turn = DMat3::from_cols(right, forward.cross(right), forward);
    // What is left of the size is near 1, so that the tolerances of a cast still hold.
    let longest = x.length().max(y.length()).max(z.length());
    let size = longest / libm::scalbn(1.0, libm::frexp(longest / SHARED_SIZES).1);
    let stretch = turn.transpose() * axes / size;
    (stretch.is_finite() && is_in_world(translation)).then(|| (DQuat::from_mat3(&turn), size, stretch, translation))
}

impl Piece {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let turned = |turn: DQuat, vector: [f32; 3]| (turn * Vec3::from(vector).as_dvec3()).as_vec3().into();
        let (back, shrunk) = (self.rotation.conjugate(), |length: f32| (f64::from(length) / self.size) as f32);
        let origin = back * (DVec3::from(probe.origin) - self.position) / self.size;
        let own =
            Probe::sphere(origin.into(), turned(back, probe.direction), shrunk(probe.length), shrunk(probe.radius));
        let hit = self.solid.mesh.as_ref()?.cast(&own)?;
        let point = self.position + self.rotation * DVec3::from(hit.point) * self.size;
        Some(Hit::new(point.into(), turned(self.rotation, hit.normal)).on(self.surface))
    }
}

impl Ground for Meshes {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let half = Vec3::from(probe.direction).as_dvec3() * f64::from(0.5 * probe.length);
        let (start, margin) = (DVec3::from(probe.origin), f64::from(probe.radius) + MARGIN);
        let reach = if half.is_finite() {
            Bounds::around(start + half, half.abs() + margin)
        } else {
            Bounds::around(start, DVec3::splat(f64::MAX))
        };
        let mut nearest: Option<(f64, Hit)> = None;
        self.tree.search(&reach, |slot| {
            let Some(hit) = self.pieces[slot].cast(probe) else { return };
            // The surface breaks a tie, so that the order of the tree never shows.
            let distance = travel(probe, &hit);
            if nearest.is_none_or(|(least, other)| (distance, hit.surface) < (least, other.surface)) {
                nearest = Some((distance, hit));
            }
        });
        nearest.map(|(_, hit)| hit)
    }

    fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
        let piece = &self.pieces[self.slots[self.find(surface).ok()?].1];
        Some(WorldTransform { position: piece.position.into(), rotation: piece.rotation.as_quat().into() })
    }
}
