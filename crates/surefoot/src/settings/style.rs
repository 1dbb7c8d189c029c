//! Styles: settings that are blended in by weight.

use std::sync::Arc;

use super::declare::{Field, Unit};
use super::presets::PRESETS;
use super::table::{NUMBERS, TABLE};
use super::{Settings, SettingsError, Tuning};
use crate::math::{Spring, Sprung};

/// A change of style takes about a stride.
const SPRING: Spring = Spring::critical(1.0);

/// A way of moving, such as a limp or a sneak. Cloning is cheap.
///
/// It is a set of [`Settings`] for a leg of 0.85 m, and is scaled to any other. What each differs by from its default
/// is added to the character's own, times the style's weight.
///
/// ```
/// # fn hurt(hero: &mut surefoot::Character, wounds: f32) -> Result<(), Box<dyn std::error::Error>> {
/// use surefoot::Style;
///
/// let (tired, limp) = (Style::named("tired")?, Style::named("limp")?);
/// hero.set_styles([(&tired, 0.5), (&limp, wounds)])?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Style(Arc<[f32; NUMBERS]>);

impl Style {
    /// The names of the presets.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|preset| preset.name)
    }

    /// One of the [presets](Self::names), in any letter case.
    pub fn named(name: &str) -> Result<Self, SettingsError> {
        Self::new(&Self::preset(name)?)
    }

    /// The settings that a preset is made of, to start one's own from.
    pub fn preset(name: &str) -> Result<Settings, SettingsError> {
        let preset = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = Self::names().collect::<Vec<_>>().join(", ");
            SettingsError::of_file(format!("there is no style `{}`; the presets are {names}", name.escape_debug()))
        })?;
        let mut settings = Settings::default();
        preset.values.iter().try_for_each(|&(key, value)| settings.set(key, value))?;
        Ok(settings)
    }

    /// As [`Self::new`], from the text of a [settings file](Settings::from_toml). Needs the `toml` feature.
    #[cfg(feature = "toml")]
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        Self::new(&Settings::from_toml(text)?)
    }

    /// A style of one's own. It may hold only settings that take one number, since nothing else can be blended.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        settings.validate()?;
        if let Some(key) = Settings::keys().find(|key| key.range().is_none() && key.get(settings).is_some()) {
            return Err(SettingsError::of_key(
                key.name(),
                "cannot be blended, so it belongs in settings, not in a style",
            ));
        }
        let [mut styled, mut plain] = [settings, &Settings::default()].map(|settings| Tuning::new(settings, 1.0));
        let (styled, plain) = (styled.numbers(), plain.numbers());
        Ok(Self(Arc::new(std::array::from_fn(|index| *styled[index] - *plain[index]))))
    }
}

/// The blend of styles that a character has come to, and the one that it makes for.
#[derive(Clone, Debug)]
pub(crate) struct Styling {
    shown: [Sprung<f32>; NUMBERS],
    wanted: [f32; NUMBERS],
    pub is_settled: bool,
}

impl Styling {
    pub fn new() -> Box<Self> {
        Box::new(Self { shown: [Sprung::default(); NUMBERS], wanted: [0.0; NUMBERS], is_settled: true })
    }

    /// What the weighted `styles` add to each number. None if a weight is not usable.
    pub fn blend<'a>(styles: impl IntoIterator<Item = (&'a Style, f32)>) -> Option<[f32; NUMBERS]> {
        styles.into_iter().try_fold([0.0; NUMBERS], |sum, (style, weight)| {
            (0.0..=1.0).contains(&weight).then(|| std::array::from_fn(|index| sum[index] + style.0[index] * weight))
        })
    }

    pub fn aim(&mut self, wanted: [f32; NUMBERS]) {
        (self.is_settled, self.wanted) = (self.is_settled && wanted == self.wanted, wanted);
    }

    /// With no `dt` it arrives at once.
    pub fn follow(&mut self, dt: Option<f32>) {
        /// Nearer than this, no number makes a difference that shows.
        const NEAR: f32 = 2e-4;
        let (step, pairs) = (dt.map(|dt| SPRING.over(dt)), self.shown.iter_mut().zip(self.wanted));
        self.is_settled = true;
        for (shown, wanted) in pairs {
            match &step {
                Some(step) if (shown.value - wanted).abs() + shown.velocity.abs() > NEAR => {
                    shown.follow(step, wanted);
                    self.is_settled = false;
                }
                _ => *shown = Sprung::at(wanted),
            }
        }
    }

    /// Adds it to `tuning`, within each setting's range.
    pub fn apply(&self, tuning: &mut Tuning) {
        let ranges = TABLE.iter().filter_map(|row| match row.field {
            Field::Number { unit, least, most, .. } => Some([least, most].map(|end| Unit::typed(unit, end))),
            _ => None,
        });
        for ((number, offset), [least, most]) in tuning.numbers().into_iter().zip(&self.shown).zip(ranges) {
            *number = (*number + offset.value).clamp(least.min(*number), most.max(*number));
        }
    }
}
