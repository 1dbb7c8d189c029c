//! What a C host would keep: a rig made from the mannequin's joints, a character, and a floor that can slide.

use std::ffi::{CStr, CString, c_void};
use std::{ptr, slice};

use surefoot::Skeleton;
use surefoot_c::*;
use surefoot_scenes::bodies;

pub const DT: f32 = 1.0 / 60.0;
pub const PLATFORM: u64 = 7;

/// A struct with the given fields, its size, and zeros.
macro_rules! sized {
    ($kind:ident { $($fields:tt)* }) => {{
        #[allow(clippy::needless_update, reason = "some callers give every field")]
        let filled = $kind { struct_size: size_of::<$kind>(), $($fields)*, ..$crate::host::zeros() };
        filled
    }};
}
pub(crate) use sized;

/// Only for the library's plain structs, in which zeros are the defaults.
pub fn zeros<T>() -> T {
    unsafe { std::mem::zeroed() }
}

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(surefoot_last_error()) }.to_str().unwrap().to_owned()
}

#[track_caller]
pub fn ok(status: SurefootStatus) {
    assert_eq!(status, SurefootStatus::Ok, "{}", last_error());
}

#[track_caller]
pub fn fails(status: SurefootStatus, expected: SurefootStatus, words: &str) {
    assert_eq!(status, expected, "{}", last_error());
    assert!(last_error().contains(words), "{}", last_error());
}

#[track_caller]
pub fn made<T>(create: impl FnOnce(*mut *mut T) -> SurefootStatus) -> Box<T> {
    let mut handle = ptr::null_mut();
    ok(create(&mut handle));
    unsafe { Box::from_raw(handle) }
}

/// Asks for a list's length, and then for the list.
pub fn listed<T>(list: impl Fn(*mut T, usize, usize, *mut usize) -> SurefootStatus) -> Vec<T> {
    let mut count = usize::MAX;
    let status = list(ptr::null_mut(), size_of::<T>(), 0, &mut count);
    assert_eq!(status, if count == 0 { SurefootStatus::Ok } else { SurefootStatus::ShortBuffer });
    let mut items = Vec::with_capacity(count);
    ok(list(items.as_mut_ptr(), size_of::<T>(), count, &mut count));
    unsafe { items.set_len(count) };
    items
}

pub fn words(text: SurefootText) -> String {
    String::from_utf8(unsafe { slice::from_raw_parts(text.bytes.cast(), text.length) }.to_vec()).unwrap()
}

/// Lends `run` the definition of a skeleton.
pub fn with_def<T>(skeleton: &Skeleton, run: impl FnOnce(SurefootRigDef) -> T) -> T {
    let joints = skeleton.joints();
    let parents: Vec<_> = joints.iter().map(|joint| joint.parent.map_or(-1, |parent| parent as i32)).collect();
    let rest: Vec<SurefootTransform> = joints.iter().map(|joint| joint.rest.into()).collect();
    let names: Vec<_> = joints.iter().map(|joint| CString::new(joint.name.as_str()).unwrap()).collect();
    let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
    let (joint_count, parents, rest, names) = (joints.len(), parents.as_ptr(), rest.as_ptr(), names.as_ptr());
    run(sized!(SurefootRigDef { joint_count, parents, rest, names }))
}

pub fn rig_of(skeleton: &Skeleton) -> Box<SurefootRig> {
    with_def(skeleton, |def| made(|rig| unsafe { surefoot_rig_create(&def, rig) }))
}

/// A level floor that is one platform.
#[derive(Default)]
pub struct Floor {
    pub position: [f64; 3],
}

unsafe extern "C" fn cast(user: *mut c_void, probe: *const SurefootProbe, hit: *mut SurefootHit) -> bool {
    let (floor, probe) = unsafe { (&*user.cast::<Floor>(), &*probe) };
    let distance = (floor.position[1] - probe.origin[1]) / f64::from(probe.direction[1]);
    let point = std::array::from_fn(|axis| probe.origin[axis] + f64::from(probe.direction[axis]) * distance);
    unsafe { *hit = SurefootHit { point, normal: [0.0, 1.0, 0.0], surface: PLATFORM } };
    (0.0..=f64::from(probe.length)).contains(&distance)
}

unsafe extern "C" fn locate(user: *mut c_void, surface: u64, transform: *mut SurefootWorldTransform) -> bool {
    unsafe { (*transform).position = (*user.cast::<Floor>()).position };
    surface == PLATFORM
}

impl Floor {
    pub fn ground(&self) -> SurefootGround {
        let user = ptr::from_ref(self).cast_mut().cast();
        SurefootGround {
            struct_size: size_of::<SurefootGround>(),
            user,
            cast: Some(cast),
            surface_transform: Some(locate),
        }
    }
}

pub fn input_at(position: [f64; 3]) -> SurefootInput {
    sized!(SurefootInput { root: SurefootWorldTransform { position, rotation: [0.0, 0.0, 0.0, 1.0] } })
}

pub fn walking(frame: u32) -> SurefootInput {
    input_at([0.0, 0.0, f64::from(frame) * 0.02])
}

pub struct Host {
    pub skeleton: Skeleton,
    pub rig: Box<SurefootRig>,
    pub character: Box<SurefootCharacter>,
    pub pose: Vec<SurefootTransform>,
    pub floor: Floor,
}

impl Host {
    pub fn new() -> Self {
        Self::with_graph(|_| None)
    }

    pub fn with_graph(graph: impl FnOnce(&SurefootRig) -> Option<Box<SurefootGraph>>) -> Self {
        let skeleton = bodies::mannequin().skeleton;
        let rig = rig_of(&skeleton);
        let graph = graph(&rig);
        let def =
            sized!(SurefootCharacterDef { rig: &*rig, graph: graph.as_deref().map_or(ptr::null(), ptr::from_ref) });
        let character = made(|character| unsafe { surefoot_character_create(&def, character) });
        surefoot_graph_destroy(graph);
        let pose = skeleton.rest_pose().locals().map(Into::into).collect();
        Self { skeleton, rig, character, pose, floor: Floor::default() }
    }

    pub fn update(&mut self, input: &SurefootInput) -> SurefootStatus {
        let (ground, pose) = (self.floor.ground(), self.pose.as_mut_ptr());
        unsafe { surefoot_character_update(Some(&mut self.character), DT, input, &ground, pose, self.pose.len()) }
    }

    pub fn correct(&mut self, input: &SurefootInput) -> SurefootStatus {
        let (ground, pose) = (self.floor.ground(), self.pose.as_mut_ptr());
        unsafe { surefoot_character_correct(Some(&mut self.character), DT, input, &ground, pose, self.pose.len()) }
    }

    pub fn footsteps(&self) -> Vec<SurefootFootstep> {
        listed(|steps, size, room, count| unsafe {
            surefoot_character_footsteps(Some(&self.character), steps, size, room, count)
        })
    }

    pub fn legs(&self) -> Vec<SurefootLeg> {
        listed(|legs, size, room, count| unsafe { surefoot_rig_legs(Some(&self.rig), legs, size, room, count) })
    }

    pub fn model_position(&mut self, joint: usize) -> [f32; 3] {
        let mut matrices = vec![[0.0; 16]; self.pose.len()];
        let first = matrices.as_mut_ptr().cast();
        ok(unsafe { surefoot_character_model_matrices(Some(&mut self.character), first, matrices.len()) });
        [matrices[joint][12], matrices[joint][13], matrices[joint][14]]
    }
}
