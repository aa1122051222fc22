//! A digest of the CPU's answers for each mnemonic, so that any host can check the table.

use crate::cases::Pools;
use crate::entry::{self, Outcome};
use std::collections::BTreeMap;

pub const SEED: u64 = 1;
pub const PATH: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/instructions/recorded.txt"
);

#[derive(Default)]
pub struct Digests<'a>(BTreeMap<&'a str, u64>);

impl<'a> Digests<'a> {
    pub fn add(&mut self, mnemonic: &'a str, outcome: &Outcome) {
        let digest = self.0.entry(mnemonic).or_insert(1);
        let words = outcome
            .target
            .as_chunks()
            .0
            .iter()
            .map(|&word| u64::from_le_bytes(word));
        for word in words.chain([outcome.flags.into()]) {
            *digest = (*digest ^ word)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(29);
        }
    }

    pub fn text(&self) -> String {
        self.0
            .iter()
            .map(|(mnemonic, digest)| format!("{mnemonic} {:08x}\n", *digest as u32))
            .collect()
    }
}

#[test]
fn every_form_does_what_a_cpu_once_did() {
    let entries = entry::all();
    let pools = Pools::new(&entries, SEED);
    let mut digests = Digests::default();
    for (number, entry) in entries.iter().enumerate() {
        for (case, immediate) in pools.of(number) {
            digests.add(&entry.mnemonic, &entry.run(case, immediate));
        }
    }
    let ours = digests.text();
    let recorded = std::fs::read_to_string(PATH).unwrap();
    let differing: Vec<&str> = ours
        .lines()
        .filter(|line| !recorded.lines().any(|other| other == *line))
        .collect();
    assert!(differing.is_empty(), "{differing:?}");
    assert_eq!(
        ours.lines().count(),
        recorded.lines().count(),
        "a mnemonic has gone"
    );
}
