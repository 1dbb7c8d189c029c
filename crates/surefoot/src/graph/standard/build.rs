//! Wires the standard graph from the public nodes. Speeds are those of a body with a leg of 0.85 m.

use std::mem;

use super::sort::{RUNS_FROM, SAME_WAY, direction};
use super::{Role, Roles};
use crate::clip::Clip;
use crate::graph::compile::clip_name;
use crate::graph::describe::STANDARD_ROOT;
use crate::graph::space::wrapped;
use crate::graph::{
    BlendSpace, ByBool, Description, Directions, Entry, GAIT_WALK, GraphError, Node, Play, Random, Rest, StateMachine,
    Transition, Warp,
};
use crate::math::Order;

/// A blend of two gaits is neither, so each is held and warped, and they blend only across these speeds.
const WALK_TO_RUN: [f32; 2] = [1.7, 2.4];
const RUN_TO_SPRINT: [f32; 2] = [5.0, 6.0];
/// For a character who is asked to sprint.
const WALK_TO_SPRINT: [f32; 2] = [1.3, 2.2];
/// A cycle within this many degrees of forward or backward serves for that direction.
const NEARLY: f32 = 45.0;
/// The body still brakes after the input ends, and can be pushed with none.
const MOVES: &str = "should_move or relative_speed > 0.5";
const STANDS: &str = "not should_move and relative_speed < 0.3";
const CROUCHES: &str = "crouch > 0.5";

pub(super) fn describe(roles: &Roles) -> Result<Description, GraphError> {
    let mut plan = Plan { roles, description: Description::new(STANDARD_ROOT) };
    if !roles.can_travel() && plan.first(Role::Idle).or(plan.first(Role::CrouchIdle)).is_none() {
        let count = roles.clips.len();
        return Err(GraphError::new(format_args!("no clip stands, walks or runs, of the {count} that there are")));
    }
    // Declared now so that it is printed first.
    plan.add(STANDARD_ROOT, Rest);
    let stand = plan.stand();
    let travel = plan.travel().unwrap_or_else(|| stand.clone());
    let mut machine = StateMachine::new().state("stand", &stand).state("move", &travel);
    machine = plan.air(machine, &travel);
    machine = machine.transition(Transition::to("move").from("stand").when(MOVES).blend(0.25));
    machine = machine.transition(Transition::to("stand").from("move").when(STANDS).blend(0.35));
    plan.add(STANDARD_ROOT, machine);
    Ok(plan.description)
}

struct Plan<'a> {
    roles: &'a Roles,
    description: Description,
}

