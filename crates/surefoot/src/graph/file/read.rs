//! From TOML to a description.

use super::VERSION;
use super::fields::{Field, Fields};
use crate::graph::describe::{BLEND, Case, Overlay, SMOOTHING, STANDARD_ROOT, Weight};
use crate::graph::error::{GraphError, Result};
use crate::graph::mask::WHOLE_BODY;
use crate::graph::parameter::Kind;
use crate::graph::{
    Additive, BlendSpace, ByBool, ByEnum, Description, Directions, Entry, Layer, Node, Play, Random, Rest, Role,
    StateMachine, Transition, Warp,
};
use crate::settings::{SettingsError, parse};
use toml::de::DeValue;

type Reader = fn(&Fields<'_>) -> Result<Node>;

/// Each type of node, with its keys.
const TYPES: [(&str, &[&str], Reader); 11] = [
    ("rest", &[], |_| Ok(Rest.into())),
    ("play", &["clip", "rate", "looping", "reversed", "rise", "sync", "start", "end"], play),
    ("random", &["entries", "shuffle"], random),
    ("by_bool", &["when", "then", "otherwise"], by_bool),
    ("by_enum", &["parameter", "cases", "otherwise"], by_enum),
    ("state_machine", &["states", "transitions"], state_machine),
    ("blend_space", &["x", "y", "wrap", "smoothing", "points"], blend_space),
    ("directions", &["points", "widest", "blend"], directions),
    ("layer", &["base", "over", "mask", "weight", "smoothing", "model_space"], layer),
    ("additive", &["base", "over", "mask", "weight", "smoothing", "reference"], additive),
    ("warp", &["input"], |fields| Ok(Warp { input: fields.need("input", Field::text)? }.into())),
];

impl Description {
    /// Reads a graph file. Needs the `toml` feature.
    ///
    /// Keys and types may be in any letter case; names may not. A file with no `version` is of version 1.
    ///
    /// ```
    /// use surefoot::graph::{ByBool, Description};
    ///
    /// let text = r#"
    ///     root = "gait"
    ///     nodes.gait = { type = "by_bool", when = "should_move", then = "Walk", otherwise = "Idle" }
    /// "#;
    /// let same = Description::new("gait").node("gait", ByBool::new("should_move", "Walk", "Idle"));
    /// assert_eq!(Description::from_toml(text)?, same);
    ///
    /// let error = Description::from_toml(&text.replace("when", "wen")).unwrap_err();
    /// assert_eq!(error.to_string(), "line 3: node `gait`: there is no key `wen`; did you mean `when`?");
    /// # Ok::<(), surefoot::graph::GraphError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        let unreadable = |error: SettingsError| {
            let cause = GraphError::new(error.cause());
            if let Some(line) = error.line() { cause.on_line(line) } else { cause }
        };
        let mut spare = String::new();
        let (text, document) = parse(text, &mut spare).map_err(unreadable)?;
        let fields = Fields::of(text, &document);
        // The version goes first, since it explains any key that is not known.
        fields.maybe("version", version)?;
        let fields = fields.only(&["version", "root", "roles", "parameters", "masks", "nodes"])?;
        let nodes = |field: Field<'_>| field.named(|each| node(each).map_err(|error| error.in_node(each.key)));
        let roles = fields.maybe("roles", roles)?;
        let root = fields.maybe("root", Field::text)?.or_else(|| roles.as_ref().map(|_| STANDARD_ROOT.into()));
        let rootless =
            || GraphError::new("`root` is missing; name the node to play, or give `[roles]` for the standard graph");
        Ok(Self {
            roles,
            parameters: fields.or("parameters", |field| field.named(parameter), Vec::new())?,
            masks: fields.or("masks", |field| field.named(|mask| mask.list(mask_entry)), Vec::new())?,
            nodes: fields.or("nodes", nodes, Vec::new())?,
            root: root.ok_or_else(rootless)?,
        })
    }
}

