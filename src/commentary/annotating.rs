//! Making and changing annotations and stops. Each change is a step to undo, as an edit of cells is.

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_core::{
    Cell, CellRect, Commentary, LimitError,
    commentary::{Annotation, Figure, Sight, Spot},
};

use super::{marks, text_page};
use crate::{
    board::{LiveBoard, OtherRunShown, seek::SeekAsked, timer::SimulationTimer},
    command::{Perform, handled_by},
    editing::{Annotating, EditCommand, Tool},
    toasts::Toasts,
    ui::PanelCommand,
    view::BoardView,
};

/// A press picks an annotation that is within this many logical pixels.
const REACH: f32 = 12.0;

/// A tour's stage is this many pixels along its longer side, and at least as large as LifeViewer needs.
const STAGE: (f32, [u32; 2]) = (800.0, [480, 240]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Annotator>().add_observer(on_pointer);
    // An undo or another board changes which annotation has each index.
    app.add_observer(|_: On<SeekAsked>, mut it: ResMut<Annotator>| it.let_go());
    app.add_observer(|_: On<OtherRunShown>, mut it: ResMut<Annotator>| it.let_go());
}

/// What a press on the empty board makes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Label,
    Arrow,
    Box,
}

/// An annotation or a stop, by its index in the board's commentary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Annotation(usize),
    Stop(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum AnnotateCommand {
    /// Take up the tool that places labels.
    Begin,
    Choose(Kind),
    /// Add the present view and generation to the tour, and ask for a caption.
    AddStop,
    /// Ask for the text of a label or the caption of a stop.
    AskText(Subject),
    SetText(String),
    EndText,
    Delete(Subject),
}

handled_by!(AnnotateCommand, on_command);

#[derive(Resource, Default)]
pub struct Annotator {
    pub kind: Kind,
    /// What was last made or pressed.
    pub subject: Option<Subject>,
    pub drag: Option<Drag>,
    /// The place of a label that is being typed, and has no letters yet.
    pub blank: Option<Spot>,
    /// Whether typing goes on a change that is already a step to undo.
    is_amending: bool,
}

/// An annotation that is being drawn or moved. The board does not change until it is let go.
pub struct Drag {
    /// The annotation as it is now, and the index of the one that it will replace.
    pub annotation: Annotation,
    pub index: Option<usize>,
    /// For an arrow that is held by one end, the index of that end.
    end: Option<usize>,
    from: Cell,
    to: Cell,
}

impl Annotator {
    fn let_go(&mut self) {
        *self = Self { kind: self.kind, ..default() };
    }

    /// The text that is being asked for, as it is on the board.
    pub fn text<'a>(&self, commentary: &'a Commentary) -> Option<&'a str> {
        match self.subject {
            _ if self.blank.is_some() => Some(""),
            Some(Subject::Stop(index)) => Some(&commentary.stops.get(index)?.caption),
            Some(Subject::Annotation(index)) => match &commentary.annotations.get(index)?.figure {
                Figure::Label(text) => Some(text),
                _ => None,
            },
            None => None,
        }
    }
}

#[derive(SystemParam)]
struct Author<'w, 's> {
    annotator: ResMut<'w, Annotator>,
    board: ResMut<'w, LiveBoard>,
    view: Res<'w, BoardView>,
    timer: ResMut<'w, SimulationTimer>,
    toasts: ResMut<'w, Toasts>,
    commands: Commands<'w, 's>,
}

fn on_command(In(command): In<AnnotateCommand>, mut author: Author) {
    let outcome = author.on_command(command);
    author.report(outcome);
}

fn on_pointer(event: On<Annotating>, mut author: Author) {
    let outcome = match *event {
        Annotating::Press(cell) => author.press(cell),
        Annotating::DragTo(cell) => return author.drag_to(cell),
        Annotating::Release => author.release(),
        Annotating::Retract => return author.annotator.drag = None,
    };
    author.report(outcome);
}

impl Author<'_, '_> {
    fn report(&mut self, outcome: Result<(), LimitError>) {
        self.toasts.warn_all(outcome.err().map(|limit| format!("That cannot be done: {limit}.")));
    }

