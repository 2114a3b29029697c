//! Warns of times and counts that a coach gave as a range, such as `30-40 min` or `3-5 rounds`.
//!
//! A program runs the lower end of such a range, and keeps its words as a note.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use crate::fit::losses::{Loss, Losses};
use crate::lex::figures::{self, Figure, Unit};
use crate::lex::{Lexer, Tokens};
use crate::program::nodes::{Node, Nodes};
use crate::program::{Millis, Repeat, Timer, Value};

pub fn warn(nodes: &Nodes, losses: &mut Losses) {
    for node in nodes.all() {
        let beside = node.movements().iter().flat_map(|it| &it.note);
        for note in node.notes().iter().chain(beside).map(String::as_str) {
            // A note on a loop's rest, or on its only step, may stand above the loop.
            let near = || iter::once(node).chain(nodes.inside(node).take(2).map(|it| &nodes[it]));
            let is_used = |figure: Figure| near().any(|it| runs_the_lower_end(it, &figure));
            if figures_in(note).into_iter().any(is_used) {
                losses.add(Loss::Range, note);
            }
        }
    }
}

fn figures_in(note: &str) -> Vec<Figure> {
    let tokens = Vec::from_iter(Lexer::new(note));
    let (mut reader, mut all) = (Tokens::new(note, &tokens, 0..tokens.len()), Vec::new());
    while !reader.is_done() {
        match figures::any(&mut reader) {
            Some(figure) => all.push(figure),
            None => reader.advance(1),
        }
    }
    all
}

/// Whether `figure` is a range whose lower end is a count or a time of `node`.
fn runs_the_lower_end(node: &Node, figure: &Figure) -> bool {
    let header = node.header();
    let (count, every, length) = match header.map(|it| &it.repeat) {
        Some(&Repeat::Rounds(count)) => (Some(count), None, None),
        Some(&Repeat::Amrap(length)) => (None, None, Some(length)),
        Some(&Repeat::Intervals { every, count, .. }) => {
            let in_all = |count| Millis::at_most(u64::from(every.as_millis()) * u64::from(count));
            (count, Some(every), count.map(in_all))
        }
        _ => (None, None, None),
    };
    let timers = [node.timer_in(1), header.and_then(|it| it.rest_between)];
    let times = [every, length, header.and_then(|it| it.cap)].into_iter();
    let mut times = times.chain(timers.map(|it| it.and_then(Timer::countdown)));
    match *figure {
        Figure::Quantity(Value::Range(least, _), Unit::None) => {
            count.is_some() && count == least.whole()
        }
        Figure::TimeRange(least) | Figure::Window(least, _) => times.any(|it| it == Some(least)),
        _ => false,
    }
}
