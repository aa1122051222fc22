//! Standard input, output and error.

use crate::fault::{Fault, Limit, Outcome};
use std::rc::Rc;

pub const MAX_OUTPUT_BYTES: usize = 8 << 20;
const CHUNK_BYTES: usize = 16 << 10;

/// A stretch of output that went to one stream.
#[derive(Clone)]
struct Chunk {
    bytes: Rc<Vec<u8>>,
    is_error: bool,
}

#[derive(Clone, Default)]
pub struct Console {
    input: Rc<[u8]>,
    /// How many bytes of the input have been taken.
    read: usize,
    /// Whether the program asked for input when there was none left.
    pub starved: bool,
    /// How far the input had been read when `scanf` or a stream last looked at what came next.
    looked_at: Option<usize>,
    /// The output, in the order in which it was written. Checkpoints share every chunk but the
    /// last.
    chunks: Rc<Vec<Chunk>>,
    pub written: usize,
}

impl Console {
    pub fn new(input: &[u8]) -> Self {
        Self {
            input: input.into(),
            ..Self::default()
        }
    }

    fn unread(&self) -> &[u8] {
        &self.input[self.read..]
    }

    pub(super) fn peek(&mut self) -> Option<u8> {
        let next = self.unread().first().copied();
        self.starved |= next.is_none();
        next
    }

    pub(super) fn advance(&mut self) {
        self.read += 1;
    }

    pub(super) fn read(&mut self, most: usize) -> Vec<u8> {
        let unread = self.unread();
        let bytes = unread[..most.min(unread.len())].to_vec();
        self.starved |= bytes.is_empty() && most > 0;
        self.read += bytes.len();
        bytes
    }

    /// Notes that the program has seen the next byte, and left it.
    pub fn look(&mut self) {
        self.looked_at = Some(self.read);
    }

    /// The rest of the input, if the program's reading ended at something that it saw and would not
    /// take.
    pub fn refused(&self) -> Option<&[u8]> {
        let next = self.unread().first()?;
        let is_obstacle = !next.is_ascii_whitespace() && !next.is_ascii_digit();
        if self.looked_at != Some(self.read) || !is_obstacle {
            return None;
        }
        Some(self.unread())
    }

    pub fn write(&mut self, bytes: &[u8], error: bool) -> Outcome {
        if self.written + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(Fault::Limit(Limit::Output).into());
        }
        self.written += bytes.len();
        let chunks = Rc::make_mut(&mut self.chunks);
        match chunks.last_mut() {
            Some(last) if last.is_error == error && last.bytes.len() < CHUNK_BYTES => {
                Rc::make_mut(&mut last.bytes).extend(bytes)
            }
            _ => chunks.push(Chunk {
                bytes: Rc::new(bytes.to_vec()),
                is_error: error,
            }),
        }
        Ok(())
    }

    /// Returns the output in order, each piece with whether it went to standard error.
    pub fn chunks(&self) -> impl DoubleEndedIterator<Item = (&[u8], bool)> {
        self.chunks
            .iter()
            .map(|chunk| (&chunk.bytes[..], chunk.is_error))
    }

    /// Returns all that was written to standard error, or to standard output.
    pub fn text(&self, error: bool) -> String {
        let mut bytes = Vec::new();
        for chunk in self.chunks.iter().filter(|chunk| chunk.is_error == error) {
            bytes.extend_from_slice(&chunk.bytes);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
