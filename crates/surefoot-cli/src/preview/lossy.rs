//! GIF's LZW compression, free to choose among indices that look alike.
//!
//! A following camera changes most edges in every frame, so exact compression makes a file about twice the size.

/// Bits in an index.
const INDEX_BITS: u8 = 8;
const CLEAR: u16 = 1 << INDEX_BITS;
const END: u16 = CLEAR + 1;
const MOST_CODES: usize = 4096;
/// No code has this value, since the first ones stand for single indices.
const NONE: u16 = 0;
/// Bounds the search for one string.
const MOST_TRIES: usize = 2048;

/// What a picture allows each of its pixels to be.
pub trait Choices {
    /// How bad it is for a pixel to take an index, or `None` if that would be seen.
    fn cost(&self, pixel: usize, index: u8) -> Option<u32>;
    /// One or two indices that a pixel can always take, the more useful first.
    fn best(&self, pixel: usize) -> [u8; 2];
}

/// A string of indices: an earlier string, and one more.
#[derive(Clone, Copy, Default)]
struct Entry {
    prefix: u16,
    index: u8,
    first_child: u16,
    next_sibling: u16,
}

#[derive(Clone, Copy)]
struct Match {
    code: u16,
    length: usize,
    cost: u32,
}

/// Fills `indices` with what a decoder will see, and returns the image data, starting with the code size.
pub fn compress(choices: &impl Choices, indices: &mut [u8]) -> Vec<u8> {
    let fresh: Vec<Entry> = (0..=END).map(|code| Entry { index: code as u8, ..Entry::default() }).collect();
    let (mut table, mut pending) = (fresh.clone(), Vec::new());
    let mut output = Bits { bytes: vec![INDEX_BITS], held: 0, count: 0 };
    output.write(CLEAR, table.len());
    let (mut pixel, mut previous) = (0, None);
    while pixel < indices.len() {
        let found = longest_match(&table, choices, pixel..indices.len(), &mut pending);
        let mut code = found.code;
        for index in indices[pixel..pixel + found.length].iter_mut().rev() {
            (*index, code) = (table[usize::from(code)].index, table[usize::from(code)].prefix);
        }
        output.write(found.code, table.len() + usize::from(previous.is_some()));
        // As a decoder does: the last string and the first index of this one make a new entry.
        if let Some(prefix) = previous.replace(found.code) {
            let new = table.len() as u16;
            let next_sibling = std::mem::replace(&mut table[usize::from(prefix)].first_child, new);
            table.push(Entry { prefix, index: indices[pixel], first_child: NONE, next_sibling });
        }
        pixel += found.length;
        if table.len() == MOST_CODES - 1 {
            output.write(CLEAR, MOST_CODES);
            table.clone_from(&fresh);
            previous = None;
        }
    }
    output.write(END, table.len() + usize::from(previous.is_some()));
    output.bytes.extend((output.count > 0).then_some(output.held as u8));
    output.bytes
}

/// The longest string in the table that the pixels allow, and of those the closest.
fn longest_match(
    table: &[Entry],
    choices: &impl Choices,
    pixels: std::ops::Range<usize>,
    pending: &mut Vec<Match>,
) -> Match {
    let starts = choices.best(pixels.start).map(|index| Match { code: index.into(), length: 1, cost: 0 });
    let mut best = starts[0];
    pending.clear();
    pending.extend(&starts[..if starts[0].code == starts[1].code { 1 } else { 2 }]);
    for _ in 0..MOST_TRIES {
        let Some(found) = pending.pop() else { break };
        if (found.length, best.cost) > (best.length, found.cost) {
            best = found;
        }
        let mut code = table[usize::from(found.code)].first_child;
        while code != NONE && found.length < pixels.len() {
            let entry = table[usize::from(code)];
            if let Some(cost) = choices.cost(pixels.start + found.length, entry.index) {
                pending.push(Match { code, length: found.length + 1, cost: found.cost + cost });
            }
            code = entry.next_sibling;
        }
    }
    best
}

struct Bits {
    bytes: Vec<u8>,
    held: u32,
    count: u32,
}

impl Bits {
    /// Writes a code with as many bits as it takes to tell so many `codes` apart.
    fn write(&mut self, code: u16, codes: usize) {
        self.held |= u32::from(code) << self.count;
        self.count += (codes - 1).ilog2() + 1;
        while self.count >= 8 {
            self.bytes.push(self.held as u8);
            (self.held, self.count) = (self.held >> 8, self.count - 8);
        }
    }
}
