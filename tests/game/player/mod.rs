//! Someone at the keyboard and mouse, with a clock that is turned by hand.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

mod input;
mod screen;

use std::{path::PathBuf, rc::Rc, time::Duration};

use bevy::{
    core_pipeline::CorePipelinePlugin,
    ecs::schedule::SingleThreadedExecutor,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    sprite::SpritePlugin,
    sprite_render::SpriteRenderPlugin,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowCloseRequested, WindowEvent},
    winit::WinitPlugin,
};
use lifelapse_core::{About, Pattern, Universe};
use tempfile::TempDir;

pub use self::screen::Text;
use crate::{
    app::{
        self,
        launch::{Launch, Start},
        window,
    },
    board::LiveBoard,
    command::{Command, Requests},
    export::Exports,
    files::FileWork,
    platform::Storage,
    toasts::Toasts,
    view::BoardView,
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
    pub home: Home,
}

/// The folder for settings and saved boards.
pub type Home = Rc<TempDir>;

pub fn new_home() -> Home {
    Rc::new(TempDir::new().unwrap())
}

/// A home folder whose settings have no effects on.
pub fn plain_home() -> Home {
    let home = new_home();
    std::fs::write(home.path().join("settings.toml"), "format = 1\n").unwrap();
    home
}

impl Player {
    /// Starts the game as `lifelapse` with no arguments does, in a new home folder.
    pub fn new() -> Self {
        Self::launch(|_| {})
    }

    /// Starts the game, and clears the board, which also pauses it.
    pub fn cleared() -> Self {
        let mut player = Self::new();
        player.tap("c");
        player
    }

    /// Starts on a cleared board with no effects, so that live cells have one colour and dead ones
    /// another.
    pub fn plain() -> Self {
        let mut player = Self::returning(plain_home());
        player.tap("c");
        player
    }

    /// Starts the game as `lifelapse FILE --paused` does.
    pub fn opening(pattern: &str) -> Self {
        Self::opening_in(new_home(), pattern)
    }

    pub fn opening_in(home: Home, pattern: &str) -> Self {
        let pattern = Pattern::read(pattern.as_bytes(), None).unwrap();
        let start = Start::Pattern(pattern.clone(), About::of(&pattern));
        Self::start(home, start, |launch| launch.paused = true)
    }

    pub fn launch(adjust: impl FnOnce(&mut Launch)) -> Self {
        Self::start(new_home(), Start::Saved, adjust)
    }

    /// Starts the game as `lifelapse` with no arguments does, with what is stored in `home`.
    pub fn returning(home: Home) -> Self {
        Self::start(home, Start::Saved, |_| {})
    }

    /// Closes the window.
    pub fn quit(mut self) -> Home {
        self.send(WindowCloseRequested { window: self.window });
        for _ in 0..6000 {
            self.frame_of(Duration::ZERO);
            if self.app.should_exit().is_some() {
                return self.home;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("the game did not close");
    }

    fn start(home: Home, start: Start, adjust: impl FnOnce(&mut Launch)) -> Self {
        let videos = TempDir::new().unwrap();
        let mut launch = Launch::new(start, Storage::at(home.path())).unwrap();
        launch.output_dir = videos.path().into();
        adjust(&mut launch);

        let no_gpu = RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        };
        let mut app = App::new();
        // With no GPU the pipelines draw nothing, and reading their shaders would take most of a test's time.
        let plugins = window::bevy_plugins()
            .set(no_gpu)
            .disable::<CorePipelinePlugin>()
            .disable::<SpritePlugin>()
            .disable::<SpriteRenderPlugin>();
        app.add_plugins(plugins.disable::<WinitPlugin>().disable::<LogPlugin>());
        app.insert_resource(launch).add_plugins((app::plugin, input::plugin, screen::plugin));
        // The tests already use every core, and Bevy's unoptimised scheduler costs more than the systems do.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.finish();
        app.cleanup();
        let window = app
            .world_mut()
            .query_filtered::<Entity, With<PrimaryWindow>>()
            .single(app.world())
            .unwrap();
        let mut player = Self { app, window, videos, home };
        player.settle();
        player
    }

    /// Runs one frame that seems to have taken `duration`.
    pub fn frame_of(&mut self, duration: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(duration));
        self.app.update();
    }

    /// Runs enough frames, in no time, for the interface to show and act on what was done.
    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.frame_of(Duration::ZERO));
    }

    /// Waits for a seek to end.
    pub fn arrive(&mut self) {
        self.settle();
        while self.board().is_seeking() {
            self.settle();
        }
    }

    /// Lets `seconds` pass, at sixty frames to the second.
    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.frame_of(FRAME));
    }

    /// Sends an event both ways that winit does. It is read in the next frame.
    pub fn send<E: Message + Clone + Into<WindowEvent>>(&mut self, event: E) {
        self.app.world_mut().write_message(event.clone().into());
        self.app.world_mut().write_message(event);
    }

    /// Asks for `command` as a key or a button would. It is carried out in the next frame.
    pub fn ask(&mut self, command: impl Into<Command>) {
        self.app.world_mut().resource_mut::<Requests>().add(command);
    }

    pub fn board(&self) -> &LiveBoard {
        self.app.world().resource()
    }

    pub fn universe(&self) -> &Universe {
        self.board().universe()
    }

    pub fn rule(&self) -> String {
        self.universe().rule().to_string()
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
