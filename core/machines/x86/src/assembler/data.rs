//! The sections of data, and the directives that fill them.

use super::{Assembler, Syntax, out_of_range, unsupported};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;
use lockstep_simd::Lane;

/// Every lower address is an instruction's.
pub const FIRST_DATA_ADDRESS: u64 = Section::Constants.start();
const MAX_ALIGNMENT: i64 = 1 << 20;
/// Each `dup` within another is a recursive call, so only so many tokens may follow one.
const MAX_TOKENS_AFTER_DUP: usize = 200;
/// A repeated pattern is written to memory in pieces of about this many bytes.
const PIECE_BYTES: usize = 4096;

#[derive(Clone, Copy)]
pub enum Section {
    Constants,
    Data,
    Zeroed,
}

impl Section {
    pub const ALL: [Self; 3] = [Self::Constants, Self::Data, Self::Zeroed];

    /// The section of this name, or `None` if it holds instructions.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim_start_matches('.');
        if name.starts_with("text") || name == "code" {
            None
        } else if name.starts_with("rodata") || name == "const" || name == "rdata" {
            Some(Self::Constants)
        } else if name == "bss" || name == "data?" {
            Some(Self::Zeroed)
        } else {
            Some(Self::Data)
        }
    }

    pub const fn start(self) -> u64 {
        match self {
            Self::Constants => 0x0800_0000,
            Self::Data => 0x1000_0000,
            Self::Zeroed => 0x2000_0000,
        }
    }

    fn capacity(self) -> u64 {
        match self {
            Self::Constants | Self::Data => 64 << 20,
            Self::Zeroed => 512 << 20,
        }
    }
}

/// The type of the elements that a directive lays out. `resd` reserves what `dd` defines.
fn lane_of(directive: &str) -> Option<Lane> {
    if let Some(size) = directive.strip_prefix("res") {
        return lane_of(&format!("d{size}"));
    }
    Some(match directive {
        "db" | ".byte" | "byte" | ".ascii" | ".asciz" | ".string" => Lane::U8,
        "dw" | ".word" | ".short" | ".value" | "word" | "sword" => Lane::I16,
        "dd" | ".long" | ".int" | "dword" | "sdword" => Lane::I32,
        "dq" | ".quad" | "qword" => Lane::I64,
        ".float" | ".single" | "real4" => Lane::F32,
        ".double" | "real8" => Lane::F64,
        _ => return None,
    })
}

pub fn is_data_directive(word: &str) -> bool {
    lane_of(word).is_some()
}

/// One entry in a list of data.
struct Item {
    bytes: Vec<u8>,
    /// How many times MASM's `dup` repeats it.
    times: i64,
}

impl Item {
    fn once(bytes: Vec<u8>) -> Self {
        Self { bytes, times: 1 }
    }
}

fn ends_item(line: &Line, distance: usize) -> bool {
    line.has_ahead(distance, &[",", "", ")"])
}

impl Assembler {
    /// The section that data goes to. Data among the instructions goes with the other data.
    fn data_section(&self) -> Section {
        self.pass.section.unwrap_or(Section::Data)
    }

    pub(super) fn next_data_address(&self) -> u64 {
        let section = self.data_section();
        section.start() + self.pass.used[section as usize]
    }

    pub(super) fn align(&mut self, bytes: i64, directive: &Token) -> Parsed<()> {
        if !(bytes as u64).is_power_of_two() || bytes > MAX_ALIGNMENT {
            return Err(directive.error(msg!("x86.error.alignment")));
        }
        let used = &mut self.pass.used[self.data_section() as usize];
        *used = used.next_multiple_of(bytes as u64);
        Ok(())
    }

    // .comm name "," bytes [ "," alignment ]
    pub(super) fn common(&mut self, directive: &Token, line: &mut Line) -> Parsed<()> {
        let name = line.take()?;
        line.expect(",")?;
        let bytes = self.number(line)?;
        let alignment = self.optional_number(line, 16)?;

        // The variable goes to the zeroed section, and the current one then goes on undisturbed.
        let section = self.pass.section.replace(Section::Zeroed);
        let waiting = std::mem::take(&mut self.pass.symbols.waiting);
        let outcome = self.reserve(&name, bytes, alignment, directive);
        self.pass.section = section;
        self.pass.symbols.waiting = waiting;
        outcome
    }

    fn reserve(
        &mut self,
        name: &Token,
        bytes: i64,
        alignment: i64,
        directive: &Token,
    ) -> Parsed<()> {
        self.align(alignment, directive)?;
        self.define_label(name)?;
        self.lay_out(&[0], bytes, Lane::U8, directive)
    }

    // .space count [ "," byte ]
    pub(super) fn space(&mut self, directive: &Token, line: &mut Line) -> Parsed<()> {
        let count = self.number(line)?;
        let byte = self.optional_number(line, 0)? as u8;
        self.lay_out(&[byte], count, Lane::U8, directive)
    }

    // .fill count [ "," size [ "," value ] ]
    pub(super) fn fill(&mut self, directive: &Token, line: &mut Line) -> Parsed<()> {
        let count = self.number(line)?;
        let size = self.optional_number(line, 1)?.clamp(0, 8) as usize;
        // GNU's assembler keeps only the low 32 bits, whatever the size.
        let value = u64::from(self.optional_number(line, 0)? as u32);
        self.lay_out(&value.to_le_bytes()[..size], count, Lane::U8, directive)
    }

