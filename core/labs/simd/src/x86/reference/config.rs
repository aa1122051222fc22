//! The fields that choose an instruction, its form and its operands' values.

use super::listing::{self, CATALOGUE};
use super::{Reference, samples, values};
use crate::simd::Shown;
use lockstep_lab::fields::{Fields, whole};
use lockstep_lab::joined;
use lockstep_protocol::simd::Index;
use lockstep_protocol::{Choice, Control, Diagnostic, Msg, Named, msg};
use lockstep_simd::{Extension, Form, Lanes, Place, Trace, Vector, Written};
use lockstep_typed::{excerpt, normalised};

const SOURCES: [&str; 4] = ["a", "b", "c", "d"];

/// Each instruction and form comes with sample operands that show what it does.
const SAMPLED: &[&str] = &[Index::SETS, "form"];

/// `None` only after an error.
pub fn declare(fields: &mut Fields, latest: Extension) -> Option<Reference> {
    let search = fields
        .field("search")
        .lens()
        .placeholder(msg!("x86.reference.search-hint"));
    fields.lens.search = search.parsed(Control::List, |text| Ok(normalised(text)));
    let mnemonic = fields.field(Index::SETS).list("paddusb", find);
    let (operands, form) = declare_form(fields, mnemonic, latest)?;
    let shape = |immediate: u8| form.operation.trace(&[[0; 32]; 4], immediate);
    let immediate = fields.when(operands.contains(&Written::Immediate), |fields| {
        let default = samples::immediate(mnemonic, shape(0).family);
        fields
            .field("immediate")
            .preset_by(SAMPLED)
            .list(default, |text| whole(text, 0..=255)) as u8
    });
    let name = |place: Place| match place {
        // A blend's mask may be written out, but it is always this register.
        Place::Operand(2) if form.sources.contains(&Place::Xmm0) => "xmm0".to_owned(),
        Place::Operand(index) => {
            operand_name(operands[usize::from(index)], index.into(), immediate)
        }
        Place::Xmm0 => "xmm0".to_owned(),
        Place::Eax => "eax".to_owned(),
        Place::Ecx => "ecx".to_owned(),
        Place::Edx => "edx".to_owned(),
        Place::Nowhere => String::new(),
    };
    let sources = form.sources.map(name).to_vec();
    let values = declare_values(fields, mnemonic, &shape(immediate), &sources);
    let written = joined(
        (0..operands.len() as u8).map(|index| name(Place::Operand(index))),
        ", ",
    );
    let shown = Shown {
        text: format!("{mnemonic} {written}").trim_end().to_owned(),
        trace: form.operation.trace(&values, immediate),
        sources,
        target: name(form.target),
    };
    Some(Reference {
        mnemonic,
        form,
        shown,
        latest,
    })
}

fn find(text: &str) -> Result<&'static str, Diagnostic> {
    let (wanted, known) = (
        normalised(&excerpt(text)),
        CATALOGUE.iter().map(|(mnemonic, _)| mnemonic.as_str()),
    );
    known
        .clone()
        .find(|mnemonic| *mnemonic == wanted)
        .ok_or_else(|| {
            let nearest = known
                .min_by_key(|mnemonic| strsim::levenshtein(mnemonic, &wanted))
                .unwrap_or_default();
            Diagnostic::error(
                "bad-value",
                msg!("x86.reference.unknown", text = excerpt(text), nearest),
            )
        })
}

fn declare_form(
    fields: &mut Fields,
    mnemonic: &str,
    latest: Extension,
) -> Option<(&'static [Written], Form)> {
    let forms = listing::forms(mnemonic);
    let choice = |(operands, form): &(&[Written], Form)| {
        let label = joined(
            operands.iter().map(|&operand| operand_kind(operand, form)),
            ", ",
        );
        Choice {
            value: label.replace(' ', ""),
            label: Msg::plain(label),
        }
    };
    // XMM registers are the usual ones, where the processor has them.
    let rank = |(operands, form): &(&[Written], Form)| {
        (
            form.extension.max(latest),
            operands.contains(&Written::Mm),
            !operands.contains(&Written::Immediate),
        )
    };
    let default = (0..forms.len()).min_by_key(|&index| rank(&forms[index]))?;
    let spelling = |text: &str| normalised(text).replace(' ', "");
    let field = fields.field("form").preset_by(&[Index::SETS, "generation"]);
    let (operands, form) =
        forms[field.select(forms.iter().map(choice).collect(), default, spelling)];
    if form.extension > latest {
        let [needed, chosen] = [form.extension, latest].map(listing::title);
        let key = if forms[default].1.extension > latest {
            Index::SETS
        } else {
            "form"
        };
        fields.reject(
            key,
            Diagnostic::error(
                "needs-extension",
                msg!("x86.reference.too-new", mnemonic, needed, chosen),
            ),
        );
    }
    Some((operands, form))
}

fn declare_values(
    fields: &mut Fields,
    mnemonic: &str,
    shape: &Trace,
    names: &[String],
) -> [Vector; 4] {
    std::array::from_fn(|index| {
        let (key, source) = (SOURCES[index], shape.sources.get(index));
        let Some(&Lanes { lane, count, .. }) = source else {
            return fields.when(false, |fields| {
                fields.field(key).parsed(Control::List, |_| Ok([0; 32]))
            });
        };
        let label = Msg::within("x86.field", key)
            .with("name", &*names[index])
            .with("count", count)
            .with("kind", lane.name());
        let field = fields.field(key).label(label).preset_by(SAMPLED).follows(&[
            "instruction",
            "form",
            "generation",
            "immediate",
        ]);
        field.list(&samples::source(mnemonic, shape, index), |text| {
            values::parse(text, lane, count)
        })
    })
}

/// As Intel's manual writes it.
fn operand_kind(operand: Written, form: &Form) -> String {
    match operand {
        Written::Mm => "mm".to_owned(),
        Written::Xmm => "xmm".to_owned(),
        Written::Ymm => "ymm".to_owned(),
        Written::General(bytes) => format!("r{}", 8 * u32::from(bytes)),
        Written::Memory(_) => format!("m{}", 8 * u32::from(form.memory_bytes)),
        Written::Immediate => "imm8".to_owned(),
    }
}

/// Registers are numbered from 1, which leaves xmm0 to the instructions that use it unasked.
fn operand_name(operand: Written, index: usize, immediate: u8) -> String {
    match operand {
        Written::Mm => format!("mm{}", index + 1),
        Written::Xmm => format!("xmm{}", index + 1),
        Written::Ymm => format!("ymm{}", index + 1),
        Written::General(8) => "rax".to_owned(),
        Written::General(_) => "eax".to_owned(),
        Written::Memory(_) => "[rsi]".to_owned(),
        Written::Immediate if immediate < 10 => immediate.to_string(),
        Written::Immediate => format!("0x{immediate:02X}"),
    }
}
