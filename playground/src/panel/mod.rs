//! The panel of choices, settings and figures.

mod settings;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, RichText, Slider, Ui};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};
use bevy_surefoot::prelude::*;

use crate::body::{Worn, name_of};
use crate::controller::Controller;
use crate::meter::{self, Reading};
use crate::options::{DRIVES, FEET, Options, styles};
use crate::wardrobe::Wardrobe;
use crate::{controls, crowd};

const WIDTH: f32 = 300.0;
const MARGIN: f32 = 10.0;
/// The rate, a second, at which the frame time that is shown follows the true one.
const STEADYING: f32 = 2.0;
const TEXT: Color32 = Color32::from_gray(225);
const GOOD: Color32 = Color32::from_rgb(120, 220, 140);
const BAD: Color32 = Color32::from_rgb(255, 130, 110);

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default()).add_systems(EguiPrimaryContextPass, show);
}

fn show(
    mut contexts: EguiContexts,
    (mut options, mut wardrobe): (ResMut<Options>, ResMut<Wardrobe>),
    (worn, reading): (Option<Res<Worn>>, Res<Reading>),
    fault: Option<Single<&SurefootFault, With<Controller>>>,
    (time, mut frame_seconds): (Res<Time<Real>>, Local<f32>),
    mut saving: Local<settings::Saving>,
) -> Result {
    frame_seconds.smooth_nudge(&time.delta_secs(), STEADYING, time.delta_secs());
    let (context, mut chosen) = (contexts.ctx_mut()?, options.clone());
    if !chosen.panel {
        return Ok(());
    }
    let window = egui::Window::new("surefoot").anchor(egui::Align2::LEFT_TOP, [MARGIN; 2]).resizable(false);
    let tallest = context.content_rect().height() - 6.0 * MARGIN;
    window.title_bar(false).default_size([WIDTH, tallest]).show(context, |ui| {
        egui::ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.visuals_mut().override_text_color = Some(TEXT);
            ui.horizontal(|ui| {
                ui.heading(RichText::new("surefoot").strong());
                if chosen.crowd > 0 {
                    ui.weak(format!("{:.0} ms a frame", 1000.0 * *frame_seconds));
                }
            });
            bodies(ui, &mut wardrobe);
            if let Some(fault) = wardrobe.refusal.clone().or(fault.map(|fault| fault.to_string())) {
                ui.colored_label(BAD, fault);
            }
            switches(ui, &mut chosen);
            ui.separator();
            figures(ui, &mut chosen, &reading);
            ui.separator();
            egui::CollapsingHeader::new("Controls").default_open(true).show(ui, legend);
            if let Some(worn) = &worn {
                ui.collapsing("Settings", |ui| settings::edit(ui, &mut chosen, worn, &mut saving));
            }
        });
    });
    options.set_if_neq(chosen);
    Ok(())
}

fn bodies(ui: &mut Ui, wardrobe: &mut Wardrobe) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Body (B)");
        for choice in wardrobe.choices.clone() {
            if ui.selectable_label(choice == wardrobe.chosen, name_of(&choice)).clicked() {
                wardrobe.choose(choice);
            }
        }
        if wardrobe.is_busy() {
            ui.spinner();
        }
    });
    ui.weak("Drop a character's file on the window to play as it.");
}

fn switches(ui: &mut Ui, options: &mut Options) {
    choice(ui, "Drive (V)", &mut options.drive, &DRIVES);
    choice(ui, "Style (Y)", &mut options.style, &styles());
    let mut feet = options.feet();
    if choice(ui, "Feet (F)", &mut feet, &FEET) {
        options.set_feet(feet);
    }
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut options.gizmos, "Gizmos (G)");
        ui.checkbox(&mut options.slow_motion, "Slow (T)");
        ui.checkbox(&mut options.footprints, "Prints (P)");
        let about = "Gathers speed and slows on stairs, as a person does. Most games' controllers do neither.";
        ui.checkbox(&mut options.eased, "Eased controller").on_hover_text(about);
    });
    ui.add(Slider::new(&mut options.size, 0.5..=2.0).logarithmic(true).text("Size"));
    ui.add(Slider::new(&mut options.crowd, 0..=crowd::MOST).text("Crowd"));
}

/// Whether it was changed.
fn choice<T: Copy + PartialEq>(ui: &mut Ui, label: &str, chosen: &mut T, choices: &[(T, &str)]) -> bool {
    let before = *chosen;
    ui.horizontal_wrapped(|ui| {
        ui.label(label);
        for &(choice, name) in choices {
            ui.selectable_value(chosen, choice, name);
        }
    });
    *chosen != before
}

fn figures(ui: &mut Ui, options: &mut Options, reading: &Reading) {
    ui.horizontal_wrapped(|ui| {
        let about = format!(
            "The skinned soles and the posture against the ground, in the last {} s of stepping",
            meter::SECONDS
        );
        ui.checkbox(&mut options.meter, "Meter").on_hover_text(about);
        match reading.figures {
            _ if !options.meter => {}
            _ if reading.is_waiting => _ = ui.weak("waits on moving ground"),
            None => _ = ui.weak("move for a few seconds"),
            Some(figures) => {
                let shown = [
                    ("slide", figures.slide, "cm"),
                    ("sink", figures.sink, "cm"),
                    ("dip", figures.dip, "cm"),
                    ("jolt", figures.jolt, "g"),
                    ("spread", figures.spread, "cm"),
                ];
                for (name, value, unit) in shown {
                    let colour = if reading.faults.contains(&name) { BAD } else { GOOD };
                    let text = RichText::new(format!("{name} {value:.1} {unit}")).color(colour);
                    ui.add(egui::Label::new(text).extend());
                }
            }
        }
    });
}

fn legend(ui: &mut Ui) {
    egui::Grid::new("legend").show(ui, |ui| {
        for [action, keys, gamepad] in controls::LEGEND {
            ui.label(action);
            ui.strong(keys);
            ui.weak(gamepad);
            ui.end_row();
        }
    });
}
