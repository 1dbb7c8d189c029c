//! One frame's news from the host.

use std::mem::offset_of;

use surefoot::host::Axes;
use surefoot::ik::Effector;
use surefoot::{Grip, Input};

use crate::SurefootWorldTransform;
use crate::pointer::{optional, optional_array};
use crate::sized::{self, Growable};
use crate::status::{Outcome, SurefootStatus};

/// The most effectors in one update.
pub const SUREFOOT_MAX_EFFECTORS: usize = 8;
const _: () = assert!(SUREFOOT_MAX_EFFECTORS == Input::MAX_EFFECTORS);

/// A goal in the world for a hand, or any other joint from the pelvis down.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootEffector {
    /// Its sizeof.
    pub struct_size: usize,
    /// Which joint.
    pub joint: u32,
    /// From 0, at which it is absent, to 1, at which it is met. Fade it in and out by this.
    pub weight: f32,
    /// Where the joint should be.
    pub position: [f64; 3],
    /// Optional: a quaternion for the joint to be turned to.
    pub rotation: *const f32,
    /// The point that is taken to the position, in the joint's space: the palm, where the joint is the wrist.
    pub offset: [f32; 3],
    /// How far the goal itself yields, from 0 to 1.
    pub give: f32,
    /// Whether it comes before every effector that is not pinned.
    pub pinned: bool,
}

/// A point in the world for an axis of a joint to point at. It fades in and out by itself.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootAim {
    /// Its sizeof.
    pub struct_size: usize,
    /// What is aimed at.
    pub point: [f64; 3],
    /// A joint of the upper body, such as the hand that holds a gun.
    pub joint: u32,
    /// The way that the barrel points, in that joint's space.
    pub axis: [f32; 3],
}

/// A hand that follows another joint. It fades in and out by itself.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootGrip {
    /// Its sizeof.
    pub struct_size: usize,
    /// The wrist that follows.
    pub hand: u32,
    /// What it follows.
    pub joint: u32,
    /// Where the wrist should be, in that joint's space.
    pub position: [f32; 3],
    /// Optional: a quaternion, its rotation from that joint. By default it goes with its forearm.
    pub rotation: *const f32,
}

/// One frame's news from the host. Only the root is needed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootInput {
    /// Its sizeof.
    pub struct_size: usize,
    /// The model's transform: the point on the ground under the character. The library never moves it.
    pub root: SurefootWorldTransform,
    /// The world's units for each of the model's. 0 stands for 1.
    pub scale: f32,
    /// The direction in the world that is up. Zeros stand for the up of the rig's `SurefootAxes`.
    pub up: [f32; 3],
    /// From 0, upright, to 1, a deep crouch.
    pub crouch: f32,
    /// Whether the player asks to sprint.
    pub sprint: bool,
    /// Starts afresh with the feet in place, as after a teleport or a ragdoll.
    pub reset: bool,
    /// Makes the legs step procedurally under whatever pose or clip is playing.
    pub stepping: bool,
    /// Optional: 3 numbers, the root's velocity less that of any platform. By default it is worked out.
    pub velocity: *const f32,
    /// Optional: 3 numbers, the acceleration that the player asks for.
    pub acceleration: *const f32,
    /// Optional: whether the controller is on the ground. By default it is worked out.
    pub grounded: *const bool,
    /// Optional: 3 numbers, a point in the world for the head to turn to.
    pub look_at: *const f64,
    /// Optional: how much the feet and hips adapt to the ground, from 0 to the default of 1.
    pub weight: *const f32,
    /// Optional: the same for each leg.
    pub leg_weights: *const f32,
    /// Optional: for `surefoot_character_correct`, whether each foot bears weight. By default it is worked out.
    pub contacts: *const bool,
    /// The length of `leg_weights` and of `contacts`.
    pub leg_count: usize,
    /// Optional.
    pub effectors: *const SurefootEffector,
    /// Up to `SUREFOOT_MAX_EFFECTORS`.
    pub effector_count: usize,
    /// Optional: 3 numbers, the velocity that the player asks for.
    pub wished_velocity: *const f32,
    /// Optional: 3 numbers, the direction that the root is turning to face.
    pub wished_facing: *const f32,
    /// Optional: the share of `motion.leash` that the body has, from 0 to the default of 1.
    pub leash: *const f32,
    /// Optional: the rate at which the corrected animation plays, for a host that follows the suited one.
    pub play_rate: *const f32,
    /// Optional: 3 numbers in place of `scale`, one for each of the model's axes.
    pub axis_scales: *const f32,
    /// Optional.
    pub aim: *const SurefootAim,
    /// Optional.
    pub grip: *const SurefootGrip,
}

