//! Types, as small values. What a pointer or an array is made of is kept once, in [`Types`].

use crate::ir::Scalar;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Qualifiers {
    pub constant: bool,
    pub volatile: bool,
}

/// The built-in types, in order of rank for the usual arithmetic conversions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basic {
    Void,
    Null,
    Bool,
    Char,
    SChar,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    LongLong,
    ULong,
    ULongLong,
    Float,
    Double,
}

impl Basic {
    pub fn scalar(self) -> Scalar {
        match self {
            Self::Void | Self::Bool | Self::UChar => Scalar::U8,
            Self::Char | Self::SChar => Scalar::I8,
            Self::Short => Scalar::I16,
            Self::UShort => Scalar::U16,
            Self::Int => Scalar::I32,
            Self::UInt => Scalar::U32,
            Self::Long | Self::LongLong => Scalar::I64,
            Self::Null | Self::ULong | Self::ULongLong => Scalar::U64,
            Self::Float => Scalar::F32,
            Self::Double => Scalar::F64,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::Null => "nullptr_t",
            Self::Bool => "bool",
            Self::Char => "char",
            Self::SChar => "signed char",
            Self::UChar => "unsigned char",
            Self::Short => "short",
            Self::UShort => "unsigned short",
            Self::Int => "int",
            Self::UInt => "unsigned int",
            Self::Long => "long",
            Self::LongLong => "long long",
            Self::ULong => "unsigned long",
            Self::ULongLong => "unsigned long long",
            Self::Float => "float",
            Self::Double => "double",
        }
    }

    pub fn promoted(self) -> Self {
        if self == Self::Null {
            Self::Long
        } else {
            self.max(Self::Int)
        }
    }
}

/// A type that is kept in [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(u32);

/// A function's signature that is kept in [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SignatureId(u32);

/// A struct, class or union, by its place in the compiler's list of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecordId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReferenceKind {
    /// `T&`.
    Lvalue,
    /// `T&&`.
    Rvalue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    Known(u32),
    Unknown,
    /// This slot holds the array's size in bytes.
    Variable(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Basic(Basic),
    Pointer(Id),
    Reference(Id, ReferenceKind),
    Array(Id, Length),
    Function(SignatureId),
    Record(RecordId),
    Enum {
        id: u32,
        underlying: Basic,
        scoped: bool,
    },
    /// A template's parameter, or `auto`, in a pattern to deduce from.
    Parameter(u32),
    /// Something in a pattern that nothing can be deduced from.
    Dependent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    pub fn is_reference(self) -> bool {
        matches!(self.kind, Kind::Reference(..))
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
            Kind::Pointer(_) | Kind::Reference(..) => Some(Scalar::U64),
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

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub variadic: bool,
}

/// Interns types and signatures, so that equal types have equal ids and compare at once.
#[derive(Default)]
pub struct Types {
    table: Vec<Type>,
    ids: BTreeMap<Type, Id>,
    signatures: Vec<Rc<Signature>>,
    signature_ids: BTreeMap<Rc<Signature>, SignatureId>,
}

impl std::ops::Index<Id> for Types {
    type Output = Type;

    fn index(&self, id: Id) -> &Type {
        &self.table[id.0 as usize]
    }
}

impl Types {
    fn id(&mut self, ty: Type) -> Id {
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
