//! What the compiler needs to know to act as gcc does for one generation of x86.

use lockstep_cc::{Header, Platform, Pos, Problem};
use lockstep_immintrin::Immintrin;
use lockstep_simd::Extension;
use lockstep_threads::Multicore;

pub struct X86 {
    vectors: Immintrin,
}

impl X86 {
    /// `generation` is the latest extension that the processor has.
    pub fn new(generation: Extension) -> Self {
        let vectors = Immintrin { generation };
        Self { vectors }
    }

    /// The names for the editor to complete, as [`lockstep_cc::builtins`] lists them.
    pub fn builtins() -> String {
        let newest = Self::new(Immintrin::NEWEST.generation);
        lockstep_cc::builtins(&newest) + &Immintrin::builtins()
    }
}

impl Platform for X86 {
    /// In this lab, a program has `<immintrin.h>` without including it.
    fn macros(&self) -> String {
        let header = Immintrin::header("immintrin.h").unwrap_or_default();
        self.vectors.macros() + header.macros + Multicore::MACROS
    }

    fn optional_header(&self, path: &str) -> Option<Header> {
        Multicore.optional_header(path)
    }

    fn has_openmp(&self) -> bool {
        true
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        let tokens: Vec<_> = tokens.collect();
        Ok(self.vectors.declarations(&tokens)? + &Multicore::library_within(&tokens))
    }
}
