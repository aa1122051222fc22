//! A value in a few words: a number, the start of an array, or where a pointer leads.

use super::datum::{Datum, Elements, Reader};
use super::targets::Target;
use crate::values;
use lockstep_cc::arithmetic::converted;
use lockstep_cc::extended;
use lockstep_cc::ir::Scalar;
use lockstep_cc::ir::debug::Layout;
use lockstep_protocol::{Msg, msg};

const MOST_PARTS: u32 = 4;
/// All the lanes of the widest vector.
const MOST_LANES: u32 = 32;
/// Once a list is this long, it takes no more parts.
const LONG_LIST: usize = 28;
const MOST_CHARACTERS: u32 = 60;
/// So many levels of braces are opened.
const MAX_NESTING: u32 = 2;

pub struct Summary {
    pub text: Msg,
    /// It is not set, or it points to nothing that exists.
    pub is_void: bool,
}

impl Summary {
    fn of(text: String) -> Self {
        Self {
            text: Msg::plain(text),
            is_void: false,
        }
    }

    fn void(text: Msg) -> Self {
        Self {
            text,
            is_void: true,
        }
    }
}

impl Reader<'_> {
    pub fn summary(&self, datum: &Datum) -> Summary {
        if let Some(target) = self.target(datum) {
            return self.summary_of_target(target);
        }
        match self.text(datum, MAX_NESTING) {
            Some(text) => Summary::of(text),
            None => Summary::void(msg!("variables.no-value")),
        }
    }

    fn summary_of_target(&self, target: Target) -> Summary {
        let (name, elements) = match target {
            Target::Null => return Summary::of("NULL".to_owned()),
            Target::Function(name) => return Summary::of(format!("→ {name}()")),
            Target::Freed(0) | Target::Forgotten => {
                return Summary::void(msg!("variables.dangling"));
            }
            Target::Freed(line) => {
                return Summary::void(msg!("variables.freed", line = line.to_string()));
            }
            Target::Wild(bits) => {
                return Summary::void(msg!("variables.wild", bits = format!("{bits:#x}")));
            }
            Target::Outside => return Summary::void(msg!("variables.outside")),
            Target::Live {
                name,
                kind,
                elements,
            } => (
                name.or(values::gpu_space(kind).map(str::to_owned)),
                elements,
            ),
        };
        let contents = elements.map(|elements| {
            let is_text = matches!(self.layout(elements.first.ty), Layout::Char);
            let text = if elements.count == 1 && !is_text {
                self.text(&elements.first, MAX_NESTING)
            } else {
                self.string_or_list(&elements, MAX_NESTING)
            };
            text.unwrap_or_else(|| "?".to_owned())
        });
        Summary::of(match (name, contents) {
            (Some(name), Some(contents)) => format!("→ {name}: {contents}"),
            (Some(only), None) | (None, Some(only)) => format!("→ {only}"),
            (None, None) => "→ …".to_owned(),
        })
    }

    /// A `long double` is shown as the nearest `double`, unless it is out of their range.
    fn long_double(&self, datum: &Datum) -> Option<String> {
        let low = self.read(datum, Scalar::U64)?;
        let high = datum.place.read(self.memory, 8, Scalar::U16)?;
        let bits = u128::from(high) << 64 | u128::from(low);
        let nearest = extended::to_scalar(Scalar::F64, bits);
        let text = values::scalar(Scalar::F64, nearest);
        Some(if extended::from_scalar(Scalar::F64, nearest) == bits {
            text
        } else if f64::from_bits(nearest).is_normal() {
            format!("≈ {text}")
        } else {
            "…".to_owned()
        })
    }

    /// Returns `None` if it has not been set.
    fn text(&self, datum: &Datum, nesting: u32) -> Option<String> {
        Some(match self.layout(datum.ty) {
            Layout::Opaque | Layout::Reference(_) => "…".to_owned(),
            &Layout::Number(scalar) => values::scalar(scalar, self.read(datum, scalar)?),
            Layout::Extended => self.long_double(datum)?,
            Layout::Bool => (self.read(datum, Scalar::U8)? != 0).to_string(),
            Layout::Char => character(self.read(datum, Scalar::I8)?),
            Layout::Enum(scalar, enumerators) => {
                let bits = self.read(datum, *scalar)?;
                let value = converted(*scalar, Scalar::I64, bits) as i64;
                match enumerators.iter().find(|own| own.value == value) {
                    Some(enumerator) => enumerator.name.to_string(),
                    None => values::scalar(*scalar, bits),
                }
            }
            Layout::Pointer(_) if self.read(datum, Scalar::U64)? == 0 => "NULL".to_owned(),
            Layout::Pointer(_) => self
                .pointed_string(datum)
                .unwrap_or_else(|| "→…".to_owned()),
            Layout::Text(_) => self.string(&self.elements(datum)?, false)?,
            Layout::Array(_) => match self.elements(datum) {
                Some(elements) => self.string_or_list(&elements, nesting)?,
                None => "{…}".to_owned(),
            },
            Layout::Sequence(_) => self.list(&self.elements(datum)?, MOST_PARTS, nesting)?,
            Layout::Lanes(_) => self.list(&self.elements(datum)?, MOST_LANES, nesting)?,
            Layout::Record(fields) => {
                let part = |index: u32| {
                    let member = self.member(datum, &fields[index as usize]);
                    self.text(&member, nesting - 1)
                };
                braced(fields.len() as u32, MOST_PARTS, nesting, &part)?
            }
        })
    }

    fn pointed_string(&self, pointer: &Datum) -> Option<String> {
        match self.target(pointer)? {
            Target::Live { elements, .. } => self.string(&elements?, true),
            _ => None,
        }
    }

    fn string_or_list(&self, elements: &Elements, nesting: u32) -> Option<String> {
        self.string(elements, true)
            .or_else(|| self.list(elements, MOST_PARTS, nesting))
    }

    fn list(&self, elements: &Elements, most: u32, nesting: u32) -> Option<String> {
        let part = |index: u32| self.text(&elements.at(index), nesting - 1);
        braced(elements.count, most, nesting, &part)
    }

    /// Characters in quotes. If they should end with a zero, they are no string unless they look
    /// like one.
    fn string(&self, characters: &Elements, ends_with_zero: bool) -> Option<String> {
        if !matches!(self.layout(characters.first.ty), Layout::Char) {
            return None;
        }
        let mut bytes = Vec::new();
        let mut has_more = characters.count > MOST_CHARACTERS;
        let mut has_ended = !ends_with_zero;
        for index in 0..characters.count.min(MOST_CHARACTERS) {
            let byte = characters
                .first
                .place
                .read(self.memory, index, Scalar::U8)? as u8;
            if ends_with_zero && byte == 0 {
                has_more = false;
                has_ended = true;
                break;
            }
            if ends_with_zero && byte.is_ascii_control() && !byte.is_ascii_whitespace() {
                return None;
            }
            bytes.push(byte);
        }
        if !has_ended && !has_more {
            return None;
        }
        let text = String::from_utf8_lossy(&bytes);
        if !has_more {
            return Some(format!("\"{}\"", escaped(&text)));
        }
        // The cut may have fallen inside a character.
        let whole = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
        Some(format!("\"{}\"…", escaped(whole)))
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\0' => escaped += "\\0",
            '"' | '\\' | '\0'..' ' => escaped.extend(character.escape_default()),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A `char` is a number, and may be a letter too.
fn character(bits: u64) -> String {
    let number = values::scalar(Scalar::I8, bits);
    match bits as u8 {
        byte @ (b' '..=b'~' | b'\n' | b'\t') => {
            format!("{number} '{}'", char::from(byte).escape_default())
        }
        _ => number,
    }
}

/// Lists the first of `count` parts, as in `{1, ?, 3, 4, …}`. Returns `None` if it has seen them
/// all, and none is set.
fn braced(
    count: u32,
    most: u32,
    nesting: u32,
    part: &dyn Fn(u32) -> Option<String>,
) -> Option<String> {
    if nesting == 0 {
        return Some("{…}".to_owned());
    }
    let mut list = String::new();
    let mut is_any_set = count == 0;
    for index in 0..count {
        if index > 0 {
            list += ", ";
        }
        if index == most || most == MOST_PARTS && list.len() > LONG_LIST {
            return Some(format!("{{{list}…}}"));
        }
        let text = part(index);
        is_any_set |= text.is_some();
        list += text.as_deref().unwrap_or("?");
    }
    is_any_set.then(|| format!("{{{list}}}"))
}
