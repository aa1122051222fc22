//! Takes a directive apart into its constructs, and deals its clauses out among them.
//!
//! A variable gets its copy in the innermost construct that takes its clause, and the constructs
//! around that one share it. Any other clause goes to every construct that takes it.

use super::grammar::clauses_of;
use crate::ast::*;
use crate::lexer::Name;
use crate::library::among;
use crate::openmp::{Clause, Clauses, Construct, Counted, Directive, Listed, Reducing, Sharing};
use crate::problems::Pos;
use lockstep_protocol::Named;
use std::collections::BTreeSet;
use std::rc::Rc;

// A range-based loop is rewritten with these variables.
const RANGE: &str = "(range)";
const ITERATOR: &str = "(iterator)";

/// A directive as it is written.
pub struct Written {
    pub constructs: Vec<Construct>,
    pub clauses: Clauses,
    pub words: BTreeSet<Name>,
    pub pos: Pos,
}

/// A construct, and all the clauses that it takes in this directive.
struct Leaf {
    construct: Construct,
    allowed: String,
    clauses: Clauses,
}

fn clause_of(sharing: &Sharing) -> &'static str {
    match sharing {
        Sharing::Shared | Sharing::Unused => "shared",
        Sharing::Private => "private",
        Sharing::FirstPrivate => "firstprivate",
        Sharing::LastPrivate | Sharing::FirstAndLastPrivate => "lastprivate",
        Sharing::Linear(_) => "linear",
        Sharing::Reduction(_, Reducing::InTask) => "in_reduction",
        Sharing::Reduction(..) => "reduction",
        Sharing::CopyIn => "copyin",
        Sharing::CopyPrivate => "copyprivate",
    }
}

fn declaration(variable: Variable, pos: Pos) -> Stmt {
    Stmt::new(
        Action::Declarations(vec![Decl::Variable(Rc::new(variable))]),
        pos,
    )
}

fn automatic(name: &str, derived: Vec<Derived>, value: Node) -> Stmt {
    let pos = value.pos;
    let variable = Variable {
        path: Path::plain(name, pos),
        ty: TypeExpr {
            derived,
            ..TypeExpr::new(Base::Auto, pos)
        },
        specifiers: Specifiers::default(),
        initializer: Some(Initializer {
            value,
            is_direct: false,
        }),
        width: None,
        templates: Vec::new(),
    };
    declaration(variable, pos)
}

/// Rewrites `for (element : range) body` as a loop with an iterator into [`RANGE`].
fn with_iterator(element: Decl, body: Stmt, pos: Pos) -> Stmt {
    let named = |name| node(Form::Name(Path::plain(name, pos)), pos);
    let end_of = |name| {
        node(
            Form::Call {
                callee: named(name),
                arguments: vec![named(RANGE)],
                is_dependent: false,
            },
            pos,
        )
    };
    let initializer = Some(Initializer {
        value: node(Form::Prefix("*", named(ITERATOR)), pos),
        is_direct: false,
    });
    let element = match element {
        Decl::Variable(variable) => Decl::Variable(Rc::new(Variable {
            initializer,
            ..Variable::clone(&variable)
        })),
        Decl::Binding(binding) => {
            let whole = Variable {
                initializer,
                ..binding.whole.clone()
            };
            Decl::Binding(Rc::new(Binding {
                whole,
                names: binding.names.clone(),
            }))
        }
        other => other,
    };
    let element = Stmt::new(Action::Declarations(vec![element]), pos);
    let end = match body.action {
        Action::Block(_, end) => end,
        _ => body.pos,
    };
    let rewritten = Loop {
        start: Some(automatic(ITERATOR, Vec::new(), end_of("__omp_begin"))),
        test: Some(node(
            Form::Binary("<", named(ITERATOR), end_of("__omp_end")),
            pos,
        )),
        step: Some(node(Form::Prefix("++", named(ITERATOR)), pos)),
        body: Stmt::new(Action::Block(vec![element, body], end), pos),
        tests_first: true,
    };
    Stmt::new(Action::Loop(Box::new(rewritten)), pos)
}

impl Written {
    /// Makes the statement that the directive is, with its body.
    pub fn around(mut self, body: Option<Stmt>) -> Stmt {
        let pos = self.pos;
        let has_loop = self.constructs.iter().any(|construct| construct.has_loop());
        match body {
            Some(Stmt {
                action:
                    Action::RangeLoop {
                        element,
                        range,
                        body,
                    },
                pos: at,
            }) if has_loop => {
                let range = automatic(
                    RANGE,
                    vec![Derived::Reference(ReferenceKind::Rvalue)],
                    range,
                );
                self.words.insert(RANGE.into());
                self.clauses
                    .listed
                    .push(Listed::implicit(&Path::plain(RANGE, pos), Sharing::Shared));
                let directive = self.split(Some(with_iterator(element, *body, at)));
                Stmt::new(Action::Block(vec![range, directive], pos), pos)
            }
            body => self.split(body),
        }
    }

