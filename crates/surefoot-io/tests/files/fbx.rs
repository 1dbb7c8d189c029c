use std::f32::consts::FRAC_PI_2;

use glam::{DVec3, Mat3, Vec3};
use serde_json::{Value, json};
use surefoot::{Pose, Rig};
use surefoot_io::{Error, Loaded, Model, ReadOptions, read_animations, read_character, read_terrain};

use crate::sample::{Folder, Gltf, assert_refused, index, sample};
use crate::twin::{assert_twin, place, pose};

/// In centimetres, with +Z up and pre-rotations.
const LEGS: &str = include_str!("../samples/fbx/legs.fbx");
const SAMPLES: [&str; 2] = ["fbx/legs.fbx", "fbx/legs_binary.fbx"];
const CLOSE: f32 = 1e-4;

#[track_caller]
fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(LEGS.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "the sample has no {from:?}");
        text.replacen(from, to, 1)
    })
}

fn read(text: impl AsRef<[u8]>) -> Result<Loaded<Model>, Error> {
    read_character(Folder::new().write("legs.fbx", text))
}

/// The sample with new values for some whole numbers among its global settings.
fn with_axes(settings: &[(&str, i32)]) -> String {
    let line = |line: &str| match settings.iter().find(|(name, _)| line.contains(&format!("\"{name}\""))) {
        Some((name, value)) => format!("P: \"{name}\", \"int\", \"Integer\", \"\",{value}\n"),
        None => format!("{line}\n"),
    };
    LEGS.lines().map(line).collect()
}

fn named<'a>(out: &'a Gltf, list: &str, name: &str) -> &'a Value {
    out.json[list].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()
}

/// The bytes of the image that gives the hat its colour.
fn felt(model: &Model) -> Option<Vec<u8>> {
    let out = Gltf::baked(model);
    let texture = named(&out, "materials", "felt")["pbrMetallicRoughness"].get("baseColorTexture")?;
    let image = &out.json["images"][index(&out.json["textures"][index(&texture["index"])]["source"])];
    assert_eq!(image["mimeType"], "image/png");
    Some(out.bytes_of(&image["bufferView"]).to_vec())
}

fn without_embedded_image() -> String {
    LEGS.lines().filter(|line| !line.contains("Content:")).map(|line| format!("{line}\n")).collect()
}

#[test]
fn ascii_and_binary_are_the_same_as_their_gltf_twin_before_and_after_baking() {
    for name in SAMPLES {
        let loaded = read_character(sample(name)).unwrap();
        assert_eq!(loaded.notes, [""; 0]);
        assert_twin(&loaded.value, Mat3::IDENTITY, CLOSE);
        assert_twin(&Gltf::baked(&loaded.value).read().unwrap().value, Mat3::IDENTITY, CLOSE);
    }
    assert_twin(&read(format!("\u{feff}{}", LEGS.replace('\n', "\r\n"))).unwrap().value, Mat3::IDENTITY, CLOSE);
}

#[test]
fn any_unit_becomes_metres_with_no_scale_left_on_a_joint() {
    for centimetres in [0.1, 2.54, 100.0] {
        let unit = format!("\"Number\", \"\",{centimetres}\n");
        let model = read(edited(&[("\"Number\", \"\",1\n", &unit)])).unwrap().value;
        assert_twin(&model, Mat3::from_diagonal(Vec3::splat(centimetres)), CLOSE);
        assert!(model.body().skeleton.joints().iter().all(|joint| joint.rest.scale == [1.0; 3]));
    }
}

#[test]
fn blenders_hundredfold_armature_is_undone() {
    let armature = "Objects: {\nModel: 9, \"Model::Armature\", \"Null\" { Properties70: {\n\
        P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",100,100,100 } }\n";
    let text = edited(&[
        ("FBXVersion: 7400", "FBXVersion: 7400\nCreator: \"Blender (stable FBX IO) - 4.1.0 - 5.11.7\""),
        ("Objects: {\n", armature),
        ("C: \"OO\",10,0", "C: \"OO\",9,0\nC: \"OO\",10,9"),
        ("C: \"OO\",40,0", "C: \"OO\",40,9"),
    ]);
    let model = read(text).unwrap().value;
    assert_twin(&model, Mat3::from_diagonal(Vec3::splat(100.0)), CLOSE);
    assert!(model.body().skeleton.joints().iter().all(|joint| Vec3::from(joint.rest.scale).distance(Vec3::ONE) < 1e-6));
}

