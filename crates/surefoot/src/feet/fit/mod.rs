//! Lays a whole sole on the ground: clear of anything higher, and tipped to the slope.

mod bridge;

use glam::{Quat, Vec2, Vec3};

pub(super) use self::bridge::BRIDGE_LAP;
use super::foothold::{Foothold, Overhang, Overhangs, lying};
use super::profile::find_edge;
use crate::gait::Spot;
use crate::math::{level, rise, rotation, trig};
use crate::motion::{Sample, Sensor};
use crate::rig::FootShape;

/// The sole is probed on a grid no coarser than this.
const SPACING: f32 = 0.17;
const MOST_ROWS: usize = 7;
const MOST_COLUMNS: usize = 3;
/// The room left between a foot and a wall that it has been moved away from.
const WALL_GAP: f32 = 0.014;
/// A foot is moved and probed again no more often than this.
const MOST_MOVES: usize = 3;
/// A foot is moved no farther than this, across and along, to get more ground under it.
const MOST_TIDYING: [f32; 2] = [0.07, 0.12];
/// A brink that seems to stand this far into the sole is worth a probe.
const LEAST_PROUD: f32 = 0.003;
/// A first foothold is felt for in paces of about this length, and in no more than this many.
const FEELING_PACE: f32 = 0.3;
const MOST_PACES: f32 = 16.0;
/// Halvings that find how far a sole is into a wall or over a drop, and where a brink lies between two probes.
const DEPTH_HALVINGS: u32 = 5;
const BRINK_HALVINGS: u32 = 4;
/// That depth is felt for at up to this many probes on the rim of the outline, which starts this far out.
const MOST_DEPTHS: usize = 3;
const RIM: f32 = 0.9;
/// A foot is moved sideways unless the trouble lies this much more toward an end than toward a side.
const SIDEWAYS_BIAS: f32 = 0.1;
/// Probes that span less than this say nothing of the slope.
const LEAST_RUN: f32 = 0.01;
/// A normal that points this far up is as good as level, and is not worth limiting.
const LEVEL: f32 = 0.9999;

/// Ground this near to the expected height is the tread that was meant.
const SAME_TREAD: f32 = 0.015;
/// Ground this far under it is another.
pub(super) const MIN_RISER: f32 = 0.06;

/// How far a foot may be moved to fit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freedom {
    None,
    /// Out of walls, and sideways back from a drop. A foot that is only passing may hang over a stair's edge.
    Passing,
    /// Back from a drop in any direction as well.
    Standing,
}

/// The foothold for a foot that knows nothing of the ground yet. One that is far from the root feels its way out from
/// there, so that a long body finds a steep slope or a staircase.
pub(super) fn first(sensor: &Sensor<'_>, shape: &FootShape, home: Spot) -> Foothold {
    let height = height_toward(sensor, home.position, FEELING_PACE);
    let found = fit_near(
        sensor,
        shape,
        Spot { position: home.position + Vec3::Y * height.unwrap_or(0.0), ..home },
        Freedom::Standing,
        false,
    );
    if found.surface.is_some() {
        found
    } else {
        Foothold::in_thin_air(Spot { position: found.spot.position.with_y(home.position.y), ..home })
    }
}

/// The height of the ground a `pace` short of a `place`, felt pace by pace from the root. None if the way is broken.
pub(super) fn height_toward(sensor: &Sensor<'_>, place: Vec3, pace: f32) -> Option<f32> {
    let paces = (level(place).length() / pace).min(MOST_PACES) as u8;
    (1..=paces).try_fold(0.0, |height, pace| {
        let ground = sensor.ground_at((place * f32::from(pace) / f32::from(paces + 1)).with_y(height))?;
        (sensor.is_walkable(&ground) && ground.point.y > height - sensor.tuning.max_drop).then_some(ground.point.y)
    })
}

/// The foothold nearest to `spot`, whose height is where the ground is expected.
pub(super) fn fit(sensor: &Sensor<'_>, shape: &FootShape, spot: Spot, freedom: Freedom) -> Foothold {
    fit_near(sensor, shape, spot, freedom, true)
}

/// The level move that takes a sole on its tread at `spot` out of anything higher.
pub(super) fn out_of_walls(sensor: &Sensor<'_>, shape: &FootShape, spot: Spot) -> Vec3 {
    let patch = Patch::probe(sensor, shape, spot, true).filter(|patch| patch.bridge(sensor).is_none());
    let out = patch.and_then(|patch| patch.way_out(sensor, Freedom::Passing, false));
    out.map_or(Vec3::ZERO, |out| out - out.normalize_or_zero() * WALL_GAP)
}

