//! Settings by key, as files, and in the manual.

#[cfg(feature = "toml")]
mod files;
mod manual;

use surefoot::Settings;
use surefoot::rig::Axis;
use surefoot::settings::{FeetMode, Value};

#[test]
fn keys_reach_the_typed_fields_in_the_units_of_a_file() {
    let mut settings = Settings::default();
    settings.set("feet.max_slope", 30.0).unwrap();
    settings.set("FEET.Mode", "Basic").unwrap();
    settings.set("rig.forward", "-Z").unwrap();
    settings.set("rig.spine", ["Waist", "#7"]).unwrap();
    assert_eq!(settings.feet.max_slope, Some(30_f32.to_radians()));
    assert_eq!((settings.feet.mode, settings.rig.forward), (Some(FeetMode::Basic), Some(Axis::NegativeZ)));
    assert_eq!(settings.rig.spine, Some(vec!["Waist".into(), "#7".into()]));
    assert_eq!(settings.get("feet.max_slope"), Ok(Some(Value::Number(30.0))));
    assert_eq!(settings.get("gait.stride"), Ok(None));

    Settings::keys().for_each(|key| settings.unset(key.name()).unwrap());
    assert_eq!(settings, Settings::default());
}

#[test]
fn every_key_takes_its_default_its_bounds_and_its_choices_and_keeps_them() {
    for key in Settings::keys() {
        let bounds = key.range().into_iter().flat_map(|range| [*range.start(), *range.end()]).map(Value::from);
        for value in bounds.chain(key.default_value()).chain(key.choices().iter().map(|&choice| choice.into())) {
            let mut settings = Settings::default();
            settings.set(key.name(), value.clone()).unwrap();
            let overrides: Vec<_> = Settings::keys().filter_map(|key| settings.get(key.name()).unwrap()).collect();
            assert_eq!(overrides, [value], "{}", key.name());
            assert_eq!(settings.validate(), Ok(()));
        }
    }
}

#[test]
fn every_number_says_what_goes_wrong_either_way() {
    for key in Settings::keys().filter(|key| key.range().is_some()) {
        let about = key.about().to_lowercase();
        assert!(about.contains("too low") && about.contains("too high"), "{}: {about}", key.name());
    }
}

#[test]
fn every_other_setting_says_what_a_wrong_value_looks_like() {
    for key in Settings::keys().filter(|key| key.range().is_none()) {
        assert!([". If ", ". Too low"].iter().any(|start| key.about().contains(start)), "{}", key.name());
    }
}

#[test]
fn a_value_that_a_key_does_not_take_is_refused_and_changes_nothing() {
    for key in Settings::keys() {
        let beyond = key.range().into_iter().flat_map(|range| [range.start() - 1.0, range.end() * 1.01 + 1.0]);
        for value in beyond.chain([f64::NAN, f64::INFINITY]).map(Value::from).chain([[1.0].into()]) {
            let mut settings = Settings::default();
            assert_eq!(settings.set(key.name(), value).unwrap_err().key(), Some(key.name()));
            assert_eq!(settings, Settings::default());
        }
    }
}

#[test]
fn a_typed_field_out_of_range_is_found_and_degrees_in_it_are_given_away() {
    let mut settings = Settings::default();
    settings.feet.max_slope = Some(45.0);
    let message = settings.validate().unwrap_err().to_string();
    assert!(
        message.starts_with("`feet.max_slope` must be a number from") && message.ends_with("(45 radians)"),
        "{message}"
    );
    settings.feet.max_slope = Some(f32::NAN);
    assert_eq!(settings.validate().unwrap_err().key(), Some("feet.max_slope"));
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    for (key, hint) in [
        ("gait.stirde", "did you mean `gait.stride`?"),
        ("giat.stride", "did you mean `gait.stride`?"),
        ("body.stride", "did you mean `gait.stride`?"),
        ("stride", "did you mean `gait.stride`?"),
        ("gait.step-height", "did you mean `gait.step_height`?"),
        ("gait.stepHeight", "did you mean `gait.step_height`?"),
        ("rig.qqqq", "[rig] has up, forward,"),
        ("qqqq", "the sections are [rig], [motion],"),
    ] {
        let message = Settings::default().get(key).unwrap_err().to_string();
        assert!(message.starts_with(&format!("`{key}` is not a setting; {hint}")), "{message}");
    }
}
