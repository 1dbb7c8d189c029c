//! Turns the one table of settings into typed fields, keyed access and resolved values.

use super::{Settings, Value};

/// What a number measures, which says how it scales with the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Metres,
    MetresPerSecond,
    Seconds,
    Hertz,
    PerSecond,
    /// Degrees in the table and in files; radians in a typed field.
    Degrees,
    Ratio,
}

impl Unit {
    /// A typed field's value for a number as it is written in the table or in a file.
    pub fn typed(self, written: f64) -> f32 {
        (if self == Self::Degrees { written.to_radians() } else { written }) as f32
    }

    /// A typed field's value in standard units, for a character `size` times the standard one.
    pub fn standard(self, value: f32, size: f32) -> f32 {
        match self {
            Self::Metres => value / size,
            Self::MetresPerSecond | Self::Seconds => value / size.sqrt(),
            Self::Hertz | Self::PerSecond => value * size.sqrt(),
            Self::Degrees | Self::Ratio => value,
        }
    }
}

/// One row of the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declared {
    /// As `"gait.stride"`.
    pub key: &'static str,
    /// What it does, and what goes wrong when it is too high or too low.
    pub about: &'static str,
    pub field: Field,
    pub scope: Scope,
}

/// The drives in which a setting has an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    /// Wherever the gait takes the steps, as it does under a graph's cycles.
    Steps,
    /// The same, but for cycles, which bring their own footfalls and sway.
    Rhythm,
    /// In a pose of the character's own, and in a host's by `body.over_animation`.
    Lean,
    /// Never in a host's pose.
    Own,
    Gait,
    Correct,
}

/// The values that a setting takes, and the way to its typed field.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Field {
    /// `default`, `least` and `most` are as written in a file. The default is for a leg of 0.85 m.
    Number {
        unit: Unit,
        default: f64,
        least: f64,
        most: f64,
        get: fn(&Settings) -> Option<f32>,
        set: fn(&mut Settings, Option<f32>),
    },
    /// Values are indices into `names`, and the first is the default.
    Choice {
        names: &'static [&'static str],
        get: fn(&Settings) -> Option<usize>,
        set: fn(&mut Settings, Option<usize>),
    },
    /// It has no default. `set` gives `None`, and changes nothing, for a value that is not of its `shape`.
    Optional {
        shape: &'static str,
        get: fn(&Settings) -> Option<Value>,
        set: fn(&mut Settings, Option<&Value>) -> Option<()>,
    },
}

/// Declares an enum whose variants have names in files. The first is the default.
macro_rules! choice {
    ($(#[doc = $about:literal])+ $name:ident { $($(#[$meta:meta])+ $variant:ident = $text:literal,)+ }) => {
        $(#[doc = $about])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$meta])+ $variant,)+
        }

        impl $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const NAMES: &[&str] = &[$($text),+];
        }
    };
}

