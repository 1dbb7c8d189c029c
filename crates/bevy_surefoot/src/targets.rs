//! Entities for the head and the hands to follow.

use bevy::prelude::*;
use surefoot::Rig;
use surefoot::ik::Effector;
use surefoot::math::Ease;
use surefoot::rig::Side;

use crate::placement::{Placements, in_world};

/// A hand takes about a third of a second to get to its target, or back.
const REACHING: Ease = Ease::new(10.0, 10.0);
/// Below this weight a hand has let go.
const LET_GO: f32 = 1e-3;

/// Entities that the character looks at and reaches for. Put it beside [`Surefoot`](crate::Surefoot).
///
/// The head and hands ease to a target when it is set, and back when it is cleared or despawned.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// # fn reach(mut commands: Commands, hero: Entity, lever: Entity) {
/// commands.entity(hero).insert(SurefootTargets::default().with_look_at(lever).with_right_hand(lever));
/// # }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct SurefootTargets {
    /// What the head turns to.
    #[entities]
    pub look_at: Option<Entity>,
    /// Where the left wrist goes.
    #[entities]
    pub left_hand: Option<Entity>,
    /// Where the right wrist goes.
    #[entities]
    pub right_hand: Option<Entity>,
    /// Whether each wrist takes its target's rotation as well. By default it is free to turn.
    pub turn_hands: bool,
}

impl SurefootTargets {
    /// Sets [`Self::look_at`].
    #[must_use]
    pub fn with_look_at(self, target: Entity) -> Self {
        Self { look_at: Some(target), ..self }
    }

    /// Sets [`Self::left_hand`].
    #[must_use]
    pub fn with_left_hand(self, target: Entity) -> Self {
        Self { left_hand: Some(target), ..self }
    }

    /// Sets [`Self::right_hand`].
    #[must_use]
    pub fn with_right_hand(self, target: Entity) -> Self {
        Self { right_hand: Some(target), ..self }
    }
}

/// The hands' way to their targets and back.
#[derive(Clone, Debug, Default)]
pub struct Hands {
    /// Each one's weight, and its last goal relative to the root, so that a hand that lets go is not left behind.
    grips: [(f32, Isometry3d); 2],
    effectors: Vec<Effector>,
}

impl Hands {
    pub fn follow(
        &mut self,
        dt: f32,
        targets: &SurefootTargets,
        (rig, root): (&Rig, &Transform),
        placements: &Placements,
    ) -> &[Effector] {
        self.effectors.clear();
        let sides = [(Side::Left, targets.left_hand), (Side::Right, targets.right_hand)];
        for ((weight, held), (side, target)) in self.grips.iter_mut().zip(sides) {
            let goal = target.and_then(|target| placements.of(target));
            if let Some(goal) = goal {
                *held = root.to_isometry().inverse_mul(goal.to_isometry());
            }
            *weight = REACHING.step(*weight, f32::from(goal.is_some()), dt);
            let wrist = || rig.anatomy().arms.iter().find(|arm| arm.side == side)?.wrist;
            if *weight > LET_GO
                && let Some(wrist) = wrist()
            {
                let goal = in_world(&Transform::from_isometry(root.to_isometry() * *held));
                // An ease is fastest as it sets out, which would jerk the hand.
                let effector = Effector::at(wrist, goal.position).weight(SmoothStepCurve.sample_clamped(*weight));
                self.effectors.push(if targets.turn_hands { effector.rotation(goal.rotation) } else { effector });
            }
        }
        &self.effectors
    }
}
