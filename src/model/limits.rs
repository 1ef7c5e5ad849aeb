//! The sizes past which input is refused, so that time and memory stay in proportion to it.

pub const TEXT_BYTES: usize = 16 << 20;
pub const OBJECTS: usize = 50_000;
pub const CLASSES: usize = 2_000;
/// Orders in one mail or file: ten for each object that a game can hold.
pub const ORDERS: usize = 10 * OBJECTS;
/// Each of the GM's orders is checked against those before it.
pub const EDICTS: usize = 5_000;
pub const PIXELS: u64 = 64_000_000;
/// Masses, boxes, speeds and the like, so that sums of them cannot overflow.
pub const LARGEST: u32 = 1_000_000;
/// No table is this big, and sums of smaller coordinates stay exact enough.
pub const FURTHEST: f64 = 1e9;
pub const FORMULA_DEPTH: usize = 32;
pub const FORMULA_DICE: usize = 1_000;
