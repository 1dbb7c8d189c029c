//! What the host may tell the rig finder.

use glam::Vec3;

/// One of the six directions along the model's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// +X
    PositiveX,
    /// -X
    NegativeX,
    /// +Y
    PositiveY,
    /// -Y
    NegativeY,
    /// +Z
    PositiveZ,
    /// -Z
    NegativeZ,
}

impl Axis {
    pub(crate) fn vector(self) -> Vec3 {
        match self {
            Self::PositiveX => Vec3::X,
            Self::NegativeX => Vec3::NEG_X,
            Self::PositiveY => Vec3::Y,
            Self::NegativeY => Vec3::NEG_Y,
            Self::PositiveZ => Vec3::Z,
            Self::NegativeZ => Vec3::NEG_Z,
        }
    }
}

/// Roles that a file gives its joints, under the names of VRM's humanoid bones: `hips`, `leftUpperLeg`, `rightFoot`.
///
/// ```
/// let mut map = surefoot::rig::BoneMap::default();
/// map.insert("leftFoot", 7);
/// assert_eq!(map.get("leftFoot"), Some(7));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoneMap(Vec<(String, usize)>);

impl BoneMap {
    /// Says that `joint` plays `role`. Roles that surefoot has no use for are ignored.
    pub fn insert(&mut self, role: impl Into<String>, joint: usize) {
        let role = role.into();
        self.0.retain(|(known, _)| *known != role);
        self.0.push((role, joint));
    }

    /// The joint that plays `role`.
    pub fn get(&self, role: &str) -> Option<usize> {
        self.0.iter().find(|(known, _)| known == role).map(|&(_, joint)| joint)
    }

    pub(crate) fn roles(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(role, joint)| (role.as_str(), *joint))
    }
}

/// The joints of one leg, by name.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LegOverride {
    /// From the hip to the foot. The foot alone, or the hip and the foot, is enough where the rest can be found from it.
    pub joints: Vec<String>,
    /// The ball of the foot. An empty name means that there is none.
    pub ball: Option<String>,
}

/// Decides what the rig finder would otherwise work out. Joints go by name, or by index as `"#7"`.
///
/// ```
/// use surefoot::rig::{Axis, LegOverride, RigOverrides};
///
/// let leg = |foot: &str| {
///     let mut leg = LegOverride::default();
///     leg.joints = vec![foot.into()];
///     leg
/// };
/// let mut overrides = RigOverrides::default();
/// overrides.forward = Some(Axis::NegativeZ);
/// overrides.legs = Some(vec![leg("paw.L"), leg("paw.R")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RigOverrides {
    /// The axis of the model, and so of the root, that points up.
    pub up: Option<Axis>,
    /// The axis of the model, and so of the root, that the character faces.
    pub forward: Option<Axis>,
    /// The joint that carries the legs and the spine.
    pub pelvis: Option<String>,
    /// Every leg, in any order.
    pub legs: Option<Vec<LegOverride>>,
    /// From above the pelvis to the chest.
    pub spine: Option<Vec<String>>,
    /// The head. An empty name means that there is none.
    pub head: Option<String>,
    /// Each arm as its shoulder, elbow and wrist. An empty list leaves the arms alone.
    pub arms: Option<Vec<Vec<String>>>,
    /// Each tail as its joints from its root outward. An empty list leaves the tails alone.
    pub tails: Option<Vec<Vec<String>>>,
    /// Each wing as the joints of its leading edge, from the shoulder outward. An empty list leaves the wings alone.
    pub wings: Option<Vec<Vec<String>>>,
}
