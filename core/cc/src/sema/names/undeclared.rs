//! The message for a name that is not found: the likeliest cause, or the name that was meant.

use super::ScopeId;
use crate::lexer::Name;
use crate::preprocess::ARCHITECTURE;
use crate::problems::Failed;
use crate::sema::Sema;
use crate::types::Kind;
use crate::{library, spelling};
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(in crate::sema) fn undeclared(&mut self, name: &str, only_in: Option<ScopeId>) -> Failed {
        if self.is_trial || self.syntax.skipped.contains(name) {
            return Failed;
        }
        let owner = only_in.and_then(|scope| self[scope].class());
        let std = self.standard_namespace();
        let is_in_std = std.is_some_and(|std| self[std].names.contains_key(name));
        let nearest = self.nearest(name, only_in);
        let message = match owner {
            Some(record)
                if nearest.is_none()
                    && self.unit.types[record].pos.in_library()
                    && name.len() > 1 =>
            {
                let member = [&self.unit.types[record].name, "::", name].concat();
                return self.problems.unsupported(self.user_pos(), &member);
            }
            Some(record) => msg!(
                "cc.no-member",
                name,
                owner = self.spell(Kind::Record(record).into())
            ),
            None if only_in.is_none() && is_in_std && !self.is_c() => {
                return self.error(msg!("cc.needs-std", name));
            }
            None if name == ARCHITECTURE => return self.error(msg!("cc.architecture-on-host")),
            None if library::is_missing(name) || library::is_cuda(name) && nearest.is_none() => {
                return self.problems.unsupported(self.user_pos(), name);
            }
            None => match library::header_of(name) {
                Some(header) => return self.error(msg!("cc.needs-header", name, header)),
                None if only_in.is_some() && only_in == std && nearest.is_none() => {
                    return self
                        .problems
                        .unsupported(self.user_pos(), &["std::", name].concat());
                }
                None => msg!("cc.undeclared", name),
            },
        };
        self.error(spelling::suggesting(message, nearest.as_deref()))
    }

    fn nearest(&self, name: &str, only_in: Option<ScopeId>) -> Option<Name> {
        let mut scopes: Vec<ScopeId> = match only_in {
            Some(scope) => vec![scope],
            None => self.outwards(self.scope).collect(),
        };
        for index in 0..scopes.len() {
            scopes.extend(self[scopes[index]].usings.iter().map(|(used, _)| *used));
        }
        let mut known: Vec<&str> = Vec::new();
        for scope in scopes {
            let first = known.len();
            known.extend(
                self[scope]
                    .names
                    .keys()
                    .map(|own| &**own)
                    .filter(|own| *own != name),
            );
            // The first of equals is taken, so the order must not be a hash map's.
            known[first..].sort_unstable();
        }
        if only_in.is_none() {
            known.extend(spelling::KEYWORDS.split(' '));
        }
        spelling::nearest(name, &mut known.into_iter(), spelling::usual_slips(name)).map(Name::from)
    }
}
