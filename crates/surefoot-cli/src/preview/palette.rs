//! The colours of a GIF.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use color_quant::NeuQuant;

use super::picture::Picture;

/// The index that leaves a pixel as it was. No colour has it.
pub const UNCHANGED: u8 = 0;
/// The most colours that are taken exactly because they cover much of the picture. They keep fog free of bands.
const BROAD_COLOURS: usize = 40;
/// The squared distance within which two broad colours are one.
const BROAD_SPACING: u32 = 3;
/// The colours that are learnt from the rest. Twice as many look the same, and make the file a tenth larger.
const LEARNT_COLOURS: usize = 104;
/// The most samples from which the colours are learnt.
const MOST_SAMPLES: usize = 300_000;

/// One set of colours for a whole film, so that nothing flickers.
pub struct Palette {
    colours: Vec<[u8; 3]>,
    /// The nearest index to each of the 2²⁴ colours, or [`UNCHANGED`] until it is first asked for.
    nearest: Vec<u8>,
}

impl Palette {
    pub fn of(pictures: &[Picture]) -> Self {
        let mut counts = BTreeMap::new();
        for run in pictures.iter().flat_map(|picture| picture.chunk_by(|a, b| a == b)) {
            *counts.entry(run[0]).or_insert(0) += run.len();
        }
        let mut counts: Vec<([u8; 3], usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let is_among = |colours: &[[u8; 3]], colour| colours.iter().any(|&c| distance(c, colour) < BROAD_SPACING);
        let mut broad = Vec::new();
        for &(colour, _) in &counts {
            if broad.len() < BROAD_COLOURS && !is_among(&broad, colour) {
                broad.push(colour);
            }
        }
        // By the square root of their area, so that the scenery does not take all the colours from the character.
        let weight = |colour, count: usize| if is_among(&broad, colour) { 1 } else { count.isqrt() };
        let weighted = counts.iter().flat_map(|&(colour, count)| std::iter::repeat_n(colour, weight(colour, count)));
        let weighted: Vec<[u8; 3]> = weighted.collect();
        // The network learns best from a shuffled list, which a large prime stride gives.
        let shuffled = (0..MOST_SAMPLES as u64).map(|i| weighted[(i * 2_654_435_761 % weighted.len() as u64) as usize]);
        let samples: Vec<u8> = shuffled.flat_map(|[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let learnt = NeuQuant::new(1, LEARNT_COLOURS, &samples).color_map_rgb();
        let colours = [[0; 3]].into_iter().chain(broad).chain(learnt.as_chunks().0.iter().copied()).collect();
        Self { colours, nearest: vec![UNCHANGED; 1 << 24] }
    }

    pub fn colours(&self) -> &[[u8; 3]] {
        &self.colours
    }

    pub fn nearest(&mut self, colour: [u8; 3]) -> u8 {
        let key = u32::from_be_bytes([0, colour[0], colour[1], colour[2]]) as usize;
        if self.nearest[key] == UNCHANGED {
            let indices = 1..self.colours.len() as u8;
            self.nearest[key] = indices.min_by_key(|&index| self.error(index, colour)).unwrap_or(1);
        }
        self.nearest[key]
    }

    /// The squared distance from a colour to an entry.
    pub fn error(&self, index: u8, colour: [u8; 3]) -> u32 {
        distance(self.colours[usize::from(index)], colour)
    }
}

/// The squared distance between two colours. The eye minds an error in green most, and one in blue least.
pub fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    let squared = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    (4 * squared(0) + 7 * squared(1) + squared(2)) / 4
}
