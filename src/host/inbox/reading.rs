//! Reading a mail or a file as orders, knowing what the writer was sent and has sent before.

use super::fleets;
use super::pending::Pending;
use crate::formats::Source;
use crate::formats::orders::{self, Earlier, History, Origin, Text, TextLimit, Writer};
use crate::host::context::Context;
use crate::mail::{self, Attached, Body, Content, Incoming};
use crate::model::Fleet;
use crate::model::{Clause, Entry, Manner, OrderSheet, Orders, Place, SheetHeader, Skip, UnitId};
use crate::report::{self, notices};
use crate::view::{Author, Checked, Fate, View, Viewer};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Reads a file of the GM's or the autopilot's. `forms` makes any that it may be a copy of.
pub fn read_file(
    source: &Source,
    view: &View,
    author: &Author,
    forms: &dyn Fn() -> Vec<String>,
) -> OrderSheet {
    let history = History {
        make_forms: Some(forms),
        ..History::default()
    };
    let writer = Writer {
        names: &view.names(author),
        book: view.rulebook(),
    };
    orders::read(&[Text::of_file(source)], &history, &writer)
}

/// Drops each line that a receipt would offer and that would itself be refused.
pub fn drop_invalid_suggestions(
    view: &View,
    author: &Author,
    pending: &Orders,
    checked: &mut Checked,
) {
    let (view, author) = (&*view.deployed(pending), &author.with_brought(pending));
    let problems = checked
        .verdicts
        .iter_mut()
        .filter_map(|verdict| match &mut verdict.fate {
            Fate::Refused(problem) | Fate::Doubtful(problem) => Some(problem),
            _ => None,
        });
    for problem in problems.take(2 * report::MOST_LISTED) {
        problem.offers.retain(|offer| {
            let source = Source::new("an offer", &report::offered(view, offer));
            let sheet = read_file(&source, view, author, &Vec::new);
            sheet.business().next().is_some()
                && view
                    .check(&sheet, author, pending)
                    .refusals()
                    .next()
                    .is_none()
        });
    }
}

/// The ORDERS line that the sender typed, if it says anything.
pub fn typed_header(mail: &Incoming) -> SheetHeader {
    texts(mail)
        .find_map(|text| text.header(false))
        .unwrap_or_default()
}

/// The ORDERS line overrides the rest. If it has no key, the subject's or the quote's is used.
pub fn claim(mail: &Incoming) -> SheetHeader {
    let line = typed_header(mail);
    let in_subject = || orders::header(&mail.subject)?.key;
    let in_quote = || texts(mail).find_map(|text| text.header(true)?.key);
    SheetHeader {
        key: line.key.or_else(in_subject).or_else(in_quote),
        ..line
    }
}

fn texts(mail: &Incoming) -> impl Iterator<Item = Text> {
    let versions = mail.versions.iter().map(|body| text(None, body));
    versions.chain(mail.attachments.iter().filter_map(attached_text))
}

fn attached_text(attached: &Attached) -> Option<Text> {
    match &attached.content {
        Content::Text(body) => Some(text(Some(attached.name.clone()), body)),
        _ => None,
    }
}

fn text(file: Option<String>, body: &Body) -> Text {
    let origin = |author: &mail::Author| match author {
        mail::Author::Sender => Origin::Typed,
        mail::Author::Quote => Origin::Quoted,
        mail::Author::Signature => Origin::Signature,
        mail::Author::Program => Origin::Program,
    };
    Text::of_mail(
        file,
        body.lines
            .iter()
            .map(|(author, line)| (origin(author), line.as_str())),
    )
}

/// Whose mail is being read, and what has gone before it in the round.
pub struct Sender<'a> {
    pub game: &'a str,
    pub view: &'a View,
    pub name: &'a str,
    pub ships: &'a BTreeSet<UnitId>,
    pub earlier: &'a Pending,
    pub limit: TextLimit,
}

/// What has passed between one player and the referee in a round, and may come back in a quote.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Written {
    pub lines: Earlier,
    /// The form in each of their receipts.
    pub forms: Vec<String>,
}

impl<'a> Sender<'a> {
    pub fn new(
        context: &'a Context,
        viewer: &Viewer,
        name: &'a str,
        ships: &'a BTreeSet<UnitId>,
        earlier: &'a Pending,
    ) -> Self {
        Self {
            game: &context.settings.name,
            view: context.view(viewer),
            name,
            ships,
            earlier,
            limit: TextLimit::for_ships(ships.len()),
        }
    }

