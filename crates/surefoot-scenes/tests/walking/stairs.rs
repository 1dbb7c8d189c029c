//! Stairs, up and down.

use surefoot::ground::Counted;

use crate::harness::*;

const RISES: [f64; 2] = [0.18, -0.18];
/// Metres from the start to well past the last stair.
const LENGTH: f64 = 7.0;

/// How a controller carries the root over stairs.
#[derive(Clone, Copy, Debug)]
enum Controller {
    /// Its height changes by a whole stair in one frame.
    Jumps,
    /// It rides a ramp through the middle of each tread.
    Glides,
}

#[derive(Clone, Copy, Debug)]
struct Climb {
    rise: f64,
    speed: f64,
    controller: Controller,
    /// Degrees from straight up the stairs: of the travel, and of the facing.
    course: f64,
    facing: f64,
}

impl Climb {
    /// Up and down, under each controller.
    fn each(speed: f64, course: f64, facing: f64) -> impl Iterator<Item = Self> {
        let climb = move |rise| {
            [Controller::Jumps, Controller::Glides].map(|controller| Self { rise, speed, controller, course, facing })
        };
        RISES.into_iter().flat_map(climb)
    }

    fn walker(self) -> Walker {
        let Self { rise, speed, controller, course, facing } = self;
        Walker::new(format!("rise {rise}, {speed} m/s, root {controller:?}, course {course}, facing {facing}"))
    }

    fn film(self, mut walker: Walker, stairs: &Land, ground: &dyn surefoot::Ground) -> Vec<Frame> {
        let way = heading(self.course);
        walker.film(LENGTH / (self.speed * way.z) + 0.25, ground, |time| {
            let at = way * travelled(time, self.speed);
            let ramp = ((at.z - Land::FIRST_RISER) / Land::TREAD + 0.5).clamp(0.0, Land::RISERS.into()) * self.rise;
            match self.controller {
                Controller::Jumps => stairs.stand(at.x, at.z, self.facing),
                Controller::Glides => Cue::at(at.with_y(ramp), self.facing),
            }
        })
    }

    /// Checks the feet, and returns the film.
    fn checked(self, report: &mut Report) -> Vec<Frame> {
        let stairs = Land::stairs(self.rise);
        let film = self.film(self.walker(), &stairs, &stairs);
        report.sure_footed(&film, &stairs);
        report.always("it is not falling", &film, |frame| !frame.locomotion.is_falling);
        film
    }

    /// How many stairs each step took, leaving out those on to the flight and off it.
    fn stairs_taken(self, film: &[Frame]) -> Vec<Reading> {
        let treads = film.touchdowns().into_iter().map(|(frame, step)| (frame, (step.position[1] / self.rise).round()));
        let treads: Vec<_> = treads.filter(|&(_, tread)| tread > 0.0 && tread < Land::RISERS.into()).collect();
        treads.array_windows().map(|[(_, from), (frame, to)]| frame.reading(to - from)).collect()
    }
}

#[test]
fn hips_are_smooth_whether_the_root_jumps_up_each_stair_or_glides() {
    let mut report = Report::default();
    for climb in Climb::each(0.7, 0.0, 0.0) {
        let film = climb.checked(&mut report);
        let climbing = film.most_change(|now, before| (now.hips().y - before.hips().y).abs() / TICK);
        report.at_most("the hips' speed up or down (m/s)", climbing, 1.2);
        report.at_most("the hips' acceleration up or down (m/s2)", film.jolt(), 20.0);
    }
}

#[test]
fn stairs_are_taken_one_at_a_time_at_a_slow_walk() {
    let mut report = Report::default();
    for climb in Climb::each(0.6, 0.0, 0.0) {
        let taken = climb.stairs_taken(&climb.checked(&mut report));
        report.at_least("fewest stairs in a step", Reading::least(taken.clone()), 1.0);
        report.at_most("most stairs in a step", Reading::most(taken), 1.0);
    }
}

#[test]
fn a_graph_takes_them_one_at_a_time_too_though_its_clip_strides_farther() {
    let mut report = Report::default();
    for climb in Climb::each(0.8, 0.0, 0.0) {
        let stairs = Land::stairs(climb.rise);
        let film = climb.film(climb.walker().with_graph(&standard_graph()), &stairs, &stairs);
        report.sure_footed(&film, &stairs);
        report.at_most("most stairs in a step", Reading::most(climb.stairs_taken(&film)), 1.0);
    }
}

