//! The interface's two looks: dark, or light when the board is.

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Margin, Shadow, Stroke, Style, TextStyle, Theme,
    style::HandleShape, vec2,
};

pub struct Palette {
    pub panel: Color32,
    pub raised: Color32,
    pub hovered: Color32,
    /// The colour of fields and tracks, which is also the colour of text on the accent.
    pub sunken: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub warning: Color32,
    shadow: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    panel: rgb(0x18202e),
    raised: rgb(0x283347),
    hovered: rgb(0x35435c),
    sunken: rgb(0x0d121c),
    text: rgb(0xecf1f8),
    muted: rgb(0xa3b0c4),
    accent: rgb(0x6ee7b7),
    warning: rgb(0xfbbf5a),
    shadow: Color32::from_black_alpha(110),
};

const LIGHT: Palette = Palette {
    panel: rgb(0xffffff),
    raised: rgb(0xe6eaf0),
    hovered: rgb(0xd5dce6),
    sunken: rgb(0xf2f4f8),
    text: rgb(0x141c2b),
    muted: rgb(0x505d72),
    accent: rgb(0x0b7a5c),
    warning: rgb(0xb4500a),
    shadow: Color32::from_black_alpha(40),
};

pub fn of(ctx: &egui::Context) -> &'static Palette {
    if ctx.theme() == Theme::Light { &LIGHT } else { &DARK }
}

/// The gap between a panel and the window's edge, in points.
pub const GAP: f32 = 10.0;

/// On a touch screen the interface is magnified by this, which makes a button 40 pixels wide.
const FINGER_ZOOM: f32 = 1.18;

pub fn apply(ctx: &egui::Context, is_for_fingers: bool) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    // Ctrl and plus does not zoom the interface, since in a browser that key zooms the page.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    // A slow press is still a click.
    ctx.options_mut(|options| options.input_options.max_click_duration = 3.0);
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    if is_for_fingers {
        ctx.set_zoom_factor(FINGER_ZOOM);
        ctx.all_styles_mut(|style| style.spacing.interact_size.y = 32.0);
    }
}

fn dress(style: &mut Style, palette: &Palette) {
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
    // The font is thin, and needs the heavier of egui's two ways of drawing it in both looks.
    visuals.text_options = egui::Visuals::dark().text_options;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.raised);
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.window_shadow = Shadow { offset: [0, 3], blur: 14, spread: 0, color: palette.shadow };
    visuals.popup_shadow = visuals.window_shadow;
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.extreme_bg_color = palette.sunken;
    visuals.weak_text_color = Some(palette.muted);
    visuals.selection.bg_fill = palette.accent;
    visuals.selection.stroke = Stroke::new(1.0, palette.sunken);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    // Blinking would keep a paused game drawing frames.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = palette.text;
    widgets.noninteractive.bg_stroke.color = palette.raised;
    let states = [
        (&mut widgets.inactive, palette.raised),
        (&mut widgets.hovered, palette.hovered),
        (&mut widgets.active, palette.hovered),
        (&mut widgets.open, palette.hovered),
    ];
    for (state, fill) in states {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.bg_stroke = Stroke::NONE;
        state.fg_stroke = Stroke::new(1.5, palette.text);
        state.corner_radius = CornerRadius::same(7);
        state.expansion = 0.0;
    }
}
