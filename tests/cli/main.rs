//! Tests that run the programs as a user would, one module a topic.

mod check;
mod map;
