//! Compiles vector statements, in the manner of Fortran but counted from 0.
//!
//! docs/bsp.md is the manual. One pass is enough, since every name is declared before it is used.
//! Arrays are given their first values here, so the machine starts with its memory filled.

mod declarations;
mod terms;

use crate::{Kind, Program, Statement, Term};
use lockstep_asm::dialects::Formulas;
use lockstep_asm::{Errors, Expression, Line, Parsed, Place, Token};
use lockstep_parts::formula::Formula;
use lockstep_parts::memory::Memory;
use lockstep_protocol::{Diagnostic, Keyword, Refusal, msg};
use std::collections::BTreeMap;

const STATEMENTS: [&str; 5] = ["CONST", "ARRAY", "DO", "END", "PRINT"];
const FUNCTIONS: [&str; 6] = [
    "INPUT", "DIAG", "ANTIDIAG", "COMPRESS", "EXPAND", "EXCHANGE",
];

/// The words that the editor highlights and explains.
pub fn keywords() -> Vec<Keyword> {
    lockstep_asm::keywords("bsp", &STATEMENTS, &FUNCTIONS)
}

/// Each statement as it was written, and where.
pub type Source = Vec<(String, Place)>;

pub struct Compiled {
    pub program: Program,
    pub source: Source,
    pub memory: Memory,
}

#[derive(Clone, Copy)]
enum Symbol {
    Constant(f64),
    Variable(usize),
    Array(usize),
}

/// A `DO` that has not met its `END` yet.
struct OpenLoop {
    statement: usize,
    variable: usize,
    place: Place,
}

struct Compiler<'v> {
    program: Program,
    source: Source,
    memory: Memory,
    symbols: BTreeMap<String, Symbol>,
    loops: Vec<OpenLoop>,
    /// The user's values, and how many of them arrays have taken.
    input: &'v [f64],
    taken: usize,
}

pub fn compile(text: &str, input: &[f64]) -> Result<Compiled, Refusal> {
    let mut compiler = Compiler {
        program: Program::default(),
        source: Vec::new(),
        memory: Memory::new(1),
        symbols: BTreeMap::new(),
        loops: Vec::new(),
        input,
        taken: 0,
    };
    let mut errors = Errors::default();
    let text = lockstep_asm::clean(text)?;
    for mut line in lockstep_asm::lines(&text, Formulas)? {
        let is_declaration = line.has_ahead(0, &["CONST", "ARRAY", "DO"]);
        let has_failed = errors.note(compiler.line(&mut line)).is_none();
        // After a bad declaration, every use of its name would be an error too.
        if has_failed && is_declaration {
            return Err(errors.into());
        }
    }
    for open in &compiler.loops {
        errors.push(open.place.error(msg!("bsp.error.unclosed")));
    }
    errors.finish()?;
    if compiler.taken < input.len() {
        let message = msg!(
            "bsp.error.unread",
            given = input.len(),
            taken = compiler.taken
        );
        return Err(Diagnostic::error("bad-value", message).on("values").into());
    }
    Ok(Compiled {
        program: compiler.program,
        source: compiler.source,
        memory: compiler.memory,
    })
}

impl Compiler<'_> {
    fn line(&mut self, line: &mut Line) -> Parsed<()> {
        line.refuse_number()?;
        if line.eat("CONST") {
            self.constant_declaration(line)?;
        } else if line.eat("ARRAY") {
            self.array_declaration(line)?;
        } else {
            self.statement(line)?;
        }
        line.finish()
    }

    fn statement(&mut self, line: &mut Line) -> Parsed<()> {
        let text = line.rest();
        let place = line.place();
        let kind = if line.eat("DO") {
            self.open_loop(line, place)?
        } else if line.eat("END") {
            line.eat("DO");
            self.close_loop(place)?
        } else if line.eat("PRINT") {
            Kind::Print(self.term(&line.expression()?)?)
        } else {
            self.assignment(line)?
        };
        let mut reads = Vec::new();
        if let Kind::Assign(_, term) | Kind::Print(term) = &kind {
            terms::collect_arrays(term, &mut reads);
        }
        self.program.statements.push(Statement {
            kind,
            reads,
            line: line.number(),
        });
        self.source.push((text, place));
        Ok(())
    }

    // section "=" expression
    fn assignment(&self, line: &mut Line) -> Parsed<Kind> {
        let target = line.operand()?;
        let Term::Section(section) = self.term(&target)? else {
            return Err(target.error(msg!("bsp.error.target")));
        };
        line.expect("=")?;
        let value = self.term(&line.expression()?)?;
        Ok(Kind::Assign(section, value))
    }

    // DO name "=" expression "," expression [ "," expression ]
    fn open_loop(&mut self, line: &mut Line, place: Place) -> Parsed<Kind> {
        let name = line.name()?;
        line.expect("=")?;
        let first = self.read_formula(line)?;
        line.expect(",")?;
        let last = self.read_formula(line)?;
        let step = line.after_comma(|line| self.read_formula(line))?;
        let variable = self.loop_variable(&name)?;
        self.loops.push(OpenLoop {
            statement: self.program.statements.len(),
            variable,
            place,
        });
        Ok(Kind::Loop {
            variable,
            bounds: [first, last, step.unwrap_or(Formula::Constant(1.0))],
            // This is filled in at the loop's end.
            after: 0,
        })
    }

    /// The variable of a new loop. It may be that of an earlier loop, if that one has ended.
    fn loop_variable(&mut self, name: &Token) -> Parsed<usize> {
        if let Some(&Symbol::Variable(variable)) = self.symbols.get(&name.word)
            && self.loops.iter().all(|open| open.variable != variable)
        {
            return Ok(variable);
        }
        let variable = self.program.variables.len();
        self.declare(name, Symbol::Variable(variable))?;
        self.program.variables.push(name.text.to_owned());
        Ok(variable)
    }

    fn close_loop(&mut self, place: Place) -> Parsed<Kind> {
        let Some(open) = self.loops.pop() else {
            return Err(place.error(msg!("bsp.error.unopened")));
        };
        let after_end = self.program.statements.len() + 1;
        if let Kind::Loop { after, .. } = &mut self.program.statements[open.statement].kind {
            *after = after_end;
        }
        Ok(Kind::Repeat(open.statement))
    }

    /// The meaning of a name in scalar arithmetic. `N` is the number of the user's values, unless
    /// the program declares it.
    fn resolve(&self, token: &Token) -> Parsed<Formula> {
        match self.symbols.get(&token.word) {
            Some(Symbol::Constant(value)) => Ok(Formula::Constant(*value)),
            Some(Symbol::Variable(variable)) => Ok(Formula::Variable(*variable)),
            Some(Symbol::Array(_)) => Err(token.error(msg!("bsp.error.not-scalar"))),
            None if token.word == "N" => Ok(Formula::Constant(self.input.len() as f64)),
            None => {
                let declared = self.symbols.keys().map(String::as_str);
                let known = declared.chain(STATEMENTS).chain(FUNCTIONS);
                Err(lockstep_asm::unknown(token, msg!("bsp.error.name"), known))
            }
        }
    }

    fn formula(&self, expression: &Expression) -> Parsed<Formula> {
        expression.formula(&|name| self.resolve(name))
    }

    fn read_formula(&self, line: &mut Line) -> Parsed<Formula> {
        self.formula(&line.expression()?)
    }
}
