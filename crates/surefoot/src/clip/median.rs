//! The usual value of a measure, which a few stray frames do not move.

use crate::math::Order;

/// Of an even number, the greater of the middle two. It is 0 if there are none.
pub(super) fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.order_with(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
