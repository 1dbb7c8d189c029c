//! Levels of detail, by distance and visibility.

use bevy::camera::primitives::{Frustum, Sphere};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::Detail;
use surefoot::host::{self, Sight};

use crate::Walker;
use crate::placement::Placements;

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
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct DetailLevels(host::DetailLevels);

/// Holds a character at one level of detail, whatever the [`DetailLevels`] say.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct SurefootDetail(pub Detail);

pub struct View {
    eye: Vec3,
    frustum: Frustum,
    /// Metres from the middle of its picture to the top, at a distance of 1 m or, with no perspective, at any.
    height: f32,
    has_perspective: bool,
}

impl View {
    fn new(projection: &Projection, place: Transform) -> Self {
        let (clip, frustum) = (projection.get_clip_from_view(), projection.compute_frustum(&place.into()));
        Self { eye: place.translation, frustum, height: clip.y_axis.y.recip(), has_perspective: clip.w_axis.w == 0.0 }
    }

    fn sight(&self, root: Vec3, leg: f32, is_hidden: bool) -> Sight {
        let (distance, bulk) = (self.eye.distance(root), Sphere { center: root.into(), radius: Sight::BULK * leg });
        if is_hidden || !self.frustum.intersects_sphere(&bulk, false) {
            return Sight::unseen(distance);
        }
        Sight::seen(distance, self.height * if self.has_perspective { distance } else { 1.0 }, leg)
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
        let leg = walker.character().rig().leg_length() * walker.stature(&root);
        let is_hidden = self.is_hidden(walker.root());
        self.views.iter().map(|view| view.sight(root.translation, leg, is_hidden)).reduce(Sight::and)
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
        let chosen = || lookout.sight(&walker).map_or(Detail::FULL, |sight| levels.choose(present, sight));
        let detail = held.map_or_else(chosen, |held| held.0);
        if detail != present {
            walker.character_mut().set_detail(detail);
        }
    });
}
