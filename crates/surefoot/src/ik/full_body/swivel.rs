//! The ways in which one joint turns.

use glam::{Mat3A, Quat, Vec2, Vec3A, Vec3Swizzles};

use super::bounds::{Puck, Slide};
use super::limit::Socket;
use crate::math::rotation;

/// A joint's rotation, in coordinates that suit its limit. Its steps are up to three angles about [`Self::axes`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Swivel {
    Fixed,
    Free,
    /// `before` includes any swing that the input pose has.
    Hinge {
        before: Quat,
        twist: Slide,
        after: Quat,
    },
    Ball {
        before: Quat,
        swing: Puck,
        twist: Slide,
        after: Quat,
    },
}

/// A [`Swivel`]'s coordinates or a change in them, and its brakes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// Twist and swing; or for a joint with no limit, as from [`to_tangents`].
    values: Vec3A,
    brakes: Vec3A,
    outward: Vec2,
}

impl Place {
    pub const ZERO: Self = Self { values: Vec3A::ZERO, brakes: Vec3A::ONE, outward: Vec2::X };
}

impl Swivel {
    /// The limit is widened to include `local`.
    pub fn within(socket: &Socket, local: Quat) -> Self {
        let Socket { before, after, .. } = *socket;
        let turn = before.conjugate() * local * after.conjugate();
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let (half_twist, unswung) = Vec2::new(turn.w, turn.x).normalize_and_length();
        let swing = turn * Quat::from_xyzw(-half_twist.y, 0.0, 0.0, half_twist.x);
        let twist = Slide::new(half_twist.y / (1.0 + half_twist.x), -socket.twist, socket.twist);
        match socket.swing {
            None => Self::Hinge { before: before * swing, twist, after },
            Some(oval) => {
                let swing = Puck::new(Vec2::new(swing.y, swing.z) / (1.0 + unswung), oval);
                Self::Ball { before, swing, twist, after }
            }
        }
    }

    /// Turns `local` by a share of the way to the middle of the limit.
    pub fn relax(&mut self, local: &mut Quat, share: f32) {
        match self {
            Self::Fixed | Self::Free => return,
            Self::Hinge { twist, .. } => twist.value *= 1.0 - share,
            Self::Ball { swing, twist, .. } => {
                swing.relax(share);
                twist.value *= 1.0 - share;
            }
        }
        self.write(local);
    }

    pub fn place(&self, local: Quat) -> Place {
        match self {
            Self::Fixed => Place::ZERO,
            Self::Free => Place { values: to_tangents(local), ..Place::ZERO },
            Self::Hinge { twist, .. } => {
                Place { values: Vec3A::X * twist.value, brakes: Vec3A::ONE.with_x(twist.brake), ..Place::ZERO }
            }
            Self::Ball { swing, twist, .. } => Place {
                values: Vec3A::new(twist.value, swing.value.x, swing.value.y),
                brakes: Vec3A::new(twist.brake, swing.brakes.x, swing.brakes.y),
                outward: swing.outward,
            },
        }
    }

    /// How it has moved since it was at `start`.
    pub fn change(&self, local: Quat, start: &Place) -> Place {
        let now = self.place(local);
        let values = match self {
            Self::Free => to_tangents(local * from_tangents(start.values).conjugate()),
            _ => now.values - start.values,
        };
        Place { values, ..now }
    }

    /// Turns `local` by a `share` of the way to where a `change` takes `start`, as far as the limit allows.
    pub fn resume(&mut self, local: &mut Quat, start: &Place, change: &Place, share: f32) {
        let step = (start.values + change.values - self.place(*local).values) * share;
        if let Self::Hinge { twist, .. } | Self::Ball { twist, .. } = self {
            twist.advance(step.x);
            twist.brake = change.brakes.x;
        }
        match self {
            Self::Free => *local = from_tangents(change.values * share) * *local,
            Self::Ball { swing, .. } => {
                swing.outward = Vec2::X;
                swing.advance(step.yz());
                (swing.outward, swing.brakes) = (change.outward, change.brakes.yz());
            }
            Self::Fixed | Self::Hinge { .. } => {}
        }
        self.write(local);
    }

