//! A pattern that follows the pointer until it is put down.

use std::sync::Arc;

use bevy::prelude::*;
use lifelapse_core::{
    About, Blend, Board, Cell, CellRect, Clip, Commentary, Deadline, Edit, Grid, Moment, Pattern,
    Rule, Snapshot, workbench::Snapped,
};

use super::{EditCommand, EditorMut, Gesture, Ghost, Outcome, stepping::stepped};
use crate::{
    board::{BoardCommand, Introduced, LiveBoard, MAX_BOARD_SIDE, start_run},
    command::Perform,
    view::ViewCommand,
};

/// On an empty board, a pattern narrower than this many logical pixels is zoomed in on.
const MIN_WIDTH: f32 = 12.0;

/// A pattern in hand may take this share of the board's height, since its bar will take some too.
const MAX_SHARE: f32 = 0.7;

/// Words on a random board clear this many cells around themselves.
const CLEARING: i64 = 4;

/// A pinned pattern stays in its place until the pointer has moved more than this many cells.
const PIN_SLACK: i64 = 2;

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Placing(Option<Held>);

/// A pattern has been taken in hand.
#[derive(Event)]
pub struct PickedUp;

pub struct Held {
    pub ghost: Arc<Ghost>,
    /// How far the arrow keys have moved the pattern from the pointer.
    nudge: Cell,
    /// The generations that the pattern has been stepped alone.
    pub(super) steps: i64,
    /// The rule that the pattern came with.
    rule: Rule,
    about: About,
    /// The pattern's labels and tour, which lie where the ghost's cells do.
    commentary: Arc<Commentary>,
    pub is_words: bool,
    /// The cell that was pointed at when the pattern was pinned, and its frame's corner from then on.
    pin: Option<[Cell; 2]>,
    /// For a pattern that was lifted from the board, the edits that take it from there at that moment.
    removal: Option<(Moment, Vec<Edit>)>,
}

/// The pattern in hand is now on the board.
#[derive(Event)]
pub struct PutDown {
    pub clip: Clip,
    pub is_words: bool,
    /// The pattern's name, which for words is their text.
    pub name: Option<String>,
    /// Whether the board was empty before.
    pub is_alone: bool,
}

impl Held {
    /// Where the pattern lies while `cell` is pointed at.
    pub fn frame_at(&self, cell: Cell) -> CellRect {
        let frame = self.ghost.clip.frame();
        let is_near = |pin: &[Cell; 2]| {
            CellRect::spanning(pin[0], pin[0]).with_margin(PIN_SLACK).contains(cell)
        };
        if let Some([_, corner]) = self.pin.filter(is_near) {
            return frame.moved_to(corner);
        }
        let (centre, cell) = (frame.centre(), cell.offset(self.nudge.x, self.nudge.y));
        frame.moved_to(cell.offset(frame.left - centre.x, frame.top - centre.y))
    }

    /// The edits that take a lifted pattern from where it was. There are none once the board has
    /// changed, so the pattern is then a copy.
    pub fn removal(&self, board: &LiveBoard) -> &[Edit] {
        let removal = self.removal.as_ref().filter(|(moment, _)| *moment == board.moment());
        removal.map_or(&[], |(_, edits)| edits)
    }

    /// Makes the pattern follow the pointer again, from where it is while `cell` is pointed at.
    fn unpin(&mut self, cell: Cell) {
        let pinned = self.frame_at(cell);
        self.pin = None;
        let free = self.frame_at(cell);
        self.nudge = self.nudge.offset(pinned.left - free.left, pinned.top - free.top);
    }

    /// The rule that the pattern needs, if the board's `rule` will not do. A pattern from the
    /// infinite plane suits any grid, and a pattern with no marks suits a board that has them.
    pub fn wanted_rule(&self, rule: Rule) -> Option<Rule> {
        let is_unbounded = self.rule.grid() == Grid::INFINITE;
        Some(if is_unbounded { self.rule.with_grid(rule.grid()) } else { self.rule })
            .filter(|&wanted| wanted != rule && Ok(wanted) != rule.with_marks(false))
    }
}

