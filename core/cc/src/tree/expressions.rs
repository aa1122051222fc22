//! Typed expressions.
//!
//! There are three sorts, by how they are evaluated:
//!
//! - A *place* (an lvalue or an xvalue) gives an address.
//! - A *scalar* prvalue gives bits, or nothing if it is `void`.
//! - An *object* prvalue, of a class or an array, has no address of its own. It initialises the
//!   place that its parent names, so no object is ever moved as bytes.
//!
//! A `long double` or an `__int128` is a scalar here, and takes the same nodes as other numbers.

use super::{FunctionId, GlobalId, LocalId, Stmt};
use crate::ir::Binary;
use crate::problems::Pos;
use crate::types::{BitField, Type};
use std::rc::Rc;

pub type Expr = Rc<Expression>;

pub struct Expression {
    pub kind: ExprKind,
    /// It is never a reference.
    pub ty: Type,
    pub category: Category,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Category {
    Lvalue,
    Xvalue,
    Prvalue,
}

impl Expression {
    pub fn is_place(&self) -> bool {
        self.category != Category::Prvalue
    }

    /// Whether it is sure to be an object of just its type, and no base of another.
    pub fn is_whole(&self) -> bool {
        matches!(
            self.kind,
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Temporary { .. }
        )
    }
}

#[derive(Clone)]
pub enum ExprKind {
    // Places.
    /// The place of a reference holds a pointer, and has that pointer's type.
    Local(LocalId),
    /// Of a thread-local one, it is the running thread's copy.
    Global(GlobalId),
    /// A string literal, without its final zero.
    Text(Rc<[u8]>),
    /// Its address is the function's pointer.
    Function(FunctionId),
    Dereference(Expr),
    /// A member or a base of the place `object`. With no offset, it also views a place as another type.
    Member {
        object: Expr,
        offset: u32,
        bits: Option<BitField>,
    },
    /// `array` is a place of an array type, or a pointer. It is evaluated first. `index` is an
    /// `int` or wider.
    Element {
        array: Expr,
        index: Expr,
    },
    /// A new place, which `value` initialises and which lasts to the end of the full expression.
    Temporary {
        value: Expr,
        destructor: Option<FunctionId>,
    },
    /// The place that the nearest [`ExprKind::Aggregate`] around this is filling.
    Destination,
    /// Stores a scalar, which is evaluated before its target. If the value is an
    /// [`ExprKind::Copy`], it copies those bytes. The result is the target.
    Assign {
        target: Expr,
        value: Expr,
    },
    /// `target += operand` and its like. It evaluates `operand`, then `target` once, and stores
    /// `result`, in which [`ExprKind::Old`] and [`ExprKind::Operand`] stand for their values. With
    /// `gives_old` it is a scalar, as `x++` is.
    Update {
        target: Expr,
        operand: Expr,
        result: Expr,
        gives_old: bool,
    },

