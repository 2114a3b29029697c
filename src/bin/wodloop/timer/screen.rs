//! Draws the timer, at whatever size the terminal has.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::{Color, Style, Stylize as _};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Gauge, Paragraph, Wrap};
use tui_big_text::{BigText, PixelSize};
use wodloop::{Millis, Status, View};

use super::fit::{shorten, wrap, wrap_within};
use super::results;
use super::session::{Field, Mode, Session};
use crate::output::{marks, status_name};
use crate::printable::printable;

/// The sizes of big text, largest first, with the cells that one character takes.
const SIZES: [(PixelSize, u16, u16); 3] =
    [(PixelSize::Full, 8, 8), (PixelSize::HalfHeight, 8, 4), (PixelSize::Quadrant, 4, 4)];

pub fn draw(frame: &mut Frame<'_>, session: &Session) {
    let height = frame.area().height;
    let prompt = prompt(session, frame.area().width.into());
    // On a small terminal, the clock and the movement are the last to go.
    let row = |least_height: u16| Length((height >= least_height).into());
    let prompt_row = row(if prompt.is_some() { 2 } else { 12 });
    let [top, body, note, keys] =
        Layout::vertical([row(5), Fill(1), prompt_row, row(4)]).areas(frame.area());

    draw_top(frame, top, session);
    match (&session.mode, session.view.status) {
        (Mode::LeadIn { seconds_left, .. }, _) => {
            draw_lead_in(frame, body, &session.view, *seconds_left)
        }
        (_, Status::Ready) => draw_plan(frame, body, session),
        (_, status) if status.is_over() => results::draw(frame, body, &session.runtime.scores()),
        _ => draw_workout(frame, body, &session.view),
    }
    frame.render_widget(prompt.unwrap_or_default().centered(), note);
    frame.render_widget(key_line(session, keys.width).centered(), keys);
}

fn draw_top(frame: &mut Frame<'_>, area: Rect, session: &Session) {
    let view = &session.view;
    let cap = view.blocks.iter().rev().find_map(|block| {
        let earned = block.cap_extension_ms.map(|it| format!(" (+{it})")).unwrap_or_default();
        Some(format!("cap in {}{earned}   ", block.cap.as_ref()?.clock))
    });
    let cap = cap.unwrap_or_default();
    let elapsed = Millis::from_secs(view.elapsed_ms.as_secs());
    let clocks = Line::from(format!(" {cap}{} {elapsed}", status_name(view.status)));
    let [left, right] = Layout::horizontal([Fill(1), Length(clocks.width() as u16)]).areas(area);
    let program = session.runtime.program();
    let level = program.level().map(|it| format!(" · {}", it.name)).unwrap_or_default();
    let title = printable(&format!("{}{level}", program.title().unwrap_or("wodloop")));
    frame.render_widget(shorten(&title, left.width.into()).bold(), left);
    frame.render_widget(clocks, right);
}

fn draw_plan(frame: &mut Frame<'_>, area: Rect, session: &Session) {
    let warnings = session.warnings.iter().map(|it| Line::from(format!("warning: {it}")).yellow());
    let mut plan = session.runtime.program().plan(session.runtime.options());
    // The top row has these.
    (plan.title, plan.level) = (None, None);
    let plan = plan.to_string();
    let steps = plan.lines().map(printable).map(Line::from);
    let mut text: Text<'_> =
        warnings.take(usize::from(area.height) / 3).chain([Line::default()]).chain(steps).collect();
    if text.height() > area.height.into() && area.height > 2 {
        text.lines.truncate(usize::from(area.height) - 1);
        text.push_line("… `wodloop plan` shows the rest".dim());
    }
    let [column] =
        Layout::horizontal([Length(text.width().min(999) as u16)]).flex(Flex::Center).areas(area);
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: false }), column);
}

fn draw_lead_in(frame: &mut Frame<'_>, area: Rect, view: &View, seconds_left: u64) {
    let [clock, first] = Layout::vertical([Fill(1), Length(2.min(area.height / 2))]).areas(area);
    draw_big(frame, clock, &[&seconds_left.to_string()], Color::Yellow.into());
    let text = view.upcoming.as_ref().map(|step| format!("First: {}", step.text));
    frame.render_widget(centered(&text.unwrap_or_default(), first).bold(), first);
}

