//! The short lists of a pipeline: its stages' names, the stages of a path, and forbidden latencies.

use super::MAX_STAGES;
use lockstep_lab::fields::whole;
use lockstep_lab::joined;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_typed::{self as typed, Read, Reading, excerpt, narrow};

const LONGEST_TEXT: usize = 1 << 12;
const ARROWS: [char; 5] = ['→', '⇒', '⟶', '➔', '>'];
const RANGE_MARKS: [&str; 5] = ["..", "~", "〜", "至", "到"];

pub fn wrong_count() -> Diagnostic {
    Diagnostic::error(
        "out-of-range",
        msg!("pipeline.error.count", most = MAX_STAGES),
    )
}

/// Spaces in place of arrows, and of the dashes that join entries if `dashes`. A minus sign stays.
pub fn without_arrows(text: &str, dashes: bool) -> String {
    let characters: Vec<char> = text.chars().collect();
    let at = |index: usize| {
        characters
            .get(index)
            .map_or(' ', |&character| narrow(character))
    };
    let is_arrow = |index: usize| match at(index) {
        '-' if at(index + 1) == '>' => true,
        '-' if dashes => {
            let before = at(index.wrapping_sub(1));
            let is_exponent = before == 'e' && at(index.wrapping_sub(2)).is_ascii_digit();
            let joins =
                (before.is_alphanumeric() || before == '?') && !is_exponent && at(index + 1) != ' ';
            joins || (before == ' ' && at(index + 1) == ' ')
        }
        mark => ARROWS.contains(&mark),
    };
    characters
        .iter()
        .enumerate()
        .map(|(index, &character)| if is_arrow(index) { ' ' } else { character })
        .collect()
}

/// Names may have spaces and hyphens in them, if something else stands between the names.
pub fn names(text: &str) -> Result<Vec<String>, Diagnostic> {
    let text = text.replace("->", "→");
    let is_strong = |mark: char| ARROWS.contains(&mark) || ",;|\t\n\r".contains(narrow(mark));
    let names: Vec<&str> = if text.trim().contains(is_strong) {
        let names = text
            .split(is_strong)
            .map(|name| name.trim_matches(|mark| " \"'[](){}".contains(narrow(mark))));
        names
            .filter(|name| !name.is_empty())
            .take(MAX_STAGES + 1)
            .collect()
    } else {
        let is_one_word = typed::items(&text, |_| false).nth(1).is_none();
        let words = typed::items(
            &text,
            if is_one_word {
                |mark| narrow(mark) == '-'
            } else {
                |_| false
            },
        );
        words
            .map(|word| word.text)
            .filter(|word| *word != "-")
            .take(MAX_STAGES + 1)
            .collect()
    };
    if names.len() > MAX_STAGES {
        return Err(wrong_count());
    }
    Ok(names.into_iter().map(excerpt).collect())
}

/// The stages that a task goes through, from 1.
pub fn path(text: &str) -> Result<Read<Vec<u32>>, Diagnostic> {
    let stages = whole_numbers(text, MAX_STAGES as u32)?;
    let entries = typed::normalised(text);
    // `1-6-7-8` is a path, and `1-5 8` has a range. `1-5` alone could be either.
    if entries.matches('-').count() == 1
        && entries
            .split('-')
            .all(|end| end.trim().parse::<u32>().is_ok())
        && stages.value.len() > 2
    {
        let (first, last) = (stages.value[0], stages.value[stages.value.len() - 1]);
        return Err(Diagnostic::error(
            "ambiguous",
            msg!("pipeline.error.dash", first, last),
        ));
    } else if stages.value.is_empty() {
        return Err(wrong_count());
    }
    Ok(stages)
}

/// Numbers from 1 to `most`, with ranges such as `1-3`, and perhaps with a label: `F = {1-3, 6}`, `S1→S2`.
pub fn whole_numbers(text: &str, most: u32) -> Result<Read<Vec<u32>>, Diagnostic> {
    if text.len() > LONGEST_TEXT {
        return Err(wrong_count());
    }
    let mut text = typed::normalised(&without_arrows(text, false))
        .replace(" to ", "~")
        .replace(" - ", "-");
    for mark in RANGE_MARKS {
        text = text
            .split(mark)
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("~");
    }
    let entries = match text.split_once([':', '=']) {
        Some((label, entries))
            if label.starts_with(char::is_alphabetic) && !label.contains(char::is_numeric) =>
        {
            entries
        }
        _ => &text,
    };
    let number = |word: &str| {
        whole(
            word.strip_prefix('s')
                .filter(|rest| rest.starts_with(char::is_numeric))
                .unwrap_or(word),
            1..=most,
        )
    };
    let mut numbers = Vec::new();
    for entry in typed::items(entries, |_| false) {
        let ends: Vec<&str> = entry.text.split(['-', '~']).collect();
        match ends[..] {
            _ if ends.contains(&"") => numbers.push(number(entry.text)?),
            [first, last] if number(first)? <= number(last)? => {
                numbers.extend(number(first)?..=number(last)?)
            }
            _ if entry.text.contains('~') => {
                return Err(entry.fault("bad-value", msg!("pipeline.error.range")));
            }
            _ => numbers.extend(
                ends.into_iter()
                    .map(number)
                    .collect::<Result<Vec<_>, _>>()?,
            ),
        }
    }
    if numbers.len() > MAX_STAGES {
        return Err(wrong_count());
    } else if numbers.is_empty() {
        return Ok(Read::default());
    }
    let reading = Reading::of(msg!(
        "input.read.values",
        count = numbers.len(),
        values = joined(&numbers, "  ")
    ));
    Ok(Read {
        value: numbers,
        reading,
    })
}
