//! An intrinsic, bound to the instruction that does its work.

use super::signature::Kind;
use super::table::Entry;
use lockstep_simd::{Extension, Form, Lane, Place, Written, resolve_portably};

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Instruction,
    /// It lays its parameters side by side in one vector.
    Set {
        highest_first: bool,
    },
    /// It only changes the type, so it is neither counted nor drawn.
    Cast,
}

#[derive(Clone)]
pub struct Intrinsic {
    pub name: String,
    pub result: Kind,
    pub parameters: Vec<Kind>,
    pub extension: Extension,
    /// What its name says that the lanes are.
    pub lane: Option<Lane>,
    pub work: Work,
    pub form: Form,
    /// The parameter that each of the form's sources is.
    pub sources: Sources,
    /// The parameters that a [`Work::Set`] lays out.
    pub(super) order: Vec<u8>,
    pub(super) immediate: u8,
    /// The test of the flags that it returns, if it does.
    pub(super) test: Option<&'static str>,
}

/// What stands for one of an instruction's operands.
#[derive(Clone, Copy, PartialEq)]
enum Operand {
    Result,
    Parameter(u8),
}

impl Operand {
    fn parameter(self) -> Option<u8> {
        match self {
            Self::Result => None,
            Self::Parameter(index) => Some(index),
        }
    }
}

/// For each source of a form, the parameter that it is.
type Sources = [Option<u8>; 4];

impl Intrinsic {
    /// Returns `None` if the table of instructions lacks the entry's instruction.
    pub(super) fn of(entry: &Entry) -> Option<Self> {
        let (result, parameters) = entry.signature();
        let mnemonic = entry.mnemonic();
        let operands = operands(entry, result, parameters.len());
        let work = match &*mnemonic {
            "set" => Work::Set {
                highest_first: true,
            },
            "setr" => Work::Set {
                highest_first: false,
            },
            "cast" => Work::Cast,
            _ => Work::Instruction,
        };
        let needs_only_types = work != Work::Instruction || entry.needs_only_types();
        let immediate = entry.fixed_immediate();
        let written = |operand: Operand| {
            let kind = match operand {
                Operand::Result => result,
                Operand::Parameter(index) => parameters[usize::from(index)],
            };
            match kind.written() {
                // MMX has no broadcast, so a wider one stands in.
                Written::Mm if needs_only_types => Written::Xmm,
                other => other,
            }
        };
        let (form, sources) = match work {
            Work::Instruction => bind(&mnemonic, &operands, &written, immediate.is_some())?,
            Work::Set { .. } | Work::Cast => (whole_move(entry.bytes)?, Sources::default()),
        };
        let extension = if needs_only_types {
            let of_parameters = parameters.iter().map(|kind| kind.extension());
            of_parameters.fold(result.extension(), Ord::max)
        } else {
            form.extension
        };
        Some(Self {
            name: entry.name(),
            result,
            parameters,
            extension,
            lane: entry.lane(),
            work,
            form,
            sources,
            order: operands
                .into_iter()
                .filter_map(Operand::parameter)
                .collect(),
            immediate: immediate.unwrap_or(0),
            test: entry.test(),
        })
    }

    /// Declares a C function of this name that runs the intrinsic. Vectors are passed by reference,
    /// which saves copying them.
    pub(super) fn declaration(&self, function: &str) -> String {
        let spell = |kind: &Kind| match kind {
            Kind::Vector(..) => format!("const {}&", kind.spelled()),
            _ => kind.spelled(),
        };
        let parameters: Vec<String> = self.parameters.iter().map(spell).collect();
        format!(
            "__attribute__((intrinsic({}))) {} {function}({});\n",
            self.name,
            self.result.spelled(),
            parameters.join(", ")
        )
    }
}

/// Unless the entry orders them, the operands are the result and then each parameter.
fn operands(entry: &Entry, result: Kind, parameters: usize) -> Vec<Operand> {
    if let Some(order) = entry.operand_order() {
        let operand = |letter| match letter {
            b'r' => Operand::Result,
            digit => Operand::Parameter(digit - b'0'),
        };
        return order.bytes().map(operand).collect();
    }
    let mut operands = Vec::new();
    if result != Kind::Nothing {
        operands.push(Operand::Result);
    }
    operands.extend((0..parameters as u8).map(Operand::Parameter));
    operands
}

fn whole_move(bytes: u8) -> Option<Form> {
    let register = if bytes == 32 {
        Written::Ymm
    } else {
        Written::Xmm
    };
    resolve_portably("vmovups", &[register, register]).ok()
}

/// Finds the oldest form that fits. In those before AVX, the first parameter is also the target.
fn bind(
    mnemonic: &str,
    operands: &[Operand],
    written: &dyn Fn(Operand) -> Written,
    has_fixed_immediate: bool,
) -> Option<(Form, Sources)> {
    let in_place = operands
        .strip_prefix(&[Operand::Result])
        .unwrap_or(operands);
    for prefix in ["", "v"] {
        for operands in [operands, in_place] {
            let mut kinds: Vec<Written> = operands.iter().copied().map(written).collect();
            if has_fixed_immediate {
                kinds.push(Written::Immediate);
            }
            if let Ok(form) = resolve_portably(&[prefix, mnemonic].concat(), &kinds)
                && let Some(sources) = sources(&form, operands)
            {
                return Some((form, sources));
            }
        }
    }
    None
}

/// Returns `None` if the form reads something that is no parameter.
fn sources(form: &Form, operands: &[Operand]) -> Option<Sources> {
    let mut sources = Sources::default();
    for (source, place) in sources.iter_mut().zip(form.sources) {
        *source = match place {
            Place::Operand(index) => Some(operands.get(usize::from(index))?.parameter()?),
            // The implicit operands are a blend's mask, and the lengths of two strings.
            Place::Xmm0 => Some(2),
            Place::Eax => Some(1),
            Place::Edx => Some(3),
            Place::Nowhere | Place::Ecx => None,
        };
    }
    Some(sources)
}
