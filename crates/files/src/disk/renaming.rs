//! Renaming finished files, with retries on Windows.
//!
//! There a virus scanner or an indexer opens each new file for a moment, and until it closes the
//! file, neither the file nor its folder can be renamed or replaced.

use std::{fs, io, path::Path, thread, time::Duration};

use tempfile::{NamedTempFile, PersistError};

/// Each pause between retries is twice as long as the one before, and together they take five
/// seconds.
const FIRST_PAUSE: Duration = Duration::from_millis(10);
const PAUSES: u32 = 9;

/// Renames a file or a folder. On Windows it retries for five seconds while another program has it
/// open.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// Renames a temporary file to `path`, replacing any file that is there.
pub(super) fn persist(file: &mut Option<NamedTempFile>, path: &Path) -> io::Result<()> {
    persist_by(file, |file| file.persist(path))
}

/// Renames a temporary file to `path`, and fails if that name is taken.
pub(super) fn persist_new(file: &mut Option<NamedTempFile>, path: &Path) -> io::Result<()> {
    persist_by(file, |file| file.persist_noclobber(path))
}

/// Takes the file out of `place` to persist it, and puts it back if that fails, so that the caller
/// can try another name.
fn persist_by(
    place: &mut Option<NamedTempFile>,
    persist: impl Fn(NamedTempFile) -> Result<fs::File, PersistError>,
) -> io::Result<()> {
    patiently(|| {
        place.take().map(&persist).transpose().map(drop).map_err(|failure| {
            *place = Some(failure.file);
            failure.error
        })
    })
}

fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for doublings in 0..PAUSES {
        match attempt() {
            // These are the Windows codes for access denied, a sharing violation and a lock
            // violation.
            Err(error) if cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33)) => {
                thread::sleep(FIRST_PAUSE * (1 << doublings));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(all(test, windows))]
#[test]
fn a_file_that_a_scanner_holds_is_replaced_once_it_lets_go() {
    use std::{io::Write, os::windows::fs::OpenOptionsExt};

    let folder = tempfile::TempDir::new().unwrap();
    let (path, other) = (folder.path().join("board"), folder.path().join("other"));
    [&path, &other].into_iter().for_each(|path| fs::write(path, "old").unwrap());
    let scanner = fs::File::options().read(true).share_mode(1).open(&path).unwrap();
    assert!(fs::rename(&other, &path).is_err());

    thread::spawn(move || {
        thread::sleep(Duration::from_millis(300));
        drop(scanner);
    });
    super::OutputFile::new(&path).unwrap().write(|file| Ok(file.write_all(b"new")?)).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}