/// `is_on_tread` says that the height of `spot` is that of a tread which has been chosen.
fn fit_near(sensor: &Sensor<'_>, shape: &FootShape, mut spot: Spot, freedom: Freedom, is_on_tread: bool) -> Foothold {
    let mut moves = 0;
    loop {
        let Some(patch) = Patch::probe(sensor, shape, spot, is_on_tread && moves == 0) else {
            return Foothold::in_thin_air(spot);
        };
        if let Some(hold) = patch.bridge(sensor) {
            return hold;
        }
        match (moves < MOST_MOVES && freedom != Freedom::None)
            .then(|| patch.way_out(sensor, freedom, moves == 0))
            .flatten()
        {
            Some(offset) => spot.position = (spot.position + offset).with_y(patch.floor.point.y),
            None => return patch.foothold(sensor),
        }
        moves += 1;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Floor,
    Wall,
    Drop,
}

/// One probe of the grid.
#[derive(Clone, Copy)]
struct Cell {
    /// Across and along the outline, from -1 to 1.
    place: Vec2,
    point: Vec3,
    sample: Option<Sample>,
    level: Level,
}

/// Where the floor ends under a sole.
#[derive(Clone, Copy)]
struct Brink {
    edge: Vec3,
    /// The nearest place to the edge that is known to be floor, at the height that the floor's slope gives it.
    last_floor: Vec3,
}

/// The ground under a sole.
struct Patch<'a> {
    shape: &'a FootShape,
    spot: Spot,
    turn: Quat,
    cells: [Cell; MOST_ROWS * MOST_COLUMNS],
    columns: usize,
    rows: usize,
    /// The ground that the foot is taken to be on.
    floor: Sample,
}

impl<'a> Patch<'a> {
    fn probe(sensor: &Sensor<'_>, shape: &'a FootShape, spot: Spot, is_on_tread: bool) -> Option<Self> {
        let (turn, half) = (rotation::yaw(spot.yaw), shape.half_size());
        let count =
            |half: f32, least: usize, most: usize| ((2.0 * half / SPACING).ceil() as usize + 1).clamp(least, most);
        let (columns, rows) = (count(half.x, 2, MOST_COLUMNS), count(half.y, 3, MOST_ROWS));
        let lowest = spot.position.y.min(0.0) - sensor.tuning.max_drop;
        let standable = |sample: &Sample| {
            sensor.is_walkable(sample) && sample.point.y + sample.rise(spot.position - sample.point).max(0.0) > lowest
        };
        let middle = sensor.ground_at(spot.position + turn * shape.centre()).filter(standable);
        // On a slope the outline covers less ground than on the level.
        let tilt = middle.map_or(turn, |middle| lying(limited(sensor, middle.normal, turn), spot.yaw));

        let mut cells =
            [Cell { place: Vec2::ZERO, point: Vec3::ZERO, sample: None, level: Level::Drop }; MOST_ROWS * MOST_COLUMNS];
        for (index, cell) in cells[..columns * rows].iter_mut().enumerate() {
            let share = Vec2::new(
                (index % columns) as f32 / (columns - 1) as f32,
                (index / columns) as f32 / (rows - 1) as f32,
            );
            cell.place = 2.0 * share - 1.0;
            let width = if cell.place.y.abs() < 1.0 { 1.0 } else { shape.end_widths[usize::from(cell.place.y > 0.0)] };
            cell.point = spot.position
                + tilt * (shape.centre() + Vec3::new(cell.place.x * width * half.x, 0.0, cell.place.y * half.y));
        }
        let samples = sensor.ground_at_all(cells.map(|cell| cell.point), columns * rows);
        for (cell, sample) in cells.iter_mut().zip(samples) {
            cell.sample = sample;
        }
        let highest = || {
            cells.iter().filter_map(|cell| cell.sample.filter(standable)).max_by(|a, b| a.point.y.total_cmp(&b.point.y))
        };
        // A sole that is longer than its tread has its middle over the next one down.
        let is_chosen = |sample: &Sample| is_on_tread && (sample.point.y - spot.position.y).abs() < SAME_TREAD;
        let chosen =
            || cells.iter().filter_map(|cell| cell.sample).find(|sample| standable(sample) && is_chosen(sample));
        let below = middle.is_some_and(|middle| {
            middle.point.y + middle.rise(spot.position - middle.point).max(0.0) < spot.position.y - MIN_RISER
        });
        let floor = below.then(chosen).flatten().or(middle).or_else(highest)?;
        let mut patch = Self { shape, spot, turn, cells, columns, rows, floor };
        patch.classify(sensor);
        Some(patch)
    }

    fn cells(&self) -> &[Cell] {
        &self.cells[..self.columns * self.rows]
    }

