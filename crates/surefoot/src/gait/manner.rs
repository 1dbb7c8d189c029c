//! How each kind of body moves, as data.

use crate::math::curve::mix;
use crate::rig::Build;

/// Of a pair of values for a walk and a run, the one for a gait that is the share `run` of the way between them.
#[inline]
pub(crate) fn by_gait([walking, running]: [f32; 2], run: f32) -> f32 {
    mix(walking, running, run)
}

/// The roll of a foot in one direction of travel: toes up at the landing, and heel up at the lift.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Roll {
    pub strike: f32,
    pub push: f32,
}

/// The shape of one pair's steps. A pair of values is for a walk and a run.
pub(crate) struct Tread {
    pub ahead: [Roll; 2],
    pub backward: Roll,
    pub sideways: Roll,
    /// How much farther the toes drop in the swing, in any step and in a full stride, and for what share of it.
    pub droop: f32,
    pub flip: [f32; 2],
    pub flip_lasts: [f32; 2],
    /// The share of the swing after which the foot starts to come level.
    pub trails: [f32; 2],
    /// How much farther the heel may rise to spare the hips a dip.
    pub spare: f32,
    /// A foot that reaches farther than this ahead of its ankle is tipped less, and lifted no higher for it.
    pub longest: f32,
    /// A leg shorter than this has less room to fold, and steps lower.
    pub shortest: f32,
    /// A swing quicker than this is lower in proportion, so that the foot is not snatched up.
    pub easy_swing: f32,
    /// Against `gait.step_height`.
    pub lift: [f32; 2],
    /// How high a runner's heel is kicked, against a person's.
    pub kick: f32,
}

/// A pair of values is for a walk and a run. Ratios are against a person.
pub(crate) struct Manner {
    /// For the hind legs, and for any others.
    pub treads: [Tread; 2],
    /// The share of `gait.turn_to_travel` that it takes.
    pub turn_to_travel: [f32; 2],
    /// The fastest that a turn on the spot swings its outermost foot.
    pub turning_speed: f32,
    /// The farthest apart that a pair's feet land.
    pub widest: f32,
    /// How far inside its range a foot stands, to have time for a first step.
    pub starting_room: f32,
    /// The share of its length by which a foot would rather not land above or below the other of its pair.
    pub most_rise: f32,
    /// The ratio by which it draws up and spreads its feet in the air.
    pub leap: f32,
    /// How far it dips in a running step, and how much lower it runs than it walks.
    pub bounce: f32,
    pub running_low: f32,
    /// The most acceleration that its bob may take, however quick its steps.
    pub most_bounce: f32,
    /// The ratios of its walking dip, its side-to-side shift, and the roll and the turn of its hips.
    pub vault: f32,
    pub sway: f32,
    pub hip_roll: f32,
    pub hip_turn: f32,
    /// The ratio of its stoop, and of the twist of its chest toward the travel.
    pub stoop: f32,
    pub twist: f32,
    /// The share of a slope that a trunk on two legs lies along, which keeps its head and tail out of the hill.
    pub along_slope: f32,
    /// The ratio of its tilt into a change of speed, and into a turn.
    pub tilt: [f32; 2],
    /// The share of the ground's bank that a long body takes, and the most.
    pub bank: (f32, f32),
    /// The share of its gaze that the head takes, and the share of that which is the neck's.
    pub gaze: f32,
    pub neck: f32,
    /// The ratio by which its head is thrown by a change of speed.
    pub throw: f32,
    /// The head moves against the bob of the shoulders by this much of it: 1 holds it still, and more nods it.
    pub nod: [f32; 2],
    /// How far the neck is stretched forward.
    pub neck_stretch: [f32; 2],
    /// How far it rises and falls with each breath.
    pub breath: f32,
    /// How freely its tail swings.
    pub tail: f32,
}

impl Manner {
    pub fn of(build: Build) -> &'static Self {
        match build {
            Build::Upright => &UPRIGHT,
            Build::Bird => &BIRD,
            Build::Beast => &BEAST,
            Build::Crawler => &CRAWLER,
        }
    }
}

/// No limit.
const ANY: f32 = 1e3;
const FLAT: Roll = Roll { strike: 0.0, push: 0.0 };

/// Angles follow captured walks and runs. Going backward the toes land first and the heel leaves last.
const HEEL_AND_TOE: Tread = Tread {
    ahead: [Roll { strike: 0.37, push: 0.87 }, Roll { strike: 0.2, push: 0.8 }],
    backward: Roll { strike: -0.33, push: -0.18 },
    sideways: Roll { strike: -0.14, push: 0.3 },
    droop: 0.12,
    flip: [0.14, 0.42],
    flip_lasts: [0.45, 0.68],
    trails: [0.14, 0.33],
    spare: 0.5,
    longest: ANY,
    easy_swing: 0.0,
    shortest: 0.0,
    lift: [1.0, 1.6],
    kick: 1.0,
};

