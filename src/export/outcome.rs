//! Telling the player what became of a film, and offering a smaller copy of one that is too large.

use std::{io::ErrorKind, sync::Mutex};

use anyhow::{Error, Result};
use lifelapse_files::SavedFilm;
use lifelapse_film::{FileSize, FilmError, Reel, Report};

use super::ExportCommand;
use crate::{platform::locked, toasts::Toasts};

/// The largest file that chat programs usually take, in millions of bytes.
pub const SENDABLE_MEGABYTES: f64 = 10.0;

/// A second reel of one of E's films, which is kept in case the player asks for a smaller copy.
pub struct Spare {
    pub name: String,
    /// The words of the toast that offers the copy, once there is one.
    offer: String,
    /// The lock is there only because a resource must be shareable between threads.
    reel: Mutex<Option<Reel>>,
}

impl Spare {
    pub fn new(name: &str, reel: Reel) -> Self {
        Self { name: name.into(), offer: String::new(), reel: Mutex::new(Some(reel)) }
    }

    pub fn take_reel(&self) -> Option<Reel> {
        locked(&self.reel).take()
    }

    pub fn is_on_offer(&self, toasts: &Toasts) -> bool {
        toasts.iter().any(|toast| toast.text == self.offer)
    }
}

/// Tells the player how an export ended. Returns `spare` if a smaller copy has been offered.
pub fn tell(
    outcome: Result<Option<(SavedFilm, Report)>>,
    size: FileSize,
    spare: Option<Spare>,
    toasts: &mut Toasts,
) -> Option<Spare> {
    let offer = match outcome {
        Ok(Some((SavedFilm { path, frames_failure }, report))) => {
            toasts.saved(path);
            if let Some(cause) = frames_failure {
                toasts.warn(format!("Its frames were not saved: {cause}."));
            }
            if let (Some(losses), FileSize::AtMost(limit)) = (report.losses(), size) {
                toasts.warn(format!("To keep the video within {limit} MB, {losses}."));
            }
            let megabytes = report.bytes.div_ceil(100_000) as f64 / 10.0;
            (megabytes > SENDABLE_MEGABYTES)
                .then(|| format!("The video is {megabytes} MB, which may be too large to send."))
        }
        Err(error) if spare.is_some() && is_out_of_room(&error) => Some(failure(&error)),
        Err(error) => {
            toasts.warn(failure(&error));
            None
        }
        Ok(None) => {
            toasts.inform("The export was cancelled.");
            None
        }
    };
    let spare = Spare { offer: offer?, ..spare? };
    let button = format!("Make a copy of {SENDABLE_MEGABYTES} MB");
    toasts.offer(spare.offer.clone(), button, ExportCommand::SmallerCopy(spare.name.clone()));
    Some(spare)
}

fn is_out_of_room(error: &Error) -> bool {
    let Some(FilmError::Io(cause)) = error.downcast_ref() else { return false };
    matches!(cause.kind(), ErrorKind::FileTooLarge | ErrorKind::StorageFull)
}

pub fn failure(error: &Error) -> String {
    format!("The video was not saved: {error:#}.")
}
