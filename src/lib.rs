//! A referee for the starship wargame Full Thrust, played by email.

mod formats;
mod mail;
mod model;
mod rules;
mod view;
