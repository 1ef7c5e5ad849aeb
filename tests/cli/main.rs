//! Tests that run the programs as a user would, one module a topic.

mod check;
mod club;
mod forms;
mod last_word;
mod limits;
mod manual;
mod map;
mod mishaps;
mod play;
mod receipts;
mod replay;
mod replies;
mod reports;
mod saved;
mod schedule;
mod servers;
mod snapshots;
mod start;
mod trust;
