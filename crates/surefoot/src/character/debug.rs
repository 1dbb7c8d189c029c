//! What the character is thinking, as plain data for any renderer.

use std::sync::Mutex;

use glam::Vec3;

use super::Character;
use crate::ground::{Hit, Probe};
use crate::motion::TraceLog;

/// The probes kept from one update; any more are not drawn.
const MOST_TRACES: usize = 256;
/// How far ahead of the leg a joint target is drawn.
const JOINT_TARGET_DISTANCE: f32 = 0.4;

/// Something worth drawing. Positions are in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DebugShape {
    /// A probe of the last update, and what it met.
    #[non_exhaustive]
    Trace {
        /// The ray or the sphere.
        probe: Probe,
        /// `None` for a miss.
        hit: Option<Hit>,
    },
    /// Where an ankle is sent.
    #[non_exhaustive]
    Target {
        /// Whose.
        leg: usize,
        /// The point.
        position: [f64; 3],
    },
    /// A point that a knee turns toward.
    #[non_exhaustive]
    JointTarget {
        /// Whose.
        leg: usize,
        /// The point.
        position: [f64; 3],
    },
    /// The outline of a sole where it stands, or is going to land.
    #[non_exhaustive]
    Foothold {
        /// Whose.
        leg: usize,
        /// In order round the outline.
        corners: [[f64; 3]; 4],
        /// Whether the foot is on it yet.
        planted: bool,
    },
}

/// The log of probes, which exists only while someone is watching.
#[derive(Debug, Default)]
pub(super) struct Traces(Option<Box<TraceLog>>);

impl Traces {
    pub fn log(&self) -> Option<&TraceLog> {
        self.0.as_deref()
    }

    pub fn clear(&mut self) {
        if let Some(Ok(log)) = self.0.as_deref_mut().map(Mutex::get_mut) {
            log.clear();
        }
    }

    fn recording() -> Self {
        Self(Some(Box::new(Mutex::new(Vec::with_capacity(MOST_TRACES)))))
    }
}

impl Clone for Traces {
    fn clone(&self) -> Self {
        if self.0.is_some() { Self::recording() } else { Self(None) }
    }
}

impl Character {
    /// Starts or stops keeping each update's probes for [`Self::debug_shapes`]. Starting allocates room for them.
    pub fn record_traces(&mut self, record: bool) {
        if record != self.stages.traces.0.is_some() {
            self.stages.traces = if record { Traces::recording() } else { Traces(None) };
        }
    }

    /// Passes `draw` each leg's target, joint target and foothold, and any recorded traces.
    pub fn debug_shapes(&self, mut draw: impl FnMut(DebugShape)) {
        let (figure, stages) = (self.rig.figure(), &self.stages);
        let Some(corrector) = stages.corrector(figure, Default::default()) else { return };
        let world = |point: Vec3| stages.motion.space.to_world(point).into();
        for (leg, limb) in figure.limbs.iter().enumerate() {
            let (target, hip) = (corrector.target(leg), corrector.hip(leg));
            draw(DebugShape::Target { leg, position: world(target.ankle) });

            let knee_way = (target.ankle - hip).cross(target.knee_axis).normalize_or_zero();
            draw(DebugShape::JointTarget {
                leg,
                position: world(hip.midpoint(target.ankle) + knee_way * JOINT_TARGET_DISTANCE),
            });

            let corners = stages.feet.foothold(leg).corners(&limb.shape).map(world);
            draw(DebugShape::Foothold { leg, corners, planted: stages.feet.is_planted(leg) });
        }
        // The lock is let go before each call, in case `draw` looks at this character too.
        let traces = (0..).map_while(|index| stages.traces.log()?.lock().ok()?.get(index).copied());
        traces.for_each(|(probe, hit)| draw(DebugShape::Trace { probe, hit }));
    }
}
