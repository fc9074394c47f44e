//! A duel that is read is legal, can be written and read again, and gives the computer a legal move.
#![no_main]

use lifelapse_duel::{Duel, LINK, Level, Search};
use lifelapse_fuzz::fragment;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut duel) = toml_edit::de::from_str::<Duel>(text) else { return };
    let link = fragment::pack(LINK, &duel).unwrap();
    assert_eq!(fragment::unpack::<Duel>(&link[LINK.len()..]).unwrap(), duel);
    if let Ok(search) = Search::new(duel.position(), Level::Medium, 0) {
        duel.play(search.finish()).unwrap();
    }
});
