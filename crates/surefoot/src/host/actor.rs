//! A character in an engine, whose joints the game may animate too.

use super::drive::{Arbiter, Evidence, Verdict};
use super::overlay::Overlay;
use super::{Drive, Playback, Posed};
use crate::character::Character;
use crate::ground::Ground;
use crate::motion::{Input, UpdateError};
use crate::skeleton::{LANES, Lanes, Pose};

/// A [`Character`] with its pose, which chooses on each frame between the host's animation and its own drive.
///
/// ```
/// use surefoot::host::{Actor, Drive, Playback};
/// # use surefoot::{Character, Input, Transform, ground::Plane};
/// # fn frame(hero: Character, input: Input<'_>, bones: &mut [Transform]) -> Result<(), surefoot::UpdateError> {
/// let mut actor = Actor::new(hero);
/// actor.update(1.0 / 60.0, &input, &Plane::default(), Drive::Auto, Playback::Playing, &mut |pose| {
///     bones.iter().enumerate().for_each(|(joint, &local)| pose.set_local(joint, local));
/// })?;
/// for (joint, bone) in bones.iter_mut().enumerate() {
///     *bone = actor.posed(joint).over(*bone);
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Actor {
    character: Character,
    pose: Pose,
    /// For each joint, whether its translation, its rotation and its scale are the character's to show.
    is_posed: Vec<[bool; 3]>,
    rest: Pose,
    /// The host's own pose when it was last read, and the time before.
    animated: [Pose; 2],
    /// For each joint, whether a foot hangs from it.
    bears_foot: Vec<bool>,
    /// False for each leg.
    no_contacts: Vec<bool>,
    arbiter: Arbiter,
    overlay: Overlay,
    is_hosted: bool,
}

impl Actor {
    /// Give the character a graph if its [clips are played](super::ClipSet::is_played).
    pub fn new(character: Character) -> Self {
        let (rig, pose) = (character.rig(), character.rig().rest_pose());
        let mut bears_foot = vec![false; rig.skeleton().len()];
        for leg in &rig.anatomy().legs {
            let joints = leg.joints.iter().copied().chain(rig.skeleton().lineage(leg.foot));
            joints.for_each(|joint| bears_foot[joint] = true);
        }
        Self {
            animated: [pose.clone(), pose.clone()],
            no_contacts: vec![false; rig.anatomy().legs.len()],
            arbiter: Arbiter::new(rig),
            overlay: Overlay::new(rig.skeleton()),
            is_hosted: false,
            is_posed: vec![[false; 3]; bears_foot.len()],
            rest: pose.clone(),
            bears_foot,
            pose,
            character,
        }
    }

    /// Whether an update will call for the host's pose, for an adapter that must gather it beforehand.
    pub fn reads_pose(drive: Drive, playback: Playback) -> bool {
        drive == Drive::Host || (drive == Drive::Auto && playback != Playback::Stopped)
    }

    /// Lives through `dt` seconds. `read` writes the joints as the host has animated them, free of any correction.
    ///
    /// Whether its own drive is the graph or the gait was settled when the character was built.
    pub fn update(
        &mut self,
        dt: f32,
        input: &Input<'_>,
        ground: &dyn Ground,
        drive: Drive,
        playback: Playback,
        read: &mut dyn FnMut(&mut Pose),
    ) -> Result<(), UpdateError> {
        let verdict = if Self::reads_pose(drive, playback) {
            input.check(dt, None)?;
            self.animated.swap(0, 1);
            read(&mut self.animated[0]);
            if let Some(joint) = self.animated[0].first_unusable() {
                self.animated.swap(0, 1);
                return Err(UpdateError::BadPose { joint });
            }
            if drive == Drive::Auto { self.judge(dt, input, playback) } else { Verdict::Host }
        } else {
            self.arbiter.forget();
            Verdict::Own
        };
        let is_hosted = matches!(verdict, Verdict::Host | Verdict::Stepping | Verdict::Dragged);
        if is_hosted {
            let input = input.stepping(input.stepping || verdict == Verdict::Stepping);
            let is_loose = verdict == Verdict::Dragged && input.contact(0).is_none();
            let input = if is_loose { input.contacts(&self.no_contacts) } else { input };
            self.pose.copy_from(&self.animated[0]);
            self.character.correct(dt, &input, ground, &mut self.pose)?;
            self.overlay.forget();
        } else {
            self.character.update(dt, input, ground, &mut self.pose)?;
            if self.character.detail().is_posed() {
                let skeleton = self.character.rig().skeleton();
                let is_open = |joint| !input.effectors.iter().any(|goal| skeleton.is_within(goal.joint, joint));
                let animated = (verdict == Verdict::Overlaid).then_some(&self.animated[0]);
                self.overlay.apply(dt, animated, &is_open, &mut self.pose);
                if animated.is_some() {
                    self.character.aim_again(&input.root, &mut self.pose);
                }
            }
        }
        self.is_hosted = is_hosted;
        self.find_posed();
        Ok(())
    }

    fn find_posed(&mut self) {
        fn differing<const N: usize>(one: &Lanes<N>, other: &Lanes<N>) -> u32 {
            (0..N).fold(0, |lanes, part| lanes | one[part].simd_ne(other[part]).to_bitmask())
        }
        let base = if self.is_hosted { &self.animated[0] } else { &self.rest };
        let joints = self.pose.skeleton().parents_first().chunks(LANES);
        for ((now, base), joints) in self.pose.blocks().iter().zip(base.blocks()).zip(joints) {
            let (moved, turned) =
                (differing(&now.translation, &base.translation), differing(&now.rotation, &base.rotation));
            let scaled = differing(&now.scale, &base.scale);
            for (lane, &joint) in joints.iter().enumerate() {
                let is_posed = |lanes: u32| lanes >> lane & 1 == 1 || (!self.is_hosted && self.bears_foot[joint]);
                self.is_posed[joint] = [is_posed(moved), is_posed(turned), is_posed(scaled)];
            }
        }
    }

    fn judge(&mut self, dt: f32, input: &Input<'_>, playback: Playback) -> Verdict {
        let (Self { character, bears_foot, animated: [pose, last_pose], arbiter, .. }, scale) = (self, input.scale);
        let state = character.locomotion();
        let speed = if state.is_falling { 0.0 } else { state.ground_speed };
        arbiter.judge(&Evidence { rig: character.rig(), bears_foot, pose, last_pose, playback, dt, scale, speed })
    }

    /// What a joint should now show. What no drive moves, such as a jaw or a prop, is left to the game.
    #[inline]
    pub fn posed(&self, joint: usize) -> Posed {
        let [translation, rotation, scale] = self.is_posed[joint];
        if !(translation || rotation || scale) {
            return Posed::default();
        }
        let local = self.pose.local(joint);
        Posed {
            translation: translation.then_some(local.translation),
            rotation: rotation.then_some(local.rotation),
            scale: scale.then_some(local.scale),
        }
    }

    /// What made the last pose. It is never [`Drive::Auto`].
    pub fn active_drive(&self) -> Drive {
        match self.character.player() {
            _ if self.is_hosted => Drive::Host,
            Some(_) => Drive::Clips,
            None => Drive::Procedural,
        }
    }

    /// The last pose.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// The character, for its footsteps and its state.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// The same, for its settings, its detail and its graph's parameters.
    pub fn character_mut(&mut self) -> &mut Character {
        &mut self.character
    }
}
