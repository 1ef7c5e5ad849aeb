//! Taking the secrets out of a battle and its events.
//!
//! Each type is taken apart field by field, with no `..`, so a new field does not compile until it
//! is let through here or kept back.

use super::{Contact, View, Viewer, Visibility};
use crate::model::{
    Attack, AttackResult, Battle, Boarder, Body, Briefings, Cause, Course, Edict, Event, EventKind,
    GmOrder, Helm, History, Insight, Missile, Note, Objective, Order, Orders, Ordnance, Plot,
    Setting, Ship, ShipState, Side, SpecialState, Squadron, Status, System, SystemKind, Terrain,
    Test, Unit, UnitId, Warhead,
};
use crate::model::{Deployment, Fleet, LogEntry, Logged};
use crate::rulebook::{Catalogue, Fog, Movement, Rulebook};
use crate::rules;
use std::collections::BTreeSet;
use std::ops::Deref;

/// Pending orders with all that one reader may not see taken out.
#[derive(Clone, Debug, Default)]
pub struct OwnOrders(Orders);

impl Deref for OwnOrders {
    type Target = Orders;

    fn deref(&self) -> &Orders {
        &self.0
    }
}

impl View {
    /// What the captain of `ships` may see of the pending orders: their own, the moves of their side
    /// that a ship which follows depends on, and the edicts that the viewer may foresee.
    pub fn own_orders(&self, pending: &Orders, ships: &BTreeSet<UnitId>) -> OwnOrders {
        if self.viewer == Viewer::Gm {
            return OwnOrders(pending.clone());
        }
        let Orders {
            units,
            decrees,
            broadcasts: _,
            fleets,
        } = pending;
        let view = self.deployed(pending);
        let visible = |(&id, orders): (&UnitId, &Vec<Order>)| {
            let unit = view.contact(id).filter(|unit| unit.own)?;
            let is_visible =
                |order: &&Order| super::is_commanded(unit, ships) || order.kind().affects_move();
            Some((id, orders.iter().filter(is_visible).cloned().collect()))
        };
        OwnOrders(Orders {
            units: units.iter().filter_map(visible).collect(),
            decrees: self.foreseen(decrees).cloned().collect(),
            broadcasts: Vec::new(),
            fleets: self.own_fleets(fleets),
        })
    }

    /// A side sees its own players' fleets, and not even an ally's.
    pub(super) fn own_fleets(&self, fleets: &[Fleet]) -> Vec<Fleet> {
        let own = fleets
            .iter()
            .filter(|fleet| is_of_side(&self.viewer, Some(&fleet.side)));
        own.cloned().collect()
    }
}

pub(super) fn battle(
    truth: &Battle,
    book: &Rulebook,
    viewer: &Viewer,
) -> (Battle, Vec<Visibility>) {
    let Battle {
        turn,
        turns_before,
        brought_by: _,
        colours,
        half_played,
        bounds,
        sides,
        units,
        numbered,
        intel: _,
        outcome,
        briefings,
        alliances,
        objectives,
        awards,
        setting_up,
        history,
    } = truth;
    let redactor = Redactor {
        truth,
        book,
        viewer,
    };
    let (units, visibility) = units.iter().filter_map(|unit| redactor.unit(unit)).unzip();
    let own_orders = |orders: &Orders| {
        let mut units = orders.units.clone();
        units.retain(|&id, _| truth.unit(id).is_some_and(|unit| redactor.owns(unit)));
        Orders {
            units,
            ..Orders::default()
        }
    };
    let known = Battle {
        turn: *turn,
        turns_before: *turns_before,
        brought_by: Default::default(),
        colours: colours.clone(),
        half_played: half_played.as_ref().map(own_orders),
        bounds: *bounds,
        sides: sides.clone(),
        units,
        numbered: *numbered,
        intel: Default::default(),
        outcome: outcome.clone(),
        briefings: redactor.briefings(briefings),
        alliances: alliances.clone(),
        objectives: objectives
            .iter()
            .filter_map(|it| redactor.objective(it))
            .collect(),
        awards: awards.clone(),
        setting_up: setting_up
            .as_ref()
            .map(|all| all.iter().map(|it| redactor.deployment(it)).collect()),
        history: redactor.history(history),
    };
    (known, visibility)
}

