//! A picture of heights as terrain.

use std::io::Cursor;

use png::{BitDepth, Decoder, Transformations};
use surefoot_scenes::Terrain;

use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::source::Log;

/// A raw file is read with its low bytes first, unless that is this many times as rough as the other way.
const NOISE: u64 = 2;

/// `size` is the metres along X, from black to white, and along Z.
pub fn terrain(picture: &Picture, size: Option<[f64; 3]>, log: &mut Log) -> Result<Terrain> {
    let Some(size @ [width, height, depth]) = size else {
        refuse!("is a heightmap, which needs its width, height and depth in metres (--heightmap-size 40x3x40)");
    };
    if !(size.iter().all(|length| length.is_finite()) && width > 0.0 && height >= 0.0 && depth > 0.0) {
        refuse!("a heightmap cannot be {width} by {height} by {depth} metres");
    }
    if picture.columns < 2 || picture.rows < 2 {
        refuse!("is {} by {} pixels, and a heightmap needs 2 by 2", picture.columns, picture.rows);
    }
    let cells = |pixels: usize, step: usize| (pixels - 1).div_ceil(step);
    let fits = |&step: &usize| 2 * cells(picture.columns, step) * cells(picture.rows, step) <= limits::ELEMENTS;
    let step = (1..).find(fits).unwrap_or(1);
    let [columns, rows] = [picture.columns, picture.rows].map(|pixels| cells(pixels, step) + 1);
    if step > 1 {
        let limit = limits::ELEMENTS;
        log.notes.push(format!("is thinned to {columns} by {rows} heights, to stay within {limit} triangles"));
    }
    let (mut points, mut is_grey) = (Vec::with_capacity(columns * rows), true);
    let across = |pixel: usize, count: usize| pixel as f64 / (count - 1) as f64 - 0.5;
    for row in (0..rows).map(|row| (row * step).min(picture.rows - 1)) {
        for column in (0..columns).map(|column| (column * step).min(picture.columns - 1)) {
            let [red, green, blue] = picture.colour(column, row);
            is_grey &= red == green && green == blue;
            let level = (red + green + blue) / (3.0 * f64::from(u16::MAX));
            points.push([across(column, picture.columns) * width, level * height, across(row, picture.rows) * depth]);
        }
    }
    if !is_grey {
        log.notes.push("is in colour, so each height is the mean of red, green and blue".to_owned());
    }
    let mut triangles = Vec::with_capacity(2 * (columns - 1) * (rows - 1));
    for corner in (0..columns * (rows - 1)).filter(|point| point % columns < columns - 1) {
        let (near, far) = (corner as u32, (corner + columns) as u32);
        triangles.extend([[near, far, far + 1], [near, far + 1, near + 1]]);
    }
    Ok(Terrain::new(points, triangles))
}

pub struct Picture {
    columns: usize,
    rows: usize,
    /// In a pixel, alpha included.
    samples: usize,
    sample_bytes: usize,
    /// Row by row, with the high byte of a sample first.
    bytes: Vec<u8>,
}

impl Picture {
    pub fn png(png: &[u8]) -> Result<Self> {
        let broken = |error| Error::new(error).within("is a broken PNG");
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::EXPAND);
        let mut reader = decoder.read_info().map_err(broken)?;
        let length = reader.output_buffer_size().unwrap_or(usize::MAX);
        limits::check(length, limits::FILE_BYTES, "bytes of pixels")?;
        let mut bytes = vec![0; length];
        let frame = reader.next_frame(&mut bytes).map_err(broken)?;
        let (columns, rows) = (frame.width as usize, frame.height as usize);
        let sample_bytes = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
        Ok(Self { columns, rows, samples: frame.color_type.samples(), sample_bytes, bytes })
    }

    /// A square of bare samples. No square number is twice another, so the length tells 8 bits from 16.
    pub fn raw(raw: &[u8], log: &mut Log) -> Result<Self> {
        let shapes = [1, 2].map(|sample_bytes| (sample_bytes, (raw.len() / sample_bytes).isqrt()));
        let Some((sample_bytes, side)) = shapes.into_iter().find(|(size, side)| size * side * side == raw.len()) else {
            refuse!("has {} bytes, which are not a square of 8- or 16-bit heights; save it as PNG", raw.len());
        };
        let mut bytes = raw.to_vec();
        if sample_bytes == 2 {
            // Editors offer both byte orders, and the wrong one turns hills into noise.
            let roughness = |height: fn([u8; 2]) -> u16| -> u64 {
                raw.as_chunks().0.windows(2).map(|pair| u64::from(height(pair[0]).abs_diff(height(pair[1])))).sum()
            };
            // Heights that were widened from 8 bits have no low byte, and would only look flatter.
            let has_low_bytes = raw.iter().step_by(2).any(|&byte| byte != 0);
            if has_low_bytes && roughness(u16::from_be_bytes) * NOISE < roughness(u16::from_le_bytes) {
                log.notes.push("is taken to have the high byte of each height first".to_owned());
            } else {
                bytes.chunks_mut(2).for_each(<[u8]>::reverse);
            }
        }
        Ok(Self { columns: side, rows: side, samples: 1, sample_bytes, bytes })
    }

    /// Red, green and blue on the scale of 16 bits, as they are stored and with no gamma.
    fn colour(&self, column: usize, row: usize) -> [f64; 3] {
        let first = (row * self.columns + column) * self.samples;
        (if self.samples < 3 { [0; 3] } else { [0, 1, 2] }).map(|channel| {
            let sample = &self.bytes[(first + channel) * self.sample_bytes..];
            // An 8-bit sample, repeated, is the same share of 16 bits.
            u16::from_be_bytes([sample[0], sample[self.sample_bytes - 1]]).into()
        })
    }
}
