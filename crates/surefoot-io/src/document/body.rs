//! A body that came from no glTF, as a glTF document.

use glam::Vec3;
use serde_json::json;
use surefoot_assets::{Binding, Body, Mesh};

use super::Document;

/// Dull enough to show form, with a soft highlight.
const ROUGHNESS: f64 = 0.55;

/// Joint `i` becomes node `i`, and the meshes' nodes follow. Gives the nodes without a parent too, in order.
pub fn document_of(body: &Body) -> (Document, Vec<usize>) {
    let mut document = Document::default();
    document.json.insert("asset".into(), json!({ "version": "2.0" }));
    let mut parents = Vec::new();
    for joint in body.skeleton.joints() {
        let surefoot::Transform { translation, rotation, scale } = joint.rest;
        document.push(
            "nodes",
            json!({ "name": joint.name, "translation": translation, "rotation": rotation, "scale": scale }),
        );
        parents.push(joint.parent);
    }
    let mut skins = Vec::new();
    for (number, mesh) in body.meshes.iter().filter(|mesh| !mesh.triangles.is_empty()).enumerate() {
        let mut node = json!({ "name": format!("mesh_{number}"), "mesh": add_mesh(&mut document, mesh) });
        match &mesh.binding {
            Binding::Rigid(joint) => parents.push(Some(*joint)),
            Binding::Skinned { joints, inverse_binds, .. } => {
                // Importers make an armature of each skin, so meshes that can share one do.
                let skin = (joints, inverse_binds);
                if !skins.contains(&skin) {
                    skins.push(skin);
                    let matrices = document.push_accessor(inverse_binds);
                    document.push("skins", json!({ "joints": joints, "inverseBindMatrices": matrices }));
                }
                node["skin"] = skins.iter().position(|known| *known == skin).into();
                parents.push(None);
            }
        }
        document.push("nodes", node);
    }
    let mut children = vec![Vec::new(); parents.len()];
    let mut roots = Vec::new();
    for (node, parent) in parents.into_iter().enumerate() {
        parent.and_then(|parent| children.get_mut(parent)).unwrap_or(&mut roots).push(node);
    }
    for (node, children) in document.list_mut("nodes").iter_mut().zip(children).filter(|pair| !pair.1.is_empty()) {
        node["children"] = children.into();
    }
    (document, roots)
}

fn add_mesh(document: &mut Document, mesh: &Mesh) -> usize {
    let normals: Vec<[f32; 3]> =
        mesh.normals.iter().map(|&normal| Vec3::from(normal).normalize_or(Vec3::Y).into()).collect();
    let mut primitive = document.primitive(&mesh.positions, &normals, &mesh.triangles);
    if let Binding::Skinned { influences, weights, .. } = &mesh.binding {
        let pulls = influences.iter().zip(weights).map(|(&joints, &weights)| joints.into_iter().zip(weights));
        document.push_weights(&mut primitive, 1, pulls);
    }
    let surface = json!({ "baseColorFactor": mesh.colour, "metallicFactor": 0, "roughnessFactor": ROUGHNESS });
    primitive["material"] = document.push("materials", json!({ "pbrMetallicRoughness": surface })).into();
    document.push("meshes", json!({ "primitives": [primitive] }))
}
