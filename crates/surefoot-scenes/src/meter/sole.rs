//! The points of a foot that are measured.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3, Vec4};
use surefoot::Rig;
use surefoot::rig::Leg;

use crate::{Body, Mesh, STANDARD_LEG};

/// In legs: how much of the foot counts, from its lowest point up, so that toes and heels meet risers.
const HEIGHT: f32 = 0.12 / STANDARD_LEG as f32;
/// In legs: how far apart the points are.
const SPACING: f32 = 0.015 / STANDARD_LEG as f32;
/// The most points along a foot, however large it is for its leg.
const MOST_ALONG: f32 = 20.0;
/// Bounds the points taken from one triangle.
const MOST_CUTS: f32 = 48.0;

/// A point that follows joints. It is the sum of each joint's matrix times a weighted point in that joint's space.
#[derive(Clone, Debug)]
pub(super) struct SolePoint(Vec<(usize, Vec4)>);

impl SolePoint {
    #[inline]
    pub fn position(&self, matrices: &[[f32; 16]]) -> Vec3 {
        self.0.iter().map(|&(joint, local)| Mat4::from_cols_array(&matrices[joint]) * local).sum::<Vec4>().truncate()
    }

    fn on_triangle(mesh: &Mesh, corners: [u32; 3], shares: Vec3) -> Self {
        let mut pulls = BTreeMap::new();
        for (corner, share) in corners.into_iter().zip(shares.to_array()) {
            let position = Vec3::from(mesh.positions[corner as usize]).extend(1.0);
            for (joint, bind, weight) in mesh.pulls(corner as usize) {
                *pulls.entry(joint).or_insert(Vec4::ZERO) += bind * position * weight * share;
            }
        }
        Self(pulls.into_iter().collect())
    }
}

/// The low part of a leg's foot: from the meshes that follow it, or else from the rig's idea of its sole.
pub(super) fn points(body: &Body, rig: &Rig, leg: usize) -> Vec<SolePoint> {
    let rest = rig.skeleton().rest_pose().model_matrices();
    let Leg { joints, foot, .. } = &rig.anatomy().legs[leg];
    // A leg whose ankle is on the ground stands on its last bone, with at most a claw on the end of that.
    let last_bone = joints.last().filter(|_| rig.sole(leg).thickness == 0.0);
    let parts: Vec<usize> = last_bone.into_iter().chain([foot]).copied().collect();
    let skinned = from_meshes(body, rig, &parts, &rest);
    if skinned.is_empty() { from_rig(rig, leg, &rest) } else { skinned }
}

/// `parts` are the joints that carry the foot.
fn from_meshes(body: &Body, rig: &Rig, parts: &[usize], rest: &[[f32; 16]]) -> Vec<SolePoint> {
    let joints = rig.skeleton().joints();
    let is_of_foot =
        |joint| std::iter::successors(Some(joint), |&j: &usize| rig.carrier(j)).any(|j| parts.contains(&j));
    let mut faces = Vec::new();
    for mesh in &body.meshes {
        let owned = |vertex| {
            let share = |(joint, _, weight)| (joint < joints.len()).then(|| f32::from(is_of_foot(joint)) * weight);
            mesh.pulls(vertex).map(share).sum::<Option<f32>>().is_some_and(|share| share >= 0.5)
        };
        let places = mesh.posed(rest).enumerate().map(|(vertex, (place, _))| owned(vertex).then(|| Vec3::from(place)));
        let places: Vec<Option<Vec3>> = places.collect();
        let place = |corner: u32| places.get(corner as usize).copied().flatten();
        let face = |&[a, b, c]: &[u32; 3]| Some((mesh, [a, b, c], [place(a)?, place(b)?, place(c)?]));
        faces.extend(mesh.triangles.iter().filter_map(face));
    }
    let up = Vec3::from(rig.anatomy().up);
    let corners = || faces.iter().flat_map(|face| face.2);
    let top = corners().map(|corner| corner.dot(up)).fold(f32::MAX, f32::min) + HEIGHT * rig.leg_length();
    let middle = corners().sum::<Vec3>() / (3 * faces.len()) as f32;
    let low = corners().filter(|corner| corner.dot(up) <= top);
    let (least, most) = low.fold((Vec3::MAX, Vec3::MIN), |(least, most), corner| (least.min(corner), most.max(corner)));
    let spacing = ((most - least).max_element() / MOST_ALONG).max(SPACING * rig.leg_length());

    // Each cell keeps the point farthest from the foot's middle, so that the very tip and heel are among them.
    let mut cells = BTreeMap::new();
    for (face, &(_, _, [a, b, c])) in faces.iter().enumerate() {
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        let cuts = (longest / spacing).ceil().clamp(1.0, MOST_CUTS) as u32;
        for (i, j) in (0..=cuts).flat_map(|i| (0..=cuts - i).map(move |j| (i, j))) {
            let shares = Vec3::new(i as f32, j as f32, (cuts - i - j) as f32) / cuts as f32;
            let place = a * shares.x + b * shares.y + c * shares.z;
            if place.dot(up) <= top {
                let candidate = (place.distance(middle), face, shares);
                let kept =
                    cells.entry((place / spacing).floor().to_array().map(|cell| cell as i32)).or_insert(candidate);
                *kept = if candidate.0 > kept.0 { candidate } else { *kept };
            }
        }
    }
    cells.into_values().map(|(_, face, shares)| SolePoint::on_triangle(faces[face].0, faces[face].1, shares)).collect()
}

fn from_rig(rig: &Rig, leg: usize, rest: &[[f32; 16]]) -> Vec<SolePoint> {
    let (sole, leg) = (rig.sole(leg), &rig.anatomy().legs[leg]);
    let foot = Mat4::from_cols_array(&rest[leg.foot]);
    let [heel, ball, tip] = [sole.heel, sole.ball, sole.tip].map(|point| foot.transform_point3(point.into()));
    let across = foot.transform_vector3(Vec3::from(sole.up).cross(sole.forward.into())).normalize_or_zero();
    let mut points = Vec::new();
    for (from, to, joint) in [(heel, ball, leg.foot), (ball, tip, leg.ball.unwrap_or(leg.foot))] {
        let cuts = (from.distance(to) / (SPACING * rig.leg_length())).ceil().clamp(1.0, MOST_CUTS) as u32;
        let into_joint = Mat4::from_cols_array(&rest[joint]).inverse();
        for (cut, side) in (0..=cuts).flat_map(|cut| [-0.5, 0.0, 0.5].map(|side| (cut, side))) {
            let place = from.lerp(to, cut as f32 / cuts as f32) + across * side * sole.width;
            points.push(SolePoint(vec![(joint, into_joint * place.extend(1.0))]));
        }
    }
    points
}
