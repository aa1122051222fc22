//! Every instruction with its forms, and the panel that lists them by generation.

use lockstep_lab::lens::Lens;
use lockstep_protocol::simd::{Generation, Index, Picture};
use lockstep_protocol::{Msg, Named, Panel, Width, msg};
use lockstep_simd::{Extension, FAMILIES, Form, Written, catalogue, resolve};
use std::sync::LazyLock;

pub static CATALOGUE: LazyLock<Vec<(String, Vec<Vec<Written>>)>> = LazyLock::new(catalogue);

/// For each mnemonic, the first extension to have it and the index of its family.
static BEGINNINGS: LazyLock<Vec<(&str, Extension, u8)>> = LazyLock::new(|| {
    let beginning = |(mnemonic, _): &'static (String, _)| {
        let (_, form) = forms(mnemonic)
            .into_iter()
            .min_by_key(|(_, form)| form.extension)?;
        let family = form.operation.trace(&[[0; 32]; 4], 0).family;
        Some((
            mnemonic.as_str(),
            form.extension,
            FAMILIES.iter().position(|known| *known == family)? as u8,
        ))
    };
    CATALOGUE.iter().filter_map(beginning).collect()
});

pub fn forms(mnemonic: &str) -> Vec<(&'static [Written], Form)> {
    let shapes = CATALOGUE
        .iter()
        .find(|(known, _)| known == mnemonic)
        .into_iter()
        .flat_map(|(_, shapes)| shapes);
    shapes
        .filter_map(|operands| Some((&operands[..], resolve(mnemonic, operands).ok()?)))
        .collect()
}

pub fn title(extension: Extension) -> String {
    extension.name().to_ascii_uppercase()
}

pub fn panel(chosen: &str, latest: Extension, lens: &Lens) -> Panel {
    let generation = |&extension: &Extension| Generation {
        name: title(extension),
        available: extension <= latest,
        instructions: BEGINNINGS
            .iter()
            .filter(|(_, first, _)| *first == extension)
            .map(|&(mnemonic, _, family)| (mnemonic.to_owned(), family))
            .collect(),
    };
    let index = Index {
        generations: Extension::ALL.iter().map(generation).collect(),
        families: FAMILIES
            .iter()
            .map(|&family| (family.to_owned(), Msg::within("x86.family", family)))
            .collect(),
        search: lens.search.clone(),
        chosen: chosen.to_owned(),
    };
    Panel::new(
        "instructions",
        msg!("x86.reference.list"),
        Width::Third,
        Picture::Index(index).into(),
    )
}
