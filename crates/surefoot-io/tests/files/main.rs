//! Files in and out, through the public API.

mod broken_gltf;
mod bvh;
mod characters;
mod compressed;
mod damage;
mod fbx;
mod glb;
mod heightmaps;
mod limits;
mod links;
mod outputs;
mod promises;
mod real;
mod routes;
mod sample;
mod terrain;
mod twin;
mod typed_toml;
