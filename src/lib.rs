//! A referee for the starship wargame Full Thrust, played by email.

mod autopilot;
#[doc(hidden)]
pub mod cli;
mod formats;
mod host;
mod mail;
mod model;
mod render;
mod report;
mod rules;
#[cfg(test)]
mod rulings;
mod store;
mod view;
