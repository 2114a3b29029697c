//! The screen of a run that is under way: its clock, over the whole round.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize as _};
use ratatui::text::Line;
use ratatui::widgets::Gauge;
use wodloop::{Board, BoardLine, Standing, Status, View};

use super::session::Session;
use super::text::{centered, draw_big, draw_columns, draw_only_big};
use super::wrap::shorten;
use crate::printable::printable;
use crate::words::marks;

const COLUMN_GAP: usize = 2;

pub fn draw(frame: &mut Frame<'_>, area: Rect, session: &Session) {
    let Session { view, board, announcement, .. } = session;
    let announced = announcement.as_ref().map(|it| printable(&it.text));
    let (badge, color) = match (view.status, &view.step) {
        (Status::Paused, _) => (" PAUSED ", Color::Yellow),
        _ if announced.is_some() => (" NOW ", Color::Magenta),
        (_, None) => (" WAIT ", Color::Cyan),
        (_, Some(step)) if step.rest => (" REST ", Color::Cyan),
        (_, Some(step)) if step.interrupt => (" NOW ", Color::Magenta),
        (_, Some(_)) => (" WORK ", Color::Green),
    };
    let row = |least_height: u16| Length((area.height >= least_height).into());
    let [place, middle, notes, next, progress] =
        Layout::vertical([row(3), Fill(1), row(8), row(4), row(5)]).areas(area);

    let trail =
        shorten(&format!("  {}", trail(view)), usize::from(area.width).saturating_sub(badge.len()));
    frame.render_widget(
        Line::from_iter([badge.fg(color).reversed().bold(), trail.bold()]).centered(),
        place,
    );
    match &announced {
        Some(work) => {
            let [clock, step] = Layout::vertical([Fill(1); 2]).areas(middle);
            draw_big(frame, clock, &[&view.clock], color.into());
            draw_big(frame, step, &[work], color.into());
        }
        None => draw_round(frame, middle, view, board, color),
    }
    let remarks = session.finishers.clone().unwrap_or_else(|| remarks(board));
    frame.render_widget(centered(&remarks, notes).italic(), notes);
    frame.render_widget(centered(&coming(view, board), next), next);
    frame.render_widget(
        Gauge::default().ratio(view.progress.clamp(0.0, 1.0)).gauge_style(color),
        progress,
    );
}

/// The clock, the open step in big letters if there is room, and the list of the round.
fn draw_round(frame: &mut Frame<'_>, area: Rect, view: &View, board: &Board, color: Color) {
    let is_current = |it: &BoardLine| it.standing == Standing::Current;
    let current = board.lines.iter().filter(|it| is_current(it));
    let mut names: Vec<&str> = current.map(|it| &*it.text).collect();
    let has_others = names.len() < board.lines.len();
    if view.step.is_none() {
        names.push("Done");
    }
    // The clock keeps four rows for its big digits, where the list can spare them.
    let room = area.height.saturating_sub(4).max(area.height * 2 / 3);
    let mut lines = Vec::from_iter(board.lines.iter().map(|it| listing(it, area.width, color)));
    let column_width = lines.iter().map(Line::width).max().unwrap_or(0) + COLUMN_GAP;
    let most_columns = ((usize::from(area.width) + COLUMN_GAP) / column_width).max(1);
    let columns = lines.len().div_ceil(room.max(1).into()).clamp(1, most_columns);
    let rows = if has_others { lines.len().div_ceil(columns).min(room.into()) } else { 0 };
    let has_step = rows == 0 || usize::from(area.height) >= rows + 12;
    let [clock, step, list] =
        Layout::vertical([Fill(1), Fill(has_step.into()), Length(rows as u16)]).areas(area);
    draw_big(frame, clock, &[&view.clock], color.into());
    if rows == 0 {
        return draw_big(frame, step, &names, Style::new());
    }
    draw_only_big(frame, step, &names, Style::new());
    keep_around(&mut lines, board.lines.iter().position(is_current).unwrap_or(0), rows * columns);
    draw_columns(frame, list, &lines, COLUMN_GAP as u16);
}

/// Keeps `most` lines around the `current` one, of which the last says how many more follow.
fn keep_around(lines: &mut Vec<Line<'_>>, current: usize, most: usize) {
    lines.drain(..current.saturating_sub(most / 3).min(lines.len().saturating_sub(most)));
    let more = (lines.len() + 1).saturating_sub(most);
    lines.truncate(most);
    if let ([_, .., last], 2..) = (&mut lines[..], more) {
        *last = Line::from(format!("  … {more} more")).dim();
    }
}

fn listing(line: &BoardLine, width: u16, color: Color) -> Line<'static> {
    let (mark, style) = match line.standing {
        Standing::Current => ('>', Style::new().fg(color).bold()),
        Standing::Done => ('✓', Style::new().dim()),
        _ => (' ', Style::new()),
    };
    let margin = format!("{}{mark} ", "  ".repeat(line.depth as usize));
    let text = shorten(&line.text, usize::from(width).saturating_sub(margin.chars().count()));
    Line::styled(margin + &text, style)
}

/// The section, any vest, the rounds, and what is special about the step.
fn trail(view: &View) -> String {
    let trail = view.blocks.iter().flat_map(|block| {
        let vest = block.vest.map(|weight| format!("{weight} vest"));
        let round = block.loop_state.as_ref().and_then(|state| state.text.clone());
        [block.label.as_deref().map(printable), vest, round].into_iter().flatten()
    });
    Vec::from_iter(trail.chain(view.step.iter().flat_map(marks))).join(" · ")
}

/// What has been entered for the latest work, and the notes of the open step.
fn remarks(board: &Board) -> String {
    let entered = board.questions.iter().filter_map(|it| {
        let is_bare = |answer: &str| answer.ends_with(|it: char| it.is_ascii_digit());
        let (answer, unit) = (it.answer.as_ref()?, it.unit.as_deref().unwrap_or_default());
        Some(
            format!("{} = {answer} {}", it.text, if is_bare(answer) { unit } else { "" })
                .trim_end()
                .into(),
        )
    });
    let current = board.lines.iter().filter(|it| it.standing == Standing::Current);
    Vec::from_iter(entered.chain(current.flat_map(|it| it.notes.clone()))).join(" · ")
}

fn coming(view: &View, board: &Board) -> String {
    let next = board.next.as_ref().map_or("Last step".into(), |step| format!("Next: {step}"));
    let due = view.blocks.iter().filter_map(|block| block.interrupt.as_ref());
    let due = due.filter_map(|it| Some(format!("{} in {} · ", it.text, it.clock.as_ref()?)));
    due.chain([next]).collect()
}
