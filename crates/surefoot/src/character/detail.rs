//! Levels of detail.

use super::Character;
use super::drives::Kind;
use crate::math::curve::smoothstep;
use crate::skeleton::{JointSet, Pose};

/// The seconds in which the minor joints come to rest, or back to life.
const FADE: f32 = 0.3;
/// Steps taken any more seldom could not be told from one another.
const LONGEST_INTERVAL: f32 = 0.25;

/// How much work a [`Character`] does. The default is all of it. Changing it does not pop.
///
/// ```
/// # fn choose(hero: &mut surefoot::Character, metres_away: f32, visible: bool) {
/// use surefoot::Detail;
///
/// hero.set_detail(match metres_away {
///     _ if !visible => Detail::FULL.rate(12.0).posed(false),
///     ..20.0 => Detail::FULL,
///     _ => Detail::FULL.rate(15.0),
/// });
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("LOD", "UpdateRateOptimization"))]
#[must_use]
pub struct Detail {
    basic_feet: bool,
    minor_joints: bool,
    pub(super) interval: f32,
    pub(super) posed: bool,
}

impl Detail {
    /// Everything, on every update.
    pub const FULL: Self = Self { basic_feet: false, minor_joints: true, interval: 0.0, posed: true };

    /// Whether feet that the settings make full are basic instead: one trace a foot, and no look ahead.
    pub const fn basic_feet(self, basic_feet: bool) -> Self {
        Self { basic_feet, ..self }
    }

    /// Whether a graph moves the joints that are not [major](crate::Rig::major_joints). If not they come to rest, and
    /// then drop out of [`Character::moving_joints`].
    pub const fn minor_joints(self, minor_joints: bool) -> Self {
        Self { minor_joints, ..self }
    }

    /// About how many times a second [`Character::update`] does its work, from 4 up. In between it only blends the last
    /// two poses, so the pose and the footsteps are late by up to one such interval. Characters with different
    /// [seeds](crate::CharacterBuilder::seed) spread their work over different frames. A jump is seen late at a low
    /// rate, unless [`Input::grounded`](crate::Input::grounded) tells of it.
    pub const fn rate(self, hertz: f32) -> Self {
        Self { interval: hertz.abs().recip().min(LONGEST_INTERVAL), ..self }
    }

    /// Whether [`Character::update`] writes the pose. Footsteps, events and root motion need none.
    pub const fn posed(self, posed: bool) -> Self {
        Self { posed, ..self }
    }

    /// What [`Self::posed`] has set.
    pub const fn is_posed(&self) -> bool {
        self.posed
    }
}

impl Default for Detail {
    fn default() -> Self {
        Self::FULL
    }
}

/// How far the minor joints have come to rest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stillness {
    share: f32,
    /// Whether the host has already been given a pose with them at rest.
    is_known: bool,
}

impl Character {
    /// Its level of detail.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// Sets its level of detail, on any frame. The first lower [rate](Detail::rate) allocates two poses.
    ///
    /// Under [`Self::correct`] a lower rate delays only the correction, and the minor joints stay the host's.
    /// [`Self::advance`] and [`Self::solve`] do their work whenever they are called, so they heed only [`Detail::basic_feet`].
    pub fn set_detail(&mut self, detail: Detail) {
        if detail.interval > 0.0 && detail.posed {
            self.pacer.make_room(&self.rig);
        }
        if std::mem::replace(&mut self.detail, detail).basic_feet != detail.basic_feet {
            self.stages.basic_feet = detail.basic_feet;
            self.stages.retune(&self.settings, self.rig.figure());
        }
    }

    /// The joints whose local transforms the last update may have changed: all, or the [major](crate::Rig::major_joints)
    /// ones at a [`Detail`] without the others. A host need copy no more.
    pub fn moving_joints(&self) -> &JointSet {
        if self.stillness.is_known { self.rig.major_joints() } else { self.rig.skeleton().all() }
    }

    /// Brings the minor joints of a finished pose to rest or back to life, by `dt` seconds.
    pub(super) fn still_minor_joints(&mut self, dt: f32, pose: &mut Pose) {
        let before = self.stillness.share;
        let share = (before + if self.detail.minor_joints { -dt } else { dt } / FADE).clamp(0.0, 1.0);
        self.stillness = Stillness { share, is_known: before == 1.0 && share == 1.0 };
        // The gait leaves them at rest anyway.
        if share > 0.0 && self.stages.drives.kind == Kind::Graph {
            pose.blend_all_but(self.rig.major_joints(), &self.rig.figure().relaxed, smoothstep(0.0, 1.0, share));
        }
    }
}
