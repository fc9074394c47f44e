//! One file that holds all that the player has made.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{
    fs,
    io::{Cursor, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    files::drop_file,
    player::{Player, at, list, new_home},
    storage::{finish_saving, home_of_format, settings, show_recent},
};
use crate::{
    platform::Storage, puzzles::records::Records, search::collections::Collections,
    storage::Contents,
};

#[test]
fn a_backup_adds_everything_to_another_machine_and_replaces_nothing() {
    let home = home_of_format(1);
    fs::create_dir(home.path().join("library")).unwrap();
    fs::write(home.path().join("library/mine.rle"), "#N From the first\n3o!").unwrap();
    let mut first = Player::returning(home);
    // This edit has not been saved yet when the backup is asked for.
    first.click(at(3, 3));
    first.open_page("Files");
    first.press("Back up everything");
    let backup = fs::read(&first.saved_files()[0]).unwrap();
    let (cells, chosen, first_home) = (first.cells(), settings(&first), first.quit());

    let home = new_home();
    fs::create_dir(home.path().join("library")).unwrap();
    fs::write(home.path().join("library/mine.rle"), "#N From the second\n4o!").unwrap();
    let mut second = Player::opening_in(home, "#N Here\n2o$2o!");
    for added in ["1 board under Recent, and 1 file", "0 boards under Recent, and 0 files"] {
        drop_file(&mut second, "backup.zip", &backup);
        assert!(second.last_toast().contains(added), "{}", second.last_toast());
        finish_saving(&mut second);
    }
    assert_eq!((second.cells().len(), settings(&second).look()), (4, chosen.look()));
    let library = list(&second.home.path().join("library"));
    assert_eq!(
        Vec::from_iter(library.iter().map(|file| fs::read_to_string(file).unwrap())),
        ["#N From the first\n3o!", "#N From the second\n4o!"]
    );
    let [there, here] = [&first_home, &second.home].map(|home| Storage::at(home.path()));
    assert_eq!(Collections::load(&here).unwrap().0.0, Collections::load(&there).unwrap().0.0);
    assert!(Records::load(&here).unwrap().0 == Records::load(&there).unwrap().0);

    show_recent(&mut second);
    second.await_words("Glider");
    second.press("Glider");
    second.saved_files();
    assert_eq!(second.cells(), cells);
}

#[test]
fn a_bad_file_in_a_backup_costs_only_itself() {
    let backup = |format: u32| {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in [
            ("lifelapse-backup.toml", &*format!("format = {format}")),
            ("library/../outside.rle", "o!"),
            ("boards/damaged.toml", "[cells"),
            ("library/good.rle", "3o!"),
        ] {
            archive.start_file(name, SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    let mut player = Player::cleared();
    let [outside, good] = ["outside.rle", "library/good.rle"].map(|it| player.home.path().join(it));
    drop_file(&mut player, "later.zip", backup(99));
    assert!(player.last_toast().to_lowercase().contains("nothing was restored") && !good.exists());
    drop_file(&mut player, "backup.zip", backup(1));
    assert!(player.last_toast().starts_with("2 files of the backup could not be restored"));
    assert!(good.exists() && !outside.exists());
}
