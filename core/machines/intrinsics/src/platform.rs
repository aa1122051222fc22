//! `<immintrin.h>`, written for one program: it declares only the intrinsics that the program names.

use super::intrinsic::Intrinsic;
use super::table::{self, Entry};
use lockstep_cc::{Platform, Pos, Problem};
use lockstep_protocol::{Named, msg};
use lockstep_simd::Extension;
use std::cell::RefCell;
use std::collections::BTreeMap;

const TYPES: &str = include_str!("../library/vectors.h");
const MACROS: &str = include_str!("../library/vector-macros.h");
const HEADERS: [&str; 12] = [
    "mmintrin.h",
    "xmmintrin.h",
    "emmintrin.h",
    "pmmintrin.h",
    "tmmintrin.h",
    "smmintrin.h",
    "nmmintrin.h",
    "immintrin.h",
    "x86intrin.h",
    "intrin.h",
    "mm_malloc.h",
    "stdalign.h",
];
/// GCC's operators on vectors: the symbol, the stem, and the suffixes that it has.
const OPERATORS: [(&str, &str, &str); 7] = [
    ("+", "add", "ps pd epi64"),
    ("-", "sub", "ps pd epi64"),
    ("*", "mul", "ps pd"),
    ("/", "div", "ps pd"),
    ("&", "and", "si128 si256"),
    ("|", "or", "si128 si256"),
    ("^", "xor", "si128 si256"),
];

pub struct X86 {
    generation: Extension,
    declared: RefCell<Vec<Intrinsic>>,
}

/// The intrinsics of one program, in the order of their declarations.
pub struct Declared {
    first_line: usize,
    intrinsics: Vec<Intrinsic>,
}

impl Declared {
    /// Operators share their names, so an intrinsic is known by the line that declares it.
    pub(super) fn index_at(&self, pos: Pos) -> Option<usize> {
        (pos.line as usize)
            .checked_sub(self.first_line)
            .filter(|&index| index < self.intrinsics.len())
    }
}

impl std::ops::Index<usize> for Declared {
    type Output = Intrinsic;

    fn index(&self, index: usize) -> &Intrinsic {
        &self.intrinsics[index]
    }
}

impl X86 {
    pub fn new(generation: Extension) -> Self {
        Self {
            generation,
            declared: RefCell::default(),
        }
    }

    pub fn into_declared(self) -> Declared {
        Declared {
            first_line: TYPES.lines().count() + 1,
            intrinsics: self.declared.into_inner(),
        }
    }

    fn operators(&self, entries: &BTreeMap<String, Entry>) -> Vec<Intrinsic> {
        let mut operators = Vec::new();
        for (symbol, stem, suffixes) in OPERATORS {
            for name in suffixes
                .split(' ')
                .flat_map(|suffix| ["_mm", "_mm256"].map(|prefix| [prefix, stem, suffix].join("_")))
            {
                let known = entries
                    .get(&name)
                    .and_then(Intrinsic::of)
                    .filter(|known| known.extension <= self.generation);
                operators.extend(known.map(|known| Intrinsic {
                    name: ["operator", symbol].concat(),
                    ..known
                }));
            }
        }
        operators
    }
}

impl Platform for X86 {
    fn macros(&self) -> String {
        let had = Extension::ALL
            .iter()
            .filter(|extension| **extension <= self.generation);
        let define = |extension: &Extension| {
            format!(
                "#define __{}__ 1\n",
                extension.name().to_ascii_uppercase().replace('.', "_")
            )
        };
        had.map(define).collect::<String>() + MACROS
    }

    fn has_header(&self, path: &str) -> bool {
        HEADERS.contains(&path)
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        let mut entries = BTreeMap::new();
        table::entries()
            .into_iter()
            .for_each(|entry| _ = entries.insert(entry.name(), entry));
        let (mut declared, mut refused) = (self.operators(&entries), Vec::new());
        for (name, pos) in tokens.filter(|(name, _)| name.starts_with("_mm")) {
            let Some(intrinsic) = entries.remove(name).as_ref().and_then(Intrinsic::of) else {
                continue;
            };
            if intrinsic.extension > self.generation {
                let [needs, has] = [intrinsic.extension, self.generation]
                    .map(|extension| extension.name().to_ascii_uppercase());
                refused.push(Problem {
                    code: "compile",
                    pos,
                    message: msg!("intrinsics.error.generation", name, needs, has),
                });
            }
            declared.push(intrinsic);
        }
        let text = declared.iter().fold(TYPES.to_owned(), |text, intrinsic| {
            text + &intrinsic.declaration()
        });
        *self.declared.borrow_mut() = declared;
        if refused.is_empty() {
            Ok(text)
        } else {
            Err(refused)
        }
    }
}
