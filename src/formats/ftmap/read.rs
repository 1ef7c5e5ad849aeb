//! Reading a map file record by record.

use super::Headings;
use super::cursor::{Cursor, Entry};
use super::fields::{self, CLASS, Field, HEADER};
use crate::formats::{Diagnostic, Diagnostics, Line, Reading, Source, Strictness, excerpt, number};
use crate::model::{
    Bounds, Course, MapFile, MapHeader, MapObject, Motion, Point, SpriteClass, limits, words,
};
use std::collections::HashMap;

/// Past this many problems the file is something else, and reading on would only cost time.
const MOST_PROBLEMS: usize = 1_000;

/// Reads a data file, or a header file, which has no objects.
pub fn read(source: &Source, headings: Headings) -> Result<Reading<MapFile>, Diagnostics> {
    read_with(source, headings, Strictness::Strict)
}

pub fn read_with(
    source: &Source,
    headings: Headings,
    strictness: Strictness,
) -> Result<Reading<MapFile>, Diagnostics> {
    let mut reader = Reader {
        strictness,
        file: source.name(),
        cursor: Cursor::new(source),
        problems: Diagnostics::default(),
        classes: Vec::new(),
        by_name: HashMap::new(),
    };
    let mut header = reader.header()?;
    reader.classes()?;
    let objects = reader.objects(headings)?;
    header.classes = reader.classes;
    reader.problems.finish(MapFile { header, objects })
}

struct Reader<'a> {
    file: &'a str,
    strictness: Strictness,
    cursor: Cursor<'a>,
    problems: Diagnostics,
    classes: Vec<SpriteClass>,
    /// Each class under its name as written, and in lower case.
    by_name: HashMap<String, usize>,
}

impl<'a> Reader<'a> {
    fn header(&mut self) -> Result<MapHeader, Diagnostics> {
        let Some(first) = self.cursor.next() else {
            let error = Diagnostic::error(self.file, "is empty");
            return Err(error.hint("map data starts with a title line").into());
        };
        let (title, background) = self.title_and_background(first);
        let mut header = MapHeader {
            title,
            background: background.filter(|name| name != "-"),
            trails: false,
            bounds: Bounds::default(),
            scale: 1.0,
            classes: Vec::new(),
        };
        if let Some(values) = self.numbers(first, "the header", &HEADER) {
            let [trails, left, bottom, right, top, scale] = values.map(|(value, _)| value);
            header.trails = trails == 1.0;
            header.bounds.min = Point::new(left, bottom);
            header.bounds.max = Point::new(right, top);
            header.scale = scale;
            self.check_extent(&header, values.map(|(_, line)| line));
        }
        Ok(header)
    }

    fn title_and_background(&mut self, first: Entry<'a>) -> (String, Option<String>) {
        match self.cursor.peek(0) {
            Some(second) if !second.is_numbers() => {
                self.cursor.next();
                return (first.name(), Some(second.text.to_owned()));
            }
            Some(_) if first.after_blank => return (String::new(), Some(first.text.to_owned())),
            Some(second) if second.after_blank => {
                let message = "the line after the title is blank, so the map is black";
                let warning = first.line.warning(message).field("background");
                self.problems.push(warning.hint("write `-` for black"));
            }
            _ => {
                let message = "expected a title line, then a background image or `-`";
                self.refuse(first.line, "background", message);
            }
        }
        (first.name(), None)
    }

