//! What a design weighs and costs, and whether it is legal.

mod fb;
mod ft2;
#[cfg(test)]
mod tests;

use crate::model::{
    Arcs, FighterKind, FiringArc, Rulebook, Ruleset, Ship, Squadron, System, SystemKind, Weapon,
};

/// A ship as the design rules see it. Damage changes nothing, but spent salvos do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Appraisal {
    /// The mass that is fitted: of the systems under ft2, and of everything under fb.
    pub used: u64,
    /// The mass that may be fitted.
    pub room: u64,
    /// The ship with its fighters.
    pub points: u64,
    /// The part of `points` that is the fighters'.
    pub fighter_points: u64,
    /// The systems that the rules give no mass or points, and which are left out of both.
    pub unpriced: Vec<usize>,
    pub faults: Vec<DesignFault>,
}

/// A design rule that a ship breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DesignFault {
    Overweight,
    /// Under fb the masses must add up to the ship's own.
    Underweight,
    Thrust {
        most: u32,
    },
    /// Under ft2 the mass fixes the hull.
    HullNot {
        boxes: u32,
    },
    HullUnder {
        boxes: u64,
    },
    Armour,
    Screens {
        most: u32,
    },
    Parties {
        most: usize,
    },
    Arcs {
        system: usize,
        most: u64,
    },
    MoreSquadronsThanBays,
    LauncherWithoutMagazine,
}

/// None for a ship whose mass is not known.
pub fn appraise(ship: &Ship, squadrons: &[&Squadron], book: &Rulebook) -> Option<Appraisal> {
    let ruleset = book.options.rules;
    let mut appraisal = match ruleset {
        Ruleset::Ft2 => ft2::appraise(ship, ship.mass?, book),
        Ruleset::Fb => fb::appraise(ship, ship.mass?, book),
    };
    let groups = squadrons.iter().map(|group| price(group.kind, ruleset));
    appraisal.fighter_points = groups.sum();
    let bays = built(ship, SystemKind::Bay);
    // The price of an ft2 bay includes a standard group.
    let paid = match ruleset {
        Ruleset::Ft2 => bays.min(squadrons.len()) as u64 * price(FighterKind::Standard, ruleset),
        Ruleset::Fb => 0,
    };
    appraisal.points += appraisal.fighter_points - paid;
    appraisal.forbid(squadrons.len() > bays, DesignFault::MoreSquadronsThanBays);
    appraisal.forbid(appraisal.used > appraisal.room, DesignFault::Overweight);
    Some(appraisal)
}

/// What a ship is worth in victory points: as its record states, else by the design rules.
pub fn points(ship: &Ship, squadrons: &[&Squadron], book: &Rulebook) -> u32 {
    let by_design = || appraise(ship, squadrons, book).map_or(0, |appraisal| appraisal.points);
    ship.points
        .unwrap_or_else(|| u32::try_from(by_design()).unwrap_or(u32::MAX))
}

impl Appraisal {
    fn fit(&mut self, mass: u64, points: u64) {
        self.used += mass;
        self.points += points;
    }

    fn forbid(&mut self, broken: bool, fault: DesignFault) {
        self.faults.extend(broken.then_some(fault));
    }
}

/// The points of a full group.
fn price(kind: FighterKind, ruleset: Ruleset) -> u64 {
    let (ft2, fb) = match kind {
        FighterKind::Standard | FighterKind::Interceptor => (20, 18),
        FighterKind::Heavy => (32, 30),
        FighterKind::Fast | FighterKind::LongRange => (32, 24),
        FighterKind::Attack => (26, 24),
        FighterKind::Torpedo => (38, 36),
    };
    if ruleset == Ruleset::Ft2 { ft2 } else { fb }
}

/// How many systems of a kind the ship was built with.
fn built(ship: &Ship, kind: SystemKind) -> usize {
    let alike = ship.systems.iter().filter(|system| system.kind == kind);
    alike.count()
}

fn screens_built(ship: &Ship) -> u64 {
    let level = |system: &System| match system.kind {
        SystemKind::Screen { level } => u64::from(level),
        _ => 0,
    };
    ship.systems.iter().map(level).sum()
}

/// The arcs that a mount pays for. Under ft2 all round is three, as nothing fires astern unasked.
fn arcs_paid(arcs: &Arcs, row: &Weapon, ruleset: Ruleset) -> u64 {
    let covered = FiringArc::of(ruleset).iter().filter(|&&a| arcs.covers(a));
    match (arcs, ruleset) {
        (Arcs::Unlisted, _) if !row.turret => 1,
        (Arcs::Unlisted | Arcs::All, Ruleset::Ft2) => 3,
        (Arcs::Unlisted | Arcs::All, Ruleset::Fb) => 6,
        (Arcs::Listed(_), _) => covered.count() as u64,
    }
}
