//! Expands MARS's `.eqv` and `.macro`. An expansion is reported at the line that calls for it.

use lockstep_asm::{Budget, Line, Parsed, Place, Substitutions, Token, without_labels};
use lockstep_protocol::{Diagnostic, msg};
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_DEPTH: usize = 16;
const MAX_TOKENS: usize = 2_000_000;

/// Macros of one name may have different numbers of parameters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Signature<'a> {
    name: &'a str,
    parameters: usize,
}

struct Macro<'a> {
    parameters: Vec<Token<'a>>,
    body: Vec<Line<'a>>,
}

struct Call<'a> {
    called: Rc<Macro<'a>>,
    name: Token<'a>,
    arguments: Vec<Vec<Token<'a>>>,
}

struct Expander<'a> {
    equivalents: Substitutions<'a>,
    macros: BTreeMap<Signature<'a>, Rc<Macro<'a>>>,
    budget: Budget,
    /// The number of calls so far. Each call's number is the scope of its labels.
    calls: u32,
    output: Vec<Line<'a>>,
}

pub fn expand(lines: Vec<Line<'_>>) -> Parsed<Vec<Line<'_>>> {
    let mut expander = Expander {
        equivalents: Substitutions::default(),
        macros: BTreeMap::new(),
        budget: Budget::new(MAX_TOKENS),
        calls: 0,
        output: Vec::new(),
    };
    let mut lines = lines.into_iter();
    while let Some(line) = lines.next() {
        if line.ahead(0) == ".MACRO" {
            expander.define_macro(line, &mut lines)?;
        } else {
            expander.line(line, 0)?;
        }
    }
    Ok(expander.output)
}

/// Splits a list of arguments, with or without brackets and commas. Each argument is one token, or
/// a sign and a number.
fn arguments<'a>(tokens: &[Token<'a>]) -> Vec<Vec<Token<'a>>> {
    let words: Vec<Token> = tokens
        .iter()
        .filter(|token| !token.is_one_of(&["(", ")", ","]))
        .cloned()
        .collect();
    let arguments = words.split_inclusive(|token| token.text != "-");
    arguments.map(<[Token]>::to_vec).collect()
}

fn too_much(place: Place) -> Diagnostic {
    let problem = msg!(
        "vector.error.expansion",
        tokens = MAX_TOKENS,
        depth = MAX_DEPTH
    );
    place.fault("limit", problem)
}

impl<'a> Expander<'a> {
    /// Defines the macro that `head` starts, and takes its body from the `following` lines.
    fn define_macro(
        &mut self,
        mut head: Line<'a>,
        following: &mut impl Iterator<Item = Line<'a>>,
    ) -> Parsed<()> {
        let directive = head.take()?;
        let name = head.name()?;
        let mut body = Vec::new();
        loop {
            match following.next() {
                Some(line) if line.ahead(0) == ".END_MACRO" => break,
                Some(line) => body.push(line),
                None => return Err(directive.place.error(msg!("vector.error.macro"))),
            }
        }
        let parameters = arguments(head.unread()).concat();
        let signature = Signature {
            name: name.text,
            parameters: parameters.len(),
        };
        self.macros
            .insert(signature, Rc::new(Macro { parameters, body }));
        Ok(())
    }

    /// Expands a line that lies within `depth` calls.
    fn line(&mut self, mut line: Line<'a>, depth: usize) -> Parsed<()> {
        line.tokens = self.with_equivalents(&line)?;
        if line.eat(".EQV") {
            let name = line.name()?;
            line.eat(",");
            self.equivalents.define(name.text, line.unread());
            return Ok(());
        }
        let statement = without_labels(&line.tokens);
        let Some(call) = self.call(statement) else {
            self.output.push(line);
            return Ok(());
        };
        if depth == MAX_DEPTH {
            return Err(too_much(call.name.place));
        }
        let labels = &line.tokens[..line.tokens.len() - statement.len()];
        if !labels.is_empty() {
            self.output.push(line.with_tokens(labels.to_vec()));
        }
        self.calls += 1;
        let scope = self.calls;
        for inner in &call.called.body {
            // The lab lists each line under the call's text, and each token is sought among the
            // parameters. Both are work.
            let searches = inner.tokens.len() * call.arguments.len();
            self.budget.spend_on_bytes(line.bytes() + searches);
            let tokens = self.with_arguments(inner, &call, scope)?;
            self.line(line.with_tokens(tokens), depth + 1)?;
        }
        Ok(())
    }

    fn call(&self, statement: &[Token<'a>]) -> Option<Call<'a>> {
        let (name, rest) = statement.split_first()?;
        let arguments = arguments(rest);
        let called = self.macros.get(&Signature {
            name: name.text,
            parameters: arguments.len(),
        })?;
        Some(Call {
            called: called.clone(),
            name: name.clone(),
            arguments,
        })
    }

    /// The tokens of a line, with every name that `.eqv` has defined replaced.
    fn with_equivalents(&mut self, line: &Line<'a>) -> Parsed<Vec<Token<'a>>> {
        let mut tokens = Vec::new();
        for (index, token) in line.tokens.iter().enumerate() {
            let is_defined_here = index == 1 && line.ahead(0) == ".EQV";
            if !is_defined_here && let Some(meaning) = self.equivalents.expand(token.text, token) {
                self.spend(&meaning, token.place)?;
                tokens.extend(meaning);
            } else {
                tokens.push(token.clone());
            }
        }
        Ok(tokens)
    }

    /// The tokens of a line of a macro's body, with the call's arguments for its parameters.
    fn with_arguments(
        &mut self,
        inner: &Line<'a>,
        call: &Call<'a>,
        scope: u32,
    ) -> Parsed<Vec<Token<'a>>> {
        let mut tokens = Vec::new();
        for token in &inner.tokens {
            let own = [Token {
                scope,
                ..token.clone()
            }];
            let mut parameters = call.called.parameters.iter();
            let parts = match parameters.position(|parameter| parameter.text == token.text) {
                Some(index) => &call.arguments[index][..],
                None => &own,
            };
            self.spend(parts, call.name.place)?;
            tokens.extend(parts.iter().map(|part| part.in_place_of(&call.name)));
        }
        Ok(tokens)
    }

    fn spend(&mut self, tokens: &[Token], place: Place) -> Parsed<()> {
        self.budget.spend_on_tokens(tokens);
        if self.budget.is_exceeded() {
            return Err(too_much(place));
        }
        Ok(())
    }
}
