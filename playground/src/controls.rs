//! Keyboard, mouse and gamepad, as one wish.

use bevy::input::InputSystems;
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

use crate::options::{DRIVES, FEET, Options, next, styles};
use crate::wardrobe::Wardrobe;

/// Radians for a pixel of the mouse, and for a second of a stick or a key.
const MOUSE_TURN: f32 = 0.005;
const STICK_TURN: f32 = 2.0;

/// What each does, on the keyboard and on a gamepad.
pub const LEGEND: [[&str; 3]; 10] = [
    ["Run", "W A S D", "left stick"],
    ["Walk", "Shift", "right trigger"],
    ["Strafe", "Ctrl", "left trigger"],
    ["Jump", "Space", "A"],
    ["Crouch", "C", "B"],
    ["Aim", "E", "right bumper"],
    ["Shove", "Q", "left bumper"],
    ["Look", "drag, wheel, arrows", "right stick"],
    ["Start again", "R", "Start"],
    ["Hide the panel", "H", "Select"],
];

#[derive(Resource, Default)]
pub struct Wish {
    /// Right and ahead as the camera sees them, at most 1 long.
    pub travel: Vec2,
    pub walk: bool,
    pub strafe: bool,
    pub crouch: bool,
    pub aim: bool,
    /// These hold until they have been taken, since the controller does not run in every frame.
    pub shove: bool,
    pub jump: bool,
    pub restart: bool,
    /// This frame's, in radians to the right and down.
    pub look: Vec2,
    /// This frame's, in notches of a wheel.
    pub zoom: f32,
}

#[derive(bevy::ecs::system::SystemParam)]
struct Buttons<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    pads: Query<'w, 's, &'static Gamepad>,
    panel: Res<'w, EguiWantsInput>,
}

impl Buttons<'_, '_> {
    fn key(&self, key: KeyCode) -> bool {
        !self.panel.wants_keyboard_input() && self.keys.pressed(key)
    }

    fn held(&self, keys: &[KeyCode], button: GamepadButton) -> bool {
        keys.iter().any(|&key| self.key(key)) || self.pads.iter().any(|pad| pad.pressed(button))
    }

    fn tapped(&self, key: KeyCode, button: GamepadButton) -> bool {
        let typed = !self.panel.wants_keyboard_input() && self.keys.just_pressed(key);
        typed || self.pads.iter().any(|pad| pad.just_pressed(button))
    }

    /// `keys` are right, left, up and down.
    fn stick(&self, keys: [KeyCode; 4], stick: fn(&Gamepad) -> Vec2) -> Vec2 {
        let [right, left, up, down] = keys.map(|key| f32::from(self.key(key)));
        (Vec2::new(right - left, up - down) + self.pads.iter().map(stick).sum::<Vec2>()).clamp_length_max(1.0)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Wish>().add_systems(PreUpdate, (steer, look, shortcuts).after(InputSystems));
}

fn steer(buttons: Buttons, mut wish: ResMut<Wish>) {
    use KeyCode::*;
    wish.travel = buttons.stick([KeyD, KeyA, KeyW, KeyS], Gamepad::left_stick);
    wish.walk = buttons.held(&[ShiftLeft, ShiftRight], GamepadButton::RightTrigger2);
    wish.strafe = buttons.held(&[ControlLeft, ControlRight], GamepadButton::LeftTrigger2);
    wish.crouch = buttons.held(&[KeyC], GamepadButton::East);
    wish.aim = buttons.held(&[KeyE], GamepadButton::RightTrigger);
    wish.shove |= buttons.tapped(KeyQ, GamepadButton::LeftTrigger);
    wish.jump |= buttons.tapped(Space, GamepadButton::South);
    wish.restart |= buttons.tapped(KeyR, GamepadButton::Start);
}

fn look(
    buttons: Buttons,
    (mouse, motion, wheel): (Res<ButtonInput<MouseButton>>, Res<AccumulatedMouseMotion>, Res<AccumulatedMouseScroll>),
    time: Res<Time<Real>>,
    mut wish: ResMut<Wish>,
) {
    use KeyCode::*;
    let stick = buttons.stick([ArrowRight, ArrowLeft, ArrowUp, ArrowDown], Gamepad::right_stick);
    (wish.look, wish.zoom) = (stick * Vec2::new(1.0, -1.0) * STICK_TURN * time.delta_secs(), 0.0);
    if !buttons.panel.wants_any_pointer_input() {
        wish.look += motion.delta * MOUSE_TURN * f32::from(mouse.any_pressed([MouseButton::Left, MouseButton::Right]));
        wish.zoom = match wheel.unit {
            MouseScrollUnit::Line => wheel.delta.y,
            MouseScrollUnit::Pixel => wheel.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
        };
    }
}

fn shortcuts(buttons: Buttons, mut options: ResMut<Options>, mut wardrobe: ResMut<Wardrobe>) {
    use GamepadButton::*;
    if buttons.tapped(KeyCode::KeyB, DPadUp) {
        wardrobe.choose_next();
    }
    let mut chosen = options.clone();
    if buttons.tapped(KeyCode::KeyV, DPadLeft) {
        chosen.drive = next(&DRIVES, chosen.drive);
    }
    if buttons.tapped(KeyCode::KeyF, DPadRight) {
        chosen.set_feet(next(&FEET, chosen.feet()));
    }
    if buttons.tapped(KeyCode::KeyY, LeftThumb) {
        chosen.style = next(&styles(), chosen.style);
    }
    chosen.gizmos ^= buttons.tapped(KeyCode::KeyG, DPadDown);
    chosen.slow_motion ^= buttons.tapped(KeyCode::KeyT, North);
    chosen.footprints ^= buttons.tapped(KeyCode::KeyP, West);
    chosen.panel ^= buttons.tapped(KeyCode::KeyH, Select);
    options.set_if_neq(chosen);
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    #[test]
    fn a_gamepad_steers_walks_strafes_and_jumps() {
        let mut world = World::new();
        world.init_resource::<ButtonInput<KeyCode>>();
        world.init_resource::<EguiWantsInput>();
        world.init_resource::<Wish>();
        let mut pad = Gamepad::default();
        pad.analog_mut().set(GamepadAxis::LeftStickY, 0.5);
        for button in [GamepadButton::RightTrigger2, GamepadButton::LeftTrigger2, GamepadButton::South] {
            pad.digital_mut().press(button);
        }
        world.spawn(pad);
        world.run_system_once(steer).unwrap();
        let wish = world.resource::<Wish>();
        assert!(wish.travel == Vec2::new(0.0, 0.5) && wish.walk && wish.strafe && wish.jump && !wish.crouch);
    }
}
