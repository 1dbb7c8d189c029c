use glam::DVec3;
use png::{BitDepth, ColorType};
use surefoot_io::{Error, Loaded, ReadOptions, read_terrain};
use surefoot_scenes::Terrain;

use crate::sample::{Folder, assert_refused, sample};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Loaded<Terrain>, Error> {
    ReadOptions::new().heightmap_size(10.0, 5.0, 4.0).read_terrain(Folder::new().write(name, bytes))
}

fn png([columns, rows]: [u32; 2], colour: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, columns, rows);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn heights(terrain: &Loaded<Terrain>) -> Vec<f32> {
    terrain.value.points.iter().map(|point| point[1] as f32).collect()
}

#[test]
fn it_lies_centred_with_its_top_row_toward_minus_z_and_faces_up() {
    let file = png([3, 2], ColorType::Grayscale, BitDepth::Eight, &[0, 51, 255, 0, 0, 102]);
    let terrain = read("a.png", file).unwrap().value;
    let rows = [[[-5, 0, -2], [0, 1, -2], [5, 5, -2]], [[-5, 0, 2], [0, 0, 2], [5, 2, 2]]];
    assert_eq!(terrain.points, rows.concat().iter().map(|point| point.map(f64::from)).collect::<Vec<_>>());
    let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).y / 2.0;
    assert_eq!(terrain.corners().map(|corners| area(corners.map(DVec3::from))).collect::<Vec<_>>(), [10.0; 4]);
}

#[test]
fn sixteen_bits_keep_every_level() {
    let file = png([2, 2], ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 0, 1, 1, 0, 255, 255]);
    assert_eq!(heights(&read("a.png", file).unwrap()), [0.0, 5.0 / 65_535.0, 5.0 * 256.0 / 65_535.0, 5.0]);
}

#[test]
fn every_way_to_save_it_gives_the_same_heights() {
    let levels = [0, 51, 102, 255];
    let widened = |pixel: fn(u8) -> Vec<u8>| levels.map(pixel).concat();
    let files = [
        ("a.png", png([2, 2], ColorType::Rgba, BitDepth::Eight, &widened(|grey| vec![grey, grey, grey, 7]))),
        ("a.png", png([2, 2], ColorType::GrayscaleAlpha, BitDepth::Eight, &widened(|grey| vec![grey, 7]))),
        ("a.png", png([2, 2], ColorType::Rgb, BitDepth::Sixteen, &widened(|grey| vec![grey; 6]))),
        ("a.png", png([2, 2], ColorType::Grayscale, BitDepth::Four, &[0x03, 0x6f])),
        ("a.RAW", levels.to_vec()),
        ("a.r16", widened(|grey| vec![grey; 2])),
    ];
    for (name, file) in files {
        let loaded = read(name, file).unwrap();
        assert_eq!((heights(&loaded), loaded.notes.len()), (vec![0.0, 1.0, 2.0, 5.0], 0));
    }
    let coloured = read("a.png", png([2, 2], ColorType::Rgb, BitDepth::Eight, &[153, 0, 0].repeat(4))).unwrap();
    assert!(heights(&coloured) == [1.0; 4] && coloured.notes[0].contains("is in colour"));
}

#[test]
fn a_raw_file_may_have_either_byte_order() {
    let [png, mut raw] = ["png/bank.png", "raw/bank.raw"].map(|name| std::fs::read(sample(name)).unwrap());
    let wanted = heights(&read("a.png", png).unwrap());
    assert_eq!(heights(&read("a.raw", &raw).unwrap()), wanted);
    raw.chunks_mut(2).for_each(<[u8]>::reverse);
    let swapped = read("a.raw", raw).unwrap();
    assert!(heights(&swapped) == wanted && swapped.notes[0].contains("high byte"));
    assert!(heights(&read("a.raw", [0, 0, 0, 128, 0, 0, 0, 0]).unwrap())[1] > 2.5);
}

#[test]
fn a_fault_is_named() {
    let path = sample("png/bank.png");
    assert_refused(read_terrain(&path), "needs its width, height and depth in metres");
    assert_refused(ReadOptions::new().heightmap_size(0.0, 1.0, 1.0).read_terrain(&path), "cannot be 0 by 1 by 1");
    assert_refused(read("a.png", &std::fs::read(path).unwrap()[..50]), "is a broken PNG");
    assert_refused(read("a.png", png([1, 2], ColorType::Grayscale, BitDepth::Eight, &[0, 0])), "is 1 by 2 pixels");
    assert_refused(read("a.raw", [0; 12]), "has 12 bytes, which are not a square");

    let mut huge = Vec::new();
    let header = png::Encoder::new(&mut huge, 60_000, 60_000).write_header();
    header.unwrap().write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    assert_refused(read("a.png", huge), "3600000000 bytes of pixels is over the limit");
}

/// Hills from 0 to 1, row by row.
fn hills(columns: usize, rows: usize) -> impl Iterator<Item = f32> {
    let height = move |index| {
        0.5 + 0.2 * (0.11 * (index % columns) as f32).sin() + 0.2 * (0.07 * (index / columns) as f32).cos()
    };
    (0..columns * rows).map(height)
}

#[test]
fn floats_and_oblongs_are_read_as_what_they_are_though_their_length_is_a_square_of_something_else() {
    let shorts = |columns, rows| hills(columns, rows).flat_map(|at| ((at * 65_535.0) as u16).to_le_bytes()).collect();
    let cases: [(&str, [usize; 2], Vec<u8>); 6] = [
        ("a.raw", [64, 64], hills(64, 64).flat_map(f32::to_le_bytes).collect()),
        ("a.r32", [40, 90], hills(40, 90).flat_map(f32::to_be_bytes).collect()),
        ("a.r16", [128, 64], shorts(128, 64)),
        ("a.raw", [128, 64], shorts(128, 64)),
        ("a.raw", [128, 32], shorts(128, 32)),
        ("a.raw", [100, 40], hills(100, 40).map(|at| (at * 255.0).round() as u8).collect()),
    ];
    for (name, [columns, rows], file) in cases {
        let loaded = read(name, file).unwrap();
        assert!(loaded.notes.last().unwrap().contains(&format!("{rows} rows of {columns}")), "{:?}", loaded.notes);
        assert!(
            heights(&loaded).iter().zip(hills(columns, rows)).all(|(read, made)| (read - 5.0 * made).abs() < 0.011)
        );
    }
    let metres: Vec<u8> = hills(64, 64).flat_map(|at| (900.0 * at - 300.0).to_le_bytes()).collect();
    let heights = heights(&read("a.raw", metres).unwrap());
    assert!(heights.contains(&0.0) && heights.contains(&5.0) && heights.iter().all(|at| (0.0..=5.0).contains(at)));
}

#[test]
fn noise_is_refused() {
    let bytes = std::iter::successors(Some(1_u64), |seed| Some(seed.wrapping_mul(6_364_136_223_846_793_005) ^ 1 << 20));
    assert_refused(read("a.raw", bytes.map(|seed| (seed >> 56) as u8).take(4096).collect::<Vec<_>>()), "is noise");
}
