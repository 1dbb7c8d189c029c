//! Makes rigs, graphs and settings from assets.

use bevy::asset::{LoadState, UntypedAssetId};
use bevy::ecs::system::SystemParam;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use surefoot::clip::{Animation, Clip, Retarget};
use surefoot::graph::{Graph, Roles};
use surefoot::rig::RigOverrides;
use surefoot::{Rig, Settings};

use crate::scene::RestScene;
use crate::{Surefoot, SurefootGraph, SurefootSettings};

/// What was made, or why it could not be. Failures are kept too, so that nothing is tried twice.
pub type Made<T> = Result<T, String>;

/// A rig, and the scene that it is of.
#[derive(Debug)]
pub struct Casting {
    pub scene: AssetId<WorldAsset>,
    pub rig: Rig,
    /// In the rest pose, and the model's units.
    pub hip_height: f32,
    /// For each joint, whether a foot hangs from it.
    pub bears_foot: Vec<bool>,
}

impl Casting {
    fn new(scene: AssetId<WorldAsset>, rig: Rig) -> Self {
        let (anatomy, joints) = (rig.anatomy(), rig.skeleton().joints());
        let hip_height = Vec3::from(rig.rest_pose().model_position(anatomy.pelvis)).dot(anatomy.up.into());
        let mut bears_foot = vec![false; joints.len()];
        for leg in &anatomy.legs {
            std::iter::successors(Some(leg.foot), |&joint| joints[joint].parent)
                .for_each(|joint| bears_foot[joint] = true);
        }
        Self { scene, rig, hip_height, bears_foot }
    }
}

/// A graph, and whether its clips have a walk or a run.
#[derive(Debug)]
pub struct Repertoire {
    pub graph: Graph,
    pub can_travel: bool,
}

#[derive(SystemParam)]
pub struct Sources<'w> {
    server: Res<'w, AssetServer>,
    scenes: Res<'w, Assets<WorldAsset>>,
    settings: Res<'w, Assets<SurefootSettings>>,
    graphs: Res<'w, Assets<SurefootGraph>>,
    files: Res<'w, Assets<Gltf>>,
    meshes: Res<'w, Assets<Mesh>>,
    bindposes: Res<'w, Assets<SkinnedMeshInverseBindposes>>,
    clips: Option<Res<'w, Assets<AnimationClip>>>,
}

impl Sources<'_> {
    /// Whether any asset that the character names is still on its way.
    pub fn is_awaited(&self, wish: &Surefoot) -> bool {
        let mut named = graph_sources(wish).chain(wish.settings.iter().map(UntypedAssetId::from));
        named.any(|id| self.server.load_state(id).is_loading())
    }

    pub fn name(&self, id: impl Into<UntypedAssetId>) -> String {
        self.server.get_path(id).map_or("an asset with no file".to_owned(), |path| path.to_string())
    }

    pub fn settings(&self, id: AssetId<SurefootSettings>) -> Made<Settings> {
        let settings = self.settings.get(id).ok_or_else(|| self.missing(id))?.to_settings();
        settings.map_err(|error| format!("{}: {error}", self.name(id)))
    }

    fn missing(&self, id: impl Into<UntypedAssetId>) -> String {
        let id = id.into();
        match self.server.load_state(id) {
            LoadState::Failed(error) => error.to_string(),
            _ => format!("{} is not loaded", self.name(id)),
        }
    }

    fn rest_scene(&self, scene: AssetId<WorldAsset>) -> Made<RestScene<'_>> {
        RestScene::of(self.scenes.get(scene).ok_or_else(|| self.missing(scene))?).map_err(text)
    }

    pub fn cast(&self, scene: AssetId<WorldAsset>, overrides: &RigOverrides) -> Made<Casting> {
        Ok(Casting::new(scene, self.rig(&self.rest_scene(scene)?, scene, overrides)?))
    }

    fn rig(&self, rest_scene: &RestScene, scene: AssetId<WorldAsset>, overrides: &RigOverrides) -> Made<Rig> {
        let builder = Rig::builder(&rest_scene.skeleton).overrides(overrides);
        let rig = match rest_scene.skin(&self.meshes, &self.bindposes).map_err(text)? {
            Some(skin) => builder.skin(&skin).build(),
            None => {
                let name = self.name(scene);
                warn!(
                    "{name}: its soles are estimated, since its meshes are not kept in `RenderAssetUsages::MAIN_WORLD`"
                );
                builder.build()
            }
        };
        rig.map_err(text)
    }

    /// One that cannot be played becomes a nameless rest pose, so that `#2` is still the third.
    fn clips(&self, scene: AssetId<WorldAsset>, casting: &Casting) -> Made<Vec<Clip>> {
        let Casting { rig, .. } = casting;
        let rest_scene = self.rest_scene(scene)?;
        let animations: Vec<_> = self.clips.iter().flat_map(|clips| rest_scene.animations(clips)).collect();
        let is_foreign = scene != casting.scene && animations.iter().flatten().next().is_some_and(|own| !own.fits(rig));
        // A file with no legs may still hold clips for the arms, which go by name.
        let source = is_foreign.then(|| self.rig(&rest_scene, scene, &default()).ok()).flatten();
        let retarget = source.map(|source| Retarget::new(&source, rig)).transpose();
        let retarget = retarget.map_err(|error| format!("{}: {error}", self.name(scene)))?;
        let clips = animations.into_iter().map(|animation| {
            let fitted = animation.and_then(|own| match &retarget {
                Some(retarget) => retarget.apply(&own),
                None if scene == casting.scene => Ok(own),
                None => own.for_skeleton(rig.skeleton()),
            });
            fitted.and_then(|animation| Clip::new(rig, &animation)).or_else(|error| {
                warn!("{}: {error}; it is left out", self.name(scene));
                Clip::new(rig, &Animation::new(rig.skeleton(), "", Vec::new())?)
            })
        });
        clips.collect::<Result<_, _>>().map_err(text)
    }

    pub fn repertoire(&self, casting: &Casting, wish: &Surefoot) -> Made<Repertoire> {
        let mut clips = self.clips(casting.scene, casting)?;
        let own = clips.len();
        for handle in &wish.animations {
            let file = self.files.get(handle).ok_or_else(|| self.missing(handle))?;
            let scene = file.default_scene.as_ref().or(file.scenes.first());
            clips
                .extend(self.clips(scene.ok_or_else(|| format!("{} has no scene", self.name(handle)))?.id(), casting)?);
        }
        let roles = Roles::find(&clips).preferring(own);
        let graph = match &wish.graph {
            Some(handle) => {
                let description = self.graphs.get(handle).ok_or_else(|| self.missing(handle))?;
                Graph::new(&casting.rig, &clips, description).map_err(|error| format!("{}: {error}", self.name(handle)))
            }
            None => roles.description().and_then(|standard| Graph::new(&casting.rig, &clips, &standard)).map_err(text),
        };
        Ok(Repertoire { graph: graph?, can_travel: roles.can_travel() })
    }
}

pub fn graph_sources(wish: &Surefoot) -> impl Iterator<Item = UntypedAssetId> {
    wish.animations.iter().map(UntypedAssetId::from).chain(wish.graph.iter().map(UntypedAssetId::from))
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
