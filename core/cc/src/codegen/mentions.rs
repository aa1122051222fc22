//! Gives the names in the user's code the program's numbers, so that an editor can show their values.

use super::Generator;
use super::symbols::Item;
use crate::ir::FunctionId;
use crate::ir::debug::{Mention, Probe};

const MOST_MENTIONS: usize = 50_000;

impl Generator<'_, '_> {
    pub(super) fn add_mentions(&mut self, function: FunctionId) {
        for (pos, probe) in &self.definition.mentions {
            if self.linker.program.debug.mentions.len() >= MOST_MENTIONS {
                return;
            }
            if let Some(probe) = self.renumber(probe) {
                let mention = Mention {
                    pos: *pos,
                    function: function.0,
                    probe,
                };
                self.linker.program.debug.mentions.push(mention);
            }
        }
    }

    /// Returns `None` if the probe names a variable that the program does not have.
    fn renumber(&self, probe: &Probe) -> Option<Probe> {
        let inner = |part: &Probe| self.renumber(part).map(Box::new);
        Some(match probe {
            Probe::Local(local) => Probe::Local(self.locals.get(*local as usize)?.variable?),
            Probe::Global(global) => {
                let item = Item {
                    unit: self.unit,
                    index: *global as usize,
                };
                Probe::Global(self.linker.existing_global(item)?)
            }
            Probe::Number(number) => Probe::Number(*number),
            Probe::Special(special) => Probe::Special(*special),
            Probe::This => Probe::This,
            Probe::OwnMember(name) => Probe::OwnMember(name.clone()),
            Probe::Member {
                object,
                name,
                arrow,
            } => Probe::Member {
                object: inner(object)?,
                name: name.clone(),
                arrow: *arrow,
            },
            Probe::Subscript(array, index) => Probe::Subscript(inner(array)?, inner(index)?),
            Probe::Dereference(pointer) => Probe::Dereference(inner(pointer)?),
            Probe::Arithmetic(symbol, left, right) => {
                Probe::Arithmetic(symbol, inner(left)?, inner(right)?)
            }
        })
    }
}
