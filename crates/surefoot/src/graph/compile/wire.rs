//! Checks each node of a description, and resolves its names.

use glam::Vec2;

use super::find_clip;
use super::op::{Draw, Op, Space, Track, Way, Wired};
use super::shelf::{Shelf, Version};
use crate::graph::condition::{Condition, Number};
use crate::graph::describe::{Case, Form, Overlay, SMOOTHING, Weight};
use crate::graph::error::{GraphError, Result, between, position, quoted, rate, seconds};
use crate::graph::mask::{self, Mask};
use crate::graph::parameter::{DIRECTION, Kind, Parameters};
use crate::graph::space::{Line, Plane};
use crate::graph::{
    BlendSpace, ByBool, ByEnum, Description, Directions, Entry, Play, Random, StateMachine, Transition,
};
use crate::rig::Rig;

/// Beyond any useful place or chance, and small enough that squares and sums stay finite.
const FAR: f32 = 1e6;

/// An op and its inputs.
type Made = Result<(Op, Vec<usize>)>;

pub(super) struct Wiring<'a> {
    pub rig: &'a Rig,
    pub description: &'a Description,
    pub parameters: &'a Parameters,
    pub masks: &'a [(String, Mask)],
    pub shelf: Shelf<'a>,
    /// The nodes made for clips that were named in place of one. They are numbered after the description's own.
    pub unnamed: Vec<Wired>,
    /// The mask of each overlay.
    pub overlays: Vec<Mask>,
    /// For each additive node, the clip that it measures from.
    pub references: Vec<Option<usize>>,
}

