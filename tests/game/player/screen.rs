//! Reading the interface, and finding its controls by their words.

use std::time::Duration;

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiOutput, EguiPostUpdateSet,
    egui::{
        self,
        accesskit::{Action, Node, NodeId},
    },
};

use super::Player;
use crate::ui::Arrangement;

pub fn plugin(app: &mut App) {
    app.init_resource::<Words>().add_systems(
        PostUpdate,
        read_words.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

/// The words that the interface drew in the last frame.
#[derive(Resource, Default)]
struct Words(Vec<Text>);

/// A piece of text on screen. Its rectangles are in points.
#[derive(Debug)]
pub struct Text {
    pub words: String,
    pub rect: egui::Rect,
    pub clip: egui::Rect,
    /// Whether the text was too long for its place, and ends in an ellipsis.
    pub is_elided: bool,
}

fn read_words(output: Single<&EguiFullOutput>, mut words: ResMut<Words>) {
    let shapes = output.0.iter().flat_map(|output| &output.shapes);
    let texts = shapes.filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if !text.galley.text().trim().is_empty() => Some(Text {
            words: text.galley.text().to_owned(),
            rect: text.visual_bounding_rect(),
            clip: clipped.clip_rect,
            is_elided: text.galley.elided,
        }),
        _ => None,
    });
    words.0 = texts.collect();
}

impl Player {
    pub fn texts(&self) -> &[Text] {
        &self.app.world().resource::<Words>().0
    }

    pub fn egui(&self) -> egui::Context {
        let mut contexts = self.app.world().try_query::<&EguiContext>().unwrap();
        contexts.single(self.app.world()).unwrap().clone().get_mut().clone()
    }

    pub fn arrangement(&self) -> &Arrangement {
        self.app.world().resource()
    }

    /// A place in the interface, in logical pixels.
    pub fn in_pixels(&self, point: egui::Pos2) -> Vec2 {
        Vec2::new(point.x, point.y) * self.egui().zoom_factor()
    }

    /// Where the interface shows exactly `words`, if it does. Of several places, it is the last drawn.
    pub fn find(&self, words: &str) -> Option<Vec2> {
        let is_match = |text: &&Text| text.words == words && text.clip.contains(text.rect.center());
        self.texts().iter().rfind(is_match).map(|text| self.in_pixels(text.rect.center()))
    }

    /// Scrolls the open page or dialog down until it shows `words`, and returns where they are.
    #[track_caller]
    pub fn scroll_to(&mut self, words: &str) -> Vec2 {
        for _ in 0..40 {
            match self.find(words) {
                Some(place) => return place,
                None => self.tap("⇟"),
            }
        }
        panic!("nothing says {words:?} in {:?}", self.words());
    }

    /// Waits for work in the background to put `words` on screen.
    #[track_caller]
    pub fn await_words(&mut self, words: &str) {
        for _ in 0..6000 {
            self.settle();
            if self.find(words).is_some() {
                return self.settle();
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("nothing came to say {words:?} in {}", self.words());
    }

    /// All that the interface shows in words, joined.
    pub fn words(&self) -> String {
        Vec::from_iter(self.texts().iter().map(|text| text.words.as_str())).join("\n")
    }

    /// Opens the menu, and presses one of its entries.
    #[track_caller]
    pub fn open_page(&mut self, name: &str) {
        self.press(egui_phosphor::regular::LIST);
        self.press(name);
    }

    pub fn share_link(&mut self) {
        self.open_page("Share");
        self.press("Send a link");
    }

    /// The tree that a screen reader would be given.
    pub fn read_aloud(&mut self) -> Vec<(NodeId, Node)> {
        self.app.world().resource::<bevy::a11y::AccessibilityRequested>().set(true);
        self.frame_of(Duration::ZERO);
        let mut outputs = self.app.world().try_query::<&EguiOutput>().unwrap();
        let output = &outputs.single(self.app.world()).unwrap().platform_output;
        output.accesskit_update.clone().unwrap().nodes
    }

    /// The control that a screen reader calls `name`.
    #[track_caller]
    pub fn node(&mut self, name: &str) -> (NodeId, Node) {
        let is_it = |(_, node): &(NodeId, Node)| {
            node.label() == Some(name) && node.supports_action(Action::Focus)
        };
        self.read_aloud()
            .into_iter()
            .find(is_it)
            .unwrap_or_else(|| panic!("no control is called {name:?}"))
    }

    /// Where the control of this `name` is, in logical pixels, once it has been scrolled into view.
    #[track_caller]
    pub fn control(&mut self, name: &str) -> Rect {
        for _ in 0..40 {
            let bounds = self.node(name).1.bounds().unwrap();
            let [min, max] = [(bounds.x0, bounds.y0), (bounds.x1, bounds.y1)]
                .map(|(x, y)| egui::pos2(x as f32, y as f32));
            if max.y <= self.egui().content_rect().bottom() {
                return Rect::from_corners(self.in_pixels(min), self.in_pixels(max));
            }
            self.tap("⇟");
        }
        panic!("{name:?} cannot be scrolled to");
    }

    #[track_caller]
    pub fn click_control(&mut self, name: &str) {
        let place = self.control(name).center();
        self.click(place);
    }

    /// Drags the slider of this `name` from its middle to `to_x` pixels from the left of the window.
    #[track_caller]
    pub fn slide(&mut self, name: &str, to_x: f32) {
        let middle = self.control(name).center();
        self.drag(MouseButton::Left, middle, Vec2::new(to_x, 0.0));
    }

    /// Clicks on `label`, scrolling to it if need be, and then touches a key, so that the next click
    /// is not a double one although no time has passed.
    #[track_caller]
    pub fn press(&mut self, label: &str) {
        let place = self.scroll_to(label);
        self.click(place);
        self.key(KeyCode::F20, Key::F20, ButtonState::Released, false);
        self.frame_of(Duration::ZERO);
    }
}
