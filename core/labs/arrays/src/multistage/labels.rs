//! The titles and labels that come along when requests are pasted from a book or a slide.

use super::reader::{PLAIN_ARROWS, Reader, is_arrow, start_of, words};
use lockstep_typed::{self as typed, Reading};

const LONGEST_LABEL: usize = 24;
/// How the names of the rows of a two-row table begin.
const ROW_NAMES: [&str; 15] = [
    "in", "out", "from", "to", "src", "source", "dest", "dst", "输", "輸", "入", "出", "源", "目",
    "來源",
];

/// Blanks out the titles, and labels such as `π =` and `outputs`. Every other character stays where
/// it was, so that errors can point at it.
pub fn blanked(text: &str, reader: Reader, reading: &mut Reading) -> String {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    // If every line looks like a title, none is.
    let titles = lines.iter().position(|line| !is_title(line, reader));
    let titles = titles.unwrap_or(0);
    let mut data = String::new();
    for (index, line) in lines.into_iter().enumerate() {
        let dropped = if index < titles {
            reading.pass_over(line);
            line.len()
        } else {
            label_length(line, reader)
        };
        let blank = |character| if character == '\n' { '\n' } else { ' ' };
        data.extend(line[..dropped].chars().map(blank));
        data += &line[dropped..];
    }
    data
}

fn is_title(line: &str, reader: Reader) -> bool {
    let items = || typed::items(line, is_arrow);
    if items()
        .next()
        .is_some_and(|first| reader.starts_data(first.text))
    {
        return false;
    }
    match items().filter_map(|item| reader.value(item.text)).count() {
        0 => true,
        // `O→5` is a request with a slip in it.
        1 => !line.contains(PLAIN_ARROWS),
        _ => false,
    }
}

/// The length of a label such as `π =`, `f(x):` or `输出` at the start of a line, or else 0.
fn label_length(line: &str, reader: Reader) -> usize {
    let Some(first) = typed::items(line, is_arrow).next() else {
        return 0;
    };
    if !first.text.starts_with(char::is_alphabetic) {
        return 0;
    }
    let numbers = words(line).filter_map(|item| reader.value(item.text));
    let is_row = numbers.count() > 1;
    if let Some(mark) = label_mark(line) {
        // With 16 lines, F is a number. Then `F = (0 5)` has a label, and `F:5` is a pair.
        let is_number = reader.value(first.text).is_some();
        if !is_number || (is_row && line[mark..].starts_with('=')) {
            return mark + 1;
        }
    }
    if is_row && !reader.starts_data(first.text) && is_row_name(first.text) {
        return start_of(&first, line) + first.text.len();
    }
    0
}

/// Where the `:` or `=` that could end a label is. It must come early, and before any arrow.
fn label_mark(line: &str) -> Option<usize> {
    let mut head = line.char_indices().take(LONGEST_LABEL);
    let (mark, _) = head.find(|(_, character)| matches!(character, ':' | '='))?;
    if line[mark + 1..].starts_with('>') || line[..mark].contains(is_arrow) {
        return None;
    }
    Some(mark)
}

fn is_row_name(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    ROW_NAMES.iter().any(|start| word.starts_with(start))
}
