//! Why a graph, or a request to a player, was refused.

use std::fmt;

/// A name must be at least this like a real one, from 0 to 1, for the real one to be suggested.
const LIKENESS: f64 = 0.5;
/// The most names that a message lists.
const LISTED: usize = 12;

/// Why a graph, a graph file or a request to a [`Player`](super::Player) was refused. It displays as one line that
/// gives the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphError {
    node: Option<String>,
    line: Option<usize>,
    cause: String,
}

pub(super) type Result<T, E = GraphError> = std::result::Result<T, E>;

impl GraphError {
    /// The node at fault.
    pub fn node(&self) -> Option<&str> {
        self.node.as_deref()
    }

    /// The line at fault, counted from 1, if reading a file failed.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { node: None, line: None, cause: cause.to_string() }
    }

    /// There is no `kind` of thing called `name` among `known`.
    pub(super) fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().filter(|each| !each.is_empty()).collect();
        let lower = name.to_lowercase();
        let likeness = |each: &str| {
            let each = each.to_lowercase();
            let holds_it = lower.len() > 2 && each.contains(&lower);
            strsim::normalized_damerau_levenshtein(&lower, &each) + if holds_it { LIKENESS } else { 0.0 }
        };
        let nearest = known.iter().map(|each| (likeness(each), each)).max_by(|a, b| a.0.total_cmp(&b.0));
        let listed: Vec<_> = known.iter().take(LISTED).map(|each| quoted(each)).collect();
        let hint = match nearest {
            None => "there are none".to_owned(),
            Some((likeness, each)) if likeness >= LIKENESS => format!("did you mean {}?", quoted(each)),
            _ if known.len() > LISTED => format!("there are {} and {} more", listed.join(", "), known.len() - LISTED),
            _ => format!("the choices are {}", listed.join(", ")),
        };
        Self::new(format_args!("there is no {kind} {}; {hint}", quoted(name)))
    }

    /// Names the node, unless one further in is named already.
    pub(super) fn in_node(self, node: &str) -> Self {
        Self { node: self.node.or_else(|| Some(node.to_owned())), ..self }
    }

    /// Says which part of the graph the cause lies in.
    pub(super) fn within(self, part: impl fmt::Display) -> Self {
        Self { cause: format!("{part}: {}", self.cause), ..self }
    }

    #[cfg(feature = "toml")]
    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }
}

impl fmt::Display for GraphError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        if let Some(node) = &self.node {
            write!(formatter, "node {}: ", quoted(node))?;
        }
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for GraphError {}

/// A user's name as a message shows it. An odd space is spelled out, or a wrong name would look like the right one.
pub(super) fn quoted(name: &str) -> String {
    let shown = |letter: char| match letter {
        _ if letter.is_control() => "\u{fffd}".into(),
        _ if letter != ' ' && letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}') => {
            format!("\\u{:04X}", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    format!("`{}`", name.chars().map(shown).collect::<String>())
}

/// The place of `name` among `known`.
pub(super) fn position<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
    known.clone().position(|each| each == name).ok_or_else(|| GraphError::unknown(kind, name, known))
}

/// `value`, if it is from `least` to `most`.
pub(super) fn between(key: &str, value: f32, least: f32, most: f32) -> Result<f32> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    Err(GraphError::new(format_args!("`{key}` must be from {least} to {most}, not {value}")))
}

/// `value`, if it can be the length of a blend or a time in a clip.
pub(super) fn seconds(key: &str, value: f32) -> Result<f32> {
    const AN_HOUR: f32 = 3600.0;
    between(key, value, 0.0, AN_HOUR)
}

/// `value`, if a clip can be played that many times faster.
pub(super) fn rate(value: f32) -> Result<f32> {
    const FASTEST: f32 = 100.0;
    between("rate", value, 0.0, FASTEST)
}
