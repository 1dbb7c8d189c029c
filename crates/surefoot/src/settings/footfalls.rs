//! The settings with which a user replaces a gait's footfalls. They have no default, since the body decides it.

use super::{Settings, SettingsError, Value};

/// The most legs that a table of phases can hold.
const MOST_PHASES: usize = 32;
const DUTIES: std::ops::RangeInclusive<f32> = 0.1..=0.9;

/// For each leg, the share of the cycle at which it lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Phases([f32; MOST_PHASES]);

impl Phases {
    pub fn new(phases: impl IntoIterator<Item = f32>) -> Self {
        let mut table = [0.0; MOST_PHASES];
        table.iter_mut().zip(phases).for_each(|(slot, phase)| *slot = phase);
        Self(table)
    }

    pub fn of(&self, leg: usize) -> f32 {
        self.0[leg % MOST_PHASES]
    }
}

/// The type of a setting that has no default.
pub(crate) trait Optional: Sized {
    /// The form that an update reads.
    type Tuned;
    /// What it takes, to follow "must be".
    const SHAPE: &'static str;

    fn tuned(&self) -> Self::Tuned;
    fn write(&self) -> Value;
    /// Gives `None` for a value that it does not take.
    fn read(value: &Value) -> Option<Self>;
}

/// A duty.
impl Optional for f32 {
    type Tuned = Self;
    const SHAPE: &'static str = "a number from 0.1 to 0.9";

    fn tuned(&self) -> Self {
        *self
    }

    fn write(&self) -> Value {
        super::key::written(super::declare::Unit::Ratio, *self).into()
    }

    fn read(value: &Value) -> Option<Self> {
        number(value).filter(|duty| DUTIES.contains(duty))
    }
}

/// A table of phases.
impl Optional for Vec<f32> {
    type Tuned = Phases;
    const SHAPE: &'static str = "a list of 2 to 32 numbers from 0 to 1, one for each leg";

    fn tuned(&self) -> Phases {
        Phases::new(self.iter().copied())
    }

    fn write(&self) -> Value {
        Value::List(self.iter().map(Optional::write).collect())
    }

    fn read(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        let phases = items.iter().map(|item| number(item).filter(|phase| (0.0..=1.0).contains(phase)));
        phases.collect::<Option<Self>>().filter(|phases| (2..=MOST_PHASES).contains(&phases.len()))
    }
}

fn number(value: &Value) -> Option<f32> {
    if let Value::Number(number) = *value { Some(number as f32) } else { None }
}

impl Settings {
    /// As [`Self::validate`], and checks that each table of phases fits a body with this many legs.
    pub(crate) fn validate_for(&self, legs: usize) -> Result<(), SettingsError> {
        self.validate()?;
        for (key, phases) in [("gait.phases", &self.gait.phases), ("gait.run_phases", &self.gait.run_phases)] {
            if let Some(count) = phases.as_ref().map(Vec::len).filter(|&count| count != legs) {
                let cause = format_args!(
                    "has {count} numbers, but the rig has {legs} legs; list them left then right, pair by pair from \
                    the front"
                );
                return Err(SettingsError::of_key(key, cause));
            }
        }
        Ok(())
    }
}
