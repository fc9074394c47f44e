//! A rule prints as text that means the same, and steps.
#![no_main]

use lifelapse_core::{Cell, CellRect, Deadline, Rule, Soup, Speed, Universe, numbers::parse_count};
use lifelapse_fuzz::options;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (parse_count(text), text.parse::<Speed>());
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.to_string().parse(), Ok(rule));
    // At the corner, where joined edges meet.
    let Cell { x, y } = rule.grid().rect().corner();
    let soup = Soup::new(CellRect::around(Cell::new(x, y), 8, 8), 0.5, 0).generate(rule).unwrap();
    let _ = Universe::new(&soup, options()).unwrap().advance(2, Deadline::NEVER);
});
