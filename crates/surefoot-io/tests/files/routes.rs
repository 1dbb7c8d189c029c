use surefoot_io::{Error, ReadOptions, read_route};
use surefoot_scenes::Waypoint;

use crate::sample::{Folder, assert_refused};

const PLAIN: &str = "t,x,z,yaw\n0,-1.5,1200.25,90\n2.5,3,1204,0\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Waypoint>, Error> {
    read_route(Folder::new().write("route.csv", bytes)).map(|loaded| loaded.value.route().waypoints().to_vec())
}

#[test]
fn every_way_to_save_a_table_gives_the_same_route() {
    let expected = [
        Waypoint::new(0.0, -1.5, 1200.25).with_yaw(std::f32::consts::FRAC_PI_2),
        Waypoint::new(2.5, 3.0, 1204.0).with_yaw(0.0),
    ];
    let texts = [
        PLAIN,
        "\u{feff}t,x,z,yaw\r\n0,-1.5,1200.25,90\r\n2.5,3,1204,0",
        "t,x,z,yaw\r0,-1.5,1200.25,90\r2.5,3,1204,0\r",
        "sep=;\nt;x;z;yaw\n0;-1,5;1.200,25;90\n2,5;3;1.204;0\n",
        "t\tx\tz\tyaw\n0\t\u{2212}1,5\t1\u{a0}200,25\t90\n2,5\t3\t1204\t0\n",
        "\"t\",\"x\",\"z\",\"yaw\"\n0,\"-1.5\",\"1,200.25\",90\n2.5,+3,\"1,204\",0\n",
        " Yaw (deg) , Z [m], X, Time (s)\n 450 , 1.20025e3, -1.5, 0\n0, 1204, 3, 2.5\n",
        "Walk of t x z,,,\n\n,,,\nt,x,z,yaw,,\n\n0,-1.5,1200.25,90,,\n,,,,\n# rest\nt,x,z,yaw,,\n2.5,3,1204,0,,\n",
        ",t,note,x,z,yaw\n0,0,\"two\nlines, too\",-1.5,1200.25,90\n1,2.5,5\" step,3,1204,0\n",
        "```csv\nt,x,z,yaw\n[s],m,-,°\n０,－１．５,1200.25,90\n2.5,3,1204,0\n```\n",
        "# t x z yaw\n0   -1.5 1200.25 90\n2.5  3   1204     0\n",
    ];
    for text in texts {
        assert_eq!(read(text).unwrap(), expected, "{text}");
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |mark: &str| read(format!("{mark}{PLAIN}").encode_utf16().flat_map(order).collect::<Vec<_>>());
        assert_eq!(wide("\u{feff}").unwrap(), expected);
        assert_eq!(wide("").unwrap(), expected);
    }
    assert_eq!(read([b"H\xfcgel\n", PLAIN.as_bytes()].concat()).unwrap(), expected);
}

#[test]
fn optional_cells_may_be_empty() {
    let rows = read("t,x,y,z,grounded,sprint,teleport\n0,0,2,0,FALSE,yes,\n1,0,,1,,0,1.0\n2,0,,2\n").unwrap();
    let options: Vec<_> = rows.iter().map(|row| (row.y, row.grounded, row.sprint, row.teleport)).collect();
    assert_eq!(options, [(Some(2.0), Some(false), true, false), (None, None, false, true), (None, None, false, false)]);
}

#[test]
fn waypoints_with_no_times_are_paced_by_the_speed() {
    let read = |text: &str| ReadOptions::new().route_speed(2.0).read_route(Folder::new().write("route.csv", text));
    let times = |text| read(text).unwrap().value.route().waypoints().iter().map(|row| row.t as f32).collect::<Vec<_>>();
    assert_eq!(times("Z;X\n0;0\n4;3\n4;3\n5,5;3\n"), [0.0, 2.5, 2.5, 3.25]);
    assert_eq!(times("t,x,z\n,0,0\n,3,4\n"), [0.0, 2.5]);
    // A turn on the spot takes a second for 90 degrees, the shorter way, and a teleport takes no time.
    assert_eq!(times("x,z,yaw,teleport\n0,0,350\n0,0,80\n50,0,80,1\n52,0,80\n"), [0.0, 1.0, 1.0, 2.0]);
    assert_eq!(times(PLAIN), [0.0, 2.5]);
    assert!(read(PLAIN).unwrap().notes[0].ends_with("has its own times, so the speed is not used"));
    assert_refused(read("t,x,z\n0,0,0\n,3,4\n"), "line 3: `t` is empty");
}

