//! HTML to the lines that its writer saw, with `>` before quoted ones.
//!
//! This is one pass over the tags that builds no tree, so no nesting can make it slow. Unlike a
//! general converter it adds no list numbers or link brackets. It marks only cells and struck-out text.

use mail_parser::decoders::html::add_html_token;

const LINE_TAGS: [&str; 18] = [
    "address", "article", "dd", "div", "dt", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "hr",
    "li", "ol", "section", "tr", "ul",
];
/// Attributes with which Outlook and Yahoo open a copy of the old message.
const COPY_STARTS: [&str; 3] = ["divrplyfwdmsg", "yahoo_quoted", "olk_src_body_section"];
/// Markup whose content is not shown, and what ends it. Word wraps its list bullets in the last.
const HIDDEN: [(&str, &str); 5] = [
    ("<!--", "-->"),
    ("<style", "</style>"),
    ("<script", "</script>"),
    ("<title", "</title>"),
    ("<![if !supportlists]>", "<![endif]>"),
];
/// Stands on each side of text that its writer struck out.
pub(super) const STRUCK: &str = "~~";
const MAX_ENTITY_BYTES: usize = 34;

pub(super) fn to_text(html: &str) -> String {
    // Offsets in the two copies agree, as only ASCII letters change.
    let lower = html.to_ascii_lowercase();
    let mut page = Page::default();
    let mut at = 0;
    while at < html.len() {
        let rest = &lower[at..];
        if let Some((_, end)) = HIDDEN.iter().find(|(start, _)| rest.starts_with(start)) {
            at += rest.find(end).map_or(rest.len(), |found| found + end.len());
        } else if starts_tag(rest) {
            let length = tag_length(rest);
            page.tag(rest[1..length].trim_end_matches('>'));
            at += length;
        } else {
            let next_tag = rest.bytes().skip(1).position(|byte| byte == b'<');
            let length = next_tag.map_or(rest.len(), |found| found + 1);
            page.text(&html[at..at + length]);
            at += length;
        }
    }
    page.finish_line();
    page.done
}

fn starts_tag(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'<', b'a'..=b'z' | b'/' | b'!' | b'?', ..]
    )
}

/// The length of the tag that starts `text`. A `>` in a quoted value does not end it.
fn tag_length(text: &str) -> usize {
    let (mut quote, mut previous) = (None, b'<');
    for (index, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return index + 1,
            (None, b'"' | b'\'') if previous == b'=' => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        previous = byte;
    }
    text.len()
}

#[derive(Default)]
struct Page {
    done: String,
    line: String,
    /// For each open blockquote, whether its content is quoted.
    blockquotes: Vec<bool>,
    in_copy: bool,
    open_pres: usize,
    /// How many cells have opened since the last text. A bar is written for each but a row's first.
    cells: usize,
    /// The tag that strikes text out, and how many of that name are open.
    struck: Option<(String, usize)>,
    /// Whether the open paragraph has a gap below it. Word's styled ones have none.
    spaced_paragraph: bool,
}

impl Page {
    fn tag(&mut self, tag: &str) {
        let (closing, tag) = tag
            .strip_prefix('/')
            .map_or((false, tag), |tag| (true, tag));
        let name_end = tag.find(|c: char| c.is_whitespace() || c == '/');
        let (name, attributes) = tag.split_at(name_end.unwrap_or(tag.len()));
        if LINE_TAGS.contains(&name) || matches!(name, "p" | "pre" | "blockquote") {
            self.finish_line();
        }
        self.strike(name, attributes, closing);
        match (name, closing) {
            ("br", _) => self.break_line(),
            ("td" | "th", false) => self.cells += 1,
            ("tr", _) => self.cells = 0,
            ("p", false) => self.spaced_paragraph = attributes.is_empty(),
            ("p", true) if self.spaced_paragraph => self.break_line(),
            ("pre", false) => self.open_pres += 1,
            ("pre", true) => self.open_pres = self.open_pres.saturating_sub(1),
            ("blockquote", false) => self
                .blockquotes
                .push(self.quoting() || !only_indents(attributes)),
            ("blockquote", true) => drop(self.blockquotes.pop()),
            _ => self.in_copy |= COPY_STARTS.iter().any(|start| attributes.contains(start)),
        }
    }

    fn strike(&mut self, name: &str, attributes: &str, closing: bool) {
        let strikes = matches!(name, "s" | "strike" | "del") || attributes.contains("line-through");
        match &mut self.struck {
            None if strikes && !closing => self.struck = Some((name.to_owned(), 1)),
            Some((open, 1)) if open == name && closing => self.struck = None,
            Some((open, depth)) if open == name => {
                *depth = if closing { *depth - 1 } else { *depth + 1 }
            }
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        let is_blank = text.trim().is_empty();
        if !is_blank && self.cells > 0 {
            let bars = std::mem::take(&mut self.cells) - usize::from(self.line.is_empty());
            self.line.push_str(&" | ".repeat(bars));
        }
        match self.struck {
            Some(_) if !is_blank => self.plain_text(&format!(
                " {STRUCK}{}{STRUCK} ",
                text.split_whitespace().collect::<Vec<_>>().join(" ")
            )),
            _ => self.plain_text(text),
        }
    }

    fn plain_text(&mut self, text: &str) {
        for c in unescape(text).chars() {
            if c == '\n' && self.open_pres > 0 {
                self.break_line();
            } else if !c.is_ascii_whitespace() || self.open_pres > 0 {
                self.line.push(c);
            } else if !self.line.is_empty() && !self.line.ends_with(' ') {
                self.line.push(' ');
            }
        }
    }

    fn quoting(&self) -> bool {
        self.in_copy || self.blockquotes.last() == Some(&true)
    }

    fn finish_line(&mut self) {
        if !self.line.is_empty() {
            self.break_line();
        }
    }

    fn break_line(&mut self) {
        if self.quoting() {
            self.done.push_str("> ");
        }
        self.done.push_str(&self.line);
        self.done.push('\n');
        self.line.clear();
    }
}

/// Whether a blockquote is the work of an Indent button, which draws no bar beside it.
fn only_indents(attributes: &str) -> bool {
    let attributes = attributes.replace(' ', "");
    attributes.contains("border:none")
        && !["border-left", "cite", "quote"]
            .iter()
            .any(|sign| attributes.contains(sign))
}

fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find('&') {
        plain.push_str(&rest[..start]);
        rest = &rest[start..];
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
        let name = rest
            .bytes()
            .skip(1)
            .take(MAX_ENTITY_BYTES)
            .take_while(in_name)
            .count();
        if name > 0 && rest[1 + name..].starts_with(';') {
            add_html_token(&mut plain, &rest.as_bytes()[..name + 2], false);
            rest = &rest[name + 2..];
        } else {
            plain.push('&');
            rest = &rest[1..];
        }
    }
    plain + rest
}
