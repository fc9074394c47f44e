//! Random boards, which R makes.

use bevy::prelude::*;
use lifelapse_core::{About, Board, Cell, soup_spec::SoupSpec};

use super::Tools;
use crate::{
    board::{LiveBoard, start_run},
    command::{AddBindings, Group, Shortcut, bind, handled_by},
    platform::new_seed,
    settings::Settings,
    toasts::Toasts,
    view::{BoardArea, BoardView},
};

/// The most that R fills of an infinite board, in cells each way.
const MAX_SIDE: u64 = 2048;

pub fn plugin(app: &mut App) {
    let key = bind(SoupCommand::Randomize, &[Shortcut::Letter('r')], "Make a random board");
    app.add_bindings(Group::Playing, [key]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoupCommand {
    /// Fill the view, or a bounded grid, from a new seed.
    Randomize,
    MakeSoup(SoupSpec),
}

handled_by!(SoupCommand, make);

fn make(
    In(command): In<SoupCommand>,
    mut board: ResMut<LiveBoard>,
    (view, area, settings): (Res<BoardView>, Res<BoardArea>, Res<Settings>),
    mut tools: ResMut<Tools>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    if !board.permissions.may_start_run("make a soup", &mut toasts) {
        return;
    }
    board.stop_seeking(&mut toasts);
    // The soup goes on beneath the bars, so that no bare strip is left when one of them closes.
    let visible = if area.is_sheet { view.visible() } else { view.view.visible() };
    let rule = board.universe().rule();
    // A bounded side is filled whole, and an infinite one across the view.
    let along = |axis: usize, centre: i64, cells: u64| match rule.grid().size()[axis] {
        0 => (centre, cells.min(MAX_SIDE) as u32),
        side => (0, side),
    };
    let (x, width) = along(0, visible.centre().x, visible.width());
    let (y, height) = along(1, visible.centre().y, visible.height());
    let spec = match command {
        SoupCommand::MakeSoup(spec) => spec,
        SoupCommand::Randomize => SoupSpec {
            size: [width, height],
            density: settings.density,
            seed: new_seed(),
            symmetry: tools.brush.symmetry,
        },
    };
    match spec.generate(Cell::new(x, y), rule).and_then(|soup| Board::new(soup, settings.options()))
    {
        Ok(new) => {
            start_run(new, About::of_soup(spec), &mut commands);
            tools.axes = spec.area(Cell::new(x, y));
        }
        Err(limit) => toasts.warn(format!("The board cannot be filled: {limit}.")),
    }
}
