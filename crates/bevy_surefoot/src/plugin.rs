//! The plugin, and where its systems run.

use bevy::app::AnimationSystems;
use bevy::ecs::system::{ReadOnlySystemParam, SystemParamItem};
use bevy::prelude::*;

use crate::files::TomlLoader;
use crate::ground::{self, GroundSource, SceneGround};
use crate::{Footstep, Locomotion, Surefoot, SurefootGraph, SurefootSettings, SurefootTargets};
use crate::{bind, detail, fault, joint, library, report, scene, walker};

/// Makes every entity with [`Surefoot`] walk. Add it after `DefaultPlugins`.
#[derive(Debug)]
pub struct SurefootPlugin {
    add_posing: fn(&mut App),
}

/// The plugin's steps, in order. They run in `PostUpdate`, after Bevy's animation and before transforms are propagated.
///
/// Move characters and platforms before [`Self::Prepare`], and add to the pose after [`Self::Apply`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SurefootSystems {
    /// Finds rigs, takes in changed settings, chooses levels of detail, and sees where the marked meshes are.
    Prepare,
    /// Probes the ground and works out each pose, in parallel.
    Pose,
    /// Writes the joints' `Transform`s, sends the [`Footstep`]s, and adds or removes each
    /// [`SurefootFault`](crate::SurefootFault).
    Apply,
}

impl SurefootPlugin {
    /// Takes the ground from a system parameter of your own, in place of [`SceneGround`]. See [`GroundSource`].
    #[must_use]
    pub fn with_ground<G>(mut self) -> Self
    where
        G: ReadOnlySystemParam + 'static,
        for<'w, 's> SystemParamItem<'w, 's, G>: GroundSource,
    {
        self.add_posing = add_posing::<G>;
        self
    }
}

impl Default for SurefootPlugin {
    fn default() -> Self {
        Self { add_posing: add_posing::<SceneGround> }
    }
}

fn add_posing<G>(app: &mut App)
where
    G: ReadOnlySystemParam + 'static,
    for<'w, 's> SystemParamItem<'w, 's, G>: GroundSource,
{
    app.add_systems(PostUpdate, walker::pose::<G>.in_set(SurefootSystems::Pose));
}

impl Plugin for SurefootPlugin {
    fn build(&self, app: &mut App) {
        use SurefootSystems::{Apply, Pose, Prepare};
        app.init_asset::<SurefootSettings>()
            .init_asset::<SurefootGraph>()
            .register_asset_loader(TomlLoader::<SurefootSettings>::default())
            .register_asset_loader(TomlLoader::<SurefootGraph>::default())
            .register_asset_reflect::<SurefootSettings>()
            .register_type::<Surefoot>()
            .register_type::<crate::SurefootInput>()
            .register_type::<SurefootTargets>()
            .register_type::<Locomotion>()
            .init_resource::<library::Library>()
            .init_resource::<crate::DetailLevels>()
            .add_message::<Footstep>()
            .add_observer(bind::release)
            .configure_sets(
                PostUpdate,
                (Prepare, Pose, Apply).chain().after(AnimationSystems).before(TransformSystems::Propagate),
            )
            .add_systems(PostUpdate, (library::forget_changed, bind::bind, detail::choose).chain().in_set(Prepare))
            .add_systems(PostUpdate, (joint::apply, report::send_footsteps, fault::show).in_set(Apply))
            .add_plugins((scene::plugin, ground::plugin));
        (self.add_posing)(app);
    }

    #[cfg(feature = "gizmos")]
    fn finish(&self, app: &mut App) {
        crate::gizmos::add(app);
    }
}
