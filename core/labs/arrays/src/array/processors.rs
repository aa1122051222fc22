//! The picture of the control unit, the bus and the PEs.

use super::latest::Latest;
use super::workload::{Extremes, Workload};
use lockstep_array::{ArrayMachine, Event, Kind, Register};
use lockstep_lab::lens::Lens;
use lockstep_parts::Machine;
use lockstep_parts::topology::Wiring;
use lockstep_protocol::processors::{Gathered, IoProcessor, Move, Processors, Tile};
use lockstep_protocol::{Body, Mark, Msg, Named, Panel, Width, msg};

const MOST_COLUMNS: u32 = 64;
/// With more PEs, words in flight are too small to follow.
const MOST_ANIMATED: u32 = 256;

pub fn panel(workload: &Workload, now: &ArrayMachine, end: &ArrayMachine, lens: &Lens) -> Panel {
    let title = msg!(
        "array.picture",
        pes = workload.hardware.pes(),
        network = workload.network_name()
    );
    let headline = if end.fault.is_some() {
        msg!("code.faulty")
    } else {
        msg!("array.cycles", cycles = end.clock.cycles())
    };
    let picture = Body::Processors(picture(workload, now, lens));
    Panel {
        headline: Some(headline),
        ..Panel::new("machine", title, Width::TwoThirds, picture)
    }
}

fn picture(workload: &Workload, now: &ArrayMachine, lens: &Lens) -> Processors {
    let wiring = workload.hardware.wiring;
    let grid = Grid::new(wiring);
    let latest = Latest::of(now);
    let (mut showing, words) = shown_words(workload, now);
    if grid.block > 1 {
        showing = msg!("array.showing.mean", what = showing, block = grid.block);
    }
    let pc = match now.fault {
        Some(fault) => Some(fault.pc),
        None => latest.map(|latest| latest.event.pc),
    };
    let names = workload.program.scalars.iter().cloned();
    let moves = words_in_flight(wiring, latest);
    let journey = followed_path(wiring, &grid, &moves, lens.pe);
    let report = latest.filter(|latest| latest.kind.reports_to_control_unit());
    let tile_of = |pe| grid.tile_of(pe);
    Processors {
        step: now.counts.instructions as u32,
        instruction: pc.map_or("", |pc| workload.code(pc)).to_owned(),
        scalars: names.zip(now.state.scalars.iter().copied()).collect(),
        bus: latest.and_then(bus),
        word: latest.and_then(exchanged_word),
        io: io_processor(workload, now),
        showing,
        tiles: grid.tiles(now, words),
        columns: grid.columns(),
        block: grid.block,
        heat: heat_range(workload, words),
        moves: moves
            .iter()
            .map(|flight| Move {
                word: now.state.register(Register::R)[flight.to as usize],
                way: grid.corners(&wiring.path(flight.from, flight.to)),
            })
            .collect(),
        journey: journey.into_iter().map(tile_of).collect(),
        gathered: report.map(|report| match report.event.fetched {
            Some(pe) => Gathered::Word(tile_of(pe)),
            None => Gathered::Tests,
        }),
    }
}

/// How the PEs are laid out. In a large array, a tile stands for a square block of them.
struct Grid {
    pes: u32,
    /// The PEs in a row.
    across: u32,
    /// The PEs along each side of a tile.
    block: u32,
}

impl Grid {
    fn new(wiring: Wiring) -> Self {
        let pes = wiring.nodes;
        let across = if wiring.side.pow(2) == pes {
            wiring.side
        } else {
            (wiring.side + 1).next_power_of_two().max(8).min(pes)
        };
        Self {
            pes,
            across,
            block: across.div_ceil(MOST_COLUMNS),
        }
    }

    fn columns(&self) -> u32 {
        self.across.div_ceil(self.block)
    }

    fn tile_of(&self, pe: u32) -> u16 {
        let row = pe / self.across / self.block;
        let column = pe % self.across / self.block;
        (row * self.columns() + column) as u16
    }

    fn are_adjacent(&self, a: u32, b: u32) -> bool {
        let rows_apart = (a / self.across).abs_diff(b / self.across);
        let columns_apart = (a % self.across).abs_diff(b % self.across);
        rows_apart + columns_apart <= 1
    }

    /// The tiles at which a path starts, turns and ends.
    fn corners(&self, path: &[u32]) -> Vec<u16> {
        let mut corners = vec![self.tile_of(path[0])];
        for bend in path.windows(3) {
            let goes_straight = bend[0] + bend[2] == 2 * bend[1]
                && self.are_adjacent(bend[0], bend[1])
                && self.are_adjacent(bend[1], bend[2]);
            if !goes_straight {
                corners.push(self.tile_of(bend[1]));
            }
        }
        corners.push(self.tile_of(path[path.len() - 1]));
        corners
    }

