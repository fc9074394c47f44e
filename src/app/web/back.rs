//! The browser's Back button, which closes a dialog, a page or a puzzle, in that order.

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use super::{PageEvent, queue};
use crate::{
    command::Perform,
    controls::Dismiss,
    open_boards::ReturnToOwnBoard,
    platform::web::page,
    ui::{Arrangement, PanelCommand, Panels},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, |arrangement: Res<Arrangement>| {
        page::set_covered(arrangement.has_dialog || arrangement.side().is_some())
    });
}

#[wasm_bindgen(js_name = goBack)]
pub fn go_back() {
    queue(PageEvent::Back);
}

pub fn close_front(arrangement: Res<Arrangement>, panels: Res<Panels>, mut commands: Commands) {
    match panels.page {
        _ if arrangement.has_dialog => commands.perform(Dismiss),
        Some(page) => commands.perform(PanelCommand::TogglePage(page)),
        None => commands.perform(ReturnToOwnBoard),
    }
}
