//! Loads an FBX in metres with +Y up, within bounded memory.

use ufbx::{AllocatorOpts, ErrorType, Exporter, LoadOpts, SceneRoot, SpaceConversion, WarningType};

use super::ending;
use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::source::Log;

/// The memory that a file may take in each stage of its reading: this much, and some for each of its bytes.
const LEAST_MEMORY: usize = 128 << 20;
const MEMORY_A_BYTE: usize = 64;
const DAMAGED: &str = "is not FBX, or is damaged or cut short";
/// What `ufbx` says of a fault that it has no name for.
const VAGUE: &str = "Failed to load";

type Loading = Result<SceneRoot, Box<ufbx::Error>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    All,
    Takes,
    Meshes,
    Header,
}

/// Arrays are compressed, so a small file could otherwise claim all memory.
pub fn budget(bytes: &[u8]) -> usize {
    LEAST_MEMORY.saturating_add(bytes.len().saturating_mul(MEMORY_A_BYTE))
}

pub fn allocator(budget: usize) -> AllocatorOpts {
    AllocatorOpts { memory_limit: budget, ..Default::default() }
}

pub fn load(bytes: &[u8], wanted: Wanted, log: &mut Log) -> Result<SceneRoot> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let explained = |error: Box<ufbx::Error>| explain(&error, budget(bytes));
    if !ending::is_whole(bytes) {
        refuse!("{DAMAGED}");
    }
    let header = load_as(bytes, Wanted::Header, SpaceConversion::TransformRoot).map_err(explained)?;
    // Blender writes centimetres by scaling its top nodes a hundredfold, and that is where to undo it.
    let conversion = match header.metadata.exporter {
        Exporter::BlenderBinary => SpaceConversion::AdjustTransforms,
        _ => SpaceConversion::ModifyGeometry,
    };
    drop(header);
    let scene = match load_as(bytes, wanted, conversion) {
        Err(error) if error.description == VAGUE && load_as(bytes, Wanted::Takes, conversion).is_ok() => {
            refuse!("a mesh is damaged: a face names a point that is not there, or an array is broken")
        }
        loaded => loaded.map_err(explained)?,
    };
    for warning in &scene.metadata.warnings {
        use WarningType::{DuplicateObjectId, TruncatedArray, UnsupportedVersion};
        if matches!(warning.type_, DuplicateObjectId | TruncatedArray | UnsupportedVersion) {
            let note = format!("may be misread: {}", warning.description.to_lowercase());
            if !log.notes.contains(&note) {
                log.notes.push(note);
            }
        }
    }
    Ok(scene)
}

fn load_as(bytes: &[u8], wanted: Wanted, space_conversion: SpaceConversion) -> Loading {
    let options = LoadOpts {
        temp_allocator: allocator(budget(bytes)),
        result_allocator: allocator(budget(bytes)),
        node_depth_limit: limits::DEPTH as u32,
        file_format: ufbx::FileFormat::Fbx,
        ignore_geometry: matches!(wanted, Wanted::Takes | Wanted::Header),
        ignore_animation: matches!(wanted, Wanted::Meshes | Wanted::Header),
        ignore_embedded: wanted != Wanted::All,
        // Exporters mark a corner that has no UV with a bad index. That of a point is always refused.
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        target_axes: ufbx::axes_right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion,
        handedness_conversion_axis: ufbx::MirrorAxis::X,
        // glTF has neither a transform for a node's mesh alone, nor children that ignore their parent's scale.
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        geometry_transform_helper_name: "geometry".into(),
        scale_helper_name: "scale".into(),
        ..Default::default()
    };
    ufbx::load_memory(bytes, options).map_err(Box::new)
}

pub fn explain(error: &ufbx::Error, budget: usize) -> Error {
    Error::new(match error.type_ {
        ErrorType::TruncatedFile => "is cut short, or claims more data than it holds".to_owned(),
        ErrorType::MemoryLimit => format!("claims over {} MiB, the limit for an FBX of its size", budget >> 20),
        ErrorType::OutOfMemory => "does not fit in memory".to_owned(),
        ErrorType::NodeDepthLimit => format!("its nodes in one chain are over the limit of {}", limits::DEPTH),
        _ if error.description == "Cyclic node hierarchy" => "the parents of its nodes form a cycle".to_owned(),
        _ if error.description == VAGUE => DAMAGED.to_owned(),
        _ => format!("is a broken FBX: {}", error.description.to_lowercase()),
    })
}
