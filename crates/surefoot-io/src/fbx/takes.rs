//! An FBX's takes as glTF's animations.

use std::ops::RangeInclusive;

use glam::{DQuat, DVec3, Quat};
use serde_json::json;
use surefoot::clip::{Animation, Track};
use ufbx::{AnimStack, BakeOpts, BakedAnim, BakedQuat, BakedVec3, Mesh, Node, Scene};

use super::nodes::Nodes;
use super::shapes::Curves;
use super::{quaternion, scene, vector};
use crate::document::{Document, Tree, write_animation};
use crate::error::{Error, Result, quoted, refuse};
use crate::limits;
use crate::source::Log;

/// Curves between sparse keys are sampled at the file's own frame rate, kept within this.
const RATES: RangeInclusive<f64> = 30.0..=120.0;
/// Seconds within which a key is taken to lie on the end of its take.
const NEAR_END: f64 = 1e-4;

/// A span that holds less than this share of a take's keys may be left over from other work.
const MIN_SPANNED: f64 = 0.49;
/// A span is a loop if the joints end within this share of how far they turn in it.
const CLOSED: f64 = 0.25;

/// Takes that key only the blend shapes of the `shown` meshes come last, and those that move nothing are left out.
pub fn add_all(
    document: &mut Document,
    scene: &Scene,
    nodes: &Nodes,
    shown: &[(&Node, &Mesh)],
    budget: usize,
    log: &mut Log,
) -> Result<()> {
    let skeleton = Tree::of(document)?.skeleton()?;
    let (mut keys, mut of_shapes) = (0, Vec::new());
    for take in &scene.anim_stacks {
        let in_take = |error: Error| error.within(format_args!("take {}", quoted(&take.element.name)));
        let options = BakeOpts {
            temp_allocator: scene::allocator(budget),
            result_allocator: scene::allocator(budget),
            resample_rate: scene.settings.frames_per_second.max(*RATES.start()).min(*RATES.end()),
            ..Default::default()
        };
        let baked = ufbx::bake_anim(scene, &take.anim, options);
        let baked = baked.map_err(|error| in_take(scene::explain(&error, budget)))?;
        for node in &baked.nodes {
            keys += node.translation_keys.len() + node.rotation_keys.len() + node.scale_keys.len();
        }
        // Takes can share their curves, so one budget serves them all.
        let mut spend = |more: usize| {
            keys = keys.saturating_add(more);
            limits::check(keys, limits::KEYS.min(budget / size_of::<BakedQuat>()), "animation keys")
        };
        spend(2 * nodes.rebound.len())?;
        let (name, span) = (&*take.element.name, span(scene, take, &baked, log));
        let tracks = tracks(scene, nodes, &baked, span).map_err(in_take)?;
        let moves_nodes = !tracks.is_empty();
        let mut json = json!({ "name": name, "samplers": [], "channels": [] });
        if moves_nodes {
            let animation = Animation::new(&skeleton, name, tracks).map_err(Error::new)?;
            json = write_animation(document, &animation).map_err(in_take)?;
        }
        for &(node, mesh) in shown {
            if let Some(curves) = Curves::of(mesh, &baked, span).map_err(in_take)? {
                spend(curves.key_count())?;
                curves.add(document, &mut json, nodes.index_of_part(node));
            }
        }
        if moves_nodes {
            document.push("animations", json);
        } else if json["channels"].get(0).is_some() {
            of_shapes.push(json);
        }
    }
    document.list_mut("animations").extend(of_shapes);
    Ok(())
}

/// The seconds that a take plays. Its curves may run on past its ends, or stop well short of them.
fn span(scene: &Scene, take: &AnimStack, baked: &BakedAnim, log: &mut Log) -> [f64; 2] {
    let (mut first, mut last) = (f64::INFINITY, f64::NEG_INFINITY);
    let mut cover = |is_constant: bool, ends: [Option<f64>; 2]| {
        if let (false, [Some(start), Some(end)]) = (is_constant, ends) {
            (first, last) = (first.min(start), last.max(end));
        }
    };
    for node in &baked.nodes {
        cover(node.constant_translation, ends(&node.translation_keys));
        cover(node.constant_rotation, ends(&node.rotation_keys));
        cover(node.constant_scale, ends(&node.scale_keys));
    }
    let choices =
        [[first.max(take.time_begin), last.min(take.time_end)], [first, last], [take.time_begin, take.time_end]];
    let span @ [start, end] = choices.into_iter().find(|[start, end]| start < end).unwrap_or([take.time_begin; 2]);
    // Takes with spans of their own are cuts from one long timeline, and so is a span that makes a loop.
    let is_cut =
        scene.anim_stacks.iter().any(|other| [other.time_begin, other.time_end] != [take.time_begin, take.time_end]);
    if end - start >= MIN_SPANNED * (last - first) || is_cut || is_loop(baked, span) {
        return span;
    }
    log.notes.push(format!(
        "take {} is said to last {:.2} s, but has keys for {:.2} s; all of them are read",
        quoted(&take.element.name),
        end - start,
        last - first
    ));
    [first, last]
}

