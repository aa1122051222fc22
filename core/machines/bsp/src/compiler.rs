//! Vector statements, in the manner of Fortran but counted from 0. docs/bsp.md is the manual.

use crate::{Array, Kind, Program, Section, Statement, Subscript, Term};
use lockstep_asm::{self as asm, Errors, Expression, Form, Line, Parsed, Place, Token};
use lockstep_parts::formula::Formula;
use lockstep_parts::memory::Memory;
use lockstep_protocol::Refusal;
use lockstep_protocol::{Keyword, msg};
use std::collections::BTreeMap;

/// 16 usable modules of 512K words.
const MAX_WORDS: usize = 1 << 23;
const STATEMENTS: [&str; 5] = ["CONST", "ARRAY", "DO", "END", "PRINT"];
const FUNCTIONS: [&str; 6] = [
    "INPUT", "DIAG", "ANTIDIAG", "COMPRESS", "EXPAND", "EXCHANGE",
];

pub fn keywords() -> Vec<Keyword> {
    lockstep_asm::keywords("bsp", &STATEMENTS, &FUNCTIONS)
}

/// Each statement as written, and where.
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

struct Compiler<'v> {
    out: Compiled,
    symbols: BTreeMap<String, Symbol>,
    /// The `DO`s that are still open.
    loops: Vec<usize>,
    /// The user's values that no array has taken yet, and how many there were.
    input: &'v [f64],
    given: usize,
}

pub fn compile(text: &str, input: &[f64]) -> Result<Compiled, Refusal> {
    let out = Compiled {
        program: Program::default(),
        source: Vec::new(),
        memory: Memory::new(1),
    };
    let mut compiler = Compiler {
        out,
        symbols: BTreeMap::new(),
        loops: Vec::new(),
        input,
        given: input.len(),
    };
    let mut errors = Errors::default();
    let text = asm::clean(text)?;
    for mut line in asm::lines(&text, asm::Dialect::Formulas)? {
        let declares = ["CONST", "ARRAY", "DO"].contains(&line.ahead(0));
        // After a bad declaration, every use of its name would be an error too.
        if errors
            .note(compiler.line(&mut line).and_then(|()| line.finish()))
            .is_none()
            && declares
        {
            return errors.refuse();
        }
    }
    for &head in &compiler.loops {
        errors.note::<()>(Err(compiler.out.source[head]
            .1
            .error(msg!("bsp.error.unclosed"))));
    }
    errors.finish()?;
    if !compiler.input.is_empty() {
        let message = msg!(
            "bsp.error.unread",
            given = input.len(),
            taken = input.len() - compiler.input.len()
        );
        return Err(lockstep_protocol::Diagnostic::error("bad-value", message)
            .on("values")
            .into());
    }
    Ok(compiler.out)
}

