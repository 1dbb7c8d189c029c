//! A PNG of heights as terrain.

use std::io::Cursor;

use png::{BitDepth, Decoder, Transformations};
use surefoot_scenes::Terrain;

use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::source::Log;

/// `size` is the metres along X, from black to white, and along Z.
pub fn parse(bytes: &[u8], size: Option<[f64; 3]>, log: &mut Log) -> Result<Terrain> {
    let Some(size @ [width, height, depth]) = size else {
        refuse!("is a heightmap, which needs its width, height and depth in metres (--heightmap-size 40x3x40)");
    };
    if !(size.iter().all(|length| length.is_finite()) && width > 0.0 && height >= 0.0 && depth > 0.0) {
        refuse!("a heightmap cannot be {width} by {height} by {depth} metres");
    }
    let (levels, columns) = levels(bytes, log)?;
    let rows = levels.len() / columns;
    let across = |index: usize, count: usize| index as f64 / (count - 1) as f64 - 0.5;
    let point = |(pixel, level): (usize, f64)| {
        [across(pixel % columns, columns) * width, level * height, across(pixel / columns, rows) * depth]
    };
    let mut triangles = Vec::with_capacity(2 * (columns - 1) * (rows - 1));
    for corner in (0..columns * (rows - 1)).filter(|pixel| pixel % columns < columns - 1) {
        let (near, far) = (corner as u32, (corner + columns) as u32);
        triangles.extend([[near, far, far + 1], [near, far + 1, near + 1]]);
    }
    Ok(Terrain { points: levels.into_iter().enumerate().map(point).collect(), triangles })
}

/// Each pixel from 0 to 1, as it is stored and with no gamma, and the pixels in a row.
fn levels(bytes: &[u8], log: &mut Log) -> Result<(Vec<f64>, usize)> {
    let broken = |error| Error::new(error).within("is a broken PNG");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    let header = decoder.read_header_info().map_err(broken)?;
    let (columns, rows) = (header.width as usize, header.height as usize);
    if columns < 2 || rows < 2 {
        refuse!("is {columns} by {rows} pixels, and a heightmap needs 2 by 2");
    }
    limits::check((columns - 1).saturating_mul(rows - 1).saturating_mul(2), limits::ELEMENTS, "triangles")
        .map_err(|error| error.within(format_args!("is {columns} by {rows} pixels")))?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(broken)?;
    if (frame.width as usize, frame.height as usize) != (columns, rows) {
        refuse!("is an animated PNG, not a heightmap");
    }
    let sample_bytes = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let samples = frame.color_type.samples();
    let colours = if samples < 3 { 1 } else { 3 };
    // An 8-bit sample, repeated, is the same share of 16 bits.
    let sample = |bytes: &[u8]| f64::from(u16::from_be_bytes([bytes[0], bytes[sample_bytes - 1]]));
    let mut is_grey = true;
    let level = |pixel: &[u8]| {
        let channels = pixel.chunks(sample_bytes).take(colours).map(sample);
        is_grey &= channels.clone().all(|channel| channel == sample(pixel));
        channels.sum::<f64>() / (colours as f64 * f64::from(u16::MAX))
    };
    let levels = pixels[..frame.buffer_size()].chunks(samples * sample_bytes).map(level).collect();
    if !is_grey {
        log.notes.push("is in colour, so each height is the mean of red, green and blue".to_owned());
    }
    Ok((levels, columns))
}