fn is_of_side(viewer: &Viewer, side: Option<&Side>) -> bool {
    match viewer {
        Viewer::Gm => true,
        Viewer::Side(own) => side == Some(own),
        Viewer::Public => false,
    }
}

struct Redactor<'a> {
    truth: &'a Battle,
    book: &'a Rulebook,
    viewer: &'a Viewer,
}

impl Redactor<'_> {
    fn is_of_side(&self, side: Option<&Side>) -> bool {
        is_of_side(self.viewer, side)
    }

    fn owns(&self, unit: &Unit) -> bool {
        self.is_of_side(unit.side.as_ref())
    }

    /// A ship under a cloaking field is known only to its own side, with the squadrons aboard it.
    fn is_hidden(&self, unit: &Unit) -> bool {
        let carrier = unit
            .carrier()
            .filter(|_| unit.status == Status::Aboard || unit.number == 0)
            .and_then(|id| self.truth.unit(id));
        !self.owns(unit) && carrier.unwrap_or(unit).status == Status::Cloaked
    }

    fn insight(&self, unit: &Unit) -> Insight {
        let options = &self.book.options;
        match self.viewer {
            _ if self.is_hidden(unit) => Insight::Bogey,
            Viewer::Gm => Insight::Damage,
            Viewer::Side(side) => rules::insight(self.truth, options, side, unit),
            Viewer::Public => rules::public_insight(self.truth, options, unit),
        }
    }

    fn briefings(
        &self,
        Briefings {
            title,
            everyone,
            sides,
        }: &Briefings,
    ) -> Briefings {
        let mut sides = sides.clone();
        sides.retain(|side, _| self.is_of_side(Some(side)));
        Briefings {
            title: title.clone(),
            everyone: everyone.clone(),
            sides,
        }
    }

    /// Everyone knows the zones.
    fn deployment(&self, deployment: &Deployment) -> Deployment {
        let Deployment {
            side,
            points,
            zone,
            max_speed,
            banned,
            unplaced,
        } = deployment;
        let is_own = self.is_of_side(Some(side));
        Deployment {
            side: side.clone(),
            points: shown(points, is_own),
            zone: *zone,
            max_speed: shown(max_speed, is_own),
            banned: shown(banned, is_own),
            unplaced: shown(unplaced, is_own),
        }
    }

    /// A secret objective is told to everyone when the game is over.
    fn knows(&self, objective: &Objective) -> bool {
        !objective.secret || self.is_of_side(Some(&objective.side)) || self.truth.outcome.is_some()
    }

    /// It lists only the ships that the viewer has identified, or it would tell what a bogey is.
    fn objective(&self, objective: &Objective) -> Option<Objective> {
        let Objective {
            side,
            goal,
            named,
            ships,
            count,
            turns,
            points,
            wins,
            secret,
            held,
            met,
        } = objective;
        let is_identified = |id: &UnitId| {
            self.truth.unit(*id).is_some_and(|unit| {
                !self.is_absent(unit) && self.insight(unit) >= Insight::Identified
            })
        };
        self.knows(objective).then(|| Objective {
            side: side.clone(),
            goal: *goal,
            named: named.clone(),
            ships: ships.iter().copied().filter(is_identified).collect(),
            count: *count,
            turns: *turns,
            points: *points,
            wins: *wins,
            secret: *secret,
            held: *held,
            met: *met,
        })
    }

    /// A ship that has left by an objective which the viewer does not know seems to have fled.
    fn status(&self, unit: &Unit) -> Status {
        let ship = unit
            .carrier()
            .and_then(|id| self.truth.unit(id))
            .unwrap_or(unit);
        let is_explained = || {
            let mut known = self.truth.objectives.iter().filter(|it| self.knows(it));
            known.any(|objective| rules::objectives::has_left_by(self.truth, objective, ship))
        };
        match unit.status {
            Status::Exited if !is_explained() => Status::Retreated,
            status => status,
        }
    }

    /// Whether the viewer is not told of a unit at all, wherever it may be.
    fn is_absent(&self, unit: &Unit) -> bool {
        let is_due = matches!(unit.status, Status::Due(_)) && self.book.options.fog == Fog::Sensors;
        let is_deploying = self.truth.setting_up.is_some() && unit.side.is_some();
        !self.owns(unit) && (is_due || is_deploying || self.is_hidden(unit))
    }

    /// Who hurt a ship is known where its damage is known turn by turn, and the attacker is known too.
    fn history(
        &self,
        History {
            damage,
            sighted: _,
            logs,
            scans,
        }: &History,
    ) -> History {
        let is_watched = |unit: &Unit| {
            self.owns(unit) || (self.book.options.fog == Fog::Open && !self.is_hidden(unit))
        };
        let is_identified = |id| {
            self.truth
                .unit(id)
                .is_some_and(|unit| self.insight(unit) >= Insight::Identified)
        };
        let mut damage = damage.clone();
        damage.retain(|&id, by| {
            by.retain(|&by, _| is_identified(by));
            self.truth.unit(id).is_some_and(is_watched)
        });
        // A scan shows a ship's present state, and so only the last turn of its log.
        let latest = self.truth.turn + u32::from(self.truth.half_played.is_some());
        let log = |(&id, log): (&UnitId, &Vec<LogEntry>)| {
            let unit = self
                .truth
                .unit(id)
                .filter(|unit| self.insight(unit) == Insight::Damage)?;
            let known = log
                .iter()
                .filter(|entry| entry.turn == latest || is_watched(unit));
            Some((id, known.map(|entry| self.log_entry(entry)).collect()))
        };
        let mut scans = scans.clone();
        scans.retain(|side, ships| {
            ships.retain(|&id, _| is_identified(id));
            matches!(self.viewer, Viewer::Side(own) if self.truth.alliances.unite(own, side))
                && !ships.is_empty()
        });
        History {
            damage,
            sighted: Default::default(),
            scans,
            logs: logs.iter().filter_map(log).collect(),
        }
    }

    /// A squadron that flies again is a new contact, which an old entry must not tie to its past.
    fn log_entry(&self, entry: &LogEntry) -> LogEntry {
        let is_unknown_squadron = |id| {
            self.truth.unit(id).is_some_and(|unit| {
                unit.squadron().is_some() && self.insight(unit) < Insight::Identified
            })
        };
        let what = match entry.what {
            Logged::Damage(Cause::Unit(by), points) if is_unknown_squadron(by) => {
                Logged::Ordnance("fighters".to_owned(), points)
            }
            ref what => what.clone(),
        };
        LogEntry {
            turn: entry.turn,
            what,
        }
    }

    fn unit(&self, unit: &Unit) -> Option<(Unit, Visibility)> {
        let parent = unit.parent.and_then(|id| self.truth.unit(id));
        let parent_insight = parent.map(|parent| self.insight(parent));
        let never_seen = unit.number == 0;
        let mut seen = Visibility {
            insight: match parent_insight {
                Some(insight) if never_seen => insight,
                _ => self.insight(unit),
            },
            own: self.owns(unit),
            size: unit.ship().map(|ship| self.book.edition().size(ship)),
        };
        if let (Some(ship), Insight::Bogey) = (unit.ship(), seen.insight) {
            seen.size = Some(rules::bogey_size(ship, self.book));
        }
        if seen.own {
            return Some((unit.clone(), seen));
        }
        if self.is_absent(unit) || (never_seen && seen.insight < Insight::Damage) {
            return None;
        }
        // A squadron is named after its carrier, so it has a name only when the carrier does.
        let parent_known = parent_insight.is_none_or(|insight| insight >= Insight::Identified);
        let named = seen.insight >= Insight::Identified && parent_known;
        let Unit {
            id,
            number,
            name,
            class,
            side,
            parent,
            captain,
            status: _,
            ended,
            motion,
            trail,
            plot: _,
            standing: _,
            body,
        } = unit;
        let label = || unit.bogey_label().unwrap_or_default();
        let (name, class) = match body {
            Body::Ship(_) if !named => (label(), "Bogey"),
            Body::Squadron(_) if !named => (label(), "Fighters"),
            _ => (name.clone(), class.as_str()),
        };
        let known = Unit {
            id: *id,
            number: *number,
            name,
            class: class.to_owned(),
            side: side.clone(),
            parent: parent.filter(|_| parent_known),
            captain: captain.clone().filter(|_| named),
            status: self.status(unit),
            ended: *ended,
            motion: *motion,
            trail: trail.clone(),
            plot: plot_as_seen(unit, self.book.options.movement),
            standing: Vec::new(),
            body: self::body(body, seen.insight, named, &self.book.catalogue),
        };
        Some((known, seen))
    }
}

