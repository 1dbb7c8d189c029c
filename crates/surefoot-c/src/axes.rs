//! The host's axes and unit, which it states once.

use surefoot::Transform;
use surefoot::host::Axes;

use crate::SurefootTransform;
use crate::status::{Outcome, SurefootStatus};

/// How an engine lays out space.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum SurefootAxes {
    /// Right-handed, +Y up, +Z forward, metres, as in glTF.
    Standard = 0,
    /// Left-handed, +Y up, +Z forward, metres.
    Unity = 1,
    /// Left-handed, +Z up, +X forward, centimetres.
    Unreal = 2,
    /// The same as the standard ones.
    Godot = 3,
    /// Right-handed, +Z up, -Y forward, metres.
    Blender = 4,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Conversion {
    pub inward: Axes,
    pub outward: Axes,
    pub is_needed: bool,
}

impl Conversion {
    pub fn new(axes: u32, units: f32) -> Outcome<Self> {
        let known = [Axes::STANDARD, Axes::UNITY, Axes::UNREAL, Axes::STANDARD, Axes::BLENDER];
        let refusal = || SurefootStatus::BadInput.because(format!("{axes} is no `SurefootAxes`"));
        let mut axes = *known.get(axes as usize).ok_or_else(refusal)?;
        if units.is_normal() && units > 0.0 {
            axes = axes.with_units(units.into());
        } else if units != 0.0 {
            return Err(SurefootStatus::BadInput.because(format!("`units_in_a_metre` must be 0 or more, not {units}")));
        }
        Ok(Self { inward: axes.inward(), outward: axes.outward(), is_needed: axes != Axes::STANDARD })
    }

    #[inline]
    pub fn local_in(&self, local: SurefootTransform) -> Transform {
        if self.is_needed { self.inward.local(local.into()) } else { local.into() }
    }

    #[inline]
    pub fn local_out(&self, local: Transform) -> SurefootTransform {
        if self.is_needed { self.outward.local(local) } else { local }.into()
    }
}
