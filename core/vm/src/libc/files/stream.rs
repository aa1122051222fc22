//! A `FILE`: a descriptor, with buffers that fill and empty when glibc's do.
//!
//! That moment can be seen when two streams or two ranks use one file, and when a program crashes.
//! The console has no buffers, so that what a statement prints is shown at its step.

use super::kernel::{Kernel, Mode, SEEK_CUR, SEEK_END, Target};
use crate::fault::{Fault, Outcome, StreamMisuse};
use crate::libc::errno::{Attempt, Errno, Failure};
use crate::libc::input::Input;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

// A `FILE*` is a small number. None is used twice, so the use of a closed stream is always caught.
pub const STDIN: u64 = 1;
pub const STDOUT: u64 = 2;
pub const STDERR: u64 = 3;

/// The descriptor of a stream that has none.
pub const DETACHED: i32 = -1;
pub const BLOCK_BYTES: usize = 4096;

#[derive(Clone)]
pub struct Stream {
    pub descriptor: i32,
    mode: Mode,
    /// The size of its buffer, or 0 if it is unbuffered.
    pub capacity: usize,
    pub flushes_lines: bool,
    /// What has been read from the descriptor or pushed back, and that the program has yet to take.
    ahead: VecDeque<u8>,
    /// What the program has written, and the descriptor has yet to be given.
    pending: Vec<u8>,
    /// Whether its latest use was a write. Only then does glibc put bytes straight into the buffer.
    is_writing: bool,
    pub at_end: bool,
    pub has_error: bool,
}

impl Stream {
    pub fn new(descriptor: i32, mode: Mode) -> Self {
        Self {
            descriptor,
            mode,
            capacity: BLOCK_BYTES,
            flushes_lines: false,
            ahead: VecDeque::new(),
            pending: Vec::new(),
            is_writing: false,
            at_end: false,
            has_error: false,
        }
    }
}

#[derive(Clone)]
pub struct Streams {
    open: Rc<BTreeMap<u64, Rc<Stream>>>,
    last_handle: u64,
}

impl Default for Streams {
    fn default() -> Self {
        let mut streams = Self {
            open: Rc::default(),
            last_handle: 0,
        };
        for descriptor in 0..STDERR as i32 {
            streams.add(Stream::new(descriptor, Mode::standard(descriptor == 0)));
        }
        streams
    }
}

impl Streams {
    pub(super) fn add(&mut self, stream: Stream) -> u64 {
        self.last_handle += 1;
        Rc::make_mut(&mut self.open).insert(self.last_handle, Rc::new(stream));
        self.last_handle
    }

    /// The standard streams stay, as in glibc, so that `freopen` can open them again.
    pub(super) fn remove(&mut self, handle: u64) {
        if handle > STDERR {
            Rc::make_mut(&mut self.open).remove(&handle);
        }
    }

    /// The latest comes first, which is the order in which glibc flushes them.
    pub(super) fn handles(&self) -> Vec<u64> {
        self.open.keys().rev().copied().collect()
    }

    pub(super) fn get(&mut self, handle: u64) -> Outcome<&mut Stream> {
        if let Some(stream) = Rc::make_mut(&mut self.open).get_mut(&handle) {
            return Ok(Rc::make_mut(stream));
        }
        let misuse = if handle == 0 {
            StreamMisuse::Null
        } else if handle <= self.last_handle {
            StreamMisuse::Closed
        } else {
            StreamMisuse::Wild
        };
        Err(Fault::Stream(misuse).into())
    }
}

/// A stream during one call.
pub struct OpenStream<'a> {
    pub(super) stream: &'a mut Stream,
    pub(super) kernel: Kernel<'a>,
    /// Whether it reads from the console. [`Self::begin_reading`] sets this.
    pub reads_console: bool,
}

