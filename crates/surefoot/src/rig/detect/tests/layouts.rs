//! Whole skeletons laid out as the common tools lay them out.

use super::disguise::{ANY_CLUES, BOTH, Clues, Disguise, NAMES, SHAPE, SKIN, SOME_CLUE, check};
use super::model::{ARMS, LEGS, Model, PLAIN_LEGS, TRUNK};
use crate::rig::{Anatomy, RigOverrides};

#[track_caller]
fn check_whole(model: &Model, clues: &[Clues], [legs, trunk, arms]: [&str; 3]) {
    check(model, clues, Model::legs, legs);
    check(model, clues, Model::trunk, trunk);
    check(model, clues, Model::arms, arms);
    check(model, clues, |_, found| found.doubts.concat(), "");
}

fn markers(model: &Model, found: &Anatomy) -> String {
    let each = found.markers.iter().map(|marker| format!("{} {}", model.names([marker.joint]), marker.leg));
    let mut each: Vec<String> = each.collect();
    each.sort();
    each.join(", ")
}

#[test]
fn a_mixamo_layout_has_its_end_joints_left_out() {
    let model = Model::new(&[": ~Armature 0 0 0 > Hips 0 104 1 > Spine 0 114 0 > Spine1 0 124 0 > Spine2 0 134 -1
        Armature: ~Surface 0 0 0
        Spine2: Neck 0 150 -3 > Head 0 160 -1 > ~HeadTop_End 0 182 6
        Head: *Eye 3 168 8
        Spine2: *Shoulder 6 144 -3 > *Arm 19 144 -6 > *ForeArm 46 144 -6 > *Hand 74 144 -6
        *Hand: *Thumb1 76 142 -3 > *Thumb2 80 140 -1 > *Thumb3 83 138 1 > ~*Thumb4 85 137 2
        *Hand: *Index1 85 144 -3 > *Index2 89 144 -3 > *Index3 92 144 -3 > ~*Index4 95 144 -3
        *Hand: *Pinky1 84 144 -9 > *Pinky2 88 144 -9 > *Pinky3 90 144 -9 > ~*Pinky4 92 144 -9
        Hips: *UpLeg 8 97 0 > *Leg 8 53 0.3 > =*Foot 8 9 -3 > *ToeBase 8 0 8 > ~*Toe_End 8 0 17"]);
    let trunk = "Hips | Spine Spine1 Spine2 | Neck | Head";
    check_whole(&model, ANY_CLUES, ["*UpLeg *Leg > *Foot > *ToeBase", trunk, "*Shoulder | *Arm *ForeArm *Hand"]);
    let hands = "*Thumb1 *Thumb2 *Thumb3 | *Index1 *Index2 *Index3 | *Pinky1 *Pinky2 *Pinky3";
    check(&model, ANY_CLUES, Model::hands, hands);
}

#[test]
fn an_unreal_layout_has_its_twist_bones_and_metacarpals_left_out_and_its_markers_found() {
    let model = Model::new(&[": ~root 0 0 0 > pelvis 0 96 2 > spine_01 0 100 2 > spine_02 0 113 3 > spine_03 0 140 0
        spine_03: neck_01 0 152 -2 > neck_02 0 157 -1 > head 0 162 0
        spine_03: clavicle_* 1.5 146 -2 > upperarm_* 19 143 -3 > lowerarm_* 35 121 -2 > hand_* 48 104 15
        upperarm_*: upperarm_twist_01_* 24 136 -3
        upperarm_*: upperarm_twist_02_* 30 128 -2
        lowerarm_*: lowerarm_twist_01_* 44 110 9
        hand_*: thumb_01_* 46 103 18 > thumb_02_* 44 100 21 > thumb_03_* 43 97 22
        hand_*: index_metacarpal_* 48 102 18 > index_01_* 50 98 22 > index_02_* 50 94 24 > index_03_* 50 92 25
        hand_*: pinky_metacarpal_* 50 101 15 > pinky_01_* 53 96 16 > pinky_02_* 54 93 17 > pinky_03_* 54 91 17
        pelvis: thigh_* 10 93 2 > calf_* 12 50 1 > =foot_* 14 8 -1 > ball_* 16 1 14
        thigh_*: thigh_twist_01_* 10.7 79 1.7
        thigh_*: thigh_twist_02_* 11.3 64 1.3
        calf_*: calf_twist_01_* 13.3 22 -0.3
        root: ~ik_foot_root 0 0 0
        ik_foot_root: ~ik_foot_* 14 8 -1
        root: ~ik_hand_root 0 0 0 > ~ik_hand_gun -48 104 15
        ik_hand_gun: ~ik_hand_* 48 104 15"]);
    let trunk = "pelvis | spine_01 spine_02 spine_03 | neck_01 neck_02 | head";
    let arms = "clavicle_* | upperarm_* lowerarm_* hand_*";
    check_whole(&model, ANY_CLUES, ["thigh_* calf_* > foot_* > ball_*", trunk, arms]);
    let hands =
        "thumb_01_* thumb_02_* thumb_03_* | index_01_* index_02_* index_03_* | pinky_01_* pinky_02_* pinky_03_*";
    check(&model, ANY_CLUES, Model::hands, hands);
    check(&model, ANY_CLUES, markers, "ik_foot_L 0, ik_foot_R 1");
}

const RIGIFY: &str = ": ~root 0 0 0 > DEF-spine 0 101 -5 > DEF-spine.001 0 116 -2 > DEF-spine.003 0 147 0
    DEF-spine.003: DEF-spine.004 0 166 -1 > DEF-spine.005 0 172 1 > DEF-spine.006 0 178 2
    DEF-spine: DEF-pelvis.* 0 101 -5
    DEF-spine.003: DEF-breast.* 12 146 -5
    DEF-spine.003: DEF-shoulder.* 2 160 7 > DEF-upper_arm.* 20 158 -3 > DEF-upper_arm.*.001 32 152 -6
    DEF-upper_arm.*.001: DEF-forearm.* 44 146 -9 > DEF-forearm.*.001 55 138 -7 > DEF-hand.* 66 130 -5
    DEF-spine: DEF-thigh.* 10 107 0 > DEF-thigh.*.001 10 80 0 > DEF-shin.* 10 53 0 > DEF-shin.*.001 10 31 0
    DEF-shin.*.001: =DEF-foot.* 10 9 0 > DEF-toe.* 10 2 11
    DEF-foot.*: ~heel.02.* 6 0 -5";
const RIGIFY_PARTS: [&str; 3] = [
    "DEF-thigh.* DEF-shin.* > DEF-foot.* > DEF-toe.*",
    "DEF-spine | DEF-spine.001 DEF-spine.003 | DEF-spine.004 DEF-spine.005 | DEF-spine.006",
    "DEF-shoulder.* | DEF-upper_arm.* DEF-forearm.* DEF-hand.*",
];

#[test]
fn a_rigify_layout_has_its_knee_found_among_twist_bones_on_a_dead_straight_leg() {
    check_whole(&Model::new(&[RIGIFY]), ANY_CLUES, RIGIFY_PARTS);
}

#[test]
fn a_rigify_layout_with_its_control_rig_is_read_by_its_deforming_bones() {
    let controls = "root: ~torso 0 108 -3 > ~MCH-spine 0 116 -2 > ~MCH-pivot 0 147 0 > ~head_ctrl 0 178 2
        torso: ~ORG-thigh.* 10 107 0 > ~ORG-shin.* 10 53 0 > ~ORG-foot.* 10 9 0 > ~ORG-toe.* 10 2 11
        torso: ~thigh_fk.* 10 107 0 > ~shin_fk.* 10 53 0 > ~foot_fk.* 10 9 0 > ~toe_fk.* 10 2 11
        root: ~foot_ik.* 10 9 0 > ~foot_spin_ik.* 10 2 11 > ~MCH-heel.* 10 0 -5
        root: ~thigh_ik_target.* 10 53 90";
    let model = Model::new(&[RIGIFY, controls]);
    check_whole(&model, SOME_CLUE, RIGIFY_PARTS);
    check(&model, SOME_CLUE, markers, "foot_ik.L 0, foot_ik.R 1");
}

#[test]
fn a_biped_layout_has_its_pelvis_where_the_thighs_hang_from_the_spine() {
    let model = Model::new(&[": ~Bip01 0 95 0 > Bip01 Pelvis 0 95 0 > Bip01 Spine 0 105 0 > Bip01 Spine1 0 120 0
        Bip01: ~Bip01 Footsteps 0 0 0
        Bip01 Spine1: Bip01 Spine2 0 135 0 > Bip01 Neck 0 152 0 > Bip01 Head 0 160 1 > ~Bip01 HeadNub 0 181 1
        Bip01 Neck: Bip01 * Clavicle 3 150 0 > Bip01 * UpperArm 18 148 0 > Bip01 * Forearm 22 120 -1
        Bip01 * Forearm: Bip01 * Hand 25 93 2 > Bip01 * Finger0 25 84 3 > ~Bip01 * Finger0Nub 25 79 3
        Bip01 Spine: Bip01 * Thigh 10 95 0 > Bip01 * Calf 10 52 1 > =Bip01 * Foot 10 10 0 > Bip01 * Toe0 10 0 12
        Bip01 * Toe0: ~Bip01 * Toe0Nub 10 0 18"]);
    let legs = "Bip01 * Thigh Bip01 * Calf > Bip01 * Foot > Bip01 * Toe0";
    let trunk = "Bip01 Pelvis | Bip01 Spine1 Bip01 Spine2 Bip01 Neck |  | Bip01 Head";
    check_whole(&model, ANY_CLUES, [legs, trunk, "Bip01 * Clavicle | Bip01 * UpperArm Bip01 * Forearm Bip01 * Hand"]);
}

#[test]
fn a_daz_layout_has_its_pelvis_above_the_bone_that_holds_the_legs() {
    let model = Model::new(&[": ~hip 0 105 0 > abdomen 0 107 -1 > chest 0 125 -1 > chestUpper 0 138 -4
        chestUpper: neckLower 0 156 -4 > neckUpper 0 161 -3 > head 0 166 -2 > lowerJaw 0 165 1 > tongue 0 163 5
        head: *Eye 3 171 7
        chest: *Pectoral 4 131 0
        chestUpper: *Collar 4 149 -3 > *ShldrBend 16 147 -5 > *ShldrTwist 25 138 -5 > *ForearmBend 35 127 -5
        *ForearmBend: *ForearmTwist 43 119 0 > *Hand 52 110 5
        hip: pelvis 0 107 0
        pelvis: *ThighBend 8 96 0 > *ThighTwist 9.5 76 0.6 > *Shin 10 52 0 > =*Foot 12 6 -3 > *Toe 14 1.5 9
        *Foot: *Metatarsals 12 6.3 -2
        *Toe: *BigToe 11 1.5 11 > *BigToe_2 11 1 14
        *Toe: *SmallToe 17 1 9 > *SmallToe_2 17 1 11"]);
    let trunk = "hip | abdomen chest chestUpper | neckLower neckUpper | head";
    check_whole(
        &model,
        ANY_CLUES,
        ["*ThighBend *Shin > *Foot > *Toe", trunk, "*Collar | *ShldrBend *ForearmBend *Hand"],
    );
}

#[test]
fn a_motion_capture_layout_has_its_hip_offsets_left_out() {
    let model = Model::new(&[": Hips 0 0 0 > LowerBack 0 0 0 > Spine 0 12 -1 > Spine1 0 24 -1 > Neck 0 24 -1
        Neck: Neck1 0 33 0 > Head 0 42 -1 > Head_end 0 52 -1
        Spine1: *Shoulder 0 24 -1 > *Arm 20 29 -1 > *ForeArm 48 29 -1 > *Hand 67 29 -1 > *Hand_end 76 29 -1
        Hips: *HipJoint 0 0 0 > *UpLeg 9 -10 4 > *Leg 24 -50 4 > *Foot 38 -89 4 > *ToeBase 39 -92 16 > *Toe_end 39 -92 22"]);
    let trunk = "Hips | LowerBack Spine Spine1 | Neck Neck1 | Head";
    check_whole(&model, &[NAMES, SHAPE], ["*UpLeg *Leg > *Foot > *ToeBase", trunk, "*Shoulder | *Arm *ForeArm *Hand"]);
}

const VROID: &str = ": ~Root 0 0 0 > J_Bip_C_Hips 0 90 0 > J_Bip_C_Spine 0 95 1 > J_Bip_C_Chest 0 106 1
    J_Bip_C_Chest: J_Bip_C_Neck 0 130 -3 > J_Bip_C_Head 0 137 -2 > HairJoint-a 0 156 2 > HairJoint-b 0 163 6
    J_Bip_C_Head: J_Adj_*_FaceEye 2 143 1
    J_Bip_C_Head: Hair*1 9 150 -6 > Hair*2 16 115 -12 > Hair*3 18 78 -14 > Hair*4 19 40 -15 > ~Hair*5 19 6 -15
    J_Bip_C_Chest: J_Sec_*_Bust1 5 117 4 > ~J_Sec_*_Bust2 7 117 9
    J_Bip_C_Chest: J_Bip_*_Shoulder 2 127 -2 > J_Bip_*_UpperArm 11 126 -2 > J_Bip_*_LowerArm 33 126 -2
    J_Bip_*_LowerArm: J_Bip_*_Hand 54 126 -2 > J_Bip_*_Index1 60 126 0 > J_Bip_*_Index2 63 126 0
    J_Bip_C_Hips: J_Bip_*_UpperLeg 7 86 0 > J_Bip_*_LowerLeg 7 51 -1 > =J_Bip_*_Foot 7 10 -3 > J_Bip_*_ToeBase 7 4 8
    J_Bip_*_UpperLeg: J_Sec_*_SkirtSide0 13 84 0 > J_Sec_*_SkirtSide1 20 44 0 > J_Sec_*_SkirtSide2 26 3 0
    J_Bip_*_UpperLeg: J_Sec_*_SkirtBack0 6 84 -9 > J_Sec_*_SkirtBack1 9 44 -17 > J_Sec_*_SkirtBack2 12 3 -25";

#[test]
fn a_vroid_layout_is_read_among_floor_length_hair_and_skirts() {
    let legs = "J_Bip_*_UpperLeg J_Bip_*_LowerLeg > J_Bip_*_Foot > J_Bip_*_ToeBase";
    let trunk = "J_Bip_C_Hips | J_Bip_C_Spine J_Bip_C_Chest | J_Bip_C_Neck | J_Bip_C_Head";
    let arms = "J_Bip_*_Shoulder | J_Bip_*_UpperArm J_Bip_*_LowerArm J_Bip_*_Hand";
    check_whole(&Model::new(&[VROID]), ANY_CLUES, [legs, trunk, arms]);
}

const MMD: &str =
    ": ~全ての親 0 0 0 > ~センター 0 64 0 > ~グルーブ 0 66 0 > ~腰 0 94 -2 > 上半身 0 102 1 > 上半身2 0 112 1
    上半身2: 首 0 132 -1 > 頭 0 139 -1 > ~両目 0 165 3
    頭: 目* 3 145 4
    上半身2: ~肩P* 2 129 -1 > 肩* 2 129 -1 > ~肩C* 10 127 -1 > 腕* 10 127 -1 > 腕捩* 20 119 -1 > ひじ* 27 113.4 -1
    ひじ*: 手捩* 36 106.5 0 > 手首* 43 101 1
    腰: 下半身 0 102 1
    下半身: ~腰キャンセル* 7 86 0 > ~足* 7 86 0 > ~ひざ* 6 50 1 > ~足首* 6 10 -3 > ~つま先* 6 0 12
    腰キャンセル*: 足D* 7 86 0 > ひざD* 6 50 1 > =足首D* 6 10 -3 > 足先EX* 6 3 6
    全ての親: ~足IK親* 6 0 -3 > ~足ＩＫ* 6 10 -3 > ~つま先ＩＫ* 6 0 12";

#[test]
fn an_mmd_layout_is_read_by_the_copy_of_the_leg_that_moves_the_skin() {
    let parts = ["足D* ひざD* > 足首D* > 足先EX*", "腰 | 上半身 上半身2 | 首 | 頭", "肩* | 腕* ひじ* 手首*"];
    let model = Model::new(&[MMD]);
    check_whole(&model, &[BOTH, SKIN], parts);
    check(&model, &[BOTH], markers, "足ＩＫL 0, 足ＩＫR 1");
}

#[test]
fn a_bone_map_chooses_between_two_copies_of_a_leg_and_no_map_leaves_a_doubt() {
    let model = Model::new(&[MMD]);
    let read = |map: &[(&str, &str)]| Disguise::none().read_with(&model, SHAPE, map, &RigOverrides::default()).unwrap();
    for copy in ["", "D"] {
        let roles = [("UpperLeg", "足"), ("LowerLeg", "ひざ"), ("Foot", "足首")];
        let sided = [("left", 'L'), ("right", 'R')]
            .map(|(side, letter)| roles.map(|(role, name)| (format!("{side}{role}"), format!("{name}{copy}{letter}"))));
        let found = read(&sided.iter().flatten().map(|(role, name)| (&role[..], &name[..])).collect::<Vec<_>>());
        assert!(
            model.legs(&found).starts_with(&format!("足{copy}* ひざ{copy}* > 足首{copy}*")),
            "{}",
            model.legs(&found)
        );
        assert_eq!(found.doubts, [""; 0]);
    }
    assert!(read(&[]).doubts.concat().contains("`rig.legs = "));
}

#[test]
fn rigid_parts_under_bones_of_the_same_name_are_not_taken_for_the_bones() {
    let model =
        Model::new(&[": ~Rig 0 0 0 > ~Body 0 90 0 > ~Torso 0 110 0 > ~Neck 0 150 0 > ~Head 0 160 0 > @Head 0 172 1
        Torso: @Torso 0 128 2
        Torso: ~Arm.* 20 142 0 > ~Forearm.* 24 114 -2 > ~Hand.* 26 88 3 > @Hand.* 26 80 4
        Arm.*: @Arm.* 22 128 -1
        Forearm.*: @Forearm.* 25 100 0
        Body: ~Thigh.* 10 88 0 > ~Shin.* 10 48 3 > ~Foot.* 10 8 0 > @Foot.* 10 3 7
        Thigh.*: @Thigh.* 10 68 2
        Shin.*: @Shin.* 10 26 2"]);
    let parts = ["Thigh.* Shin.* > Foot.*", "Body | Torso | Neck | Head", " | Arm.* Forearm.* Hand.*"];
    check_whole(&model, SOME_CLUE, parts);
}

#[test]
fn corrective_bones_round_every_joint_are_left_out() {
    let correctives = "arm.*: a1.* 27 144 -2.3 > a1c.* 27 147 -2
        arm.*: a2.* 37 144 -2.7 > a2c.* 37 141 -2
        arm.*: a0.* 18 144 -2 > a0c.* 20 150 -2
        forearm.*: f1.* 55 144 -2.7 > f1c.* 55 146 -3
        forearm.*: f2.* 64 144 -2.3 > f2c.* 64 146 -3
        forearm.*: f0.* 46 144 -3 > f0c.* 46 144 -7
        hand.*: t1.* 74 143 1 > t2.* 77 142 4 > t3.* 79 141 6
        hand.*: i1.* 81 144 0 > i2.* 85 144 0 > i3.* 88 144 0
        hand.*: p1.* 81 144 -5 > p2.* 84 144 -5 > p3.* 86 144 -5
        thigh.*: u1.* 9 93 0 > u2.* 9 72 0.5
        shin.*: s1.* 9 51 1 > s2.* 9 29 -0.5
        shin.*: kneecap.* 9 51 6
        foot.*: instep.* 9 9 3
        foot.*: tendon.* 9 8 -6
        foot.*: share.* 9 2 11
        toe.*: big.* 7 1 14
        toe.*: small.* 12 1 13";
    let parts = [PLAIN_LEGS, "hips | spine chest | neck | head", "clavicle.* | arm.* forearm.* hand.*"];
    check_whole(&Model::new(&[TRUNK, LEGS, ARMS, correctives]), ANY_CLUES, parts);
}

#[test]
fn limbs_that_all_hang_from_the_armature_are_read_with_a_doubt() {
    let flat = [TRUNK.into(), LEGS.replace("hips:", "root:"), ARMS.replace("chest:", "root:")];
    let model = Model::new(&flat.each_ref().map(String::as_str));
    check(&model, ANY_CLUES, Model::legs, PLAIN_LEGS);
    check(&model, ANY_CLUES, Model::trunk, "root | hips spine chest | neck | head");
    check(&model, ANY_CLUES, |_, found| found.doubts.concat().contains("`rig.spine = ").to_string(), "true");
}
