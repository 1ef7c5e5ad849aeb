//! Reading a movement plot, in an order or in a ship report.

use crate::model::limits::LARGEST;
use crate::model::{Helm, Manoeuvre, Plot, Push};

/// A plot with the velocities that `8P2+4: 12` states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenPlot {
    pub plot: Plot,
    pub from: Option<u32>,
    pub to: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Number(u32),
    /// Port is -1 and starboard 1.
    Turn(i32),
    /// Slower is -1 and faster 1.
    Speed(i32),
    Burn,
    Rotate(i32),
    Push(Push),
    Roll,
    Steady,
    Gives,
}

/// None if the text is anything but a plot.
pub fn read(text: &str) -> Option<WrittenPlot> {
    let text = text.to_lowercase();
    let tokens = tokens(&text)?;
    let is_vector =
        |token: &Token| matches!(token, Token::Burn | Token::Rotate(_) | Token::Push(_));
    if tokens.iter().any(is_vector) {
        return Some(WrittenPlot {
            plot: Plot::Vector(manoeuvres(&tokens)?),
            from: None,
            to: None,
        });
    }
    let (tokens, to) = match tokens.as_slice() {
        [rest @ .., Token::Gives, Token::Number(to)] => (rest, Some(*to)),
        all => (all, None),
    };
    // In `1S-1` the number is the turn. It is the old velocity only if the turn has its own.
    let (tokens, from) = match tokens {
        [Token::Number(from), Token::Turn(_), Token::Number(_), ..]
        | [Token::Number(from), Token::Speed(_) | Token::Steady, ..] => (&tokens[1..], Some(*from)),
        // `speed 0` asks for a halt, which is not the `0` that changes nothing.
        [Token::Number(0)] if text.trim() == "0" => (&[Token::Steady][..], None),
        [Token::Number(from)] if to.is_some() => (&[Token::Steady][..], Some(*from)),
        _ => (tokens, None),
    };
    let plot = Plot::Cinematic(helm(tokens)?);
    Some(WrittenPlot { plot, from, to })
}

fn helm(mut tokens: &[Token]) -> Option<Helm> {
    let (mut turn, mut speed, mut roll, mut steady) = (None, None, None, None);
    tokens.first()?;
    while !tokens.is_empty() {
        let (part, value, length) = match *tokens {
            [Token::Turn(way), Token::Number(points), ..]
            | [Token::Number(points), Token::Turn(way), ..] => (&mut turn, way * points as i32, 2),
            [Token::Speed(way), Token::Number(change), ..] => (&mut speed, way * change as i32, 2),
            [Token::Roll, ..] => (&mut roll, 1, 1),
            [Token::Steady, ..] => (&mut steady, 1, 1),
            _ => return None,
        };
        if part.replace(value).is_some() {
            return None;
        }
        tokens = &tokens[length..];
    }
    Some(Helm {
        turn: turn.unwrap_or(0),
        speed: speed.unwrap_or(0),
        roll: roll.is_some(),
    })
}

fn manoeuvres(mut tokens: &[Token]) -> Option<Vec<Manoeuvre>> {
    const MOST_STEPS: usize = 100;
    let mut steps = Vec::new();
    while !tokens.is_empty() {
        let (step, length) = match *tokens {
            [Token::Burn, Token::Number(thrust), ..] => (Manoeuvre::Burn(thrust), 2),
            [Token::Rotate(way), Token::Number(points), ..] => {
                (Manoeuvre::Rotate(way * points as i32), 2)
            }
            [Token::Push(way), Token::Number(thrust), ..] => (Manoeuvre::Push(way, thrust), 2),
            [Token::Roll, ..] => (Manoeuvre::Roll, 1),
            _ => return None,
        };
        steps.push(step);
        tokens = &tokens[length..];
    }
    (steps.len() <= MOST_STEPS).then_some(steps)
}

fn tokens(mut text: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start_matches([' ', '\t', ',']);
        let Some(first) = text.chars().next() else {
            return Some(tokens);
        };
        let run = |belongs: fn(&char) -> bool| text.chars().take_while(belongs).count();
        let length = match first {
            '0'..='9' => run(char::is_ascii_digit),
            'a'..='z' => run(char::is_ascii_lowercase),
            _ => first.len_utf8(),
        };
        let (word, rest) = text.split_at(length);
        text = rest;
        tokens.push(match word {
            "move" | "plot" | "turn" | "and" | "by" | "speed" | "slow" | "point" | "points" => {
                continue;
            }
            // In `accelerate to 8`, the number would be taken for a change.
            "to" if text.trim_start().starts_with(char::is_alphabetic) => continue,
            "p" | "port" | "left" => Token::Turn(-1),
            "s" | "starboard" | "stbd" | "right" => Token::Turn(1),
            "+" | "accelerate" | "up" => Token::Speed(1),
            "-" | "decelerate" | "brake" | "down" => Token::Speed(-1),
            "md" | "mb" => Token::Burn,
            "tp" | "rp" => Token::Rotate(-1),
            "ts" | "rs" => Token::Rotate(1),
            "pp" => Token::Push(Push::Port),
            "ps" => Token::Push(Push::Starboard),
            "pr" => Token::Push(Push::Astern),
            "roll" => Token::Roll,
            "steady" | "drift" => Token::Steady,
            ":" | "=" => Token::Gives,
            _ => Token::Number(word.parse().ok().filter(|&number| number <= LARGEST)?),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_reads_to_the_tidy_one() {
        let cases = [
            ("S1-1", "S1-1"),
            ("1S-1", "S1-1"),
            ("+2", "+2"),
            ("P2 +4", "P2+4"),
            ("+2,S1", "S1+2"),
            ("+2 1s", "S1+2"),
            ("Move port 2", "P2"),
            ("turn 1 to starboard and speed up 2", "S1+2"),
            ("left 1, slow down 2", "P1-2"),
            ("steady", "steady"),
            ("S1 roll", "S1 roll"),
            ("MD6 TP3 PS2", "MD6 TP3 PS2"),
            ("MB 4, RP 5", "MD4 TP5"),
        ];
        for (written, tidy) in cases {
            let plot = read(written).unwrap();
            assert_eq!((plot.plot.to_string().as_str(), plot.from), (tidy, None));
        }
    }

    #[test]
    fn a_leading_number_is_a_velocity_only_when_the_turn_has_its_own() {
        let plot = read("8P2+4: 12").unwrap();
        assert_eq!(plot.plot.to_string(), "P2+4");
        assert_eq!((plot.from, plot.to), (Some(8), Some(12)));
        assert_eq!(read("8P+4").unwrap().plot.to_string(), "P8+4");
    }

    #[test]
    fn half_a_plot_is_no_plot() {
        for text in [
            "",
            "move",
            "P",
            "S1 P1",
            "+",
            "4",
            "+1.5",
            "MD6 +2",
            "accelerate to 8",
            "+99999999999",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
