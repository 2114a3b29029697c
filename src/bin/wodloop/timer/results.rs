//! The last screen: each score, over a bar chart of its splits.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Color, Stylize as _};
use ratatui::text::Text;
use ratatui::widgets::{Bar, BarChart, Paragraph, Wrap};
use wodloop::{Score, ScoreKind, Split};

use super::text::{centered, draw_big};
use crate::words::{after_score, finishers, score_name, tenths};

pub fn draw(frame: &mut Frame<'_>, area: Rect, scores: &[Score]) {
    let charted = scores.iter().rev().max_by_key(|score| (score.scored, score.splits.len()));
    let bars = charted.map_or(0, |score| score.splits.len());
    let chart_height = bars.min(usize::from(area.height) * 3 / 5) as u16;
    let [top, chart] = Layout::vertical([Fill(1), Length(chart_height)]).areas(area);
    if let [score] = scores {
        let says_more = score.label.is_some() || !score.scored || !after_score(score).is_empty();
        let has_caption = says_more && top.height > 1;
        let [caption, big] = Layout::vertical([Length(has_caption.into()), Fill(1)]).areas(top);
        frame.render_widget(
            centered(&(score_name(scores, 0) + &after_score(score)), caption).bold(),
            caption,
        );
        draw_big(frame, big, &[&score.text], Color::Green.into());
    } else {
        let line = |(index, score): (usize, &Score)| {
            let line = centered(
                &format!("{}: {score}{}", score_name(scores, index), after_score(score)),
                top,
            );
            if score.scored { line.bold() } else { line.dim() }
        };
        let list: Text<'_> = scores.iter().enumerate().map(line).collect();
        let margin = top.height.saturating_sub(list.height() as u16) / 2;
        frame.render_widget(list, top.inner(Margin::new(0, margin)));
    }
    if let Some(score) = charted {
        // With more splits than rows, the latest are shown. The table on leaving has them all.
        let shown = &score.splits[bars - usize::from(chart_height)..];
        let bars: Vec<Bar<'_>> = shown.iter().map(|split| bar(split, score.kind)).collect();
        let widget = BarChart::horizontal(bars).bar_gap(0).bar_style(Color::Green);
        frame.render_widget(widget, chart.inner(Margin::new(chart.width / 10, 0)));
    }
}

/// A class has no one score, so its last screen has the finishers of each part.
pub fn draw_class(frame: &mut Frame<'_>, area: Rect, scores: &[Score]) {
    let line =
        |(index, score)| Some(format!("{}. {}", score_name(scores, index), finishers(score)?));
    let lines = Vec::from_iter(scores.iter().enumerate().filter_map(line));
    let [top, list] = Layout::vertical([Fill(1), Fill(u16::from(!lines.is_empty()))]).areas(area);
    draw_big(frame, top, &["Time"], Color::Green.into());
    frame.render_widget(Paragraph::new(lines.join("\n")).wrap(Wrap::default()).centered(), list);
}

fn bar(split: &Split, kind: ScoreKind) -> Bar<'static> {
    let (value, text) = match kind {
        ScoreKind::Reps => (split.reps, format!("{} reps", split.reps)),
        _ => (split.duration_ms.as_millis().into(), tenths(split.duration_ms)),
    };
    let label = format!("{:<11}{text:>9}{}", split.label, if split.whole { ' ' } else { '*' });
    let color = if split.whole { Color::Green } else { Color::DarkGray };
    Bar::with_label(label, value).text_value("").style(color)
}
