//! Tells directives from instructions, in all three syntaxes, and carries them out.

use super::data::{Section, is_data_directive};
use super::{Assembler, Syntax, is_among, unsupported};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::Diagnostic;

/// These directives say nothing that changes a run.
const IGNORED: &str = "global extern extrn public bits use32 use64 default cpu end includelib \
    option title .globl .global .extern .type .size .file .ident .loc .local .weak .hidden \
    .intel_syntax .att_syntax .code32 .code64 .addrsig .addrsig_sym .model .stack \
    .386 .486 .586 .686 .686p .mmx .xmm";
/// Real assemblers have these directives, and this one does not.
const LEFT_OUT: &str = "struc istruc incbin include absolute dt rest invoke";
/// These directives end a section that is being skipped.
const SECTION_CHANGES: [&str; 5] = ["section", ".section", ".text", ".data", ".bss"];

fn starts_data(word: &str) -> bool {
    is_data_directive(word) || word == "times"
}

/// The error for something unsupported that starts at `token`, and is best quoted as `text`.
fn unsupported_as(text: &str, token: &Token) -> Diagnostic {
    unsupported(&Token::new(text, token.place, token.style))
}

impl Assembler {
    /// Carries out the directive that comes next. Returns false if an instruction does.
    pub(super) fn directive(&mut self, line: &mut Line) -> Parsed<bool> {
        if self.pass.skips_section && !line.has_ahead(0, &SECTION_CHANGES) {
            line.skip_rest();
            return Ok(true);
        }
        if self.has_named_data_ahead(line) {
            self.define_label(&line.take()?)?;
            return self.directive(line);
        }
        match line.ahead(1) {
            "equ" | "=" => self.constant_or_label(&line.take()?, line)?,
            "proc" => {
                self.define_label(&line.take()?)?;
                line.skip_rest();
            }
            "endp" => line.skip_rest(),
            // NASM also takes `[bits 32]` and `[section .data]`.
            "bits" | "section" if line.ahead(0) == "[" => {
                line.skip(1);
                self.directive(line)?;
                line.skip_rest();
            }
            _ => return self.unnamed_directive(line),
        }
        Ok(true)
    }

    /// Whether a label with no colon, and then data, come next, as in `table dd 1, 2`.
    fn has_named_data_ahead(&self, line: &Line) -> bool {
        let name = line.ahead(0);
        let directive = line.ahead(1);
        if !starts_data(directive) {
            return false;
        }
        if name.starts_with('.') {
            // Only NASM has local labels, and they take only its own `db`, `resb` and their like.
            return self.syntax == Syntax::Nasm && directive.starts_with(['d', 'r']);
        }
        // Among NASM's instructions, `pusj dword 5` is a slip, and not MASM's kind of variable.
        let is_operand_size = self.syntax == Syntax::Nasm
            && self.pass.section.is_none()
            && ["byte", "word", "dword", "qword"].contains(&directive);
        let is_memory_operand = line.has_ahead(2, &["[", "ptr"]);
        !is_operand_size && !is_memory_operand && !starts_data(name) && !self.is_mnemonic(name)
    }

    /// Carries out a directive that is the first word of its statement, if there is one.
    fn unnamed_directive(&mut self, line: &mut Line) -> Parsed<bool> {
        let start = line.at;
        let directive = line.take()?;
        let word = directive.word.as_str();
        match word {
            _ if is_among(IGNORED, word) || word.starts_with(".cfi_") => line.skip_rest(),
            ".text" | ".code" | ".data" | ".data?" | ".bss" | ".rodata" | ".const" => {
                self.enter_section(word);
            }
            "section" | "segment" | ".section" => {
                self.enter_section(line.ahead(0));
                line.skip_rest();
            }
            ".equ" | ".set" => self.assignment(line)?,
            "%" if line.eat("assign") => self.assignment(line)?,
            "%" => return Err(unsupported_as(&format!("%{}", line.ahead(0)), &directive)),
            "align" | "alignb" | ".align" | ".balign" | ".p2align" => {
                self.alignment(&directive, line)?;
            }
            ".comm" | ".lcomm" => self.common(&directive, line)?,
            ".zero" | ".space" | ".skip" => self.space(&directive, line)?,
            ".fill" => self.fill(&directive, line)?,
            "times" => self.times(&directive, line)?,
            _ if is_data_directive(word) => self.data(&directive, 1, line)?,
            _ if word.starts_with('.') && line.ahead(0) != ":" || is_among(LEFT_OUT, word) => {
                return Err(unsupported(&directive));
            }
            _ => {
                line.at = start;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn enter_section(&mut self, name: &str) {
        self.place_labels(self.next_instruction_address());
        self.pass.skips_section = name.starts_with(".debug") || name.starts_with(".note");
        self.pass.section = Section::named(name);
    }

    // ( .equ | .set | %assign ) name [ "," ] expression
    fn assignment(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.take()?;
        line.eat(",");
        self.define_constant(&name, line)
    }

    // align bytes | .p2align exponent
    fn alignment(&mut self, directive: &Token, line: &mut Line) -> Parsed<()> {
        let mut bytes = self.number(line)?;
        if directive.word == ".p2align" {
            bytes = 1 << bytes.clamp(0, 30);
        }
        line.skip_rest();
        self.align(bytes, directive)
    }

    // times count data
    fn times(&mut self, directive: &Token, line: &mut Line) -> Parsed<()> {
        let count = self.number(line)?;
        let repeated = line.take()?;
        if !starts_data(&repeated.word) {
            return Err(unsupported_as(
                &format!("times … {}", repeated.text),
                directive,
            ));
        }
        self.data(&repeated, count, line)
    }
}
