//! Time in a clip.

/// A named moment in a [`Clip`](super::Clip), such as the blow of an attack.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// It need not be unique.
    pub name: String,
    /// From the start of the clip.
    pub seconds: f32,
}

/// A moment as a frame and the share of the way to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cursor {
    pub(super) frame: usize,
    pub(super) share: f32,
}

impl Cursor {
    /// `progress` is held between 0 and 1, and NaN is 0.
    #[inline]
    pub(super) fn new(progress: f32, intervals: usize) -> Self {
        let place = if progress > 0.0 { progress.min(1.0) * intervals as f32 } else { 0.0 };
        let frame = (place as u32 as usize).min(intervals - 1);
        Self { frame, share: place - frame as u32 as f32 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Timeline {
    pub duration: f32,
    pub looping: bool,
}

impl Timeline {
    /// The same moment, from 0 to the duration.
    pub fn within(&self, seconds: f32) -> f32 {
        if self.looping { wrap(seconds, self.duration) } else { hold(seconds, self.duration) }
    }

    #[inline]
    pub fn cursor(&self, seconds: f32, intervals: usize) -> Cursor {
        Cursor::new(self.within(seconds) / self.duration, intervals)
    }

    pub fn events_between(self, events: &[Event], from: f32, to: f32) -> impl Iterator<Item = &Event> {
        let (duration, from, to) = (f64::from(self.duration), f64::from(from), f64::from(to));
        let is_bounded = from.is_finite() && to.is_finite();
        let lap = |seconds: f64| libm::floor(seconds / duration) as i64;
        let laps = if self.looping && is_bounded && !events.is_empty() { lap(from)..=lap(to) } else { 0..=0 };
        // A clip that stops at its end never passes it, so an event there is met on arriving.
        let is_met = move |time: f64| match !self.looping && time >= duration {
            true => from < time && time <= to,
            false => from <= time && time < to,
        };
        laps.flat_map(move |lap| {
            events.iter().filter(move |event| is_met(lap as f64 * duration + f64::from(event.seconds)))
        })
    }
}

/// From 0 up to `period`, and 0 for a value that is not finite.
#[inline]
pub(super) fn wrap(value: f32, period: f32) -> f32 {
    if (0.0..period).contains(&value) {
        return value;
    }
    // A remainder is slow, and a value is seldom more than one period out.
    let once = value - period.copysign(value);
    let wrapped = if (0.0..period).contains(&once) { once } else { value.rem_euclid(period) };
    if wrapped < period { wrapped } else { 0.0 }
}

/// From 0 to `most`, and 0 for NaN.
pub(super) fn hold(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}
