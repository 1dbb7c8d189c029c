//! The values that a graph is driven by. Each is held as one number: a bool as 0 or 1, and an enum as its index.

use std::mem;

use super::error::{GraphError, Result, position, quoted};
use super::{Graph, condition};
use crate::motion::{Locomotion, TravelDirection};

/// What a parameter takes, with its first value.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Float(f32),
    Bool(bool),
    Enum(Vec<String>),
    Trigger,
}

impl Kind {
    pub const FLOAT: Self = Self::Float(0.0);
    pub const BOOL: Self = Self::Bool(false);
    pub const ENUM: Self = Self::Enum(Vec::new());

    pub fn first_value(&self) -> f32 {
        match *self {
            Self::Float(value) => value,
            Self::Bool(value) => value.into(),
            Self::Enum(_) | Self::Trigger => 0.0,
        }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Float(_) => "a float",
            Self::Bool(_) => "a bool",
            Self::Enum(_) => "an enum",
            Self::Trigger => "a trigger",
        }
    }
}

const FLOATS: [&str; 4] = ["ground_speed", "relative_speed", "vertical_speed", "direction"];
const BOOLS: [&str; 3] = ["should_move", "is_falling", "is_sprinting"];
const TRAVEL: [(&str, TravelDirection); 4] = [
    ("forward", TravelDirection::Forward),
    ("right", TravelDirection::Right),
    ("backward", TravelDirection::Backward),
    ("left", TravelDirection::Left),
];
/// How many parameters come from the motion. They go first.
const MEASURED: usize = FLOATS.len() + BOOLS.len() + 1;
pub(super) const DIRECTION: usize = 3;
/// The one built-in parameter that the host of a lone player sets.
pub(super) const CROUCH: usize = MEASURED;

/// The built-in values, in the order of their names.
pub(super) fn measure(state: &Locomotion, size: f32, vertical_speed: f32) -> [f32; MEASURED] {
    let travel = TRAVEL.iter().position(|each| each.1 == state.travel).unwrap_or_default();
    [
        state.ground_speed,
        state.ground_speed / size.sqrt(),
        vertical_speed,
        state.direction,
        state.should_move.into(),
        state.is_falling.into(),
        state.is_sprinting.into(),
        travel as f32,
    ]
}

/// The built-in parameters, then a graph's own.
#[derive(Debug)]
pub(super) struct Parameters(pub Vec<(String, Kind)>);

impl Parameters {
    pub fn new(own: &[(String, Kind)]) -> Result<Self> {
        let floats = FLOATS.map(|name| (name, Kind::FLOAT)).into_iter();
        let travel = Kind::Enum(TRAVEL.map(|each| each.0.into()).into());
        let all =
            floats.chain(BOOLS.map(|name| (name, Kind::BOOL))).chain([("travel", travel), ("crouch", Kind::FLOAT)]);
        let mut all: Vec<(String, Kind)> = all.map(|(name, kind)| (name.into(), kind)).collect();
        for (name, kind) in own {
            let fault = match kind {
                _ if all.iter().any(|each| each.0 == *name) => "is built in, so it needs no declaring",
                _ if condition::is_keyword(name) => "is a word that conditions use; choose another name",
                _ if !condition::is_word(name) => "must be named with letters, digits and _, and start with a letter",
                Kind::Float(value) if !value.is_finite() => "must start as a finite number",
                Kind::Enum(values) if values.is_empty() => "needs at least one value",
                Kind::Enum(values) if !values.iter().all(|value| condition::is_word(value)) => {
                    "must have values made of letters, digits and _, that start with a letter"
                }
                Kind::Enum(values) if (1..values.len()).any(|i| values[..i].contains(&values[i])) => {
                    "has a value twice"
                }
                _ => {
                    all.push((name.clone(), kind.clone()));
                    continue;
                }
            };
            return Err(GraphError::new(format_args!("parameter {} {fault}", quoted(name))));
        }
        Ok(Self(all))
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        position("parameter", name, self.0.iter().map(|each| each.0.as_str()))
    }

    /// Refuses a parameter that is of none of the `kinds`.
    pub fn expect(&self, index: usize, kinds: &[Kind]) -> Result<usize> {
        let (name, kind) = &self.0[index];
        if kinds.iter().any(|each| mem::discriminant(each) == mem::discriminant(kind)) {
            return Ok(index);
        }
        let wanted: Vec<_> = kinds.iter().map(Kind::noun).collect();
        Err(GraphError::new(format_args!("parameter {} is {}, not {}", quoted(name), kind.noun(), wanted.join(" or "))))
    }

    /// As [`Self::expect`], for a parameter that the host is about to set.
    pub fn settable(&self, index: usize, kind: Kind) -> Result<usize> {
        if index < MEASURED {
            let name = quoted(&self.0[index].0);
            return Err(GraphError::new(format_args!("parameter {name} comes from the motion, so it cannot be set")));
        }
        self.expect(index, &[kind])
    }

    /// The values of an enum, or none for any other kind.
    pub fn values(&self, index: usize) -> &[String] {
        if let Kind::Enum(values) = &self.0[index].1 { values } else { &[] }
    }

    /// The number that stands for one value of an enum.
    pub fn value(&self, index: usize, value: &str) -> Result<f32> {
        let found = position("value", value, self.values(index).iter().map(String::as_str));
        Ok(found.map_err(|error| error.within(format_args!("parameter {}", quoted(&self.0[index].0))))? as f32)
    }
}

/// A handle on a parameter, from [`Graph::parameter`]. It saves looking the name up each time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    index: usize,
    /// A hash of the name, by which a handle from an unlike graph is told.
    mark: u64,
}

impl Parameter {
    pub(super) fn new(index: usize, name: &str) -> Self {
        const FNV: (u64, u64) = (0xcbf2_9ce4_8422_2325, 0x0100_0000_01b3);
        Self { index, mark: name.bytes().fold(FNV.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV.1)) }
    }
}

/// A parameter's name or its [`Parameter`] handle.
pub trait ParameterKey: sealed::Key {}

impl ParameterKey for &str {}
impl ParameterKey for Parameter {}

pub(super) mod sealed {
    use super::{Graph, GraphError, Parameter, Result};

    pub trait Key {
        fn index(self, graph: &Graph) -> Result<usize>;
    }

    impl Key for &str {
        fn index(self, graph: &Graph) -> Result<usize> {
            graph.0.parameters.find(self)
        }
    }

    impl Key for Parameter {
        fn index(self, graph: &Graph) -> Result<usize> {
            let is_ours = graph.0.handles.get(self.index) == Some(&self);
            is_ours.then_some(self.index).ok_or_else(|| GraphError::new("the parameter's handle is from another graph"))
        }
    }
}
