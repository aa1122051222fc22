//! SIMD against SIMT: one loop, with masks made by the program and masks made by the hardware.

use super::{TONES, listing};
use lockstep_gpu::chip::branching::{Instruction, MOST_LANES, SIMD, SIMT, Unit};
use lockstep_lab::fields::{Fields, count};
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, object};
use lockstep_lab::{figures, joined};
use lockstep_parts::Machine;
use lockstep_parts::abreast::Abreast;
use lockstep_protocol::{Arg, Diagnostic, Figure, Msg, Note, Panel, Width, msg, number};
use lockstep_typed::Read;
use serde_json::Value;

/// No value up to this climbs past 2³⁶ on its way to 1.
const MAX_VALUE: u64 = 1_000_000;
const USUAL_VALUES: &str = "10 3 8 5 1 16 4 2";
/// The names of the two machines, in their order.
const NAMES: [&str; 2] = [SIMD_NAME, "simt"];
const SIMD_NAME: &str = "simd";

pub struct Branching {
    /// Each lane's first `x`.
    values: Vec<u64>,
}

pub fn declare(fields: &mut Fields) -> Vec<u64> {
    fields.data("values", USUAL_VALUES, |field| field, read_values)
}

fn read_values(text: &str) -> Result<Read<Vec<u64>>, Diagnostic> {
    let Read {
        value: list,
        reading,
    } = lockstep_typed::list(text, MOST_LANES)?;
    if list.values.is_empty() {
        return Err(Diagnostic::error(
            "bad-value",
            msg!("gpu-chip.loop.no-values"),
        ));
    }
    let mut values = Vec::new();
    for value in list.values {
        values.push(count(&number::plain_data(value), 1..=MAX_VALUE)?);
    }
    Ok(Read {
        value: values,
        reading,
    })
}

/// What a machine did in this step. The one with fewer instructions to run is done first.
fn say(name: &str, unit: &Unit, step: u64) -> Msg {
    let ran = match unit.ran {
        Some(ran) if unit.issued >= step => ran,
        _ => return Msg::within("gpu-chip.loop.done", name).with("count", unit.issued),
    };
    let lanes = unit.trip[ran].unwrap_or(0).count_ones();
    let route = unit.stack.last();
    let next_line = route.map_or(0, |route| route.next + 1);
    let next_lanes = route.map_or(0, |route| route.lanes.count_ones());
    let (key, lanes) = match unit.program[ran] {
        Instruction::Compare { into, .. } | Instruction::Without { into, .. } => {
            ("mask", unit.masks[into].count_ones())
        }
        Instruction::Masked(..) if lanes == 0 => ("empty-mask", 0),
        Instruction::Masked(..) => ("masked", lanes),
        _ if name == SIMD_NAME => ("jump", lanes),
        _ if unit.split => ("split", next_lanes),
        _ if next_lanes != lanes && !unit.halted() => ("pop", next_lanes),
        _ => ("together", lanes),
    };
    Msg::within("gpu-chip.loop.say", key)
        .with("line", ran + 1)
        .with("lanes", lanes)
        .with("next", next_line)
}

impl Model for Branching {
    type Config = Vec<u64>;
    type Machine = Abreast<Unit>;

    fn build(values: Vec<u64>, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(Self { values })
    }

    fn start(&self) -> Self::Machine {
        Abreast {
            machines: vec![Unit::new(SIMD, &self.values), Unit::new(SIMT, &self.values)],
        }
    }

    fn figures(&self, end: &Self::Machine) -> Vec<Figure> {
        let simd = &end.machines[0];
        let simt = &end.machines[1];
        figures(vec![
            ("simt-instructions", simt.issued.into()),
            ("simd-instructions", simd.issued.into()),
            ("mask-instructions", simd.mask_instructions.into()),
            ("divergent-branches", simt.splits.into()),
        ])
    }

    fn results(&self, end: &Self::Machine) -> Value {
        let simd = &end.machines[0];
        let simt = &end.machines[1];
        // Each machine has one count of its own, which is what branching cost it.
        let of = |unit: &Unit, own_name, own_count: u64| {
            object(vec![
                ("output", unit.output[..].into()),
                ("instructions", unit.issued.into()),
                (own_name, own_count.into()),
            ])
        };
        object(vec![
            (
                "simd",
                of(simd, "mask_instructions", simd.mask_instructions),
            ),
            ("simt", of(simt, "divergent_branches", simt.splits)),
            ("scalar_instructions", simt.lane_instructions.into()),
        ])
    }
}

impl View for Branching {
    /// This is far enough into the first trip for both kinds of mask to show.
    fn opening_step(&self, _: &Self::Machine) -> u64 {
        5
    }

    fn narration(&self, now: &Self::Machine) -> Vec<Msg> {
        let step = now.machines[0].issued.max(now.machines[1].issued);
        if step == 0 {
            return vec![msg!("gpu-chip.loop.start", lanes = self.values.len())];
        }
        NAMES
            .iter()
            .zip(&now.machines)
            .map(|(name, unit)| say(name, unit, step))
            .collect()
    }

    fn pictures(&self, now: &Self::Machine, end: &Self::Machine, _: &Lens) -> Vec<Panel> {
        let panel = |side: usize| {
            let name = NAMES[side];
            let title = Msg::within("gpu-chip.loop.title", name);
            let plan = listing::plan(&now.machines[side]);
            let count = end.machines[side].issued;
            Panel {
                headline: Some(msg!("gpu-chip.loop.count", count)),
                tone: TONES[side],
                ..Panel::new(name, title, Width::Half, plan.into())
            }
        };
        vec![panel(0), panel(1)]
    }

    fn findings(&self, end: &Self::Machine) -> Vec<Panel> {
        let simd = &end.machines[0];
        let simt = &end.machines[1];
        let trips = simt.output.iter().copied().max().unwrap_or(0);
        // This is how many instructions the threads would take if each ran alone.
        let alone = simt.lane_instructions;
        let lanes = self.values.len();
        let share = Arg::Percent(alone as f64 / (simt.issued as f64 * lanes as f64));
        let lines = [
            msg!(
                "gpu-chip.loop.source",
                output = joined(&simt.output, ", "),
                trips
            ),
            msg!(
                "gpu-chip.loop.simd",
                trips,
                count = simd.issued,
                masks = simd.mask_instructions
            ),
            msg!(
                "gpu-chip.loop.simt",
                count = simt.issued,
                splits = simt.splits
            ),
            msg!(
                "gpu-chip.loop.alone",
                alone,
                count = simt.issued,
                lanes,
                share
            ),
        ];
        vec![Panel::of_notes(
            "working",
            msg!("gpu-chip.loop.working"),
            Width::Full,
            lines.map(Note::from).into(),
        )]
    }
}
