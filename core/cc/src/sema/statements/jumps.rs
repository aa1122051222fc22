//! `switch`, `goto`, `break` and `continue`, and the check that no jump skips a variable's beginning.

use crate::ast;
use crate::lexer::Name;
use crate::problems::{Fallible, Pos};
use crate::sema::Sema;
use crate::sema::constants::{bits_for, integer_of};
use crate::sema::names::ScopeId;
use crate::tree::{Case, LabelId, LocalId, StmtKind, Switch};
use crate::types::Type;
use lockstep_protocol::msg;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Jumps {
    pub label_count: usize,
    pub can_break: bool,
    pub can_continue: bool,
    /// The things in scope that no jump may pass into, each with a number of its own.
    pub barriers: Vec<u32>,
    barrier_count: u32,
    /// The barrier of the OpenMP construct that this is in. No jump may leave that either.
    pub sealed: Option<u32>,
    switch: Option<OpenSwitch>,
    labels: BTreeMap<Name, Label>,
    /// The scope of the function's own braces.
    pub outermost: Option<ScopeId>,
    pub has_returned_value: bool,
    /// For each `return` so far, the variable that could be built in the result's place.
    pub returned: Vec<Option<LocalId>>,
}

/// What was true of jumps outside an OpenMP construct.
pub struct Sealed {
    could_break: bool,
    could_continue: bool,
    sealed: Option<u32>,
    switch: Option<OpenSwitch>,
}

struct OpenSwitch {
    ty: Type,
    barriers: usize,
    /// The cases by their first values.
    cases: BTreeMap<i64, Case>,
    default: Option<LabelId>,
}

struct Label {
    id: LabelId,
    place: Option<Place>,
    gotos: Vec<Place>,
}

struct Place {
    pos: Pos,
    barriers: Vec<u32>,
    sealed: Option<u32>,
}

impl Jumps {
    pub fn add_barrier(&mut self) {
        self.barrier_count += 1;
        self.barriers.push(self.barrier_count);
    }

    pub fn new_label(&mut self) -> LabelId {
        self.label_count += 1;
        LabelId(self.label_count - 1)
    }

    /// gcc builds a variable in the result's place if every `return` names it.
    pub fn named_result(&self) -> Option<LocalId> {
        let first = *self.returned.first()?;
        first.filter(|_| self.returned.iter().all(|own| *own == first))
    }

    pub fn seal(&mut self, can_continue: bool) -> Sealed {
        self.barrier_count += 1;
        Sealed {
            could_break: std::mem::take(&mut self.can_break),
            could_continue: std::mem::replace(&mut self.can_continue, can_continue),
            sealed: self.sealed.replace(self.barrier_count),
            switch: self.switch.take(),
        }
    }

    pub fn unseal(&mut self, outer: Sealed) {
        self.can_break = outer.could_break;
        self.can_continue = outer.could_continue;
        self.sealed = outer.sealed;
        self.switch = outer.switch;
    }

    fn named_label(&mut self, name: &Name) -> &mut Label {
        self.labels.entry(name.clone()).or_insert_with(|| {
            self.label_count += 1;
            Label {
                id: LabelId(self.label_count - 1),
                place: None,
                gotos: Vec::new(),
            }
        })
    }
}

