//! C's arithmetic types and its usual conversions.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Real,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Type {
    pub name: &'static str,
    pub kind: Kind,
    pub bits: u32,
}

pub const BOOL: Type = Type::new("bool", Kind::Unsigned, 1);
pub const INT: Type = Type::new("int", Kind::Signed, 32);
pub const UNSIGNED: Type = Type::new("unsigned", Kind::Unsigned, 32);
pub const LONG: Type = Type::new("long", Kind::Signed, 64);
pub const UNSIGNED_LONG: Type = Type::new("unsigned long", Kind::Unsigned, 64);
pub const FLOAT: Type = Type::new("float", Kind::Real, 32);
pub const DOUBLE: Type = Type::new("double", Kind::Real, 64);

/// The commonest come twice.
pub const TYPES: [Type; 18] = [
    BOOL,
    Type::new("char", Kind::Signed, 8),
    Type::new("signed char", Kind::Signed, 8),
    Type::new("unsigned char", Kind::Unsigned, 8),
    Type::new("short", Kind::Signed, 16),
    Type::new("unsigned short", Kind::Unsigned, 16),
    Type::new("long long", Kind::Signed, 64),
    Type::new("unsigned long long", Kind::Unsigned, 64),
    LONG,
    UNSIGNED_LONG,
    INT,
    INT,
    UNSIGNED,
    UNSIGNED,
    FLOAT,
    FLOAT,
    DOUBLE,
    DOUBLE,
];

impl Type {
    const fn new(name: &'static str, kind: Kind, bits: u32) -> Self {
        Self { name, kind, bits }
    }

    pub fn is_real(self) -> bool {
        self.kind == Kind::Real
    }

    /// The greatest magnitude of an integer of this type.
    pub fn bound(self) -> u128 {
        if self.kind == Kind::Signed {
            1 << (self.bits - 1)
        } else {
            (1 << self.bits) - 1
        }
    }

    /// Whether arithmetic in this type is defined when the result has this magnitude.
    pub fn holds(self, bound: u128) -> bool {
        self.kind != Kind::Signed || bound < self.bound()
    }

    pub fn promoted(self) -> Self {
        if self.bits < 32 { INT } else { self }
    }

    pub fn unsigned(self) -> Self {
        if self.bits == 64 {
            UNSIGNED_LONG
        } else {
            UNSIGNED
        }
    }

    pub fn common(self, other: Self) -> Self {
        let rank = |ty: Self| (ty.is_real(), ty.bits, ty.kind == Kind::Unsigned);
        std::cmp::max_by_key(self.promoted(), other.promoted(), |ty| rank(*ty))
    }
}
