//! Saving the population plot's figures.

use std::io::Write;

use anyhow::Result;
use bevy::prelude::*;

use crate::{
    board::LiveBoard, command::handled_by, files::OutputDir, platform::FilmFiles, toasts::Toasts,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExportPopulations;

handled_by!(ExportPopulations, export);

fn export(
    _: In<ExportPopulations>,
    board: Res<LiveBoard>,
    folder: Res<OutputDir>,
    mut toasts: ResMut<Toasts>,
) {
    let save = || -> Result<_> {
        let row = |(generation, population)| format!("{generation},{population}\n");
        let rows: String = board.timeline().populations().map(row).collect();
        let name = jiff::Zoned::now().strftime("population-%Y-%m-%d-%H%M%S").to_string();
        let mut files = FilmFiles::new(&folder.0, name)?;
        files.file("csv")?.write_all(format!("generation,population\n{rows}").as_bytes())?;
        files.publish().map(|saved| saved.path)
    };
    match save() {
        Ok(path) => toasts.saved(path),
        Err(error) => toasts.warn(format!("The figures were not saved: {error:#}.")),
    }
}
