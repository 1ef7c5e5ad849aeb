//! The clock, and the deadline of one round of orders.

use crate::formats::settings::{Deadline, Schedule};
use jiff::civil::Weekday;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug)]
pub enum Clock {
    System,
    /// For tests and the demo.
    Stopped(Timestamp),
}

impl Clock {
    pub fn now(self) -> Timestamp {
        match self {
            Self::System => Timestamp::now(),
            Self::Stopped(time) => time,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timetable {
    /// What the deadline counts from.
    pub opened: Timestamp,
    /// The reports have gone out.
    pub posted: bool,
    pub deadline: Option<Timestamp>,
    paused: bool,
    /// When the players were last reminded.
    pub reminded: Option<Timestamp>,
}

impl Timetable {
    pub fn open(now: Timestamp) -> Self {
        Self {
            opened: now,
            ..Self::default()
        }
    }

    /// Follows the schedule, which the GM may have edited. An edit never puts the deadline in the
    /// past, and the end of a pause gives the players their full time again.
    pub fn revise(&mut self, schedule: &Schedule, paused: bool, now: Timestamp) {
        let planned = deadline_after(schedule, self.opened);
        let overtaken = planned != self.deadline && planned.is_some_and(|time| time <= now);
        if !paused && (self.paused || overtaken) {
            self.opened = now;
        }
        self.paused = paused;
        self.deadline = deadline_after(schedule, self.opened).filter(|_| !paused);
    }

    /// Counts the deadline from `now`, as the reports are only now going out.
    pub fn restart(&mut self, schedule: &Schedule, now: Timestamp) {
        self.opened = now;
        self.revise(schedule, self.paused, now);
    }

    /// The last moment at which orders may arrive.
    pub fn cutoff(&self, schedule: &Schedule) -> Option<Timestamp> {
        self.deadline?.checked_add(schedule.grace).ok()
    }

    /// Whether a reminder has fallen due since the last one. Several at once make one.
    pub fn calls_for_reminder(&self, schedule: &Schedule, now: Timestamp) -> bool {
        let since = self
            .reminded
            .map_or(self.opened, |last| last.max(self.opened));
        let times = schedule.reminders.iter();
        let mut times = times.filter_map(|&before| self.deadline?.checked_sub(before).ok());
        times.any(|time| since < time && time <= now) && Some(now) < self.cutoff(schedule)
    }
}

/// The deadline for reports that go out at `start`.
fn deadline_after(schedule: &Schedule, start: Timestamp) -> Option<Timestamp> {
    let regular = match schedule.deadline.as_ref() {
        None => None,
        Some(Deadline::Interval(length)) => start.checked_add(*length).ok(),
        Some(Deadline::Weekly(days, time)) => {
            let notice = schedule.at_least.unwrap_or_else(|| fair_notice(days));
            let earliest = start.checked_add(notice).ok()?;
            let first_day = schedule.zone.to_datetime(earliest).date();
            std::iter::successors(Some(first_day), |day| day.tomorrow().ok())
                .filter(|day| days.contains(&day.weekday()))
                .filter_map(|day| schedule.zone.to_timestamp(day.to_datetime(*time)).ok())
                .find(|&deadline| deadline > earliest)
        }
    };
    regular.max(schedule.not_before.filter(|&time| time > start))
}

/// A day, or half of one if deadlines fall on days in a row.
fn fair_notice(days: &[Weekday]) -> SignedDuration {
    let in_a_row = days.iter().any(|day| days.contains(&day.next()));
    SignedDuration::from_hours(if in_a_row { 12 } else { 24 })
}

/// A time as players read it: `Friday 8 January 2027, 18:00 GMT`.
pub fn spell(schedule: &Schedule, time: Timestamp) -> String {
    let zone = &schedule.zone;
    let local = zone.to_datetime(time).strftime("%A %-d %B %Y, %H:%M");
    format!("{local} {}", zone.to_offset_info(time).abbreviation())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Source;
    use crate::formats::settings::Settings;

    fn schedule(lines: &str) -> Schedule {
        let text = format!("name = 'x'\n[schedule]\n{lines}");
        Settings::read(&Source::new("game.toml", &text))
            .unwrap()
            .schedule
    }

    /// A time in March 2027, whose Fridays are the 5th, 12th, 19th and 26th.
    fn march(day_and_time: &str) -> Timestamp {
        format!("2027-03-{day_and_time}Z").parse().unwrap()
    }

    #[test]
    fn a_weekly_deadline_keeps_its_local_time_when_the_clocks_change() {
        let fridays = schedule("deadline = 'Friday 18:00'\nzone = 'America/New_York'");
        let before = deadline_after(&fridays, march("08T00:00")).unwrap();
        assert_eq!(before, march("12T23:00"));
        let after = deadline_after(&fridays, before).unwrap();
        assert_eq!(after, march("19T22:00"));
        assert_eq!(spell(&fridays, after), "Friday 19 March 2027, 18:00 EDT");
    }

    #[test]
    fn a_deadline_that_leaves_too_little_time_is_skipped() {
        let fridays = schedule("deadline = 'Friday 18:00'");
        assert_eq!(
            deadline_after(&fridays, march("04T17:00")),
            Some(march("05T18:00"))
        );
        assert_eq!(
            deadline_after(&fridays, march("04T19:00")),
            Some(march("12T18:00"))
        );
        let daily = schedule("deadline = 'daily 18:00'");
        assert_eq!(
            deadline_after(&daily, march("04T18:05")),
            Some(march("05T18:00"))
        );
    }

    #[test]
    fn not_before_extends_one_turn_and_then_has_no_effect() {
        let extended = schedule("deadline = '2 days'\nnot_before = '2027-03-10 12:00'");
        assert_eq!(
            deadline_after(&extended, march("01T09:00")),
            Some(march("10T12:00"))
        );
        assert_eq!(
            deadline_after(&extended, march("10T12:05")),
            Some(march("12T12:05"))
        );
    }

    #[test]
    fn an_edit_never_puts_the_deadline_in_the_past_but_time_does() {
        let mut timetable = Timetable::open(march("01T09:00"));
        timetable.revise(&schedule("deadline = '2 days'"), false, march("20T09:00"));
        assert_eq!(timetable.deadline, Some(march("22T09:00")));
        timetable.revise(&schedule("deadline = '3 days'"), false, march("21T09:00"));
        assert_eq!(timetable.deadline, Some(march("23T09:00")));
        timetable.revise(&schedule("deadline = '3 days'"), false, march("30T09:00"));
        assert_eq!(timetable.deadline, Some(march("23T09:00")));
    }
}
