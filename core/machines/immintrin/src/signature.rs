//! What an intrinsic takes and returns, as C sees it and as an instruction does.

use lockstep_simd::{Extension, Lane, Written};

#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    Float,
    Double,
    Integer,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Nothing,
    /// A vector of this many bytes.
    Vector(Element, u8),
    /// The value of one lane.
    Lane(Lane),
    /// An integer of this many bytes, in a general register.
    General(u8),
    Immediate,
    /// An immediate that may be larger than a byte.
    Count,
    Pointer {
        writes: bool,
    },
}

impl Kind {
    pub fn bytes(self) -> u8 {
        match self {
            Self::Vector(_, bytes) | Self::General(bytes) => bytes,
            Self::Lane(lane) => lane.bytes() as u8,
            _ => 0,
        }
    }

    /// Returns the type as C writes it.
    pub fn spelled(self) -> String {
        let name = match self {
            Self::Vector(_, 8) => "__m64",
            Self::Vector(element, bytes) => {
                let suffix = match element {
                    Element::Float => "",
                    Element::Double => "d",
                    Element::Integer => "i",
                };
                return format!("__m{}{suffix}", 8 * u32::from(bytes));
            }
            Self::Nothing => "void",
            Self::Pointer { writes: true } => "void*",
            Self::Pointer { writes: false } => "const void*",
            Self::Lane(Lane::F32) => "float",
            Self::Lane(Lane::F64) => "double",
            Self::Lane(Lane::I8) => "char",
            Self::Lane(Lane::I16) => "short",
            Self::Lane(Lane::I64) | Self::General(8) => "long long",
            _ => "int",
        };
        name.to_owned()
    }

    /// Returns the kind of operand that an instruction takes it as.
    pub fn written(self) -> Written {
        match self {
            Self::Vector(_, 8) => Written::Mm,
            Self::Vector(_, 32) => Written::Ymm,
            Self::General(bytes) => Written::General(bytes),
            Self::Immediate | Self::Count => Written::Immediate,
            Self::Pointer { .. } => Written::Memory(None),
            _ => Written::Xmm,
        }
    }

    /// Returns the first extension that has such a type.
    pub fn extension(self) -> Extension {
        match self {
            Self::Vector(_, 32) => Extension::Avx,
            Self::Vector(Element::Float, _) => Extension::Sse,
            Self::Vector(_, 16) => Extension::Sse2,
            _ => Extension::Mmx,
        }
    }
}
