//! The fields that choose an instruction, its form and its operands' values.

use super::listing::{self, CATALOGUE, Signature};
use super::{Reference, samples, values};
use crate::shared::Shown;
use lockstep_lab::fields::{Fields, whole};
use lockstep_lab::joined;
use lockstep_protocol::simd::Index;
use lockstep_protocol::{Choice, Control, Diagnostic, Msg, Named, msg};
use lockstep_simd::{Extension, Lanes, Place, Trace, Vector, Written};
use lockstep_typed::{excerpt, normalised};

/// The keys of the fields that hold the operands' values.
const SOURCES: [&str; 4] = ["a", "b", "c", "d"];

/// Each instruction and form comes with sample operands that show what it does.
const SAMPLED: &[&str] = &[Index::SETS, "form"];

/// Returns `None` only after an error.
pub fn declare(fields: &mut Fields, latest: Extension) -> Option<Reference> {
    let search = fields
        .field("search")
        .lens()
        .placeholder(msg!("x86.reference.search-hint"));
    fields.lens.search = search.parsed(Control::List, |text| Ok(normalised(text)));
    let mnemonic = fields.field(Index::SETS).list("paddusb", find);
    let signature = declare_form(fields, mnemonic, latest)?;
    let Signature { operands, form } = signature;
    // A trace on zeros is enough to learn the family, and the types of the operands.
    let shape = |immediate: u8| form.operation.trace(&[[0; 32]; 4], immediate);
    let immediate = fields.when(operands.contains(&Written::Immediate), |fields| {
        let default = samples::immediate(mnemonic, shape(0).family);
        let field = fields.field("immediate").preset_by(SAMPLED);
        field.list(default, |text| whole(text, 0..=255)) as u8
    });
    let name = |place| place_name(&signature, place, immediate);
    let sources = form.sources.map(name).to_vec();
    let values = declare_values(fields, mnemonic, &shape(immediate), &sources);
    let places = (0..operands.len() as u8).map(Place::Operand);
    let written = joined(places.map(name), ", ");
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
    let text = excerpt(text);
    let wanted = normalised(&text);
    let known = || CATALOGUE.iter().map(|(mnemonic, _)| mnemonic.as_str());
    if let Some(found) = known().find(|mnemonic| *mnemonic == wanted) {
        return Ok(found);
    }
    let nearest = known()
        .min_by_key(|mnemonic| strsim::levenshtein(mnemonic, &wanted))
        .unwrap_or_default();
    let message = msg!("x86.reference.unknown", text, nearest);
    Err(Diagnostic::error("bad-value", message))
}

/// The form with the least of these is the default.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    /// The generation that it needs, or the chosen one if that is enough.
    generation: Extension,
    /// XMM registers are the usual ones, where the processor has them.
    uses_mmx: bool,
    lacks_immediate: bool,
}

fn declare_form(fields: &mut Fields, mnemonic: &str, latest: Extension) -> Option<Signature> {
    let signatures = listing::signatures(mnemonic);
    let drawbacks = |Signature { operands, form }: &Signature| Drawbacks {
        generation: form.extension.max(latest),
        uses_mmx: operands.contains(&Written::Mm),
        lacks_immediate: !operands.contains(&Written::Immediate),
    };
    let default = (0..signatures.len()).min_by_key(|&index| drawbacks(&signatures[index]))?;
    let choices = signatures.iter().map(form_choice).collect();
    let spelling = |text: &str| normalised(text).replace(' ', "");
    let field = fields.field("form").preset_by(&[Index::SETS, "generation"]);
    let signature = signatures[field.select(choices, default, spelling)];
    if signature.form.extension > latest {
        // The instruction is to blame if even its oldest form is too new.
        let all_too_new = signatures[default].form.extension > latest;
        let key = if all_too_new { Index::SETS } else { "form" };
        let needed = listing::title(signature.form.extension);
        let chosen = listing::title(latest);
        let message = msg!("x86.reference.too-new", mnemonic, needed, chosen);
        fields.reject(key, Diagnostic::error("needs-extension", message));
    }
    Some(signature)
}

fn form_choice(signature: &Signature) -> Choice {
    let kinds = signature
        .operands
        .iter()
        .map(|operand| operand.manual_name());
    let label = joined(kinds, ", ");
    Choice {
        value: label.replace(' ', ""),
        label: Msg::plain(label),
    }
}

fn declare_values(
    fields: &mut Fields,
    mnemonic: &str,
    shape: &Trace,
    names: &[String],
) -> [Vector; 4] {
    std::array::from_fn(|index| {
        let key = SOURCES[index];
        let Some(&Lanes { lane, count, .. }) = shape.sources.get(index) else {
            // The field is still declared, so that a link may mention it.
            return fields.when(false, |fields| {
                fields.field(key).parsed(Control::List, |_| Ok([0; 32]))
            });
        };
        let label = Msg::within("x86.field", key)
            .with("name", &*names[index])
            .with("count", count)
            .with("kind", lane.name());
        let sample = samples::source(mnemonic, shape, index);
        fields
            .field(key)
            .label(label)
            .preset_by(SAMPLED)
            .follows(&["instruction", "form", "generation", "immediate"])
            .list(&sample, |text| values::parse(text, lane, count))
    })
}

fn place_name(signature: &Signature, place: Place, immediate: u8) -> String {
    let name = match place {
        // A blend's mask may be written out, but it is always this register.
        Place::Operand(2) if signature.form.sources.contains(&Place::Xmm0) => "xmm0",
        Place::Operand(index) => {
            let index = usize::from(index);
            return operand_name(signature.operands[index], index, immediate);
        }
        Place::Xmm0 => "xmm0",
        Place::Eax => "eax",
        Place::Ecx => "ecx",
        Place::Edx => "edx",
        Place::Nowhere => "",
    };
    name.to_owned()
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
