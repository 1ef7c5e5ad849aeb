//! A referee for the starship wargame Full Thrust, played by email.

mod formats;
mod model;
mod rules;
mod view;
