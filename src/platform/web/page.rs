//! The bindings to the JavaScript functions in `web` that the game calls.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = linkBase)]
    pub fn link_base() -> Option<String>;
    /// Returns whether the page is the bare form that another page shows in a frame.
    #[wasm_bindgen(js_name = isBare)]
    pub fn is_bare() -> bool;
    /// Opens a bare page's link in the whole game, in a new tab.
    #[wasm_bindgen(js_name = openWhole)]
    pub fn open_whole();
    #[wasm_bindgen(js_name = hasMacKeys)]
    pub fn has_mac_keys() -> bool;
    #[wasm_bindgen(js_name = hasLittleMemory)]
    pub fn has_little_memory() -> bool;
    #[wasm_bindgen(js_name = isForFingers)]
    pub fn is_for_fingers() -> bool;
    #[wasm_bindgen(js_name = logFilter)]
    pub fn log_filter() -> Option<String>;
    /// Returns the width and the height of the page's viewport, in logical pixels.
    pub fn size() -> Vec<u32>;

    #[wasm_bindgen(js_name = showRunning)]
    pub fn show_running();
    #[wasm_bindgen(js_name = showStopped)]
    pub fn show_stopped(cause: &str);

    /// Tells the page whether a film or a file is being made. While one is, the browser asks the
    /// player before it leaves the page.
    #[wasm_bindgen(js_name = setBusy)]
    pub fn set_busy(is_busy: bool);

    #[wasm_bindgen(js_name = showNotices)]
    pub fn show_notices();
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    #[wasm_bindgen(js_name = writeClipboard)]
    pub fn write_clipboard(text: &str, news: &str);
    #[wasm_bindgen(js_name = writePicture)]
    pub fn write_picture(png: &[u8]);
    #[wasm_bindgen(js_name = readClipboard)]
    pub fn read_clipboard();
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    /// Returns the keys of all the stored entries, the most recently stored first.
    #[wasm_bindgen(js_name = storedKeys)]
    pub fn stored_keys() -> Vec<String>;
    pub fn load(key: &str, most_characters: u32) -> Option<String>;
    /// Stores `text` under `key`, and returns the reason if that is refused at once. The database
    /// is written later, and a failure then reaches the game as a warning.
    pub fn store(key: &str, text: &str) -> Option<String>;
    /// Removes the entry under `key`. If another entry has just been stored, the removal waits
    /// until that one is in the database, so that a board is not lost before its replacement is
    /// safe.
    pub fn forget(key: &str);
}

#[wasm_bindgen(raw_module = "./turns.js")]
extern "C" {
    #[wasm_bindgen(js_name = askForTurn)]
    pub fn ask_for_turn(milliseconds: u32);
}

#[wasm_bindgen(raw_module = "./typing.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTyping)]
    pub fn set_typing(is_typing: bool);
    /// Tells the page where the top of a text field's caret is, in logical pixels.
    #[wasm_bindgen(js_name = placeCaret)]
    pub fn place_caret(left: f32, top: f32);
}

#[wasm_bindgen(raw_module = "./lettering.js")]
extern "C" {
    /// Returns the code of the first character of `text` that no font has.
    #[wasm_bindgen(js_name = missingLetter)]
    pub fn missing_letter(text: &str) -> Option<u32>;
    #[wasm_bindgen(js_name = measureLine)]
    pub fn measure_line(text: &str, em: f32) -> f32;
    #[wasm_bindgen(js_name = drawLine)]
    pub fn draw_line(
        text: &str,
        em: f32,
        left: usize,
        baseline: usize,
        width: usize,
        coverage: &mut [u8],
    );
}

#[wasm_bindgen(raw_module = "./sharing.js")]
extern "C" {
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = shareLink)]
    pub fn share_link(link: &str, news: &str);
    /// Opens the share sheet for the film or picture that was downloaded last.
    #[wasm_bindgen(js_name = shareFile)]
    pub fn share_file();
}

#[wasm_bindgen(raw_module = "./accessibility.js")]
extern "C" {
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub fn prefers_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = hasChosenCalm)]
    pub fn has_chosen_calm() -> bool;
    #[wasm_bindgen(js_name = noteCalmChosen)]
    pub fn note_calm_chosen();
    pub fn announce(text: &str);
}

#[wasm_bindgen(raw_module = "./back.js")]
extern "C" {
    #[wasm_bindgen(js_name = setCovered)]
    pub fn set_covered(is_covered: bool);
}
