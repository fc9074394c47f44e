//! Any script can be played, and comes back the same from a saved board.
#![no_main]

use lifelapse_core::{Commentary, Rule, Snapshot, Universe};
use lifelapse_fuzz::options;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(commentary) = Commentary::from_stored(text) else { return };
    let universe = Universe::new(&Snapshot::empty(Rule::LIFE), options()).unwrap();
    for share in [0.0, 0.4, 1.0] {
        let Some(showing) = commentary.showing(share * commentary.duration()) else { continue };
        assert!(showing.sight.zoom.is_finite() && showing.sight.zoom > 0.0);
        for annotation in &commentary.annotations {
            annotation.appearance(showing.sight.zoom, showing.generation);
            annotation.text(&universe);
        }
    }
    let moved = commentary.moved([3, -1]);
    let again = Commentary::from_stored(&moved.to_stored()).unwrap();
    assert_eq!(again.annotations.len(), moved.annotations.len());
});
