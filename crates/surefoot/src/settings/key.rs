//! Settings by key, for files, editors and other languages.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::declare::{Declared, Field, Scope, Unit};
use super::rig_keys::{RIG_KEYS, RigKey};
use super::table::TABLE;
use super::{Settings, SettingsError, Value};

/// A key must be at least this like a real one, from 0 to 1, for the real one to be suggested.
const LIKENESS: f64 = 0.5;

/// What one setting is and what it takes: enough to build an editor from. [`Settings::keys`] lists them.
#[derive(Clone, Copy, Debug)]
pub struct Key(Row);

#[derive(Clone, Copy, Debug)]
enum Row {
    Rig(&'static RigKey),
    Tuning(&'static Declared),
}

impl Key {
    /// The section and the field, as `"gait.stride"`.
    pub fn name(&self) -> &'static str {
        match self.0 {
            Row::Rig(row) => row.key,
            Row::Tuning(row) => row.key,
        }
    }

    /// What it does, and what is seen when it is wrong.
    pub fn about(&self) -> &'static str {
        match self.0 {
            Row::Rig(row) => row.about,
            Row::Tuning(row) => row.about.trim(),
        }
    }

    /// The unit of a number, as `"m/s"`. It is empty for a ratio, and for anything that is not a number.
    pub fn unit(&self) -> &'static str {
        let Some(Field::Number { unit, .. }) = self.field() else { return "" };
        match unit {
            Unit::Metres => "m",
            Unit::MetresPerSecond => "m/s",
            Unit::Seconds => "s",
            Unit::Hertz => "Hz",
            Unit::PerSecond => "1/s",
            Unit::Degrees => "degrees",
            Unit::Ratio => "",
        }
    }

    /// The default for a leg of 0.85 m, or `None` for something that is found from the skeleton.
    pub fn default_value(&self) -> Option<Value> {
        match self.field()? {
            Field::Number { default, .. } => Some(default.into()),
            Field::Choice { names, .. } => Some(names[0].into()),
            Field::Optional { .. } => None,
        }
    }

    /// The numbers that it takes, if it takes a number.
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        if let Some(Field::Number { least, most, .. }) = self.field() { Some(least..=most) } else { None }
    }

    /// The words that it takes, if it is a choice.
    pub fn choices(&self) -> &'static [&'static str] {
        match self.0 {
            Row::Rig(row) => row.choices,
            Row::Tuning(Declared { field: Field::Choice { names, .. }, .. }) => names,
            Row::Tuning(_) => &[],
        }
    }

    /// The drives in which it has an effect: `"all"`, or some of `"gait, graph, correct"`.
    pub fn drives(&self) -> &'static str {
        match self.scope() {
            Scope::All => "all",
            Scope::Steps | Scope::Lean | Scope::Own => "gait, graph",
            Scope::Rhythm | Scope::Gait => "gait",
            Scope::Correct => "correct",
        }
    }

    pub(crate) fn scope(&self) -> Scope {
        if let Row::Tuning(row) = self.0 { row.scope } else { Scope::All }
    }

    /// Whether `settings` give it any other value than its default.
    pub(crate) fn is_changed(&self, settings: &Settings) -> bool {
        match self.field() {
            Some(Field::Number { unit, default, get, .. }) => {
                get(settings).is_some_and(|set| set != unit.typed(default))
            }
            Some(Field::Choice { get, .. }) => get(settings).is_some_and(|index| index > 0),
            _ => self.get(settings).is_some(),
        }
    }

    fn field(&self) -> Option<Field> {
        if let Row::Tuning(row) = self.0 { Some(row.field) } else { None }
    }

    pub(super) fn find(name: &str) -> Result<Self, SettingsError> {
        Settings::keys().find(|key| key.name().eq_ignore_ascii_case(name)).ok_or_else(|| unknown(name))
    }

    pub(super) fn get(&self, settings: &Settings) -> Option<Value> {
        match self.0 {
            Row::Rig(row) => (row.get)(settings),
            Row::Tuning(row) => match row.field {
                Field::Number { unit, get, .. } => get(settings).map(|typed| written(unit, typed).into()),
                Field::Choice { names, get, .. } => get(settings).map(|index| names[index].into()),
                Field::Optional { get, .. } => get(settings),
            },
        }
    }

    /// Gives `None`, and changes nothing, for a value that the setting does not take.
    fn put(&self, settings: &mut Settings, value: Option<&Value>) -> Option<()> {
        let field = match self.0 {
            Row::Rig(row) => return (row.set)(settings, value),
            Row::Tuning(row) => row.field,
        };
        match (field, value) {
            (Field::Optional { set, .. }, _) => set(settings, value)?,
            (Field::Number { set, .. }, None) => set(settings, None),
            (Field::Choice { set, .. }, None) => set(settings, None),
            (Field::Number { unit, set, .. }, Some(&Value::Number(number))) if self.takes(unit.typed(number)) => {
                set(settings, Some(unit.typed(number)));
            }
            (Field::Choice { names, set, .. }, Some(Value::Text(text))) => {
                set(settings, Some(names.iter().position(|name| name.eq_ignore_ascii_case(text))?));
            }
            _ => return None,
        }
        Some(())
    }

    fn takes(&self, typed: f32) -> bool {
        let Some(Field::Number { unit, least, most, .. }) = self.field() else { return false };
        (unit.typed(least)..=unit.typed(most)).contains(&typed)
    }

    pub(super) fn refusal(&self, given: impl Display) -> SettingsError {
        let wanted = match (self.range(), self.0) {
            (Some(range), _) => format!("a number from {} to {} {}", range.start(), range.end(), self.unit()),
            (_, Row::Rig(row)) if row.choices.is_empty() => row.shape.to_owned(),
            (_, Row::Tuning(&Declared { field: Field::Optional { shape, .. }, .. })) => shape.to_owned(),
            _ => format!("one of \"{}\"", self.choices().join("\", \"")),
        };
        SettingsError::of_key(self.name(), format_args!("must be {}, not {given}", wanted.trim_end()))
    }
}