    fn on_command(&mut self, command: AnnotateCommand) -> Result<(), LimitError> {
        match command {
            AnnotateCommand::Begin => {
                if self.board.permissions.may_start_run("add labels", &mut self.toasts) {
                    self.commands.perform(EditCommand::ChooseTool(Tool::Annotate));
                    self.commands.perform(EditCommand::Deselect);
                }
            }
            AnnotateCommand::Choose(kind) => *self.annotator = Annotator { kind, ..default() },
            AnnotateCommand::AddStop => return self.add_stop(),
            AnnotateCommand::AskText(subject) => self.ask_text(Some(subject), None, false),
            AnnotateCommand::SetText(text) => return self.set_text(text),
            AnnotateCommand::EndText => self.annotator.blank = None,
            AnnotateCommand::Delete(subject) => {
                self.annotator.let_go();
                return self.board.change_commentary(false, |it| remove(subject, it));
            }
        }
        Ok(())
    }

    fn ask_text(&mut self, subject: Option<Subject>, blank: Option<Spot>, is_amending: bool) {
        *self.annotator =
            Annotator { kind: self.annotator.kind, subject, drag: None, blank, is_amending };
        // Running would come between the letters, and make each a step to undo.
        self.timer.pause();
        self.commands.perform(PanelCommand::OpenPage(text_page::PAGE));
    }

    fn add_stop(&mut self) -> Result<(), LimitError> {
        if self.board.commentary().stops.len() >= Commentary::MAX_STOPS {
            self.toasts.inform(format!("A tour has at most {} stops.", Commentary::MAX_STOPS));
            return Ok(());
        } else if !self.board.permissions.may_start_run("record a tour", &mut self.toasts) {
            return Ok(());
        }
        self.board.cancel_seek()?;
        let (generation, speed) =
            (self.board.universe().generation(), self.timer.speed.per_second());
        let size = self.view.area.size() * STAGE.0 / self.view.area.size().max_element();
        let stage = [0, 1].map(|axis| (size[axis] as u32).next_multiple_of(8).max(STAGE.1[axis]));
        let index = self.board.change_commentary(false, |commentary| {
            if commentary.stops.is_empty() {
                (commentary.stage, commentary.sight) = (Some(stage), None);
            }
            let sight = self.view.sight(commentary);
            commentary.add_stop(generation, Sight::new(sight.centre, tidy(sight.zoom)), speed)
        })?;
        self.ask_text(Some(Subject::Stop(index)), None, true);
        Ok(())
    }

    /// A label is on the board only while it has letters, so that none can be lost from sight.
    fn set_text(&mut self, text: String) -> Result<(), LimitError> {
        let (Annotator { subject, blank, is_amending, .. }, zoom) =
            (&mut *self.annotator, tidy(self.view.viewpoint.cell_width));
        self.board.change_commentary(std::mem::replace(is_amending, true), |commentary| {
            let annotations = &mut commentary.annotations;
            match (*subject, text.trim().is_empty()) {
                (_, false) if let Some(spot) = blank.take() => {
                    *subject = Some(Subject::Annotation(annotations.len()));
                    annotations.push(Annotation::new(Figure::Label(text), vec![spot], zoom));
                }
                (Some(Subject::Annotation(index)), true) if index < annotations.len() => {
                    (*subject, *blank) = (None, annotations.remove(index).spots.pop());
                }
                (Some(Subject::Annotation(index)), _) => {
                    if let Some(Figure::Label(old)) =
                        annotations.get_mut(index).map(|it| &mut it.figure)
                    {
                        *old = text;
                    }
                }
                (Some(Subject::Stop(index)), _) => commentary
                    .stops
                    .get_mut(index)
                    .into_iter()
                    .for_each(|stop| stop.set_caption(&text)),
                (None, _) => {}
            }
        })
    }

