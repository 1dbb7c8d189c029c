//! A swinging foot swerves round the other leg, so that the shins never meet.

use super::Feet;
use crate::math::Yaw;
use crate::math::curve::{smoothstep, soft_max};
use crate::rig::Stance;

/// Feet pass this much farther apart than they may land, when they are this near each other along the way.
const PASSING_GAP: f32 = 0.005;
const PASSING: (f32, f32) = (0.9, 0.35);
const ROUNDING: f32 = 0.04;
/// A foot swerves only as it gains this much freedom, so that it does not slide.
const FREED: (f32, f32) = (0.03, 0.7);

impl Feet {
    #[inline]
    pub(super) fn swerve(&mut self, dt: f32, stance: &Stance, hips_yaw: f32, agitation: f32) {
        let to_hips = Yaw::new(-hips_yaw);
        // A foot that is snatched up may scuff.
        let freedom = |foot: &super::foot::Foot| {
            foot.roll.freedom.max(
                agitation
                    * foot.roll.progress.map_or(0.0, |progress| (6.0 * progress).min(1.0) * f32::from(progress < 0.5)),
            )
        };
        for (pair, homes) in self.feet.chunks_exact_mut(2).zip(stance.homes.chunks_exact(2)) {
            let apart = pair[0].base.position() + pair[0].to_ankle - pair[1].base.position() - pair[1].to_ankle;
            let between = to_hips * apart;
            let excess =
                soft_max(apart.length() - (homes[0].standing.x - homes[1].standing.x + 0.2).max(1.12), 0.0, 0.12)
                    * pair[0].posed.map_or(1.0, |_| agitation);
            let lacking = soft_max(
                (2.0 * homes[0].least_track).min(homes[0].standing.x - homes[1].standing.x).max(0.1) + PASSING_GAP
                    - between.x,
                0.0,
                ROUNDING,
            ) * smoothstep(PASSING.0, PASSING.1, between.z.abs());
            // An animation may cross its feet.
            let free = [0, 1]
                .map(|side| smoothstep(FREED.0, FREED.1, freedom(&pair[side])) * f32::from(!pair[side].is_tracked()));
            for ((foot, own), side) in pair.iter_mut().zip(free).zip([1.0, -1.0]) {
                if let (super::foot::State::Swinging(swing), Some(progress)) = (&mut foot.state, foot.roll.progress) {
                    swing.path.widening = side
                        * (20.0 * (lacking - 0.03).max(0.0)).min(2.5)
                        * dt
                        * smoothstep(0.6, 0.8, progress)
                        * smoothstep(0.3, 0.2, between.z.abs());
                }
                foot.aside = (lacking * own / (free[0] + free[1]).max(1.0))
                    .clamp(foot.aside - 3.0 * dt, foot.aside + 3.5 * dt)
                    .min(0.6 * freedom(foot));
                foot.gathering = crate::math::level(apart).normalize_or_zero()
                    * (-side * excess * own / (free[0] + free[1]).max(1.0));
                foot.crowding = 0.45 * smoothstep(0.02, 0.2, lacking) * f32::from(!foot.is_tracked());
            }
        }
    }
}
