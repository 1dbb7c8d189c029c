//! A word in the corner of a picture.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::picture::Picture;

/// Pixels from the left and from the top of the picture to the text.
const MARGIN: [usize; 2] = [8, 2];
const HEIGHT: RasterHeight = RasterHeight::Size24;
const INK: u8 = 40;

/// It is on a white tab, which is the same in every frame and so costs a GIF nothing. No text leaves no tab.
pub fn write(text: &str, picture: &mut Picture, width: usize) {
    let letters: Vec<_> = text.chars().filter_map(|letter| get_raster(letter, FontWeight::Bold, HEIGHT)).collect();
    let Some(length) = letters.iter().map(|letter| letter.width()).reduce(|a, b| a + b) else { return };
    for (y, row) in picture.chunks_mut(width).take(HEIGHT.val() + 2 * MARGIN[1]).enumerate() {
        row[..width.min(length + 2 * MARGIN[0])].fill([u8::MAX; 3]);
        let line = letters.iter().filter_map(|letter| letter.rows().nth(y.checked_sub(MARGIN[1])?));
        for (pixel, &cover) in row.iter_mut().skip(MARGIN[0]).zip(line.flat_map(|line| line.iter())) {
            *pixel = [u8::MAX - (u16::from(cover) * u16::from(u8::MAX - INK) / u16::from(u8::MAX)) as u8; 3];
        }
    }
}
