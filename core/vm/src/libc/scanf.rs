//! `scanf`. Like glibc's, it can put back only one byte, so a conversion that fails has used up
//! what it took until then.

use super::errno::Errno;
use super::input::Input;
use super::numbers::{self, Kind, SPACE};
use super::printf::{mismatch, take_all, take_number, take_prefix, take_size, unsupported};
use super::{Argument, Call, MAX_FILE_BYTES};
use crate::fault::Outcome;
use lockstep_cc::ir::Scalar;

/// Why scanning stops before the end of the format.
#[derive(PartialEq)]
enum Stop {
    EndOfInput,
    Mismatch,
}

pub struct Scanner<'a> {
    input: &'a mut dyn Input,
    /// How many bytes have been taken.
    pub position: usize,
    pub error: Option<Errno>,
    /// What the current conversion has taken.
    field: Vec<u8>,
    width: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a mut dyn Input) -> Self {
        Self {
            input,
            position: 0,
            error: None,
            field: Vec::new(),
            width: 0,
        }
    }

    /// The first argument is the format. Returns how many values were stored, or -1 if the input
    /// ended before the first.
    pub fn scan(&mut self, arguments: &[Argument], call: &mut Call) -> Outcome<i64> {
        let template = call.text(arguments[0].bits)?;
        let mut format = &template[..];
        let mut targets = arguments[1..].iter();
        let mut stored = 0;
        let stopped = |stop: Stop, stored: i64| match (stop, stored) {
            (Stop::EndOfInput, 0) => -1,
            _ => stored,
        };
        while let [first, after @ ..] = format {
            let start = format;
            format = after;
            if SPACE.contains(first) {
                self.skip_space();
                continue;
            }
            if *first != b'%' {
                match self.literal(*first) {
                    Ok(()) => continue,
                    Err(stop) => return Ok(stopped(stop, stored)),
                }
            }
            let conversion = Conversion::take(&mut format)?;
            let bytes = match self.convert(&conversion) {
                Ok(bytes) => bytes,
                Err(stop) => return Ok(stopped(stop, stored)),
            };
            if conversion.is_suppressed || conversion.letter == b'%' {
                continue;
            }
            match targets.next() {
                Some(target) if target.scalar == Scalar::U64 => call.store(target.bits, &bytes)?,
                other => return Err(mismatch(start, format, other.is_some()).into()),
            }
            stored += i64::from(conversion.letter != b'n');
        }
        Ok(stored)
    }

    fn advance(&mut self) {
        self.input.advance();
        self.position += 1;
    }

    fn skip_space(&mut self) {
        while self.input.peek().is_some_and(|byte| SPACE.contains(&byte)) {
            self.advance();
        }
    }

    fn literal(&mut self, wanted: u8) -> Result<(), Stop> {
        if self.input.peek().ok_or(Stop::EndOfInput)? != wanted {
            return Err(Stop::Mismatch);
        }
        self.advance();
        Ok(())
    }

    /// Adds the next byte to the field, if there is room for it and it is wanted.
    fn accept_if(&mut self, is_wanted: &dyn Fn(u8) -> bool) -> bool {
        if self.field.len() < self.width
            && let Some(byte) = self.input.peek()
            && is_wanted(byte)
        {
            self.field.push(byte);
            self.advance();
            return true;
        }
        false
    }

    /// Accepts one of these bytes, in capitals or not.
    fn accept(&mut self, set: &[u8]) -> bool {
        self.accept_if(&|byte| set.contains(&byte.to_ascii_lowercase()))
    }

    /// Returns whether it accepted any.
    fn accept_all(&mut self, is_wanted: &dyn Fn(u8) -> bool) -> bool {
        let before = self.field.len();
        while self.accept_if(is_wanted) {}
        self.field.len() > before
    }

    fn accept_digits(&mut self, base: u32) -> bool {
        self.accept_all(&|byte| char::from(byte).is_digit(base))
    }

    /// Accepts the rest of a word such as `nan`. The byte that spoils it is lost too.
    fn finish_word(&mut self, rest: &[u8]) -> Result<(), Stop> {
        for &letter in rest {
            if !self.accept(&[letter]) {
                self.accept_if(&|_| true);
                return Err(Stop::Mismatch);
            }
        }
        Ok(())
    }

    /// Reads the input that a conversion matches, and returns the bytes to store.
    fn convert(&mut self, conversion: &Conversion) -> Result<Vec<u8>, Stop> {
        let &Conversion { letter, size, .. } = conversion;
        let sized = |bits: u128| bits.to_le_bytes()[..size].to_vec();
        if letter == b'n' {
            return Ok(sized(self.position as u128));
        }
        if !b"c[".contains(&letter) {
            self.skip_space();
        }
        self.input.peek().ok_or(Stop::EndOfInput)?;
        self.field.clear();
        self.width = conversion.width;
        match letter {
            b'%' => self.literal(b'%').map(|()| Vec::new()),
            b'c' => {
                self.accept_all(&|_| true);
                Ok(self.field.clone())
            }
            b's' => self.string(&|byte| !SPACE.contains(&byte)),
            b'[' => self.string(&|byte| conversion.set[usize::from(byte)]),
            b'd' => self.integer(10, true).map(sized),
            b'i' => self.integer(0, true).map(sized),
            b'u' => self.integer(10, false).map(sized),
            b'o' => self.integer(8, false).map(sized),
            b'x' | b'X' => self.integer(16, false).map(sized),
            b'p' if self.accept(b"(") => self.finish_word(b"nil)").map(|()| sized(0)),
            b'p' => self.integer(16, false).map(sized),
            _ if !b"aefg".contains(&letter.to_ascii_lowercase()) => Err(Stop::Mismatch),
            _ if conversion.is_extended => self
                .real(Kind::Extended)
                .map(|bits| bits.to_le_bytes().to_vec()),
            _ if size == 8 => self.real(Kind::Double).map(sized),
            _ => self
                .real(Kind::Float)
                .map(|bits| bits.to_le_bytes()[..4].to_vec()),
        }
    }

    /// Reads one or more bytes, and adds the zero that ends a string.
    fn string(&mut self, is_wanted: &dyn Fn(u8) -> bool) -> Result<Vec<u8>, Stop> {
        if !self.accept_all(is_wanted) {
            return Err(Stop::Mismatch);
        }
        Ok([&self.field[..], b"\0"].concat())
    }

    fn integer(&mut self, mut base: u32, is_signed: bool) -> Result<u128, Stop> {
        self.accept(b"+-");
        if self.accept(b"0") {
            if matches!(base, 0 | 16) && self.accept(b"x") {
                base = 16;
            } else if base == 0 {
                base = 8;
            }
        } else if base == 0 {
            base = 10;
        }
        self.accept_digits(base);
        if is_signed {
            self.number(Kind::Signed { base })
        } else {
            self.number(Kind::Unsigned { base })
        }
    }

    fn real(&mut self, kind: Kind) -> Result<u128, Stop> {
        self.accept(b"+-");
        if self.accept(b"n") {
            self.finish_word(b"an")?;
        } else if self.accept(b"i") {
            self.finish_word(b"nf")?;
            if self.accept(b"i") {
                self.finish_word(b"nity")?;
            }
        } else {
            self.numeral()?;
        }
        self.number(kind)
    }

    fn numeral(&mut self) -> Result<(), Stop> {
        let has_zero = self.accept(b"0");
        // glibc takes an `x` only if the width leaves room for a digit after it.
        let is_hexadecimal = has_zero && self.field.len() + 1 < self.width && self.accept(b"x");
        let base = if is_hexadecimal { 16 } else { 10 };
        let mut has_digits = self.accept_digits(base) || has_zero && !is_hexadecimal;
        if self.accept(b".") {
            has_digits |= self.accept_digits(base);
        } else if !has_digits {
            return Err(Stop::Mismatch);
        }
        if has_digits && self.accept(if is_hexadecimal { b"p" } else { b"e" }) {
            self.accept(b"+-");
            self.accept_digits(10);
        }
        Ok(())
    }

    fn number(&mut self, kind: Kind) -> Result<u128, Stop> {
        let number = numbers::parse(&self.field, kind).ok_or(Stop::Mismatch)?;
        if number.is_out_of_range {
            self.error = Some(Errno::Range);
        }
        Ok(number.bits)
    }
}

