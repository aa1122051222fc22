//! Works out from its text which assembler, and which mode of the processor, a source is for.

use super::operators::Flavour;
use super::statements::Statement;
use super::{Syntax, listing};
use crate::registers::Register;
use lockstep_asm::dialects::is_word_character;
use lockstep_asm::line_numbers::{self, Colons};
use lockstep_asm::{Escapes, Parsed, Token};

/// Any of these words shows that a source is in Intel's syntax, and not in NASM's.
const INTEL_WORDS: [&str; 5] = ["ptr", "offset", "proc", ".code", ".model"];
/// Any of these shows that a source in Intel's syntax is for GNU's assembler, and not for MASM.
const GNU_DIRECTIVES: [&str; 6] = [".globl", ".global", ".section", ".byte", ".long", ".quad"];

/// The tool that a source was written for, or by.
pub struct Origin {
    pub syntax: Syntax,
    pub flavour: Flavour,
    pub is_listing: bool,
    /// Whether it is certainly for GNU's assembler, where a semicolon starts another statement and
    /// strings have escapes.
    pub is_gnu: bool,
}

/// The source in plain characters and without line numbers.
///
/// Both steps depend on the syntax, which only clean text shows. So each is first done in the
/// safer way, and then again if the result calls for it.
pub fn clean(source: &str, chosen: Option<Syntax>) -> Parsed<String> {
    let mut text = lockstep_asm::plain(source, Escapes::Backslash)?;
    if !recognise(&text, chosen).is_gnu {
        text = lockstep_asm::plain(source, Escapes::OnlyInBackquotes)?;
    }
    text = line_numbers::blanked(&text, Colons::AreLabels)?;
    if !has_numeric_labels(&text) {
        text = line_numbers::blanked(&text, Colons::AreLineNumbers)?;
    }
    Ok(text)
}

/// Whether a `12:` at the start of a line matters: as an address in a listing, or as the label that
/// `12b` or `12f` names.
fn has_numeric_labels(text: &str) -> bool {
    let is_reference = |word: &str| {
        word.strip_suffix(['b', 'f', 'B', 'F'])
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let origin = recognise(text, None);
    // Comments are searched too, because in GNU's syntax code goes on after a semicolon.
    origin.is_listing || origin.syntax != Syntax::Nasm && words(text).any(is_reference)
}

pub fn recognise(text: &str, chosen: Option<Syntax>) -> Origin {
    let is_listing = listing::is_listing(text);
    let code: Vec<&str> = lockstep_asm::rows(text)
        .flat_map(|row| stretches_of_code(row.text))
        .collect();
    let has_any = |wanted: &[&str]| {
        let mut all_words = code.iter().flat_map(|stretch| words(stretch));
        all_words.any(|word| wanted.iter().any(|own| own.eq_ignore_ascii_case(word)))
    };
    let says_intel_syntax = has_any(&[".intel_syntax"]);
    let guess = if says_intel_syntax {
        Syntax::Intel
    } else if code.iter().any(|stretch| has_att_register(stretch)) {
        Syntax::Att
    } else if is_listing || has_any(&INTEL_WORDS) {
        Syntax::Intel
    } else {
        Syntax::Nasm
    };
    let syntax = chosen.unwrap_or(guess);
    let is_gnu = says_intel_syntax || guess == Syntax::Att || syntax == Syntax::Att;
    let flavour = if syntax == Syntax::Nasm {
        Flavour::Nasm
    } else if is_gnu || has_any(&GNU_DIRECTIVES) {
        Flavour::Gnu
    } else {
        Flavour::Masm
    };
    Origin {
        syntax,
        flavour,
        is_listing,
        is_gnu,
    }
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|next| !is_word_character(next))
}

fn has_att_register(code: &str) -> bool {
    let starts_with_register = |text| words(text).next().and_then(Register::named).is_some();
    code.split('%').skip(1).any(starts_with_register)
}

/// The stretches of a row that lie between its strings, as far as its first comment.
fn stretches_of_code(row: &str) -> Vec<&str> {
    let mut stretches = Vec::new();
    let mut rest = row;
    while let Some(end) = rest.find([';', '#', '"', '\'', '`']) {
        let stretch = &rest[..end];
        let mark = &rest[end..=end];
        let opens_string = !";#".contains(mark) && !stretch.contains("//");
        if opens_string && let Some((_, after_string)) = rest[end + 1..].split_once(mark) {
            stretches.push(stretch);
            rest = after_string;
        } else {
            rest = stretch;
        }
    }
    stretches.extend(rest.split("//").next());
    stretches
}

/// Whether the source says that it is 64-bit code, or uses something that only such code has.
pub fn is_long(statements: &[Statement]) -> bool {
    for statement in statements {
        let tokens = statement.line.tokens.iter();
        let unspaced: String = tokens.map(|token| token.word.as_str()).collect();
        match unspaced.as_str() {
            "bits64" | "[bits64]" | ".code64" | "use64" | "defaultrel" => return true,
            "bits32" | "[bits32]" | ".code32" | "use32" => return false,
            _ => {}
        }
    }
    let needs_64_bits = |token: &Token| {
        Register::named(token.text).is_some_and(Register::needs_64_bits)
            || token.is_one_of(&["syscall", "retq", "callq"])
    };
    statements
        .iter()
        .flat_map(|statement| &statement.line.tokens)
        .any(needs_64_bits)
}
