//! Reading the interface, and finding its controls by their words.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui};

use super::Player;

pub fn plugin(app: &mut App) {
    app.init_resource::<Words>().add_systems(
        PostUpdate,
        read_words.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

/// The words that the interface drew in the last frame, and where.
#[derive(Resource, Default)]
struct Words(Vec<(String, Vec2)>);

fn read_words(output: Single<&EguiFullOutput>, mut words: ResMut<Words>) {
    let shapes = output.0.iter().flat_map(|output| &output.shapes);
    let texts = shapes.filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => {
            Some((text.galley.text().to_owned(), text.visual_bounding_rect().center()))
        }
        _ => None,
    });
    words.0 = texts.map(|(text, middle)| (text, Vec2::new(middle.x, middle.y))).collect();
}

impl Player {
    /// Where the interface shows exactly `words`, if it does.
    pub fn find(&self, words: &str) -> Option<Vec2> {
        self.app
            .world()
            .resource::<Words>()
            .0
            .iter()
            .find(|(text, _)| text == words)
            .map(|&(_, point)| point)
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
        let words = self.app.world().resource::<Words>().0.iter();
        Vec::from_iter(words.map(|(text, _)| text.as_str())).join("\n")
    }

    /// Opens a page of the closed drawer.
    pub fn open_page(&mut self, name: &str) {
        self.press(egui_phosphor::regular::GEAR_SIX);
        // The topmost match is the tab, since the status line says "Rule" too.
        let words = &self.app.world().resource::<Words>().0;
        let places = words.iter().filter(|(text, _)| text == name).map(|&(_, point)| point);
        self.click(places.min_by(|a, b| a.y.total_cmp(&b.y)).unwrap());
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) {
        self.click(self.find(label).unwrap_or_else(|| panic!("nothing says {label:?}")));
    }
}
