use surefoot::Settings;
use surefoot_io::{Error, Loaded, read_graph, read_settings};

use crate::sample::{Folder, assert_refused};

const PLAIN: &str =
    "[gait]\nstep_height = 0.08\nextra_width = -0.025\nphases = [0, 0.5]\n[rig]\nhead = \"a;\u{a0}“b” = 0,5\"\n";

fn read(text: impl AsRef<[u8]>) -> Result<Loaded<Settings>, Error> {
    read_settings(Folder::new().write("hero.toml", text))
}

#[test]
fn every_way_to_type_settings_gives_the_same_settings() {
    let texts = [
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n\r\n")),
        PLAIN.replace("[gait]\nstep_height = ", " [ GAIT ]\t\n\tStep_Height\t=\t"),
        PLAIN.replace("0.08", "0,08 # m").replace("-0.025", "\u{2212}0,025").replace("0, 0.5", "0; 0.5"),
        PLAIN.replace('\n', ";\n").replace("[rig]", "; the rig\n[rig] ; at last"),
        PLAIN.replace("height = ", "height\u{a0}=\u{a0}"),
        format!("Settings: the hero\n========\n\n{PLAIN}"),
    ];
    for text in texts {
        assert_eq!(read(&text).unwrap().value, Settings::from_toml(PLAIN).unwrap(), "{text}");
        assert_eq!(Settings::from_toml(&text), Settings::from_toml(PLAIN), "a game reads {text} otherwise");
    }
    assert_eq!(read("rig.head = “Kopf”").unwrap().value.rig.head.as_deref(), Some("Kopf"));
    let notes = read(format!("Hero\n{PLAIN}")).unwrap().notes;
    assert!(notes[0].ends_with("line 1 is taken for a title: \"Hero\""), "{notes:?}");
}

#[test]
fn what_could_mean_two_things_is_refused_on_its_line() {
    let cases = [
        ("Hero\n[gait]\nrun_speed = 2,125", "line 3: \"2,125\" could be 2.125 or 2125"),
        ("[gait]\nstep_height = 0,08\nstrid = 1", "line 3: `gait.strid` is not a setting; did you mean `gait.stride`?"),
        ("gait.stride: 0.8\nfeet.roll = 1", "line 1: not valid TOML"),
        ("gait\nstride = 1", "line 1: not valid TOML"),
        ("[gait]\nstride = 1\nHero", "line 3: not valid TOML"),
        ("[gait]\nstride = 1; step_height = 0.1", "line 2: not valid TOML"),
        ("Hero", "line 1: not valid TOML"),
    ];
    for (text, cause) in cases {
        assert_refused(read(text), cause);
    }
}

#[test]
fn a_graph_is_read_as_forgivingly() {
    let plain = include_str!("../samples/graph/hero.toml");
    let typed = plain.replace("= 0.", "= 0,").replace("1.25", "1,25").replace("true", "TRUE").replace("type", "Type");
    let read = |text: &str| read_graph(Folder::new().write("graph.toml", text)).unwrap().value;
    assert_eq!(read(&format!("\u{feff}The hero's graph\n{typed}").replace('\n', "\r\n")), read(plain));
    assert_eq!(surefoot::graph::Description::from_toml(&format!("A title\n{typed}")).unwrap(), read(plain));
}

#[test]
fn names_keep_their_letters_in_any_encoding() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
    let file = |name: &str| format!("version = 1\r\n[rig]\r\nhead = \"{name}\"\r\n");
    let western = "tête Schädel cabeça muñeca høved Fuß écran pié Hüfte Ñandú cœur því Öra così mão à";
    let saved = western.split(' ').map(|name| (name, WINDOWS_1252));
    for (name, encoding) in saved.chain([("左足首 右ひざ センター", SHIFT_JIS)]) {
        let loaded = read(encoding.encode(&file(name)).0).unwrap();
        assert_eq!(loaded.value.rig.head.as_deref(), Some(name));
        assert!(loaded.notes[0].ends_with(encoding.name()), "{:?}", loaded.notes);
    }
    for (order, mark) in [u16::to_le_bytes, u16::to_be_bytes].into_iter().flat_map(|o| [(o, ""), (o, "\u{feff}")]) {
        let bytes: Vec<u8> = format!("{mark}{}", file("tête 頭")).encode_utf16().flat_map(order).collect();
        assert_eq!(read(bytes).unwrap().value.rig.head.as_deref(), Some("tête 頭"));
    }
}
