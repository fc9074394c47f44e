//! Life inside Life: a board of unit cells, each of which is a circuit that computes Life's rule.

mod unit;

use std::{collections::BTreeMap, sync::LazyLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use lifelapse_core::{
    Cell, CellRect, Clip, Edit, Grid, Mosaic, Options, Rule, Snapshot, Topology, Universe,
    commentary::probe,
};
use rustc_hash::FxHashMap;

use self::unit::Unit;
use crate::track::{snapshot_of, sorted};

/// The width of a unit cell. That of the cell (x, y) has its top-left corner at this multiple of x and y.
pub const SIDE: i64 = 1 << SQUARES_LEVEL;

/// The generations that stand for one. A large power of two divides it, which suits HashLife.
pub const PERIOD: u64 = 1024 * crate::circuit::PERIOD as u64;

/// A board on the infinite plane gets this many dead cells on each side.
pub const MARGIN: i64 = 8;

/// The most unit cells that a machine has each way.
pub const MAX_SIDE: u64 = 256;

const SQUARES_LEVEL: u32 = 12;
const SQUARES: Mosaic = Mosaic::new(SQUARES_LEVEL);

static UNIT: LazyLock<Result<Unit>> = LazyLock::new(Unit::new);

fn unit() -> Result<&'static Unit> {
    UNIT.as_ref().map_err(|cause| anyhow!("the unit cell could not be laid out: {cause:#}"))
}

/// Returns the machine in which each cell of `board` is a unit cell.
///
/// The machine of a torus is on a torus. Any other is on the infinite plane, and what lies beyond its
/// cells counts as dead.
pub fn metafy(board: &Snapshot) -> Result<Snapshot> {
    let (grid, life) = (board.rule().grid(), Rule::LIFE.with_grid(board.rule().grid()));
    ensure!(
        board.rule() == life,
        "the unit cell computes only Life, B3/S23, and this is {}",
        board.rule()
    );
    let is_torus = match grid.topology() {
        Topology::Plane => false,
        Topology::Torus if grid.shift() == [0; 2] && !grid.size().contains(&0) => true,
        _ => bail!("the board must be infinite, or have walls, or be a plain torus"),
    };
    let area = area_of(board)?;
    let around = area.with_margin(i64::from(!is_torus));
    let unit = unit()?;
    let kind_at = |cell| match if is_torus { wrapped(cell, area) } else { cell } {
        cell if area.contains(cell) => Some(usize::from(board.state(cell) != 0)),
        cell => around.contains(cell).then_some(2),
    };
    let cells =
        assemble([&unit.states[0], &unit.states[1], &unit.rim], area.with_margin(4), kind_at);
    if !is_torus {
        return Ok(cells);
    }
    let grid = Grid::new(Topology::Torus, grid.size().map(|side| side * SIDE as u32), [0; 2])?;
    Ok(cells.edited(&Edit::SetRule(Rule::LIFE.with_grid(grid)))?)
}

fn wrapped(cell: Cell, torus: CellRect) -> Cell {
    let wrap = |at: i64, first: i64, side: u64| first + (at - first).rem_euclid(side as i64);
    Cell::new(wrap(cell.x, torus.left, torus.width()), wrap(cell.y, torus.top, torus.height()))
}

/// The cells that a board's machine has.
fn area_of(board: &Snapshot) -> Result<CellRect> {
    let (grid, bounds) = (board.rule().grid(), board.bounds().map(|it| it.with_margin(MARGIN)));
    let [width, height] = grid.size();
    let mut area = grid.rect();
    if width == 0 || height == 0 {
        let bounds = bounds.context("there are no live cells, and no bounded grid")?;
        (area.left, area.right) =
            if width == 0 { (bounds.left, bounds.right) } else { (area.left, area.right) };
        (area.top, area.bottom) =
            if height == 0 { (bounds.top, bounds.bottom) } else { (area.top, area.bottom) };
    }
    ensure!(
        area.width().max(area.height()) <= MAX_SIDE,
        "a machine has at most {MAX_SIDE} unit cells each way, and this needs {} × {}",
        area.width(),
        area.height()
    );
    ensure!(area.left.abs().max(area.top.abs()) < 1 << 48, "the board is too far from the origin");
    Ok(area)
}

