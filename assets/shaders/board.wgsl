// Scales the board's texture to the window and draws grid lines.
// `Frame` in the film crate does the same arithmetic for videos: change both together.

struct Layout {
    grid_colour: vec4<f32>,
    // The first texel's top-left corner, in physical pixels.
    corner: vec2<f32>,
    pixels_per_texel: f32,
    grid_strength: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> board: Layout;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var texels: texture_2d<f32>;

// The mesh is already in clip space, and covers the window.
@vertex
fn vertex(@location(0) position: vec3<f32>) -> @builtin(position) vec4<f32> {
    return vec4(position.xy, 0.5, 1.0);
}

fn texel(at: vec2<f32>) -> vec4<f32> {
    return textureLoad(texels, min(vec2<u32>(at), textureDimensions(texels) - 1u), 0);
}

// Alpha is 1 only where the whole pixel is on the grid.
fn blend(first: vec4<f32>, next: vec4<f32>, overhang: f32, on_line: f32) -> vec4<f32> {
    let colour = mix(first, next, overhang);
    return mix(colour, board.grid_colour, on_line * step(0.998, colour.a));
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    // A texel is at least a pixel wide, so a pixel covers at most two each way.
    let start = max(floor(pixel.xy) - board.corner + 1e-3, vec2(0.0));
    let at = floor(start / board.pixels_per_texel);
    let within = start - at * board.pixels_per_texel;
    let overhang = saturate(within + 1.0 - board.pixels_per_texel);
    let on_line = saturate(max(1.0 - within, vec2(0.0)) + overhang) * board.grid_strength;

    let upper = blend(texel(at), texel(at + vec2(1.0, 0.0)), overhang.x, on_line.x);
    let lower = blend(texel(at + vec2(0.0, 1.0)), texel(at + 1.0), overhang.x, on_line.x);
    let srgb = blend(upper, lower, overhang.y, on_line.y).rgb;

    // Blended in sRGB, as films are; the window wants linear light.
    let linear = select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
    return vec4(linear, 1.0);
}
