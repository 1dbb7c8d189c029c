//! The tables of `docs/settings.md` are written from the settings themselves.

use std::{env, fs};

use super::*;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
const REWRITE: &str = "SUREFOOT_WRITE_DOCS";

fn marker() -> String {
    format!("<!-- The rest is written by `{REWRITE}=1 cargo test -p surefoot --test parts manual`. -->\n")
}

fn tables() -> String {
    let (mut text, mut open_section) = (String::new(), "");
    for key in Settings::keys() {
        let (section, field) = key.name().split_once('.').unwrap();
        if section != open_section {
            text += &format!(
                "\n## `[{section}]`\n\n| Key | Default | Takes | Drives | What it does |\n|---|---|---|---|---|\n"
            );
            open_section = section;
        }
        let default = match key.default_value() {
            Some(Value::Number(number)) if key.unit().is_empty() => format!("{number} (ratio)"),
            Some(Value::Number(number)) => format!("{number} {}", key.unit()),
            Some(choice) => format!("`{choice}`"),
            None => "found".into(),
        };
        let takes = match (key.range(), key.choices()) {
            (Some(range), _) => format!("{} to {}", range.start(), range.end()),
            (_, []) if section == "rig" => "joints".into(),
            (_, []) => "shares of a cycle".into(),
            (_, choices) => format!("`\"{}\"`", choices.join("\"`, `\"")),
        };
        text += &format!("| `{field}` | {default} | {takes} | {} | {} |\n", key.drives(), key.about());
    }
    text
}

fn page() -> String {
    fs::read_to_string(PATH).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_manual_lists_every_setting_as_it_is_now() {
    let written = page();
    let (intro, _) = written.split_once(&marker()).expect("the page has lost its marker");
    let wanted = [intro, &marker(), &tables()].concat();
    if env::var_os(REWRITE).is_some() {
        fs::write(PATH, &wanted).unwrap();
    }
    assert!(page() == wanted, "docs/settings.md is stale: run this test with {REWRITE}=1");

    #[cfg(feature = "toml")]
    {
        let example = intro.split("```").find_map(|block| block.strip_prefix("toml")).expect("the page has no example");
        assert_ne!(Settings::from_toml(example).unwrap(), Settings::default());
    }
}
