//! `atomicAdd` and its relatives, which are also how threads take locks and signal each other.

use super::access::WarpContext;
use lockstep_cc::arithmetic::{Processor, computed, settled};
use lockstep_cc::ir::{Binary, Scalar};
use lockstep_vm::fault::{Outcome, Touch};
use lockstep_vm::image::{Call, Code, Opcode, Service};
use lockstep_vm::interpreter::Thread;
use lockstep_vm::lanes;
use lockstep_vm::memory::Contents;

/// What the lanes of one atomic found in memory.
struct Updates {
    olds: [u64; 32],
    /// The lanes whose old value had never been set.
    unset: u32,
    /// The lanes that left the value as it was.
    unchanged: u32,
}

/// What an atomic other than a compare-and-swap leaves in memory.
#[inline(always)]
fn combine(service: Service, scalar: Scalar, old: u64, value: u64) -> u64 {
    let combined = |operation| computed(operation, scalar, old, value);
    match service {
        Service::AtomicAdd if scalar == Scalar::F32 => {
            settled(Processor::Gpu, scalar, combined(Binary::Add), old, value)
        }
        Service::AtomicAdd => combined(Binary::Add),
        Service::AtomicSub => combined(Binary::Sub),
        Service::AtomicMin => combined(Binary::Min),
        Service::AtomicMax => combined(Binary::Max),
        Service::AtomicAnd => old & value,
        Service::AtomicOr => old | value,
        Service::AtomicXor => old ^ value,
        Service::AtomicInc if old >= value => 0,
        Service::AtomicInc => old + 1,
        Service::AtomicDec if old == 0 || old > value => value,
        Service::AtomicDec => old - 1,
        _ => value,
    }
}

/// Makes a subnormal `float` a zero of the same sign.
#[inline(always)]
fn flushed(bits: u64) -> u64 {
    if f32::from_bits(bits as u32).is_subnormal() {
        bits & 1 << 31
    } else {
        bits
    }
}

impl WarpContext<'_> {
    pub fn atomic(&mut self, service: Service, call: &Call, thread: &mut Thread<32>) -> Outcome {
        let scalar = call.arguments[1].scalar;
        let swaps = service == Service::AtomicCas;
        let exchanges = service == Service::AtomicExch;
        // An atomic is located and observed as if it were this store.
        let code = Code {
            a: call.arguments[0].register,
            flags: swaps.into(),
            ..Code::new(Opcode::Native)
        };
        self.locate(thread, &code, scalar.size(), true)?;
        let Updates {
            olds,
            unset,
            unchanged,
        } = self.update(service, call, thread);
        let observed = self.observe(thread, &code, scalar.size(), Touch::Atomic, unchanged);
        if self.settings.timing && self.object.kind.is_global() {
            let combinable = !(scalar.is_float() || swaps || exchanges);
            self.launch
                .queues
                .add_atomics(&self.at, thread.mask, combinable);
        }
        if thread.mask & !unchanged != 0 {
            // A change publishes what its thread did before, if the thread passed a fence or is
            // opening a lock.
            let unlocks = exchanges || swaps && call.result.is_none();
            let releasing = if unlocks {
                u32::MAX
            } else {
                self.log.clock.fenced
            };
            self.release(thread.mask & releasing);
        }
        if let Some(to) = call.result {
            self.acquire(thread.mask);
            for lane in lanes(thread.mask) {
                thread.set(to, lane, olds[lane]);
            }
        }
        observed?;
        // An exchange whose result is dropped reads nothing.
        if exchanges && call.result.is_none() {
            return Ok(());
        }
        self.report_unset(&code, scalar.size(), unset)
    }

    /// Changes the words at `self.at`. The lanes take their turns in order.
    #[inline(always)]
    fn update(&mut self, service: Service, call: &Call, thread: &Thread<32>) -> Updates {
        let scalar = call.arguments[1].scalar;
        // Floats in global memory are added by an adder of its own, which has no subnormals.
        let flushes =
            service == Service::AtomicAdd && scalar == Scalar::F32 && self.object.kind.is_global();
        let mut olds = [0; 32];
        let mut unset = 0;
        let mut unchanged = 0;
        for lane in lanes(thread.mask) {
            let at = self.at[lane];
            let value = thread.get(call.arguments[1], lane);
            let page = self.memory.pages.page_mut(at);
            let Contents {
                bits: old,
                is_set: set,
            } = if scalar.is_wide() {
                page.read::<8>(at)
            } else {
                page.read::<4>(at)
            };
            let new = if flushes {
                flushed(combine(service, scalar, flushed(old), flushed(value)))
            } else if service != Service::AtomicCas {
                combine(service, scalar, old, value)
            } else if old == value {
                thread.get(call.arguments[2], lane)
            } else {
                old
            };
            if scalar.is_wide() {
                page.write::<8>(at, new)
            } else {
                page.write::<4>(at, new)
            }
            olds[lane] = old;
            unset |= u32::from(!set) << lane;
            unchanged |= u32::from(new == old) << lane;
        }
        self.memory
            .pages
            .note_writes(&self.at, thread.mask, scalar.size());
        Updates {
            olds,
            unset,
            unchanged,
        }
    }
}
