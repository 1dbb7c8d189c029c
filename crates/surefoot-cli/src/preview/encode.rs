//! Pictures as the bytes of a GIF or a PNG.

use std::borrow::Cow;

use anyhow::Result;

use super::lossy::{self, Choices};
use super::palette::{Palette, UNCHANGED, distance};
use super::picture::Picture;

/// How much more squared error than the best colour's a pixel may take, to make the file smaller.
const TOLERANCE: u32 = 15;
/// The same for close-ups, in which much more of the picture moves.
const COARSE_TOLERANCE: u32 = 100;
/// An edge hides error: a pixel may take this fraction of its squared contrast with its neighbours as well.
const MASKING: u32 = 2;
/// The most that an edge is trusted to hide.
const EDGE_TOLERANCE: u32 = 2000;
const GUTTER: [[u8; 3]; 2] = [[u8::MAX; 3]; 2];

/// A looping GIF, written a frame at a time.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Palette,
    frame: gif::Frame<'static>,
    /// What a viewer shows so far.
    shown: Vec<u8>,
    tolerance: u32,
}

impl Gif {
    /// `delay` is each frame's, in hundredths of a second.
    pub fn new(palette: Palette, size: [usize; 2], delay: u16) -> Result<Self> {
        let (width, height) = (u16::try_from(size[0])?, u16::try_from(size[1])?);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.colours().as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let (dispose, transparent) = (gif::DisposalMethod::Keep, Some(UNCHANGED));
        let frame = gif::Frame { width, height, delay, dispose, transparent, ..gif::Frame::default() };
        Ok(Self { encoder, palette, frame, shown: vec![UNCHANGED; size[0] * size[1]], tolerance: TOLERANCE })
    }

    /// Gives up some smoothness of shading for a smaller file.
    pub fn coarse(self) -> Self {
        Self { tolerance: COARSE_TOLERANCE, ..self }
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        let best: Vec<u8> = picture.iter().map(|&colour| self.palette.nearest(colour)).collect();
        let width = usize::from(self.frame.width);
        let allowed = |(pixel, &colour): (usize, &[u8; 3])| {
            let beside = [pixel.wrapping_sub(1), pixel + 1, pixel.wrapping_sub(width), pixel + width];
            let contrast = beside.iter().filter_map(|&i| picture.get(i)).map(|&other| distance(colour, other)).max();
            let masked = (contrast.unwrap_or(0) / MASKING).min(EDGE_TOLERANCE);
            self.palette.error(best[pixel], colour) + self.tolerance + masked
        };
        let allowed = picture.iter().enumerate().map(allowed).collect();
        let mut indices = vec![UNCHANGED; picture.len()];
        let change = Change { gif: self, picture, best, allowed };
        self.frame.buffer = Cow::Owned(lossy::compress(&change, &mut indices));
        for (shown, index) in self.shown.iter_mut().zip(indices).filter(|&(_, index)| index != UNCHANGED) {
            *shown = index;
        }
        Ok(self.encoder.write_lzw_pre_encoded_frame(&self.frame)?)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

/// The next picture of a GIF.
struct Change<'a> {
    gif: &'a Gif,
    picture: &'a Picture,
    /// For each pixel, the nearest index.
    best: Vec<u8>,
    /// For each pixel, the most squared error that it may take.
    allowed: Vec<u32>,
}

impl Choices for Change<'_> {
    fn cost(&self, pixel: usize, index: u8) -> Option<u32> {
        let seen = if index == UNCHANGED { self.gif.shown[pixel] } else { index };
        let error = self.gif.palette.error(seen, self.picture[pixel]);
        (seen != UNCHANGED && error <= self.allowed[pixel]).then_some(error)
    }

    fn best(&self, pixel: usize) -> [u8; 2] {
        [self.cost(pixel, UNCHANGED).map_or(self.best[pixel], |_| UNCHANGED), self.best[pixel]]
    }
}

/// Panels of one `height`, side by side with a white line between them.
pub fn beside(panels: &[Picture], height: usize) -> Picture {
    let row = |y: usize| panels.iter().filter_map(|each| each.chunks(each.len() / height).nth(y)).collect::<Vec<_>>();
    (0..height).flat_map(|y| row(y).join(&GUTTER[..])).collect()
}

pub fn png(picture: &Picture, height: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, u32::try_from(picture.len() / height)?, u32::try_from(height)?);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
