//! Declares names, and notes their uses. What a stretch of code has mentioned tells which packs it
//! expands, whether it depends on a template's parameter, and what a lambda may have to capture.

use super::Parser;
use super::scopes::{Entry, Role, ScopeId, ScopeKind};
use crate::ast::Packs;
use crate::lexer::Name;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Mentions {
    /// The packs that no `...` has expanded yet.
    packs: Vec<Name>,
    dependent: usize,
    /// The values that have been named inside lambdas.
    uses: Vec<Use>,
}

struct Use {
    name: Name,
    owner: ScopeId,
}

/// The start of a stretch of code.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    packs: usize,
    dependent: usize,
    uses: usize,
}

impl Mentions {
    pub fn mark(&self) -> Mark {
        Mark {
            packs: self.packs.len(),
            dependent: self.dependent,
            uses: self.uses.len(),
        }
    }

    pub fn note_dependence(&mut self) {
        self.dependent += 1;
    }

    pub fn note_pack(&mut self, name: &Name) {
        self.packs.push(name.clone());
    }

    pub fn is_dependent_since(&self, mark: Mark) -> bool {
        self.dependent != mark.dependent
    }

    pub fn has_packs_since(&self, mark: Mark) -> bool {
        self.packs.len() > mark.packs
    }

    /// Takes the packs for a `...` whose pattern began at `mark`.
    pub fn expand(&mut self, mark: Mark) -> Packs {
        let packs = distinct(&mut self.packs.iter().skip(mark.packs));
        self.packs.truncate(mark.packs);
        packs.into()
    }

    /// Forgets the uses in an operand that is not evaluated.
    pub fn forget_uses(&mut self, mark: Mark) {
        self.uses.truncate(mark.uses);
    }

    /// Returns the names used since `mark` that were declared before `scope` was opened.
    pub fn free_names(&self, mark: Mark, scope: ScopeId) -> Vec<Name> {
        let uses = self.uses.iter().skip(mark.uses);
        let free = uses.filter(|used| used.owner < scope);
        distinct(&mut free.map(|used| &used.name))
    }
}

fn distinct(names: &mut dyn Iterator<Item = &Name>) -> Vec<Name> {
    let mut seen = FxHashSet::default();
    let firsts = names.filter(|name| seen.insert((*name).clone()));
    firsts.cloned().collect()
}

impl Parser<'_> {
    /// Enters a new scope, and returns the one to go back to.
    pub(super) fn open_scope(&mut self, kind: ScopeKind) -> ScopeId {
        let outer = self.context.scope;
        self.context.scope = self.scopes.open(outer, kind);
        outer
    }

    pub(super) fn in_template(&self) -> bool {
        self.scopes[self.context.scope].is_dependent
    }

    /// A template's own name belongs outside the scope of its parameters.
    pub(super) fn declaring_scope(&self) -> ScopeId {
        self.scopes
            .outside(self.context.scope, &[ScopeKind::Template])
    }

    pub(super) fn declare(&mut self, name: &Name, entry: Entry) {
        self.scopes.declare(self.declaring_scope(), name, entry);
    }

    /// Describes a name whose declaration began at `mark`.
    pub(super) fn entry_since(&self, mark: Mark, role: Role) -> Entry {
        use Role::*;
        let is_template = matches!(role, FunctionTemplate | VariableTemplate | TypeTemplate);
        Entry {
            is_dependent: !is_template && self.mentions.is_dependent_since(mark),
            ..Entry::new(role)
        }
    }

    /// Notes the first name of a path.
    pub(super) fn mention(&mut self, name: &Name, entry: Entry) {
        if entry.is_pack {
            self.mentions.note_pack(name);
        }
        if entry.is_dependent && self.in_template() {
            self.mentions.note_dependence();
        }
    }

    /// Notes a value that is named with no qualifier, or `this`.
    pub(super) fn note_use(&mut self, name: &Name) {
        if self.context.in_lambda {
            let entry = self.find_plain(name);
            self.mentions.uses.push(Use {
                name: name.clone(),
                owner: entry.map_or(ScopeId::LIBRARY, |entry| entry.owner),
            });
        }
    }

    pub(super) fn mention_this(&mut self) {
        let others = [ScopeKind::Block, ScopeKind::Template];
        let class = self.scopes.outside(self.context.scope, &others);
        if self.scopes[class].is_dependent {
            self.mentions.note_dependence();
        }
        self.note_use(&"this".into());
    }
}
