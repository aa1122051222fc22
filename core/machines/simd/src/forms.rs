//! Finds the form that a mnemonic and its operands mean, and lists all the forms that there are.

use crate::kind::{Kind, Length};
use crate::shapes::{self, Context, Operand, Shape};
use crate::table::ROWS;
use crate::{Form, Misfit, Operation, Place, Written, kernels, left_out, spelling};

/// One line of the manual: an instruction in one shape.
struct Candidate<'a> {
    kind: Kind,
    spelled: Option<u8>,
    context: &'a Context,
    shape: Shape,
}

/// A mnemonic less the `v` of a VEX form, and whether it had one. No legacy mnemonic begins with
/// a `v`.
fn split_vex(mnemonic: &str) -> (&str, bool) {
    match mnemonic.strip_prefix('v') {
        Some(name) => (name, true),
        None => (mnemonic, false),
    }
}

fn each_candidate(mnemonic: &str, visit: &mut dyn FnMut(Candidate)) {
    let (name, vex) = split_vex(mnemonic);
    for row in ROWS {
        // The first letter rules out most rows cheaply.
        if row.pattern.as_bytes().first() != name.as_bytes().first() {
            continue;
        }
        let Some(reading) = spelling::read(row.pattern, row.lanes, name, vex) else {
            continue;
        };
        let context = &Context {
            since: row.since,
            input: reading.lane,
            output: row.kind.result_lane(reading.lane),
            vex,
            has_immediate: reading.spelled.is_none(),
        };
        for shape in shapes::expand(row.notation, context) {
            visit(Candidate {
                kind: row.kind,
                spelled: reading.spelled,
                context,
                shape,
            });
        }
    }
}

/// `mnemonic` is Intel's, in lower case. Spellings such as `cmpltps` are known too.
/// Where memory of no stated size fits two forms, it is the narrower.
pub fn resolve(mnemonic: &str, operands: &[Written]) -> Result<Form, Misfit> {
    let mut form = resolve_portably(mnemonic, operands)?;
    form.operation.use_host_vectors();
    Ok(form)
}

/// Like [`resolve`], but the operation is left to the general kernel. An engine that calls only
/// this links none of WebAssembly's vector instructions.
pub fn resolve_portably(mnemonic: &str, operands: &[Written]) -> Result<Form, Misfit> {
    let mut form = None;
    each_candidate(mnemonic, &mut |candidate| {
        if form.is_none() {
            form = candidate.fit(operands);
        }
    });
    form.ok_or_else(|| misfit(mnemonic))
}

fn misfit(mnemonic: &str) -> Misfit {
    let mut forms = Vec::new();
    each_candidate(mnemonic, &mut |candidate| {
        forms.push(candidate.shape.describe());
    });
    let (name, vex) = split_vex(mnemonic);
    if !forms.is_empty() {
        Misfit::Operands(forms)
    } else if left_out::contains(name, vex) {
        Misfit::LeftOut
    } else {
        Misfit::Unknown
    }
}

/// Every mnemonic with each list of operands that it takes, register forms first.
pub fn catalogue() -> Vec<(String, Vec<Vec<Written>>)> {
    let mut all: Vec<(String, Vec<Vec<Written>>)> = Vec::new();
    for vex in [false, true] {
        for row in ROWS {
            spelling::each(row.pattern, row.lanes, vex, &mut |mnemonic| {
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
    // At most one operand has a choice, so these three preferences find every list.
    let preferences: [fn(&Operand) -> Option<Written>; 3] = [
        |operand| operand.register,
        |operand| operand.long_register,
        |operand| operand.memory,
    ];
    let mut in_registers = Vec::new();
    let mut with_memory = Vec::new();
    each_candidate(mnemonic, &mut |candidate| {
        for preferred in preferences {
            let choose = |operand: &Operand| preferred(operand).or(operand.choices().next());
            let list: Vec<Written> = candidate.shape.operands.iter().filter_map(choose).collect();
            let is_memory = |written: &Written| matches!(written, Written::Memory(_));
            let lists = if list.iter().any(is_memory) {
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
    /// The target, and the sources.
    fn places(&self) -> (Place, [Place; 4]) {
        let places = &self.shape.places[..];
        let (target, read) = match self.kind {
            Kind::StringIndex(_) => (Place::Ecx, places),
            Kind::StringMask(_) => (Place::Xmm0, places),
            kind if kind.only_sets_flags() => (Place::Nowhere, places),
            _ => (places[0], &places[1..]),
        };
        let mut sources = [Place::Nowhere; 4];
        sources[..read.len()].copy_from_slice(read);
        if self.kind.string_length() == Some(Length::InRegisters) {
            sources[2] = Place::Eax;
            sources[3] = Place::Edx;
        }
        (target, sources)
    }

    /// The form, if the written operands fit this shape.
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
        let mut bytes = [0; 4];
        let mut memory_bytes = 0;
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
        let (target, sources) = self.places();
        let bytes_of = |place| match place {
            Place::Nowhere => 0,
            Place::Operand(at) => bytes[usize::from(at)],
            Place::Xmm0 => 16,
            Place::Eax | Place::Ecx | Place::Edx => 4,
        };
        // Unless the table says otherwise, only a legacy form's whole register must be aligned.
        let aligned = shape.aligned.unwrap_or(!context.vex && memory_bytes == 16);
        let is_xmm =
            target == Place::Xmm0 || (target == Place::Operand(0) && written[0] == Written::Xmm);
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
            kernel: kernels::general,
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
        for (at, &bytes) in source_bytes.iter().enumerate() {
            if bytes == 0 {
                continue;
            }
            let lane = kind.source_lane(context.input, at, shape.computed_lanes.is_some());
            operation.source_lanes[at] = lane;
            operation.source_counts[at] = bytes / lane.bytes() as u8;
            operation.last_source = at as u8;
        }
        operation
    }
}
