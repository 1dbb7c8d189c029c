//! Pictures as the bytes of a GIF or a PNG.

use std::borrow::Cow;

use anyhow::Result;

use super::palette::{Palette, UNCHANGED};
use super::picture::Picture;

/// How much more squared error than the best colour's a pixel may take, to lengthen a run. It is too little to see.
const TOLERANCE: u32 = 6;

/// A looping GIF, written a frame at a time.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Palette,
    frame: gif::Frame<'static>,
    /// What a viewer shows so far.
    shown: Vec<u8>,
}

impl Gif {
    /// `delay` is each frame's, in hundredths of a second.
    pub fn new(palette: Palette, size: [usize; 2], delay: u16) -> Result<Self> {
        let (width, height) = (u16::try_from(size[0])?, u16::try_from(size[1])?);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.colours().as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let (dispose, transparent) = (gif::DisposalMethod::Keep, Some(UNCHANGED));
        let frame = gif::Frame { width, height, delay, dispose, transparent, ..gif::Frame::default() };
        Ok(Self { encoder, palette, frame, shown: vec![UNCHANGED; size[0] * size[1]] })
    }

    /// Runs of one index are what compresses, so each pixel repeats the one before wherever that looks the same.
    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        let mut run = UNCHANGED;
        let indices = picture.iter().zip(&mut self.shown).map(|(&colour, shown)| {
            let best = self.palette.nearest(colour);
            let will_do = |index: u8| {
                let error = |index| self.palette.error(index, colour);
                index == best || index != UNCHANGED && error(index) <= error(best) + TOLERANCE
            };
            if run == UNCHANGED || !will_do(run) {
                run = if will_do(*shown) { UNCHANGED } else { best };
            }
            *shown = if run == UNCHANGED { *shown } else { run };
            run
        });
        self.frame.buffer = Cow::Owned(indices.collect());
        Ok(self.encoder.write_frame(&self.frame)?)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

/// Panels of one size, side by side with a white line between them, as a PNG.
pub fn strip(panels: &[Picture], [width, height]: [usize; 2]) -> Result<Vec<u8>> {
    let row = |row: usize| panels.iter().map(|panel| &panel[row * width..][..width]).collect::<Vec<_>>();
    let pixels: Picture = (0..height).flat_map(|y| row(y).join(&[[u8::MAX; 3]; 2][..])).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, u32::try_from(pixels.len() / height)?, u32::try_from(height)?);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
