//! Finds the character and the settings that the command line names.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use surefoot::clip::Animation;
use surefoot::studio;
use surefoot::{Rig, Settings};
use surefoot_io::{Loaded, Model};
use surefoot_scenes::bodies;

use crate::args::Casting;

/// Outside these, in metres, a leg suggests a model in other units. The library's own guess, for a graph's walk, allows
/// more: the program can doubt sooner, since it says so in a note and `--scale` overrules it.
pub const LIKELY_LEGS: RangeInclusive<f64> = 0.05..=5.0;

/// The files that a command has read, and what it has to say about them.
#[derive(Debug, Default)]
pub struct Inputs {
    pub files: Vec<PathBuf>,
    notes: Vec<String>,
}

impl Inputs {
    pub fn keep<T>(&mut self, loaded: Loaded<T>) -> T {
        self.files.extend(loaded.files);
        self.notes.extend(loaded.notes);
        loaded.value
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Notes wait until the work has succeeded, so that a failure is one message.
    pub fn print_notes(&self) {
        self.notes.iter().for_each(|note| crate::console::tell("note", note));
    }
}

/// What a `FILE|NAME` argument stands for.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    File(&'a Path),
    BuiltIn(&'static str),
}

impl<'a> Source<'a> {
    /// A built-in's name always means the built-in; a file of that name is written `./name`.
    pub fn of(argument: &'a Path, kind: &str, names: impl Iterator<Item = &'static str>) -> Result<Self> {
        let names: Vec<_> = names.collect();
        if let Some(name) = names.iter().find(|&&name| argument.as_os_str().eq_ignore_ascii_case(name)) {
            return Ok(Self::BuiltIn(name));
        }
        if !argument.exists() && argument.extension().is_none() && argument.components().count() == 1 {
            bail!("{}: there is no such file, and no such built-in {kind} ({})", argument.display(), names.join(", "));
        }
        Ok(Self::File(argument))
    }
}

/// A character that is ready to walk.
pub struct Cast {
    pub model: Model,
    pub rig: Rig,
    pub settings: Settings,
    /// The model's own, then those of `--animations`. A built-in body has none until [`Self::furnish`].
    pub animations: Vec<Animation>,
    is_built_in: bool,
    has_brought: bool,
    /// How a message names the character, with the settings file that may be the true cause.
    pub label: String,
}

impl Cast {
    pub fn load(casting: &Casting, inputs: &mut Inputs) -> Result<Self> {
        let source = Source::of(&casting.character, "body", bodies::names())?;
        let options = casting.reading.options();
        let model = match source {
            Source::File(path) => inputs.keep(options.read_character(path)?),
            Source::BuiltIn(name) => bodies::body(name).context("a listed body is missing")?.into(),
        };
        let mut label = casting.character.display().to_string();
        let mut settings = Settings::default();
        if let Some(path) = &casting.config {
            settings = inputs.keep(surefoot_io::read_settings(path)?);
            label = format!("{label} with {}", path.display());
        }
        let rig = model.rig(&settings.rig).with_context(|| label.clone())?;
        let mut animations = model.animations().to_vec();
        for path in &casting.animations {
            animations.extend(inputs.keep(options.read_animations(path, &rig)?));
        }
        Ok(Self {
            rig,
            model,
            settings,
            animations,
            label,
            has_brought: !casting.animations.is_empty(),
            is_built_in: matches!(source, Source::BuiltIn(_)),
        })
    }

    /// Makes the clips of a built-in body that has been given none. That takes time, so it waits until they are wanted.
    pub fn furnish(&mut self) -> Result<()> {
        if self.is_built_in && self.animations.is_empty() {
            let set = studio::generate(&self.rig, &self.settings, 1.0).with_context(|| self.label.clone())?;
            self.animations = set.into_iter().map(|made| made.animation).collect();
        }
        Ok(())
    }

    /// Whether `--animations` gave any clips.
    pub fn has_brought(&self) -> bool {
        self.has_brought
    }

    /// The only animation of `--animations`, or with none of those, the only one that the character has.
    pub fn obvious_animation(&self) -> Option<&Animation> {
        let (own, brought) = self.animations.split_at(self.model.animations().len());
        let mut moving = if brought.is_empty() { own } else { brought }.iter().filter(|each| !each.tracks().is_empty());
        moving.next().filter(|_| moving.next().is_none())
    }

    /// The animation that a `NAME|#INDEX` argument stands for. Case matters only between names that differ by no more.
    pub fn animation(&self, wanted: &str) -> Result<&Animation> {
        let Self { animations, label, .. } = self;
        ensure!(!animations.is_empty(), "{label}: there is no clip {wanted:?}: it has no clips");
        let found = (animations.iter().find(|each| each.name() == wanted))
            .or_else(|| animations.get(wanted.strip_prefix('#')?.parse::<usize>().ok()?))
            .or_else(|| animations.iter().find(|each| each.name().eq_ignore_ascii_case(wanted)));
        let found =
            found.with_context(|| format!("{label}: there is no clip {wanted:?}; {}", offer(animations, wanted)))?;
        ensure!(!found.tracks().is_empty(), "{label}: clip {wanted:?} moves no joint, or cannot be read");
        Ok(found)
    }
}

/// Lists the animations, or those most like `wanted` if there are many.
fn offer(animations: &[Animation], wanted: &str) -> String {
    const MOST: usize = 6;
    let wanted = wanted.to_lowercase();
    let likeness = |animation: &Animation| {
        let name = animation.name().to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &wanted) + f64::from(u8::from(name.contains(&wanted)))
    };
    let mut ranked: Vec<_> = animations.iter().enumerate().collect();
    let mut lead = "it has".to_owned();
    if ranked.len() > MOST {
        ranked.sort_by(|a, b| likeness(b.1).total_cmp(&likeness(a.1)));
        lead = format!("the nearest of its {} are", ranked.len());
    }
    let names: Vec<_> = ranked.iter().take(MOST).map(|(index, each)| format!("#{index} {:?}", each.name())).collect();
    format!("{lead} {}", names.join(", "))
}
