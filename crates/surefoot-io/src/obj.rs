//! The points and faces of a Wavefront OBJ file. It is read a line at a time so that each fault has its line.

use std::ops::Range;

use earcut::Earcut;
use glam::DVec3;
use surefoot_assets::Terrain;

use crate::error::{Result, quoted, refuse};
use crate::placing::{drop_hulls, names_a_hull};
use crate::source::Log;
use crate::{limits, source};

struct Face {
    line: usize,
    corners: Range<u32>,
    is_hull: bool,
}

pub fn parse(text: &str, log: &mut Log) -> Result<Terrain> {
    let mut terrain = Terrain::default();
    // A face may name points that come later, so faces are cut up once every point is known.
    let (mut corners, mut faces) = (Vec::new(), Vec::new());
    let (mut statement, mut triangles, mut is_hull) = (String::new(), 0, false);
    for (text, line) in text.lines().chain([""]).zip(1..) {
        let text = text.split('#').next().unwrap_or_default().trim_end();
        let mut words = text.split_whitespace();
        let keyword = words.next();
        if matches!(keyword, Some("o" | "O" | "g" | "G")) {
            is_hull = words.any(names_a_hull);
        }
        // Other statements can end in a Windows path, whose backslash continues nothing.
        let is_geometry = !statement.is_empty() || matches!(keyword, Some("v" | "V" | "f" | "F"));
        if !is_geometry {
            continue;
        }
        statement.extend([text.trim_end_matches('\\'), " "]);
        if text.ends_with('\\') {
            continue;
        }
        let mut words = statement.split_whitespace();
        if matches!(words.next(), Some("v" | "V")) {
            terrain.points.push(point(words).map_err(|error| error.on_line(line))?);
            limits::check(terrain.points.len(), limits::ELEMENTS, "points")?;
        } else {
            let start = corners.len();
            for word in words.take(limits::CORNERS + 1) {
                corners.push(corner(word, terrain.points.len()).map_err(|error| error.on_line(line))?);
            }
            triangles += triangles_of(corners.len() - start).map_err(|error| error.on_line(line))?;
            limits::check(triangles, limits::ELEMENTS, "triangles")?;
            faces.push(Face { line, corners: start as u32..corners.len() as u32, is_hull });
        }
        statement.clear();
    }
    terrain.triangles.reserve_exact(triangles);
    drop_hulls(&mut faces, |face| face.is_hull, log);
    for Face { line, corners: Range { start, end }, .. } in faces {
        add_face(&mut terrain, &corners[start as usize..end as usize]).map_err(|error| error.on_line(line))?;
    }
    Ok(terrain)
}

fn triangles_of(corners: usize) -> Result<usize> {
    if corners < 3 {
        refuse!("a face needs three corners, and this has {corners}");
    }
    limits::check(corners, limits::CORNERS, "corners in one face").map(|()| corners - 2)
}

fn point<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<[f64; 3]> {
    let mut point = [0.0; 3];
    for coordinate in &mut point {
        let Some(word) = words.next() else { refuse!("a point needs three numbers") };
        *coordinate = source::number(word)?;
    }
    Ok(point)
}

/// The index from 0 of the point that a corner such as `7/1/3` or `-1` names, after `known` points.
fn corner(word: &str, known: usize) -> Result<u32> {
    let index = match word.split('/').next().unwrap_or_default().parse::<i32>() {
        Ok(0) => refuse!("a face names point 0, but OBJ counts from 1"),
        Ok(number @ 1..) => i64::from(number) - 1,
        Ok(back) => known as i64 + i64::from(back),
        Err(_) => refuse!("{} is not the number of a point", quoted(word)),
    };
    let Ok(index) = u32::try_from(index) else {
        refuse!("a face names point {}, but only {known} come before it", index - known as i64)
    };
    Ok(index)
}

fn add_face(terrain: &mut Terrain, corners: &[u32]) -> Result<()> {
    let count = terrain.points.len();
    if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= count) {
        refuse!("a face names point {}, but there are only {count}", corner + 1);
    }
    let at = |i: usize| DVec3::from(terrain.points[corners[i] as usize]);
    let fan = (1..corners.len() - 1).map(|i| (at(i) - at(0)).cross(at(i + 1) - at(0)));
    let normal: DVec3 = fan.clone().sum();
    // A fan is what renderers draw, so it is kept unless it folds over, as it can on a concave face.
    if fan.clone().all(|part| part.dot(normal) >= 0.0) {
        terrain.triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
    } else {
        let (across, along) = normal.normalize().any_orthonormal_pair();
        let flat = (0..corners.len()).map(|i| [across, along].map(|axis| (at(i) - at(0)).dot(axis)));
        let mut cut: Vec<usize> = Vec::new();
        Earcut::new().earcut(flat, &[], &mut cut);
        terrain.triangles.extend(cut.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|i| corners[i])));
    }
    Ok(())
}
