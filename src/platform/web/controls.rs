//! The bindings to `web/controls.js`, which shows the game's controls to screen readers.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./controls.js")]
extern "C" {
    /// Adds a control to this frame's list. `attributes` are ARIA names and values by turns, and
    /// `place` is the left, top, width and height in logical pixels.
    #[wasm_bindgen(js_name = listControl)]
    pub fn list(id: &str, role: &str, name: &str, attributes: Vec<String>, place: &[f32]);

    /// Ends this frame's list, given the id of the control that has the focus.
    #[wasm_bindgen(js_name = showControls)]
    pub fn show(focused: &str);
}
