//! Macro definitions, and their expansion.

use crate::lexer::{self, Kind, Name, Token};
use crate::problems::{Fallible, Pos, Problems};
use lockstep_protocol::msg;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_EXPANDED_TOKENS: usize = 2_000_000;
const MAX_DEPTH: usize = 200;

pub struct Macro {
    parameters: Option<Vec<Name>>,
    /// The last parameter takes all the remaining arguments.
    variadic: bool,
    body: Vec<Token>,
}

#[derive(Default)]
pub struct Macros {
    pub defined: BTreeMap<Name, Rc<Macro>>,
    /// For `__FILE__`.
    pub file_names: Vec<Name>,
    /// Those being expanded.
    active: Vec<Name>,
    expanded_tokens: usize,
    depth: usize,
}

impl Macros {
    pub fn new(file_names: Vec<Name>) -> Self {
        Self {
            file_names,
            ..Self::default()
        }
    }

    /// `line` is what follows `#define`.
    pub fn define(&mut self, line: &[Token], pos: Pos, problems: &mut Problems) -> Fallible<()> {
        let mut malformed = || problems.syntax(pos, msg!("cc.bad-define"));
        let (name, mut body) = line
            .split_first()
            .filter(|(name, _)| name.kind == Kind::Word)
            .ok_or_else(&mut malformed)?;
        let (mut parameters, mut variadic) = (None, false);
        if body
            .first()
            .is_some_and(|token| token.is("(") && !token.spaced)
        {
            let close = body
                .iter()
                .position(|token| token.is(")"))
                .ok_or_else(&mut malformed)?;
            let mut names = Vec::new();
            for parameter in body[1..close]
                .split(|token| token.is(","))
                .filter(|_| close > 1)
            {
                variadic = parameter.last().is_some_and(|token| token.is("..."));
                names.push(
                    match &parameter[..parameter.len() - usize::from(variadic)] {
                        [] if variadic => "__VA_ARGS__".into(),
                        [word] if word.kind == Kind::Word => word.text.clone(),
                        _ => return Err(malformed()),
                    },
                );
            }
            (parameters, body) = (Some(names), &body[close + 1..]);
        }
        self.defined.insert(
            name.text.clone(),
            Rc::new(Macro {
                parameters,
                variadic,
                body: body.to_vec(),
            }),
        );
        Ok(())
    }

    /// Appends the expansion of `input` to `output`.
    pub fn expand(
        &mut self,
        mut input: Vec<Token>,
        output: &mut Vec<Token>,
        problems: &mut Problems,
    ) -> Fallible<()> {
        input.reverse();
        while let Some(token) = self.next(&mut input) {
            let found =
                (token.kind == Kind::Word && !token.painted).then(|| self.defined.get(&token.text));
            let Some(definition) = found.flatten().cloned() else {
                output.push(self.dynamic(token));
                continue;
            };
            let mut arguments = Vec::new();
            if let Some(parameters) = &definition.parameters {
                if !input
                    .iter()
                    .rev()
                    .find(|next| next.kind != Kind::End)
                    .is_some_and(|next| next.is("("))
                {
                    output.push(token);
                    continue;
                }
                arguments = self.arguments(
                    &token,
                    parameters.len(),
                    definition.variadic,
                    &mut input,
                    problems,
                )?;
            }
            let mut replacement = self.substitute(&definition, &arguments, token.pos, problems)?;
            if let Some(first) = replacement.first_mut() {
                first.spaced = token.spaced;
            }
            self.active.push(token.text.clone());
            input.push(Token {
                kind: Kind::End,
                ..token
            });
            input.extend(replacement.into_iter().rev());
        }
        Ok(())
    }

    fn next(&mut self, input: &mut Vec<Token>) -> Option<Token> {
        loop {
            let mut token = input.pop()?;
            if token.kind != Kind::End {
                token.painted |= token.kind == Kind::Word && self.active.contains(&token.text);
                return Some(token);
            }
            self.active.pop();
        }
    }

    fn dynamic(&self, token: Token) -> Token {
        match (
            &*token.text,
            self.file_names.get(usize::from(token.pos.file)),
        ) {
            ("__LINE__", _) => Token::new(Kind::Number, &token.pos.line.to_string(), token.pos),
            ("__FILE__", Some(name)) => Token::new(Kind::Text, &quoted(name), token.pos),
            _ => token,
        }
    }

