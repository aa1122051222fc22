//! Takes each unit through the stages of the compiler, and links them.

use crate::preprocess::{self, Reading};
use crate::problems::{Failed, Fallible, Pos, Problem, Problems, Span};
use crate::tree::{self, Pass};
use crate::units::{Survey, Unit};
use crate::{Language, Sources, codegen, ir, parse, sema};
use lockstep_protocol::msg;
use std::cmp::Reverse;
use std::collections::BTreeMap;

type Outcome = Result<ir::Program, Vec<Problem>>;

/// A program whose language is not given is C, if it has no mark of C++ and compiles as C.
pub fn translate(sources: &Sources) -> Outcome {
    let mut survey = Survey::new(sources);
    let units = survey.units();
    let attempt = |language| Translation::new(sources, language).run(&units);
    if let Some(language) = sources.language.or(units[0].language) {
        return attempt(language);
    }
    if preprocess::is_cuda(sources.platform) || survey.is_plainly_cpp() {
        return attempt(Language::Cpp);
    }
    let as_c = match attempt(Language::C) {
        Err(errors) if errors.iter().all(|error| error.code != "limit") => errors,
        Ok(mut program) if program.warnings.iter().any(is_doubt) => {
            if attempt(Language::Cpp).is_err() {
                program.warnings.retain(|warning| !is_doubt(warning));
            }
            return Ok(program);
        }
        outcome => return outcome,
    };
    // C++ would only hide a clash with another file, by giving this one's functions other symbols.
    let is_elsewhere = |error: &Problem| units[1..].iter().any(|unit| unit.file == error.pos.file);
    match attempt(Language::Cpp) {
        Ok(program) if !as_c.iter().any(is_elsewhere) => Ok(program),
        Err(as_cpp) if likelihood(&as_cpp) > likelihood(&as_c) => Err(as_cpp),
        _ => Err(as_c),
    }
}

/// Whether a warning says that C++ would read something differently.
fn is_doubt(warning: &Problem) -> bool {
    warning.code == "c-or-cpp"
}

/// The likelier language is the one in which the program gets further, or else has fewer errors.
fn likelihood(errors: &[Problem]) -> impl Ord {
    (errors.first().map(|first| first.pos), Reverse(errors.len()))
}

struct Translation<'a> {
    sources: &'a Sources<'a>,
    /// That of the first file.
    language: Language,
    problems: Problems,
    analyzed: Vec<tree::Unit>,
    spans: BTreeMap<Pos, Span>,
}

impl<'a> Translation<'a> {
    fn new(sources: &'a Sources<'a>, language: Language) -> Self {
        Self {
            sources,
            language,
            problems: Problems::default(),
            analyzed: Vec::new(),
            spans: BTreeMap::new(),
        }
    }

    fn run(mut self, units: &[Unit]) -> Outcome {
        let mut is_complete = true;
        for unit in units {
            is_complete &= !self.problems.is_full() && self.unit(unit, units.len() == 1).is_ok();
        }
        self.refuse_several_mains();
        if !is_complete || self.problems.count() > 0 {
            return Err(self.problems.sorted());
        }
        let mut program = codegen::generate(&self.analyzed, &mut self.problems);
        if self.problems.count() > 0 {
            return Err(self.problems.sorted());
        }
        program.language = self.language;
        program.spans = self.spans;
        program.warnings = self.problems.warnings;
        Ok(program)
    }

    /// A stage that recovers from an error still returns its result, so that later ones can report
    /// theirs.
    fn unit(&mut self, unit: &Unit, is_only_unit: bool) -> Fallible<()> {
        let mut reading = Reading {
            file: unit.file,
            language: unit.language.unwrap_or(self.language),
            is_driven: unit.has_program && self.sources.driven,
            is_for_device: false,
        };
        let mut tokens = preprocess::preprocess(self.sources, reading, &mut self.problems)?;
        let passes: &[Pass] = if tokens.asks_for_side {
            &[Pass::Host, Pass::Device]
        } else {
            &[Pass::Only]
        };
        for &pass in passes {
            let (mut parsed, library) = parse::parse(tokens, reading.language, &mut self.problems)?;
            let options = sema::Options {
                language: reading.language,
                is_language_guessed: unit.language.or(self.sources.language).is_none(),
                file: unit.file,
                pass,
                is_alone: is_only_unit && pass == Pass::Only,
            };
            let analyzed = sema::analyze(&parsed, library, options, &mut self.problems);
            self.analyzed.push(analyzed);
            self.spans.append(&mut parsed.spans);
            if self.problems.count() > 0 {
                return Err(Failed);
            }
            if pass != Pass::Host {
                break;
            }
            reading.is_for_device = true;
            tokens = preprocess::preprocess(self.sources, reading, &mut self.problems)?;
        }
        Ok(())
    }

    fn refuse_several_mains(&mut self) {
        let mut names = Vec::new();
        let mut last = Pos::default();
        for unit in &self.analyzed {
            if let Some(main) = unit.main
                && unit.pass != Pass::Device
            {
                names.push(self.sources.files[usize::from(unit.file)].0);
                last = unit.functions[main.0].pos;
            }
        }
        if names.len() > 1 {
            let message = msg!("cc.several-mains", files = names.join(", "));
            self.problems.note("compile", last, message);
        }
    }
}
