//! The built-in types.

use crate::ir::Scalar;
use crate::wide::Wide;

/// The built-in types, in order of rank for the usual arithmetic conversions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    Int128,
    UInt128,
    Float,
    Double,
    LongDouble,
}

impl Basic {
    /// Returns how it is kept in a register. A [`Wide`] one fits in none.
    pub fn scalar(self) -> Scalar {
        match self {
            Self::Void | Self::Bool | Self::UChar => Scalar::U8,
            Self::Char | Self::SChar => Scalar::I8,
            Self::Short => Scalar::I16,
            Self::UShort => Scalar::U16,
            Self::Int => Scalar::I32,
            Self::UInt => Scalar::U32,
            Self::Long | Self::LongLong | Self::Int128 => Scalar::I64,
            Self::Null | Self::ULong | Self::ULongLong | Self::UInt128 => Scalar::U64,
            Self::Float => Scalar::F32,
            Self::Double | Self::LongDouble => Scalar::F64,
        }
    }

    pub fn wide(self) -> Option<Wide> {
        match self {
            Self::LongDouble => Some(Wide::LongDouble),
            Self::Int128 => Some(Wide::Signed),
            Self::UInt128 => Some(Wide::Unsigned),
            _ => None,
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
            Self::Int128 => "__int128",
            Self::UInt128 => "unsigned __int128",
            Self::Float => "float",
            Self::Double => "double",
            Self::LongDouble => "long double",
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
