//! What the assembly lab and the intrinsics lab share: the pictures of lanes, registers and memory,
//! and the fields that steer them.

pub mod lanes;
mod memory;
mod registers;
mod sentence;
mod window;
mod wires;

pub use memory::memory;
pub use registers::{VectorRegister, registers};
pub use sentence::sentence;
pub use wires::{flags, operands, wires};

use lockstep_lab::fields::Fields;
use lockstep_protocol::{Body, Chip, Choice, Control, Edit, Msg, Panel, msg};
use lockstep_simd::{Lane, Trace};
use lockstep_typed::normalised;

const AUTO: &str = "auto";

/// One vector instruction that has just run.
pub struct Shown {
    /// The instruction as the source has it: `paddb xmm0, xmm1` or `_mm_add_epi8`.
    pub text: String,
    pub trace: Trace,
    /// What the source calls each of `trace.sources`.
    pub sources: Vec<String>,
    /// What the source calls the result.
    pub target: String,
}

impl Shown {
    /// Whether the instruction's or the intrinsic's own name holds `part`.
    fn is_named(&self, part: &str) -> bool {
        let name = self.text.split([' ', '\t', '(']).next().unwrap_or_default();
        name.to_ascii_lowercase().contains(part)
    }

    /// `comiss` and its kin look only at the lowest lane of each source.
    fn compares_scalars(&self) -> bool {
        self.is_named("comi")
    }
}

/// A stretch of memory that can be looked at: a label's data, an array, or the bytes around an
/// access.
pub struct Region<'a> {
    pub name: String,
    pub address: u64,
    pub length: u64,
    /// What it was declared to hold.
    pub lane: Lane,
    /// Reads the byte at an offset.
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
            normalised(text)
        }
    };
    let field = fields
        .field(key)
        .label(Msg::within("simd.field", key))
        .lens()
        .folded();
    let (name, _) = among[field.select(choices.collect(), 0, spelling)];
    name
}

/// Orders two panels: first the one that goes beside the editor. That is the wires, unless memory
/// has a note, as it does to explain a misaligned access.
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
