//! Settings as TOML.

use proptest::prelude::*;

use super::*;
use crate::seeded;

const VERSION_1: &str = include_str!("version_1.toml");

#[test]
fn a_file_of_version_1_still_reads() {
    let Settings { rig, gait, feet, .. } = Settings::from_toml(VERSION_1).unwrap();
    assert_eq!((rig.up, rig.forward), (Some(Axis::PositiveZ), Some(Axis::NegativeX)));
    assert_eq!((rig.pelvis.as_deref(), rig.head.as_deref()), (Some("Hips"), Some("")));
    assert_eq!((rig.spine.unwrap().join(" "), rig.arms), ("Spine #7".into(), Some(Vec::new())));
    let legs: Vec<_> = rig.legs.iter().flatten().map(|leg| (leg.joints.join(" "), leg.ball.as_deref())).collect();
    assert_eq!(legs, [("thigh.L shin.L foot.L".into(), None), ("foot.R".into(), Some("toe.R"))]);
    assert_eq!((gait.stride, gait.step_height, gait.run_speed), (Some(1.1), Some(0.08), None));
    assert_eq!((feet.mode, feet.max_slope), (Some(FeetMode::Basic), Some(40_f32.to_radians())));
}

#[test]
fn only_overrides_are_written_and_numbers_are_tidy() {
    let written = Settings::from_toml(VERSION_1).unwrap().to_toml();
    assert_eq!(written.lines().collect::<Vec<_>>(), VERSION_1.lines().skip(1).collect::<Vec<_>>());
    assert_eq!(Settings::default().to_toml(), "version = 1\n");
}

#[test]
fn a_file_may_be_written_in_other_ways() {
    let wanted =
        Settings::from_toml("version = 1\n[rig]\nup = '+z'\nlegs = [['Foot']]\n[feet]\nmax_slope = 40.0").unwrap();
    assert_ne!(wanted, Settings::default());
    for text in [
        "\u{feff}[rig]\r\nup = 'z'\r\nlegs = [['Foot']]\r\n[feet]\r\nmax_slope = 40\r\n[body]\r\n",
        "Version = 1.0\n[RIG]\nUp = '+Z'\n[[RIG.Legs]]\nJoints = ['Foot']\n[Feet]\nMAX_SLOPE = 4e1",
        "rig = { up = 'Z', legs = [{ joints = ['Foot'] }] }\nfeet.max_slope = +4_0.0",
        "'rig.up' = 'z'\n'rig.legs' = [['Foot']]\n'feet.max_slope' = 0x28",
    ] {
        assert_eq!(Settings::from_toml(text).as_ref(), Ok(&wanted), "{text}");
    }
    assert_eq!(Settings::from_toml(""), Ok(Settings::default()));
}

#[test]
fn an_error_names_the_line_the_key_and_the_cause() {
    for (text, line, key, cause) in [
        ("[gait]\r\n\r\nstride = 99", 3, Some("gait.stride"), "must be a number from"),
        ("\u{feff}[gait]\nstride = 'long'", 2, Some("gait.stride"), "not \"long\""),
        ("[gait]\nstride = true", 2, Some("gait.stride"), "not true"),
        ("[gait]\nstride = nan", 2, Some("gait.stride"), "not nan"),
        ("[feet]\nmode = 'some'", 2, Some("feet.mode"), "one of \"full\", \"basic\", \"off\""),
        ("[rig]\nup = 'w'", 2, Some("rig.up"), "one of \"+x\", \"-x\""),
        ("[rig]\npelvis = 7", 2, Some("rig.pelvis"), "index as \"#7\""),
        ("[rig]\nlegs = ['a', 'b']", 2, Some("rig.legs"), "a list of legs"),
        ("[rig]\nlegs = [{ joints = ['a'], bal = 'b' }]", 2, Some("rig.legs"), "bal = \"b\""),
        ("\n[[rig.legs]]\nball = 'b'", 2, Some("rig.legs"), "a list of legs"),
        ("[gait]\nstride = 1\nStride = 1", 3, Some("gait.Stride"), "already set on line 2"),
        ("[gait]\nzzz = 1\naaa = 1", 2, Some("gait.zzz"), "is not a setting"),
        ("\n[gaits]", 2, Some("gaits"), "is not a setting"),
        ("gait = 1", 1, Some("gait"), "is a section"),
        ("future = 1\nversion = 2", 2, Some("version"), "is 2, but this surefoot reads only up to version 1"),
        ("version = 0", 1, Some("version"), "must be the number 1"),
        ("version = '1'", 1, Some("version"), "must be the number 1"),
        ("[gait]\nstride = 1\nstride = 1", 3, None, "in `stride = 1`"),
        ("[feet]\nmode = basic", 2, None, "in `mode = basic`"),
        ("\n\n[gait", 3, None, "not valid TOML"),
    ] {
        let error = Settings::from_toml(text).unwrap_err();
        let message = error.to_string();
        assert_eq!((error.line(), error.key()), (Some(line), key), "{message}");
        assert!(
            message.starts_with(&format!("line {line}: ")) && message.contains(key.unwrap_or_default()),
            "{message}"
        );
        assert!(message.contains(cause) && !message.contains('\n'), "{message}");
    }
}