#[test]
fn stairs_are_taken_two_or_more_at_a_time_at_speed() {
    let mut report = Report::default();
    for climb in [1.6, 3.0].into_iter().flat_map(|speed| Climb::each(speed, 0.0, 0.0)) {
        let taken = climb.stairs_taken(&climb.checked(&mut report));
        report.at_least("fewest stairs in a step", Reading::least(taken), 2.0);
    }
}

#[test]
fn soles_stay_on_the_treads_on_a_diagonal() {
    let mut report = Report::default();
    for (speed, course) in [(0.8, 30.0), (0.9, -50.0), (2.5, 40.0)] {
        for climb in Climb::each(speed, course, course) {
            climb.checked(&mut report);
        }
    }
}

#[test]
fn soles_stay_on_the_treads_going_sideways() {
    let mut report = Report::default();
    for climb in [(0.6, 90.0), (1.2, -90.0)].into_iter().flat_map(|(speed, facing)| Climb::each(speed, 0.0, facing)) {
        climb.checked(&mut report);
    }
}

#[test]
fn stairs_cost_at_most_four_probes_a_frame() {
    let mut report = Report::default();
    for climb in [0.6, WALK, 3.0].into_iter().flat_map(|speed| Climb::each(speed, 0.0, 0.0)) {
        let ground = Counted::new(Land::stairs(climb.rise));
        let film = climb.film(climb.walker(), ground.inner(), &ground);
        report.within("probes a frame", film.end().reading(ground.probes() as f64 / film.len() as f64), 0.01, 4.0);
    }
}

#[test]
fn sphere_probes_find_the_treads_too() {
    let mut report = Report::default();
    for climb in Climb::each(0.7, 0.0, 0.0) {
        let ground = Counted::new(Land::stairs(climb.rise));
        let walker = climb.walker().set(&tuned(&[("feet.probe_radius", 0.05)]));
        report.sure_footed(&climb.film(walker, ground.inner(), &ground), ground.inner());
    }
}

#[test]
fn noise_in_the_root_at_a_stairs_edge_moves_no_foot() {
    let (stairs, mut report) = (Land::stairs(0.18), Report::default());
    let edge = Land::FIRST_RISER + 3.0 * Land::TREAD;
    for (offset, yaw) in [-0.19, -0.1, -0.05, 0.0, 0.07].into_iter().flat_map(|z| [0.0, 90.0, 180.0].map(|y| (z, y))) {
        let (mut random, mut walker) = (Random(17), Walker::new(format!("{offset} m past an edge, yaw {yaw}")));
        // At the very edge, the noise throws the root from one tread to the other.
        let film = walker.film(3.5, &stairs, |_| {
            let noise = random.vector(0.001);
            Cue::at(noise + glam::DVec3::new(0.0, stairs.height(edge + offset + noise.z), edge + offset), yaw)
        });
        stays_put(&mut report, film.after(1.0), &stairs);
    }
}

#[test]
fn a_wide_stance_across_the_treads_does_not_shuffle() {
    let (stairs, mut report) = (Land::stairs(0.18), Report::default());
    for (width, z) in [0.2, 0.4].into_iter().flat_map(|width| [1.9, 1.97, 2.05, 2.12].map(|z| (width, z))) {
        let mut walker = Walker::new(format!("{width} m wider, z {z}")).set(&tuned(&[("gait.extra_width", width)]));
        let film = walker.film(5.0, &stairs, |time| stairs.stand(travelled_until(time, 0.6, 1.0), z, 90.0));
        stays_put(&mut report, film.after(3.0), &stairs);
    }
}

fn stays_put(report: &mut Report, film: &[Frame], stairs: &Land) {
    report.no_footsteps(film);
    report.standing(film, stairs);
    let drift = film.most_of_legs(|frame, leg| frame.ankle(leg).distance(film[0].ankle(leg)));
    report.at_most("an ankle's drift (m)", drift, 0.002);
}

#[test]
fn soles_that_are_longer_than_the_treads_rest_on_their_balls() {
    const TREAD: f64 = 0.15;
    let mut report = Report::default();
    for rise in [0.09, -0.09] {
        let riser = |n: f64| [n, n + 1.0].map(|level| [1.0 + n * TREAD, level * rise]);
        let stairs = Land::new(&(0..30).map(f64::from).flat_map(riser).collect::<Vec<_>>());
        let film = Walker::new(format!("rise {rise}")).film(5.0, &stairs, along(&stairs, 0.9));
        report.no_sinking(&film, &stairs);
        let front_gap = |frame: &Frame, leg: usize| {
            if frame.planted[leg] && frame.time > 2.5 { frame.heel_and_toe(leg, &stairs).1 } else { 0.0 }
        };
        report.at_most("gap under the front of a planted sole (m)", film.most_of_legs(front_gap), 0.015);
    }
}
