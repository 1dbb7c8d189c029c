//! Fitting files of clips to a rig.

use surefoot::clip::{Animation, Track};
use surefoot::graph::Role;
use surefoot::host::{self, ClipSet, Drive};
use surefoot::{Joint, Rig, Settings, Skeleton, studio};
use surefoot_scenes::bodies;

use crate::rig_of;

#[test]
fn a_file_with_no_legs_goes_by_name_or_says_why_not() {
    let rig = rig_of(&bodies::mannequin());
    let shoulder = &rig.skeleton().joints()[rig.anatomy().arms[0].shoulder];
    let fit = |name: &str| {
        let arm = Skeleton::new(vec![Joint::new(name, None, shoulder.rest)]).unwrap();
        let raise = Track::rotation(0, vec![0.0, 1.0], vec![[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.6, 0.8]]);
        let animations = vec![Animation::new(&arm, "mixamo.com", vec![raise])];
        let fitted = host::fit(&rig, animations, |_| Rig::builder(&arm).build()).unwrap().named_after("Wave");
        ClipSet::new(&rig, Vec::new().into(), vec![fitted]).unwrap()
    };
    let (known, unknown) = (fit(&shoulder.name), fit("tentacle"));
    assert_eq!((known.clips()[0].name(), known.fault(0)), ("Wave", None));
    assert!(unknown.fault(0).is_some_and(|fault| fault.contains("tentacle") && fault.contains("no legs")));
    assert!(!known.is_played(Drive::Auto, false) && known.is_played(Drive::Auto, true));
}

#[test]
fn an_added_walk_takes_its_role_and_a_broken_clip_keeps_its_place() {
    let rig = rig_of(&bodies::mannequin());
    let made = studio::generate(&rig, &Settings::default(), 1.0).unwrap();
    let walk = made.into_iter().map(|made| made.animation).find(|each| each.name() == "Walk_Forward").unwrap();
    let broken = Animation::new(rig.skeleton(), "Broken", vec![Track::scale(999, vec![0.0], vec![[1.0; 3]])]);
    let added = host::fit(&rig, vec![Ok(walk.clone())], |_| panic!("it is the same rig")).unwrap();
    let set = ClipSet::new(&rig, vec![broken, Ok(walk)].into(), vec![added]).unwrap();
    assert_eq!([0, 1, 2].map(|index| set.roles().of(index)), [None, None, Some(Role::Walk)]);
    assert!(set.fault(0).is_some() && set.is_played(Drive::Auto, false) && !set.is_played(Drive::Procedural, true));
}
