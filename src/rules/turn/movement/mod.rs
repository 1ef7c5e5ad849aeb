//! The move, and all that happens on the way.

pub mod cloaks;
pub mod emergency_thrust;
pub mod jumps;
pub mod ramming;
pub mod sensors;
pub mod ships;
pub mod terrain;
