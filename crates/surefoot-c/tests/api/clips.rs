use std::ffi::{CStr, CString};
use std::ptr::{self, null, null_mut};

use surefoot::clip::{Animation, Property};
use surefoot::studio;
use surefoot::{Joint, Rig, Settings, Skeleton};
use surefoot_c::SurefootStatus::*;
use surefoot_c::*;
use surefoot_scenes::bodies;
use surefoot_scenes::sample::{ADDED_FILE, SETTINGS, Sample};

use crate::host::*;

const GRAPH: &CStr = cr#"
root = "states"
parameters = { aim = 0.0, hurt = false, mood = ["calm", "wary"], go = "trigger" }
[nodes.states]
type = "state_machine"
states = [{ name = "stand", node = "Idle" }, { name = "move", node = "Walk_Forward" }]
transitions = [{ from = "stand", to = "move", when = "go and hurt and aim > 0.5 and mood == wary" }]
"#;

fn animations() -> [Animation; 2] {
    let rig = Rig::builder(&bodies::mannequin().skeleton).build().unwrap();
    let set = studio::generate(&rig, &Settings::default(), 1.0).unwrap();
    ["Idle", "Walk_Forward"]
        .map(|name| set.iter().find(|made| made.animation.name() == name).unwrap().animation.clone())
}

fn tracks(animation: &Animation) -> Vec<SurefootTrack> {
    let tracks = animation.tracks().iter().map(|track| {
        let property = match track.property() {
            Property::Translation => SurefootProperty::Translation,
            Property::Rotation => SurefootProperty::Rotation,
            _ => SurefootProperty::Scale,
        } as u32;
        let (key_count, times, values) = (track.times().len(), track.times().as_ptr(), track.values().as_ptr());
        sized!(SurefootTrack { joint: track.joint() as u32, property, key_count, times, values })
    });
    tracks.collect()
}

fn clip(animation: &Animation, rig: &SurefootRig, source_rig: *const SurefootRig) -> Box<SurefootClip> {
    let (all, name) = (tracks(animation), CString::new(animation.name()).unwrap());
    let (name, tracks, track_count) = (name.as_ptr(), all.as_ptr(), all.len());
    let events = &sized!(SurefootEventDef { name: c"breath".as_ptr(), seconds: 0.25 });
    let def = sized!(SurefootClipDef { rig, name, tracks, track_count, source_rig, events, event_count: 1 });
    made(|clip| unsafe { surefoot_clip_create(&def, clip) })
}

fn playing(toml: Option<&CStr>) -> Host {
    Host::with_graph(|rig| {
        let mut clips = animations().map(|animation| clip(&animation, rig, null()));
        let clips = clips.each_mut().map(|clip| ptr::from_mut(&mut **clip));
        let toml = toml.map_or(null(), CStr::as_ptr);
        Some(made(|graph| unsafe { surefoot_graph_create(Some(rig), clips.as_ptr(), 2, toml, graph) }))
    })
}

fn state(host: &Host) -> String {
    let mut playback = std::mem::MaybeUninit::<SurefootPlayback>::uninit();
    let size = size_of_val(&playback);
    ok(unsafe { surefoot_character_playback(Some(&host.character), playback.as_mut_ptr(), size) });
    words(unsafe { playback.assume_init() }.state)
}

/// The clips whose event is met in a second.
fn heard(host: &mut Host) -> Vec<String> {
    let frame = |_| {
        ok(host.update(&walking(0)));
        listed(|events, size, room, count| unsafe {
            surefoot_character_events(Some(&host.character), events, size, room, count)
        })
    };
    let events = (0..60).flat_map(frame).inspect(|event: &SurefootEvent| assert_eq!(words(event.name), "breath"));
    events.map(|event| words(event.clip)).collect()
}

#[test]
fn the_standard_graph_follows_the_root() {
    let mut host = playing(None);
    ok(host.update(&walking(0)));
    assert_eq!(state(&host), "stand");
    (1..60).for_each(|frame| ok(host.update(&walking(frame))));
    assert_eq!(state(&host), "move");
}

#[test]
fn parameters_of_each_kind_drive_a_graph_file() {
    let mut host = playing(Some(GRAPH));
    ok(host.update(&walking(0)));
    assert_eq!(state(&host), "stand");
    unsafe {
        ok(surefoot_character_set_float(Some(&mut host.character), c"aim".as_ptr(), 1.0));
        ok(surefoot_character_set_bool(Some(&mut host.character), c"hurt".as_ptr(), true));
        ok(surefoot_character_set_enum(Some(&mut host.character), c"mood".as_ptr(), c"wary".as_ptr()));
        ok(surefoot_character_fire(Some(&mut host.character), c"go".as_ptr()));
        fails(surefoot_character_fire(Some(&mut host.character), c"stop".as_ptr()), BadInput, "stop");
        fails(surefoot_character_fire(Some(&mut Host::new().character), c"go".as_ptr()), BadInput, "no graph");
    }
    ok(host.update(&walking(0)));
    assert_eq!(state(&host), "move");
}

