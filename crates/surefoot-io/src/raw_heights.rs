//! Heights with no header. Their type and their rows are those that make the smoothest ground.

use std::path::Path;

use crate::error::{Result, refuse};

/// A reading must be this many times as smooth as the usual one: with the high byte first, as floats, as an oblong of
/// the shape that the map is to have, and as any other oblong.
const BIG_ENDIAN: f64 = 2.0;
const FLOAT: f64 = 1.5;
const FITTING_OBLONG: f64 = 1.35;
const OTHER_OBLONG: f64 = 3.0;
/// No map is more times as long as it is wide, and shapes within this factor of each other are one.
const MAX_ASPECT: usize = 16;
const SAME_SHAPE: f64 = 1.05;
/// Neighbours that differ by this share of the heights' spread are noise: unrelated numbers differ by 1.4 of it.
const NOISE: f64 = 0.9;
/// Fewer heights than these cannot show their rows, and cannot be told from noise.
const MIN_FOR_ROWS: usize = 64;
const MIN_FOR_NOISE: usize = 1024;
/// Places at which a reading is tried.
const PROBES: usize = 20_000;
/// Other numbers that are read as floats are nearly always outside these, if they are not zero.
const LIKELY_FLOATS: std::ops::Range<f64> = 1e-20..1e5;

#[derive(Clone, Copy, PartialEq)]
pub enum Sample {
    Byte,
    Short,
    Float,
}

impl Sample {
    pub fn bytes(self) -> usize {
        match self {
            Self::Byte => 1,
            Self::Short => 2,
            Self::Float => 4,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub sample: Sample,
    pub is_big_endian: bool,
    pub columns: usize,
    pub rows: usize,
}

/// The mean difference between neighbours, as a share of the mean distance of a height from the mean.
#[derive(Clone, Copy)]
struct Roughness {
    along: f64,
    across: f64,
}

impl Layout {
    /// `aspect` is the map's width over its depth, if that is known.
    pub fn of(path: &Path, raw: &[u8], aspect: Option<f64>) -> Result<Self> {
        let samples: &[Sample] = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "r8" => &[Sample::Byte],
            "r16" => &[Sample::Short],
            "r32" => &[Sample::Float],
            _ => &[Sample::Byte, Sample::Short, Sample::Float],
        };
        let layouts = samples.iter().flat_map(|&sample| Self::all(sample, raw.len()));
        let shorts_are_big_endian = has_high_bytes_first(raw);
        let layouts =
            layouts.filter(|layout| layout.sample != Sample::Short || layout.is_big_endian == shorts_are_big_endian);
        let tried = layouts.filter_map(|layout| Some((layout, layout.roughness(raw)?)));
        let cost = |&(layout, Roughness { along, across }): &(Self, Roughness)| {
            (along + across + f64::EPSILON) * layout.oddness(aspect)
        };
        match tried.min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            None => refuse!(
                "has {} bytes, which are not a square or an oblong of 8-bit, 16-bit or float heights; save it as PNG",
                raw.len()
            ),
            Some((layout, Roughness { along, across }))
                if layout.count() >= MIN_FOR_NOISE && along.max(across) > NOISE =>
            {
                refuse!("is noise as 8-bit, 16-bit or float heights in rows of any length; save it as PNG")
            }
            Some((layout, _)) => Ok(layout),
        }
    }

    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    /// The number as it is stored.
    pub fn height(self, raw: &[u8], index: usize) -> f64 {
        let bytes = raw[index * self.sample.bytes()..][..self.sample.bytes()].iter();
        let push = |sum: u32, &byte: &u8| sum << 8 | u32::from(byte);
        let bits = if self.is_big_endian { bytes.fold(0, push) } else { bytes.rev().fold(0, push) };
        if self.sample == Sample::Float { f32::from_bits(bits).into() } else { bits.into() }
    }

    fn all(sample: Sample, length: usize) -> Vec<Self> {
        let (count, mut layouts) = (length / sample.bytes(), Vec::new());
        for short in (2..=count.isqrt()).filter(|&side| length.is_multiple_of(side * sample.bytes())) {
            let long = count / short;
            if long > MAX_ASPECT * short || (long != short && count < MIN_FOR_ROWS) {
                continue;
            }
            for is_big_endian in [false, true] {
                layouts.extend([[long, short], [short, long]].map(|[columns, rows]| Self {
                    sample,
                    is_big_endian,
                    columns,
                    rows,
                }));
            }
        }
        layouts
    }

    fn oddness(self, aspect: Option<f64>) -> f64 {
        let misfit = aspect.map(|aspect| aspect * self.rows as f64 / self.columns as f64);
        let shape = match misfit {
            _ if self.columns == self.rows => 1.0,
            Some(misfit) if misfit.max(misfit.recip()) < SAME_SHAPE => FITTING_OBLONG,
            _ => OTHER_OBLONG,
        };
        if self.sample == Sample::Float { shape * FLOAT } else { shape }
    }

    /// None if the numbers cannot be heights.
    fn roughness(self, raw: &[u8]) -> Option<Roughness> {
        // An odd step does not keep to the same few columns.
        let probes = (0..self.count()).step_by((self.count() / PROBES) | 1);
        let height = |index: usize| self.height(raw, index);
        if !probes.clone().map(height).all(|height| height == 0.0 || LIKELY_FLOATS.contains(&height.abs())) {
            return None;
        }
        let mean = |values: &mut dyn Iterator<Item = f64>| {
            let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            sum / f64::max(count, 1.0)
        };
        let level = mean(&mut probes.clone().map(height));
        let spread = mean(&mut probes.clone().map(|index| (height(index) - level).abs())).max(f64::MIN_POSITIVE);
        let step = |by: usize| move |index: usize| (height(index) - height(index - by)).abs();
        let along = mean(&mut probes.clone().filter(|index| index % self.columns > 0).map(step(1)));
        let across = mean(&mut probes.filter(|&index| index >= self.columns).map(step(self.columns)));
        (along + across).is_finite().then_some(Roughness { along: along / spread, across: across / spread })
    }
}

/// Of 16-bit heights. Editors offer both byte orders, and the wrong one turns hills into noise.
fn has_high_bytes_first(raw: &[u8]) -> bool {
    let roughness = |height: fn([u8; 2]) -> u16| -> f64 {
        raw.as_chunks().0.windows(2).map(|pair| f64::from(height(pair[0]).abs_diff(height(pair[1])))).sum()
    };
    // Heights that were widened from 8 bits have no low byte, and would only look flatter.
    let has_low_bytes = raw.iter().step_by(2).any(|&byte| byte != 0);
    has_low_bytes && roughness(u16::from_be_bytes) * BIG_ENDIAN < roughness(u16::from_le_bytes)
}
