//! Lists in braces, with their designators.

use crate::ast;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::operand::{Designator, Item, List, Operand};
use crate::tree::ExprKind;
use std::rc::Rc;

impl Sema<'_> {
    pub(super) fn list(&mut self, written: &[ast::Item]) -> Fallible<Operand> {
        let mut items = Vec::with_capacity(written.len());
        let mut values = Vec::new();
        for item in written {
            let ways = self.designations(&item.designators)?;
            self.add_operands(&item.value, &mut values)?;
            for value in values.drain(..) {
                if ways.len() > 1 && !self.is_repeatable(&value) {
                    return Err(self
                        .problems
                        .unsupported(self.user_pos(), "[a ... b] = f()"));
                }
                items.extend(ways.iter().map(|designators| Item {
                    designators: designators.clone(),
                    value: value.clone(),
                }));
            }
        }
        Ok(Operand::List(Rc::new(List {
            items,
            pos: self.pos,
        })))
    }

    /// Returns the way to each part that is meant. Only a range makes that more than one.
    fn designations(&mut self, written: &[ast::Designator]) -> Fallible<Vec<Vec<Designator>>> {
        let mut ways = vec![Vec::new()];
        for designator in written {
            let indices = match designator {
                ast::Designator::Member(name) => {
                    for way in &mut ways {
                        way.push(Designator::Member(name.clone()));
                    }
                    continue;
                }
                ast::Designator::Element(index) => {
                    let index = self.designated_index(index)?;
                    index..=index
                }
                ast::Designator::Range(first, last) => {
                    self.designated_index(first)?..=self.designated_index(last)?
                }
            };
            for way in std::mem::take(&mut ways) {
                for index in indices.clone() {
                    // This counts each part as work, which has a limit.
                    self.at(self.pos, |_| Ok(()))?;
                    ways.push([&way[..], &[Designator::Element(index)]].concat());
                }
            }
        }
        Ok(ways)
    }

    fn designated_index(&mut self, written: &ast::Expr) -> Fallible<u32> {
        Ok(u32::try_from(self.constant(written)?).unwrap_or(u32::MAX))
    }

    /// Whether it is the same to evaluate this many times as once.
    fn is_repeatable(&mut self, operand: &Operand) -> bool {
        match operand {
            Operand::Value(value) => {
                matches!(
                    value.kind,
                    ExprKind::Text(_) | ExprKind::Global(_) | ExprKind::Local(_)
                ) || self.try_evaluate(value, None).is_some()
            }
            Operand::List(list) => list
                .items
                .iter()
                .all(|item| self.is_repeatable(&item.value)),
            Operand::Functions(_) => true,
        }
    }
}
