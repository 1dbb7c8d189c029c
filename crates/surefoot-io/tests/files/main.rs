//! Files in and out, through the public API.

mod broken_gltf;
mod characters;
mod glb;
mod outputs;
mod real;
mod routes;
mod sample;
mod terrain;
