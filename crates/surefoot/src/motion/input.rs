//! What the host tells a character each frame.

use glam::{DVec3, Vec3};

use super::{Aim, Grip, UpdateError};
use crate::ik::Effector;
use crate::math::{STANDARD_LEG, WorldTransform, is_in_world};
use crate::rig::Rig;
use crate::skeleton::Pose;

/// One frame's news from the host. Only the root is needed.
///
/// ```
/// use surefoot::{Input, WorldTransform};
///
/// let input = Input::at(WorldTransform::from_yaw([2.0, 0.0, 5.0], 1.2)).grounded(true).sprint(true);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Input<'a> {
    pub(crate) root: WorldTransform,
    pub(crate) scale: f32,
    pub(crate) axis_scales: Option<Vec3>,
    pub(crate) up: Vec3,
    pub(crate) velocity: Option<Vec3>,
    pub(crate) acceleration: Option<Vec3>,
    pub(crate) wished_velocity: Option<Vec3>,
    pub(crate) wished_facing: Option<Vec3>,
    pub(crate) leash: f32,
    pub(crate) play_rate: f32,
    pub(crate) grounded: Option<bool>,
    pub(crate) sprint: bool,
    pub(crate) crouch: f32,
    pub(crate) look_at: Option<DVec3>,
    pub(crate) aim: Option<Aim>,
    pub(crate) grip: Option<Grip>,
    pub(crate) reset: bool,
    pub(crate) weight: f32,
    leg_weights: &'a [f32],
    contacts: &'a [bool],
    pub(crate) stepping: bool,
    pub(crate) effectors: &'a [Effector],
}

/// Faster than anything that walks, in metres a second, and small enough that its square is finite.
const MOST_SPEED: f32 = 1e6;
const USABLE_EFFECTORS: &str = "finite and within 1e12 m, with unit quaternions and a give from 0 to 1";

impl<'a> Input<'a> {
    /// The most that [`Self::effectors`] takes.
    pub const MAX_EFFECTORS: usize = 8;

    /// `root` is the model's transform in the world: the point on the ground under the character, as its controller
    /// gives it. The library never moves it.
    pub fn at(root: WorldTransform) -> Self {
        Self {
            root,
            scale: 1.0,
            axis_scales: None,
            up: Vec3::Y,
            velocity: None,
            acceleration: None,
            wished_velocity: None,
            wished_facing: None,
            leash: 1.0,
            play_rate: 1.0,
            grounded: None,
            sprint: false,
            crouch: 0.0,
            look_at: None,
            aim: None,
            grip: None,
            reset: false,
            weight: 1.0,
            leg_weights: &[],
            contacts: &[],
            stepping: false,
            effectors: &[],
        }
    }