impl Plan<'_> {
    fn add(&mut self, name: &str, node: impl Into<Node>) -> String {
        self.description = mem::replace(&mut self.description, Description::new("")).node(name, node);
        name.into()
    }

    fn first(&self, role: Role) -> Option<usize> {
        self.roles.indices(role).next()
    }

    fn play(&self, clip: usize) -> Play {
        let play = Play::new(&clip_name(&self.roles.clips, clip));
        if self.roles.is_cut[clip] { play.looping(true) } else { play }
    }

    fn stand(&mut self) -> String {
        const VARY_AFTER: f32 = 8.0;
        let (clips, crouched) = (&self.roles.clips, self.first(Role::CrouchIdle));
        let entry = |clip: usize| Entry::new(&clip_name(clips, clip)).rate(0.95, 1.05).blend(0.5);
        let variations: Vec<_> = self.roles.indices(Role::IdleVariation).map(entry).collect();
        let upright = match self.first(Role::Idle).or(crouched.filter(|_| !self.roles.can_travel())) {
            None => self.add("idle", Rest),
            Some(idle) if variations.is_empty() => self.add("idle", self.play(idle).looping(true)),
            Some(idle) => {
                let loops = (VARY_AFTER / clips[idle].duration()).max(1.0) as u32;
                let main = entry(idle).chance(variations.len() as f32 * 2.0).loops(loops.div_ceil(2), loops);
                self.add("idle", variations.into_iter().fold(Random::new().entry(main), Random::entry))
            }
        };
        let crouched = crouched.map(|clip| self.add("crouch_idle", self.play(clip).looping(true)));
        self.or_crouched("stance", upright, crouched)
    }

    fn or_crouched(&mut self, name: &str, upright: String, crouched: Option<String>) -> String {
        crouched
            .map(|crouched| self.add(name, ByBool::new(CROUCHES, &crouched, &upright).blend(0.3, 0.3)))
            .unwrap_or(upright)
    }

    fn travel(&mut self) -> Option<String> {
        let [walk, run, sprint, crouched] =
            [Role::Walk, Role::Run, Role::Sprint, Role::CrouchWalk].map(|role| self.gait(role));
        let walk = walk.or_else(|| self.stand_in_walk());
        let fast = self.by_speed("run_or_sprint", &run, &sprint, RUN_TO_SPRINT);
        let mut upright = self.by_speed("by_speed", &walk, &fast, WALK_TO_RUN);
        if let (Some(unhurried), Some(_)) = (&upright, &sprint) {
            let hurried = self.by_speed("hurried", &walk.or(run), &sprint, WALK_TO_SPRINT)?;
            upright = Some(self.add("upright", ByBool::new("is_sprinting", &hurried, unhurried).blend(0.3, 0.3)));
        }
        let gaits = match upright {
            Some(upright) => self.or_crouched("gaits", upright, crouched),
            None => crouched?,
        };
        Some(self.add("travel", Warp::new(&gaits)))
    }

    /// A run that is slowed to a walking speed minces along in a crouch, so the gait's own walk takes those speeds.
    fn stand_in_walk(&mut self) -> Option<String> {
        self.roles.clips(Role::Run).any(|run| run.velocity().length() >= RUNS_FROM).then(|| {
            let forward = self.add("walk_forward", Play::new(GAIT_WALK));
            let backward = self.add("walk_backward", Play::new(GAIT_WALK).reversed(true));
            self.add("walk", Directions::new().point(0.0, &forward).point(180.0, &backward))
        })
    }

    fn by_speed(&mut self, name: &str, slow: &Option<String>, fast: &Option<String>, band: [f32; 2]) -> Option<String> {
        let (Some(slow), Some(fast)) = (slow, fast) else { return slow.clone().or(fast.clone()) };
        Some(self.add(name, BlendSpace::along("relative_speed").point([band[0]], slow).point([band[1]], fast)))
    }

    /// The cycles of one role, by direction.
    fn gait(&mut self, role: Role) -> Option<String> {
        let way = |clip: usize| (direction(&self.roles.clips[clip]).round() + 0.0, clip);
        let mut ways: Vec<_> = self.roles.indices(role).map(|clip| (way(clip), false)).collect();
        let is_near = |ways: &[((f32, usize), bool)], degrees: f32, within: f32| {
            ways.iter().any(|each| wrapped(each.0.0 - degrees).abs() < within)
        };
        // A sprint seldom goes more than one way, so it borrows the run's others.
        let lender = self.roles.indices(Role::Run).filter(|_| role == Role::Sprint && !ways.is_empty());
        for lent in lender.map(way).collect::<Vec<_>>() {
            if !is_near(&ways, lent.0, SAME_WAY) {
                ways.push((lent, false));
            }
        }
        for missing in [180.0, 0.0] {
            let opposite = ways.iter().map(|each| each.0).find(|way| wrapped(way.0 + 180.0 - missing).abs() < SAME_WAY);
            if let Some((degrees, clip)) = opposite.filter(|_| !is_near(&ways, missing, NEARLY)) {
                ways.push(((wrapped(degrees + 180.0), clip), true));
            }
        }
        ways.order_by(|each| each.0.0.rem_euclid(360.0));
        let mut directions = Directions::new();
        for &((degrees, clip), reversed) in &ways {
            let node = self.add(&way_name(role, degrees, &self.description), self.play(clip).reversed(reversed));
            directions = directions.point(squared(degrees), &node);
        }
        (!ways.is_empty()).then(|| self.add(&role.to_string(), directions))
    }

    /// Adds the states of a jump, if any clip is for one.
    fn air(&mut self, mut machine: StateMachine, travel: &str) -> StateMachine {
        const RISING: &str = "is_falling and vertical_speed > 0";
        let clips = &self.roles.clips;
        let jump = self.first(Role::Jump).map(|clip| {
            let leap = Leap::of(&clips[clip]);
            (self.play(clip).looping(false).rise(leap.touchdown.is_none()), leap)
        });
        let (fall, land) = (self.first(Role::Fall), self.first(Role::Land));
        if jump.is_none() && fall.is_none() && land.is_none() {
            return machine;
        }
        let fall = match (fall, &jump) {
            (Some(clip), _) => self.add("fall", self.play(clip).sync(false)),
            (None, Some((play, leap))) => self.add("fall", play.clone().start(leap.hang).end(leap.hang)),
            (None, None) => travel.into(),
        };
        let land = land.map(|clip| self.play(clip).looping(false).start(touchdown(&clips[clip])));
        let land = land.or_else(|| jump.as_ref().and_then(|(play, leap)| Some(play.clone().start(leap.touchdown?))));
        let mut aloft = vec!["fall"];
        if let Some((play, leap)) = jump {
            let rise = Transition::to("jump").from("stand").from("move").when(RISING).blend(0.12);
            machine = machine.state("jump", &self.add("jump", play.start(leap.lift).end(leap.hang)));
            machine = machine.transition(if land.is_some() { rise.from("land") } else { rise });
            aloft.push("jump");
        }
        let down =
            |state: &str, when: &str| aloft.iter().fold(Transition::to(state), |way, from| way.from(from)).when(when);
        let mut drop = Transition::to("fall").from("stand").from("move").when("is_falling").blend(0.3);
        machine = machine.state("fall", &fall).transition(down("move", "not is_falling and should_move").blend(0.15));
        if let Some(land) = land {
            machine = (machine.state("land", &self.add("land", land)))
                .transition(down("land", "not is_falling").blend(0.08))
                .transition(Transition::to("move").from("land").when("should_move and not is_falling").blend(0.25))
                .transition(Transition::to("stand").from("land").when("finished and not is_falling").blend(0.3));
            drop = drop.from("land");
        } else {
            machine = machine.transition(down("stand", "not is_falling"));
        }
        if aloft.len() > 1 {
            machine = machine
                .transition(Transition::to("fall").from("jump").when("finished or vertical_speed < 0").blend(0.3));
        }
        machine.transition(drop)
    }
}

