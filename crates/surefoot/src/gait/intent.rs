//! What a drive asks of each foot, and what the feet stage answers. All is in the character's space.

use std::f32::consts::PI;

use glam::Vec3;

use crate::math::curve::{bump, soft_start};
use crate::math::{Spring, Sprung, Yaw, level};
use crate::motion::{Shift, Wall};
use crate::rig::{FootShape, Stance, Tilt};

/// A place for a flat foot: the ground under its ankle, and the way it points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub position: Vec3,
    pub yaw: f32,
}

impl Spot {
    pub fn shifted(&self, shift: &Shift) -> Self {
        Self { position: shift.point(self.position), yaw: shift.yaw(self.yaw) }
    }

    /// The move that leaves this `gap` between a sole there and any `wall`.
    pub fn off_wall(&self, wall: Option<Wall>, shape: &FootShape, gap: f32) -> Vec3 {
        wall.map_or(Vec3::ZERO, |wall| {
            let turn = Yaw::new(self.yaw);
            wall.push(self.position + turn * shape.centre(), shape.reach_along(turn.inverse() * wall.normal) + gap)
        })
    }
}

/// What a drive asks of the body and of each leg, as if the ground were level.
#[derive(Clone, Copy)]
pub(crate) struct Drive<'a> {
    pub hips: &'a Hips,
    pub stance: &'a Stance,
    pub intents: &'a [Intent],
    /// Whether the host animates. It then answers for whatever its own hips and knees do.
    pub is_hosted: bool,
}

/// How the hips are carried.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hips {
    /// The way that they face, as an angle and as a turn.
    pub yaw: f32,
    pub facing: Yaw,
    pub height: Sprung<f32>,
    /// How far the fore end of a long body is above that, and its hind end below.
    pub rock: Sprung<f32>,
    /// The shift and the rotation vector that the steps add to the stance, along the axes of `yaw`.
    pub sway: Vec3,
    pub turn: Vec3,
    /// The rotation vector from the hind end of a long back to its fore end.
    pub bend: Vec3,
    /// The share by which the drive has already drawn the hips of a long body together, for a slope.
    pub foreshortened: f32,
    /// From 0 to 1 each.
    pub moving: f32,
    pub run: f32,
}

impl Hips {
    /// The heights of the hind end and the fore end in `lead` seconds.
    pub fn ends(&self, lead: f32) -> [f32; 2] {
        [self.height.ahead(lead) - self.rock.ahead(lead), self.height.ahead(lead) + self.rock.ahead(lead)]
    }
}

/// What one foot should do, as if the ground were level.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub act: Act,
    /// Where the foot belongs now, and where its hip is from the middle of the hips' height.
    pub home: Spot,
    pub hip: Vec3,

    /// The roll of the foot, toes up. The foot follows it on a spring, so it is given [`Self::PITCH_LEAD`] early.
    pub pitch: f32,
    /// How much farther the heel may rise, sooner than the hips be lowered.
    pub spare_pitch: f32,
    /// From 0 to 1 as the lift comes near.
    pub leaving: f32,
    /// How far through its stance it is, or past 1, through its swing. It is as early as the pitch.
    pub progress: f32,
    /// What an animation has made of the foot. The pitch and the step above are added to it.
    pub posed: Option<Posed>,
    /// Its own way over the ground, unless the steps are the gait's.
    pub track: Option<Track>,
}

/// A foot as an animation has it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Posed {
    pub tilt: Tilt,
    /// The height of its lowest point, once any sinking and hovering is taken out.
    pub lift: f32,
    /// The heading at which its leg is not twisted.
    pub yaw: f32,
    /// How far that is turned to the left of the hips.
    pub toe_out: f32,
    /// From 0 to 1 as it trails on its toes.
    pub leaving: f32,
    /// Where it has the ankle, unless the steps are the gait's.
    pub ankle: Option<Vec3>,
}

/// Where an animation takes a foot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Track {
    /// At the height that the animation gives it.
    pub spot: Spot,
    pub velocity: Vec3,
    /// How fast its lift is changing.
    pub lifting: f32,
    /// The level place of its hip.
    pub hip: Vec3,
    /// Away from the other leg.
    pub outward: Vec3,
    /// How far out that way it must be, to leave the other leg room.
    pub min_out: Option<f32>,
    /// Where it is expected to come down.
    pub landing: Spot,
    /// Whether that is known from a stride like this one.
    pub is_foreseen: bool,
    /// How far it should be moved now, for its stride to suit the true speed and the slope.
    pub warp: Vec3,
    /// How far it should be moved soon, to keep out of a wall or to be where the body will come to rest.
    pub aside: Vec3,
    /// Seconds in which it should come to rest, once it is down.
    pub settling: f32,
    /// Whether the body has no foot down, and whether it has flown for so long that this must touch at any price.
    pub is_needed: bool,
    pub is_overdue: bool,
    /// Whether the animation has just been cut to another.
    pub jumped: bool,
    pub pivot: Pivot,
}

impl Track {
    /// A foot stays within this of the line from its animated place to its hip.
    const MAX_OFFSET: f32 = 0.35;
    /// It is no farther out from the hip than this, or than this beyond its animated place.
    const MAX_OUT: f32 = 0.55;
    const MAX_BEYOND: f32 = 0.05;
    /// Nor is it farther inside its hip than this, as in a crossover step, or than that beyond its animated place.
    const MAX_CROSSING: f32 = 0.25;

