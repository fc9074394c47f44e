//! The drawer's page for what was identified, and for the census.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Id, Label, ProgressBar, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{
    Analysis, Census, Identity, Options, Snapshot, description, numbers::grouped,
};

use super::{Identification, IdentifyCommand, Subject};
use crate::{
    command::{Command, Requests},
    export::can_loop,
    ui::{
        Game, Overlay, style,
        thumbnails::{self, Thumbnails},
        widgets::{self, row},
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
    identification: Res<'w, Identification>,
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
        return sent.extend(buttons(ui, &game, None));
    }
    if let Some(subject) = &identification.subject {
        let what = if subject.is_selection { "The selection" } else { "The board" };
        ui.label(
            RichText::new(format!("{what}, at generation {}", grouped(subject.cells.generation())))
                .small()
                .weak(),
        );
    }
    if let Some(share) = identification.progress() {
        sent.add_if(
            row(ui, "Running it to find out…", |ui| ui.button("Cancel")).clicked(),
            IdentifyCommand::Cancel,
        );
        return drop(ui.add(ProgressBar::new(share.sqrt()).desired_height(6.0)));
    }
    match (&identification.outcome, &identification.subject) {
        (Some(Ok(_)), Some(subject)) if subject.cells.population() == 0 => {
            drop(ui.label("There are no live cells."))
        }
        (Some(Ok((identity, name))), Some(subject)) => {
            let (heading, rest) = description::describe(identity, subject.cells.generation());
            let picture = |ui: &mut Ui, place, is_hovered| {
                thumbnails.show(
                    ui,
                    place,
                    Id::new(("subject", subject.number)),
                    &subject.cells,
                    is_hovered,
                )
            };
            let title =
                RichText::new(name.unwrap_or(heading)).size(19.0).color(style::of(ui).accent);
            thumbnails::described(
                ui,
                [title].into_iter().chain(name.map(|_| heading.into())),
                0.0,
                false,
                picture,
            );
            ui.label(rest);
            if let Some(code) = &identity.apgcode {
                let code = shortened(code, MAX_CODE);
                ui.add(Label::new(RichText::new(code).monospace().weak()).wrap().selectable(true))
                    .on_hover_text("Its apgcode");
            }
            sent.extend(buttons(ui, &game, Some(identity)));
            match &identity.census {
                Some(census) => sent.extend(table(ui, census, subject, &game, &mut thumbnails)),
                None if subject.wants_census => drop(ui.label(
                    RichText::new("There is no census, since it was not seen to settle.").weak(),
                )),
                None => {}
            }
            return;
        }
        (Some(Err(cause)), _) => drop(
            ui.label(RichText::new(format!("No answer: {cause}.")).color(style::of(ui).warning)),
        ),
        _ => {}
    }
    sent.extend(buttons(ui, &game, None));
}

fn buttons(ui: &mut Ui, game: &Inputs, identity: Option<&Identity>) -> Option<Command> {
    let is_moving = identity.is_some_and(can_loop);
    let buttons = [
        Some((
            IdentifyCommand::Start.into(),
            icon::ARROWS_CLOCKWISE,
            "Again",
            "Identify the selection or the board as it is now",
        )),
        Some((
            IdentifyCommand::TakeCensus.into(),
            icon::LIST_NUMBERS,
            "Census",
            "Run the whole board until it settles, and count what is left",
        )),
        is_moving.then_some((
            IdentifyCommand::ExportLoop.into(),
            icon::REPEAT,
            "Looping GIF",
            "Save exactly one period",
        )),
    ];
    let census = Analysis::new(Snapshot::empty(game.board.universe().rule()), Options::default())
        .with_census();
    let no_census = census.err().map(|limit| format!("Not here: {limit}"));
    let clicked = |ui: &mut Ui| {
        let mut show = |(command, symbol, name, tooltip): (Command, &str, &str, &str)| {
            let why_not = no_census.as_deref().filter(|_| command == IdentifyCommand::TakeCensus);
            widgets::unless(ui, why_not, |ui| ui.button((symbol, name)))
                .on_hover_text(tooltip)
                .clicked()
                .then_some(command)
        };
        buttons.into_iter().flatten().map(&mut show).fold(None, Option::or)
    };
    ui.horizontal_wrapped(clicked).inner
}

fn table(
    ui: &mut Ui,
    census: &Census,
    subject: &Subject,
    game: &Inputs,
    thumbnails: &mut Thumbnails,
) -> Option<Command> {
    let total: usize = census.species.iter().map(|species| species.places.len()).sum();
    widgets::section(
        ui,
        &format!("Census: {} object{}", grouped(total as u64), if total == 1 { "" } else { "s" }),
    );
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut clicked = None;
    for (index, species) in census.species.iter().enumerate() {
        let picture = |ui: &mut Ui, place, is_hovered| {
            let id = Id::new(("species", subject.number, index));
            thumbnails.show(ui, place, id, &species.specimen, is_hovered);
        };
        let (name, code) = description::species(species);
        let lines = [
            RichText::new(format!("{} × {name}", grouped(species.places.len() as u64))).size(15.0),
            RichText::new(shortened(code, MAX_LISTED_CODE)).small().weak(),
        ];
        let is_marked = game.identification.marked.as_ref() == Some(&species.apgcode);
        if thumbnails::described(ui, lines, 0.0, is_marked, picture)
            .on_hover_text("Show them on the board")
            .clicked()
        {
            clicked = Some(IdentifyCommand::ShowSpecies(species.apgcode.clone()).into());
        }
    }
    clicked
}

/// Rings the objects of the census's species that the player has picked.
pub fn mark_species(InRef(ctx): InRef<egui::Context>, game: Inputs) {
    let overlay = Overlay::new(ctx, &game);
    game.identification.shown(&game.board).iter().for_each(|&place| overlay.ring(place));
}