fn draw_workout(frame: &mut Frame<'_>, area: Rect, view: &View) {
    let is_work = view.step.as_ref().is_some_and(|step| !step.rest);
    let (badge, color) = match (view.status, &view.step) {
        (Status::Paused, _) => (" PAUSED ", Color::Yellow),
        (_, Some(step)) if step.interrupt && is_work => (" INTERRUPT ", Color::Magenta),
        _ if is_work => (" WORK ", Color::Green),
        (_, Some(_)) => (" REST ", Color::Cyan),
        (_, None) => (" WAIT ", Color::Cyan),
    };
    let names: Vec<&str> = match &view.step {
        Some(step) if is_work => step.movements.iter().map(|effort| &*effort.text).collect(),
        Some(_) => vec!["Rest"],
        None => vec!["Done"],
    };
    let row = |least_height: u16| Length((area.height >= least_height).into());
    let [place, clock, work, notes, next, progress] =
        Layout::vertical([row(3), Fill(1), Fill(1), row(8), row(4), row(5)]).areas(area);

    let trail = view.blocks.iter().flat_map(|block| {
        let vest = block.vest.map(|weight| format!("{weight} vest"));
        let round = block.loop_state.as_ref().and_then(|state| state.text.clone());
        [block.label.as_deref().map(printable), vest, round].into_iter().flatten()
    });
    let trail = trail.chain(view.step.iter().flat_map(marks));
    let trail = format!("  {}", trail.collect::<Vec<_>>().join(" · "));
    let trail = shorten(&trail, usize::from(area.width).saturating_sub(badge.len()));
    frame.render_widget(
        Line::from_iter([badge.fg(color).reversed().bold(), trail.bold()]).centered(),
        place,
    );
    draw_big(frame, clock, &[&view.clock], color.into());
    draw_big(frame, work, &names, Style::new());

    let remarks = view.step.iter().flat_map(|step| {
        step.movements
            .iter()
            .filter_map(|it| it.note.as_deref())
            .chain(step.notes.iter().map(String::as_str))
    });
    frame.render_widget(centered(&remarks.collect::<Vec<_>>().join(" · "), notes).italic(), notes);
    let upcoming =
        view.upcoming.as_ref().map_or("Last step".into(), |step| format!("Next: {}", step.text));
    let due = view.blocks.iter().filter_map(|block| block.interrupt.as_ref());
    let due = due.filter_map(|it| Some(format!("{} in {} · ", it.text, it.clock.as_ref()?)));
    frame.render_widget(centered(&due.chain([upcoming]).collect::<String>(), next), next);
    frame.render_widget(
        Gauge::default().ratio(view.progress.clamp(0.0, 1.0)).gauge_style(color),
        progress,
    );
}

/// `text` in the middle of `row`, shortened to fit it.
pub fn centered(text: &str, row: Rect) -> Line<'static> {
    Line::from(shorten(text, row.width.into())).centered()
}

/// Draws `lines` in the middle of `area`, as large as they fit.
pub fn draw_big(frame: &mut Frame<'_>, area: Rect, lines: &[&str], style: Style) {
    let middle = |height: usize| {
        let [middle] = Layout::vertical([Length(height as u16)]).flex(Flex::Center).areas(area);
        middle
    };
    let wrapped = |columns: u16| lines.iter().flat_map(move |line| wrap(line, columns.into()));
    // The big font has only ASCII.
    for (size, width, height) in SIZES.into_iter().filter(|_| lines.iter().all(|it| it.is_ascii()))
    {
        let columns = area.width / width;
        let rows: Vec<Line<'_>> = wrapped(columns).map(Line::from).collect();
        let needed = rows.len() * usize::from(height);
        if needed <= area.height.into() && rows.iter().all(|row| row.width() <= columns.into()) {
            let text =
                BigText::builder().pixel_size(size).style(style).centered().lines(rows).build();
            return frame.render_widget(text, middle(needed));
        }
    }
    let rows = Text::from_iter(wrap_within(lines, area.width.into(), area.height.into()));
    let area = middle(rows.height());
    frame.render_widget(rows.style(style).bold().centered(), area);
}

fn prompt(session: &Session, columns: usize) -> Option<Line<'_>> {
    let message = session.message.as_deref();
    Some(match &session.mode {
        Mode::Entering(entry) => {
            let field = match entry.field {
                Field::Reps => "Reps",
                Field::Load => "Load",
                Field::Distance => "Distance",
            };
            let typed = format!("{}_", entry.text).bold();
            let complaint = message.map(|message| format!("  {message}")).unwrap_or_default();
            let complaint = shorten(&complaint, columns.saturating_sub(typed.width())).red();
            let question = format!("{field} in step {}, {}: ", entry.step.number, entry.step.text);
            let room = columns.saturating_sub(typed.width() + complaint.width());
            Line::from_iter([shorten(&question, room).into(), typed, complaint])
        }
        Mode::ConfirmingAbort => Line::from("End the workout now?").yellow().bold(),
        _ => match (message, &session.file_error) {
            (Some(message), _) => Line::from(message).yellow(),
            (None, error) => {
                let error = format!("Not saved: {}", printable(error.as_ref()?));
                Line::from(shorten(&error, columns)).red().bold()
            }
        },
    })
}

/// As many of the keys as fit, the most needed first.
fn key_line(session: &Session, width: u16) -> Line<'static> {
    let pause = if session.view.status == Status::Paused { "resume" } else { "pause" };
    let keys: &[(&str, &str)] = match (&session.mode, session.view.status) {
        (Mode::Entering(_), _) => &[("enter", "save"), ("esc", "cancel"), ("↑↓", "another step")],
        (Mode::ConfirmingAbort, _) => &[("q", "end it"), ("any other key", "carry on")],
        (Mode::LeadIn { .. }, _) => &[("space", "start now"), ("esc", "back")],
        (_, Status::Ready) => &[("space", "start"), ("q", "quit")],
        (_, status) if status.is_over() => {
            &[("q", "quit"), ("r", "reps"), ("l", "load"), ("u", "undo"), ("d", "distance")]
        }
        _ => &[
            ("space", "next"),
            ("x", if session.view.can_take_penalty { "penalty" } else { "" }),
            ("p", pause),
            ("u", "undo"),
            ("q", "end"),
            ("a", if session.view.can_finish_part { "all done" } else { "" }),
            ("r", "reps"),
            ("l", "load"),
            ("f", "round"),
            ("k", "skip part"),
            ("s", "stop loop"),
            ("d", "distance"),
        ],
    };
    let mut line = Line::default();
    for (key, action) in keys.iter().filter(|(_, action)| !action.is_empty()) {
        if line.width() + key.chars().count() + action.len() + 3 > width.into() {
            break;
        }
        line.extend([
            Span::from(format!(" {key}")).bold(),
            Span::from(format!(" {action} ")).dim(),
        ]);
    }
    line
}
