//! Who sends to whom, as people write it: a function, cycles, pairs or a list.

use super::labels;
use super::reader::{PLAIN_ARROWS, Reader, is_arrow, is_compact, words};
use crate::network::expression::{self, Expression, Subscripts};
use lockstep_protocol::{Diagnostic, msg};
use lockstep_switching::functions::mapping;
use lockstep_switching::routing::Request;
use lockstep_typed::source::Source;
use lockstep_typed::{self as typed, Read, Reading};

pub const MOST_REQUESTS: usize = 2048;
const LONGEST_TEXT: usize = 1 << 17;

/// Reads requests in any of their forms. They are returned sorted, with no repeats.
pub fn parse(
    text: &str,
    bits: u32,
    subscripts: Subscripts,
) -> Result<Read<Vec<Request>>, Diagnostic> {
    if text.len() > LONGEST_TEXT {
        return Err(too_many());
    }
    let mut requests = match expression::parse(text, bits, subscripts) {
        Ok(expression) => Read {
            value: of_expression(&expression, bits),
            reading: Reading::default(),
        },
        Err(not_a_function) => spelled_out(text, Reader { bits })?.ok_or(not_a_function)?,
    };
    requests.value.sort_unstable();
    requests.value.dedup();
    if requests.value.len() > MOST_REQUESTS {
        return Err(too_many());
    }
    Ok(requests)
}

/// A request as we write it.
pub fn arrow(request: Request) -> String {
    format!("{}→{}", request.from, request.to)
}

pub fn too_many() -> Diagnostic {
    let problem = msg!("multistage.error.too-many", limit = MOST_REQUESTS);
    Diagnostic::error("limit", problem)
}

/// A request from every input, or only from the one that the expression names.
fn of_expression(expression: &Expression, bits: u32) -> Vec<Request> {
    let mut requests = Vec::new();
    for (from, to) in (0..).zip(mapping(&expression.functions, bits)) {
        if expression.input.is_none_or(|input| input == from) {
            requests.push(Request { from, to });
        }
    }
    requests
}

/// Returns `None` if the text does not start with a line's number, and so was meant as a function.
fn spelled_out(text: &str, reader: Reader) -> Result<Option<Read<Vec<Request>>>, Diagnostic> {
    let mut source = Source::new(text);
    source.drop_latex();
    source.drop_numbering(|rest| rest.contains(PLAIN_ARROWS))?;
    let (text, mut reading) = source.into_plain();
    let data = &labels::blanked(&text, reader, &mut reading);
    let squeezed: String = data.chars().filter(|mark| !mark.is_whitespace()).collect();
    let is_data = match typed::items(data, is_arrow).next() {
        Some(first) => reader.starts_data(first.text) || is_compact(first.text),
        None => squeezed.contains('-'),
    };
    if !is_data {
        return Ok(None);
    }

    // A dash that stands alone is an idle input, and not an arrow.
    let has_arrow = squeezed.contains(|mark| mark != '-' && is_arrow(mark))
        || words(data).any(|item| item.text.len() > 1 && item.text.contains(is_arrow));
    let opens_bracket = squeezed.trim_start_matches(['[', '{']).starts_with('(');
    let (requests, form) = if has_arrow {
        (reader.pairs(data)?, msg!("multistage.read.pairs"))
    } else if let Some(pairs) = reader.bracketed_pairs(data, &squeezed)? {
        (pairs, msg!("multistage.read.bracketed"))
    } else if opens_bracket && !reader.has_two_rows(data) {
        let requests = reader.cycles(data, &squeezed)?;
        (requests, msg!("multistage.read.cycles"))
    } else {
        (reader.list(data)?, msg!("multistage.read.pairs"))
    };
    let first = requests.first().copied().map(arrow).unwrap_or_default();
    reading.summarise(form.with("count", requests.len()).with("first", first));
    Ok(Some(Read {
        value: requests,
        reading,
    }))
}
