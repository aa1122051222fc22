//! The control unit, the bus and the PEs.

use super::job::Job;
use lockstep_array::{ArrayMachine, Event, Kind, Register};
use lockstep_lab::lens::Lens;
use lockstep_parts::Machine;
use lockstep_protocol::diagrams::{Mark, Picture, Processors, Tile};
use lockstep_protocol::{Msg, Named, Panel, Width, msg};

const MOST_COLUMNS: u32 = 64;
/// With more PEs, words in flight are too small to follow.
const MOST_ANIMATED: u32 = 256;

/// The register that an instruction writes.
pub fn written(kind: &Kind) -> Option<Register> {
    match kind {
        Kind::Compute(_, register, _) => Some(*register),
        Kind::Route(..) | Kind::Shift(..) => Some(Register::R),
        _ => None,
    }
}

/// The last instruction, unless it faulted.
pub fn last(now: &ArrayMachine) -> Option<(&Event, &Kind)> {
    now.recent
        .back()
        .filter(|_| now.fault.is_none())
        .map(|event| (event, &now.program.instructions[event.pc].kind))
}

pub fn is_enabled(now: &ArrayMachine, pe: usize) -> bool {
    let depth = now
        .program
        .instructions
        .get(now.state.pc)
        .map_or(0, |instruction| instruction.depth);
    now.state.mode[pe] >> depth & 1 == 1
}

/// The words to draw: a `.show` array, else what changed most recently, else the input.
fn shown<'a>(job: &Job, now: &'a ArrayMachine) -> (Msg, &'a [f64]) {
    let row = |array: usize| {
        let array = &job.program.arrays[array];
        (
            msg!("array.showing.array", name = array.name.as_str()),
            now.state.memory.row(array.base),
        )
    };
    let register = |register: Register| {
        (
            msg!("array.showing.register", name = register.name()),
            &now.state.registers[register as usize][..],
        )
    };
    let touched = |event: &Event| match &job.program.instructions[event.pc].kind {
        Kind::Store(stored, _) => Some(*stored),
        kind => written(kind),
    };
    match (
        job.listing.shown,
        now.recent.iter().rev().find_map(touched),
        job.listing.inputs.first(),
    ) {
        (Some(array), ..) | (None, None, Some(&(array, _))) => row(array),
        (None, touched, _) => register(touched.unwrap_or(Register::A)),
    }
}

pub fn panel(job: &Job, now: &ArrayMachine, end: &ArrayMachine, lens: &Lens) -> Panel {
    let wiring = job.hardware.wiring;
    let pes = wiring.nodes;
    let across = if wiring.side.pow(2) == pes {
        wiring.side
    } else {
        (wiring.side + 1).next_power_of_two().max(8).min(pes)
    };
    let block = across.div_ceil(MOST_COLUMNS);
    let columns = across.div_ceil(block);
    let tile_of = |pe: u32| (pe / across / block * columns + pe % across / block) as u16;

    let (showing, words) = shown(job, now);
    let (event, kind) = last(now).unzip();
    let shift = event
        .and_then(|event| event.shift)
        .filter(|_| pes <= MOST_ANIMATED);
    let moves: Vec<(u32, u32)> = shift
        .iter()
        .flat_map(|shift| (0..pes).filter_map(|pe| Some((pe, shift.destination(wiring, pe)?))))
        .collect();
    // The word to follow is the chosen PE's, or else the nearest one that stays inside the array.
    let followed = moves
        .iter()
        .filter(|(from, _)| *from >= lens.pe)
        .min_by_key(|&&(from, to)| {
            let path = wiring.path(from, to);
            let wraps = path.windows(2).any(|hop| {
                (hop[0] % across).abs_diff(hop[1] % across)
                    + (hop[0] / across).abs_diff(hop[1] / across)
                    > 1
            });
            wraps && (lens.pe == 0 || from != lens.pe)
        });
    let finished = now.halted() && now.fault.is_none();
    let picture = Processors {
        step: now.counts.instructions as u32,
        instruction: now
            .fault
            .map(|fault| fault.pc)
            .or(event.map(|event| event.pc))
            .map(|pc| job.listing.source[pc].0.clone())
            .unwrap_or_default(),
        scalars: job
            .program
            .scalars
            .iter()
            .cloned()
            .zip(now.state.scalars.iter().copied())
            .collect(),
        bus: event.zip(kind).and_then(|(event, kind)| bus(event, kind)),
        io: if finished {
            (msg!("array.io.done"), true)
        } else {
            (
                msg!("array.io.loaded", values = job.loaded),
                now.counts.instructions == 0,
            )
        },
        showing: if block == 1 {
            showing
        } else {
            msg!("array.showing.mean", what = showing, block)
        },
        tiles: tiles(now, words, across, block),
        columns,
        block,
        heat: (job.listing.shown.is_some() || pes > MOST_ANIMATED).then(|| heat_range(job, words)),
        moves: moves
            .iter()
            .map(|&(from, to)| (tile_of(from), tile_of(to)))
            .collect(),
        journey: followed
            .map(|&(from, to)| wiring.path(from, to).into_iter().map(tile_of).collect())
            .unwrap_or_default(),
        gathered: matches!(kind, Some(Kind::Gather(..) | Kind::Fetch(..)))
            .then(|| event.and_then(|event| event.fetched).map(tile_of)),
    };
    let title = msg!(
        "array.picture",
        pes,
        network = Msg::within("topology", wiring.topology.name())
    );
    let headline = if end.fault.is_some() {
        msg!("code.faulty")
    } else {
        msg!("array.cycles", cycles = end.clock.cycles())
    };
    Panel {
        headline: Some(headline),
        ..Panel::new(
            "machine",
            title,
            Width::TwoThirds,
            Picture::Processors(picture).into(),
        )
    }
}

