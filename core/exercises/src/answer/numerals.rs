//! Numbers at the start of a text: in digits, in English words, or in Chinese numerals.

use super::vocabulary::leading_letters;
use lockstep_typed::literal;

/// What a comma between digits is.
#[derive(Clone, Copy, PartialEq)]
pub enum Comma {
    /// It parts the entries of a list.
    Separator,
    /// `2,548` is over two thousand. `2,5` is still two and a half.
    Thousands,
    /// `2,548` is about two and a half.
    Decimal,
}

pub struct Numeral {
    pub value: f64,
    /// How many bytes of the text the number takes.
    pub length: usize,
}

const SMALL: &str = "zero one two three four five six seven eight nine ten \
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const SMALL_ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth \
    tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth \
    nineteenth";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const TENS_ORDINALS: &str =
    "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth";
/// The Chinese 万 multiplies all that comes before it, as `thousand` does in English.
const MYRIAD: f64 = 10_000.0;

pub fn first_numeral(text: &str, comma: Comma) -> Option<Numeral> {
    match text.chars().next()? {
        '0'..='9' | '.' => fraction(text, comma),
        'a'..='z' => english(text),
        _ => chinese(text),
    }
}

/// How many digits the text starts with.
pub fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Reads `2.5`, `5/2`, or the `10/(34Δt)` of a throughput.
fn fraction(text: &str, comma: Comma) -> Option<Numeral> {
    let above = decimal(text, comma)?;
    let Some(rest) = text[above.length..].trim_start().strip_prefix('/') else {
        return Some(above);
    };
    let rest = rest.trim_start_matches([' ', '(']);
    match decimal(rest, comma) {
        Some(below) if below.value != 0.0 => Some(Numeral {
            value: above.value / below.value,
            length: text.len() - rest.len() + below.length,
        }),
        _ => Some(above),
    }
}

fn decimal(text: &str, comma: Comma) -> Option<Numeral> {
    if let Some(numeral) = hexadecimal_or_binary(text) {
        return Some(numeral);
    }
    // `plain` is the number as Rust would parse it, and `rest` is what has not been read yet.
    let (whole, mut rest) = text.split_at(leading_digits(text));
    let mut plain = whole.to_owned();

    let may_have_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if comma == Comma::Thousands && may_have_thousands {
        while let Some(group) = digits_after(rest, &[",", " ", "'"])
            && group.digits.len() == 3
        {
            plain += group.digits;
            rest = group.rest;
        }
    }

    let may_have_decimal_comma = !whole.is_empty() && comma != Comma::Separator;
    let points: &[&str] = if may_have_decimal_comma {
        &[".", ","]
    } else {
        &["."]
    };
    if let Some(decimals) = digits_after(rest, points) {
        plain.push('.');
        plain += decimals.digits;
        rest = decimals.rest;
    }

    if let Some(exponent) = digits_after(rest, &["e", "e-", "e+"]) {
        plain += exponent.mark;
        plain += exponent.digits;
        rest = exponent.rest;
    }
    Some(Numeral {
        value: literal(&plain)?,
        length: text.len() - rest.len(),
    })
}

fn hexadecimal_or_binary(text: &str) -> Option<Numeral> {
    if !text.starts_with("0x") && !text.starts_with("0b") {
        return None;
    }
    let length = 2 + text[2..].bytes().take_while(u8::is_ascii_hexdigit).count();
    let value = literal(&text[..length])?;
    Some(Numeral { value, length })
}

/// A mark within a number, the digits after it, and the rest of the text.
struct Group<'a> {
    mark: &'a str,
    digits: &'a str,
    rest: &'a str,
}

