//! The terrain and the route of a bake, with built-in ones for whichever is left out.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use glam::{DVec2, Vec3};
use surefoot::clip::Clip;
use surefoot::ground::TriangleMesh;
use surefoot_io::{ReadOptions, RouteFile};
use surefoot_scenes::{Route, RouteError, STANDARD_LEG, Terrain, Waypoint, courses};

use super::{pace, stroll};
use crate::args::Bake;
use crate::cast::{Inputs, LIKELY_LEGS, Source};
use crate::console::figure;

const DEFAULT_COURSE: &str = "course";
/// Legs, in metres, that suit the built-in courses as they are.
const PERSON_LEGS: RangeInclusive<f64> = 0.65..=1.15;
/// How far a floor that is made for a route goes beyond it, in legs.
const FLOOR_MARGIN: f64 = 25.0;

pub struct Stage {
    pub terrain: Terrain,
    pub ground: TriangleMesh,
    pub route: Route,
    /// How a message names the route.
    pub route_label: String,
    pub scale: f32,
    /// The character's leg in the world, in metres.
    pub leg: f64,
    route_file: Option<RouteFile>,
    /// What looks wrong with the terrain, to follow a fault that it may have caused.
    hint: String,
}

impl Stage {
    /// `model_leg` is the length of the character's leg before it is scaled. A `take` makes its own route.
    pub fn set(args: &Bake, model_leg: f64, take: Option<&Clip>, inputs: &mut Inputs) -> Result<Self> {
        let scale = args.scale.unwrap_or(1.0);
        let leg = model_leg * scale;
        let path = take.map(|take| pace::own_path(take, scale)).transpose()?;
        let is_on_a_floor = path.is_some() && args.terrain.is_none();
        let (terrain_source, route_source) =
            if is_on_a_floor { (None, None) } else { sources(&args.terrain, &args.route)? };
        let is_built_in = |source| matches!(source, Some(Source::BuiltIn(_)));
        let size = if is_built_in(terrain_source) && is_built_in(route_source) {
            course_size(args.scale, model_leg, inputs)
        } else {
            if args.scale.is_none() && !LIKELY_LEGS.contains(&leg) {
                inputs.note(format!("the character's legs are {} m long; {}", figure(leg), person_scale(model_leg)));
            }
            1.0
        };

        let (mut route, mut route_file, mut route_label) = (None, None, "the route".to_owned());
        match route_source {
            Some(Source::File(path)) => {
                let options = args.speed.into_iter().fold(ReadOptions::new(), ReadOptions::route_speed);
                let file = inputs.keep(options.read_route(path)?);
                (route, route_file, route_label) = (Some(file.route().clone()), Some(file), path.display().to_string());
            }
            Some(Source::BuiltIn(name)) => {
                route_label = format!("built-in route `{name}`");
                ensure!(args.speed.is_none(), "{route_label} has its own times; --speed is for a file with no `t`");
                route = Some(courses::route(name, size).with_context(|| format!("{route_label} cannot be so large"))?);
            }
            None => {}
        }
        let terrain = match terrain_source {
            Some(source) => args.level.read(source, size, &args.casting.reading, inputs)?,
            None => floor_under(
                route.as_ref().or(path.as_ref()).context("there is neither a terrain nor a route")?,
                leg,
                inputs,
            ),
        };
        let name = args.terrain.as_ref().map_or("the terrain".into(), |path| path.display().to_string());
        let doubt = terrain_source.and_then(|source| args.level.doubt(source, &terrain, leg));
        doubt.iter().for_each(|doubt| inputs.note(format!("{name}: {doubt}")));
        let hint = doubt.as_ref().map_or(String::new(), |doubt| format!("; as for {name}, {doubt}"));
        let terrain_label = || doubt.as_ref().map_or(name.clone(), |doubt| format!("{name}: {doubt}"));
        let ground = terrain.ground().with_context(terrain_label)?;
        let route = match (route, path) {
            (Some(route), None) => route,
            (None, None) => stroll::find(&terrain, &ground, leg, inputs).with_context(terrain_label)?,
            (route, Some(path)) => {
                route_label = "the clip's own root motion".to_owned();
                let fits = || path.follow(&ground, leg, args.fps).solids(&terrain).all(|frame| frame.is_ok());
                let room = || stroll::find(&terrain, &ground, leg, &mut Inputs::default()).with_context(terrain_label);
                let route = match route {
                    Some(route) => pace::laid_along(&path, &route)?,
                    None if fits() => path,
                    None => pace::laid_along(&path, &room()?)?,
                };
                let Waypoint { x, z, .. } = route.waypoints()[0];
                inputs.note(format!("no --route was given, so the clip is played once, from x = {x:.2}, z = {z:.2}"));
                route
            }
        };
        Ok(Self { terrain, ground, route, route_label, scale: scale as f32, leg, route_file, hint })
    }

