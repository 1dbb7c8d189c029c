//! The nodes that play one of several others. Each change is inertialized, so it can be interrupted at any time.

use super::{BLEND, declare};

/// A node to change to, and the seconds that the change takes.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::graph) struct Case {
    pub node: String,
    pub blend: f32,
}

impl Case {
    pub fn new(node: &str, blend: f32) -> Self {
        Self { node: node.into(), blend }
    }
}

/// Plays one node while a [condition](super::super#conditions) holds, and another while it does not.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "BlendPosesByBool")]
#[must_use]
pub struct ByBool {
    pub(in crate::graph) when: String,
    pub(in crate::graph) then: Case,
    pub(in crate::graph) otherwise: Case,
}

impl ByBool {
    /// Plays `then` while `when` holds, and `otherwise` while it does not.
    pub fn new(when: &str, then: &str, otherwise: &str) -> Self {
        Self { when: when.into(), then: Case::new(then, BLEND), otherwise: Case::new(otherwise, BLEND) }
    }

    /// Seconds that the change to each takes. The default is 0.2.
    pub fn blend(mut self, then: f32, otherwise: f32) -> Self {
        (self.then.blend, self.otherwise.blend) = (then, otherwise);
        self
    }
}

/// Plays a node for each value of an enum parameter, such as `travel`.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "BlendPosesByEnum")]
#[must_use]
pub struct ByEnum {
    pub(in crate::graph) parameter: String,
    pub(in crate::graph) cases: Vec<(String, Case)>,
    pub(in crate::graph) otherwise: Option<Case>,
}

impl ByEnum {
    /// Chooses by `parameter`. Each of its values needs a case, unless there is an [`Self::otherwise`].
    pub fn new(parameter: &str) -> Self {
        Self { parameter: parameter.into(), cases: Vec::new(), otherwise: None }
    }

    /// Plays `node` for `value`, changing to it in `blend` seconds.
    pub fn case(mut self, value: &str, node: &str, blend: f32) -> Self {
        declare(&mut self.cases, value, Case::new(node, blend));
        self
    }

    /// Plays `node` for the values that have no case.
    pub fn otherwise(self, node: &str, blend: f32) -> Self {
        Self { otherwise: Some(Case::new(node, blend)), ..self }
    }
}

/// Named states that each play a node, and the transitions between them.
///
/// It takes at most one transition in an advance: the first whose condition holds. On coming into use it starts in its
/// first state, and at once follows any transitions that hold.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct StateMachine {
    pub(in crate::graph) states: Vec<(String, String)>,
    pub(in crate::graph) transitions: Vec<Transition>,
}

impl StateMachine {
    /// With no states yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a state that plays `node`.
    pub fn state(mut self, name: &str, node: &str) -> Self {
        declare(&mut self.states, name, node.into());
        self
    }

    /// Adds a transition, which gives way to those added before it.
    pub fn transition(mut self, transition: Transition) -> Self {
        self.transitions.push(transition);
        self
    }
}

/// A way from some states of a [`StateMachine`] to another.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    pub(in crate::graph) from: Vec<String>,
    pub(in crate::graph) to: String,
    pub(in crate::graph) when: String,
    pub(in crate::graph) blend: f32,
}

impl Transition {
    /// Leads to `state` from any other, when that one has `finished`.
    pub fn to(state: &str) -> Self {
        Self { from: Vec::new(), to: state.into(), when: "finished".into(), blend: BLEND }
    }

    /// Leads only from `state`, and from any others that are given. From a state to itself, it starts that state again.
    pub fn from(mut self, state: &str) -> Self {
        self.from.push(state.into());
        self
    }

    /// The [condition](super::super#conditions) on which it is taken.
    pub fn when(self, condition: &str) -> Self {
        Self { when: condition.into(), ..self }
    }

    /// Seconds that it takes. The default is 0.2.
    pub fn blend(self, seconds: f32) -> Self {
        Self { blend: seconds, ..self }
    }
}
