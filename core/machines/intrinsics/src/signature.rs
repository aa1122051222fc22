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
    /// With its bytes.
    Vector(Element, u8),
    Lane(Lane),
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

    pub fn spelled(self) -> String {
        let name = match self {
            Self::Vector(element, bytes) => {
                return format!(
                    "__m{}{}",
                    8 * u32::from(bytes),
                    if bytes == 8 {
                        ""
                    } else {
                        ["", "d", "i"][element as usize]
                    }
                );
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

    /// The first that has such a type.
    pub fn extension(self) -> Extension {
        match self {
            Self::Vector(_, 32) => Extension::Avx,
            Self::Vector(Element::Float, _) => Extension::Sse,
            Self::Vector(_, 16) => Extension::Sse2,
            _ => Extension::Mmx,
        }
    }
}
