//! Reads the arguments of the library's calls.

use crate::buffer::Buffer;
use crate::datatype::DENSE;
use crate::mailbox::Pattern;
use crate::one_sided::{AccessArguments, GET, NO_OP};
use crate::requests::{Mode, NULL_REQUEST, RequestId, Transfer};
use crate::turn::{Answer, Turn};
use crate::windows::WindowId;
use crate::{Direction, RankId};

/// A call's arguments, which are read by their positions in its declaration.
#[derive(Default)]
pub struct Arguments([u64; 16]);

impl Arguments {
    pub fn pointer(&self, position: usize) -> u64 {
        self.0[position]
    }

    pub fn long(&self, position: usize) -> i64 {
        self.0[position] as i64
    }

    pub fn int(&self, position: usize) -> i32 {
        self.0[position] as i32
    }

    pub fn flag(&self, position: usize) -> bool {
        self.int(position) != 0
    }

    pub fn request(&self, position: usize) -> RequestId {
        RequestId::from_handle(self.int(position))
    }

    /// Reads whether a buffer is written.
    pub fn direction(&self, position: usize) -> Direction {
        if self.flag(position) {
            Direction::Receive
        } else {
            Direction::Send
        }
    }

    /// Every call about a window starts with its context and a rank.
    pub fn window(&self) -> WindowId {
        WindowId {
            context: self.int(0),
            owner: RankId(self.int(1) as u32),
        }
    }

    /// Reads a rank, a tag and a context.
    pub fn pattern(&self, first: usize) -> Pattern {
        Pattern {
            peer: self.int(first),
            tag: self.int(first + 1),
            context: self.int(first + 2),
        }
    }
}

impl Turn<'_> {
    pub fn arguments_of(&self, call: u32) -> Arguments {
        let host = &self.rank.host;
        let operands = &host.image.calls[call as usize].arguments;
        let mut args = Arguments::default();
        for (bits, &operand) in args.0.iter_mut().zip(operands) {
            *bits = host.thread.get(operand, 0);
        }
        args
    }

    /// Reads a pointer, a count and a datatype.
    pub fn buffer(&self, args: &Arguments, first: usize) -> Answer<Buffer> {
        let handle = args.int(first + 2);
        Ok(Buffer {
            pointer: args.pointer(first),
            items: self.items(args.long(first + 1), handle)?,
            is_dense: handle & DENSE != 0,
        })
    }

    /// Reads the arguments that a send and a receive both start with.
    pub fn transfer(&self, args: &Arguments) -> Answer<Transfer> {
        Ok(Transfer {
            buffer: self.buffer(args, 0)?,
            pattern: args.pattern(3),
            mode: Mode(args.int(6)),
            own_rank: args.int(7),
            schedule: (args.int(8) != NULL_REQUEST).then(|| args.request(8)),
        })
    }

    pub fn access_arguments(&self, args: &Arguments) -> Answer<AccessArguments> {
        let mut access = AccessArguments {
            window: args.window(),
            op: args.int(2),
            origin: None,
            result: None,
            displacement: args.long(10),
            target: self.items(args.long(11), args.int(12))?,
            fences: args.int(13),
            is_locked: args.flag(14),
        };
        if !matches!(access.op, GET | NO_OP) {
            access.origin = Some(self.buffer(args, 3)?);
        }
        if args.flag(6) {
            access.result = Some(self.buffer(args, 7)?);
        }
        Ok(access)
    }
}
