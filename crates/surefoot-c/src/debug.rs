//! Probes, targets and footholds for the host to draw.

use std::ffi::c_void;

use surefoot::DebugShape;

use crate::SurefootCharacter;
use crate::pointer::needed;
use crate::status::{SurefootStatus, guard};

/// What a debug shape shows. Skip any kind that you do not know.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootDebugKind {
    /// A probe: its start, and the point that it met or its end.
    Trace = 0,
    /// The point that an ankle is sent to.
    Target = 1,
    /// The point that a knee turns toward.
    JointTarget = 2,
    /// The four corners of a sole where it stands, or is going to land.
    Foothold = 3,
}

/// Something worth drawing, in the world. It lasts until the callback returns.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootDebugShape {
    /// What it shows.
    pub kind: SurefootDebugKind,
    /// Whose it is, unless it is a trace.
    pub leg: u32,
    /// 3 numbers for each point.
    pub points: *const f64,
    /// How many points it has.
    pub point_count: usize,
    /// That of a trace's sphere, or 0.
    pub radius: f32,
    /// Whether a trace met the ground, or a foothold has its foot on it.
    pub touches: bool,
}

/// Starts or stops keeping each update's probes as debug shapes. Starting allocates room for them.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_character_record_traces(
    character: Option<&mut SurefootCharacter>,
    record: bool,
) -> SurefootStatus {
    guard(|| needed(character, "character").map(|handle| handle.actor.character_mut().record_traces(record)))
}

/// Passes `draw` each leg's target, joint target and foothold, and any recorded traces. `user` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_debug_shapes(
    character: Option<&SurefootCharacter>,
    draw: Option<unsafe extern "C" fn(user: *mut c_void, shape: *const SurefootDebugShape)>,
    user: *mut c_void,
) -> SurefootStatus {
    use SurefootDebugKind as Kind;
    guard(|| {
        let draw = needed(draw, "draw")?;
        let SurefootCharacter { actor, axes, .. } = needed(character, "character")?;
        let show = |kind, leg: usize, points: &[[f64; 3]], radius, touches| {
            let mut converted = [[0.0; 3]; 4];
            converted.iter_mut().zip(points).for_each(|(place, &point)| *place = axes.outward.point(point));
            let (points, point_count, radius) = (converted.as_ptr().cast(), points.len(), axes.outward.length(radius));
            unsafe { draw(user, &SurefootDebugShape { kind, leg: leg as u32, points, point_count, radius, touches }) };
        };
        actor.character().debug_shapes(|shape| match shape {
            DebugShape::Trace { probe, hit, .. } => {
                let along = |axis: usize| probe.origin[axis] + f64::from(probe.direction[axis] * probe.length);
                let end = hit.map_or_else(|| std::array::from_fn(along), |hit| hit.point);
                show(Kind::Trace, 0, &[probe.origin, end], probe.radius, hit.is_some());
            }
            DebugShape::Target { leg, position, .. } => show(Kind::Target, leg, &[position], 0.0, false),
            DebugShape::JointTarget { leg, position, .. } => show(Kind::JointTarget, leg, &[position], 0.0, false),
            DebugShape::Foothold { leg, corners, planted, .. } => show(Kind::Foothold, leg, &corners, 0.0, planted),
            _ => {}
        });
        Ok(())
    })
}
