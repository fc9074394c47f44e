//! Finding the folders in which an installed Golly keeps its rules and its patterns.

use std::{env, fs, path::PathBuf, sync::LazyLock};

use directories::BaseDirs;

/// Returns those of Golly's rule folders that exist: first the user's own, and then those that were
/// installed with it.
pub fn golly_rule_folders() -> Vec<PathBuf> {
    folders_called("Rules")
}

/// Returns the folders of this name that exist in Golly's folders, in the same order.
pub(super) fn folders_called(name: &str) -> Vec<PathBuf> {
    // Searching lists several large folders, and a program may name a table at every step.
    static CANDIDATES: LazyLock<Vec<PathBuf>> = LazyLock::new(candidates);
    CANDIDATES.iter().map(|golly| golly.join(name)).filter(|folder| folder.is_dir()).collect()
}

fn candidates() -> Vec<PathBuf> {
    let dirs = BaseDirs::new();
    let own = dirs
        .iter()
        .flat_map(|dirs| [dirs.home_dir().join(".golly"), dirs.data_dir().join("Golly")]);
    let places = ["/usr/local/share", "/usr/share", "/opt", "/Applications"].map(PathBuf::from);
    let places = places.into_iter().chain(env::var_os("ProgramFiles").map(PathBuf::from));
    // Golly's archives unpack to a folder with a name such as `golly-4.3-mac`.
    let is_golly = |entry: &fs::DirEntry| {
        entry.file_name().to_ascii_lowercase().as_encoded_bytes().starts_with(b"golly")
    };
    let entries = places.filter_map(|place| fs::read_dir(place).ok()).flatten().flatten();
    let installed = entries.filter(is_golly).map(|entry| entry.path());
    own.chain(installed).collect()
}