    fn press(&mut self, cell: Cell) -> Result<(), LimitError> {
        self.board.cancel_seek()?;
        let (commentary, view) = (self.board.commentary(), &self.view);
        let point = (view.middle_of(cell) * view.scale_factor).to_array();
        let reach = REACH.max(0.75 * view.cell_width()) * view.scale_factor;
        let drawn = marks::drawn(commentary, &self.board, view).into_iter().rev();
        let near = drawn.map(|it| (it.distance(point), it.index)).filter(|it| it.0 <= reach);
        let index = near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|it| it.1);
        if index.is_none() && commentary.annotations.len() >= Commentary::MAX_ANNOTATIONS {
            self.toasts.inform("A board has at most 1,000 labels, arrows and boxes.");
            return Ok(());
        }
        let annotation =
            index.map_or_else(|| self.drawing(cell, cell), |it| commentary.annotations[it].clone());
        let is_held = |&spot: &Spot| view.point_of_spot(spot).map(|it| it as f32).into();
        let is_held = |spot| Vec2::distance(is_held(spot), point.into()) <= reach;
        let end = annotation
            .spots
            .iter()
            .rposition(is_held)
            .filter(|_| annotation.figure == Figure::Arrow);
        self.annotator.drag = Some(Drag { annotation, index, end, from: cell, to: cell });
        Ok(())
    }

    /// The new annotation that a drag from one cell to another makes.
    fn drawing(&self, from: Cell, to: Cell) -> Annotation {
        let CellRect { left, top, right, bottom } = CellRect::spanning(from, to);
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
        let (figure, spots) = match self.annotator.kind {
            Kind::Label => (Figure::Label(String::new()), vec![Spot::middle_of(to)]),
            Kind::Arrow => (Figure::Arrow, [from, to].map(Spot::middle_of).into()),
            Kind::Box => (
                Figure::Outline,
                corners.map(|(x, y)| Spot::near(Cell::new(x, y), [0.0; 2])).into(),
            ),
        };
        Annotation::new(figure, spots, tidy(self.view.viewpoint.cell_width))
    }

    fn drag_to(&mut self, cell: Cell) {
        let Some(mut drag) = self.annotator.drag.take() else { return };
        let (right, down) = (cell.x.saturating_sub(drag.to.x), cell.y.saturating_sub(drag.to.y));
        for (index, spot) in drag.annotation.spots.iter_mut().enumerate() {
            if drag.end.is_none_or(|end| end == index) {
                *spot = spot.offset(right, down);
            }
        }
        let annotation =
            drag.index.map_or_else(|| self.drawing(drag.from, cell), |_| drag.annotation);
        self.annotator.drag = Some(Drag { annotation, to: cell, ..drag });
    }

    fn release(&mut self) -> Result<(), LimitError> {
        let Some(Drag { annotation, index, from, to, .. }) = self.annotator.drag.take() else {
            return Ok(());
        };
        let is_label = matches!(annotation.figure, Figure::Label(_));
        match index {
            None if is_label => self.ask_text(None, annotation.spots.first().copied(), false),
            Some(index) if is_label && from == to => {
                self.ask_text(Some(Subject::Annotation(index)), None, false)
            }
            None if from == to => self.annotator.let_go(),
            _ => {
                let index =
                    self.board.change_commentary(false, |Commentary { annotations, .. }| {
                        match index.filter(|&index| index < annotations.len()) {
                            Some(index) => annotations[index] = annotation,
                            None => annotations.push(annotation),
                        }
                        index.unwrap_or(annotations.len() - 1)
                    })?;
                self.annotator.let_go();
                self.annotator.subject = Some(Subject::Annotation(index));
            }
        }
        Ok(())
    }
}

/// A zoom with four significant digits, since people read and edit the script that holds it.
fn tidy(zoom: f64) -> f64 {
    format!("{zoom:.3e}").parse().unwrap_or(zoom)
}

fn remove(subject: Subject, Commentary { annotations, stops, .. }: &mut Commentary) {
    match subject {
        Subject::Annotation(index) if index < annotations.len() => drop(annotations.remove(index)),
        Subject::Stop(index) if index < stops.len() => drop(stops.remove(index)),
        _ => {}
    }
}
