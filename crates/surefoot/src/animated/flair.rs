//! Gives the gait's steps the roll, the lift and the swing of the clips whose time it keeps.

use glam::Vec3;

use super::Clips;
use super::watch::CUT;
use crate::gait::{Act, Intent, Step, Warp, by_gait};
use crate::graph::FootKey;
use crate::math::curve::{bump, mix, smoothstep, soft_max};
use crate::math::{Eased, Spring, Sprung, Yaw, level};
use crate::rig::Limb;

/// A clip's own way through a swing comes in and goes out between these shares of it from either end: along, and upward.
const EASING: [(f32, f32); 2] = [(0.05, 0.35), (0.0, 0.15)];
/// A change in how well the clips suit shows this fast.
const SUITING: Spring = Spring::critical(3.0);
/// The share of the gait's arch that is kept under a clip's own, which may scuff. The one gives way to the other over
/// this height.
const KEPT_ARCH: f32 = 0.8;
const ARCH_ROUNDING: f32 = 0.03;
/// The plain path is a quintic, with this much of a cubic in a walk and in a run.
const PLAIN_SNAP: [f32; 2] = [0.15, 0.9];

/// The clips, and how the gait keeps their time.
pub(super) struct Playing<'a> {
    pub clips: &'a Clips<'a>,
    /// Whether they have just been cut to others.
    pub jumped: bool,
    pub warp: &'a Warp,
    /// The way that the clips' own axes face, and how far the gait is into a run.
    pub facing: Yaw,
    pub run: f32,
}

/// What the clips add to one leg's steps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flair {
    likeness: Sprung<f32>,
    /// From the plain path between the footprints, along the axes of the hips.
    detour: Eased<Vec3>,
    smoothed: Option<Sprung<Vec3>>,
}

impl Flair {
    pub fn apply(&mut self, dt: f32, playing: &Playing<'_>, leg: usize, intent: &mut Intent) {
        let Playing { clips, jumped, warp, facing, run } = *playing;
        self.likeness.settle(SUITING, dt, warp.likeness);
        let (likeness, stretch) = (self.likeness.value, warp.stretch.min(1.0));
        let (own_pitch, progress) = (intent.pitch, intent.progress);
        let (plain_lift, plain_landing) =
            if let Act::Swing(step) = &intent.act { (step.lift, step.landing_pitch) } else { (0.0, 0.0) };
        let (mut total, mut detour) = (0.0, Vec3::ZERO);
        for (source, cycle, marks) in clips.cycles(leg) {
            let (share, vigour) = (source.weight * likeness, stretch.sqrt());
            let now = marks.legs[leg].at(progress);
            intent.pitch += share * (vigour * now.pitch - own_pitch);
            total += share;
            let Act::Swing(step) = &mut intent.act else { continue };
            let (from, to) = (marks.legs[leg].lift(), marks.legs[leg].landing());
            let (now, progress) = if progress < 1.0 { (to, 1.0) } else { (now, progress - 1.0) };
            let carried = cycle.velocity * cycle.seconds * (1.0 - cycle.legs[leg].duty);
            let swing = Swing { from, now, to, carried, progress };
            let lift = swing.lift(&clips.figure.limbs[leg], vigour, KEPT_ARCH * plain_lift);
            detour += (swing.detour(run) * stretch).with_y(lift) * share;
            step.landing_pitch += share * (vigour * to.pitch - plain_landing);
        }
        let Act::Swing(step) = &mut intent.act else {
            self.smoothed = None;
            return;
        };
        let smoothed = self.smoothed.get_or_insert_with(|| {
            self.detour = Eased::at(detour);
            Sprung::default()
        });
        // It is read as early as the pitch, and so is smoothed alike.
        smoothed.follow(&Intent::PITCH_SPRING.over(dt), self.detour.follow(CUT, dt, detour, jumped));
        let edge = step.progress.min(1.0 - step.progress);
        let eased = |(from, to): (f32, f32)| smoothstep(from, to, edge);
        let detour = (smoothed.value * eased(EASING[0])).with_y(smoothed.value.y.max(0.0) * eased(EASING[1]));
        step.flourish = step.flourish * (1.0 - total) + facing * detour;
        step.claws *= 1.0 - total;
        step.lift *= mix(1.0, KEPT_ARCH, total);
    }
}

/// A clip's foot at its lift, now, and at its landing.
struct Swing {
    from: FootKey,
    now: FootKey,
    to: FootKey,
    /// How far the body goes meanwhile.
    carried: Vec3,
    progress: f32,
}

impl Swing {
    /// Its height over an `arch` of the gait's. The feet stage rounds the corner that a change of pivot puts in it.
    fn lift(&self, limb: &Limb, vigour: f32, arch: f32) -> f32 {
        let floor = mix(self.from.base.y.max(0.0), self.to.base.y.max(0.0), self.progress);
        let corner = limb.shape.corner(self.now.pitch, Step::freedom(self.progress));
        soft_max(vigour * (self.now.base.y - floor - corner) - arch * bump(self.progress), 0.0, ARCH_ROUNDING)
    }

    /// How far it is from the plain path between its footprints.
    fn detour(&self, run: f32) -> Vec3 {
        let t = self.progress;
        let plain = mix(t * t * t * (10.0 + t * (6.0 * t - 15.0)), smoothstep(0.0, 1.0, t), by_gait(PLAIN_SNAP, run));
        let gone = |foot: FootKey, share: f32| level(foot.base - self.from.base) + self.carried * share;
        gone(self.now, t) - gone(self.to, 1.0) * plain
    }
}
