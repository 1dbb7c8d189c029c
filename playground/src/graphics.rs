//! How finely to draw.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use wgpu_types::DeviceType;

/// What is free on a GPU takes most of a frame without one, as in a virtual machine.
#[derive(SystemParam)]
pub struct Graphics<'w>(Res<'w, RenderAdapterInfo>);

impl Graphics<'_> {
    pub fn anisotropy(&self) -> u16 {
        if self.has_gpu() { 8 } else { 1 }
    }

    pub fn samples(&self) -> Msaa {
        if self.has_gpu() { Msaa::Sample4 } else { Msaa::Off }
    }

    fn has_gpu(&self) -> bool {
        self.0.device_type != DeviceType::Cpu
    }
}
