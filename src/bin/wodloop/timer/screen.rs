//! Draws the timer, at whatever size the terminal has.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Stylize as _};
use ratatui::text::Line;
use wodloop::{Board, Millis, Status};

use super::session::{Mode, Session};
use super::text::{centered, draw_big};
use super::wrap::shorten;
use super::{plan, prompt, results, workout};
use crate::printable::printable;
use crate::words::{status_name, whole_seconds};

pub fn draw(frame: &mut Frame<'_>, session: &Session) {
    let height = frame.area().height;
    let prompt = prompt::line(session, frame.area().width.into());
    // On a small terminal, the clock and the movement are the last to go.
    let row = |least_height: u16| Length((height >= least_height).into());
    let prompt_row = row(if prompt.is_some() { 2 } else { 12 });
    let [top, body, note, keys] =
        Layout::vertical([row(5), Fill(1), prompt_row, row(4)]).areas(frame.area());

    draw_top(frame, top, session);
    match (&session.mode, session.view.status) {
        (Mode::LeadIn { seconds_left, .. }, _) => {
            draw_lead_in(frame, body, &session.board, *seconds_left)
        }
        (_, Status::Ready) => plan::draw(frame, body, session),
        (_, status) if status.is_over() && session.runtime.options().class_clock => {
            results::draw_class(frame, body, &session.runtime.scores())
        }
        (_, status) if status.is_over() => results::draw(frame, body, &session.runtime.scores()),
        _ => workout::draw(frame, body, session),
    }
    frame.render_widget(prompt.unwrap_or_default().centered(), note);
    frame.render_widget(prompt::keys(session, keys.width).centered(), keys);
}

fn draw_top(frame: &mut Frame<'_>, area: Rect, session: &Session) {
    let view = &session.view;
    let cap = view.blocks.iter().rev().find_map(|block| {
        let earned = block.cap_extension_ms.map(|it| format!(" (+{it})")).unwrap_or_default();
        Some(format!("cap in {}{earned}   ", block.cap.as_ref()?.clock))
    });
    let cap = cap.unwrap_or_default();
    let elapsed = whole_seconds(view.elapsed_ms);
    // The big clock or the cap may already say how long is left of the whole workout.
    let left = view.time_left_ms.filter(|&it| view.remaining_ms.is_some_and(|next| next < it));
    let left = left.map(|it| Millis::from_secs(it.as_millis().div_ceil(1000)).to_string());
    let left = left
        .filter(|it| *it != view.clock && !cap.contains(&format!(" {it} ")) && area.width >= 60);
    let left = left.map(|it| format!("{it} left   ")).unwrap_or_default();
    let clocks = Line::from(format!(" {cap}{left}{} {elapsed}", status_name(view.status)));
    let [left, right] = Layout::horizontal([Fill(1), Length(clocks.width() as u16)]).areas(area);
    let program = session.runtime.program();
    let level = program.level().map(|it| format!(" · {}", it.name)).unwrap_or_default();
    let title = printable(&format!("{}{level}", program.title().unwrap_or("wodloop")));
    frame.render_widget(shorten(&title, left.width.into()).bold(), left);
    frame.render_widget(clocks, right);
}

fn draw_lead_in(frame: &mut Frame<'_>, area: Rect, board: &Board, seconds_left: u64) {
    let [clock, first] = Layout::vertical([Fill(1), Length(2.min(area.height / 2))]).areas(area);
    draw_big(frame, clock, &[&seconds_left.to_string()], Color::Yellow.into());
    let text = board.next.as_ref().map(|step| format!("First: {step}"));
    frame.render_widget(centered(&text.unwrap_or_default(), first).bold(), first);
}
