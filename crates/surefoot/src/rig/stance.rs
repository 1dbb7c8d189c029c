//! Where hips and feet belong when the character stands and walks. Rest poses are made for modelling, not standing.

use glam::Vec3;

use super::{Build, Limb, Trunk};
use crate::math::curve::mix;
use crate::math::level;

/// The share of its length at which a leg stands at ease: 11 degrees at the knee.
const EASY_REACH: f32 = 0.9955;
/// A model whose hips are farther than this from its origin is moved over the root.
const MOST_OFF_CENTRE: f32 = 0.15;
/// The least room under a belly, standing and walking.
const BELLY_ROOM: (f32, f32) = (0.04, 0.08);
/// An animal's feet come this share of the way in toward the midline when it walks, unless its legs sprawl.
const TRACKING: f32 = 0.4;
/// An ankle this far out from under its hip belongs to a leg that is splayed by design.
const SPLAY: f32 = 0.3;
/// How much of the way a knee that is bent at rest straightens: to stand, to walk, and to lift a belly.
const STANDING_STRAIGHTNESS: f32 = 0.25;
const WALKING_STRAIGHTNESS: f32 = 0.6;
const LIFTING_STRAIGHTNESS: f32 = 0.5;
/// On two legs that do not stand upright, the hips walk at least this share of the legs' length over the ankles.
const MIN_WALKING_DROP: f32 = 0.65;
/// A person stands with the ankles between these distances outside the hips, and ahead of them, and with the toes
/// turned out between these angles.
const OUTSIDE_HIP: (f32, f32) = (0.01, 0.04);
const AHEAD_OF_HIP: (f32, f32) = (-0.06, -0.015);
const TOE_OUT: (f32, f32) = (0.1, 0.2);
/// They walk with the ankles this far inside the hips, and stand at least this much wider than they can walk.
const INSIDE_HIP: f32 = 0.02;
const STANDING_ROOM: f32 = 0.005;
/// The least distance from the midline to the inside of a foot, and to an ankle.
const MIDLINE_GAP: f32 = 0.018;
const LEAST_TRACK: f32 = 0.065;

/// People who sprint and cut get their ankles this far apart.
const MAX_SPREAD: f32 = 1.12;

/// One leg's part of the stance, relative to the point on the ground under the hips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Home {
    /// From the middle of the hips to this hip.
    pub hip: Vec3,
    /// The ground under the ankle.
    pub standing: Vec3,
    /// Its x when walking, which is nearer the midline.
    pub track: f32,
    /// How near the midline the ankle can come before the feet touch.
    pub least_track: f32,
    pub yaw: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Stance {
    /// The middle of the hips in the rest pose.
    pub rest_hips: Vec3,
    /// The point on the ground under the hips, from the root.
    pub centre: Vec3,
    /// The height of the hips when standing, and at the top of a walking step.
    pub standing_height: f32,
    pub walking_height: f32,
    /// The farthest apart that the ankles of a pair get.
    pub max_spread: f32,
    pub homes: Vec<Home>,
}

impl Stance {
    /// `limbs` come in pairs, left then right.
    pub(super) fn new(limbs: &[Limb], trunk: &Trunk) -> Self {
        let rest_hips = limbs.iter().map(|limb| limb.rest_hip).sum::<Vec3>() / limbs.len() as f32;
        let upright = trunk.build == Build::Upright
            && limbs.iter().all(|limb| (limb.rest_ankle.x - limb.rest_hip.x).abs() < SPLAY);
        let homes: Vec<Home> = limbs
            .chunks(2)
            .flat_map(|pair| pair.iter().map(move |limb| home(limb, pair, rest_hips, upright)))
            .collect();
        // A knee that is bent at rest is part of the character's look; it straightens only part of the way to walk.
        let height = |straightening: f32| {
            let heights = limbs.iter().zip(&homes).map(|(limb, home)| {
                let easy = EASY_REACH * limb.length;
                let reach = mix(limb.rest_hip.distance(limb.rest_ankle).min(easy), easy, straightening);
                let drop = (reach * reach - level(home.standing - home.hip).length_squared()).max(0.0).sqrt();
                limb.shape.rocker.ankle_height + drop - home.hip.y
            });
            heights.fold(f32::INFINITY, f32::min)
        };
        // Any other body stands as it was modelled, on its lowest foot, if all its legs reach that far.
        let modelled = limbs.iter().map(|limb| rest_hips.y - limb.rest_ankle.y + limb.shape.rocker.ankle_height);
        let modelled = modelled.fold(0.0, f32::max).min(height(1.0));
        let belly = trunk.belly.iter().map(|point| -point.y).fold(f32::NEG_INFINITY, f32::max);
        let off_belly = |room: f32| modelled.max((belly + room).min(height(LIFTING_STRAIGHTNESS)));
        // A leg that is modelled deeply folded has no room to lift its foot, so the body rises to walk.
        let unfolded = limbs.iter().filter(|limb| limbs.len() == 2 && !limb.sprawls);
        let unfolded = unfolded.map(|limb| MIN_WALKING_DROP * limb.length + limb.shape.rocker.ankle_height);
        let walking_height = off_belly(BELLY_ROOM.1).max(unfolded.reduce(f32::min).unwrap_or(0.0));
        let centre = level(rest_hips);
        Self {
            rest_hips,
            centre: if centre.length() < MOST_OFF_CENTRE || !upright { centre } else { Vec3::ZERO },
            standing_height: if upright { height(STANDING_STRAIGHTNESS) } else { off_belly(BELLY_ROOM.0) },
            walking_height: if upright { height(WALKING_STRAIGHTNESS) } else { walking_height },
            max_spread: MAX_SPREAD,
            homes,
        }
    }
}

/// The two legs of a pair get mirrored homes, even if the rest pose is in mid-stride.
fn home(limb: &Limb, pair: &[Limb], rest_hips: Vec3, upright: bool) -> Home {
    let mean = |value: &dyn Fn(&Limb) -> f32| pair.iter().map(value).sum::<f32>() / pair.len() as f32;
    let hip = limb.rest_hip - rest_hips;
    let mut width = mean(&|limb| (limb.rest_ankle.x - rest_hips.x) * limb.side);
    let mut ahead = mean(&|limb| limb.rest_ankle.z - rest_hips.z);
    let mut toe_out = mean(&|limb| limb.shape.rest_yaw * limb.side);
    let inside = mean(&|limb| limb.shape.half_size().x - limb.shape.centre().x * limb.side);
    let least_track = (inside + MIDLINE_GAP).max(LEAST_TRACK);
    let mut track = if limb.sprawls { width } else { mix(width, least_track.min(width), TRACKING) };
    if upright {
        let hip_width = hip.x.abs();
        width = width.clamp(hip_width + OUTSIDE_HIP.0, hip_width + OUTSIDE_HIP.1).max(least_track + STANDING_ROOM);
        track = (hip_width - INSIDE_HIP).max(least_track);
        ahead = ahead.clamp(AHEAD_OF_HIP.0, AHEAD_OF_HIP.1);
        toe_out = toe_out.clamp(TOE_OUT.0, TOE_OUT.1);
    }
    Home {
        hip,
        standing: Vec3::new(width * limb.side, 0.0, ahead),
        track: track * limb.side,
        least_track,
        yaw: toe_out * limb.side,
    }
}
