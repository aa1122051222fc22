//! `#pragma` and `_Pragma`. A compiler must pass over those that it does not know, but a misspelt
//! one deserves a warning.

use super::Preprocessor;
use super::macros::Macro;
use crate::lexer::{self, Kind, Name, Token};
use crate::library::among;
use crate::openmp;
use crate::problems::{Failed, Fallible, Pos, Problems};
use crate::spelling::{nearest, suggesting, usual_slips};
use lockstep_protocol::msg;
use std::num::NonZeroU8;
use std::rc::Rc;

/// Hints to other compilers and to editors, which change no program's meaning.
const HINTS: &str = "once unroll nounroll GCC clang STDC ivdep vector novector loop simd optimize \
    intrinsic warning message comment region endregion mark hd_warning_disable diag_suppress \
    diag_default execution_character_set loop_count unroll_and_jam inline noinline forceinline \
    float_control fp_contract";
/// OpenMP's directives, to recognise one whose `omp` has been left out.
const OPENMP: &str =
    "parallel for sections section single master critical atomic barrier task taskwait ordered";

/// What earlier pragmas have set.
#[derive(Default)]
pub struct Pragmas {
    packing: Option<NonZeroU8>,
    pushed_packings: Vec<Option<NonZeroU8>>,
    pushed_macros: Vec<PushedMacro>,
}

struct PushedMacro {
    name: Name,
    definition: Option<Rc<Macro>>,
}

impl Preprocessor<'_> {
    /// Adds expanded tokens to the output, and obeys each `_Pragma("…")` among them.
    pub(super) fn emit(&mut self, tokens: Vec<Token>) -> Fallible<()> {
        self.output.reserve(tokens.len());
        let mut tokens = tokens.into_iter();
        while let Some(mut token) = tokens.next() {
            if !token.is("_Pragma") {
                token.packing = self.pragmas.packing;
                self.output.push(token);
                continue;
            }
            let operand: Vec<Token> = tokens.by_ref().take(3).collect();
            let Some(text) = quoted_operand(&operand) else {
                return Err(self.bad_pragma("_Pragma", token.pos));
            };
            let text = text.replace("\\\"", "\"").replace("\\\\", "\\");
            let mut words = lexer::tokens(&text, token.pos.file);
            for word in &mut words {
                word.pos = token.pos;
                word.span = token.span;
            }
            self.pragma(&words, token.pos)?;
            let directive = std::mem::take(&mut self.pending);
            self.macros
                .expand(directive, &mut self.output, self.problems)?;
        }
        Ok(())
    }

    /// `words` is what follows `#pragma`.
    pub(super) fn pragma(&mut self, words: &[Token], pos: Pos) -> Fallible<()> {
        let [first, rest @ ..] = words else {
            return Ok(());
        };
        match &*first.text {
            "once" if !self.included_once.contains(&pos.file) => self.included_once.push(pos.file),
            "omp" if self.sources.platform.has_openmp() => {
                let end = rest.last().unwrap_or(first).pos;
                self.pending
                    .push(Token::new(Kind::Punctuation, openmp::START, pos));
                self.pending.extend_from_slice(rest);
                self.pending
                    .push(Token::new(Kind::Punctuation, openmp::END, end));
            }
            name @ ("pack" | "push_macro" | "pop_macro") => {
                self.flush()?;
                let obeyed = match name {
                    "pack" => self.pragmas.pack(rest),
                    _ => self.stack_macro(name == "push_macro", rest),
                };
                obeyed.ok_or_else(|| self.bad_pragma(&["#pragma ", name].concat(), pos))?;
            }
            _ => pass_over(first, pos, self.problems),
        }
        Ok(())
    }

    fn bad_pragma(&mut self, name: &str, pos: Pos) -> Failed {
        self.problems.syntax(pos, msg!("cc.bad-pragma", name))
    }

    fn stack_macro(&mut self, is_push: bool, operand: &[Token]) -> Option<()> {
        let name: Name = quoted_operand(operand)?.into();
        let stack = &mut self.pragmas.pushed_macros;
        let defined = &mut self.macros.defined;
        if is_push {
            let definition = defined.get(&name).cloned();
            stack.push(PushedMacro { name, definition });
        } else if let Some(latest) = stack.iter().rposition(|pushed| pushed.name == name) {
            match stack.remove(latest).definition {
                Some(definition) => defined.insert(name, definition),
                None => defined.remove(&name),
            };
        }
        Some(())
    }
}

impl Pragmas {
    /// Obeys `()`, `(n)`, `(push)`, `(push, n)` or `(pop)`.
    fn pack(&mut self, operand: &[Token]) -> Option<()> {
        let words: Vec<&str> = operand.iter().map(|word| &*word.text).collect();
        let words = words.strip_suffix(&[";"]).unwrap_or(&words);
        if words.get(1) == Some(&"push") {
            self.pushed_packings.push(self.packing);
        }
        match words {
            ["(", "push", ")"] => {}
            ["(", "pop", ")"] => self.packing = self.pushed_packings.pop().flatten(),
            ["(", ")"] => self.packing = None,
            ["(", size, ")"] | ["(", "push", ",", size, ")"] if among("0 1 2 4 8 16", size) => {
                self.packing = size.parse().ok()
            }
            _ => return None,
        }
        Some(())
    }
}

/// Returns the text in `("text")`.
fn quoted_operand(tokens: &[Token]) -> Option<&str> {
    match tokens {
        [open, text, close] if open.is("(") && close.is(")") => {
            text.text.strip_prefix('"')?.strip_suffix('"')
        }
        _ => None,
    }
}

fn pass_over(first: &Token, pos: Pos, problems: &mut Problems) {
    if first.is("omp") {
        return problems.warn("unknown-pragma", pos, msg!("cc.omp.elsewhere"));
    }
    if among(HINTS, &first.text) || first.text.starts_with("nv_") {
        return;
    }
    let problem = msg!("cc.unknown-pragma", name = &*first.text);
    let meant = meant_by(&first.text).map(|meant| ["#pragma ", &meant].concat());
    problems.warn("unknown-pragma", pos, suggesting(problem, meant.as_deref()));
}

fn meant_by(word: &str) -> Option<String> {
    let lower = word.to_ascii_lowercase();
    let directive = lower
        .strip_prefix("omp")
        .unwrap_or(&lower)
        .trim_start_matches('_');
    if among(OPENMP, directive) {
        return Some(["omp ", directive].concat());
    }
    if lower == "openmp" {
        return Some("omp".to_owned());
    }
    let mut known = std::iter::once("omp").chain(HINTS.split(' '));
    nearest(word, &mut known, usual_slips(word).max(1)).map(str::to_owned)
}
