//! The game's surroundings in a browser: the page, and what that hands over.

mod back;
mod bare;
mod controls;

use std::cell::RefCell;

use anyhow::Result;
use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    diagnostic::FrameCount,
    log::LogPlugin,
    prelude::*,
    render::settings::{PowerPreference, WgpuSettings},
};
use bevy_egui::{EguiContext, EguiOutput};
use lifelapse_core::{Cell, CellRect, Deadline, Options, Rule, Snapshot, Soup, Universe};
use wasm_bindgen::prelude::*;

use super::{
    launch::{Launch, Start},
    window,
};
use crate::{
    command::{ClipboardCommand, Perform, handled_by},
    editing::EditCommand,
    export::Exports,
    files::{BackupCommand, FileCommand, FileWork, ReadPasted, link::LinkCommand},
    platform::{
        self, Instant,
        web::{Storage, lettering, page},
    },
    schedule::Stage,
    settings::Settings,
    storage::{Rescue, Store, saved_board::Heading},
    toasts::Toasts,
    ui::{Interface, KeyOwner},
};

/// What the page has handed over since the last frame.
enum PageEvent {
    File(String, Vec<u8>),
    Text(String),
    Link(String),
    Warning(String),
    News(String),
    ClipboardAnswer(bool),
    BackupAdvice(String),
    SharingOffer,
    Back,
    ControlsWanted,
    ControlPressed(u64),
}

/// The command to share the film or picture that the page has offered.
#[derive(Clone, Debug, PartialEq)]
struct ShareFile;

handled_by!(ShareFile, |_: In<ShareFile>| page::share_file());

thread_local! {
    static RESCUE: RefCell<Rescue> = RefCell::default();
    static PAGE_EVENTS: RefCell<Vec<PageEvent>> = RefCell::default();
}

fn queue(event: PageEvent) {
    PAGE_EVENTS.with_borrow_mut(|events| events.push(event));
    platform::wake();
}

/// A file has been picked or dropped.
#[wasm_bindgen(js_name = giveFile)]
pub fn give_file(name: String, bytes: Vec<u8>) {
    queue(PageEvent::File(name, bytes));
}

/// Text has been pasted.
#[wasm_bindgen(js_name = giveText)]
pub fn give_text(text: String) {
    queue(PageEvent::Text(text));
}

/// The page's address has this fragment.
#[wasm_bindgen(js_name = giveLink)]
pub fn give_link(fragment: String) {
    queue(PageEvent::Link(fragment));
}

/// Something that the page was asked for has failed.
#[wasm_bindgen(js_name = giveWarning)]
pub fn give_warning(text: String) {
    queue(PageEvent::Warning(text));
}

/// The page has something to tell.
#[wasm_bindgen(js_name = giveNews)]
pub fn give_news(text: String) {
    queue(PageEvent::News(text));
}

/// The clipboard has taken the text that it was given, or has refused it.
#[wasm_bindgen(js_name = giveClipboardAnswer)]
pub fn give_clipboard_answer(is_copied: bool) {
    queue(PageEvent::ClipboardAnswer(is_copied));
}

/// What is stored may not last, for this reason, so the player should be offered a backup.
#[wasm_bindgen(js_name = adviseBackup)]
pub fn advise_backup(reason: String) {
    queue(PageEvent::BackupAdvice(reason));
}

/// The film or picture that was just downloaded can also be shared.
#[wasm_bindgen(js_name = offerSharing)]
pub fn offer_sharing() {
    queue(PageEvent::SharingOffer);
}

/// Stores everything at once. The page calls this when it is hidden or closed, and may get no
/// further frame.
#[wasm_bindgen(js_name = saveNow)]
pub fn save_now() {
    RESCUE.with_borrow(Rescue::clone).save_now();
}

/// Whether the saved board that starts with `text` holds nothing that the player made.
#[wasm_bindgen(js_name = isUnedited)]
pub fn is_unedited(text: &str) -> bool {
    Heading::parse(text).is_ok_and(|heading| !heading.is_edited())
}

/// For the benchmark: the seconds that `lifelapse run --soup 1024x1024 -g GENERATIONS` takes here,
/// and the population that it gives.
#[wasm_bindgen(js_name = timeSoup)]
pub fn time_soup(generations: u32) -> Result<Vec<f64>, JsError> {
    let area = CellRect::around(Cell::default(), 1024, 1024);
    let soup =
        Soup::new(area, lifelapse_core::soup_spec::DEFAULT_DENSITY, 0).generate(Rule::LIFE)?;
    let started = Instant::now();
    let mut universe = Universe::new(&soup, Options::default())?;
    universe.advance(generations.into(), Deadline::NEVER)?;
    let population = universe.population() as f64;
    Ok(vec![started.elapsed().as_secs_f64(), population])
}

pub fn main() {
    std::panic::set_hook(Box::new(|fault| page::show_stopped(&fault.to_string())));
    lifelapse_film::typesetting::draw_with(lettering::draw_line);
    if let Err(error) = launch().and_then(window::play) {
        page::show_stopped(&format!("{error:#}"));
    }
}

/// A player who has asked for reduced motion starts paused, and calm unless they have chosen otherwise.
fn launch() -> Result<Launch> {
    // A bare page shows nothing but its link's board.
    let empty = || Start::Pattern(Snapshot::empty(Rule::LIFE).into(), default());
    let start = if page::is_bare() { empty() } else { Start::Saved };
    if !page::prefers_reduced_motion() {
        return Launch::new(start, Storage::of_user());
    }
    let calmed =
        |stored: Settings| Settings { calm: stored.calm || !page::has_chosen_calm(), ..stored };
    let mut launch = Launch::adjusted(start, Storage::of_user(), calmed)?;
    launch.paused = true;
    Ok(launch)
}

