//! Fighters and gunboats (Continuum 8 and 9).

pub mod attack_runs;
pub mod dogfights;
pub mod endurance;
pub mod flight;
pub mod hangars;
pub mod interception;
pub mod losses;
pub mod missions;
pub mod payloads;
pub mod scramble;
