//! Macro definitions, and their expansion.
//!
//! The input is a stack of tokens. A macro's replacement is pushed back on it, to be scanned again,
//! above a [`Kind::End`] marker. Until that marker is popped the macro is active, and its name is
//! "painted" wherever it is met, so that it is never expanded (C17 6.10.3.4). That is what makes
//! every expansion end. It may still grow exponentially, so the work is limited too.

use crate::lexer::{self, Kind, Name, Token};
use crate::problems::{Fallible, Pos, Problems, Span};
use lockstep_protocol::msg;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::rc::Rc;

const MAX_EXPANDED_TOKENS: usize = 2_000_000;
const MAX_DEPTH: usize = 200;
/// Searching this many parameters, or copying this many bytes of text, counts as one token's work.
const WORK_PER_TOKEN: usize = 16;

pub struct Macro {
    /// `None` for a macro that is used without parentheses.
    parameters: Option<Parameters>,
    body: Vec<Token>,
}

#[derive(Default)]
struct Parameters {
    names: Vec<Name>,
    /// Whether the last parameter takes all the remaining arguments.
    variadic: bool,
}

impl Parameters {
    /// Reads the tokens between the parentheses of a definition.
    fn parse(list: &[Token]) -> Option<Self> {
        let mut parameters = Self::default();
        if list.is_empty() {
            return Some(parameters);
        }
        for parameter in list.split(|token| token.is(",")) {
            parameters.variadic = parameter.last().is_some_and(|token| token.is("..."));
            let name = match parameter {
                [_] if parameters.variadic => "__VA_ARGS__".into(),
                [word] if word.kind == Kind::Word => word.text.clone(),
                [word, _] if word.kind == Kind::Word && parameters.variadic => word.text.clone(),
                _ => return None,
            };
            parameters.names.push(name);
        }
        Some(parameters)
    }

    /// Whether the argument that follows `count` others is the one that takes all the rest.
    fn is_rest(&self, count: usize) -> bool {
        self.variadic && count + 1 == self.names.len()
    }
}

impl Macro {
    /// Reads what follows the name in a definition.
    fn parse(tokens: &[Token]) -> Option<Self> {
        let has_parameters = tokens
            .first()
            .is_some_and(|token| token.is("(") && !token.spaced);
        if !has_parameters {
            return Some(Self {
                parameters: None,
                body: tokens.to_vec(),
            });
        }
        let close = tokens.iter().position(|token| token.is(")"))?;
        Some(Self {
            parameters: Some(Parameters::parse(&tokens[1..close])?),
            body: tokens[close + 1..].to_vec(),
        })
    }
}

/// One use of a macro.
struct Invocation {
    pos: Pos,
    /// The call runs from the macro's name to the parenthesis that closes its arguments.
    span: Span,
    arguments: Vec<Vec<Token>>,
}

impl Invocation {
    /// Gives a token that the macro has made the place of this use.
    fn adopt(&self, token: Token) -> Token {
        Token {
            pos: self.pos,
            span: self.span,
            ..token
        }
    }
}

/// A `#line` directive.
pub struct Renumbering {
    pub pos: Pos,
    /// The number of the line after it.
    pub number: u32,
    /// The file's new name, in its quotation marks.
    pub name: Option<Name>,
}

#[derive(Default)]
pub struct Macros {
    pub defined: FxHashMap<Name, Rc<Macro>>,
    /// The values of `__FILE__`.
    file_names: Vec<Name>,
    pub renumberings: Vec<Renumbering>,
    /// The next value of `__COUNTER__`.
    counter: u32,
    /// The macros that are being expanded, outermost first.
    active: Vec<Name>,
    expanded_tokens: usize,
    /// How many arguments are being expanded, one inside another.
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
        if let [name, rest @ ..] = line
            && name.kind == Kind::Word
            && let Some(definition) = Macro::parse(rest)
        {
            self.defined.insert(name.text.clone(), Rc::new(definition));
            return Ok(());
        }
        Err(problems.syntax(pos, msg!("cc.bad-define")))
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
            let Some(definition) = self.definition_of(&token) else {
                output.push(self.expand_builtin(token));
                continue;
            };
            let invocation = match &definition.parameters {
                None => Invocation {
                    pos: token.pos,
                    span: token.span,
                    arguments: Vec::new(),
                },
                Some(parameters) if opens_arguments(&input) => {
                    self.read_arguments(&token, parameters, &mut input, problems)?
                }
                Some(_) => {
                    output.push(token);
                    continue;
                }
            };
            let mut replacement = self.substitute(&definition, &invocation, problems)?;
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