/// A conversion such as `%*5ld`.
struct Conversion {
    is_suppressed: bool,
    width: usize,
    /// The bytes of the variable, if it is an integer.
    size: usize,
    /// Whether its length modifier is `L`.
    is_extended: bool,
    letter: u8,
    /// For `%[`, whether each byte is allowed.
    set: Vec<bool>,
}

impl Conversion {
    /// Takes what follows a `%`.
    fn take(format: &mut &[u8]) -> Outcome<Self> {
        let start = *format;
        let is_suppressed = take_all(format, b"*'").contains(&b'*');
        let width = take_number(format).filter(|&width| width > 0);
        let is_extended = format.starts_with(b"L");
        let size = take_size(format) as usize;
        let letter = format.split_off_first().copied().unwrap_or(0);
        let is_wide_text = size == 8 && b"cs[".contains(&letter);
        if is_wide_text || b"$mCS".contains(&letter) {
            let written = [b"%", &start[..start.len() - format.len()]].concat();
            return Err(unsupported(&written).into());
        }
        let mut set = Vec::new();
        if letter == b'[' {
            set = take_set(format);
        }
        let usual_width = if letter == b'c' { 1 } else { MAX_FILE_BYTES };
        Ok(Self {
            is_suppressed,
            width: width.unwrap_or(usual_width).min(MAX_FILE_BYTES),
            size: if letter == b'p' { 8 } else { size },
            is_extended,
            letter,
            set,
        })
    }
}

/// Takes what follows the `[` of `%[a-z]` or `%[^,]`.
fn take_set(format: &mut &[u8]) -> Vec<bool> {
    let is_inverted = take_prefix(format, b"^");
    // A `]` that comes first is a member of the set.
    let end = (1..format.len())
        .find(|&at| format[at] == b']')
        .unwrap_or(format.len());
    let listed = &format[..end];
    *format = format.get(end + 1..).unwrap_or_default();

    let mut set = vec![is_inverted; 256];
    for (at, &byte) in listed.iter().enumerate() {
        let members = match listed.get(at.saturating_sub(1)..at + 2) {
            Some(&[low, b'-', high]) if low <= high => low..=high,
            _ => byte..=byte,
        };
        for member in members {
            set[usize::from(member)] = !is_inverted;
        }
    }
    set
}
