//! Surprise me: a symmetric soup or a showpiece, running, in a theme to suit.

use anyhow::{Context, Result};
use bevy::prelude::*;
use lifelapse_core::{About, Cell, Rule, Speed, Symmetry, soup_spec::SoupSpec};
use lifelapse_files::library;
use lifelapse_film::Theme;
use rand::seq::IndexedRandom;

use crate::{
    board::timer::TimeCommand,
    command::{AddBindings, Group, Shortcut, bind, handled_by},
    files::{FileWork, Opened},
    open_boards::SettingsCommand,
    platform::new_seed,
    settings::Settings,
    toasts::Toasts,
    view::ViewCommand,
};

/// Names in the library, each with its theme.
const SHOWPIECES: [(&str, &str); 10] = [
    ("Gosper glider gun", "neon"),
    ("Bi-gun", "blueprint"),
    ("Max", "meadow"),
    ("Acorn", "meadow"),
    ("Space rake", "neon"),
    ("Pufferfish", "aurora"),
    ("Noah's ark", "ember"),
    ("Gabriel's p138", "ember"),
    ("Achim's p144", "neon"),
    ("Sir Robin", "blueprint"),
];

const SOUPS: [(Symmetry, &str, &str); 5] = [
    (Symmetry::Kaleidoscope, "A kaleidoscope", "neon"),
    (Symmetry::Kaleidoscope, "A kaleidoscope", "ember"),
    (Symmetry::Kaleidoscope, "A kaleidoscope", "blueprint"),
    (Symmetry::QuarterTurn, "A pinwheel", "aurora"),
    (Symmetry::BothMirrors, "An ink blot", "meadow"),
];

/// The width and height of a surprise's soup, in cells.
const SOUP_SIDE: u32 = 97;

pub fn plugin(app: &mut App) {
    let key = bind(Surprise, &[Shortcut::Shift(&Shortcut::Letter('r'))], "Surprise me");
    app.add_bindings(Group::Playing, [key]);
}

/// Open a symmetric soup or a showpiece, in a theme to suit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surprise;

handled_by!(Surprise, surprise);

/// Soups and showpieces take turns, so that no two in a row are alike.
fn surprise(
    _: In<Surprise>,
    settings: Res<Settings>,
    (mut files, mut toasts): (ResMut<FileWork>, ResMut<Toasts>),
    mut was_soup: Local<bool>,
) {
    *was_soup ^= true;
    let (is_soup, settings) = (*was_soup, *settings);
    let load = move || {
        let (mut opened, theme) = if is_soup { soup(&settings)? } else { showpiece(&settings)? };
        opened.then.extend(Theme::named(theme).map(|it| SettingsCommand::BorrowTheme(it).into()));
        Ok(opened)
    };
    files.open(load, &mut toasts);
}

fn showpiece(settings: &Settings) -> Result<(Opened, &'static str)> {
    let &(name, theme) = SHOWPIECES.choose(&mut rand::rng()).context("there are no showpieces")?;
    let entry =
        library::built_in().find(|entry| entry.name == name).context("it is not in the library")?;
    Ok((Opened::of_entry(&entry, settings)?, theme))
}

fn soup(settings: &Settings) -> Result<(Opened, &'static str)> {
    let &(symmetry, name, theme) = SOUPS.choose(&mut rand::rng()).context("there are no soups")?;
    let spec = SoupSpec { size: [SOUP_SIDE; 2], density: 0.4, seed: new_seed(), symmetry };
    let opened = Opened {
        about: About::of_soup(spec),
        message: format!("{name}: random cells, with a symmetry that the rules can never break."),
        then: vec![
            ViewCommand::Fit.into(),
            TimeCommand::SetSpeed(Speed::NORMAL).into(),
            TimeCommand::TogglePause.into(),
        ],
        ..Opened::of(spec.generate(Cell::default(), Rule::LIFE)?.into(), name, settings)?
    };
    Ok((opened, theme))
}

#[cfg(test)]
#[test]
fn every_surprise_is_in_the_library_and_has_a_theme() {
    for (name, theme) in SHOWPIECES {
        assert!(
            library::built_in().any(|entry| entry.name == name) && Theme::named(theme).is_some(),
            "{name}"
        );
    }
    assert!(SOUPS.iter().all(|soup| Theme::named(soup.2).is_some()));
}