impl OpenStream<'_> {
    fn fail(&mut self, error: Errno) -> Failure {
        self.stream.has_error = true;
        error.into()
    }

    /// Returns what the stream leads to, if its mode `allows` the use.
    fn target(&mut self, allows: bool) -> Attempt<Target> {
        match self.kernel.descriptor(self.stream.descriptor) {
            Ok(descriptor) if allows => Ok(descriptor.target),
            _ => Err(self.fail(Errno::BadDescriptor)),
        }
    }

    pub(super) fn write_pending(&mut self) -> Attempt {
        if self.stream.pending.is_empty() {
            return Ok(());
        }
        let pending = std::mem::take(&mut self.stream.pending);
        let written = self.kernel.write(self.stream.descriptor, &pending);
        self.stream.has_error |= written.is_err();
        written
    }

    /// Brings the descriptor to where the program thinks the stream is.
    pub fn flush(&mut self) -> Attempt {
        let unread = self.stream.ahead.len() as i64;
        if unread > 0 {
            // The console cannot go back, and then the bytes are lost, as they are in glibc.
            _ = self.kernel.seek(self.stream.descriptor, -unread, SEEK_CUR);
            self.stream.ahead.clear();
        }
        self.write_pending()
    }

    /// A write fills the buffer. If there is more, the buffer is emptied, whole blocks go straight
    /// to the file, and the rest stays behind.
    pub fn write(&mut self, bytes: &[u8]) -> Attempt {
        let target = self.target(self.stream.mode.writes)?;
        let Stream {
            descriptor,
            capacity,
            ..
        } = *self.stream;
        if !self.stream.ahead.is_empty() {
            self.flush()?;
        }
        if capacity == 0 || !matches!(target, Target::File(_)) {
            return self.kernel.write(descriptor, bytes);
        }

        let mut room = 0;
        if std::mem::replace(&mut self.stream.is_writing, true) {
            room = capacity.saturating_sub(self.stream.pending.len());
        }
        let (fitting, rest) = bytes.split_at(room.min(bytes.len()));
        self.stream.pending.extend(fitting);
        if !rest.is_empty() {
            self.write_pending()?;
            let (blocks, tail) = rest.split_at(rest.len() - rest.len() % capacity);
            self.kernel.write(descriptor, blocks)?;
            self.stream.pending.extend(tail);
        }
        if self.stream.flushes_lines
            && let Some(newline) = self.stream.pending.iter().rposition(|&byte| byte == b'\n')
        {
            let unfinished_line = self.stream.pending.split_off(newline + 1);
            self.write_pending()?;
            self.stream.pending = unfinished_line;
        }
        Ok(())
    }

    /// This must come before any reading.
    pub fn begin_reading(&mut self) -> Attempt {
        let target = self.target(self.stream.mode.reads)?;
        if target == Target::Directory {
            return Err(self.fail(Errno::IsDirectory));
        }
        self.reads_console = target == Target::Input;
        self.stream.is_writing = false;
        self.write_pending()
    }

    /// Notes that the program has seen the next byte, and left it.
    pub fn note_look(&mut self) {
        if self.reads_console && self.stream.ahead.is_empty() {
            self.kernel.console.look();
        }
    }

    /// Reads `most` bytes, or all that there are. Whole blocks do not pass through the buffer.
    pub(super) fn read(&mut self, most: u64) -> Attempt<Vec<u8>> {
        let buffered = most.min(self.stream.ahead.len() as u64) as usize;
        let mut bytes: Vec<u8> = self.stream.ahead.drain(..buffered).collect();
        let wanted = most - buffered as u64;
        let in_blocks = wanted - wanted % self.stream.capacity.max(1) as u64;
        if in_blocks > 0 && !self.stream.at_end {
            bytes.extend(self.kernel.read(self.stream.descriptor, in_blocks)?);
        }
        while (bytes.len() as u64) < most
            && let Some(byte) = self.next_byte()
        {
            bytes.push(byte);
        }
        Ok(bytes)
    }

    /// Reads at most `most` bytes, and stops after the `delimiter`.
    pub(super) fn read_until(&mut self, delimiter: u8, most: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        while bytes.len() < most
            && bytes.last() != Some(&delimiter)
            && let Some(byte) = self.next_byte()
        {
            bytes.push(byte);
        }
        bytes
    }

    pub(super) fn push_back(&mut self, byte: u8) {
        self.stream.ahead.push_front(byte);
        self.stream.at_end = false;
    }

    pub(super) fn tell(&mut self) -> Attempt<u64> {
        let stream = &*self.stream;
        let is_appending = stream.mode.appends && !stream.pending.is_empty();
        let whence = if is_appending { SEEK_END } else { SEEK_CUR };
        let offset = self.kernel.seek(stream.descriptor, 0, whence)?;
        let end = offset + stream.pending.len() as u64;
        let position = end.checked_sub(stream.ahead.len() as u64);
        Ok(position.ok_or(Errno::Invalid)?)
    }

    pub(super) fn seek(&mut self, distance: i64, whence: i32) -> Attempt {
        self.flush()?;
        self.stream.is_writing = false;
        self.kernel.seek(self.stream.descriptor, distance, whence)?;
        self.stream.at_end = false;
        Ok(())
    }

    pub(super) fn close(&mut self) -> Attempt {
        let flushed = self.flush();
        let descriptor = std::mem::replace(&mut self.stream.descriptor, DETACHED);
        flushed.and(self.kernel.close(descriptor))
    }
}

impl Input for OpenStream<'_> {
    fn peek(&mut self) -> Option<u8> {
        let stream = &mut *self.stream;
        // The end of a file is sticky: nothing more is read until `clearerr` or a seek.
        if stream.ahead.is_empty() && !stream.at_end {
            if self.reads_console {
                let next = self.kernel.console.peek();
                stream.at_end = next.is_none();
                return next;
            }
            let size = stream.capacity.max(1) as u64;
            let block = self.kernel.read(stream.descriptor, size);
            stream.ahead = block.unwrap_or_default().into();
            stream.at_end = stream.ahead.is_empty();
        }
        stream.ahead.front().copied()
    }

    fn advance(&mut self) {
        if self.stream.ahead.pop_front().is_none() {
            self.kernel.console.advance();
        }
    }
}
