//! A list with no heading: plain numbers, perhaps after labels, or a name beside each number.

use super::collector::Collector;
use super::row::{Row, Rows};
use super::token::Token;
use crate::is_digits;
use crate::source::MINUS;
use crate::words::{IDENTIFIERS, TITLES};
use lockstep_protocol::{Diagnostic, msg};

/// A record of several lines comes round again within this many.
const SAMPLED_ROWS: usize = 8;

/// How the rows are written. The first two decide it for all.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Every token is a value.
    Plain,
    /// `Alice 90`, or `Alice 90, Bob 85`.
    Named,
    /// `2024001 Alice 90` or `Student 1 90`, where the first number only says whose row it is.
    Keyed,
}

pub fn read<'a>(body: Rows<'a>, list: &mut Collector<'a>) -> Result<(), Diagnostic> {
    let mut top = body.clone();
    let Some(first) = top.next() else {
        return Ok(());
    };
    // If the first row is called `Sum` or `Mean`, such words are only names in this list.
    let has_totals = !first.is_total();
    let second = top.find(|row| !(has_totals && row.is_total()));
    let form = form(&first, second.as_ref(), list)?;
    // One `ID` among other labels may be a pipeline's stage.
    let has_identifiers = body
        .clone()
        .take(SAMPLED_ROWS)
        .filter(is_identifier)
        .count()
        > 1;

    let mut labels = Labels::default();
    let mut stated_count = None;
    for (index, mut row) in body.enumerate() {
        if index == 0 {
            stated_count = row.take_count();
        }
        if (has_totals && row.is_total()) || (has_identifiers && is_identifier(&row)) {
            list.reading.pass_over_data(row.text);
            continue;
        }
        if row.tokens.is_empty() {
            list.reading.pass_over(row.text);
            continue;
        }
        labels.check(&row, list)?;
        pass_over_unread(&row, list);
        let count_before = list.count();
        if form == Form::Plain {
            let label_length = if index == 0 { label_length(&row) } else { 0 };
            read_plain(&row, label_length, list)?;
        } else {
            read_named(&row, form, list)?;
        }
        list.lengths.add(list.count() - count_before);
    }

    if let Some(stated) = stated_count
        && stated.number() != Some(list.count() as f64)
    {
        let end = first.before(&stated).len() + stated.text.len();
        return Err(list.wrong_count(&first.text[..end]));
    }
    if second.is_some_and(|second| second.tokens.len() > 1) {
        doubt_bare_count(&first, list);
    }
    list.is_labelled = form != Form::Plain || labels.first.is_some();
    Ok(())
}

/// Whether the row is one such as `id: 7`.
fn is_identifier(row: &Row) -> bool {
    row.labels.len() == 1 && IDENTIFIERS.has(row.name())
}

/// Tells the user of the parts of a row that may hold values, but are not read.
fn pass_over_unread(row: &Row, list: &mut Collector) {
    if !row.unread.is_empty() {
        list.reading.pass_over(row.unread);
    }
    // A label has one number at most, as `Week 3` has. One with more may have taken in some
    // values.
    for label in &row.labels {
        let numbers = label.split(' ').filter(|word| is_digits(word)).count();
        if numbers > 1 {
            list.reading.pass_over(label);
        }
    }
}

/// Warns if the first row is a lone number that equals the count of the other values.
fn doubt_bare_count(first: &Row, list: &mut Collector) {
    if let [only] = first.tokens[..]
        && first.labels.is_empty()
        && only.number() == Some(list.count() as f64 - 1.0)
    {
        let count = list.count() - 1;
        list.reading.doubt(msg!("input.read.count", count));
    }
}

fn form(first: &Row, second: Option<&Row>, list: &Collector) -> Result<Form, Diagnostic> {
    let Some(second) = second.filter(|second| second.has_numbers()) else {
        let is_named = is_pairs(first) && !first.tokens.iter().any(Token::is_stray);
        return Ok(if is_named { Form::Named } else { Form::Plain });
    };
    if !first.has_words() || !second.has_words() {
        return Ok(Form::Plain);
    }
    let inner_word = word_after_number(first);
    let has_same_words = inner_word.is_some() && inner_word == word_after_number(second);
    let is_between_numbers = first.name().is_empty() && first.ends_in_value();
    let is_keyed = if is_between_numbers {
        !has_same_words
    } else {
        are_numbered(first, second) && first.name() == second.name()
    };
    match first.number_count() {
        2 if is_keyed || (has_number_in_name(first) && has_number_in_name(second)) => {
            Ok(Form::Keyed)
        }
        2.. if has_same_words => Err(several(first, list)),
        _ => Ok(Form::Named),
    }
}

/// The first word that comes after a value.
fn word_after_number<'a>(row: &Row<'a>) -> Option<&'a str> {
    let from_first_value = &row.tokens[row.leading_words().len()..];
    let word = from_first_value.iter().find(|token| token.is_word())?;
    Some(word.text)
}

/// Whether the first numbers of two rows start a count.
fn are_numbered(first: &Row, second: &Row) -> bool {
    match (first.numbers().next(), second.numbers().next()) {
        (Some(number), Some(next)) => number <= 1.0 && next == number + 1.0,
        _ => false,
    }
}

