//! Prints a program as a strict script that is plain, and so reads back as the same program.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::plain::{self, Place};
use super::print_step::Printer;
use super::settings::GOALS;
use crate::lex::figures::is_a_date;
use crate::lex::text;
use crate::program::nodes::{Content, NodeId, Nodes};
use crate::program::{Level, Loop, Program, Repeat, Scoring, Section, Team, Trigger, Turns, Work};
use crate::reading::Parsed;

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new();
        printer.title(self);
        printer.level(self.level());
        printer.workout(self);
        f.write_str(&printer.text)
    }
}

/// A script of all its days and levels.
impl Display for Parsed {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new();
        for (index, day) in self.days.iter().enumerate() {
            printer.put(if index == 0 { "day " } else { "\nday " });
            // A host may have put any text in a day.
            let name = Some(text::tidy(&day.name)).filter(|it| !it.is_empty());
            printer
                .bracketed(&name.unwrap_or_else(|| (index + 1).to_string()), plain::is_undecorated);
            printer.put("\n");
            day.workout.iter().for_each(|it| printer.all_levels(it));
            printer.notes(&Vec::from_iter(day.notes.iter().map(text::tidy)), 0);
        }
        if self.days.is_empty() {
            printer.all_levels(self);
        }
        f.write_str(&printer.text)
    }
}

/// Its script, which says all that it is in the fewest lines.
impl fmt::Debug for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let script = self.to_string();
        match f.alternate() {
            true => f.debug_tuple("Program").field(&format_args!("{}", script.trim_end())).finish(),
            false => f.debug_tuple("Program").field(&script).finish(),
        }
    }
}

impl Printer {
    fn all_levels(&mut self, Parsed { program, levels, .. }: &Parsed) {
        let is_title_shared = levels.iter().all(|it| it.program.title() == program.title());
        if is_title_shared {
            self.title(program);
        }
        for (index, level) in levels.iter().enumerate() {
            self.put(if index == 0 { "" } else { "\n" });
            self.level(level.program.level());
            if !is_title_shared {
                self.title(&level.program);
            }
            self.workout(&level.program);
        }
        if levels.is_empty() {
            self.level(program.level());
            self.workout(program);
        }
    }

    fn title(&mut self, program: &Program) {
        if let Some(title) = program.title() {
            self.put("# ");
            self.quoted_unless(title, plain::is_a_title);
            self.put("\n");
        }
    }

    fn level(&mut self, level: Option<&Level>) {
        if let Some(Level { name, rank }) = level {
            self.put("level ");
            self.bracketed(name, plain::is_undecorated);
            self.put((" rank ", (*rank, "\n")));
        }
    }

    fn workout(&mut self, program: &Program) {
        for conversion in program.conversions() {
            for (before, load) in [("convert ", conversion.written), (" = ", conversion.other)] {
                self.put((before, (load.amount, load.unit.symbol())));
            }
            self.put("\n");
        }
        let nodes = program.nodes();
        nodes.top().for_each(|id| self.statement(nodes, id, Place::TOP, ""));
        self.notes(program.notes(), 0);
    }

    fn notes(&mut self, notes: &[String], depth: usize) {
        for note in notes {
            self.open_line(depth, "// ");
            self.put((note.as_str(), "\n"));
        }
    }

    fn open_line(&mut self, depth: usize, marker: &str) {
        (0..depth).for_each(|_| self.put("  "));
        self.put(marker);
    }

    fn statement(&mut self, nodes: &Nodes, id: NodeId, place: Place, marker: &str) {
        let node = &nodes[id];
        self.notes(node.notes(), place.depth);
        self.open_line(place.depth, marker);
        let looped = match &node.content {
            Content::Work(work) => return self.work(work, place),
            Content::Rest(rest) => {
                self.rest(rest.timer);
                return self.put("\n");
            }
            Content::Loop(looped) => looped,
        };
        match looped.section.as_deref() {
            Some(section) => self.section(section),
            None => self.header(looped, node.groups()),
        }
        self.put("\n");
        let (inside, marker) =
            (place.inside(node.facts.hands_down_reps), if node.alternates() { "- " } else { "" });
        node.children().for_each(|child| self.statement(nodes, child, inside, marker));
        if looped.has_step_between() {
            self.open_line(inside.depth, "");
            looped.rest_between.into_iter().for_each(|timer| self.rest(timer));
            looped.recovery.iter().for_each(|step| self.recovery(step, inside));
            self.put(" between rounds\n");
        }
        if let Some((steps, trigger)) = node.interrupt() {
            self.open_line(inside.depth, "");
            match trigger {
                Trigger::Penalty => self.put("penalty"),
                Trigger::Clock { first, every } if first == every => {
                    self.put(("interrupt every ", every))
                }
                Trigger::Clock { first, every } => {
                    self.put((("interrupt every ", every), (" from ", first)))
                }
            }
            self.put("\n");
            nodes[steps]
                .children()
                .for_each(|it| self.statement(nodes, it, inside.inside(false), ""));
        }
    }

