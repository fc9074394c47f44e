//! Short messages about what happened. They are logged too.

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;

use crate::{
    command::Command,
    pace::{AddWork, SHORT_SLEEP},
    schedule::Stage,
};

const MAX_TOASTS: usize = 4;

/// The button that returns to the puzzle or the duel which was open when the game was closed.
pub const CARRY_ON: &str = "Carry on with it";

pub fn plugin(app: &mut App) {
    app.init_resource::<Toasts>().add_systems(PreUpdate, expire.in_set(Stage::Begin));
    app.init_resource::<LongWork>();
    app.add_work(|toasts: &Toasts| toasts.first().map(|_| SHORT_SLEEP));
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tone {
    Information,
    Warning,
    /// This file was saved.
    Saved(PathBuf),
    /// A warning, with a button that puts it right.
    Offer(String, Command),
    /// Good news, with a button that shows it.
    News(String, Command),
    /// Things that can be made of the board, which share one toast.
    Suggestions(Vec<Suggestion>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub sentence: &'static str,
    pub button: &'static str,
    pub command: Command,
}

impl Tone {
    /// The words of each button, with its command.
    pub fn buttons(&self) -> Vec<(&str, &Command)> {
        match self {
            Self::Offer(words, command) | Self::News(words, command) => vec![(words, command)],
            Self::Suggestions(all) => all.iter().map(|it| (it.button, &it.command)).collect(),
            Self::Information | Self::Warning | Self::Saved(_) => Vec::new(),
        }
    }
}

/// A feature's long work, which is shown with the toasts for as long as the feature keeps it here.
#[derive(Resource, Default)]
pub struct LongWork(pub Option<Underway>);

pub struct Underway {
    pub words: &'static str,
    /// The share of the work that is done, from 0 to 1.
    pub share: f32,
    pub cancel: Command,
}

pub struct Toast {
    pub text: String,
    pub tone: Tone,
    /// Whether the toast has been shown over the board.
    pub is_seen: bool,
    remaining: Duration,
}

/// The toasts that are showing, with the oldest first.
#[derive(Resource, Default, Deref)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn inform(&mut self, text: impl Into<String>) {
        self.push(text.into(), Tone::Information, 5);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.push(text.into(), Tone::Warning, 15);
    }

    pub fn warn_all(&mut self, texts: impl IntoIterator<Item = String>) {
        texts.into_iter().for_each(|text| self.warn(text));
    }

    /// Shows an error as a warning. The error's own words must say what was being done.
    pub fn report(&mut self, error: &anyhow::Error) {
        self.warn(format!("Sorry, {error:#}."));
    }

    pub fn offer(&mut self, text: String, button: String, command: impl Into<Command>) {
        self.push(text, Tone::Offer(button, command.into()), 30);
    }

    pub fn announce(&mut self, text: String, button: String, command: impl Into<Command>) {
        self.push(text, Tone::News(button, command.into()), 12);
    }

    /// Adds a suggestion to those that are showing, in place of any with the same button.
    pub fn suggest(&mut self, suggestion: Suggestion) {
        let mut all = self.withdraw_suggestions();
        all.retain(|other| other.button != suggestion.button);
        all.push(suggestion);
        all.sort_by_key(|it| it.button);
        let text = Vec::from_iter(all.iter().map(|it| it.sentence)).join(" ");
        self.push(text, Tone::Suggestions(all), 30);
    }

    pub fn withdraw_suggestions(&mut self) -> Vec<Suggestion> {
        let toast = self.0.extract_if(.., |it| matches!(it.tone, Tone::Suggestions(_))).next();
        match toast.map(|toast| toast.tone) {
            Some(Tone::Suggestions(all)) => all,
            _ => Vec::new(),
        }
    }

    pub fn saved(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or_default().display();
        self.push(format!("Saved {name}."), Tone::Saved(path), 15);
    }

    pub fn dismiss(&mut self, text: &str) {
        self.0.retain(|toast| toast.text != text);
    }

    /// Takes away each toast that has a button with these words.
    pub fn withdraw(&mut self, words: &str) {
        self.0.retain(|toast| toast.tone.buttons().iter().all(|button| button.0 != words));
    }

    /// Takes away every toast that is not a warning.
    #[cfg(target_family = "wasm")]
    pub fn keep_only_warnings(&mut self) {
        self.0.retain(|toast| toast.tone == Tone::Warning);
    }

    pub fn mark_all_seen(&mut self) {
        self.0.iter_mut().for_each(|toast| toast.is_seen = true);
    }

    fn push(&mut self, text: String, tone: Tone, seconds: u64) {
        match &tone {
            Tone::Information | Tone::News(..) | Tone::Suggestions(_) => info!("{text}"),
            Tone::Warning | Tone::Offer(..) => warn!("{text}"),
            Tone::Saved(path) => info!("Saved {}", path.display()),
        }
        self.dismiss(&text);
        if self.0.len() == MAX_TOASTS {
            self.0.remove(0);
        }
        self.0.push(Toast { text, tone, is_seen: false, remaining: Duration::from_secs(seconds) });
    }
}

fn expire(mut toasts: ResMut<Toasts>, time: Res<Time<Real>>) {
    toasts.0.retain_mut(|toast| {
        toast.remaining = toast.remaining.saturating_sub(time.delta());
        !toast.remaining.is_zero()
    });
}