    /// Lays out the operands of `db`, `resb`, `.long` or their like, `count` times over.
    pub(super) fn data(&mut self, directive: &Token, count: i64, line: &mut Line) -> Parsed<()> {
        let mut lane = lane_of(&directive.word).ok_or_else(|| unsupported(directive))?;
        self.place_labels(self.next_data_address());
        if directive.word.starts_with("res") {
            let elements = self.number(line)?.saturating_mul(count);
            return self.lay_out(&vec![0; lane.bytes()], elements, lane, directive);
        }
        let ends_in_zero = directive.is_one_of(&[".asciz", ".string"]);
        let mut bytes = Vec::new();
        loop {
            let item = self.item(&mut lane, line)?;
            if item.times == 1 {
                bytes.extend(item.bytes);
                if ends_in_zero {
                    bytes.push(0);
                }
            } else {
                self.lay_out(&std::mem::take(&mut bytes), 1, lane, directive)?;
                self.lay_out(&item.bytes, item.times, lane, directive)?;
            }
            if !line.eat(",") || line.is_over() {
                return self.lay_out(&bytes, count, lane, directive);
            }
        }
    }

    // item = string | real | ( "?" | expression ) [ "dup" "(" item ")" ]
    fn item(&self, lane: &mut Lane, line: &mut Line) -> Parsed<Item> {
        let start = line.at;
        let size = lane.bytes();
        if line.peek().is_some_and(Token::is_string) && ends_item(line, 1) {
            let mut bytes = self.string(&line.take()?);
            bytes.resize(bytes.len().next_multiple_of(size), 0);
            return Ok(Item::once(bytes));
        }
        if let Some(bytes) = self.real(lane, line) {
            return Ok(Item::once(bytes));
        }
        let mut value = if line.eat("?") { 0 } else { self.number(line)? };
        if size < 8 {
            value = self.narrowed(value, &line.tokens[start..line.at]);
        }
        if line.eat("dup") && line.unread().len() < MAX_TOKENS_AFTER_DUP {
            line.expect("(")?;
            let mut inner = self.item(lane, line)?;
            line.expect(")")?;
            inner.times = inner.times.saturating_mul(value);
            return Ok(inner);
        }
        let bits = 8 * size as u32;
        if bits < 64 && !(-1 << (bits - 1)..1 << bits).contains(&value) {
            return Err(out_of_range(&line.tokens[start], bits));
        }
        Ok(Item::once(value.to_le_bytes()[..size].to_vec()))
    }

    /// Reads a real number, if the next item is one, and makes the lane floating-point.
    fn real(&self, lane: &mut Lane, line: &mut Line) -> Option<Vec<u8>> {
        let tokens = if line.has_ahead(0, &["-", "+"]) { 2 } else { 1 };
        let spelled: String = (0..tokens).map(|distance| line.ahead(distance)).collect();
        let is_declared_real = matches!(lane, Lane::F32 | Lane::F64) && self.syntax != Syntax::Nasm;
        let is_real = is_declared_real || spelled.contains(['.', 'e']);
        if !is_real || !ends_item(line, tokens) {
            return None;
        }
        let (real_lane, bytes) = match lane.bytes() {
            4 => (
                Lane::F32,
                spelled.parse::<f32>().ok()?.to_le_bytes().to_vec(),
            ),
            8 => (
                Lane::F64,
                spelled.parse::<f64>().ok()?.to_le_bytes().to_vec(),
            ),
            _ => return None,
        };
        *lane = real_lane;
        line.skip(tokens);
        Some(bytes)
    }

    /// Adds `count` copies of `pattern` to the current section.
    fn lay_out(&mut self, pattern: &[u8], count: i64, lane: Lane, directive: &Token) -> Parsed<()> {
        let section = self.data_section();
        let start = self.next_data_address();
        self.place_labels(start);
        let Ok(count) = u64::try_from(count) else {
            return Err(directive.error(msg!("x86.error.negative")));
        };
        let length = count.saturating_mul(pattern.len() as u64);
        let used = &mut self.pass.used[section as usize];
        if length > section.capacity().saturating_sub(*used) {
            let problem = msg!("x86.error.section", limit = section.capacity() >> 20);
            return Err(directive.fault("limit", problem));
        }
        *used += length;
        // Memory reads as zero until it is written, so zeros take no room.
        if count > 0 && pattern.iter().any(|&byte| byte != 0) {
            self.write_repeated(start, pattern, count as usize);
        }
        if let Some(datum) = self.pass.data.last_mut()
            && datum.addresses.end == start
        {
            if datum.addresses.is_empty() {
                datum.lane = lane;
            }
            datum.addresses.end += length;
        }
        Ok(())
    }

    fn write_repeated(&mut self, start: u64, pattern: &[u8], count: usize) {
        let length = pattern.len() * count;
        let piece = pattern.repeat(count.min(PIECE_BYTES / pattern.len() + 1));
        for offset in (0..length).step_by(piece.len()) {
            let bytes = &piece[..piece.len().min(length - offset)];
            self.pass
                .memory
                .write_all((start + offset as u64) as u32, bytes);
        }
    }
}
