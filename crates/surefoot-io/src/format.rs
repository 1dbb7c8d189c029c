//! Tells formats apart, by content first and then by name.

use std::fmt;
use std::path::Path;

use crate::error::{Result, refuse};

const LFS_POINTER: &[u8] = b"version https://git-lfs";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// JSON or binary, VRM included.
    Gltf,
    Obj,
    Fbx,
    Bvh,
    Image,
    /// Heights with no header, as terrain editors save them.
    RawHeights,
    Unknown,
}

impl Format {
    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        // Heights can spell any signature.
        if matches!(&*extension, "raw" | "r8" | "r16" | "r32") && !bytes.starts_with(LFS_POINTER) {
            return Ok(Self::RawHeights);
        }
        let start = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
        if start.is_empty() {
            refuse!("is empty");
        }
        if start.starts_with(LFS_POINTER) {
            refuse!("is a Git LFS pointer, not the file itself; run `git lfs pull`");
        }
        let signatures: [(&[u8], Self); 6] = [
            (b"glTF", Self::Gltf),
            (b"{", Self::Gltf),
            (b"Kaydara FBX", Self::Fbx),
            (b"; FBX", Self::Fbx),
            (b"HIERARCHY", Self::Bvh),
            (b"\x89PNG", Self::Image),
        ];
        if let Some(&(_, format)) = signatures.iter().find(|(signature, _)| start.starts_with(signature)) {
            return Ok(format);
        }
        Ok(match extension.as_str() {
            "gltf" | "glb" | "vrm" => Self::Gltf,
            "obj" => Self::Obj,
            "fbx" => Self::Fbx,
            "bvh" => Self::Bvh,
            _ => Self::Unknown,
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gltf => "a glTF file",
            Self::Obj => "an OBJ file",
            Self::Fbx => "an FBX file",
            Self::Bvh => "a BVH file",
            Self::Image => "an image",
            Self::RawHeights => "a raw heightmap",
            Self::Unknown => "of an unknown format",
        })
    }
}