    /// Metres in the world for each unit of the model. The default is 1.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, axis_scales: None, ..self }
    }

    /// As [`Self::scale`] along each of the model's axes, for body sliders or squash and stretch. It may change on any
    /// frame. While they differ, the legs' local translations change too, and the first `correct` allocates.
    pub fn scale_by_axis(self, scales @ [x, y, z]: [f32; 3]) -> Self {
        Self { scale: y, axis_scales: (x != y || y != z).then_some(scales.into()), ..self }
    }

    /// The direction in the world that is up for this character now. The default is +Y.
    pub fn up(self, up: [f32; 3]) -> Self {
        Self { up: up.into(), ..self }
    }

    /// The root's velocity in the world's axes, leaving out that of any platform that carries it. By default it is
    /// worked out from the root's movement.
    pub fn velocity(self, velocity: [f32; 3]) -> Self {
        Self { velocity: Some(velocity.into()), ..self }
    }

    /// The acceleration that the player asks for. While it is zero,
    /// [`Locomotion::should_move`](super::Locomotion::should_move) is false, though the body may still be braking.
    pub fn acceleration(self, acceleration: [f32; 3]) -> Self {
        Self { acceleration: Some(acceleration.into()), ..self }
    }

    /// The velocity that the player asks for, in the world's axes. Under a controller that takes time to reach it, the
    /// body leans and places its feet for a start, a stop or a cut before the root has made it. A wish that the root
    /// does not follow, as at a wall, is soon ignored.
    pub fn wished_velocity(self, velocity: [f32; 3]) -> Self {
        Self { wished_velocity: Some(velocity.into()), ..self }
    }

    /// The direction in the world that the root is turning to face. The head and the feet lead it there.
    pub fn wished_facing(self, direction: [f32; 3]) -> Self {
        Self { wished_facing: Some(direction.into()), ..self }
    }

    /// The share of `motion.leash` that the body has, from 0, bolted to the root in place and facing, to 1, which is
    /// the default. A shorter leash draws the body in within about a tenth of a second. Give it 0 when the root is moved
    /// by the animation's own root motion, which needs no smoothing.
    #[doc(alias = "OffsetRootBone")]
    pub fn leash(self, leash: f32) -> Self {
        Self { leash: if leash.is_finite() { leash.clamp(0.0, 1.0) } else { leash }, ..self }
    }

    /// The rate at which the host plays the animation that is being corrected. Pass it if you follow
    /// [`Character::suited_play_rate`](crate::Character::suited_play_rate), which is all that it affects.
    pub fn play_rate(self, play_rate: f32) -> Self {
        Self { play_rate, ..self }
    }

    /// Whether the controller is on the ground. By default it is worked out from the root and the ground.
    pub fn grounded(self, grounded: bool) -> Self {
        Self { grounded: Some(grounded), ..self }
    }

    /// Whether the player asks to sprint. The character then breaks into a run at a lower speed.
    pub fn sprint(self, sprint: bool) -> Self {
        Self { sprint, ..self }
    }

    /// From 0, upright, to 1, a deep crouch. An animation is lowered by as much of that as it lacks.
    pub fn crouch(self, crouch: f32) -> Self {
        Self { crouch, ..self }
    }

    /// A point in the world for the head to turn to.
    pub fn look_at(self, point: [f64; 3]) -> Self {
        Self { look_at: Some(point.into()), ..self }
    }

    /// A `point` in the world for an `axis` of a `joint` to point at, such as the barrel of a gun in a hand. The axis is
    /// in the joint's own space.
    ///
    /// The spine turns, so a pose that holds a weapon keeps its shape; an arm that hangs is raised. It reaches 90 degrees
    /// to either side and 65 up or down. It fades in and out by itself, and follows the point with no lag.
    #[doc(alias = "AimOffset")]
    pub fn aim(self, point: [f64; 3], joint: usize, axis: [f32; 3]) -> Self {
        Self { aim: Some(Aim { point: point.into(), joint, axis: Vec3::from(axis).normalize_or_zero() }), ..self }
    }

    /// Keeps a hand on another joint, after any aim and effectors. It fades in and out by itself.
    pub fn grip(self, grip: Grip) -> Self {
        Self { grip: Some(grip), ..self }
    }

    /// Goals in the world for hands or any other joints from the pelvis down, such as a rail to hold. Fade each in and
    /// out by its weight. With `body.solver = "full-body"` the pelvis and spine give way to them, over feet that hold;
    /// with `"limbs"` a goal for a limb moves that limb alone.
    pub fn effectors(self, effectors: &'a [Effector]) -> Self {
        Self { effectors, ..self }
    }

    /// Starts afresh with the feet in place and no footstep, as after a teleport or a ragdoll.
    pub fn reset(self, reset: bool) -> Self {
        Self { reset, ..self }
    }

    /// How much the feet and hips adapt to the ground. At 0 the character walks on a level floor at the height of
    /// its root, and a pose that is corrected comes out as it went in, but for any look, aim or effector. The default is 1.
    #[doc(alias = "ShouldDoIKTrace")]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// As [`Self::weight`] for each leg, in the order of [`Anatomy::legs`](crate::rig::Anatomy::legs). The two multiply.
    pub fn leg_weights(self, leg_weights: &'a [f32]) -> Self {
        Self { leg_weights, ..self }
    }

    /// For [`Character::correct`](crate::Character::correct): whether each foot of the pose bears weight, in the order
    /// of [`Anatomy::legs`](crate::rig::Anatomy::legs). By default that is worked out from the pose.
    #[doc(alias = "FootLockCurve")]
    pub fn contacts(self, contacts: &'a [bool]) -> Self {
        Self { contacts, ..self }
    }

    /// Makes the legs step procedurally under whatever pose or clip is playing. Each foot's home is its place in that
    /// pose and the upper body keeps it, so one aiming, crouching or carrying pose is enough to walk with.
    pub fn stepping(self, stepping: bool) -> Self {
        Self { stepping, ..self }
    }

    pub(crate) fn contact(&self, leg: usize) -> Option<bool> {
        self.contacts.get(leg).copied()
    }

    /// The character's size in the world against the standard one, for a leg of `leg_length` model units.
    pub(crate) fn size(&self, leg_length: f32) -> f32 {
        self.scale * leg_length / STANDARD_LEG
    }

    /// The whole's weight times the leg's own.
    pub(crate) fn leg_weight(&self, leg: usize) -> f32 {
        self.weight.clamp(0.0, 1.0) * self.leg_weights.get(leg).map_or(1.0, |weight| weight.clamp(0.0, 1.0))
    }

    /// `legs` is `None` where leg weights are not used.
    pub(crate) fn check(&self, dt: f32, legs: Option<usize>) -> Result<(), UpdateError> {
        let sane = |vector: Option<Vec3>| vector.is_none_or(|vector| vector.length() < MOST_SPEED);
        let require =
            |holds: bool, field, expected| if holds { Ok(()) } else { Err(UpdateError::BadInput { field, expected }) };
        require(dt.is_finite() && dt >= 0.0, "dt", "finite and not negative")?;
        require(self.root.is_usable(), "root", "a finite position within 1e12 m and a unit quaternion")?;
        require((1e-9..1e9).contains(&self.scale), "scale", "between 1e-9 and 1e9")?;
        require((1e-6..1e6).contains(&self.up.length()), "up", "a finite direction that is not zero")?;
        require(sane(self.velocity), "velocity", "finite and under 1e6")?;
        require(sane(self.acceleration), "acceleration", "finite and under 1e6")?;
        require(self.look_at.is_none_or(is_in_world), "look_at", "a finite point within 1e12 m")?;
        require(
            self.aim.is_none_or(|aim| aim.is_usable()),
            "aim",
            "a finite point within 1e12 m, and an axis that is not zero",
        )?;
        require(self.grip.is_none_or(|grip| grip.is_usable()), "grip", "a finite position, and a unit quaternion")?;
        require(sane(self.wished_velocity), "wished_velocity", "finite and under 1e6")?;
        require(sane(self.wished_facing), "wished_facing", "finite and under 1e6")?;
        require(self.leash.is_finite(), "leash", "finite")?;
        require((1e-3..1e3).contains(&self.play_rate), "play_rate", "between 0.001 and 1000")?;
        require(self.crouch.is_finite(), "crouch", "finite")?;
        require(self.weight.is_finite(), "weight", "finite")?;
        require(self.leg_weights.iter().all(|weight| weight.is_finite()), "leg_weights", "finite")?;
        require(self.effectors.len() <= Self::MAX_EFFECTORS, "effectors", "at most 8")?;
        require(self.effectors.iter().all(|effector| effector.check().is_ok()), "effectors", USABLE_EFFECTORS)?;
        for (field, given) in [("leg_weights", self.leg_weights.len()), ("contacts", self.contacts.len())] {
            if let Some(legs) = legs.filter(|&legs| given != 0 && given != legs) {
                return Err(UpdateError::LegCount { field, given, legs });
            }
        }
        Ok(())
    }
}

pub(crate) fn check_pose(pose: &Pose, rig: &Rig) -> Result<(), UpdateError> {
    if pose.skeleton().matches(rig.skeleton()) { Ok(()) } else { Err(UpdateError::WrongSkeleton) }
}
