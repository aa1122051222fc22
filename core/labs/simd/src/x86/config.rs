//! The lab's fields.

use super::{Assembled, examples, reference};
use crate::simd;
use lockstep_lab::fields::Fields;
use lockstep_lab::programs;
use lockstep_lab::{Setup, setup};
use lockstep_protocol::{Choice, Edit, Keyword, Msg, Named, msg, named};
use lockstep_simd::{Extension, Misfit, resolve};
use lockstep_x86::registers::Register;
use lockstep_x86::{Options, Syntax, is_scalar};

/// Some ten seconds' work.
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
}

pub fn declare(fields: &mut Fields) -> Setup {
    let mode = fields.field("mode").choice("x86.mode", Mode::Program);
    let choice = |own: &Extension| Choice {
        value: own.name().to_owned(),
        label: Msg::plain(own.name().to_ascii_uppercase()),
    };
    let (choices, newest) = (
        Extension::ALL.iter().map(choice).collect(),
        Extension::ALL.len() - 1,
    );
    let latest = Extension::ALL[fields.field("generation").select(
        choices,
        newest,
        lockstep_typed::normalised,
    )];
    let list = fields.when(mode == Mode::Instructions, |fields| {
        reference::declare(fields, latest)
    });
    let config = fields.when(mode == Mode::Program, |fields| {
        let syntax = Syntax::from_name(
            fields
                .field("syntax")
                .folded()
                .choice("x86.syntax", Dialect::Auto)
                .name(),
        );
        let bits = fields.field("bits").folded().choice("x86.bits", Bits::Auto);
        let limit = fields
            .field("limit")
            .folded()
            .count(USUAL_LIMIT, 1..=1 << 44);
        simd::declare_lens(fields);
        let keywords = keywords(fields.text(Edit::PROGRAM).unwrap_or(examples::FIRST));
        let source = programs::declare_in(
            lockstep_protocol::Syntax::Intel,
            fields,
            examples::FIRST,
            keywords,
        );
        Config {
            source,
            options: Options {
                syntax,
                long: (bits != Bits::Auto).then_some(bits == Bits::Long),
                latest,
            },
            limit,
        }
    });
    if mode == Mode::Program {
        setup::<Assembled>(config)
    } else {
        list
    }
}

/// There are too many instructions to send them all, so these are the program's own.
fn keywords(source: &str) -> Vec<Keyword> {
    let start = source.lines().scan(0, |length, line| {
        Some((*length += line.len(), *length))
            .filter(|(_, length)| *length < EXPLAINED_BYTES)
            .map(|_| line)
    });
    let mut words: Vec<&str> = start
        .flat_map(|line| {
            line.split([';', '#'])
                .next()
                .unwrap_or_default()
                .split(|next: char| !next.is_ascii_alphanumeric())
        })
        .collect();
    words.sort_unstable();
    words.dedup();
    let explain = |word: &str| {
        let name = word.to_ascii_lowercase();
        let bytes = Register::named(&name).map(|register| match register {
            Register::General(_, bytes) => u32::from(bytes),
            Register::High(_) => 1,
            Register::Mm(_) | Register::Rip => 8,
            Register::Xmm(_) => 16,
            Register::Ymm(_) => 32,
        });
        let help = match (bytes, resolve(&name, &[])) {
            (Some(bytes), _) => msg!("x86.help.register", bits = 8 * bytes),
            (_, Err(Misfit::Operands(forms))) => msg!("x86.help.vector", forms = forms.join("; ")),
            _ if is_scalar(&name) => msg!("x86.help.scalar"),
            _ => return None,
        };
        Some(Keyword {
            word: word.to_ascii_uppercase().into(),
            operand: bytes.is_some(),
            help,
        })
    };
    words
        .into_iter()
        .filter(|word| (2..20).contains(&word.len()))
        .filter_map(explain)
        .collect()
}
