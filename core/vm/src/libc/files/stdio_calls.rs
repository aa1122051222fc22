//! The calls of `<stdio.h>` that open, read, write and close streams.

use super::MAX_FILE_BYTES;
use super::kernel::{Kernel, Mode, SEEK_END};
use super::stream::{BLOCK_BYTES, DETACHED, OpenStream, STDERR, STDIN, STDOUT, Stream, Streams};
use crate::fault::{Fault, Limit, Outcome};
use crate::image::Service;
use crate::libc::errno::{Attempt, Errno};
use crate::libc::input::Input;
use crate::libc::{BYTES_COPIED_PER_EFFORT, Call, Caller, EOF, Process};

/// What opening or closing a file costs, in instructions.
pub(super) const OPEN_EFFORT: u64 = 1000;
/// The size that `getline` first gives its buffer.
const FIRST_LINE_BYTES: u64 = 120;

// The modes of `setvbuf`.
const FULLY_BUFFERED: u64 = 0;
const LINE_BUFFERED: u64 = 1;
const UNBUFFERED: u64 = 2;

/// Reads a mode such as `rb+`.
fn mode_of(text: &[u8]) -> Attempt<Mode> {
    let Some((&kind @ (b'r' | b'w' | b'a'), rest)) = text.split_first() else {
        return Err(Errno::Invalid.into());
    };
    let updates = rest.contains(&b'+');
    Ok(Mode {
        reads: kind == b'r' || updates,
        writes: kind != b'r' || updates,
        appends: kind == b'a',
        creates: kind != b'r',
        truncates: kind == b'w',
        is_exclusive: rest.contains(&b'x'),
    })
}

