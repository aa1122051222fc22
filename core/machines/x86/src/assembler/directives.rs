//! Sections, constants and data, in all three syntaxes.

use super::tokens::{Line, Token};
use super::{Assembler, Parsed, SECTIONS, Syntax};
use lockstep_protocol::msg;
use lockstep_simd::Lane;

/// They say nothing that changes a run.
const IGNORED: &str = "global extern extrn public bits use32 use64 default cpu end includelib option title .globl .global .extern \
    .type .size .file .ident .loc .local .weak .hidden .intel_syntax .att_syntax .code32 .code64 .addrsig .addrsig_sym .model .stack \
    .386 .486 .586 .686 .686p .mmx .xmm";
const LEFT_OUT: &str = "struc istruc incbin include absolute dt rest invoke";

/// Each with its lane, and whether it only reserves room.
pub fn data_kind(word: &str) -> Option<(Lane, bool)> {
    let lane = match word
        .strip_prefix("res")
        .map_or(word.to_owned(), |size| format!("d{size}"))
        .as_str()
    {
        "db" | ".byte" | "byte" | ".ascii" | ".asciz" | ".string" => Lane::U8,
        "dw" | ".word" | ".short" | ".value" | "word" | "sword" => Lane::I16,
        "dd" | ".long" | ".int" | "dword" | "sdword" => Lane::I32,
        "dq" | ".quad" | "qword" => Lane::I64,
        ".float" | ".single" | "real4" => Lane::F32,
        ".double" | "real8" => Lane::F64,
        _ => return None,
    };
    Some((lane, word.starts_with("res")))
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

impl Assembler {
    /// `name equ …` or `name = …`, with the name already taken.
    pub fn constant(&mut self, name: &Token, line: &mut Line) -> Parsed<bool> {
        if !line.eat("equ") && !line.eat("=") {
            return Ok(false);
        }
        self.equate(name, line).map(|()| true)
    }

    fn equate(&mut self, token: &Token, line: &mut Line) -> Parsed<()> {
        let (name, sum) = (self.full_name(&token.text), self.sum(line)?);
        self.pass
            .constants
            .extend((!sum.labelled).then(|| name.clone()));
        self.pass.symbols.insert(name, sum.constant);
        Ok(())
    }

    /// False if the line is an instruction.
    pub fn directive(&mut self, line: &mut Line) -> Parsed<bool> {
        let (word, second) = (line.ahead(0), line.ahead(1));
        if self.pass.skips
            && !["section", ".section", ".text", ".data", ".bss"].contains(&word.as_str())
        {
            line.skip_rest();
            return Ok(true);
        }
        let is_data = |word: &str| data_kind(word).is_some() || word == "times";
        // Among instructions, `pusj dword 5` is a slip, and not MASM's way to declare a variable.
        let is_operand_size = self.syntax == Syntax::Nasm
            && self.pass.section.is_none()
            && ["byte", "word", "dword", "qword"].contains(&second.as_str());
        let labels_data = is_data(&second)
            && !is_operand_size
            && !["[", "ptr"].contains(&line.ahead(2).as_str())
            && !is_data(&word)
            && !self.is_mnemonic(&word)
            && !word.starts_with('.')
            || self.syntax == Syntax::Nasm
                && word.starts_with('.')
                && second.starts_with(['d', 'r'])
                && is_data(&second);
        if labels_data || ["equ", "=", "proc", "endp"].contains(&second.as_str()) {
            let name = line.take()?;
            if !self.constant(&name, line)? && second != "endp" {
                self.label(&name)?;
            }
            if labels_data {
                return self.directive(line);
            } else if second == "proc" || second == "endp" {
                line.skip_rest();
            }
            return Ok(true);
        }
        let token = line.take()?;
        match word.as_str() {
            "[" if ["bits", "section"].contains(&second.as_str()) => {
                return self.directive(line).inspect(|_| line.skip_rest());
            }
            _ if is_among(IGNORED, &word) || word.starts_with(".cfi_") => line.skip_rest(),
            ".text" | ".code" | ".data" | ".data?" | ".bss" | ".rodata" | ".const" => {
                self.enter(&word)
            }
            "section" | "segment" | ".section" => {
                self.enter(&second);
                line.skip_rest();
            }
            ".equ" | ".set" | "%" if word != "%" || line.eat("assign") => {
                let name = line.take()?;
                line.eat(",");
                self.equate(&name, line)?;
            }
            "align" | "alignb" | ".align" | ".balign" | ".p2align" => {
                let given = self.number(line)?;
                self.align(
                    if word == ".p2align" {
                        1 << given.clamp(0, 30)
                    } else {
                        given
                    },
                    &token,
                )?;
                line.skip_rest();
            }
            ".comm" | ".lcomm" => self.common(line, &token)?,
            ".zero" | ".space" | ".skip" => {
                let (count, value) = (
                    self.number(line)?,
                    if line.eat(",") { self.number(line)? } else { 0 },
                );
                self.lay(&[value as u8], count, Lane::U8, &token)?;
            }
            ".fill" => {
                let (count, mut rest) = (self.number(line)?, [1, 0]);
                for part in &mut rest {
                    *part = if line.eat(",") {
                        self.number(line)?
                    } else {
                        *part
                    };
                }
                self.lay(
                    &i64::from(rest[1] as u32).to_le_bytes()[..rest[0].clamp(0, 8) as usize],
                    count,
                    Lane::U8,
                    &token,
                )?;
            }
            "times" => {
                let (count, repeated) = (self.number(line)?, line.take()?);
                if !is_data(&repeated.lower()) {
                    return Err(Token {
                        text: format!("times … {}", repeated.text).into(),
                        ..token
                    }
                    .unsupported());
                }
                self.data(&repeated, count, line)?;
            }
            _ if is_data(&word) => self.data(&token, 1, line)?,
            "%" => {
                return Err(Token {
                    text: format!("%{second}").into(),
                    ..token
                }
                .unsupported());
            }
            _ if word.starts_with('.') && second != ":" || is_among(LEFT_OUT, &word) => {
                return Err(token.unsupported());
            }
            _ => {
                line.at -= 1;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn enter(&mut self, name: &str) {
        self.place_labels(super::CODE + self.pass.code.len() as u64);
        self.pass.skips = name.starts_with(".debug") || name.starts_with(".note");
        self.pass.section = match name.trim_start_matches('.') {
            name if name.starts_with("text") || name == "code" => None,
            name if name.starts_with("rodata") || name == "const" || name == "rdata" => Some(0),
            "bss" | "data?" => Some(2),
            _ => Some(1),
        };
    }

    fn align(&mut self, to: i64, token: &Token) -> Parsed<()> {
        if !(to as u64).is_power_of_two() || to > 1 << 20 {
            return Err(token.error(msg!("x86.error.alignment")));
        }
        let section = self.data_section();
        self.pass.used[section] = self.pass.used[section].next_multiple_of(to as u64);
        Ok(())
    }

    /// `.comm name, bytes, alignment`
    fn common(&mut self, line: &mut Line, token: &Token) -> Parsed<()> {
        let name = line.take()?;
        line.expect(",")?;
        let (bytes, alignment) = (
            self.number(line)?,
            if line.eat(",") {
                self.number(line)?
            } else {
                16
            },
        );
        let (section, waiting) = (
            self.pass.section.replace(2),
            std::mem::take(&mut self.pass.waiting),
        );
        let laid = self
            .align(alignment, token)
            .and_then(|()| self.label(&name))
            .and_then(|()| self.lay(&[0], bytes, Lane::U8, token));
        (self.pass.section, self.pass.waiting) = (section, waiting);
        laid
    }

    fn data(&mut self, token: &Token, count: i64, line: &mut Line) -> Parsed<()> {
        let word = token.lower();
        let (mut lane, reserves) = data_kind(&word).ok_or_else(|| token.unsupported())?;
        self.place_labels(self.here());
        if reserves {
            let elements = self.number(line)?.saturating_mul(count);
            return self.lay(&vec![0; lane.bytes()], elements, lane, token);
        }
        let mut bytes = Vec::new();
        while {
            let (item, times) = self.item(&mut lane, line)?;
            let ending: &[u8] = if [".asciz", ".string"].contains(&word.as_str()) {
                &[0]
            } else {
                &[]
            };
            if times == 1 {
                bytes.extend([&item, ending].concat());
            } else {
                self.lay(&std::mem::take(&mut bytes), 1, lane, token)?;
                self.lay(&item, times, lane, token)?;
            }
            line.eat(",") && !line.is_over()
        } {}
        self.lay(&bytes, count, lane, token)
    }

    /// Its bytes, and how many times MASM's `dup` repeats them. A real number makes the lanes floats.
    fn item(&self, lane: &mut Lane, line: &mut Line) -> Parsed<(Vec<u8>, i64)> {
        let (start, size) = (line.at, lane.bytes());
        let alone = |distance: usize| [",", "", ")"].contains(&line.ahead(distance).as_str());
        let signs = usize::from(["-", "+"].contains(&line.ahead(0).as_str()));
        let spelled = [line.ahead(0).repeat(signs), line.ahead(signs)].concat();
        let is_real = matches!(lane, Lane::F32 | Lane::F64) && self.syntax != Syntax::Nasm
            || spelled.contains(['.', 'e']);
        if line.tokens.get(start).is_some_and(Token::is_string) && alone(1) {
            let mut bytes = self.string(&line.take()?);
            bytes.resize(bytes.len().next_multiple_of(size), 0);
            return Ok((bytes, 1));
        } else if let Some(real) = spelled
            .parse::<f64>()
            .ok()
            .filter(|_| is_real && alone(signs + 1) && size >= 4)
        {
            (line.at, *lane) = (
                start + signs + 1,
                if size == 4 { Lane::F32 } else { Lane::F64 },
            );
            let single = spelled.parse::<f32>().unwrap_or_default();
            return Ok((
                if size == 4 {
                    single.to_le_bytes().into()
                } else {
                    real.to_le_bytes().into()
                },
                1,
            ));
        }
        let mut value = if line.eat("?") { 0 } else { self.number(line)? };
        if size < 8 {
            value = self.narrowed(value, line, start);
        }
        if line.eat("dup") && line.tokens.len() - line.at < 200 {
            line.expect("(")?;
            let (inner, times) = self.item(lane, line)?;
            return line
                .expect(")")
                .map(|()| (inner, times.saturating_mul(value)));
        } else if size < 8 && !(-1 << (8 * size - 1)..1 << (8 * size)).contains(&value) {
            return Err(line.tokens[start]
                .fault("out-of-range", msg!("x86.error.too-large", bits = 8 * size)));
        }
        Ok((value.to_le_bytes()[..size].into(), 1))
    }

    fn lay(&mut self, bytes: &[u8], count: i64, lane: Lane, token: &Token) -> Parsed<()> {
        let (section, start) = (self.data_section(), self.here());
        self.place_labels(start);
        let length = u64::try_from(count)
            .map_err(|_| token.error(msg!("x86.error.negative")))?
            .saturating_mul(bytes.len() as u64);
        if length > SECTIONS[section].1.saturating_sub(self.pass.used[section]) {
            return Err(token.fault(
                "limit",
                msg!("x86.error.section", limit = SECTIONS[section].1 >> 20),
            ));
        }
        if bytes.iter().any(|&byte| byte != 0) && count > 0 {
            let piece = bytes.repeat((count as usize).min(4096 / bytes.len() + 1));
            for offset in (0..length).step_by(piece.len()) {
                self.pass.memory.write_all(
                    (start + offset) as u32,
                    &piece[..piece.len().min((length - offset) as usize)],
                );
            }
        }
        self.pass.used[section] += length;
        if let Some(datum) = self
            .pass
            .data
            .last_mut()
            .filter(|datum| datum.addresses.end == start)
        {
            datum.lane = if datum.addresses.is_empty() {
                lane
            } else {
                datum.lane
            };
            datum.addresses.end += length;
        }
        Ok(())
    }
}