#[test]
fn an_action_is_heard_until_it_is_stopped() {
    let mut host = playing(Some(GRAPH));
    assert_eq!(heard(&mut host), ["Idle"]);
    let (clip, mask) = (c"Walk_Forward".as_ptr(), c"right_arm".as_ptr());
    let action = sized!(SurefootAction { clip, mask, rate: 3.0, looping: true });
    ok(unsafe { surefoot_character_start_action(Some(&mut host.character), &action) });
    assert!(heard(&mut host).iter().filter(|clip| *clip == "Walk_Forward").count() >= 2);
    ok(unsafe { surefoot_character_stop_action(Some(&mut host.character), null()) });
    heard(&mut host);
    assert!(heard(&mut host).iter().all(|clip| clip == "Idle"));
}

#[test]
fn a_clip_retargeted_to_a_giant_travels_twice_as_fast() {
    let (skeleton, [_, walk]) = (bodies::mannequin().skeleton, animations());
    let doubled = skeleton.joints().iter().map(|joint| {
        let rest = surefoot::Transform { translation: joint.rest.translation.map(|part| 2.0 * part), ..joint.rest };
        Joint::new("", joint.parent, rest)
    });
    let (person, giant) = (rig_of(&skeleton), rig_of(&Skeleton::new(doubled.collect()).unwrap()));
    let [own, carried] = [clip(&walk, &person, null()), clip(&walk, &giant, &*person)].map(|clip| {
        let mut info = SurefootClipInfo::default();
        ok(unsafe { surefoot_clip_info(Some(&clip), &mut info, size_of_val(&info)) });
        info
    });
    assert!(own.is_looping && carried.is_looping && own.ground_velocity[2] > 1.0);
    assert!((carried.ground_velocity[2] / own.ground_velocity[2] - 2.0).abs() < 0.1);
}

#[test]
fn a_bad_track_is_refused_by_its_index() {
    let rig = rig_of(&bodies::mannequin().skeleton);
    let good = sized!(SurefootTrack { key_count: 1, times: &0.0, values: [0.0; 3].as_ptr() });
    let refused = |second, status, words| {
        let tracks = [good, second];
        let def = sized!(SurefootClipDef { rig: &*rig, tracks: tracks.as_ptr(), track_count: 2 });
        fails(unsafe { surefoot_clip_create(&def, &mut null_mut()) }, status, words);
    };
    refused(SurefootTrack { property: 3, ..good }, BadInput, "tracks[1]: 3 is no `SurefootProperty`");
    refused(SurefootTrack { interpolation: 9, ..good }, BadInput, "9 is no `SurefootInterpolation`");
    refused(SurefootTrack { values: null(), ..good }, NullPointer, "tracks[1]: `values`");
    refused(SurefootTrack { joint: 999, ..good }, BadInput, "999");
    let status = unsafe { surefoot_graph_create(Some(&rig), &null_mut(), 1, null(), &mut null_mut()) };
    fails(status, NullPointer, "`clips[0]`");
}

#[test]
fn a_clip_set_gives_the_roles_and_the_bits_of_every_host() {
    let sample = Sample::new();
    let all = [&sample.own, &sample.added]
        .map(|file| file.iter().map(|each| (CString::new(each.name()).unwrap(), tracks(each))).collect::<Vec<_>>());
    let [own, added] = all.each_ref().map(|file| {
        let animation = |(name, all): &(CString, Vec<_>)| {
            sized!(SurefootAnimation { name: name.as_ptr(), tracks: all.as_ptr(), track_count: all.len() })
        };
        file.iter().map(animation).collect::<Vec<_>>()
    });
    let mut roles = Vec::new();
    let mut host = Host::with_graph(|rig| {
        let set = with_def(&sample.body.skeleton, |body| {
            let (animations, animation_count, name) = (added.as_ptr(), added.len(), CString::new(ADDED_FILE).unwrap());
            let files = &sized!(SurefootClipFile { animations, animation_count, body: &body, name: name.as_ptr() });
            let (animations, animation_count) = (own.as_ptr(), own.len());
            let def = sized!(SurefootClipSetDef { rig, animations, animation_count, files, file_count: 1 });
            made(|set| unsafe { surefoot_clip_set_create(&def, set) })
        });
        let entries =
            listed(|list, size, room, count| unsafe { surefoot_clip_set_entries(Some(&set), list, size, room, count) });
        roles = entries.iter().map(|entry| format!("{}: {}", words(entry.name), words(entry.role))).collect();
        Some(made(|graph| unsafe { surefoot_clip_set_graph(Some(&set), null(), false, graph) }))
    });
    let text = CString::new(SETTINGS).unwrap();
    let settings = made(|settings| unsafe { surefoot_settings_create(text.as_ptr(), settings) });
    ok(surefoot_character_set_settings(Some(&mut host.character), Some(&settings)));
    for (dt, position) in Sample::path() {
        let (ground, pose, count) = (host.floor.ground(), host.pose.as_mut_ptr(), host.pose.len());
        let (character, stopped) = (Some(&mut *host.character), SurefootHostPlayback::Stopped as u32);
        ok(unsafe { surefoot_character_animate(character, dt, &input_at(position), &ground, stopped, pose, count) });
    }
    let expected = sample.outcome(true);
    assert_eq!(roles, expected.roles);
    assert_eq!(host.pose, expected.pose.into_iter().map(Into::into).collect::<Vec<_>>());
}
