//! The usual value of a measure, which a few stray frames do not move.

use crate::math::Order;

/// Of an even number, the greater of the middle two. It is 0 if there are none.
pub(super) fn median(values: impl Iterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

/// The value that has a `share` of the others below it.
pub(super) fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.order_with(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).or(values.last()).copied().unwrap_or(0.0)
}
