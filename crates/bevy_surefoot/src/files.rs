//! Loads settings and graphs from TOML.

use std::marker::PhantomData;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use surefoot::Settings;
use surefoot::graph::Description;
use surefoot::settings::Text;

use crate::SurefootSettings;

/// An animation graph's [`Description`] as an asset, for [`Surefoot::graph`](crate::Surefoot::graph). It loads from TOML.
#[derive(Asset, TypePath, Clone, Debug, Deref, DerefMut)]
pub struct SurefootGraph(pub Description);

pub trait FromToml: Asset + Sized {
    /// For loading with no type given. A typed handle takes a file of any name.
    const EXTENSIONS: &'static [&'static str];

    fn from_toml(text: &str) -> Result<Self>;
}

impl FromToml for SurefootSettings {
    const EXTENSIONS: &'static [&'static str] = &["surefoot.toml"];

    fn from_toml(text: &str) -> Result<Self> {
        Ok(Self::from(&Settings::from_toml(text)?))
    }
}

impl FromToml for SurefootGraph {
    const EXTENSIONS: &'static [&'static str] = &["surefoot-graph.toml"];

    fn from_toml(text: &str) -> Result<Self> {
        Ok(Self(Description::from_toml(text)?))
    }
}

#[derive(TypePath)]
pub struct TomlLoader<A>(PhantomData<A>);

impl<A> Default for TomlLoader<A> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<A: FromToml> AssetLoader for TomlLoader<A> {
    type Asset = A;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<A> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        A::from_toml(&Text::decode(&bytes).content)
    }

    fn extensions(&self) -> &[&str] {
        A::EXTENSIONS
    }
}
