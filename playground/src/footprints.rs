//! A print for each of the hero's touchdowns, fixed to whatever was stepped on.

use std::collections::VecDeque;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::controller::Controller;
use crate::options::Options;

const MOST: usize = 120;
/// Metres: the least size of a print, so that a claw leaves one, and its height over the ground.
const SMALLEST: f32 = 0.04;
const PROUD: f32 = 0.003;

#[derive(Resource)]
struct Prints {
    /// A disc 1 across that faces +Z.
    mesh: Handle<Mesh>,
    ink: Handle<StandardMaterial>,
    laid: VecDeque<Entity>,
}

pub fn plugin(app: &mut App) {
    let ink =
        StandardMaterial { alpha_mode: AlphaMode::Blend, unlit: true, ..Color::srgba(0.1, 0.13, 0.22, 0.45).into() };
    let (mesh, ink) = (app.world_mut().add_asset(Circle::new(0.5)), app.world_mut().add_asset(ink));
    app.insert_resource(Prints { mesh, ink, laid: default() }).add_systems(Update, lay);
}

/// The footsteps are the last frame's, as the `GlobalTransform`s are.
fn lay(
    mut commands: Commands,
    mut steps: MessageReader<Footstep>,
    mut prints: ResMut<Prints>,
    hero: Query<&Walker, With<Controller>>,
    places: Query<&GlobalTransform>,
    options: Res<Options>,
) {
    for step in steps.read().filter(|step| step.kind == FootstepKind::Touchdown) {
        let (Ok(walker), Some(surface)) = (hero.get(step.entity), step.surface) else { continue };
        let rig = walker.character().rig();
        let foot = rig.anatomy().legs.get(step.leg).and_then(|leg| places.get(walker.joint(leg.foot)?).ok());
        let (Some(foot), Ok(ground)) = (foot, places.get(surface)) else { continue };
        let sole = rig.sole(step.leg);
        let size = (Vec2::new(sole.width, sole.length) * foot.scale().y.abs()).max(Vec2::splat(SMALLEST));
        let print = Transform::from_translation(step.position + step.normal * PROUD).with_scale(size.extend(1.0));
        let print = GlobalTransform::from(print.looking_to(-step.normal, step.forward)).reparented_to(ground);
        let look = (Mesh3d(prints.mesh.clone()), MeshMaterial3d(prints.ink.clone()), NotShadowCaster);
        prints.laid.push_front(commands.spawn((look, print, ChildOf(surface))).id());
    }
    let kept = prints.laid.len().min(if options.footprints { MOST } else { 0 });
    prints.laid.drain(kept..).for_each(|print| commands.entity(print).despawn());
}