unsafe impl Growable for SurefootEffector {
    const LEAST: usize = offset_of!(Self, rotation);
}
unsafe impl Growable for SurefootAim {
    const LEAST: usize = size_of::<Self>();
}

unsafe impl Growable for SurefootGrip {
    const LEAST: usize = offset_of!(Self, rotation);
}

unsafe impl Growable for SurefootInput {
    const LEAST: usize = offset_of!(Self, scale);
}

impl SurefootEffector {
    unsafe fn convert(&self, axes: &Axes) -> Effector {
        let plain = Effector::at(self.joint as usize, axes.point(self.position)).weight(self.weight);
        let effector = with(
            plain.offset(axes.direction(self.offset)).give(self.give),
            unsafe { optional(self.rotation.cast()) }.map(|rotation| axes.rotation(rotation)),
            Effector::rotation,
        );
        if self.pinned { effector.pinned() } else { effector }
    }
}

/// Applies a builder's method, if there is a value for it.
pub(crate) fn with<B, T>(builder: B, value: Option<T>, method: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => method(builder, value),
        None => builder,
    }
}

/// Lends `run` the library's own input, which borrows its effectors from the stack.
pub(crate) unsafe fn with_input(
    given: *const SurefootInput,
    axes: &Axes,
    run: impl FnOnce(&Input<'_>) -> Outcome,
) -> Outcome {
    let given = unsafe { sized::read(given, "input") }?;
    let mut room = [Effector::hold(0); SUREFOOT_MAX_EFFECTORS];
    let Some(effectors) = room.get_mut(..given.effector_count) else {
        let message = format!("`effector_count` is {}, and the most is {SUREFOOT_MAX_EFFECTORS}", given.effector_count);
        return Err(SurefootStatus::BadInput.because(message));
    };
    let mut places = effectors.iter_mut();
    let mut input = Input::at(axes.placement(given.root.into())).crouch(given.crouch).sprint(given.sprint);
    input = input.reset(given.reset).stepping(given.stepping);
    input = input.scale(axes.length(if given.scale == 0.0 { 1.0 } else { given.scale }));
    input = with(input, (given.up != [0.0; 3]).then(|| axes.direction(given.up)), Input::up);
    let vector = |given: *const f32| unsafe { optional(given.cast()) }.map(|vector| axes.vector(vector));
    let scales = |scales| axes.sizes(scales).map(|scale| axes.length(scale));
    unsafe {
        sized::read_each(given.effectors, given.effector_count, "effectors", |effector| {
            if let Some(place) = places.next() {
                *place = effector.convert(axes);
            }
            Ok(())
        })?;
        input = with(input, vector(given.velocity), Input::velocity);
        input = with(input, vector(given.acceleration), Input::acceleration);
        input = with(input, vector(given.wished_velocity), Input::wished_velocity);
        input = with(input, optional(given.wished_facing.cast()).map(|way| axes.direction(way)), Input::wished_facing);
        input = with(input, optional(given.axis_scales.cast()).map(scales), Input::scale_by_axis);
        input = with(input, optional(given.leash), Input::leash);
        input = with(input, optional(given.play_rate), Input::play_rate);
        input = with(input, optional(given.grounded), Input::grounded);
        input = with(input, optional(given.look_at.cast()).map(|point| axes.point(point)), Input::look_at);
        if !given.aim.is_null() {
            let aim = sized::read(given.aim, "aim")?;
            input = input.aim(axes.point(aim.point), aim.joint as usize, axes.direction(aim.axis));
        }
        if !given.grip.is_null() {
            let SurefootGrip { hand, joint, position, rotation, .. } = sized::read(given.grip, "grip")?;
            let grip = Grip::new(hand as usize, joint as usize, axes.direction(position));
            input = input.grip(with(grip, optional(rotation.cast()).map(|turn| axes.rotation(turn)), Grip::rotation));
        }
        input = with(input, optional(given.weight), Input::weight);
        input = with(input, optional_array(given.leg_weights, given.leg_count, "leg_weights")?, Input::leg_weights);
        input = with(input, optional_array(given.contacts, given.leg_count, "contacts")?, Input::contacts);
    }
    run(&input.effectors(effectors))
}
