//! What a system's line says after the name: arcs, state, stock and a note.

use super::arcs;
use super::clauses::{self, after_marks, count, says_destroyed};
use super::details::needs_stock;
use super::strength::Strength;
use super::values::expected;
use crate::formats::Line;
use crate::model::words::fold;
use crate::model::{Arcs, Condition, Sensors, System, SystemKind, Warhead};
use crate::rulebook::{Ability, Catalogue, Edition, Role, Rulebook};

/// A system, and what its line says that only the whole ship can settle.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    pub system: System,
    /// The label of what a capacitor feeds, or the number of a launcher's magazine.
    pub link: Option<String>,
    /// The label of the turret that it stands in.
    pub turret: Option<String>,
    /// A drive's rating.
    pub thrust: Option<u32>,
    /// What a bay holds, or held.
    pub fighters: Option<Strength>,
    pub launched: bool,
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
    /// The charge, level or stock has been given, so a later number is part of the note.
    pub(super) stocked: bool,
}

/// A system's line.
#[derive(Clone)]
pub struct ListedSystem<'a> {
    pub line: Line<'a>,
    pub indent: usize,
    pub facts: Facts,
}

impl Facts {
    pub fn of(system: System) -> Self {
        Self {
            system,
            link: None,
            turret: None,
            thrust: None,
            fighters: None,
            launched: false,
            warnings: Vec::new(),
            errors: Vec::new(),
            stocked: false,
        }
    }

    /// Reads all that follows the name.
    pub fn describe(&mut self, text: &str, known: bool, book: &Rulebook) {
        let mut rest = after_marks(text);
        while let Some((inside, after)) = rest.strip_prefix('(').and_then(|r| r.split_once(')')) {
            let unlisted = self.system.arcs == Arcs::Unlisted;
            match arcs::read(inside, book.edition().arcs).filter(|_| unlisted) {
                Some(arcs) => self.system.arcs = arcs,
                None if self.bracket(inside, book) => {}
                None if unlisted && known && self.is_aimed(&book.catalogue) => {
                    let shape = "arcs such as (F), (P/F/S), (FP/F/FS), (3-arc) or (all)";
                    self.errors.push(expected(shape, inside));
                }
                None => break,
            }
            rest = after_marks(after);
        }
        self.system.note = self.take_facts(rest, book);
        // In capitals and first, it is the loss whatever follows, unless it counts kills.
        let after_loss = rest.strip_prefix("DESTROYED ");
        if self.system.works() && after_loss.is_some_and(|r| !r.starts_with(char::is_numeric)) {
            self.system.condition = Condition::Destroyed;
        }
        if known && !rest.ends_with('"') {
            self.doubt_note(&book.catalogue);
        }
        self.check_stock(&book.catalogue);
        self.check_facing();
    }

    fn is_aimed(&self, catalogue: &Catalogue) -> bool {
        use SystemKind::{Other, SalvoLauncher, SalvoRack};
        let entry = catalogue.entry(&self.system);
        if let Some(fitting) = entry.filter(|entry| entry.role == Role::Fitting) {
            return fitting.has(Ability::Turret);
        }
        matches!(
            self.system.kind,
            Other | SalvoLauncher { .. } | SalvoRack { .. }
        )
    }

    /// Takes a fact in brackets, where a capacitor's number is its capacity.
    fn bracket(&mut self, inside: &str, book: &Rulebook) -> bool {
        if let (SystemKind::Capacitor { capacity, .. }, Some(most)) =
            (&mut self.system.kind, count(inside.trim()))
        {
            *capacity = most;
            return true;
        }
        self.take_facts(inside, book).is_empty()
    }

    /// Takes the facts from some clauses, and gives back the rest.
    pub fn take_facts(&mut self, text: &str, book: &Rulebook) -> String {
        clauses::take_facts(text, |words| {
            self.state(words, &book.catalogue)
                || self.variety(words)
                || self.stock(words, book.edition())
                || self.link(words)
                || self.detail(words, &book.catalogue).is_some()
        })
    }

