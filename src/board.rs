//! The board on screen, and the commands that change its cells.

use bevy::prelude::*;
use lifelapse_core::{Board, Cell, CellRect, Grid, LimitError, Run, Snapshot, Soup};

use crate::{
    camera::BoardView, command::Command, numbers::grouped, settings::Settings, toasts::Toasts,
};

/// The largest bounded board that the settings offer, in cells each way. A file may ask for more.
pub const MAX_BOARD_SIDE: u32 = 8192;

/// The most that R fills of an infinite board, in cells each way.
const MAX_SOUP_SIDE: u64 = 2048;

/// The longest line between two points of a stroke. The pointer cannot cross more, so a longer one
/// means that the view has jumped.
const MAX_LINE: u64 = 1 << 15;

pub fn plugin(app: &mut App) {
    app.init_resource::<LiveBoard>().init_resource::<Stroke>();
    app.add_observer(draw).add_observer(replace).add_observer(change_rule);
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct LiveBoard(pub Board);

impl LiveBoard {
    /// Starts a new run.
    pub fn replace(&mut self, new: Board, commands: &mut Commands) {
        commands.trigger(RunEnded(std::mem::replace(&mut self.0, new).run().clone()));
    }
}

/// The board has been replaced. This is the run that it had.
#[derive(Event)]
pub struct RunEnded(pub Run);

/// The stroke being drawn: its latest cell, and the state that it paints.
#[derive(Resource, Default)]
pub struct Stroke(Option<(Cell, u8)>);

impl Stroke {
    pub fn is_in_progress(&self) -> bool {
        self.0.is_some()
    }
}

fn draw(
    command: On<Command>,
    mut board: ResMut<LiveBoard>,
    mut stroke: ResMut<Stroke>,
    mut toasts: ResMut<Toasts>,
) {
    let (from, to, state) = match (*command, stroke.0) {
        (Command::BeginStroke(cell), _) => {
            (cell, cell, u8::from(board.universe().state(cell) != 1))
        }
        (Command::ExtendStroke(cell), Some((last, state))) if cell != last => (last, cell, state),
        (Command::EndStroke, _) => return stroke.0 = None,
        _ => return,
    };
    stroke.0 = Some((to, state));
    if let Err(limit) = board.set_cells(&line(from, to), state) {
        toasts.warn(format!("Cannot draw: {limit}."));
    }
}

/// The cells nearest to the straight line, both ends included, each touching the one before.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    if steps == 0 || steps > MAX_LINE {
        return vec![to];
    }
    let steps = steps as i64;
    let along = |from: i64, to: i64, step: i64| {
        from + (2 * (to - from) * step + steps).div_euclid(2 * steps)
    };
    (0..=steps)
        .map(|step| Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)))
        .collect()
}

fn replace(
    command: On<Command>,
    mut board: ResMut<LiveBoard>,
    view: Res<BoardView>,
    settings: Res<Settings>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let rule = board.universe().rule();
    let start: Result<Snapshot, LimitError> = match *command {
        Command::Clear => Ok(Snapshot::empty(rule)),
        Command::Randomize => {
            let mut area = middle_of(view.visible());
            let ([width, height], grid) = (rule.grid().size(), rule.grid().rect());
            if width > 0 {
                (area.left, area.right) = (grid.left, grid.right);
            }
            if height > 0 {
                (area.top, area.bottom) = (grid.top, grid.bottom);
            }
            Soup::new(area, settings.density, rand::random()).cook(rule)
        }
        _ => return,
    };
    match start.and_then(|start| Board::new(start, settings.options())) {
        Ok(new) => board.replace(new, &mut commands),
        Err(limit) => toasts.warn(format!("Cannot fill the board: {limit}.")),
    }
}

/// As much of the middle of `visible` as a soup may cover.
fn middle_of(visible: CellRect) -> CellRect {
    let (width, height) = (visible.width(), visible.height());
    let centre = Cell::new(visible.left + (width / 2) as i64, visible.top + (height / 2) as i64);
    CellRect::around(centre, width.min(MAX_SOUP_SIDE) as u32, height.min(MAX_SOUP_SIDE) as u32)
}

fn change_rule(
    command: On<Command>,
    mut board: ResMut<LiveBoard>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let Command::SetRule(rule) = *command else { return };
    let (old, before) = (board.universe().rule(), board.universe().population());
    if rule == old {
        return;
    }
    if let Err(limit) = board.set_rule(rule) {
        return toasts.warn(format!("Cannot change the rule: {limit}."));
    }
    let is_resized = rule.grid().size() != old.grid().size();
    let why = match (is_resized, rule.states() < old.states()) {
        (true, false) => "outside the new board",
        (false, _) => "in states that this rule lacks",
        (true, true) => "outside the new board, or in states that this rule lacks",
    };
    match before - board.universe().population() {
        0 => {}
        1 => toasts.inform(format!("1 cell was {why}.")),
        lost => toasts.inform(format!("{} cells were {why}.", grouped(lost))),
    }
    if is_resized && rule.grid() != Grid::INFINITE {
        commands.trigger(Command::Fit);
    }
}
