use std::ffi::CStr;
use std::ptr::{null, null_mut};

use surefoot::Settings;
use surefoot_c::SurefootStatus::*;
use surefoot_c::*;

use crate::host::*;

fn toml(settings: &SurefootSettings) -> Vec<u8> {
    listed(|text: *mut u8, _, room, size| unsafe { surefoot_settings_to_toml(Some(settings), text.cast(), room, size) })
}

#[test]
fn what_is_set_by_key_is_saved_and_read_back() {
    let mut settings = made(|settings| unsafe { surefoot_settings_create(null(), settings) });
    let (key, mut number) = (c"gait.step_height".as_ptr(), 0.0);
    unsafe {
        ok(surefoot_settings_set_number(Some(&mut settings), key, 0.125));
        ok(surefoot_settings_set_text(Some(&mut settings), c"rig.head".as_ptr(), c"頭".as_ptr()));
        let saved = toml(&settings);
        let text = CStr::from_bytes_with_nul(&saved).unwrap();
        assert!(text.to_str().unwrap().contains("head = \"頭\""));
        let mut again = made(|settings| surefoot_settings_create(text.as_ptr(), settings));
        assert_eq!(toml(&again), saved);
        ok(surefoot_settings_get_number(Some(&again), key, &mut number));
        assert_eq!(number, 0.125);
        ok(surefoot_settings_unset(Some(&mut again), key));
        ok(surefoot_settings_get_number(Some(&again), key, &mut number));
        assert!(number.is_nan());
        fails(surefoot_settings_get_number(Some(&again), c"rig.head".as_ptr(), &mut number), BadInput, "not a number");
        fails(surefoot_settings_create(c"gait.strde = 1".as_ptr(), &mut null_mut()), BadInput, "`gait.stride`");
    }
}

#[test]
fn every_key_is_listed() {
    let keys = listed(|keys, size, room, count| unsafe { surefoot_settings_keys(keys, size, room, count) });
    assert!(keys.iter().map(|key| words(key.name)).eq(Settings::keys().map(|key| key.name())));
    let height = keys.iter().find(|key| words(key.name) == "gait.step_height").unwrap();
    assert!(words(height.unit) == "m" && (height.min..height.max).contains(&height.default_number));
}

#[test]
fn settings_reach_a_rig_and_a_walking_character() {
    let text = c"rig.head = ''\nmotion.root_height = 0.5".as_ptr();
    let settings = made(|settings| unsafe { surefoot_settings_create(text, settings) });
    let mut host = Host::new();
    let def = |def| SurefootRigDef { settings: &*settings, ..def };
    let headless = with_def(&host.skeleton, |plain| made(|rig| unsafe { surefoot_rig_create(&def(plain), rig) }));
    let heads = [&host.rig, &headless].map(|rig| {
        let mut body = SurefootAnatomy::default();
        ok(unsafe { surefoot_rig_anatomy(Some(rig), &mut body, size_of_val(&body)) });
        body.head
    });
    assert!(heads[0] >= 0 && heads[1] == SUREFOOT_NO_JOINT);

    ok(surefoot_character_set_settings(Some(&mut host.character), Some(&settings)));
    ok(host.update(&input_at([0.0, 0.5, 0.0])));
    assert!(host.model_position(host.legs()[0].foot as usize)[1] < -0.35);
}