fn version(field: Field<'_>) -> Result<()> {
    match field.count() {
        Ok(VERSION) => Ok(()),
        Ok(later) if later > VERSION => Err(field.place(GraphError::new(format_args!(
            "`version` is {later}, but this surefoot reads only up to version {VERSION}; update surefoot"
        )))),
        _ => Err(field.refusal(&format!("the number {VERSION}"))),
    }
}

fn roles(field: Field<'_>) -> Result<Vec<(Role, Vec<String>)>> {
    field.table()?.listed(&Role::NAMED, |clips| clips.list(Field::text))
}

fn parameter(field: Field<'_>) -> Result<Kind> {
    match field.value() {
        DeValue::Integer(_) | DeValue::Float(_) => field.number().map(Kind::Float),
        DeValue::Boolean(value) => Ok(Kind::Bool(*value)),
        DeValue::Array(_) => field.list(Field::text).map(Kind::Enum),
        DeValue::String(text) if text.eq_ignore_ascii_case("trigger") => Ok(Kind::Trigger),
        _ => Err(field.refusal("a number, true or false, a list of an enum's values, or \"trigger\"")),
    }
}

/// A name alone, or a table of that name and one number.
fn name_and_number(field: Field<'_>, keys: [&str; 2], default: f32) -> Result<(String, f32)> {
    if !field.value().is_table() {
        return Ok((field.text()?, default));
    }
    let fields = field.table()?.only(&keys)?;
    Ok((fields.need(keys[0], Field::text)?, fields.or(keys[1], Field::number, default)?))
}

fn mask_entry(field: Field<'_>) -> Result<(String, f32)> {
    name_and_number(field, ["part", "weight"], 1.0)
}

fn case(field: Field<'_>) -> Result<Case> {
    name_and_number(field, ["node", "blend"], BLEND).map(|(node, blend)| Case { node, blend })
}

fn node(field: Field<'_>) -> Result<Node> {
    let fields = field.table()?;
    let known = |field: Field<'_>| {
        let name = field.text()?;
        let found = TYPES.iter().find(|each| each.0.eq_ignore_ascii_case(&name));
        found.ok_or_else(|| field.place(GraphError::unknown("type", &name, TYPES.map(|each| each.0))))
    };
    let (_, keys, read) = fields.need("type", known)?;
    read(&fields.only(&[&["type"], *keys].concat())?)
}

fn play(fields: &Fields<'_>) -> Result<Node> {
    let plain = Play::new(&fields.need("clip", Field::text)?);
    Ok(Node::from(Play {
        rate: fields.or("rate", Field::number, plain.rate)?,
        looping: fields.maybe("looping", Field::bool)?,
        reversed: fields.or("reversed", Field::bool, plain.reversed)?,
        rise: fields.or("rise", Field::bool, plain.rise)?,
        sync: fields.or("sync", Field::bool, plain.sync)?,
        start: fields.or("start", Field::number, plain.start)?,
        end: fields.maybe("end", Field::number)?,
        ..plain
    }))
}

fn random(fields: &Fields<'_>) -> Result<Node> {
    let entries = fields.need("entries", |field| field.list(entry))?;
    Ok(Random { entries, shuffle: fields.or("shuffle", Field::bool, false)? }.into())
}

fn entry(field: Field<'_>) -> Result<Entry> {
    if !field.value().is_table() {
        return Ok(Entry::new(&field.text()?));
    }
    let fields = field.table()?.only(&["clip", "chance", "loops", "rate", "blend"])?;
    let plain = Entry::new(&fields.need("clip", Field::text)?);
    Ok(Entry {
        chance: fields.or("chance", Field::number, plain.chance)?,
        loops: fields.or("loops", |field| field.range(Field::count), plain.loops)?,
        rate: fields.or("rate", |field| field.range(Field::number), plain.rate)?,
        blend: fields.or("blend", Field::number, plain.blend)?,
        ..plain
    })
}

