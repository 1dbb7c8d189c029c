//! Settings as TOML text.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Key, Settings, SettingsError, Value};
use crate::math::Order;

/// Raise it when a key changes its meaning, and go on reading the older ones.
const VERSION: u32 = 1;
/// The most letters of a file that a message quotes.
const EXCERPT: usize = 60;

impl Settings {
    /// Reads a file of overrides, with lengths in metres and angles in degrees. Needs the `toml` feature.
    ///
    /// Keys and choices may be in any letter case. A file with no `version` is of version 1. Slips that can mean only
    /// one thing are forgiven: a title, decimal commas, semicolons and curly quotation marks.
    ///
    /// ```
    /// use surefoot::Settings;
    ///
    /// let settings = Settings::from_toml("[gait]\nstep_height = 0.08")?;
    /// assert_eq!(settings.gait.step_height, Some(0.08));
    ///
    /// let error = Settings::from_toml("[gait]\nstrde = 1").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2: `gait.strde` is not a setting; did you mean `gait.stride`?");
    /// # Ok::<(), surefoot::settings::SettingsError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        let mut spare = String::new();
        let (text, document) = super::parse(text, &mut spare)?;
        let mut entries = entries(text, &document);
        // The version goes first, since it explains any key that is not known.
        entries.order_by_key(|entry| (!entry.is_version(), entry.line));
        let mut settings = Self::default();
        for (index, entry) in entries.iter().enumerate() {
            entry.apply(text, &entries[..index], &mut settings).map_err(|error| error.on_line(entry.line))?;
        }
        Ok(settings)
    }

    /// Writes the overrides and nothing else. Settings that are [valid](Self::validate) read back exactly.
    /// Needs the `toml` feature.
    pub fn to_toml(&self) -> String {
        let (mut text, mut open_section) = (format!("version = {VERSION}\n"), "");
        for key in Self::keys() {
            let (Some(value), Some((section, field))) = (key.get(self), key.name().split_once('.')) else { continue };
            if section != open_section {
                text += &format!("\n[{section}]\n");
                open_section = section;
            }
            text += &match value {
                Value::List(limbs) if limbs.iter().any(|limb| matches!(limb, Value::List(_) | Value::Table(_))) => {
                    format!("{field} = [\n{}]\n", limbs.iter().map(|limb| format!("    {limb},\n")).collect::<String>())
                }
                value => format!("{field} = {value}\n"),
            };
        }
        text
    }
}

/// One `key = value` of a file, with its section in the key.
struct Entry<'a> {
    key: String,
    line: usize,
    value: &'a Spanned<DeValue<'a>>,
}

fn entries<'a>(text: &str, document: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for (name, value) in document {
        let entry = |key, at: usize, value| Entry { key, line: line_at(text, at), value };
        match value.get_ref().as_table() {
            // An empty table that is no section falls through, to be refused as a key.
            Some(section) if !section.is_empty() || is_section(name.get_ref()) => {
                entries.extend(section.iter().map(|(field, value)| {
                    entry(format!("{}.{}", name.get_ref(), field.get_ref()), field.span().start, value)
                }));
            }
            _ => entries.push(entry(name.get_ref().to_string(), name.span().start, value)),
        }
    }
    entries
}

fn is_section(name: &str) -> bool {
    Settings::keys().any(|key| key.name().split_once('.').is_some_and(|parts| parts.0.eq_ignore_ascii_case(name)))
}

impl Entry<'_> {
    fn is_version(&self) -> bool {
        self.key.eq_ignore_ascii_case("version")
    }

    fn apply(&self, text: &str, earlier: &[Self], settings: &mut Settings) -> Result<(), SettingsError> {
        let refuse = |cause: String| Err(SettingsError::of_key(&self.key, cause));
        if let Some(twin) = earlier.iter().find(|other| other.key.eq_ignore_ascii_case(&self.key)) {
            return refuse(format!("is already set on line {}", twin.line));
        }
        if is_section(&self.key) {
            return refuse(format!("is a section, so write it as [{}] with its keys below", self.key));
        }
        let given = excerpt(text.get(self.value.span()).unwrap_or_default());
        match (self.is_version(), plain(self.value.get_ref())) {
            (false, Some(value)) => settings.set(&self.key, value),
            (false, None) => Err(Key::find(&self.key)?.refusal(given)),
            (true, Some(Value::Number(version))) if version == f64::from(VERSION) => Ok(()),
            (true, Some(Value::Number(version))) if version > f64::from(VERSION) && version.fract() == 0.0 => {
                refuse(format!("is {given}, but this surefoot reads only up to version {VERSION}; update surefoot"))
            }
            (true, _) => refuse(format!("must be the number {VERSION}, not {given}")),
        }
    }
}

/// `None` for a kind of value that no setting takes.
fn plain(value: &DeValue<'_>) -> Option<Value> {
    Some(match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(whole) => Value::Number(i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f64),
        DeValue::Float(number) => Value::Number(number.as_str().parse().ok()?),
        DeValue::Array(items) => Value::List(items.iter().map(|item| plain(item.get_ref())).collect::<Option<_>>()?),
        DeValue::Table(parts) => {
            let parts = parts.iter().map(|(name, part)| Some((name.get_ref().to_string(), plain(part.get_ref())?)));
            Value::Table(parts.collect::<Option<_>>()?)
        }
        DeValue::Boolean(_) | DeValue::Datetime(_) => return None,
    })
}

pub(super) fn syntax_error(text: &str, error: &toml::de::Error) -> SettingsError {
    let message = format!("not valid TOML: {}", error.message().trim());
    let Some(line) = error.span().map(|span| line_at(text, span.start)) else { return SettingsError::of_file(message) };
    let quote = excerpt(text.lines().nth(line - 1).unwrap_or_default());
    SettingsError::of_file(if quote.is_empty() { message } else { format!("{message}, in `{quote}`") }).on_line(line)
}

pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Part of a file as one short line.
pub(crate) fn excerpt(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "\u{fffd}");
    line.char_indices().nth(EXCERPT).map_or(line.clone(), |(end, _)| format!("{}...", &line[..end]))
}
