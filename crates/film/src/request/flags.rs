//! Parsers for the values of a [`FilmRequest`](super::FilmRequest)'s command-line flags.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
pub use lifelapse_core::numbers::{parse_count, parse_size};
use lifelapse_core::{Cell, CellRect};

use crate::{Camera, Colour, Colours, Theme};

pub fn cameras() -> impl TypedValueParser<Value = Camera> {
    let fit = PossibleValue::new("fit").help("One view of the whole run");
    let follow = PossibleValue::new("follow").help("Move and zoom with the pattern");
    let tour = PossibleValue::new("tour").help("Play the pattern's tour, with its captions");
    PossibleValuesParser::new([fit, follow, tour]).try_map(|name| name.parse::<Camera>())
}

pub fn themes() -> PossibleValuesParser {
    Theme::ALL.iter().map(|theme| PossibleValue::new(theme.name).help(theme.description)).into()
}

pub fn parse_positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().or_else(|| parse_count(text).ok().map(|count| count as f64));
    number.filter(|&number| super::is_positive(number)).ok_or("expected a number above 0")
}

pub fn parse_colours(text: &str) -> Result<Colours, &'static str> {
    let parse = |colour: &str| Colour::try_from(colour.to_owned());
    let colours: Vec<_> = text.split(',').map(parse).collect::<Result<_, _>>()?;
    let [alive, old, fading, dead] = colours[..] else {
        return Err("expected four colours, with commas between");
    };
    Ok(Colours { alive: alive.0, old: old.0, fading: fading.0, dead: dead.0 })
}

pub fn parse_view(text: &str) -> Result<CellRect, &'static str> {
    let numbers: Option<Vec<i64>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let Some(&[x, y, width @ (1..), height @ (1..)]) = numbers.as_deref() else {
        return Err("expected a left, a top, a width and a height in cells, such as -20,-10,40,20");
    };
    let rect = CellRect::spanning(Cell::new(x, y), Cell::new(x, y).offset(width - 1, height - 1));
    rect.intersection(CellRect::WORLD)
        .filter(|&inside| inside == rect)
        .ok_or("that reaches beyond the universe, 2^61 cells from the centre")
}
