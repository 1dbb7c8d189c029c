//! Plays clips on Bevy's own `AnimationPlayer`, as plainly as a small game would, for surefoot to correct.

use std::time::Duration;

use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot::clip::Clip;
use surefoot::graph::Role;

use crate::body::Worn;

/// From one clip to the next.
const FADE: Duration = Duration::from_millis(200);
/// Metres a second below which it idles.
const STANDING: f32 = 0.15;
/// How much better another cycle must suit the travel before it takes over.
const LOYALTY: f32 = 0.15;

/// The worn body's clips, with a node for each of [`Body::clips`](crate::body::Body::clips).
#[derive(Resource)]
struct Playlist {
    graph: Handle<AnimationGraph>,
    nodes: Vec<AnimationNodeIndex>,
}

pub fn plugin(app: &mut App) {
    let systems = (list.run_if(resource_exists_and_changed::<Worn>), animate.run_if(resource_exists::<Playlist>));
    app.add_systems(PostUpdate, systems.chain().before(bevy::app::AnimationSystems));
}

fn list(mut commands: Commands, worn: Res<Worn>, files: Res<Assets<Gltf>>, mut graphs: ResMut<Assets<AnimationGraph>>) {
    let Some(file) = files.get(&worn.file) else { return };
    let (graph, nodes) = AnimationGraph::from_clips(worn.clips.iter().map(|clip| file.animations[clip.1].clone()));
    commands.insert_resource(Playlist { graph: graphs.add(graph), nodes });
}

fn animate(
    mut commands: Commands,
    mut players: Query<(Entity, &mut AnimationPlayer, Option<&mut AnimationTransitions>)>,
    characters: Query<(&Surefoot, &Locomotion, &Walker)>,
    (parents, transforms): (Query<&ChildOf>, Query<&Transform>),
    (worn, playlist): (Res<Worn>, Res<Playlist>),
) {
    for (entity, mut player, transitions) in &mut players {
        let character = parents.iter_ancestors(entity).find_map(|above| characters.get(above).ok());
        let Some((feet, state, walker)) = character else { continue };
        let Some(mut transitions) = transitions else {
            commands
                .entity(entity)
                .try_insert((AnimationTransitions::new(), AnimationGraphHandle(playlist.graph.clone())));
            continue;
        };
        if feet.drive != Drive::AnimationPlayer {
            player.stop_all();
            *transitions = default();
            continue;
        }
        let speed = state.ground_speed / transforms.get(walker.root()).map_or(1.0, |root| root.scale.x);
        let playing = transitions.get_main_animation();
        let misfits = worn.clips.iter().zip(&playlist.nodes).filter_map(|((role, _, clip), &node)| {
            Some((misfit(*role, clip, state, speed)? - LOYALTY * f32::from(playing == Some(node)), *role, clip, node))
        });
        let Some((_, role, clip, node)) = misfits.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        if playing != Some(node) {
            transitions.play(&mut player, node, FADE).repeat();
        }
        if let Some(active) = player.animation_mut(node).filter(|_| role.travels()) {
            active.set_speed(speed / clip.ground_speed());
        }
    }
}

/// How badly a clip suits the movement, or `None` if not at all. `speed` is in the model's units.
fn misfit(role: Role, clip: &Clip, state: &Locomotion, speed: f32) -> Option<f32> {
    match role {
        Role::Fall if state.is_falling => Some(-1.0),
        Role::Idle if state.ground_speed < STANDING => Some(0.0),
        Role::Walk | Role::Run | Role::Sprint => {
            let turn = Rot2::radians(clip.ground_direction()).angle_to(Rot2::degrees(-state.direction));
            Some(1.0 + 2.0 * turn.abs() + (speed.max(1e-6) / clip.ground_speed()).ln().abs())
        }
        _ => None,
    }
}