    /// `simd` becomes part of the loop's construct, and `loop` becomes what gcc makes of it.
    fn leaves(&self) -> Vec<Leaf> {
        use Construct::*;
        let mut leaves: Vec<Leaf> = Vec::new();
        let leaf = |construct, allowed: &str| Leaf {
            construct,
            allowed: allowed.to_owned(),
            clauses: Clauses::default(),
        };
        for &construct in &self.constructs {
            match (leaves.last_mut(), construct) {
                (Some(last), Simd) if last.construct.has_loop() => {
                    last.allowed += " linear reduction safelen simdlen aligned nontemporal";
                }
                (Some(last), Loop) => {
                    if last.construct == Teams {
                        leaves.extend([leaf(Distribute, "collapse"), leaf(Parallel, "")]);
                    }
                    leaves.push(leaf(For, clauses_of(Loop)));
                }
                _ => leaves.push(leaf(construct, clauses_of(construct))),
            }
        }
        leaves
    }

    fn split(mut self, body: Option<Stmt>) -> Stmt {
        let is_simd = self.constructs.contains(&Construct::Simd);
        let is_concurrent = self.constructs.contains(&Construct::Loop);
        let mut leaves = self.leaves();
        let mut counted = None;
        if leaves.last().is_some_and(|leaf| leaf.construct.has_loop()) {
            counted = body.as_ref().and_then(Counted::of);
        }
        if let Some(counted) = &counted {
            self.list_counter(counted, is_simd);
        }
        for listed in &self.clauses.listed {
            deal_variable(listed, counted.as_ref(), &mut leaves);
        }
        for clause in &self.clauses.others {
            deal_clause(clause, &mut leaves);
        }

        let words = Rc::new(self.words);
        let statement = |leaf: Leaf, body, is_combined: bool| {
            let directive = Directive {
                construct: leaf.construct,
                clauses: leaf.clauses,
                words: words.clone(),
                body,
                is_combined,
                is_simd: is_simd && !is_combined,
                is_concurrent: is_concurrent && !is_combined,
            };
            Stmt::new(Action::Directive(Box::new(directive)), self.pos)
        };
        let innermost = leaves.remove(leaves.len() - 1);
        let mut whole = statement(innermost, body, false);
        for leaf in leaves.into_iter().rev() {
            whole = statement(leaf, Some(whole), true);
        }
        whole
    }

    /// A loop's variable is private. That of a `simd` loop keeps its last value, too.
    fn list_counter(&mut self, counted: &Counted, is_simd: bool) {
        if counted.declaration.is_none() && self.clauses.sharing(counted.variable.name()).is_none()
        {
            let sharing = if is_simd {
                Sharing::LastPrivate
            } else {
                Sharing::Private
            };
            self.clauses
                .listed
                .push(Listed::implicit(counted.variable, sharing));
        }
    }
}

fn deal_variable(listed: &Listed, counted: Option<&Counted>, leaves: &mut [Leaf]) {
    let clause = clause_of(&listed.sharing);
    let owner = leaves.iter().rposition(|leaf| among(&leaf.allowed, clause));
    if let Some(owner) = owner {
        leaves[owner].clauses.listed.push(listed.clone());
    }
    // A loop's bounds are worked out from the originals.
    let is_in_bounds = counted.is_some_and(|counted| counted.depends_on(listed.path.name()));
    let outside = match listed.sharing {
        Sharing::CopyIn => return,
        Sharing::Private if !is_in_bounds => Sharing::Unused,
        _ => Sharing::Shared,
    };
    let around = owner.unwrap_or(leaves.len());
    for leaf in &mut leaves[..around] {
        // `shared` does not stop a `target` from copying a scalar.
        let is_copied =
            leaf.construct == Construct::Target && clause == "shared" && !listed.is_implicit;
        if leaf.construct.is_outlined() && !is_copied {
            leaf.clauses
                .listed
                .push(Listed::implicit(&listed.path, outside.clone()));
        }
    }
}

fn deal_clause(clause: &Clause, leaves: &mut [Leaf]) {
    let is_alone = leaves.len() == 1;
    for leaf in leaves {
        let is_for_other = match clause.name {
            "if" => !clause.word.is_empty() && &*clause.word != leaf.construct.name(),
            "nowait" => !is_alone && leaf.construct != Construct::Target,
            _ => false,
        };
        if !is_for_other && (is_alone || among(&leaf.allowed, clause.name)) {
            leaf.clauses.others.push(clause.clone());
        }
    }
}
