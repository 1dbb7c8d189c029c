//! A skeleton and its meshes in, and what was found in them out.

use std::ffi::c_char;
use std::mem::offset_of;

use surefoot::clip::{Animation, ClipError};
use surefoot::host::Axes;
use surefoot::rig::{BoneMap, Movement, RigBuilder, RigError, Side, Skin, SkinnedMesh};
use surefoot::{Joint, Rig, Skeleton};

use crate::axes::Conversion;
use crate::clip_set::read_animations;
use crate::input::with;
use crate::pointer::{array, create, needed, optional_array, optional_text};
use crate::sized::{self, Growable, List};
use crate::status::{Outcome, SurefootStatus, guard};
use crate::{SUREFOOT_NO_JOINT, SurefootAnimation, SurefootSettings, SurefootText, SurefootTransform};

/// A skeleton understood as a body. It is built once, and shared by any number of characters.
pub struct SurefootRig(pub(crate) Rig, pub(crate) Conversion);

type Animations = [Result<Animation, ClipError>];

/// A mesh from which soles are measured.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootMesh {
    /// Its sizeof.
    pub struct_size: usize,
    /// How many vertices it has.
    pub vertex_count: usize,
    /// 3 for each vertex.
    pub positions: *const f32,
    /// How many joints it follows: 1 if it is rigid.
    pub joint_count: usize,
    /// Their indices in the skeleton.
    pub joints: *const u32,
    /// 4 for each vertex: indices into `joints`. With none, the mesh is rigid, and its positions are in its joint's space.
    pub influences: *const u16,
    /// 4 for each vertex, unless it is rigid.
    pub weights: *const f32,
    /// A matrix for each of `joints`, from the mesh's space into the joint's, unless it is rigid.
    pub inverse_binds: *const f32,
}

/// What a rig is built from. The joints may be any nodes, in any order and units, with any axes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootRigDef {
    /// Its sizeof.
    pub struct_size: usize,
    /// How many joints there are.
    pub joint_count: usize,
    /// Each joint's parent, or `SUREFOOT_NO_JOINT`.
    pub parents: *const i32,
    /// Each joint's transform in the rest pose.
    pub rest: *const SurefootTransform,
    /// Optional, as is each item: each joint's name.
    pub names: *const *const c_char,
    /// Optional, as is each item: the VRM humanoid bone that each joint is, such as "leftFoot".
    pub bone_map: *const *const c_char,
    /// Optional. Without meshes the soles are estimated from the joints.
    pub meshes: *const SurefootMesh,
    /// How many meshes there are.
    pub mesh_count: usize,
    /// Optional. Its "rig." keys overrule what would be found.
    pub settings: *const SurefootSettings,
    /// A `SurefootAxes`. All that is given to or got from this rig, its clips and its characters is in them.
    pub axes: u32,
    /// The world's units in a metre. 0 stands for those of `axes`.
    pub units_in_a_metre: f32,
    /// Optional: those that it came with. They show which chains are legs, and which way it walks.
    pub animations: *const SurefootAnimation,
    /// How many animations there are.
    pub animation_count: usize,
}

/// The body that was found. Directions and lengths are in the model's axes and units.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootAnatomy {
    /// The length of every pose.
    pub joint_count: usize,
    /// How many legs it has.
    pub leg_count: usize,
    /// The joint that carries the legs and the spine.
    pub pelvis: i32,
    /// The head, or `SUREFOOT_NO_JOINT`.
    pub head: i32,
    /// The mean length from hip to ankle.
    pub leg_length: f32,
    /// A unit vector.
    pub up: [f32; 3],
    /// The way it faces.
    pub forward: [f32; 3],
    /// The rotation that stands it up along the up of its `SurefootAxes`, and faces it along their forward.
    pub facing_correction: [f32; 4],
}