/// A cinematic move can be read off the map, but a vector one could have been flown in many ways.
fn plot_as_seen(unit: &Unit, movement: Movement) -> Option<Plot> {
    let (Some(Plot::Cinematic(helm)), Movement::Cinematic) = (&unit.plot, movement) else {
        return None;
    };
    // A ship that has come out from a cloaking field shows no move.
    unit.trail.first()?;
    // A ship that has not moved shows where it points, but not which way round it turned.
    let turn = match unit.motion.velocity {
        0.0 => Course::NORTH.turn_to(Course::NORTH.turned(helm.turn)),
        _ => helm.turn,
    };
    Some(Plot::Cinematic(Helm {
        turn,
        speed: helm.speed,
        roll: false,
        second_turn: helm.second_turn,
        emergency: false,
    }))
}

fn body(body: &Body, insight: Insight, named: bool, catalogue: &Catalogue) -> Body {
    match body {
        Body::Ship(truth) => Body::Ship(Box::new(ship(truth, insight, catalogue))),
        Body::Squadron(truth) => Body::Squadron(squadron(truth, insight, named)),
        &Body::Missile(Missile {
            warhead,
            target: _,
            aim: _,
            moves_left,
        }) => Body::Missile(Missile {
            warhead: if insight == Insight::Damage {
                warhead
            } else {
                Warhead::Normal
            },
            target: None,
            aim: None,
            moves_left,
        }),
        Body::Ordnance(Ordnance {
            kind,
            entry,
            lost,
            target: _,
            moves_left,
            bursts: _,
        }) => Body::Ordnance(Ordnance {
            kind: *kind,
            entry: entry.clone(),
            lost: *lost,
            target: None,
            moves_left: *moves_left,
            bursts: false,
        }),
        Body::Salvo | Body::Mine { laid: _ } | Body::Terrain(Terrain { kind: _, radius: _ }) => {
            body.clone()
        }
    }
}

