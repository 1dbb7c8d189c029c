//! An FBX's materials as glTF's.

use std::collections::HashMap;

use serde_json::{Value, json};
use ufbx::{Material, MaterialMap, Texture};

use super::texture::Textures;
use crate::document::Document;
use crate::error::Result;
use crate::source::Log;

/// For a mesh with no material, and a material with no colour or roughness.
const GREY: [f32; 3] = [0.6; 3];
const ROUGHNESS: f32 = 0.7;
/// A colour with no part above this shows no form.
const BLACK: f64 = 0.05;

pub struct Materials<'a> {
    textures: Textures<'a>,
    /// By the FBX's number for the material, and whether its mesh has UVs.
    known: HashMap<(Option<u32>, bool), usize>,
}

impl<'a> Materials<'a> {
    pub fn new(textures: Textures<'a>) -> Self {
        Self { textures, known: HashMap::new() }
    }

    /// The material's index, added if it is new. glTF forbids textures on a mesh without UVs.
    pub fn index(
        &mut self,
        document: &mut Document,
        material: Option<&Material>,
        has_uvs: bool,
        log: &mut Log,
    ) -> Result<usize> {
        let key = (material.map(|material| material.element.typed_id), has_uvs);
        if let Some(&index) = self.known.get(&key) {
            return Ok(index);
        }
        let json = match material {
            Some(material) => {
                let mut texture = |map| match picture(map).filter(|_| has_uvs) {
                    Some(texture) => self.textures.index(document, texture, log),
                    None => Ok(None),
                };
                let pbr = &material.pbr;
                convert(material, [texture(&pbr.base_color)?, texture(&pbr.normal_map)?, texture(&pbr.emission_color)?])
            }
            None => json!({ "pbrMetallicRoughness": surface(GREY, 1.0, 0.0, ROUGHNESS) }),
        };
        Ok(*self.known.entry(key).or_insert(document.push("materials", json)))
    }
}

pub fn base_texture(material: &Material) -> Option<&Texture> {
    picture(&material.pbr.base_color)
}

/// A number as glTF wants it of a colour or a factor: from 0 to 1.
pub fn share(value: f64) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) as f32 }
}

/// The image behind a map, which may be under layers or a shader's nodes.
fn picture(map: &MaterialMap) -> Option<&Texture> {
    map.texture.as_ref().filter(|_| map.texture_enabled)?.file_textures.first().map(|texture| &**texture)
}

fn convert(material: &Material, [base, normal, glow]: [Option<usize>; 3]) -> Value {
    let pbr = &material.pbr;
    // A texture takes the place of its colour in FBX, and is multiplied by it in glTF.
    let tint = |map: &MaterialMap, factor: &MaterialMap, texture: Option<usize>, otherwise: [f32; 3]| {
        let (ufbx::Vec4 { x, y, z, .. }, factor) = (map.value_vec4, scalar(factor).unwrap_or(1.0));
        match (texture, map.has_value) {
            (Some(_), _) => [1.0; 3],
            // The colour under a texture is often left black, and would show if the texture is missing.
            (None, true) if picture(map).is_some() && x.max(y).max(z) * f64::from(factor) < BLACK => otherwise,
            (None, true) => [x, y, z].map(|part| share(part) * factor),
            (None, false) => otherwise,
        }
    };
    let stated = ufbx::find_prop(&material.element.props, "Opacity").map(|opacity| share(opacity.value_vec4.x));
    // Exporters disagree on which end is clear, and nobody means a whole mesh to be.
    let opacity = scalar(&pbr.opacity).or(stated).filter(|&opacity| opacity > 0.0).unwrap_or(1.0);
    let colour = tint(&pbr.base_color, &pbr.base_factor, base, GREY);
    let (metal, roughness) = (scalar(&pbr.metalness).unwrap_or(0.0), scalar(&pbr.roughness).unwrap_or(ROUGHNESS));
    let mut json = json!({
        "name": &*material.element.name,
        "pbrMetallicRoughness": surface(colour, opacity, metal, roughness),
        "emissiveFactor": tint(&pbr.emission_color, &pbr.emission_factor, glow, [0.0; 3]),
    });
    if let Some(index) = base {
        json["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": index });
    }
    for (key, texture) in [("normalTexture", normal), ("emissiveTexture", glow)] {
        if let Some(index) = texture {
            json[key] = json!({ "index": index });
        }
    }
    let clear_maps = [&pbr.opacity, &material.fbx.transparency_color, &material.fbx.transparency_factor];
    if opacity < 1.0 {
        json["alphaMode"] = "BLEND".into();
    } else if base.is_some() && clear_maps.into_iter().any(|map| picture(map).is_some()) {
        json["alphaMode"] = "MASK".into();
    }
    json
}

fn scalar(map: &MaterialMap) -> Option<f32> {
    map.has_value.then(|| share(map.value_vec4.x))
}

fn surface([red, green, blue]: [f32; 3], opacity: f32, metal: f32, roughness: f32) -> Value {
    json!({ "baseColorFactor": [red, green, blue, opacity], "metallicFactor": metal, "roughnessFactor": roughness })
}
