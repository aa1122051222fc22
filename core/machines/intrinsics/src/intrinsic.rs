//! An intrinsic, bound to the instruction that does its work.

use super::signature::Kind;
use super::table::Entry;
use lockstep_simd::{Extension, Form, Lane, Place, Written, resolve};

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Instruction,
    /// The parameters are laid side by side, and then moved.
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
    pub lane: Option<Lane>,
    pub work: Work,
    pub form: Form,
    /// The parameter that each of the form's sources is.
    pub sources: [Option<u8>; 4],
    /// The parameters that a [`Work::Set`] lays out.
    pub(super) order: Vec<u8>,
    pub(super) immediate: u8,
    /// It returns this test of the flags.
    pub(super) test: Option<&'static str>,
}

/// A parameter's index, or `None` for the result.
type Operand = Option<u8>;

impl Intrinsic {
    /// `None` if the instruction table lacks its instruction.
    pub fn of(entry: &Entry) -> Option<Self> {
        let ((result, parameters), mnemonic) = (entry.signature(), entry.mnemonic());
        let operands: Vec<Operand> = match entry.option('=') {
            Some(order) => order
                .bytes()
                .map(|letter| (letter != b'r').then(|| letter - b'0'))
                .collect(),
            None => (result != Kind::Nothing)
                .then_some(None)
                .into_iter()
                .chain((0..parameters.len() as u8).map(Some))
                .collect(),
        };
        let work = match &*mnemonic {
            "set" | "setr" => Work::Set {
                highest_first: mnemonic == "set",
            },
            "cast" => Work::Cast,
            _ => Work::Instruction,
        };
        let by_types = work != Work::Instruction || entry.option('@').is_some();
        let immediate = entry.option('#').and_then(|number| number.parse().ok());
        let (form, sources) = if work == Work::Instruction {
            let written = |operand: Operand| match operand
                .map_or(result, |index| parameters[usize::from(index)])
                .written()
            {
                // MMX has no broadcast, so a wider one stands in.
                Written::Mm if by_types => Written::Xmm,
                other => other,
            };
            bind(&mnemonic, &operands, &written, immediate.is_some())?
        } else {
            let whole = if entry.bytes == 32 {
                Written::Ymm
            } else {
                Written::Xmm
            };
            (resolve("vmovups", &[whole, whole]).ok()?, [None; 4])
        };
        let of_types = parameters.iter().fold(result.extension(), |latest, kind| {
            latest.max(kind.extension())
        });
        Some(Self {
            name: entry.name(),
            extension: if by_types { of_types } else { form.extension },
            result,
            parameters,
            lane: entry.lane(),
            work,
            form,
            sources,
            order: operands.into_iter().flatten().collect(),
            immediate: immediate.unwrap_or(0),
            test: entry.option('?'),
        })
    }

    /// Declares a C function of this name that runs the intrinsic. Vectors are passed by reference, which saves copying them.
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

/// The oldest form that fits. In those before AVX, the first parameter is also the target.
fn bind(
    mnemonic: &str,
    operands: &[Operand],
    written: &dyn Fn(Operand) -> Written,
    fixed_immediate: bool,
) -> Option<(Form, [Option<u8>; 4])> {
    let in_place = operands.strip_prefix(&[None]).unwrap_or(operands);
    let attempt = |(prefix, operands): (&str, &[Operand])| {
        let kinds = operands.iter().map(|&operand| written(operand));
        let kinds: Vec<Written> = kinds
            .chain(fixed_immediate.then_some(Written::Immediate))
            .collect();
        let form = resolve(&[prefix, mnemonic].concat(), &kinds).ok()?;
        let mut sources = [None; 4];
        for (source, place) in sources.iter_mut().zip(form.sources) {
            *source = match place {
                Place::Operand(index) => Some((*operands.get(usize::from(index))?)?),
                // A blend's mask, and the lengths of two strings.
                Place::Xmm0 => Some(2),
                Place::Eax => Some(1),
                Place::Edx => Some(3),
                Place::Nowhere | Place::Ecx => None,
            };
        }
        Some((form, sources))
    };
    [
        ("", operands),
        ("", in_place),
        ("v", operands),
        ("v", in_place),
    ]
    .into_iter()
    .find_map(attempt)
}