    fn definition_of(&self, token: &Token) -> Option<Rc<Macro>> {
        if token.kind != Kind::Word || token.painted {
            return None;
        }
        self.defined.get(&token.text).cloned()
    }

    /// Pops the next token, and ends the expansions whose markers lie before it.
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

    /// Replaces `__LINE__`, `__FILE__` and `__COUNTER__`, and returns any other token as it is.
    fn expand_builtin(&mut self, token: Token) -> Token {
        if !token.text.ends_with("__") {
            return token;
        }
        let pos = token.pos;
        let applies = |line: &&Renumbering| line.pos.file == pos.file && line.pos.line < pos.line;
        let mut renumberings = self.renumberings.iter().rev().filter(applies);
        let (kind, text) = match (&*token.text, self.file_names.get(usize::from(pos.file))) {
            ("__LINE__", _) => {
                let line = renumberings.next().map_or(pos.line, |latest| {
                    latest.number.wrapping_add(pos.line - latest.pos.line - 1)
                });
                (Kind::Number, line.to_string())
            }
            ("__FILE__", Some(name)) => {
                let renamed = renumberings.find_map(|line| line.name.as_deref());
                (
                    Kind::Text,
                    renamed.map_or_else(|| quoted(name), str::to_owned),
                )
            }
            ("__COUNTER__", _) => {
                self.counter += 1;
                (Kind::Number, (self.counter - 1).to_string())
            }
            _ => return token,
        };
        Token {
            span: token.span,
            ..Token::new(kind, &text, token.pos)
        }
    }

