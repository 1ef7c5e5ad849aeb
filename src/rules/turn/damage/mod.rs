//! Damage, thresholds and repairs.

pub mod boxes;
pub mod end_of_turn;
pub mod hits;
pub mod reflex_fields;
pub mod repairs;
pub mod systems;
pub mod thresholds;
