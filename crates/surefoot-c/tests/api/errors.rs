use std::ffi::c_void;
use std::ptr::{self, null, null_mut};

use surefoot_c::SurefootStatus::*;
use surefoot_c::*;
use surefoot_scenes::bodies;

use crate::host::*;

#[test]
fn every_call_refuses_a_null_handle_by_name() {
    let floor = Floor::default();
    let (key, input, ground) = (c"key".as_ptr(), walking(0), floor.ground());
    let (detail, action) = (sized!(SurefootDetail { rate: 0.0 }), sized!(SurefootAction { clip: key }));
    let named = |status, name: &str| fails(status, NullPointer, &format!("`{name}` is NULL"));
    unsafe {
        named(surefoot_settings_create(null(), null_mut()), "settings");
        named(surefoot_settings_set_number(None, key, 1.0), "settings");
        named(surefoot_settings_set_text(None, key, key), "settings");
        named(surefoot_settings_unset(None, key), "settings");
        named(surefoot_settings_get_number(None, key, &mut 0.0), "settings");
        named(surefoot_settings_to_toml(None, null_mut(), 0, &mut 0), "settings");
        named(surefoot_settings_keys(null_mut(), size_of::<SurefootSettingKey>(), 0, null_mut()), "count");
        named(surefoot_rig_create(null(), &mut null_mut()), "def");
        named(surefoot_rig_anatomy(None, null_mut(), 0), "rig");
        named(surefoot_rig_legs(None, null_mut(), 0, 0, &mut 0), "rig");
        named(surefoot_rig_doubts(None, null_mut(), 0, &mut 0), "rig");
        named(surefoot_triangle_mesh_create(null(), 3, null(), 1, &mut null_mut()), "points");
        named(surefoot_clip_create(&sized!(SurefootClipDef { name: key }), &mut null_mut()), "def->rig");
        named(surefoot_clip_info(None, null_mut(), 0), "clip");
        named(surefoot_graph_create(None, null(), 0, null(), &mut null_mut()), "rig");
        named(surefoot_character_create(&sized!(SurefootCharacterDef { seed: 0 }), &mut null_mut()), "def->rig");
        let calls: [&dyn Fn() -> SurefootStatus; 22] = [
            &|| surefoot_character_clone(None, &mut null_mut()),
            &|| surefoot_character_set_settings(None, None),
            &|| surefoot_character_set_detail(None, &detail),
            &|| surefoot_character_shift_origin(None, [0.0; 3].as_ptr(), &ground),
            &|| surefoot_character_update(None, DT, &input, &ground, null_mut(), 0),
            &|| surefoot_character_correct(None, DT, &input, &ground, null_mut(), 0),
            &|| surefoot_character_advance(None, DT, &input, &ground),
            &|| surefoot_character_solve(None, None, null_mut(), 0),
            &|| surefoot_character_model_matrices(None, null_mut(), 0),
            &|| surefoot_character_footsteps(None, null_mut(), 0, 0, &mut 0),
            &|| surefoot_character_planted(None, null_mut(), 0),
            &|| surefoot_character_locomotion(None, null_mut(), 0),
            &|| surefoot_character_set_float(None, key, 0.0),
            &|| surefoot_character_set_bool(None, key, true),
            &|| surefoot_character_set_enum(None, key, key),
            &|| surefoot_character_fire(None, key),
            &|| surefoot_character_start_action(None, &action),
            &|| surefoot_character_stop_action(None, key),
            &|| surefoot_character_playback(None, null_mut(), 0),
            &|| surefoot_character_events(None, null_mut(), 0, 0, &mut 0),
            &|| surefoot_character_record_traces(None, true),
            &|| surefoot_character_debug_shapes(None, Some(ignore), null_mut()),
        ];
        calls.iter().for_each(|call| named(call(), "character"));
        assert!(!surefoot_triangle_mesh_cast(null_mut(), null(), null_mut()));
    }
    assert_eq!(last_error(), "`mesh` is NULL");
}

unsafe extern "C" fn ignore(_: *mut c_void, _: *const SurefootDebugShape) {}