    #[inline(always)]
    fn write(&self, local: &mut Quat) {
        let twisted = |twist: &Slide| from_tangents(Vec3A::new(twist.value, 0.0, 0.0));
        match self {
            Self::Fixed | Self::Free => {}
            Self::Hinge { before, twist, after } => *local = *before * twisted(twist) * *after,
            Self::Ball { before, swing, twist, after } => {
                let swung = from_tangents(Vec3A::new(0.0, swing.value.x, swing.value.y));
                *local = (*before * swung) * (twisted(twist) * *after);
            }
        }
    }

    pub const fn freedoms(&self) -> usize {
        match self {
            Self::Fixed => 0,
            Self::Hinge { .. } => 1,
            Self::Free | Self::Ball { .. } => 3,
        }
    }

    /// The unit axes that it now turns about, under a parent of this rotation, and the brake on each.
    pub fn axes(&self, parent: Quat) -> ([Vec3A; 3], Vec3A) {
        match self {
            Self::Fixed => (Vec3A::AXES, Vec3A::ONE),
            Self::Free => (Vec3A::AXES.map(|axis| parent * axis), Vec3A::ONE),
            Self::Hinge { before, twist, .. } => ([parent * *before * Vec3A::X; 3], Vec3A::splat(twist.brake)),
            Self::Ball { before, swing, twist, .. } => {
                // Swing's own axes are carried halfway round with the bone.
                let half = rotation::normalized(Quat::from_xyzw(0.0, swing.value.x, swing.value.y, 1.0));
                let halfway = Mat3A::from_quat(parent * *before * half);
                let across = |way: Vec2| halfway.y_axis * way.x + halfway.z_axis * way.y;
                let sine = 2.0 * half.w * Vec2::new(half.z, -half.y);
                let along = halfway.x_axis * (2.0 * half.w * half.w - 1.0) + across(sine);
                let brakes = Vec3A::new(twist.brake, swing.brakes.x, swing.brakes.y);
                ([along, across(swing.outward), across(swing.outward.perp())], brakes)
            }
        }
    }

    /// Turns `local` by as much of `step` as the limit allows, and returns that much. It then brakes for the step that
    /// was `asked` for, with `play` radians of extra room.
    pub fn advance(&mut self, local: &mut Quat, step: Vec3A, asked: Vec3A, play: f32) -> Vec3A {
        let advance_twist = |twist: &mut Slide| {
            let rate = 0.25 * (1.0 + twist.value * twist.value);
            let taken = twist.advance(step.x * rate) / rate;
            twist.press(asked.x * rate, play * rate);
            taken
        };
        let taken = match self {
            Self::Fixed => Vec3A::ZERO,
            Self::Free => {
                *local = from_tangents(0.25 * step) * *local;
                step
            }
            Self::Hinge { twist, .. } => Vec3A::new(advance_twist(twist), 0.0, 0.0),
            Self::Ball { swing, twist, .. } => {
                let rate = 0.25 * (1.0 + swing.value.length_squared());
                let swung = swing.advance(Vec2::new(step.y, step.z) * rate) / rate;
                swing.press(Vec2::new(asked.y, asked.z) * rate, play * rate);
                Vec3A::new(advance_twist(twist), swung.x, swung.y)
            }
        };
        self.write(local);
        taken
    }
}

/// The turn about `tangents` whose quarter angle has that length as its tangent.
pub(super) fn from_tangents(tangents: Vec3A) -> Quat {
    let square = tangents.length_squared();
    Quat::from_vec4((tangents + tangents).extend(1.0 - square) / (1.0 + square))
}

/// The inverse of [`from_tangents`], the shorter way round.
pub(super) fn to_tangents(turn: Quat) -> Vec3A {
    Vec3A::from_vec4(turn.into()) / (turn.w + turn.w.signum())
}
