//! Finds the workouts in a Markdown file.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use wodloop::Diagnostic;

/// A fenced `wod` or `time` block.
#[derive(Debug)]
pub struct Block {
    /// Its lines, without the marks of any list or quote that it stands in.
    pub text: String,
    /// For each stretch of the text, the byte at which it begins there and in the file.
    stretches: Vec<(usize, usize)>,
    /// The lines before it in the file.
    pub lines_before: usize,
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let markdown = &with_plain_line_ends(markdown);
    let mut blocks: Vec<Block> = Vec::new();
    let mut is_inside = false;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match (event, blocks.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), above)
                if is_workout(&info, &markdown[range.clone()]) =>
            {
                let offset = markdown[range.clone()]
                    .find('\n')
                    .map_or(range.end, |end| range.start + end + 1);
                let (counted, lines) =
                    above.map_or((0, 0), |it| (it.stretches[0].1, it.lines_before));
                let lines_before = lines + markdown[counted..offset].matches('\n').count();
                let stretches = vec![(0, offset)];
                blocks.push(Block { text: String::new(), stretches, lines_before });
                is_inside = true;
            }
            (Event::Text(text), Some(block)) if is_inside => {
                block.stretches.push((block.text.len(), range.start));
                block.text.push_str(&text);
            }
            (Event::End(TagEnd::CodeBlock), _) => is_inside = false,
            _ => {}
        }
    }
    blocks
}

/// The parser misses a fence after a lone carriage return, and a closing one before a tab.
/// Swapping single bytes keeps all positions.
fn with_plain_line_ends(markdown: &str) -> String {
    let markdown: Vec<_> = markdown.split("\r\n").map(|it| it.replace('\r', "\n")).collect();
    let without_last_tabs = |line: &str| {
        let (text, end) = line.split_at(line.trim_end().len());
        [text, &end.replace('\t', " ")].concat()
    };
    // A NUL would become a longer character. Any other control character is read as it is.
    markdown
        .join("\r\n")
        .replace('\0', "\x01")
        .split_inclusive('\n')
        .map(without_last_tabs)
        .collect()
}

/// Whether a fence with this `info` opens a workout. `~~~ time cap 10 ~~~` is only decorated.
fn is_workout(info: &str, block: &str) -> bool {
    let language = info.split_whitespace().next().unwrap_or_default();
    let is_decoration = block.starts_with('~') && info.len() > language.len();
    language.eq_ignore_ascii_case("wod")
        || (language.eq_ignore_ascii_case("time") && !is_decoration)
}

impl Block {
    /// Moves `diagnostics`, which are in order, from their places in the block to those in `file`.
    pub fn relocate(&self, diagnostics: &mut [Diagnostic], file: &str) {
        let (mut counted_to, mut column) = (self.stretches[0].1, 1);
        for diagnostic in diagnostics {
            let Range { start, end } = self.span_in_file(&diagnostic.span);
            let edits = diagnostic.fixes.iter_mut().flat_map(|it| &mut it.edits);
            edits.for_each(|it| it.span = self.span_in_file(&it.span));
            for c in file[counted_to..start].chars().filter(|&c| c != '\u{feff}') {
                column = if matches!(c, '\n' | '\r') { 1 } else { column + 1 };
            }
            counted_to = start;
            diagnostic.line += self.lines_before;
            (diagnostic.column, diagnostic.span) = (column, start..end);
        }
    }

    pub fn span_in_file(&self, span: &Range<usize>) -> Range<usize> {
        let start = self.in_file(span.start);
        start..if span.is_empty() { start } else { self.in_file(span.end - 1) + 1 }
    }

    fn in_file(&self, byte: usize) -> usize {
        let after = self.stretches.partition_point(|&(start, _)| start <= byte);
        let (start, offset) = self.stretches[after - 1];
        offset + byte - start
    }
}
