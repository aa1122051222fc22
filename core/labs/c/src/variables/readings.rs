//! The values of the names in the source, and of simple expressions such as `p->x` and `a[i + 1]`.
//!
//! The compiler has noted what each name refers to, so a name that another hides, or that belongs
//! to a function which is not running, is never given the wrong value. It is given none.

use super::datum::Datum;
use super::{Call, Scene};
use lockstep_cc::Pos;
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::debug::{Layout, Mention, Probe, TypeId};
use lockstep_cc::ir::{SPECIALS, Scalar};
use lockstep_protocol::outline::Reading;
use lockstep_protocol::{Position, msg};
use lockstep_vm::inspect::Whereabouts;

/// In a long program, so many mentions on each side of the current line are read.
const MENTIONS_EACH_WAY: usize = 500;

pub fn of(scene: &Scene) -> Vec<Reading> {
    let all = &scene.reader.program.debug.mentions;
    let here = scene.calls.first().map(|call| call.activation.pos);
    let middle = all.partition_point(|mention| Some(mention.pos) < here);
    let first = middle.saturating_sub(MENTIONS_EACH_WAY);
    let near = &all[first..all.len().min(first + 2 * MENTIONS_EACH_WAY)];

    let mut readings = Vec::new();
    let mut source = Source::default();
    for mentions in near.chunk_by(|a, b| a.pos == b.pos) {
        let pos = mentions[0].pos;
        let Some(text) = source.from(scene, pos) else {
            continue;
        };
        // One text may be in several functions, as a template's is. The innermost call has it.
        let is_there = |call: &&Call| {
            mentions
                .iter()
                .any(|own| own.function == call.activation.id.0)
        };
        let call = scene.calls.iter().find(is_there);
        let start = readings.len();
        for mention in mentions {
            if call.is_none_or(|call| call.activation.id.0 == mention.function)
                && let Some(reading) = (Evaluator { scene, call }).reading(mention, text)
                && !readings[start..].contains(&reading)
            {
                readings.push(reading);
            }
        }
    }
    readings
}

/// A place in the files, which only moves forwards.
#[derive(Default)]
struct Source<'a> {
    /// The start of a line, and the text from there on.
    at: Option<(Pos, &'a str)>,
}

impl<'a> Source<'a> {
    /// The text from `pos` on.
    fn from(&mut self, scene: &Scene<'a>, pos: Pos) -> Option<&'a str> {
        if !scene.files.is_in_editor(pos) {
            return None;
        }
        let (mut start, mut text) = match self.at {
            Some(known) if known.0.file == pos.file => known,
            _ => {
                let file = scene.files.all.get(usize::from(pos.file))?;
                (Pos::start_of(pos.file), file.text.as_str())
            }
        };
        while start.line < pos.line {
            text = text.split_once('\n')?.1;
            start.line += 1;
        }
        self.at = Some((start, text));
        let (offset, _) = text
            .char_indices()
            .nth(usize::from(pos.column).checked_sub(1)?)?;
        Some(&text[offset..])
    }
}

struct Evaluator<'a> {
    scene: &'a Scene<'a>,
    /// The call whose variables the expression names, if its function is running.
    call: Option<&'a Call<'a>>,
}

