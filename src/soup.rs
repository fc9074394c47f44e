//! R: random boards, and how to make one again.

use std::fmt;

use bevy::prelude::*;
use lifelapse_core::{Board, Cell, CellRect, LimitError, Rule, Snapshot, Soup, Symmetry};

use crate::{
    board::{About, LiveBoard, start_afresh},
    camera::BoardView,
    command::Command,
    editing::Tools,
    settings::Settings,
    toasts::Toasts,
};

/// The most that R fills of an infinite board, in cells each way.
const MAX_SIDE: u64 = 2048;

/// Each with its name on the command line and on screen.
pub const SYMMETRIES: [(Symmetry, &str, &str); 7] = [
    (Symmetry::None, "none", "None"),
    (Symmetry::LeftRight, "left-right", "Left and right"),
    (Symmetry::TopBottom, "top-bottom", "Top and bottom"),
    (Symmetry::BothMirrors, "both-mirrors", "Both mirrors"),
    (Symmetry::HalfTurn, "half-turn", "Half turn"),
    (Symmetry::QuarterTurn, "quarter-turn", "Quarter turn"),
    (Symmetry::Kaleidoscope, "kaleidoscope", "Kaleidoscope"),
];

pub fn plugin(app: &mut App) {
    app.add_observer(make);
}

/// All that decides a soup's cells. It prints as the arguments that make it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub size: [u32; 2],
    pub density: f64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

/// Short enough to read out.
pub fn new_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

impl Recipe {
    pub fn area(self, centre: Cell) -> CellRect {
        CellRect::around(centre, self.size[0], self.size[1])
    }

    pub fn cook(self, centre: Cell, rule: Rule) -> Result<Snapshot, LimitError> {
        Soup::new(self.area(centre), self.density, self.seed)
            .with_symmetry(self.symmetry)
            .cook(rule)
    }

    /// The recipe that printed as `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut values = text.split(' ').skip(1).step_by(2);
        let (width, height) = values.next()?.split_once('x')?;
        let (density, seed) = (values.next()?.parse().ok()?, values.next()?.parse().ok()?);
        let flag = values.next().unwrap_or("none");
        let (symmetry, ..) = SYMMETRIES.into_iter().find(|named| named.1 == flag)?;
        Some(Self { size: [width.parse().ok()?, height.parse().ok()?], density, seed, symmetry })
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: [width, height], density, seed, symmetry } = *self;
        write!(f, "--soup {width}x{height} --density {density} --seed {seed}")?;
        let named = SYMMETRIES.into_iter().skip(1).find(|named| named.0 == symmetry);
        named.map_or(Ok(()), |(_, flag, _)| write!(f, " --symmetry {flag}"))
    }
}

fn make(
    command: On<Command>,
    mut board: ResMut<LiveBoard>,
    (view, settings): (Res<BoardView>, Res<Settings>),
    mut tools: ResMut<Tools>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    if !matches!(*command, Command::Randomize | Command::MakeSoup(_)) {
        return;
    }
    board.stay(&mut toasts);
    let (rule, visible) = (board.universe().rule(), view.visible());
    // A bounded side is filled whole, and an infinite one across the view.
    let along = |axis: usize, centre: i64, cells: u64| match rule.grid().size()[axis] {
        0 => (centre, cells.min(MAX_SIDE) as u32),
        side => (0, side),
    };
    let (x, width) = along(0, visible.centre().x, visible.width());
    let (y, height) = along(1, visible.centre().y, visible.height());
    let recipe = match *command {
        Command::MakeSoup(recipe) => recipe,
        _ => Recipe {
            size: [width, height],
            density: settings.density,
            seed: new_seed(),
            symmetry: tools.brush.symmetry,
        },
    };
    match recipe.cook(Cell::new(x, y), rule).and_then(|soup| Board::new(soup, settings.options())) {
        Ok(new) => {
            start_afresh(new, About::of_soup(recipe), &mut commands);
            tools.axes = recipe.area(Cell::new(x, y));
        }
        Err(limit) => toasts.warn(format!("Cannot fill the board: {limit}.")),
    }
}
