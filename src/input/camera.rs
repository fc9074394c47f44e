//! The wheel, pinches, drags and arrows that move the camera.

use bevy::{
    input::{
        InputSystems,
        gestures::PinchGesture,
        mouse::{MouseScrollUnit, MouseWheel},
    },
    prelude::*,
    window::PrimaryWindow,
};
use bevy_pancam::PanCam;

use super::Pointer;
use crate::{
    editing::Editor,
    schedule::Stage,
    ui::{Interface, KeyOwner},
    view::{
        PointedAt,
        camera::{BoardCamera, scale_of},
    },
};

/// Doublings of the zoom for one notch of the wheel.
const ZOOM_PER_NOTCH: f32 = 0.25;

/// How fast the arrow keys pan, in logical pixels per second.
const ARROW_SPEED: f32 = 700.0;
pub const ARROWS: [(KeyCode, Vec2); 4] = [
    (KeyCode::ArrowLeft, Vec2::NEG_X),
    (KeyCode::ArrowRight, Vec2::X),
    (KeyCode::ArrowUp, Vec2::Y),
    (KeyCode::ArrowDown, Vec2::NEG_Y),
];

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, scale_scrolls.before(InputSystems));
    app.add_systems(Update, (adjust_pancam, pan_with_arrows).in_set(Stage::CameraInput));
}

/// A trackpad's deltas come in physical pixels, which egui and the camera would take for logical ones.
fn scale_scrolls(
    mut scrolls: MessageMutator<MouseWheel>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    for scroll in scrolls.read().filter(|scroll| scroll.unit == MouseScrollUnit::Pixel) {
        scroll.x /= window.scale_factor();
        scroll.y /= window.scale_factor();
    }
}

/// Keeps drags and scrolls over a panel from moving the camera, and makes each notch zoom by the
/// same factor.
fn adjust_pancam(
    mut camera: Single<&mut PanCam>,
    window: Single<&Window, With<PrimaryWindow>>,
    pointer: Res<Pointer>,
    editor: Editor,
    mut interface: Interface,
    mut scrolls: MessageReader<MouseWheel>,
    mut pinches: MessageReader<PinchGesture>,
) {
    camera.grab_buttons = pointer.panning().to_vec();
    camera.grab_buttons.extend(editor.gesture.is_panning().then_some(MouseButton::Left));

    let notches_of = |scroll: &MouseWheel| match scroll.unit {
        MouseScrollUnit::Line => scroll.y,
        MouseScrollUnit::Pixel => scroll.y / 100.0,
    };
    let notches: f32 = scrolls.read().map(notches_of).sum();
    let pinch: f32 = pinches.read().map(|pinch| pinch.0).sum();
    let is_covered = window.cursor_position().is_some_and(|point| interface.covers(point));

    // `PanCam` multiplies its scale by 1 − sensitivity × input, which a large scroll takes to zero.
    // These sensitivities make that factor exponential, so a scroll back undoes a scroll.
    let sensitivity = |input: f32, doublings: f32| {
        if is_covered || input == 0.0 {
            0.0
        } else {
            (1.0 - (-doublings.clamp(-12.0, 12.0)).exp2()) / input
        }
    };
    camera.mouse_wheel_sensitivity = sensitivity(notches / 10.0, notches * ZOOM_PER_NOTCH);
    camera.pinch_gesture_sensitivity = sensitivity(pinch, pinch * std::f32::consts::LOG2_E);
}

fn pan_with_arrows(
    camera: BoardCamera,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    mut interface: Interface,
    (editor, pointed): (Editor, Res<PointedAt>),
) {
    let is_selecting = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    if interface.key_owner() != KeyOwner::Board
        || editor.takes_arrows()
        || pointed.cursor.is_some()
        || is_selecting
    {
        return;
    }
    let (mut transform, mut projection) = camera.into_inner();
    for (key, direction) in ARROWS {
        // A new press moves by a fixed amount, because the time since the last frame may be a whole
        // idle spell.
        let seconds = match (keys.just_pressed(key), keys.pressed(key)) {
            (true, _) => 1.0 / 30.0,
            (_, true) => time.delta_secs().min(0.1),
            _ => continue,
        };
        let pixels = direction * (ARROW_SPEED * seconds).round();
        transform.translation += (pixels * *scale_of(&mut projection)).extend(0.0);
    }
}
