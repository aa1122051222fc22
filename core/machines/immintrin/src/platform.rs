//! `<immintrin.h>`, written for one program: it declares only the intrinsics that the program
//! names.

use super::intrinsic::Intrinsic;
use super::table::{self, Entry};
use lockstep_cc::{Platform, Pos, Problem};
use lockstep_protocol::{Named, msg};
use lockstep_simd::Extension;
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
/// GCC's operators on vectors, each with the stem and the suffixes of the intrinsics that it stands
/// for.
const OPERATORS: [(&str, &str, &[&str]); 7] = [
    ("+", "add", &["ps", "pd", "epi64"]),
    ("-", "sub", &["ps", "pd", "epi64"]),
    ("*", "mul", &["ps", "pd"]),
    ("/", "div", &["ps", "pd"]),
    ("&", "and", &["si128", "si256"]),
    ("|", "or", &["si128", "si256"]),
    ("^", "xor", &["si128", "si256"]),
];

pub struct X86 {
    /// The latest extension that the processor has.
    generation: Extension,
}

impl X86 {
    pub fn new(generation: Extension) -> Self {
        Self { generation }
    }

    /// The names for the editor to complete, as [`lockstep_cc::builtins`] lists them.
    pub fn builtins() -> String {
        let newest = Extension::ALL[Extension::ALL.len() - 1];
        let mut text = lockstep_cc::builtins(&Self::new(newest));
        for (name, entry) in table::by_name() {
            if let Some(intrinsic) = Intrinsic::of(&entry) {
                let parameters: Vec<String> = intrinsic
                    .parameters
                    .iter()
                    .map(|kind| kind.spelled())
                    .collect();
                let result = intrinsic.result.spelled();
                text += &format!("{name}\t{result} {name}({})\n", parameters.join(", "));
            }
        }
        text
    }

    /// Declares the operators whose instructions this processor has.
    fn declare_operators(&self, entries: &BTreeMap<String, Entry>) -> String {
        let mut declarations = String::new();
        for (symbol, stem, suffixes) in OPERATORS {
            for suffix in suffixes {
                for prefix in ["_mm", "_mm256"] {
                    if let Some(entry) = entries.get(&format!("{prefix}_{stem}_{suffix}"))
                        && let Some(intrinsic) = Intrinsic::of(entry)
                        && intrinsic.extension <= self.generation
                    {
                        declarations += &intrinsic.declaration(&format!("operator{symbol}"));
                    }
                }
            }
        }
        declarations
    }

    fn refusal(&self, intrinsic: &Intrinsic, pos: Pos) -> Problem {
        let name = intrinsic.name.as_str();
        let needs = intrinsic.extension.name().to_ascii_uppercase();
        let has = self.generation.name().to_ascii_uppercase();
        Problem {
            code: "compile",
            pos,
            message: msg!("intrinsics.error.generation", name, needs, has),
        }
    }
}

impl Platform for X86 {
    fn macros(&self) -> String {
        let mut macros = String::new();
        for extension in Extension::ALL {
            if *extension <= self.generation {
                let name = extension.name().to_ascii_uppercase().replace('.', "_");
                macros += &format!("#define __{name}__ 1\n");
            }
        }
        macros + MACROS
    }

    fn has_header(&self, path: &str) -> bool {
        HEADERS.contains(&path)
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        let mut undeclared = table::by_name();
        let mut source = TYPES.to_owned() + &self.declare_operators(&undeclared);
        let mut refused = Vec::new();
        for (name, pos) in tokens.filter(|(name, _)| name.starts_with("_mm")) {
            let Some(intrinsic) = undeclared.remove(name).as_ref().and_then(Intrinsic::of) else {
                continue;
            };
            if intrinsic.extension > self.generation {
                refused.push(self.refusal(&intrinsic, pos));
            }
            source += &intrinsic.declaration(name);
        }
        if refused.is_empty() {
            Ok(source)
        } else {
            Err(refused)
        }
    }
}
