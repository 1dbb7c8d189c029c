//! Setting and reading a player's parameters.

use super::{Player, Result};
use crate::graph::error::GraphError;
use crate::graph::parameter::{Kind, ParameterKey};

impl Player {
    /// Sets a float.
    pub fn set_float(&mut self, parameter: impl ParameterKey, value: f32) -> Result<()> {
        let index = self.settable(parameter, Kind::FLOAT)?;
        if !value.is_finite() {
            let name = &self.graph.0.parameters.0[index].0;
            return Err(GraphError::new(format_args!("parameter `{name}` must be finite, not {value}")));
        }
        self.mind.values[index] = value;
        Ok(())
    }

    /// Sets a bool.
    pub fn set_bool(&mut self, parameter: impl ParameterKey, value: bool) -> Result<()> {
        self.mind.values[self.settable(parameter, Kind::BOOL)?] = value.into();
        Ok(())
    }

    /// Sets an enum to one of its values.
    pub fn set_enum(&mut self, parameter: impl ParameterKey, value: &str) -> Result<()> {
        let index = self.settable(parameter, Kind::ENUM)?;
        self.mind.values[index] = self.graph.0.parameters.value(index, value)?;
        Ok(())
    }

    /// Makes a trigger true for the next advance in which time passes. If nothing answers to it then, it is dropped.
    pub fn fire(&mut self, trigger: impl ParameterKey) -> Result<()> {
        self.mind.values[self.settable(trigger, Kind::Trigger)?] = 1.0;
        self.has_fired = true;
        Ok(())
    }

    /// The value of a float, built in or not.
    pub fn float(&self, parameter: impl ParameterKey) -> Result<f32> {
        Ok(self.mind.values[self.readable(parameter, &[Kind::FLOAT])?])
    }

    /// The value of a bool or a trigger, built in or not.
    pub fn bool(&self, parameter: impl ParameterKey) -> Result<bool> {
        Ok(self.mind.values[self.readable(parameter, &[Kind::BOOL, Kind::Trigger])?] != 0.0)
    }

    /// The value of an enum, built in or not.
    pub fn enumeration(&self, parameter: impl ParameterKey) -> Result<&str> {
        let index = self.readable(parameter, &[Kind::ENUM])?;
        Ok(&self.graph.0.parameters.values(index)[self.mind.values[index] as usize])
    }

    pub(super) fn drop_triggers(&mut self) {
        if std::mem::take(&mut self.has_fired) {
            let values = self.mind.values.iter_mut().zip(&self.graph.0.parameters.0);
            values.filter(|each| each.1.1 == Kind::Trigger).for_each(|each| *each.0 = 0.0);
        }
    }

    fn settable(&self, parameter: impl ParameterKey, kind: Kind) -> Result<usize> {
        self.graph.0.parameters.settable(parameter.index(&self.graph)?, kind)
    }

    fn readable(&self, parameter: impl ParameterKey, kinds: &[Kind]) -> Result<usize> {
        self.graph.0.parameters.expect(parameter.index(&self.graph)?, kinds)
    }
}
