//! Tests that run the programs as a user would, one module a topic.

mod check;
mod club;
mod last_word;
mod limits;
mod manual;
mod map;
mod mishaps;
mod play;
mod replay;
mod reports;
mod saved;
mod schedule;
mod servers;
mod snapshots;
mod start;
mod trust;
