//! What the game starts with.

use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_core::{About, Board, Grid, Pattern, Rule, Snapshot, Speed};

use crate::{
    board::{Introduced, LiveBoard, timer::SimulationTimer},
    command::{Command, Perform, Requests},
    editing::SoupCommand,
    files::{self, Opened, OutputDir, opening_of},
    mode::Mode,
    open_boards::{OpenBoard, TabCommand, Tabs},
    platform::{self, Storage},
    settings::Settings,
    storage::{self, Autosave, Store, saved_board::LoadedBoard},
    toasts::Toasts,
    view::{ViewCommand, camera::update_view},
};

pub fn plugin(app: &mut App) {
    // Other plugins register their files with the store while they are being added.
    let store = app.world().resource::<Launch>().store.clone();
    app.insert_resource(store).add_systems(PostStartup, begin);
}

#[allow(clippy::large_enum_variant, reason = "there is only one, at the launch")]
pub enum Start {
    /// The board that was saved last, or else a random one.
    Saved,
    /// A random board across the window.
    Soup(Rule),
    Pattern(Pattern, About),
}

#[derive(Resource)]
pub struct Launch {
    /// Warnings about the input or the stored files, which are shown as toasts once the window is
    /// open.
    pub warnings: Vec<String>,
    pub paused: bool,
    pub speed: Speed,
    pub output_dir: PathBuf,
    /// A command to carry out in the first frame, such as opening a puzzle.
    pub first_command: Option<Command>,
    /// More boards to open, each in a tab of its own.
    pub more: Vec<Opened>,
    pub settings: Settings,
    board: Board,
    /// Whether the board is a pattern that was named, so that its tour can begin.
    is_introduced: bool,
    /// The other tabs that were open, and the place of the board among them.
    tabs: (Vec<LoadedBoard>, usize),
    about: About,
    /// The commands that set the board up once there is a window, such as filling or fitting it.
    commands: Vec<Command>,
    store: Store,
    autosave: Autosave,
}

impl Launch {
    pub fn new(start: Start, storage: Storage) -> Result<Self> {
        Self::adjusted(start, storage, |settings| settings)
    }

    /// Starts with what `adjust` makes of the stored settings. That does not count as a change by the
    /// player, so it does not replace a stored value.
    pub fn adjusted(
        start: Start,
        storage: Storage,
        adjust: impl FnOnce(Settings) -> Settings,
    ) -> Result<Self> {
        let mut warnings = Vec::new();
        let settings = adjust(storage::load_settings(&storage, &mut warnings));
        let store = Store::new(storage);
        let mut autosave = Autosave::new(store.clone(), settings);
        let saved =
            matches!(start, Start::Saved).then(|| autosave.restore(&mut warnings)).flatten();
        let (paused, is_introduced) = (saved.is_some(), matches!(start, Start::Pattern(..)));
        let speed = saved.as_ref().map_or(Speed::NORMAL, |saved| saved.speed);

        let new = |snapshot| Board::new(snapshot, settings.options());
        let (board, about, commands) = match (saved, start) {
            (Some(saved), _) => {
                (saved.board, saved.about, vec![ViewCommand::LookAt(saved.viewpoint).into()])
            }
            (_, Start::Pattern(Pattern { snapshot, commentary, .. }, about)) => {
                let commands = opening_of(&commentary);
                (new(snapshot)?.with_commentary(commentary), about, commands)
            }
            (_, start) => {
                let rule = if let Start::Soup(rule) = start { rule } else { Rule::LIFE };
                let mut commands = vec![SoupCommand::Randomize.into()];
                commands.extend((rule.grid() != Grid::INFINITE).then_some(ViewCommand::Fit.into()));
                (new(Snapshot::empty(rule))?, default(), commands)
            }
        };
        let speed = board.commentary().speed.filter(|_| is_introduced).map_or(speed, Speed::from);
        let tabs = autosave.restore_tabs(board.moment().run(), &mut warnings);
        let output_dir = platform::default_video_folder();
        Ok(Self {
            warnings,
            paused,
            speed,
            output_dir,
            first_command: None,
            more: Vec::new(),
            is_introduced,
            tabs,
            board,
            about,
            commands,
            settings,
            store,
            autosave,
        })
    }
}

fn begin(world: &mut World) {
    let launch = world.remove_resource::<Launch>().expect("the app is given a `Launch`");
    world.insert_resource(LiveBoard::new(launch.board, launch.about, &launch.settings));
    world.insert_resource(launch.settings);

    world.insert_resource(launch.autosave);
    world.insert_resource(OutputDir(launch.output_dir));
    let tab = |LoadedBoard { board, about, viewpoint, speed, .. }| {
        let board = LiveBoard::new(board, about, &launch.settings);
        OpenBoard::new(Mode::FreePlay, board, speed).seen_from(viewpoint)
    };
    world.insert_resource(Tabs::new(launch.tabs.0.into_iter().map(tab).collect(), launch.tabs.1));
    for command in [TabCommand::ShareMemory.into()].into_iter().chain(launch.commands) {
        world.commands().perform(command);
        world.flush();
    }
    world.resource_mut::<LiveBoard>().forget_undo();

    if !launch.more.is_empty() {
        world.resource_mut::<SimulationTimer>().speed = launch.speed;
        world.commands().run_system_cached(update_view);
        for opened in launch.more {
            files::show(Opened { has_own_tab: true, ..opened }, &mut world.commands());
        }
        world.commands().perform(TabCommand::Show(launch.tabs.1));
        world.flush();
    }
    if launch.is_introduced {
        world.trigger(Introduced);
    }

    let mut timer = world.resource_mut::<SimulationTimer>();
    (timer.paused, timer.speed) = (launch.paused, launch.speed);
    world.resource_mut::<Requests>().extend(launch.first_command);
    world.resource_mut::<Toasts>().warn_all(launch.warnings);
}
