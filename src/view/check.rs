//! The one order check, behind the receipt, the `orders` command and the turn alike.

use super::names::Miss;
use super::{Author, Checked, Contact, Message, Reason, Refusal, Role, View, Viewer, systems};
use crate::model::{
    Audience, Broadcast, Clause, Decree, Edict, Entry, Fault, Helm, Manoeuvre, Mission, Order,
    OrderSheet, Orders, Plot, Side, System, SystemKind, Unit, UnitId,
};
use crate::rules::check::Umpire;
use crate::rules::{self, movement};

impl View {
    /// Checks what was written against what the viewer knows. `earlier` holds the orders so far.
    pub fn check(&self, sheet: &OrderSheet, author: &Author, earlier: &Orders) -> Checked {
        let mut clerk = Clerk {
            view: self,
            umpire: Umpire::new(&self.known, &self.book),
            author,
            earlier,
            heading: Err(Reason::NoHeading),
            plot_so_far: None,
            checked: Checked::default(),
        };
        for entry in &sheet.entries {
            if let Err(reason) = clerk.enter(entry) {
                clerk.refuse(entry, reason);
            }
        }
        for orders in clerk.checked.orders.units.values_mut() {
            orders.sort_by_key(Order::kind);
        }
        clerk.checked
    }

    /// A unit as the GM's pending `set` orders will leave it. Players are not told ahead of time.
    pub(super) fn as_decreed<'d>(
        &self,
        unit: &Unit,
        decrees: impl Iterator<Item = &'d Decree>,
    ) -> Unit {
        let mut unit = unit.clone();
        for decree in decrees.filter(|decree| self.viewer == Viewer::Gm && !decree.after) {
            if let (Edict::Set(setting), true) = (&decree.edict, decree.unit == Some(unit.id)) {
                // It was checked when it was filed.
                let _ = rules::apply_setting(&mut unit, setting, self.book.options);
            }
        }
        unit
    }
}

struct Clerk<'a> {
    view: &'a View,
    umpire: Umpire<'a>,
    author: &'a Author,
    earlier: &'a Orders,
    heading: Result<Contact<'a>, Reason>,
    /// The plot already given under this heading, which `+2; S1` adds to.
    plot_so_far: Option<Plot>,
    checked: Checked,
}

