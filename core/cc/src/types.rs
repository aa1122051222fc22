//! Types, as small values. What a pointer or an array is made of is kept once, in [`Types`].

use crate::ir::Scalar;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Qualifiers {
    pub constant: bool,
    pub volatile: bool,
}

/// In order of rank, for the usual arithmetic conversions.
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
        use Scalar::*;
        [
            U8, U64, U8, I8, I8, U8, I16, U16, I32, U32, I64, I64, U64, U64, F32, F64,
        ][self as usize]
    }

    pub fn name(self) -> &'static str {
        let names = "void,nullptr_t,bool,char,signed char,unsigned char,short,unsigned short,int,unsigned int,\
                     long,long long,unsigned long,unsigned long long,float,double";
        names.split(',').nth(self as usize).unwrap_or_default()
    }

    pub fn promoted(self) -> Self {
        if self == Self::Null {
            Self::Long
        } else {
            self.max(Self::Int)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(u32);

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
    /// True for `&&`.
    Reference(Id, bool),
    Array(Id, Length),
    Function(u32),
    Record(usize),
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
    /// An array's are those of its elements.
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

    /// The number that it counts as in arithmetic.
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

    pub fn record(self) -> Option<usize> {
        if let Kind::Record(record) = self.kind {
            Some(record)
        } else {
            None
        }
    }

    /// How it is kept in a register. A reference is kept as a pointer.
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

#[derive(Default)]
pub struct Types {
    table: Vec<Type>,
    ids: BTreeMap<Type, Id>,
    signatures: Vec<Rc<Signature>>,
    signature_ids: BTreeMap<Rc<Signature>, u32>,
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

    pub fn reference(&mut self, to: Type, rvalue: bool) -> Type {
        match to.kind {
            Kind::Reference(inner, both) => Kind::Reference(inner, both && rvalue).into(),
            _ => Kind::Reference(self.id(to), rvalue).into(),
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
        let index = *self
            .signature_ids
            .entry(signature.clone())
            .or_insert_with(|| {
                self.signatures.push(signature);
                self.signatures.len() as u32 - 1
            });
        Kind::Function(index).into()
    }

    pub fn signature(&self, ty: Type) -> Option<Rc<Signature>> {
        if let Kind::Function(index) = ty.kind {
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

    /// Without its `&`, if it has one.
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

    /// The same but for qualifiers at any level, and for lengths that are not known until the program runs.
    pub fn alike(&self, a: Type, b: Type) -> bool {
        match (a.kind, b.kind) {
            (Kind::Pointer(a), Kind::Pointer(b)) => self.alike(self[a], self[b]),
            (Kind::Array(_, Length::Known(m)), Kind::Array(_, Length::Known(n))) if m != n => false,
            (Kind::Array(a, _), Kind::Array(b, _)) => self.alike(self[a], self[b]),
            (a, b) => a == b,
        }
    }
}
