//! What a terminal can show.

/// What a terminal can show. The default is 100 columns without colour.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Terminal {
    /// Its width in columns.
    pub width: u16,
    /// Whether to use colour and bold type. Tables have colour only with the feature `color`.
    pub color: bool,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { width: 100, color: false }
    }
}
