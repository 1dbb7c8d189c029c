use std::ptr::null;

use surefoot_c::*;

use crate::host::*;

#[test]
fn a_crowd_is_its_members_updated_alone_and_a_bad_one_stops_no_other() {
    let calls = [SurefootCall::Update, SurefootCall::Correct, SurefootCall::Animate];
    let (mut crowd, mut alone, floor) = (calls.map(|_| Host::new()), calls.map(|_| Host::new()), Floor::default());
    for frame in 0..60 {
        let input = walking(frame);
        let mut members = Vec::new();
        for (Host { character, pose, .. }, call) in crowd.iter_mut().zip(calls) {
            let (character, joint_count, pose) = (&raw mut **character, pose.len(), pose.as_mut_ptr());
            members.push(sized!(SurefootCrowdMember {
                character,
                input: &input,
                pose,
                joint_count,
                call: call as u32
            }));
        }
        members.insert(1, SurefootCrowdMember { input: null(), ..members[0] });
        let status = unsafe { surefoot_crowd_update(members.as_ptr(), members.len(), DT, &floor.ground()) };
        fails(status, SurefootStatus::NullPointer, "members[1]: `input` is NULL");
        ok(alone[0].update(&input));
        ok(alone[1].correct(&input));
        ok(alone[2].update(&input));
    }
    assert!(crowd.iter().zip(&alone).all(|(member, twin)| member.pose == twin.pose));
    assert_ne!(crowd[0].pose, crowd[1].pose);
}

#[test]
fn a_far_camera_lowers_the_detail() {
    let [mut near, mut far, mut plain] = [(); 3].map(|()| Host::new());
    for (host, distance) in [(&mut near, 5.0), (&mut far, 100.0)] {
        ok(surefoot_character_choose_detail(Some(&mut host.character), distance, 0.4 * distance, 0.0));
    }
    for host in [&mut near, &mut far, &mut plain] {
        (0..60).for_each(|frame| ok(host.update(&walking(frame))));
    }
    assert!(near.pose == plain.pose && far.pose != plain.pose);
}
