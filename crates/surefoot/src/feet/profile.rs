//! The ground along the line of a step, seen from the side.

use glam::Vec3;

use crate::ground::SurfaceId;
use crate::math::curve::mix;
use crate::math::level;
use crate::motion::{Sample, Sensor};

/// Anything narrower than this can be missed.
const SPACING: f32 = 0.14;
const MOST_SAMPLES: usize = 26;
/// Edges and creases add points between the samples, while there is room for this many more.
const MOST_POINTS: usize = 2 * MOST_SAMPLES;
const SPARE_POINTS: usize = 6;
/// The ground beside the line is felt this often, and what is found is spread this share of that past its stretch.
const SIDE_SPACING: f32 = 0.2;
const SIDE_SPREAD: f32 = 0.3;
const MOST_SIDE_SAMPLES: usize = 8;
/// Ground beside the line is not felt this near to either foothold, nor heeded if it is lower than this.
const SIDE_MARGIN: f32 = 0.03;
const LEAST_OBSTACLE: f32 = 0.015;
/// How far up a riser it is looked for.
const RISER_SHARE: f32 = 0.9;
/// The most that [`slant`] gives, since a riser that is met edge on would give no end of it.
const MOST_SLANT: f32 = 2.0;
/// A change of slope that a flat sole cannot lie across.
const SHARP_CREASE: f32 = 0.22;
/// Halvings that place an edge within a centimetre.
const EDGE_HALVINGS: u32 = 4;
/// Of two points that overlap, one is the high side only if it is higher by this.
const SAME_HEIGHT: f32 = 0.01;

/// Halves the way from `inside` to `outside`, and returns the points on either side of where `is_inside` changes.
pub(super) fn find_edge(
    sensor: &Sensor<'_>,
    mut inside: Vec3,
    mut outside: Vec3,
    halvings: u32,
    is_inside: impl Fn(Option<Sample>) -> bool,
) -> (Vec3, Vec3) {
    for _ in 0..halvings {
        let middle = inside.midpoint(outside);
        *(if is_inside(sensor.ground_at(middle)) { &mut inside } else { &mut outside }) = middle;
    }
    (inside, outside)
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    /// The distance along the line.
    pub along: f32,
    pub height: f32,
    /// Whether it can be stood on. A void is given the height of the ground before it, and a steep face its own.
    pub standable: bool,
    pub void: bool,
    /// Whether there is an edge between this point and the one before.
    pub after_edge: bool,
}

pub(super) struct Profile {
    origin: Vec3,
    pub direction: Vec3,
    points: [Point; MOST_POINTS],
    count: usize,
    /// Higher ground beside the line, as a stretch and a height.
    beside: [((f32, f32), f32); MOST_SIDE_SAMPLES],
    obstacles: usize,
}

/// What is found at one place on the line.
#[derive(Clone, Copy)]
struct Found {
    sample: Sample,
    standable: bool,
    void: bool,
}

impl Profile {
    /// Walks the line through `origin` from `start` to `end`. Each probe starts from the height of the last, so it
    /// follows a staircase up under a ceiling. `half_width` is that of the foot that will pass.
    pub fn scan(sensor: &Sensor<'_>, origin: Vec3, direction: Vec3, (start, end): (f32, f32), half_width: f32) -> Self {
        let mut profile = Self {
            origin,
            direction,
            points: [Point::default(); MOST_POINTS],
            count: 0,
            beside: [((0.0, 0.0), f32::NEG_INFINITY); MOST_SIDE_SAMPLES],
            obstacles: 0,
        };
        let intervals = (((end - start) / SPACING).ceil() as usize).clamp(1, MOST_SAMPLES - 1);
        let (mut floor, mut last) = (origin.y, None::<Found>);
        for index in 0..=intervals {
            let point = (origin + direction * (start + (end - start) * index as f32 / intervals as f32)).with_y(floor);
            let found = judge(sensor, point, sensor.ground_at(point));
            let mut after_edge = false;
            if let Some(last) = last {
                after_edge = profile.join(sensor, &last, &found, floor, half_width);
            }
            profile.push(&found, after_edge);
            floor = if found.standable { found.sample.point.y } else { floor };
            last = Some(found);
        }
        profile
    }