/// Works an expression out.
impl Evaluator<'_> {
    fn reading(&self, mention: &Mention, source: &str) -> Option<Reading> {
        let Scene { reader, files, .. } = self.scene;
        let datum = self.datum(&mention.probe)?;
        let rest = self.skip(&mention.probe, source)?;
        let is_astray =
            matches!(datum.place, Whereabouts::Memory { .. }) && reader.bytes(&datum).is_none();
        let value = if is_astray {
            msg!("variables.unreadable")
        } else {
            reader.summary(&datum).text
        };
        Some(Reading {
            name: source[..source.len() - rest.len()].to_owned(),
            value,
            file: files.other_file(mention.pos).map(str::to_owned),
            place: Some(Position {
                line: mention.pos.line,
                column: mention.pos.column.into(),
            }),
        })
    }

    fn datum(&self, probe: &Probe) -> Option<Datum> {
        let reader = &self.scene.reader;
        let activation = self.call.map(|call| &call.activation);
        let in_register = |ty, bits| reader.datum(ty, Whereabouts::Bits(Some(bits)));
        match probe {
            Probe::Local(index) => Some(reader.local(activation?.local(*index)?)),
            Probe::Global(index) => {
                let ty = reader.program.debug.global(*index)?.ty;
                Some(reader.datum(ty, reader.at((self.scene.global)(*index)?)))
            }
            Probe::Special(which) => {
                let bits = activation?.specials[usize::from(*which)]?;
                Some(in_register(TypeId::of(Scalar::U32), bits))
            }
            Probe::This => {
                let receiver = activation?
                    .function
                    .receiver
                    .filter(|own| !own.is_closure)?;
                Some(in_register(receiver.ty, activation?.this?))
            }
            Probe::OwnMember(name) => {
                let this = in_register(activation?.function.receiver?.ty, activation?.this?);
                self.member(&self.element(&this, 0)?, name)
            }
            Probe::Member {
                object,
                name,
                arrow,
            } => {
                let mut record = self.datum(object)?;
                if *arrow {
                    record = self.element(&record, 0)?;
                }
                self.member(&record, name)
            }
            Probe::Subscript(array, index) => {
                self.element(&self.datum(array)?, self.integer(index)?)
            }
            Probe::Dereference(pointer) => self.element(&self.datum(pointer)?, 0),
            Probe::Number(_) | Probe::Arithmetic(..) => None,
        }
    }

    fn member(&self, record: &Datum, name: &str) -> Option<Datum> {
        let reader = &self.scene.reader;
        let Layout::Record(fields) = reader.layout(record.ty) else {
            return None;
        };
        let field = fields.iter().find(|field| &*field.name == name)?;
        Some(reader.member(record, field))
    }

    fn element(&self, whole: &Datum, index: i64) -> Option<Datum> {
        let reader = &self.scene.reader;
        let first = match *reader.layout(whole.ty) {
            Layout::Pointer(pointee) => {
                let pointer = reader.read(whole, Scalar::U64)?;
                reader.first_element(whole, pointee, reader.at(pointer))?
            }
            // A subscript goes by the declared lanes, whatever the panel reads them as.
            Layout::Lanes(declared) => reader.datum(TypeId::of(declared), whole.place),
            Layout::Sequence(_) | Layout::Text(_) => {
                let elements = reader.elements(whole)?;
                if !(0..elements.count.into()).contains(&index) {
                    return None;
                }
                elements.first
            }
            _ => reader.elements(whole)?.first,
        };
        Some(first.following(index))
    }

    /// Gives up wherever C's answer could depend on the width or the sign of the operands' types.
    fn integer(&self, probe: &Probe) -> Option<i64> {
        let reader = &self.scene.reader;
        let (symbol, left, right) = match probe {
            Probe::Number(value) => return Some(*value),
            Probe::Arithmetic(symbol, left, right) => {
                (*symbol, self.integer(left)?, self.integer(right)?)
            }
            _ => {
                let datum = self.datum(probe)?;
                let scalar = match *reader.layout(datum.ty) {
                    Layout::Number(scalar) | Layout::Enum(scalar, _) if !scalar.is_float() => {
                        scalar
                    }
                    Layout::Char | Layout::Bool => Scalar::I8,
                    _ => return None,
                };
                return Some(converted(scalar, Scalar::I64, reader.read(&datum, scalar)?) as i64);
            }
        };
        let result = match symbol {
            "+" => left.checked_add(right)?,
            "-" => left.checked_sub(right)?,
            "*" => left.checked_mul(right)?,
            _ if left < 0 || right < 0 => return None,
            "/" => left.checked_div(right)?,
            "%" => left.checked_rem(right)?,
            "<<" if right < 32 => left.checked_mul(1 << right)?,
            ">>" if right < 32 => left >> right,
            "&" => left & right,
            "|" => left | right,
            "^" => left ^ right,
            _ => return None,
        };
        i32::try_from(result).ok().map(i64::from)
    }
}

/// Finds where an expression ends in the source.
impl Evaluator<'_> {
    /// Returns what follows the expression. Returns `None` if the text is not that expression, as
    /// when a macro stands for it, or if it runs over the end of the line.
    fn skip<'t>(&self, probe: &Probe, text: &'t str) -> Option<&'t str> {
        let program = self.scene.reader.program;
        match probe {
            Probe::Local(index) => {
                let local = self.call?.activation.local(*index)?;
                skip_word(text, &local.variable.name)
            }
            Probe::Global(index) => skip_word(text, &program.globals[*index as usize].name),
            Probe::This => skip_word(text, "this"),
            Probe::OwnMember(name) => skip_word(text, name),
            Probe::Special(which) => {
                let rest = skip_word(text, SPECIALS[usize::from(which / 3)])?;
                skip_word(
                    skip_symbol(rest, ".")?,
                    ["x", "y", "z"][usize::from(which % 3)],
                )
            }
            Probe::Member {
                object,
                name,
                arrow,
            } => {
                let symbol = if *arrow { "->" } else { "." };
                skip_word(skip_symbol(self.skip(object, text)?, symbol)?, name)
            }
            Probe::Subscript(array, _) => skip_index(skip_symbol(self.skip(array, text)?, "[")?),
            Probe::Dereference(pointer) => self.skip(pointer, skip_symbol(text, "*")?),
            Probe::Number(_) | Probe::Arithmetic(..) => None,
        }
    }
}

fn skip_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let rest = text.strip_prefix(word)?;
    let goes_on = rest.starts_with(|next: char| next.is_alphanumeric() || next == '_');
    (!goes_on).then_some(rest)
}

fn skip_symbol<'t>(text: &'t str, symbol: &str) -> Option<&'t str> {
    let rest = text.trim_start_matches(' ').strip_prefix(symbol)?;
    Some(rest.trim_start_matches(' '))
}

/// Skips to just past the bracket that closes an index.
fn skip_index(text: &str) -> Option<&str> {
    let mut depth = 0;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' => return None,
            b'[' => depth += 1,
            b']' if depth == 0 => return Some(&text[offset + 1..]),
            b']' => depth -= 1,
            _ => {}
        }
    }
    None
}
