//! Keeps corrections from piling up on joints that the host does not animate.

use crate::skeleton::{LANES, Pose};

/// Copying a transform through an engine's matrices changes it by no more than this share of its size.
const SAME: f32 = 1e-6;

/// The last pose that was corrected, as it came in and as it went out.
#[derive(Clone, Debug)]
pub(super) struct Undo {
    pub before: Pose,
    pub after: Pose,
}

impl Undo {
    pub fn new(rest: Pose) -> Self {
        Self { before: rest.clone(), after: rest }
    }

    /// Gives back its animated value to each translation and rotation that the host has left as it was corrected.
    pub fn restore(&mut self, pose: &mut Pose) {
        let last = self.before.blocks().iter().zip(self.after.blocks());
        for (block, (before, after)) in
            pose.blocks_mut().iter_mut().zip(last).filter(|(_, (before, after))| before != after)
        {
            restore(&mut block.translation, &before.translation, &after.translation, &[1.0]);
            restore(&mut block.rotation, &before.rotation, &after.rotation, &[1.0, -1.0]);
        }
        self.before.copy_from(pose);
    }
}

/// Values mean the same under any of `signs`.
fn restore<const N: usize>(
    now: &mut [[f32; LANES]; N],
    before: &[[f32; LANES]; N],
    after: &[[f32; LANES]; N],
    signs: &[f32],
) {
    for lane in 0..LANES {
        let size = after.iter().map(|component| component[lane].abs()).fold(0.0, f32::max);
        if signs.iter().any(|sign| (0..N).all(|i| (sign * now[i][lane] - after[i][lane]).abs() <= SAME * size)) {
            (0..N).for_each(|i| now[i][lane] = before[i][lane]);
        }
    }
}
