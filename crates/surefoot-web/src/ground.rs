//! Ground from triangles, and from the host's own casts.

use surefoot::WorldTransform;
use surefoot::ground::{Ground, GroundError, Group, Hit, Plane, Probe, SurfaceId, TriangleMesh};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::values::{exactly, groups, list, object};

#[wasm_bindgen]
extern "C" {
    /// The host's ground. It never throws. An answer is fetched by a second call, since the first may grow the memory.
    pub type Caster;

    #[wasm_bindgen(method)]
    fn cast(this: &Caster, probe: &[f64]) -> bool;

    #[wasm_bindgen(method)]
    fn locate(this: &Caster, surface: f64) -> bool;

    #[wasm_bindgen(method)]
    fn answer(this: &Caster, numbers: &mut [f64]);
}

impl Ground for Caster {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let ([x, y, z], [i, j, k]) = (probe.origin, probe.direction.map(f64::from));
        Caster::cast(self, &[x, y, z, i, j, k, probe.length.into(), probe.radius.into()]).then(|| {
            let [x, y, z, i, j, k, surface] = answer(self);
            let hit = Hit::new([x, y, z], [i, j, k].map(|part| part as f32));
            if surface < 0.0 { hit } else { hit.on(id(surface)) }
        })
    }

    fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
        self.locate(surface.0 as f64).then(|| placed(answer(self)))
    }
}

fn answer(caster: &Caster) -> [f64; 7] {
    let mut numbers = [0.0; 7];
    caster.answer(&mut numbers);
    numbers
}

fn placed([x, y, z, rotation @ ..]: [f64; 7]) -> WorldTransform {
    WorldTransform { position: [x, y, z], rotation: rotation.map(|part| part as f32) }
}

fn id(surface: f64) -> SurfaceId {
    SurfaceId(surface as u64)
}

pub fn named(surface: Option<SurfaceId>) -> JsValue {
    surface.filter(|&surface| surface != SurfaceId::FIXED).map(|surface| surface.0 as f64).into()
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Surfaces(Group<'static>);

#[wasm_bindgen]
impl Surfaces {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_plane(&mut self, point: &[f64], normal: &[f32]) -> Result<()> {
        self.0.add_fixed(Plane::new(exactly("point", point)?, exactly("normal", normal)?));
        Ok(())
    }

    /// Triangles with no area make a surface that nothing hits.
    pub fn add_triangles(&mut self, surface: Option<f64>, points: &[f64], triangles: &[u32]) -> Result<()> {
        let mesh: Box<dyn Ground + Send + Sync> =
            match TriangleMesh::new(groups("points", points)?, groups("triangles", triangles)?) {
                Err(GroundError::Empty) => Box::new(Plane::new([0.0; 3], [0.0; 3])),
                mesh => Box::new(mesh?),
            };
        match surface {
            Some(surface) => self.0.add_surface(id(surface), mesh, WorldTransform::IDENTITY)?,
            None => self.0.add_fixed(mesh),
        }
        Ok(())
    }

    pub fn set_transform(&mut self, surface: f64, transform: &[f64]) -> Result<()> {
        Ok(self.0.set_transform(id(surface), placed(exactly("transform", transform)?))?)
    }

    pub fn remove(&mut self, surface: f64) -> Result<()> {
        Ok(self.0.remove(id(surface))?)
    }

    pub fn cast(&self, origin: &[f64], direction: &[f32], length: f32, radius: f32) -> Result<JsValue> {
        let probe = Probe::sphere(exactly("origin", origin)?, exactly("direction", direction)?, length, radius);
        Ok(self.0.cast(&probe).as_ref().map(describe).into())
    }

    pub fn surface_transform(&self, surface: f64) -> JsValue {
        let transform = self.0.surface_transform(id(surface));
        transform.map(|at| object(&[("position", list(at.position)), ("rotation", list(at.rotation))])).into()
    }
}

impl Surfaces {
    pub fn group(&self) -> &dyn Ground {
        &self.0
    }
}

pub fn describe(hit: &Hit) -> JsValue {
    object(&[("point", list(hit.point)), ("normal", list(hit.normal)), ("surface", named(Some(hit.surface)))])
}
