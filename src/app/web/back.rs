//! The browser's Back button, which closes a dialog, a page, a puzzle or a strip, in that order.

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
    app.add_systems(Last, |arrangement: Res<Arrangement>, panels: Res<Panels>| {
        let has_strip = panels.explain || panels.plot;
        page::set_covered(arrangement.has_dialog || arrangement.side().is_some() || has_strip)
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
        None if arrangement.side().is_none() && panels.plot => {
            commands.perform(PanelCommand::TogglePlot)
        }
        None if arrangement.side().is_none() && panels.explain => {
            commands.perform(PanelCommand::ToggleExplain)
        }
        None => commands.perform(ReturnToOwnBoard),
    }
}
