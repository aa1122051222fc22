//! The constant evaluator: an interpreter of the typed tree.

use crate::tree::{Contents, Expr, FunctionId, GlobalId, LocalId, Unit};

/// What the evaluator needs of `sema`.
pub trait Context {
    fn unit(&self) -> &Unit;

    /// Sees to it that a `constexpr` function's body has been analysed, if it has one.
    fn define(&mut self, function: FunctionId);

    /// Whether a global never changes, and holds its whole value in its `contents`.
    fn is_constant(&mut self, global: GlobalId) -> bool;

    /// Returns the value of a constant local of the function that is being analysed.
    fn local_constant(&self, local: LocalId) -> Option<&Contents>;
}

pub enum Refusal {
    NotConstant,
    /// It takes too many steps, too much memory or too deep a recursion.
    TooCostly,
}

/// Evaluates a scalar or an object. If it initialises `destination`, it may point into that.
pub fn evaluate(context: &mut dyn Context, expression: &Expr, destination: Option<GlobalId>) -> Result<Contents, Refusal> {
    todo!()
}
