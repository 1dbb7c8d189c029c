//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum, value_parser};
use surefoot::settings::{self, FeetMode};
use surefoot_io::ReadOptions;
use surefoot_scenes::{bodies, courses};

use crate::preview::Format;
use crate::styling::Styling;

const DEFAULT_FPS: f64 = 60.0;
const FPS: RangeInclusive<f64> = 1.0..=1000.0;
/// Wide enough for a model in any unit from micrometres to kilometres.
const SCALES: RangeInclusive<f64> = 1e-6..=1e6;
const SPEEDS: RangeInclusive<f64> = 1e-3..=1e4;

/// Makes any rigged character walk on any ground.
#[derive(Debug, Parser)]
#[command(name = "surefoot", version)]
pub enum Command {
    /// Walk the built-in mannequin over the built-in course `demo`, and write demo.glb and demo.gif here
    Demo,
    /// Show the legs, soles, facing, size and clips found in a character, and anything doubtful
    #[command(after_help = built_in("bodies", bodies::names()))]
    Inspect(Inspect),
    /// Walk a character along a route over a terrain, and write the animation as GLB
    #[command(after_help = built_in("bodies", bodies::names()) + &built_in("terrains and routes", courses::names()))]
    Bake(Bake),
    /// Make looping idle, walk, run and strafe clips and a jump from the procedural gait, and write them as GLB
    #[command(after_help = built_in("bodies", bodies::names()))]
    Clips(Clips),
    /// Walk a crowd, and print the time, probes and memory that each character takes
    #[command(after_help = built_in("bodies", bodies::names()) + &built_in("terrains", courses::names()))]
    Bench(Bench),
}

/// The character and its settings, as every command takes them.
#[derive(Clone, Debug, Args)]
pub struct Casting {
    /// A glTF, GLB, VRM, FBX or BVH file, or a built-in body
    pub character: PathBuf,
    /// Settings that override the defaults
    #[arg(long, value_name = "FILE.toml", display_order = 100)]
    pub config: Option<PathBuf>,
    /// More clips, from glTF, FBX or BVH files; those of another rig are retargeted
    #[arg(long, value_name = "FILE", num_args = 1.., display_order = 100)]
    pub animations: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default, Args)]
pub struct Reading {
    /// Follow links to buffers and textures outside the folder of the file that names them
    #[arg(long, display_order = 101)]
    pub allow_outside_files: bool,
    /// The unit of BVH files: m, dm, cm, mm, in, ft, or the metres in one [default: worked out from the height]
    #[arg(long, value_name = "UNIT", allow_negative_numbers = true, value_parser = unit, display_order = 101)]
    pub bvh_unit: Option<f64>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let options = ReadOptions::new().allow_outside_files(self.allow_outside_files);
        self.bvh_unit.into_iter().fold(options, ReadOptions::bvh_unit)
    }
}

/// The size and the axes of a terrain file.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct Level {
    /// The metres that a heightmap spans along X, from black to white, and along Z, such as 40x3x40
    #[arg(long, value_name = "WIDTHxHEIGHTxDEPTH", requires = "terrain", value_parser = heightmap_size)]
    pub heightmap_size: Option<[f64; 3]>,
    /// Multiplies the size of a terrain file: 0.01 for a level in centimetres [default: 1]
    #[arg(long, value_name = "S", requires = "terrain", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| number_in(text, SCALES))]
    pub terrain_scale: Option<f64>,
    /// The axis that points up in a terrain file [default: y]
    #[arg(long, value_enum, value_name = "AXIS", requires = "terrain", ignore_case = true)]
    pub terrain_up: Option<Up>,
}

#[derive(Debug, Args)]
pub struct Clips {
    #[command(flatten)]
    pub casting: Casting,
    /// The GLB to write
    #[arg(short, long, value_name = "OUT.glb")]
    pub output: PathBuf,
    #[command(flatten)]
    pub styling: Styling,
    /// The metres in one unit of the model, which set the timing and do not resize it [default: 1, if that is likely]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = |text: &str| number_in(text, SCALES))]
    pub scale: Option<f64>,
}

