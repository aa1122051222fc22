//! Numbers at the start of a text: in digits, in English words, or in Chinese numerals.

use super::vocabulary::is_letter;
use lockstep_typed::literal;

/// What a comma between digits is.
#[derive(Clone, Copy, PartialEq)]
pub enum Comma {
    /// It parts the entries of a list.
    Separator,
    /// `2,548` is over two thousand. `2,5` is still two and a half.
    Thousands,
    Decimal,
}

pub struct Numeral {
    pub value: f64,
    /// The bytes of the text that it takes.
    pub length: usize,
}

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const SMALL_ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const TENS_ORDINALS: &str =
    "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth";

pub fn first_numeral(text: &str, comma: Comma) -> Option<Numeral> {
    match text.chars().next()? {
        '0'..='9' | '.' => fraction(text, comma),
        'a'..='z' => english(text),
        _ => chinese(text),
    }
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// `2.5`, `5/2`, or the `10/(34Δt)` of a throughput.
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
    if text.starts_with("0x") || text.starts_with("0b") {
        let length = 2 + text[2..].bytes().take_while(u8::is_ascii_hexdigit).count();
        if let Some(value) = literal(&text[..length]) {
            return Some(Numeral { value, length });
        }
    }
    let mut length = count_digits(text);
    let mut plain = text[..length].to_owned();
    let digits_after =
        |at: usize, mark: &str| text[at..].strip_prefix(mark).map_or(0, count_digits);
    if comma == Comma::Thousands && (1..=3).contains(&length) && !text.starts_with('0') {
        while [",", " ", "'"]
            .iter()
            .any(|mark| digits_after(length, mark) == 3)
        {
            plain += &text[length + 1..length + 4];
            length += 4;
        }
    }
    let mut decimals = digits_after(length, ".");
    if decimals == 0 && length > 0 && comma != Comma::Separator {
        decimals = digits_after(length, ",");
    }
    if decimals > 0 {
        plain = format!("{plain}.{}", &text[length + 1..][..decimals]);
        length += 1 + decimals;
    }
    if let Some(mark) = ["e", "e-", "e+"]
        .into_iter()
        .find(|mark| digits_after(length, mark) > 0)
    {
        let end = length + mark.len() + digits_after(length, mark);
        plain += &text[length..end];
        length = end;
    }
    Some(Numeral {
        value: literal(&plain)?,
        length,
    })
}

fn english_word(word: &str) -> Option<f64> {
    let place = |words: &str| words.split(' ').position(|known| known == word);
    let tens = || {
        place(TENS)
            .or_else(|| place(TENS_ORDINALS))
            .map(|place| 20 + 10 * place)
    };
    place(SMALL)
        .or_else(|| place(SMALL_ORDINALS))
        .or_else(tens)
        .map(|value| value as f64)
}

/// `seventh`, `twenty-three`, `one hundred and fourteen`.
fn english(text: &str) -> Option<Numeral> {
    let mut read = None;
    let mut thousands = 0.0;
    let mut group = 0.0;
    // The next word must be worth less than this, or it starts another number.
    let mut room = 100.0;
    let mut start = 0;
    loop {
        let word = text[start..]
            .split(|found| !is_letter(found))
            .next()
            .unwrap_or_default();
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
    match character {
        '〇' => Some(0.0),
        '两' | '兩' => Some(2.0),
        _ => "零一二三四五六七八九"
            .chars()
            .position(|digit| digit == character)
            .map(|digit| digit as f64),
    }
}

fn chinese_place(character: char) -> Option<f64> {
    match character {
        '十' => Some(10.0),
        '百' => Some(100.0),
        '千' => Some(1000.0),
        '万' | '萬' => Some(10_000.0),
        _ => None,
    }
}

/// 七, 一百一十四, 一百零四, 二点五四八.
fn chinese(text: &str) -> Option<Numeral> {
    let mut total = 0.0;
    let mut digit: Option<f64> = None;
    // The worth of a last digit with no place of its own: 一百四 is 140, and 一百零四 is 104.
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
            if place == 10_000.0 {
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
    let mut value = total + digit.unwrap_or(0.0) * last_place;
    let decimals = text[length..]
        .strip_prefix(['点', '點'])
        .unwrap_or_default();
    let mut place = 1.0;
    for (at, character) in decimals.char_indices() {
        let Some(digit) = chinese_digit(character) else {
            break;
        };
        place /= 10.0;
        value += digit * place;
        length = text.len() - decimals.len() + at + character.len_utf8();
    }
    Some(Numeral { value, length })
}
