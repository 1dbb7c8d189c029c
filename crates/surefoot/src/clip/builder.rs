//! From an animation to a clip.

use std::ops::Range;

use glam::Vec3;

use super::contacts::Contacts;
use super::heading::OFF_CENTRE;
use super::keys::Keys;
use super::likeness::Likeness;
use super::looping::Verdict;
use super::parts::Parts;
use super::reel::Reel;
use super::timeline::Timeline;
use super::trail::Trails;
use super::travel::Travel;
use super::{Animation, Clip, ClipError, Event, Repair, extract, footfall, looping, placing, range, seam, stray};
use crate::math::level;
use crate::rig::Rig;

/// A time that was typed may be rounded up, by this many seconds.
const TYPED_ROUNDING: f32 = 0.001;

/// Builds a [`Clip`]. Whatever is not said is found. Times are seconds after the animation's first key.
#[derive(Clone, Debug)]
#[must_use]
pub struct ClipBuilder<'a> {
    rig: &'a Rig,
    animation: &'a Animation,
    looping: Option<bool>,
    velocity: Option<Vec3>,
    contacts: Vec<(usize, Vec<Range<f32>>)>,
    events: Vec<Event>,
}

impl<'a> ClipBuilder<'a> {
    pub(super) fn new(rig: &'a Rig, animation: &'a Animation) -> Self {
        Self { rig, animation, looping: None, velocity: None, contacts: Vec::new(), events: Vec::new() }
    }

    /// Whether its end leads into its start.
    pub fn looping(self, looping: bool) -> Self {
        Self { looping: Some(looping), ..self }
    }

    /// The velocity over the ground that it was made for, in the model's axes and units. Root motion is not changed.
    pub fn ground_velocity(self, velocity: [f32; 3]) -> Self {
        Self { velocity: Some(velocity.into()), ..self }
    }

    /// All the times from a landing of one foot to its lift. In a loop, one may end after the duration.
    pub fn contacts(mut self, leg: usize, contacts: impl IntoIterator<Item = Range<f32>>) -> Self {
        self.contacts.push((leg, contacts.into_iter().collect()));
        self
    }

    /// Adds an event.
    pub fn event(mut self, name: impl Into<String>, seconds: f32) -> Self {
        self.events.push(Event { name: name.into(), seconds });
        self
    }

    /// Resamples the animation, takes its root motion out, mends its seam and finds its footfalls.
    pub fn build(self) -> Result<Clip, ClipError> {
        let mut reel = self.reel()?;
        self.rig.join(&mut reel.poses);
        self.build_from(reel)
    }

    /// The animation's frames, checked.
    pub(super) fn reel(&self) -> Result<Reel, ClipError> {
        let name = self.animation.name();
        if !self.animation.skeleton().matches(self.rig.skeleton()) {
            return Err(ClipError::OtherSkeleton { animation: name.to_owned() });
        }
        if let Some(cause) = self.fault() {
            return Err(ClipError::BadOverride { animation: name.to_owned(), cause });
        }
        let reel = Reel::new(self.animation)?;
        self.check_range(&reel)?;
        Ok(reel)
    }

    pub(super) fn build_from(&self, mut reel: Reel) -> Result<Clip, ClipError> {
        let figure = self.rig.jointed().figure();
        let centred = placing::centre(&mut reel, figure);
        let stray = stray::drop_keys(&mut reel, figure);
        let mut repairs = Vec::from_iter(stray.map(|_| Repair::StrayKey));
        repairs.extend(placing::ground(&mut reel, self.animation, figure));
        repairs.extend(centred);
        repairs.dedup();
        let dropped = stray.unwrap_or(0.0);

        let likeness = Likeness::new(&reel.poses, figure);
        let verdict = looping::judge(self.animation.name(), &reel, &likeness, figure);
        if self.looping.is_none() && verdict == Verdict::LoopsIfItSteps {
            let looped =
                self.analyse(reel.clone(), likeness.clone(), Playing { dropped, ..Playing::LOOP }, repairs.clone())?;
            if looped.cycle().is_some() {
                return Ok(looped);
            }
        }
        let looping = self.looping.unwrap_or(verdict == Verdict::Loops);
        let repeats = looping || verdict == Verdict::Loops;
        self.analyse(reel, likeness, Playing { looping, repeats, dropped }, repairs)
    }

