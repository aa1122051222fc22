//! OpenMP's directives in the syntax tree.

mod atomic;
mod loops;

pub use atomic::{Atomic, OPERAND};
pub use loops::Counted;

use crate::ast::{Initializer, Node, Path, Stmt, TypeExpr};
use crate::lexer::Name;
use crate::problems::Pos;
use lockstep_protocol::named;
use std::collections::BTreeSet;
use std::rc::Rc;

// The preprocessor puts these two tokens around those of a directive.
pub const START: &str = "#pragma omp";
pub const END: &str = "↵";

/// A directive that stands among declarations.
pub enum Declarative {
    ThreadPrivate(Vec<Path>),
    /// `declare target` with a list.
    OnDevice(Vec<Path>),
    /// `declare target` with no list, which holds for the declarations up to the next.
    BeginDevice,
    EndDevice,
    Reduction(Rc<UserReduction>),
}

/// `declare reduction(name : types : combiner) initializer(…)`.
pub struct UserReduction {
    pub name: Name,
    pub types: Vec<TypeExpr>,
    pub combiner: Node,
    pub start: Start,
}

/// How a private copy of a user's reduction gets its first value.
pub enum Start {
    /// As a static variable would.
    Zero,
    /// `omp_priv = …` and its like.
    Value(Initializer),
    /// A call that is given `omp_priv`.
    Call(Node),
}

/// One construct. A combined directive such as `parallel for` is several, each inside the last.
pub struct Directive {
    pub construct: Construct,
    pub clauses: Clauses,
    /// Every word in it and in its body: the variables that it may use.
    pub words: Rc<BTreeSet<Name>>,
    pub body: Option<Stmt>,
    /// Whether its body is the next construct of the same directive.
    pub is_combined: bool,
    /// Whether its loop is a `simd` loop too.
    pub is_simd: bool,
    /// Whether it stands for `loop`, whose iterations may run in any way at all.
    pub is_concurrent: bool,
}

named! {
    pub enum Construct {
        Parallel = "parallel",
        For = "for",
        Simd = "simd",
        Loop = "loop",
        Scan = "scan",
        Sections = "sections",
        Section = "section",
        Single = "single",
        Master = "master",
        Masked = "masked",
        Critical = "critical",
        Ordered = "ordered",
        Atomic = "atomic",
        Barrier = "barrier",
        Flush = "flush",
        Task = "task",
        Taskloop = "taskloop",
        Taskwait = "taskwait",
        Taskyield = "taskyield",
        Taskgroup = "taskgroup",
        Cancel = "cancel",
        CancellationPoint = "cancellation point",
        Target = "target",
        TargetData = "target data",
        TargetEnterData = "target enter data",
        TargetExitData = "target exit data",
        TargetUpdate = "target update",
        Teams = "teams",
        Distribute = "distribute",
    }
}

impl Construct {
    /// Whether a `for` statement follows it.
    pub fn has_loop(self) -> bool {
        matches!(
            self,
            Self::For | Self::Simd | Self::Loop | Self::Taskloop | Self::Distribute
        )
    }

    /// Whether its body becomes a function of its own.
    pub fn is_outlined(self) -> bool {
        matches!(
            self,
            Self::Parallel | Self::Task | Self::Taskloop | Self::Target | Self::Teams
        )
    }
}

#[derive(Clone, Default)]
pub struct Clauses {
    /// The variables in the clauses that say how they are shared.
    pub listed: Vec<Listed>,
    pub others: Vec<Clause>,
}

#[derive(Clone)]
pub struct Clause {
    pub name: &'static str,
    pub pos: Pos,
    /// The word in its parentheses, such as a schedule's kind. It is empty if there is none.
    pub word: Name,
    pub value: Option<Node>,
    /// What `depend`, `map` and their like list.
    pub items: Vec<Item>,
}

impl Clause {
    pub fn plain(name: &'static str, pos: Pos) -> Self {
        Self {
            name,
            pos,
            word: Name::default(),
            value: None,
            items: Vec::new(),
        }
    }
}

/// A place, or an array section such as `a[first:count]`.
#[derive(Clone)]
pub struct Item {
    /// The place, or the section's first element.
    pub place: Node,
    pub sections: Vec<Section>,
}

/// One dimension of an array section.
#[derive(Clone)]
pub struct Section {
    pub array: Node,
    pub first: Node,
    /// With none, it goes on to the end of the array.
    pub count: Option<Node>,
}

/// A variable in a data-sharing clause.
#[derive(Clone)]
pub struct Listed {
    pub path: Path,
    pub sharing: Sharing,
    /// The part of it that is reduced.
    pub section: Option<Section>,
    /// Whether the standard lists it, and not the user.
    pub is_implicit: bool,
}

impl Listed {
    pub fn implicit(path: &Path, sharing: Sharing) -> Self {
        Self {
            path: path.clone(),
            sharing,
            section: None,
            is_implicit: true,
        }
    }
}

#[derive(Clone)]
pub enum Sharing {
    Shared,
    /// An inner construct of the same directive has a copy of its own, and needs only the type.
    Unused,
    Private,
    FirstPrivate,
    LastPrivate,
    FirstAndLastPrivate,
    /// With the step, unless that is 1.
    Linear(Option<Node>),
    Reduction(Name, Reducing),
    CopyIn,
    CopyPrivate,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reducing {
    Plainly,
    /// `reduction(inscan, …)`.
    InScan,
    /// `in_reduction`.
    InTask,
}

impl Clauses {
    pub fn sharing(&self, name: &str) -> Option<&Sharing> {
        let listed = self
            .listed
            .iter()
            .find(|listed| &**listed.path.name() == name)?;
        Some(&listed.sharing)
    }

    pub fn get(&self, name: &str) -> Option<&Clause> {
        self.others.iter().find(|clause| clause.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn value(&self, name: &str) -> Option<&Node> {
        self.get(name)?.value.as_ref()
    }

    /// The word in a clause's parentheses. It is empty if there is no such clause.
    pub fn word(&self, name: &str) -> &str {
        self.get(name).map_or("", |clause| &clause.word)
    }
}

impl Directive {
    /// The next construct of a combined directive.
    pub fn inner(&self) -> Option<&Self> {
        match &self.body.as_ref()?.action {
            crate::ast::Action::Directive(inner) if self.is_combined => Some(inner),
            _ => None,
        }
    }
}