    fn check_extent(&mut self, header: &MapHeader, lines: [Line<'a>; 6]) {
        let Bounds { min, max } = header.bounds;
        for (axis, low, high, line) in
            [("x", min.x, max.x, lines[3]), ("y", min.y, max.y, lines[4])]
        {
            if high <= low {
                let error = line.error(format!("expected more than min {axis}, which is {low}"));
                let hint = "the bounds are min x, min y, max x and max y, in that order";
                self.problems
                    .push(error.field(format!("max {axis}")).hint(hint));
            }
        }
        if min.x < max.x
            && min.y < max.y
            && let Err(fault) = header.picture_size()
        {
            self.refuse(lines[5], "scale", fault.to_string());
        }
    }

    fn classes(&mut self) -> Result<(), Diagnostics> {
        while let Some(first) = self.next_record("classes")? {
            if self.cursor.sees(1, |entry| self.is_class(entry))
                && self.cursor.numbers_after(2) >= 6
            {
                let message = "expected `*` between the classes and this object";
                self.problems.push(first.line.error(message));
                break;
            }
            if self.classes.len() == limits::CLASSES {
                let message = format!("is past the limit of {} classes", limits::CLASSES);
                return Err(self.give_up(first, message));
            }
            self.cursor.next();
            self.class(first);
        }
        Ok(())
    }

    fn class(&mut self, first: Entry<'a>) {
        let mut class = SpriteClass {
            name: first.name(),
            sprite: String::new(),
            scale: 1.0,
            in_legend: false,
        };
        if self.cursor.sees(0, Entry::is_words) {
            class.sprite = self.cursor.next().map_or("", |entry| entry.text).to_owned();
            let record = format!("the class `{}`", excerpt(&class.name));
            if let Some([(scale, _), (legend, _)]) = self.numbers(first, &record, &CLASS) {
                (class.scale, class.in_legend) = (scale, legend == 1.0);
            }
        } else {
            let message = "a line is missing: expected a class name, then a sprite file";
            self.refuse(first.line, "sprite", message);
            self.skip_numbers();
        }
        let index = self.classes.len();
        match self.by_name.get(&class.name) {
            Some(&earlier) if self.classes[earlier].name == class.name => {
                let message = "is listed twice; objects take the first";
                self.problems
                    .push(first.line.warning(message).field("class"));
            }
            _ => {
                self.by_name.insert(class.name.clone(), index);
                self.by_name
                    .entry(class.name.to_lowercase())
                    .or_insert(index);
            }
        }
        self.classes.push(class);
    }

    fn objects(&mut self, headings: Headings) -> Result<Vec<MapObject>, Diagnostics> {
        let mut objects = Vec::new();
        if self.cursor.peek(0).is_none() {
            return Ok(objects);
        }
        while let Some(first) = self.next_record("objects")? {
            if objects.len() == limits::OBJECTS {
                let message = format!("is past the limit of {} objects", limits::OBJECTS);
                return Err(self.give_up(first, message));
            }
            self.cursor.next();
            objects.extend(self.object(first, headings));
        }
        if let Some(extra) = self.cursor.next() {
            let message = "this line and any below it follow the final `*`, and are not read";
            self.problems.push(extra.line.warning(message));
        }
        Ok(objects)
    }

    fn object(&mut self, first: Entry<'a>, headings: Headings) -> Option<MapObject> {
        let (name, class) = self.name_and_class(first)?;
        let class = self.known_class(class);
        let (fields, unit) = fields::object(headings);
        let record = format!("the object `{}`", excerpt(first.text));
        let values = self.numbers(first, &record, &fields)?;
        let [x, y, heading, facing, velocity, turn] = values.map(|(value, _)| value);
        let motion = Motion {
            position: Point::new(x, y),
            heading: heading * unit % 360.0,
            facing: Course::new(facing as i64)?,
            velocity,
        };
        Some(MapObject {
            name,
            class: class?,
            motion,
            turn: turn as i32,
        })
    }

    fn name_and_class(&mut self, first: Entry<'a>) -> Option<(String, Entry<'a>)> {
        let has_class = self
            .cursor
            .sees(0, |next| next.is_words() || self.is_class(next));
        let numbers_follow = self.cursor.sees(0, Entry::is_numbers);
        if first.after_blank && numbers_follow && (self.is_class(&first) || !has_class) {
            return Some((String::new(), first));
        }
        if first.is_numbers() && self.starts_record() && !self.cursor.sees(0, |e| self.is_class(e))
        {
            self.problems
                .push(first.line.error("the object above has a number too many"));
            return None;
        }
        if has_class {
            return Some((first.name(), self.cursor.next()?));
        }
        let field = match self.is_class(&first) {
            true => "name",
            false => "class",
        };
        let message = "a line is missing: expected an object's name, then its class";
        let hint = "an object without a label has an empty name line";
        let error = first.line.error(message).field(field);
        self.problems.push(error.hint(hint));
        self.skip_numbers();
        None
    }

    fn known_class(&mut self, entry: Entry<'a>) -> Option<usize> {
        let class = self.find_class(&entry);
        if class.is_none() {
            let message = format!("`{}` is not one of the map's classes", excerpt(entry.text));
            let names = self.classes.iter().map(|class| class.name.as_str());
            let hint = match words::nearest(entry.text, names) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "add it to the classes above the first `*`".to_owned(),
            };
            self.problems
                .push(entry.line.error(message).field("class").hint(hint));
        }
        class
    }