    // Scalars.
    /// The bits, as `arithmetic` keeps them. It may be `void`, and then does nothing.
    Constant(u64),
    /// The 80 bits of a `long double`.
    Extended(u128),
    /// One axis of one of the [`crate::ir::SPECIALS`].
    Special(u8),
    /// With `unchecked`, the value is only passed on, so it need not have been set.
    Load {
        place: Expr,
        unchecked: bool,
    },
    Old,
    Operand,
    AddressOf(Expr),
    /// Converts a scalar to this expression's type. To `bool`, it tests for zero. To `void`, it
    /// evaluates a place or a scalar, and reads nothing.
    Convert(Expr),
    /// Moves a pointer by so many bytes, unless it is null.
    Adjust(Expr, i32),
    Negate(Expr),
    Complement(Expr),
    /// The operand is a `bool`.
    Not(Expr),
    /// The operands are promoted numbers of one type, or pointers that are compared. Only a shift's
    /// right operand may be of another integer type. `left` is evaluated first. With `is_swapped`
    /// they then change places, as `a > b` is `b < a`. A comparison is a `bool`.
    Binary {
        operation: Binary,
        left: Expr,
        right: Expr,
        is_swapped: bool,
    },
    /// Moves a pointer by `count` elements, which is an `int` or wider. A `void*` moves by bytes.
    Advance {
        pointer: Expr,
        count: Expr,
        is_backwards: bool,
    },
    /// How many elements lie between two pointers, as a `long`.
    Distance(Expr, Expr),
    /// The operands are `bool`s.
    And(Expr, Expr),
    Or(Expr, Expr),
    /// The arguments that a function got for its `...`, as a pointer to the library's `__va_cell`s.
    /// A cell has 16 bytes: a value's bits, and then its [`crate::ir::Scalar`] as a number. For a
    /// struct or a `long double` they are its address, and -1.
    VariadicArguments,
    /// Starts to unwind the stack, as the library's `__builtin_raise()` asks. It is `void`.
    Raise,
    /// Runs the destructor on a place, or on each element of an array, last first. It is `void`.
    Destroy {
        place: Expr,
        destructor: FunctionId,
    },
    /// Initialises a place, which is evaluated first. It is `void`.
    Initialize {
        place: Expr,
        value: Expr,
    },
    /// Gives the value of the scalar `attempt`. If that throws, it runs `undo`, which is `void`.
    Undoing {
        attempt: Expr,
        undo: Expr,
    },
    /// The first three sizes are the grid's, the next three the block's, and the last is the bytes
    /// of dynamic shared memory. They are evaluated before the call's arguments. It is `void`.
    Launch {
        sizes: Vec<Expr>,
        call: Box<Call>,
    },

    // Objects.
    /// Leaves the place as it is. It may be of a scalar type too.
    Uninitialized,
    /// Copies so many bytes from a place. A base has fewer than its type's size, since its padding
    /// may hold the members of a derived class.
    Copy {
        source: Expr,
        size: u32,
    },
    /// Calls a constructor, with the place's address before the call's other arguments.
    Construct(Box<Call>),
    /// Sets the first `cleared` bytes to zero, and then initialises the parts in order.
    Aggregate {
        cleared: u32,
        parts: Vec<Part>,
    },

    // Any of the three sorts.
    /// A function that returns a reference returns a pointer here.
    Call(Box<Call>),
    /// `test` is a `bool`. Both arms are of this expression's sort, but one may be `void`, if it
    /// throws.
    Conditional {
        test: Expr,
        yes: Expr,
        no: Expr,
    },
    /// The first operand is `void`.
    Comma(Expr, Expr),
    /// Initialises a local that has no name, and then evaluates `body`.
    Let {
        local: LocalId,
        value: Expr,
        body: Expr,
    },
    /// Runs the statements in a scope of their own, and evaluates `value` before that scope ends.
    Statements {
        statements: Rc<[Stmt]>,
        value: Expr,
    },
}

#[derive(Clone)]
pub struct Call {
    pub callee: Callee,
    /// A method's object comes first, as a pointer. Each is a scalar, or else a place that holds
    /// the copy of an object, and whose address is passed.
    pub arguments: Vec<Expr>,
    /// How many of the arguments are evaluated first to last. The rest follow, last to first, as
    /// gcc has it.
    pub in_order: usize,
}

#[derive(Clone)]
pub enum Callee {
    Function(FunctionId),
    /// A pointer to a function, which is evaluated before the arguments.
    Pointer(Expr),
    /// The first argument points to an object that starts with a pointer to its class's table. This
    /// many bytes past where that points are the function's pointer, and then a `long` to add to the
    /// first argument.
    Virtual(u32),
}

#[derive(Clone)]
pub struct Part {
    pub offset: u32,
    pub bits: Option<BitField>,
    /// A scalar or an object.
    pub value: Expr,
    /// If there is one, this `unsigned long` says how many elements in a row are each initialised
    /// by evaluating `value` anew. It may be 0.
    pub count: Option<Expr>,
    /// What destroys the part, if a later one throws.
    pub destructor: Option<FunctionId>,
}