    /// Looks for higher ground under either side of a foot that passes from `start` to `end`, or swerves by `outward`.
    pub fn feel_sides(&mut self, sensor: &Sensor<'_>, (start, end): (f32, f32), half_width: f32, outward: Vec3) {
        let (start, length) = (start + SIDE_MARGIN, end - start - 2.0 * SIDE_MARGIN);
        let count = ((length / SIDE_SPACING).ceil() as usize).min(MOST_SIDE_SAMPLES);
        let side = Vec3::Y.cross(self.direction) * half_width;
        let side = if side.dot(outward) < 0.0 { -side } else { side };
        for index in 0..count {
            let at = |share: f32| start + length * ((index as f32 + share) / count as f32).clamp(0.0, 1.0);
            let centre = (self.origin + self.direction * at(0.5)).with_y(height_at(self.points(), at(0.5)));
            let samples = [side + outward, -side].into_iter().filter_map(|offset| sensor.ground_at(centre + offset));
            // On a bank the foot is tipped as the ground is, so only what stands out of the slope counts.
            let height = samples
                .map(|sample| sample.point.y + sample.rise(centre - sample.point).clamp(-half_width, 0.0))
                .fold(f32::NEG_INFINITY, f32::max);
            if height > centre.y + LEAST_OBSTACLE {
                self.beside[self.obstacles] = ((at(-SIDE_SPREAD), at(1.0 + SIDE_SPREAD)), height);
                self.obstacles += 1;
            }
        }
    }

    /// Looks for a wall too tall for the probes to have found its top, and ends the profile there. Returns where.
    pub fn stop_at_wall(&mut self, sensor: &Sensor<'_>, start: f32) -> Option<f32> {
        let end = self.points().last()?.along;
        let over = |along: f32| {
            (self.origin + self.direction * along).with_y(height_at(self.points(), along) + sensor.tuning.probe_above)
        };
        let (direction, length) = (over(end) - over(start)).normalize_and_length();
        let wall = (end > start)
            .then(|| sensor.ray(over(start), direction, length))
            .flatten()
            .filter(|wall| !sensor.is_walkable(wall))?;
        let along = self.along(wall.point);
        let foot =
            Point { along, height: height_at(self.points(), along), standable: true, void: false, after_edge: false };
        self.count = self.points().partition_point(|point| point.along < along).min(MOST_POINTS - 2);
        let foot = Point { standable: self.points().last().is_some_and(|last| last.standable), ..foot };
        self.points[self.count..][..2].copy_from_slice(&[
            foot,
            Point { height: foot.height + LEAST_OBSTACLE, standable: false, after_edge: true, ..foot },
        ]);
        self.count += 2;
        Some(along)
    }

    pub fn points(&self) -> &[Point] {
        &self.points[..self.count]
    }

    /// Whether it is one unbroken stretch that can be stood on anywhere.
    pub fn is_even(&self) -> bool {
        self.points().iter().all(|point| point.standable && !point.after_edge)
    }

    /// The place and the rise of each edge.
    pub fn steps(&self) -> impl Iterator<Item = (f32, f32)> {
        self.points()
            .windows(2)
            .filter(|pair| pair[1].after_edge)
            .map(|pair| (pair[1].along, pair[1].height - pair[0].height))
    }

    /// The mean slope from `start` to `end`, leaving out the rise of any steps.
    pub fn slope_between(&self, start: f32, end: f32) -> f32 {
        let stepped: f32 = self.steps().filter(|(along, _)| (start..end).contains(along)).map(|(_, rise)| rise).sum();
        (height_at(self.points(), end) - height_at(self.points(), start) - stepped) / (end - start)
    }

    /// The height at `along`, if the ground there can be stood on.
    pub fn footing_at(&self, along: f32) -> Option<f32> {
        let next = self.points().iter().find(|point| point.along >= along)?;
        next.standable.then(|| height_at(self.points(), along))
    }

    pub fn along(&self, point: Vec3) -> f32 {
        level(point - self.origin).dot(self.direction)
    }

    /// The highest that the ground comes between `start` and `end`, over a line through `pivot` that rises at `slope`.
    pub fn highest(&self, (start, end): (f32, f32), pivot: f32, slope: f32) -> f32 {
        let (points, over) = (self.points(), |along: f32, height: f32| height - slope * (along - pivot));
        let mut next = points.iter().take_while(|point| point.along < start).count();
        let mut highest = over(start, height_before(points, next, start));
        while let Some(point) = points.get(next).filter(|point| point.along <= end) {
            (highest, next) = (highest.max(over(point.along, point.height)), next + 1);
        }
        let beside = self.beside[..self.obstacles].iter().filter(|((from, to), _)| *from < end && *to > start);
        beside
            .fold(highest.max(over(end, height_before(points, next, end))), |highest, &(_, height)| highest.max(height))
    }

    /// Adds what lies between two neighbours. Returns whether an edge is left to be marked on the second.
    fn join(&mut self, sensor: &Sensor<'_>, near: &Found, far: &Found, floor: f32, half_width: f32) -> bool {
        if continues(near, far) {
            if near.standable && self.has_room() {
                self.add_bend(sensor, &near.sample, &far.sample);
            }
            return false;
        }
        if !self.has_room() {
            return true;
        }
        let edge = self.edge_between(sensor, near, far, floor, half_width);
        for (found, after_edge) in [(near, false), (far, true)] {
            let rise = if found.standable { found.sample.rise(edge - found.sample.point) } else { 0.0 };
            let sample = Sample { point: edge.with_y(found.sample.point.y + rise), ..found.sample };
            self.push(&Found { sample, ..*found }, after_edge);
        }
        false
    }

