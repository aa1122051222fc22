//! Entering and leaving calls of MPI, from `MPI_Init` to `MPI_Finalize`.
//!
//! Every function of the library marks where it starts and ends. That tells a rank's time in MPI
//! from its time computing, and it is where a seed adds the random delays that vary a run.

use crate::rank::OpenCall;
use crate::turn::{Answer, Stop, Turn};
use crate::{Effect, LoggedCall, Mistake, Phase};
use lockstep_protocol::msg;

/// Before a call, a rank is delayed by up to its time since the last one, divided by this.
const COMPUTE_NOISE_DIVISOR: u64 = 32;
/// After a call, the most that it is delayed by is half the latency, within these nanoseconds.
const LEAST_CALL_NOISE: u64 = 400;
const MOST_CALL_NOISE: u64 = 5000;
const LONGEST_DELAY: u64 = 1 << 20;

impl Turn<'_> {
    /// Enters `MPI_Init`.
    pub fn initialize(&mut self) -> Answer<()> {
        if self.rank.phase != Phase::Uninitialized {
            return Err(Mistake::fatal("bad-call", msg!("mpi.fault.init-twice")).into());
        }
        self.rank.phase = Phase::Working;
        self.rank.threading.main_thread = self.rank.current_thread();
        self.enter_call()
    }

    pub fn enter_call(&mut self) -> Answer<()> {
        if let Some(outer) = &mut self.rank.open_call {
            outer.depth += 1;
            return Ok(());
        }
        match self.rank.phase {
            Phase::Uninitialized => {
                return Err(Mistake::fatal("missing-init", msg!("mpi.fault.no-init")).into());
            }
            Phase::Finalized => {
                return Err(Mistake::fatal("bad-call", msg!("mpi.fault.finalized")).into());
            }
            Phase::Working => {}
        }
        self.check_thread_level();
        let computed = self.rank.clock - self.rank.left_call_at;
        self.delay_by_up_to(computed / COMPUTE_NOISE_DIVISOR);
        self.rank.open_call = Some(OpenCall {
            site: self.rank.site(),
            start: self.rank.clock,
            step: self.world.step,
            is_shown: false,
            depth: 0,
        });
        Ok(())
    }

    pub fn leave_call(&mut self) {
        let Some(call) = &mut self.rank.open_call else {
            return;
        };
        if call.depth > 0 {
            call.depth -= 1;
            return;
        }
        let call = LoggedCall {
            rank: self.id,
            site: call.site,
            start: call.start,
            end: self.rank.clock,
            step: call.step,
        };
        self.rank.open_call = None;
        self.note_thread_left_call();

        let took_time = call.end > call.start;
        if took_time {
            self.rank.communication_time += call.end - call.start;
            self.world.network.log.add_call(call);
        }
        // Delays would only pile up over calls that take no time. `MPI_Init` gets one all the same,
        // so that the ranks do not start together.
        if took_time || self.rank.left_call_at == 0 {
            let half_latency = self.world.settings.latency / 2;
            self.delay_by_up_to(half_latency.clamp(LEAST_CALL_NOISE, MOST_CALL_NOISE));
        }
        self.rank.left_call_at = self.rank.clock;
    }

    fn delay_by_up_to(&mut self, nanoseconds: u64) {
        if self.world.settings.seed == 0 {
            return;
        }
        let most = nanoseconds.min(LONGEST_DELAY) as u32;
        let delay = self.rank.random.rand_range(0..most + 1);
        self.rank.set_clock(self.rank.clock + u64::from(delay));
    }

    /// No rank leaves `MPI_Finalize` until all have come, as with MPICH.
    pub fn finalize(&mut self) -> Answer<()> {
        if self.rank.phase == Phase::Working {
            self.need_own_step()?;
            self.catch_up()?;
            self.rank.phase = Phase::Finalized;
            self.stop_working();
            self.show(Effect::Finalizes);
        }
        if self.world.ranks_working > 0 {
            return Err(Stop::Sleep);
        }
        Ok(())
    }

    /// The last rank to stop working lets the others out of `MPI_Finalize`.
    pub fn stop_working(&mut self) {
        self.world.ranks_working -= 1;
        if self.world.ranks_working == 0 {
            for rank in self.world.settings.rank_ids() {
                self.world.network.agenda.wake(rank);
            }
        }
    }
}
