//! Finding the hexagon that contains a point. The game's shader does the same arithmetic.

use lifelapse_core::Lattice;

/// Returns the column and row of the hexagon that contains `point`, and of the next nearest
/// hexagon, each with the squared distance to its centre. `point` is in cell widths from the corner
/// of cell (0, 0).
#[inline]
pub(crate) fn nearest(point: [f64; 2]) -> [([f64; 2], f64); 2] {
    let [x, y] = Lattice::Hexagonal.to_cells(point).map(|cells| cells - 0.5);
    let (left, top) = (x.floor(), y.floor());
    let (x, y) = (x - left, y - top);
    // The centres of the hexagons form triangles, and the two nearest are corners of the triangle
    // that contains the point.
    let third = if x > y { [1.0, 0.0] } else { [0.0, 1.0] };
    let [mut first, mut second, last] = [[0.0, 0.0], [1.0, 1.0], third].map(|[right, down]| {
        let (x, y) = (x - right, y - down);
        ([left + right, top + down], x * x - x * y + y * y)
    });
    if second.1 < first.1 {
        (first, second) = (second, first);
    }
    match last.1 {
        distance if distance < first.1 => [last, first],
        distance if distance < second.1 => [first, last],
        _ => [first, second],
    }
}
