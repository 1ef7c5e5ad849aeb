//! Point defence, strikes, guns and boarding (Continuum 2.6, phases 7 to 13).

pub mod attack;
pub mod blasts;
pub mod boarders;
pub mod boarding;
pub mod boarding_by_hull;
pub mod fire_control;
pub mod flak;
pub mod guns;
pub mod interceptors;
pub mod line_of_fire;
pub mod nova_and_wave;
pub mod phase;
pub mod point_defence;
pub mod spinal_mounts;
pub mod state;
pub mod strikes;
