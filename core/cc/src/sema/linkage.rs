//! The symbols by which the files of one program find each other's functions and globals.

use super::Sema;
use super::functions::CallableId;
use super::names::{ScopeId, ScopeKind};
use crate::Language;
use crate::ast::CONVERSION;
use crate::ast::Specifiers;
use crate::tree::Linkage;
use crate::types::Basic;
use crate::types::{CLOSURE, Kind, Signature};

impl Sema<'_> {
    /// Spells the namespaces, classes and functions around a scope, as in `a::b::`.
    pub(super) fn prefix_of(&self, inner: ScopeId) -> String {
        if self.options.is_alone {
            return String::new();
        }
        let mut prefix = String::new();
        for scope in self.outwards(inner) {
            let (part, is_whole) = match (self[scope].kind, &self[scope].name) {
                (ScopeKind::Class(record), _) => (
                    self.unit.types.spell_fully(Kind::Record(record).into()),
                    true,
                ),
                (ScopeKind::Function(callable), _) => {
                    let owner = self[callable]
                        .function
                        .map(|id| &*self.unit.functions[id.0].linkage.symbol);
                    (
                        format!(
                            "{} at {}:{}",
                            owner.unwrap_or_default(),
                            self.pos.line,
                            self.pos.column
                        ),
                        true,
                    )
                }
                (_, Some(name)) if name.is_empty() => {
                    (format!("(file {})", self.options.file), false)
                }
                (_, Some(name)) => (name.to_string(), false),
                _ => continue,
            };
            prefix = format!("{part}::{prefix}");
            if is_whole {
                break;
            }
        }
        prefix
    }

    /// The prefix of a new class. A closure has no name, so its place tells it from the others.
    pub(super) fn class_prefix(&mut self, name: &str, parent: ScopeId) -> String {
        let prefix = self.prefix_of(parent);
        let mut kinds = self.outwards(parent).map(|scope| self[scope].kind);
        let owner = kinds.find(|kind| matches!(kind, ScopeKind::Class(_) | ScopeKind::Function(_)));
        drop(kinds);
        let place = format!("{}:{}", self.pos.line, self.pos.column);
        let prefix = match owner {
            Some(ScopeKind::Function(_)) => prefix,
            _ if name != CLOSURE || self.options.is_alone => return prefix,
            Some(_) => prefix + &place,
            None => self.own_file(prefix + &place),
        };
        let ordinal = self.ordinal([&prefix, name].concat());
        prefix + &ordinal
    }

    /// All that one use of a macro declares has the same place, so a repeated symbol is numbered.
    pub(super) fn ordinal(&mut self, symbol: String) -> String {
        if self.options.is_alone {
            return String::new();
        }
        let count = self.namesakes.entry(symbol).or_default();
        *count += 1;
        format!("#{count} ")
    }

    /// Whether a scope is in a template's instance, a class that is local, or the library.
    fn is_repeated(&self, scope: ScopeId) -> bool {
        self.pos.in_library()
            || self.is_in_instance(scope)
            || self
                .outwards(scope)
                .any(|outer| matches!(self[outer].kind, ScopeKind::Function(_)))
    }

    fn own_file(&self, symbol: String) -> String {
        format!("{symbol} in file {}", self.options.file)
    }

    pub(super) fn function_linkage(&mut self, id: CallableId, signature: &Signature) -> Linkage {
        if self.options.is_alone {
            return Linkage::default();
        }
        let callable = &self[id];
        let specifiers = &callable.written.specifiers;
        let is_c = self.options.language == Language::C && !callable.in_library()
            || specifiers.has_c_linkage;
        let is_internal = specifiers.is_static && callable.owner.is_none();
        let is_weak = callable.is_inline
            || callable.origin.is_some()
            || callable.in_library()
            || self.is_repeated(callable.home);
        let mut symbol = callable.name().to_owned();
        if !is_c && !callable.is_main {
            symbol.insert_str(0, &self.prefix_of(callable.home));
            if let Some(origin) = &callable.origin {
                symbol += &self.unit.types.spell_arguments(&origin.arguments, true);
            }
            let mut parameters = signature.clone();
            if callable.name() != CONVERSION {
                parameters.result = Basic::Void.into();
            }
            let ty = self.unit.types.function(parameters);
            symbol += &self.unit.types.spell_fully(ty);
        }
        Linkage {
            symbol: if is_internal {
                self.own_file(symbol)
            } else {
                symbol
            },
            is_weak,
        }
    }

    /// `name` is spelt with its template's arguments, if it has any.
    pub(super) fn global_linkage(
        &self,
        name: &str,
        home: ScopeId,
        specifiers: &Specifiers,
        is_const: bool,
    ) -> Linkage {
        if self.options.is_alone {
            return Linkage::default();
        }
        let symbol = self.prefix_of(home) + name;
        let is_plain_const = is_const && !self.is_c() && !specifiers.external && !specifiers.inline;
        let is_internal = self[home].is_namespace()
            && !self.pos.in_library()
            && (specifiers.is_static || is_plain_const || specifiers.shared);
        let is_weak = specifiers.inline
            || specifiers.constexpr
            || self.is_repeated(home)
            || name.contains('<')
            || is_const && self[home].class().is_some();
        Linkage {
            symbol: if is_internal {
                self.own_file(symbol)
            } else {
                symbol
            },
            is_weak,
        }
    }
}