    /// The level move that brings a `place` within the bound of the correction.
    pub fn bound(&self, place: Vec3) -> Vec3 {
        let (own, place) = (self.spot.position - self.hip, place - self.hip);
        let back = Self::bound_at(own, place);
        let crossed =
            (own.dot(self.outward) - Self::MAX_BEYOND).min(-Self::MAX_CROSSING) - (place + back).dot(self.outward);
        let crowded = self.min_out.map_or(0.0, |out| out - (self.hip + place + back).dot(self.outward));
        back + self.outward * crossed.max(crowded).max(0.0)
    }

    /// The same for places from the hip.
    pub fn bound_at(own: Vec3, place: Vec3) -> Vec3 {
        let (own, place) = (level(own), level(place));
        let nearest = own * (place.dot(own) / own.length_squared().max(1e-6)).clamp(0.0, 1.0);
        let near = nearest + (place - nearest).clamp_length_max(Self::MAX_OFFSET);
        let bound = near.clamp_length_max(Self::MAX_OUT.max(own.length() + Self::MAX_BEYOND)) - place;
        if bound.length_squared() > 1e-10 { bound } else { Vec3::ZERO }
    }
}

/// How far a planted foot has turned itself in this slice, about the point of its sole that is `ahead` of its ankle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pivot {
    pub angle: f32,
    pub ahead: f32,
}

impl Intent {
    /// The spring that a foot's pitch follows, and the seconds by which that lags.
    pub const PITCH_SPRING: Spring = Spring::critical(1.0 / (PI * Self::PITCH_LEAD));
    pub const PITCH_LEAD: f32 = 0.035;

    pub fn is_aloft(&self) -> bool {
        !matches!(self.act, Act::Stand { .. })
    }

    pub fn track(&self) -> Option<&Track> {
        self.track.as_ref()
    }

    /// The pitch that an animation gives the foot.
    pub fn posed_pitch(&self) -> f32 {
        self.posed.map_or(0.0, |posed| posed.tilt.pitch)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Act {
    /// It has borne weight for `seconds` of this slice, and will for `remaining` more.
    Stand {
        seconds: f32,
        remaining: f32,
    },
    Swing(Step),
    /// The body is in the air, and the foot goes with it.
    Fly(Spot),
}

impl Default for Act {
    fn default() -> Self {
        Self::Stand { seconds: 0.0, remaining: f32::INFINITY }
    }
}

/// How the hips face and move, about the origin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HipsMotion {
    pub yaw: f32,
    pub facing: Yaw,
    pub yaw_rate: f32,
    pub velocity: Vec3,
}

impl HipsMotion {
    pub fn velocity_at(&self, place: Vec3) -> Vec3 {
        self.velocity + Vec3::Y.cross(place) * self.yaw_rate
    }
}

/// A swing under way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    /// From 0 at the lift to 1 at the landing.
    pub progress: f32,
    /// How much of this slice it has lasted, and how long it has still to go.
    pub seconds: f32,
    pub remaining: f32,
    pub landing: Spot,
    /// The body now, how far it will go and turn until the landing, and its velocity then.
    pub body: HipsMotion,
    pub travel: Vec3,
    pub turn: f32,
    pub velocity: Vec3,
    /// The way that the hips will face then.
    pub facing: Yaw,
    /// Whether it is a step of a walk or a run, and not one to stand on.
    pub strides: bool,
    /// Where the hip will be at the landing, and the pitch that the foot will have.
    pub landing_hip: Vec3,
    pub landing_pitch: f32,
    /// How far the landing would move if the step took twice as long. Zero if the ground may not set the pace.
    pub leeway: Vec3,
    /// The least and the most by which the step's time may be multiplied.
    pub paces: (f32, f32),
    /// The least that it should land beyond the other foot, for the step not to be too quick.
    pub shortest: f32,
    /// How far above or below that foot it would rather not land, where the ground does not set its pace.
    pub most_rise: f32,
    /// The height of its arch, and any other flourish now. Both are added to a path that just clears the ground.
    pub lift: f32,
    pub flourish: Vec3,
    /// Toes straighten in the air, and then claws of this length hang below a foot that points down.
    pub claws: f32,
}

impl Step {
    /// How free of the ground a foot is, `progress` of the way through: 1 in mid-swing, and level at 0 at each end.
    #[inline]
    pub fn freedom(progress: f32) -> f32 {
        const SOFTNESS: f32 = 0.5;
        soft_start(bump(progress), SOFTNESS)
    }

    /// Seconds from the start of its part of the slice until it is `progress` of the way through.
    pub fn time_until(&self, progress: f32) -> f32 {
        self.seconds + self.remaining * (progress - self.progress) / (1.0 - self.progress).max(1e-6)
    }
}

/// Where a foot really stands, or is going to land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    pub spot: Spot,
    /// Where the flat foot is now, and its ankle.
    pub place: Vec3,
    pub ankle: Vec3,
    /// Where it was asked to be. A foot that is as near its home as the ground allows has no reason to step again.
    pub asked: Vec3,
    /// The rise over the run of the step before this one.
    pub slope: f32,
    /// The factor by which the ground has just lengthened the step.
    pub pace: f32,
    /// Whether it must step, because the body has been carried up and away from it.
    pub is_left_below: bool,
    /// Whether its leg falls short of the ground, even on its toes.
    pub dangles: bool,
    pub is_down: bool,
    /// How far its leg has left it short of where it was put.
    pub hover: f32,
    /// Whether a riser has stopped it from skidding.
    pub is_blocked: bool,
    /// Whether it is rising to clear one.
    pub is_climbing: bool,
    /// Whether it came down among edges, where it cannot skid.
    pub is_among_edges: bool,
}