/// A cycle that is measured a little off an axis is meant to lie on it, and then plays alone there.
fn squared(degrees: f32) -> f32 {
    const SLACK: f32 = 10.0;
    let axis = 90.0 * (degrees / 90.0).round();
    let degrees = if (degrees - axis).abs() <= SLACK { axis } else { degrees };
    if degrees == -180.0 { 180.0 } else { degrees + 0.0 }
}

/// As `walk_forward_left`, with the angle added if that is taken.
fn way_name(role: Role, degrees: f32, description: &Description) -> String {
    const WAYS: [&str; 8] =
        ["forward", "forward_right", "right", "backward_right", "backward", "backward_left", "left", "forward_left"];
    let name = format!("{role}_{}", WAYS[(degrees / 45.0).round().rem_euclid(8.0) as usize]);
    if description.nodes.iter().any(|each| each.0 == name) { format!("{name}_{}", degrees.abs()) } else { name }
}

/// The moments of a jump clip. A root is known to jump only once it is off the ground, too late for any crouch before.
struct Leap {
    lift: f32,
    /// Where it stops to wait for the ground.
    hang: f32,
    touchdown: Option<f32>,
}

impl Leap {
    fn of(clip: &Clip) -> Self {
        let aloft: Vec<_> = frames(clip).map(|time| (time, !is_grounded(clip, time))).collect();
        let flights = aloft.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1);
        let Some(flight) = flights.max_by_key(|run| run.len()) else {
            return Self { lift: 0.0, hang: frames(clip).last().unwrap_or(0.0), touchdown: None };
        };
        let (lift, last) = (flight[0].0, flight[flight.len() - 1].0);
        let touchdown = frames(clip).find(|&time| time > last);
        Self { lift, hang: if touchdown.is_some() { flight[flight.len() * 3 / 4].0 } else { last }, touchdown }
    }
}

/// When a landing clip first meets the ground.
fn touchdown(clip: &Clip) -> f32 {
    frames(clip).find(|&time| is_grounded(clip, time)).unwrap_or(0.0)
}

fn is_grounded(clip: &Clip, time: f32) -> bool {
    (0..clip.rig().anatomy().legs.len()).any(|leg| clip.is_planted(leg, time))
}

/// Round times that stop short of the end, where a loop would be back at its start.
fn frames(clip: &Clip) -> impl Iterator<Item = f32> {
    const RATE: f32 = 50.0;
    (0..).map(|frame| frame as f32 / RATE).take_while(|&time| time < clip.duration())
}
