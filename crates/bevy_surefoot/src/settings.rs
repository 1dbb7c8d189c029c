//! Settings as an asset that reflection can edit.

use std::collections::BTreeMap;

use bevy::prelude::*;
use surefoot::Settings;
use surefoot::settings::{SettingsError, Value};

/// [`Settings`] as an asset. It loads from TOML, and characters follow it when it is changed or reloaded.
///
/// Reflection sees one map, `values`, from every setting's key to its override or `None`, in the units of a file. A
/// value that is refused there is logged, and the character keeps the settings that it had.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn spawn(mut commands: Commands, server: Res<AssetServer>, mut assets: ResMut<Assets<SurefootSettings>>) -> Result {
///     commands.spawn(Surefoot::default().with_settings(server.load("hero.surefoot.toml")));
///
///     let mut prancing = SurefootSettings::default();
///     prancing.set("gait.step_height", 0.2)?;
///     commands.spawn(Surefoot::default().with_settings(assets.add(prancing)));
///     Ok(())
/// }
/// ```
#[derive(Asset, Reflect, Clone, Debug, PartialEq)]
#[reflect(Default, Clone, Debug)]
pub struct SurefootSettings {
    values: BTreeMap<String, Option<SettingValue>>,
}

/// A [`Value`], as reflection sees it.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(no_field_bounds, Default, Clone, Debug)]
#[non_exhaustive]
pub enum SettingValue {
    /// A number.
    Number(f64),
    /// A choice, an axis or a joint's name.
    Text(String),
    /// Joints, arms or legs.
    List(Vec<SettingValue>),
    /// Named parts, such as a leg's `joints` and `ball`.
    Table(Vec<(String, SettingValue)>),
}

impl SurefootSettings {
    /// As [`Settings::set`].
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), SettingsError> {
        self.edit(|settings| settings.set(key, value))
    }

    /// As [`Settings::unset`].
    pub fn unset(&mut self, key: &str) -> Result<(), SettingsError> {
        self.edit(|settings| settings.unset(key))
    }

    /// The library's own form, with typed fields and [`Settings::to_toml`]. It fails only if reflection has put in a key
    /// or a value that is refused.
    pub fn to_settings(&self) -> Result<Settings, SettingsError> {
        let mut settings = Settings::default();
        for (key, value) in &self.values {
            value.as_ref().map_or(Ok(()), |value| settings.set(key, value.to_value()))?;
        }
        Ok(settings)
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Settings) -> Result<(), SettingsError>) -> Result<(), SettingsError> {
        let mut settings = self.to_settings()?;
        edit(&mut settings)?;
        *self = Self::from(&settings);
        Ok(())
    }
}

impl From<&Settings> for SurefootSettings {
    fn from(settings: &Settings) -> Self {
        let value = |key| settings.get(key).ok().flatten().map(SettingValue::of);
        Self { values: Settings::keys().map(|key| (key.name().to_owned(), value(key.name()))).collect() }
    }
}

impl Default for SurefootSettings {
    fn default() -> Self {
        Self::from(&Settings::default())
    }
}

impl SettingValue {
    fn of(value: Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(number),
            Value::Text(text) => Self::Text(text),
            Value::List(items) => Self::List(items.into_iter().map(Self::of).collect()),
            Value::Table(parts) => Self::Table(parts.into_iter().map(|(name, part)| (name, Self::of(part))).collect()),
            newer => Self::Text(newer.to_string()),
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Number(number) => Value::Number(*number),
            Self::Text(text) => Value::Text(text.clone()),
            Self::List(items) => Value::List(items.iter().map(Self::to_value).collect()),
            Self::Table(parts) => {
                Value::Table(parts.iter().map(|(name, part)| (name.clone(), part.to_value())).collect())
            }
        }
    }
}

impl Default for SettingValue {
    fn default() -> Self {
        Self::Number(0.0)
    }
}
