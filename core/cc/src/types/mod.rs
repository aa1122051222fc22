//! Types, as small values. What a pointer or an array is made of is kept once, in [`Types`].

mod basic;
mod records;
mod spelling;

pub use basic::Basic;
pub use records::*;

use crate::ir::Scalar;
use crate::tree::{FunctionId, GlobalId, LocalId};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Qualifiers {
    pub constant: bool,
    pub volatile: bool,
}

/// A type that is kept in [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

/// A function's signature that is kept in [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SignatureId(u32);

/// An index into [`Types::records`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EnumId(pub u32);

/// A template of classes, aliases or variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TemplateId(pub usize);

/// A list of a template's arguments that is kept in [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArgumentsId(u32);

/// What a template's parameter stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Argument {
    Type(Type),
    Value(Type, i64),
    Function(Type, FunctionId),
    Address(Type, GlobalId),
    Template(TemplateId),
    Pack(Rc<[Argument]>),

    // The rest appear only in patterns.
    /// A parameter that is a value or a template.
    Parameter(u32),
    Expansion(Rc<Argument>),
    /// A value that nothing can be deduced from.
    Dependent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ReferenceKind {
    /// `T&`.
    Lvalue,
    /// `T&&`.
    Rvalue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Length {
    Known(u32),
    Unknown,
    /// This local, an `unsigned long`, holds the array's size in bytes.
    Variable(LocalId),
    /// A template's parameter, in a pattern.
    Parameter(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Basic(Basic),
    Pointer(Id),
    Reference(Id, ReferenceKind),
    /// A pointer to a member of the first type. That to a function is a function's pointer, and that
    /// to a field is its offset plus one.
    MemberPointer(Id, Id),
    Array(Id, Length),
    Function(SignatureId),
    Record(RecordId),
    Enum {
        id: EnumId,
        underlying: Basic,
        scoped: bool,
    },

    // The rest appear only in the patterns that templates' arguments are deduced from.
    /// A template's parameter.
    Parameter(u32),
    Auto,
    /// A template, and its arguments after it.
    Applied(ArgumentsId),
    /// `pattern...`, among a function's parameters.
    Expansion(Id),
    /// Something in a pattern that nothing can be deduced from.
    Dependent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type {
    pub kind: Kind,
    /// An array has the qualifiers of its elements.
    pub qualifiers: Qualifiers,
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Self {
        Self {
            kind,
            qualifiers: Qualifiers::default(),
        }
    }
}

impl From<Basic> for Type {
    fn from(basic: Basic) -> Self {
        Kind::Basic(basic).into()
    }
}

impl Type {
    pub fn is(self, basic: Basic) -> bool {
        self.kind == Kind::Basic(basic)
    }

    pub fn unqualified(self) -> Self {
        self.kind.into()
    }

    /// Returns the built-in type that it counts as in arithmetic.
    pub fn number(self) -> Option<Basic> {
        match self.kind {
            Kind::Basic(basic) if basic != Basic::Void => Some(basic),
            Kind::Enum { underlying, .. } => Some(underlying),
            _ => None,
        }
    }

    pub fn is_integer(self) -> bool {
        self.number().is_some_and(|basic| basic < Basic::Float)
    }

    /// Tells which of the numbers that fit in no register it is, if any.
    pub fn wide(self) -> Option<crate::wide::Wide> {
        self.number()?.wide()
    }

    pub fn is_wide_integer(self) -> bool {
        matches!(self.number(), Some(Basic::Int128 | Basic::UInt128))
    }

    pub fn is_reference(self) -> bool {
        matches!(self.kind, Kind::Reference(..))
    }

    /// Whether it is a class or an array, whose values live only in memory.
    pub fn is_object(self) -> bool {
        matches!(self.kind, Kind::Record(_) | Kind::Array(..))
    }

    pub fn record(self) -> Option<RecordId> {
        if let Kind::Record(record) = self.kind {
            Some(record)
        } else {
            None
        }
    }

    /// Returns how it is kept in a register. A reference is kept as a pointer.
    pub fn scalar(self) -> Option<Scalar> {
        match self.kind {
            Kind::Pointer(_) | Kind::Reference(..) | Kind::MemberPointer(..) => Some(Scalar::U64),
            _ if self.wide().is_some() => None,
            _ => self.number().map(Basic::scalar),
        }
    }
}

impl Qualifiers {
    pub fn union(self, other: Self) -> Self {
        Self {
            constant: self.constant || other.constant,
            volatile: self.volatile || other.volatile,
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signature {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub variadic: bool,
    /// See [`crate::ast::Parameters::is_unspecified`].
    pub is_unspecified: bool,
    /// The qualifiers of a method's object.
    pub qualifiers: Qualifiers,
    pub reference: Option<ReferenceKind>,
}

impl Signature {
    pub fn plain(result: Type, parameters: Vec<Type>) -> Self {
        Self {
            result,
            parameters,
            variadic: false,
            is_unspecified: false,
            qualifiers: Qualifiers::default(),
            reference: None,
        }
    }

    /// Whether the two could not be overloads of one name.
    pub fn has_parameters_of(&self, other: &Self) -> bool {
        self.parameters == other.parameters
            && self.variadic == other.variadic
            && self.qualifiers == other.qualifiers
            && self.reference == other.reference
    }
}

/// Interns types and signatures, so that equal types have equal ids and compare at once.
#[derive(Default)]
pub struct Types {
    table: Vec<Type>,
    ids: FxHashMap<Type, Id>,
    signatures: Vec<Rc<Signature>>,
    signature_ids: FxHashMap<Rc<Signature>, SignatureId>,
    argument_lists: Vec<Rc<[Argument]>>,
    argument_ids: FxHashMap<Rc<[Argument]>, ArgumentsId>,
    pub records: Vec<Record>,
    pub enums: Vec<Enum>,
}

impl std::ops::Index<Id> for Types {
    type Output = Type;

    fn index(&self, id: Id) -> &Type {
        &self.table[id.0 as usize]
    }
}

impl Types {
    pub fn id(&mut self, ty: Type) -> Id {
        *self.ids.entry(ty).or_insert_with(|| {
            self.table.push(ty);
            Id(self.table.len() as u32 - 1)
        })
    }

    pub fn pointer(&mut self, to: Type) -> Type {
        Kind::Pointer(self.id(to)).into()
    }

    /// A reference to a reference collapses: it is `&&` only if both are.
    pub fn reference(&mut self, to: Type, kind: ReferenceKind) -> Type {
        match to.kind {
            Kind::Reference(inner, ReferenceKind::Rvalue) => Kind::Reference(inner, kind).into(),
            Kind::Reference(_, ReferenceKind::Lvalue) => to.unqualified(),
            _ => Kind::Reference(self.id(to), kind).into(),
        }
    }

    pub fn array(&mut self, element: Type, length: Length) -> Type {
        Type {
            kind: Kind::Array(self.id(element), length),
            qualifiers: element.qualifiers,
        }
    }

    pub fn function(&mut self, signature: Signature) -> Type {
        let signature = Rc::new(signature);
        let entry = self.signature_ids.entry(signature.clone());
        let id = *entry.or_insert_with(|| {
            self.signatures.push(signature);
            SignatureId(self.signatures.len() as u32 - 1)
        });
        Kind::Function(id).into()
    }

    /// Makes the pattern of a template's instance. The template itself comes first in the list.
    pub fn applied(&mut self, list: Rc<[Argument]>) -> Type {
        let id = *self.argument_ids.entry(list.clone()).or_insert_with(|| {
            self.argument_lists.push(list);
            ArgumentsId(self.argument_lists.len() as u32 - 1)
        });
        Kind::Applied(id).into()
    }

    pub fn arguments(&self, id: ArgumentsId) -> Rc<[Argument]> {
        self.argument_lists[id.0 as usize].clone()
    }

    pub fn signature(&self, ty: Type) -> Option<Rc<Signature>> {
        if let Kind::Function(SignatureId(index)) = ty.kind {
            Some(self.signatures[index as usize].clone())
        } else {
            None
        }
    }

    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let Kind::Pointer(to) = ty.kind {
            Some(self[to])
        } else {
            None
        }
    }

    pub fn element(&self, ty: Type) -> Option<(Type, Length)> {
        if let Kind::Array(element, length) = ty.kind {
            Some((self[element], length))
        } else {
            None
        }
    }

    /// Returns the type without its `&`, if it has one.
    pub fn referent(&self, ty: Type) -> Type {
        if let Kind::Reference(to, _) = ty.kind {
            self[to]
        } else {
            ty
        }
    }

    /// What is left when every dimension is taken off.
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let Some((element, _)) = self.element(ty) {
            ty = element;
        }
        ty
    }

    pub fn with_qualifiers(&mut self, ty: Type, qualifiers: Qualifiers) -> Type {
        match ty.kind {
            Kind::Array(element, length) => {
                let element = self.with_qualifiers(self[element], qualifiers);
                self.array(element, length)
            }
            Kind::Reference(..) | Kind::Function(_) => ty,
            kind => Type { kind, qualifiers },
        }
    }

    pub fn qualified(&mut self, ty: Type, more: Qualifiers) -> Type {
        self.with_qualifiers(ty, ty.qualifiers.union(more))
    }

    /// The type of a copy: arrays and functions become pointers.
    pub fn decayed(&mut self, ty: Type) -> Type {
        match ty.kind {
            Kind::Array(element, _) => Kind::Pointer(element).into(),
            Kind::Function(_) => self.pointer(ty),
            _ => ty.unqualified(),
        }
    }

    /// Whether two types are the same but for qualifiers at any level, and for lengths that are not
    /// known until the program runs.
    pub fn alike(&self, a: Type, b: Type) -> bool {
        match (a.kind, b.kind) {
            (Kind::Pointer(a), Kind::Pointer(b)) => self.alike(self[a], self[b]),
            (Kind::Array(_, Length::Known(m)), Kind::Array(_, Length::Known(n))) if m != n => false,
            (Kind::Array(a, _), Kind::Array(b, _)) => self.alike(self[a], self[b]),
            (a, b) => a == b,
        }
    }
}
