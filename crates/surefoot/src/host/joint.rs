//! A joint's transform, shared between the game and the library.

use crate::math::Transform;

/// The parts of a joint's transform that the library has posed. The others are the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Posed {
    /// As in [`Transform`].
    pub translation: Option<[f32; 3]>,
    /// As in [`Transform`].
    pub rotation: Option<[f32; 4]>,
    /// As in [`Transform`].
    pub scale: Option<[f32; 3]>,
}

impl Posed {
    /// The game's transform with these parts in place of its own.
    #[inline]
    pub fn over(self, animated: Transform) -> Transform {
        Transform {
            translation: self.translation.unwrap_or(animated.translation),
            rotation: self.rotation.unwrap_or(animated.rotation),
            scale: self.scale.unwrap_or(animated.scale),
        }
    }
}

/// Remembers what the game had in a joint that has been posed, so that corrections never pile up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SharedJoint {
    /// The game's transform, and the one that was put in its place.
    replaced: Option<[Transform; 2]>,
}

impl SharedJoint {
    /// What a joint that is `now` so would be without the library. A part that the game has not written since it was
    /// posed is as it was before.
    #[inline]
    pub fn animated(&self, now: Transform) -> Transform {
        fn part<T: PartialEq>(now: T, written: T, before: T) -> T {
            if now == written { before } else { now }
        }
        let Some([before, written]) = self.replaced else { return now };
        Transform {
            translation: part(now.translation, written.translation, before.translation),
            rotation: part(now.rotation, written.rotation, before.rotation),
            scale: part(now.scale, written.scale, before.scale),
        }
    }

    /// What to write to a joint that is `now` so: what was [posed](super::Actor::posed), over the game's own.
    #[inline]
    pub fn show(&mut self, now: Transform, posed: Posed) -> Transform {
        let animated = self.animated(now);
        let shown = posed.over(animated);
        self.replaced = (shown != animated).then_some([animated, shown]);
        shown
    }
}
