//! Whatever is read can be stepped, and comes back the same from each format that holds it.
#![no_main]

use lifelapse_core::{Deadline, Format, Pattern, Universe};
use lifelapse_fuzz::{is_small, options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pattern) = Pattern::read(bytes, None) else { return };
    let cells = &pattern.snapshot;
    assert_eq!(cells.bounds().is_none(), cells.population() == 0);
    if !is_small(cells) {
        return;
    }
    for name in ["a.rle", "a.mc"] {
        let text = pattern.to_text(Format::for_file_name(name).unwrap()).unwrap();
        assert_eq!(Pattern::read(text.as_bytes(), None).unwrap().snapshot, *cells, "{text}");
    }
    if let Ok(mut universe) = Universe::new(cells, options()) {
        let _ = universe.advance(2, Deadline::NEVER);
        assert_eq!(universe.snapshot().population(), universe.population());
    }
});