#[test]
fn any_axes_become_right_handed_with_y_up() {
    let y_up = with_axes(&[("UpAxis", 1), ("FrontAxis", 2), ("FrontAxisSign", 1)]);
    assert_twin(&read(y_up).unwrap().value, Mat3::from_rotation_x(FRAC_PI_2), CLOSE);
    let facing_x = with_axes(&[("FrontAxis", 0), ("FrontAxisSign", 1), ("CoordAxis", 1)]);
    assert_twin(&read(facing_x).unwrap().value, Mat3::from_rotation_y(-FRAC_PI_2), CLOSE);
    let left_handed = with_axes(&[("CoordAxisSign", -1)]);
    assert_twin(&read(left_handed).unwrap().value, Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0)), CLOSE);
}

#[test]
fn it_rests_as_its_skin_was_bound_and_its_takes_play_as_it_was_saved() {
    let foot = "\"Model::foot.R\", \"LimbNode\" {\n    Properties70: {";
    let tipped = format!("{foot}\nP: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\",0,0,-30");
    let model = read(edited(&[(foot, &tipped)])).unwrap().value;
    assert!(place(&model, "toe.R", None).distance(Vec3::new(-0.1, 0.02, 0.13)) < CLOSE);
    let toes = [None, Some(0.0)].map(|seconds| place(&model, "toe.R", seconds) - place(&model, "foot.R", seconds));
    assert!((toes[0].angle_between(toes[1]).to_degrees() - 30.0).abs() < 0.01, "{toes:?}");
}

#[test]
fn a_take_is_cut_to_its_span_and_starts_at_zero() {
    let whole = read(LEGS).unwrap().value;
    assert_eq!(whole.animations()[0].duration(), 1.0);
    let half = read(edited(&[("\"Time\", \"\",46186158000", "\"Time\", \"\",69279237000")])).unwrap().value;
    assert_eq!(half.animations()[0].duration(), 0.5);
    assert!(place(&half, "toe.L", Some(0.0)).distance(place(&whole, "toe.L", Some(0.5))) < CLOSE);
}

#[test]
fn takes_drive_the_gltf_twin_although_its_bones_have_other_axes() {
    let plain = read_character(sample("gltf/legs.gltf")).unwrap().value;
    let (skeleton, skin) = (&plain.body().skeleton, plain.body().skin().unwrap());
    let rig = Rig::builder(skeleton).skin(&skin).build().unwrap();
    for name in SAMPLES {
        let (takes, mut posed) = (read_animations(sample(name), &rig).unwrap().value, skeleton.rest_pose());
        takes[0].sample(1.0, &mut posed);
        // The take pushes the standing foot 5 cm through the floor, and retargeting lifts the hips to mend that.
        let at = |pose: &Pose, joint: &str| Vec3::from(pose.model_position(skeleton.find(joint).unwrap()));
        for joint in ["hips", "shin.L", "foot.L", "foot.R"] {
            let [found, wanted] = [&posed, &pose(&plain, Some(1.0))].map(|pose| at(pose, joint));
            let off = found - wanted;
            assert!(off.with_y(0.0).length() < 0.01 && (-0.001..0.051).contains(&off.y), "{joint} is off by {off}");
        }
    }
}

#[test]
fn the_glb_has_its_colours_textures_and_uvs() {
    for name in SAMPLES {
        let model = read_character(sample(name)).unwrap().value;
        let out = Gltf::baked(&model);
        let colour = |name| &named(&out, "materials", name)["pbrMetallicRoughness"]["baseColorFactor"];
        assert_eq!([colour("leather"), colour("felt")], [&json!([0.5, 0.25, 0.125, 1.0]), &json!([1.0; 4].to_vec())]);
        let image = image::load_from_memory(&felt(&model).unwrap()).unwrap();
        assert_eq!(image.as_bytes(), [192, 32, 16]);
        let hat = &named(&out, "meshes", "hat")["primitives"][0];
        assert_eq!(out.json["materials"][index(&hat["material"])]["name"], "felt");
        assert_eq!(out.floats_of(&hat["attributes"]["TEXCOORD_0"]), [0.0, 1.0, 1.0, 1.0, 0.5, 0.25]);
    }
}