/// Puts a unit of the kind that `kind_at` names in each square. Units overlap, so a square is made of
/// parts of several. Only a few different squares come of that, and each is made once.
fn assemble(
    kinds: [&[Cell]; 3],
    squares: CellRect,
    kind_at: impl Fn(Cell) -> Option<usize>,
) -> Snapshot {
    let mut parts = BTreeMap::<Cell, [Vec<Cell>; 3]>::new();
    for (kind, cells) in kinds.into_iter().enumerate() {
        for (square, cell) in sorted(cells.iter().copied()).into_iter().map(|it| SQUARES.locate(it))
        {
            parts.entry(square).or_default()[kind].push(cell);
        }
    }
    let (mut pieces, mut indexes) = (Vec::new(), FxHashMap::default());
    let same_as =
        Vec::from_iter(parts.values().map(|part| [0, usize::from(part[1] != part[0]), 2]));
    let piece_at = |square: Cell| {
        let kinds = parts.keys().zip(&same_as).map(|(reach, same_as)| {
            kind_at(square.offset(-reach.x, -reach.y)).map(|kind| same_as[kind])
        });
        let index = *indexes.entry(Vec::from_iter(kinds)).or_insert_with_key(|kinds| {
            let cells = parts.values().zip(kinds).filter_map(|(part, kind)| Some(&part[(*kind)?]));
            pieces.push(snapshot_of(&Vec::from_iter(cells.flatten().copied())));
            pieces.len() - 1
        });
        (square, index)
    };
    let squares = Vec::from_iter(squares.cells().map(piece_at));
    SQUARES.assemble(Rule::LIFE, &pieces, squares)
}

/// Returns the board that a machine stands for, after a whole number of periods.
///
/// Some formats lose a pattern's position. If the machine has been moved, its top-left unit is taken
/// for the cell (0, 0).
pub fn read(machine: &Snapshot) -> Result<Snapshot> {
    const NO_MACHINE: &str = "it is no machine of unit cells after a whole number of periods";
    let (unit, bounds) = (unit()?, machine.bounds().context(NO_MACHINE)?);
    ensure!(bounds.width().max(bounds.height()) <= (MAX_SIDE + 8) * SIDE as u64, NO_MACHINE);
    let grid = machine.rule().grid();
    let is_of_units = |side: &u32| {
        side.is_multiple_of(SIDE as u32)
            && (1..=MAX_SIDE).contains(&(u64::from(*side) / SIDE as u64))
    };
    ensure!(grid == Grid::INFINITE || grid.size().iter().all(is_of_units), NO_MACHINE);
    let mut board = read_in_place(machine, unit)?;
    if board.is_none() && grid == Grid::INFINITE {
        let walled = Rule::LIFE.with_grid(Grid::new(Topology::Plane, [1, 1], [0; 2])?);
        let corner = metafy(&Snapshot::empty(walled))?.bounds().context(NO_MACHINE)?.corner();
        board = read_in_place(
            Clip::whole(machine).context(NO_MACHINE)?.moved_to(corner)?.cells(),
            unit,
        )?;
    }
    let grid = Grid::new(grid.topology(), grid.size().map(|side| side / SIDE as u32), [0; 2])?;
    let cells = board.context(NO_MACHINE)?.into_iter().map(|cell| (cell, 1));
    Ok(Snapshot::from_cells(Rule::LIFE.with_grid(grid), cells)?
        .with_generation(machine.generation() / PERIOD))
}

/// Returns the live cells of the board, or `None` if no unit is where units are put.
fn read_in_place(machine: &Snapshot, unit: &Unit) -> Result<Option<Vec<Cell>>> {
    let Some(bounds) = machine.bounds() else { return Ok(None) };
    let (universe, grid) = (Universe::new(machine, Options::default())?, machine.rule().grid());
    let squares = match grid.topology() {
        Topology::Torus => {
            Grid::new(Topology::Torus, grid.size().map(|side| side / SIDE as u32), [0; 2])?.rect()
        }
        _ => CellRect::spanning(
            SQUARES.locate(bounds.corner()).0,
            SQUARES.locate(Cell::new(bounds.right, bounds.bottom)).0,
        ),
    };
    let mut board = None;
    for square in squares.cells() {
        let place = |cell: &Cell| {
            let cell = cell.offset(square.x * SIDE, square.y * SIDE);
            if grid == Grid::INFINITE { cell } else { wrapped(cell, grid.rect()) }
        };
        if unit.signature.iter().all(|cell| universe.state(place(cell)) != 0) {
            let lit =
                |probes: &[Cell]| probes.iter().filter(|it| probe(&universe, place(it))).count();
            let (lamps, clock) =
                (lit(&unit.probes), [0, 1].map(|it| lit(&unit.clock_probes[it..=it])));
            ensure!(
                clock == [1, 0] && lamps % unit.probes.len() == 0,
                "the machine is between two periods; run it for a multiple of {PERIOD} generations"
            );
            board.get_or_insert_with(Vec::new).extend((lamps > 0).then_some(square));
        }
    }
    Ok(board)
}
