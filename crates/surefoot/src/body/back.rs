//! Places a trunk so that every hip is known before any joint is turned.

use glam::{Quat, Vec3};

use crate::math::rotation;
use crate::rig::Figure;

/// The shape of a back that bends between hips that stay in line.
#[derive(Clone, Copy)]
pub(super) struct Back<'a> {
    figure: &'a Figure,
    /// The turn of each of its joints.
    joint_turn: Quat,
    /// The turn of the pelvis and the shift that bring the fore and hind hips back on to their line.
    realign: Quat,
    recentre: Vec3,
    is_bent: bool,
}

impl<'a> Back<'a> {
    /// `bend` is the rotation vector from its hind end to its fore end.
    #[inline(always)]
    pub fn new(figure: &'a Figure, bend: Vec3) -> Self {
        let straight =
            Self { figure, joint_turn: Quat::IDENTITY, realign: Quat::IDENTITY, recentre: Vec3::ZERO, is_bent: false };
        if bend == Vec3::ZERO {
            return straight;
        }
        straight.bent(bend)
    }

    #[inline(never)]
    fn bent(self, bend: Vec3) -> Self {
        let (figure, straight) = (self.figure, self);
        let bent = Self { joint_turn: figure.trunk.joint_turn(bend), is_bent: true, ..straight };
        let ends = |back: &Self| [figure.limbs.len() - 2, 0].map(|left| back.hip(left).midpoint(back.hip(left + 1)));
        let ([hind, fore], [rest_hind, rest_fore]) = (ends(&bent), ends(&straight));
        let realign = rotation::between(fore - hind, rest_fore - rest_hind);
        Self { realign, recentre: rest_hind.midpoint(rest_fore) - realign * hind.midpoint(fore), ..bent }
    }

    /// From the middle of the hips, along the trunk's own axes.
    #[inline(always)]
    pub fn hip(&self, leg: usize) -> Vec3 {
        let hip = self.figure.stance.homes[leg].hip;
        if self.is_bent { self.carried(self.figure.trunk.bent(leg, hip, self.joint_turn)) } else { hip }
    }

    /// Where a point goes that the pelvis carries.
    #[inline(always)]
    pub fn carried(&self, point: Vec3) -> Vec3 {
        if self.is_bent { self.realign * point + self.recentre } else { point }
    }

    /// The turn of the pelvis within the trunk.
    pub fn pelvis_turn(&self) -> Quat {
        self.realign
    }
}
