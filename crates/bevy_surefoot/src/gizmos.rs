//! Draws what the characters are thinking.

use bevy::color::palettes::tailwind::{AMBER_400, FUCHSIA_400, GREEN_400, RED_400, SKY_400};
use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use surefoot::DebugShape;

use crate::placement::{Placements, point_in_bevy};
use crate::{SurefootSystems, Walker};

/// A marker's radius, as a share of the leg.
const MARKER: f32 = 0.03;

/// Put it beside [`Surefoot`](crate::Surefoot) to draw that character's probes (amber, or red for a miss), ankle targets
/// (blue), knee targets (pink) and footholds (green once planted). It is also their group in the `GizmoConfigStore`.
#[derive(Component, GizmoConfigGroup, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
pub struct SurefootGizmos;

pub fn add(app: &mut App) {
    // A server may share a build with the game, and have nothing to draw with.
    if app.is_plugin_added::<GizmoPlugin>() {
        app.insert_gizmo_config(SurefootGizmos, GizmoConfig { depth_bias: -1.0, ..default() })
            .add_systems(PostUpdate, draw.in_set(SurefootSystems::Apply).ambiguous_with(SurefootSystems::Apply));
    }
}

fn draw(
    mut walkers: Query<(&mut Walker, Has<SurefootGizmos>)>,
    placements: Placements,
    mut gizmos: Gizmos<SurefootGizmos>,
) {
    for (mut walker, is_shown) in &mut walkers {
        walker.character_mut().record_traces(is_shown);
        if let Some(root) = is_shown.then(|| placements.of(walker.root())).flatten() {
            let marker = MARKER * walker.character().rig().leg_length() * root.scale.x;
            walker.character().debug_shapes(|shape| draw_shape(&mut gizmos, shape, marker));
        }
    }
}

fn draw_shape(gizmos: &mut Gizmos<SurefootGizmos>, shape: DebugShape, marker: f32) {
    match shape {
        DebugShape::Trace { probe, hit: None, .. } => {
            gizmos.ray(point_in_bevy(probe.origin), Vec3::from(probe.direction) * probe.length, RED_400);
        }
        DebugShape::Trace { probe, hit: Some(hit), .. } => {
            gizmos.line(point_in_bevy(probe.origin), point_in_bevy(hit.point), AMBER_400);
            gizmos.cross(point_in_bevy(hit.point), marker, AMBER_400);
        }
        DebugShape::Target { position, .. } => drop(gizmos.sphere(point_in_bevy(position), marker, SKY_400)),
        DebugShape::JointTarget { position, .. } => gizmos.cross(point_in_bevy(position), marker, FUCHSIA_400),
        DebugShape::Foothold { corners, planted, .. } => {
            gizmos.lineloop(corners.map(point_in_bevy), if planted { GREEN_400 } else { AMBER_400 });
        }
        _ => {}
    }
}
