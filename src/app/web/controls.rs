//! Passing AccessKit's tree of controls to the page, since AccessKit has no adapter for browsers.

use std::collections::HashMap;

use bevy::{a11y, prelude::*};
use bevy_egui::{
    EguiContext, EguiOutput,
    egui::accesskit::{Action, ActionRequest, Live, Node, NodeId, Role, Toggled, TreeId},
};
use wasm_bindgen::prelude::*;

use super::{PageEvent, queue};
use crate::platform::web::controls;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, list_controls);
}

/// A screen reader's user has asked for the controls.
#[wasm_bindgen(js_name = askForControls)]
pub fn ask_for_controls() {
    queue(PageEvent::ControlsWanted);
}

/// A screen reader has pressed the control with this id.
#[wasm_bindgen(js_name = pressControl)]
pub fn press_control(id: &str) {
    id.parse().into_iter().for_each(|id| queue(PageEvent::ControlPressed(id)));
}

pub fn begin(requested: Res<a11y::AccessibilityRequested>) {
    requested.set(true);
}

pub fn press(In(id): In<u64>, mut requests: MessageWriter<a11y::ActionRequest>) {
    for action in [Action::Focus, Action::Click] {
        let request = ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node: NodeId(id),
            data: None,
        };
        requests.write(a11y::ActionRequest(request));
    }
}

fn list_controls(egui: Single<(&mut EguiContext, &EguiOutput)>) {
    let (mut context, output) = egui.into_inner();
    let Some(update) = &output.platform_output.accesskit_update else { return };
    let nodes = HashMap::<_, _>::from_iter(update.nodes.iter().map(|(id, node)| (*id, node)));
    // The tree is walked depth first, which is the order of reading.
    let mut waiting = Vec::from_iter(update.tree.iter().map(|tree| tree.root));
    while let Some(id) = waiting.pop() {
        let Some(node) = nodes.get(&id) else { continue };
        list(id, node, context.get_mut().zoom_factor());
        waiting.extend(node.children().iter().rev());
    }
    controls::show(&update.focus.0.to_string());
}

fn list(id: NodeId, node: &Node, zoom: f32) {
    let role = match node.role() {
        Role::Button | Role::ComboBox | Role::Link => "button",
        Role::CheckBox => "checkbox",
        Role::Slider => "slider",
        Role::SpinButton => "spinbutton",
        Role::TextInput | Role::MultilineTextInput => "textbox",
        Role::Heading => "heading",
        Role::Label => "",
        _ if node.supports_action(Action::Focus) => "group",
        _ => return,
    };
    let (Some(name), Some(bounds)) = (node.label().or(node.value()), node.bounds()) else { return };
    let is_on = node.toggled().map(|toggled| (toggled == Toggled::True).to_string());
    let value = node.value().filter(|_| node.label().is_some()).map(String::from);
    let is_number = matches!(role, "slider" | "spinbutton");
    let attributes = [
        (if role == "checkbox" { "aria-checked" } else { "aria-pressed" }, is_on),
        ("aria-disabled", node.is_disabled().then(|| "true".into())),
        ("aria-valuenow", node.numeric_value().map(|number| number.to_string())),
        (
            if is_number { "aria-valuetext" } else { "aria-description" },
            value.or(node.description().map(Into::into)),
        ),
        ("aria-live", (node.live() == Some(Live::Polite)).then(|| "polite".into())),
    ];
    let attributes = attributes.into_iter().filter_map(|(name, value)| Some([name.into(), value?]));
    let place = [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|it| it as f32 * zoom);
    controls::list(&id.0.to_string(), role, name, attributes.flatten().collect(), &place);
}
