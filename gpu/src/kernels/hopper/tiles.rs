//! Which tiles a persistent block computes.

use layout_dsl::kernel::{block, grid_size};

/// So many rows of tiles are walked together, column by column, so that their operands stay in the L2 cache.
const BAND: u32 = 16;

/// This block's `[row, column]`s in a grid of tiles. A cluster's blocks take one below another, even past the edge.
pub struct Tiles {
    next: u32,
    cluster: u32,
    /// In clusters.
    rows: u32,
    columns: u32,
}

impl Tiles {
    #[inline(always)]
    pub fn new([rows, columns]: [u32; 2], cluster: u32) -> Self {
        Tiles { next: block()[0] / cluster, cluster, rows: rows.div_ceil(cluster), columns }
    }
}

impl Iterator for Tiles {
    type Item = [u32; 2];

    #[inline(always)]
    fn next(&mut self) -> Option<[u32; 2]> {
        let Tiles { next: index, cluster, rows, columns } = *self;
        if index >= rows * columns {
            return None;
        }
        self.next += grid_size()[0] / cluster;
        let (full, in_band) = (BAND / cluster, (BAND / cluster * columns).max(1));
        let (band, within) = (index / in_band, index % in_band);
        let height = full.min(rows - band * full).max(1);
        // Odd bands run backwards, and so start on columns that are still cached.
        let column = if band % 2 == 0 { within / height } else { columns - 1 - within / height };
        Some([(band * full + within % height) * cluster + block()[0] % cluster, column])
    }
}
