//! The interface's one look.

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, Theme,
    style::HandleShape, vec2,
};

pub const PANEL: Color32 = Color32::from_rgb(0x18, 0x20, 0x2e);
pub const RAISED: Color32 = Color32::from_rgb(0x28, 0x33, 0x47);
pub const HOVERED: Color32 = Color32::from_rgb(0x35, 0x43, 0x5c);
pub const SUNKEN: Color32 = Color32::from_rgb(0x0d, 0x12, 0x1c);
pub const TEXT: Color32 = Color32::from_rgb(0xec, 0xf1, 0xf8);
pub const MUTED: Color32 = Color32::from_rgb(0xa3, 0xb0, 0xc4);
pub const ACCENT: Color32 = Color32::from_rgb(0x6e, 0xe7, 0xb7);
pub const WARNING: Color32 = Color32::from_rgb(0xfb, 0xbf, 0x5a);

/// Points between a panel and the window's edge.
pub const GAP: f32 = 10.0;

pub fn apply(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    // A slow press is still a click.
    ctx.options_mut(|options| options.input_options.max_click_duration = 3.0);
    ctx.global_style_mut(|style| {
        for (text, size) in [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.5),
            (TextStyle::Heading, 20.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.slider_rail_height = 5.0;
        style.spacing.icon_width = 18.0;
        style.spacing.icon_spacing = 8.0;
        // A scroll bar gets room of its own, beside the controls.
        style.spacing.scroll.floating_allocated_width = 10.0;
        style.spacing.scroll.bar_width = 6.0;
        style.spacing.menu_margin = Margin::same(8);

        let visuals = &mut style.visuals;
        visuals.window_fill = PANEL;
        visuals.window_stroke = Stroke::new(1.0, RAISED);
        visuals.window_corner_radius = CornerRadius::same(12);
        visuals.window_shadow =
            Shadow { offset: [0, 3], blur: 14, spread: 0, color: Color32::from_black_alpha(110) };
        visuals.popup_shadow = visuals.window_shadow;
        visuals.menu_corner_radius = CornerRadius::same(8);
        visuals.extreme_bg_color = SUNKEN;
        visuals.weak_text_color = Some(MUTED);
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke = Stroke::new(1.0, SUNKEN);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = HandleShape::Circle;
        // Blinking would keep a paused game drawing frames.
        visuals.text_cursor.blink = false;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = RAISED;
        let states = [
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, HOVERED),
            (&mut widgets.open, HOVERED),
        ];
        for (state, fill) in states {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
            state.bg_stroke = Stroke::NONE;
            state.fg_stroke = Stroke::new(1.5, TEXT);
            state.corner_radius = CornerRadius::same(7);
            state.expansion = 0.0;
        }
    });
}
