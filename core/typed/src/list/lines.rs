//! A list with no heading: plain numbers, perhaps after labels, or a name beside each number.

use super::row::{Row, Token};
use super::{Gathering, Rows};
use crate::source::{MINUS, quoted};
use crate::words::{IDENTIFIERS, TITLES};
use crate::{excerpt, is_digits};
use lockstep_protocol::{Diagnostic, msg};

/// A record of several lines comes round again within this many.
const SAMPLED_ROWS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Every token is a value.
    Plain,
    /// `Alice 90`, or `Alice 90, Bob 85`.
    Named,
    /// `2024001 Alice 90` or `Student 1 90`, where the first number only says whose row it is.
    Keyed,
}

pub fn read<'a>(body: Rows<'a>, list: &mut Gathering<'a>) -> Result<(), Diagnostic> {
    let mut top = body.clone();
    let Some(first) = top.next() else {
        return Ok(());
    };
    let second = top.find(|row| first.is_total() || !row.is_total());
    let form = form(&first, second.as_ref(), list)?;
    let is_identified = |row: &Row| row.labels.len() == 1 && IDENTIFIERS.has(row.name());
    // One `ID` among other labels may be a pipeline's stage.
    let has_identifiers = body
        .clone()
        .take(SAMPLED_ROWS)
        .filter(is_identified)
        .count()
        > 1;
    let mut labels = Labels::default();
    let mut stated_count = None;
    for (index, mut row) in body.enumerate() {
        if index == 0 {
            stated_count = row.take_count();
        }
        let is_total = row.is_total() && !first.is_total();
        if is_total || (has_identifiers && is_identified(&row)) {
            list.reading.pass_over_data(row.text);
            continue;
        } else if row.tokens.is_empty() {
            list.reading.pass_over(row.text);
            continue;
        }
        labels.check(&row, list)?;
        if !row.unread.is_empty() {
            list.reading.pass_over(row.unread);
        }
        // A label has one number at most, as `Week 3` has. One with more may have taken in some values.
        for label in row
            .labels
            .iter()
            .filter(|label| label.split(' ').filter(|word| is_digits(word)).count() > 1)
        {
            list.reading.pass_over(label);
        }
        let before = list.values.len();
        if form != Form::Plain {
            read_named(&row, form, list)?;
        } else {
            let label = if index == 0 { label_length(&row) } else { 0 };
            if label > 0 {
                list.reading.pass_over(row.text_of(&row.tokens[..label]));
            }
            for token in &row.tokens[label..] {
                list.push(token)?;
            }
        }
        list.lengths.add(list.values.len() - before);
    }
    if let Some(stated) =
        stated_count.filter(|stated| stated.number() != Some(list.values.len() as f64))
    {
        let line = &first.text[..first.before(&stated).len() + stated.text.len()];
        return Err(list.fault(
            line,
            "ambiguous",
            msg!("input.count", count = list.values.len()),
        ));
    }
    let is_count = first.tokens.len() == 1
        && first.labels.is_empty()
        && first.numbers().eq([list.values.len() as f64 - 1.0]);
    if is_count && second.is_some_and(|second| second.tokens.len() > 1) {
        list.reading
            .doubt(msg!("input.read.count", count = list.values.len() - 1));
    }
    list.is_labelled = form != Form::Plain || labels.first.is_some();
    Ok(())
}

fn form(first: &Row, second: Option<&Row>, list: &Gathering) -> Result<Form, Diagnostic> {
    let Some(second) = second.filter(|second| second.numbers().next().is_some()) else {
        return Ok(
            if is_pairs(first) && first.tokens.iter().all(|token| !token.is_stray()) {
                Form::Named
            } else {
                Form::Plain
            },
        );
    };
    if !first.has_words() || !second.has_words() {
        return Ok(Form::Plain);
    }
    let keys = [first, second].map(|row| row.numbers().next());
    let counts = matches!(keys, [Some(one), Some(next)] if one <= 1.0 && next == one + 1.0);
    let is_between_numbers =
        |row: &Row| row.name().is_empty() && row.tokens.last().is_some_and(|last| !last.is_word());
    let word_after_number = |row: &Row| {
        let word = row
            .tokens
            .iter()
            .skip_while(|token| token.is_word())
            .find(|token| token.is_word());
        word.map(|word| word.text.to_owned())
    };
    let has_same_words =
        word_after_number(first).is_some() && word_after_number(first) == word_after_number(second);
    let is_keyed = if is_between_numbers(first) {
        !has_same_words
    } else {
        counts && first.name() == second.name()
    };
    // In `Room 101,35` the first number shares its cell with the name.
    let is_in_name = |row: &Row| {
        let numbers: Vec<&Token> = row.tokens.iter().filter(|token| !token.is_word()).collect();
        matches!(numbers[..], [key, value] if row.cell(key.cell).len() > 1 && row.cell(value.cell).len() == 1)
    };
    match first.numbers().count() {
        2 if is_keyed || (is_in_name(first) && is_in_name(second)) => Ok(Form::Keyed),
        2.. if has_same_words => Err(several(first, list)),
        _ => Ok(Form::Named),
    }
}

