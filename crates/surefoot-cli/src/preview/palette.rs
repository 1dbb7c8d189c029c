//! The colours of a GIF.

use std::collections::BTreeMap;

use color_quant::NeuQuant;

use super::picture::Picture;

/// The index that leaves a pixel as it was. No colour has it.
pub const UNCHANGED: u8 = 0;
const COLOURS: usize = 255;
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
        // By the square root of their area, so that the floor does not take all the colours from the character.
        let weighted = counts.iter().flat_map(|(&colour, count)| std::iter::repeat_n(colour, count.isqrt()));
        let weighted: Vec<[u8; 3]> = weighted.collect();
        // The network learns best from a shuffled list, which a large prime stride gives.
        let shuffled = (0..MOST_SAMPLES as u64).map(|i| weighted[(i * 2_654_435_761 % weighted.len() as u64) as usize]);
        let samples: Vec<u8> = shuffled.flat_map(|[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let learnt = NeuQuant::new(1, COLOURS, &samples).color_map_rgb();
        let colours = [[0; 3]].into_iter().chain(learnt.as_chunks().0.iter().copied()).collect();
        Self { colours, nearest: vec![UNCHANGED; 1 << 24] }
    }

    pub fn colours(&self) -> &[[u8; 3]] {
        &self.colours
    }

    pub fn nearest(&mut self, colour: [u8; 3]) -> u8 {
        let key = u32::from_be_bytes([0, colour[0], colour[1], colour[2]]) as usize;
        if self.nearest[key] == UNCHANGED {
            self.nearest[key] = (1..=u8::MAX).min_by_key(|&index| self.error(index, colour)).unwrap_or(1);
        }
        self.nearest[key]
    }

    /// The squared distance from a colour to an entry.
    pub fn error(&self, index: u8, colour: [u8; 3]) -> u32 {
        self.colours[usize::from(index)].iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}
