//! Loops that are cut from takes as a capture stage gives them: long, off centre, and heading anywhere.

use glam::{Quat, Vec3};
use surefoot::clip::{Animation, Clip};
use surefoot::graph::{Role, Roles};

use crate::{RIG, animation_of, apart, keyed, made, played};

const RATE: f32 = 30.0;

/// It starts in mid-stride, ends in another part of one, and never quite repeats.
fn take(name: &str, seconds: f32, heading: f32) -> Animation {
    let (made, turn, pelvis) = (made(name), Quat::from_rotation_y(heading), RIG.anatomy().pelvis);
    let poses = (0..=(seconds * RATE) as usize).map(|key| {
        let time = key as f32 / RATE;
        let mut pose = keyed(&made.animation, (time + 0.3) % made.animation.duration());
        let mut hips = pose.local(pelvis);
        let place = Vec3::from(hips.translation) + Vec3::from(made.ground_velocity) * time;
        hips.translation = (Vec3::new(3.0, 0.0, -2.0) + turn * place).into();
        hips.rotation = (turn * Quat::from_array(hips.rotation)).into();
        pose.set_local(pelvis, hips);
        let head = RIG.anatomy().head.unwrap();
        let glance = Quat::from_rotation_y(0.15 * (1.3 * time).sin()).into();
        pose.set_local(head, surefoot::Transform { rotation: glance, ..pose.local(head) });
        pose
    });
    animation_of("take 7", RATE, poses)
}

#[test]
fn a_long_take_with_any_start_heading_yields_a_clean_loop_for_the_graph() {
    for (name, role) in [("Walk_Forward", Role::Walk), ("Walk_Backward", Role::Walk), ("Run_Forward", Role::Run)] {
        for heading in [0.0, 0.6, 2.3, 3.1, -1.6] {
            let (made, label) = (made(name), format!("{name} heading {heading}"));
            let whole = Clip::new(&RIG, &take(name, 4.4, heading)).unwrap();
            assert!(!whole.is_looping(), "{label}");
            let roles = Roles::find(std::slice::from_ref(&whole));
            let cut = roles.clips(role).next().unwrap_or_else(|| panic!("{label} is no {role}"));

            let strides = cut.duration() / made.animation.duration();
            assert!(cut.is_looping() && (strides - strides.round()).abs() < 0.05, "{label}: {strides} strides");
            let (velocity, wanted) = (Vec3::from(cut.ground_velocity()), Vec3::from(made.ground_velocity));
            assert!(velocity.distance(wanted) < 0.03 * wanted.length(), "{label}: {velocity}");
            assert_eq!([0, 1].map(|leg| cut.contacts(leg).len()), [strides.round() as usize; 2], "{label}");
            assert!(apart(&played(cut, -1e-4), &played(cut, 1e-4)) < 0.005, "{label}");
            // Every pose of the loop, at the seam too, is one of the gait's own: in place and facing forward.
            let gait: Vec<_> =
                (0..120).map(|key| keyed(&made.animation, made.animation.duration() * key as f32 / 120.0)).collect();
            for key in 0..20 {
                let pose = played(cut, cut.duration() * key as f32 / 20.0);
                let nearest = gait.iter().map(|own| apart(own, &pose)).fold(f32::MAX, f32::min);
                assert!(nearest < 0.06, "{label}: key {key} is {nearest} m off");
            }
        }
    }
}

#[test]
fn a_take_s_root_motion_starts_from_the_origin_facing_forward() {
    let clip = Clip::new(&RIG, &take("Walk_Forward", 4.4, 2.3)).unwrap();
    let travel = Vec3::from(clip.root_motion(0.0, clip.duration()).translation);
    assert!((travel.length() - 1.3 * 4.4).abs() < 0.1 && travel.angle_between(Vec3::Z) < 0.15, "{travel}");
    assert!(Vec3::from(played(&clip, 2.0).model_position(RIG.anatomy().pelvis)).with_y(0.0).length() < 0.1);
}

#[test]
fn a_take_of_standing_yields_an_idle_and_what_does_not_repeat_yields_nothing() {
    let standing = Clip::new(&RIG, &take("Idle", 6.3, 2.0)).unwrap();
    let roles = Roles::find(&[standing]);
    let idle = roles.clips(Role::Idle).next().unwrap();
    assert!(idle.is_looping() && apart(&played(idle, 1.0), &keyed(&made("Idle").animation, 0.0)) < 0.1);
    for animation in [&take("Walk_Forward", 0.6, 2.0), &made("Jump").animation, &made("Walk_Forward").animation] {
        assert!(Clip::new(&RIG, animation).unwrap().cut_loop().is_none(), "{}", animation.name());
    }
}

#[test]
fn clips_that_are_preferred_take_their_roles_and_leave_the_rest() {
    let own = ["Idle", "Walk_Forward", "Walk_Backward"].map(|name| made(name).animation.clone());
    let all = own.into_iter().chain([take("Walk_Forward", 4.4, 1.0)]);
    let clips: Vec<Clip> = all.map(|animation| Clip::new(&RIG, &animation).unwrap()).collect();
    let cast = |roles: Roles| [0, 1, 2, 3].map(|clip| roles.of(clip));
    let (idle, walk) = (Some(Role::Idle), Some(Role::Walk));
    assert_eq!(cast(Roles::find(&clips)), [idle, walk, walk, None]);
    assert_eq!(cast(Roles::find(&clips).preferring(3)), [idle, None, walk, walk]);
}