impl Process {
    pub(in crate::libc) fn stream(&mut self, handle: u64) -> Outcome<OpenStream<'_>> {
        Ok(OpenStream {
            stream: self.streams.get(handle)?,
            kernel: Kernel {
                descriptors: &mut self.descriptors,
                folder: &mut self.folder,
                console: &mut self.console,
                system: &mut self.system,
            },
            reads_console: false,
        })
    }

    pub(in crate::libc) fn reader(&mut self, handle: u64) -> Attempt<OpenStream<'_>> {
        let mut stream = self.stream(handle)?;
        stream.begin_reading()?;
        Ok(stream)
    }

    /// Writes to standard output, wherever `freopen` has sent it.
    pub fn print_bytes(&mut self, bytes: &[u8]) -> Outcome {
        let written = self.stream(STDOUT)?.write(bytes);
        self.result_of(written.map(|()| 0), 0).map(drop)
    }

    /// Empties every stream's buffer, as a process does when it ends.
    pub fn flush_streams(&mut self) -> Outcome {
        for handle in self.streams.handles() {
            let flushed = self.stream(handle)?.write_pending();
            self.result_of(flushed.map(|()| 0), 0)?;
        }
        Ok(())
    }

    /// Loses whatever is still in the buffers.
    pub(crate) fn abandon_streams(&mut self) {
        self.streams = Streams::default();
    }

    /// Returns `None` if the service is not one of these.
    pub(in crate::libc) fn stdio_call(&mut self, call: &mut Call) -> Outcome<Option<u64>> {
        let [first, second, third, fourth] = call.words();
        // Each call has its attempt, and what it returns if that fails.
        let (attempt, failed) = match call.service {
            Service::Fopen => (self.fopen(call), 0),
            Service::Freopen => (self.freopen(call), 0),
            Service::Fdopen => (self.fdopen(call), 0),
            Service::Tmpfile => (self.tmpfile(), 0),
            Service::Fclose => (self.fclose(first), EOF),
            Service::Fflush if first == 0 => return self.flush_streams().map(|()| Some(0)),
            Service::Fflush => (self.stream(first)?.flush().map(|()| 0), EOF),
            Service::Setvbuf => (self.setvbuf(first, second, third, fourth), EOF),
            Service::Write => (self.write_text(first, second, third, call), EOF),
            Service::Fwrite => (self.fwrite(call), 0),
            Service::Fread => (self.fread(call), 0),
            Service::Fgets => (self.fgets(call), 0),
            Service::Getdelim => (self.getdelim(call), EOF),
            Service::Getchar => (self.fgetc(STDIN), EOF),
            Service::Fgetc => (self.fgetc(first), EOF),
            Service::Peek => (self.peek(STDIN), EOF),
            Service::PeekStream => (self.peek(first), EOF),
            Service::Ungetc => (self.ungetc(first as i32, second), EOF),
            Service::Ftell => (self.stream(first)?.tell(), EOF),
            Service::Fseek => {
                let moved = self.stream(first)?.seek(second as i64, third as i32);
                (moved.map(|()| 0), EOF)
            }
            Service::Feof => return Ok(Some(self.streams.get(first)?.at_end.into())),
            Service::Ferror => return Ok(Some(self.streams.get(first)?.has_error.into())),
            Service::Fileno => return Ok(Some(self.streams.get(first)?.descriptor as u64)),
            Service::Clearerr => {
                let stream = self.streams.get(first)?;
                stream.at_end = false;
                stream.has_error = false;
                return Ok(Some(0));
            }
            _ => return Ok(None),
        };
        self.result_of(attempt, failed).map(Some)
    }

    /// The call's first two arguments are the path and the mode.
    fn open_stream(&mut self, call: &Call) -> Attempt<Stream> {
        let [path, mode, ..] = call.words();
        let path = call.path(path)?;
        let mode = mode_of(&call.text(mode)?)?;
        self.effort += OPEN_EFFORT;
        let descriptor = self.kernel().open(&path, mode, (call.pos)())?;
        if mode.appends && !mode.reads {
            // The console cannot seek, and need not.
            _ = self.kernel().seek(descriptor, 0, SEEK_END);
        }
        Ok(Stream::new(descriptor, mode))
    }

    fn fopen(&mut self, call: &Call) -> Attempt<u64> {
        let stream = self.open_stream(call)?;
        Ok(self.streams.add(stream))
    }

    fn freopen(&mut self, call: &Call) -> Attempt<u64> {
        let [path, _, handle, _] = call.words();
        if path == 0 {
            return Err(Fault::Unsupported("freopen(NULL, …)".into()).into());
        }
        let mut old = self.stream(handle)?;
        if old.stream.descriptor != DETACHED {
            old.close()?;
        }
        let stream = self.open_stream(call)?;
        *self.streams.get(handle)? = stream;
        Ok(handle)
    }

    fn fdopen(&mut self, call: &Call) -> Attempt<u64> {
        let [descriptor, mode, ..] = call.words();
        let mode = mode_of(&call.text(mode)?)?;
        let allowed = self.kernel().descriptor(descriptor as i32)?.mode;
        if mode.reads && !allowed.reads || mode.writes && !allowed.writes {
            return Err(Errno::Invalid.into());
        }
        if mode.appends && !allowed.appends {
            return Err(Fault::Unsupported("fdopen(…, \"a\")".into()).into());
        }
        self.effort += OPEN_EFFORT;
        Ok(self.streams.add(Stream::new(descriptor as i32, mode)))
    }

    fn tmpfile(&mut self) -> Attempt<u64> {
        self.effort += OPEN_EFFORT;
        let descriptor = self.kernel().open_temporary()?;
        Ok(self.streams.add(Stream::new(descriptor, Mode::both_ways())))
    }

    fn fclose(&mut self, handle: u64) -> Attempt<u64> {
        let closed = self.stream(handle)?.close();
        self.streams.remove(handle);
        if handle > STDERR {
            self.effort += OPEN_EFFORT;
        }
        closed.map(|()| 0)
    }

    /// As in glibc, the size counts only if a buffer comes with it.
    fn setvbuf(&mut self, handle: u64, buffer: u64, mode: u64, size: u64) -> Attempt<u64> {
        let mut open = self.stream(handle)?;
        open.flush()?;
        open.stream.capacity = match mode {
            UNBUFFERED => 0,
            FULLY_BUFFERED | LINE_BUFFERED if buffer == 0 => BLOCK_BYTES,
            FULLY_BUFFERED | LINE_BUFFERED => size.min(MAX_FILE_BYTES as u64) as usize,
            _ => return Ok(EOF),
        };
        open.stream.flushes_lines = mode == LINE_BUFFERED;
        Ok(0)
    }

    fn write_text(&mut self, handle: u64, text: u64, length: u64, call: &Call) -> Attempt<u64> {
        let bytes = Caller::HOST.bytes(call.memory, text, length)?;
        self.effort += length;
        self.stream(handle)?.write(&bytes)?;
        Ok(length)
    }

    fn fwrite(&mut self, call: &mut Call) -> Attempt<u64> {
        let [from, size, count, handle] = call.words();
        let bytes = call.load(from, size.saturating_mul(count))?;
        if bytes.is_empty() {
            return Ok(0);
        }
        self.effort += bytes.len() as u64 / BYTES_COPIED_PER_EFFORT;
        self.stream(handle)?.write(&bytes)?;
        Ok(count)
    }

    fn fread(&mut self, call: &mut Call) -> Attempt<u64> {
        let [to, size, count, handle] = call.words();
        if size == 0 || count == 0 {
            return Ok(0);
        }
        let bytes = self.reader(handle)?.read(size.saturating_mul(count))?;
        self.effort += bytes.len() as u64 / BYTES_COPIED_PER_EFFORT;
        call.store(to, &bytes)?;
        Ok(bytes.len() as u64 / size)
    }

    fn fgets(&mut self, call: &mut Call) -> Attempt<u64> {
        let [to, size, handle, _] = call.words();
        let mut reader = self.reader(handle)?;
        let Ok(most) = usize::try_from(i64::from(size as i32) - 1) else {
            return Ok(0);
        };
        let mut line = reader.read_until(b'\n', most.min(MAX_FILE_BYTES));
        if line.is_empty() && most > 0 {
            return Ok(0);
        }
        self.effort += line.len() as u64;
        line.push(0);
        call.store(to, &line)?;
        Ok(to)
    }

    fn getdelim(&mut self, call: &mut Call) -> Attempt<u64> {
        let [buffer_at, size_at, delimiter, handle] = call.words();
        let mut reader = self.reader(handle)?;
        let mut line = reader.read_until(delimiter as u8, MAX_FILE_BYTES + 1);
        if line.len() > MAX_FILE_BYTES {
            return Err(Fault::Limit(Limit::Files).into());
        }
        let length = line.len() as u64;
        self.effort += length;

        let mut buffer = call.load_word(buffer_at)?;
        let size = if buffer == 0 {
            0
        } else {
            call.load_word(size_at)?
        };
        if size <= length {
            let doubled = 2 * size.max(FIRST_LINE_BYTES / 2);
            let size = doubled.max(length + 1);
            // A buffer that is said to have no room may be anything, so glibc leaves it alone.
            if call.load_word(size_at)? > 0 {
                call.free(buffer)?;
            }
            buffer = self.allocate(size, call)?;
            call.store(buffer_at, &buffer.to_le_bytes())?;
            call.store(size_at, &size.to_le_bytes())?;
        }
        if length == 0 {
            return Ok(EOF);
        }
        line.push(0);
        call.store(buffer, &line)?;
        Ok(length)
    }

    fn fgetc(&mut self, handle: u64) -> Attempt<u64> {
        Ok(self.reader(handle)?.next_byte().map_or(EOF, u64::from))
    }

    fn peek(&mut self, handle: u64) -> Attempt<u64> {
        let mut reader = self.reader(handle)?;
        reader.note_look();
        Ok(reader.peek().map_or(EOF, u64::from))
    }

    fn ungetc(&mut self, byte: i32, handle: u64) -> Attempt<u64> {
        let mut reader = self.reader(handle)?;
        if byte == EOF as i32 {
            return Ok(EOF);
        }
        reader.push_back(byte as u8);
        Ok((byte as u8).into())
    }
}
