//! Missiles, salvos, markers and mines (Continuum 6).

pub mod launching;
pub mod markers;
pub mod mines;
pub mod missiles;
pub mod phase;
pub mod salvos;
