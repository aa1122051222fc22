//! The typed tree: what `sema` makes of one source file, and `codegen` turns into IR.
//!
//! Nothing is implicit in it. Every name is resolved, every template is instantiated, and every
//! conversion, copy and constructor's call is a node. A reference has become a pointer.

mod expressions;
mod statements;

pub use expressions::*;
pub use statements::*;

use crate::ir::debug::Probe;
use crate::ir::{Side, Space};
use crate::lexer::Name;
use crate::problems::Pos;
use crate::types::{Type, Types};
use std::rc::Rc;

/// An index into [`Unit::functions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub usize);

/// An index into [`Unit::globals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlobalId(pub usize);

/// An index into [`Definition::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub usize);

/// nvcc reads a file once for each side. So do we, if the file asks which side it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pass {
    #[default]
    Only,
    /// It supplies everything but the kernels.
    Host,
    /// It supplies the kernels, and what they call.
    Device,
}

#[derive(Default)]
pub struct Unit {
    /// The index of its source file. The two passes over one file have the same.
    pub file: u16,
    pub language: crate::Language,
    pub pass: Pass,
    pub types: Types,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    /// The functions that give globals their first values, in order.
    pub initializers: Vec<FunctionId>,
    /// The library's function that runs what `atexit` was given, if anything may have been.
    pub finalizer: Option<FunctionId>,
    pub main: Option<FunctionId>,
    /// The library's `long __runtime_own(long global)`, which finds the running thread's copy of a
    /// global. It is `None` where there are no threads.
    pub thread_copy: Option<FunctionId>,
    /// It is `None` if this file has no `try` and no `throw`.
    pub exceptions: Option<Exceptions>,
    /// See [`crate::ir::Program::reads_addresses`].
    pub reads_addresses: bool,
}

/// What the code for exceptions needs of the library.
#[derive(Clone, Copy)]
pub struct Exceptions {
    /// `thread_local int __unwinding`. A function that throws sets it and returns.
    pub unwinding: GlobalId,
    /// `void __terminate()`, for an exception that would leave a `noexcept` function.
    pub terminate: FunctionId,
}

/// How a function or a global is matched with those of other files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linkage {
    /// What its declarations have in common in every file. It is empty if there is only one unit.
    /// That of a `static` has its file's index in it, so that only the other pass shares it.
    pub symbol: String,
    /// Whether several files may define it, as they may what is `inline`, from a template or the
    /// library's. Each file then calls its own function, and all share one global.
    pub is_weak: bool,
}

pub struct Function {
    /// The name that the debugger shows, and by which the machine knows the library's natives.
    pub name: Name,
    /// See [`crate::ir::Function::namespaces`].
    pub namespaces: Vec<Name>,
    pub pos: Pos,
    /// Where the program first needs it, for a message that it has no body.
    pub first_use: Pos,
    pub side: Side,
    pub linkage: Linkage,
    pub result: Type,
    /// The types of the parameters, with `this` first in a method.
    pub parameters: Vec<Type>,
    pub variadic: bool,
    pub is_constexpr: bool,
    pub is_noexcept: bool,
    /// Whether it belongs in the program even if nothing calls it, as the user's own functions do.
    pub is_root: bool,
    /// See [`crate::ir::Function::intrinsic`].
    pub intrinsic: Option<Name>,
    /// One of the library's that has none is a native. One of the user's is in another file.
    pub definition: Option<Rc<Definition>>,
    /// The library's function that the user's declaration means, if no file defines one.
    pub fallback: Option<FunctionId>,
}

pub struct Definition {
    /// One for each of [`Function::parameters`]. An object is passed as the address of a copy, which
    /// the caller destroys.
    pub parameters: Vec<LocalId>,
    pub receiver: Option<Receiver>,
    pub locals: Vec<Local>,
    pub labels: usize,
    /// A block. Its end returns: 0 from `main`, and otherwise nothing.
    pub body: Stmt,
    /// The variable that every `return` names, and that is therefore built in the result's place.
    pub named_result: Option<LocalId>,
    /// The locals and globals in these are numbered as in this tree.
    pub mentions: Vec<(Pos, Probe)>,
    /// The functions that it calls by name.
    pub callees: Vec<FunctionId>,
    /// Whether it raises an exception itself, or calls through a pointer.
    pub may_raise: bool,
}

/// What the first parameter of a method points to.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    Object,
    Closure,
}

#[derive(Clone)]
pub struct Local {
    /// One that the compiler made for itself has none, and is not shown.
    pub name: Option<Name>,
    /// A reference is kept as a pointer.
    pub ty: Type,
    pub pos: Pos,
    /// What `alignas` asks for, or else 1.
    pub align: u32,
    /// See [`crate::ir::Variable::shared`].
    pub is_shared: bool,
}

pub struct Global {
    /// One that the compiler made for itself has the empty name, and is not shown.
    pub name: Name,
    pub pos: Pos,
    pub ty: Type,
    pub space: Space,
    pub align: u32,
    pub linkage: Linkage,
    /// If not, another file must define it, provided that it is used.
    pub is_defined: bool,
    pub is_thread_local: bool,
    /// The function that it is declared in, if any.
    pub owner: Option<FunctionId>,
    pub contents: Contents,
}

/// What a global holds before any code has run.
#[derive(Clone, Default)]
pub struct Contents {
    /// The rest is zero.
    pub bytes: Vec<u8>,
    pub pointers: Vec<Relocation>,
}

/// A pointer in a global, whose bits are not known until the files are linked.
#[derive(Clone)]
pub struct Relocation {
    /// Where the pointer is.
    pub at: u32,
    pub target: Target,
    /// How many bytes past the target's start it points.
    pub offset: i64,
}

#[derive(Clone, PartialEq)]
pub enum Target {
    Global(GlobalId),
    Function(FunctionId),
    /// A string literal, without its final zero.
    Text(Rc<[u8]>),
}
