//! A model run with no view and no history, for a lab that measures another lab's machine.

use crate::fields::Fields;
use crate::link::Params;
use crate::model::Model;
use crate::run::FUEL;
use lockstep_parts::Machine;

/// A model and its machine, whose types are not erased.
///
/// Nothing here names a [`View`](crate::View), so the linker drops the model's drawing. Only the
/// machine runs: [`Model::prepare`] is left out, because no machine depends on its analyses.
pub struct BareRun<M: Model> {
    pub model: M,
    pub machine: M::Machine,
}

impl<M: Model> BareRun<M> {
    /// Builds the model that `params` describe, which may take over what `previous` has compiled.
    /// Returns `None` if a field or the program has a mistake.
    pub fn new(
        declare: fn(&mut Fields) -> M::Config,
        params: &Params,
        previous: Option<&Self>,
    ) -> Option<Self> {
        let mut fields = Fields::new("", params);
        let config = declare(&mut fields);
        if fields.has_errors() {
            return None;
        }
        let model = M::build(config, previous.map(|run| &run.model)).ok()?;
        let machine = model.start();
        Some(Self { model, machine })
    }

    /// Runs the machine for one slice, and returns whether it has halted.
    pub fn advance(&mut self) -> bool {
        self.machine.run(u64::MAX, FUEL);
        self.machine.halted()
    }

    /// Whether the machine has come to its end, and not by a fault.
    pub fn has_finished(&self) -> bool {
        self.machine.halted() && self.model.fault(&self.machine).is_none()
    }
}
