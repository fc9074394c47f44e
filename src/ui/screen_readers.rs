//! What screen readers need beyond the tree of controls that egui gives them through AccessKit.

use bevy::{
    a11y::{AccessibilityRequested, ActionRequest},
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet,
    egui::{
        self, Response,
        accesskit::{Live, Role},
    },
};

use crate::pace::{AddWork, SHORT_SLEEP};

/// Unicode's private use area, where the icon font has its glyphs.
const ICONS: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

pub fn plugin(app: &mut App) {
    app.add_message::<ActionRequest>();
    let pass_on = (follow_request, pass_on_actions).after(EguiPreUpdateSet::ProcessInput);
    app.add_systems(PreUpdate, pass_on.before(EguiPreUpdateSet::BeginPass));
    let tidy = drop_icons.after(EguiPostUpdateSet::EndPass);
    app.add_systems(PostUpdate, tidy.before(EguiPostUpdateSet::ProcessOutput));
    // A screen reader's request does not wake the window, so it must not sleep for long.
    app.add_work(|requested: &AccessibilityRequested| requested.get().then_some(SHORT_SLEEP));
}

/// Gives a control the name by which a screen reader announces it.
pub fn named(control: Response, name: &str) -> Response {
    control.ctx.accesskit_node_builder(control.id, |node| node.set_label(name));
    control
}

/// Makes a label a heading, by which a screen reader can move about.
pub fn mark_as_heading(label: &Response, words: &str) {
    label.ctx.accesskit_node_builder(label.id, |node| {
        node.set_role(Role::Heading);
        node.set_label(words);
        node.clear_value();
    });
}

/// Has a screen reader speak a label when it appears or changes.
pub fn announce(label: &Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(Live::Polite));
}

/// Building the tree takes time in every frame, so it is built only once a screen reader has asked.
fn follow_request(requested: Res<AccessibilityRequested>, mut contexts: Query<&mut EguiContext>) {
    for mut context in &mut contexts {
        match requested.get() {
            true => context.get_mut().enable_accesskit(),
            false => context.get_mut().disable_accesskit(),
        }
    }
}

fn pass_on_actions(mut requests: MessageReader<ActionRequest>, mut inputs: Query<&mut EguiInput>) {
    for request in requests.read() {
        for mut input in &mut inputs {
            input.events.push(egui::Event::AccessKitActionRequest(request.0.clone()));
        }
    }
}

/// egui names a control by its text, in which an icon is a character that cannot be spoken.
fn drop_icons(mut outputs: Query<&mut EguiFullOutput>) {
    let spoken = |text: &str| {
        text.contains(|it| ICONS.contains(&it))
            .then(|| text.replace(|it| ICONS.contains(&it), "").trim().to_owned())
    };
    for output in outputs.iter_mut().filter_map(|output| output.into_inner().0.as_mut()) {
        let updates = output.platform_output.accesskit_update.iter_mut();
        for (_, node) in updates.flat_map(|update| &mut update.nodes) {
            node.label().and_then(spoken).into_iter().for_each(|label| node.set_label(label));
            node.value().and_then(spoken).into_iter().for_each(|value| node.set_value(value));
        }
    }
}
