//! An editor for every setting, built from the library's own list of them.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, Slider, SliderClamping, Ui};
use surefoot::Settings;
use surefoot::settings::{Key, Value};
use surefoot_io::Outputs;

use super::{BAD, GOOD};
use crate::body::Worn;
use crate::options::Options;

/// A slider reaches this many times the default, or this far in the setting's unit where that is 0. More can be typed.
const SLIDER_REACH: f64 = 4.0;
const SLIDER_REACH_FROM_ZERO: f64 = 0.25;

/// How the last save went.
#[derive(Default)]
pub struct Saving(Option<Result<String, String>>);

pub fn edit(ui: &mut Ui, options: &mut Options, worn: &Worn, saving: &mut Saving) {
    save(ui, options, worn, saving);
    let stature = f64::from(worn.stature(options.size));
    let keys: Vec<_> = Settings::keys().filter(|key| key.default_value().is_some()).collect();
    let section = |key: &Key| key.name().split_once('.').unwrap_or_default().0;
    for keys in keys.chunk_by(|a, b| section(a) == section(b)) {
        ui.collapsing(section(&keys[0]), |ui| {
            for key in keys {
                ui.horizontal(|ui| row(ui, key, &mut options.settings, stature)).response.on_hover_text(key.about());
            }
        });
    }
}

fn save(ui: &mut Ui, options: &mut Options, worn: &Worn, saving: &mut Saving) {
    let path = options.file.clone().unwrap_or_else(|| free_name(&worn.name));
    ui.horizontal_wrapped(|ui| {
        if ui.button(format!("Save {}", path.display())).clicked() {
            let written = write(&path, &options.settings);
            options.file = written.is_ok().then(|| path.clone()).or(options.file.take());
            saving.0 = Some(written.map(|()| "saved".to_owned()).map_err(|error| error.to_string()));
        }
        if ui.button("Reset").clicked() {
            let rig = std::mem::take(&mut options.settings.rig);
            options.settings = Settings::default();
            options.settings.rig = rig;
        }
    });
    match &saving.0 {
        Some(Ok(news)) => _ = ui.colored_label(GOOD, news),
        Some(Err(cause)) => _ = ui.colored_label(BAD, cause),
        None => {}
    }
}

fn write(path: &Path, settings: &Settings) -> Result<(), surefoot_io::Error> {
    Outputs::plan(&[path], &[] as &[PathBuf])?.write(&[settings.to_toml().into_bytes()])
}

/// A file that was not read is never written over.
fn free_name(body: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{body}-{number}"));
    let mut names = [body.to_owned()].into_iter().chain(numbered).map(|stem| PathBuf::from(stem + ".surefoot.toml"));
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn row(ui: &mut Ui, key: &Key, settings: &mut Settings, stature: f64) {
    let (name, set) = (key.name(), settings.get(key.name()).ok().flatten());
    let label = name.split_once('.').unwrap_or_default().1.replace('_', " ");
    if ui.add_enabled(set.is_some(), Button::new("⟲").small()).on_hover_text("Back to the default").clicked() {
        settings.unset(name).ok();
    }
    // The widgets keep to the values that each key takes, so nothing is refused.
    match (key.default_value(), key.range()) {
        (Some(Value::Number(standard)), Some(range)) => {
            let default = standard * stature.powf(growth(key.unit()));
            let mut number = if let Some(Value::Number(number)) = set { number } else { default };
            let reach = match key.unit() {
                _ if default != 0.0 => SLIDER_REACH * default,
                "degrees" => *range.end(),
                _ => SLIDER_REACH_FROM_ZERO,
            };
            let slider = Slider::new(&mut number, range.start().max(-reach)..=range.end().min(reach));
            if ui
                .add(slider.clamping(SliderClamping::Never).max_decimals(3).text(format!("{label} {}", key.unit())))
                .changed()
            {
                settings.set(name, number.clamp(*range.start(), *range.end())).ok();
            }
        }
        (default, _) => {
            let chosen = set.or(default);
            ui.label(label);
            for &word in key.choices() {
                if ui.selectable_label(chosen == Some(word.into()), word).clicked() {
                    settings.set(name, word).ok();
                }
            }
        }
    }
}

/// The power of the leg's length with which a default in this unit grows.
fn growth(unit: &str) -> f64 {
    match unit {
        "m" => 1.0,
        "m/s" | "s" => 0.5,
        "Hz" | "1/s" => -0.5,
        _ => 0.0,
    }
}
