//! Files in and out, through the public API.

mod broken_gltf;
mod bvh;
mod characters;
mod damage;
mod glb;
mod limits;
mod outputs;
mod promises;
mod real;
mod routes;
mod sample;
mod terrain;
mod typed_toml;
