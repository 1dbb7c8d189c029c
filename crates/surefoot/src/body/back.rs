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
}

impl<'a> Back<'a> {
    /// `bend` is the rotation vector from its hind end to its fore end.
    pub fn new(figure: &'a Figure, bend: Vec3) -> Self {
        let straight = Self { figure, joint_turn: Quat::IDENTITY, realign: Quat::IDENTITY, recentre: Vec3::ZERO };
        if bend == Vec3::ZERO {
            return straight;
        }
        let bent = Self { joint_turn: figure.trunk.joint_turn(bend), ..straight };
        let ends = |back: &Self| [figure.limbs.len() - 2, 0].map(|left| back.hip(left).midpoint(back.hip(left + 1)));
        let ([hind, fore], [rest_hind, rest_fore]) = (ends(&bent), ends(&straight));
        let realign = rotation::between(fore - hind, rest_fore - rest_hind);
        Self { realign, recentre: rest_hind.midpoint(rest_fore) - realign * hind.midpoint(fore), ..bent }
    }

    /// From the middle of the hips, along the trunk's own axes.
    pub fn hip(&self, leg: usize) -> Vec3 {
        self.carried(self.figure.trunk.bent(leg, self.figure.stance.homes[leg].hip, self.joint_turn))
    }

    /// Where a point goes that the pelvis carries.
    pub fn carried(&self, point: Vec3) -> Vec3 {
        self.realign * point + self.recentre
    }

    /// The turn of the pelvis within the trunk.
    pub fn pelvis_turn(&self) -> Quat {
        self.realign
    }
}
