//! Damage, thresholds and repairs (Continuum 4.9 to 4.12).

pub mod boxes;
pub mod end_of_turn;
pub mod hits;
pub mod reflex_fields;
pub mod repairs;
pub mod systems;
pub mod thresholds;
