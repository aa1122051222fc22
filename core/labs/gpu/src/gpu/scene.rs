//! One step, as the pictures need it: which warp, which thread and which access are being looked at.

use super::heat::Found;
use super::job::Job;
use lockstep_cc::Pos;
use lockstep_cuda::traffic::{self, Transaction};
use lockstep_cuda::{Access, Block, CudaMachine, Grid, Row, Shape, ThreadId, Warp};
use lockstep_lab::joined;
use lockstep_lab::lens::Lens;
use lockstep_protocol::{Msg, msg};
use lockstep_vm::memory::Kind;
use std::cell::OnceCell;

pub struct Scene<'a> {
    pub job: &'a Job,
    pub now: &'a CudaMachine,
    pub lens: Lens,
    /// `None` while the host is running.
    pub shown: Option<Shown<'a>>,
    pub arrays: OnceCell<Found>,
}

pub struct Shown<'a> {
    pub grid: &'a Grid,
    pub block: &'a Block,
    pub warp: &'a Warp,
    /// The warp's number in its block.
    pub number: u32,
    pub lane: u32,
    /// It is the warp that took this step, and not another that the user is following.
    pub running: bool,
}

/// What an access cost.
pub enum Price {
    /// With the fewest possible.
    Passes(u32, u32),
    Transactions(Vec<Transaction>),
    /// Different addresses in constant memory.
    Addresses(u32),
}

impl<'a> Scene<'a> {
    pub fn new(job: &'a Job, now: &'a CudaMachine, lens: &Lens) -> Self {
        let shown = now.grid.as_deref().and_then(|grid| {
            let ((block, running), current) = (grid.running()?, grid.current? as u32);
            let at_fault = now
                .reports
                .fatal
                .as_ref()
                .and_then(|report| report.thread)
                .map(|id| id.thread);
            let first_active = running
                .log
                .rows()
                .next_back()
                .map_or(0, |row| row.mask.trailing_zeros());
            let thread = lens
                .thread
                .filter(|&thread| thread < grid.shape.threads())
                .or(at_fault)
                .unwrap_or(32 * current + first_active);
            let number = thread / 32;
            Some(Shown {
                grid,
                block,
                warp: &block.warps[number as usize],
                number,
                lane: thread % 32,
                running: number == current,
            })
        });
        Self {
            job,
            now,
            lens: lens.clone(),
            shown,
            arrays: OnceCell::new(),
        }
    }

    /// The statement that this step ran, or the place where the run went wrong.
    pub fn pos(&self) -> Option<Pos> {
        match (&self.now.reports.fatal, &self.shown) {
            (Some(report), _) => Some(report.pos),
            (_, Some(shown)) => shown.row().map(|row| shown.pos_of(row)),
            _ => self
                .now
                .host
                .statement
                .map(|statement| self.now.host.image.statements[statement as usize].pos),
        }
    }

    pub fn capability(&self) -> u32 {
        self.now.settings.device.capability
    }

    pub fn accesses(&self) -> &'a [Access] {
        self.shown
            .as_ref()
            .filter(|shown| shown.running)
            .map_or(&[], |shown| shown.grid.accesses())
    }

    /// The user's choice, or else the access that wastes most. Of equals, the last that reads.
    pub fn access(&self) -> Option<(usize, &'a Access)> {
        let accesses = || self.accesses().iter().enumerate();
        let rank = |(_, access): &(usize, &Access)| {
            (
                self.excess(access),
                access.touch == lockstep_vm::fault::Touch::Read,
                access.pc,
            )
        };
        accesses()
            .find(|(index, _)| self.lens.access == Some(*index as u32))
            .or_else(|| accesses().max_by_key(rank))
    }

    /// How many times the least possible an access costs.
    pub fn excess(&self, access: &Access) -> u32 {
        match self.price(access) {
            Price::Passes(passes, least) => passes.div_ceil(least),
            Price::Addresses(count) => count,
            Price::Transactions(all) => {
                all.iter().map(|one| one.bytes).sum::<u32>()
                    / (access.size * access.mask.count_ones()).next_multiple_of(32)
            }
        }
        .max(1)
    }

    pub fn price(&self, access: &Access) -> Price {
        match access.object.kind {
            Kind::Shared => {
                let (passes, least) =
                    traffic::passes(self.capability(), &access.at, access.mask, access.size);
                Price::Passes(passes, least)
            }
            Kind::Constant => Price::Addresses(traffic::spread(&access.at, access.mask).0),
            _ => {
                let mut all: Vec<Transaction> = Vec::new();
                traffic::transactions(
                    self.capability(),
                    &access.at,
                    access.mask,
                    access.size,
                    &mut |one| {
                        all.insert(
                            all.partition_point(|earlier| earlier.start <= one.start),
                            one,
                        );
                    },
                );
                Price::Transactions(all)
            }
        }
    }

    /// The access as the source has it.
    pub fn spelling(&self, access: &Access) -> String {
        let image = self.shown.as_ref().map(|shown| &shown.grid.kernel.image);
        image
            .and_then(|image| {
                let pos = image.places[access.pc as usize].pos;
                self.job.files.expression(&image.program, pos)
            })
            .unwrap_or_else(|| "…".to_owned())
    }
}

impl Shown<'_> {
    pub fn row(&self) -> Option<Row> {
        self.warp.log.rows().next_back()
    }

    pub fn pos_of(&self, row: Row) -> Pos {
        self.grid.kernel.image.statements[row.statement as usize].pos
    }

    pub fn thread(&self, lane: u32) -> ThreadId {
        ThreadId {
            block: self.block.number,
            thread: 32 * self.number + lane,
        }
    }
}

/// `5` in one dimension, and `(5, 2)` in more.
pub fn coordinates(index: [u32; 3], sizes: [u32; 3]) -> String {
    match sizes.iter().rposition(|&size| size > 1) {
        Some(last @ 1..) => format!("({})", joined(&index[..=last], ", ")),
        _ => index[0].to_string(),
    }
}

/// `256`, or `16 × 16`.
pub fn extent(sizes: [u32; 3]) -> String {
    joined(
        &sizes[..=sizes.iter().rposition(|&size| size > 1).unwrap_or(0)],
        " × ",
    )
}

/// As "thread 5 of block 2".
pub fn thread_name(id: ThreadId, shape: &Shape) -> Msg {
    let (thread, block) = (
        coordinates(shape.thread_index(id.thread), shape.block),
        coordinates(shape.block_index(id.block), shape.grid),
    );
    msg!("gpu.thread-of", thread, block)
}
