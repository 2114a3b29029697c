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

/// A workout's fence that Markdown does not take for one, beside others that it does.
pub struct Indented {
    pub line: usize,
}

pub fn blocks(markdown: &str) -> Result<Vec<Block>, Indented> {
    let markdown = &with_plain_line_ends(markdown);
    // A tag such as `<details>` would make HTML of the fence below it. A comment still hides one.
    // Swapping single bytes keeps all positions.
    let without_tags =
        Vec::from_iter(markdown.split("<!--").map(|it| it.replace('<', "x"))).join("<!--");
    let mut blocks: Vec<Block> = Vec::new();
    // The fenced blocks of any language, and the comments.
    let mut enclosed: Vec<Range<usize>> = Vec::new();
    let mut is_inside = false;
    for (event, range) in Parser::new(&without_tags).into_offset_iter() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)) | Tag::HtmlBlock) = event {
            enclosed.push(range.clone());
        }
        match (event, blocks.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))), above)
                if opens_a_workout(&markdown[range.clone()]) =>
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
                // Only the spaces that are left of a tab are not in the file.
                block.text.push_str(if range.len() == text.len() {
                    &markdown[range]
                } else {
                    &text
                });
            }
            (Event::End(TagEnd::CodeBlock), _) => is_inside = false,
            _ => {}
        }
    }
    match stray_fence(markdown, &enclosed).filter(|_| !blocks.is_empty()) {
        Some(line) => Err(Indented { line }),
        None => Ok(blocks),
    }
}

/// The number of the first line that opens a workout outside all that is `enclosed`.
fn stray_fence(markdown: &str, enclosed: &[Range<usize>]) -> Option<usize> {
    let mut end = 0;
    let is_stray = |line: &str| {
        end += line.len();
        let next = enclosed.get(enclosed.partition_point(|it| it.end <= end - line.len()));
        opens_a_workout(line.trim_start()) && next.is_none_or(|it| it.start >= end)
    };
    markdown.split_inclusive('\n').position(is_stray).map(|index| index + 1)
}

/// The parser misses a fence after a lone carriage return, and a closing one before a tab.
/// Swapping single bytes keeps all positions.
fn with_plain_line_ends(markdown: &str) -> String {
    let markdown: Vec<_> = markdown.split("\r\n").map(|it| it.replace('\r', "\n")).collect();
    let without_last_tabs = |line: &str| {
        let (text, end) = line.split_at(line.trim_end().len());
        [text, &end.replace('\t', " ")].concat()
    };
    markdown.join("\r\n").split_inclusive('\n').map(without_last_tabs).collect()
}

/// Whether `text` begins with the fence of a workout, whose tag is one of a few words, or is like
/// `wod-scaled`. `~~~ time cap 10 ~~~` and `~~~ Workout ~~~` are only decorated.
fn opens_a_workout(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default();
    let info = line.trim_start_matches(['`', '~']).trim().to_ascii_lowercase();
    let tag = info.split_whitespace().next().unwrap_or_default();
    let is_fence = line.starts_with("```") && !info.contains('`');
    let is_decoration = !is_fence && info.len() > tag.len();
    let tag = tag.trim_matches(['{', '.', '}']);
    let is_wod = tag.strip_prefix("wod").is_some_and(|it| !it.starts_with(char::is_alphabetic));
    let is_alike = matches!(tag, "time" | "wods" | "wodloop" | "workout" | "workouts");
    (is_fence || line.starts_with("~~~")) && (is_wod || is_alike && !is_decoration)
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
