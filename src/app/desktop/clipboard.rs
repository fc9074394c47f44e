//! The system's clipboard. Text is pasted through egui's, and on Wayland copied through it too,
//! since that works with any compositor.

use std::io::Cursor;

use anyhow::{Context, Result};
use arboard::{Clipboard, ImageData};
use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use image::{ImageFormat, RgbaImage};
use lifelapse_film::Frame;

use crate::{
    command::{ClipboardCommand, Perform},
    editing::EditCommand,
    files::{FileCommand, ReadPasted},
    platform,
    toasts::Toasts,
};

/// A connection to the clipboard that bypasses egui, so that a refusal is reported. It is kept
/// open, because on X11 copied data lasts only as long as the connection does.
#[derive(Default)]
pub struct Direct(Option<Clipboard>);

impl Direct {
    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let clipboard = self.0.take().map_or_else(Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }

    fn copy(&mut self, frame: &Frame) -> Result<()> {
        let [width, height] = frame.size().map(|side| side as usize);
        let bytes =
            frame.pixels().iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        Ok(self.clipboard()?.set_image(ImageData { width, height, bytes })?)
    }

    /// Returns the clipboard's picture as a BMP file, which is the quickest format to write.
    fn paste(&mut self) -> Result<Vec<u8>> {
        let ImageData { width, height, bytes } = self.clipboard()?.get_image()?;
        let picture = RgbaImage::from_raw(width.try_into()?, height.try_into()?, bytes.into())
            .context("it is cut short")?;
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, ImageFormat::Bmp)?;
        Ok(file.into_inner())
    }
}

pub fn on_command(
    command: On<ClipboardCommand>,
    (mut texts, mut direct): (ResMut<EguiClipboard>, Local<Direct>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    match &*command {
        ClipboardCommand::SetText { text, news } | ClipboardCommand::Share { link: text, news } => {
            let copied = if platform::is_on_wayland() {
                // Wayland has no way to report a refusal.
                texts.set_text(text);
                Ok(())
            } else {
                direct.clipboard().and_then(|clipboard| Ok(clipboard.set_text(text)?))
            };
            commands.perform(EditCommand::ClipboardAnswered(copied.is_ok()));
            match copied {
                Ok(()) => toasts.inform(news),
                Err(error) => toasts.report(&error.context("nothing was copied")),
            }
        }
        ClipboardCommand::SetPicture(frame) => match direct.copy(frame) {
            Ok(()) => toasts.inform("Copied the picture."),
            Err(error) => toasts.report(&error.context("the picture was not copied")),
        },
        ClipboardCommand::Paste => {
            let text = texts.get_text().unwrap_or_default();
            match text.trim().is_empty().then(|| direct.paste()) {
                Some(Ok(file)) => commands
                    .perform(FileCommand::OpenBytes("the pasted picture".into(), file.into())),
                _ => commands.perform(ReadPasted(text)),
            }
        }
    }
}
