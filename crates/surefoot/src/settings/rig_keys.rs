//! The `[rig]` section: `RigOverrides` by key.

use super::{Settings, Value};
use crate::rig::{Axis, LegOverride, RigOverrides};

const AXIS_NAMES: [&str; 6] = ["+x", "-x", "+y", "-y", "+z", "-z"];
const AXES: [Axis; 6] =
    [Axis::PositiveX, Axis::NegativeX, Axis::PositiveY, Axis::NegativeY, Axis::PositiveZ, Axis::NegativeZ];

/// One field of [`RigOverrides`].
#[derive(Debug)]
pub(super) struct RigKey {
    pub key: &'static str,
    pub about: &'static str,
    pub choices: &'static [&'static str],
    /// What it takes, where that is not one of `choices`.
    pub shape: &'static str,
    pub get: fn(&Settings) -> Option<Value>,
    /// Gives `None`, and changes nothing, for a value of the wrong shape.
    pub set: fn(&mut Settings, Option<&Value>) -> Option<()>,
}

macro_rules! rig_keys {
    ($($field:ident: $choices:expr, $shape:expr, $about:literal;)+) => {
        pub(super) const RIG_KEYS: &[RigKey] = &[$(RigKey {
            key: concat!("rig.", stringify!($field)),
            about: $about,
            choices: $choices,
            shape: $shape,
            get: |settings| settings.rig.$field.as_ref().map(Written::write),
            set: |settings, value| {
                settings.rig.$field = match value {
                    Some(value) => Some(Written::read(value)?),
                    None => None,
                };
                Some(())
            },
        },)+];

        // A field without a key would be lost on saving, so it must not compile.
        const _: fn(RigOverrides) = |RigOverrides { $($field: _),+ }| ();
    };
}

const JOINT: &str = r##"a joint's name in quotes, or its index as "#7""##;

rig_keys! {
    up: &AXIS_NAMES, "", "The axis of the model that points up. If wrong, the legs are not found, or it walks lying down.";
    forward: &AXIS_NAMES, "", "The axis of the model that the character faces. If wrong, it walks sideways or backward.";
    pelvis: &[], JOINT, "The joint that carries the legs and the spine. If wrong, part of the body stays behind as the hips move.";
    legs: &[], r#"a list of legs, each as ["thigh", "shin", "foot"] or { joints = ["foot"], ball = "toes" }"#,
        "Every leg, in any order, as a list of joints from hip to foot or as a table of `joints` and `ball`. The foot \
        alone is enough where the rest can be found from it. An empty name for the ball means that there is none. \
        If wrong, a leg stays stiff, or bends where it has no knee.";
    spine: &[], "a list of joints' names", "A list of joints, from above the pelvis to the chest. If wrong, the body leans at the wrong place, or not at all.";
    head: &[], JOINT, "The head. An empty name means that there is none. If wrong, something else turns to look.";
    arms: &[], r#"a list of arms, each as ["shoulder", "elbow", "wrist"]"#,
        "Each arm as a list of its shoulder, elbow and wrist. An empty list leaves the arms alone. If wrong, the arms stay \
        out in their rest pose, or something else swings.";
    tails: &[], r#"a list of tails, each as ["tail_1", "tail_2"]"#,
        "Each tail as a list of its joints from its root outward. An empty list leaves the tails alone. If wrong, a tail \
        is stiff, or something else swishes.";
    wings: &[], r#"a list of wings, each as ["wing_1", "wing_2"]"#,
        "Each wing as a list of the joints of its leading edge, from the shoulder outward. An empty list leaves the \
        wings alone. If wrong, a wing stays spread, or something else is swept back.";
}

/// Something with a form in files.
trait Written: Sized {
    fn write(&self) -> Value;
    fn read(value: &Value) -> Option<Self>;
}

impl Written for String {
    fn write(&self) -> Value {
        self.as_str().into()
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_text().map(str::to_owned)
    }
}

impl Written for Axis {
    fn write(&self) -> Value {
        AXIS_NAMES[*self as usize].into()
    }

    fn read(value: &Value) -> Option<Self> {
        let text = value.as_text()?.to_ascii_lowercase();
        AXIS_NAMES.iter().position(|&name| name == text || name.strip_prefix('+') == Some(&text)).map(|at| AXES[at])
    }
}

impl<T: Written> Written for Vec<T> {
    fn write(&self) -> Value {
        Value::List(self.iter().map(T::write).collect())
    }

    fn read(value: &Value) -> Option<Self> {
        if let Value::List(items) = value { items.iter().map(T::read).collect() } else { None }
    }
}

impl Written for LegOverride {
    fn write(&self) -> Value {
        let Self { joints, ball } = self;
        match ball {
            Some(ball) => Value::Table(vec![("joints".into(), joints.write()), ("ball".into(), ball.write())]),
            None => joints.write(),
        }
    }

    fn read(value: &Value) -> Option<Self> {
        let Value::Table(parts) = value else {
            return Some(Self { joints: Written::read(value)?, ball: None });
        };
        let (mut joints, mut ball) = (None, None);
        for (name, part) in parts {
            match name.to_ascii_lowercase().as_str() {
                "joints" if joints.is_none() => joints = Some(Written::read(part)?),
                "ball" if ball.is_none() => ball = Some(Written::read(part)?),
                _ => return None,
            }
        }
        Some(Self { joints: joints?, ball })
    }
}