/// One leg. Points are in the foot joint's space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootLeg {
    /// The first joint that bends.
    pub hip: i32,
    /// The ankle, or the last joint of a leg that has no foot.
    pub foot: i32,
    /// The joint that carries the toes, or `SUREFOOT_NO_JOINT`.
    pub ball: i32,
    /// The pivot of a heel strike.
    pub heel: [f32; 3],
    /// The last point to leave the ground.
    pub tip: [f32; 3],
    /// Whether it is on the character's own left.
    pub is_left: bool,
}

unsafe impl Growable for SurefootMesh {
    const LEAST: usize = offset_of!(Self, influences);
}
unsafe impl Growable for SurefootRigDef {
    const LEAST: usize = offset_of!(Self, names);
}
unsafe impl Growable for SurefootAnatomy {
    const LEAST: usize = offset_of!(Self, pelvis);
}
unsafe impl Growable for SurefootLeg {
    const LEAST: usize = offset_of!(Self, heel);
}
unsafe impl Growable for SurefootText {
    const LEAST: usize = size_of::<Self>();
}

impl SurefootMesh {
    unsafe fn add_to(&self, skin: &mut Skin, axes: &Axes) -> Outcome {
        let positions = unsafe { array(self.positions.cast(), self.vertex_count, "positions") }?;
        let positions: &[_] = &positions.iter().map(|&position| axes.direction(position)).collect::<Vec<_>>();
        let joints = unsafe { array(self.joints, self.joint_count, "joints") }?;
        let joints: Vec<usize> = joints.iter().map(|&joint| joint as usize).collect();
        let influences = unsafe { optional_array(self.influences.cast(), self.vertex_count, "influences") }?;
        match (influences, joints.as_slice()) {
            (Some(influences), _) => {
                let weights = unsafe { array(self.weights.cast(), self.vertex_count, "weights") }?;
                let binds = unsafe { array(self.inverse_binds.cast(), self.joint_count, "inverse_binds") }?;
                let binds: &[_] = &binds.iter().map(|bind| axes.matrix(bind)).collect::<Vec<_>>();
                Ok(skin.add_skinned(SkinnedMesh::new(positions, influences, weights, &joints, binds))?)
            }
            (None, &[joint]) if self.weights.is_null() => Ok(skin.add_rigid(joint, positions)?),
            (None, _) => Err(SurefootStatus::NullPointer
                .because("`influences` is NULL, which is for a rigid mesh with one joint and no `weights`")),
        }
    }
}

impl SurefootRigDef {
    /// Each joint's text in `names` or `bone_map`.
    unsafe fn texts<'a>(&self, first: *const *const c_char, name: &str) -> Outcome<Vec<Option<&'a str>>> {
        let Some(texts) = unsafe { optional_array(first, self.joint_count, name) }? else {
            return Ok(vec![None; self.joint_count]);
        };
        let read = |(index, &text)| unsafe { optional_text(text, name) }.map_err(|failure| failure.within(name, index));
        texts.iter().enumerate().map(read).collect()
    }

    pub(crate) unsafe fn skeleton(&self, axes: &Axes) -> Outcome<Skeleton> {
        let parents = unsafe { array(self.parents, self.joint_count, "parents") }?;
        let rest = unsafe { array(self.rest, self.joint_count, "rest") }?;
        let names = unsafe { self.texts(self.names, "names") }?;
        let joint = |index: usize| {
            let parent = (parents[index] != SUREFOOT_NO_JOINT).then(|| usize::try_from(parents[index])).transpose();
            let refusal = |_| SurefootStatus::BadInput.because(format!("parents[{index}] is {}", parents[index]));
            Ok(Joint::new(names[index].unwrap_or_default(), parent.map_err(refusal)?, axes.local(rest[index].into())))
        };
        Ok(Skeleton::new((0..self.joint_count).map(joint).collect::<Outcome<_>>()?)?)
    }