    fn classify(&mut self, sensor: &Sensor<'_>) {
        let floor = self.floor;
        for cell in &mut self.cells[..self.columns * self.rows] {
            cell.level = level_of(sensor, &floor, cell.sample);
        }
    }

    /// The move that takes the foot out of a wall, or as its `first`, back from a drop: that may lead into a wall,
    /// and the wall must have the last word.
    fn way_out(&self, sensor: &Sensor<'_>, freedom: Freedom, first: bool) -> Option<Vec3> {
        let at = |level: Level| self.cells().iter().filter(move |cell| cell.level == level);
        let trouble = if at(Level::Wall).next().is_some() { Level::Wall } else { Level::Drop };
        let mean = at(trouble).map(|cell| cell.place).sum::<Vec2>() / at(trouble).count().max(1) as f32;
        let along = mean.y.abs() > mean.x.abs() + SIDEWAYS_BIAS;
        let worth_it = if freedom == Freedom::Standing {
            mean != Vec2::ZERO
        } else {
            !along && mean.x != 0.0 && at(trouble).count() >= self.rows
        };
        if trouble == Level::Drop && !(first && worth_it) {
            return None;
        }
        let (axis, half) =
            if along { (Vec2::Y, self.shape.half_size().y) } else { (Vec2::X, self.shape.half_size().x) };
        let away = -axis * mean.dot(axis).signum();
        let direction = self.turn * Vec3::new(away.x, 0.0, away.y);
        let depths = at(trouble).filter(|cell| cell.place.dot(away) < -RIM).take(MOST_DEPTHS).map(|cell| {
            let clear = cell.point + direction * 2.0 * half;
            let (clear, _) = find_edge(sensor, clear, cell.point, DEPTH_HALVINGS, |sample| {
                level_of(sensor, &self.floor, sample) != trouble
            });
            (clear - cell.point).dot(direction)
        });
        let depth = depths.reduce(f32::max)?;
        match trouble {
            Level::Wall => Some(direction * (depth + WALL_GAP)),
            _ => (depth < MOST_TIDYING[usize::from(along)]).then(|| direction * depth),
        }
    }

    fn foothold(mut self, sensor: &Sensor<'_>) -> Foothold {
        // A foot that could not be got clear of a step stands on top of it.
        let walls = self.cells().iter().filter(|cell| cell.level == Level::Wall).filter_map(|cell| cell.sample);
        if let Some(top) = walls.filter(|wall| sensor.is_walkable(wall)).max_by(|a, b| a.point.y.total_cmp(&b.point.y))
        {
            self.floor = top;
            self.classify(sensor);
        }
        let normal = limited(sensor, self.mean_normal(), self.turn);
        let height_for = |point: Vec3| point.y - rise(normal, point - self.spot.position);
        let floors = self.cells().iter().filter(|cell| cell.level == Level::Floor).filter_map(|cell| {
            let sole =
                if cell.place.y.abs() < 1.0 { 0.0 } else { self.shape.end_heights[usize::from(cell.place.y > 0.0)] };
            cell.sample.map(|sample| Sample { point: sample.point - Vec3::Y * sole, ..sample })
        });
        let supports = floors.chain([self.floor]).chain(self.crests(sensor));
        let higher = |a: &Sample, b: &Sample| height_for(a.point).total_cmp(&height_for(b.point));
        let top = supports.max_by(higher).unwrap_or(self.floor);
        // A foot that stands along an edge, not across it, rolls as on whole ground.
        let across = self.cells().chunks(self.columns).any(|row| row.iter().all(|cell| cell.level == Level::Floor));
        let [heel_brinks, tip_brinks] =
            [0, self.rows - 1].map(|row| if across { self.brinks(sensor, row) } else { None });
        // A sole that is tipped against the tread it hangs from, as over a hollow, rests on the brink.
        let brinks = [heel_brinks, tip_brinks].into_iter().flatten().flatten();
        let proud = brinks.filter(|brink| height_for(brink.last_floor) > height_for(top.point) + LEAST_PROUD);
        let top =
            proud.filter_map(|brink| sensor.ground_at(brink.last_floor)).chain([top]).max_by(higher).unwrap_or(top);
        let position = self.spot.position.with_y(height_for(top.point));

        let forward = lying(normal, self.spot.yaw) * Vec3::Z;
        let overhang = |pivot: f32, row: usize, brinks: Option<[Brink; 2]>| {
            if !across {
                return Overhang::default();
            }
            let end = &self.cells()[row * self.columns..][..self.columns];
            let gap_under = |cell: &Cell| {
                cell.sample.map_or(sensor.tuning.max_drop, |sample| position.y - height_for(sample.point))
            };
            let gap = end.iter().map(gap_under).fold(f32::INFINITY, f32::min).max(0.0);
            let outward = if row == 0 { -1.0 } else { 1.0 };
            let left_after = |support: Vec3| {
                (pivot - level(support - position).dot(forward) / level(forward).length_squared()) * outward
            };
            let length = brinks.map_or(left_after(top.point), |[a, b]| left_after(a.edge).min(left_after(b.edge)));
            Overhang { length: length.max(0.0), gap }
        };
        let rocker = &self.shape.rocker;
        Foothold {
            spot: Spot { position, ..self.spot },
            normal,
            surface: Some(sensor.surface(self.floor.surface)),
            overhangs: Overhangs {
                heel: overhang(rocker.heel, 0, heel_brinks),
                tip: overhang(rocker.tip, self.rows - 1, tip_brinks),
                bridges: false,
            },
        }
    }

