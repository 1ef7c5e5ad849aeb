//! The sizes past which input is refused, so that time and memory stay in proportion to it.

pub const TEXT_BYTES: usize = 16 << 20;
pub const OBJECTS: usize = 50_000;
pub const CLASSES: usize = 2_000;
pub const PIXELS: u64 = 64_000_000;
pub const FORMULA_DEPTH: usize = 32;
pub const FORMULA_DICE: usize = 1_000;
