//! The launch phase (Continuum 2.6, phase 3).

use super::launching::{Launched, add_launched};
use super::markers::{fly_second_stages, launch_aimed};
use super::mines::lay_mine;
use super::missiles::launch_missile;
use super::salvos::fire_salvos;
use crate::model::Order;
use crate::rules::turn::fighters::payloads::launch_payloads;
use crate::rules::turn::state::Turn;

pub fn launch_ordnance(turn: &mut Turn) {
    let launched = &mut Launched::new("launch");
    fly_second_stages(turn);
    for index in turn.ships() {
        let mut marks = Vec::new();
        for order in turn.given(index).to_vec() {
            match order {
                Order::Missile(target) => launch_missile(turn, launched, index, target),
                Order::Salvo(mark) => marks.push(mark),
                Order::Mine => lay_mine(turn, launched, index),
                Order::Aimed(order) => launch_aimed(turn, launched, index, &order),
                _ => {}
            }
        }
        if !marks.is_empty() {
            fire_salvos(turn, launched, index, &marks);
        }
    }
    launch_payloads(turn, launched);
    add_launched(turn, launched);
}
