//! Which meshes of an FBX count, and their faces as triangles.

use ufbx::{ElementType, Face, Mesh, Node, Scene};

use super::{number, vector};
use crate::error::{Error, Result, quoted, refuse};
use crate::limits;
use crate::source::Log;

/// The nodes that show a mesh, each with a mesh that is sound. Hidden ones and lower levels of detail are left out.
///
/// If `groups_hide`, so is all that lies under a hidden node. Characters are often saved with their skeleton hidden.
pub fn shown<'a>(scene: &'a Scene, groups_hide: bool, log: &mut Log) -> Result<Vec<(&'a Node, &'a Mesh)>> {
    let (mut shown, mut hidden, mut is_coarse) = (Vec::new(), 0, vec![false; scene.nodes.len()]);
    let (mut points, mut triangles) = (0, 0);
    let mut is_hidden = vec![false; scene.nodes.len()];
    // Parents come first.
    for node in &scene.nodes {
        let parent = node.parent.as_deref();
        is_coarse[number(node)] = parent.is_some_and(|parent| {
            let is_first = parent.children.first().is_some_and(|first| number(first) == number(node));
            is_coarse[number(parent)] || (parent.attrib_type == ElementType::LodGroup && !is_first)
        });
        let inherits =
            ufbx::find_prop(&node.element.props, "Visibility Inheritance").is_none_or(|prop| prop.value_int != 0);
        let is_in_hiding = groups_hide && inherits && parent.is_some_and(|parent| is_hidden[number(parent)]);
        is_hidden[number(node)] = !node.visible || is_in_hiding;
        let Some(mesh) = node.mesh.as_deref().filter(|mesh| mesh.num_triangles > 0) else { continue };
        let owner = parent.filter(|_| node.is_geometry_transform_helper).unwrap_or(node);
        if is_coarse[number(node)] || !owner.visible || is_in_hiding {
            hidden += 1;
            continue;
        }
        points += mesh.num_vertices;
        triangles += mesh.num_triangles;
        shown.push((node, mesh));
    }
    limits::check(points, limits::ELEMENTS, "points")?;
    limits::check(triangles, limits::ELEMENTS, "triangles")?;
    for (node, mesh) in &shown {
        check(mesh).map_err(|error| in_mesh(error, node))?;
    }
    if hidden > 0 {
        log.notes.push(format!("meshes that are hidden or are lower levels of detail are left out: {hidden}"));
    }
    if !scene.nurbs_surfaces.is_empty() {
        log.notes.push("its NURBS surfaces are left out; convert them to polygons".to_owned());
    }
    Ok(shown)
}

pub fn in_mesh(error: Error, node: &Node) -> Error {
    error.within(format_args!("mesh {}", quoted(&node.element.name)))
}

fn check(mesh: &Mesh) -> Result<()> {
    if let Some(point) = mesh.vertices.iter().position(|&point| !vector(point).as_vec3().is_finite()) {
        refuse!("point {point} is not finite");
    }
    Ok(())
}

/// Triangles as three corners of the mesh's faces. Points and lines give none.
pub fn triangles(mesh: &Mesh, faces: impl Iterator<Item = Face>) -> Vec<[usize; 3]> {
    let (mut triangles, mut corners) = (Vec::new(), vec![0; mesh.max_face_triangles * 3]);
    for face in faces.filter(|face| face.num_indices >= 3) {
        let count = ufbx::triangulate_face(&mut corners, mesh, face) as usize;
        triangles.extend(corners.as_chunks::<3>().0[..count].iter().map(|each| each.map(|corner| corner as usize)));
    }
    triangles
}
