//! Makes rigs, graphs and settings from assets.

use bevy::asset::{LoadState, UntypedAssetId};
use bevy::ecs::system::SystemParam;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use surefoot::graph::Graph;
use surefoot::host::{self, ClipSet, Fitted};
use surefoot::rig::{Movement, RigError, RigOverrides};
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
}

impl Casting {
    fn new(scene: AssetId<WorldAsset>, rig: Rig) -> Self {
        let anatomy = rig.anatomy();
        let hip_height = Vec3::from(rig.rest_pose().model_position(anatomy.pelvis)).dot(anatomy.up.into());
        Self { scene, rig, hip_height }
    }
}

/// A character's clips, and the graph over them.
#[derive(Debug)]
pub struct Repertoire {
    pub clips: ClipSet,
    pub graph: Made<Graph>,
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
        Ok(Casting::new(scene, self.rig(&self.rest_scene(scene)?, scene, overrides).map_err(text)?))
    }

    fn rig(
        &self,
        rest_scene: &RestScene,
        scene: AssetId<WorldAsset>,
        overrides: &RigOverrides,
    ) -> Result<Rig, RigError> {
        let own: Vec<_> = self.clips.iter().flat_map(|clips| rest_scene.animations(clips)).flatten().collect();
        let movement = Movement::of(&own);
        let builder = Rig::builder(&rest_scene.skeleton).movement(&movement).overrides(overrides);
        match rest_scene.skin(&self.meshes, &self.bindposes)? {
            Some(skin) => builder.skin(&skin).build(),
            None => {
                let name = self.name(scene);
                warn!(
                    "{name}: its soles are estimated, since its meshes are not kept in `RenderAssetUsages::MAIN_WORLD`"
                );
                builder.build()
            }
        }
    }

    fn animations(&self, scene: AssetId<WorldAsset>, casting: &Casting) -> Made<Fitted> {
        let rest_scene = self.rest_scene(scene)?;
        let animations: Vec<_> = self.clips.iter().flat_map(|clips| rest_scene.animations(clips)).collect();
        if scene == casting.scene {
            return Ok(animations.into());
        }
        let fitted = host::fit(&casting.rig, animations, |_| self.rig(&rest_scene, scene, &default()));
        let path = self.server.get_path(scene);
        let stem = path.as_ref().and_then(|path| path.path().file_stem()).unwrap_or_default();
        Ok(fitted.map_err(|error| format!("{}: {error}", self.name(scene)))?.named_after(&stem.to_string_lossy()))
    }

    pub fn repertoire(&self, casting: &Casting, wish: &Surefoot) -> Made<Repertoire> {
        let added = wish.animations.iter().map(|handle| {
            let file = self.files.get(handle).ok_or_else(|| self.missing(handle))?;
            let scene = file.default_scene.as_ref().or(file.scenes.first());
            self.animations(scene.ok_or_else(|| format!("{} has no scene", self.name(handle)))?.id(), casting)
        });
        let (own, added) = (self.animations(casting.scene, casting)?, added.collect::<Made<_>>()?);
        let clips = ClipSet::new(&casting.rig, own, added).map_err(text)?;
        for fault in (0..clips.clips().len()).filter_map(|index| clips.fault(index)) {
            warn!("{}: {fault}; it is left out", self.name(casting.scene));
        }
        let graph = match &wish.graph {
            Some(handle) => {
                let description = self.graphs.get(handle).ok_or_else(|| self.missing(handle))?;
                clips.graph(Some(description)).map_err(|error| format!("{}: {error}", self.name(handle)))
            }
            None => clips.graph(None).map_err(text),
        };
        Ok(Repertoire { clips, graph })
    }
}

pub fn graph_sources(wish: &Surefoot) -> impl Iterator<Item = UntypedAssetId> {
    wish.animations.iter().map(UntypedAssetId::from).chain(wish.graph.iter().map(UntypedAssetId::from))
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