/// The group that `text` starts with, if it starts with one of `marks` and then a digit.
fn digits_after<'a>(text: &'a str, marks: &[&'a str]) -> Option<Group<'a>> {
    marks.iter().find_map(|&mark| {
        let after = text.strip_prefix(mark)?;
        let (digits, rest) = after.split_at(leading_digits(after));
        (!digits.is_empty()).then_some(Group { mark, digits, rest })
    })
}

fn english_word(word: &str) -> Option<f64> {
    let place = |words: &str| words.split(' ').position(|known| known == word);
    if let Some(small) = place(SMALL).or_else(|| place(SMALL_ORDINALS)) {
        return Some(small as f64);
    }
    let tens = 2 + place(TENS).or_else(|| place(TENS_ORDINALS))?;
    Some(10.0 * tens as f64)
}

/// Reads `seventh`, `twenty-three` or `one hundred and fourteen`.
fn english(text: &str) -> Option<Numeral> {
    let mut read = None;
    let mut thousands = 0.0;
    let mut group = 0.0;
    // The next word must be worth less than this, or it starts another number.
    let mut room = 100.0;
    let mut start = 0;
    loop {
        let word = leading_letters(&text[start..]);
        match (word, english_word(word)) {
            (_, Some(value)) if value < room => {
                group += value;
                room = if value >= 20.0 { 10.0 } else { 0.0 };
            }
            ("hundred", _) if (1.0..100.0).contains(&group) => {
                group *= 100.0;
                room = 100.0;
            }
            ("thousand", _) if group > 0.0 && thousands == 0.0 => {
                thousands = 1000.0 * group;
                group = 0.0;
                room = 100.0;
            }
            _ => return read,
        }
        let length = start + word.len();
        read = Some(Numeral {
            value: thousands + group,
            length,
        });
        // `and` may follow `hundred` or `thousand`, and a hyphen may follow `twenty`.
        let joins: &[&str] = if room == 100.0 {
            &[" and ", " "]
        } else {
            &[" ", "-"]
        };
        let Some(join) = joins.iter().find(|join| text[length..].starts_with(**join)) else {
            return read;
        };
        start = length + join.len();
    }
}

fn chinese_digit(character: char) -> Option<f64> {
    let usual = match character {
        '〇' => '零',
        '两' | '兩' => '二',
        other => other,
    };
    let digit = "零一二三四五六七八九"
        .chars()
        .position(|digit| digit == usual)?;
    Some(digit as f64)
}

fn chinese_place(character: char) -> Option<f64> {
    match character {
        '十' => Some(10.0),
        '百' => Some(100.0),
        '千' => Some(1000.0),
        '万' | '萬' => Some(MYRIAD),
        _ => None,
    }
}

/// Reads 七, 一百一十四, 一百零四 or 二点五四八.
fn chinese(text: &str) -> Option<Numeral> {
    let mut numeral = chinese_whole(text)?;
    let Some(decimals) = text[numeral.length..].strip_prefix(['点', '點']) else {
        return Some(numeral);
    };
    let mut end = text.len() - decimals.len();
    let mut place = 1.0;
    for character in decimals.chars() {
        let Some(digit) = chinese_digit(character) else {
            break;
        };
        place /= 10.0;
        end += character.len_utf8();
        numeral.value += digit * place;
        numeral.length = end;
    }
    Some(numeral)
}

fn chinese_whole(text: &str) -> Option<Numeral> {
    let mut total = 0.0;
    // This is the digit that waits for its place.
    let mut digit: Option<f64> = None;
    // A last digit with no place of its own is worth this: 一百四 is 140, and 一百零四 is 104.
    let mut last_place = 1.0;
    let mut length = 0;
    for character in text.chars() {
        if let Some(value) = chinese_digit(character) {
            match digit {
                Some(0.0) if total > 0.0 => last_place = 1.0,
                Some(_) => break,
                None => {}
            }
            digit = Some(value);
        } else if let Some(place) = chinese_place(character) {
            if place == MYRIAD {
                total = (total + digit.unwrap_or(0.0)).max(1.0) * place;
            } else {
                total += digit.filter(|digit| *digit > 0.0).unwrap_or(1.0) * place;
            }
            digit = None;
            last_place = place / 10.0;
        } else {
            break;
        }
        length += character.len_utf8();
    }
    if length == 0 {
        return None;
    }
    let value = total + digit.unwrap_or(0.0) * last_place;
    Some(Numeral { value, length })
}