fn bus(event: &Event, kind: &Kind) -> Option<Msg> {
    let sent = event
        .word
        .filter(|_| !matches!(kind, Kind::Gather(..) | Kind::Fetch(..)));
    event.array_time.map(|_| match (event.address, sent) {
        (Some(address), _) => msg!("array.bus.address", address),
        (_, Some(word)) => msg!("array.bus.word", word),
        _ if event.shift.is_some() => msg!("array.bus.route", hops = event.hops),
        _ => msg!("array.bus.instruction"),
    })
}

/// A `.show` array keeps the scale of the input for as long as it can, so that its colours hold still.
fn heat_range(job: &Job, words: &[f64]) -> (f64, f64) {
    let start = if job.listing.shown.is_some() {
        job.range
    } else {
        (f64::MAX, f64::MIN)
    };
    let (low, high) = words
        .iter()
        .fold(start, |(low, high), &word| (low.min(word), high.max(word)));
    if low <= high { (low, high) } else { (0.0, 0.0) }
}

fn tiles(now: &ArrayMachine, words: &[f64], across: u32, block: u32) -> Vec<Tile> {
    let pes = words.len() as u32;
    let writing =
        last(now).filter(|(_, kind)| written(kind).is_some() || matches!(kind, Kind::Store(..)));
    let tile = |first: u32| {
        let rows = (0..block).map(|row| first + row * across);
        let members =
            rows.flat_map(|start| start..pes.min(start + block.min(across - first % across)));
        let (count, sum, enabled) = members.fold((0.0, 0.0, false), |(count, sum, enabled), pe| {
            (
                count + 1.0,
                sum + words[pe as usize],
                enabled || is_enabled(now, pe as usize),
            )
        });
        let mark = match writing {
            _ if now.fault.is_some_and(|fault| fault.pe == Some(first)) => Mark::Conflict,
            _ if !enabled => Mark::Masked,
            Some((event, _)) if event.shift.is_some() => Mark::Moving,
            Some(_) => Mark::Written,
            None => Mark::Plain,
        };
        Tile {
            pe: first,
            value: Some(sum / count).filter(|mean: &f64| mean.is_finite()),
            mark,
        }
    };
    let row_starts = (0..pes).step_by((across * block) as usize);
    row_starts
        .flat_map(|start| (start..pes.min(start + across)).step_by(block as usize))
        .map(tile)
        .collect()
}
