//! The order of the heights and widths of grids. Stored proofs depend on it.

use super::counting::Span;
use super::unranking;

/// A grid of this many cells has too many fillings to be numbered, if a cell has two values or
/// more.
const TOO_MANY_CELLS: usize = 64;

#[derive(Clone, Debug)]
pub enum GridSizes {
    /// Sizes with fewer cells come first, and then those with fewer rows. Each is the number of its
    /// first grid, its rows and its columns.
    Listed(Vec<(u64, usize, usize)>),
    /// Each size has only one grid, and there may be too many sizes to list.
    Single { rows: Span, columns: Span },
}

impl GridSizes {
    /// The sizes of grids whose cells have `base` possible values.
    pub fn new(base: u64, rows: Span, columns: Span) -> Self {
        if base <= 1 || columns.1 == 0 {
            return Self::Single { rows, columns: if base == 0 { (0, 0) } else { columns } };
        }
        let widths = || columns.0..=columns.1.min(TOO_MANY_CELLS);
        let heights = rows.0.max(1)..=rows.1.min(TOO_MANY_CELLS);
        let mut sizes: Vec<_> =
            heights.flat_map(|height| widths().map(move |width| (0, height, width))).collect();
        sizes.extend((rows.0 == 0).then_some((0, 0, 0)));
        sizes.sort_by_key(|&(_, height, width)| (height * width, height));
        let mut next = 0_u64;
        for (first, height, width) in &mut sizes {
            (*first, next) =
                (next, next.saturating_add(base.saturating_pow((*height * *width) as u32)));
        }
        Self::Listed(sizes)
    }

    /// The rows and columns of the grid with this number, and its number among the grids of that
    /// size.
    pub fn find(&self, number: u64) -> (usize, usize, u64) {
        match *self {
            Self::Listed(ref sizes) => {
                let (first, rows, columns) =
                    sizes[sizes.partition_point(|size| size.0 <= number) - 1];
                (rows, columns, number - first)
            }
            Self::Single { rows, columns } => {
                let Some(number) = number.checked_sub(u64::from(rows.0 == 0)) else {
                    return (0, 0, 0);
                };
                let mut size = [rows.0.max(1), columns.0];
                let counts =
                    [rows.1 - size[0] + 1, columns.1 - size[1] + 1].map(|count| count as u64);
                unranking::tuple(number, &counts, |place, digit| size[place] += digit as usize);
                (size[0], size[1], 0)
            }
        }
    }
}
