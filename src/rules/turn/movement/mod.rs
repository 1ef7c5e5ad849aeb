//! The move, and all that happens on the way (Continuum 3).

pub mod cloaks;
pub mod emergency_thrust;
pub mod jumps;
pub mod ramming;
pub mod sensors;
pub mod ships;
pub mod terrain;
