//! What stands round the orders in a reply: who wrote each line, the ORDERS and END lines, and our form.

pub mod form;
pub mod header;

use super::{Line, Source};
use crate::model::SheetHeader;
use header::opening;

/// Who put a line in a mail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Typed,
    Quoted,
    Signature,
    Program,
}

/// A file of orders, or one part of a mail.
pub struct Text {
    /// None for the text of a mail.
    pub file: Option<String>,
    source: Source,
    /// Beside each line. Where it runs out, the lines are typed.
    origins: Vec<Origin>,
}

impl Text {
    pub fn of_file(source: &Source) -> Self {
        Self {
            file: Some(source.name().to_owned()),
            source: source.clone(),
            origins: Vec::new(),
        }
    }

    pub fn of_mail<'a>(
        file: Option<String>,
        lines: impl Iterator<Item = (Origin, &'a str)>,
    ) -> Self {
        let (origins, lines): (Vec<Origin>, Vec<&str>) = lines.unzip();
        let source = Source::new("your mail", &lines.join("\n"));
        Self {
            file,
            source,
            origins,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = (Line<'_>, Origin)> {
        let origins = self.origins.iter().copied();
        self.source
            .lines()
            .zip(origins.chain(std::iter::repeat(Origin::Typed)))
    }

    /// What its first ORDERS line says, of those that are quoted or else of those that are not.
    pub fn header(&self, is_quoted: bool) -> Option<SheetHeader> {
        let lines = self
            .lines()
            .filter(|(_, origin)| (*origin == Origin::Quoted) == is_quoted);
        let texts: Vec<&str> = lines.map(|(line, _)| line.text).collect();
        let mut found = (0..texts.len()).filter_map(|at| opening(&texts[at..]));
        found.find_map(|(header, _)| (header != SheetHeader::default()).then_some(header))
    }
}
