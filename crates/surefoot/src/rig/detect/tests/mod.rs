//! Skeletons written for the purpose, each read under many disguises.

mod creatures;
mod disguise;
mod layouts;
mod legs;
mod model;
mod overrides;
mod random;
mod upper_body;
