//! The rigs, graphs and settings that characters of the same assets share.

use std::sync::Arc;

use bevy::asset::UntypedAssetId;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use surefoot::Settings;
use surefoot::rig::RigOverrides;

use crate::sources::{Casting, Made, Repertoire, Sources, graph_sources};
use crate::{Surefoot, SurefootGraph, SurefootSettings};

/// A scene has a rig for each `[rig]` section that it is used with.
type Castings = Vec<(RigOverrides, Made<Arc<Casting>>)>;

/// It counts as changed when an asset that it was made from has.
#[derive(Resource, Default)]
pub struct Library {
    settings: HashMap<Option<AssetId<SurefootSettings>>, Made<Arc<Settings>>>,
    rigs: HashMap<AssetId<WorldAsset>, Castings>,
    graphs: Vec<GraphEntry>,
}

struct GraphEntry {
    casting: Arc<Casting>,
    /// The files of clips and the description.
    sources: Vec<UntypedAssetId>,
    graph: Made<Arc<Repertoire>>,
}

impl Library {
    pub fn settings(&mut self, wish: &Surefoot, sources: &Sources) -> Made<Arc<Settings>> {
        let id = wish.settings.as_ref().map(Handle::id);
        let read = || id.map_or(Ok(default()), |id| sources.settings(id)).map(Arc::new);
        self.settings.entry(id).or_insert_with(read).clone()
    }

    pub fn casting(
        &mut self,
        scene: AssetId<WorldAsset>,
        wanted: &RigOverrides,
        sources: &Sources,
    ) -> Made<Arc<Casting>> {
        let rigs = self.rigs.entry(scene).or_default();
        if let Some((_, known)) = rigs.iter().find(|(overrides, _)| overrides == wanted) {
            return known.clone();
        }
        let made = sources.cast(scene, wanted).map(Arc::new);
        rigs.push((wanted.clone(), made.clone()));
        made
    }

    pub fn repertoire(&mut self, casting: &Arc<Casting>, wish: &Surefoot, sources: &Sources) -> Made<Arc<Repertoire>> {
        let fits = |entry: &&GraphEntry| {
            Arc::ptr_eq(&entry.casting, casting) && entry.sources.iter().copied().eq(graph_sources(wish))
        };
        if let Some(known) = self.graphs.iter().find(fits) {
            return known.graph.clone();
        }
        let graph = sources.repertoire(casting, wish).map(Arc::new);
        let sources = graph_sources(wish).collect();
        self.graphs.push(GraphEntry { casting: casting.clone(), sources, graph: graph.clone() });
        graph
    }

    /// Whether anything had been made from the asset. One that `is_new` spoils only what failed for want of it.
    fn forget(&mut self, id: UntypedAssetId, is_new: bool) -> bool {
        let size = |library: &Self| library.settings.len() + library.rigs.len() + library.graphs.len();
        let before = size(self);
        self.settings.retain(|key, made| (is_new && made.is_ok()) || key.is_none_or(|key| key != id));
        self.rigs.retain(|&scene, _| is_new || scene != id);
        self.graphs.retain(|entry| {
            (is_new && entry.graph.is_ok()) || (entry.casting.scene != id && !entry.sources.contains(&id))
        });
        size(self) < before
    }
}

pub fn forget_changed(
    mut library: ResMut<Library>,
    mut scenes: MessageReader<AssetEvent<WorldAsset>>,
    mut settings: MessageReader<AssetEvent<SurefootSettings>>,
    mut graphs: MessageReader<AssetEvent<SurefootGraph>>,
    mut files: MessageReader<AssetEvent<Gltf>>,
) {
    let ids = changed(&mut scenes).chain(changed(&mut settings)).chain(changed(&mut graphs)).chain(changed(&mut files));
    for (id, is_new) in ids {
        if library.bypass_change_detection().forget(id, is_new) {
            library.set_changed();
        }
    }
}

fn changed<A: Asset>(events: &mut MessageReader<AssetEvent<A>>) -> impl Iterator<Item = (UntypedAssetId, bool)> {
    events.read().filter_map(|event| match *event {
        AssetEvent::Added { id } => Some((id.untyped(), true)),
        AssetEvent::Modified { id } | AssetEvent::Removed { id } => Some((id.untyped(), false)),
        AssetEvent::Unused { .. } | AssetEvent::LoadedWithDependencies { .. } => None,
    })
}
