//! Pascal's triangle, as far as a deck and a hand need it.

use alloc::vec;
use alloc::vec::Vec;

pub(super) struct Binomials {
    cells: Vec<u128>,
    row_length: usize,
}

impl Binomials {
    pub(super) fn new(deck_size: u32, draw: u32) -> Self {
        let rows = deck_size as usize + 1;
        let row_length = draw as usize + 1;
        let mut cells = vec![0; rows * row_length];
        for n in 0..rows {
            cells[n * row_length] = 1;
            for k in 1..row_length.min(n + 1) {
                let above = (n - 1) * row_length + k;
                cells[n * row_length + k] = cells[above - 1] + cells[above];
            }
        }
        Self { cells, row_length }
    }

    pub(super) fn choose(&self, n: u32, k: u32) -> u128 {
        self.cells[n as usize * self.row_length + k as usize]
    }
}
