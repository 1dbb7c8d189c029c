//! Sorting that is compiled once. The standard library's sort is compiled again for each closure, and thirty of those
//! weigh on a web page.

use std::cmp::Ordering;

/// Stable sorts, for the work of loading. They allocate.
pub(crate) trait Order<T> {
    fn order_with(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// From the least measure to the greatest.
    fn order_by(&mut self, measure: impl Fn(&T) -> f32) {
        self.order_with(|a, b| measure(a).total_cmp(&measure(b)));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_with(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_with(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

/// The exchanges that sort `count` items, which are compared by their indices.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

/// Indices, grouped by a word. It does the work of a map with the one sort.
pub(crate) struct Groups(Vec<(String, usize)>);

impl Groups {
    pub fn new(mut entries: Vec<(String, usize)>) -> Self {
        entries.order_with(Ord::cmp);
        entries.dedup();
        Self(entries)
    }

    /// In rising order, each once.
    pub fn get(&self, word: &str) -> impl ExactSizeIterator<Item = usize> + use<'_> {
        let rest = &self.0[self.0.partition_point(|(own, _)| own.as_str() < word)..];
        rest[..rest.partition_point(|(own, _)| own == word)].iter().map(|&(_, index)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_orders_as_the_stable_sort_does() {
        for count in 0..60_usize {
            let mut items: Vec<_> = (0..count).map(|index| ((index * index + 3 * count) % 11, index)).collect();
            let mut sorted = items.clone();
            sorted.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert_eq!(items, sorted);
        }
    }
}