    fn analyse(
        &self,
        mut reel: Reel,
        mut likeness: Likeness,
        playing: Playing,
        mut repairs: Vec<Repair>,
    ) -> Result<Clip, ClipError> {
        let figure = self.rig.jointed().figure();
        let stalled = if playing.looping { seam::drop_stalls(&mut reel, &mut likeness) } else { 0.0 };
        let hips = |reel: &Reel| figure.frame_in(&reel.poses[0], figure.anatomy.pelvis).position;
        let saved = hips(&reel);
        let travel = extract::extract(&mut reel, figure, playing.looping);
        let was_off_centre = travel.is_still() && saved.distance(hips(&reel)) > OFF_CENTRE;
        repairs.extend(Some(Repair::OffCentre).filter(|repair| was_off_centre && !repairs.contains(repair)));
        self.rig.lay_flat(&mut reel.poses);
        self.analyse_in_place(
            reel,
            likeness,
            travel,
            Playing { dropped: playing.dropped + stalled, ..playing },
            repairs,
        )
    }

    /// `travel` has been taken out of the reel. Its `likeness` may date from before that.
    pub(super) fn analyse_in_place(
        &self,
        mut reel: Reel,
        mut likeness: Likeness,
        mut travel: Travel,
        playing: Playing,
        repairs: Vec<Repair>,
    ) -> Result<Clip, ClipError> {
        let (rig, name, figure) = (self.rig, self.animation.name(), self.rig.figure());
        let Playing { looping, repeats, dropped } = playing;
        if looping {
            seam::close(&mut reel, &mut likeness, figure);
            if let Travel::Path { duration, .. } = &mut travel {
                *duration = reel.duration;
            }
        }
        self.check_range(&reel)?;

        let timeline = Timeline { duration: reel.duration, looping };
        let keys = Keys::new(&reel.poses, &rig.rest_pose());
        let trails = Trails::new(&keys, timeline, rig);
        let over_ground = match self.velocity {
            Some(velocity) => Travel::straight(level(figure.to_character.point(velocity))),
            None if travel.is_still() => Travel::straight(footfall::ground_velocity(&trails, figure, repeats)),
            None => travel.clone(),
        };
        let mut contacts = footfall::contacts(&trails, figure, &over_ground);
        for (leg, spans) in &self.contacts {
            contacts[*leg] =
                Contacts::new(&timeline, spans.iter().map(|span| span.start - dropped..span.end - dropped));
        }
        let events =
            self.events.iter().map(|event| Event { seconds: event.seconds - dropped, ..event.clone() }).collect();
        let velocity = over_ground.mean_velocity();
        Ok(Parts { name, rig, likeness, keys, trails, travel, velocity, contacts, events, repairs }.assemble())
    }

    fn fault(&self) -> Option<String> {
        let (duration, legs) = (self.animation.duration(), self.rig.figure().limbs.len());
        let is_within = |seconds: f32| (0.0..=duration + TYPED_ROUNDING).contains(&seconds);
        let mut spans = self.contacts.iter().flat_map(|(leg, spans)| spans.iter().map(move |span| (leg, span)));
        if let Some(velocity) = self.velocity.filter(|velocity| !velocity.length().is_finite()) {
            Some(format!("its ground velocity {velocity} is not finite"))
        } else if let Some((leg, _)) = self.contacts.iter().find(|(leg, _)| *leg >= legs) {
            Some(format!("contacts are given for leg {leg}, but there are only {legs} legs"))
        } else if let Some((leg, span)) = spans.find(|(_, span)| span.is_empty() || !is_within(span.start.max(0.0))) {
            Some(format!("the contact {span:?} of leg {leg} must start within its {duration} s, and end later"))
        } else {
            let event = self.events.iter().find(|event| !is_within(event.seconds))?;
            Some(format!("event {:?} at {} s is not within its {duration} s", event.name, event.seconds))
        }
    }

    fn check_range(&self, reel: &Reel) -> Result<(), ClipError> {
        match range::first_unsound(&reel.poses, self.rig.figure()) {
            Some(frame) => Err(ClipError::OutOfRange {
                animation: self.animation.name().to_owned(),
                seconds: frame as f32 * reel.step(),
            }),
            None => Ok(()),
        }
    }
}

/// How a reel is to be played.
#[derive(Clone, Copy)]
pub(super) struct Playing {
    looping: bool,
    /// Whether it could loop, though it may have been told not to.
    repeats: bool,
    /// The seconds that have been dropped from its start.
    dropped: f32,
}

impl Playing {
    pub const LOOP: Self = Self { looping: true, repeats: true, dropped: 0.0 };
}
