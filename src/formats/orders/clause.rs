//! One order, such as `fire at Heron within 12`.

use super::edict;
use super::phrase::{
    after_word, first_word, list, measure, name, point, split_at_mark, split_at_word, unquoted,
};
use crate::formats::plot::{self, WrittenPlot};
use crate::model::words::{fold, words};
use crate::model::{Clause, FireOrder, Mark, Mission, Order, Request, Rulebook, Size, Target};

/// Each order's first word, and an example for someone who has got it wrong.
const VERBS: &[(&str, &str)] = &[
    ("fire", "fire at NAME, NAME within 12"),
    ("hold", "hold fire, or hold WEAPON"),
    ("aim", "aim Fire Control"),
    ("repair", "repair SYSTEM, SYSTEM"),
    ("defend", "defend SHIP"),
    ("launch", "launch A"),
    ("recover", "recover A"),
    ("salvo", "salvo at NAME, or salvo at X,Y"),
    ("missile", "missile at NAME"),
    ("mine", "mine"),
    ("sweep", "sweep"),
    ("scan", "scan Bogey 3"),
    ("ecm", "ecm on, or ecm off"),
    ("jump", "jump"),
    ("ram", "ram NAME"),
    ("surrender", "surrender"),
    ("attack", "attack NAME"),
    ("intercept", "intercept GROUP"),
    ("screen", "screen SHIP"),
    ("move", "S1+2 for a ship, or move to X,Y for a squadron"),
    ("return", "return"),
    ("clear", "clear"),
    ("steady", "steady"),
    ("port", "port 2"),
    ("starboard", "starboard 1"),
    ("say", "say all: your message"),
    ("status", "status"),
    ("resend", "resend"),
    ("help", "help"),
    ("wait", "wait"),
    ("ready", "ready"),
];

const PLOT_HINT: &str = "write a move as a change: S1+2 turns 1 point to starboard and speeds up by 2. Under vector movement, write TP2 MD4";
const QUESTION_HINT: &str = "reply \"help\" for every order, or put \"say gm:\" before a question";

/// The clauses that one piece of text stands for. A list, as in `launch A, B`, gives several.
pub fn read(text: &str, book: &Rulebook) -> Option<Vec<Clause>> {
    if let Some(WrittenPlot { plot, from, to }) = plot::read(text) {
        return Some(vec![Clause::Plot { plot, from, to }]);
    }
    if let Some(request) = request(text) {
        return Some(vec![Clause::Request(request)]);
    }
    if let Some(orders) = orders(text).filter(|orders| !orders.is_empty()) {
        return Some(orders.into_iter().map(Clause::Order).collect());
    }
    Some(vec![edict::read(text, book)?])
}

/// Parts two orders that have no `;` between them: `S1+2, fire at Heron`, or two sentences.
pub fn run_on(text: &str) -> Option<(&str, &str)> {
    /// No plot is longer, and each place that is tried costs a reading.
    const LONGEST_PLOT: usize = 60;
    let gaps = unquoted(text).filter(|&(_, c)| c == ' ');
    gaps.map(|(at, _)| (&text[..at], &text[at + 1..]))
        .filter(|(first, _)| first.ends_with('.') || first.len() <= LONGEST_PLOT)
        .find(|(first, rest)| {
            let (verb, _) = first_word(rest);
            let is_plot = |text| plot::read(text).is_some();
            let is_order = !["move", "port", "starboard", "steady"].contains(&verb.as_str())
                && VERBS.iter().any(|(known, _)| *known == verb);
            is_order && (is_plot(first) || (first.ends_with('.') && is_sentence(first)))
        })
}

/// As against a name that is cut short, as in `fire at St. Ram`.
fn is_sentence(text: &str) -> bool {
    let text = text.trim_end_matches('.');
    let last = text.rsplit([' ', '.']).next().unwrap_or_default();
    let is_short_form = last.len() <= 2 && last.chars().all(char::is_alphabetic);
    plot::read(text).is_some() || (!is_short_form && orders(text).is_some())
}

