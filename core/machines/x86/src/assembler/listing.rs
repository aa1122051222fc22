//! Turns the output of `objdump -d` into statements whose labels are their addresses.
//!
//! ```text
//! 08048510 <main>:                                       main:
//!  8048510:  75 04    jne  8048516 <main+0x6>     ─▶     @8048510: jne @8048516
//! ```

use super::statements::{Reader, Statement};
use lockstep_asm::{Place, Row, Style, Token};
use std::cell::OnceCell;

/// The bytes of a call whose target the linker has yet to fill in.
const UNLINKED_CALL: [&str; 5] = ["e8", "00", "00", "00", "00"];

fn hexadecimal(text: &str) -> Option<i64> {
    let value = u64::from_str_radix(text, 16).ok()?;
    Some(value as i64)
}

/// The name in a row such as `08048510 <name>:`.
fn heading(row: &str) -> Option<&str> {
    let (address, name) = row.trim().strip_suffix(">:")?.split_once(" <")?;
    hexadecimal(address.trim_end())?;
    Some(name)
}

fn address_label(address: i64) -> String {
    format!("@{address:x}")
}

/// A row such as `8048511:  89 e5  mov %esp,%ebp`.
struct Disassembly<'a> {
    address: i64,
    bytes: Vec<&'a str>,
    /// This is empty in a row that only goes on with the bytes of a long instruction.
    code: &'a str,
    code_column: u32,
}

impl<'a> Disassembly<'a> {
    fn parse(row: &'a str) -> Option<Self> {
        let (address, mut rest) = row.split_once(':')?;
        let address = hexadecimal(address.trim())?;
        let mut bytes = Vec::new();
        while let Some(byte) = rest.split_whitespace().next()
            && byte.len() == 2
            && hexadecimal(byte).is_some()
        {
            rest = &rest.trim_start()[2..];
            bytes.push(byte);
        }
        let code = rest.trim();
        Some(Self {
            address,
            bytes,
            code,
            code_column: (row.trim_end().len() - code.len()) as u32 + 1,
        })
    }

    /// Whether it could be nothing else. The source `a: db 1` seems to have an address and a byte.
    fn is_certain(&self) -> bool {
        let starts_with_digit =
            |byte: &&str| byte.starts_with(|first: char| first.is_ascii_digit());
        self.bytes.iter().any(starts_with_digit)
            && self.code.starts_with(char::is_alphabetic)
            && !["db", "dd"].contains(&self.bytes[0])
    }

    /// The address of the next instruction. `remark` is the comment that objdump has added.
    fn rip(&self, tokens: &[Token], remark: &str) -> i64 {
        // Without the bytes, its length is known only from the address that the remark works out.
        let offset_in = |token: &Token| hexadecimal(token.word.strip_prefix("0x")?);
        if self.bytes.is_empty()
            && let Some(sum) = remark.split_whitespace().next().and_then(hexadecimal)
            && let Some(offset) = tokens.iter().find_map(offset_in)
        {
            return sum.wrapping_sub(offset);
        }
        self.address.wrapping_add(self.bytes.len() as i64)
    }
}

pub fn is_listing(text: &str) -> bool {
    lockstep_asm::rows(text).any(|row| {
        heading(row.text).is_some()
            || Disassembly::parse(row.text).is_some_and(|parsed| parsed.is_certain())
    })
}

/// The rows of a listing. They own the labels that are made for them, so that tokens can borrow
/// those as they borrow the source.
pub struct Listing<'a>(Vec<Entry<'a>>);

struct Entry<'a> {
    line: u32,
    label: String,
    /// This is `None` for the heading of a function.
    disassembly: Option<Disassembly<'a>>,
    /// The label of the address that the instruction jumps to.
    target_label: OnceCell<String>,
}

impl<'a> Listing<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self(lockstep_asm::rows(text).filter_map(Entry::parse).collect())
    }

    pub fn statements<'s>(&'s self, mut reader: Reader<'s>) -> Vec<Statement<'s>> {
        let mut statements: Vec<Statement> = Vec::new();
        for entry in &self.0 {
            match &entry.disassembly {
                None => statements.push(entry.labelled(Vec::new())),
                Some(more) if more.code.is_empty() => {
                    if let Some(long_instruction) = statements.last_mut() {
                        long_instruction.rip += more.bytes.len() as i64;
                    }
                }
                Some(disassembly) => statements.push(entry.instruction(disassembly, &mut reader)),
            }
        }
        statements
    }
}

impl<'a> Entry<'a> {
    fn parse(row: Row<'a>) -> Option<Self> {
        let (label, disassembly) = match heading(row.text) {
            // A stub such as `printf@plt` is hidden, as the labels of addresses are.
            Some(name) if name.contains('@') => (format!("@{name}"), None),
            Some(name) => (name.to_owned(), None),
            None => {
                let disassembly = Disassembly::parse(row.text)?;
                (address_label(disassembly.address), Some(disassembly))
            }
        };
        Some(Self {
            line: row.start.line,
            label,
            disassembly,
            target_label: OnceCell::new(),
        })
    }

    fn token<'s>(&self, text: &'s str) -> Token<'s> {
        Token::new(text, Place::start_of(self.line), Style::Toolchain)
    }

    /// The statement that has this row's label, and then `tokens`.
    fn labelled<'s>(&'s self, mut tokens: Vec<Token<'s>>) -> Statement<'s> {
        tokens.splice(0..0, [self.token(&self.label), self.token(":")]);
        Statement::new(tokens, self.line)
    }

    fn instruction<'s>(
        &'s self,
        disassembly: &Disassembly<'s>,
        reader: &mut Reader<'s>,
    ) -> Statement<'s> {
        let code = disassembly.code;
        let (code, remark) = code.split_once('#').unwrap_or((code, ""));
        let (code, symbol) = code.split_once('<').unwrap_or((code, ""));
        let start = Place {
            line: self.line,
            column: disassembly.code_column,
        };
        // Unreadable code becomes one token, which is an error only if the run reaches it.
        let mut statements = reader.split(Row { text: code, start }).unwrap_or_default();
        let mut tokens = statements.pop().unwrap_or_else(|| vec![self.token(code)]);

        if let [.., mnemonic, target] = &mut tokens[..]
            && is_jump(&mnemonic.word)
            && let Some(address) = hexadecimal(target.word.trim_start_matches("0x"))
        {
            let label = match symbol.split_once('@') {
                Some((library_function, _)) => library_function,
                None if disassembly.bytes == UNLINKED_CALL => "?",
                None => self.target_label.get_or_init(|| address_label(address)),
            };
            *target = self.token(label).in_place_of(target);
        }
        let mut statement = self.labelled(tokens);
        statement.rip = disassembly.rip(&statement.line.tokens, remark);
        statement
    }
}

fn is_jump(mnemonic: &str) -> bool {
    ["j", "call", "loop"]
        .iter()
        .any(|start| mnemonic.starts_with(start))
}
