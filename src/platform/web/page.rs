//! What `web/host.js` and `web/typing.js` do for the game.

use anyhow::anyhow;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = linkBase)]
    pub fn link_base() -> String;
    #[wasm_bindgen(js_name = isForFingers)]
    pub fn is_for_fingers() -> bool;
    /// Width and height, in logical pixels.
    pub fn size() -> Vec<u32>;

    #[wasm_bindgen(js_name = showRunning)]
    pub fn show_running();
    #[wasm_bindgen(js_name = showStopped)]
    pub fn show_stopped(cause: &str);

    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    #[wasm_bindgen(js_name = writeClipboard)]
    pub fn write_clipboard(text: &str);
    #[wasm_bindgen(js_name = readClipboard)]
    pub fn read_clipboard();

    #[wasm_bindgen(js_name = storedKeys)]
    pub fn stored_keys() -> Vec<String>;
    pub fn load(key: &str) -> Option<String>;
    /// Returns why not, if it was not stored.
    #[wasm_bindgen(js_name = store)]
    fn try_to_store(key: &str, text: &str) -> Option<String>;
    pub fn forget(key: &str);
}

#[wasm_bindgen(raw_module = "./typing.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTyping)]
    pub fn set_typing(is_typing: bool);
}

pub fn store(key: &str, text: &str) -> anyhow::Result<()> {
    try_to_store(key, text).map_or(Ok(()), |cause| Err(anyhow!(cause)))
}