/// Whether the text starts as an order does, however it goes on.
pub fn starts_with_verb(text: &str) -> bool {
    let (word, _) = first_word(text);
    VERBS
        .iter()
        .chain(edict::VERBS)
        .any(|(verb, _)| *verb == word)
}

/// What to say about text that could not be read: the problem, and a hint.
pub fn complaint(text: &str) -> (String, Option<String>) {
    let (word, rest) = first_word(text);
    let mut verbs = VERBS.iter().chain(edict::VERBS);
    if let Some((_, example)) = verbs.find(|(verb, _)| *verb == word) {
        let problem = format!("this is not a form of \"{word}\" that I know");
        return (problem, Some(format!("write it like this: {example}")));
    }
    let hint = match mended(&word, rest) {
        Some(order) => Some(format!("did you mean \"{order}\"?")),
        None if is_about_moving(text) => Some(PLOT_HINT.to_owned()),
        None if text.ends_with('?') => Some(QUESTION_HINT.to_owned()),
        None => None,
    };
    ("this is not an order that I know".to_owned(), hint)
}

/// The order that a slip of one letter in the first word stands for.
fn mended(word: &str, rest: &str) -> Option<String> {
    let is_near = |verb: &&str| {
        verb.len() > 3 && word.len() <= verb.len() + 1 && strsim::osa_distance(word, verb) == 1
    };
    let guesses = VERBS.iter().map(|(verb, _)| *verb).filter(is_near);
    let mut guesses = guesses.map(|verb| format!("{verb} {rest}").trim().to_owned());
    guesses.find(|text| {
        let is_order = orders(text).is_some_and(|orders| !orders.is_empty());
        is_order || request(text).is_some() || plot::read(text).is_some()
    })
}

fn is_about_moving(text: &str) -> bool {
    const SIGNS: &[&str] = &[
        "turn",
        "speed",
        "course",
        "heading",
        "port",
        "starboard",
        "left",
        "right",
        "accelerate",
        "brake",
        "slow",
        "thrust",
    ];
    let (first, _) = first_word(text);
    let has_digits = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let has_sign = words(text)
        .iter()
        .any(|word| SIGNS.contains(&word.as_str()));
    (first.len() <= 8 && has_digits(&first)) || (has_sign && (has_digits(text) || text.len() <= 20))
}

fn request(text: &str) -> Option<Request> {
    let text = text.to_lowercase();
    Some(
        match text
            .trim_end_matches(['!', '?'])
            .trim_end_matches("please")
            .trim_end_matches([' ', ','])
        {
            "status" => Request::Status,
            "resend" => Request::Resend,
            "help" => Request::Help,
            "wait" => Request::Wait,
            "ready" => Request::Ready,
            _ => return None,
        },
    )
}

fn orders(text: &str) -> Option<Vec<Order<String>>> {
    let (verb, rest) = first_word(text);
    let (verb, rest) = match (verb.as_str(), first_word(rest)) {
        ("fire" | "launch", (kind, aim))
            if ["salvo", "missile"].contains(&kind.as_str()) && after_word(aim, "at").is_some() =>
        {
            (kind, aim)
        }
        ("shoot", _) => ("fire".to_owned(), rest),
        _ => (verb, rest),
    };
    let each =
        |order: fn(String) -> Order<String>| list(rest).into_iter().map(name).map(order).collect();
    let object = || Some(name(without_at(rest))).filter(|name| !name.is_empty());
    let order = match (verb.as_str(), fold(rest).as_str()) {
        ("fire", "atwill") => Order::FireAtWill,
        ("fire", _) => return fire(rest),
        ("hold" | "cease", "fire" | "all" | "allfire") => Order::Hold(None),
        ("hold" | "maintain" | "keep", "course" | "courseandspeed") | ("no", "change") => {
            Order::Plot(crate::model::Plot::STEADY)
        }
        ("hold", _) => return Some(each(|weapon| Order::Hold(Some(weapon)))),
        ("aim", _) => Order::Aim(object()?),
        ("repair", systems) if !systems.is_empty() => {
            Order::Repair(list(rest).into_iter().map(name).collect())
        }
        ("defend", _) => return Some(each(Order::Defend)),
        ("launch", "" | "fighters" | "allfighters") => Order::Launch("all".to_owned()),
        ("recover", "" | "fighters" | "allfighters") => Order::Recover("all".to_owned()),
        ("launch", _) => return Some(each(Order::Launch)),
        ("recover", _) => return Some(each(Order::Recover)),
        ("scan", _) => return Some(each(Order::Scan)),
        ("salvo", _) => Order::Salvo(mark(without_at(rest))?),
        ("missile", _) => Order::Missile(object()?),
        ("mine", "") | ("lay", "mine" | "mines" | "amine") => Order::Mine,
        ("sweep", "" | "mines") => Order::Sweep,
        ("ecm", "on") => Order::Ecm(true),
        ("ecm", "off") => Order::Ecm(false),
        ("jump", "" | "out") => Order::Jump,
        ("ram", _) => Order::Ram(object()?),
        ("surrender", "") => Order::Surrender,
        ("clear", "" | "orders") => Order::Clear,
        ("attack", _) => Order::Mission(Mission::Attack(sole_target(rest)?)),
        ("intercept", _) => Order::Mission(Mission::Intercept(sole_target(rest)?)),
        ("screen" | "escort", _) => Order::Mission(Mission::Screen(object()?)),
        ("move", _) => Order::Mission(Mission::MoveTo(point(after_word(rest, "to")?)?)),
        ("return", "" | "home") => Order::Mission(Mission::Return),
        _ => return None,
    };
    Some(vec![order])
}