fn is_loop(baked: &BakedAnim, span: [f64; 2]) -> bool {
    let (mut gap, mut range) = (0.0, 0.0);
    for (_, keys) in baked.nodes.iter().filter_map(|node| cut(&node.rotation_keys, node.constant_rotation, span).ok()) {
        let turn = |key: &[f32; 4]| f64::from(Quat::from_array(keys[0]).angle_between(Quat::from_array(*key)));
        gap += keys.last().map_or(0.0, turn);
        range += keys.iter().map(turn).fold(0.0, f64::max);
    }
    gap < CLOSED * range
}

fn ends<K: Key>(keys: &[K]) -> [Option<f64>; 2] {
    [keys.first(), keys.last()].map(|key| key.map(Key::time))
}

fn tracks(scene: &Scene, nodes: &Nodes, baked: &BakedAnim, span: [f64; 2]) -> Result<Vec<Track>> {
    let mut tracks = Vec::new();
    for node in &baked.nodes {
        let own = &scene.nodes[node.typed_id as usize];
        let Some(joint) = nodes.index(own) else { continue };
        let in_node = |error: Error| error.within(format_args!("node {}", quoted(&own.element.name)));
        let (times, values) = cut(&node.translation_keys, node.constant_translation, span).map_err(in_node)?;
        tracks.push(Track::translation(joint, times, values));
        let (times, values) = cut(&node.rotation_keys, node.constant_rotation, span).map_err(in_node)?;
        tracks.push(Track::rotation(joint, times, values));
        let (times, values) = cut(&node.scale_keys, node.constant_scale, span).map_err(in_node)?;
        tracks.push(Track::scale(joint, times, values));
    }
    tracks.retain(|track| !track.times().is_empty());
    if tracks.is_empty() {
        return Ok(tracks);
    }
    // A node with no keys stays as the scene has it, which need not be its rest.
    let is_keyed = |number: usize| baked.nodes.binary_search_by_key(&number, |node| node.typed_id as usize).is_ok();
    for node in nodes.rebound.iter().filter(|&&number| !is_keyed(number)).map(|&number| &scene.nodes[number]) {
        let (joint, ufbx::Transform { translation, rotation, .. }) = (nodes.index_of_part(node), node.local_transform);
        tracks.push(Track::translation(joint, vec![0.0], vec![vector(translation).as_vec3().into()]));
        tracks.push(Track::rotation(joint, vec![0.0], vec![quaternion(rotation).as_quat().into()]));
    }
    Ok(tracks)
}

/// The keys within a span and one on each of its ends, timed from its start.
pub fn cut<K: Key>(keys: &[K], is_constant: bool, [start, end]: [f64; 2]) -> Result<(Vec<f32>, Vec<K::Value>)> {
    let is_finite = |key: &&K| key.time().is_finite() && key.toward(key, 0.0).as_ref().iter().all(|x| x.is_finite());
    if let Some(key) = keys.iter().find(|key| !is_finite(key)) {
        refuse!("its key at {:.3} s is not finite", key.time());
    }
    let Some(last) = keys.last() else { return Ok(Default::default()) };
    let at = |time: f64| {
        let next = keys.partition_point(|key| key.time() <= time);
        let (before, after) = (&keys[next.saturating_sub(1)], keys.get(next).unwrap_or(last));
        let gap = after.time() - before.time();
        ((time - start) as f32, before.toward(after, if gap > 0.0 { (time - before.time()) / gap } else { 0.0 }))
    };
    let inside = keys.iter().map(Key::time).filter(|time| (start + NEAR_END..end - NEAR_END).contains(time));
    let mut cut: Vec<_> = [start].into_iter().chain(inside.filter(|_| !is_constant)).chain([end]).map(at).collect();
    cut.dedup_by(|later, earlier| later.0 <= earlier.0);
    Ok(cut.into_iter().unzip())
}

pub trait Key {
    type Value: AsRef<[f32]>;
    fn time(&self) -> f64;
    /// The value a `share` of the way to `next`.
    fn toward(&self, next: &Self, share: f64) -> Self::Value;
}

impl Key for BakedVec3 {
    type Value = [f32; 3];

    fn time(&self) -> f64 {
        self.time
    }

    fn toward(&self, next: &Self, share: f64) -> [f32; 3] {
        DVec3::lerp(vector(self.value), vector(next.value), share).as_vec3().into()
    }
}

impl Key for BakedQuat {
    type Value = [f32; 4];

    fn time(&self) -> f64 {
        self.time
    }

    fn toward(&self, next: &Self, share: f64) -> [f32; 4] {
        DQuat::slerp(quaternion(self.value), quaternion(next.value), share).as_quat().into()
    }
}
