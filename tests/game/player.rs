//! Someone at the keyboard and mouse, with a clock that is turned by hand.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{path::PathBuf, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowResized},
    winit::WinitPlugin,
};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui};
use lifelapse_core::{Board, Options, Pattern, Universe};
use tempfile::TempDir;

use crate::{
    app, board::LiveBoard, camera::BoardView, export::Exports, files::FileWork, launch::Launch,
    speed::Speed, toasts::Toasts, window,
};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

/// The middle of the first window, 1280 × 720, where the top-left corner of cell (0, 0) is.
pub const MIDDLE: Vec2 = Vec2::new(640.0, 360.0);

pub const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The middle of a cell before any panning or zooming.
pub fn at(x: i64, y: i64) -> Vec2 {
    MIDDLE + Vec2::new(x as f32, y as f32) * 10.0 + 5.0
}

pub struct Player {
    pub app: App,
    pub window: Entity,
    pub videos: TempDir,
}

/// The words that the interface drew in the last frame, and where.
#[derive(Resource, Default)]
struct Words(Vec<(String, Vec2)>);

fn read_words(output: Single<&EguiFullOutput>, mut words: ResMut<Words>) {
    let shapes = output.0.iter().flat_map(|output| &output.shapes);
    let texts = shapes.filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => {
            Some((text.galley.text().to_owned(), text.visual_bounding_rect().center()))
        }
        _ => None,
    });
    words.0 = texts.map(|(text, middle)| (text, Vec2::new(middle.x, middle.y))).collect();
}

impl Player {
    /// As `lifelapse` with no arguments.
    pub fn new() -> Self {
        Self::launch(|_| {})
    }

    /// Paused on an empty board.
    pub fn cleared() -> Self {
        let mut player = Self::new();
        player.tap("c");
        player
    }

    /// As `lifelapse FILE --paused`.
    pub fn opening(pattern: &str) -> Self {
        let start = Pattern::read(pattern.as_bytes(), None).unwrap().snapshot;
        Self::launch(|launch| {
            (launch.randomize, launch.paused) = (false, true);
            launch.board = Board::new(start, Options::default()).unwrap();
        })
    }

    pub fn launch(adjust: impl FnOnce(&mut Launch)) -> Self {
        let videos = TempDir::new().unwrap();
        let mut launch = Launch {
            board: Board::default(),
            randomize: true,
            about: default(),
            warnings: Vec::new(),
            paused: false,
            speed: Speed::NORMAL,
            output_dir: videos.path().into(),
        };
        adjust(&mut launch);

        let no_gpu = RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        };
        let mut app = App::new();
        app.add_plugins(
            window::bevy_plugins().set(no_gpu).disable::<WinitPlugin>().disable::<LogPlugin>(),
        );
        app.insert_resource(launch).add_plugins(app::plugin).init_resource::<Words>();
        app.add_systems(
            PostUpdate,
            read_words.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
        );
        app.finish();
        app.cleanup();
        let window = app
            .world_mut()
            .query_filtered::<Entity, With<PrimaryWindow>>()
            .single(app.world())
            .unwrap();
        let mut player = Self { app, window, videos };
        player.settle();
        player
    }

    /// One frame, which took `duration`.
    pub fn frame_of(&mut self, duration: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(duration));
        self.app.update();
    }

    /// Enough frames, in no time, for the interface to show and act on what was done.
    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.frame_of(Duration::ZERO));
    }

    /// Sixty frames to the second.
    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.frame_of(FRAME));
    }

    /// Sends an event both ways that winit does. It is read in the next frame.
    pub fn send<E: Message + Clone + Into<WindowEvent>>(&mut self, event: E) {
        self.app.world_mut().write_message(event.clone().into());
        self.app.world_mut().write_message(event);
    }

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

    pub fn draw_glider(&mut self) {
        GLIDER.into_iter().for_each(|(x, y)| self.click(at(x, y)));
    }

    /// Where the interface shows exactly `words`, if it does.
    pub fn find(&self, words: &str) -> Option<Vec2> {
        self.app
            .world()
            .resource::<Words>()
            .0
            .iter()
            .find(|(text, _)| text == words)
            .map(|&(_, point)| point)
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) {
        self.click(self.find(label).unwrap_or_else(|| panic!("nothing says {label:?}")));
    }

    pub fn universe(&self) -> &Universe {
        self.app.world().resource::<LiveBoard>().universe()
    }

    pub fn generation(&self) -> u64 {
        self.universe().generation()
    }

    pub fn cells(&self) -> Vec<(i64, i64)> {
        self.universe()
            .snapshot()
            .cells()
            .unwrap()
            .into_iter()
            .map(|(cell, _)| (cell.x, cell.y))
            .collect()
    }

    pub fn view(&self) -> &BoardView {
        self.app.world().resource()
    }

    pub fn last_toast(&self) -> &str {
        self.app.world().resource::<Toasts>().last().map_or("", |toast| &toast.text)
    }

    /// Waits for exports, saves and opens to end, and lists what is then in the video folder.
    pub fn saved_files(&mut self) -> Vec<PathBuf> {
        self.settle();
        while !self.app.world().resource::<Exports>().is_empty()
            || !self.app.world().resource::<FileWork>().is_idle()
        {
            std::thread::sleep(Duration::from_millis(20));
            self.frame_of(Duration::ZERO);
        }
        self.settle();
        list(self.videos.path())
    }
}

pub fn list(folder: &std::path::Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}
