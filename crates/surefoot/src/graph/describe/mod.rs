//! A graph as people write it: named nodes that refer to clips, joints and one another by name.

mod blends;
mod choices;
mod clips;

pub use blends::{Additive, BlendSpace, Directions, Layer, Warp};
pub(super) use blends::{Overlay, Weight};
pub(super) use choices::Case;
pub use choices::{ByBool, ByEnum, StateMachine, Transition};
pub use clips::{Entry, Play, Random, Rest};

use super::Role;
use super::parameter::Kind;

/// Seconds that a change of pose takes, where a node does not say.
pub(super) const BLEND: f32 = 0.2;
/// Seconds by which weights trail their parameters, where a node does not say.
pub(super) const SMOOTHING: f32 = 0.06;
/// The node at the top of the standard graph.
pub(super) const STANDARD_ROOT: &str = "locomotion";

/// A graph as plain data. Nothing in it is checked until [`Graph::new`](super::Graph::new).
///
/// Wherever a node asks for another by name, a clip's name will do as well. A node that several others use is advanced
/// and sampled once. Declaring a name again replaces what it stood for, which is how a description is edited.
///
/// ```
/// use surefoot::graph::{BlendSpace, Description, Layer, StateMachine, Transition, Warp};
///
/// let states = StateMachine::new()
///     .state("stand", "Idle")
///     .state("move", "travel")
///     .transition(Transition::to("move").from("stand").when("should_move"))
///     .transition(Transition::to("stand").from("move").when("not should_move").blend(0.3));
/// let description = Description::new("armed")
///     .float("aim", 0.0)
///     .node("armed", Layer::new("legs", "Aim", "upper_body").weight_from("aim"))
///     .node("legs", states)
///     .node("travel", Warp::new("gaits"))
///     .node("gaits", BlendSpace::along("ground_speed").point([1.7], "Walk").point([2.4], "Run"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "AnimGraph", alias = "CachedPose", alias = "cached pose")]
#[must_use]
pub struct Description {
    pub(super) root: String,
    /// If it builds on the standard graph: the roles that are not left to be found, with their clips.
    pub(super) roles: Option<Vec<(Role, Vec<String>)>>,
    pub(super) parameters: Vec<(String, Kind)>,
    pub(super) masks: Vec<(String, Vec<(String, f32)>)>,
    pub(super) nodes: Vec<(String, Node)>,
}

impl Description {
    /// A graph whose pose is that of the node, or the clip, called `root`.
    pub fn new(root: &str) -> Self {
        Self { root: root.into(), roles: None, parameters: Vec::new(), masks: Vec::new(), nodes: Vec::new() }
    }

    /// The standard graph of whichever clips it is given, to build on. Its root is the node `locomotion`, and a node
    /// that is declared here replaces the standard one of that name.
    pub fn standard() -> Self {
        Self { roles: Some(Vec::new()), ..Self::new(STANDARD_ROOT) }
    }

    /// Gives a role in the [standard graph](Self::standard) to these clips, in place of any that would be found for it.
    /// With none, the role is left empty. A gait takes a clip for each direction, the idle any number of variations,
    /// and any other role one clip.
    ///
    /// ```
    /// use surefoot::graph::{Description, Role};
    ///
    /// let description = Description::standard().role(Role::Jump, ["Saut"]).role(Role::Fall, ["Chute"]);
    /// ```
    pub fn role<'a>(mut self, role: Role, clips: impl IntoIterator<Item = &'a str>) -> Self {
        let roles = self.roles.get_or_insert_default();
        roles.retain(|each| each.0 != role);
        roles.push((role, clips.into_iter().map(Into::into).collect()));
        self
    }

    /// Takes the pose from another node, such as a layer that has been put over the old root.
    pub fn root(self, root: &str) -> Self {
        Self { root: root.into(), ..self }
    }

    /// Declares a node.
    pub fn node(mut self, name: &str, node: impl Into<Node>) -> Self {
        declare(&mut self.nodes, name, node.into());
        self
    }

    /// Declares a mask from body parts and joints, each with a weight from 0 to 1. A joint stands for all that hangs
    /// from it, and a later entry overrides an earlier one.
    ///
    /// The parts are `whole_body`, `upper_body`, `lower_body`, `neck`, `head`, `arms`, `left_arm`, `right_arm`, `legs`,
    /// `left_leg`, `right_leg`, and `leg_0` and so on in the order of [`Anatomy::legs`](crate::rig::Anatomy::legs).
    /// Each is a mask already.
    pub fn mask<'a>(mut self, name: &str, entries: impl IntoIterator<Item = (&'a str, f32)>) -> Self {
        declare(&mut self.masks, name, entries.into_iter().map(|(part, weight)| (part.into(), weight)).collect());
        self
    }

    /// Declares a parameter that is a number, with its first value.
    pub fn float(self, name: &str, value: f32) -> Self {
        self.parameter(name, Kind::Float(value))
    }

    /// Declares a parameter that is true or false, with its first value.
    pub fn bool(self, name: &str, value: bool) -> Self {
        self.parameter(name, Kind::Bool(value))
    }

    /// Declares a parameter that is one of `values`, and starts as the first.
    pub fn enumeration<'a>(self, name: &str, values: impl IntoIterator<Item = &'a str>) -> Self {
        self.parameter(name, Kind::Enum(values.into_iter().map(Into::into).collect()))
    }

    /// Declares a parameter that is true for the one advance after it is fired.
    pub fn trigger(self, name: &str) -> Self {
        self.parameter(name, Kind::Trigger)
    }

    fn parameter(mut self, name: &str, kind: Kind) -> Self {
        declare(&mut self.parameters, name, kind);
        self
    }
}

fn declare<T>(list: &mut Vec<(String, T)>, name: &str, value: T) {
    match list.iter_mut().find(|each| each.0 == name) {
        Some(known) => known.1 = value,
        None => list.push((name.into(), value)),
    }
}

/// A node of any kind. Each kind converts into it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node(pub(super) Form);

macro_rules! forms {
    ($($form:ident),*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(super) enum Form {
            $($form($form)),*
        }

        $(impl From<$form> for Node {
            fn from(node: $form) -> Self {
                Self(Form::$form(node))
            }
        })*
    };
}
forms!(Rest, Play, Random, ByBool, ByEnum, StateMachine, BlendSpace, Directions, Layer, Additive, Warp);