    /// Reads from the opening parenthesis to the one that closes it.
    fn read_arguments(
        &mut self,
        name: &Token,
        parameters: &Parameters,
        input: &mut Vec<Token>,
        problems: &mut Problems,
    ) -> Fallible<Invocation> {
        self.next(input);
        let mut arguments = Vec::new();
        let mut argument = Vec::new();
        let mut depth = 0;
        let closing = loop {
            let Some(token) = self.next(input) else {
                let message = msg!("cc.macro-unclosed", name = &*name.text);
                return Err(problems.syntax(name.pos, message));
            };
            match &*token.text {
                ")" if depth == 0 => break token,
                "," if depth == 0 && !parameters.is_rest(arguments.len()) => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(token);
        };

        let wanted = parameters.names.len();
        if wanted > 0 || !argument.is_empty() {
            arguments.push(argument);
        }
        if parameters.is_rest(arguments.len()) {
            arguments.push(Vec::new());
        }
        let given = arguments.len();
        if given != wanted {
            let message = msg!("cc.argument-count", name = &*name.text, wanted, given);
            return Err(problems.syntax(name.pos, message));
        }
        Ok(Invocation {
            pos: name.pos,
            span: name.span.union(closing.span),
            arguments,
        })
    }

    /// Returns the macro's body with its arguments put in, and with `#` and `##` carried out.
    fn substitute(
        &mut self,
        definition: &Macro,
        invocation: &Invocation,
        problems: &mut Problems,
    ) -> Fallible<Vec<Token>> {
        let pos = invocation.pos;
        let argument_for = |token: &Token| {
            let names = &definition.parameters.as_ref()?.names;
            let index = names.iter().position(|name| *name == token.text)?;
            Some(&invocation.arguments[index])
        };
        let mut result: Vec<Token> = Vec::new();
        let chosen = self.choose_options(definition, invocation, problems)?;
        let mut body = chosen.iter().peekable();
        // An argument is expanded once, however often it is used, as `__COUNTER__` can tell.
        let mut expansions: FxHashMap<Name, Vec<Token>> = FxHashMap::default();
        let mut follows_paste = false;
        // An empty argument leaves nothing for a `##` after it to join to.
        let mut has_left_operand = false;
        while let Some(token) = body.next() {
            if token.is("##") {
                follows_paste = true;
                continue;
            }
            let stringized = body.next_if(|next| token.is("#") && argument_for(next).is_some());
            let is_pasted = follows_paste || body.peek().is_some_and(|next| next.is("##"));
            let mut piece = match (stringized.and_then(argument_for), argument_for(token)) {
                (Some(argument), _) => {
                    let text = quoted(&spelling(argument));
                    vec![invocation.adopt(Token::new(Kind::Text, &text, pos))]
                }
                (None, Some(argument)) if is_pasted => argument.clone(),
                (None, Some(argument)) => {
                    if !expansions.contains_key(&token.text) {
                        let expanded = self.expand_argument(argument.clone(), pos, problems)?;
                        expansions.insert(token.text.clone(), expanded);
                    }
                    expansions[&token.text].clone()
                }
                (None, None) => vec![Token {
                    from_macro: true,
                    ..invocation.adopt(token.clone())
                }],
            };
            self.expanded_tokens += piece.len() + 1 + invocation.arguments.len() / WORK_PER_TOKEN;
            let is_empty = piece.is_empty();
            if let Some(first) = piece.first_mut() {
                first.spaced = token.spaced;
            }

            if follows_paste && result.last().is_some_and(|left| left.is(",")) {
                // GNU's `, ## __VA_ARGS__` drops the comma if nothing follows it.
                if is_empty {
                    result.pop();
                }
            } else if follows_paste
                && has_left_operand
                && !is_empty
                && let Some(left) = result.pop()
            {
                result.extend(self.paste(&left, &piece.remove(0), invocation));
            }
            has_left_operand = !is_empty || follows_paste && has_left_operand;
            follows_paste = false;

            let text_length = piece.first().map_or(0, |first| first.text.len());
            self.spend(text_length / WORK_PER_TOKEN, pos, problems)?;
            result.append(&mut piece);
        }
        Ok(result)
    }

    /// Returns the macro's body, with each `__VA_OPT__(…)` kept or dropped.
    fn choose_options<'a>(
        &mut self,
        definition: &'a Macro,
        invocation: &Invocation,
        problems: &mut Problems,
    ) -> Fallible<Cow<'a, [Token]>> {
        let body = &definition.body[..];
        let is_option = |token: &Token| token.is("__VA_OPT__");
        let (Some(parameters), Some(rest)) = (&definition.parameters, invocation.arguments.last())
        else {
            return Ok(body.into());
        };
        if !parameters.variadic || !body.iter().any(is_option) {
            return Ok(body.into());
        }
        let rest = self.expand_argument(rest.clone(), invocation.pos, problems)?;
        let mut chosen = Vec::new();
        let mut tokens = body.iter();
        while let Some(token) = tokens.next() {
            if !is_option(token) {
                chosen.push(token.clone());
                continue;
            }
            let mut depth = 0;
            let option = tokens.by_ref().take_while(|token| {
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                depth > 0
            });
            let mut option: Vec<Token> = option.skip(1).cloned().collect();
            // The empty argument stands in for what is dropped, so that `##` has an operand.
            if rest.is_empty() {
                let name = &parameters.names[parameters.names.len() - 1];
                option = vec![Token::new(Kind::Word, name, token.pos)];
            }
            if let Some(first) = option.first_mut() {
                first.spaced = token.spaced;
            }
            chosen.append(&mut option);
        }
        Ok(chosen.into())
    }

    /// Joins two tokens. If their text is not one token, it stays several.
    fn paste(&mut self, left: &Token, right: &Token, invocation: &Invocation) -> Vec<Token> {
        let text = [&*left.text, &right.text].concat();
        self.expanded_tokens += text.len();
        let mut joined = Vec::new();
        for token in lexer::tokens(&text, invocation.pos.file) {
            let spaced = left.spaced && joined.is_empty();
            joined.push(Token {
                spaced,
                ..invocation.adopt(token)
            });
        }
        joined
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

    /// Counts some work, and fails if the expansion has grown too deep or too long.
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
}

/// Whether the next token on the input stack is an opening parenthesis.
fn opens_arguments(input: &[Token]) -> bool {
    let next = input.iter().rfind(|token| token.kind != Kind::End);
    next.is_some_and(|token| token.is("("))
}

/// Returns the tokens as text, with one space wherever the source had any.
pub fn spelling(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.spaced && !text.is_empty() {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{escaped}\"")
}
