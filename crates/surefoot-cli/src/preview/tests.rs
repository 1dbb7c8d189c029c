use glam::DVec3;
use surefoot::ground::Plane;
use surefoot_scenes::courses::{Move, Profile};
use surefoot_scenes::{Route, STANDARD_LEG, Waypoint, bodies};

use super::*;

const NO_TURN: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// A statue of the mannequin that is carried along a route.
struct Scene {
    body: Body,
    scale: f32,
    terrain: Terrain,
    route: Route,
}

impl Scene {
    fn new() -> Self {
        let route = Route::from_moves(&[Move::go(0.4, 1.0)], 0.0).unwrap();
        Self { body: bodies::mannequin(), scale: 1.0, terrain: Terrain::floor(50.0), route }
    }

    fn record(&self, format: Format, fps: f64) -> Preview {
        let mut preview = Preview::new(format, self.route.duration());
        for frame in self.route.follow(&self.terrain.ground().unwrap(), STANDARD_LEG * f64::from(self.scale), fps) {
            let frame = frame.unwrap();
            preview.record(&frame, frame.root(NO_TURN), &self.body.skeleton.rest_pose());
        }
        preview
    }

    fn file(&self, format: Format, progress: impl FnMut(usize, usize)) -> Vec<u8> {
        let ground = self.terrain.ground().unwrap();
        let rig = Rig::builder(&self.body.skeleton).build().unwrap();
        let subject =
            Subject { body: &self.body, rig: &rig, scale: self.scale, terrain: &self.terrain, ground: &ground };
        draw(&[("", self.record(format, 30.0))], &subject, progress).unwrap()
    }

    fn strip(&self) -> Picture {
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(self.file(Format::Png, |_, _| {}))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        assert_eq!(reader.next_frame(&mut bytes).unwrap().height as usize, PANEL_SIZE[1]);
        bytes.as_chunks().0.to_vec()
    }
}

fn orange_pixels(picture: &Picture) -> f64 {
    picture.iter().filter(|[red, _, blue]| red.saturating_sub(*blue) > 60).count() as f64
}

fn mean_error(a: &Picture, b: &Picture) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(&a, &b)| f64::from(palette::distance(a, b)).sqrt()).sum::<f64>() / a.len() as f64
}

/// Each frame as a viewer shows it, and its delay.
fn play(bytes: &[u8]) -> Vec<(Picture, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let mut screen = vec![[0; 3]; usize::from(decoder.width()) * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (pixel, &[red, green, blue, alpha]) in screen.iter_mut().zip(frame.buffer.as_chunks().0) {
            *pixel = if alpha == 0 { *pixel } else { [red, green, blue] };
        }
        frames.push((screen.clone(), frame.delay));
    }
    frames
}

#[test]
fn a_gif_plays_at_true_speed_and_reports_each_frame() {
    let mut reports = Vec::new();
    let frames = play(&Scene::new().file(Format::Gif, |done, total| reports.push((done, total))));
    assert_eq!(frames[1..].iter().map(|frame| frame.1).sum::<u16>(), 40);
    assert_eq!(reports, (1..=11).map(|done| (done, 11)).collect::<Vec<_>>());
    assert!(frames.iter().all(|frame| orange_pixels(&frame.0) > 3000.0));
    assert!(mean_error(&frames[0].0, &frames[10].0) > 0.2, "the grid moves past");
}

#[test]
fn noise_that_fills_the_code_table_many_times_decodes_to_the_same_pictures() {
    let colours = [[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]];
    let mut state = 1u32;
    let mut noise = |_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        colours[(state >> 16) as usize % colours.len()]
    };
    let pictures: Vec<Picture> = (0..3).map(|_| (0..300 * 200).map(&mut noise).collect()).collect();
    let mut gif = encode::Gif::new(Palette::of(&pictures), [300, 200], 4).unwrap();
    pictures.iter().for_each(|picture| gif.add(picture).unwrap());
    let played = play(&gif.finish().unwrap());
    assert_eq!(played.len(), pictures.len());
    for ((shown, _), picture) in played.iter().zip(&pictures) {
        assert!(shown.iter().zip(picture).all(|(&a, &b)| palette::distance(a, b) < 40 * 40));
    }
}