impl Wiring<'_> {
    pub fn node(&mut self, form: &Form) -> Result<Wired> {
        let (op, inputs) = match form {
            Form::Rest(_) => (Op::Rest, Vec::new()),
            Form::Play(node) => (Op::Track(self.track(node)?), Vec::new()),
            Form::Random(node) => self.random(node)?,
            Form::ByBool(node) => self.by_bool(node)?,
            Form::ByEnum(node) => self.by_enum(node)?,
            Form::StateMachine(node) => self.states(node)?,
            Form::BlendSpace(node) => self.space(node)?,
            Form::Directions(node) => self.directions(node)?,
            Form::Layer(node) => self.overlay(&node.overlay, None)?,
            Form::Additive(node) => {
                let reference = node.reference.as_ref().map(|name| find_clip(self.shelf.given(), name));
                self.references.push(reference.transpose()?);
                self.overlay(&node.overlay, Some(self.references.len()))?
            }
            Form::Warp(node) => (Op::Warp, vec![self.input(&node.input)?]),
        };
        Ok(Wired { op, inputs, first_share: 0 })
    }

    /// The node of this name, or else one that plays the clip of this name.
    pub fn input(&mut self, name: &str) -> Result<usize> {
        let nodes = &self.description.nodes;
        if let Some(index) = nodes.iter().position(|each| each.0 == name) {
            return Ok(index);
        }
        let Ok(clip) = find_clip(self.shelf.given(), name) else {
            let clips = self.shelf.given().iter().map(|clip| clip.name());
            return Err(GraphError::unknown("node or clip", name, nodes.iter().map(|each| &*each.0).chain(clips)));
        };
        let track = self.track(&Play::new(name))?;
        let known = self.shelf.players[clip];
        let node = known.unwrap_or_else(|| self.add(track));
        self.shelf.players[clip] = Some(node);
        Ok(node)
    }

    fn inputs<'n>(&mut self, names: impl IntoIterator<Item = &'n String>) -> Result<Vec<usize>> {
        names.into_iter().map(|name| self.input(name)).collect()
    }

    fn add(&mut self, track: Track) -> usize {
        self.unnamed.push(Wired { op: Op::Track(track), inputs: Vec::new(), first_share: 0 });
        self.description.nodes.len() + self.unnamed.len() - 1
    }

    fn track(&mut self, play: &Play) -> Result<Track> {
        let cut = play.looping == Some(true) && play.start == 0.0;
        let index = self.shelf.take(&play.clip, Version { reversed: play.reversed, rise: play.rise, cut })?;
        let clip = &self.shelf.clips[index];
        let looping = play.looping.unwrap_or(clip.is_looping() && play.end.is_none());
        if looping && play.end.is_some() {
            return Err(GraphError::new("a clip that loops has no `end`"));
        }
        let start = between("start", play.start, 0.0, clip.duration())?;
        let end = between("end", play.end.unwrap_or(clip.duration()), start, clip.duration())?;
        let synced = play.sync && looping && play.rate > 0.0 && clip.cycle().is_some();
        Ok(Track { clip: index, rate: rate(play.rate)?, looping, synced, start, end })
    }

    fn random(&mut self, node: &Random) -> Made {
        let mut wire = |entry: &Entry| {
            let track = self.track(&Play::new(&entry.clip))?;
            let [least, most] = entry.loops;
            if least == 0 || least > most || rate(entry.rate[0])? > rate(entry.rate[1])? {
                return Err(GraphError::new(
                    "`loops` must start at 1 or more, and each range must have its least first",
                ));
            }
            let (chance, blend) = (between("chance", entry.chance, 0.0, FAR)?, seconds("blend", entry.blend)?);
            Ok((Draw { chance, loops: entry.loops, rate: entry.rate, blend }, self.add(track)))
        };
        let entries = node
            .entries
            .iter()
            .map(|entry| wire(entry).map_err(|error| error.within(format_args!("entry {}", quoted(&entry.clip)))));
        let (draws, inputs): (Vec<Draw>, _) = entries.collect::<Result<_>>()?;
        if !draws.iter().any(|draw| node.shuffle || draw.chance > 0.0) {
            return Err(GraphError::new("it needs an entry whose chance is over 0"));
        }
        Ok((Op::Random { draws, shuffle: node.shuffle }, inputs))
    }

    fn select(&mut self, cases: Vec<(Condition, &Case)>) -> Made {
        let inputs = self.inputs(cases.iter().map(|each| &each.1.node))?;
        let cases = cases.into_iter().map(|(when, case)| Ok((when, seconds("blend", case.blend)?)));
        Ok((Op::Select(cases.collect::<Result<_>>()?), inputs))
    }

    fn by_bool(&mut self, node: &ByBool) -> Made {
        let when = Condition::parse(&node.when, self.parameters)?;
        self.select(vec![(when, &node.then), (Condition::Always(true), &node.otherwise)])
    }

    fn by_enum(&mut self, node: &ByEnum) -> Made {
        let index = self.parameter(&node.parameter, &[Kind::ENUM])?;
        let cases = (node.cases.iter())
            .map(|(value, case)| Ok((Condition::equals(index, self.parameters.value(index, value)?), case)));
        let mut cases = cases.collect::<Result<Vec<_>>>()?;
        let missing =
            self.parameters.values(index).iter().find(|&value| node.cases.iter().all(|each| each.0 != *value));
        if let (Some(value), None) = (missing, &node.otherwise) {
            return Err(GraphError::new(format_args!("it needs a case for {}, or an `otherwise`", quoted(value))));
        }
        cases.extend(node.otherwise.iter().map(|case| (Condition::Always(true), case)));
        self.select(cases)
    }

    fn states(&mut self, node: &StateMachine) -> Made {
        let names: Vec<String> = node.states.iter().map(|each| each.0.clone()).collect();
        if let Some(twin) = (1..names.len()).find(|&index| names[..index].contains(&names[index])) {
            return Err(GraphError::new(format_args!("state {} is given twice", quoted(&names[twin]))));
        }
        if names.is_empty() {
            return Err(GraphError::new("it needs at least one state"));
        }
        let state = |name: &String| position("state", name, names.iter().map(String::as_str));
        let way = |transition: &Transition| {
            let to = state(&transition.to)?;
            let from = match &transition.from[..] {
                [] => (0..names.len()).filter(|&other| other != to).collect(),
                from => from.iter().map(state).collect::<Result<_>>()?,
            };
            let when = Condition::parse(&transition.when, self.parameters)?;
            Ok(Way { from, to, when, blend: seconds("blend", transition.blend)? })
        };
        let ways = node.transitions.iter().map(|each| {
            way(each).map_err(|error: GraphError| error.within(format_args!("transition to {}", quoted(&each.to))))
        });
        let ways = ways.collect::<Result<_>>()?;
        Ok((Op::States { names, ways }, self.inputs(node.states.iter().map(|each| &each.1))?))
    }

    fn space(&mut self, node: &BlendSpace) -> Made {
        let x = self.parameter(&node.x, &[Kind::FLOAT])?;
        let (wraps, dimensions) = (node.wrap.unwrap_or(x == DIRECTION), 1 + usize::from(node.y.is_some()));
        for (at, name) in &node.points {
            if at.len() != dimensions {
                let wanted = if dimensions == 1 { "one number, as there is no `y`" } else { "two numbers" };
                return Err(GraphError::new(format_args!("the point of {} must be at {wanted}", quoted(name))));
            }
            at.iter().try_for_each(|&place| between("at", place, -FAR, FAR).map(drop))?;
        }
        let space = match &node.y {
            None => Space::Line(Line::new(node.points.iter().map(|each| each.0[0]), wraps)?, x),
            Some(y) => {
                let places: Vec<_> = node.points.iter().map(|each| Vec2::from_slice(&each.0)).collect();
                Space::Plane(Plane::new(&places, wraps)?, [x, self.parameter(y, &[Kind::FLOAT])?])
            }
        };
        let op = Op::Space { space, smoothing: seconds("smoothing", node.smoothing)? };
        Ok((op, self.inputs(node.points.iter().map(|each| &each.1))?))
    }

    fn directions(&mut self, node: &Directions) -> Made {
        let places = node.points.iter().map(|each| between("at", each.0, -360.0, 360.0));
        let space = Space::Directions {
            line: Line::new(places.collect::<Result<Vec<_>>>()?.into_iter(), true)?,
            widest: between("widest", node.widest, 0.0, 360.0)?,
            blend: seconds("blend", node.blend)?,
        };
        Ok((Op::Space { space, smoothing: SMOOTHING }, self.inputs(node.points.iter().map(|each| &each.1))?))
    }

    fn overlay(&mut self, node: &Overlay, channel: Option<usize>) -> Made {
        let weight = match &node.weight {
            Weight::Fixed(weight) => Number::Fixed(between("weight", *weight, 0.0, 1.0)?),
            Weight::Parameter(name) => Number::Parameter(self.parameter(name, &[Kind::FLOAT, Kind::BOOL])?),
        };
        self.overlays.push(mask::find(self.rig, self.masks, &node.mask)?);
        let (mask, smoothing) = (self.overlays.len() - 1, seconds("smoothing", node.smoothing)?);
        Ok((Op::Overlay { mask, weight, smoothing, channel }, self.inputs([&node.base, &node.over])?))
    }

    fn parameter(&self, name: &str, kinds: &[Kind]) -> Result<usize> {
        self.parameters.expect(self.parameters.find(name)?, kinds)
    }
}
