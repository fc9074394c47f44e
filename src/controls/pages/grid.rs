//! Choosing the board's size and edges, with no notation.

use bevy_egui::egui::{Button, DragValue, Id, RichText, Ui};
use lifelapse_core::{Grid, Topology, Universe, numbers::grouped};

use crate::{
    board::MAX_BOARD_SIDE,
    ui::{
        fields, lists, memory,
        widgets::{self, note, row},
    },
};

/// The size that a bounded grid starts with. It fills the first window at the first zoom, between
/// the bars.
const FIRST_SIZE: [u32; 2] = [110, 52];

const EDGES: [(Topology, &str, &str); 6] = [
    (Topology::Plane, "Walls", "Nothing lives beyond the edge."),
    (Topology::Torus, "Torus", "What leaves one side comes in at the opposite one."),
    (Topology::KleinBottle, "Klein bottle", "As a torus, but mirrored between top and bottom."),
    (
        Topology::SidewaysKleinBottle,
        "Klein bottle, sideways",
        "As a torus, but mirrored between left and right.",
    ),
    (Topology::CrossSurface, "Cross-surface", "As a torus, but mirrored both ways."),
    (Topology::Sphere, "Sphere", "The top meets the left side, and the bottom the right."),
];

/// A grid that is being edited. It is applied only by a button, because a new size can cut cells
/// off.
#[derive(Clone, Copy)]
struct Draft {
    /// The board's grid when this draft was begun.
    base: Grid,
    topology: Topology,
    size: [u32; 2],
    shift: [i32; 2],
}

/// The grid to change to, if one was chosen.
pub fn choose(ui: &mut Ui, universe: &Universe) -> Option<Grid> {
    let grid = universe.rule().grid();
    let (id, is_fixed) = (Id::new("grid draft"), grid != Grid::INFINITE);
    let size = if is_fixed { grid.size() } else { FIRST_SIZE };
    let fresh = Draft { base: grid, topology: grid.topology(), size, shift: grid.shift() };
    // While the board is infinite, the draft remembers its last fixed grid.
    let kept = memory::recall::<Draft>(ui, id).filter(|draft| draft.base == grid || !is_fixed);
    let mut draft = kept.unwrap_or(fresh);

    let mut wants_fixed = is_fixed;
    widgets::choice(ui, "Size", &mut wants_fixed, &[(false, "Infinite"), (true, "Fixed")]);
    let mut is_applied = wants_fixed && !is_fixed;
    if is_fixed {
        edit(ui, &mut draft, universe.rule().is_long_range());
    }
    let drafted = Grid::new(draft.topology, draft.size, draft.shift);
    match &drafted {
        Ok(new) if is_fixed && *new != grid => {
            let warning = match cells_outside(ui, universe, *new) {
                0 => String::new(),
                1 => "1 cell would be cut off.".into(),
                cells => format!("{} cells would be cut off.", grouped(cells)),
            };
            is_applied =
                row(ui, &warning, |ui| ui.add(Button::new("Apply").selected(true))).clicked()
        }
        Err(error) if is_fixed => widgets::warning(
            ui,
            RichText::new(format!("That is not possible: {}.", error.cause())).small(),
        ),
        _ => {}
    }
    memory::keep(ui, id, draft);
    let fallback = || Grid::new(Topology::Plane, FIRST_SIZE, [0; 2]).ok();
    if is_applied {
        drafted.ok().or_else(fallback)
    } else {
        (is_fixed && !wants_fixed).then_some(Grid::INFINITE)
    }
}

/// Counts the cells that `grid` would cut off. The count is cached, because it takes a copy of the
/// board.
fn cells_outside(ui: &Ui, universe: &Universe, grid: Grid) -> u128 {
    let id = Id::new("cells outside");
    let known = memory::recall::<(Grid, u128)>(ui, id).filter(|&(counted, _)| counted == grid);
    let count = || {
        let kept = universe.snapshot().with_rule(universe.rule().with_grid(grid));
        kept.map_or(0, |kept| universe.population() - kept.population())
    };
    let cells = known.map_or_else(count, |(_, cells)| cells);
    memory::keep(ui, id, (grid, cells));
    cells
}

fn edit(ui: &mut Ui, draft: &mut Draft, is_long_range: bool) {
    fields::size(ui, "Cells", &mut draft.size, |it| {
        it.range(0..=MAX_BOARD_SIDE).clamp_existing_to_range(false)
    });

    let described =
        |topology| EDGES.into_iter().find(|edges| edges.0 == topology).unwrap_or(EDGES[0]);
    let why_not = |topology| {
        let is_twisted = !matches!(topology, Topology::Plane | Topology::Torus);
        (is_long_range && is_twisted).then_some("A longer-range rule has only walls or a torus.")
    };
    let old = draft.topology;
    lists::menu_unless(
        ui,
        "Edges",
        &mut draft.topology,
        &EDGES.map(|it| (it.0, it.1)),
        "",
        why_not,
    );
    if draft.topology != old {
        draft.shift = [0; 2];
    }
    note(ui, format!("{} A side of 0 is infinite.", described(draft.topology).2));

    match draft.topology {
        Topology::Torus if !is_long_range => {
            let names = ["Shift between top and bottom", "Shift between left and right"];
            for (axis, name) in names.into_iter().enumerate() {
                let most = draft.size[axis].saturating_sub(1).min(MAX_BOARD_SIDE) as i32;
                let shift = DragValue::new(&mut draft.shift[axis])
                    .range(-most..=most)
                    .clamp_existing_to_range(false);
                if row(ui, name, |ui| fields::number(ui, name, shift)).changed() {
                    draft.shift[1 - axis] = 0;
                }
            }
        }
        Topology::KleinBottle | Topology::SidewaysKleinBottle => {
            let axis = usize::from(draft.topology == Topology::SidewaysKleinBottle);
            let mut is_shifted = draft.shift[axis] != 0;
            ui.add_enabled_ui(draft.size[axis].is_multiple_of(2), |ui| {
                widgets::checkbox(ui, &mut is_shifted, "Shift the mirrored edges by one")
                    .on_disabled_hover_text("Their length must be even");
            });
            draft.shift[axis] = is_shifted.into();
        }
        Topology::Sphere => draft.size[1] = draft.size[0],
        _ => {}
    }
}
