//! One process: its thread, its memory and its clock.

use super::datatype::Datatype;
use super::reports::{Site, Waiting};
use super::slab::Slab;
use lockstep_cc::ir::Shape;
use lockstep_vm::fault::Outcome;
use lockstep_vm::host::Host;
use lockstep_vm::image::Opcode;
use lockstep_vm::libc::{Console, Process};
use lockstep_vm::memory::Memory;
use oorandom::Rand32;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Before,
    Working,
    Finalized,
}

/// The call of MPI that a rank is in.
#[derive(Clone, Copy)]
pub struct Inside {
    pub site: Site,
    pub since: u64,
    /// The first step that shows it, once there has been one.
    pub step: u64,
    pub(super) shown: bool,
    /// The library calls its own functions.
    pub(super) depth: u32,
}

#[derive(Clone)]
pub struct Rank {
    pub host: Host,
    pub memory: Memory,
    pub process: Process,
    pub phase: Phase,
    /// In nanoseconds. In a call it moves only by waiting.
    pub clock: u64,
    pub inside: Option<Inside>,
    /// Its time in the calls that it has left.
    pub communication: u64,
    pub waiting: Option<Waiting>,
    /// A call of the runtime that it has reached, and is to make again.
    pub(super) pending: Option<u32>,
    pub(super) types: Slab<Rc<Datatype>>,
    /// When it last left a call.
    pub(super) left_at: u64,
    pub(super) luck: Rand32,
    /// How much of its output has been passed on, and how much is known to end no further line.
    passed_on: usize,
    searched: usize,
}

impl Rank {
    pub(super) fn new(host: Host, memory: Memory, process: Process, luck: Rand32) -> Self {
        let (clock, inside, communication, waiting, pending, types, left_at, passed_on, searched) =
            Default::default();
        let phase = Phase::Before;
        Self {
            host,
            memory,
            process,
            phase,
            clock,
            inside,
            communication,
            waiting,
            pending,
            types,
            left_at,
            luck,
            passed_on,
            searched,
        }
    }

    /// Where the user's code is.
    pub(super) fn site(&self) -> Site {
        let thread = &self.host.thread;
        Site(
            thread
                .in_user_code(&self.host.image, thread.pc.saturating_sub(1), thread.frame)
                .pc,
        )
    }

    /// The variable is a pointer that this statement gives to a collective with a root. Only the root need have set
    /// it, and if the root has not, it is null.
    pub(super) fn may_leave_unset(&self, name: &str) -> bool {
        let image = &self.host.image;
        let is_rooted = |pc: usize| {
            image.code[pc].op == Opcode::Call
                && ["MPI_Scatter", "MPI_Gather", "MPI_Reduce"]
                    .iter()
                    .any(|start| Site(pc as u32).name(image).starts_with(start))
        };
        let ahead = self.host.thread.pc as usize..image.code.len();
        ahead
            .take_while(|&pc| !image.places[pc].starts_statement)
            .any(is_rooted)
            && (self.host.variables(&self.memory).iter()).any(|(variable, _)| {
                &*variable.name == name && matches!(variable.shape, Shape::Pointer(_))
            })
    }

    pub(super) fn set_clock(&mut self, time: u64) {
        (self.clock, self.process.nanoseconds) = (time, time);
    }

    /// After it has run. The library's own instructions take no time.
    pub(super) fn read_clock(&mut self) {
        self.set_clock(if self.inside.is_some() {
            self.clock
        } else {
            self.process.nanoseconds.max(self.clock)
        });
    }

    /// Visits what it has printed past this many bytes, in order.
    fn printed_since(&self, start: usize) -> impl Iterator<Item = (&[u8], bool)> {
        let mut left = self.process.console.written - start;
        let mut pieces = Vec::new();
        for (bytes, error) in self.process.console.chunks().rev() {
            if left == 0 {
                break;
            }
            pieces.push((&bytes[bytes.len().saturating_sub(left)..], error));
            left = left.saturating_sub(bytes.len());
        }
        pieces.into_iter().rev()
    }

    /// Passes on its whole lines, or `all` that it has printed.
    pub(super) fn flush(&mut self, console: &mut Console, all: bool) -> Outcome {
        let written = self.process.console.written;
        let (mut end, mut at) = (if all { written } else { self.passed_on }, self.searched);
        for (bytes, _) in self.printed_since(self.searched) {
            end = end.max(
                bytes
                    .iter()
                    .rposition(|&byte| byte == b'\n')
                    .map_or(0, |index| at + index + 1),
            );
            at += bytes.len();
        }
        self.searched = written;
        let start = std::mem::replace(&mut self.passed_on, end);
        let mut left = end - start;
        for (bytes, error) in self.printed_since(if left > 0 { start } else { written }) {
            if left > 0 {
                console.write(&bytes[..bytes.len().min(left)], error)?;
            }
            left = left.saturating_sub(bytes.len());
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.memory.table_bytes() + self.host.bytes() + self.types.bytes()
    }
}
