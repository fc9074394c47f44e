//! The page for what was identified, and for the census.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Id, Label, ProgressBar, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{
    Analysis, Census, Identity, Options, Snapshot, description,
    numbers::{counted, grouped},
};

use super::{Identification, IdentifyCommand, Subject, periods};
use crate::{
    command::Requests,
    export::can_loop,
    ui::{
        Game, Overlay, Screen, style,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print, note, row},
    },
};

/// How much of an apgcode is shown for the subject and in the census. A whole one can fill pages.
const MAX_CODE: usize = 400;
const MAX_LISTED_CODE: usize = 60;

fn shortened(code: &str, most: usize) -> String {
    format!("{code:.most$}{}", if code.len() > most { "…" } else { "" })
}

/// What the page shows.
#[derive(SystemParam, Deref)]
pub struct Inputs<'w> {
    #[deref]
    game: Game<'w>,
    pub(super) identification: Res<'w, Identification>,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Inputs,
    mut thumbnails: ResMut<Thumbnails>,
    mut sent: ResMut<Requests>,
) {
    let identification = &game.identification;
    if identification.is_outdated {
        ui.label("The board has changed since you asked.");
        return buttons(ui, &game, None, &mut sent);
    }
    if let Some(subject) = &identification.subject {
        let what = if subject.is_selection { "The selection" } else { "The board" };
        note(ui, format!("{what}, at generation {}", grouped(subject.cells.generation())));
    }
    if let Some(share) = identification.progress() {
        let cancel = row(ui, "Running it to find out…", |ui| ui.button("Cancel"));
        sent.add_if(cancel.clicked(), IdentifyCommand::Cancel);
        ui.add(ProgressBar::new(share.sqrt()).desired_height(6.0));
        return;
    }
    match (&identification.outcome, &identification.subject) {
        (Some(Ok(_)), Some(subject)) if subject.cells.population() == 0 => {
            ui.label("There are no live cells.");
        }
        (Some(Ok((identity, name))), Some(subject)) => {
            describe(ui, subject, identity, *name, &mut thumbnails);
            periods::legend(ui, identification, &mut sent);
            buttons(ui, &game, Some(identity), &mut sent);
            if let Some(census) = &identity.census {
                table(ui, census, subject, &game, &mut thumbnails, &mut sent);
            } else if subject.wants_census {
                ui.weak("There is no census, since it was not seen to settle.");
            }
            return;
        }
        (Some(Err(cause)), _) => widgets::warning(ui, format!("There is no answer: {cause}.")),
        _ => {}
    }
    buttons(ui, &game, None, &mut sent);
}

fn describe(
    ui: &mut Ui,
    subject: &Subject,
    identity: &Identity,
    name: Option<&str>,
    thumbnails: &mut Thumbnails,
) {
    let (heading, rest) = description::describe(identity, subject.cells.generation());
    let title = RichText::new(name.unwrap_or(heading)).size(19.0).color(style::of(ui).accent);
    let lines = [title].into_iter().chain(name.map(|_| heading.into()));
    thumbnails::described(ui, lines, 0, false, |ui, place, is_hovered| {
        let id = Id::new(("subject", subject.number));
        thumbnails.show(ui, place, id, &subject.cells, is_hovered);
    });
    ui.label(rest);
    let figures = identity.vitals.iter().flat_map(description::vitals);
    let figures =
        Vec::from_iter(figures.map(|(name, figure)| format!("{name}\u{a0}{figure}"))).join(", ");
    if let Some((first, rest)) = figures.split_at_checked(1) {
        ui.label(format!("{}{rest}.", first.to_uppercase()));
    }
    if let Some(code) = &identity.apgcode {
        let code = RichText::new(shortened(code, MAX_CODE)).monospace().weak();
        ui.add(Label::new(code).wrap().selectable(!Screen::of(ui).is_touch))
            .on_hover_text("Its apgcode");
    }
}

fn buttons(ui: &mut Ui, game: &Inputs, identity: Option<&Identity>, sent: &mut Requests) {
    let empty = Snapshot::empty(game.board.universe().rule());
    let limit = Analysis::new(empty, Options::default()).with_census().err();
    let no_census = limit.map(|limit| format!("Not here: {limit}"));
    ui.horizontal_wrapped(|ui| {
        let again = ui.button((icon::ARROWS_CLOCKWISE, "Again"));
        let tooltip = "Identify the selection or the board as it is now";
        sent.add_if(again.on_hover_text(tooltip).clicked(), IdentifyCommand::Start);

        let census = widgets::unless(ui, no_census.as_deref(), |ui| {
            ui.button((icon::LIST_NUMBERS, "Census"))
        });
        let tooltip = "Run the whole board until it settles, and count what is left";
        sent.add_if(census.on_hover_text(tooltip).clicked(), IdentifyCommand::TakeCensus);

        if identity.is_some_and(can_loop) {
            let gif =
                ui.button((icon::REPEAT, "Looping GIF")).on_hover_text("Save exactly one period");
            sent.add_if(gif.clicked(), IdentifyCommand::ExportLoop);
        }
    });
}

fn table(
    ui: &mut Ui,
    census: &Census,
    subject: &Subject,
    game: &Inputs,
    thumbnails: &mut Thumbnails,
    sent: &mut Requests,
) {
    let total: usize = census.species.iter().map(|species| species.places.len()).sum();
    widgets::section(ui, &format!("Census: {}", counted(total as u64, "object")));
    ui.spacing_mut().item_spacing.y = 2.0;

    for (index, species) in census.species.iter().enumerate() {
        let picture = |ui: &mut Ui, place, is_hovered| {
            let id = Id::new(("species", subject.number, index));
            thumbnails.show(ui, place, id, &species.specimen, is_hovered);
        };
        let (name, code) = description::species(species);
        let lines = [
            RichText::new(format!("{} × {name}", grouped(species.places.len() as u64))).size(15.0),
            fine_print(shortened(code, MAX_LISTED_CODE)),
        ];
        let is_marked = game.identification.marked.as_ref() == Some(&species.apgcode);
        let item = thumbnails::described(ui, lines, 0, is_marked, picture);
        if item.on_hover_text("Show them on the board").clicked() {
            sent.add(IdentifyCommand::ShowSpecies(species.apgcode.clone()));
        }
    }
}

/// Rings the objects of the census's species that the player has picked.
pub fn mark_species(InMut(ui): InMut<Ui>, game: Inputs) {
    let overlay = Overlay::new(ui, &game);
    game.identification.shown(&game.board).iter().for_each(|&place| overlay.ring(place));
}
