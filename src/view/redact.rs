//! Taking the secrets out of a battle and its events.
//!
//! Hidden things are rebuilt from what may be known, not blanked, so that a new field is secret
//! until it is let through here.

use super::{Contact, View, Viewer, Visibility};
use crate::model::{
    Attack, AttackResult, Battle, Body, Cause, Course, Edict, Event, EventKind, FighterKind, Fog,
    GmOrder, Helm, Insight, Missile, Movement, Options, Orders, Plot, Setting, Ship, ShipState,
    Squadron, Status, System, SystemKind, Test, Unit, Warhead,
};
use crate::rules;

pub(super) fn battle(
    truth: &Battle,
    options: &Options,
    viewer: &Viewer,
) -> (Battle, Vec<Visibility>) {
    let redactor = Redactor {
        truth,
        options,
        viewer,
    };
    let (units, visibility) = truth
        .units
        .iter()
        .filter_map(|unit| redactor.unit(unit))
        .unzip();
    let own_orders = |orders: &Orders| {
        let mut units = orders.units.clone();
        units.retain(|&id, _| truth.unit(id).is_some_and(|unit| redactor.owns(unit)));
        Orders {
            units,
            ..Orders::default()
        }
    };
    let known = Battle {
        turn: truth.turn,
        half_played: truth.half_played.as_ref().map(own_orders),
        bounds: truth.bounds,
        sides: truth.sides.clone(),
        units,
        numbered: truth.numbered,
        intel: Default::default(),
        outcome: truth.outcome.clone(),
    };
    (known, visibility)
}

struct Redactor<'a> {
    truth: &'a Battle,
    options: &'a Options,
    viewer: &'a Viewer,
}

impl Redactor<'_> {
    fn owns(&self, unit: &Unit) -> bool {
        match self.viewer {
            Viewer::Gm => true,
            Viewer::Side(side) => unit.side.as_ref() == Some(side),
            Viewer::Public => false,
        }
    }

    fn insight(&self, unit: &Unit) -> Insight {
        let of_side = |side| rules::insight(self.truth, self.options, side, unit);
        match self.viewer {
            Viewer::Gm => Insight::Damage,
            Viewer::Side(side) => of_side(side),
            Viewer::Public => self
                .truth
                .sides
                .iter()
                .map(of_side)
                .min()
                .unwrap_or(Insight::Damage),
        }
    }

    fn unit(&self, unit: &Unit) -> Option<(Unit, Visibility)> {
        let parent = unit.parent.and_then(|id| self.truth.unit(id));
        let parent_insight = parent.map(|parent| self.insight(parent));
        let never_seen = unit.number == 0;
        let seen = Visibility {
            insight: match parent_insight {
                Some(insight) if never_seen => insight,
                _ => self.insight(unit),
            },
            own: self.owns(unit),
            size: unit.ship().map(|ship| ship.size(self.options.rules)),
        };
        if seen.own {
            return Some((unit.clone(), seen));
        }
        let is_due = matches!(unit.status, Status::Due(_)) && self.options.fog == Fog::Sensors;
        if is_due || (never_seen && seen.insight < Insight::Damage) {
            return None;
        }
        // A squadron is named after its carrier, so it has a name only when the carrier does.
        let parent_known = parent_insight.is_none_or(|insight| insight >= Insight::Identified);
        let named = seen.insight >= Insight::Identified && parent_known;
        let label = || unit.bogey_label().unwrap_or_default();
        let (name, class) = match &unit.body {
            Body::Ship(_) if !named => (label(), "Bogey"),
            Body::Squadron(_) if !named => (label(), "Fighters"),
            _ => (unit.name.clone(), unit.class.as_str()),
        };
        let known = Unit {
            id: unit.id,
            number: unit.number,
            side: unit.side.clone(),
            parent: unit.parent.filter(|_| parent_known),
            captain: unit.captain.clone().filter(|_| named),
            status: unit.status,
            ended: unit.ended,
            motion: unit.motion,
            trail: unit.trail.clone(),
            plot: plot_as_seen(unit, self.options.movement),
            ..Unit::new(name, class, body(&unit.body, seen.insight, named))
        };
        Some((known, seen))
    }
}

/// A cinematic move can be read off the map, but a vector one could have been flown in many ways.
fn plot_as_seen(unit: &Unit, movement: Movement) -> Option<Plot> {
    let (Some(Plot::Cinematic(helm)), Movement::Cinematic) = (&unit.plot, movement) else {
        return None;
    };
    // A ship that has not moved shows where it points, but not which way round it turned.
    let turn = match unit.motion.velocity {
        0.0 => Course::NORTH.turn_to(Course::NORTH.turned(helm.turn)),
        _ => helm.turn,
    };
    Some(Plot::Cinematic(Helm {
        turn,
        speed: helm.speed,
        roll: false,
    }))
}

fn body(body: &Body, insight: Insight, named: bool) -> Body {
    match body {
        Body::Ship(truth) => Body::Ship(Box::new(ship(truth, insight))),
        Body::Squadron(group) if insight == Insight::Damage && named => {
            Body::Squadron(group.clone())
        }
        Body::Squadron(group) => {
            let letter = if named { group.letter.as_str() } else { "" };
            let kind = if named {
                group.kind
            } else {
                FighterKind::Standard
            };
            Body::Squadron(Squadron::new(letter, kind, group.fighters))
        }
        Body::Missile(missile) => Body::Missile(Missile {
            warhead: if insight == Insight::Damage {
                missile.warhead
            } else {
                Warhead::Normal
            },
            target: None,
            aim: None,
            moves_left: missile.moves_left,
        }),
        Body::Salvo | Body::Mine { .. } | Body::Terrain(_) => body.clone(),
    }
}