impl EditorMut<'_, '_> {
    pub(super) fn pick_up(&mut self, cells: &Snapshot, about: &About, is_words: bool) {
        let Some(clip) = Clip::whole(cells) else {
            return self.toasts.inform("That pattern has no live cells.");
        };
        let held = match Ghost::new(clip, &self.settings) {
            Ok(ghost) => Held {
                ghost,
                nudge: Cell::default(),
                steps: 0,
                rule: cells.rule(),
                about: about.clone(),
                commentary: default(),
                is_words,
                pin: None,
                removal: None,
            },
            Err(limit) => return self.toasts.warn(format!("That cannot be pasted: {limit}.")),
        };
        self.timer.pause();
        self.board.stop_seeking(&mut self.toasts);
        let (rule, is_free) = (self.board.universe().rule(), self.is_board_free());
        let wanted = held.wanted_rule(rule).filter(|_| is_free);
        if let Some(rule) = wanted {
            self.commands.perform(BoardCommand::SetRule(rule));
            self.toasts.inform(format!("The rule is now the pattern's own, {rule}."));
        }
        // AND puts nothing on empty cells, so left on, it would make the next pattern vanish.
        if self.tools.blend == Blend::And {
            self.tools.blend = Blend::Add;
        }
        self.commands.trigger(PickedUp);
        let grid = wanted.unwrap_or(rule).grid();
        let is_bounded = is_free && grid != Grid::INFINITE;
        // A pattern that would be partly out of sight waits in the middle until the pointer next moves.
        if is_bounded || !self.view.shows(held.frame_at(self.pointer.cell(&self.view))) {
            let middle = if is_bounded { Cell::default() } else { self.pointer.start(&self.view) };
            (self.pointer.point, self.pointer.cursor) = (None, self.pointer.cursor.map(|_| middle));
        }
        if is_bounded {
            let frame = held.frame_at(Cell::default());
            let is_small = grid.size().iter().all(|side| (1..=MAX_BOARD_SIDE).contains(side));
            self.commands.perform(ViewCommand::Frame(if is_small { grid.rect() } else { frame }));
        } else if self.board.scene.is_none() {
            self.bring_into_view(held.frame_at(self.view.visible().centre()), is_free);
        }
        (**self.placing, *self.gesture, self.selection.rect) = (Some(held), Gesture::None, None);
    }

    pub(super) fn pick_up_pattern(&mut self, pattern: &Pattern) {
        **self.placing = None;
        self.pick_up(&pattern.snapshot, &About::of(pattern), false);
        if let Some(held) =
            self.placing.0.as_mut().filter(|_| self.board.permissions.owner.is_none())
        {
            held.commentary = pattern.commentary.clone();
        }
    }

    /// Picks up `cells` of the board, which `removal` takes from there. They stay in their place until
    /// the pointer moves.
    pub(super) fn pick_up_from_the_board(&mut self, cells: &Snapshot, removal: Vec<Edit>) {
        self.pick_up(cells, &About::default(), false);
        if let Some(held) = &mut **self.placing {
            held.pin = Some([self.pointer.cell(&self.view), held.ghost.clip.frame().corner()]);
            held.removal = Some((self.board.moment(), removal));
        }
    }

    pub(super) fn pin(&mut self, Snapped { clip, steps }: &Snapped) -> Outcome {
        let Some(held) = &mut **self.placing else { return Ok(()) };
        held.ghost = Ghost::new(clip.clone(), &self.settings)?;
        held.pin = Some([self.pointer.cell(&self.view), clip.frame().corner()]);
        (held.steps, held.commentary) = (*steps as i64, default());
        Ok(())
    }

    /// Whether a pattern may bring its own rule, name and view.
    fn is_board_free(&self) -> bool {
        self.board.is_empty() && self.board.permissions.owner.is_none()
    }

    /// Frames a pattern that is too large for the view, or on a free board, too small to work with.
    fn bring_into_view(&mut self, frame: CellRect, is_free: bool) {
        let width = frame.width().max(frame.height()) as f32 * self.view.cell_width();
        let is_too_small = width < MIN_WIDTH && self.view.cell_width() < MIN_WIDTH / 3.0;
        let is_too_tall =
            frame.height() as f32 * self.view.cell_width() > MAX_SHARE * self.view.area.height();
        if (is_free && (is_too_small || !self.view.can_draw()))
            || is_too_tall
            || !self.view.shows(frame)
        {
            self.commands.perform(ViewCommand::Frame(frame));
        }
    }

    pub(super) fn change_ghost(&mut self, command: &EditCommand) -> Outcome {
        let Some(held) = &mut **self.placing else { return Ok(()) };
        held.unpin(self.pointer.cell(&self.view));
        let changed = match *command {
            EditCommand::Nudge(right, down) => {
                held.nudge = held.nudge.offset(right, down);
                return Ok(());
            }
            EditCommand::Turn(orientation) => {
                held.commentary = default();
                held.ghost.clip.turned(orientation)?
            }
            _ => {
                // Stepping moves the middle of the pattern's frame, so the nudge is adjusted to
                // keep the cells in place.
                let (advanced, steps) =
                    stepped(&held.ghost.clip, command, self.settings.options())?;
                held.steps += steps;
                let (from, to) = (held.ghost.clip.frame().centre(), advanced.frame().centre());
                held.nudge = held.nudge.offset(to.x - from.x, to.y - from.y);
                advanced
            }
        };
        held.ghost = Ghost::new(changed, &self.settings)?;
        Ok(())
    }

    /// Changes the board's rule. If the last thing done was a paste, that is made again under the
    /// new rule, since it may have lost states under the old one.
    pub(super) fn adopt_rule(&mut self, rule: Rule) -> Outcome {
        let paste =
            self.tools.last_paste.take().filter(|(moment, _)| *moment == self.board.destination());
        let commentary = Commentary::clone(self.board.commentary());
        match paste {
            Some((_, paste)) if self.board.undo() && self.board.travel(Deadline::NEVER)? => {
                self.board.edit([vec![Edit::SetRule(rule)], paste].concat())?;
                self.board.change_commentary(true, |old| *old = commentary)?
            }
            _ => self.commands.perform(BoardCommand::SetRule(rule)),
        }
        Ok(())
    }