#[test]
fn a_linked_texture_is_found_where_exporters_leave_it_and_made_png() {
    let text = without_embedded_image();
    for place in ["maps/felt.png", "felt.png", "legs.fbm/felt.png", "textures/felt.png"] {
        let (folder, png) = (Folder::new(), felt(&read(LEGS).unwrap().value).unwrap());
        folder.write(place, &png);
        assert_eq!(felt(&read_character(folder.write("legs.fbx", &text)).unwrap().value), Some(png), "{place}");
    }
    for name in ["felt.tga", "felt.bmp"] {
        let folder = Folder::new();
        image::RgbImage::from_pixel(1, 1, [1, 2, 3].into()).save(folder.path(name)).unwrap();
        let model = read_character(folder.write("legs.fbx", text.replace("felt.png", name))).unwrap().value;
        assert_eq!(image::load_from_memory(&felt(&model).unwrap()).unwrap().as_bytes(), [1, 2, 3]);
    }
}

#[test]
fn a_texture_that_is_missing_or_outside_the_folder_is_noted_and_its_colour_stands_in() {
    let folder = Folder::new();
    let path = folder.write("inner/legs.fbx", without_embedded_image().replace("\"maps\\", "\"..\\"));
    let missing = read_character(&path).unwrap();
    assert!(missing.notes[0].ends_with("texture \"felt.png\" is left out: cannot be read: no such file"));
    assert_eq!(missing.value.body().meshes[1].colour, [0.8, 0.8, 0.8, 1.0]);

    folder.write("felt.png", felt(&read(LEGS).unwrap().value).unwrap());
    let outside = read_character(&path).unwrap();
    assert!(outside.notes[0].contains("outside this file's folder") && felt(&outside.value).is_none());
    assert!(felt(&ReadOptions::new().allow_outside_files(true).read_character(&path).unwrap().value).is_some());
}

#[test]
fn its_unskinned_meshes_are_ground_in_metres_and_keep_their_precision_far_away() {
    let hat = |x: f64| [[x - 0.2, 1.75, 0.2], [x + 0.2, 1.75, 0.2], [x, 1.75, -0.2]].map(DVec3::from);
    let folder = Folder::new();
    let far = folder.write("far.fbx", edited(&[("\"A\",0,0,95", "\"A\",500000.01,0,95")]));
    for (path, x) in [(sample(SAMPLES[0]), 0.0), (sample(SAMPLES[1]), 0.0), (far, 5000.0001)] {
        let loaded = read_terrain(path).unwrap();
        let corners: Vec<_> = loaded.value.corners().flatten().map(DVec3::from).collect();
        assert!(corners.len() == 3 && corners.iter().zip(hat(x)).all(|(a, b)| a.distance(b) < 1e-6), "{corners:?}");
        assert!(loaded.notes[0].contains("skinned meshes are not counted"));
    }
}

#[test]
fn a_hidden_mesh_is_left_out_with_a_note() {
    let hidden = "P: \"Visibility\", \"Visibility\", \"\", \"A\",0\nP: \"GeometricTranslation\"";
    let loaded = read(edited(&[("P: \"GeometricTranslation\"", hidden)])).unwrap();
    assert!(loaded.value.body().meshes.len() == 1 && loaded.notes[0].contains("hidden"));
}

#[test]
fn each_kind_of_damage_is_named() {
    let cases = [
        ("C: \"OO\",10,0", "C: \"OO\",10,12", "the parents of its nodes form a cycle"),
        ("a: 95,90", "a: 95,nan", "take \"kick\": node \"hips\": its key at"),
        ("\"A\",0,0,25", "\"A\",0,0,inf", "node \"spine\" has a transform that is not finite"),
        ("a: 0,1,-3", "a: 0,9,-3", "a face names a point that is not there"),
        ("a: -20,-20,0", "a: nan,-20,0", "mesh \"hat\": point 0 is not finite"),
        ("a: 4,5,6,7", "a: 4,5,6,70", "joint \"foot.R\" moves point 70, but there are only 8"),
    ];
    for (from, to, cause) in cases {
        assert_refused(read(edited(&[(from, to)])), cause);
    }
}

#[test]
fn an_array_that_claims_a_huge_count_is_refused() {
    let mut bytes = std::fs::read(sample(SAMPLES[1])).unwrap();
    let count = bytes.windows(9).position(|name| name == b"Verticesd").unwrap() + 9;
    bytes[count..count + 4].copy_from_slice(&3_000_000_000_u32.to_le_bytes());
    assert_refused(read(bytes), "claims");
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for name in SAMPLES {
        let bytes = std::fs::read(sample(name)).unwrap();
        let end = bytes.windows(3).rposition(|last| last == b"d|Z").unwrap();
        for length in (30..end).step_by(7) {
            assert_refused(read(&bytes[..length]), "cut short");
        }
    }
}

