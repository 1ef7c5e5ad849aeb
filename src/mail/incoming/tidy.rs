//! Undoes the layout that mail programs add to what people type.

use super::Author;

/// What programs insert for a link or a picture, and how each ends.
const INSERTS: [(&str, char); 6] = [
    ("<mailto:", '>'),
    ("<http://", '>'),
    ("<https://", '>'),
    ("<tel:", '>'),
    ("[cid:", ']'),
    ("[image: ", ']'),
];

/// The text without invisible characters, and with every odd space made a plain one.
pub(super) fn visible(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\t' => Some(c),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffc}' => None,
        _ if c.is_whitespace() => Some(' '),
        _ if c.is_control() => None,
        _ => Some(c),
    };
    text.chars().filter_map(shown).collect()
}

/// The lines without the blank ones at either end of an author's run, or those that Outlook adds.
pub(super) fn lines(marked: &[(Author, &str)]) -> Vec<(Author, String)> {
    let mut kept = Vec::new();
    for run in marked.chunk_by(|a, b| a.0 == b.0) {
        let doubled = is_double_spaced(run.iter().map(|&(_, line)| line));
        let (start, mut gap) = (kept.len(), 0);
        for &(author, line) in run {
            let line = without_inserts(without_bullet(line));
            if line.trim().is_empty() {
                gap += 1;
                continue;
            }
            if kept.len() > start && gap > usize::from(doubled) {
                kept.push((author, String::new()));
            }
            kept.push((author, line.trim_end().to_owned()));
            gap = 0;
        }
    }
    kept
}

/// Outlook writes a blank line after every line, so an empty line of the sender's becomes three.
fn is_double_spaced<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let (mut gap, mut tripled) = (0, false);
    for line in lines.skip_while(|line| line.trim().is_empty()).skip(1) {
        if line.trim().is_empty() {
            gap += 1;
            tripled |= gap == 3 || gap == 2 && !line.is_empty();
        } else if gap % 2 == 0 {
            return false;
        } else {
            gap = 0;
        }
    }
    tripled
}

/// Takes off the bullet or number of an automatic list, which is indented or has a wide gap.
fn without_bullet(line: &str) -> &str {
    let Some((bullet, rest)) = line.trim_start().split_once([' ', '\t']) else {
        return line;
    };
    let item = rest.trim_start();
    let laid_out = line.len() - item.len() > bullet.len() + 1 || line.contains('\t');
    let is_bullet = match bullet {
        "•" | "·" | "◦" | "▪" | "§" | "\u{f0b7}" => true,
        // Before a number, a dash is a minus sign.
        "-" => laid_out && !item.starts_with(|c: char| c.is_ascii_digit()),
        "*" | "o" => laid_out,
        _ => {
            laid_out
                && bullet
                    .strip_suffix(['.', ')'])
                    .is_some_and(|number| number.parse::<u8>().is_ok())
        }
    };
    if is_bullet { item } else { line }
}

/// Takes out link targets, as in `ann@example.org<mailto:ann@example.org>`, and picture names.
fn without_inserts(line: &str) -> String {
    let mut kept = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(at) = rest.find(['<', '[']) {
        kept.push_str(&rest[..at]);
        rest = &rest[at..];
        // A web address in brackets that stands apart is the sender's own.
        let apart = rest.starts_with("<http") && (kept.is_empty() || kept.ends_with(' '));
        match INSERTS
            .iter()
            .find(|(start, _)| rest.starts_with(start) && !apart)
        {
            Some(&(_, end)) => match rest.split_once(end) {
                Some((_, after)) => {
                    kept.truncate(kept.trim_end().len());
                    rest = after;
                }
                None => break,
            },
            None => {
                kept.push_str(&rest[..1]);
                rest = &rest[1..];
            }
        }
    }
    kept + rest
}
