//! MARS's `.eqv` and `.macro`. What a macro expands to is reported at the line that calls it.

use lockstep_asm::{Line, Parsed, Place, Token};
use lockstep_protocol::{Diagnostic, msg};
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_DEPTH: usize = 16;
const MAX_TOKENS: usize = 2_000_000;
/// A long token counts again for each so many bytes.
const TOKEN_BYTES: usize = 16;

struct Macro<'a> {
    parameters: Vec<Token<'a>>,
    body: Vec<Line<'a>>,
}

#[derive(Default)]
struct Expander<'a> {
    equivalents: BTreeMap<&'a str, Rc<[Token<'a>]>>,
    /// By name and number of parameters.
    macros: BTreeMap<(&'a str, usize), Rc<Macro<'a>>>,
    lines: Vec<Line<'a>>,
    expansions: u32,
    tokens: usize,
}

pub fn expand(lines: Vec<Line<'_>>) -> Parsed<Vec<Line<'_>>> {
    let (mut expander, mut lines) = (Expander::default(), lines.into_iter());
    while let Some(mut line) = lines.next() {
        let place = line.place();
        if line.eat(".MACRO") {
            let (name, mut closed) = (line.name()?, false);
            let open = |line: &Line| {
                !std::mem::replace(&mut closed, line.ahead(0) == ".END_MACRO") && !closed
            };
            let body = lines.by_ref().take_while(open).collect();
            if !closed {
                return Err(place.error(msg!("vector.error.macro")));
            }
            let parameters: Vec<Token> = arguments(&line.tokens[line.at..]).concat();
            expander.macros.insert(
                (name.text, parameters.len()),
                Rc::new(Macro { parameters, body }),
            );
        } else {
            expander.line(line, 0)?;
        }
    }
    Ok(expander.lines)
}

/// With or without brackets and commas. Each is one token, or a sign and a number.
fn arguments<'a>(tokens: &[Token<'a>]) -> Vec<Vec<Token<'a>>> {
    let words: Vec<&Token> = tokens
        .iter()
        .filter(|token| !["(", ")", ","].contains(&token.text))
        .collect();
    words
        .split_inclusive(|token| token.text != "-")
        .map(|argument| argument.iter().copied().cloned().collect())
        .collect()
}

fn too_much(place: Place) -> Diagnostic {
    place.fault(
        "limit",
        msg!(
            "vector.error.expansion",
            tokens = MAX_TOKENS,
            depth = MAX_DEPTH
        ),
    )
}

impl<'a> Expander<'a> {
    fn spend(&mut self, tokens: usize, place: Place) -> Parsed<()> {
        self.tokens += tokens;
        if self.tokens > MAX_TOKENS {
            Err(too_much(place))
        } else {
            Ok(())
        }
    }

    /// Appends copies of `parts`, as if they were written at `place`.
    fn copy(&mut self, parts: &[Token<'a>], place: Place, to: &mut Vec<Token<'a>>) -> Parsed<()> {
        for part in parts {
            self.spend(1 + part.text.len() / TOKEN_BYTES, place)?;
            to.push(Token {
                place,
                ..part.clone()
            });
        }
        Ok(())
    }

    fn line(&mut self, mut line: Line<'a>, depth: usize) -> Parsed<()> {
        let (defines, mut tokens) = (line.ahead(0) == ".EQV", Vec::new());
        for (index, token) in line.tokens.iter().enumerate() {
            match self
                .equivalents
                .get(token.text)
                .filter(|_| !(defines && index == 1))
                .cloned()
            {
                Some(meaning) => self.copy(&meaning, token.place, &mut tokens)?,
                None => tokens.push(token.clone()),
            }
        }
        line.tokens = tokens;
        if line.eat(".EQV") {
            let name = line.name()?;
            line.eat(",");
            self.equivalents
                .insert(name.text, line.tokens[line.at..].into());
            return Ok(());
        }
        let call = 2
            * (0..)
                .take_while(|&label| line.ahead(2 * label + 1) == ":")
                .count();
        let arguments = arguments(line.tokens.get(call + 1..).unwrap_or_default());
        let Some(found) = line
            .tokens
            .get(call)
            .and_then(|name| self.macros.get(&(name.text, arguments.len())))
            .cloned()
        else {
            self.lines.push(line);
            return Ok(());
        };
        self.expansions += 1;
        let (place, scope) = (line.tokens[call].place, self.expansions);
        if depth == MAX_DEPTH {
            return Err(too_much(place));
        }
        self.lines
            .extend((call > 0).then(|| line.with_tokens(line.tokens[..call].to_vec())));
        for inner in &found.body {
            // Each line is listed under the text of the call, and each token is looked for among the parameters.
            self.spend(
                (line.bytes() + inner.tokens.len() * arguments.len()) / TOKEN_BYTES,
                place,
            )?;
            let mut tokens = Vec::new();
            for token in &inner.tokens {
                let own = [Token {
                    scope,
                    ..token.clone()
                }];
                let parameter = found
                    .parameters
                    .iter()
                    .position(|parameter| parameter.text == token.text);
                self.copy(
                    parameter.map_or(&own, |index| &arguments[index]),
                    place,
                    &mut tokens,
                )?;
            }
            self.line(line.with_tokens(tokens), depth + 1)?;
        }
        Ok(())
    }
}
