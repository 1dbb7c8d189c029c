//! The standard graph over the mannequin's own clips, played alone behind a motion tracker.

use std::sync::LazyLock;

use glam::Vec3;
use surefoot::clip::Clip;
use surefoot::graph::{Description, Graph, Player, Role, Roles};
use surefoot::ground::Plane;
use surefoot::motion::MotionTracker;
use surefoot::studio;
use surefoot::{Character, CharacterBuilder, Input, Rig, Settings, WorldTransform};
use surefoot_scenes::bodies;

const DT: f32 = 1.0 / 60.0;

static GRAPH: LazyLock<Graph> = LazyLock::new(|| {
    let body = bodies::mannequin();
    let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
    let set = studio::generate(&rig, &Settings::default(), 1.0).unwrap();
    let clips: Vec<_> = set.iter().map(|made| Clip::new(&rig, &made.animation).unwrap()).collect();
    Graph::standard(&rig, &clips).unwrap()
});

struct Frame {
    state: String,
    /// Of the first leg, in the world.
    ankle: Vec3,
    /// Whether all its clips have that foot in the middle third of a contact.
    is_flat: bool,
    pelvis: Vec3,
}

/// Moves the root by the velocity that it has at each time.
fn play(seconds: f32, velocity: impl Fn(f32) -> Vec3) -> Vec<Frame> {
    let (mut player, mut tracker, mut pose) = (Player::new(&GRAPH), MotionTracker::default(), GRAPH.rig().rest_pose());
    let (anatomy, mut root) = (GRAPH.rig().anatomy(), Vec3::ZERO);
    let frame = |frame: usize| {
        root += velocity(frame as f32 * DT) * DT;
        root.y = root.y.max(0.0);
        let input = Input::at(WorldTransform::at(root.as_dvec3().into())).grounded(root.y == 0.0);
        player.advance(DT, &tracker.update(DT, &input, &Plane::default()).unwrap()).unwrap();
        player.write_pose(&mut pose);
        let is_flat = player.clips_on(anatomy.legs[0].foot).all(|source| {
            let middle = |span: &std::ops::Range<f32>| {
                let into = (source.seconds - span.start).rem_euclid(source.clip.duration());
                (0.33..0.67).contains(&(into / (span.end - span.start)))
            };
            source.clip.contacts(0).iter().any(middle)
        });
        let [ankle, pelvis] =
            [anatomy.legs[0].foot, anatomy.pelvis].map(|joint| Vec3::from(pose.model_position(joint)));
        Frame { state: player.state().unwrap().into(), ankle: root + ankle, is_flat, pelvis }
    };
    (0..(seconds / DT) as usize).map(frame).collect()
}

#[test]
fn every_generated_clip_takes_the_role_that_it_was_made_for() {
    let roles = Roles::find(GRAPH.clips());
    let kinds =
        [Role::Idle, Role::IdleVariation, Role::Walk, Role::Run, Role::Sprint, Role::Jump, Role::Fall, Role::Land];
    assert_eq!(
        kinds.map(|role| roles.clips(role).map(Clip::name).collect::<Vec<_>>().join(" ")),
        [
            "Idle",
            "Idle_Look",
            "Walk_Forward Walk_Backward Walk_Left Walk_Right",
            "Run_Forward Run_Backward Run_Left Run_Right",
            "Sprint",
            "Jump",
            "Fall",
            "Land"
        ]
    );
}

#[test]
fn a_flat_foot_keeps_nearly_still_at_speeds_that_no_clip_was_made_for() {
    let velocities = [(0.0, 0.7), (0.0, 1.6), (0.0, -0.8), (0.8, 0.0), (-1.2, 0.0), (0.0, 2.8), (0.0, 4.5)];
    for velocity in velocities.map(|(x, z)| Vec3::new(x, 0.0, z)) {
        let frames = play(5.0, |_| velocity);
        let flat = frames[90..].windows(2).filter(|pair| pair[0].is_flat && pair[1].is_flat);
        let slips: Vec<f32> = flat.map(|pair| (pair[1].ankle - pair[0].ankle).with_y(0.0).length() / DT).collect();
        let share = slips.iter().sum::<f32>() / slips.len() as f32 / velocity.length();
        assert!(slips.len() > 5 && share < 0.15, "at {velocity} it slips by {share} of its speed");
    }
}

#[test]
fn it_stands_runs_stops_and_jumps_without_a_pop() {
    let frames = play(9.0, |time| match time {
        1.0..4.0 => Vec3::Z * (4.0 * (time - 1.0)).min(3.0).min(6.0 * (4.0 - time)),
        6.0..7.0 => Vec3::Y * (4.0 - 9.8 * (time - 6.0)),
        _ => Vec3::ZERO,
    });
    let mut states: Vec<_> = frames.iter().map(|frame| frame.state.as_str()).collect();
    states.dedup();
    assert_eq!(states, ["stand", "move", "stand", "jump", "fall", "land", "stand"]);
    let jolt = |three: &[Frame]| (three[0].pelvis + three[2].pelvis - 2.0 * three[1].pelvis).length();
    let worst = frames.windows(3).map(jolt).fold(0.0, f32::max);
    assert!(worst < 0.02, "the pelvis jolts by {worst} m in a frame");
}

#[test]
fn a_body_with_only_a_run_walks_as_its_gait_does_and_still_runs() {
    for body in [bodies::mannequin(), bodies::dog(), bodies::spider()] {
        let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
        let set = studio::generate(&rig, &Settings::default(), 1.0).unwrap();
        let run = set.iter().find(|made| made.animation.name() == "Run_Forward").unwrap();
        let clips = [Clip::new(&rig, &run.animation).unwrap()];
        let printed = Graph::standard(&rig, &clips).unwrap().description().to_toml();
        let graph = Graph::new(&rig, &clips, &Description::from_toml(&printed).unwrap()).unwrap();
        assert_eq!(graph.clips().len(), 1);

        let tempo = f64::from(rig.leg_length() / 0.85).sqrt();
        let go = |builder: CharacterBuilder<'_>, speed: f64| {
            let (mut hero, mut pose, mut footsteps) = (builder.build().unwrap(), rig.rest_pose(), 0.0);
            for frame in 0..600 {
                let root = WorldTransform::at([0.0, 0.0, speed * tempo * f64::from(frame as f32 * DT)]);
                hero.update(DT, &Input::at(root), &Plane::default(), &mut pose).unwrap();
                footsteps += hero.footsteps().len() as f32;
            }
            let playing = hero.player().into_iter().flat_map(|player| player.clips_on(rig.anatomy().pelvis));
            (footsteps, playing.map(|source| source.clip.name()).collect::<String>())
        };
        for speed in [1.2, -0.9] {
            let (own, (footsteps, clip)) =
                (go(Character::builder(&rig), speed).0, go(Character::builder(&rig).graph(&graph), speed));
            assert_eq!(clip, "gait:walk");
            assert!((footsteps / own - 1.0).abs() < 0.2, "{footsteps} footsteps at {speed}, against the gait's {own}");
        }
        assert_eq!(go(Character::builder(&rig).graph(&graph), 3.0).1, "Run_Forward");
    }
}
