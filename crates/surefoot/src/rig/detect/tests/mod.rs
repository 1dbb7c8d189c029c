//! Skeletons written for the purpose, each read under many disguises.

mod creatures;
mod disguise;
mod exports;
mod layouts;
mod legs;
mod model;
mod moving;
mod overrides;
mod random;
mod stylised;
mod upper_body;