fn by_bool(fields: &Fields<'_>) -> Result<Node> {
    let when = fields.need("when", Field::text)?;
    Ok(ByBool { when, then: fields.need("then", case)?, otherwise: fields.need("otherwise", case)? }.into())
}

fn by_enum(fields: &Fields<'_>) -> Result<Node> {
    Ok(Node::from(ByEnum {
        parameter: fields.need("parameter", Field::text)?,
        cases: fields.need("cases", |field| field.named(case))?,
        otherwise: fields.maybe("otherwise", case)?,
    }))
}

fn state_machine(fields: &Fields<'_>) -> Result<Node> {
    // A list and not a table, since the first is the one to start in and tools reorder tables.
    let state = |field: Field<'_>| {
        let fields = field.table()?.only(&["name", "node"])?;
        Ok((fields.need("name", Field::text)?, fields.need("node", Field::text)?))
    };
    Ok(Node::from(StateMachine {
        states: fields.need("states", |field| field.list(state))?,
        transitions: fields.or("transitions", |field| field.list(transition), Vec::new())?,
    }))
}

fn transition(field: Field<'_>) -> Result<Transition> {
    let fields = field.table()?.only(&["from", "to", "when", "blend"])?;
    let plain = Transition::to(&fields.need("to", Field::text)?);
    Ok(Transition {
        from: fields.or("from", |field| field.list(Field::text), plain.from)?,
        when: fields.or("when", Field::text, plain.when)?,
        blend: fields.or("blend", Field::number, plain.blend)?,
        ..plain
    })
}

fn points<'a, T>(fields: &Fields<'a>, place: impl Fn(Field<'a>) -> Result<T>) -> Result<Vec<(T, String)>> {
    let point = |field: Field<'a>| {
        let fields = field.table()?.only(&["at", "node"])?;
        Ok((fields.need("at", &place)?, fields.need("node", Field::text)?))
    };
    fields.need("points", |field| field.list(point))
}

fn blend_space(fields: &Fields<'_>) -> Result<Node> {
    Ok(Node::from(BlendSpace {
        x: fields.need("x", Field::text)?,
        y: fields.maybe("y", Field::text)?,
        wrap: fields.maybe("wrap", Field::bool)?,
        smoothing: fields.or("smoothing", Field::number, SMOOTHING)?,
        points: points(fields, |field| field.list(Field::number))?,
    }))
}

fn directions(fields: &Fields<'_>) -> Result<Node> {
    let plain = Directions::new();
    Ok(Node::from(Directions {
        points: points(fields, Field::number)?,
        widest: fields.or("widest", Field::number, plain.widest)?,
        blend: fields.or("blend", Field::number, plain.blend)?,
    }))
}

fn overlay(fields: &Fields<'_>, mask: &str) -> Result<Overlay> {
    let weight = |field: Field<'_>| {
        let either = field.text().map(Weight::Parameter).or_else(|_| field.number().map(Weight::Fixed));
        either.map_err(|_| field.refusal("a number or a parameter's name"))
    };
    let plain = Overlay::new(&fields.need("base", Field::text)?, &fields.need("over", Field::text)?, mask);
    Ok(Overlay {
        weight: fields.or("weight", weight, plain.weight)?,
        smoothing: fields.or("smoothing", Field::number, plain.smoothing)?,
        ..plain
    })
}

fn layer(fields: &Fields<'_>) -> Result<Node> {
    let overlay = overlay(fields, &fields.need("mask", Field::text)?)?;
    Ok(Layer { overlay, model_space: fields.or("model_space", Field::bool, false)? }.into())
}

fn additive(fields: &Fields<'_>) -> Result<Node> {
    let overlay = overlay(fields, &fields.or("mask", Field::text, WHOLE_BODY.into())?)?;
    Ok(Additive { overlay, reference: fields.maybe("reference", Field::text)? }.into())
}
