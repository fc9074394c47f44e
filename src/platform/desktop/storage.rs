//! The settings file and the saved boards, each written wholly or not at all.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{ErrorKind, Read, Write},
    path::PathBuf,
    time::SystemTime,
};

use anyhow::{Context, Result, ensure};
use lifelapse_files::{MAX_INPUT_BYTES, OutputFile, OwnFolder, UserFolders, rename};

use crate::platform::Item;

#[derive(Clone)]
pub struct Storage(UserFolders);

impl Storage {
    /// The user's storage, which is in `LIFELAPSE_HOME` or else in the system's folders for
    /// settings and data.
    pub fn of_user() -> Self {
        Self(UserFolders::find())
    }

    #[cfg(all(test, feature = "game"))]
    pub fn at(home: &std::path::Path) -> Self {
        Self(UserFolders::at(home))
    }

    fn path(&self, item: Item) -> PathBuf {
        match item {
            Item::Settings => self.0.settings.join("settings.toml"),
            Item::File(name) => self.0.data.join(format!("{name}.toml")),
            Item::Board(name) => self.0.data.join("boards").join(format!("{name}.toml")),
        }
    }

    /// The folder of the player's own patterns.
    pub fn library(&self) -> OwnFolder {
        self.0.library()
    }

    /// The folder of the player's own `.rule` files.
    pub fn rules(&self) -> OwnFolder {
        self.0.rules()
    }

    /// Where the item is, for a message.
    pub fn describe(&self, item: Item) -> String {
        self.path(item).display().to_string()
    }

    pub fn holds(&self, item: Item) -> bool {
        self.path(item).exists()
    }

    /// The item's text, or `None` if there is no such item.
    pub fn read(&self, item: Item) -> Result<Option<String>> {
        self.read_start(item, MAX_INPUT_BYTES)
    }

    pub fn read_start(&self, item: Item, most_bytes: u64) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        match File::open(self.path(item)) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            file => file?.take(most_bytes).read_to_end(&mut bytes)?,
        };
        Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    pub fn write(&self, item: Item, text: &str) -> Result<()> {
        let path = self.path(item);
        let write = || {
            ensure!(text.len() as u64 <= MAX_INPUT_BYTES, "it is larger than the limit of 512 MiB");
            path.parent().map(fs::create_dir_all).transpose()?;
            OutputFile::new(&path)?.write(|file| {
                file.write_all(text.as_bytes())?;
                // The time is set by hand, because the system's own stamp is too coarse to order
                // two quick saves.
                let _ = file.set_modified(SystemTime::now());
                Ok(())
            })
        };
        write().with_context(|| {
            format!("cannot write to {}", path.parent().unwrap_or(&path).display())
        })
    }

    /// Removes an item. A failure is ignored, since an item that stays does no harm.
    pub fn remove(&self, item: Item) {
        let _ = fs::remove_file(self.path(item));
    }

    /// Gives the item a name that is never read or written, and returns that.
    pub fn set_aside(&self, item: Item) -> Result<String> {
        let path = self.path(item);
        let mut names =
            (1..).map(|number| path.with_added_extension(format!("unreadable-{number}")));
        let aside = names.find(|name| !name.exists()).context("there is no free name")?;
        rename(&path, &aside)?;
        Ok(aside.display().to_string())
    }

    /// The names of the saved boards, the latest first.
    pub fn boards(&self) -> Vec<String> {
        let mut boards = Vec::new();
        for entry in fs::read_dir(self.0.data.join("boards")).into_iter().flatten().flatten() {
            let (name, time) =
                (entry.file_name(), entry.metadata().and_then(|data| data.modified()));
            let (Some(name), Ok(time)) = (name.to_str(), time) else { continue };
            let board = name.strip_suffix(".toml").filter(|name| !name.starts_with('.'));
            boards.extend(board.map(|name| Reverse((time, name.to_owned()))));
        }
        boards.sort();
        boards.into_iter().map(|Reverse((_, name))| name).collect()
    }
}
