//! The parts of the library that work without a rig. They share one test program, since each takes long to link.

mod ground;
mod ik;
mod seeded;
mod settings;
mod simd;
mod skeleton;
mod springs;
