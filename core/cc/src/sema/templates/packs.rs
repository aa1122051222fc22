//! Parameter packs. A pattern is expanded by analysing it once for each item, in a scope where the
//! name of each pack stands for just that item.

use crate::ast::Packs;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::names::{Entity, ScopeId};
use crate::types::Argument;
use lockstep_protocol::msg;
use std::rc::Rc;

pub struct ExpansionItem {
    pub scope: ScopeId,
    /// Whether it stands for any number of items, as the last may in a pattern.
    pub is_rest: bool,
}

impl Sema<'_> {
    /// An outer expansion may have bound the name to one item, and that is passed over.
    pub(in crate::sema) fn find_pack(&mut self, name: &str) -> Fallible<Rc<[Entity]>> {
        let found = self
            .outwards(self.scope)
            .find_map(|scope| match self[scope].entity(name)? {
                Entity::Pack(items) => Some(items.clone()),
                _ => None,
            });
        found.ok_or_else(|| self.error(msg!("cc.no-pack")))
    }

    /// Returns a scope for each item of the packs. With no `...`, that is just the present scope.
    pub(in crate::sema) fn expansion_of(
        &mut self,
        packs: Option<&Packs>,
    ) -> Fallible<Vec<ExpansionItem>> {
        let Some(names) = packs else {
            return Ok(vec![ExpansionItem {
                scope: self.scope,
                is_rest: false,
            }]);
        };
        let mut packs = Vec::new();
        for name in names.iter() {
            packs.push(self.find_pack(name)?);
        }
        let length = packs
            .first()
            .ok_or_else(|| self.error(msg!("cc.no-pack")))?
            .len();
        let is_open = |pack: &Rc<[Entity]>| matches!(pack.last(), Some(Entity::Rest(_)));
        if packs
            .iter()
            .any(|pack| pack.len() != length || is_open(pack) != is_open(&packs[0]))
        {
            if !self.body.is_pattern {
                return Err(self.error(msg!("cc.pack-lengths")));
            }
            let unknown: Rc<[Entity]> =
                Rc::new([Entity::Rest(Rc::new(Entity::Argument(Argument::Dependent)))]);
            packs.fill(unknown);
        }
        let mut items = Vec::new();
        for index in 0..packs[0].len() {
            let scope = self.new_scope(self.scope);
            let mut is_rest = false;
            for (name, pack) in names.iter().zip(&packs) {
                let entity = match &pack[index] {
                    Entity::Rest(inner) => {
                        is_rest = true;
                        (**inner).clone()
                    }
                    item => item.clone(),
                };
                self.bind_in(scope, name, entity);
            }
            items.push(ExpansionItem { scope, is_rest });
        }
        Ok(items)
    }

    /// Like [`Self::expansion_of`], for an expression, which cannot be analysed in a pattern.
    pub(in crate::sema) fn concrete_expansion(&mut self, packs: &Packs) -> Fallible<Vec<ScopeId>> {
        let items = self.expansion_of(Some(packs))?;
        if items.iter().any(|item| item.is_rest) {
            return Err(Failed);
        }
        Ok(items.into_iter().map(|item| item.scope).collect())
    }
}
