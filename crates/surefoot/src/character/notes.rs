//! Says which settings and inputs have no effect in the drive that is in use.

use std::fmt;

use super::Character;
use super::drives::Kind;
use crate::motion::Input;
use crate::settings::{Scope, Settings};

/// A setting or an input that was given, and has no effect in the drive that is in use. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    name: &'static str,
    scope: Scope,
    drive: Kind,
}

impl Note {
    /// The setting's key, as `"gait.phases"`, or the name of the input, as `"contacts"`.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drive = match self.drive {
            Kind::Gait => "under the procedural gait",
            Kind::Graph => "while a graph plays clips",
            Kind::Host => "on an animation that is corrected",
        };
        let way = match (self.scope, self.name) {
            (_, "gait.phases" | "gait.run_phases") => "; for a limp, set `gait.limp`",
            (Scope::Lean, _) => ", unless `body.over_animation` is over 0",
            (Scope::Steps | Scope::Rhythm, _) => ", unless the input `stepping` is on",
            _ => "",
        };
        write!(formatter, "`{}` has no effect {drive}{way}", self.name)
    }
}

/// The inputs that only some drives heed.
const INPUTS: [(&str, Scope); 3] =
    [("contacts", Scope::Correct), ("play_rate", Scope::Correct), ("sprint", Scope::Steps)];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Notes {
    /// Whether the last input had each of `INPUTS`, and then `stepping`.
    given: [bool; 4],
    /// The same and the drive, when there was last nothing more to say.
    considered: Option<([bool; 4], Kind)>,
    /// A bit for each input and then each setting that has been named.
    told: [u64; 2],
}

impl Notes {
    #[inline]
    pub fn see(&mut self, input: &Input<'_>) {
        self.given = [input.contact(0).is_some(), input.play_rate != 1.0, input.sprint, input.stepping];
    }

    pub fn reconsider(&mut self) {
        self.considered = None;
    }
}

impl Character {
    /// The next setting or input that has no effect in the drive of the last update. Each is given once, so a host can
    /// log them all after every update; with nothing new to say it costs next to nothing.
    ///
    /// ```
    /// # fn log(hero: &mut surefoot::Character) {
    /// while let Some(note) = hero.next_note() {
    ///     eprintln!("{note}");
    /// }
    /// # }
    /// ```
    pub fn next_note(&mut self) -> Option<Note> {
        let (notes, settings, drive) = (&mut self.notes, &*self.settings, self.stages.drives.kind);
        if notes.considered == Some((notes.given, drive)) || !self.stages.started {
            return None;
        }
        let is_heeded = |scope: Scope| match scope {
            Scope::All => true,
            Scope::Steps => drive != Kind::Host || notes.given[3],
            Scope::Rhythm => drive == Kind::Gait || notes.given[3],
            Scope::Lean => drive != Kind::Host || settings.body.over_animation.is_some_and(|share| share > 0.0),
            Scope::Own => drive != Kind::Host,
            Scope::Gait => drive == Kind::Gait,
            Scope::Correct => drive == Kind::Host,
        };
        let inputs = INPUTS.into_iter().zip(notes.given).map(|((name, scope), given)| (name, scope, given));
        let keys = Settings::keys()
            .map(|key| (key.name(), key.scope(), key.scope() != Scope::All && key.is_changed(settings)));
        let mut unheeded = inputs.chain(keys).enumerate().filter(|&(_, (_, scope, given))| given && !is_heeded(scope));
        let found = unheeded.find(|(bit, _)| notes.told[bit / 64] & (1 << (bit % 64)) == 0);
        drop(unheeded);
        match found {
            Some((bit, _)) => notes.told[bit / 64] |= 1 << (bit % 64),
            None => notes.considered = Some((notes.given, drive)),
        }
        found.map(|(_, (name, scope, _))| Note { name, scope, drive })
    }
}