/// The shortest decimal that reads back as exactly `typed`, so that 20 degrees is not saved as 19.999999.
pub(super) fn written(unit: Unit, typed: f32) -> f64 {
    let exact = if unit == Unit::Degrees { f64::from(typed).to_degrees() } else { typed.into() };
    let mut rounded = (0..f64::DIGITS as usize).filter_map(|digits| format!("{exact:.digits$e}").parse().ok());
    rounded.find(|&number| unit.typed(number) == typed).unwrap_or(exact)
}

fn unknown(name: &str) -> SettingsError {
    let lower = name.to_lowercase();
    // The right field in the wrong section, or in none, is a likelier slip than many wrong letters.
    let field = |key: &str| key.rsplit('.').next().unwrap_or_default().to_owned();
    let likeness = |key: &str| {
        let of_fields = strsim::normalized_damerau_levenshtein(&field(&lower), &field(key));
        (2.0 * of_fields + strsim::normalized_damerau_levenshtein(&lower, key)) / 3.0
    };
    let nearest = Settings::keys().map(|key| (likeness(key.name()), key)).max_by(|a, b| a.0.total_cmp(&b.0));
    let hint = match nearest {
        Some((likeness, key)) if likeness >= LIKENESS => format!("did you mean `{}`?", key.name()),
        _ => known_near(lower.split('.').next().unwrap_or_default()),
    };
    SettingsError::of_key(name, format_args!("is not a setting; {hint}"))
}

/// What a section holds or, if there is no such section, which sections there are.
fn known_near(section: &str) -> String {
    let parts = || Settings::keys().filter_map(|key| key.name().split_once('.'));
    let fields: Vec<_> = parts().filter(|parts| parts.0 == section).map(|parts| parts.1).collect();
    if !fields.is_empty() {
        return format!("[{section}] has {}", fields.join(", "));
    }
    let mut sections: Vec<_> = parts().map(|parts| parts.0).collect();
    sections.dedup();
    format!("the sections are [{}]", sections.join("], ["))
}

impl Settings {
    /// Every setting, section by section.
    pub fn keys() -> impl Iterator<Item = Key> {
        RIG_KEYS.iter().map(Row::Rig).chain(TABLE.iter().map(Row::Tuning)).map(Key)
    }

    /// The override for a key, in the units of a file, or `None` if the default holds.
    pub fn get(&self, key: &str) -> Result<Option<Value>, SettingsError> {
        Ok(Key::find(key)?.get(self))
    }

    /// Overrides a setting by its key, in the units of a file: metres and degrees. On an error nothing changes.
    ///
    /// ```
    /// let mut settings = surefoot::Settings::default();
    /// settings.set("feet.max_slope", 45.0)?;
    /// settings.set("rig.legs", [["foot.L"], ["foot.R"]])?;
    /// assert_eq!(settings.feet.max_slope, Some(45_f32.to_radians()));
    /// # Ok::<(), surefoot::settings::SettingsError>(())
    /// ```
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), SettingsError> {
        let (key, value) = (Key::find(key)?, value.into());
        key.put(self, Some(&value)).ok_or_else(|| key.refusal(value))
    }

    /// Drops the override for a key, so that its default holds again.
    pub fn unset(&mut self, key: &str) -> Result<(), SettingsError> {
        Key::find(key)?.put(self, None);
        Ok(())
    }

    /// Checks that every number is in its range. Only a field that was set directly can be out of it.
    pub fn validate(&self) -> Result<(), SettingsError> {
        for key in Self::keys() {
            if let Some(Field::Optional { get, set, .. }) = key.field()
                && let Some(value) = get(self).filter(|value| set(&mut Self::default(), Some(value)).is_none())
            {
                return Err(key.refusal(value));
            }
            if let Some(Field::Number { unit, get, .. }) = key.field()
                && let Some(typed) = get(self).filter(|&typed| !key.takes(typed))
            {
                let note = if unit == Unit::Degrees { format!(" ({typed} radians)") } else { String::new() };
                return Err(key.refusal(format_args!("{}{note}", Value::Number(written(unit, typed)))));
            }
        }
        Ok(())
    }
}
