//! A ship's status display: its armour and hull boxes, and each system with its arcs.

mod draw;

use super::game::side_style;
use crate::model::{
    Arcs, Boxes, Condition, EventKind, FiringArc, Rgb, Ship, System, SystemIndex, SystemKind,
};
use crate::view::{Contact, View};

/// All that a display shows, so that equal ones need be drawn only once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StatusDisplay {
    name: String,
    about: String,
    colour: Rgb,
    armour: Track,
    hull: Track,
    groups: Vec<SystemGroup>,
}

/// Rows of boxes, in the order in which damage crosses them off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Track {
    /// Each row's boxes, and how many of them are lost.
    rows: Vec<(u32, u32)>,
    /// How many of the lost boxes went in the turn just played.
    fresh: u32,
}

impl Track {
    fn max(&self) -> u64 {
        self.rows.iter().map(|row| u64::from(row.0)).sum()
    }

    fn lost(&self) -> u64 {
        self.rows.iter().map(|row| u64::from(row.1)).sum()
    }

    fn in_words(&self, what: &str) -> Option<String> {
        (self.max() > 0).then(|| format!("{what} {} of {}", self.max() - self.lost(), self.max()))
    }
}

/// The systems of one name. A system's number in orders is its place among these.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SystemGroup {
    name: String,
    symbols: Vec<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Symbol {
    /// Clockwise from the bow. Empty for a system without arcs.
    arcs: Vec<bool>,
    arcs_in_words: String,
    state: State,
    /// Its rounds or its charge.
    stock: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum State {
    Working,
    Halved,
    Lost,
    Spent,
}

impl StatusDisplay {
    /// None for what is not a ship, or is one of which too little is known.
    pub fn of(view: &View, unit: Contact) -> Option<Self> {
        let ship = unit
            .ship()
            .filter(|ship| ship.hull.is_some() || !ship.systems.is_empty())?;
        let mut fresh = [0_i64; 2];
        for event in view
            .events()
            .iter()
            .filter(|event| event.unit == Some(unit.id))
        {
            if let EventKind::Damaged { armour, hull, .. } = event.what {
                fresh = [
                    fresh[0].saturating_add(armour),
                    fresh[1].saturating_add(hull),
                ];
            }
        }
        let [fresh_armour, fresh_hull] = fresh.map(|boxes| boxes.clamp(0, u32::MAX.into()) as u32);
        let layers = ship.armour.layers.iter().map(|layer| Boxes {
            max: layer.max(),
            left: layer.left(),
        });
        let rows = ship
            .hull
            .iter()
            .flat_map(|hull| hull.rows.iter().copied().zip(hull.rows_left()));
        let facts = [
            (!unit.is_active()).then(|| unit.status.word().to_owned()),
            ship.state.rolled.then(|| "rolled".to_owned()),
            ship.thrust().map(|thrust| format!("thrust {thrust}")),
            Some(unit.class.clone()).filter(|class| !class.is_empty()),
        ];
        Some(Self {
            name: view.name(unit.id).to_owned(),
            about: facts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            colour: side_style(view, unit.side.as_ref()).colour,
            armour: Track {
                rows: layers
                    .map(|layer| (layer.max, layer.max.saturating_sub(layer.left)))
                    .collect(),
                fresh: fresh_armour,
            },
            hull: Track {
                rows: rows.map(|(max, left)| (max, max - left)).collect(),
                fresh: fresh_hull,
            },
            groups: groups(view, ship),
        })
    }

    /// The same in a few sentences, for a reader who cannot see the picture.
    pub fn in_words(&self) -> String {
        let tracks = [self.hull.in_words("hull"), self.armour.in_words("armour")];
        let about = Some(self.about.clone()).filter(|about| !about.is_empty());
        let facts: Vec<String> = about
            .into_iter()
            .chain(tracks.into_iter().flatten())
            .collect();
        let systems: Vec<String> = self.groups.iter().flat_map(SystemGroup::in_words).collect();
        format!(
            "{}: {}. {}",
            self.name,
            facts.join(", "),
            systems.join(", ")
        )
        .trim_end()
        .to_owned()
    }

    pub fn png(&self) -> Vec<u8> {
        draw::png(std::slice::from_ref(self))
    }

    /// Several, one below another.
    pub fn png_of_all(displays: &[Self]) -> Vec<u8> {
        draw::png(displays)
    }
}

impl SystemGroup {
    fn in_words(&self) -> impl Iterator<Item = String> {
        self.symbols
            .iter()
            .zip(1..)
            .map(|(symbol, number): (&Symbol, usize)| {
                let number = (self.symbols.len() > 1).then(|| format!(" #{number}"));
                let arcs = (!symbol.arcs_in_words.is_empty())
                    .then(|| format!(" ({})", symbol.arcs_in_words));
                let stock = symbol.stock.map(|stock| format!(" with {stock}"));
                let state = (symbol.state != State::Working).then(|| format!(" {}", symbol.state));
                [Some(self.name.clone()), number, arcs, stock, state]
                    .into_iter()
                    .flatten()
                    .collect()
            })
    }
}

/// Those with arcs come first.
fn groups(view: &View, ship: &Ship) -> Vec<SystemGroup> {
    let mut groups: Vec<SystemGroup> = Vec::new();
    for (index, system) in ship.indexed() {
        let symbol = symbol(view, ship, index);
        match groups
            .iter_mut()
            .find(|group| group.name.eq_ignore_ascii_case(&system.name))
        {
            Some(group) => group.symbols.push(symbol),
            None => groups.push(SystemGroup {
                name: system.name.clone(),
                symbols: vec![symbol],
            }),
        }
    }
    groups.sort_by_key(|group| group.symbols[0].arcs.is_empty());
    groups
}

fn symbol(view: &View, ship: &Ship, index: SystemIndex) -> Symbol {
    let system = &ship.systems[index];
    let (set, arcs) = (view.options().edition.arcs, arcs(view, ship, system));
    Symbol {
        arcs: set
            .all()
            .iter()
            .filter(|_| arcs != Arcs::Unlisted)
            .map(|&arc| arcs.covers(arc))
            .collect(),
        arcs_in_words: arcs.to_string(),
        state: match system.condition {
            Condition::Destroyed | Condition::Wrecked => State::Lost,
            Condition::Halved => State::Halved,
            Condition::Working if system.spent => State::Spent,
            Condition::Working => State::Working,
        },
        stock: match system.kind {
            SystemKind::Capacitor { charge, .. } => Some(charge),
            SystemKind::Screen { level: 1 } => None,
            kind => kind.stock(),
        },
    }
}

/// A weapon's own arcs, or those that it has when its record lists none.
fn arcs(view: &View, ship: &Ship, system: &System) -> Arcs {
    let is_launcher = matches!(
        system.kind,
        SystemKind::SalvoLauncher { .. } | SystemKind::SalvoRack { .. }
    );
    let gun = view
        .rulebook()
        .catalogue
        .gun(system)
        .filter(|_| system.kind == SystemKind::Other);
    match (
        system.details.turret.and_then(|turret| ship.system(turret)),
        gun,
    ) {
        (Some(turret), _) if turret.arcs == Arcs::Unlisted => Arcs::All,
        (Some(turret), _) => turret.arcs.clone(),
        _ if system.arcs != Arcs::Unlisted => system.arcs.clone(),
        (_, gun) if is_launcher || gun.is_some_and(|row| row.weapon.launches.is_some()) => {
            view.options().edition.arcs.forward()
        }
        (_, Some(row)) if row.weapon.turret => Arcs::All,
        (_, Some(_)) => [FiringArc::Fore].into_iter().collect(),
        (_, None) => Arcs::Unlisted,
    }
}
