//! From a description to TOML, leaving out whatever is a default.

use super::VERSION;
use crate::graph::describe::{BLEND, Case, Form, Overlay, SMOOTHING, Weight};
use crate::graph::mask::WHOLE_BODY;
use crate::graph::parameter::Kind;
use crate::graph::{Description, Directions, Entry, Play, Transition};
use crate::settings::{Value, bare};

impl Description {
    /// Writes a graph file. A description that makes a [`Graph`](crate::graph::Graph) reads back exactly.
    /// Needs the `toml` feature.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\nroot = {}\n", self.root.toml());
        // It asks for the standard graph even when it is empty.
        if let Some(roles) = &self.roles {
            text += "\n[roles]\n";
            text.extend(roles.iter().map(|(role, clips)| format!("{role} = {}\n", clips.toml())));
        }
        let mask = |entries: &[(String, f32)]| list(entries.iter().map(|each| named(["part", "weight"], each, 1.0)));
        let masks = self.masks.iter().fold(Table::default(), |table, each| table.raw(&each.0, mask(&each.1)));
        let parameters = self.parameters.iter().fold(Table::default(), |table, each| table.put(&each.0, &each.1));
        let nodes = self.nodes.iter().map(|(name, each)| (format!("nodes.{}", bare(name)), node(&each.0)));
        for (title, table) in [("parameters".into(), parameters), ("masks".into(), masks)].into_iter().chain(nodes) {
            if !table.0.is_empty() {
                text += &format!("\n[{title}]\n{}\n", table.0.join("\n"));
            }
        }
        text
    }
}

fn node(form: &Form) -> Table {
    let of_type = |name: &str| Table::default().put("type", name);
    let point = |at: &dyn Toml, node: &str| Table::default().put("at", at).put("node", node);
    match form {
        Form::Rest(_) => of_type("rest"),
        Form::Play(node) => play(of_type("play"), node),
        Form::Random(node) => {
            of_type("random").unless("shuffle", &node.shuffle, &false).rows("entries", node.entries.iter().map(entry))
        }
        Form::ByBool(node) => {
            of_type("by_bool").put("when", &node.when).put("then", &node.then).put("otherwise", &node.otherwise)
        }
        Form::ByEnum(node) => {
            let cases = node.cases.iter().fold(Table::default(), |table, (value, case)| table.put(value, case));
            of_type("by_enum")
                .put("parameter", &node.parameter)
                .put("cases", &cases)
                .maybe("otherwise", &node.otherwise)
        }
        Form::StateMachine(node) => {
            let states = node.states.iter().map(|(name, node)| Table::default().put("name", name).put("node", node));
            of_type("state_machine").rows("states", states).rows("transitions", node.transitions.iter().map(transition))
        }
        Form::BlendSpace(node) => (of_type("blend_space").put("x", &node.x).maybe("y", &node.y))
            .maybe("wrap", &node.wrap)
            .unless("smoothing", &node.smoothing, &SMOOTHING)
            .rows("points", node.points.iter().map(|(at, node)| point(at, node))),
        Form::Directions(node) => (of_type("directions").unless("widest", &node.widest, &Directions::new().widest))
            .unless("blend", &node.blend, &BLEND)
            .rows("points", node.points.iter().map(|(at, node)| point(at, node))),
        Form::Layer(node) => overlay(of_type("layer"), &node.overlay).put("mask", &node.overlay.mask).unless(
            "model_space",
            &node.model_space,
            &false,
        ),
        Form::Additive(node) => overlay(of_type("additive"), &node.overlay)
            .unless("mask", node.overlay.mask.as_str(), WHOLE_BODY)
            .maybe("reference", &node.reference),
        Form::Warp(node) => of_type("warp").put("input", &node.input),
    }
}

fn play(table: Table, node: &Play) -> Table {
    let plain = Play::new("");
    (table.put("clip", &node.clip).unless("rate", &node.rate, &plain.rate).maybe("looping", &node.looping))
        .unless("reversed", &node.reversed, &plain.reversed)
        .unless("rise", &node.rise, &plain.rise)
        .unless("sync", &node.sync, &plain.sync)
        .unless("start", &node.start, &plain.start)
        .maybe("end", &node.end)
}

fn entry(entry: &Entry) -> Table {
    let plain = Entry::new("");
    (Table::default().put("clip", &entry.clip).unless("chance", &entry.chance, &plain.chance))
        .unless("loops", &entry.loops.to_vec(), &plain.loops.to_vec())
        .unless("rate", &entry.rate.to_vec(), &plain.rate.to_vec())
        .unless("blend", &entry.blend, &plain.blend)
}

fn transition(transition: &Transition) -> Table {
    let table = Table::default().unless("from", &transition.from, &Vec::new()).put("to", &transition.to);
    table.put("when", &transition.when).unless("blend", &transition.blend, &BLEND)
}

fn overlay(table: Table, overlay: &Overlay) -> Table {
    let table = table.put("base", &overlay.base).put("over", &overlay.over);
    let table = match &overlay.weight {
        Weight::Fixed(weight) => table.unless("weight", weight, &1.0),
        Weight::Parameter(name) => table.put("weight", name),
    };
    table.unless("smoothing", &overlay.smoothing, &SMOOTHING)
}

/// A name alone, or with a number that is not the default.
fn named(keys: [&str; 2], (name, number): &(String, f32), default: f32) -> String {
    if *number == default { name.toml() } else { Table::default().put(keys[0], name).put(keys[1], number).toml() }
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

/// Each `key = value`.
#[derive(Default)]
struct Table(Vec<String>);

impl Table {
    fn raw(mut self, key: &str, value: String) -> Self {
        self.0.push(format!("{} = {value}", bare(key)));
        self
    }

    fn put(self, key: &str, value: &(impl Toml + ?Sized)) -> Self {
        self.raw(key, value.toml())
    }

    fn unless<T: Toml + PartialEq + ?Sized>(self, key: &str, value: &T, default: &T) -> Self {
        if value == default { self } else { self.put(key, value) }
    }

    fn maybe(self, key: &str, value: &Option<impl Toml>) -> Self {
        if let Some(value) = value { self.put(key, value) } else { self }
    }

    fn rows(self, key: &str, rows: impl Iterator<Item = Self>) -> Self {
        self.raw(key, format!("[\n{}]", rows.map(|row| format!("    {},\n", row.toml())).collect::<String>()))
    }
}

trait Toml {
    fn toml(&self) -> String;
}

macro_rules! toml {
    ($($kind:ty => |$value:ident| $text:expr;)*) => {$(
        impl Toml for $kind {
            fn toml(&self) -> String {
                let $value = self;
                $text
            }
        }
    )*};
}

toml! {
    str => |text| Value::from(text).to_string();
    String => |text| text.as_str().toml();
    bool => |value| value.to_string();
    u32 => |count| count.to_string();
    f32 => |number| format!("{number:?}").to_lowercase();
    Table => |table| format!("{{ {} }}", table.0.join(", "));
    Case => |case| named(["node", "blend"], &(case.node.clone(), case.blend), BLEND);
    Kind => |kind| match kind {
        Kind::Float(value) => value.toml(),
        Kind::Bool(value) => value.toml(),
        Kind::Enum(values) => list(values.iter().map(Toml::toml)),
        Kind::Trigger => "trigger".toml(),
    };
}

/// A list of one is written as that one.
impl<T: Toml> Toml for Vec<T> {
    fn toml(&self) -> String {
        if let [only] = &self[..] { only.toml() } else { list(self.iter().map(T::toml)) }
    }
}
