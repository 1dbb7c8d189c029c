//! Keeps a joint's coordinates within their limits.
//!
//! A joint that is pressed against a limit is not locked but braked, by as much as lets it just arrive. A lock is on or
//! off, so it would make the pose jump as a goal crosses from one case to the other.

use glam::Vec2;

/// A joint with no room at all would otherwise be infinitely stiff.
const HARDEST_BRAKE: f32 = 1e6;
/// No axis of an oval is shorter than this, so that there is something to divide by.
const THINNEST: f32 = 1e-5;

/// The brake under which a wish that overshoots by `excess` would use up just the `room` that there is.
fn brake(excess: f32, room: f32) -> f32 {
    (1.0 + excess / room.max(f32::MIN_POSITIVE)).min(HARDEST_BRAKE)
}

/// One coordinate between two stops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide {
    pub value: f32,
    least: f32,
    most: f32,
    /// A factor on its stiffness.
    pub brake: f32,
}

impl Slide {
    /// The stops are moved out to include `value`.
    pub const fn new(value: f32, least: f32, most: f32) -> Self {
        Self { value, least: least.min(value), most: most.max(value), brake: 1.0 }
    }

    /// Moves by as much of `step` as it may, and returns that much.
    pub fn advance(&mut self, step: f32) -> f32 {
        let before = self.value;
        self.value = (before + step).max(self.least).min(self.most);
        self.value - before
    }

    /// Sets the brake for the next step, from the one that was `asked` for. `play` counts as extra room.
    pub fn press(&mut self, asked: f32, play: f32) {
        let room = play + if asked > 0.0 { self.most - self.value } else { self.value - self.least };
        self.brake = brake((asked.abs() * self.brake - room).max(0.0), room);
    }
}

/// Four quarters of ellipses about the origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Oval {
    below: Vec2,
    above: Vec2,
}

impl Oval {
    pub fn new([least, most]: [Vec2; 2]) -> Self {
        Self { below: (-least).max(Vec2::splat(THINNEST)), above: most.max(Vec2::splat(THINNEST)) }
    }

    /// The nearest point on its edge, for a point outside it.
    fn edge_near(&self, point: Vec2) -> Option<Vec2> {
        let radii = Vec2::select(point.cmplt(Vec2::ZERO), self.below, self.above);
        if (point / radii).length_squared() <= 1.0 {
            return None;
        }
        // One Newton step on the Lagrange multiplier, from a bound that is exact on the axes.
        let (squares, spread) = (radii * radii, radii * point);
        let mut divisor = squares + (spread.abs() - squares).max_element().max(0.0);
        let unit = spread / divisor;
        divisor += (unit.length() - 1.0) * unit.length_squared() / unit.dot(unit / divisor);
        Some((spread / divisor).normalize_or_zero() * radii)
    }
}

/// Two coordinates within an [`Oval`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Puck {
    pub value: Vec2,
    oval: Oval,
    /// How far the oval has been moved to include the first value.
    shift: Vec2,
    /// Steps are along this unit vector and its perpendicular, each with its own brake.
    pub outward: Vec2,
    pub brakes: Vec2,
}

impl Puck {
    pub fn new(value: Vec2, oval: Oval) -> Self {
        let shift = oval.edge_near(value).map_or(Vec2::ZERO, |edge| value - edge);
        Self { value, oval, shift, outward: Vec2::X, brakes: Vec2::ONE }
    }

    /// Moves by a share of the way to the oval's origin.
    pub fn relax(&mut self, share: f32) {
        self.value = self.value.lerp(self.shift, share);
    }

    /// As [`Slide::advance`].
    pub fn advance(&mut self, step: Vec2) -> Vec2 {
        let (before, free) = (self.value, self.value + self.outward.rotate(step));
        let Some(edge) = self.oval.edge_near(free - self.shift) else {
            self.value = free;
            return step;
        };
        self.value = edge + self.shift;
        Vec2::new(self.outward.dot(self.value - before), self.outward.perp_dot(self.value - before))
    }

    /// As [`Slide::press`].
    pub fn press(&mut self, asked: Vec2, play: f32) {
        let here = self.value - self.shift;
        let wish = here + self.outward.rotate(asked * self.brakes);
        self.brakes = Vec2::ONE;
        let Some(edge) = self.oval.edge_near(wish) else { return };
        let (outward, excess) = (wish - edge).normalize_and_length();
        let room = play + (edge - here).dot(outward).max(0.0);
        // The edge is curved, so pressing on it also resists sliding along it.
        (self.outward, self.brakes) = (outward, Vec2::new(brake(excess, room), brake(excess, edge.length() + play)));
    }
}