    fn state(&mut self, words: &[&str], catalogue: &Catalogue) -> bool {
        let two_stage = matches!(
            self.system.kind,
            SystemKind::Drive | SystemKind::Capacitor { .. }
        ) || catalogue.is_able(&self.system, Ability::CloakField);
        let condition = match words {
            ["ok" | "operational" | "working"] => return true,
            ["spent" | "expended" | "used"] => {
                self.system.spent = true;
                return true;
            }
            ["needled"] | ["beyond", "repair"] if self.system.condition == Condition::Halved => {
                self.system.details.is_past_repair = true;
                return true;
            }
            ["wrecked" | "needled"] | ["beyond", "repair"] => Condition::Wrecked,
            ["halved"] | ["half", "power" | "thrust"] => Condition::Halved,
            ["damaged" | "half"] if two_stage => Condition::Halved,
            ["disabled" | "offline"] | ["knocked", "out"] => Condition::Destroyed,
            _ if says_destroyed(words) => Condition::Destroyed,
            [word] if *word == "damaged" || is_slip_for_destroyed(word) => {
                self.warnings.push(format!("`{word}` is read as DESTROYED"));
                Condition::Destroyed
            }
            _ => return false,
        };
        if self.system.condition != Condition::Wrecked {
            self.system.condition = condition;
        }
        // `DESTROYED on turn 3` is a note as well.
        !(says_destroyed(words) && words.len() > 2)
    }

    fn variety(&mut self, words: &[&str]) -> bool {
        use SystemKind::{Ecm, Magazine, Missile, SalvoRack};
        match (&mut self.system.kind, words) {
            (Missile(warhead), ["emp"] | ["emp", "warhead"]) => *warhead = Warhead::Emp,
            (Missile(warhead), ["needle"] | ["needle", "warhead"]) => *warhead = Warhead::Needle,
            (SystemKind::Sensors(grade), ["enhanced"]) => *grade = Sensors::Enhanced,
            (SystemKind::Sensors(grade), ["superior"]) => *grade = Sensors::Superior,
            (Ecm { area }, ["area"]) => *area = true,
            (
                SalvoRack { extended } | Magazine { extended, .. },
                ["er" | "extended" | "extended-range"] | ["extended", "range"],
            ) => *extended = true,
            _ => return false,
        }
        true
    }

    fn stock(&mut self, words: &[&str], edition: &Edition) -> bool {
        if let Some(fighters) = &mut self.fighters {
            return fighters.take_detail(words, edition).is_some();
        }
        let taken = !self.stocked && self.take_stock(words, edition).is_some();
        self.stocked |= taken;
        taken
    }

    fn take_stock(&mut self, words: &[&str], edition: &Edition) -> Option<()> {
        use SystemKind::{Bay, Capacitor, Drive, Magazine, MineLayer, Screen};
        const UNITS: &str =
            "point points pt pts charge salvo salvos salvoes mine mines left level thrust rating";
        let is_unit = |word: &&str| UNITS.split(' ').any(|unit| unit == *word);
        let bare: Vec<&str> = words.iter().copied().filter(|w| !is_unit(w)).collect();
        let (held, most) = match bare[..] {
            _ if self.system.kind == Bay => {
                self.fighters = Some(Strength::read(words, edition)?);
                return Some(());
            }
            ["empty"] => (0, None),
            [held] => (count(held)?, None),
            [held, "of", most] => (count(held)?, Some(count(most)?)),
            _ => return None,
        };
        match &mut self.system.kind {
            Capacitor {
                charge, capacity, ..
            } => (*charge, *capacity) = (held, most.unwrap_or(*capacity)),
            Magazine { salvos: stock, .. } | MineLayer { mines: stock } => *stock = held,
            Screen { level } if most.is_none() => *level = held,
            Drive => self.thrust = most.or(Some(held)),
            _ => return None,
        }
        Some(())
    }

    fn link(&mut self, words: &[&str]) -> bool {
        self.link = match (self.system.kind, words) {
            (SystemKind::Capacitor { .. }, ["feeds", label @ ..]) => Some(label.join(" ")),
            (SystemKind::SalvoLauncher { .. }, ["magazine", n] | ["uses", "magazine", n]) => {
                Some((*n).to_owned())
            }
            (SystemKind::Bay, ["launched", ..]) => {
                self.launched = true;
                return false;
            }
            _ => return false,
        };
        true
    }

