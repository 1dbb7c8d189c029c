//! Bodies that are generated in code.

mod bugs;
mod dog;
mod figure;
mod loft;
mod mannequin;
mod random;

pub use bugs::{beetle, spider};
pub use dog::dog;
pub use mannequin::mannequin;
pub use random::{RandomBody, random};

use crate::Body;

type Maker = fn() -> Body;
const BODIES: [(&str, Maker); 4] = [("mannequin", mannequin), ("dog", dog), ("beetle", beetle), ("spider", spider)];

/// The name of every built-in body.
pub fn names() -> impl Iterator<Item = &'static str> {
    BODIES.iter().map(|&(name, _)| name)
}

/// The built-in body of this name.
pub fn body(name: &str) -> Option<Body> {
    BODIES.iter().find(|&&(known, _)| known == name).map(|(_, make)| make())
}
