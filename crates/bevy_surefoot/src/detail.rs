//! Levels of detail, by distance and visibility.

use bevy::camera::primitives::{Frustum, Sphere};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::Detail;

use crate::Walker;
use crate::placement::Placements;

/// The leg that distances are stated for, in metres.
const STANDARD_LEG: f32 = 0.85;
/// A body lies within this many legs of its root, with room to spare for a tail and for the camera's next move.
const BULK: f32 = 4.0;
/// A level is kept until the distance is this share past its border.
const PLAY: f32 = 0.05;

/// How much work each character does, by how large the cameras show it. With no active camera, all do all of it.
///
/// Distances are metres, for a leg of 0.85 m and Bevy's default field of view: a giant, or a zoom, counts as nearer.
///
/// ```
/// # use bevy_surefoot::prelude::*;
/// // Nothing that is out of sight needs a pose.
/// let mut levels = DetailLevels::default();
/// levels.unseen = levels.unseen.posed(false);
/// ```
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DetailLevels {
    /// Each level, with the distance at which it starts. Nearer than all of them is [`Detail::FULL`]. The defaults are
    /// 30 updates a second with no minor joints from 20 m, 15 from 40 m, and 10 with basic feet from 80 m.
    pub by_distance: Vec<(f32, Detail)>,
    /// For a character that is hidden, or outside every camera's view. The default still poses it, 10 times a second,
    /// for its shadow and its hit boxes.
    pub unseen: Detail,
    /// Nearer than this many metres, a character counts as seen, so that footsteps just behind the camera are heard on
    /// time. The default is 6.
    pub unseen_from: f32,
}

/// Holds a character at one level of detail, whatever the [`DetailLevels`] say.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct SurefootDetail(pub Detail);

impl Default for DetailLevels {
    fn default() -> Self {
        let major = Detail::FULL.minor_joints(false);
        let least = major.rate(10.0).basic_feet(true);
        let by_distance = vec![(20.0, major.rate(30.0)), (40.0, major.rate(15.0)), (80.0, least)];
        Self { by_distance, unseen: major.rate(10.0), unseen_from: 6.0 }
    }
}

impl DetailLevels {
    fn at(&self, sight: Sight) -> Detail {
        let Some(distance) = sight.seen_from.or((sight.nearest < self.unseen_from).then_some(sight.nearest)) else {
            return self.unseen;
        };
        let reached = self.by_distance.iter().filter(|level| level.0 <= distance);
        reached.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(Detail::FULL, |level| level.1)
    }

    fn following(&self, present: Detail, sight: Sight) -> Detail {
        let is_kept = [1.0 - PLAY, 1.0 + PLAY].into_iter().any(|share| self.at(sight.scaled(share)) == present);
        if is_kept { present } else { self.at(sight) }
    }
}

/// How the cameras find a character.
#[derive(Clone, Copy)]
struct Sight {
    /// The least distance at which one shows it, as [`DetailLevels`] counts them.
    seen_from: Option<f32>,
    /// Metres to the nearest, whichever way that looks.
    nearest: f32,
}

impl Sight {
    fn scaled(self, share: f32) -> Self {
        Self { seen_from: self.seen_from.map(|distance| distance * share), nearest: self.nearest * share }
    }
}

pub struct View {
    eye: Vec3,
    frustum: Frustum,
    /// How many times larger it shows things than the default camera does at the same distance, or from 1 m.
    zoom: f32,
    has_perspective: bool,
}

impl View {
    fn new(projection: &Projection, place: Transform) -> Self {
        let (clip, usual) = (projection.get_clip_from_view(), Projection::default().get_clip_from_view());
        let frustum = projection.compute_frustum(&place.into());
        Self {
            eye: place.translation,
            frustum,
            zoom: clip.y_axis.y / usual.y_axis.y,
            has_perspective: clip.w_axis.w == 0.0,
        }
    }

    fn seen_from(&self, root: Vec3, leg: f32) -> Option<f32> {
        let depth = if self.has_perspective { self.eye.distance(root) } else { 1.0 };
        let is_in_view = self.frustum.intersects_sphere(&Sphere { center: root.into(), radius: BULK * leg }, false);
        is_in_view.then(|| depth / self.zoom.abs() * STANDARD_LEG / leg)
    }
}

#[derive(SystemParam)]
pub struct Lookout<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static Camera, &'static Projection), Without<Camera2d>>,
    visibilities: Query<'w, 's, &'static Visibility>,
    placements: Placements<'w, 's>,
    views: Local<'s, Vec<View>>,
}

impl Lookout<'_, '_> {
    fn find_views(&mut self) {
        let active = self.cameras.iter().filter(|(_, camera, _)| camera.is_active);
        let views =
            active.filter_map(|(entity, _, projection)| Some(View::new(projection, self.placements.of(entity)?)));
        self.views.clear();
        self.views.extend(views);
    }

    fn is_hidden(&self, entity: Entity) -> bool {
        let mut said = self.placements.lineage(entity).filter_map(|(above, _)| self.visibilities.get(above).ok());
        said.find(|&&visibility| visibility != Visibility::Inherited) == Some(&Visibility::Hidden)
    }

    /// `None` if there is no camera.
    fn sight(&self, walker: &Walker) -> Option<Sight> {
        let root = self.placements.of(walker.root())?;
        let leg = walker.character().rig().leg_length() * root.scale.x;
        let nearest = self.views.iter().map(|view| view.eye.distance(root.translation)).reduce(f32::min)?;
        let seen_from = self.views.iter().filter_map(|view| view.seen_from(root.translation, leg)).reduce(f32::min);
        Some(Sight { seen_from: seen_from.filter(|_| !self.is_hidden(walker.root())), nearest })
    }
}

pub fn choose(
    mut walkers: Query<(&mut Walker, Option<&SurefootDetail>)>,
    mut lookout: Lookout,
    levels: Res<DetailLevels>,
) {
    lookout.find_views();
    walkers.par_iter_mut().for_each(|(mut walker, held)| {
        let present = walker.character().detail();
        let chosen = || lookout.sight(&walker).map_or(Detail::FULL, |sight| levels.following(present, sight));
        let detail = held.map_or_else(chosen, |held| held.0);
        if detail != present {
            walker.character_mut().set_detail(detail);
        }
    });
}