/// In `Room 101,35` the first number shares its cell with the name.
fn has_number_in_name(row: &Row) -> bool {
    let [key, value] = row.values()[..] else {
        return false;
    };
    row.cell(key.cell).len() > 1 && row.cell(value.cell).len() == 1
}

/// Whether names and numbers take turns.
fn is_pairs(row: &Row) -> bool {
    let (Some(first), Some(last)) = (row.tokens.first(), row.tokens.last()) else {
        return false;
    };
    first.is_word() != last.is_word() && !row.has_run_of_numbers()
}

/// How many tokens at the start of the list are its label, as in `Scores 90 85` and `Week 3 90 85`.
fn label_length(row: &Row) -> usize {
    let words = row.leading_words();
    let (Some(last_word), Some(first_value)) = (words.last(), row.tokens.get(words.len())) else {
        return 0;
    };
    let is_call = words.iter().any(|word| word.text.contains('('));
    if is_call {
        return 0;
    }
    // Whatever declares a list in a program ends at its bracket.
    if row
        .before(first_value)
        .trim_end()
        .ends_with(['[', '{', '('])
    {
        return words.len();
    }
    let is_one_letter = words.len() == 1 && last_word.text.len() == 1;
    if !row.labels.is_empty() || last_word.is_stray() || is_one_letter {
        return 0;
    }
    let has_own_number = TITLES.has(last_word.text)
        && first_value.is_number()
        && (row.divider.is_none() || first_value.cell == last_word.cell);
    words.len() + usize::from(has_own_number)
}

fn read_plain<'a>(
    row: &Row<'a>,
    label_length: usize,
    list: &mut Collector<'a>,
) -> Result<(), Diagnostic> {
    let (label, values) = row.tokens.split_at(label_length);
    if !label.is_empty() {
        list.reading.pass_over(row.text_of(label));
    }
    for value in values {
        list.push(value)?;
    }
    Ok(())
}

fn read_named<'a>(row: &Row<'a>, form: Form, list: &mut Collector<'a>) -> Result<(), Diagnostic> {
    let values = row.values();
    let values = match (form, &values[..]) {
        (Form::Keyed, [_key, _value]) => &values[1..],
        (Form::Keyed, [_]) | (_, []) => {
            return Err(list.bad_value(row.text, msg!("input.no-value")));
        }
        (Form::Named, [sum]) if row.name().is_empty() && list.is_sum(sum) && !row.has_words() => {
            list.reading.pass_over_data(row.text);
            return Ok(());
        }
        (Form::Named, [_]) if !row.has_words() && row.labels.is_empty() => {
            return Err(list.ambiguous(row.text, msg!("input.no-name")));
        }
        (Form::Named, all) if all.len() == 1 || is_pairs(row) => all,
        _ => return Err(several(row, list)),
    };
    refuse_loose_signs(row, list)?;
    for value in values {
        list.push(value)?;
    }
    Ok(())
}

/// A dash is a bullet if it starts the line. Elsewhere it may be the sign of the number after it,
/// as a true minus always is.
fn refuse_loose_signs(row: &Row, list: &Collector) -> Result<(), Diagnostic> {
    for (index, pair) in row.tokens.windows(2).enumerate() {
        let is_dash = index > 0 && pair[0].text == "-" && pair[0].cell == pair[1].cell;
        let may_be_sign = is_dash || pair[0].text.ends_with(MINUS);
        if may_be_sign && !pair[1].is_word() {
            return Err(list.not_a_number(row.text_of(pair)));
        }
    }
    Ok(())
}

fn several(row: &Row, list: &Collector) -> Diagnostic {
    list.ambiguous(row.text, msg!("input.several"))
}

/// The labels seen so far. Labels that come round again, as in `x = 1, y = 2, x = 3`, are the
/// columns of a table.
#[derive(Default)]
struct Labels<'a> {
    first: Option<&'a str>,
    others: OtherLabels<'a>,
}

#[derive(Clone, Copy, Default)]
enum OtherLabels<'a> {
    #[default]
    None,
    One(&'a str),
    Several,
}

impl<'a> Labels<'a> {
    /// Takes in a row's labels, and asks which column is meant if the first label has come round
    /// again.
    fn check(&mut self, row: &Row<'a>, list: &Collector) -> Result<(), Diagnostic> {
        for &label in &row.labels {
            let first = *self.first.get_or_insert(label);
            if label != first {
                self.others = match self.others {
                    OtherLabels::None => OtherLabels::One(label),
                    OtherLabels::One(other) if other == label => OtherLabels::One(label),
                    _ => OtherLabels::Several,
                };
                continue;
            }
            let second = match self.others {
                OtherLabels::One(other) => other,
                OtherLabels::Several if row.labels.len() > 1 => row.labels[1],
                // In a list of many names, one to a line, a name may well come twice.
                OtherLabels::Several | OtherLabels::None => continue,
            };
            return Err(list.which_column(label, first, second));
        }
        Ok(())
    }
}
