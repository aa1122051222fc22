//! Who sends to whom, as people write it: a function, cycles, pairs or a list.

use super::reader::{Reader, is_arrow, is_compact, is_idle};
use crate::network::expression::{self, Subscripts};
use lockstep_protocol::{Diagnostic, msg};
use lockstep_switching::functions::mapping;
use lockstep_switching::routing::Request;
use lockstep_typed::source::Source;
use lockstep_typed::{self as typed, Read, Reading};

pub const MOST_REQUESTS: usize = 2048;
const LONGEST: usize = 1 << 17;
const LONGEST_LABEL: usize = 24;

/// Sorted, with no repeats.
pub fn parse(
    text: &str,
    bits: u32,
    subscripts: Subscripts,
) -> Result<Read<Vec<Request>>, Diagnostic> {
    if text.len() > LONGEST {
        return Err(too_many());
    }
    let mut requests = match expression::parse(text, bits, subscripts) {
        Ok(expression) => {
            let all = (0..)
                .zip(mapping(&expression.functions, bits))
                .map(|(from, to)| Request { from, to });
            let asked =
                all.filter(|request| expression.input.is_none_or(|input| input == request.from));
            Read {
                value: asked.collect(),
                reading: Reading::default(),
            }
        }
        Err(fault) => spelled_out(text, Reader { bits })?.ok_or(fault)?,
    };
    requests.value.sort_unstable();
    requests.value.dedup();
    if requests.value.len() > MOST_REQUESTS {
        Err(too_many())
    } else {
        Ok(requests)
    }
}

pub fn too_many() -> Diagnostic {
    Diagnostic::error(
        "limit",
        msg!("multistage.error.too-many", limit = MOST_REQUESTS),
    )
}

/// `None` if the text does not start with a line's number, and so was meant as a function.
fn spelled_out(text: &str, reader: Reader) -> Result<Option<Read<Vec<Request>>>, Diagnostic> {
    let mut source = Source::new(text);
    source.drop_latex();
    source.drop_numbering(|rest| rest.contains(['→', '↔', '>']))?;
    let (text, mut reading) = source.into_plain();
    let data = &without_titles(&text, reader, &mut reading);
    let marks: String = data.chars().filter(|mark| !mark.is_whitespace()).collect();
    let is_data = match typed::items(data, is_arrow).next() {
        Some(first) => starts_data(first.text, reader) || is_compact(first.text),
        None => marks.contains('-'),
    };
    if !is_data {
        return Ok(None);
    }
    let has_arrow = marks.contains(|mark| mark != '-' && is_arrow(mark))
        || typed::items(data, |_| false)
            .any(|item| item.text.len() > 1 && item.text.contains(is_arrow));
    let (requests, form) = if has_arrow {
        (reader.pairs(data)?, msg!("multistage.read.pairs"))
    } else if let Some(pairs) = reader.bracketed_pairs(data, &marks)? {
        (pairs, msg!("multistage.read.bracketed"))
    } else if marks.trim_start_matches(['[', '{']).starts_with('(') && !reader.has_two_rows(data) {
        (reader.cycles(data, &marks)?, msg!("multistage.read.cycles"))
    } else {
        (reader.list(data)?, msg!("multistage.read.pairs"))
    };
    let first = requests
        .first()
        .map_or_else(String::new, |&request| super::arrow(request));
    reading.summarise(form.with("count", requests.len()).with("first", first));
    Ok(Some(Read {
        value: requests,
        reading,
    }))
}

fn starts_data(word: &str, reader: Reader) -> bool {
    reader.value(word).is_some() || is_idle(word) || typed::is_missing(word)
}

/// Blanks out the titles, and labels such as `π =` and `outputs`. Every place stays where it was.
fn without_titles(text: &str, reader: Reader, reading: &mut Reading) -> String {
    let is_title = |line: &&str| {
        let mut words = typed::items(line, is_arrow);
        let numbers = typed::items(line, is_arrow)
            .filter(|item| reader.value(item.text).is_some())
            .count();
        // `O→5` is a request with a slip in it.
        let is_request = numbers == 1 && line.contains(['→', '↔', '>']);
        !words
            .next()
            .is_some_and(|first| starts_data(first.text, reader))
            && numbers < 2
            && !is_request
    };
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let titles = lines.iter().copied().take_while(is_title).count();
    let titles = if titles == lines.len() { 0 } else { titles };
    let mut data = String::new();
    for (index, line) in lines.into_iter().enumerate() {
        let end = if index < titles {
            line.len()
        } else {
            label_length(line, reader)
        };
        if index < titles {
            reading.pass_over(line);
        }
        data.extend(
            line[..end]
                .chars()
                .map(|mark| if mark == '\n' { mark } else { ' ' }),
        );
        data += &line[end..];
    }
    data
}

/// Of `π =`, `f(x):` or `输出` at the start of a line.
fn label_length(line: &str, reader: Reader) -> usize {
    let Some(first) = typed::items(line, is_arrow).next() else {
        return 0;
    };
    let is_word = first.text.starts_with(char::is_alphabetic);
    let head = &line[..line
        .char_indices()
        .nth(LONGEST_LABEL)
        .map_or(line.len(), |(end, _)| end)];
    let marked = head
        .find([':', '='])
        .filter(|&end| !line[end + 1..].starts_with('>') && !head[..end].contains(is_arrow));
    let is_row = typed::items(line, |_| false)
        .filter(|item| reader.value(item.text).is_some())
        .count()
        > 1;
    match marked {
        // With 16 lines `F = (0 5)` has a label, and `F:5` is a pair.
        Some(end)
            if is_word
                && (reader.value(first.text).is_none()
                    || line[end..].starts_with('=') && is_row) =>
        {
            end + 1
        }
        _ if is_word && is_row && !starts_data(first.text, reader) && is_row_name(first.text) => {
            first.text.as_ptr().addr() - line.as_ptr().addr() + first.text.len()
        }
        _ => 0,
    }
}

fn is_row_name(word: &str) -> bool {
    let word: String = word.to_ascii_lowercase();
    [
        "in", "out", "from", "to", "src", "source", "dest", "dst", "输", "輸", "入", "出", "源",
        "目", "來源",
    ]
    .iter()
    .any(|start| word.starts_with(start))
}