    fn find_class(&self, entry: &Entry<'_>) -> Option<usize> {
        let exact = self.by_name.get(entry.text);
        exact
            .or_else(|| self.by_name.get(&entry.name().to_lowercase()))
            .copied()
    }

    fn is_class(&self, entry: &Entry<'_>) -> bool {
        self.find_class(entry).is_some()
    }

    /// The first line of a section's next record, still to be taken. None at the section's end.
    fn next_record(&mut self, section: &str) -> Result<Option<Entry<'a>>, Diagnostics> {
        let Some(entry) = self.cursor.peek(0) else {
            let message = format!("has no `*` after the {section}, so it may be cut short");
            self.problems.push(Diagnostic::warning(self.file, message));
            return Ok(None);
        };
        // A name may start with a star too, but then the rest of its record follows.
        let is_name = self
            .cursor
            .sees(1, |next| next.is_words() && !next.after_blank)
            && self.cursor.sees(2, Entry::is_numbers);
        let is_odd_end = self.strictness == Strictness::AsFtmap
            && entry.text.starts_with('*')
            && !entry.is_end()
            && !is_name;
        if is_odd_end {
            let message = format!("starts with `*`, and so ends the {section}");
            self.problems.push(entry.line.warning(message));
        }
        if entry.is_end() || is_odd_end {
            self.cursor.next();
            return Ok(None);
        }
        if self.problems.0.len() >= MOST_PROBLEMS && self.problems.has_errors() {
            return Err(self.give_up(entry, "has too many problems to be read any further".into()));
        }
        Ok(Some(entry))
    }

    fn refuse(&mut self, line: Line, field: &str, message: impl Into<String>) {
        self.problems.push(line.error(message).field(field));
    }

    fn give_up(&mut self, at: Entry<'a>, message: String) -> Diagnostics {
        self.problems.push(at.line.error(message));
        std::mem::take(&mut self.problems)
    }

    /// Whether the next line ends a record, as opposed to being a mistyped number in it.
    fn starts_record(&self) -> bool {
        let cursor = &self.cursor;
        cursor.peek(0).is_none_or(|next| {
            let unnamed = next.after_blank && self.is_class(&next);
            let named = cursor.sees(1, Entry::is_words) && cursor.sees(2, Entry::is_numbers);
            next.is_end() || (next.is_words() && (unnamed || named))
        })
    }

    fn skip_numbers(&mut self) {
        while self.cursor.sees(0, Entry::is_numbers) {
            self.cursor.next();
        }
    }

    /// The numbers of the record that starts at `first`, each with its line, if all are sound.
    fn numbers<const N: usize>(
        &mut self,
        first: Entry<'a>,
        record: &str,
        fields: &[Field; N],
    ) -> Option<[(f64, Line<'a>); N]> {
        let mut written = Vec::with_capacity(N);
        while written.len() < N && !self.starts_record() {
            let entry = self.cursor.next()?;
            if entry.values().any(|value| number(value).is_some()) {
                written.extend(entry.values().take(N + 1).map(|value| (value, entry.line)));
            } else {
                written.push((entry.text, entry.line));
            }
        }
        if written.len() != N {
            let names = fields.each_ref().map(|field| field.name).join(", ");
            let (fault, count) = if written.len() < N {
                ("a line is missing", written.len().to_string())
            } else {
                ("a line holds too much", "more".to_owned())
            };
            let message = format!("{fault}: {record} needs {N} numbers, but has {count}");
            let error = first.line.error(message);
            self.problems.push(error.hint(format!("expected {names}")));
            return None;
        }
        let check = |(field, (text, line))| Some((self.value(field, record, text, line)?, line));
        let checked: Vec<_> = fields.iter().zip(written).filter_map(check).collect();
        checked.try_into().ok()
    }

    /// One number of a record, if it fits its field or can be drawn all the same.
    fn value(&mut self, field: &Field, record: &str, text: &str, line: Line) -> Option<f64> {
        let written = number(text);
        if written.is_some_and(field.fits) {
            return written;
        }
        let (expected, found) = (field.expected, excerpt(text));
        let message = format!("expected {expected} for {record}, but found `{found}`");
        let is_drawn = |value: &f64| self.strictness == Strictness::AsFtmap && value.abs() <= 1e15;
        let drawn = written.filter(is_drawn).zip(field.as_ftmap);
        let taken = drawn.map(|(value, take)| take(value));
        let problem = match taken {
            Some(value) => line.warning(format!("{message}, which is drawn as {value}")),
            None => line.error(message),
        };
        self.problems.push(problem.field(field.name));
        taken
    }
}
