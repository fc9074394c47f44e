//! The interface's two looks: dark, or light when the board is.

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Margin, Shadow, Stroke, Style, TextStyle, Theme,
    style::ScrollAnimation, vec2,
};

use super::Screen;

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
    /// The colour of the ring around whatever has the keys.
    pub focus: Color32,
    shadow: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    panel: rgb(0x161d2a),
    raised: rgb(0x242e41),
    hovered: rgb(0x323f57),
    sunken: rgb(0x0d121c),
    text: rgb(0xecf1f8),
    muted: rgb(0xa3b0c4),
    accent: rgb(0x6ee7b7),
    warning: rgb(0xfbbf5a),
    focus: rgb(0x8ec5ff),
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
    focus: rgb(0x1d5fd1),
    shadow: Color32::from_black_alpha(40),
};

pub fn of(ctx: &egui::Context) -> &'static Palette {
    if ctx.theme() == Theme::Light { &LIGHT } else { &DARK }
}

/// The size of ordinary text and the radius of a control's corners, in points.
pub const BODY: f32 = 14.5;
pub const ROUNDING: u8 = 8;

pub fn apply(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    // The interface's size is a setting, so egui must not change it by itself.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);

    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
}

/// Makes every control at least as large as the screen's target.
pub fn size_controls(ctx: &egui::Context, screen: Screen) {
    let target = screen.target();
    if ctx.global_style().spacing.interact_size != vec2(target, target) {
        ctx.all_styles_mut(|style| style.spacing.interact_size = vec2(target, target));
    }
}

fn dress(style: &mut Style, palette: &Palette) {
    for (text, size) in
        [(TextStyle::Body, BODY), (TextStyle::Button, BODY), (TextStyle::Small, 12.5)]
    {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(11.0, 4.0);
    // An animation would keep a paused game drawing frames, and some players are made ill by motion.
    style.scroll_animation = ScrollAnimation::none();
    style.animation_time = 0.0;
    style.spacing.icon_width = 18.0;
    style.spacing.icon_spacing = 8.0;
    // The scroll bar floats in a panel's margin, and stays in sight to show that there is more.
    style.spacing.scroll.dormant_handle_opacity = 0.35;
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
    visuals.clip_rect_margin = 0.0;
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
        state.corner_radius = CornerRadius::same(ROUNDING);
        state.expansion = 0.0;
    }
}
