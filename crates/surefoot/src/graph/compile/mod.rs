//! A description, checked against a rig and its clips, and laid out for playing.

mod landmarks;
mod op;
mod seam;
mod shelf;
mod wire;

pub(crate) use landmarks::{FootKey, Landmarks};
pub(super) use op::{Draw, Op, Space, Track, Way, Wired};
use shelf::Shelf;
use wire::Wiring;

use super::error::{GraphError, Result, quoted};
use super::mask::{self, Mask};
use super::parameter::Parameters;
use super::{Description, Parameter};
use crate::clip::Clip;
use crate::rig::Rig;
use crate::skeleton::LANES;
pub(super) use seam::Place;
use seam::Seam;

/// Each player holds state for every node, and the search for cycles recurses.
const MOST_NODES: usize = 1024;

/// A sample's weights are a row of columns: one for each region of the body, and as many again for each additive node.
#[derive(Debug)]
pub(super) struct Compiled {
    pub rig: Rig,
    pub description: Description,
    /// Those given, then those that were made for it.
    pub clips: Vec<Clip>,
    /// For each that is a cycle.
    pub landmarks: Vec<Option<Landmarks>>,
    pub given: usize,
    pub parameters: Parameters,
    pub handles: Vec<Parameter>,
    pub nodes: Vec<Wired>,
    /// The nodes that the root reaches, each after all those that use it.
    pub order: Vec<usize>,
    /// The masks that an action can name.
    pub masks: Vec<NamedMask>,
    /// For each overlay, its mask's weight in each region.
    pub overlays: Vec<Vec<f32>>,
    pub seams: Vec<Seam>,
    /// For each additive node, the clip that it measures from.
    pub references: Vec<Option<usize>>,
    pub regions: usize,
    /// The region of each joint, by the host's indices and as a pose is laid out.
    pub region_of: Vec<usize>,
    pub block_regions: Vec<[usize; LANES]>,
}

#[derive(Debug)]
pub(super) struct NamedMask {
    pub name: String,
    pub joints: Mask,
    pub blocks: Vec<[f32; LANES]>,
}

impl Compiled {
    pub fn new(
        rig: &Rig,
        clips: &[Clip],
        description: &Description,
        record_walk: &dyn Fn() -> Result<Clip, String>,
    ) -> Result<Self> {
        if description.nodes.len() > MOST_NODES {
            return Err(GraphError::new(format_args!("a graph can have at most {MOST_NODES} nodes")));
        }
        check_clips(rig, clips)?;
        let (parameters, masks) = (Parameters::new(&description.parameters)?, mask::named(rig, &description.masks)?);
        let mut wiring = Wiring {
            rig,
            description,
            parameters: &parameters,
            masks: &masks,
            shelf: Shelf::new(clips, record_walk),
            unnamed: Vec::new(),
            overlays: Vec::new(),
            references: Vec::new(),
        };
        let nodes =
            description.nodes.iter().map(|(name, node)| wiring.node(&node.0).map_err(|each| each.in_node(name)));
        let mut nodes = nodes.collect::<Result<Vec<_>>>()?;
        let root = wiring.input(&description.root).map_err(|error| error.within("`root`"))?;
        let Wiring { shelf: Shelf { clips: shelved, .. }, unnamed, overlays, references, .. } = wiring;
        nodes.extend(unnamed);
        nodes.iter_mut().fold(0, |first_share, node| {
            node.first_share = first_share;
            first_share + node.shares()
        });

        let (region_of, examples) = mask::regions(rig.skeleton().len(), &overlays);
        let masks = masks.into_iter().map(|(name, joints)| NamedMask { name, blocks: by_block(rig, &joints), joints });
        Ok(Self {
            rig: rig.clone(),
            description: description.clone(),
            landmarks: shelved.iter().map(Landmarks::of).collect(),
            clips: shelved,
            given: clips.len(),
            handles: parameters.0.iter().enumerate().map(|(index, each)| Parameter::new(index, &each.0)).collect(),
            parameters,
            order: order(description, &nodes, root)?,
            seams: seam::seams(rig, description, &nodes, &overlays),
            nodes,
            masks: masks.collect(),
            overlays: overlays.iter().map(|mask| examples.iter().map(|&joint| mask[joint]).collect()).collect(),
            references,
            regions: examples.len(),
            block_regions: by_block(rig, &region_of),
            region_of,
        })
    }

    pub fn columns(&self) -> usize {
        self.regions * (1 + self.references.len())
    }
}

fn check_clips(rig: &Rig, clips: &[Clip]) -> Result<()> {
    let Some(index) = clips.iter().position(|clip| !clip.rig().skeleton().matches(rig.skeleton())) else {
        return Ok(());
    };
    Err(GraphError::new(format_args!("clip {} was made for another skeleton", quoted(&clip_name(clips, index)))))
}

/// The first clip of this name, or the one that `#2` counts to.
pub(super) fn find_clip(clips: &[Clip], name: &str) -> Result<usize> {
    let by_index = || name.strip_prefix('#')?.parse().ok().filter(|&index| index < clips.len());
    clips.iter().position(|clip| clip.name() == name).or_else(by_index).ok_or_else(|| {
        let names: Vec<_> = (0..clips.len()).map(|index| clip_name(clips, index)).collect();
        GraphError::unknown("clip", name, names.iter().map(String::as_str))
    })
}

/// A name by which [`find_clip`] finds this clip.
pub(super) fn clip_name(clips: &[Clip], index: usize) -> String {
    let name = clips[index].name();
    let is_its_own = !name.is_empty() && clips[..index].iter().all(|earlier| earlier.name() != name);
    if is_its_own { name.into() } else { format!("#{index}") }
}

fn by_block<T: Copy>(rig: &Rig, by_joint: &[T]) -> Vec<[T; LANES]> {
    let block = |joints: &[usize]| std::array::from_fn(|lane| by_joint[joints[lane.min(joints.len() - 1)]]);
    rig.skeleton().parents_first().chunks(LANES).map(block).collect()
}

/// The nodes that `root` reaches, each before its inputs. A cycle is refused even where the root does not reach it.
fn order(description: &Description, nodes: &[Wired], root: usize) -> Result<Vec<usize>> {
    fn visit(nodes: &[Wired], node: usize, path: &mut Vec<usize>, done: &mut Vec<usize>) -> Result<(), Vec<usize>> {
        if let Some(start) = path.iter().position(|&each| each == node) {
            return Err([&path[start..], &[node]].concat());
        }
        if !done.contains(&node) {
            path.push(node);
            // The list is turned round at the end, and a base must then come before what lies over it.
            nodes[node].inputs.iter().rev().try_for_each(|&input| visit(nodes, input, path, done))?;
            path.pop();
            done.push(node);
        }
        Ok(())
    }
    let mut done = Vec::new();
    for start in [root].into_iter().chain(0..description.nodes.len()) {
        visit(nodes, start, &mut Vec::new(), &mut done).map_err(|cycle| {
            let names: Vec<_> = cycle.iter().map(|&node| quoted(&description.nodes[node].0)).collect();
            GraphError::new(format_args!("it is in a cycle: {}", names.join(" plays ")))
                .in_node(&description.nodes[cycle[0]].0)
        })?;
    }
    Ok(done.into_iter().rev().skip_while(|&node| node != root).collect())
}
