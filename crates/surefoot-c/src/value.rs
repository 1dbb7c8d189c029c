//! The small structs that never change.

use std::ffi::c_char;

use surefoot::{Transform, WorldTransform};

/// Stands for no joint, as a root's parent.
pub const SUREFOOT_NO_JOINT: i32 = -1;

/// A joint's transform relative to its parent. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurefootTransform {
    /// Applied last.
    pub translation: [f32; 3],
    /// A unit quaternion.
    pub rotation: [f32; 4],
    /// Applied first.
    pub scale: [f32; 3],
}

/// A place and an orientation in the world. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurefootWorldTransform {
    /// Doubles stay exact far from the origin.
    pub position: [f64; 3],
    /// A unit quaternion.
    pub rotation: [f32; 4],
}

/// Text that the library owns. It has no zero byte at its end: print it with "%.*s". It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootText {
    /// Never NULL.
    pub bytes: *const c_char,
    /// In bytes.
    pub length: usize,
}

impl From<Transform> for SurefootTransform {
    fn from(Transform { translation, rotation, scale }: Transform) -> Self {
        Self { translation, rotation, scale }
    }
}

impl From<SurefootTransform> for Transform {
    fn from(SurefootTransform { translation, rotation, scale }: SurefootTransform) -> Self {
        Self { translation, rotation, scale }
    }
}

impl From<WorldTransform> for SurefootWorldTransform {
    fn from(WorldTransform { position, rotation }: WorldTransform) -> Self {
        Self { position, rotation }
    }
}

impl From<SurefootWorldTransform> for WorldTransform {
    fn from(SurefootWorldTransform { position, rotation }: SurefootWorldTransform) -> Self {
        Self { position, rotation }
    }
}

impl From<&str> for SurefootText {
    fn from(text: &str) -> Self {
        // An empty string's pointer may dangle, which C does not allow even for no bytes.
        Self { bytes: if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() }, length: text.len() }
    }
}
