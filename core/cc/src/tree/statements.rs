//! Typed statements. Each expression that a statement holds is a full expression: its temporaries
//! are destroyed at its end.

use super::{Expr, FunctionId, LocalId};
use crate::problems::Pos;

/// A label of the function's, from 0 up to [`super::Definition::labels`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LabelId(pub usize);

pub struct Stmt {
    pub kind: StmtKind,
    pub pos: Pos,
}

pub enum StmtKind {
    /// One of the user's statements begins, and so does a step of the run.
    Step,
    /// A scope, and the place of its closing brace. Only this makes one.
    Block(Vec<Stmt>, Pos),
    /// The expression is `void`.
    Evaluate(Expr),
    /// Brings a local into being, with no value, and into view. The size of a variable-length array
    /// has been worked out by now.
    Declare(LocalId),
    /// Destroys a local, or each element of it, however its scope is left.
    DestroyLater(LocalId, FunctionId),
    /// Evaluates a `void` expression when the scope is left. It may be done on many ways out.
    Defer {
        action: Expr,
        only_if_thrown: bool,
    },
    /// Gives a temporary that a reference is bound to the life of the scope. The expression is a
    /// `void` one. Those of its [`super::ExprKind::Temporary`]s that are in `extended` are destroyed
    /// with the scope, and the others at once.
    Extend {
        initialization: Expr,
        extended: Vec<Expr>,
    },
    /// With `is_written`, the user wrote it, and its branch counts as that of the latest step.
    If {
        test: Expr,
        yes: Box<Stmt>,
        no: Option<Box<Stmt>>,
        is_written: bool,
    },
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Label(LabelId),
    /// It never enters the scope of anything that must be destroyed.
    Goto(LabelId),
    Break,
    Continue,
    /// The value is a scalar, an object or `void`. A function that has a named result ignores it.
    Return(Option<Expr>),
    /// If `body` throws, its objects are destroyed and `handler` runs. Both are blocks.
    Try {
        body: Box<Stmt>,
        handler: Box<Stmt>,
    },
}

pub struct Loop {
    pub body: Stmt,
    /// What `continue` leads to.
    pub step: Vec<Stmt>,
    /// What comes before each test.
    pub before_test: Vec<Stmt>,
    /// A `bool`.
    pub test: Option<Expr>,
    pub tests_first: bool,
    /// See [`StmtKind::If`].
    pub is_written: bool,
}

pub struct Switch {
    /// An `int` or wider.
    pub value: Expr,
    pub cases: Vec<Case>,
    pub default: Option<LabelId>,
    pub body: Stmt,
}

/// The values from `first` to `last`, as the bits of the switch's type.
pub struct Case {
    pub first: u64,
    pub last: u64,
    pub label: LabelId,
}
