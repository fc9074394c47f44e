//! The fields in which a board is named and described.

use bevy_egui::egui::{Button, Id, Key, TextEdit, Ui};

use crate::{
    command::Requests,
    files::recent::RecentCommand,
    ui::{fields, memory, widgets::note},
};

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
        let name = name.unwrap_or_default().into();
        memory::keep(ui, id, Self { name, comments: comments.join("\n"), is_new: true });
    }

    pub fn is_open(ui: &Ui, id: Id) -> bool {
        memory::recall::<Self>(ui, id).is_some()
    }

    /// Shows the fields if they are open. `stored` is the board's name in storage, unless it is on screen.
    pub fn edit(ui: &mut Ui, id: Id, stored: Option<&str>, sent: &mut Requests) {
        let Some(mut notes) = memory::recall::<Self>(ui, id) else { return };
        let name = ui.add(fields::text(ui, &mut notes.name, "A name", 200).id(id.with("name")));
        if std::mem::take(&mut notes.is_new) {
            fields::focus_at_end(&name, &notes.name);
        }
        if notes.comments.len() > 4 * MAX_CHARACTERS {
            note(ui, "Its comments are too long to edit here, and stay as they are.");
        } else {
            let comments = TextEdit::multiline(&mut notes.comments)
                .id(id.with("comments"))
                .desired_rows(3)
                .hint_text("What it is, or how you made it");
            ui.add(comments.desired_width(f32::INFINITY).margin(10));
        }
        let is_entered = fields::was_left_by(&name, Key::Enter);
        let buttons =
            |ui: &mut Ui| (ui.add(Button::new("Done").selected(true)), ui.button("Cancel"));
        let (done, cancel) = ui.horizontal(buttons).inner;
        let is_done = done.clicked() || is_entered;
        if !is_done && !cancel.clicked() {
            return memory::keep(ui, id, notes);
        }
        ui.data_mut(|data| data.remove::<Self>(id));
        let Self { name, comments, .. } = notes;
        let stored = stored.map(Into::into);
        sent.add_if(is_done, RecentCommand::Describe { stored, name, comments });
    }
}
