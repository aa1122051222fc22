//! Makes a function quick to interpret, while every variable can still be shown and every statement
//! stepped.

mod copies;
mod flow;
mod registers;
mod unset;

use crate::ir::Function;

pub fn optimize(function: &mut Function) {
    if !function.blocks.is_empty() {
        flow::straighten(function);
        registers::promote(function);
        copies::remove(function);
    }
}
