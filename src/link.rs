//! Sharing a board as a link. `docs/web.md` gives the format, which every later release must open.

use std::io::{Read, Write};

use anyhow::{Context, Result, anyhow};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use bevy::prelude::*;
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use lifelapse_core::{Board, Format, Pattern};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::{
    board::{About, LiveBoard},
    camera::{BoardView, Viewpoint},
    command::Command,
    editing::Copied,
    files::{FileWork, Opened},
    library,
    platform::{self, OwnFolder},
    settings::Settings,
    simulation::SimulationTimer,
    speed::Speed,
    storage::Autosave,
    toasts::Toasts,
};

const BOARD: &str = "#v1=";
const NAME: &str = "#pattern=";

/// The longest fragment that is made. Programs that pass links on cut off longer ones.
const MAX_CHARACTERS: usize = 16_000;

/// The most text that a link holds, and the most cells that are tried as RLE.
const MAX_TEXT_BYTES: u64 = 4 << 20;
const MAX_RLE_POPULATION: u128 = 1 << 20;

pub fn plugin(app: &mut App) {
    app.add_observer(copy).add_observer(open);
}

/// Asks for the board of a link, or of its fragment.
#[derive(Event)]
pub struct OpenLink {
    pub text: String,
    /// Whether the board may start running. One that interrupts a game does not.
    pub may_run: bool,
}

/// Whether pasted `text` is meant as a link: one word, with one of our fragments.
pub fn is_link(text: &str) -> bool {
    !text.trim().contains(char::is_whitespace)
        && [BOARD, NAME].iter().any(|start| text.contains(start))
}

#[derive(Serialize, Deserialize)]
struct Shared {
    speed: f64,
    paused: bool,
    cells: String,
    view: Viewpoint,
}

impl Shared {
    /// `None` if it is too big.
    fn to_fragment(&self) -> Option<String> {
        let text = toml_edit::ser::to_string(self)
            .ok()
            .filter(|text| text.len() as u64 <= MAX_TEXT_BYTES)?;
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
        packer.write_all(text.as_bytes()).ok()?;
        Some(format!("{BOARD}{}", URL_SAFE_NO_PAD.encode(packer.finish().ok()?)))
            .filter(|link| link.len() <= MAX_CHARACTERS)
    }

    fn parse(code: &str) -> Option<Self> {
        let (packed, mut text) = (URL_SAFE_NO_PAD.decode(code).ok()?, String::new());
        let mut unpacker = ZlibDecoder::new(&packed[..]).take(MAX_TEXT_BYTES + 1);
        unpacker.read_to_string(&mut text).ok().filter(|&bytes| bytes as u64 <= MAX_TEXT_BYTES)?;
        toml_edit::de::from_str(&text).ok()
    }
}

fn copy(
    command: On<Command>,
    mut board: ResMut<LiveBoard>,
    (view, timer): (Res<BoardView>, Res<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    if *command != Command::CopyLink {
        return;
    }
    board.stay(&mut toasts);
    // Long comments would crowd out the cells.
    let mut pattern = board.pattern();
    pattern.comments.clear();
    let format = Format::suited_to(&pattern.snapshot);
    let is_worth_trying =
        format != Format::RLE || pattern.snapshot.population() <= MAX_RLE_POPULATION;
    let cells = is_worth_trying.then(|| pattern.to_text(format).ok()).flatten();
    let shared = cells.map(|cells| Shared {
        speed: timer.speed.per_second(),
        paused: timer.paused,
        cells,
        view: view.viewpoint,
    });
    match shared.and_then(|shared| shared.to_fragment()) {
        Some(fragment) => {
            commands.trigger(Copied(platform::link_base() + &fragment));
            toasts.inform("Copied a link to this board.");
        }
        None => toasts.offer(
            "This board is too big for a link.".into(),
            "Save it as a file".into(),
            Command::Save,
        ),
    }
}

fn open(
    asked: On<OpenLink>,
    (settings, autosave): (Res<Settings>, Res<Autosave>),
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    let (text, may_run, settings, folder) =
        (asked.text.clone(), asked.may_run, *settings, autosave.storage.library());
    let load = move || {
        let mut opened = read(&text, &settings, &folder).context("the link cannot be opened")?;
        opened.then.retain(|&command| may_run || command != Command::TogglePause);
        Ok(opened)
    };
    files.open(load, &mut toasts);
}

fn read(link: &str, settings: &Settings, folder: &OwnFolder) -> Result<Opened> {
    let opened = |pattern: Pattern, greeting: String, then| {
        let about = About::of(&pattern);
        Ok(Opened {
            about,
            board: Board::new(pattern.snapshot, settings.options())?,
            greeting,
            warnings: Vec::new(),
            then,
            saved_as: None,
        })
    };
    if let Some((_, name)) = link.trim().split_once(NAME) {
        let name: String = percent_decode_str(name).decode_utf8_lossy().into();
        if Pattern::is_apgcode(&name) {
            let greeting = format!("Opened {name:.60}.");
            return opened(
                Pattern::read(name.as_bytes(), None)?,
                greeting,
                vec![Command::Fit, Command::TogglePause],
            );
        }
        let hint = || {
            library::suggestion(&name, folder)
                .map(|near| format!(", but it has {near}"))
                .unwrap_or_default()
        };
        let entry = library::named(&name, folder)
            .ok_or_else(|| anyhow!("the library has no \"{name:.60}\"{}", hint()))?;
        return entry.opened(settings);
    }
    // A sentence's punctuation often comes along with a link.
    let code =
        link.split_once(BOARD).map(|(_, code)| code.trim().trim_end_matches(['.', ',', ')', '>']));
    let shared = code.and_then(Shared::parse).context("it is damaged or cut short")?;
    let speed = shared.speed.to_string().parse().unwrap_or(Speed::NORMAL);
    let then = [Command::LookAt(shared.view), Command::SetSpeed(speed)]
        .into_iter()
        .chain((!shared.paused).then_some(Command::TogglePause));
    opened(
        Pattern::read(shared.cells.as_bytes(), None)?,
        "Opened a shared board.".into(),
        then.collect(),
    )
}
