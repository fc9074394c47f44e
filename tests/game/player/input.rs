//! The player's window, keyboard, mouse and clipboard.

use std::sync::Arc;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowResized,
};
use lifelapse_film::Frame;

use super::{FRAME, GLIDER, Player, at};
use crate::{
    command::{ClipboardCommand, Perform},
    editing::EditCommand,
    files::ReadPasted,
    toasts::Toasts,
    ui::Screen,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_observer(use_clipboard);
}

/// Stands in for the system's.
#[derive(Resource, Default)]
struct Clipboard {
    text: String,
    picture: Option<Arc<Frame>>,
    is_refusing: bool,
}

fn use_clipboard(
    command: On<ClipboardCommand>,
    mut clipboard: ResMut<Clipboard>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    match &*command {
        ClipboardCommand::SetText { text, news } | ClipboardCommand::Share { link: text, news } => {
            if !clipboard.is_refusing {
                clipboard.text.clone_from(text);
                toasts.inform(news);
            }
            commands.perform(EditCommand::ClipboardAnswered(!clipboard.is_refusing));
        }
        ClipboardCommand::SetPicture(frame) => clipboard.picture = Some(frame.clone()),
        ClipboardCommand::Paste => commands.perform(ReadPasted(clipboard.text.clone())),
    }
}

impl Player {
    fn window(&mut self) -> Mut<'_, Window> {
        self.app.world_mut().get_mut(self.window).unwrap()
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.window().resolution.set_physical_resolution(width, height);
        let size = self.window().size();
        self.send(WindowResized { window: self.window, width: size.x, height: size.y });
        self.settle();
    }

    pub fn set_scale_factor(&mut self, factor: f32) {
        self.window().resolution.set_scale_factor(factor);
        self.resize((1280.0 * factor) as u32, (720.0 * factor) as u32);
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState, repeat: bool) {
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat,
            window: self.window,
        });
    }

    /// Presses and releases a key for each character, all within the next frame.
    pub fn type_in(&mut self, text: &str) {
        for character in text.chars() {
            let key = match character {
                ' ' => Key::Space,
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '\u{8}' => Key::Backspace,
                '\u{1b}' => Key::Escape,
                '⌦' => Key::Delete,
                '⇱' => Key::Home,
                '⇲' => Key::End,
                '⇞' => Key::PageUp,
                '⇟' => Key::PageDown,
                '←' => Key::ArrowLeft,
                '→' => Key::ArrowRight,
                '↑' => Key::ArrowUp,
                '↓' => Key::ArrowDown,
                _ => Key::Character(character.to_string().into()),
            };
            for state in [ButtonState::Pressed, ButtonState::Released] {
                self.key(
                    KeyCode::Unidentified(NativeKeyCode::Unidentified),
                    key.clone(),
                    state,
                    false,
                );
            }
        }
    }

    pub fn tap(&mut self, text: &str) {
        self.type_in(text);
        self.settle();
    }

    fn holding(&mut self, code: KeyCode, key: Key, action: impl FnOnce(&mut Self)) {
        self.key(code, key.clone(), ButtonState::Pressed, false);
        action(self);
        self.key(code, key, ButtonState::Released, false);
        self.arrive();
    }

    pub fn ctrl(&mut self, text: &str) {
        self.holding(KeyCode::ControlLeft, Key::Control, |player| player.type_in(text));
    }

    pub fn shift(&mut self, action: impl FnOnce(&mut Self)) {
        self.holding(KeyCode::ShiftLeft, Key::Shift, action);
    }

    /// Steps the paused board.
    pub fn step(&mut self, generations: u64) {
        let target = self.generation() + generations;
        self.tap(&".".repeat(generations as usize));
        while self.generation() < target {
            self.frame_of(FRAME);
        }
        self.settle();
    }

    pub fn clipboard(&mut self) -> &mut String {
        &mut self.app.world_mut().resource_mut::<Clipboard>().into_inner().text
    }

    pub fn have_clipboard_refuse(&mut self) {
        self.app.world_mut().resource_mut::<Clipboard>().is_refusing = true;
    }

    pub fn copied_picture(&self) -> Option<Arc<Frame>> {
        self.app.world().resource::<Clipboard>().picture.clone()
    }

    pub fn paste(&mut self, text: &str) {
        *self.clipboard() = text.into();
        self.ctrl("v");
    }

    pub fn point_at(&mut self, position: Vec2) {
        self.window().set_cursor_position(Some(position));
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) {
        self.send(MouseButtonInput { button, state, window: self.window });
    }

    /// Presses at the first point and releases at the last, all within one frame.
    pub fn stroke(&mut self, points: &[Vec2]) {
        self.point_at(points[0]);
        self.button(MouseButton::Left, ButtonState::Pressed);
        points[1..].iter().for_each(|&point| self.point_at(point));
        self.button(MouseButton::Left, ButtonState::Released);
        self.settle();
    }

    pub fn click(&mut self, point: Vec2) {
        self.stroke(&[point]);
    }

    /// A drag that takes several frames.
    pub fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        self.point_at(from);
        self.button(button, ButtonState::Pressed);
        self.settle();
        self.point_at(to);
        self.settle();
        self.button(button, ButtonState::Released);
        self.settle();
    }

    pub fn scroll(&mut self, point: Vec2, notches: f32) {
        self.point_at(point);
        self.send(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: notches,
            window: self.window,
            phase: TouchPhase::Moved,
        });
        self.settle();
    }

    /// Sends each touch in a frame of its own.
    pub fn touch(&mut self, touches: &[(u64, TouchPhase, Vec2)]) {
        for &(id, phase, position) in touches {
            self.send(TouchInput { id, phase, position, window: self.window, force: None });
            self.settle();
        }
    }

    pub fn finger_tap(&mut self, point: Vec2) {
        self.touch(&[(1, TouchPhase::Started, point), (1, TouchPhase::Ended, point)]);
    }

    /// Makes the window this size, on a device whose pointer is a finger.
    pub fn hold_a_phone(&mut self, width: u32, height: u32) {
        self.app.world_mut().resource_mut::<Screen>().is_touch = true;
        self.resize(width, height);
    }

    pub fn draw_glider(&mut self) {
        GLIDER.into_iter().for_each(|(x, y)| self.click(at(x, y)));
    }
}
