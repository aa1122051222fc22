//! `<immintrin.h>`, written for one program: it declares only the intrinsics that the program
//! names.

use super::intrinsic::Intrinsic;
use super::{operators, table};
use lockstep_cc::{Header, Pos, Problem};
use lockstep_protocol::{Named, msg};
use lockstep_simd::Extension;

const TYPES: &str = include_str!("../library/vectors.h");
const MACROS: &str = include_str!("../library/vector-macros.h");
const HEADERS: [&str; 11] = [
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
];
/// Whatever the header declares begins with one of these.
const PREFIXES: [&str; 8] = [
    "_mm", "__m64", "__m128", "__m256", "__rdtsc", "_popc", "_clz", "_ffs",
];
/// `_mm_loadr_ps` and `_mm_storer_ps` are macros that call this.
const REVERSE: &str = "_mm_reversed";

/// The part that vectors add to a machine's [`Platform`](lockstep_cc::Platform).
#[derive(Clone, Copy)]
pub struct Immintrin {
    /// The latest extension that the processor has.
    pub generation: Extension,
}

impl Immintrin {
    /// The processor of every lab that has no field to choose one.
    pub const NEWEST: Self = Self {
        generation: Extension::ALL[Extension::ALL.len() - 1],
    };

    /// A line for each intrinsic, as [`lockstep_cc::builtins`] lists functions.
    pub fn builtins() -> String {
        let mut text = String::new();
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

    /// The macros that say which extensions there are, such as `__AVX2__`.
    pub fn macros(self) -> String {
        let mut macros = String::new();
        for extension in Extension::ALL {
            if *extension <= self.generation {
                let name = extension.name().to_ascii_uppercase().replace('.', "_");
                macros += &format!("#define __{name}__ 1\n");
            }
        }
        macros
    }

    pub fn header(path: &str) -> Option<Header> {
        let header = Header {
            macros: MACROS,
            source: "",
        };
        HEADERS.contains(&path).then_some(header)
    }

    /// Like [`Self::declarations`], but a program with no vectors gets nothing.
    pub fn library(self, tokens: &[(&str, Pos)]) -> Result<String, Vec<Problem>> {
        let is_ours = |name: &str| PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        if !tokens.iter().any(|(name, _)| is_ours(name)) {
            return Ok(String::new());
        }
        self.declarations(tokens)
    }

    /// The types, their operators, and the intrinsics that the program names.
    pub fn declarations(self, tokens: &[(&str, Pos)]) -> Result<String, Vec<Problem>> {
        let mut undeclared = table::by_name();
        let (mut functions, mut called) = operators::declare(&undeclared, self.generation);
        if tokens.iter().any(|(name, _)| *name == REVERSE) {
            called.push("_mm_shuffle_ps".to_owned());
            functions += &format!(
                "__m128 {REVERSE}(const __m128& v) {{ return _mm_shuffle_ps(v, v, 27); }}\n"
            );
        }
        let named = tokens.iter().filter(|(name, _)| name.starts_with("_mm"));
        let called = called.iter().map(|name| (name.as_str(), Pos::default()));

        let mut source = TYPES.to_owned();
        let mut refused = Vec::new();
        for (name, pos) in named.copied().chain(called) {
            let Some(intrinsic) = undeclared.remove(name).as_ref().and_then(Intrinsic::of) else {
                continue;
            };
            if intrinsic.extension > self.generation {
                refused.push(self.refusal(&intrinsic, pos));
            }
            source += &intrinsic.declaration(name);
        }
        if refused.is_empty() {
            Ok(source + &functions)
        } else {
            Err(refused)
        }
    }

    fn refusal(self, intrinsic: &Intrinsic, pos: Pos) -> Problem {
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
