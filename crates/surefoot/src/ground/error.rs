//! Why a ground could not be made or changed.

use super::SurfaceId;

/// Why a ready-made ground could not be made or changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GroundError {
    /// A mesh has no triangles, or none that has any area.
    #[error("the ground has no triangle with any area")]
    Empty,
    /// A triangle's corner is past the end of the list of points.
    #[error("triangle {triangle} uses point {point}, but there are only {count} points")]
    PointOutOfRange {
        /// The triangle's index.
        triangle: usize,
        /// The index that it gave.
        point: u32,
        /// The number of points.
        count: usize,
    },
    /// A point or a height is NaN, infinite or absurdly far away.
    #[error("point {point} of the ground, at {position:?}, is not finite or is too far from the origin")]
    BadPoint {
        /// Its index among the points or heights.
        point: usize,
        /// Where it is.
        position: [f64; 3],
    },
    /// A heightfield's heights do not fill a grid of at least two by two.
    #[error("{count} heights do not make two or more full rows of {columns}, with two or more in a row")]
    BadGrid {
        /// The number of heights.
        count: usize,
        /// The length of a row.
        columns: usize,
    },
    /// A heightfield's spacing is not a positive distance.
    #[error("the spacing of a heightfield must be finite and over 0, not {spacing:?}")]
    BadSpacing {
        /// The spacing given.
        spacing: [f64; 2],
    },
    /// A surface's position is not finite, or its rotation is not of unit length.
    #[error("the transform of surface {} is not finite, or its rotation is not of unit length", surface.0)]
    BadTransform {
        /// The surface.
        surface: SurfaceId,
    },
    /// The id is in use already, or is [`SurfaceId::FIXED`].
    #[error("the id {} is taken by another surface, or stands for fixed ground", surface.0)]
    SurfaceTaken {
        /// The id.
        surface: SurfaceId,
    },
    /// No surface has this id.
    #[error("there is no surface {}", surface.0)]
    NoSuchSurface {
        /// The id.
        surface: SurfaceId,
    },
}
