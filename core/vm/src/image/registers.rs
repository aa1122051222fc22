//! Gives a function's registers their places in the register files.
//!
//! A warp's files are copied into every checkpoint, so they should be small. A variable keeps its
//! place for life, so that it can be shown. Temporaries that live within one block share places, by
//! a linear scan: each takes a free place at its first mention, and gives it back at its last.

use super::liveness::for_each_mention;
use lockstep_cc::ir::{Function, Variable};

pub struct Assignment {
    /// Each register's place, counted from the function's first place in the file of its width.
    pub places: Vec<u32>,
    pub narrow_places: u32,
    pub wide_places: u32,
    /// How often each register is read. Showing a variable counts as reading it.
    pub reads: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Life {
    block: Option<usize>,
    last_mention: usize,
    reads: u32,
    /// Whether it needs a place of its own: it is a variable, or its value passes between blocks.
    is_lasting: bool,
}

/// The places of one register file.
#[derive(Default)]
struct Pool {
    size: u32,
    free: Vec<u32>,
}

impl Pool {
    fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.size += 1;
            self.size - 1
        })
    }
}

fn lives(function: &Function) -> Vec<Life> {
    let mut lives = vec![Life::default(); function.wide.len()];
    for_each_mention(function, &mut |mention| {
        let life = &mut lives[mention.register];
        life.is_lasting |= match life.block {
            Some(block) => block != mention.block,
            None => !mention.is_write,
        };
        life.block = Some(mention.block);
        life.last_mention = mention.time;
        life.reads += u32::from(!mention.is_write);
    });
    let shown = function.variables.iter().flat_map(Variable::registers);
    let parameters = function.parameters.iter().map(|own| own.register);
    for register in shown.chain(parameters) {
        let life = &mut lives[register.index()];
        life.is_lasting = true;
        life.reads += 1;
    }
    lives
}

pub fn assign(function: &Function) -> Assignment {
    let lives = lives(function);
    let mut narrow = Pool::default();
    let mut wide = Pool::default();
    let mut places = vec![None; lives.len()];
    for (register, life) in lives.iter().enumerate() {
        if life.is_lasting {
            let pool = if function.wide[register] {
                &mut wide
            } else {
                &mut narrow
            };
            places[register] = Some(pool.take());
        }
    }

    // An instruction may mention a register twice, and its place must be given back only once.
    let mut is_released = vec![false; lives.len()];
    for_each_mention(function, &mut |mention| {
        let register = mention.register;
        let pool = if function.wide[register] {
            &mut wide
        } else {
            &mut narrow
        };
        let place = *places[register].get_or_insert_with(|| pool.take());
        let life = lives[register];
        if !life.is_lasting && life.last_mention == mention.time && !is_released[register] {
            is_released[register] = true;
            pool.free.push(place);
        }
    });
    Assignment {
        places: places.into_iter().map(Option::unwrap_or_default).collect(),
        narrow_places: narrow.size,
        wide_places: wide.size,
        reads: lives.iter().map(|life| life.reads).collect(),
    }
}
