//! A referee for the starship wargame Full Thrust, played by email.

#[doc(hidden)]
pub mod cli;
mod formats;
mod mail;
mod model;
mod render;
mod rules;
mod store;
mod view;
