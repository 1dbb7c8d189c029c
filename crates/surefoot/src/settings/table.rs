//! Every setting, declared once.

use super::declare::{Declared, Field, Scope, Unit, choice, settings};
use super::footfalls::Optional;
use crate::rig::{Build, Figure};

choice! {
    /// How much is done to put the feet on the ground.
    FeetMode {
        /// Planned footholds, locks, roll and clearance.
        Full = "full",
        /// One trace a foot, an eased height and a dropped pelvis. It sinks into stairs.
        Basic = "basic",
        /// No probes: the character walks on a level floor at the height of its root, and knows of no platform.
        Off = "off",
    }
}

choice! {
    /// What makes a leg take a step.
    GaitStyle {
        /// A rhythm that follows the speed while moving, and reactive steps while standing.
        Rhythmic = "rhythmic",
        /// Always reactive: a foot steps once it is left too far from its home.
        Reactive = "reactive",
    }
}

choice! {
    /// How the pose is solved.
    Solver {
        /// Each limb on its own.
        Limbs = "limbs",
        /// The pelvis and spine also give way, to effectors and to a foot that its leg cannot reach.
        FullBody = "full-body",
    }
}

settings! {
    /// How the root's movement is read.
    motion: MotionSettings => MotionTuning {
        choices {}
        /// How far above the ground the root sits, as when it is a capsule's centre. Too low, the character seems
        /// to be in the air; too high, it crouches.
        root_height: Metres = 0.0 in -1e4..=1e4,
        /// The spring that smooths the root's velocity. Too low, steps start late; too high, a jerky root shakes
        /// the legs.
        smoothing: Hertz = 4.5 in 0.1..=100.0,
        /// How far the body may be from the root, which it follows as closely as a body could. At 0 it is bolted to the
        /// root, in facing too. Too low, sudden moves jerk it; too high, it drifts out of its collider.
        leash: Metres = 0.22 in 0.0..=1e3,
        /// The ground speed above which the character should move. Too low, noise makes it step; too high, it
        /// creeps along by single steps.
        move_speed: MetresPerSecond = 0.03 in 0.0..=1e3,
        /// A root that lands this far from where its velocity would take it has teleported. Too low, a dash resets
        /// the feet; too high, they are dragged after a short teleport.
        teleport_distance: Metres = 1.0 in 1e-4..=1e9,
        /// A root this far above all nearby ground is in the air, unless the host says. Too low, bumps become
        /// jumps; too high, a hop is not noticed.
        air_gap: Metres = 0.1 in 1e-4..=1e9,
    }

    /// Stepping without clips.
    gait: GaitSettings => GaitTuning {
        choices {
            /// What makes a leg take a step: a rhythm that follows the speed, or being left behind. If it is reactive,
            /// steps come late and the feet trail the body.
            style: GaitStyle => Steps,
        }
        optional {
            /// For each leg, the share of the cycle at which it lands, in place of the body's own gaits. Legs are left
            /// then right, pair by pair from the front: `[0, 0.5, 0, 0.5]` is a camel's pace. If wrong, it limps, or
            /// lifts the legs of one side together.
            phases: Vec<f32> => Rhythm,
            /// The share of the cycle for which a foot is on the ground, from 0.1 to 0.9. Too low, it hops; too high,
            /// its swings are snatched.
            duty: f32 => Rhythm,
            /// Takes the place of `gait.phases` above `gait.run_speed`. If wrong, it limps only in a run.
            run_phases: Vec<f32> => Rhythm,
            /// Takes the place of `gait.duty` above `gait.run_speed`, from 0.1 to 0.9. Too low, it bounds; too high, a
            /// run never leaves the ground.
            run_duty: f32 => Rhythm,
        }
        /// Step length against a person's at the same speed. Too low, it scurries; too high, it lunges.
        stride: Ratio = 1.0 in 0.3..=2.0 => Steps,
        /// The speed at which a walk becomes a run. Too low, it jogs on the spot; too high, it race-walks.
        run_speed: MetresPerSecond = 2.1 in 0.01..=1e3,
        /// The speed at which four legs go from a trot to a gallop. Too low, it gallops on the spot; too high, its
        /// trot is frantic.
        gallop_speed: MetresPerSecond = 4.7 in 0.01..=1e3 => Steps,
        /// How high a walking foot is lifted. Too low, it scuffs; too high, it marches.
        step_height: Metres = 0.035 in 0.0..=1e3 => Steps,
        /// Added to the distance between the feet. Too low, the shins touch; too high, it waddles.
        extra_width: Metres = 0.0 in -1e3..=1e3 => Steps,
        /// The farthest that a foot lands ahead of its home. Too low, the body outruns its feet; too high, the
        /// hips dip at speed.
        longest_step: Metres = 0.5 in 1e-4..=1e3 => Steps,
        /// Stairs are taken two or more at a time when one at a time would be quicker than this. Too low, the
        /// feet patter; too high, it lunges up stairs.
        quickest_step: Seconds = 0.3 in 0.01..=100.0 => Steps,
        /// A standing foot this far from its home takes a step. Too low, it shuffles; too high, it stands askew.
        step_distance: Metres = 0.08 in 1e-4..=1e3,
        /// A standing foot turned this far from its home takes a step. Too low, it shuffles; too high, the knees
        /// twist.
        step_angle: Degrees = 20.0 in 1.0..=90.0,
        /// How long a standing foot waits before it steps home. Too low, every nudge is a step; too high, it is
        /// slow to settle.
        step_delay: Seconds = 0.12 in 0.0..=100.0,
        /// How far the hips turn toward a sideways run; a walk turns less. Too low, it hops sideways with its legs
        /// wide; too high, the waist is wrung.
        turn_to_travel: Degrees = 70.0 in 0.0..=90.0 => Steps,
        /// How lame the left leg is or, under 0, the right. It bears weight for less time, and the body lurches over
        /// it; under `correct` there is only the lurch. Too low, it cannot be seen; too high, it hobbles.
        limp: Ratio = 0.0 in -1.0..=1.0,
    }

    /// Feet on the ground.
    feet: FeetSettings => FeetTuning {
        choices {
            /// How much is done to put the feet on the ground. If it is basic, feet slide and sink into stairs; if off,
            /// they keep level with the root.
            mode: FeetMode,
        }
        /// How far above the expected ground a probe starts. Too low, tall steps are missed; too high, tables and
        /// low ceilings are stood on.
        probe_above: Metres = 0.5 in 1e-4..=1e3,
        /// How far below the expected ground a probe ends. Too low, steps down are missed; too high, probes cost
        /// more.
        probe_below: Metres = 0.5 in 1e-4..=1e3,
        /// The radius of a probe, or 0 for a ray. Too low, probes fall through gratings; too high, edges are
        /// blurred. A sphere costs ten rays.
        probe_radius: Metres = 0.0 in 0.0..=1e3,
        /// The steepest ground that is stood on. Too low, feet hover over slopes; too high, they stand on walls.
        /// The default for a body on four or more sprawling legs is 72 degrees.
        max_slope: Degrees = 55.0 in 0.0..=89.0,
        /// The farthest below the root that a standing foot reaches. Too low, it hovers beside a kerb; too high,
        /// it crouches at a ledge.
        max_drop: Metres = 0.32 in 0.0..=1e3,
        /// How far a foot tips forward or back to lie on a slope. Too low, heel or toe hovers; too high, the ankle
        /// looks broken.
        max_pitch: Degrees = 45.0 in 0.0..=80.0,
        /// How far a foot tips sideways to lie on a slope. Too low, it stands on its edge; too high, the ankle
        /// looks broken.
        max_bank: Degrees = 32.0 in 0.0..=80.0,
        /// Heel strike and toe-off against a person's. Too low, it walks flat-footed; too high, it prances.
        roll: Ratio = 1.0 in 0.0..=1.5 => Steps,
        /// Added to the angle at which the toes are turned out. Too low, it is pigeon-toed; too high, it waddles.
        toe_out: Degrees = 0.0 in -20.0..=30.0,
        /// How much higher each knee is drawn up in a walk. Too low, it cannot be seen; too high, it prances.
        knee_lift: Metres = 0.0 in 0.0..=1e3,
        /// A planted foot this far from its home is dragged. Too low, feet slide in a stride; too high, a sudden
        /// move does the splits.
        release_distance: Metres = 0.72 in 1e-4..=1e3,
        /// A planted foot turned this far from the hips slips round. Too low, feet skid in turns; too high, the
        /// legs twist.
        release_angle: Degrees = 50.0 in 1.0..=180.0,
        /// How fast the correction returns on landing. Too low, feet hover or sink after a jump; too high, they
        /// snap.
        fade_in: PerSecond = 25.0 in 0.01..=1e3,
        /// How fast the correction leaves in the air. Too low, feet reach for the ground in a jump; too high, they
        /// snap.
        fade_out: PerSecond = 12.0 in 0.01..=1e3,
    }

    /// Pelvis, spine, arms, head and tail.
    body: BodySettings => BodyTuning {
        choices {
            /// Whether limbs reach on their own, or the pelvis and spine give way as well. If limbs, a hand stops short
            /// of a far goal; if full-body, an update with effectors costs more.
            solver: Solver,
        }
        /// Added to the height of the hips, as far as the legs reach. Too low, it squats; too high, its knees lock.
        hip_height: Metres = 0.0 in -1e3..=1e3,
        /// How far the trunk is bent forward. Too low, it leans back; too high, it is doubled over.
        stoop: Degrees = 0.0 in -20.0..=60.0,
        /// How far the chest is tipped to its right. Too low or too high, it looks about to topple.
        side_lean: Degrees = 0.0 in -30.0..=30.0,
        /// How far the head hangs. Too low, its nose is in the air; too high, it stares at its feet.
        head_pitch: Degrees = 0.0 in -45.0..=45.0,
        /// How far the arms are raised in front. Too low, they trail behind; too high, it sleepwalks.
        arm_raise: Degrees = 0.0 in -45.0..=120.0,
        /// Added to the bend of the elbows. Too low, they lock; too high, the hands are at the shoulders.
        elbow_bend: Degrees = 0.0 in -10.0..=120.0,
        /// How much a character's seed varies its phase, stride, posture and arm swing. Seed 0 varies nothing, and nor
        /// does `correct`. Too low, a crowd marches in step; too high, they look odd.
        variety: Ratio = 1.0 in 0.0..=3.0 => Own,
        /// The rise and fall of the hips against a person's. Too low, it glides; too high, it bounces.
        bob: Ratio = 1.0 in 0.0..=3.0 => Rhythm,
        /// The side-to-side shift and roll of the hips against a person's. Too low, it is stiff; too high, it
        /// swaggers.
        sway: Ratio = 1.0 in 0.0..=3.0 => Rhythm,
        /// The turn of hips and chest with each step against a person's. Too low, it is stiff; too high, it struts.
        turn: Ratio = 1.0 in 0.0..=3.0 => Rhythm,
        /// The spring that carries the hips over uneven ground. Too low, the legs pull them down in jerks; too
        /// high, every change of foothold shows.
        pelvis_frequency: Hertz = 5.0 in 0.1..=100.0,
        /// The share of the angle of balance by which the body tilts into acceleration and turns. Too low, it is
        /// weightless; too high, it lurches.
        lean: Ratio = 0.5 in 0.0..=2.0 => Lean,
        /// The most that the body tilts. Too low, hard turns look flat; too high, it topples.
        max_lean: Degrees = 30.0 in 0.0..=60.0 => Lean,
        /// The most that the chest twists toward the direction of travel. Too low, a strafe wrings the waist; too
        /// high, the chest leaves its aim.
        max_twist: Degrees = 30.0 in 0.0..=90.0,
        /// How much of the lean, the twist toward the travel and the head's spring `correct` adds to a host's
        /// animation. Too low, it turns stiffly; too high, they double what the clips have of their own.
        over_animation: Ratio = 0.0 in 0.0..=1.0 => Correct,
        /// Arm swing against a person's. Too low, the arms hang; too high, it marches.
        arm_swing: Ratio = 1.0 in 0.0..=3.0 => Gait,
        /// Added to the angle at which the arms hang clear of the body. Too low, hands pass through the hips; too
        /// high, it walks like a gunslinger.
        arm_spread: Degrees = 0.0 in -90.0..=90.0 => Gait,
        /// The depth of idle breathing and shifting. Too low, it is a statue; too high, it pants.
        breathing: Ratio = 1.0 in 0.0..=5.0 => Gait,
        /// How much of the head's trailing shows. Too low, the head is bolted on; too high, it bobbles.
        head_trail: Ratio = 1.0 in 0.0..=3.0 => Lean,
        /// The spring on the head's position. Too low, the head lolls; too high, its lag cannot be seen.
        head_frequency: Hertz = 2.2 in 0.1..=100.0 => Lean,
        /// The damping ratio of the head's springs. Too low, it wobbles on; too high, it does not sway after a stop.
        head_damping: Ratio = 0.55 in 0.05..=5.0,
        /// The spring on the head's rotation. Too low, it is late into turns; too high, it snaps round.
        head_turn_frequency: Hertz = 3.0 in 0.1..=100.0,
        /// How far a long back bends into a turn and flexes in a gallop. Too low, it turns like a plank; too high,
        /// it slithers.
        spine_bend: Ratio = 1.0 in 0.0..=2.0,
        /// How far a tail trails and swishes. Too low, it is a rod; too high, it lashes.
        tail_swing: Ratio = 1.0 in 0.0..=2.0 => Gait,
        /// How far wings that are modelled spread are folded on the ground. Too low, it walks like an aeroplane; too
        /// high, they cut into the body.
        wing_fold: Ratio = 1.0 in 0.0..=1.2 => Gait,
    }
}

impl Tuning {
    /// As [`Self::new`], with the defaults that depend on the kind of body.
    pub fn for_figure(settings: &Settings, size: f32, figure: &Figure) -> Self {
        /// About the steepest that probes from above can follow.
        const CRAWLING_SLOPE: f32 = 72_f32.to_radians();
        let mut tuning = Self::new(settings, size);
        if figure.trunk.build == Build::Crawler {
            tuning.feet.max_slope = settings.feet.max_slope.unwrap_or(CRAWLING_SLOPE);
        }
        tuning
    }
}