#[derive(Debug, Args)]
pub struct Bench {
    #[command(flatten)]
    pub casting: Casting,
    /// How many walk, each at its own phase
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=200_000))]
    pub characters: u32,
    /// How many frames are timed, at 60 a second
    #[arg(long, value_name = "F", default_value_t = 600, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub frames: u32,
    /// How many threads share the crowd
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    pub threads: u32,
    /// What makes the motion [default: clips if the character has a walk or a run, else procedural]
    #[arg(long, value_enum)]
    pub drive: Option<Drive>,
    /// The clip to replay, or with --drive procedural, to take steps under
    #[arg(long, value_name = "NAME|#INDEX")]
    pub clip: Option<String>,
    /// An OBJ, glTF, GLB or FBX file, a PNG heightmap, or a built-in terrain [default: an endless plane]
    #[arg(long, value_name = "FILE|NAME")]
    pub terrain: Option<PathBuf>,
    #[command(flatten)]
    pub level: Level,
    /// How feet are placed [default: full, or `feet.mode` of the settings]
    #[arg(long, value_enum)]
    pub feet: Option<Feet>,
    /// How the pose is solved [default: limbs, or `body.solver` of the settings]
    #[arg(long, value_enum)]
    pub solver: Option<Solver>,
    /// Metres a second [default: 1.3, or a replayed clip's own]
    #[arg(long, value_name = "M/S", allow_negative_numbers = true, value_parser = |text: &str| number_in(text, 0.0..=100.0))]
    pub speed: Option<f64>,
    /// Multiplies the character's size: 0.01 for a model in centimetres [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = |text: &str| number_in(text, SCALES))]
    pub scale: Option<f64>,
    /// Less detail: work this many times a second, and blend in between
    #[arg(long, value_name = "HZ", conflicts_with = "clip", value_parser = |text: &str| number_in(text, 4.0..=60.0))]
    pub rate: Option<f64>,
    /// Less detail: leave out the fingers, face and other minor joints
    #[arg(long, conflicts_with = "clip")]
    pub no_minor_joints: bool,
    /// Less detail: make footsteps and no pose, as a server would
    #[arg(long, conflicts_with = "clip")]
    pub no_pose: bool,
    /// Leave out the model-space matrices, as a host that takes local transforms does
    #[arg(long)]
    pub no_matrices: bool,
    /// Stand, walk and run by turns, in a new direction every 0.7 s
    #[arg(long, conflicts_with = "terrain")]
    pub restless: bool,
}

#[derive(Debug, Args)]
pub struct Inspect {
    #[command(flatten)]
    pub casting: Casting,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Print the animation graph as TOML, to edit and give to --graph
    #[arg(long, conflicts_with = "json")]
    pub print_graph: bool,
    /// Check a graph file against the character's joints and clips
    #[arg(long, value_name = "FILE.toml")]
    pub graph: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Bake {
    #[command(flatten)]
    pub casting: Casting,
    /// The GLB to write
    #[arg(short, long, value_name = "OUT.glb")]
    pub output: PathBuf,
    /// An OBJ, glTF, GLB or FBX file, a PNG heightmap, or a built-in terrain [default: one that suits the route]
    #[arg(long, value_name = "FILE|NAME")]
    pub terrain: Option<PathBuf>,
    #[command(flatten)]
    pub level: Level,
    /// A CSV file with columns x, z and t, or a built-in route [default: one that suits the terrain]
    #[arg(long, value_name = "FILE|NAME")]
    pub route: Option<PathBuf>,
    /// Metres a second, for a route file of waypoints that has no t
    #[arg(long, value_name = "M/S", requires = "route", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| number_in(text, SPEEDS))]
    pub speed: Option<f64>,
    /// Multiplies the character's size, and nothing else: 0.01 for a model in centimetres [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = |text: &str| number_in(text, SCALES))]
    pub scale: Option<f64>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FPS, allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| number_in(text, FPS))]
    pub fps: f64,
    /// What makes the motion [default: clips if the character has a walk or a run, else procedural]
    #[arg(long, value_enum)]
    pub drive: Option<Drive>,
    /// The clip to replay, or with --drive procedural, to take steps under
    #[arg(long, value_name = "NAME|#INDEX")]
    pub clip: Option<String>,
    #[command(flatten)]
    pub styling: Styling,
    /// Varies the phase, stride and posture, as for one of a crowd
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// A graph of your own for --drive clips, in place of the standard one
    #[arg(long, value_name = "FILE.toml")]
    pub graph: Option<PathBuf>,
    /// How feet are placed [default: full, or `feet.mode` of the settings]
    #[arg(long, value_enum)]
    pub feet: Option<Feet>,
    /// How the pose is solved [default: limbs, or `body.solver` of the settings]
    #[arg(long, value_enum)]
    pub solver: Option<Solver>,
    /// Also draw the walk, as an animation or as a strip of moments
    #[arg(long, value_name = "FILE.gif|FILE.png", value_parser = PathBufValueParser::new().try_map(picture))]
    pub preview: Option<(PathBuf, Format)>,
    /// Walk with --feet off, basic and full: print the three meters, and preview the legs side by side
    #[arg(long, conflicts_with = "feet")]
    pub compare: bool,
    /// Also write the meter's figures and the footsteps
    #[arg(long, value_name = "FILE.json")]
    pub report: Option<PathBuf>,
}