#[test]
fn a_column_that_is_left_out_is_named() {
    let loaded = read_route(Folder::new().write("route.csv", "t,x,z,yaww\n0,0,0,1\n1,0,1,2\n")).unwrap();
    assert!(loaded.notes[0].ends_with("left out: \"yaww\""), "{:?}", loaded.notes);
}

#[test]
fn a_fault_has_its_file_line_and_cause() {
    let cases = [
        ("", "route.csv: is empty"),
        ("0,0,0\n1,0,1\n", "has no header"),
        ("title\nt,x,y\n0,0,0\n", "line 2: the header has no `z` column"),
        ("title\nx,z\n0,0\n0,1\n", "line 2: the header has no `t` column; add one in seconds, or give a speed"),
        ("t,x,z,X\n", "line 1: the header names `x` twice"),
        ("t,x (cm),z\n", "`x` must be in metres"),
        ("t,x,z\nms,m,m\n", "line 2: `t` must be in seconds, not \"ms\""),
        ("t,x,z,yaw (rad)\n", "`yaw` must be in degrees"),
        ("t,x,z\n", "at least two rows"),
        (
            "t,x,z\r\n\r\n0,0,0\r\n2,0,1\r\n\r\n\r\n1,0,2\r\n",
            "route.csv, line 7: time runs backward, from t = 2 to t = 1",
        ),
        ("t,x,z\n0,0,0\n1,abc,1\n", "line 3: `x`: \"abc\" is not a finite number"),
        ("t,x,z\n0,0,0\n1,0,NaN\n", "line 3: `z`: \"NaN\""),
        ("t,x,z\n0,0,0\n#REF!,0,1\n2,0,2\n", "line 3: `t`: \"#REF!\""),
        ("t,x,z\n0,0,0\n1,,1\n", "line 3: `x` is empty"),
        ("t,x,z,y\n0,0,0,0\n1,0,1\n", "line 3: the row ends before its `y`"),
        ("t,x,z\n0,0,0\n1,5,0,2\n", "line 3: the row has 4 cells, but the header has 3"),
        ("t\tx\tz\n0\t0\t0\n1\t0\t1,234\n", "line 3: `z`: \"1,234\" could be 1234 or 1.234"),
        ("t,x,z,sprint\n0,0,0,maybe\n", "line 2: `sprint`: \"maybe\""),
        ("t,x,z,note\n0,0,0,\n1,0,1,\"open\n2,0,2,\n", "line 3: a quotation mark is opened"),
        ("PK\x03\x04", "save the route as CSV"),
    ];
    for (text, cause) in cases {
        assert_refused(read(text), cause);
    }
}

/// Users have saved routes like this one, so the file must never change.
#[test]
fn a_route_of_the_first_release_opens_whole() {
    let turned = |degrees: f64| degrees.to_radians() as f32;
    let expected = [
        Waypoint::new(0.0, 0.0, 0.0),
        Waypoint::new(2.0, 1.5, 3.0).with_y(0.25).with_yaw(turned(90.0)).with_grounded(true).with_sprint(true),
        Waypoint::new(2.5, 4.0, 3.0).with_y(1.0).with_yaw(turned(-45.0)).with_grounded(false),
        Waypoint::new(3.0, 40.0, -8.0).with_teleport(true),
    ];
    assert_eq!(read(include_str!("route_version_1.csv")).unwrap(), expected);
}
