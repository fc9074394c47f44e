//! Where the user's settings, data and videos are kept.

use std::{
    env,
    path::{Path, PathBuf},
};

use directories::{ProjectDirs, UserDirs};

use super::Disk;
use crate::OwnFolder;

/// The folders in which Lifelapse stores things for one user.
#[derive(Clone, Debug)]
pub struct UserFolders {
    /// The folder that holds the settings file.
    pub settings: PathBuf,
    /// The folder that holds everything else, such as saved boards and the user's own library.
    pub data: PathBuf,
}

impl UserFolders {
    /// Uses `LIFELAPSE_HOME` if it is set, and otherwise the system's folders for settings and data.
    pub fn find() -> Self {
        let home = env::var_os("LIFELAPSE_HOME").filter(|home| !home.is_empty());
        match (home, ProjectDirs::from("", "", "Lifelapse")) {
            (None, Some(dirs)) => {
                Self { settings: dirs.config_dir().into(), data: dirs.data_dir().into() }
            }
            (home, _) => Self::at(Path::new(&home.unwrap_or(".lifelapse".into()))),
        }
    }

    /// Keeps everything in the one folder `home`.
    pub fn at(home: &Path) -> Self {
        Self { settings: home.into(), data: home.into() }
    }

    /// Returns the folder of the user's own patterns.
    pub fn library(&self) -> OwnFolder {
        OwnFolder::new(&Disk, self.data.join("library"))
    }

    /// Returns the folder of the user's own `.rule` files.
    pub fn rules(&self) -> OwnFolder {
        self.library().beside("rules")
    }
}

/// Returns the user's Videos folder, or the current folder if there is none.
pub fn default_video_folder() -> PathBuf {
    let videos = UserDirs::new().and_then(|dirs| dirs.video_dir().map(Path::to_owned));
    videos.filter(|folder| folder.is_dir()).unwrap_or_else(|| ".".into())
}
