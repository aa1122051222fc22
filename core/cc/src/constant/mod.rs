//! The constant evaluator: an interpreter of the typed tree.
//!
//! Its memory is bytes, and each of its pointers knows the object that it points into. It makes
//! nothing before it is needed, and reads a global where it lies, so the cost of an evaluation
//! depends only on what is evaluated. Whatever C leaves undefined is not a constant, which leaves
//! it to the run, where it is reported.

mod calls;
mod expressions;
mod memory;
mod objects;
mod operators;
mod statements;
mod storage;

use crate::tree::{Contents, Expr, ExprKind, FunctionId, GlobalId, LabelId, LocalId, Unit};
use crate::types::{BitField, Type, Types};
use calls::Frame;
use memory::{Memory, Object};

const MAX_STEPS: usize = 5_000_000;
/// How many expressions and statements may be under way at once. A recursive call takes from five
/// to ten.
const MAX_DEPTH: u32 = 2_000;

/// What the evaluator needs of `sema`.
pub trait Context {
    fn unit(&self) -> &Unit;

    /// Sees to it that a `constexpr` function's body has been analysed, if it has one.
    fn define(&mut self, function: FunctionId);

    /// Whether a global never changes, and holds its whole value in its `contents`, whose pointers
    /// are in the order of their places.
    fn is_constant(&mut self, global: GlobalId) -> bool;

    /// Returns the value of a constant local of the function that is being analysed.
    fn local_constant(&self, local: LocalId) -> Option<&Contents>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    NotConstant,
    /// It takes too many steps, too much memory or too deep a recursion.
    TooCostly,
}

type Evaluated<T = Value> = Result<T, Refusal>;

/// Evaluates a scalar or an object. If it initialises `destination`, it may point into that.
pub fn evaluate(
    context: &mut dyn Context,
    expression: &Expr,
    destination: Option<GlobalId>,
) -> Result<Contents, Refusal> {
    let is_scalar = !expression.ty.is_object();
    require(!is_scalar || !matches!(expression.kind, ExprKind::Uninitialized))?;
    let mut evaluator = Evaluator {
        context,
        budget: Budget(MAX_STEPS),
        depth: 0,
        memory: Memory::new(destination),
        frame: Frame::default(),
        filling: None,
        update: None,
        sought: None,
    };
    let size = evaluator.size(expression.ty)?;
    let result = evaluator.memory.allocate(size)?;
    evaluator.initialize(&result, expression)?;
    let mut contents = evaluator.result()?;
    if is_scalar {
        contents.bytes.resize(size as usize, 0);
    }
    Ok(contents)
}

/// A scalar, or the address of a place.
#[derive(Clone, Copy, Default)]
struct Value {
    /// For a pointer into an object, these are its offset.
    bits: u128,
    object: Option<Object>,
    /// The bits at the address that the place is, if it is a bit-field.
    field: Option<BitField>,
}

impl Value {
    fn number(bits: u64) -> Self {
        Self::extended(bits.into())
    }

    fn extended(bits: u128) -> Self {
        Self {
            bits,
            ..Self::default()
        }
    }

    fn truth(is_true: bool) -> Self {
        Self::number(is_true.into())
    }

    fn start_of(object: Object) -> Self {
        Self {
            object: Some(object),
            ..Self::default()
        }
    }

    fn offset(&self) -> i64 {
        self.bits as i64
    }

    fn is_null(&self) -> bool {
        self.object.is_none() && self.bits == 0
    }

    fn moved(&self, bytes: i64) -> Self {
        Self {
            bits: (self.offset().wrapping_add(bytes) as u64).into(),
            object: self.object,
            field: None,
        }
    }

    fn member(&self, offset: u32, field: Option<BitField>) -> Self {
        Self {
            field,
            ..self.moved(offset.into())
        }
    }
}

/// The steps that are left. Memory is paid for in steps too.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, steps: usize) -> Evaluated<()> {
        self.0 = self.0.checked_sub(steps).ok_or(Refusal::TooCostly)?;
        Ok(())
    }

    fn spend_on_bytes(&mut self, bytes: usize) -> Evaluated<()> {
        self.spend(bytes / 4)
    }
}

/// What [`ExprKind::Old`] and [`ExprKind::Operand`] stand for.
#[derive(Clone, Copy)]
struct Update {
    old: Value,
    operand: Value,
}

struct Evaluator<'a> {
    context: &'a mut dyn Context,
    budget: Budget,
    depth: u32,
    memory: Memory,
    frame: Frame,
    /// What [`ExprKind::Destination`] stands for.
    filling: Option<Value>,
    update: Option<Update>,
    /// The label that is being jumped to. Until it is found, statements are passed over.
    sought: Option<LabelId>,
}

impl Evaluator<'_> {
    fn types(&self) -> &Types {
        &self.context.unit().types
    }

    fn size(&self, ty: Type) -> Evaluated<u32> {
        known(self.types().size(ty))
    }

    /// Begins an expression or a statement. Its end takes one from `depth`.
    fn descend(&mut self) -> Evaluated<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Refusal::TooCostly);
        }
        self.budget.spend(1)
    }
}

fn require(condition: bool) -> Evaluated<()> {
    if !condition {
        return Err(Refusal::NotConstant);
    }
    Ok(())
}

fn known<T>(option: Option<T>) -> Evaluated<T> {
    option.ok_or(Refusal::NotConstant)
}