/// A hoof or a paw lands flat, breaks over its tip, and trails.
const HIND_PAW: Tread = Tread {
    ahead: [Roll { strike: 0.04, push: 0.6 }; 2],
    backward: Roll { strike: -0.12, push: 0.0 },
    sideways: Roll { strike: -0.08, push: 0.2 },
    droop: 0.25,
    flip: [0.1, 0.3],
    flip_lasts: [0.9, 0.9],
    trails: [0.25, 0.3],
    spare: 0.2,
    longest: 0.24,
    easy_swing: 0.38,
    shortest: 0.78,
    lift: [2.0, 3.2],
    kick: 0.2,
};

/// A forefoot folds until its sole faces backward, and is flicked out to land.
const FORE_PAW: Tread = Tread { flip: [0.4, 0.6], trails: [0.2, 0.25], lift: [2.4, 4.2], kick: 0.3, ..HIND_PAW };

/// A bird's toes peel off the ground and hang.
const TOES: Tread = Tread {
    flip: [0.1, 0.15],
    flip_lasts: [0.75, 0.65],
    spare: 0.4,
    longest: 0.3,
    shortest: 0.62,
    lift: [2.0, 2.8],
    kick: 0.25,
    ..HIND_PAW
};

/// The tip of a sprawling leg has no roll, and is stepped high.
const TIP: Tread = Tread {
    ahead: [FLAT; 2],
    backward: FLAT,
    sideways: FLAT,
    droop: 0.0,
    flip: [0.0; 2],
    easy_swing: 0.25,
    spare: 0.0,
    lift: [2.3, 2.6],
    shortest: 0.0,
    kick: 0.0,
    ..HIND_PAW
};

const UPRIGHT: Manner = Manner {
    treads: [HEEL_AND_TOE; 2],
    turn_to_travel: [0.62, 1.0],
    turning_speed: ANY,
    widest: 0.72,
    starting_room: 0.0,
    most_rise: ANY,
    leap: 1.0,
    bounce: 0.08,
    running_low: 0.004,
    most_bounce: ANY,
    vault: 1.0,
    sway: 1.0,
    hip_roll: 1.0,
    hip_turn: 1.0,
    stoop: 1.0,
    twist: 1.0,
    along_slope: 0.0,
    tilt: [1.0, 1.0],
    bank: (0.0, 0.0),
    gaze: 1.0,
    neck: 0.4,
    throw: 1.0,
    nod: [0.0, 0.0],
    neck_stretch: [0.0, 0.0],
    breath: 0.0,
    tail: 1.0,
};

const BIRD: Manner = Manner {
    treads: [TOES; 2],
    bounce: 0.055,
    vault: 0.7,
    sway: 1.2,
    hip_turn: 0.7,
    stoop: 0.15,
    twist: 0.5,
    along_slope: 0.65,
    tilt: [0.35, 1.0],
    neck: 0.65,
    throw: 0.6,
    nod: [1.0, 0.8],
    neck_stretch: [0.04, 0.15],
    breath: 0.004,
    tail: 0.7,
    ..UPRIGHT
};

const BEAST: Manner = Manner {
    treads: [HIND_PAW, FORE_PAW],
    turn_to_travel: [0.3, 1.0],
    turning_speed: 1.35,
    widest: 0.95,
    most_rise: 0.27,
    tail: 1.0,
    leap: 0.8,
    bounce: 0.045,
    running_low: 0.02,
    most_bounce: 18.0,
    vault: 1.0,
    sway: 0.45,
    hip_roll: 0.8,
    hip_turn: 0.6,
    stoop: 0.0,
    tilt: [0.0, 0.8],
    bank: (0.25, 0.15),
    nod: [2.2, 0.7],
    neck_stretch: [0.1, 0.2],
    ..BIRD
};

const CRAWLER: Manner = Manner {
    treads: [TIP; 2],
    turn_to_travel: [0.0, 0.0],
    turning_speed: 2.0,
    widest: ANY,
    starting_room: 0.18,
    leap: 0.25,
    bounce: 0.01,
    running_low: 0.0,
    most_bounce: 6.0,
    vault: 0.25,
    sway: 0.3,
    hip_roll: 0.3,
    hip_turn: 1.5,
    tilt: [0.0, 0.3],
    bank: (0.9, 0.8),
    gaze: 0.3,
    tail: 0.4,
    throw: 0.1,
    nod: [0.0, 0.0],
    neck_stretch: [0.0, 0.0],
    ..BEAST
};