#[test]
fn a_span_that_holds_little_of_a_lone_take_is_stale() {
    let loaded = read(edited(&[("\"Time\", \"\",92372316000", "\"Time\", \"\",55423389600")])).unwrap();
    assert_eq!(loaded.value.animations()[0].duration(), 1.0);
    assert!(loaded.notes[0].contains("is said to last 0.20 s, but has keys for 1.00 s"), "{:?}", loaded.notes);
}

#[test]
fn a_joint_with_no_cluster_rests_as_the_stored_bind_pose_has_it() {
    let thigh = "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",10,0,-2";
    let kicking = format!("{thigh}\nP: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\",0,0,-35");
    let pose = "Objects: {\nPose: 90, \"Pose::bind\", \"BindPose\" {\nType: \"BindPose\"\n\
        PoseNode: {\nNode: 20\nMatrix: *16 { a: 0,0,-1,0,0,1,0,0,1,0,0,0,10,0,93,1 }\n}\n\
        PoseNode: {\nNode: 22\nMatrix: *16 { a: 0,-1,0,0,0,0,-1,0,1,0,0,0,10,0,8,1 }\n}\n}\n";
    let model = read(edited(&[(thigh, &kicking), ("Objects: {\n", pose)])).unwrap().value;
    assert!(place(&model, "shin.L", None).distance(place(&read(LEGS).unwrap().value, "shin.L", None)) < CLOSE);
}

#[test]
fn a_missing_texture_leaves_grey_where_the_colour_under_it_is_black() {
    let model = read(without_embedded_image().replace("0.8,0.8,0.8", "0,0,0")).unwrap().value;
    assert_eq!(model.body().meshes[1].colour, [0.6, 0.6, 0.6, 1.0]);
}

#[test]
fn an_image_in_a_textures_folder_beside_its_own_is_kept_and_nothing_else_there_is() {
    let (folder, png) = (Folder::new(), felt(&read(LEGS).unwrap().value).unwrap());
    let path = folder.write("Models/legs.fbx", without_embedded_image());
    folder.write("Textures/felt.png", "not an image");
    assert_eq!(felt(&read_character(&path).unwrap().value), None);
    folder.write("Textures/felt.png", &png);
    assert_eq!(felt(&read_character(&path).unwrap().value), Some(png));

    let gltf = Gltf::skinned();
    folder.write("Textures/a.bin", &gltf.bin);
    let linking = folder.write("Models/a.gltf", gltf.text_with_uri("../Textures/a.bin"));
    assert_refused(read_character(linking), "outside this file's folder");
}

#[test]
fn blend_shapes_and_a_fifth_weight_are_written() {
    let mut objects = "Objects: {\nDeformer: 90, \"Deformer::face\", \"BlendShape\" {\n}\n\
        Deformer: 91, \"SubDeformer::peak\", \"BlendShapeChannel\" {\nDeformPercent: 50\nFullWeights: *1 { a: 100 }\n}\n\
        Geometry: 92, \"Geometry::peak\", \"Shape\" {\nIndexes: *1 { a: 2 }\nVertices: *3 { a: 0,0,25 }\n}\n"
        .to_owned();
    let mut links = "Connections: {\nC: \"OO\",90,51\nC: \"OO\",91,90\nC: \"OO\",92,91\n".to_owned();
    for joint in [10, 11, 12, 20] {
        let unit = "*16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }";
        objects += &format!(
            "Deformer: 1{joint}, \"SubDeformer::more\", \"Cluster\" {{\nIndexes: *1 {{ a: 0 }}\nWeights: *1 {{ a: 1 }}\n\
             Transform: {unit}\nTransformLink: {unit}\n}}\n"
        );
        links += &format!("C: \"OO\",1{joint},60\nC: \"OO\",{joint},1{joint}\n");
    }
    let out = Gltf::baked(&read(edited(&[("Objects: {\n", &objects), ("Connections: {\n", &links)])).unwrap().value);
    let soles = &named(&out, "meshes", "soles")["primitives"][0]["attributes"];
    let [first, second] = ["WEIGHTS_0", "WEIGHTS_1"].map(|set| out.floats_of(&soles[set]));
    assert_eq!([&first[..4], &second[..4]], [[0.2; 4], [0.2, 0.0, 0.0, 0.0]]);

    let hat = named(&out, "meshes", "hat");
    assert_eq!([&hat["weights"], &hat["extras"]["targetNames"]], [&json!([0.5]), &json!(["peak"])]);
    let target = &out.json["accessors"][index(&hat["primitives"][0]["targets"][0]["POSITION"])];
    assert_eq!([&target["sparse"]["count"], &target["max"]], [&json!(1), &json!([0.0, 0.0, 0.25])]);
    assert_eq!(out.bytes_of(&target["sparse"]["indices"]["bufferView"]), 2_u32.to_le_bytes());
}

