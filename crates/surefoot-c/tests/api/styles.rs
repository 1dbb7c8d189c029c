use std::ffi::CStr;
use std::ptr::{null, null_mut};

use surefoot::{Character, Grip, Input, Rig, Style, WorldTransform};
use surefoot_c::*;

use crate::host::*;

#[test]
fn styles_shoves_aims_and_grips_are_the_librarys_own() {
    let rig = Rig::builder(&Host::new().skeleton).build().unwrap();
    let [left, right] = [0, 1].map(|arm| rig.anatomy().arms[arm].wrist.unwrap());
    let (mut host, mut twin, mut pose) = (Host::new(), Character::builder(&rig).build().unwrap(), rig.rest_pose());
    let mut style = null_mut();
    ok(unsafe { surefoot_style_create_named(c"old".as_ptr(), &mut style) });
    ok(unsafe { surefoot_character_set_styles(Some(&mut host.character), &style.cast_const(), &0.7, 1) });
    surefoot_style_destroy(Some(unsafe { Box::from_raw(style) }));
    twin.set_styles([(&Style::named("old").unwrap(), 0.7)]).unwrap();

    let (point, axis, position, push) = ([3.0, 2.0, 9.0], [-1.0, 0.0, 0.0], [0.1, 0.0, 0.05], [1.0, 0.0, -1.0]);
    let aim = sized!(SurefootAim { point, joint: right as u32, axis });
    let grip = sized!(SurefootGrip { hand: left as u32, joint: right as u32, position });
    for frame in 0..40 {
        let input = SurefootInput { aim: &aim, grip: &grip, ..walking(frame) };
        ok(host.update(&input));
        let own =
            Input::at(WorldTransform::from(input.root)).aim(point, right, axis).grip(Grip::new(left, right, position));
        twin.update(DT, &own, &surefoot::ground::Plane::default(), &mut pose).unwrap();
        if frame == 20 {
            ok(unsafe { surefoot_character_shove(Some(&mut host.character), right as u32, push.as_ptr()) });
            twin.shove(right, push).unwrap();
        }
    }
    for (given, own) in host.pose.iter().zip(pose.locals()) {
        assert!(given.rotation.iter().zip(own.rotation).all(|(given, own)| (given - own).abs() < 1e-4));
    }
}

#[test]
fn bad_styles_are_refused_and_what_has_no_effect_is_noted_once() {
    let (mut host, mut style) = (Host::new(), null_mut());
    fails(
        unsafe { surefoot_style_create_named(c"odd".as_ptr(), &mut style) },
        SurefootStatus::BadInput,
        "no style `odd`",
    );
    let status = unsafe { surefoot_character_set_styles(Some(&mut host.character), &null(), &1.0, 1) };
    fails(status, SurefootStatus::NullPointer, "a style");
    ok(host.update(&SurefootInput { play_rate: &1.5, ..walking(0) }));
    let note = unsafe { CStr::from_ptr(surefoot_character_next_note(Some(&mut host.character))) };
    assert!(note.to_str().unwrap().starts_with("`play_rate` has no effect"));
    assert!(surefoot_character_next_note(Some(&mut host.character)).is_null());
}
