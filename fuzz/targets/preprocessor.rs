#![no_main]

use lockstep_cc::{Platform, Pos, Problem, Sources, compile};

/// Has no library, so compiling ends with the preprocessor.
struct Bare;

impl Platform for Bare {
    fn macros(&self) -> String {
        String::new()
    }

    fn has_openmp(&self) -> bool {
        true
    }

    fn library(&self, _: &mut dyn Iterator<Item = (&str, Pos)>) -> Result<String, Vec<Problem>> {
        Err(Vec::new())
    }
}

// The text may include itself.
libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(compile(&Sources {
        files: &[("main.c", text), ("self.h", text)],
        driven: false,
        language: None,
        platform: &Bare,
    }));
});
