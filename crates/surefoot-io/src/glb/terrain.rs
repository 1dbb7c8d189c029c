//! Terrain as a shaded glTF mesh, ruled with a grid against which a sliding foot shows.

use glam::{DVec3, Vec3};
use serde_json::json;
use surefoot_assets::Terrain;

use crate::document::Document;
use crate::error::{Error, Result, refuse};

/// The cosine of 25 degrees. Faces that meet more gently are shaded as one, so hills are smooth and stairs are crisp.
const CREASE: f32 = 0.906;
/// Rough ground has up to six vertices to each of its points, and past this many they would not fit in a gigabyte.
const MAX_VERTICES: usize = 3_000_000;
/// Pixels along one side of the texture, which covers a square metre.
const TILE: u32 = 128;
/// The shades of its lines, on white.
const METRE_LINE: u8 = 170;
const QUARTER_LINE: u8 = 225;
/// A matt blue-grey.
const COLOUR: [f64; 4] = [0.50, 0.54, 0.58, 1.0];
const ROUGHNESS: f64 = 0.9;

/// A point as the faces of one smooth patch share it.
struct Vertex {
    point: u32,
    first_normal: Vec3,
    normal_sum: Vec3,
    /// Another vertex of the same point.
    next: Option<u32>,
}

/// Adds the mesh with its points measured from `origin`, and gives its index.
pub fn add_mesh(document: &mut Document, terrain: &Terrain, origin: DVec3) -> Result<usize> {
    let place = |point: &[f64; 3]| (DVec3::from(*point) - origin).as_vec3();
    let corners = || terrain.triangles.as_flattened().iter().map(|&corner| terrain.points.get(corner as usize));
    if corners().any(|point| point.is_none()) {
        refuse!("a triangle of the terrain names a point that is not there");
    }
    if terrain.triangles.is_empty() || !corners().flatten().all(|point| place(point).is_finite()) {
        refuse!("the terrain has no triangles, or has points too far away for glTF");
    }
    let (mut primitive, grid): (_, Vec<_>) = match split_at_creases(terrain) {
        Some((vertices, triangles)) => {
            let position = |vertex: &Vertex| place(&terrain.points[vertex.point as usize]);
            let positions: Vec<[f32; 3]> = vertices.iter().map(|vertex| position(vertex).into()).collect();
            let normals: Vec<_> =
                vertices.iter().map(|vertex| vertex.normal_sum.normalize_or(Vec3::Y).into()).collect();
            let grid = vertices.iter().map(|vertex| on_grid(position(vertex), vertex.first_normal)).collect();
            drop(vertices);
            (document.primitive(&positions, &normals, &triangles), grid)
        }
        // With no normals, glTF shades each face flat.
        None => {
            let places = || terrain.points.iter().map(place).map(|at| if at.is_finite() { at } else { Vec3::ZERO });
            let positions: Vec<[f32; 3]> = places().map(Into::into).collect();
            (document.primitive(&positions, &[], &terrain.triangles), places().map(|at| on_grid(at, Vec3::Y)).collect())
        }
    };
    primitive["attributes"]["TEXCOORD_0"] = document.push_attribute(&grid).into();
    primitive["material"] = add_material(document)?.into();
    Ok(document.push("meshes", json!({ "name": "terrain", "primitives": [primitive] })))
}

/// The axis along which the grid is laid on a face: from above, unless the face is a wall.
fn view_axis(normal: Vec3) -> usize {
    (normal.abs() * Vec3::new(1.0, 2.0, 1.0)).max_position()
}

fn on_grid(at: Vec3, normal: Vec3) -> [f32; 2] {
    match view_axis(normal) {
        0 => [at.z, at.y],
        1 => [at.x, at.z],
        _ => [at.x, at.y],
    }
}

/// None if that makes too many vertices.
fn split_at_creases(terrain: &Terrain) -> Option<(Vec<Vertex>, Vec<[u32; 3]>)> {
    let (mut vertices, mut triangles) = (Vec::<Vertex>::new(), Vec::with_capacity(terrain.triangles.len()));
    let mut latest = vec![None; terrain.points.len()];
    for triangle in &terrain.triangles {
        if vertices.len() > MAX_VERTICES {
            return None;
        }
        let [a, b, c] = triangle.map(|corner| DVec3::from(terrain.points[corner as usize]));
        let area = (b - a).cross(c - a).as_vec3();
        let normal = area.normalize_or(Vec3::Y);
        triangles.push(triangle.map(|point| {
            let head: &mut Option<u32> = &mut latest[point as usize];
            let shared = std::iter::successors(*head, |&index| vertices[index as usize].next).find(|&index| {
                let other = vertices[index as usize].first_normal;
                other.dot(normal) > CREASE && view_axis(other) == view_axis(normal)
            });
            let index = shared.unwrap_or_else(|| {
                let index = vertices.len() as u32;
                vertices.push(Vertex {
                    point,
                    first_normal: normal,
                    normal_sum: Vec3::ZERO,
                    next: head.replace(index),
                });
                index
            });
            vertices[index as usize].normal_sum += area;
            index
        }));
    }
    Some((vertices, triangles))
}

fn add_material(document: &mut Document) -> Result<usize> {
    use gltf::json::texture::{LINEAR, LINEAR_MIPMAP_LINEAR};
    let view = document.push_view(&grid_png().map_err(Error::new)?);
    let image = document.push("images", json!({ "name": "terrain_grid", "bufferView": view, "mimeType": "image/png" }));
    let sampler = document.push("samplers", json!({ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR }));
    let texture = document.push("textures", json!({ "source": image, "sampler": sampler }));
    let surface = json!({
        "baseColorFactor": COLOUR,
        "baseColorTexture": { "index": texture },
        "metallicFactor": 0,
        "roughnessFactor": ROUGHNESS,
    });
    Ok(document.push("materials", json!({ "name": "terrain", "pbrMetallicRoughness": surface, "doubleSided": true })))
}

/// A dark line every metre, and a faint one every quarter.
fn grid_png() -> Result<Vec<u8>, png::EncodingError> {
    let shade = |along: u32| match along {
        0 => METRE_LINE,
        _ if along.is_multiple_of(TILE / 4) => QUARTER_LINE,
        _ => u8::MAX,
    };
    let pixels: Vec<u8> = (0..TILE * TILE).map(|pixel| shade(pixel % TILE).min(shade(pixel / TILE))).collect();
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, TILE, TILE).write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}
