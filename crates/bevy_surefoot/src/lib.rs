//! Plants the feet of any rigged character in Bevy 0.19. Add [`SurefootPlugin`], and put [`Surefoot`] on the entity that
//! holds a glTF scene.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_surefoot::prelude::*;
//!
//! App::new().add_plugins((DefaultPlugins, SurefootPlugin::default())).add_systems(Startup, spawn).run();
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((WorldAssetRoot(assets.load("level.glb#Scene0")), MeshGround));
//!     commands.spawn((WorldAssetRoot(assets.load("hero.glb#Scene0")), Surefoot::default()));
//! }
//! ```
//!
//! Move the entity as you like, up and down with the ground too, and it walks there. Lengths are in metres.
//!
//! | To | Use |
//! |---|---|
//! | Choose between Bevy's `AnimationPlayer`, the asset's clips and no clips | [`Drive`] |
//! | Say that it sprints, crouches or has teleported | [`SurefootInput`] |
//! | Turn its head, or place its hands | [`SurefootTargets`] |
//! | Make it limp, aim, hold a rifle or reel from a blow | [`SurefootStyles`], [`SurefootAim`], [`SurefootGrip`], [`Walker::shove`] |
//! | Play sounds and raise dust | [`Footstep`] |
//! | Know how it moves | [`Locomotion`] |
//! | Tune it | [`SurefootSettings`] |
//! | Spend less on a crowd | [`DetailLevels`] |
//! | Say what it stands on | [`ground`] |
//! | Find a foot's entity, or play an action | [`Walker`] |
//! | Know why nothing happens | [`SurefootFault`] |
//! | Order your systems round it | [`SurefootSystems`] |
//!
//! # Features
//!
//! Neither is on by default. `avian` takes the ground from Avian 0.7's colliders, and `gizmos` gives `SurefootGizmos`.

mod bind;
mod component;
mod detail;
mod fault;
mod files;
#[cfg(feature = "gizmos")]
mod gizmos;
pub mod ground;
mod input;
mod joint;
mod library;
mod placement;
mod plugin;
mod report;
mod scene;
mod settings;
mod sources;
mod stance;
mod targets;
mod walker;

pub use component::{Drive, Surefoot};
pub use detail::{DetailLevels, SurefootDetail};
pub use fault::SurefootFault;
pub use files::SurefootGraph;
#[cfg(feature = "gizmos")]
pub use gizmos::SurefootGizmos;
pub use input::SurefootInput;
pub use plugin::{SurefootPlugin, SurefootSystems};
pub use report::{Footstep, Locomotion};
pub use settings::{SettingValue, SurefootSettings};
pub use stance::{SurefootAim, SurefootGrip, SurefootStyles};
pub use surefoot;
pub use targets::SurefootTargets;
pub use walker::Walker;

/// What most games need.
pub mod prelude {
    pub use surefoot::feet::FootstepKind;
    pub use surefoot::motion::TravelDirection;
    pub use surefoot::{Detail, Style};

    #[cfg(feature = "gizmos")]
    pub use crate::SurefootGizmos;
    pub use crate::ground::{MeshGround, NotGround};
    pub use crate::{
        DetailLevels, Drive, Footstep, Locomotion, Surefoot, SurefootAim, SurefootDetail, SurefootFault, SurefootGraph,
        SurefootGrip, SurefootInput, SurefootPlugin, SurefootSettings, SurefootStyles, SurefootSystems,
        SurefootTargets, Walker,
    };
}

/// Compiles the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
