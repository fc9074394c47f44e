//! A saved board that opens can be saved again, rewound, edited and stepped.
#![no_main]

use lifelapse_core::{Cell, Deadline, Edit};
use lifelapse_fuzz::{
    is_small, options,
    saved_board::{BoardToSave, Heading, LoadedBoard, MAX_CELLS_BYTES},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Heading::parse(text);
    let Ok(LoadedBoard { mut board, about, viewpoint, speed, is_edited }) =
        LoadedBoard::parse(text, options())
    else {
        return;
    };
    let (present, first) = (board.universe().snapshot(), board.timeline().first());
    if !is_small(&present) || board.timeline().populations().any(|(_, cells)| cells > 2000) {
        return;
    }
    let (saved, _) = BoardToSave::of(&board, &about, viewpoint, speed, is_edited, MAX_CELLS_BYTES)
        .to_text(options(), Deadline::NEVER)
        .unwrap();
    let again = LoadedBoard::parse(&saved, options()).unwrap().board;
    assert_eq!((again.universe().snapshot(), again.timeline().first()), (present, first));

    for generation in [first, board.timeline().last(), first.saturating_add(3)] {
        board.seek(generation);
        let _ = board.travel(Deadline::NEVER);
        assert!(board.timeline().forgotten().all(|gap| first < gap.start));
    }
    let _ = board.edit(vec![Edit::Draw(vec![Cell::default()], 1)]);
    let _ = board.advance(2, Deadline::NEVER);
    while board.undo() {
        let _ = board.travel(Deadline::NEVER);
    }
});
