//! Gathers every broken limit of a test, so that one run shows them all.

use std::fmt::Display;
use std::sync::Arc;

use super::{Film, Frame, LEGS, Solid};

/// Metres: the deepest that a sole may go, the most that it may slide in one contact, and the widest gap under it
/// while it bears weight.
const SINK: f64 = 0.01;
const SLIDE: f64 = 0.01;
const HOVER: f64 = 0.005;
const MOST_LINES: usize = 16;

/// A figure, with when and in which case it was measured. It is NaN, which meets no limit, if there was nothing to
/// measure.
#[derive(Clone, Debug)]
pub struct Reading {
    pub value: f64,
    pub time: f64,
    pub case: Arc<str>,
}

impl Reading {
    pub fn most(readings: impl IntoIterator<Item = Self>) -> Self {
        let worse = |a: Self, b: Self| if b.value > a.value || b.value.is_nan() { b } else { a };
        let nothing = || Self { value: f64::NAN, time: f64::NAN, case: "nothing was measured".into() };
        readings.into_iter().reduce(worse).unwrap_or_else(nothing)
    }

    pub fn least(readings: impl IntoIterator<Item = Self>) -> Self {
        let negated = |reading: Self| Self { value: -reading.value, ..reading };
        negated(Self::most(readings.into_iter().map(negated)))
    }
}

/// It fails the test when it is dropped, if any limit was broken.
#[derive(Default)]
pub struct Report(Vec<String>);

impl Report {
    pub fn fail(&mut self, message: impl Display) {
        self.0.push(message.to_string());
    }

    pub fn at_most(&mut self, what: &str, reading: Reading, most: f64) {
        self.within(what, reading, f64::NEG_INFINITY, most);
    }

    pub fn at_least(&mut self, what: &str, reading: Reading, least: f64) {
        self.within(what, reading, least, f64::INFINITY);
    }

    pub fn within(&mut self, what: &str, Reading { value, time, case }: Reading, least: f64, most: f64) {
        if !(least..=most).contains(&value) {
            let limit = if value < least { format!("under {least:.4}") } else { format!("over {most:.4}") };
            self.fail(format_args!("[{case}] {what}: {value:.5} at {time:.3} s is {limit}"));
        }
    }

    pub fn always(&mut self, what: &str, film: &[Frame], holds: impl Fn(&Frame) -> bool) {
        assert!(!film.is_empty(), "no frames to check for: {what}");
        let broken: Vec<_> = film.iter().filter(|frame| !holds(frame)).collect();
        if let [first, ..] = broken[..] {
            let (case, time, count, all) = (&first.case, first.time, broken.len(), film.len());
            self.fail(format_args!("[{case}] {what}: untrue in {count} of {all} frames, from {time:.3} s"));
        }
    }

    pub fn no_footsteps(&mut self, film: &[Frame]) {
        self.always("there is no footstep", film, |frame| frame.footsteps.is_empty());
    }

    pub fn no_sinking(&mut self, film: &[Frame], solid: &dyn Solid) {
        self.at_most("sink (m)", film.most(|frame| -frame.lowest(solid)), SINK);
    }

    /// Both soles are on the ground in every frame.
    pub fn standing(&mut self, film: &[Frame], solid: &dyn Solid) {
        self.no_sinking(film, solid);
        self.at_most("gap under a standing foot (m)", film.most_of_legs(|f, leg| f.clearance(leg, solid)), HOVER);
    }

    /// No sole sinks, and none that bears weight hovers or slides.
    pub fn sure_footed(&mut self, film: &[Frame], solid: &dyn Solid) {
        self.footed_within(SLIDE, HOVER, film, solid);
    }

    /// The same at a run, by the gait lab's limits: twice the slide and the gap.
    pub fn sure_footed_running(&mut self, film: &[Frame], solid: &dyn Solid) {
        self.footed_within(2.0 * SLIDE, 2.0 * HOVER, film, solid);
    }

    /// The same for a clip that is played as it is, whose foot is known to leave only once it has begun to.
    pub fn mended(&mut self, film: &[Frame], solid: &dyn Solid) {
        self.footed_within(1.5 * SLIDE, HOVER, film, solid);
    }

    fn footed_within(&mut self, slide: f64, gap: f64, film: &[Frame], solid: &dyn Solid) {
        self.no_sinking(film, solid);
        let hover = film.most_of_legs(|frame, leg| if frame.planted[leg] { frame.clearance(leg, solid) } else { 0.0 });
        self.at_most("gap under a planted foot (m)", hover, gap);
        self.at_most("slide in one contact (m)", Reading::most(LEGS.map(|leg| film.slide(leg, solid))), slide);
    }
}

impl Drop for Report {
    fn drop(&mut self) {
        let shown = self.0[..self.0.len().min(MOST_LINES)].join("\n");
        if std::thread::panicking() {
            eprintln!("{shown}");
        } else {
            assert!(self.0.is_empty(), "{} limits were broken:\n{shown}", self.0.len());
        }
    }
}
