//! One scene whose every result is hashed. It gives [`HASH`] on any platform and with any number of threads.
//!
//! An adapter checks itself by walking [`Scene::crowd`]'s characters through its own API, and hashing what it gets.

use std::error::Error;

use surefoot::clip::Clip;
use surefoot::graph::Graph;
use surefoot::ground::TriangleMesh;
use surefoot::{Character, Crowd, CrowdError, Detail, Input, Rig, Settings, studio};

use crate::{RouteFrame, STANDARD_LEG, Terrain, bodies, courses};

/// What [`Scene::run`] gives. It changes in any release that changes how characters move.
pub const HASH: u64 = 0x57bc_20bf_82ed_2662;
/// The seconds in each frame.
pub const DT: f32 = 1.0 / FPS as f32;

const FPS: f64 = 60.0;
const COURSE: &str = "course";

/// A person under the gait, under a graph, and under a graph at low detail, and a dog and a spider, over `course`.
#[derive(Clone, Debug)]
pub struct Scene {
    crowd: Crowd,
    terrain: Terrain,
    ground: TriangleMesh,
    frames: Vec<RouteFrame>,
}

impl Scene {
    /// Builds it from the built-in bodies. It fails only if the library is broken.
    pub fn new() -> Result<Self, Box<dyn Error + Send + Sync>> {
        let rig = |body: crate::Body| Rig::builder(&body.skeleton).skin(&body.skin()?).build();
        let (person, dog, spider) = (rig(bodies::mannequin())?, rig(bodies::dog())?, rig(bodies::spider())?);
        let set = studio::generate(&person, &Settings::default(), 1.0)?;
        let clips = set.iter().map(|made| Clip::new(&person, &made.animation)).collect::<Result<Vec<_>, _>>()?;
        let animated = Character::builder(&person).graph(&Graph::standard(&person, &clips)?);
        let mut distant = animated.clone().seed(1).build()?;
        distant.set_detail(Detail::FULL.basic_feet(true).rate(15.0));

        let mut crowd = Crowd::default();
        let own = |rig: &Rig| Character::builder(rig).build();
        for character in [own(&person)?, animated.build()?, distant, own(&dog)?, own(&spider)?] {
            crowd.push(character);
        }
        let (terrain, route) = courses::terrain(COURSE, 1.0).zip(courses::route(COURSE, 1.0)).ok_or("no course")?;
        let ground = terrain.ground()?;
        let frames = route.follow(&ground, STANDARD_LEG, FPS).collect::<Result<_, _>>()?;
        Ok(Self { crowd, terrain, ground, frames })
    }

    /// The characters, before their first update.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// What they walk on.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The route that all of them follow, for an adapter that cannot take [`inputs`](Self::inputs) as they are.
    pub fn frames(&self) -> &[RouteFrame] {
        &self.frames
    }

    /// The input of a member of the crowd for each frame. Every body is scaled to a person's legs.
    ///
    /// # Panics
    ///
    /// If the crowd has no such member.
    pub fn inputs(&self, member: usize) -> impl ExactSizeIterator<Item = Input<'static>> {
        let rig = self.crowd.members()[member].character().rig();
        let scale = STANDARD_LEG as f32 / rig.leg_length();
        self.frames
            .iter()
            .map(move |frame| Input::at(frame.root(rig.facing_correction())).scale(scale).sprint(frame.sprint))
    }

    /// Walks a copy of the crowd, and hashes each member's matrices and then its footsteps' positions, frame by frame.
    pub fn run(&self) -> Result<u64, CrowdError> {
        let (mut crowd, mut hash) = (self.crowd.clone(), Hash::default());
        let mut members: Vec<_> = (0..crowd.members().len()).map(|member| self.inputs(member)).collect();
        while let Some(frame) = members.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>() {
            crowd.update(DT, &self.ground, |member| frame[member])?;
            for member in crowd.members() {
                hash.add(member.matrices().as_flattened().iter().copied());
                hash.add(member.character().footsteps().iter().flat_map(|footstep| footstep.position));
            }
        }
        Ok(hash.value())
    }
}

/// FNV-1a over the bits of numbers as 64-bit floats, in which both zeros are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hash(u64);

impl Hash {
    /// Takes in more numbers.
    pub fn add(&mut self, numbers: impl IntoIterator<Item = impl Into<f64>>) {
        const PRIME: u64 = 0x100_0000_01b3;
        let bytes = numbers.into_iter().flat_map(|number| (number.into() + 0.0).to_le_bytes());
        self.0 = bytes.fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME));
    }

    /// The hash so far.
    pub fn value(&self) -> u64 {
        self.0
    }
}

impl Default for Hash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}