    /// Puts the pattern in hand down at `cell`. With `keep`, another copy goes on following the
    /// pointer.
    pub(super) fn place(&mut self, cell: Cell, keep: bool) -> Outcome {
        let Some(held) = &**self.placing else { return Ok(()) };
        let aimed = held.frame_at(cell);
        let aimed =
            self.board.permissions.frame_for_parts.map_or(aimed, |frame| pushed_into(frame, aimed));
        let clip = held.ghost.clip.moved_to(aimed.corner())?;
        self.board.cancel_seek()?;
        let rule = self.board.universe().rule();
        let Some(inside) = rule.grid().rect().intersection(clip.frame()) else {
            self.toasts.inform("That is beyond the edge of the board.");
            return Ok(());
        };
        // What lies across a joined edge comes in from the other side, if there is room for it.
        let wrapped = clip.wrapped_onto(rule.grid());
        let (is_whole, is_first) = (wrapped.is_ok(), self.is_board_free());
        let has_lost_states = held.rule.states() > rule.states() && {
            let kept = clip.cells().edited(&Edit::SetRule(rule.with_grid(Grid::INFINITE)))?;
            kept.population() < clip.cells().population()
        };
        let wanted = held.wanted_rule(rule);
        let paste = match (wrapped, self.tools.blend) {
            (Ok(wrapped), Blend::Overwrite) if wrapped.frame() != clip.frame() => {
                vec![Edit::Erase(inside), Edit::Paste(wrapped, Blend::Add)]
            }
            // Words cannot be read among random cells, which nobody will miss.
            (Ok(wrapped), Blend::Add) if held.is_words && self.board.about().soup.is_some() => {
                let clearing = inside.with_margin(CLEARING).intersection(rule.grid().rect());
                vec![Edit::Erase(clearing.unwrap_or(inside)), Edit::Paste(wrapped, Blend::Add)]
            }
            (wrapped, blend) => vec![Edit::Paste(wrapped.unwrap_or_else(|_| clip.clone()), blend)],
        };
        let paste = [held.removal(&self.board), &paste].concat();
        let (own, mut commentary) =
            (held.ghost.clip.frame(), Commentary::clone(self.board.commentary()));
        let generations = [clip.cells().generation(), self.board.universe().generation()];
        let shift = [aimed.left.saturating_sub(own.left), aimed.top.saturating_sub(own.top)];
        commentary.absorb(&held.commentary.moved(shift), generations);
        if is_first && !held.about.is_empty() {
            // A pattern with credits starts a new run, so that undo takes the credits away again.
            let mut new = Board::new(self.board.universe().snapshot(), self.settings.options())?;
            new.edit(paste)?;
            start_run(
                new.with_commentary(commentary.into()),
                held.about.clone(),
                &mut self.commands,
            );
        } else if self.board.permissions.frame_for_parts.is_some() {
            // A part is seldom right at the first try, so it is left ready to be moved.
            let (beneath, steps) =
                (Clip::cut(&self.board.universe().snapshot(), clip.frame())?, held.steps);
            self.board.edit(paste)?;
            **self.placing = None;
            self.select_pasted(clip, beneath, steps);
            return Ok(());
        } else {
            self.board.edit(paste.clone())?;
            self.board.change_commentary(true, |old| *old = commentary)?;
            self.tools.last_paste = Some((self.board.moment(), paste));
        }
        if is_first && !held.commentary.stops.is_empty() {
            self.commands.trigger(Introduced);
        }
        self.commands.trigger(PutDown {
            clip,
            is_words: held.is_words,
            name: held.about.name.clone(),
            is_alone: is_first,
        });
        if is_first && rule.grid() == Grid::INFINITE {
            self.bring_into_view(inside, true);
        }

        if let Some(wanted) = wanted {
            let lost =
                if has_lost_states { " Cells in states that it lacks were left out." } else { "" };
            let text = format!(
                "That pattern was made for {wanted}, and the board's rule is {rule}.{lost}"
            );
            self.toasts.offer(text, format!("Use {wanted}"), EditCommand::AdoptRule(wanted));
        }
        if !is_whole {
            self.toasts.inform("Part of the pattern was beyond the edge of the board.");
        }
        if !keep {
            **self.placing = None;
        }
        Ok(())
    }
}

/// Moves a `part` that sticks out of `frame` just far enough to be inside it, since a finger cannot
/// aim at one small cell. A part that misses the frame stays where it is.
fn pushed_into(frame: CellRect, part: CellRect) -> CellRect {
    if frame.intersection(part).is_none() {
        return part;
    }
    let right = (frame.right - part.right).min(0).max(frame.left - part.left);
    let down = (frame.bottom - part.bottom).min(0).max(frame.top - part.top);
    part.moved_to(part.corner().offset(right, down))
}
