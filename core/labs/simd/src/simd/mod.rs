//! The pictures that the assembly and the intrinsics labs share.

pub mod lanes;
mod memory;
mod registers;
mod wires;

pub use memory::memory;
pub use registers::registers;
pub use wires::{flags, operands, sentence, wires};

use lockstep_lab::fields::Fields;
use lockstep_protocol::gpu::Chip;
use lockstep_protocol::{Body, Choice, Control, Edit, Msg, Panel, msg};
use lockstep_simd::Trace;
use lockstep_typed as typed;

const AUTO: &str = "auto";

/// One vector instruction that has just run.
pub struct Shown {
    /// As the source has it: `paddb xmm0, xmm1` or `_mm_add_epi8`.
    pub text: String,
    pub trace: Trace,
    /// What the source calls each of `trace.sources`, and the result.
    pub sources: Vec<String>,
    pub target: String,
}

/// A stretch of memory that can be looked at: a label's data, an array, or the bytes around an access.
pub struct Region<'a> {
    pub name: String,
    pub address: u64,
    pub length: u64,
    /// What it was declared to hold.
    pub lane: lockstep_simd::Lane,
    /// The byte at an offset.
    pub read: Box<dyn Fn(u64) -> u8 + 'a>,
}

/// The memory that the latest step touched, or was refused.
#[derive(Clone, Copy)]
pub struct Touch {
    pub address: u64,
    pub bytes: u32,
    pub writes: bool,
    /// It faulted, because the address is not a multiple of this.
    pub misaligned: Option<u32>,
}

/// Declares the lens fields `lanes`, `memory`, `show` and `offset`.
pub fn declare_lens(fields: &mut Fields) {
    fields.lens.lanes = declare_choice(fields, "lanes", &registers::choices());
    let region = fields
        .field("memory")
        .label(msg!("simd.field.memory"))
        .placeholder(msg!("simd.follows"));
    fields.lens.region = region
        .lens()
        .folded()
        .parsed(Control::List, |name| Ok(name.trim().to_owned()));
    fields.lens.show = declare_choice(fields, "show", &memory::choices());
    let offset = fields
        .field("offset")
        .label(msg!("simd.field.offset"))
        .placeholder(msg!("simd.follows"));
    fields.lens.offset = offset.lens().folded().optional_count(0..=1 << 40);
}

/// The first choice is the default.
fn declare_choice(
    fields: &mut Fields,
    key: &'static str,
    among: &[(&'static str, Msg)],
) -> &'static str {
    let choices = among.iter().map(|(name, label)| Choice {
        value: (*name).to_owned(),
        label: label.clone(),
    });
    let spelling = |text: &str| {
        if text.trim().is_empty() {
            AUTO.to_owned()
        } else {
            typed::normalised(text)
        }
    };
    let field = fields
        .field(key)
        .label(Msg::within("simd.field", key))
        .lens()
        .folded();
    among[field.select(choices.collect(), 0, spelling)].0
}

/// The panel that goes beside the editor, then the other. Memory has notes only to explain a misaligned access.
pub fn by_interest(mut wires: Panel, mut memory: Panel) -> [Panel; 2] {
    if memory.notes.is_empty() || matches!(memory.body, Body::Empty) {
        return [wires, memory];
    }
    std::mem::swap(&mut wires.width, &mut memory.width);
    [memory, wires]
}

fn chip(label: Msg, chosen: bool, edits: Vec<Edit>) -> Chip<Msg> {
    Chip {
        label,
        chosen,
        edits,
    }
}