    /// Where the floor ends under each side of the sole, if all of the end row `end` is over a drop.
    fn brinks(&self, sensor: &Sensor<'_>, end: usize) -> Option<[Brink; 2]> {
        let hangs = self.cells()[end * self.columns..][..self.columns].iter().all(|cell| cell.level == Level::Drop);
        if !hangs {
            return None;
        }
        Some([self.brink_in(sensor, 0, end)?, self.brink_in(sensor, self.columns - 1, end)?])
    }

    fn brink_in(&self, sensor: &Sensor<'_>, column: usize, end: usize) -> Option<Brink> {
        let cell = |inward: usize| self.cells[end.abs_diff(inward) * self.columns + column];
        let inward = (1..self.rows).find(|&inward| cell(inward).level == Level::Floor)?;
        let on_floor = |sample| level_of(sensor, &self.floor, sample) == Level::Floor;
        let (inside, outside) = find_edge(sensor, cell(inward).point, cell(inward - 1).point, BRINK_HALVINGS, on_floor);
        let floor = cell(inward).sample?;
        let last_floor = inside.with_y(floor.point.y + floor.rise(inside - floor.point));
        Some(Brink { edge: inside.midpoint(outside), last_floor })
    }

    /// From heights where neighbouring probes allow: the normals of small triangles say little about a whole sole.
    fn mean_normal(&self) -> Vec3 {
        let cells = self.cells();
        let slope = |stride: usize, has_next: &dyn Fn(usize) -> bool, direction: Vec3| {
            let pairs =
                (0..cells.len()).filter(|&index| has_next(index)).map(|index| (cells[index], cells[index + stride]));
            let pairs = pairs.filter(|(a, b)| a.level == Level::Floor && b.level == Level::Floor);
            let run = pairs.filter_map(|(a, b)| Some(b.sample?.point - a.sample?.point)).sum::<Vec3>();
            if level(run).length() > LEAST_RUN { run } else { direction.with_y(self.floor.rise(direction)) }
        };
        let across = slope(1, &|index| (index + 1) % self.columns != 0, self.turn * Vec3::X);
        let along = slope(self.columns, &|index| index + self.columns < cells.len(), self.turn * Vec3::Z);
        along.cross(across).normalize_or(Vec3::Y)
    }

    /// The ground where it comes to a ridge between two probes.
    fn crests(&self, sensor: &'a Sensor<'a>) -> impl Iterator<Item = Sample> {
        let cells = self.cells();
        let along = cells.iter().zip(&cells[self.columns..]);
        let across = cells.chunks(self.columns).flat_map(|row| row.iter().zip(&row[1..]));
        let pairs = along.chain(across).filter(|(a, b)| a.level == Level::Floor && b.level == Level::Floor);
        pairs.filter_map(|(a, b)| sensor.crest_between(&a.sample?, &b.sample?))
    }
}

fn level_of(sensor: &Sensor<'_>, floor: &Sample, sample: Option<Sample>) -> Level {
    let Some(sample) = sample else { return Level::Drop };
    let facing = if sensor.is_walkable(&sample) { sample } else { Sample { normal: floor.normal, ..sample } };
    match floor.step_to(&facing) {
        0.0 => Level::Floor,
        step if step > 0.0 => Level::Wall,
        _ => Level::Drop,
    }
}

/// The nearest that the ankle lets a foot come to lying on a plane.
pub(super) fn limited(sensor: &Sensor<'_>, normal: Vec3, turn: Quat) -> Vec3 {
    if normal.y > LEVEL {
        return normal;
    }
    let own = turn.conjugate() * normal;
    let pitch = trig::atan2(own.z, own.y).clamp(-sensor.tuning.max_pitch, sensor.tuning.max_pitch);
    let bank = trig::asin(own.x.clamp(-1.0, 1.0)).clamp(-sensor.tuning.max_bank, sensor.tuning.max_bank);
    turn * rotation::about(Vec3::X, pitch) * rotation::about(Vec3::NEG_Z, bank) * Vec3::Y
}
