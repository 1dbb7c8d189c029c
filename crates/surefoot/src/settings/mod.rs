//! Overrides for the defaults that derive from the rig.

/// Overrides for any default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Which joints are which, where the rig's own shape does not settle it.
    pub rig: crate::rig::RigOverrides,
}
