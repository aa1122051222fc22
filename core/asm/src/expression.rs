//! The one expression parser, which works by precedence climbing.
//!
//! To parse at some level, it reads a term, and then takes in every infix operator of that level or
//! a tighter one. The right operand of each is parsed at the next tighter level, which makes the
//! operator group to the left; at its own level, it groups to the right. A [`Grammar`] lists the
//! operators, reads the atoms and combines the values, which may be numbers or trees.
//!
//! ```text
//! binding(n) = term { infix of level m ≥ n, binding(m + 1) }
//! term       = prefix binding(its level) | "(" expression ")" | atom
//! ```
//!
//! Every function is given a `depth`: the number of brackets and prefix operators around its place.

use crate::{Line, Parsed, Token};

/// Infix operators that bind equally tightly, each with its spelling as a token's word. A space
/// in a spelling parts two tokens.
pub type Level<Operator> = &'static [(&'static str, Operator)];

/// A level that is tighter than any infix operator, so that it admits only a term.
pub const TERM: usize = usize::MAX;

/// A prefix operator.
pub struct Prefix<Operator> {
    pub operator: Operator,
    /// The loosest level of infix operators that its operand takes in.
    pub operand_level: usize,
}

/// The operators and the atoms of a language's expressions, and what they evaluate to.
pub trait Grammar<'a>: Sized {
    type Value;
    type Unary;
    type Binary: Copy + 'static;

    /// The infix operators, from the loosest level to the tightest.
    fn levels(&self) -> &'static [Level<Self::Binary>];

    fn prefix(&self, word: &str) -> Option<Prefix<Self::Unary>>;

    /// Reads a number, a name, or any other term that has no prefix operator or round brackets.
    fn atom(&mut self, line: &mut Line<'a>, depth: u32) -> Parsed<Self::Value>;

    fn unary(
        &mut self,
        operator: Self::Unary,
        token: Token<'a>,
        operand: Self::Value,
    ) -> Parsed<Self::Value>;

    fn binary(
        &mut self,
        operator: Self::Binary,
        token: Token<'a>,
        left: Self::Value,
        right: Self::Value,
    ) -> Parsed<Self::Value>;

    /// Refuses a term that is nested too deeply, before it can overflow the stack.
    fn check_depth(&self, line: &Line, depth: u32) -> Parsed<()>;

    fn groups_to_the_right(&self, _operator: Self::Binary) -> bool {
        false
    }

    /// Whether the expression ends before the infix operator that comes next, as it may in a list
    /// that has no commas.
    fn ends_before_operator(&self, _line: &Line, _depth: u32) -> Parsed<bool> {
        Ok(false)
    }

    /// Reads a whole expression. A grammar overrides this to add forms looser than any operator.
    fn expression(&mut self, line: &mut Line<'a>, depth: u32) -> Parsed<Self::Value> {
        binding(self, line, 0, depth)
    }
}

/// An infix operator that has been found in a line.
pub struct Infix<Operator> {
    pub operator: Operator,
    pub level: usize,
    /// The number of tokens that spell it.
    tokens: usize,
}

/// The infix operator that comes next in the line.
pub fn next_infix<Operator: Copy>(
    levels: &[Level<Operator>],
    line: &Line,
) -> Option<Infix<Operator>> {
    let word = line.peek()?.word.as_str();
    for (level, operators) in levels.iter().enumerate() {
        for &(spelling, operator) in *operators {
            let tokens = match spelling.strip_prefix(word) {
                Some("") => 1,
                Some(rest) if rest.strip_prefix(' ') == Some(line.ahead(1)) => 2,
                _ => continue,
            };
            return Some(Infix {
                operator,
                level,
                tokens,
            });
        }
    }
    None
}

/// Reads an expression whose infix operators are all of `level` or tighter.
pub fn binding<'a, G: Grammar<'a>>(
    grammar: &mut G,
    line: &mut Line<'a>,
    level: usize,
    depth: u32,
) -> Parsed<G::Value> {
    let first = term(grammar, line, depth)?;
    operations(grammar, first, line, level, depth)
}

/// Reads the rest of such an expression, whose first term has the value `left`.
pub fn operations<'a, G: Grammar<'a>>(
    grammar: &mut G,
    mut left: G::Value,
    line: &mut Line<'a>,
    level: usize,
    depth: u32,
) -> Parsed<G::Value> {
    while let Some(infix) = next_infix(grammar.levels(), line) {
        if infix.level < level || grammar.ends_before_operator(line, depth)? {
            break;
        }
        let token = line.take()?;
        line.skip(infix.tokens - 1);
        let right_level = if grammar.groups_to_the_right(infix.operator) {
            infix.level
        } else {
            infix.level + 1
        };
        let right = binding(grammar, line, right_level, depth)?;
        left = grammar.binary(infix.operator, token, left, right)?;
    }
    Ok(left)
}

fn term<'a, G: Grammar<'a>>(grammar: &mut G, line: &mut Line<'a>, depth: u32) -> Parsed<G::Value> {
    grammar.check_depth(line, depth)?;
    if let Some(prefix) = grammar.prefix(line.ahead(0)) {
        let token = line.take()?;
        let operand = binding(grammar, line, prefix.operand_level, depth + 1)?;
        return grammar.unary(prefix.operator, token, operand);
    }
    if line.eat("(") {
        let inner = grammar.expression(line, depth + 1)?;
        line.expect(")")?;
        return Ok(inner);
    }
    grammar.atom(line, depth)
}

/// The prefix operators of a grammar that has only `+` and `-`.
#[derive(Clone, Copy)]
pub enum Sign {
    Plus,
    Minus,
}

impl Sign {
    /// The sign that a word spells, as a prefix operator whose operand is of the given level.
    pub fn prefix(word: &str, operand_level: usize) -> Option<Prefix<Self>> {
        let operator = match word {
            "+" => Self::Plus,
            "-" => Self::Minus,
            _ => return None,
        };
        Some(Prefix {
            operator,
            operand_level,
        })
    }
}
