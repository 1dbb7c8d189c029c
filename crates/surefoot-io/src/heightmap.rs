//! A picture of heights as terrain.

use std::io::Cursor;
use std::path::Path;

use png::{BitDepth, Decoder, Transformations};
use surefoot_assets::Terrain;

use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::raw_heights::{Layout, Sample};
use crate::source::Log;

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
    /// A sample of four is a float from 0 to 1.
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

    /// Bare samples, for a map that is to have a `size`.
    pub fn raw(path: &Path, raw: &[u8], size: Option<[f64; 3]>, log: &mut Log) -> Result<Self> {
        let layout = Layout::of(path, raw, size.map(|[width, _, depth]| width / depth))?;
        let Layout { sample, is_big_endian, columns, rows } = layout;
        if is_big_endian {
            log.notes.push("is taken to have the high byte of each height first".to_owned());
        }
        if columns != rows || sample == Sample::Float {
            let kind = if sample == Sample::Float { "float".to_owned() } else { format!("{}-bit", 8 * sample.bytes()) };
            log.notes.push(format!("is taken to be {rows} rows of {columns} {kind} heights"));
        }
        let mut bytes = raw.to_vec();
        if sample == Sample::Float {
            let heights = (0..layout.count()).map(|index| layout.height(raw, index));
            if let Some(index) = heights.clone().position(|height| !height.is_finite()) {
                refuse!("height {index} is not finite");
            }
            let (mut low, mut high) =
                (heights.clone().fold(f64::MAX, f64::min), heights.clone().fold(f64::MIN, f64::max));
            if low >= 0.0 && high <= 1.0 {
                (low, high) = (0.0, 1.0);
            } else {
                log.notes
                    .push(format!("its heights run from {low:.3} to {high:.3}, which are taken for black and white"));
            }
            for (stored, height) in bytes.as_chunks_mut().0.iter_mut().zip(heights) {
                *stored = (((height - low) / (high - low).max(f64::MIN_POSITIVE)) as f32).to_be_bytes();
            }
        } else if !is_big_endian {
            bytes.chunks_mut(sample.bytes()).for_each(<[u8]>::reverse);
        }
        Ok(Self { columns, rows, samples: 1, sample_bytes: sample.bytes(), bytes })
    }

    /// Red, green and blue on the scale of 16 bits, as they are stored and with no gamma.
    fn colour(&self, column: usize, row: usize) -> [f64; 3] {
        let first = (row * self.columns + column) * self.samples;
        (if self.samples < 3 { [0; 3] } else { [0, 1, 2] }).map(|channel| {
            let sample = &self.bytes[(first + channel) * self.sample_bytes..];
            if let Some(&float) = sample[..self.sample_bytes].first_chunk() {
                return f64::from(f32::from_be_bytes(float)) * f64::from(u16::MAX);
            }
            // An 8-bit sample, repeated, is the same share of 16 bits.
            u16::from_be_bytes([sample[0], sample[self.sample_bytes - 1]]).into()
        })
    }
}
