// Scales the board's texture to the window and draws grid lines.
// `Frame` in the film crate does the same arithmetic for videos: change both together.

struct BoardMaterial {
    grid_colour: vec4<f32>,
    // The first texel's top-left corner, in physical pixels.
    corner: vec2<f32>,
    pixels_per_texel: f32,
    grid_strength: f32,
    // The shape of the cells: 1 for hexagons and 0 for squares.
    is_hexagonal: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> board: BoardMaterial;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var texels: texture_2d<f32>;

// The mesh is already in clip space, and covers the window.
@vertex
fn vertex(@location(0) position: vec3<f32>) -> @builtin(position) vec4<f32> {
    return vec4(position.xy, 0.5, 1.0);
}

fn texel(at: vec2<f32>) -> vec4<f32> {
    return textureLoad(texels, min(vec2<u32>(max(at, vec2(0.0))), textureDimensions(texels) - 1u), 0);
}

// Mixes two texels by `overhang`, the share of the pixel that `next` covers, and draws the grid
// line over them. A texel's alpha is 0 beyond a bounded grid, so the line is drawn only where the
// whole pixel is on the grid.
fn blend(first: vec4<f32>, next: vec4<f32>, overhang: f32, on_line: f32) -> vec4<f32> {
    let colour = mix(first, next, overhang);
    return mix(colour, board.grid_colour, on_line * step(0.998, colour.a));
}

// Returns a hexagon's centre, `middle`, and its squared distance from the point `within`. Both are
// in the lattice's skewed coordinates.
fn toward(middle: vec2<f32>, within: vec2<f32>) -> vec3<f32> {
    let away = within - middle;
    return vec3(middle, away.x * away.x - away.x * away.y + away.y * away.y);
}

fn hexagons(pixel: vec2<f32>) -> vec3<f32> {
    let point = (pixel - board.corner) / board.pixels_per_texel;
    let row = point.y / 0.8660254;
    let cells = vec2(point.x + row / 2.0, row) - 0.5;
    let at = floor(cells);
    let within = cells - at;
    // The two nearest hexagons are found among the three whose centres form the triangle that
    // contains the pixel.
    let one = toward(vec2(0.0), within);
    let other = toward(vec2(1.0), within);
    let third = toward(select(vec2(0.0, 1.0), vec2(1.0, 0.0), within.x > within.y), within);
    let near = select(one, other, other.z < one.z);
    let far = select(other, one, other.z < one.z);
    let own = select(near, third, third.z < near.z);
    let next = select(select(far, third, third.z < far.z), near, third.z < near.z);

    let to_edge = (next.z - own.z) / 2.0 * board.pixels_per_texel;
    let on_line = saturate(1.0 - to_edge) * board.grid_strength;
    return blend(texel(at + own.xy), texel(at + next.xy), saturate(0.5 - to_edge), on_line).rgb;
}

fn squares(pixel: vec2<f32>) -> vec3<f32> {
    // A texel is at least a pixel wide, so a pixel covers at most two each way.
    let start = max(floor(pixel) - board.corner + 1e-3, vec2(0.0));
    let at = floor(start / board.pixels_per_texel);
    let within = start - at * board.pixels_per_texel;
    let overhang = saturate(within + 1.0 - board.pixels_per_texel);
    let on_line = saturate(max(1.0 - within, vec2(0.0)) + overhang) * board.grid_strength;

    let upper = blend(texel(at), texel(at + vec2(1.0, 0.0)), overhang.x, on_line.x);
    let lower = blend(texel(at + vec2(0.0, 1.0)), texel(at + 1.0), overhang.x, on_line.x);
    return blend(upper, lower, overhang.y, on_line.y).rgb;
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    var srgb: vec3<f32>;
    // Multiplying by `pixel.w`, which is 1, works around a leak in Mesa 22.3's software Vulkan: if
    // a branch depends only on a uniform, it copies the shader in every frame and never frees it.
    if board.is_hexagonal * pixel.w > 0.5 {
        srgb = hexagons(pixel.xy);
    } else {
        srgb = squares(pixel.xy);
    }

    // The colours were blended in sRGB so that they match films, but the render target takes linear
    // values.
    let linear = select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
    return vec4(linear, 1.0);
}