impl Compiler<'_> {
    fn line(&mut self, line: &mut Line) -> Parsed<()> {
        line.refuse_number()?;
        let (text, place) = (line.rest(), line.place());
        let here = self.out.program.statements.len();
        let kind = if line.eat("CONST") {
            // CONST name "=" expression
            let name = line.name()?;
            line.expect("=")?;
            let value = line.place().constant(self.formula(&line.expression()?)?)?;
            return self.declare(&name, Symbol::Constant(value));
        } else if line.eat("ARRAY") {
            return self.array(line);
        } else if line.eat("DO") {
            self.open_loop(line, here)?
        } else if line.eat("END") {
            // END [ DO ]
            line.eat("DO");
            let head = self
                .loops
                .pop()
                .ok_or_else(|| place.error(msg!("bsp.error.unopened")))?;
            if let Kind::Loop { after, .. } = &mut self.out.program.statements[head].kind {
                *after = here + 1;
            }
            Kind::Repeat(head)
        } else if line.eat("PRINT") {
            Kind::Print(self.term(&line.expression()?)?)
        } else {
            // section "=" expression
            let target = line.operand()?;
            let Term::Section(section) = self.term(&target)? else {
                return Err(target.error(msg!("bsp.error.target")));
            };
            line.expect("=")?;
            Kind::Assign(section, self.term(&line.expression()?)?)
        };
        let mut reads = Vec::new();
        if let Kind::Assign(_, term) | Kind::Print(term) = &kind {
            arrays_read(term, &mut reads);
        }
        self.out.program.statements.push(Statement {
            kind,
            reads,
            line: line.number(),
        });
        self.out.source.push((text, place));
        Ok(())
    }

    fn declare(&mut self, name: &Token, symbol: Symbol) -> Parsed<()> {
        if STATEMENTS
            .iter()
            .chain(&FUNCTIONS)
            .chain(asm::FUNCTIONS.iter().map(|(word, ..)| word))
            .any(|word| *word == name.word)
        {
            return Err(name.error(msg!("code.reserved")));
        }
        self.symbols
            .insert(name.word.clone(), symbol)
            .map_or(Ok(()), |_| Err(name.error(msg!("code.twice"))))
    }

    // DO name "=" expression "," expression [ "," expression ]
    fn open_loop(&mut self, line: &mut Line, here: usize) -> Parsed<Kind> {
        let name = line.name()?;
        line.expect("=")?;
        let first = self.formula(&line.expression()?)?;
        line.expect(",")?;
        let last = self.formula(&line.expression()?)?;
        let step = if line.eat(",") {
            self.formula(&line.expression()?)?
        } else {
            Formula::Constant(1.0)
        };
        let counts = |head: &usize, wanted| matches!(self.out.program.statements[*head].kind, Kind::Loop { variable, .. } if variable == wanted);
        let variable = match self.symbols.get(&name.word) {
            Some(&Symbol::Variable(variable))
                if !self.loops.iter().any(|head| counts(head, variable)) =>
            {
                variable
            }
            _ => {
                self.declare(&name, Symbol::Variable(self.out.program.variables.len()))?;
                self.out.program.variables.push(name.text.to_owned());
                self.out.program.variables.len() - 1
            }
        };
        self.loops.push(here);
        Ok(Kind::Loop {
            variable,
            bounds: [first, last, step],
            after: 0,
        })
    }

    // ARRAY name "(" expression [ "," expression ] ")" [ "=" ( INPUT | expression in I and J ) ]
    fn array(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.name()?;
        let size = |line: &mut Line| {
            line.place()
                .size(self.formula(&line.expression()?)?, MAX_WORDS)
                .map(|size| size as u32)
        };
        line.expect("(")?;
        let rows = size(line)?;
        let columns = if line.eat(",") {
            Some(size(line)?)
        } else {
            None
        };
        line.expect(")")?;
        let (base, width) = (
            self.out
                .program
                .arrays
                .last()
                .map_or(0, |array| array.base + array.words()),
            columns.unwrap_or(1),
        );
        if u64::from(base) + u64::from(rows) * u64::from(width) > MAX_WORDS as u64 {
            return Err(name
                .place
                .fault("limit", msg!("bsp.error.memory", limit = MAX_WORDS)));
        }
        let array = Array {
            name: name.text.to_owned(),
            base,
            rows,
            columns,
        };
        if line.eat("=") {
            self.fill(&array, line)?;
        }
        self.declare(&name, Symbol::Array(self.out.program.arrays.len()))?;
        self.out.program.arrays.push(array);
        Ok(())
    }

    /// People write a matrix row by row, whichever way it is stored.
    fn fill(&mut self, array: &Array, line: &mut Line) -> Parsed<()> {
        let (place, words, width) = (
            line.place(),
            array.words() as usize,
            array.columns.unwrap_or(1),
        );
        let resolve = |token: &Token| match ["I", "J"].iter().position(|name| *name == token.word) {
            Some(variable) => Ok(Formula::Variable(variable)),
            None => token
                .place
                .constant(self.resolve(token)?)
                .map(Formula::Constant),
        };
        let formula = if line.eat("INPUT") {
            None
        } else {
            Some(line.expression()?.formula(&resolve)?)
        };
        let short = || {
            place.fault(
                "bad-value",
                msg!("bsp.error.input", words, left = self.input.len()),
            )
        };
        let (given, rest) = self
            .input
            .split_at_checked(if formula.is_some() { 0 } else { words })
            .ok_or_else(short)?;
        self.input = rest;
        for (row, column) in
            (0..width).flat_map(|column| (0..array.rows).map(move |row| (row, column)))
        {
            let value = formula.as_ref().map_or_else(
                || given[(row * width + column) as usize],
                |formula| formula.value(&[row.into(), column.into()]),
            );
            if !value.is_finite() {
                return Err(place.fault(
                    "arithmetic",
                    msg!("bsp.fault.undefined", index = column * array.rows + row),
                ));
            }
            self.out
                .memory
                .row_mut((array.base + column * array.rows + row) as usize)[0] = value;
        }
        Ok(())
    }

    /// `N` is the number of the user's values, unless the program gives it a meaning.
    fn resolve(&self, token: &Token) -> Parsed<Formula> {
        match self.symbols.get(&token.word) {
            Some(Symbol::Constant(value)) => Ok(Formula::Constant(*value)),
            Some(Symbol::Variable(variable)) => Ok(Formula::Variable(*variable)),
            Some(Symbol::Array(_)) => Err(token.error(msg!("bsp.error.not-scalar"))),
            None if token.word == "N" => Ok(Formula::Constant(self.given as f64)),
            None => Err(asm::unknown(
                token,
                msg!("bsp.error.name"),
                self.symbols
                    .keys()
                    .map(String::as_str)
                    .chain(STATEMENTS)
                    .chain(FUNCTIONS),
            )),
        }
    }

    fn formula(&self, expression: &Expression) -> Parsed<Formula> {
        expression.formula(&|token| self.resolve(token))
    }

    fn array_named(&self, expression: &Expression) -> Option<usize> {
        if let Some(Symbol::Array(array)) = self.symbols.get(&expression.token.word) {
            Some(*array)
        } else {
            None
        }
    }

    fn term(&self, expression: &Expression) -> Parsed<Term> {
        match (&expression.form, self.array_named(expression)) {
            (Form::Name, Some(array)) => self.section(expression, array, &[]),
            (Form::Call(subscripts), Some(array)) => self.section(expression, array, subscripts),
            (Form::Call(arguments), None)
                if FUNCTIONS[1..].contains(&expression.token.word.as_str()) =>
            {
                self.function(expression, arguments)
            }
            (Form::Apply(operator, operands), _) => {
                let second = operands
                    .get(1)
                    .map_or(Ok(Term::Scalar(Formula::Constant(0.0))), |second| {
                        self.term(second)
                    });
                Ok(match (self.term(&operands[0])?, second?) {
                    (Term::Scalar(a), Term::Scalar(b)) => {
                        Term::Scalar(Formula::new(*operator, a, b))
                    }
                    (a, b) => Term::Apply(*operator, Box::new([a, b])),
                })
            }
            _ => self.formula(expression).map(Term::Scalar),
        }
    }

    fn function(&self, call: &Expression, arguments: &[Expression]) -> Parsed<Term> {
        let both = |a, b| Ok(Box::new([self.term(a)?, self.term(b)?]));
        match (call.token.word.as_str(), arguments) {
            (word @ ("DIAG" | "ANTIDIAG"), [matrix]) => {
                let is_matrix = |&array: &usize| {
                    matches!(matrix.form, Form::Name)
                        && self.out.program.arrays[array].columns.is_some()
                };
                let array = self
                    .array_named(matrix)
                    .filter(is_matrix)
                    .ok_or_else(|| matrix.error(msg!("bsp.error.not-matrix")))?;
                Ok(Term::Section(Section::Diagonal {
                    array,
                    anti: word == "ANTIDIAG",
                }))
            }
            ("COMPRESS", [vector, mask]) => both(vector, mask).map(Term::Compress),
            ("EXPAND", [vector, mask]) => both(vector, mask).map(Term::Expand),
            ("EXCHANGE", [vector, distance]) => Ok(Term::Exchange(
                Box::new(self.term(vector)?),
                self.formula(distance)?,
            )),
            (word, _) => Err(call.error(msg!(
                "code.arguments",
                count = if word.ends_with("DIAG") { 1 } else { 2 }
            ))),
        }
    }

    /// With no subscripts, the whole array.
    fn section(&self, named: &Expression, array: usize, subscripts: &[Expression]) -> Parsed<Term> {
        let Array { rows, columns, .. } = self.out.program.arrays[array];
        let count = 1 + usize::from(columns.is_some());
        if !subscripts.is_empty() && subscripts.len() != count {
            return Err(named.error(msg!("bsp.error.subscripts", count)));
        }
        let subscript = |index: usize, length: u32| {
            let parts = match subscripts.get(index) {
                Some(Expression {
                    form: Form::Range(parts),
                    ..
                }) => &**parts,
                Some(single) => return self.formula(single).map(Subscript::One),
                None => &[None, None, None],
            };
            let part = |index: usize, default: u32| {
                parts[index]
                    .as_ref()
                    .map_or(Ok(Formula::Constant(default.into())), |part| {
                        self.formula(part)
                    })
            };
            let stride = part(2, 1)?;
            let backwards = matches!(stride, Formula::Constant(stride) if stride < 0.0);
            let (first, last) = if backwards {
                (length - 1, 0)
            } else {
                (0, length - 1)
            };
            Ok(Subscript::Range([part(0, first)?, part(1, last)?, stride]))
        };
        let columns = columns.map_or(Ok(Subscript::One(Formula::Constant(0.0))), |columns| {
            subscript(1, columns)
        });
        Ok(Term::Section(Section::Part {
            array,
            rows: subscript(0, rows)?,
            columns: columns?,
        }))
    }
}

fn arrays_read(term: &Term, arrays: &mut Vec<usize>) {
    match term {
        Term::Scalar(_) => {}
        Term::Section(section) => arrays.push(section.array()),
        Term::Apply(_, terms) | Term::Compress(terms) | Term::Expand(terms) => {
            terms.iter().for_each(|term| arrays_read(term, arrays))
        }
        Term::Exchange(term, _) => arrays_read(term, arrays),
    }
}
