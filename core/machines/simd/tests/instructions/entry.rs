//! One form of the catalogue: how it is written, and what the table says that it does.

use crate::cases::Case;
use lockstep_simd::{Form, Place, Shortcut, Slots, Trace, Vector, Written, catalogue, resolve};

/// Carry, parity, adjust, zero, sign and overflow. All are set before each instruction.
pub const STATUS: u32 = 0x8d5;

/// All 32 bytes of the target or of the memory around it, or 8 of an MMX or general register.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub target: Vector,
    pub flags: u32,
}

pub struct Entry {
    pub mnemonic: String,
    pub operands: Vec<Written>,
    pub form: Form,
}

pub fn all() -> Vec<Entry> {
    let mut entries = Vec::new();
    for (mnemonic, lists) in catalogue() {
        for operands in lists {
            let form = resolve(&mnemonic, &operands)
                .unwrap_or_else(|misfit| panic!("{mnemonic}: {misfit:?}"));
            entries.push(Entry {
                mnemonic: mnemonic.clone(),
                operands,
                form,
            });
        }
    }
    entries
}

/// Where a case holds the value of a place.
pub fn slot(place: Place) -> usize {
    match place {
        Place::Xmm0 => 0,
        Place::Operand(at) => usize::from(at) + 1,
        Place::Eax => 3,
        Place::Edx => 4,
        Place::Ecx | Place::Nowhere => 5,
    }
}

impl Entry {
    pub fn has_immediate(&self) -> bool {
        self.operands.last() == Some(&Written::Immediate)
    }

    pub fn written(&self, place: Place) -> Option<Written> {
        match place {
            Place::Nowhere => None,
            Place::Operand(at) => Some(self.operands[usize::from(at)]),
            Place::Xmm0 => Some(Written::Xmm),
            Place::Eax | Place::Ecx | Place::Edx => Some(Written::General(4)),
        }
    }

    pub fn bytes(&self, place: Place) -> usize {
        match self.written(place) {
            Some(Written::Mm) => 8,
            Some(Written::Xmm) => 16,
            Some(Written::Ymm) => 32,
            Some(Written::General(bytes)) => bytes.into(),
            Some(Written::Memory(_)) => self.form.memory_bytes.into(),
            Some(Written::Immediate) | None => 0,
        }
    }

    /// Spells it in Intel's syntax. The assembler checks the size of memory for us.
    pub fn text(&self, immediate: u8) -> String {
        let size = |bytes: u8| {
            ["byte", "word", "dword", "qword", "xmmword", "ymmword"][bytes.ilog2() as usize]
        };
        let operand = |(at, written): (usize, &Written)| match written {
            Written::Xmm if at == 2 && self.form.sources[2] == Place::Xmm0 => "xmm0".into(),
            Written::Mm => format!("mm{}", at + 1),
            Written::Xmm => format!("xmm{}", at + 1),
            Written::Ymm => format!("ymm{}", at + 1),
            Written::General(4) => "r8d".into(),
            Written::General(_) => "r8".into(),
            Written::Memory(_) => format!("{} ptr [rsi]", size(self.form.memory_bytes)),
            Written::Immediate => immediate.to_string(),
        };
        let operands: Vec<String> = self.operands.iter().enumerate().map(operand).collect();
        format!("{} {}", self.mnemonic, operands.join(", "))
    }

    /// Vector registers keep what lies above their width, and the rest are zero-extended.
    fn source(&self, place: Place, case: &Case) -> Vector {
        let mut value = case[slot(place)];
        if !matches!(self.written(place), Some(Written::Xmm | Written::Ymm)) {
            value[self.bytes(place)..].fill(0);
        }
        value
    }

    pub fn trace(&self, case: &Case, immediate: u8) -> Trace {
        self.form.operation.trace(
            &self.form.sources.map(|place| self.source(place, case)),
            immediate,
        )
    }

    /// Does what the documentation asks of a caller.
    pub fn run(&self, case: &Case, immediate: u8) -> Outcome {
        let Form {
            sources, target, ..
        } = self.form;
        let mut file = [[0xa5; 32]; 32];
        file[slot(target)] = case[slot(target)];
        for place in sources.into_iter().filter(|&place| place != Place::Nowhere) {
            file[slot(place)] = self.source(place, case);
        }
        let slots = Slots {
            target: slot(target) as u8,
            sources: sources.map(|place| slot(place) as u8),
            immediate,
        };
        let mut inlined = file;
        let flags = self.form.operation.run(&mut file, &slots);
        if let Some(shortcut) = Shortcut::of(&self.form.operation, slots) {
            shortcut.run(&mut inlined);
            assert!(inlined == file, "{}", self.mnemonic);
        }
        let mut value = file[slot(target)];
        let bytes = self.bytes(target);
        match self.written(target) {
            Some(Written::Memory(_)) => {
                value[bytes..].copy_from_slice(&case[slot(target)][bytes..])
            }
            Some(Written::Xmm) if self.form.zeroes_upper => value[16..].fill(0),
            Some(Written::Xmm | Written::Ymm) => {}
            Some(_) => value[16..].fill(0),
            None => value.fill(0),
        }
        Outcome {
            target: value,
            flags: if self.form.sets_flags { flags } else { STATUS },
        }
    }
}