/// Declares `Settings`, its sections, `TABLE`, and `Tuning`, which is every setting resolved for one character.
macro_rules! settings {
    ($(
        #[doc = $summary:literal]
        $section:ident: $Section:ident => $Tuned:ident {
            choices { $($(#[doc = $choice_about:literal])+ $choice:ident: $Choice:ident $(=> $choice_scope:ident)?,)* }
            $(optional { $($(#[doc = $optional_about:literal])+ $optional:ident: $Optional:ty => $optional_scope:ident,)+ })?
            $(
                $(#[doc = $about:literal])+
                $number:ident: $unit:ident = $default:literal in $least:literal..=$most:literal $(=> $scope:ident)?,
            )+
        }
    )+) => {
        /// Overrides for the defaults, which all derive from the rig. `None` keeps a default.
        ///
        /// A default is stated for a leg of 0.85 m: lengths scale with the leg, and times with its square root.
        /// An override is taken as it is, in the world's metres and seconds.
        ///
        /// ```
        /// let mut settings = surefoot::Settings::default();
        /// settings.gait.step_height = Some(0.08);
        /// ```
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Settings {
            /// Which joints are which, where the rig's own shape does not settle it.
            pub rig: crate::rig::RigOverrides,
            $(#[doc = $summary] pub $section: $Section,)+
        }

        $(
            #[doc = $summary]
            #[derive(Clone, Debug, Default, PartialEq)]
            #[non_exhaustive]
            pub struct $Section {
                $($(#[doc = $choice_about])+ pub $choice: Option<$Choice>,)*
                $($($(#[doc = $optional_about])+ pub $optional: Option<$Optional>,)+)?
                $(
                    $(#[doc = $about])+
                    #[doc = concat!("\n\nDefault: ", stringify!($default), settings!(@unit $unit), ".")]
                    pub $number: Option<f32>,
                )+
            }

            #[derive(Clone, Copy, Debug)]
            pub(crate) struct $Tuned {
                $(pub $choice: $Choice,)*
                $($(pub $optional: Option<<$Optional as Optional>::Tuned>,)+)?
                $(pub $number: f32,)+
            }
        )+

        /// Every setting in standard units, in which the leg is 0.85 long and gravity is unchanged.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning {
            $(pub $section: $Tuned,)+
        }

        impl Tuning {
            /// `size` is the character's leg length in the world over the standard one.
            pub fn new(settings: &Settings, size: f32) -> Self {
                Self {$(
                    $section: $Tuned {
                        $($choice: settings.$section.$choice.unwrap_or($Choice::ALL[0]),)*
                        $($($optional: settings.$section.$optional.as_ref().map(Optional::tuned),)+)?
                        $($number: match settings.$section.$number {
                            Some(value) => Unit::$unit.standard(value, size),
                            None => Unit::$unit.typed($default),
                        },)+
                    },
                )+}
            }

            /// Its numbers, in the order that `TABLE` has them.
            pub fn numbers(&mut self) -> [&mut f32; NUMBERS] {
                [$($(&mut self.$section.$number,)+)+]
            }
        }

        pub(crate) const NUMBERS: usize = [$($($default,)+)+].len();

        pub(crate) const TABLE: &[Declared] = &[$(
            $(Declared {
                key: concat!(stringify!($section), ".", stringify!($choice)),
                about: concat!($($choice_about),+),
                scope: settings!(@scope $($choice_scope)?),
                field: Field::Choice {
                    names: $Choice::NAMES,
                    get: |settings| settings.$section.$choice.map(|choice| choice as usize),
                    set: |settings, index| settings.$section.$choice = index.map(|index| $Choice::ALL[index]),
                },
            },)*
            $($(Declared {
                key: concat!(stringify!($section), ".", stringify!($optional)),
                about: concat!($($optional_about),+),
                scope: Scope::$optional_scope,
                field: Field::Optional {
                    shape: <$Optional>::SHAPE,
                    get: |settings| settings.$section.$optional.as_ref().map(Optional::write),
                    set: |settings, value| {
                        settings.$section.$optional = match value {
                            Some(value) => Some(Optional::read(value)?),
                            None => None,
                        };
                        Some(())
                    },
                },
            },)+)?
            $(Declared {
                key: concat!(stringify!($section), ".", stringify!($number)),
                about: concat!($($about),+),
                scope: settings!(@scope $($scope)?),
                field: Field::Number {
                    unit: Unit::$unit,
                    default: $default,
                    least: $least,
                    most: $most,
                    get: |settings| settings.$section.$number,
                    set: |settings, value| settings.$section.$number = value,
                },
            },)+
        )+];
    };
    (@scope) => { Scope::All };
    (@scope $scope:ident) => { Scope::$scope };
    (@unit Metres) => { " m" };
    (@unit MetresPerSecond) => { " m/s" };
    (@unit Seconds) => { " s" };
    (@unit Hertz) => { " Hz" };
    (@unit PerSecond) => { " a second" };
    (@unit Degrees) => { " degrees, given here in radians" };
    (@unit Ratio) => { "" };
}

pub(super) use {choice, settings};
