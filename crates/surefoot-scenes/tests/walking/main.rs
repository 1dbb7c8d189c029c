//! Walks characters through the public API, and measures their final poses by forward kinematics.
//!
//! Limits are for a leg of 0.85 m at 60 Hz. Every frame is also checked for finite output and unchanged bone lengths.

mod aiming;
mod air;
mod alone;
mod animated_world;
mod any_body;
mod birds;
mod climbing;
mod clips;
mod contacts;
mod controllers;
mod controls;
mod correcting;
mod disguises;
mod dragging;
mod footholds;
mod footing;
mod full_body;
mod fuzz;
mod gaits;
mod harness;
mod homes;
mod hosting;
mod motion;
mod notes;
mod platforms;
mod rigs;
mod settings;
mod shoves;
mod space;
mod stairs;
mod stepping;
mod styles;
mod sudden;
mod time;
mod trunk;
mod unspoiled;
mod upper_body;
mod variety;
mod warping;
