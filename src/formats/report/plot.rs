//! The move that a report records, such as `8P2+4: 12` or `MD6 TP3`.

use super::clauses::count;
use crate::model::{Move, Step};
use crate::rulebook::Options;

#[derive(Clone, Copy)]
enum Piece<'a> {
    Number(u32),
    Letters(&'a str),
}

/// None unless the text is a plot in notation.
pub fn read(text: &str, options: &Options) -> Option<Move> {
    use Piece::{Letters, Number};
    let text = text.to_lowercase();
    let pieces = pieces(&text)?;
    let (mut written, mut rest) = (Move::default(), &pieces[..]);
    while !rest.is_empty() {
        let is_first = written.steps.is_empty();
        let (step, length) = match *rest {
            [Number(0)] if is_first => (Step::Steady, 1),
            [Letters("no"), Letters("change"), ..] => (Step::Steady, 2),
            [Letters("steady" | "coast" | "drift" | "nil"), ..] => (Step::Steady, 1),
            [Letters("roll"), ..] => (Step::Roll, 1),
            [Letters("emergency"), ..] => (Step::Emergency, 1),
            [Letters(":" | "="), Number(speed), ..] => (Step::EndSpeed(speed), 2),
            [Letters(letters), Number(number), ..] => (Step::in_notation(letters, number)?, 2),
            // In `1S-1` the number is the turn. It is the old speed only if the turn has its own.
            [
                Number(speed),
                Letters(_) | Number(_),
                Number(_) | Letters("p" | "s"),
                ..,
            ] if is_first => (Step::StartSpeed(speed), 1),
            [
                Number(points),
                Letters(way @ ("p" | "s" | "port" | "starboard")),
                ..,
            ] => (Step::in_notation(way, points)?, 2),
            [Number(speed)] if !is_first => (Step::EndSpeed(speed), 1),
            [Number(speed), Letters("steady"), ..] if is_first => (Step::StartSpeed(speed), 1),
            _ => return None,
        };
        written.add(step, options.edition.double_changes)?;
        rest = &rest[length..];
    }
    (!written.steps.is_empty()).then_some(written)
}

fn pieces(mut text: &str) -> Option<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    loop {
        text = text.trim_start_matches([' ', '\t', ',', '(', ')']);
        let Some(first) = text.chars().next() else {
            return Some(pieces);
        };
        let is_alike = |c: char| {
            c.is_alphanumeric() && c.is_numeric() == first.is_numeric() && first.is_alphanumeric()
        };
        let length = text.find(|c| !is_alike(c)).unwrap_or(text.len());
        let (piece, rest) = text.split_at(length.max(first.len_utf8()));
        pieces.push(match first.is_numeric() {
            true => Piece::Number(count(piece)?),
            false => Piece::Letters(piece),
        });
        text = rest;
    }
}