#[test]
fn a_refused_update_changes_nothing() {
    let (mut host, mut twin) = (Host::new(), Host::new());
    for frame in 0..40 {
        let (input, ground, joints) = (walking(frame), host.floor.ground(), host.pose.len());
        let (before, pose) = (host.pose.clone(), host.pose.as_mut_ptr());
        let mut update = |input: *const SurefootInput, ground: *const SurefootGround, pose, joints| unsafe {
            surefoot_character_update(Some(&mut host.character), DT, input, ground, pose, joints)
        };
        fails(update(null(), &ground, pose, joints), NullPointer, "`input`");
        fails(update(&input, null(), pose, joints), NullPointer, "`ground`");
        fails(update(&input, &SurefootGround { cast: None, ..ground }, pose, joints), NullPointer, "`ground->cast`");
        fails(update(&input, &ground, null_mut(), joints), NullPointer, "`pose`");
        fails(update(&input, &ground, pose, joints - 1), ShortBuffer, &format!("{joints} are needed"));
        fails(update(&input, &ground, pose.wrapping_byte_add(1), joints), BadInput, "not aligned");
        fails(update(&input, &ground, pose, usize::MAX), BadInput, "cannot have");
        for struct_size in [0, size_of::<usize>(), size_of_val(&input) - 1, size_of_val(&input) + 8] {
            fails(update(&SurefootInput { struct_size, ..input }, &ground, pose, joints), BadStructSize, "`input`");
        }
        fails(host.update(&SurefootInput { effector_count: 1, ..input }), NullPointer, "`effectors`");
        fails(host.update(&SurefootInput { effector_count: 9, ..input }), BadInput, "the most is 8");
        fails(host.update(&SurefootInput { leg_weights: &1.0, leg_count: 1, ..input }), BadInput, "leg_weights");
        fails(host.update(&input_at([f64::NAN; 3])), BadInput, "root");
        assert_eq!(host.pose, before);
        ok(host.update(&input));
        ok(twin.update(&input));
    }
    assert_eq!(host.pose, twin.pose);
}

#[test]
fn a_refused_pose_leaves_the_last_matrices() {
    let mut host = Host::new();
    ok(host.correct(&walking(0)));
    let foot = host.legs()[0].foot as usize;
    let before = host.model_position(foot);
    host.pose[foot].translation[0] = f32::NAN;
    fails(host.correct(&walking(1)), BadInput, &foot.to_string());
    assert_eq!(host.model_position(foot), before);
}

#[test]
fn hits_that_are_not_numbers_do_not_reach_the_pose() {
    unsafe extern "C" fn broken(_: *mut c_void, _: *const SurefootProbe, hit: *mut SurefootHit) -> bool {
        unsafe { (*hit).point = [f64::NAN; 3] };
        true
    }
    let (mut host, ground) = (Host::new(), sized!(SurefootGround { cast: Some(broken) }));
    for frame in 0..60 {
        let (pose, joints) = (host.pose.as_mut_ptr(), host.pose.len());
        ok(unsafe { surefoot_character_update(Some(&mut host.character), DT, &walking(frame), &ground, pose, joints) });
        assert!(host.pose.iter().all(|&local| surefoot::Transform::from(local).is_finite()));
    }
}

#[test]
fn a_bad_rig_is_refused_with_its_cause_and_no_handle() {
    with_def(&bodies::mannequin().skeleton, |def| {
        let refused = |def: SurefootRigDef, status, words| {
            let mut rig = ptr::dangling_mut();
            fails(unsafe { surefoot_rig_create(&def, &mut rig) }, status, words);
            assert!(rig.is_null());
        };
        refused(SurefootRigDef { rest: null(), ..def }, NullPointer, "`rest`");
        refused(SurefootRigDef { joint_count: 1, parents: &-2, ..def }, BadInput, "parents[0] is -2");
        refused(SurefootRigDef { joint_count: 1, ..def }, BadInput, "leg");
        refused(
            SurefootRigDef { joint_count: 1, names: &c"\xff".as_ptr(), ..def },
            BadInput,
            "names[0]: `names` is not",
        );

        let mesh = sized!(SurefootMesh { vertex_count: 1, positions: [0.0; 3].as_ptr(), joint_count: 1, joints: &0 });
        let with_second = |second, status, words| {
            let meshes = [mesh, second];
            refused(SurefootRigDef { meshes: meshes.as_ptr(), mesh_count: 2, ..def }, status, words);
        };
        with_second(SurefootMesh { struct_size: 0, ..mesh }, BadStructSize, "meshes[1]");
        with_second(SurefootMesh { joints: &999, ..mesh }, BadInput, "999");
        with_second(SurefootMesh { weights: [1.0; 4].as_ptr(), ..mesh }, NullPointer, "`influences`");
        with_second(SurefootMesh { influences: [0; 4].as_ptr(), ..mesh }, NullPointer, "meshes[1]: `weights`");
    });
}

#[test]
fn a_short_list_is_left_as_it_was() {
    let host = Host::new();
    let (mut leg, mut count) = (SurefootLeg { foot: -9, ..Default::default() }, 0);
    let status = unsafe { surefoot_rig_legs(Some(&host.rig), &mut leg, size_of_val(&leg), 1, &mut count) };
    fails(status, ShortBuffer, "`legs` has room for 1, and 2 are needed");
    assert_eq!((leg.foot, count), (-9, 2));
}
