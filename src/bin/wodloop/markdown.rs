//! Finds the workouts in a Markdown file.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// A fenced `wod` or `time` block.
#[derive(Debug)]
pub struct Block {
    /// Its lines as they stand in the file, with any list or quote marks made spaces.
    pub text: String,
    /// The bytes before it in the file.
    pub offset: usize,
    /// The lines before it in the file.
    pub lines_before: usize,
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    // The parser misses fences after a lone carriage return. Swapping one byte keeps positions.
    let markdown =
        &markdown.split("\r\n").map(|it| it.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    let mut blocks: Vec<Block> = Vec::new();
    let mut is_inside = false;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match (event, blocks.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), above)
                if is_workout(&info) =>
            {
                let offset = markdown[range.clone()]
                    .find('\n')
                    .map_or(range.end, |end| range.start + end + 1);
                let (counted, lines) = above.map_or((0, 0), |it| (it.offset, it.lines_before));
                let lines_before = lines + markdown[counted..offset].matches('\n').count();
                blocks.push(Block { text: String::new(), offset, lines_before });
                is_inside = true;
            }
            (Event::Text(_), Some(block)) if is_inside => {
                let skipped =
                    &markdown[(block.offset + block.text.len()).min(range.start)..range.start];
                block.text.extend(
                    skipped
                        .bytes()
                        .map(|it| if it.is_ascii_whitespace() { it.into() } else { ' ' }),
                );
                block.text.push_str(&markdown[range]);
            }
            (Event::End(TagEnd::CodeBlock), _) => is_inside = false,
            _ => {}
        }
    }
    blocks
}

fn is_workout(info: &str) -> bool {
    let language = info.split_whitespace().next().unwrap_or_default();
    language.eq_ignore_ascii_case("wod") || language.eq_ignore_ascii_case("time")
}
