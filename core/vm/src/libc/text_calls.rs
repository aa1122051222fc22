//! The calls that turn values into text and back: the families of `printf`, `scanf` and `strtol`.

use super::errno::{Attempt, Errno};
use super::files::{STDIN, STDOUT};
use super::numbers::{self, Kind, SPACE};
use super::scanf::Scanner;
use super::{Call, Caller, EOF, Process, format};
use crate::fault::Outcome;
use crate::image::Service;
use crate::memory::PAGE;

/// What a formatted call costs besides its bytes, in instructions.
const FORMAT_EFFORT: u64 = 100;

impl Process {
    /// Returns `None` if the service is not one of these.
    pub(super) fn text_call(&mut self, call: &mut Call) -> Outcome<Option<u64>> {
        use Service::{Vfprintf, Vfscanf, Vsnprintf, Vsscanf};
        if matches!(call.service, Vfprintf | Vsnprintf | Vfscanf | Vsscanf) {
            call.spread_list()?;
        }
        let [first, second, third, _] = call.words();
        let base = third as u32;
        let attempt = match call.service {
            Service::Printf => self.print(STDOUT, 0, call),
            Service::Fprintf | Vfprintf => self.print(first, 1, call),
            Service::Sprintf => self.print_into(first, u64::MAX, 1, call),
            Service::Snprintf | Vsnprintf => self.print_into(first, second, 2, call),
            Service::Scanf => self.scan(STDIN, 0, call),
            Service::Fscanf | Vfscanf => self.scan(first, 1, call),
            Service::Sscanf | Vsscanf => self.scan_text(first, call),
            Service::Strtol => self.parse_number(Kind::Signed { base }, call),
            Service::Strtoul => self.parse_number(Kind::Unsigned { base }, call),
            Service::Strtod => self.parse_number(Kind::Double, call),
            Service::Strtold => self.parse_number(Kind::Extended, call),
            Service::Strtof => self.parse_number(Kind::Float, call),
            _ => return Ok(None),
        };
        self.result_of(attempt, EOF).map(Some)
    }

    fn formatted(&mut self, format_index: usize, call: &mut Call) -> Outcome<Vec<u8>> {
        let arguments = call.format_and_values(format_index)?;
        let text = format(&arguments, call.memory, Caller::HOST)?.text;
        self.effort += FORMAT_EFFORT + text.len() as u64;
        Ok(text)
    }

    fn print(&mut self, handle: u64, format_index: usize, call: &mut Call) -> Attempt<u64> {
        let text = self.formatted(format_index, call)?;
        self.stream(handle)?.write(&text)?;
        Ok(text.len() as u64)
    }

    /// Like `snprintf`, this returns the length that the text would have had with room enough.
    fn print_into(
        &mut self,
        buffer: u64,
        room: u64,
        format_index: usize,
        call: &mut Call,
    ) -> Attempt<u64> {
        let mut text = self.formatted(format_index, call)?;
        let length = text.len() as u64;
        if room > 0 {
            text.truncate(length.min(room - 1) as usize);
            text.push(0);
            call.store(buffer, &text)?;
        }
        Ok(length)
    }

    fn scan(&mut self, handle: u64, format_index: usize, call: &mut Call) -> Attempt<u64> {
        let arguments = call.format_and_values(format_index)?;
        let mut reader = self.reader(handle)?;
        let mut scanner = Scanner::new(&mut reader);
        let stored = scanner.scan(&arguments, call)?;
        let Scanner {
            position, error, ..
        } = scanner;
        reader.note_look();
        // A file can be read again and again, so only this keeps such a loop within the limit.
        if !reader.reads_console {
            self.effort += FORMAT_EFFORT + position as u64;
        }
        self.error = error;
        Ok(stored as u64)
    }

    fn scan_text(&mut self, pointer: u64, call: &mut Call) -> Attempt<u64> {
        let text = call.text(pointer)?;
        self.effort += text.len().saturating_sub(PAGE) as u64;
        let mut rest = &text[..];
        let mut scanner = Scanner::new(&mut rest);
        let stored = scanner.scan(&call.format_and_values(1)?, call)?;
        self.error = scanner.error;
        Ok(stored as u64)
    }

    /// Does the work of `strtol` and its relatives. Unless the second argument is null, it is told
    /// where the number ended. A `long double` is stored at the third.
    fn parse_number(&mut self, kind: Kind, call: &mut Call) -> Attempt<u64> {
        let [string, end_at, extended_at, _] = call.words();
        if let Kind::Signed { base } | Kind::Unsigned { base } = kind
            && (base == 1 || base > 36)
        {
            self.error = Some(Errno::Invalid);
            return Ok(0);
        }
        // Only the first word is read, since the text may be a whole file with no zero at its end.
        let host = Caller::HOST;
        let spaces = host.text_while(call.memory, string, &|byte| SPACE.contains(&byte))?;
        let start = string + spaces.len() as u64;
        let may_belong = |byte: u8| byte.is_ascii_alphanumeric() || b"+-.()_".contains(&byte);
        let word = host.text_while(call.memory, start, &may_belong)?;
        self.effort += (spaces.len() + word.len()).saturating_sub(PAGE) as u64;

        let number = numbers::parse(&word, kind);
        if end_at != 0 {
            let end = match &number {
                Some(number) => start + number.length as u64,
                None => string,
            };
            call.store(end_at, &end.to_le_bytes())?;
        }
        let number = number.unwrap_or_default();
        if number.is_out_of_range {
            self.error = Some(Errno::Range);
        }
        if kind == Kind::Extended {
            call.store(extended_at, &number.bits.to_le_bytes())?;
        }
        Ok(number.bits as u64)
    }
}
