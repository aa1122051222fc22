//! One step, as the pictures need it: which warp, thread and access are being looked at.

use super::arrays::{self, Array};
use super::model::CudaProgram;
use super::wording;
use lockstep_cc::Pos;
use lockstep_cc::ir::Variable;
use lockstep_cuda::traffic::{self, Passes, SECTOR, Transaction};
use lockstep_cuda::{Access, Block, CudaMachine, Grid, Row, ThreadId, Warp};
use lockstep_lab::lens::Lens;
use lockstep_vm::fault::Touch;
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::memory::Kind;
use std::cell::OnceCell;

pub struct Scene<'a> {
    pub model: &'a CudaProgram,
    pub now: &'a CudaMachine,
    pub lens: Lens,
    /// `None` while the host is running.
    pub shown: Option<Shown<'a>>,
    arrays: OnceCell<Vec<Array>>,
}

/// The warp and the lane that the pictures are about.
pub struct Shown<'a> {
    pub grid: &'a Grid,
    pub block: &'a Block,
    pub warp: &'a Warp,
    /// The warp's number in its block.
    pub number: u32,
    pub lane: u32,
    /// Whether it is the warp that took this step, and not another that the user is following.
    pub running: bool,
}

/// What an access cost, by the kind of memory that it went to.
pub enum Cost {
    Shared(Passes),
    /// The transactions are in order of address.
    Global(Vec<Transaction>),
    /// Constant memory serves one address in each pass.
    Constant {
        addresses: u32,
    },
}

pub fn bytes_moved(transactions: &[Transaction]) -> u32 {
    transactions.iter().map(|one| one.bytes).sum()
}

impl<'a> Scene<'a> {
    pub fn new(model: &'a CudaProgram, now: &'a CudaMachine, lens: &Lens) -> Self {
        Self {
            model,
            now,
            lens: lens.clone(),
            shown: Shown::choose(now, lens),
            arrays: OnceCell::new(),
        }
    }

    /// The statement that this step ran, or the place where the run went wrong.
    pub fn pos(&self) -> Option<Pos> {
        if let Some(report) = &self.now.reports.fatal {
            return Some(report.pos);
        }
        if let Some(shown) = &self.shown {
            return Some(shown.pos_of(shown.row()?));
        }
        let host = &self.now.host;
        Some(host.image.statements[host.statement? as usize].pos)
    }

    pub fn capability(&self) -> u32 {
        self.now.settings.device.capability
    }

    /// The lane that is shown. The host has only lane 0.
    pub fn lane(&self) -> u32 {
        self.shown.as_ref().map_or(0, |shown| shown.lane)
    }

    /// The variables in scope, of the thread that is shown or else of the host.
    pub fn variables(&self) -> Vec<(&'a Variable, Whereabouts)> {
        let Some(shown) = &self.shown else {
            return self.now.host_variables();
        };
        let thread = shown.thread(shown.lane).thread;
        self.now.thread_variables(thread).unwrap_or_default()
    }

    pub fn arrays(&self) -> &[Array] {
        self.arrays.get_or_init(|| arrays::in_reach(self))
    }

    /// The accesses that the shown warp made in this step.
    pub fn accesses(&self) -> &'a [Access] {
        match &self.shown {
            Some(shown) if shown.running => shown.grid.accesses(),
            _ => &[],
        }
    }

    /// The access that the user chose, or else the one that wastes most. Among equals, a read wins,
    /// and then the last.
    pub fn access_index(&self) -> Option<usize> {
        let accesses = self.accesses();
        if let Some(chosen) = self.lens.access
            && (chosen as usize) < accesses.len()
        {
            return Some(chosen as usize);
        }
        (0..accesses.len()).max_by_key(|&index| {
            let access = &accesses[index];
            (self.waste(access), access.touch == Touch::Read, access.pc)
        })
    }

    pub fn access(&self) -> Option<&'a Access> {
        self.accesses().get(self.access_index()?)
    }

    /// How many times more an access costs than the least that it could.
    pub fn waste(&self, access: &Access) -> u32 {
        let times = match self.cost(access) {
            Cost::Shared(passes) => passes.conflict_ways(),
            Cost::Constant { addresses } => addresses,
            Cost::Global(all) => {
                let wanted = access.size * access.mask.count_ones();
                bytes_moved(&all) / wanted.next_multiple_of(SECTOR)
            }
        };
        times.max(1)
    }

    pub fn cost(&self, access: &Access) -> Cost {
        let Access {
            ref at, mask, size, ..
        } = *access;
        match access.object.kind {
            Kind::Shared => Cost::Shared(traffic::passes(self.capability(), at, mask, size)),
            Kind::Constant => Cost::Constant {
                addresses: traffic::spread(at, mask).distinct,
            },
            _ => {
                let mut all: Vec<Transaction> = Vec::new();
                traffic::transactions(self.capability(), at, mask, size, &mut |one| {
                    let place = all.partition_point(|earlier| earlier.start <= one.start);
                    all.insert(place, one);
                });
                Cost::Global(all)
            }
        }
    }

    /// The access as the source has it.
    pub fn spelling(&self, access: &Access) -> String {
        let expression = self.shown.as_ref().and_then(|shown| {
            let image = &shown.grid.kernel.image;
            let pos = image.places[access.pc as usize].pos;
            self.model.files.expression(&image.program, pos)
        });
        expression.unwrap_or_else(|| "…".to_owned())
    }
}

impl<'a> Shown<'a> {
    /// Shows the thread that the user is following, or else the one at fault, or else the first
    /// that took this step.
    fn choose(now: &'a CudaMachine, lens: &Lens) -> Option<Self> {
        let grid = now.grid.as_deref()?;
        let (block, running) = grid.running()?;
        let current = grid.current? as u32;
        let followed = lens.thread.filter(|&thread| thread < grid.shape.threads());
        let at_fault = now
            .reports
            .fatal
            .as_ref()
            .and_then(|report| Some(report.thread?.thread));
        let active = if now.probe.has_stopped() {
            running.next().mask
        } else {
            running.log.rows().next_back().map_or(1, |row| row.mask)
        };
        let first_active = 32 * current + active.trailing_zeros();
        let thread = followed.or(at_fault).unwrap_or(first_active);
        let number = thread / 32;
        Some(Self {
            grid,
            block,
            warp: &block.warps[number as usize],
            number,
            lane: thread % 32,
            running: number == current,
        })
    }

    /// The warp's latest step.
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

    pub fn block_name(&self) -> String {
        wording::block_name(self.block.number, &self.grid.shape)
    }
}