    /// Where the low side of an edge is known to be clear for a foot `half_width` wide.
    fn edge_between(&self, sensor: &Sensor<'_>, near: &Found, far: &Found, floor: f32, half_width: f32) -> Vec3 {
        let rises = far.sample.point.y > near.sample.point.y;
        let (low, high, upward) = if rises { (near, far, self.direction) } else { (far, near, -self.direction) };
        // One level ray, high enough to meet a nosing, finds a riser and the angle at which it is met.
        let from = low.sample.point.with_y(mix(low.sample.point.y, high.sample.point.y, RISER_SHARE));
        let length = level(high.sample.point - from).length() + sensor.tuning.probe_radius + 0.001;
        let riser = (low.standable && high.standable).then(|| sensor.ray(from, upward, length)).flatten();
        if let Some(riser) = riser.filter(|riser| !sensor.is_walkable(riser)) {
            return riser.point - upward * slant(riser.normal, upward) * half_width;
        }
        let on_near_side = |sample: Option<Sample>| {
            continues(
                near,
                &judge(sensor, sample.map_or(near.sample.point, |sample| sample.point).with_y(floor), sample),
            )
        };
        let ends = [near, far].map(|found| found.sample.point.with_y(floor));
        let (before, after) = find_edge(sensor, ends[0], ends[1], EDGE_HALVINGS, on_near_side);
        if rises { before } else { after }
    }

    /// A sharp crease counts as an edge, so that feet land to one side of it.
    fn add_bend(&mut self, sensor: &Sensor<'_>, near: &Sample, far: &Sample) {
        let along = far.point - near.point;
        let (leaving, arriving) = (near.rise(along), far.rise(along));
        if (leaving - arriving).abs() > SHARP_CREASE * level(along).length() {
            let share = ((along.y - arriving) / (leaving - arriving)).clamp(0.0, 1.0);
            let point = near.point + along.with_y(leaving) * share;
            for after_edge in [false, true] {
                self.push(&Found { sample: Sample { point, ..*near }, standable: true, void: false }, after_edge);
            }
        } else if let Some(sample) = sensor.crest_between(near, far) {
            self.push(&Found { sample, standable: true, void: false }, false);
        }
    }

    fn has_room(&self) -> bool {
        self.count + SPARE_POINTS < MOST_POINTS
    }

    fn push(&mut self, found: &Found, after_edge: bool) {
        let mut along = self.along(found.sample.point);
        // A slanted edge can reach past its neighbours; the high side of it wins.
        for earlier in self.points[..self.count].iter_mut().rev() {
            match earlier.along > along {
                true if earlier.height > found.sample.point.y + SAME_HEIGHT || !after_edge && earlier.after_edge => {
                    along = earlier.along
                }
                true => earlier.along = along,
                false => break,
            }
        }
        if let Some(slot) = self.points.get_mut(self.count) {
            *slot =
                Point { along, height: found.sample.point.y, standable: found.standable, void: found.void, after_edge };
            self.count += 1;
        }
    }
}

/// The height of the line through `points`, which goes on level past its ends.
pub(super) fn height_at(points: &[Point], along: f32) -> f32 {
    height_before(points, points.partition_point(|point| point.along < along), along)
}

/// The same, given the index of the `next` point.
#[inline(always)]
fn height_before(points: &[Point], next: usize, along: f32) -> f32 {
    match (next.checked_sub(1).map(|before| points[before]), points.get(next)) {
        (Some(a), Some(b)) => a.height + (b.height - a.height) * (along - a.along) / (b.along - a.along).max(1e-6),
        (Some(only), None) | (None, Some(&only)) => only.height,
        (None, None) => 0.0,
    }
}

fn judge(sensor: &Sensor<'_>, expected: Vec3, sample: Option<Sample>) -> Found {
    let void = Sample { point: expected, normal: Vec3::Y, surface: SurfaceId::FIXED };
    let near = sample.filter(|sample| sample.point.y > expected.y.min(0.0) - sensor.tuning.max_drop);
    Found {
        sample: near.unwrap_or(void),
        standable: near.is_some_and(|sample| sensor.is_walkable(&sample)),
        void: near.is_none(),
    }
}

fn continues(near: &Found, far: &Found) -> bool {
    near.standable == far.standable && (!near.standable || near.sample.step_to(&far.sample) == 0.0)
}

/// The tangent of the angle at which a riser with this normal is met.
fn slant(normal: Vec3, toward: Vec3) -> f32 {
    (level(normal).cross(toward).length() / normal.dot(toward).abs().max(1e-3)).min(MOST_SLANT)
}
