//! The nodes that play several others at once.

use super::{BLEND, SMOOTHING};

/// Blends nodes that are placed along one parameter, or over two. Beyond the outermost points, the nearest plays.
///
/// ```
/// use surefoot::graph::BlendSpace;
///
/// let gaits = BlendSpace::along("ground_speed").point([1.4], "Walk").point([3.0], "Run");
/// let strafing = BlendSpace::over("direction", "ground_speed")
///     .point([0.0, 0.0], "Idle")
///     .point([0.0, 1.4], "Walk")
///     .point([90.0, 1.2], "Right")
///     .point([180.0, 1.0], "Back")
///     .point([-90.0, 1.2], "Left");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct BlendSpace {
    pub(in crate::graph) x: String,
    pub(in crate::graph) y: Option<String>,
    pub(in crate::graph) wrap: Option<bool>,
    pub(in crate::graph) smoothing: f32,
    pub(in crate::graph) points: Vec<(Vec<f32>, String)>,
}

impl BlendSpace {
    /// In one dimension.
    pub fn along(x: &str) -> Self {
        Self { x: x.into(), y: None, wrap: None, smoothing: SMOOTHING, points: Vec::new() }
    }

    /// In two dimensions. The points may lie anywhere. Where `x` wraps, a lone point at a lowest `y` of 0 serves every
    /// direction, so one idle is enough.
    pub fn over(x: &str, y: &str) -> Self {
        Self { y: Some(y.into()), ..Self::along(x) }
    }

    /// Places `node`, by one number for each dimension.
    pub fn point<const N: usize>(mut self, at: [f32; N], node: &str) -> Self {
        self.points.push((at.into(), node.into()));
        self
    }

    /// Whether `x` is an angle in degrees, so that -180 is 180. By default only `direction` is.
    pub fn wrap(self, wrap: bool) -> Self {
        Self { wrap: Some(wrap), ..self }
    }

    /// Seconds by which the weights trail the parameters, so that a jump in one does not show. The default is 0.06.
    pub fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }
}

/// Plays the nodes that go nearest to the direction of travel, for sets with gaps in them.
///
/// Close neighbours are blended. Those further apart would tangle the legs, so one is chosen, and kept until the
/// direction is 10 degrees past the border. The border lies midway, or at 110 degrees from forward if it can.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Directions {
    pub(in crate::graph) points: Vec<(f32, String)>,
    pub(in crate::graph) widest: f32,
    pub(in crate::graph) blend: f32,
}

impl Directions {
    /// With no points yet.
    pub fn new() -> Self {
        Self { points: Vec::new(), widest: 100.0, blend: BLEND }
    }

    /// Places `node` at the direction that it travels in: degrees, with right positive.
    pub fn point(mut self, degrees: f32, node: &str) -> Self {
        self.points.push((degrees, node.into()));
        self
    }

    /// The most degrees between neighbours that are blended. The default is 100.
    pub fn widest(self, degrees: f32) -> Self {
        Self { widest: degrees, ..self }
    }

    /// Seconds that a change of choice takes. The default is 0.2.
    pub fn blend(self, seconds: f32) -> Self {
        Self { blend: seconds, ..self }
    }
}

impl Default for Directions {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::graph) enum Weight {
    Fixed(f32),
    Parameter(String),
}

/// What a [`Layer`] and an [`Additive`] have in common.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::graph) struct Overlay {
    pub base: String,
    pub over: String,
    pub mask: String,
    pub weight: Weight,
    pub smoothing: f32,
}

impl Overlay {
    pub fn new(base: &str, over: &str, mask: &str) -> Self {
        let weight = Weight::Fixed(1.0);
        Self { base: base.into(), over: over.into(), mask: mask.into(), weight, smoothing: SMOOTHING }
    }
}

/// Plays one node on the joints of a mask, and another on the rest.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "LayeredBlendPerBone")]
#[must_use]
pub struct Layer {
    pub(in crate::graph) overlay: Overlay,
    pub(in crate::graph) model_space: bool,
}

impl Layer {
    /// Plays `over` in place of `base` on `mask`: one that is [declared](super::Description::mask), a body part or a
    /// joint.
    pub fn new(base: &str, over: &str, mask: &str) -> Self {
        Self { overlay: Overlay::new(base, over, mask), model_space: false }
    }

    /// Whether what the mask covers faces as it does in `over`, however the joints that carry it turn. An aim then
    /// holds while the hips swing. By default it turns with them.
    #[doc(alias = "MeshSpaceRotationBlend")]
    pub fn model_space(self, model_space: bool) -> Self {
        Self { model_space, ..self }
    }
}

/// Adds to one node the way in which another differs from a reference pose, for breathing, recoil and aiming.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "ApplyAdditive", alias = "AimOffset")]
#[must_use]
pub struct Additive {
    pub(in crate::graph) overlay: Overlay,
    pub(in crate::graph) reference: Option<String>,
}

impl Additive {
    /// Adds `over` to `base`. Its clips are ordinary ones, and each is measured from its own first pose.
    pub fn new(base: &str, over: &str) -> Self {
        Self { overlay: Overlay::new(base, over, crate::graph::mask::WHOLE_BODY), reference: None }
    }

    /// Measures from the first pose of this clip instead.
    pub fn reference(self, clip: &str) -> Self {
        Self { reference: Some(clip.into()), ..self }
    }

    /// Adds only on a mask, a body part or a joint.
    pub fn mask(mut self, mask: &str) -> Self {
        self.overlay.mask = mask.into();
        self
    }
}

macro_rules! weighted {
    ($($node:ident),*) => {$(
        impl $node {
            /// How much of `over` shows, from 0 to 1. The default is 1.
            pub fn weight(mut self, weight: f32) -> Self {
                self.overlay.weight = Weight::Fixed(weight);
                self
            }

            /// Takes the weight from a float or a bool. While it is 0, `over` costs nothing, and it then starts afresh.
            pub fn weight_from(mut self, parameter: &str) -> Self {
                self.overlay.weight = Weight::Parameter(parameter.into());
                self
            }

            /// Seconds by which the weight trails its parameter. The default is 0.06.
            pub fn smoothing(mut self, seconds: f32) -> Self {
                self.overlay.smoothing = seconds;
                self
            }
        }
    )*};
}
weighted!(Layer, Additive);

/// Makes the cycles below it follow the true speed.
///
/// A [`Player`](super::super::Player) alone changes their rate. A [`Character`](crate::Character) changes their stride
/// as well, and turns the hips toward the travel.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "StrideWarping", alias = "OrientationWarping")]
#[must_use]
pub struct Warp {
    pub(in crate::graph) input: String,
}

impl Warp {
    /// Plays `input`, warped.
    pub fn new(input: &str) -> Self {
        Self { input: input.into() }
    }
}
