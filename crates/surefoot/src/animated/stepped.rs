//! Runs the gait for legs that it has taken from the animation.

use glam::Vec3;

use super::added::Stepping;
use super::flair::{Flair, Playing};
use super::{Animated, Clips, UNEVEN, apart};
use crate::gait::{Cadence, Footing, Gait, Walker};
use crate::math::{Yaw, rotation};

#[derive(Clone, Copy, Debug)]
pub(super) struct Cycles {
    pub cadence: Cadence,
    /// The height that they would keep their hips at with no bob.
    pub top: f32,
}

impl Animated {
    /// Whether [`Self::cycle`] can take the place of seeing and updating, while the same clips play.
    pub fn is_cycling(&self) -> bool {
        self.cycles.is_some()
    }

    /// Goes on with the cycles of the last update. The gait has the legs, so only their hips need be seen.
    pub fn cycle(
        &mut self,
        dt: f32,
        walker: &Walker<'_>,
        gait: &mut Gait,
        clips: &Clips<'_>,
        footing: impl Fn(usize) -> Footing,
    ) {
        let Some(Cycles { cadence, top }) = self.cycles else { return };
        let mut height = 0.0;
        for (index, leg) in self.legs.iter_mut().enumerate() {
            leg.watch.see_hip(dt, clips.hip(index));
            height += leg.watch.own_hip.y;
        }
        self.stance.follow_cycle(dt, &self.legs);
        self.run_gait(dt, false, walker, gait, Some((clips, &cadence)), &footing);
        for (index, ((leg, stepped), intent)) in self.legs.iter().zip(&gait.intents).zip(&mut self.intents).enumerate()
        {
            leg.take_steps(stepped, intent);
            if let Some(posed) = &mut intent.posed {
                posed.toe_out = rotation::wrapped(self.stance.stance.homes[index].yaw - self.stance.girdle_yaw(index));
            }
        }
        if apart(self.legs.len(), &footing) > UNEVEN.0 {
            self.cycles = None;
        }
        let sag = top - height / self.legs.len() as u32 as f32;
        self.carry_hips(dt, walker, gait, Stepping { sag, leads: true, ..Stepping::default() });
    }

    pub(super) fn run_gait(
        &mut self,
        dt: f32,
        afresh: bool,
        walker: &Walker<'_>,
        gait: &mut Gait,
        cycles: Option<(&Clips<'_>, &Cadence)>,
        footing: impl Fn(usize) -> Footing,
    ) {
        let cadence = cycles.map(|(_, cadence)| cadence);
        let walker = Walker {
            stance: &self.stance.stance,
            crouch: 0.0,
            shift: Vec3::ZERO,
            toe_out: 0.0,
            turn: self.stance.wished_turn,
            cadence,
            ..*walker
        };
        if afresh {
            gait.reset(&walker);
        }
        gait.update(dt, &walker, footing);
        let Some((clips, cadence)) = cycles.filter(|_| gait.beat().is_some()) else {
            return self.flairs.fill(Flair::default());
        };
        let (hips, jumped) = (&gait.carriage.hips, self.legs[0].watch.jumped);
        // The clips' own axes are the root's.
        let playing =
            Playing { clips, jumped, warp: &gait.warp, facing: Yaw::new(hips.yaw - cadence.turn), run: hips.run };
        for (leg, (flair, intent)) in self.flairs.iter_mut().zip(&mut gait.intents).enumerate() {
            flair.apply(dt, &playing, leg, intent);
        }
    }
}