    /// Makes the route that of a clip with this `velocity`, which is in the model's units with +Z ahead.
    pub fn pace(&mut self, velocity: Vec3, inputs: &mut Inputs) -> Result<()> {
        let velocity = velocity * self.scale;
        self.route = pace::steady(&self.route, velocity).with_context(|| self.route_label.clone())?;
        let speed = figure(velocity.length());
        inputs.note(format!("no --route was given, so the character goes straight at the clip's own {speed} m/s"));
        Ok(())
    }

    /// Says where in the route a fault lies.
    pub fn blame(&self, error: &RouteError) -> anyhow::Error {
        match &self.route_file {
            Some(file) => anyhow!("{}{}", file.locate(error), self.hint),
            None => anyhow!("{}: {error}{}", self.route_label, self.hint),
        }
    }
}

/// A built-in terrain brings its own route, and a built-in route its own terrain.
fn sources<'a>(
    terrain: &'a Option<PathBuf>,
    route: &'a Option<PathBuf>,
) -> Result<(Option<Source<'a>>, Option<Source<'a>>)> {
    let source = |path: &'a Option<PathBuf>, kind| {
        path.as_ref().map(|path| Source::of(path, kind, courses::names())).transpose()
    };
    let both = |name| (Some(Source::BuiltIn(name)), Some(Source::BuiltIn(name)));
    Ok(match (source(terrain, "terrain")?, source(route, "route")?) {
        (None, None) => both(DEFAULT_COURSE),
        (Some(Source::BuiltIn(name)), None) | (None, Some(Source::BuiltIn(name))) => both(name),
        given => given,
    })
}

/// A built-in course is fitted to a character that is not person-sized, unless `--scale` has set the one against the
/// other.
fn course_size(scale: Option<f64>, model_leg: f64, inputs: &mut Inputs) -> f64 {
    let leg = model_leg * scale.unwrap_or(1.0);
    if PERSON_LEGS.contains(&leg) {
        return 1.0;
    }
    let (size, outcome) = match scale {
        None => (
            leg / STANDARD_LEG,
            format!("so the built-in course is made {} times its size", figure(leg / STANDARD_LEG)),
        ),
        Some(_) => {
            (1.0, "and the built-in course is made for a person (without --scale it is sized to fit)".to_owned())
        }
    };
    inputs.note(format!("the character's legs are {} m long, {outcome}; {}", figure(leg), person_scale(model_leg)));
    size
}

fn person_scale(model_leg: f64) -> String {
    format!("--scale {} gives it a person's legs", figure(STANDARD_LEG / model_leg))
}

/// A level floor at the route's lowest `y`, wherever the route goes.
fn floor_under(route: &Route, leg: f64, inputs: &mut Inputs) -> Terrain {
    let height = route.waypoints().iter().filter_map(|row| row.y).reduce(f64::min).unwrap_or(0.0);
    let places = route.waypoints().iter().map(|row| DVec2::new(row.x, row.z));
    let low = places.clone().fold(DVec2::MAX, DVec2::min) - FLOOR_MARGIN * leg;
    let high = places.fold(DVec2::MIN, DVec2::max) + FLOOR_MARGIN * leg;
    inputs.note(format!("no --terrain was given, so the route is walked on a level floor at y = {height}"));
    let corners = [(low.x, low.y), (low.x, high.y), (high.x, high.y), (high.x, low.y)];
    Terrain::new(corners.map(|(x, z)| [x, height, z]).into(), vec![[0, 1, 2], [0, 2, 3]])
}