impl Clerk<'_> {
    fn refuse(&mut self, entry: &Entry, reason: Reason) {
        let last = self.checked.refusals.last();
        let is_said = last.is_some_and(|last| {
            last.line == entry.line && (reason == Reason::NoUnit || reason == last.reason)
        });
        if !is_said {
            self.checked.refusals.push(Refusal {
                line: entry.line,
                quote: entry.quote.clone(),
                reason,
                is_chat: entry.is_chat(),
            });
        }
    }

    fn enter(&mut self, entry: &Entry) -> Result<(), Reason> {
        match &entry.clause {
            Clause::Heading(name) => self.head(name),
            Clause::Plot { plot, from, to } => self.plot(plot, *from, *to),
            Clause::Order(order) => self.order(order),
            Clause::Edict { after, edict } => self.edict(edict, *after),
            Clause::Say { to, text } => self.say(entry, Some(to), text),
            Clause::Comment(text) => self.say(entry, None, text),
            Clause::Request(request) => {
                self.checked.requests.push(*request);
                Ok(())
            }
            Clause::Unreadable {
                problem,
                hint,
                ends_unit,
            } => {
                if *ends_unit {
                    self.heading = Err(Reason::NoUnit);
                }
                let (problem, hint) = (problem.clone(), hint.clone());
                Err(Reason::Unreadable { problem, hint })
            }
        }
    }

    fn head(&mut self, name: &str) -> Result<(), Reason> {
        (self.heading, self.plot_so_far) = (Err(Reason::NoUnit), None);
        let commands = |contact: Contact| match self.author {
            Author::Gm { .. } => true,
            Author::Player { ships, .. } => super::is_commanded(contact, ships),
        };
        let id = self
            .view
            .resolve(name, commands)
            .map_err(missed(name, Role::Heading))?;
        self.heading = self.view.contact(id).ok_or(Reason::NoUnit);
        Ok(())
    }

    fn unit(&self) -> Result<Unit, Reason> {
        let decrees = self
            .earlier
            .decrees
            .iter()
            .chain(&self.checked.orders.decrees);
        Ok(self.view.as_decreed(self.heading.clone()?.unit, decrees))
    }

    fn plot(&mut self, written: &Plot, from: Option<u32>, to: Option<u32>) -> Result<(), Reason> {
        let unit = self.unit()?;
        let plot = self
            .plot_so_far
            .as_ref()
            .and_then(|first| joined(first, written))
            .unwrap_or(written.clone());
        let change = if let Plot::Cinematic(helm) = plot {
            helm.speed
        } else {
            0
        };
        let velocities = [
            (from, unit.motion.velocity),
            (to, unit.motion.velocity + f64::from(change)),
        ];
        let order = Order::Plot(plot.clone());
        let verdict = self.umpire.order(&unit, &order).and_then(|()| {
            velocities
                .into_iter()
                .try_for_each(|(stated, actual)| match stated {
                    Some(stated) if f64::from(stated) != actual => {
                        Err(Fault::VelocityDiffers { stated, actual })
                    }
                    _ => Ok(()),
                })
        });
        if let Err(fault) = verdict {
            let thrust = unit.ship().and_then(|ship| ship.thrust());
            let fits = movement::trim(&unit.motion, thrust, &plot, self.view.options());
            let is_legal = self.umpire.order(&unit, &Order::Plot(fits.clone())).is_ok();
            let fits = (is_legal && fault != Fault::WrongKindOfPlot).then_some(fits);
            return Err(Reason::Illegal {
                unit: unit.id,
                order: Some(Box::new(order)),
                fault,
                fits,
            });
        }
        self.plot_so_far = Some(plot);
        self.accept(unit.id, order);
        Ok(())
    }

    fn order(&mut self, written: &Order<String>) -> Result<(), Reason> {
        let unit = self.unit()?;
        let (Order::Launch(name) | Order::Recover(name)) = written else {
            return self.order_for(&unit, written);
        };
        // These are for the carrier, even when they are written under the squadron's name.
        let carrier = unit.parent.and_then(|id| self.view.contact(id));
        let carrier = carrier.map_or(&unit, |carrier| carrier.unit);
        let names = match name.eq_ignore_ascii_case("all") {
            true if carrier.id != unit.id => vec![unit.name.clone()],
            true => self.as_many_as_can(carrier, written),
            false => vec![name.clone()],
        };
        names
            .iter()
            .try_for_each(|name| self.order_for(carrier, &written.map(|_| name.clone())))
    }

    /// The squadrons that `launch all` or `recover all` can take in one turn. Failing any, the
    /// first, so that the refusal says why.
    fn as_many_as_can(&self, carrier: &Unit, order: &Order<String>) -> Vec<String> {
        let wing: Vec<Contact> = self.view.squadrons(carrier.id).collect();
        let wishes = wing.iter().map(|group| order.map(|_| group.id)).collect();
        let feasible = self.view.feasible(carrier, wishes);
        let chosen = wing
            .iter()
            .filter(|group| feasible.contains(&order.map(|_| group.id)));
        let mut names: Vec<String> = chosen.map(|group| group.name.clone()).collect();
        if names.is_empty() {
            names.push(wing.first().map_or("all", |group| &group.name).to_owned());
        }
        names
    }

    fn order_for(&mut self, unit: &Unit, written: &Order<String>) -> Result<(), Reason> {
        let mut order = self.name_units(unit, written)?;
        self.name_systems(unit, &mut order)?;
        rules::check::drop_lost_targets(&mut order, |id| self.view.known.unit(id));
        if order == Order::Clear && matches!(self.author, Author::Gm { .. }) {
            self.checked
                .orders
                .decrees
                .retain(|decree| decree.unit != Some(unit.id));
            self.checked.orders.decrees.push(Decree {
                unit: Some(unit.id),
                after: false,
                edict: Edict::Withdraw,
            });
            if unit.status.is_gone() {
                return Ok(());
            }
        }
        if let Err(fault) = self.umpire.order(unit, &order) {
            return Err(Reason::Illegal {
                unit: unit.id,
                order: Some(Box::new(order)),
                fault,
                fits: None,
            });
        }
        self.accept(unit.id, order);
        Ok(())
    }

    fn accept(&mut self, unit: UnitId, order: Order) {
        let orders = self.checked.orders.units.entry(unit).or_default();
        let kind = order.kind();
        let can_repeat = matches!(
            order,
            Order::Salvo(_) | Order::Missile(_) | Order::Repair(_)
        );
        orders.retain(|old| match order {
            Order::Clear => false,
            Order::FireAtWill => {
                !matches!(old, Order::Hold(None) | Order::FireAtWill) && !is_general_fire(old)
            }
            _ => (old.kind() != kind || kind.adds_up()) && (can_repeat || *old != order),
        });
        if order == Order::Clear {
            self.plot_so_far = None;
        }
        orders.push(order);
    }

    fn name_units(&self, unit: &Unit, order: &Order<String>) -> Result<Order, Reason> {
        let role = match order {
            Order::Launch(_) | Order::Recover(_) => Role::SquadronOf(unit.id),
            Order::Defend(_) | Order::Mission(Mission::Screen(_)) => Role::Friend,
            _ => Role::Target,
        };
        order.try_map(|name| {
            let by_letter = self.view.squadrons(unit.id).find(|group| {
                role == Role::SquadronOf(unit.id)
                    && group
                        .squadron()
                        .is_some_and(|group| group.letter.eq_ignore_ascii_case(name))
            });
            let allowed = |other: Contact| match role {
                Role::SquadronOf(carrier) => {
                    other.parent == Some(carrier) && other.squadron().is_some()
                }
                Role::Friend => other.id == unit.id || other.is_friend_of(unit),
                _ => other.id != unit.id && !other.is_friend_of(unit),
            };
            match by_letter {
                Some(group) => Ok(group.id),
                None => self.view.resolve(name, allowed).map_err(missed(name, role)),
            }
        })
    }

    fn name_systems(&self, unit: &Unit, order: &mut Order) -> Result<(), Reason> {
        match order {
            Order::Fire(crate::model::FireOrder {
                weapon: Some(name), ..
            })
            | Order::Hold(Some(name)) => {
                self.name_system(unit, name, |system| system.kind == SystemKind::Weapon)
            }
            Order::Repair(names) => names
                .iter_mut()
                .try_for_each(|name| self.name_system(unit, name, System::is_broken)),
            _ => Ok(()),
        }
    }

    fn name_system(
        &self,
        unit: &Unit,
        name: &mut String,
        likely: fn(&System) -> bool,
    ) -> Result<(), Reason> {
        if let Some(ship) = unit.ship() {
            let found = systems::resolve(ship, name, &self.view.book.factors, likely);
            *name = found.map_err(missed(name, Role::SystemOf(unit.id)))?;
        }
        Ok(())
    }

    fn edict(&mut self, written: &Edict, after: bool) -> Result<(), Reason> {
        let Author::Gm { files } = self.author else {
            return Err(Reason::GmOnly);
        };
        let unit = written.needs_a_unit().then(|| self.unit()).transpose()?;
        let mut edict = written.clone();
        match (&mut edict, &unit) {
            (Edict::Add { file, records }, _) => {
                records.clone_from(files.get(file).ok_or(Reason::MissingFile)?)
            }
            (Edict::End(Some(winner)), _) => self.check_side(winner)?,
            (Edict::Destroy(name), Some(unit)) => self.name_system(unit, name, System::works)?,
            (Edict::Restore(name), Some(unit)) => {
                self.name_system(unit, name, System::is_broken)?
            }
            _ => {}
        }
        if let Some(unit) = &unit {
            let illegal = |fault| Reason::Illegal {
                unit: unit.id,
                order: None,
                fault,
                fits: None,
            };
            rules::check::edict(unit, &edict).map_err(illegal)?;
        }
        let unit = unit.map(|unit| unit.id);
        self.checked
            .orders
            .decrees
            .push(Decree { unit, after, edict });
        Ok(())
    }

    fn check_side(&self, side: &Side) -> Result<(), Reason> {
        if self.view.sides().contains(side) {
            return Ok(());
        }
        let suggestion =
            crate::model::words::nearest(side.name(), self.view.sides().iter().map(Side::name));
        Err(missed(side.name(), Role::Side)(Miss::Unknown {
            suggestion: suggestion.map(String::from),
        }))
    }

    /// A message, or with no audience the GM's comment.
    fn say(&mut self, entry: &Entry, to: Option<&Audience>, text: &str) -> Result<(), Reason> {
        self.heading = Err(Reason::NoHeading);
        let text = text.to_owned();
        let from = match (self.author, to) {
            (_, Some(to)) if *to != Audience::All => {
                let (to, line, quote) = (to.clone(), entry.line, entry.quote.clone());
                self.checked.messages.push(Message {
                    to,
                    text,
                    line,
                    quote,
                });
                return Ok(());
            }
            (Author::Player { .. }, None) => return Err(Reason::GmOnly),
            (Author::Player { name, .. }, _) => Some(name.clone()),
            (Author::Gm { .. }, _) => None,
        };
        let side = match self.view.viewer() {
            Viewer::Side(side) => Some(side.clone()),
            Viewer::Gm | Viewer::Public => None,
        };
        self.checked
            .orders
            .broadcasts
            .push(Broadcast { from, side, text });
        Ok(())
    }
}