fn without_at(text: &str) -> &str {
    after_word(text, "at").unwrap_or(text)
}

fn mark(text: &str) -> Option<Mark<String>> {
    match point(text) {
        Some(place) => Some(Mark::Place(place)),
        None => Some(name(text))
            .filter(|name| !name.is_empty())
            .map(Mark::Unit),
    }
}

/// `[WEAPON, ...] at TARGET, ... [within N] [aim SYSTEM]`, with the last two in either order.
fn fire(text: &str) -> Option<Vec<Order<String>>> {
    let (weapons, rest) = split_at_word(text, &["at", "on"])?;
    let part = |word: &str, other: &str| {
        let (_, after) = split_at_word(rest, &[word])?;
        Some(split_at_word(after, &[other]).map_or(after, |(before, _)| before))
    };
    let within = match part("within", "aim") {
        Some(range) => Some(measure(range).filter(|range| *range >= 0.0)?),
        None => None,
    };
    let aim = part("aim", "within").map(|system| name(without_at(system)));
    let targets = split_at_word(rest, &["within", "aim"]).map_or(rest, |(before, _)| before);
    let targets: Vec<_> = list(targets).into_iter().map(target).collect();
    if targets.is_empty() || aim.as_deref() == Some("") {
        return None;
    }
    let weapons = match fold(weapons).as_str() {
        "" | "all" | "everything" | "allweapons" => vec![None],
        _ => list(weapons)
            .into_iter()
            .map(|weapon| Some(name(weapon)))
            .collect(),
    };
    let order = |weapon| {
        Order::Fire(FireOrder {
            weapon,
            targets: targets.clone(),
            within,
            aim: aim.clone(),
        })
    };
    Some(weapons.into_iter().map(order).collect())
}

fn sole_target(text: &str) -> Option<Target<String>> {
    let is_one = !text.is_empty() && split_at_mark(text, ',').is_none();
    is_one.then(|| target(text))
}

pub fn target(text: &str) -> Target<String> {
    let text = after_word(text, "then")
        .filter(|rest| !rest.is_empty())
        .unwrap_or(text);
    let word = text.to_lowercase();
    let word = after_word(&word, "the").unwrap_or(&word);
    let class = after_word(word, "nearest")
        .unwrap_or(word)
        .trim_end_matches('s');
    match word {
        "nearest" | "closest" | "will" => Target::Nearest,
        "nearest enemy" | "nearest ship" | "nearest target" => Target::Nearest,
        "weakest" | "weakest enemy" | "weakest ship" => Target::Weakest,
        _ => match Size::EVERY.into_iter().find(|size| size.word() == class) {
            Some(size) => Target::Size(size),
            None => Target::Unit(name(text)),
        },
    }
}