    /// Speaks up where a note may mean more than a note.
    fn doubt_note(&mut self, catalogue: &Catalogue) {
        let System {
            name, note, kind, ..
        } = &self.system;
        let (lower, entry) = (note.to_lowercase(), catalogue.entry(&self.system));
        let mut warn = |message: &str| self.warnings.push(message.to_owned());
        if self.system.works() && note.contains("DESTROYED") {
            let advice = "write `- DESTROYED` if the system itself is lost";
            warn(&format!("DESTROYED is taken as part of the note: {advice}"));
        }
        let kept = |advice: &str| format!("this is kept as a note: {advice}");
        let nouns = ["fighter", "ftr", "gunboat", "shuttle"];
        let mentions_fighters = nouns.iter().any(|noun| lower.contains(noun));
        if *kind == SystemKind::Bay && !self.stocked && mentions_fighters {
            warn(&kept("fighters are listed like `6 heavy fighters`"));
        }
        let has_boats = |held: &Strength| !held.build.boats.is_empty();
        if self.fighters.as_ref().is_some_and(has_boats) && !note.is_empty() && !note.contains(' ')
        {
            warn(&format!(
                "`{note}` is no type of gunboat, so it is kept as a note"
            ));
        }
        if let Some(entry) = entry.filter(|entry| !self.stocked && !needs_stock(entry))
            && let Some(noun) = &entry.holds
            && note.starts_with(char::is_numeric)
        {
            warn(&kept(&format!("what it holds is written like `4 {noun}`")));
        }
        if let Some(variant) = variant_named(&self.system, catalogue) {
            warn(&kept(&format!("for that system, write `{variant}`")));
        }
        if count(note.trim_matches(['(', ')', 'x'])).is_some() {
            let message = format!("this is read as one {name}: for two, write `2 x {name}`");
            warn(&message);
        }
        let one_shot = matches!(kind, SystemKind::Missile(_) | SystemKind::SalvoRack { .. })
            || catalogue.find(name).is_some_and(|row| row.weapon.once);
        let is_used = lower.starts_with("fired") || lower.starts_with("launched");
        if one_shot && is_used && !self.system.spent {
            warn(&format!("the {name} has one shot, so it is taken as SPENT"));
            self.system.spent = true;
        }
    }

    fn check_facing(&mut self) {
        let System { arcs, details, .. } = &self.system;
        let is_barred = |&arc: &_| *arcs != Arcs::Unlisted && !arcs.covers(arc);
        if let Some(facing) = details.facing.filter(is_barred) {
            let message = format!("it cannot face {facing}, as it turns only through {arcs}");
            self.errors.push(message);
        }
    }

    fn check_stock(&mut self, catalogue: &Catalogue) {
        let entry = catalogue.entry(&self.system);
        let holder = entry.filter(|entry| needs_stock(entry));
        let example = match self.system.kind {
            SystemKind::Capacitor {
                charge, capacity, ..
            } if charge > capacity => {
                let message = format!("a capacitor of {capacity} cannot hold {charge}");
                return self.errors.push(message);
            }
            _ if self.stocked || !self.system.works() => return,
            SystemKind::Capacitor { .. } => "`4/6 points`".to_owned(),
            SystemKind::Magazine { .. } => "`3 salvos`".to_owned(),
            _ => match holder.and_then(|entry| entry.holds.as_ref()) {
                Some(noun) => format!("`3 {noun}`"),
                None => return,
            },
        };
        let note = &self.system.note;
        let unsigned = note.trim_start_matches(['-', '(']);
        if unsigned.starts_with(char::is_numeric) {
            let shape = format!("whole numbers up to a million, such as {example}");
            self.errors.push(expected(&shape, note));
        } else {
            let message = format!("this starts empty, as no stock such as {example} is given");
            self.warnings.push(message);
        }
    }
}

/// The other system that a name and its note spell together, as in `Fire Control (advanced)`.
fn variant_named<'c>(system: &System, catalogue: &'c Catalogue) -> Option<&'c str> {
    let note = Some(fold(&system.note)).filter(|note| note.starts_with(char::is_alphabetic))?;
    let entry = catalogue.entry(system)?;
    let mut names = entry.names().map(|name| format!("{note} {name}"));
    let variant =
        names.find_map(|name| catalogue.find(&name).or(catalogue.find_equipment(&name)))?;
    (variant != entry).then_some(variant.name.as_str())
}

fn is_slip_for_destroyed(word: &str) -> bool {
    (8..=10).contains(&word.len())
        && word != "destroyer"
        && strsim::osa_distance(word, "destroyed") == 1
}
