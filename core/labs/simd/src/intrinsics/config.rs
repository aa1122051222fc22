//! The lab's fields.
use super::EXAMPLES;
use super::tabs::TABS;
use crate::shared;
use lockstep_intrinsics::Settings;
use lockstep_lab::fields::Fields;
use lockstep_lab::programs;
use lockstep_labs_c::threads::hosted;
use lockstep_labs_c::{folder, input, language};
use lockstep_protocol::{Edit, Syntax, msg};
use lockstep_simd::Extension;
use lockstep_typed::File;
use std::sync::LazyLock;

static BUILTINS: LazyLock<String> = LazyLock::new(lockstep_intrinsics::X86::builtins);

/// This many instructions are some ten seconds' work.
const USUAL_LIMIT: u64 = 2_000_000_000;
/// The words that the editor colours as types.
const TYPES: [&str; 7] = [
    "__m64", "__m128", "__m128d", "__m128i", "__m256", "__m256d", "__m256i",
];

pub struct Config {
    pub program: String,
    pub files: Vec<File>,
    pub language: Option<lockstep_cc::Language>,
    pub generation: Extension,
    pub settings: Settings,
}

pub fn declare(fields: &mut Fields) -> Config {
    let first = EXAMPLES[0].1[0].1;
    let reads = input::Reads::of(fields.text(Edit::PROGRAM).unwrap_or(first));
    let generation = fields
        .field("generation")
        .choice("intrinsics.generation", Extension::Fma);
    let threads = hosted::declare_threads(fields, "threads", msg!("c.together.threads"));
    shared::declare_lens(fields);
    let (arguments, input) = input::declare(fields, reads);
    fields.outlast_examples(&["generation"]);
    let checks = fields.field("checks").folded().toggle(true);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 44);
    fields.builtins = &BUILTINS;
    let language = language::declare(fields);
    let (program, files) = programs::declare_c(
        Syntax::C,
        fields,
        first,
        lockstep_asm::keywords("intrinsics", &[], &TYPES),
        &TABS,
    );
    let folder = folder::of(&files);
    Config {
        program,
        files,
        language,
        generation,
        settings: Settings {
            checks,
            limit,
            arguments,
            input,
            threads,
            folder,
        },
    }
}