    /// The lines of `work`, the first of which is open.
    fn work(&mut self, work: &Work, mut place: Place) {
        for (is_marked, header) in [(work.tiebreak, "tiebreak\n"), (work.any_order, "any order\n")]
        {
            if is_marked {
                place = place.inside(false);
                self.put(header);
                self.open_line(place.depth, "");
            }
        }
        for (index, movement) in work.movements.iter().enumerate() {
            if index > 0 {
                self.open_line(place.depth, if work.any_order { "" } else { "+ " });
            }
            self.choice(movement, Some(place));
            self.put("\n");
        }
    }

    fn section(&mut self, Section { label, planned_ms, scored }: &Section) {
        self.put("section ");
        self.bracketed(label.as_deref().unwrap_or_default(), plain::is_undecorated);
        planned_ms.iter().for_each(|&planned| self.put((" ", planned)));
        self.put(if *scored { "" } else { " not scored" });
    }

    /// The header of a loop that has so many child `groups`.
    fn header(&mut self, looped: &Loop, groups: u32) {
        let start = self.text.len();
        match looped.repeat {
            Repeat::Once | Repeat::Endless => {}
            Repeat::Rounds(count) => self.list(&[count], ")"),
            Repeat::Scheme(ref reps) => self.list(reps, ")"),
            Repeat::Amrap(length) => self.put((length, " AMRAP")),
            Repeat::Intervals { every, count: None, .. } => self.put(("Every ", every)),
            Repeat::Intervals { every, count: Some(count), alternating } => {
                match if alternating { groups } else { 1 } {
                    per_pass if count % per_pass == 0 => {
                        self.put((("(", count / per_pass), (") ", (every, " EMOM"))));
                    }
                    _ => self.put((("Every ", every), (" x ", count))),
                }
            }
        }
        if let Some(growth) = looped.growth {
            self.space(start);
            self.list(&[0, 1, 2].map(|round| growth.reps_after(round)), "...)");
        }
        if let Some((_, words)) = GOALS.iter().find(|(goal, _)| Some(*goal) == looped.goal) {
            self.space(start);
            self.put("for");
            words.iter().for_each(|&word| self.put((" ", word)));
        }
        if let Some(cap) = looped.cap {
            self.space(start);
            self.put(("cap ", cap));
            self.later(looped.later_caps.as_deref());
        }
        self.put(if looped.continues { " continued" } else { "" });
        if let Some(vest) = &looped.vest {
            self.space(start);
            self.put(("vest ", (vest.amount, vest.unit.symbol())));
        }
        if let Some(label) = &looped.label {
            self.space(start);
            self.bracketed(label, plain::is_a_label);
        }
        self.put(if self.text.len() == start { "()" } else { "" });
        if let Some(Team { size, turns }) = looped.team {
            let turns = turns.map_or("", |turns| match turns {
                Turns::Rounds => " alternating rounds",
                Turns::Steps => " alternating steps",
            });
            self.put((" teams of ", (size, turns)));
        }
        looped.scoring.iter().for_each(|it| self.scoring(it));
    }

    fn list(&mut self, numbers: &[u32], end: &str) {
        // English would take `(2026-12-25)` for a date.
        let joint = if is_a_date(numbers) { "," } else { "-" };
        for (index, &number) in numbers.iter().enumerate() {
            self.put((if index == 0 { "(" } else { joint }, number));
        }
        self.put(end);
    }

    fn scoring(&mut self, Scoring { sets, movements, total }: &Scoring) {
        self.put(" scored");
        sets.iter().for_each(|it| self.put((" by ", it.word())));
        for (index, name) in movements.iter().enumerate() {
            self.put(if index == 0 { " on " } else { " " });
            self.bracketed(name, plain::is_a_label);
        }
        self.put(if *total { " in total" } else { "" });
    }
}
