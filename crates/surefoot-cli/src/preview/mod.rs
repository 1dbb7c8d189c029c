//! Draws a walk as an animated GIF or a PNG strip, with no GPU or display.
//!
//! A [`Preview`] records each frame of a bake, and keeps only the poses that will be shown. Then [`draw`] makes the
//! file. A GIF stops after [`LONGEST_GIF`] seconds, and [`Preview::is_cut_short`] says when it does.

mod actor;
mod camera;
mod caption;
mod encode;
mod film;
mod lossy;
mod palette;
mod picture;
mod raster;
mod scenery;
mod shade;
mod shadow;
mod sticks;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use surefoot::{Ground, Pose, Rig, WorldTransform};
use surefoot_scenes::{Body, RouteFrame, Terrain};

use actor::Actor;
use camera::Framing;
use film::Film;
use palette::Palette;
use picture::{Picture, Stage, Studio};
use scenery::Scenery;

/// Seconds of a route that a GIF shows at most. It bounds memory, and a longer GIF is too large to pass on.
pub const LONGEST_GIF: f64 = 120.0;
/// A GIF counts time in hundredths of a second, and this makes 25 frames a second.
const GIF_DELAY: u16 = 4;
const GIF_SIZE: [usize; 2] = [640, 360];
/// For each walk of several that are compared. They are small, and at 20 frames a second, to be light enough to pass on.
const COMPARED_SIZE: [usize; 2] = [210, 210];
const COMPARED_DELAY: u16 = 5;
/// Frames, spread over the film, from which a GIF's colours are chosen.
const PALETTE_FRAMES: usize = 16;
const STRIP_PANELS: usize = 8;
const PANEL_SIZE: [usize; 2] = [300, 400];
/// Each thread has some 30 MB of buffers, and past this many the encoder is what takes the time.
const MOST_THREADS: usize = 8;
/// Each thread holds every face of its frame, and this many take 350 MB, so a dense scene gets fewer threads.
const MAX_FACES_IN_HAND: usize = 2_000_000;
/// Frames that each thread draws before they are encoded and dropped.
const FRAMES_IN_HAND: usize = 8;

/// What kind of picture to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// An animation at true speed.
    Gif,
    /// Moments spread over the route, side by side.
    Png,
}

impl Format {
    /// The format that a file's extension asks for, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// Who is drawn, and where.
pub struct Subject<'a> {
    pub body: &'a Body,
    pub rig: &'a Rig,
    pub scale: f32,
    pub terrain: &'a Terrain,
    /// The same terrain, to find what stands between the camera and the character.
    pub ground: &'a (dyn Ground + Sync),
}

/// A preview that is being recorded.
pub struct Preview {
    format: Format,
    seconds: f64,
    delay: u16,
    film: Film,
}

impl Preview {
    /// For a route that lasts `seconds`.
    pub fn new(format: Format, seconds: f64) -> Self {
        Self::with_delay(format, seconds, GIF_DELAY)
    }

    /// As [`Self::new`], for one of several walks that will be drawn together.
    pub fn compared(format: Format, seconds: f64) -> Self {
        Self::with_delay(format, seconds, COMPARED_DELAY)
    }

    fn with_delay(format: Format, seconds: f64, delay: u16) -> Self {
        let interval = f64::from(delay) / 100.0;
        let times = match format {
            Format::Gif => (0..=(seconds.min(LONGEST_GIF) / interval) as usize).map(|i| i as f64 * interval).collect(),
            Format::Png => (0..STRIP_PANELS).map(|i| seconds * (i as f64 + 0.5) / STRIP_PANELS as f64).collect(),
        };
        Self { format, seconds, delay, film: Film::new(times) }
    }

    /// Whether the route goes on after the preview's end.
    pub fn is_cut_short(&self) -> bool {
        self.format == Format::Gif && self.seconds > LONGEST_GIF
    }

    /// Takes the next frame of the bake, at any frame rate. `root` is the model's.
    pub fn record(&mut self, frame: &RouteFrame, root: WorldTransform, pose: &Pose) {
        self.film.record(frame, root, pose);
    }
}