fn missed(written: &str, role: Role) -> impl FnOnce(Miss) -> Reason + use<> {
    let written = written.to_owned();
    move |miss| Reason::Name {
        written,
        role,
        miss,
    }
}

fn is_general_fire(order: &Order) -> bool {
    matches!(order, Order::Fire(fire) if fire.weapon.is_none())
}

/// Two pieces of one plot. None if the second says again what the first did, and so replaces it.
fn joined(first: &Plot, second: &Plot) -> Option<Plot> {
    match (first, second) {
        (_, second) if *second == Plot::STEADY => None,
        (Plot::Cinematic(a), Plot::Cinematic(b)) => {
            let overlaps = (a.turn != 0 && b.turn != 0) || (a.speed != 0 && b.speed != 0);
            (!overlaps).then_some(Plot::Cinematic(Helm {
                turn: a.turn + b.turn,
                speed: a.speed + b.speed,
                roll: a.roll || b.roll,
            }))
        }
        (Plot::Vector(a), Plot::Vector(b)) => Some(Plot::Vector([a.as_slice(), b].concat())),
        (Plot::Vector(steps), roll) if roll.is_steady() && roll.rolls() => Some(Plot::Vector(
            [steps.as_slice(), &[Manoeuvre::Roll]].concat(),
        )),
        (roll, Plot::Vector(steps)) if roll.is_steady() && roll.rolls() => Some(Plot::Vector(
            [&[Manoeuvre::Roll], steps.as_slice()].concat(),
        )),
        _ => None,
    }
}
