//! The lab's fields.

use super::tabs::TABS;
use super::{Assembled, examples, reference};
use crate::shared;
use lockstep_lab::edits::{self, Edits};
use lockstep_lab::fields::Fields;
use lockstep_lab::programs;
use lockstep_lab::{Setup, setup};
use lockstep_protocol::{Choice, Edit, Keyword, Msg, Named, msg, named};
use lockstep_simd::{Extension, Misfit, resolve};
use lockstep_typed::normalised;
use lockstep_x86::registers::Register;
use lockstep_x86::{Options, Syntax, is_scalar};
use std::sync::LazyLock;

static BUILTINS: LazyLock<String> = LazyLock::new(lockstep_x86::builtins);

/// The default limit on instructions, which is some ten seconds' work.
const USUAL_LIMIT: u64 = 2_000_000_000;
/// Only this much of a program is looked through for words to explain.
const EXPLAINED_BYTES: usize = 1 << 15;

named! {
    enum Mode { Program = "program", Instructions = "instructions" }
}

named! {
    enum Dialect { Auto = "auto", Nasm = "nasm", Intel = "intel", Att = "att" }
}

named! {
    enum Bits { Auto = "auto", Short = "32", Long = "64" }
}

pub struct Config {
    pub source: String,
    pub options: Options,
    pub limit: u64,
    pub edits: Edits,
}

pub fn declare(fields: &mut Fields) -> Setup {
    let mode = fields.field("mode").choice("x86.mode", Mode::Program);
    let latest = declare_generation(fields);
    let reference = fields.when(mode == Mode::Instructions, |fields| {
        reference::declare(fields, latest)
    });
    let program = fields.when(mode == Mode::Program, |fields| {
        declare_program(fields, latest)
    });
    match mode {
        Mode::Program => setup::<Assembled>(program),
        Mode::Instructions => reference,
    }
}

/// The newest extension that the processor has.
fn declare_generation(fields: &mut Fields) -> Extension {
    let choice = |extension: &Extension| Choice {
        value: extension.name().to_owned(),
        label: Msg::plain(extension.name().to_ascii_uppercase()),
    };
    let choices = Extension::ALL.iter().map(choice).collect();
    let newest = Extension::ALL.len() - 1;
    let field = fields.field("generation");
    Extension::ALL[field.select(choices, newest, normalised)]
}

fn declare_program(fields: &mut Fields, latest: Extension) -> Config {
    let dialect = fields
        .field("syntax")
        .folded()
        .choice("x86.syntax", Dialect::Auto);
    let bits = fields.field("bits").folded().choice("x86.bits", Bits::Auto);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 44);
    shared::declare_lens(fields);
    fields.builtins = &BUILTINS;
    let keywords = keywords(fields.text(Edit::PROGRAM).unwrap_or(examples::FIRST));
    let source = programs::declare(
        lockstep_protocol::Syntax::X86,
        fields,
        examples::FIRST,
        keywords,
        &TABS,
    );
    let long = match bits {
        Bits::Auto => None,
        Bits::Short => Some(false),
        Bits::Long => Some(true),
    };
    let options = Options {
        syntax: Syntax::from_name(dialect.name()),
        long,
        latest,
    };
    Config {
        source,
        options,
        limit,
        edits: edits::declare(fields),
    }
}

/// The words that the editor can explain. There are too many instructions to send them all, so
/// these are only the program's own.
fn keywords(source: &str) -> Vec<Keyword> {
    let mut words = Vec::new();
    let mut length = 0;
    for line in source.lines() {
        length += line.len();
        if length >= EXPLAINED_BYTES {
            break;
        }
        let code = line.split([';', '#']).next().unwrap_or_default();
        words.extend(code.split(|next: char| !next.is_ascii_alphanumeric()));
    }
    words.retain(|word| (2..20).contains(&word.len()));
    words.sort_unstable();
    words.dedup();
    words.into_iter().filter_map(explain).collect()
}

fn explain(word: &str) -> Option<Keyword> {
    let name = word.to_ascii_lowercase();
    let register = Register::named(&name);
    let help = if let Some(register) = register {
        msg!("x86.help.register", bits = 8 * register.bytes())
    } else if let Err(Misfit::Operands(forms)) = resolve(&name, &[]) {
        msg!("x86.help.vector", forms = forms.join("; "))
    } else if is_scalar(&name) {
        msg!("x86.help.scalar")
    } else {
        return None;
    };
    Some(Keyword {
        word: word.to_ascii_uppercase().into(),
        operand: register.is_some(),
        help,
    })
}
