//! The shapes by which the cells of Immigration and QuadLife can be told apart without their colours.
//!
//! A cell's texel is replaced by a small picture of its shape, so the window and films both get them.

use lifelapse_core::{Rule, StateRole};

use crate::{
    Colours,
    colours::{mix, weight},
};

/// A cell with fewer texels each way than this has no room for a shape.
pub(crate) const MIN_SIDE: usize = 6;

/// How far a point is outside the shape of this colour, in a cell that is 1 wide and has its middle at 0.
fn distance(colour: u8, x: f32, y: f32) -> f32 {
    match colour {
        0 => x.abs().max(y.abs()) - 0.43,
        1 => x.hypot(y) - 0.46,
        2 => (x.abs() + y.abs() - 0.53) * std::f32::consts::FRAC_1_SQRT_2,
        _ => (y - 0.42).max(0.88 * x.abs() - 0.47 * y - 0.22),
    }
}

/// The texels of one cell in `state`, row by row, with its grid lines at this strength.
fn picture_of(state: u8, rule: Rule, colours: Colours, side: usize, lines: f32) -> Vec<[u8; 4]> {
    let (fill, inner) = (colours.of_state(rule, state), (side - 1) as f32);
    let texel = |index: usize| {
        let [x, y] = [index % side, index / side];
        let on_line = if x == 0 || y == 0 { lines } else { 0.0 };
        let ground = mix(colours.dead, colours.grid_line(), weight(on_line));
        let [x, y] = [x, y].map(|along| (along as f32 - 0.5) / inner - 0.5);
        let cover = match rule.role_of(state) {
            StateRole::Coloured(colour) => 0.5 - distance(colour, x, y) * inner,
            _ => 0.0,
        };
        let [red, green, blue] = mix(ground, fill, weight(cover));
        [red, green, blue, 255]
    };
    (0..side * side).map(texel).collect()
}

/// Makes each of `texels` a square of `side` texels. Those on the grid get the shape of their `states`.
pub(crate) fn enlarged(
    (texels, states, columns): (&[[u8; 4]], &[u8], usize),
    rule: Rule,
    colours: Colours,
    side: usize,
    lines: f32,
) -> Vec<u8> {
    let all_states = 0..rule.states() as u8;
    let pictures = Vec::from_iter(all_states.map(|it| picture_of(it, rule, colours, side, lines)));
    let mut large: Vec<[u8; 4]> = Vec::with_capacity(texels.len() * side * side);
    for (texels, states) in texels.chunks(columns).zip(states.chunks(columns)) {
        for row in 0..side {
            for (&texel, &state) in texels.iter().zip(states) {
                match texel {
                    [.., 0] => large.extend(std::iter::repeat_n(texel, side)),
                    _ => large.extend(&pictures[usize::from(state)][row * side..][..side]),
                }
            }
        }
    }
    large.into_flattened()
}