#[test]
fn a_hidden_group_hides_its_ground_but_not_a_character() {
    let head = "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,0,25";
    let text = edited(&[(head, &format!("{head}\nP: \"Visibility\", \"Visibility\", \"\", \"A\",0"))]);
    assert_refused(read_terrain(Folder::new().write("a.fbx", &text)), "has no faces");
    assert_eq!(read(&text).unwrap().value.body().meshes.len(), 2);
}

#[test]
fn the_keys_of_blend_shapes_are_written_with_their_take() {
    let mut objects = "Objects: {\nDeformer: 90, \"Deformer::face\", \"BlendShape\" {\n}\n\
        AnimationCurveNode: 95, \"AnimCurveNode::DeformPercent\", \"\" {\nProperties70: {\n\
        P: \"d|DeformPercent\", \"Number\", \"\", \"A\",0\n}\n}\n\
        AnimationCurve: 96, \"AnimCurve::\", \"\" {\nKeyTime: *2 { a: 46186158000,92372316000 }\n\
        KeyValueFloat: *2 { a: 0,80 }\nKeyAttrFlags: *1 { a: 4 }\nKeyAttrDataFloat: *4 { a: 0,0,0,0 }\n\
        KeyAttrRefCount: *1 { a: 2 }\n}\n\
        AnimationStack: 97, \"AnimStack::smile\", \"\" {\nProperties70: {\n\
        P: \"LocalStart\", \"KTime\", \"Time\", \"\",46186158000\nP: \"LocalStop\", \"KTime\", \"Time\", \"\",92372316000\n}\n}\n\
        AnimationLayer: 98, \"AnimLayer::face\", \"\" {\n}\n"
        .to_owned();
    let mut links = "Connections: {\nC: \"OO\",90,51\nC: \"OO\",98,97\nC: \"OP\",95,92, \"DeformPercent\"\n\
        C: \"OP\",96,95, \"d|DeformPercent\"\n"
        .to_owned();
    for id in [91, 92] {
        objects += &format!(
            "Deformer: {id}, \"SubDeformer::s{id}\", \"BlendShapeChannel\" {{\nDeformPercent: 50\nFullWeights: *1 {{ a: 100 }}\n}}\n\
             Geometry: 1{id}, \"Geometry::s\", \"Shape\" {{\nIndexes: *1 {{ a: 2 }}\nVertices: *3 {{ a: 0,0,25 }}\n}}\n"
        );
        links += &format!("C: \"OO\",{id},90\nC: \"OO\",1{id},{id}\n");
    }
    for (layer, takes) in [(81, &["kick"][..]), (98, &["kick", "smile"])] {
        let links = format!("{links}C: \"OO\",95,{layer}\n");
        let loaded = read(edited(&[("Objects: {\n", &objects), ("Connections: {\n", &links)])).unwrap();
        assert!(loaded.notes.is_empty() && loaded.value.animations().iter().map(|each| each.name()).eq(takes.to_vec()));
        let out = Gltf::baked(&loaded.value);
        let take = named(&out, "animations", takes[takes.len() - 1]);
        let channel = take["channels"].as_array().unwrap().last().unwrap();
        let mesh = &out.json["nodes"][index(&channel["target"]["node"])]["mesh"];
        assert_eq!([&channel["target"]["path"], &out.json["meshes"][index(mesh)]["name"]], ["weights", "hat"]);
        let keys = ["input", "output"].map(|end| out.floats_of(&take["samplers"][index(&channel["sampler"])][end]));
        assert_eq!(keys, [vec![0.0, 1.0], vec![0.5, 0.0, 0.5, 0.8]]);
    }
}