/// A value for a viewer who may know it, and otherwise an empty one.
fn shown<T: Clone + Default>(value: &T, is_known: bool) -> T {
    if is_known {
        value.clone()
    } else {
        T::default()
    }
}

fn squadron(truth: &Squadron, insight: Insight, named: bool) -> Squadron {
    let Squadron {
        letter,
        kind,
        fighters,
        bay,
        endurance_used,
        torpedoes_gone,
        launched,
        ready_on,
        spent_since,
        failed_morale,
        dogfight,
        note,
        build,
        marines,
        pursuing: _,
    } = truth;
    let all = named && insight == Insight::Damage;
    Squadron {
        letter: shown(letter, named),
        kind: shown(kind, named),
        fighters: *fighters,
        bay: shown(bay, all),
        endurance_used: shown(endurance_used, all),
        torpedoes_gone: shown(torpedoes_gone, all),
        launched: shown(launched, all),
        ready_on: shown(ready_on, all),
        spent_since: shown(spent_since, all),
        failed_morale: shown(failed_morale, all),
        dogfight: shown(dogfight, all),
        build: shown(build, all),
        marines: shown(marines, all),
        pursuing: None,
        note: shown(note, all),
    }
}

fn ship(truth: &Ship, insight: Insight, catalogue: &Catalogue) -> Ship {
    let Ship {
        id,
        mass,
        thrust_rating,
        hull,
        armour,
        systems,
        stats,
        points,
        cpv,
        lost_at_start,
        beta,
        boarders,
        merchant,
        decoy,
        battles,
        log,
        state,
    } = truth;
    let (identified, all) = (insight >= Insight::Identified, insight == Insight::Damage);
    let is_shown = |system: &&System| {
        let needs = || {
            catalogue
                .entry(system)
                .and_then(|entry| entry.scan)
                .unwrap_or(Insight::Systems)
        };
        all || (insight >= Insight::Drive && insight >= needs())
    };
    Ship {
        id: shown(id, identified),
        mass: shown(mass, insight >= Insight::Mass),
        thrust_rating: shown(thrust_rating, insight >= Insight::Drive),
        hull: shown(hull, all),
        armour: shown(armour, all),
        systems: systems
            .iter()
            .filter(is_shown)
            .map(|it| system(it, all))
            .collect(),
        stats: shown(stats, all),
        points: shown(points, all),
        cpv: shown(cpv, all),
        lost_at_start: shown(lost_at_start, all),
        beta: shown(beta, insight >= Insight::Systems),
        boarders: boarders
            .iter()
            .filter(|_| identified)
            .map(
                |Boarder {
                     side,
                     from: _,
                     landed,
                 }| Boarder {
                    side: side.clone(),
                    from: None,
                    landed: *landed,
                },
            )
            .collect(),
        merchant: *merchant && (all || !decoy),
        decoy: *decoy && identified,
        battles: shown(battles, all),
        log: shown(log, all),
        state: ship_state(state, insight),
    }
}

