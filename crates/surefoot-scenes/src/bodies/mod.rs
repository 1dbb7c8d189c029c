//! Bodies that are generated in code.

mod figure;
mod loft;
mod mannequin;

pub use mannequin::mannequin;

use crate::Body;

type Maker = fn() -> Body;
const BODIES: [(&str, Maker); 1] = [("mannequin", mannequin)];

/// The name of every built-in body.
pub fn names() -> impl Iterator<Item = &'static str> {
    BODIES.iter().map(|&(name, _)| name)
}

/// The built-in body of this name.
pub fn body(name: &str) -> Option<Body> {
    BODIES.iter().find(|&&(known, _)| known == name).map(|(_, make)| make())
}
