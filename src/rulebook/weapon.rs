//! What a catalogue entry does in an attack: as the weapon, or as a defence of the target.

use super::{Formula, Function};
use crate::model::{OrdnanceKind, Size};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weapon {
    pub damage: Vec<DamageTerm>,
    pub to_self: Vec<DamageTerm>,
    /// None for no limit.
    pub range: Option<Formula>,
    /// `hit`: the lowest die that hits. None for no roll.
    pub hit: Option<Formula>,
    /// `hits`: how many times the damage is rolled. None for once.
    pub hits: Option<Formula>,
    /// `modifier`: added to its beam dice and its die to hit.
    pub modifier: Option<Formula>,
    pub once: bool,
    /// Gained by a shot, or spent when negative.
    pub charge: Option<Formula>,
    /// `aoe`: the most ships hit, the target included.
    pub aoe: Option<Formula>,
    /// How near to the target they must be.
    pub blast: Option<Formula>,
    /// Turns adrift.
    pub stun: Option<Formula>,
    /// `att`: added to the target's to-hit dice next turn.
    pub att: Option<Formula>,
    /// `def`: added to the target's screen level next turn.
    pub def: Option<Formula>,
    pub only: Vec<Size>,
    pub not: Vec<Size>,
    /// `stat NAME`: added to the firer's stat after the shot. Names are in lower case.
    pub stats: Vec<(String, Formula)>,
    pub custom: bool,
    /// `needle`: the lowest to-hit die that destroys the system aimed at.
    pub needle: Option<Formula>,
    /// `knocks_out`: a hit destroys the system aimed at, unless this comes to 0.
    pub knocks_out: Option<Formula>,
    /// `emp`: a hit forces a threshold check that fails on this or more, unless it comes to 0.
    pub emp: Option<Formula>,
    /// `own_control`: needs a fire control that serves only weapons of this entry.
    pub own_control: bool,
    /// `flak`: may give up its shot to fire at fighters and missiles.
    pub flak: bool,
    /// `turret`: without listed arcs it bears all round, and not just forward.
    pub turret: bool,
    /// `cone`: fires only within this many degrees, centred on its arc.
    pub cone: Option<Formula>,
    /// `recharge`: what its own capacitor gains each turn, in place of a die.
    pub recharge: Option<Formula>,
    /// `volatile`: a failed threshold roll falls on its capacitor, which may explode.
    pub volatile: bool,
    /// `launches`: it puts a marker on the table, which makes the attack.
    pub launches: Option<OrdnanceKind>,
    /// `width`: it attacks everything along a line, which is this many halves of an MU wide.
    pub width: Option<Formula>,
    /// `shots`: the dice that it rolls as point defence, or the times that a gunboat fires it.
    pub shots: Option<Formula>,
    /// `endurance`: what an attack costs a squadron, in place of 1.
    pub endurance: Option<Formula>,
}

impl Weapon {
    pub fn calls(&self, function: Function) -> bool {
        let amounts = self.damage.iter().map(|term| &term.amount);
        let mut is_call =
            |it: &Formula| matches!(it, Formula::Call(called, _) if *called == function);
        amounts.chain(&self.hits).any(|it| it.any(&mut is_call))
    }

    pub fn rolls_beam_dice(&self) -> bool {
        [Function::Beam, Function::Unscreened, Function::Plasma]
            .into_iter()
            .any(|function| self.calls(function))
    }
}

/// What a working system does to attacks on its ship.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Defence {
    /// `beam_die`: added to each of the attack's first beam dice.
    pub beam_die: Option<Formula>,
    /// `to_hit`: added to its die to hit.
    pub to_hit: Option<Formula>,
    /// `takes`: what the damage of each hit becomes.
    pub takes: Option<Formula>,
    /// `against`: the categories of attack that it works on. Empty for all of them.
    pub against: Vec<String>,
}

/// An amount of damage, shared equally among its kinds.
#[derive(Clone, Debug, PartialEq)]
pub struct DamageTerm {
    pub amount: Formula,
    /// Never empty. The first takes the odd point.
    pub kinds: Vec<DamageKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageKind {
    /// `none`: armour, then hull.
    Plain,
    Armour,
    /// `hull` or `perfect`: past armour.
    Hull,
    /// `sap`: half on the layer that it meets, rounded up, and the rest on the next.
    SemiPiercing,
    /// `ap`: one point on each layer, and the rest on the hull.
    Piercing,
}
