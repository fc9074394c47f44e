//! The fields in which a board is named and described.

use bevy_egui::egui::{Button, Id, Key, RichText, TextEdit, Ui, vec2};

use crate::{command::Command, files::recent::RecentCommand};

/// Only this much of a board's comments is shown, because laying out more would slow every frame.
/// Saving keeps it all.
pub const MAX_CHARACTERS: usize = 20_000;

/// The name and comments as typed so far. They stay in egui's memory for as long as the fields are
/// open.
#[derive(Clone)]
pub struct Notes {
    name: String,
    comments: String,
    is_new: bool,
}

impl Notes {
    pub fn open(ui: &Ui, id: Id, name: Option<&str>, comments: &[String]) {
        let notes = Self {
            name: name.unwrap_or_default().into(),
            comments: comments.join("\n"),
            is_new: true,
        };
        ui.data_mut(|data| data.insert_temp(id, notes));
    }

    pub fn is_open(ui: &Ui, id: Id) -> bool {
        ui.data(|data| data.get_temp::<Self>(id)).is_some()
    }

    /// Shows the fields if they are open. `stored` is the board's name in storage, unless it is on screen.
    pub fn edit(ui: &mut Ui, id: Id, stored: Option<&str>) -> Option<Command> {
        let mut notes: Self = ui.data(|data| data.get_temp(id))?;
        let name = TextEdit::singleline(&mut notes.name)
            .id(id.with("name"))
            .hint_text("A name")
            .char_limit(200);
        let name = ui.add(name.desired_width(f32::INFINITY).margin(vec2(8.0, 5.0)));
        if std::mem::take(&mut notes.is_new) {
            crate::ui::widgets::focus_at_end(&name, &notes.name);
        }
        if notes.comments.len() > 4 * MAX_CHARACTERS {
            ui.label(
                RichText::new("Its comments are too long to edit here, and stay as they are.")
                    .small()
                    .weak(),
            );
        } else {
            let comments = TextEdit::multiline(&mut notes.comments)
                .id(id.with("comments"))
                .hint_text("What it is, or how you made it");
            ui.add(comments.desired_rows(3).desired_width(f32::INFINITY).margin(vec2(8.0, 5.0)));
        }
        let is_entered = name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let buttons = |ui: &mut Ui| {
            (ui.add(Button::new("Done").selected(true)).clicked(), ui.button("Cancel").clicked())
        };
        let (is_done, is_cancelled) = ui.horizontal(buttons).inner;
        ui.data_mut(|data| match is_done || is_entered || is_cancelled {
            true => data.remove::<Self>(id),
            false => drop(data.insert_temp(id, notes.clone())),
        });
        let Self { name, comments, .. } = notes;
        (is_done || is_entered).then(|| {
            RecentCommand::Describe { stored: stored.map(Into::into), name, comments }.into()
        })
    }
}
