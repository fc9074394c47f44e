//! The explain overlay of a frame. It shows each cell's count of neighbours, a ring where a cell is
//! about to be born, and a red corner where one is about to die.

use lifelapse_core::{Lattice, Outlook, Universe};

use crate::{
    Colours, Rgb, View,
    colours::mix,
    lettering::{Canvas, Letters},
};

/// A cell narrower than this many pixels has no room for a number.
const MIN_CELL_WIDTH: f64 = 10.0;

const DEATH: Rgb = [0xe1, 0x1d, 0x48];

#[derive(Clone)]
pub(crate) struct Explanation {
    cell_width: f32,
    lattice: Lattice,
    /// The cells that get a number or a mark. Each has the top-left pixel of a square that is
    /// centred on it.
    cells: Vec<([f32; 2], Outlook)>,
}

impl Explanation {
    /// Returns `None` if the cells are too small in the finished film. A preview passes its `zoom`,
    /// so that it shows the overlay whenever the film will, although its own cells are smaller.
    pub fn of(universe: &Universe, view: View, zoom: f64) -> Option<Self> {
        let lattice = universe.rule().lattice();
        let view = view.on(lattice);
        let inset = lattice.to_plane([0.5; 2]).map(|cells| (cells - 0.5) * view.pixels_per_cell());
        let corner_of =
            |cell| [0, 1].map(|axis| (view.corner_of(cell)[axis] + inset[axis]).round() as f32);
        let cells = || {
            let outlooks = universe.outlook(view.visible()).into_iter();
            let telling =
                outlooks.filter(|(_, it)| it.neighbours > 0 || it.state == 1 || it.next == 1);
            telling.map(|(cell, outlook)| (corner_of(cell), outlook)).collect()
        };
        (view.pixels_per_cell() / zoom >= MIN_CELL_WIDTH - 1e-6).then(|| Self {
            cell_width: view.pixels_per_cell() as f32,
            lattice,
            cells: cells(),
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.cells)
    }

    pub fn draw(&self, colours: Colours, canvas: &mut Canvas) {
        let width = self.cell_width;
        let size = (0.62 * width).max(width.min(12.0)).round();
        let letters = Letters::new(size);
        let start =
            [((width - letters.advance()) / 2.0).round(), (width / 2.0 + 0.32 * size).round()];
        let digits: [_; 9] = std::array::from_fn(|count| {
            let mut pixels = Vec::new();
            letters.trace(&count.to_string(), |[x, y], coverage| {
                pixels.push(([start[0] + x, start[1] + y], coverage))
            });
            pixels
        });
        let shape = |coverage: &dyn Fn(f32, f32) -> f32| -> Vec<_> {
            let pixels = (0..width as u32)
                .flat_map(|y| (0..width as u32).map(move |x| [x as f32, y as f32]));
            pixels
                .map(|[x, y]| ([x, y], coverage(x + 0.5, y + 0.5)))
                .filter(|pixel| pixel.1 > 0.0)
                .collect()
        };
        let middle = width / 2.0;
        let ring = shape(&|x, y| {
            width / 28.0 + 0.5 - ((x - middle).hypot(y - middle) - 0.42 * width).abs()
        });
        let corner = shape(&|x, y| match self.lattice {
            // The mark lies between the hexagon's upper right edge and a line across its corner.
            Lattice::Hexagonal => {
                let (x, y) = (x - middle, middle - y);
                0.5 + (0.866 * x + 0.5 * y - 0.36 * width).min(middle - 0.5 * x - 0.866 * y)
            }
            _ => 0.42 * width + 0.5 - (width - x + y),
        });

        for &([left, top], Outlook { state, neighbours, next, .. }) in &self.cells {
            let (mark, ink) = match (state, next) {
                (0, 1) => (Some((&ring, colours.alive)), colours.alive),
                (1, 1) => (None, colours.dead),
                (1, _) => (Some((&corner, DEATH)), colours.dead),
                _ => (None, mix(colours.dead, colours.contrast(), 165)),
            };
            let digit = digits.get(usize::from(neighbours)).map(|digit| (digit, ink));
            for (pixels, colour) in mark.into_iter().chain(digit) {
                pixels.iter().for_each(|&([x, y], coverage)| {
                    canvas.blend([left + x, top + y], colour, coverage)
                });
            }
        }
    }
}