#[test]
fn a_mouse_a_giant_and_a_walk_far_from_the_origin_are_drawn_alike() {
    let near = Scene::new().strip();
    assert!(orange_pixels(&near) > 20_000.0);
    for (size, offset) in [(1.0 / 64.0, 0.0), (32.0, 0.0), (1.0, 5000.0)] {
        let mut terrain = Terrain::default();
        terrain.add(&Terrain::floor(50.0 * size), [offset; 3], 0.0);
        let rows = [0.0, 0.4].map(|t| Waypoint::new(t, offset, offset + t * size));
        let scene = Scene { scale: size as f32, terrain, route: Route::new(rows.into()).unwrap(), ..Scene::new() };
        // The edges of shadows differ a little, as they fall on other texels.
        let error = mean_error(&near, &scene.strip());
        assert!(error < 0.25, "size {size}, offset {offset}: {error}");
    }
}

#[test]
fn a_wall_and_a_low_ceiling_neither_hide_nor_darken_the_character() {
    let mut room = Scene::new();
    room.terrain.add(&Terrain::floor(50.0), [0.0, 1.95, 0.0], 0.0);
    room.terrain.add(&Profile::new().ramp(0.0, 4.0).level(60.0).solid(0.2), [-1.5, 0.0, -30.0], 0.0);
    let (inside, outside) = (room.strip(), Scene::new().strip());
    let character = |picture: &Picture| {
        let pairs = outside.iter().zip(picture).filter(|([red, _, blue], _)| red.saturating_sub(*blue) > 150);
        pairs.map(|(_, &pixel)| pixel).collect::<Picture>()
    };
    assert!(mean_error(&inside, &outside) > 5.0, "the room is drawn");
    assert!(mean_error(&character(&inside), &character(&outside)) < 2.0);
}

#[test]
fn the_character_casts_a_shadow_on_the_floor() {
    let strip = Scene::new().strip();
    let is_shadow = |&&[red, _, blue]: &&[u8; 3]| (130..170).contains(&red) && (red..red + 30).contains(&blue);
    assert!(strip.iter().filter(is_shadow).count() > 5000);
}

#[test]
fn a_body_with_no_mesh_is_drawn_as_sticks() {
    let mut scene = Scene::new();
    let fleshed = orange_pixels(&scene.strip());
    scene.body.meshes.clear();
    let share = orange_pixels(&scene.strip()) / fleshed;
    assert!((0.1..0.8).contains(&share), "the sticks cover {share} of the body");
}

#[test]
fn a_slow_bake_is_interpolated_but_never_across_a_teleport() {
    let there = Waypoint::new(1.5, 20.0, 0.0).with_teleport(true);
    let rows = vec![Waypoint::new(0.0, 0.0, 0.0), Waypoint::new(1.0, 1.0, 0.0), there, Waypoint::new(2.0, 20.0, 0.0)];
    let scene = Scene { route: Route::new(rows).unwrap(), ..Scene::new() };
    let preview = scene.record(Format::Gif, 2.0);
    let (shots, extent) = (preview.film.shots(), actor::Extent { height: 1.8, radius: 0.3 });
    assert_eq!(shots.len(), 51);
    for (shot, camera) in
        shots.iter().zip(camera::follow(shots, &extent, Framing::body(GIF_SIZE), true, &Plane::default()))
    {
        let expected = if shot.time < 1.5 { shot.time.min(1.0) } else { 20.0 };
        assert!((shot.root.position[0] - expected).abs() < 1e-9);
        assert!(camera.origin.distance(DVec3::X * expected) < 0.2);
    }
}

#[test]
fn a_long_route_keeps_a_bounded_number_of_poses() {
    let rows = vec![Waypoint::new(0.0, 0.0, 0.0), Waypoint::new(2.0 * LONGEST_GIF, 10.0, 0.0)];
    let scene = Scene { route: Route::new(rows).unwrap(), ..Scene::new() };
    let (gif, strip) = (scene.record(Format::Gif, 1.0), scene.record(Format::Png, 1.0));
    assert!(gif.is_cut_short() && !strip.is_cut_short());
    assert_eq!([gif.film.shots().len(), strip.film.shots().len()], [3001, STRIP_PANELS]);
}