impl Bake {
    pub fn demo() -> Self {
        Self {
            casting: Casting {
                character: "mannequin".into(),
                config: None,
                animations: Vec::new(),
                reading: Reading::default(),
            },
            output: "demo.glb".into(),
            terrain: Some("demo".into()),
            level: Level::default(),
            route: None,
            speed: None,
            scale: None,
            fps: DEFAULT_FPS,
            drive: Some(Drive::Procedural),
            clip: None,
            graph: None,
            styling: Styling::default(),
            seed: 0,
            feet: None,
            solver: None,
            preview: Some(("demo.gif".into(), Format::Gif)),
            compare: false,
            report: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Up {
    Y,
    Z,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Drive {
    /// Steps made from the root's motion, with no clips
    Procedural,
    /// A locomotion graph on the character's clips
    Clips,
    /// One clip as it is, with its feet corrected; with no route, along its own root motion
    Replay,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Solver {
    /// Each limb on its own
    Limbs,
    /// The pelvis and spine give way as well
    FullBody,
}

impl From<Solver> for settings::Solver {
    fn from(solver: Solver) -> Self {
        match solver {
            Solver::Limbs => Self::Limbs,
            Solver::FullBody => Self::FullBody,
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Feet {
    /// Locked, rolled, and fitted to the ground ahead
    Full,
    /// One trace a foot, with no locks
    Basic,
    /// The ground is not felt
    Off,
}

impl From<Feet> for FeetMode {
    fn from(feet: Feet) -> Self {
        match feet {
            Feet::Full => Self::Full,
            Feet::Basic => Self::Basic,
            Feet::Off => Self::Off,
        }
    }
}

fn built_in(kind: &str, names: impl Iterator<Item = &'static str>) -> String {
    format!("Built-in {kind}: {}\n", names.collect::<Vec<_>>().join(", "))
}

fn number_in(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
}

fn unit(text: &str) -> Result<f64, String> {
    const NAMED: [(&str, f64); 6] =
        [("m", 1.0), ("dm", 0.1), ("cm", 0.01), ("mm", 0.001), ("in", 0.0254), ("ft", 0.3048)];
    match NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        Some(&(_, metres)) => Ok(metres),
        None => number_in(text, 1e-6..=1e3).map_err(|fault| format!("{fault}, or m, dm, cm, mm, in or ft")),
    }
}

fn heightmap_size(text: &str) -> Result<[f64; 3], &'static str> {
    let lengths: Option<Vec<f64>> = text.split(['x', 'X', '×', ',']).map(|part| part.trim().parse().ok()).collect();
    lengths.and_then(|lengths| lengths.try_into().ok()).ok_or("it must be three numbers, such as 40x3x40")
}

fn picture(path: PathBuf) -> Result<(PathBuf, Format), &'static str> {
    let format = Format::of(&path).ok_or("its name must end in .gif or .png")?;
    Ok((path, format))
}