fn ship_state(truth: &ShipState, insight: Insight) -> ShipState {
    let ShipState {
        rolled,
        ecm: _,
        jumping_since,
        stunned_until,
        bridge_out_until,
        air_until,
        drive_needled,
        hulk,
        modifiers,
        next_modifiers,
        burned: _,
        sweeping: _,
        special,
    } = truth;
    let all = insight == Insight::Damage;
    ShipState {
        rolled: shown(rolled, all),
        ecm: false,
        jumping_since: *jumping_since,
        stunned_until: shown(stunned_until, all),
        bridge_out_until: shown(bridge_out_until, all),
        air_until: shown(air_until, all),
        drive_needled: shown(drive_needled, all),
        hulk: shown(hulk, insight >= Insight::Identified),
        modifiers: shown(modifiers, all),
        next_modifiers: shown(next_modifiers, all),
        burned: false,
        sweeping: false,
        special: special_state(special, all),
    }
}

/// How long a cloak will last is secret, as is a reflex field until it is hit.
fn special_state(truth: &SpecialState, all: bool) -> SpecialState {
    let SpecialState {
        cloak_until: _,
        cloaked,
        shrouded,
        reflex: _,
        nova_armed,
        fires_wave,
        scanned: _,
        stealth_off,
        active_sensors,
        ecm_off,
        area_ecm,
        emergencies,
        turned_on,
        spinal_fired_on,
        parties_away,
    } = truth;
    SpecialState {
        cloak_until: None,
        cloaked: *cloaked,
        shrouded: *shrouded,
        reflex: false,
        nova_armed: shown(nova_armed, all),
        fires_wave: shown(fires_wave, all),
        scanned: false,
        stealth_off: shown(stealth_off, all),
        active_sensors: shown(active_sensors, all),
        ecm_off: shown(ecm_off, all),
        area_ecm: shown(area_ecm, all),
        emergencies: shown(emergencies, all),
        turned_on: shown(turned_on, all),
        spinal_fired_on: shown(spinal_fired_on, all),
        parties_away: shown(parties_away, all),
    }
}