fn ship(truth: &Ship, insight: Insight) -> Ship {
    if insight == Insight::Damage {
        let state = ShipState {
            ecm: false,
            burned: false,
            sweeping: false,
            ..truth.state
        };
        return Ship {
            state,
            ..truth.clone()
        };
    }
    let shows = |system: &&System| match system.kind {
        SystemKind::Drive | SystemKind::Screen { .. } => insight >= Insight::Drive,
        _ => insight >= Insight::Systems,
    };
    let identified = insight >= Insight::Identified;
    Ship {
        mass: truth.mass.filter(|_| insight >= Insight::Mass),
        thrust_rating: truth.thrust_rating.filter(|_| insight >= Insight::Drive),
        systems: truth.systems.iter().filter(shows).map(as_built).collect(),
        merchant: truth.merchant && !truth.decoy,
        decoy: truth.decoy && identified,
        state: ShipState {
            jumping_since: truth.state.jumping_since,
            hulk: truth.state.hulk && identified,
            ..ShipState::default()
        },
        ..Ship::default()
    }
}

/// A system without its damage or its stores.
fn as_built(system: &System) -> System {
    let kind = match system.kind {
        SystemKind::Capacitor { .. }
        | SystemKind::Magazine { .. }
        | SystemKind::MineLayer { .. } => SystemKind::Weapon,
        kind => kind,
    };
    System {
        arcs: system.arcs.clone(),
        ..System::new(&system.name, kind)
    }
}

/// Whether the viewer may know of a pending order of the GM's. It must fall before the move, on a
/// unit whose whole state they see, and only the GM knows of a change of side ahead of time.
pub(super) fn is_foreseen(decree: &GmOrder, view: &View) -> bool {
    let unit = decree.unit.and_then(|id| view.contact(id));
    let is_secret =
        matches!(decree.edict, Edict::Set(Setting::Side(_))) && view.viewer != Viewer::Gm;
    !decree.after && !is_secret && unit.is_some_and(|unit| unit.insight == Insight::Damage)
}

pub(super) fn event(event: &Event, view: &View) -> Option<Event> {
    let what = match (event.unit, &event.what) {
        (_, what) if view.viewer == Viewer::Gm => what.clone(),
        (Some(id), what) => event_kind(what, view.contact(id)?, view)?,
        // The name of the GM's file, like its contents, may tell too much.
        (None, EventKind::Decreed(Edict::Add { .. })) => return None,
        (None, what) => what.clone(),
    };
    Some(Event {
        unit: event.unit,
        what,
    })
}

fn event_kind(what: &EventKind, unit: Contact, view: &View) -> Option<EventKind> {
    let plain_to_see = unit.insight == Insight::Damage;
    let visible = match what {
        EventKind::Ordered(_)
        | EventKind::Drifted
        | EventKind::Trimmed { .. }
        | EventKind::OrderFailed { .. }
        | EventKind::Silent { .. }
        | EventKind::Rolled {
            test: Test::Scan(_) | Test::Ecm(_),
            ..
        } => unit.own,
        EventKind::Damaged {
            by: Cause::Unit(other),
            ..
        } => plain_to_see && view.contact(*other).is_some(),
        EventKind::Charged { .. }
        | EventKind::Damaged { .. }
        | EventKind::Threshold { .. }
        | EventKind::SystemHit { .. }
        | EventKind::Repair { .. }
        | EventKind::Rolled { .. }
        | EventKind::Adrift { .. } => plain_to_see,
        EventKind::Attack(truth) => return attack(truth, unit, view).map(EventKind::Attack),
        EventKind::Detected { by, .. } => view.viewer == Viewer::Side(by.clone()),
        EventKind::Decreed(Edict::Set(Setting::Name(name))) => *name == unit.name,
        EventKind::Decreed(Edict::Set(Setting::Class(class))) => *class == unit.class,
        EventKind::Decreed(edict) => unit.insight >= insight_needed(edict),
        EventKind::Launched
        | EventKind::Recovered
        | EventKind::JumpOpened
        | EventKind::Arrived
        | EventKind::Left(_)
        | EventKind::Initiative { .. }
        | EventKind::Said(_) => true,
    };
    visible.then(|| what.clone())
}

/// An attack identifies the two to each other. Onlookers follow it only if they know both.
fn attack(truth: &Attack, attacker: Contact, view: &View) -> Option<Attack> {
    let target = view.contact(truth.target)?;
    if attacker.insight.min(target.insight) < Insight::Identified {
        return None;
    }
    // The number in `C-Battery #3` would tell how many more the ship has.
    let knows_systems = attacker.insight >= Insight::Systems;
    let unnumbered = truth.weapon.rsplit_once(" #").filter(|_| !knows_systems);
    Some(Attack {
        weapon: unnumbered
            .map_or(&*truth.weapon, |(name, _)| name)
            .to_owned(),
        system: truth.system.filter(|_| knows_systems),
        screens: if target.insight == Insight::Damage {
            truth.screens
        } else {
            0
        },
        result: match &truth.result {
            AttackResult::Unworkable { .. } => AttackResult::Custom,
            result => result.clone(),
        },
        ..truth.clone()
    })
}

fn insight_needed(edict: &Edict) -> Insight {
    use Setting::{Facing, Heading, Mass, Position, Radius, Side, Velocity, X, Y};
    match edict {
        Edict::Remove
        | Edict::Set(
            Side(_) | Position(_) | X(_) | Y(_) | Heading(_) | Facing(_) | Velocity(_) | Radius(_),
        ) => Insight::Bogey,

        Edict::Set(Mass(_)) => Insight::Mass,
        _ => Insight::Damage,
    }
}
