//! The `std::type_info` of a type, for `typeid`, `dynamic_cast` and `catch`. `library/language.h`
//! has its layout.

use crate::ast::Access;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::build::CONST;
use crate::sema::names::{ScopeId, ScopeKind};
use crate::tree::{Contents, Expr, GlobalId, Target};
use crate::types::{Basic, Kind, Length, RecordId, Type};
use rustc_hash::FxHashMap;

pub type TypeInfos = FxHashMap<Type, GlobalId>;

fn mangled_basic(basic: Basic) -> &'static str {
    match basic {
        Basic::Void => "v",
        Basic::Null => "Dn",
        Basic::Bool => "b",
        Basic::Char => "c",
        Basic::SChar => "a",
        Basic::UChar => "h",
        Basic::Short => "s",
        Basic::UShort => "t",
        Basic::Int => "i",
        Basic::UInt => "j",
        Basic::Long => "l",
        Basic::ULong => "m",
        Basic::LongLong => "x",
        Basic::ULongLong => "y",
        Basic::Int128 => "n",
        Basic::UInt128 => "o",
        Basic::Float => "f",
        Basic::Double => "d",
        Basic::LongDouble => "e",
    }
}

impl Sema<'_> {
    /// Returns a pointer to the type's `std::type_info`.
    pub(in crate::sema) fn type_info_pointer(&mut self, ty: Type) -> Fallible<Expr> {
        let global = self.type_info(ty)?;
        let class = self.library_type("type_info")?;
        let class = self.unit.types.qualified(class, CONST);
        let place = self.global_place(global);
        let place = self.part_of(place, 0, class);
        Ok(self.address_of(place))
    }

    pub(super) fn type_info(&mut self, ty: Type) -> Fallible<GlobalId> {
        let ty = self.unit.types.referent(ty).unqualified();
        if let Some(&known) = self.type_infos.get(&ty) {
            return Ok(known);
        }
        let mut contents = Contents::default();
        match self.mangled(ty) {
            Some(name) => contents.push_pointer(Target::Text(name.as_bytes().into())),
            None => contents.push_number(0),
        }
        contents.push_pointer(Target::Text(self.spelled_for_user(ty).as_bytes().into()));
        match ty.kind {
            Kind::Pointer(to) => {
                contents.push_pointer(Target::Global(self.type_info(self.unit.types[to])?));
                contents.push_number(-1);
            }
            Kind::Record(record) => self.push_bases(record, &mut contents)?,
            _ => contents.bytes.resize(32, 0),
        }
        let symbol = format!("typeid({})", self.unit.types.spell_fully(ty));
        let global = self.constant_global(contents, Some(symbol));
        self.type_infos.insert(ty, global);
        Ok(global)
    }

    fn spelled_for_user(&self, ty: Type) -> String {
        let is_standard = ty.record().is_some_and(|record| {
            Some(self.enclosing_namespace(self[record].scope)) == self.standard_namespace()
        });
        [if is_standard { "std::" } else { "" }, &self.spell(ty)].concat()
    }

    fn push_bases(&mut self, record: RecordId, contents: &mut Contents) -> Fallible<()> {
        self.try_complete(record)?;
        let mut bases = Contents::default();
        for base in self[record].bases.clone() {
            let base_info = self.type_info(Kind::Record(base.record).into())?;
            bases.push_pointer(Target::Global(base_info));
            bases.push_number(base.offset.into());
            bases.push_number((base.access == Access::Public).into());
            bases.push_number(base.is_virtual.into());
        }
        let count = self[record].bases.len() as i64;
        match count {
            0 => contents.push_number(0),
            _ => contents.push_pointer(Target::Global(self.constant_global(bases, None))),
        }
        contents.push_number(count);
        Ok(())
    }

    /// Returns the name that g++ gives a type, unless that takes the ABI's substitutions.
    fn mangled(&self, ty: Type) -> Option<String> {
        let inner = |id| {
            let inner: Type = self.unit.types[id];
            let qualifiers = match (inner.qualifiers.volatile, inner.qualifiers.constant) {
                _ if matches!(inner.kind, Kind::Array(..)) => "",
                (true, true) => "VK",
                (true, false) => "V",
                (false, true) => "K",
                (false, false) => "",
            };
            Some([qualifiers, &self.mangled(inner)?].concat())
        };
        match ty.kind {
            Kind::Basic(basic) => Some(mangled_basic(basic).to_owned()),
            Kind::Pointer(to) => Some(format!("P{}", inner(to)?)),
            Kind::Array(element, Length::Known(count)) => {
                Some(format!("A{count}_{}", inner(element)?))
            }
            Kind::Record(record) if self[record].template.is_none() => {
                self.mangled_name(&self.unit.types[record].name, self[record].scope)
            }
            Kind::Enum { id, .. } => self.mangled_name(
                &self.unit.types[id].name,
                self.enum_scopes[id.0 as usize].scope,
            ),
            _ => None,
        }
    }

    fn mangled_name(&self, name: &str, own_scope: ScopeId) -> Option<String> {
        let mut parts = vec![name];
        for scope in self.outwards(own_scope).skip(1) {
            match (self[scope].kind, &self[scope].name) {
                (ScopeKind::Class(record), _) if self[record].template.is_none() => {
                    parts.push(&self.unit.types[record].name)
                }
                (ScopeKind::Class(_) | ScopeKind::Function(_), _) => return None,
                (_, Some(name)) => parts.push(name),
                _ => {}
            }
        }
        if parts
            .iter()
            .any(|part| part.is_empty() || part.starts_with('('))
        {
            return None;
        }
        let counted: String = parts
            .iter()
            .rev()
            .map(|part| format!("{}{part}", part.len()))
            .collect();
        Some(match parts[..] {
            [_] => counted,
            [own, "std"] => format!("St{}{own}", own.len()),
            _ => format!("N{counted}E"),
        })
    }
}