/// Attaches the window to the page's canvas. The page itself blocks the browser's own uses of keys,
/// because winit's way of doing that would also block pasting.
pub fn adapt_window(window: Window) -> Window {
    // The first soup is made before the canvas has reported its size.
    let size = UVec2::from_slice(&page::size()).max(UVec2::ONE);
    Window {
        resolution: size.into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..window
    }
}

pub fn adapt_plugins(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    // bevy_egui logs an error at each touch, because it cannot find its hidden field for phone
    // keyboards. `web/typing.js` brings up the keyboard instead.
    let usual = || "error,lifelapse=info,bevy_egui::text_agent=off".into();
    let filter = page::log_filter().unwrap_or_else(usual);
    plugins.set(LogPlugin { filter, ..default() }).disable::<PanicHandlerPlugin>()
}

pub fn choose_graphics(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    let settings = WgpuSettings { power_preference: PowerPreference::LowPower, ..default() };
    plugins.set(window::render_plugin(settings.into()))
}

/// Builds the app, and connects it to the page.
pub fn host(build: impl FnOnce() -> App) -> Result<App> {
    let mut app = build();
    let offer_rescue = |store: Res<Store>| RESCUE.set(store.rescue.clone());
    app.add_plugins(controls::plugin);
    match page::is_bare() {
        true => app.add_plugins(bare::plugin),
        false => app.add_plugins(back::plugin),
    };
    app.add_systems(First, offer_rescue.run_if(run_once));
    app.add_systems(PreUpdate, read_page_events.in_set(Stage::Input));
    let has_drawn = |frames: Res<FrameCount>| frames.0 == 2;
    let has_failed = || page::show_stopped("the graphics failed");
    app.add_systems(
        Last,
        (
            report_typing,
            report_caret,
            report_calm,
            announce_toasts,
            report_work,
            page::show_running.run_if(has_drawn),
            has_failed.run_if(on_message::<AppExit>),
        ),
    );
    app.add_observer(|command: On<ClipboardCommand>, mut toasts: ResMut<Toasts>| match &*command {
        ClipboardCommand::SetText { text, news } => page::write_clipboard(text, news),
        ClipboardCommand::Share { link, news } => page::share_link(link, news),
        ClipboardCommand::SetPicture(frame) => match frame.to_png() {
            Ok(png) => page::write_picture(&png),
            Err(error) => toasts.report(&error.into()),
        },
        ClipboardCommand::Paste => page::read_clipboard(),
    });
    Ok(app)
}

fn read_page_events(
    frames: Res<FrameCount>,
    mut interface: Interface,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    for event in PAGE_EVENTS.take() {
        match event {
            PageEvent::File(name, bytes) => {
                commands.perform(FileCommand::OpenBytes(name, bytes.into()))
            }
            // A text field gets the same paste from egui, and a dialog keeps it from the board.
            PageEvent::Text(_)
                if !matches!(interface.key_owner(), KeyOwner::Board | KeyOwner::Control) => {}
            PageEvent::Text(text) => commands.perform(ReadPasted(text)),
            PageEvent::Link(text) => {
                let may_run = frames.0 < 2 && !page::prefers_reduced_motion();
                commands.perform(LinkCommand::Open { text, may_run })
            }
            PageEvent::Warning(text) => toasts.warn(text),
            PageEvent::News(text) => toasts.inform(text),
            PageEvent::ClipboardAnswer(is_copied) => {
                commands.perform(EditCommand::ClipboardAnswered(is_copied));
            }
            PageEvent::BackupAdvice(reason) => {
                toasts.offer(reason, "Back up everything".into(), BackupCommand::BackUp);
            }
            PageEvent::Back => commands.run_system_cached(back::close_front),
            PageEvent::ControlsWanted => commands.run_system_cached(controls::begin),
            PageEvent::ControlPressed(id) => commands.run_system_cached_with(controls::press, id),
            PageEvent::SharingOffer => {
                toasts.announce(
                    "You can send it to another app.".into(),
                    "Send it".into(),
                    ShareFile,
                );
            }
        }
    }
}

fn report_typing(mut interface: Interface, mut was_typing: Local<bool>) {
    let is_typing = interface.key_owner() == KeyOwner::Field;
    if std::mem::replace(&mut *was_typing, is_typing) != is_typing {
        page::set_typing(is_typing);
    }
}

fn report_caret(egui: Single<(&mut EguiContext, &EguiOutput)>) {
    let (mut context, output) = egui.into_inner();
    if let Some(field) = output.platform_output.ime {
        let top = field.cursor_rect.left_top() * context.get_mut().zoom_factor();
        page::place_caret(top.x, top.y);
    }
}

fn report_calm(settings: Res<Settings>, mut was_calm: Local<Option<bool>>) {
    if was_calm.replace(settings.calm) == Some(!settings.calm) {
        page::note_calm_chosen();
    }
}

fn announce_toasts(toasts: Res<Toasts>, mut announced: Local<Vec<String>>) {
    announced.retain(|text| toasts.iter().any(|toast| toast.text == *text));
    for toast in toasts.iter() {
        if !announced.contains(&toast.text) {
            page::announce(&toast.text);
            announced.push(toast.text.clone());
        }
    }
}

fn report_work(exports: Res<Exports>, files: Res<FileWork>, mut was_busy: Local<bool>) {
    let is_busy = !exports.is_empty() || files.is_saving();
    if std::mem::replace(&mut *was_busy, is_busy) != is_busy {
        page::set_busy(is_busy);
    }
}