#[test]
fn footfalls_are_read_and_written_and_refused_with_what_they_take() {
    let text = "version = 1\n\n[gait]\nphases = [0.0, 0.5, 0.1, 0.6]\nrun_duty = 0.3\n";
    let mut settings = Settings::from_toml(text).unwrap();
    assert_eq!((settings.gait.phases.as_deref(), settings.gait.run_duty), (Some(&[0.0, 0.5, 0.1, 0.6][..]), Some(0.3)));
    assert_eq!(settings.to_toml(), text);

    let list = "must be a list of 2 to 32 numbers from 0 to 1, one for each leg";
    for (line, cause) in
        [("phases = [0, 50]", list), ("phases = 0.5", list), ("duty = 1", "must be a number from 0.1 to 0.9")]
    {
        let message = Settings::from_toml(&format!("[gait]\n{line}")).unwrap_err().to_string();
        assert!(message.starts_with("line 2: `gait.") && message.contains(cause), "{message}");
    }
    settings.gait.phases = Some(vec![0.0, f32::NAN]);
    assert_eq!(settings.validate().unwrap_err().key(), Some("gait.phases"));
}

proptest! {
    #![proptest_config(seeded::cases(200))]

    #[test]
    fn any_valid_settings_read_back_exactly(
        shares in prop::collection::vec(prop::option::of(0.0_f64..1.0), Settings::keys().count()),
        name in prop::collection::vec(any::<char>(), 0..12).prop_map(String::from_iter),
        radians in 1e-9_f32..1.0,
    ) {
        let mut settings = Settings::default();
        for (key, share) in Settings::keys().zip(shares) {
            let (Some(share), choices) = (share, key.choices()) else { continue };
            match (key.range(), choices.get((share * choices.len() as f64) as usize)) {
                (Some(range), _) => settings.set(key.name(), range.start() + (range.end() - range.start()) * share.powi(8))?,
                (_, Some(&choice)) => settings.set(key.name(), choice)?,
                _ => {}
            }
        }
        settings.set("rig.legs", [[name.as_str()]])?;
        (settings.rig.head, settings.feet.max_slope) = (Some(name), Some(radians));
        prop_assert_eq!(Settings::from_toml(&settings.to_toml()), Ok(settings));
    }

    #[test]
    fn a_damaged_file_reads_validly_or_gives_its_line(at in 0..VERSION_1.len(), cut in 0..8_usize, letter in any::<char>()) {
        let text = format!("{}{letter}{}", &VERSION_1[..at], VERSION_1.get(at + cut..).unwrap_or_default());
        match Settings::from_toml(&text) {
            Ok(settings) => prop_assert_eq!(settings.validate(), Ok(())),
            Err(error) => prop_assert!(error.line().is_some(), "{error}"),
        }
    }
}
