//! What a character's gait asks of a player.

use super::cycles::gaits;
use super::kit::*;
use crate::graph::{Lead, Sizing};

fn lead(stage: &mut Stage, dt: f32, phase: f32, jumped: bool) -> f32 {
    stage.player.decide(dt, &moving(1.0, 0.0), &Sizing { size: 1.0, crouch: 0.0 });
    stage.player.play(dt, Some(Lead { phase: phase.rem_euclid(1.0), rate: 1.0, jumped }));
    stage.player.write_pose(&mut stage.pose);
    stage.angle("thigh_l")
}

#[test]
fn warped_cycles_take_the_phase_of_the_lead_through_every_stride_of_a_long_clip() {
    let mut stage = gaits(Gait { strides: 2, ..RUN });
    stage.set("x", 1.0);
    let (mut times, mut events) = (Vec::new(), 0);
    for frame in 0..240 {
        let phase = 0.3 + frame as f32 * DT;
        lead(&mut stage, DT, phase, false);
        assert_near((stage.player.phase() - phase + 0.5).rem_euclid(1.0), 0.5, 1e-4);
        assert_eq!((stage.player.switched(), stage.player.is_in_transition()), (frame == 0, false));
        times.push(stage.player.sources(0).next().unwrap().seconds);
        events += stage.events().len();
    }
    assert_eq!((steps(&times).iter().filter(|step| **step < 0.0).count(), events), (2, 8));
}

#[test]
fn a_jump_in_the_phase_of_the_lead_does_not_show() {
    let mut stage = gaits(RUN);
    let phase = |frame: usize| frame as f32 * DT + if frame < 62 { 0.0 } else { 0.5 };
    let angles: Vec<_> = (0..90).map(|frame| lead(&mut stage, DT, phase(frame), frame == 62)).collect();
    assert!(largest_step(&angles[61..64]) < 0.05 && !stage.player.is_in_transition());
    assert_near(angles[89], angles[59], 1e-3);
}

#[test]
fn a_lead_that_wavers_over_a_touchdown_sounds_it_once() {
    let mut stage = gaits(RUN);
    let mut hear = |phase: f32| (lead(&mut stage, DT, phase, false), stage.events().len()).1;
    assert_eq!([0.47, 0.49, 0.51, 0.49, 0.51, 0.53].map(&mut hear), [0, 0, 1, 0, 0, 0]);
}