    /// Reads the meshes, and gives the search for the rig among some animations, which may never be needed.
    pub(crate) unsafe fn find(
        &self,
        skeleton: &Skeleton,
        axes: &Axes,
    ) -> Outcome<impl FnOnce(&Animations) -> Result<Rig, RigError>> {
        let (mut skin, mut bone_map) = (Skin::new(skeleton), BoneMap::default());
        unsafe { sized::read_each(self.meshes, self.mesh_count, "meshes", |mesh| mesh.add_to(&mut skin, axes)) }?;
        for (joint, role) in unsafe { self.texts(self.bone_map, "bone_map") }?.into_iter().enumerate() {
            role.inspect(|&role| bone_map.insert(role, joint));
        }
        let settings = unsafe { self.settings.as_ref() };
        Ok(move |animations: &Animations| {
            let movement = Movement::of(&animations.iter().flatten().cloned().collect::<Vec<_>>());
            let builder = Rig::builder(skeleton).bone_map(&bone_map).movement(&movement);
            let builder = with(builder, Some(&skin).filter(|_| self.mesh_count > 0), RigBuilder::skin);
            with(builder, settings.map(|settings| &settings.0.rig), RigBuilder::overrides).build()
        })
    }
}

fn index(joint: impl Into<Option<usize>>) -> i32 {
    joint.into().map_or(SUREFOOT_NO_JOINT, |joint| joint as i32)
}

/// Finds the body in a skeleton, and measures it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rig_create(def: *const SurefootRigDef, rig: *mut *mut SurefootRig) -> SurefootStatus {
    unsafe {
        create(rig, "rig", || {
            let def = sized::read(def, "def")?;
            let axes = Conversion::new(def.axes, def.units_in_a_metre)?;
            let skeleton = def.skeleton(&axes.inward)?;
            let own = read_animations(&skeleton, &axes.inward, def.animations, def.animation_count)?;
            Ok(SurefootRig(def.find(&skeleton, &axes.inward)?(&own)?, axes))
        })
    }
}

/// Frees a rig. Whatever was made from it goes on working.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_rig_destroy(rig: Option<Box<SurefootRig>>) {
    drop(rig);
}

/// Gives the body that was found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rig_anatomy(
    rig: Option<&SurefootRig>,
    anatomy: *mut SurefootAnatomy,
    struct_size: usize,
) -> SurefootStatus {
    guard(|| {
        let SurefootRig(rig, Conversion { outward, .. }) = needed(rig, "rig")?;
        let body = rig.anatomy();
        let found = SurefootAnatomy {
            joint_count: rig.skeleton().joints().len(),
            leg_count: body.legs.len(),
            pelvis: index(body.pelvis),
            head: index(body.head),
            leg_length: rig.leg_length(),
            up: outward.direction(body.up),
            forward: outward.direction(body.forward),
            facing_correction: outward.rotation(rig.facing_correction()),
        };
        unsafe { sized::write(found, anatomy, struct_size, "anatomy") }
    })
}

/// Lists the legs: left then right, pair by pair from the front. `count` is set even if there is no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rig_legs(
    rig: Option<&SurefootRig>,
    legs: *mut SurefootLeg,
    struct_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SurefootStatus {
    guard(|| {
        let SurefootRig(rig, Conversion { outward, .. }) = needed(rig, "rig")?;
        let found = || {
            rig.anatomy().legs.iter().enumerate().map(|(place, leg)| SurefootLeg {
                hip: index(leg.joints.first().copied()),
                foot: index(leg.foot),
                ball: index(leg.ball),
                heel: outward.direction(rig.sole(place).heel),
                tip: outward.direction(rig.sole(place).tip),
                is_left: leg.side == Side::Left,
            })
        };
        unsafe { List { first: legs, struct_size, capacity, count }.fill("legs", found) }
    })
}

/// Lists the guesses that may be wrong, each with the settings that would decide it. They last as long as the rig.
/// `count` is set even if there is no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rig_doubts(
    rig: Option<&SurefootRig>,
    doubts: *mut SurefootText,
    capacity: usize,
    count: *mut usize,
) -> SurefootStatus {
    guard(|| {
        let found = &needed(rig, "rig")?.0.anatomy().doubts;
        let list = List { first: doubts, struct_size: size_of::<SurefootText>(), capacity, count };
        unsafe { list.fill("doubts", || found.iter().map(|doubt| doubt.as_str().into())) }
    })
}
