//! How far a joint may turn.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use glam::{Mat3, Quat, Vec2, Vec3};

use super::bounds::Oval;
use crate::ik::IkError;
use crate::ik::error::{PARALLEL, require};
use crate::ik::space::checked_rotation;
use crate::math::rotation;

/// At a half turn, swing can no longer be told from twist.
const MOST_SWING: f32 = 170_f32.to_radians();

/// How far a joint may turn from its rest pose: a twist about one axis, then a swing of that axis.
///
/// Axes are in the model space of the rest pose, so a bone's own axes never matter. Angles are radians, right-handed.
///
/// ```
/// use surefoot::ik::Limit;
///
/// let knee = Limit::hinge([1.0, 0.0, 0.0], 0.0..=2.6);
/// let wrist = Limit::cone([1.0, 0.0, 0.0], 1.2, -1.6..=1.6);
/// let hip = Limit::ball([0.0, -1.0, 0.0], [1.0, 0.0, 0.0], -0.8..=0.8, [-2.1..=0.5, -0.5..=0.9]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Limit {
    along: Vec3,
    across: Vec3,
    ranges: [[f32; 2]; 3],
    centre: [f32; 4],
}

impl Limit {
    /// A knee or an elbow: it turns about `axis` alone.
    pub fn hinge(axis: [f32; 3], angles: RangeInclusive<f32>) -> Self {
        Self::cone(axis, 0.0, angles)
    }

    /// A bone that points `along` may swing by `swing` in any direction, up to 170 degrees.
    pub fn cone(along: [f32; 3], swing: f32, twist: RangeInclusive<f32>) -> Self {
        let across = Vec3::from(along).normalize_or(Vec3::X).any_orthonormal_vector();
        Self::ball(along, across.into(), twist, [-swing..=swing, -swing..=swing])
    }

    /// A bone that points `along` may swing about `across`, and about `along × across`, by ranges that include 0. In
    /// the directions between, the edge is a quarter of an ellipse in the tangents of the quarter angles.
    pub fn ball(
        along: [f32; 3],
        across: [f32; 3],
        twist: RangeInclusive<f32>,
        swing: [RangeInclusive<f32>; 2],
    ) -> Self {
        let [first, second] = swing;
        let ranges = [twist, first, second].map(|range| range.into_inner().into());
        Self { along: along.into(), across: across.into(), ranges, centre: Quat::IDENTITY.to_array() }
    }

    /// Measures from the rest pose with this joint turned by a unit quaternion in model space. It gives a shoulder the
    /// same range in a T pose and an A pose.
    pub const fn centred(self, centre: [f32; 4]) -> Self {
        Self { centre, ..self }
    }

    /// The unit axis of twist, which is a hinge's own, and then the two of swing.
    pub fn axes(&self) -> [[f32; 3]; 3] {
        self.basis().to_cols_array_2d()
    }

    /// The least and greatest angles about each of [`Self::axes`].
    pub const fn ranges(&self) -> [[f32; 2]; 3] {
        self.ranges
    }

    /// The turn given to [`Self::centred`].
    pub const fn centre(&self) -> [f32; 4] {
        self.centre
    }

    fn basis(&self) -> Mat3 {
        let along = self.along.normalize_or_zero();
        let across = self.across.normalize_or_zero().reject_from_normalized(along);
        let across = if across.length() > PARALLEL { across.normalize() } else { Vec3::ZERO };
        Mat3::from_cols(along, across, along.cross(across))
    }

    /// For a joint whose frame and whose parent's have these rotations in the rest pose's model space.
    pub(super) fn fitted(&self, parent: Quat, joint: Quat) -> Result<Socket, IkError> {
        let (basis, [[least, most], first, second]) = (self.basis(), self.ranges);
        require(basis.determinant() > 0.5, "a limit's axes", "finite, not zero and not parallel")?;
        require(-PI <= least && least <= most && most <= PI, "a limit's twist", "a range within a half turn of 0")?;
        let is_swing = |[least, most]: [f32; 2]| [-least, most].iter().all(|end| (0.0..=MOST_SWING).contains(end));
        require(is_swing(first) && is_swing(second), "a limit's swing", "a range about 0, within 170 degrees of it")?;
        let (basis, quarter_tan) = (Quat::from_mat3(&basis), |angle: f32| libm::tanf(0.25 * angle));
        let middle = rotation::about(Vec3::X, 0.5 * (least + most));
        let swing = [0, 1].map(|end| Vec2::new(quarter_tan(first[end]), quarter_tan(second[end])));
        Ok(Socket {
            before: rotation::normalized(parent.conjugate() * basis),
            after: rotation::normalized(middle * basis.conjugate() * checked_rotation(self.centre)? * joint),
            twist: quarter_tan(0.5 * (most - least)),
            swing: (swing != [Vec2::ZERO; 2]).then(|| Oval::new(swing)),
        })
    }
}

/// A [`Limit`] on one joint, whose local rotation is `before * swing * twist * after` with the twist about X.
///
/// Angles are held as the tangents of their quarters, which give quaternions without trigonometry and are smooth
/// through a half turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Socket {
    pub before: Quat,
    pub after: Quat,
    /// Either way from 0.
    pub twist: f32,
    pub swing: Option<Oval>,
}