    fn tiles(&self, now: &ArrayMachine, words: &[f64]) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for row_start in (0..self.pes).step_by((self.across * self.block) as usize) {
            let row_end = self.pes.min(row_start + self.across);
            for first in (row_start..row_end).step_by(self.block as usize) {
                tiles.push(self.tile(now, words, first));
            }
        }
        tiles
    }

    /// The tile whose top left PE is `first`. It shows the mean of its PEs' words.
    fn tile(&self, now: &ArrayMachine, words: &[f64], first: u32) -> Tile {
        let width = self.block.min(self.across - first % self.across);
        let mut count = 0.0;
        let mut sum = 0.0;
        let mut any_enabled = false;
        for row in 0..self.block {
            let start = first + row * self.across;
            for pe in start..self.pes.min(start + width) {
                count += 1.0;
                sum += words[pe as usize];
                any_enabled |= now.is_enabled(pe as usize);
            }
        }
        let mark = if now.fault.is_some_and(|fault| fault.pe == Some(first)) {
            Mark::Conflict
        } else if any_enabled {
            activity(now)
        } else {
            Mark::Masked
        };
        let mean: f64 = sum / count;
        Tile {
            pe: first,
            value: mean.is_finite().then_some(mean),
            mark,
        }
    }
}

/// What the enabled PEs have just done.
fn activity(now: &ArrayMachine) -> Mark {
    match Latest::of(now) {
        Some(latest) if latest.is_route() => Mark::Moving,
        Some(latest) if latest.is_store() || latest.kind.written_register().is_some() => {
            Mark::Written
        }
        _ => Mark::Plain,
    }
}

/// The words to draw, with a caption: a `.show` array, or else the register that was used last, or
/// else the input.
fn shown_words<'a>(workload: &Workload, now: &'a ArrayMachine) -> (Msg, &'a [f64]) {
    let of_array = |array: usize| {
        let array = &workload.program.arrays[array];
        let caption = msg!("array.showing.array", name = array.name.as_str());
        (caption, now.state.memory.row(array.base))
    };
    let of_register = |register: Register| {
        let caption = msg!("array.showing.register", name = register.name());
        (caption, now.state.register(register))
    };
    let register_used = |event: &Event| match &workload.program.instructions[event.pc].kind {
        Kind::Store(stored, _) => Some(*stored),
        kind => kind.written_register(),
    };
    if let Some(array) = workload.listing.shown {
        of_array(array)
    } else if let Some(register) = now.recent.iter().rev().find_map(register_used) {
        of_register(register)
    } else if let Some(input) = workload.listing.inputs.first() {
        of_array(input.array)
    } else {
        of_register(Register::A)
    }
}

/// A word that has just been routed from one PE to another.
struct Flight {
    from: u32,
    to: u32,
}

fn words_in_flight(wiring: Wiring, latest: Option<Latest>) -> Vec<Flight> {
    let mut flights = Vec::new();
    if wiring.nodes <= MOST_ANIMATED
        && let Some(shift) = latest.and_then(|latest| latest.event.shift)
    {
        for from in 0..wiring.nodes {
            if let Some(to) = shift.destination(wiring, from) {
                flights.push(Flight { from, to });
            }
        }
    }
    flights
}

/// The path of the word to follow: the chosen PE's, or else the nearest that does not wrap round an
/// edge of the picture.
fn followed_path(wiring: Wiring, grid: &Grid, flights: &[Flight], chosen: u32) -> Vec<u32> {
    let mut fallback = Vec::new();
    for flight in flights.iter().filter(|flight| flight.from >= chosen) {
        let path = wiring.path(flight.from, flight.to);
        // PE 0 is the default, so it does not count as the user's choice.
        let is_chosen = chosen != 0 && flight.from == chosen;
        if is_chosen || path.windows(2).all(|hop| grid.are_adjacent(hop[0], hop[1])) {
            return path;
        }
        if fallback.is_empty() {
            fallback = path;
        }
    }
    fallback
}

/// What is on the broadcast bus, if the latest instruction went to the array.
fn bus(Latest { event, kind }: Latest) -> Option<Msg> {
    event.array_time?;
    Some(if let Some(address) = event.address {
        msg!("array.bus.address", address)
    } else if let Some(word) = event.word
        && !kind.reports_to_control_unit()
    {
        msg!("array.bus.word", word)
    } else if event.shift.is_some() {
        msg!("array.bus.route", hops = event.hops)
    } else {
        msg!("array.bus.instruction")
    })
}

/// The word that has just passed between the control unit and the array, in either direction.
fn exchanged_word(Latest { event, .. }: Latest) -> Option<f64> {
    event.array_time?;
    event.word
}

/// The I/O processor is at work before and after the run.
fn io_processor(workload: &Workload, now: &ArrayMachine) -> IoProcessor {
    if now.halted() && now.fault.is_none() {
        return IoProcessor {
            caption: msg!("array.io.done"),
            is_active: true,
        };
    }
    IoProcessor {
        caption: msg!("array.io.loaded", values = workload.loaded),
        is_active: now.counts.instructions == 0,
    }
}

/// The ends of the colour scale, if the words are drawn as a heat map. A `.show` array keeps the
/// scale of the input for as long as it can, so that its colours hold still.
fn heat_range(workload: &Workload, words: &[f64]) -> Option<(f64, f64)> {
    let mut range = if workload.listing.shown.is_some() {
        workload.range
    } else if workload.hardware.wiring.nodes > MOST_ANIMATED {
        Extremes::EMPTY
    } else {
        return None;
    };
    range.include(words);
    if range.least > range.greatest {
        return Some((0.0, 0.0));
    }
    Some((range.least, range.greatest))
}
