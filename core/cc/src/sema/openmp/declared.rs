//! The directives that stand among declarations, and what they leave behind.

use crate::ast::Path;
use crate::openmp::{Declarative, UserReduction};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::{Entity, ScopeId};
use crate::sema::variables::Storage;
use crate::tree::GlobalId;
use crate::types::Type;
use lockstep_protocol::msg;
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub struct Declared {
    reductions: Vec<Reduction>,
    /// The indices of the globals that `declare target` has put on the device.
    on_device: Vec<Range<usize>>,
}

/// A user's reduction, for one type.
#[derive(Clone)]
pub struct Reduction {
    pub written: Rc<UserReduction>,
    pub scope: ScopeId,
    ty: Type,
}

impl Declared {
    pub fn is_on_device(&self, global: GlobalId) -> bool {
        self.on_device.iter().any(|range| range.contains(&global.0))
    }
}

impl Sema<'_> {
    pub(in crate::sema) fn declarative_directive(
        &mut self,
        directive: &Declarative,
    ) -> Fallible<()> {
        let globals = self.unit.globals.len();
        match directive {
            Declarative::ThreadPrivate(paths) => {
                for path in paths {
                    let Some(global) = self.global_named(path)? else {
                        return Err(self
                            .error_at(path.pos, msg!("cc.omp.not-global", name = &**path.name())));
                    };
                    self.make_thread_local(global)?;
                }
            }
            Declarative::OnDevice(paths) => {
                for path in paths {
                    if let Some(GlobalId(index)) = self.global_named(path)? {
                        self.openmp.on_device.push(index..index + 1);
                    }
                }
            }
            Declarative::BeginDevice => self.openmp.on_device.push(globals..usize::MAX),
            Declarative::EndDevice => {
                if let Some(open) = self
                    .openmp
                    .on_device
                    .iter_mut()
                    .rfind(|range| range.end == usize::MAX)
                {
                    open.end = globals;
                }
            }
            Declarative::Reduction(written) => {
                for ty in &written.types {
                    let ty = self.resolve(ty)?;
                    self.openmp.reductions.push(Reduction {
                        written: written.clone(),
                        scope: self.scope,
                        ty,
                    });
                }
            }
        }
        Ok(())
    }

    fn global_named(&mut self, path: &Path) -> Fallible<Option<GlobalId>> {
        let Entity::Variable(variable) = self.at(path.pos, |this| this.lookup(path))?.entity else {
            return Ok(None);
        };
        self.realize(variable)?;
        Ok(match self[variable].storage {
            Storage::Global(global) => Some(global),
            _ => None,
        })
    }

    /// One that is not in a function may be found through its type's namespace or class.
    pub(super) fn user_reduction(&self, name: &str, ty: Type) -> Option<Reduction> {
        let fitting = || {
            self.openmp
                .reductions
                .iter()
                .filter(|known| *known.written.name == *name && known.ty.kind == ty.kind)
        };
        let nearest = self
            .outwards(self.scope)
            .find_map(|scope| fitting().find(|known| known.scope == scope));
        let is_outside = |known: &&Reduction| {
            self[known.scope].is_namespace() || self[known.scope].class().is_some()
        };
        nearest.or_else(|| fitting().find(is_outside)).cloned()
    }
}
