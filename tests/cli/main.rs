//! Tests that run the programs as a user would, one module a topic.

mod check;
mod club;
mod delivery;
mod fetching;
mod floods;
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
mod slips;
mod snapshots;
mod start;
mod trial;
mod trust;
