//! The metre grid, against which a sliding foot shows at once.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// Texels along a metre.
const SIDE: u32 = 256;
/// The spacing of each kind of line in metres, its width, and how much it darkens.
const LINES: [(f32, f32, f32); 2] = [(1.0, 0.016, 0.4), (0.25, 0.008, 0.16)];

/// One square metre, with every mip level, so that it does not shimmer far away.
pub fn texture(anisotropy: u16) -> Image {
    let size = Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, RenderAssetUsages::default());
    image.texture_descriptor.mip_level_count = SIDE.ilog2() + 1;
    let level = |side: u32| (0..side * side).map(move |texel| shade(texel % side, side) * shade(texel / side, side));
    let greys = (0..=SIDE.ilog2()).flat_map(|mip| level(SIDE >> mip)).map(|grey| (255.0 * grey) as u8);
    image.data = Some(greys.flat_map(|grey| [grey, grey, grey, u8::MAX]).collect());
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat).set_anisotropic_filter(anisotropy);
    Image { sampler: ImageSampler::Descriptor(sampler), ..image }
}

/// The mean brightness across one of `side` texels, from the lines that run the other way.
fn shade(texel: u32, side: u32) -> f32 {
    let darkness = LINES.map(|(spacing, width, depth)| {
        let inked_before = |texel: u32| {
            let along = texel as f32 / side as f32 + 0.5 * width;
            (along / spacing).floor() * width + (along % spacing).min(width)
        };
        depth * (inked_before(texel + 1) - inked_before(texel)) * side as f32
    });
    1.0 - darkness.into_iter().fold(0.0, f32::max)
}

/// Lays the grid on each face at its true size. `origin` lines it up with the world's.
pub fn mapped(mesh: Mesh, origin: Vec3) -> Mesh {
    let points = |attribute| mesh.attribute(attribute).and_then(|values| values.as_float3()).unwrap_or_default();
    let corners = points(Mesh::ATTRIBUTE_POSITION).iter().zip(points(Mesh::ATTRIBUTE_NORMAL));
    let flattened = corners.map(|(&position, &normal)| {
        let point = origin + Vec3::from(position);
        [point.zy(), point.xz(), point.xy()][Vec3::from(normal).abs().max_position()]
    });
    let flattened: Vec<Vec2> = flattened.collect();
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, flattened)
}

/// The top `height` of a ball about the origin, fine enough that it is within a few millimetres of the collider.
pub fn dome(radius: f32, height: f32) -> Mesh {
    const RINGS: u32 = 24;
    const SPOKES: u32 = 96;
    let rim = 1.02 * (1.0 - height / radius).acos();
    let normal = |point: u32| {
        let (ring, spoke) = ((point / SPOKES) as f32 / RINGS as f32, (point % SPOKES) as f32 / SPOKES as f32);
        Quat::from_euler(EulerRot::YXZ, TAU * spoke, rim * ring, 0.0) * Vec3::Y
    };
    let normals: Vec<Vec3> = (0..(RINGS + 1) * SPOKES).map(normal).collect();
    let quads = (0..RINGS * SPOKES).flat_map(|point| {
        let beside = point - point % SPOKES + (point + 1) % SPOKES;
        [point, point + SPOKES, beside + SPOKES, point, beside + SPOKES, beside]
    });
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            normals.iter().map(|normal| normal * radius).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_indices(Indices::U32(quads.collect()))
}