/// The file's bytes, for labelled walks along one route. Several are shown close on the legs, with whatever
/// is under the ground in red: side by side in a GIF, and one under another in a PNG.
///
/// `progress` is told how many pictures are done, and how many there are.
pub fn draw(
    walks: &[(&str, Preview)],
    subject: &Subject<'_>,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<u8>> {
    let (_, Preview { format, film, delay, .. }) = walks.first().context("there is no walk to preview")?;
    let (shots, is_moving, compares) = (film.shots(), *format == Format::Gif, walks.len() > 1);
    let actor = Actor::new(subject, shots.first().context("there are no frames to preview")?);
    let alone = Framing::body(if is_moving { GIF_SIZE } else { PANEL_SIZE });
    let framing = if compares { Framing::legs(COMPARED_SIZE) } else { alone };
    let [width, height] = framing.size;
    let cameras = camera::follow(shots, &actor.extent, framing, is_moving, subject.ground);
    let faces = actor.triangles() + subject.terrain.triangles.len();
    let too_many = |_| anyhow!("a preview of {faces} triangles does not fit in memory; leave out --preview");
    let scenery = Scenery::new(subject.terrain, shots[0].root.position[1], actor.extent.unit()).map_err(too_many)?;
    let stage = Stage { actor, scenery, sun: cameras[0].sun(), burying: compares.then_some(subject.ground) };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let threads = threads.min(MAX_FACES_IN_HAND / faces.max(1)).max(1);
    let studios = (0..threads).map(|_| Studio::new(framing.size).with_room(faces));
    let mut studios: Vec<Studio> = studios.collect::<Result<_, _>>().map_err(too_many)?;
    let panel = |studio: &mut Studio, (label, preview): &(&str, Preview), frame: usize| {
        let mut picture = studio.draw(&stage, &preview.film.shots()[frame], &cameras[frame]);
        caption::write(label, &mut picture, width);
        picture
    };
    let frames: Vec<usize> = (0..shots.len()).collect();
    if !is_moving {
        let row = |walk| in_parallel(&mut studios, &frames, |studio, frame| panel(studio, walk, frame));
        let rows: Picture = walks.iter().map(row).flat_map(|panels| encode::beside(&panels, height)).collect();
        progress(frames.len(), frames.len());
        return encode::png(&rows, height * walks.len());
    }
    let mut draw = |frames: &[usize]| {
        in_parallel(&mut studios, frames, |studio, frame| {
            encode::beside(&walks.iter().map(|walk| panel(studio, walk, frame)).collect::<Vec<_>>(), height)
        })
    };
    let spread: Vec<usize> = frames.iter().copied().step_by(frames.len().div_ceil(PALETTE_FRAMES)).collect();
    let samples = draw(&spread);
    let gif = encode::Gif::new(Palette::of(&samples), [samples[0].len() / height, height], *delay)?;
    let mut gif = if compares { gif.coarse() } else { gif };
    std::thread::scope(|scope| {
        // The next batch is drawn while this one is encoded, and waits to be taken.
        let (sender, receiver) = std::sync::mpsc::sync_channel(0);
        let mut batches = frames.chunks(threads * FRAMES_IN_HAND);
        scope.spawn(move || batches.try_for_each(|batch| sender.send(draw(batch))));
        for (index, picture) in receiver.into_iter().flatten().enumerate() {
            gif.add(&picture)?;
            progress(index + 1, frames.len());
        }
        gif.finish()
    })
}

/// Shares the frames among the studios, and returns their pictures in order.
fn in_parallel(
    studios: &mut [Studio],
    frames: &[usize],
    draw: impl Fn(&mut Studio, usize) -> Picture + Sync,
) -> Vec<Picture> {
    let (shares, draw) = (frames.chunks(frames.len().div_ceil(studios.len())), &draw);
    std::thread::scope(|scope| {
        let workers = studios.iter_mut().zip(shares);
        let workers: Vec<_> = workers
            .map(|(studio, share)| scope.spawn(move || share.iter().map(|&frame| draw(studio, frame)).collect()))
            .collect();
        let pictures = workers.into_iter().map(|worker| worker.join().unwrap_or_else(|e| std::panic::resume_unwind(e)));
        pictures.flat_map(|pictures: Vec<Picture>| pictures).collect()
    })
}
