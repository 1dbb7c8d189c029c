//! `surefoot inspect`: what was found in a character.

use std::fmt;

use anyhow::Result;
use glam::{Mat4, Vec3};
use serde::Serialize;
use surefoot::clip::{self, Animation};
use surefoot::graph::Roles;
use surefoot::host::ClipSet;
use surefoot::rig::{self, Side};
use surefoot::{Rig, Skeleton};
use surefoot_scenes::{Body, STANDARD_LEG};

use crate::args::Inspect;
use crate::cast::{Cast, Inputs};
use crate::console::{figure, printable};
use crate::graph;

/// A longer name of a clip pushes its own row out, and not all the others.
const WIDEST_NAME: usize = 36;

/// Lengths and places are in the model's own units and space. Joints are named as a settings file would name them.
#[derive(Debug, Serialize)]
struct Findings {
    nodes: usize,
    triangles: usize,
    height: f32,
    leg_length: f32,
    up: [f32; 3],
    forward: [f32; 3],
    legs: Vec<Leg>,
    pelvis: String,
    spine: Vec<String>,
    neck: Vec<String>,
    head: Option<String>,
    arms: Vec<Arm>,
    tails: Vec<Vec<String>>,
    wings: Vec<Vec<String>>,
    clips: Vec<Clip>,
    doubts: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Leg {
    side: &'static str,
    shoulder: Option<String>,
    /// From the hip to the foot.
    joints: Vec<String>,
    nodes: Vec<usize>,
    foot: String,
    ball: Option<String>,
    sole: Sole,
}

#[derive(Debug, Serialize)]
struct Sole {
    length: f32,
    width: f32,
    thickness: f32,
    heel: [f32; 3],
    ball: [f32; 3],
    tip: [f32; 3],
    from_mesh: bool,
}

#[derive(Debug, Serialize)]
struct Arm {
    side: &'static str,
    /// From the shoulder to the wrist.
    joints: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Clip {
    index: usize,
    name: String,
    seconds: f32,
    looping: bool,
    /// Over the ground, in the model's units a second.
    speed: f32,
    /// Whole degrees from forward, with right positive, if it travels.
    direction: Option<i32>,
    /// In the standard graph.
    role: Option<String>,
}

/// Gives the text for stdout.
pub fn run(args: &Inspect) -> Result<String> {
    let mut inputs = Inputs::default();
    let mut cast = Cast::load(&args.casting, &mut inputs)?;
    cast.furnish()?;
    let clips = graph::clips(&cast, &mut inputs)?;
    if args.print_graph || args.graph.is_some() {
        let graph = graph::load(&cast, &clips, args.graph.as_deref(), &mut inputs)?;
        if args.print_graph {
            inputs.print_notes();
            return Ok(graph.description().to_toml().trim_end().to_owned());
        }
    }
    let findings = Findings::of(&cast, &clips);
    inputs.print_notes();
    Ok(if args.json { serde_json::to_string_pretty(&findings)? } else { findings.to_string() })
}

impl Findings {
    fn of(cast: &Cast, set: &ClipSet) -> Self {
        let Cast { model, rig, animations, .. } = cast;
        let (anatomy, body) = (rig.anatomy(), model.body());
        let name = |joint: &usize| name(&body.skeleton, *joint);
        let arms = anatomy.arms.iter().map(|arm| Arm {
            side: side(arm.side),
            joints: [Some(arm.shoulder), arm.elbow, arm.wrist].iter().flatten().map(name).collect(),
        });
        let (clips, roles) = (set.clips(), set.roles());
        Self {
            nodes: body.skeleton.joints().len(),
            triangles: body.meshes.iter().map(|mesh| mesh.triangles.len()).sum(),
            height: height(body, anatomy.up.into()),
            leg_length: rig.leg_length(),
            up: anatomy.up,
            forward: anatomy.forward,
            legs: (0..anatomy.legs.len()).map(|index| Leg::of(rig, index)).collect(),
            pelvis: name(&anatomy.pelvis),
            spine: anatomy.spine.iter().map(name).collect(),
            neck: anatomy.neck.iter().map(name).collect(),
            head: anatomy.head.as_ref().map(name),
            arms: arms.collect(),
            tails: anatomy.tails.iter().map(|tail| tail.iter().map(name).collect()).collect(),
            wings: anatomy.wings.iter().map(|wing| wing.iter().map(name).collect()).collect(),
            clips: clips
                .iter()
                .enumerate()
                .map(|(index, clip)| Clip::of(index, &animations[index], clip, roles))
                .collect(),
            doubts: anatomy.doubts.clone(),
        }
    }
}

impl Clip {
    fn of(index: usize, animation: &Animation, clip: &clip::Clip, roles: &Roles) -> Self {
        let speed = clip.ground_speed();
        Self {
            index,
            name: animation.name().to_owned(),
            seconds: animation.duration(),
            looping: clip.is_looping(),
            speed,
            direction: (speed > 0.0).then(|| -clip.ground_direction().to_degrees().round() as i32),
            role: roles.of(index).map(|role| role.to_string()),
        }
    }
}

impl Leg {
    fn of(rig: &Rig, index: usize) -> Self {
        let (leg, name) = (&rig.anatomy().legs[index], |joint| name(rig.skeleton(), joint));
        let nodes: Vec<usize> = leg.joints.iter().copied().chain(leg.has_foot().then_some(leg.foot)).collect();
        let rig::Sole { length, width, thickness, heel, ball, tip, from_mesh, .. } = rig.sole(index);
        let foot = Mat4::from_cols_array(&rig.skeleton().rest_pose().model_matrix(leg.foot));
        let [heel, ball, tip] = [heel, ball, tip].map(|point| foot.transform_point3(point.into()).into());
        Self {
            side: side(leg.side),
            shoulder: leg.shoulder.map(name),
            joints: nodes.iter().copied().map(name).collect(),
            nodes,
            foot: name(leg.foot),
            ball: leg.ball.map(name),
            sole: Sole { length, width, thickness, heel, ball, tip, from_mesh },
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = |title: &str, text: &str| writeln!(f, "{title:10} {}", printable(text));
        let chain = |joints: &[String]| if joints.is_empty() { "none".to_owned() } else { joints.join(" > ") };
        let (height, leg) = (figure(self.height), figure(self.leg_length));
        let scale = figure(STANDARD_LEG / f64::from(self.leg_length));
        row("model", &format!("{} nodes, {} triangles", self.nodes, self.triangles))?;
        row("size", &format!("{height} tall, with legs of {leg} (--scale {scale} makes them {STANDARD_LEG} m)"))?;
        row("facing", &format!("{}, with {} up", axis(self.forward), axis(self.up)))?;
        row("legs", &self.legs.len().to_string())?;
        for Leg { side, shoulder, joints, ball, sole, .. } in &self.legs {
            let ball = ball.as_ref().map_or(String::new(), |ball| format!(", ball {ball}"));
            let shoulder = shoulder.as_ref().map_or(String::new(), |shoulder| format!(", shoulder {shoulder}"));
            row(&format!("  {side}"), &(chain(joints) + &ball + &shoulder))?;
            let [length, width, thickness] = [sole.length, sole.width, sole.thickness].map(figure);
            let source = if sole.from_mesh { "measured on the mesh" } else { "guessed from the joints" };
            row("", &format!("sole {length} long, {width} wide, {thickness} thick, {source}"))?;
        }
        row("pelvis", &self.pelvis)?;
        row("spine", &chain(&self.spine))?;
        row("neck", &chain(&self.neck))?;
        row("head", &chain(self.head.as_slice()))?;
        row("arms", &self.arms.len().to_string())?;
        for Arm { side, joints } in &self.arms {
            row(&format!("  {side}"), &chain(joints))?;
        }
        self.tails.iter().try_for_each(|tail| row("tail", &chain(tail)))?;
        self.wings.iter().try_for_each(|wing| row("wing", &chain(wing)))?;
        row("clips", &self.clips.len().to_string())?;
        let width = self.clips.iter().map(|clip| clip.name.chars().count()).max().unwrap_or(0).min(WIDEST_NAME);
        for Clip { index, name, seconds, looping, speed, direction, role } in &self.clips {
            let repeats = if *looping { "loop" } else { "once" };
            let travel = direction.map_or(String::new(), |degrees| format!("{}/s at {degrees}\u{b0}", figure(*speed)));
            let role = role.as_deref().unwrap_or_default();
            row(
                &format!("  #{index}"),
                format!("{seconds:.2} s  {name:width$}  {repeats}  {travel:16}  {role}").trim_end(),
            )?;
        }
        if self.doubts.is_empty() {
            row("doubts", "none")?;
        }
        self.doubts.iter().try_for_each(|doubt| row("doubt", doubt))
    }
}

/// A joint's own name, unless it has none or an earlier joint has the same.
fn name(skeleton: &Skeleton, joint: usize) -> String {
    let name = &skeleton.joints()[joint].name;
    if !name.is_empty() && skeleton.find(name) == Some(joint) { name.clone() } else { format!("#{joint}") }
}

fn side(side: Side) -> &'static str {
    match side {
        Side::Left => "left",
        Side::Right => "right",
    }
}

fn axis(direction: [f32; 3]) -> String {
    const NEARLY_ONE: f32 = 0.999;
    match direction.iter().zip(['X', 'Y', 'Z']).find(|(part, _)| part.abs() > NEARLY_ONE) {
        Some((&part, letter)) => format!("{}{letter}", if part > 0.0 { '+' } else { '-' }),
        None => format!("{direction:.2?}"),
    }
}

/// Of the meshes at rest, or of the joints if there are none.
fn height(body: &Body, up: Vec3) -> f32 {
    let matrices = body.skeleton.rest_pose().model_matrices();
    let mut points: Vec<[f32; 3]> =
        body.meshes.iter().flat_map(|mesh| mesh.posed(&matrices)).map(|(at, _)| at).collect();
    if points.is_empty() {
        points.extend(matrices.iter().map(|&[.., x, y, z, _]| [x, y, z]));
    }
    let heights = points.iter().map(|&point| up.dot(point.into()));
    heights.clone().fold(f32::MIN, f32::max) - heights.fold(f32::MAX, f32::min)
}
