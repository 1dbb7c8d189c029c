//! Puts a clip together, whether from an animation or from another clip.

use std::sync::Arc;

use glam::Vec3;

use super::contacts::Contacts;
use super::keys::Keys;
use super::likeness::Likeness;
use super::trail::Trails;
use super::travel::Travel;
use super::{Analysis, Clip, Cycle, Event, Repair, Summary};
use crate::math::Order;
use crate::rig::Rig;

/// What the rest of an [`Analysis`] follows from.
pub(super) struct Parts<'a> {
    pub name: &'a str,
    pub rig: &'a Rig,
    pub likeness: Likeness,
    pub keys: Keys,
    pub trails: Trails,
    pub travel: Travel,
    pub velocity: Vec3,
    pub contacts: Vec<Contacts>,
    pub events: Vec<Event>,
    pub repairs: Vec<Repair>,
}

impl Parts<'_> {
    pub fn assemble(self) -> Clip {
        let Self { name, rig, likeness, keys, trails, travel, velocity, contacts, mut events, repairs } = self;
        let (timeline, figure) = (trails.timeline, rig.figure());
        events.iter_mut().for_each(|event| event.seconds = timeline.within(event.seconds));
        events.order_by(|each| each.seconds);
        Clip(Arc::new(Analysis {
            name: name.to_owned(),
            rig: rig.clone(),
            cycle: Cycle::new(&timeline, velocity, &contacts),
            summary: Summary::new(&trails, &contacts, &likeness, figure),
            timeline,
            keys,
            travel,
            velocity,
            trails,
            contacts,
            events,
            repairs,
        }))
    }
}