    fn arguments(
        &mut self,
        name: &Token,
        wanted: usize,
        variadic: bool,
        input: &mut Vec<Token>,
        problems: &mut Problems,
    ) -> Fallible<Vec<Vec<Token>>> {
        self.next(input);
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let unclosed =
                || problems.syntax(name.pos, msg!("cc.macro-unclosed", name = &*name.text));
            let token = self.next(input).ok_or_else(unclosed)?;
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 && !(variadic && arguments.len() + 1 == wanted) => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(token);
        }
        if wanted > 0 || !argument.is_empty() {
            arguments.push(argument);
        }
        if variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let message = msg!(
                "cc.argument-count",
                name = &*name.text,
                wanted,
                given = arguments.len()
            );
            return Err(problems.syntax(name.pos, message));
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        pos: Pos,
        problems: &mut Problems,
    ) -> Fallible<Vec<Token>> {
        let argument = |token: &Token| {
            Some(
                &arguments[definition
                    .parameters
                    .as_ref()?
                    .iter()
                    .position(|name| *name == token.text)?],
            )
        };
        let mut result: Vec<Token> = Vec::new();
        let mut body = definition.body.iter().peekable();
        // `glued` is whether the last piece left a token for `##` to join to.
        let (mut pasting, mut glued) = (false, false);
        while let Some(token) = body.next() {
            if token.is("##") {
                pasting = true;
                continue;
            }
            let stringized = body
                .next_if(|next| token.is("#") && argument(next).is_some())
                .and_then(argument);
            let mut piece = match (stringized, argument(token)) {
                (Some(tokens), _) => vec![Token::new(Kind::Text, &quoted(&spelling(tokens)), pos)],
                (_, Some(tokens)) if pasting || body.peek().is_some_and(|next| next.is("##")) => {
                    tokens.clone()
                }
                (_, Some(tokens)) => self.expand_argument(tokens.clone(), pos, problems)?,
                _ => vec![Token {
                    pos,
                    from_macro: true,
                    ..token.clone()
                }],
            };
            self.expanded_tokens += piece.len() + 1 + arguments.len() / 16;
            let had_tokens = !piece.is_empty();
            if let Some(first) = piece.first_mut() {
                first.spaced = token.spaced;
            }
            match result.last() {
                // GNU's `, ## __VA_ARGS__` drops the comma if nothing follows it.
                Some(left) if pasting && left.is(",") => {
                    result.truncate(result.len() - usize::from(!had_tokens))
                }
                Some(left) if pasting && glued && had_tokens => {
                    let (text, spaced) = ([&*left.text, &piece[0].text].concat(), left.spaced);
                    self.expanded_tokens += text.len();
                    result.pop();
                    let joined = lexer::tokens(&text, pos.file).into_iter();
                    result.extend(joined.enumerate().map(|(at, token)| Token {
                        pos,
                        spaced: spaced && at == 0,
                        ..token
                    }));
                    piece.remove(0);
                }
                _ => {}
            }
            (glued, pasting) = (had_tokens || pasting && glued, false);
            self.spend(
                piece.first().map_or(0, |token| token.text.len() / 16),
                pos,
                problems,
            )?;
            result.append(&mut piece);
        }
        Ok(result)
    }

    fn spend(&mut self, tokens: usize, pos: Pos, problems: &mut Problems) -> Fallible<()> {
        self.expanded_tokens += tokens;
        if self.depth + self.active.len() > MAX_DEPTH {
            return Err(problems.limit(pos, "nesting", MAX_DEPTH));
        }
        if self.expanded_tokens > MAX_EXPANDED_TOKENS {
            return Err(problems.limit(pos, "expansion", MAX_EXPANDED_TOKENS));
        }
        Ok(())
    }

    fn expand_argument(
        &mut self,
        tokens: Vec<Token>,
        pos: Pos,
        problems: &mut Problems,
    ) -> Fallible<Vec<Token>> {
        self.spend(tokens.len(), pos, problems)?;
        let mut expanded = Vec::new();
        self.depth += 1;
        self.expand(tokens, &mut expanded, problems)?;
        self.depth -= 1;
        Ok(expanded)
    }
}

pub fn spelling(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text.extend([
            if token.spaced && !text.is_empty() {
                " "
            } else {
                ""
            },
            &token.text,
        ]);
    }
    text
}

fn quoted(text: &str) -> String {
    ["\"", &text.replace('\\', "\\\\").replace('"', "\\\""), "\""].concat()
}
