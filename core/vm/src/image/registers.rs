//! Gives a function's registers their places in the files. Temporaries share places, to keep a warp small.

use lockstep_cc::ir::{Function, Home, Operand, Variable};
use std::cmp::Reverse;
use std::ops::RangeInclusive;

pub struct Assignment {
    /// From the function's first place in the file of the same width.
    pub places: Vec<u32>,
    /// Narrow and wide.
    pub counts: [u32; 2],
    pub reads: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Life {
    block: Option<usize>,
    last_use: usize,
    /// It is a variable, or is used in more than one block.
    lasting: bool,
}

/// Calls `visit` with the block, the time, the register and whether it is written, for every mention in order.
fn mentions(function: &Function, visit: &mut dyn FnMut(usize, usize, usize, bool)) {
    let mut time = 0;
    for (index, block) in function.blocks.iter().enumerate() {
        for instruction in &block.instructions {
            time += 1;
            instruction.op.clone().operands(&mut |operand| {
                if let Operand::Register(register) = operand {
                    visit(index, time, *register as usize, false);
                }
            });
            instruction
                .to
                .into_iter()
                .for_each(|to| visit(index, time, to as usize, true));
        }
        time += 1;
        if let Some(Operand::Register(register)) = { block.end }.operand() {
            visit(index, time, *register as usize, false);
        }
    }
}

pub fn assign(function: &Function) -> Assignment {
    let (mut lives, mut reads) = (
        vec![Life::default(); function.wide.len()],
        vec![0; function.wide.len()],
    );
    mentions(function, &mut |block, time, register, written| {
        let life = &mut lives[register];
        life.lasting |= life.block.map_or(!written, |first| first != block);
        (life.block, life.last_use) = (Some(block), time);
        reads[register] += u32::from(!written);
    });
    let shown = function.variables.iter().flat_map(Variable::registers);
    for register in shown.chain(
        function
            .parameters
            .iter()
            .map(|parameter| parameter.register),
    ) {
        lives[register as usize].lasting = true;
        reads[register as usize] += 1;
    }
    let (mut places, mut counts) = (vec![None; lives.len()], [0; 2]);
    let mut fresh = |file: usize| {
        counts[file] += 1;
        counts[file] - 1
    };
    for register in (0..lives.len()).filter(|&register| lives[register].lasting) {
        places[register] = Some(fresh(function.wide[register].into()));
    }
    let mut spare = [Vec::new(), Vec::new()];
    mentions(function, &mut |_, time, register, _| {
        let (file, life) = (usize::from(function.wide[register]), &mut lives[register]);
        let place = *places[register]
            .get_or_insert_with(|| spare[file].pop().unwrap_or_else(|| fresh(file)));
        if !life.lasting && life.last_use == time {
            life.lasting = true;
            spare[file].push(place);
        }
    });
    Assignment {
        places: places.into_iter().map(Option::unwrap_or_default).collect(),
        counts,
        reads,
    }
}

/// The most 32-bit words that are live at once, leaving out the parameters.
pub fn pressure(function: &Function) -> u32 {
    let (mut lives, mut block_times) = (
        vec![None; function.wide.len()],
        vec![(usize::MAX, 0); function.blocks.len()],
    );
    mentions(function, &mut |block, time, register, _| {
        lives[register].get_or_insert((time, time)).1 = time;
        block_times[block] = (block_times[block].0.min(time), time);
    });
    // A parameter's variable is a copy of it, and on a GPU both stay in constant memory.
    let copies = function.variables.iter().filter(|variable| {
        function
            .parameters
            .iter()
            .any(|parameter| parameter.name == variable.name)
    });
    let copies = copies.filter_map(|variable| {
        if let Home::Register(register, _) = variable.home {
            Some(register)
        } else {
            None
        }
    });
    copies
        .chain(
            function
                .parameters
                .iter()
                .map(|parameter| parameter.register),
        )
        .for_each(|register| lives[register as usize] = None);
    extend_through_loops(&mut lives, loops(function, &block_times));
    let mut changes = vec![
        0;
        block_times
            .iter()
            .map(|times| times.1 + 1)
            .max()
            .unwrap_or(1)
    ];
    for (life, &wide) in lives.iter().zip(&function.wide) {
        if let Some((first, last)) = *life {
            changes[first] += 1 + i32::from(wide);
            changes[last] -= 1 + i32::from(wide);
        }
    }
    let live = changes.into_iter().scan(0, |live, change| {
        *live += change;
        Some(*live)
    });
    live.max().unwrap_or(0) as u32
}

/// The times of the first and the last mention of a register in each loop, given those in each block.
fn loops(function: &Function, block_times: &[(usize, usize)]) -> Vec<RangeInclusive<usize>> {
    // A block that mentions no register takes the first time after it, and the last before it.
    let mut starts: Vec<usize> = block_times.iter().map(|times| times.0).collect();
    for index in (1..starts.len()).rev() {
        starts[index - 1] = starts[index - 1].min(starts[index]);
    }
    let mut loops = Vec::new();
    let mut end = 0;
    for (index, block) in function.blocks.iter().enumerate() {
        end = block_times[index].1.max(end);
        for first in { block.end }.targets().map(|target| *target as usize) {
            if first <= index && starts[first] <= end {
                loops.push(starts[first]..=end);
            }
        }
    }
    loops
}

/// What enters a loop lives through all of it. This sweeps back in time, keeping the loops that start later merged
/// where they overlap, so that each life finds its end by one binary search.
fn extend_through_loops(
    lives: &mut [Option<(usize, usize)>],
    mut loops: Vec<RangeInclusive<usize>>,
) {
    loops.sort_by_key(|times| *times.start());
    let mut lives: Vec<&mut (usize, usize)> = lives.iter_mut().flatten().collect();
    lives.sort_by_key(|(first, _)| Reverse(*first));
    let mut latest_first: Vec<RangeInclusive<usize>> = Vec::new();
    for (first, last) in lives {
        while let Some(mut times) = loops.pop_if(|times| *times.start() > *first) {
            while let Some(later) = latest_first.pop_if(|later| later.start() <= times.end()) {
                times = *times.start()..=*times.end().max(later.end());
            }
            latest_first.push(times);
        }
        if let Some(entered) =
            latest_first.get(latest_first.partition_point(|times| *times.start() > *last))
        {
            *last = (*last).max(*entered.end());
        }
    }
}
