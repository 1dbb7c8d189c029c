//! Makes any rigged character walk on any ground, with clips or with none, and no set-up.
//!
//! Build a [`Rig`] once from a [`Skeleton`], and a [`Character`] for each walker. Each frame, tell the character where
//! its root is and give it a [`Ground`] to probe; it writes a [`Pose`].
//!
//! ```
//! use surefoot::ground::Plane;
//! use surefoot::{Character, Input, Joint, Rig, Skeleton, Transform, WorldTransform};
//!
//! // Any skeleton will do, in any units, with or without names.
//! let at = Transform::from_translation;
//! let mut joints = vec![Joint::new("", None, at([0.0, 0.95, 0.0]))];
//! for side in [0.1, -0.1] {
//!     let hip = joints.len();
//!     joints.push(Joint::new("", Some(0), at([side, 0.0, 0.0])));
//!     joints.push(Joint::new("", Some(hip), at([0.0, -0.43, 0.02])));
//!     joints.push(Joint::new("", Some(hip + 1), at([0.0, -0.43, -0.02])));
//!     joints.push(Joint::new("", Some(hip + 2), at([0.0, -0.07, 0.14])));
//! }
//! let rig = Rig::builder(&Skeleton::new(joints)?).build()?;
//! let mut hero = Character::builder(&rig).build()?;
//! let mut pose = rig.rest_pose();
//!
//! // A slope that rises by a quarter, and a root that goes up it at 1.2 m/s.
//! let ground = Plane::new([0.0; 3], [0.0, 1.0, -0.25]);
//! let mut footsteps = 0;
//! for frame in 0..180 {
//!     let z = f64::from(frame) * 0.02;
//!     hero.update(1.0 / 60.0, &Input::at(WorldTransform::at([0.0, 0.25 * z, z])), &ground, &mut pose)?;
//!     for footstep in hero.footsteps() {
//!         let [_, y, z] = footstep.position;
//!         assert!((y - 0.25 * z).abs() < 0.001);
//!         footsteps += 1;
//!     }
//!     // Copy `pose.locals()` to the engine's joints here.
//! }
//! assert!(footsteps >= 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game that has clips passes its own animated pose to [`Character::correct`] instead, or gives the character a
//! [`graph`] made from them.
//!
//! # Conventions
//!
//! - Metres, seconds and radians. Degrees appear only in files and in [`motion::direction`].
//! - Axes are right-handed, with +Y up unless [`Input::up`] says otherwise. Quaternions are `[x, y, z, w]`.
//! - The root is the model's transform in the world, on the ground under the character. The library never moves it.
//! - Defaults are stated for a leg of 0.85 m. Lengths scale with the leg, and times with its square root.
//!
//! # When it looks wrong
//!
//! | Symptom | Likely cause |
//! |---|---|
//! | It walks sideways or backward | The root's rotation is not the model's. See [`Rig::facing_correction`], or set `rig.forward`. |
//! | It takes huge slow steps, or tiny quick ones | The model is drawn scaled, and [`Input::scale`] does not say so. |
//! | The feet hang in the air, level with each other | The root is not on the ground: set `motion.root_height`. Or the probes hit nothing: draw [`Character::debug_shapes`]. |
//! | It stands on something unseen | The [`Ground`] hits the character's own collider or a sensor. |
//! | It walks on the spot on a platform | Hits need a [`SurfaceId`](ground::SurfaceId), and [`Ground::surface_transform`] must answer for it. |
//! | The feet ignore stairs | The probes hit a ramp that was laid over them for the controller. |
//! | An animated foot is held down, or let go, at the wrong moment | Its contact was misread: give [`Input::contacts`]. |
//! | The body trails its collider | It follows the root on a leash: see [`Input::leash`] and [`Character::body_offset`]. |
//! | Toes dip into steps | The soles were estimated from the joints: pass a [`Skin`](rig::Skin). |
//!
//! # Features
//!
//! Two are on by default: `mesh` gives the triangle-mesh ground, and `toml` gives [`Settings`] as text. `parallel` shares
//! the update of a [`Crowd`] among threads, and `encodings` reads the bytes of a text file however it was saved.

mod animated;
pub mod body;
mod character;
pub mod clip;
pub mod feet;
pub mod gait;
pub mod graph;
pub mod ground;
pub mod host;
pub mod ik;
pub mod math;
pub mod motion;
pub mod rig;
pub mod settings;
pub mod skeleton;
pub mod studio;

pub use character::{Character, CharacterBuilder, CharacterError, Crowd, CrowdError, DebugShape, Detail, Member, Note};
pub use ground::Ground;
pub use math::{Transform, WorldTransform};
pub use motion::{Grip, Input, UpdateError};
pub use rig::Rig;
pub use settings::{Settings, Style};
pub use skeleton::{Joint, Pose, Skeleton};