    /// Reads every part of a mail. `answers_us` is true of a reply to one of ours.
    pub fn read(&self, mail: &Incoming, answers_us: bool) -> OrderSheet {
        let earlier = &self.earlier.orders;
        match self.view.viewer() {
            // Mail without a key is read for its requests only.
            Viewer::Side(side) if self.view.is_setting_up() && self.limit != TextLimit::REQUEST => {
                let read = |others: &[&Attached], orders: &Orders| {
                    self.read_parts(mail, others, answers_us, orders)
                };
                fleets::read(mail, self.view, Fleet::new(self.name, side), earlier, &read)
            }
            _ => self.read_parts(
                mail,
                &Vec::from_iter(&mail.attachments),
                answers_us,
                earlier,
            ),
        }
    }

    /// `orders` hold the fleets whose ships the mail may name.
    fn read_parts(
        &self,
        mail: &Incoming,
        attachments: &[&Attached],
        answers_us: bool,
        orders: &Orders,
    ) -> OrderSheet {
        let &Self {
            game,
            view,
            name,
            ships,
            earlier,
            limit,
        } = self;
        let written = earlier.written.get(name);
        let forms = || {
            let form = |orders: &Orders| {
                report::form_body(view, &orders.with_brought(name, ships), orders)
            };
            let in_receipts = written.into_iter().flat_map(|it| it.forms.iter().cloned());
            [form(&Orders::default())]
                .into_iter()
                .chain(in_receipts)
                .chain([form(&earlier.orders)])
                .collect()
        };
        let key = claim(mail).key;
        let history = History {
            key: key.as_deref(),
            make_forms: Some(&forms),
            starts_our_text: Some(&|line, next| report::starts_our_text(game, line, next)),
            example: &report::example(view, &view.fleet(ships)).unwrap_or_default(),
            earlier: written.map(|it| &it.lines),
            limit: Some(limit),
            answers_us,
            ..History::default()
        };
        let author = Author::Player {
            name: name.to_owned(),
            ships: orders.with_brought(name, ships),
        };
        let view = view.deployed(orders);
        let writer = Writer {
            names: &view.names(&author),
            book: view.rulebook(),
        };
        let read = |texts: &[Text]| orders::read(texts, &history, &writer);

        let (body, mut sheet) = best_version(mail, &read);
        let (mut parts, mut unread) = (vec![body], Vec::new());
        for &attached in attachments {
            match attached_text(attached)
                .filter(|text| read(std::slice::from_ref(text)).business().next().is_some())
            {
                Some(text) => parts.push(text),
                None => unread.push(attached),
            }
        }
        if parts.len() > 1 {
            sheet = read(&parts);
        }
        let has_orders = sheet.business().any(|entry| entry.clause.is_order());
        sheet.entries.extend(
            unread
                .into_iter()
                .map(|attached| unread_entry(attached, has_orders)),
        );
        sheet
    }
}

/// Of a mail's plain text and its HTML, the first that asks for something with the fewest problems.
fn best_version(mail: &Incoming, read: &dyn Fn(&[Text]) -> OrderSheet) -> (Text, OrderSheet) {
    let faults = |sheet: &OrderSheet| {
        let is_problem =
            |entry: &&Entry| matches!(entry.clause, Clause::Unreadable(_) | Clause::Doubtful(_));
        (
            sheet.business().next().is_none(),
            sheet.business().filter(is_problem).count(),
        )
    };
    let mut best: Option<(Text, OrderSheet)> = None;
    for body in &mail.versions {
        let text = text(None, body);
        let sheet = read(std::slice::from_ref(&text));
        if faults(&sheet) == (false, 0) {
            return (text, sheet);
        } else if best
            .as_ref()
            .is_none_or(|(_, best)| faults(&sheet) < faults(best))
        {
            best = Some((text, sheet));
        }
    }
    best.unwrap_or_else(|| (text(None, &Body::default()), OrderSheet::default()))
}

fn unread_entry(attached: &Attached, has_orders: bool) -> Entry {
    let clause = match (&attached.content, has_orders) {
        (Content::Wrapped, false) => Clause::Unreadable(notices::unread_attachment(true)),
        (Content::Document, false) => Clause::Unreadable(notices::unread_attachment(false)),
        (Content::Document, true) => Clause::Doubtful(notices::unread_attachment(false)),
        // Outlook sends winmail.dat beside the very text that is in it.
        _ => Clause::PassedOver(Skip::Attachment),
    };
    attachment_entry(attached, clause)
}

pub(super) fn attachment_entry(attached: &Attached, clause: Clause) -> Entry {
    Entry {
        place: Place {
            file: Some(attached.name.clone()),
            quote: attached.name.clone(),
            ..Place::default()
        },
        text: attached.name.clone(),
        clause,
        manner: Manner::Plain,
    }
}
