//! Finds the form that a mnemonic and its operands mean, and lists all the forms that there are.

use crate::kind::{Kind, Length};
use crate::shapes::{self, Context, Shape};
use crate::table::{ROWS, Row};
use crate::{Form, Misfit, Operation, Place, Written, kernels, left_out, spelling};

/// One line of the manual: an instruction in one shape.
struct Candidate<'a> {
    kind: Kind,
    spelled: Option<u8>,
    context: &'a Context,
    shape: Shape,
}

/// No legacy mnemonic begins with a `v`.
fn split_vex(mnemonic: &str) -> (&str, bool) {
    mnemonic
        .strip_prefix('v')
        .map_or((mnemonic, false), |name| (name, true))
}

fn each_candidate(mnemonic: &str, visit: &mut dyn FnMut(Candidate)) {
    let (name, vex) = split_vex(mnemonic);
    for &Row(pattern, lanes, kind, notation, since) in ROWS {
        if pattern.as_bytes().first() == name.as_bytes().first()
            && let Some((input, spelled)) = spelling::read(pattern, lanes, name, vex)
        {
            let output = kind.result_lane(input);
            let context = &Context {
                since,
                input,
                output,
                vex,
                has_immediate: spelled.is_none(),
            };
            for shape in shapes::expand(notation, context) {
                visit(Candidate {
                    kind,
                    spelled,
                    context,
                    shape,
                });
            }
        }
    }
}

/// `mnemonic` is Intel's, in lower case. Spellings such as `cmpltps` are known too.
/// Where memory of no stated size fits two forms, it is the narrower.
pub fn resolve(mnemonic: &str, operands: &[Written]) -> Result<Form, Misfit> {
    let mut form = None;
    each_candidate(mnemonic, &mut |candidate| {
        form = form.or_else(|| candidate.fit(operands))
    });
    form.ok_or_else(|| {
        let mut forms = Vec::new();
        each_candidate(mnemonic, &mut |candidate| {
            forms.push(candidate.shape.describe())
        });
        let (name, vex) = split_vex(mnemonic);
        match forms.is_empty() {
            false => Misfit::Operands(forms),
            true if left_out::contains(name, vex) => Misfit::LeftOut,
            true => Misfit::Unknown,
        }
    })
}

/// Every mnemonic with each list of operands that it takes, register forms first.
pub fn catalogue() -> Vec<(String, Vec<Vec<Written>>)> {
    let mut all: Vec<(String, Vec<Vec<Written>>)> = Vec::new();
    for vex in [false, true] {
        for &Row(pattern, lanes, ..) in ROWS {
            spelling::each(pattern, lanes, vex, &mut |mnemonic| {
                let lists = operand_lists(&mnemonic);
                if !lists.is_empty() && all.iter().all(|(listed, _)| *listed != mnemonic) {
                    all.push((mnemonic, lists));
                }
            });
        }
    }
    all
}

fn operand_lists(mnemonic: &str) -> Vec<Vec<Written>> {
    let (mut in_registers, mut with_memory) = (Vec::new(), Vec::new());
    each_candidate(mnemonic, &mut |candidate| {
        // At most one operand has a choice.
        for choice in 0..3 {
            let operands = candidate.shape.operands.iter();
            let list: Vec<Written> = operands
                .filter_map(|operand| {
                    operand.choices[choice]
                        .or(operand.choices[0])
                        .or(operand.choices[2])
                })
                .collect();
            let has_memory = list
                .iter()
                .any(|written| matches!(written, Written::Memory(_)));
            let lists = if has_memory {
                &mut with_memory
            } else {
                &mut in_registers
            };
            if !lists.contains(&list) {
                lists.push(list);
            }
        }
    });
    in_registers.append(&mut with_memory);
    in_registers
}

impl Candidate<'_> {
    fn fit(&self, written: &[Written]) -> Option<Form> {
        let Candidate {
            kind,
            context,
            ref shape,
            ..
        } = *self;
        if written.len() != shape.operands.len() {
            return None;
        }
        let (mut bytes, mut memory_bytes) = ([0; 4], 0);
        for (at, operand) in shape.operands.iter().enumerate() {
            bytes[at] = match operand.accept(written[at])? {
                Written::Mm => 8,
                Written::Xmm => 16,
                Written::Ymm => 32,
                Written::General(bytes) => bytes,
                Written::Memory(bytes) => {
                    memory_bytes = bytes?;
                    memory_bytes
                }
                Written::Immediate => 0,
            };
        }
        let (target, read) = match kind {
            Kind::StringIndex(_) => (Place::Ecx, &shape.places[..]),
            Kind::StringMask(_) => (Place::Xmm0, &shape.places[..]),
            _ if kind.only_sets_flags() => (Place::Nowhere, &shape.places[..]),
            _ => (shape.places[0], &shape.places[1..]),
        };
        let mut sources = [Place::Nowhere; 4];
        sources[..read.len()].copy_from_slice(read);
        if kind.string_length() == Some(Length::InRegisters) {
            (sources[2], sources[3]) = (Place::Eax, Place::Edx);
        }
        let bytes_of = |place| match place {
            Place::Nowhere => 0,
            Place::Operand(at) => bytes[usize::from(at)],
            Place::Xmm0 => 16,
            Place::Eax | Place::Ecx | Place::Edx => 4,
        };
        let aligned = shape.aligned.unwrap_or(!context.vex && memory_bytes == 16);
        let is_xmm =
            target == Place::Xmm0 || target == Place::Operand(0) && written[0] == Written::Xmm;
        Some(Form {
            operation: self.operation(sources.map(bytes_of), bytes_of(target)),
            extension: shape.extension,
            sources,
            target,
            memory_bytes,
            alignment: if aligned { memory_bytes.max(1) } else { 1 },
            zeroes_upper: context.vex && is_xmm,
            sets_flags: kind.only_sets_flags() || kind.string_length().is_some(),
        })
    }

    fn operation(&self, source_bytes: [u8; 4], result_bytes: u8) -> Operation {
        let Candidate {
            kind,
            spelled,
            context,
            ref shape,
        } = *self;
        let lane_bytes = context.output.bytes() as u8;
        let mut operation = Operation {
            kernel: kernels::shared,
            kind,
            source_lanes: [context.input; 4],
            source_counts: [0; 4],
            last_source: 0,
            result_lane: context.output,
            result_count: result_bytes / lane_bytes,
            computed_lanes: shape.computed_lanes.unwrap_or(u8::MAX),
            block_lanes: shape.width.min(16) / lane_bytes,
            spelled,
            vex: context.vex,
            wide: result_bytes == 32,
        };
        for (at, &bytes) in source_bytes
            .iter()
            .enumerate()
            .filter(|(_, bytes)| **bytes > 0)
        {
            let lane = kind.source_lane(context.input, at, shape.computed_lanes.is_some());
            operation.source_lanes[at] = lane;
            operation.source_counts[at] = bytes / lane.bytes() as u8;
            operation.last_source = at as u8;
        }
        operation.kernel = kernels::choose(&operation);
        operation
    }
}