impl Sema<'_> {
    fn here(&mut self) -> Place {
        let jumps = &self.body.jumps;
        self.work += jumps.barriers.len();
        Place {
            pos: self.pos,
            barriers: jumps.barriers.clone(),
            sealed: jumps.sealed,
        }
    }

    pub(super) fn label(&mut self, name: &Name) -> Fallible<()> {
        let place = self.here();
        let label = self.body.jumps.named_label(name);
        let id = label.id;
        if label.place.replace(place).is_some() {
            return Err(self.error(msg!("cc.redefined", name = &**name)));
        }
        self.emit(StmtKind::Label(id));
        Ok(())
    }

    pub(super) fn goto(&mut self, name: &Name) -> Fallible<()> {
        self.mark_step();
        let place = self.here();
        let label = self.body.jumps.named_label(name);
        label.gotos.push(place);
        let id = label.id;
        self.emit(StmtKind::Goto(id));
        Ok(())
    }

    pub(in crate::sema) fn check_gotos(&mut self) -> Fallible<()> {
        for (name, label) in std::mem::take(&mut self.body.jumps.labels) {
            for from in label.gotos {
                let problem = match &label.place {
                    None if from.sealed.is_some() => msg!("cc.omp.leaves", name = "goto"),
                    None => msg!("cc.undeclared", name = &*name),
                    Some(to) if to.sealed != from.sealed => msg!("cc.omp.leaves", name = "goto"),
                    Some(to) if !from.barriers.starts_with(&to.barriers) => {
                        msg!("cc.goto-skips", name = &*name)
                    }
                    Some(_) => continue,
                };
                return Err(self.error_at(from.pos, problem));
            }
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, name: &str, is_allowed: bool, kind: StmtKind) -> Fallible<()> {
        if !is_allowed {
            let is_sealed = self.body.jumps.sealed.is_some();
            return Err(self.error(if is_sealed {
                msg!("cc.omp.leaves", name)
            } else {
                msg!("cc.misplaced", name)
            }));
        }
        self.mark_step();
        self.emit(kind);
        Ok(())
    }

    pub(super) fn switch(&mut self, written: &ast::Expr, body: &ast::Stmt) -> Fallible<()> {
        self.mark_step();
        let value = self.value(written)?;
        let value = self.integer_or_enum(value)?;
        let ty = value
            .ty
            .number()
            .map_or(value.ty, |basic| basic.promoted().into());
        let value = self.converted(value, ty);
        let jumps = &mut self.body.jumps;
        let open = OpenSwitch {
            ty,
            barriers: jumps.barriers.len(),
            cases: BTreeMap::new(),
            default: None,
        };
        let outer = jumps.switch.replace(open);
        let could_break = std::mem::replace(&mut jumps.can_break, true);
        let body = self.inner_statement(body);
        self.body.jumps.can_break = could_break;
        if let Some(own) = std::mem::replace(&mut self.body.jumps.switch, outer) {
            let switch = Switch {
                value,
                cases: own.cases.into_values().collect(),
                default: own.default,
                body: body?,
            };
            self.emit(StmtKind::Switch(Box::new(switch)));
        }
        Ok(())
    }

    /// Emits the label of a case, and returns it with the type of the switch.
    fn case_label(&mut self, keyword: &str) -> Fallible<(LabelId, Type)> {
        let Some(switch) = &self.body.jumps.switch else {
            return Err(self.error(msg!("cc.misplaced", name = keyword)));
        };
        let ty = switch.ty;
        if self.body.jumps.barriers.len() > switch.barriers {
            return Err(self.error(msg!("cc.goto-skips", name = keyword)));
        }
        let label = self.body.jumps.new_label();
        self.emit(StmtKind::Label(label));
        Ok((label, ty))
    }

    pub(super) fn case(&mut self, first: &ast::Expr, last: Option<&ast::Expr>) -> Fallible<()> {
        let (label, ty) = self.case_label("case")?;
        let first = bits_for(ty, self.constant(first)?);
        let last = last
            .map(|last| self.constant(last))
            .transpose()?
            .map_or(first, |last| bits_for(ty, last));
        let (low, high) = (integer_of(ty, first), integer_of(ty, last));
        let Some(switch) = &mut self.body.jumps.switch else {
            return Ok(());
        };
        let below = switch.cases.range(..=high).next_back();
        if below.is_some_and(|(_, case)| integer_of(ty, case.last) >= low) {
            return Err(self.error(msg!("cc.redefined", name = format!("case {low}"))));
        }
        switch.cases.insert(low, Case { first, last, label });
        Ok(())
    }

    pub(super) fn default_case(&mut self) -> Fallible<()> {
        let (label, _) = self.case_label("default")?;
        if self
            .body
            .jumps
            .switch
            .as_mut()
            .is_some_and(|switch| switch.default.replace(label).is_some())
        {
            return Err(self.error(msg!("cc.redefined", name = "default")));
        }
        Ok(())
    }
}
