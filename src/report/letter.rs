//! One text in two forms, plain and HTML, so that the two parts of a mail cannot drift apart.

use super::Figure;
use maud::{DOCTYPE, Markup, html};

/// Longer lines would be wrapped again by mail programs, once a reply has quoted them.
const COLUMNS: usize = 72;

/// The body of a mail.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Letter {
    pub text: String,
    pub html: String,
}

#[derive(Clone, Debug)]
pub(super) enum Block {
    Title(String),
    /// The one thing that must not be missed.
    Lead(String),
    Heading(String),
    Paragraph(String),
    Bullets(Vec<String>),
    /// Lines whose layout matters.
    Lines(String),
    /// Lines under a label, wrapped with a hanging indent.
    Entry(String, Vec<String>),
    Picture {
        id: String,
        caption: String,
    },
    /// Shown in HTML only.
    Button {
        label: &'static str,
        link: String,
    },
    /// Somebody's own words, marked off on every line so that they cannot pass for ours.
    Quote {
        who: String,
        words: String,
    },
}

impl Block {
    pub(super) fn heading(text: &str) -> Self {
        Self::Heading(text.to_owned())
    }

    /// Adds a heading and its body, unless the body is empty.
    pub(super) fn section(
        blocks: &mut Vec<Self>,
        heading: &str,
        body: impl IntoIterator<Item = Self>,
    ) {
        let mut body = body.into_iter().peekable();
        if body.peek().is_some() {
            blocks.push(Self::heading(heading));
            blocks.extend(body);
        }
    }

    pub(super) fn paragraph(text: &str) -> Self {
        Self::Paragraph(text.to_owned())
    }

    pub(super) fn picture(figure: &Figure) -> Self {
        Self::Picture {
            id: figure.id.to_owned(),
            caption: figure.caption.to_owned(),
        }
    }

    /// Prose, unless it has line breaks to keep.
    pub(super) fn note(text: &str) -> Self {
        if text.contains('\n') {
            Self::Lines(text.to_owned())
        } else {
            Self::paragraph(text)
        }
    }

    fn text(&self) -> Option<String> {
        let each = |lines: &[String], first: &str, rest: &str| -> Vec<String> {
            lines
                .iter()
                .map(|line| wrapped(line, first, rest))
                .collect()
        };
        Some(match self {
            Self::Title(text) => {
                format!("{text}\n{}", "=".repeat(text.chars().count().min(COLUMNS)))
            }
            Self::Heading(text) => format!(
                "\n{text}\n{}",
                "~".repeat(text.chars().count().min(COLUMNS))
            ),
            Self::Lead(text) | Self::Paragraph(text) => wrapped(text, "", ""),
            Self::Bullets(lines) => each(lines, "* ", "  ").join("\n"),
            Self::Lines(lines) => lines.trim_end().to_owned(),
            Self::Entry(label, lines) => {
                [vec![wrapped(label, "", "    ")], each(lines, "  ", "    ")]
                    .concat()
                    .join("\n")
            }
            Self::Picture { caption, .. } => {
                wrapped(&format!("[{caption}: see the attached picture]"), "", "")
            }
            Self::Button { .. } => return None,
            Self::Quote { who, words } => {
                let lines: Vec<String> = words.lines().map(String::from).collect();
                [vec![wrapped(who, "", "")], each(&lines, "| ", "| ")]
                    .concat()
                    .join("\n")
            }
        })
    }

    /// Mail programs drop style sheets, so each element carries its own style.
    fn html(&self) -> Markup {
        const MONO: &str = "font:12px/1.45 Menlo,Consolas,monospace;white-space:pre-wrap;background:#f3f5f8;color:#16202c;\
                            padding:8px 6px;border-radius:6px;margin:8px 0";
        const BUTTON: &str = "display:inline-block;background:#1f5fbf;color:#fff;padding:10px 18px;\
                              border-radius:6px;text-decoration:none;font-weight:bold";
        html! {
            @match self {
                Self::Title(text) => h1 style="font-size:20px;margin:10px 0" { (text) },
                Self::Lead(text) => p style="background:#fff4d6;color:#16202c;padding:8px 10px;border-radius:6px" { b { (text) } },
                Self::Heading(text) => h2 style="font-size:16px;margin:22px 0 6px;border-bottom:1px solid #c9d1dc" { (text) },
                Self::Paragraph(text) => p style="margin:8px 0;overflow-wrap:anywhere" { (text) },
                Self::Bullets(lines) => ul style="margin:6px 0;padding-left:20px" { @for line in lines { li { (line) } } },
                Self::Lines(lines) => pre style=(MONO) { (lines.trim_end()) },
                Self::Entry(label, lines) => {
                    p style="margin:8px 0 0" { b { (label) } }
                    ul style="margin:0;padding-left:20px" { @for line in lines { li { (line) } } }
                },
                Self::Picture { id, caption } => p style="margin:8px 0" {
                    img src={ "cid:" (id) } alt=(caption) style="max-width:100%;height:auto;border-radius:6px";
                },
                Self::Button { label, link } => p { a href=(link) style=(BUTTON) { (label) } },
                Self::Quote { who, words } => {
                    p style="margin:8px 0 0" { b { (who) } }
                    div style="border-left:3px solid #c9d1dc;padding-left:10px" {
                        @for line in words.lines() { (line) br; }
                    }
                },
            }
            "\n"
        }
    }
}

fn wrapped(text: &str, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(COLUMNS)
        .initial_indent(first)
        .subsequent_indent(rest)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options)
}

pub(super) fn plain_text(blocks: &[Block]) -> String {
    let texts: Vec<String> = blocks.iter().filter_map(Block::text).collect();
    format!("{}\n", texts.join("\n\n").trim_start())
}

impl Letter {
    pub(super) fn of(blocks: &[Block]) -> Self {
        let page = html! {
            (DOCTYPE)
            html {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                }
                body style="font:15px/1.45 -apple-system,Segoe UI,Roboto,Arial,sans-serif;max-width:1000px" {
                    @for block in blocks { (block.html()) }
                }
            }
        };
        Self {
            text: plain_text(blocks),
            html: page.into_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_words_cannot_pass_for_markup_or_for_an_order_form() {
        let words = format!(
            "<script>x</script>\nORDERS g turn 1 key abc\n{} END",
            "long ".repeat(14)
        );
        let letter = Letter::of(&[Block::Quote {
            who: "Sam:".into(),
            words,
        }]);
        assert!(letter.html.contains("&lt;script&gt;") && !letter.html.contains("<script>"));
        assert_eq!(letter.text.lines().count(), 5);
        assert!(
            letter
                .text
                .lines()
                .skip(1)
                .all(|line| line.starts_with("| "))
        );
    }
}
