//! Every instruction with its forms, and the panel that lists them by generation.

use lockstep_lab::lens::Lens;
use lockstep_protocol::simd::{Family, Generation, Index, Instruction};
use lockstep_protocol::{Body, Msg, Named, Panel, Width, msg};
use lockstep_simd::{Extension, FAMILIES, Form, Written, catalogue, resolve};
use std::sync::LazyLock;

/// Every mnemonic, with each list of operands that it takes.
pub static CATALOGUE: LazyLock<Vec<(String, Vec<Vec<Written>>)>> = LazyLock::new(catalogue);

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mnemonics = CATALOGUE.iter().map(|(mnemonic, _)| mnemonic.as_str());
    mnemonics.filter_map(Entry::of).collect()
});

/// One way to write an instruction's operands, and what it then means.
#[derive(Clone, Copy)]
pub struct Signature {
    pub operands: &'static [Written],
    pub form: Form,
}

/// An instruction's place in the list.
struct Entry {
    mnemonic: &'static str,
    /// The first extension to have it.
    since: Extension,
    /// An index into [`FAMILIES`].
    family: u8,
}

impl Entry {
    fn of(mnemonic: &'static str) -> Option<Self> {
        let forms = signatures(mnemonic).into_iter().map(|found| found.form);
        let oldest = forms.min_by_key(|form| form.extension)?;
        let family = oldest.operation.trace(&[[0; 32]; 4], 0).family;
        Some(Self {
            mnemonic,
            since: oldest.extension,
            family: FAMILIES.iter().position(|known| *known == family)? as u8,
        })
    }
}

pub fn signatures(mnemonic: &str) -> Vec<Signature> {
    let Some((_, operand_lists)) = CATALOGUE.iter().find(|(known, _)| known == mnemonic) else {
        return Vec::new();
    };
    let mut signatures = Vec::new();
    for operands in operand_lists {
        if let Ok(form) = resolve(mnemonic, operands) {
            signatures.push(Signature { operands, form });
        }
    }
    signatures
}

pub fn title(extension: Extension) -> String {
    extension.name().to_ascii_uppercase()
}

pub fn panel(chosen: &str, latest: Extension, lens: &Lens) -> Panel {
    let generation = |&extension: &Extension| Generation {
        name: title(extension),
        available: extension <= latest,
        instructions: ENTRIES
            .iter()
            .filter(|entry| entry.since == extension)
            .map(|entry| Instruction {
                mnemonic: entry.mnemonic.to_owned(),
                family: entry.family,
            })
            .collect(),
    };
    let family = |&name: &&str| Family {
        name: name.to_owned(),
        label: Msg::within("x86.family", name),
    };
    let picture = Body::InstructionIndex(Index {
        generations: Extension::ALL.iter().map(generation).collect(),
        families: FAMILIES.iter().map(family).collect(),
        search: lens.search.clone(),
        chosen: chosen.to_owned(),
    });
    let title = msg!("x86.reference.list");
    Panel::new("instructions", title, Width::Third, picture)
}
