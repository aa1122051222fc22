//! Where the elements are in this cycle: in the stages of the units, and in the memory's banks.

use super::registers::grid;
use super::workload::Workload;
use lockstep_protocol::cells::Cell;
use lockstep_protocol::{Mark, Msg, Named, Panel, Width, msg};
use lockstep_vector::VectorMachine;
use lockstep_vector::timing::{BANK_BUSY, BANKS, Timed};

const MOST_STAGES: u64 = 16;

/// A row for each unit, and a column for each of its stages.
pub fn stages(workload: &Workload, now: &VectorMachine) -> Panel {
    let occupants = occupants(now);
    let depth = |timed: &Timed| timed.first - timed.start;
    let deepest = occupants.iter().map(|timed| depth(timed)).max();
    let stages = deepest.unwrap_or(0).clamp(1, MOST_STAGES);
    let mut rows = Vec::new();
    for timed in occupants {
        let cell = |age| match element_at(workload, timed, now.clock, age) {
            Some(element) => Cell {
                has_advanced: true,
                ..Cell::new(element, Mark::Moving)
            },
            None => Cell::new("", Mark::Plain),
        };
        let unit = Msg::within("vector.field", timed.demand.unit.name());
        let cells = (1..=depth(timed).min(stages)).map(cell).collect();
        rows.push((unit.into(), cells));
    }
    let width = match workload.listing.matrix {
        Some(_) => Width::Half,
        None => Width::TwoThirds,
    };
    let title = msg!("vector.units", cycle = now.clock);
    let columns = (1..=stages).map(Msg::plain).collect();
    grid("units", title, width, columns, rows)
}

/// The latest instruction in each unit, and any others that are still in it, sorted by unit.
fn occupants(now: &VectorMachine) -> Vec<&Timed> {
    let mut occupants: Vec<&Timed> = Vec::new();
    for timed in now.timer.recent.iter().rev() {
        let unit = timed.demand.unit;
        let is_latest = occupants.iter().all(|later| later.demand.unit != unit);
        let takes_time = timed.end > timed.start;
        if takes_time && (is_latest || timed.is_running(now.clock)) {
            let place = occupants.partition_point(|other| (other.demand.unit as u8) < unit as u8);
            occupants.insert(place, timed);
        }
    }
    occupants
}

/// The first element of the group that has spent `age` cycles in the instruction's unit.
fn element_at(workload: &Workload, timed: &Timed, clock: u64, age: u64) -> Option<u64> {
    let element = timed.group_at(clock, age)? * u64::from(workload.rules.lanes);
    (element < timed.demand.length.into()).then_some(element)
}

/// The element that each bank is busy with. The banks of an indexed access are not known.
pub fn banks(now: &VectorMachine) -> Panel {
    let mut cells = vec![Cell::new("", Mark::Plain); BANKS as usize];
    for timed in &now.timer.recent {
        let demand = &timed.demand;
        let Some(stride) = demand.stride else {
            continue;
        };
        for age in 1..=BANK_BUSY {
            if let Some(element) = timed.group_at(now.clock, age.into())
                && element < demand.length.into()
            {
                let offset = (element as u32).wrapping_mul(stride as u32);
                let bank = demand.first_word.wrapping_add(offset) % BANKS;
                cells[bank as usize] = Cell::new(element, Mark::Moving);
            }
        }
    }
    let columns = (0..BANKS).map(Msg::plain).collect();
    let rows = vec![(msg!("vector.element").into(), cells)];
    grid("banks", msg!("vector.banks"), Width::Full, columns, rows)
}
