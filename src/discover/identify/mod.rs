//! Identifying the selection or the board, and taking a census, in the background.

mod page;
mod periods;

use bevy::prelude::*;
use lifelapse_core::{Analysis, CellRect, Identity, Moment, Snapshot, Species};
use lifelapse_files::library;

use crate::{
    board::{self, LiveBoard, seek::SeekCommand},
    command::{AddBindings, Group, Perform, Shortcut, bind, handled_by},
    editing::Editor,
    export::ExportLoop,
    pace::{AddWork, SHORT_SLEEP},
    platform::Background,
    settings::Settings,
    toasts::Toasts,
    ui::{AddPage, AddPanel, Page, PanelCommand, Slot},
    view::ViewCommand,
};

const PAGE: Page = Page { name: "What is this?", symbol: "", section: None };

pub fn plugin(app: &mut App) {
    app.init_resource::<Identification>().add_systems(Update, update);
    app.add_work(|it: &Identification| it.job.as_ref().map(|_| SHORT_SLEEP));
    app.add_page(PAGE, page::show).on_close = Some(IdentifyCommand::Close.into());
    app.add_panel(Slot::Marks, page::mark_species);
    app.add_panel(Slot::Marks, periods::mark_cells);
    let words = "Identify the selection or the board";
    let key = bind(IdentifyCommand::Start, &[Shortcut::Letter('i')], words);
    app.add_bindings(Group::FindingOut, [key]);
}

#[derive(Clone, Debug, PartialEq)]
pub enum IdentifyCommand {
    Start,
    TakeCensus,
    Cancel,
    /// Cancel, and mark nothing on the board.
    Close,
    /// Mark the census's objects that have this apgcode, or with `None` those that have no code. If
    /// they are marked already, unmark them.
    ShowSpecies(Option<String>),
    /// Colour an oscillator's cells by their own periods, or stop.
    TogglePeriods,
    /// Make a GIF of one period of what was identified.
    ExportLoop,
}

handled_by!(IdentifyCommand, on_command);

#[derive(Resource, Default)]
pub struct Identification {
    pub subject: Option<Subject>,
    job: Option<Background<Analysis>>,
    /// The identity with the library's name for it, or the reason why the analysis gave none.
    pub outcome: Option<Result<(Identity, Option<&'static str>), String>>,
    /// The species of the census that is marked on the board, by its apgcode if it has one.
    pub marked: Option<Option<String>>,
    pub shows_periods: bool,
    /// Whether the board has been edited or replaced since the question, so that the answer no
    /// longer applies.
    pub is_outdated: bool,
}

/// The cells that the player asked about.
pub struct Subject {
    pub cells: Snapshot,
    pub is_selection: bool,
    pub wants_census: bool,
    /// This number is different for each question, so that thumbnails of earlier ones are not
    /// reused.
    pub number: u64,
    moment: Moment,
}

impl Identification {
    /// The share of the analysis that is done, from 0 to 1, while it runs.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Background::progress)
    }

    fn identity(&self) -> Option<&Identity> {
        self.outcome.as_ref()?.as_ref().ok().map(|(identity, _)| identity)
    }

    /// The moment at which the census was taken, and one of its species.
    fn species(&self, apgcode: &Option<String>) -> Option<(Moment, &Species)> {
        let (census, from) = (self.identity()?.census.as_ref()?, self.subject.as_ref()?.moment);
        let moment = from.later(census.generation.checked_sub(from.generation())?)?;
        Some((moment, census.species.iter().find(|species| species.apgcode == *apgcode)?))
    }

    /// The places to mark on the board. Spaceships are there only at the moment of the census.
    pub fn shown(&self, board: &LiveBoard) -> &[CellRect] {
        let marked = self.marked.as_ref().and_then(|apgcode| self.species(apgcode));
        let Some((moment, species)) = marked else { return &[] };
        let stays = species.apgcode.as_ref().is_some_and(|code| !code.starts_with("xq"));
        let since = board::distance(moment, board.moment());
        if since.is_some_and(|since| since == 0 || (since > 0 && stays)) {
            &species.places
        } else {
            &[]
        }
    }

    fn close(&mut self) {
        self.cancel();
        (self.marked, self.shows_periods) = (None, false);
    }

    fn cancel(&mut self) {
        if self.job.take().inspect(Background::cancel).is_some() {
            self.outcome = Some(Err("it was cancelled".into()));
        }
    }
}

fn on_command(
    In(command): In<IdentifyCommand>,
    mut identification: ResMut<Identification>,
    mut board: ResMut<LiveBoard>,
    (editor, settings): (Editor, Res<Settings>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    match command {
        IdentifyCommand::Start | IdentifyCommand::TakeCensus => {
            board.stop_seeking(&mut toasts);
            commands.perform(PanelCommand::OpenPage(PAGE));
            let wants_census = command == IdentifyCommand::TakeCensus;
            let is_selection = editor.selection.rect().is_some() && !wants_census;
            let number = identification.subject.as_ref().map_or(0, |subject| subject.number + 1);
            (identification.outcome, identification.marked) = (None, None);
            let mut start = || -> anyhow::Result<()> {
                let cells = match is_selection {
                    true => editor.subject(&board)?,
                    false => board.universe().snapshot(),
                };
                let analysis = Analysis::new(cells.clone(), settings.options()).with_vitals();
                let moment = board.moment();
                identification.subject =
                    Some(Subject { cells, is_selection, wants_census, number, moment });
                let analysis = if wants_census { analysis.with_census()? } else { analysis };
                Background::restart(&mut identification.job, analysis)
            };
            if let Err(error) = start() {
                identification.cancel();
                identification.outcome = Some(Err(format!("{error:#}")));
            }
        }
        IdentifyCommand::TogglePeriods => identification.shows_periods ^= true,
        IdentifyCommand::Cancel => identification.cancel(),
        IdentifyCommand::Close => identification.close(),
        IdentifyCommand::ShowSpecies(ref apgcode)
            if identification.marked.as_ref() == Some(apgcode) =>
        {
            identification.marked = None
        }
        IdentifyCommand::ShowSpecies(ref apgcode) => {
            let Some((moment, species)) = identification.species(apgcode) else { return };
            if board.timeline().moment_at(moment.generation()) != moment {
                return toasts.inform("The board has changed since the census. Take another.");
            }
            commands.perform(SeekCommand::GoTo(moment.generation()));
            let all = species.places.iter().copied().reduce(CellRect::union);
            all.into_iter().for_each(|all| commands.perform(ViewCommand::Frame(all)));
            identification.marked = Some(apgcode.clone());
        }
        IdentifyCommand::ExportLoop => {
            if let (Some(subject), Some(identity)) =
                (&identification.subject, identification.identity())
            {
                commands.perform(ExportLoop(subject.cells.clone(), identity.clone()));
            }
        }
    }
}

fn update(mut identification: ResMut<Identification>, board: Res<LiveBoard>) {
    let is_other_course =
        |subject: &Subject| board::distance(subject.moment, board.destination()).is_none();
    identification.is_outdated = identification.subject.as_ref().is_some_and(is_other_course);
    if identification.is_outdated {
        identification.close();
    }
    if let Some(outcome) = Background::collect(&mut identification.job) {
        let cells = identification.subject.as_ref().map(|subject| &subject.cells);
        let named = outcome.map(|identity| {
            let name = cells.and_then(|cells| library::name_for(&identity, cells));
            (identity, name)
        });
        identification.outcome = Some(named.map_err(|error| format!("{error:#}")));
    }
}
