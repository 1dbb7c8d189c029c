//! Feet that float under a body with no legs. Legs are made up for the search, and taken out again at the end.

use glam::Vec3;

use super::body::Body;
use super::score::{flat, mismatch};
use super::stumps::{self, MADE_UP};
use crate::math::Transform;
use crate::rig::{Anatomy, LegOverride, RigOverrides};
use crate::skeleton::{Joint, Skeleton};

/// In heights of a foot: its sole is this near to the floor, and the body is at least this far above its top.
const ON_FLOOR: f32 = 0.25;
const MIN_GAP: f32 = 0.25;
/// The two feet are this nearly as far from the joint that they stride under.
const MAX_MISMATCH: f32 = 0.2;

/// A skeleton with a hip and a knee added over each foot, at the end of its list.
pub(super) struct Legged {
    pub skeleton: Skeleton,
    pub overrides: RigOverrides,
    pub feet: [usize; 2],
    /// The joint of the trunk that stands for both hips.
    trunk: usize,
}

impl Legged {
    /// None unless two feet alone are on the floor, with nothing between them and the rest of the skin.
    pub fn new(body: &Body, up: Vec3, overrides: &RigOverrides) -> Option<Self> {
        let floor = body.bones().filter_map(|joint| body.skin(joint)).map(|skin| skin.bottom(up)).reduce(f32::min)?;
        let crown = body.bones().filter_map(|joint| body.skin(joint)).map(|skin| skin.top(up)).reduce(f32::max)?;
        let is_foot = |&joint: &usize| {
            body.branch_skin(joint).filter(|_| body.is_weighted(joint)).is_some_and(|skin| {
                let height = skin.top(up) - skin.bottom(up);
                let is_low = skin.bottom(up) - floor <= ON_FLOOR * height && skin.top(up) < floor.midpoint(crown);
                is_low && height <= flat(skin.size(), up).max_element()
            })
        };
        let low: Vec<usize> = body.bones().filter(is_foot).collect();
        let is_outermost = |&foot: &usize| !low.iter().any(|&other| other != foot && body.carries(other, foot));
        let feet: [usize; 2] = low.iter().copied().filter(is_outermost).collect::<Vec<_>>().try_into().ok()?;
        let top = body.branch_skin(feet[0])?.top(up).max(body.branch_skin(feet[1])?.top(up));
        let clear = top + MIN_GAP * (top - floor);
        let rest_of_body = || body.bones().filter(|&joint| !feet.iter().any(|&foot| body.carries(foot, joint)));
        if rest_of_body().filter_map(|joint| body.skin(joint)).any(|skin| skin.bottom(up) < clear) {
            return None;
        }
        let trunk = rest_of_body().find(|&joint| {
            let is_central = mismatch(body.distance(joint, feet[0]), body.distance(joint, feet[1])) < MAX_MISMATCH;
            is_central && body.is_weighted(joint) && body.at(joint).dot(up) > top
        })?;

        let (mut joints, rest) = (body.skeleton.joints().to_vec(), body.skeleton.rest_matrices());
        let legs = feet.map(|foot| {
            let to_foot = (rest[foot].w_axis - rest[trunk].w_axis).truncate();
            let (hip, drop) = (joints.len(), up * to_foot.dot(up));
            for (parent, step) in [(trunk, to_foot - drop), (hip, 0.5 * drop)] {
                let step = rest[trunk].as_dmat4().inverse().transform_vector3(step.as_dvec3()).as_vec3();
                let name = format!("{MADE_UP}{}", joints.len());
                joints.push(Joint::new(name, Some(parent), Transform::from_translation(step.into())));
            }
            LegOverride { joints: [hip, hip + 1, foot].map(|joint| format!("#{joint}")).into(), ball: None }
        });
        let overrides = RigOverrides { legs: Some(legs.into()), ..overrides.clone() };
        Some(Self { skeleton: Skeleton::new(joints).ok()?, overrides, feet, trunk })
    }

    /// `found` without the added joints. None if no joint is above the trunk to be its pelvis.
    pub fn restore(&self, body: &Body, mut found: Anatomy) -> Option<Anatomy> {
        found.pelvis = body.carrier(&[found.pelvis, body.skeleton.parent(self.trunk)?])?;
        found.legs.iter_mut().for_each(|leg| leg.joints = vec![self.trunk]);
        stumps::strip(found, body.skeleton.len())
    }
}