/// Without `all`, it is the system as built: its damage, stores and links are left out.
fn system(truth: &System, all: bool) -> System {
    let System {
        name,
        kind,
        arcs,
        condition,
        spent,
        note,
        details,
        entry: _,
    } = truth;
    let kind = match kind {
        SystemKind::Capacitor { .. }
        | SystemKind::Magazine { .. }
        | SystemKind::MineLayer { .. }
            if !all =>
        {
            SystemKind::Other
        }
        SystemKind::SalvoLauncher { .. } if !all => SystemKind::SalvoLauncher { magazine: None },
        kind => *kind,
    };
    System {
        name: name.clone(),
        kind,
        arcs: arcs.clone(),
        condition: shown(condition, all),
        spent: shown(spent, all),
        note: shown(note, all),
        details: shown(details, all),
        entry: Default::default(),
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
        // All saw a ship vanish, but from then on it has no name.
        (Some(id), EventKind::Noted(Note::Cloaked(_))) if view.contact(id).is_none() => {
            return Some(Event {
                unit: None,
                what: EventKind::Noted(Note::Cloaked(None)),
            });
        }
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
        &EventKind::Damaged {
            by: Cause::Boarders(Some(from)),
            armour,
            hull,
        } if view.contact(from).is_none() => {
            return plain_to_see.then_some(EventKind::Damaged {
                by: Cause::Boarders(None),
                armour,
                hull,
            });
        }
        EventKind::Noted(Note::Cloaked(_)) if !unit.own => {
            return Some(EventKind::Noted(Note::Cloaked(None)));
        }
        EventKind::Noted(
            Note::Cloaked(_) | Note::Decloaked | Note::Shrouded | Note::Exploded | Note::Evaded,
        ) => true,
        // The side whose parties they are knows how they fare.
        EventKind::Noted(Note::Boarded { .. })
        | EventKind::Rolled {
            test: Test::Repel { .. } | Test::Melee | Test::BoardersSurvive | Test::Reflex(_),
            ..
        } => unit.insight >= Insight::Identified,
        EventKind::Noted(Note::DumpedCore | Note::Reinforced { .. }) => plain_to_see,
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
        EventKind::Detected { by, .. } => {
            matches!(&view.viewer, Viewer::Side(own) if view.alliances().unite(own, by))
        }
        EventKind::Left(Status::Exited) => return Some(EventKind::Left(unit.status)),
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
    let Attack {
        kind,
        weapon,
        system,
        target,
        range,
        arc,
        needs,
        screens,
        defences,
        dice,
        result,
    } = truth;
    let of_target = view.contact(*target)?.insight;
    if attacker.insight.min(of_target) < Insight::Identified {
        return None;
    }
    // The number in `C-Battery #3` would tell how many more the ship has.
    let knows_systems = attacker.insight >= Insight::Systems;
    let unnumbered = weapon.rsplit_once(" #").filter(|_| !knows_systems);
    Some(Attack {
        kind: *kind,
        weapon: unnumbered.map_or(&**weapon, |(name, _)| name).to_owned(),
        system: shown(system, knows_systems),
        target: *target,
        range: *range,
        arc: *arc,
        needs: *needs,
        screens: shown(screens, of_target == Insight::Damage),
        defences: shown(defences, of_target == Insight::Damage),
        dice: dice.clone(),
        result: match result {
            AttackResult::Unworkable { .. } => AttackResult::Custom,
            result => result.clone(),
        },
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