/// Names and numbers take turns.
fn is_pairs(row: &Row) -> bool {
    let (Some(first), Some(last)) = (row.tokens.first(), row.tokens.last()) else {
        return false;
    };
    first.is_word() != last.is_word() && !row.has_run_of_numbers()
}

/// How many tokens at the start of the list are its label, as in `Scores 90 85` and `Week 3 90 85`.
fn label_length(row: &Row) -> usize {
    let words = row
        .tokens
        .iter()
        .take_while(|token| token.is_word())
        .count();
    let is_call = row.tokens[..words]
        .iter()
        .any(|token| token.text.contains('('));
    if words == 0 || words == row.tokens.len() || is_call {
        return 0;
    }
    // Whatever declares a list in a program ends at its bracket.
    if row
        .before(&row.tokens[words])
        .trim_end()
        .ends_with(['[', '{', '('])
    {
        return words;
    }
    let last = &row.tokens[words - 1];
    if !row.labels.is_empty() || last.is_stray() || (words == 1 && last.text.len() == 1) {
        return 0;
    }
    let has_own_number = TITLES.has(last.text)
        && row.tokens[words].number().is_some()
        && (row.divider.is_none() || row.tokens[words].cell == last.cell);
    words + usize::from(has_own_number)
}

fn read_named<'a>(row: &Row<'a>, form: Form, list: &mut Gathering<'a>) -> Result<(), Diagnostic> {
    let values: Vec<&Token> = row.tokens.iter().filter(|token| !token.is_word()).collect();
    let values = match (form, &values[..]) {
        (Form::Keyed, [_, value]) => &[*value][..],
        (Form::Keyed, [_]) | (_, []) => {
            return Err(list.fault(row.text, "bad-value", msg!("input.no-value")));
        }
        (Form::Named, [sum]) if row.name().is_empty() && list.is_sum(sum) && !row.has_words() => {
            list.reading.pass_over_data(row.text);
            return Ok(());
        }
        (Form::Named, [_]) if !row.has_words() && row.labels.is_empty() => {
            return Err(list.fault(row.text, "ambiguous", msg!("input.no-name")));
        }
        (Form::Named, all) if all.len() == 1 || is_pairs(row) => all,
        _ => return Err(several(row, list)),
    };
    // A dash is a bullet if it starts the line. Elsewhere it may be the number's sign, as a true minus always is.
    for (index, pair) in row
        .tokens
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| !pair[1].is_word())
    {
        let is_dash = index > 0 && pair[0].text == "-" && pair[0].cell == pair[1].cell;
        if is_dash || pair[0].text.ends_with(MINUS) {
            return Err(list.not_a_number(row.text_of(pair)));
        }
    }
    values.iter().try_for_each(|value| list.push(value))
}

fn several(row: &Row, list: &Gathering) -> Diagnostic {
    list.fault(row.text, "ambiguous", msg!("input.several"))
}

/// Labels that come round again, as in `x = 1, y = 2, x = 3`, are the columns of a table.
#[derive(Default)]
struct Labels<'a> {
    first: Option<&'a str>,
    other: Option<&'a str>,
}

impl<'a> Labels<'a> {
    fn check(&mut self, row: &Row<'a>, list: &Gathering) -> Result<(), Diagnostic> {
        for &label in &row.labels {
            let first = *self.first.get_or_insert(label);
            if label != first {
                // With a third label, a name that comes twice is only a name that comes twice.
                self.other = if self.other.is_none_or(|other| other == label) {
                    Some(label)
                } else {
                    Some("")
                };
            } else if let Some(second) = self
                .other
                .filter(|other| !other.is_empty() || row.labels.len() > 1)
            {
                let second = if second.is_empty() {
                    row.labels[1]
                } else {
                    second
                };
                let [first, second] = [first, second].map(|label| quoted(&excerpt(label)));
                return Err(list.fault(label, "ambiguous", msg!("input.columns", first, second)));
            }
        }
        Ok(())
    }
}
