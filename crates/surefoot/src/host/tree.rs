//! A tree of boxes over numbered slots, any of which can move.

use glam::DVec3;

use crate::math::Order;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    pub fn around(centre: DVec3, half: DVec3) -> Self {
        Self { low: centre - half, high: centre + half }
    }

    pub fn and(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn meets(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }

    pub fn centre(&self) -> DVec3 {
        self.low.midpoint(self.high)
    }
}

/// Node 1 is the root, node `n` is over `2n` and `2n + 1`, and the second half are the slots. It is right for slots in
/// any order, and quick for those in the order of [`arrange`].
#[derive(Clone, Debug, Default)]
pub(super) struct Tree(Vec<Bounds>);

impl Tree {
    pub fn new(slots: &[Bounds]) -> Self {
        let room = slots.len().next_power_of_two();
        let mut nodes = vec![Bounds::EMPTY; 2 * room];
        nodes[room..][..slots.len()].copy_from_slice(slots);
        (1..room).rev().for_each(|node| nodes[node] = nodes[2 * node].and(nodes[2 * node + 1]));
        Self(nodes)
    }

    pub fn room(&self) -> usize {
        self.0.len() / 2
    }

    pub fn set(&mut self, slot: usize, bounds: Bounds) {
        let mut node = self.room() + slot;
        self.0[node] = bounds;
        while node > 1 {
            node /= 2;
            self.0[node] = self.0[2 * node].and(self.0[2 * node + 1]);
        }
    }

    /// Passes `visit` each slot whose box meets `reach`.
    pub fn search(&self, reach: &Bounds, mut visit: impl FnMut(usize)) {
        let (mut node, room) = (usize::from(!self.0.is_empty()), self.room());
        while node > 0 {
            let is_met = self.0[node].meets(reach);
            if is_met && node < room {
                node *= 2;
                continue;
            }
            if is_met {
                visit(node - room);
            }
            // Up past the second children, and on to the next.
            node >>= node.trailing_ones();
            node += usize::from(node > 0);
        }
    }
}

/// Orders items so that those under each node of a tree are near one another.
pub(super) fn arrange<T>(items: &mut [T], centre: &dyn Fn(&T) -> DVec3) {
    if items.len() > 2 {
        let spread = items.iter().fold(Bounds::EMPTY, |all, item| all.and(Bounds::around(centre(item), DVec3::ZERO)));
        let axis = (spread.high - spread.low).max_position();
        items.order_with(|one, other| centre(one)[axis].total_cmp(&centre(other)[axis]));
        let (first, second) = items.split_at_mut(items.len().next_power_of_two() / 2);
        arrange(first, centre);
        arrange(second, centre);
    }
}
