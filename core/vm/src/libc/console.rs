//! Standard input, output and error.

use crate::fault::{Fault, Limit, Outcome};
use std::rc::Rc;

pub const MAX_OUTPUT_BYTES: usize = 8 << 20;
const CHUNK_BYTES: usize = 16 << 10;

#[derive(Clone, Default)]
pub struct Console {
    input: Rc<[u8]>,
    read: usize,
    /// The program asked for input when there was none left.
    pub starved: bool,
    /// How far the input had been read when `scanf` or a stream last looked at what came next.
    looked_at: Option<usize>,
    /// In the order written, each with whether it went to standard error. Checkpoints share all but the last.
    chunks: Rc<Vec<(Rc<Vec<u8>>, bool)>>,
    pub written: usize,
}

impl Console {
    pub fn new(input: &[u8]) -> Self {
        Self {
            input: input.into(),
            ..Self::default()
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.input[self.read..]
    }

    pub fn consume(&mut self, bytes: usize, wanted_more: bool) {
        self.read += bytes;
        self.starved |= wanted_more;
    }

    /// Notes that the program has seen the next byte, and left it.
    pub fn look(&mut self) {
        self.looked_at = Some(self.read);
    }

    /// The rest of the input, if the program's reading ended at something that it saw and would not take.
    pub fn refused(&self) -> Option<&[u8]> {
        let next = self.unread().first()?;
        let is_obstacle = !next.is_ascii_whitespace() && !next.is_ascii_digit();
        (self.looked_at == Some(self.read) && is_obstacle).then(|| self.unread())
    }

    pub fn write(&mut self, bytes: &[u8], error: bool) -> Outcome {
        if self.written + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(Fault::Limit(Limit::Output).into());
        }
        self.written += bytes.len();
        let chunks = Rc::make_mut(&mut self.chunks);
        match chunks.last_mut() {
            Some((last, stream)) if *stream == error && last.len() < CHUNK_BYTES => {
                Rc::make_mut(last).extend(bytes)
            }
            _ => chunks.push((Rc::new(bytes.to_vec()), error)),
        }
        Ok(())
    }

    pub fn chunks(&self) -> impl DoubleEndedIterator<Item = (&[u8], bool)> {
        self.chunks
            .iter()
            .map(|(bytes, error)| (&bytes[..], *error))
    }

    pub fn text(&self, error: bool) -> String {
        let chosen: Vec<&[u8]> = self
            .chunks()
            .filter(|chunk| chunk.1 == error)
            .map(|chunk| chunk.0)
            .collect();
        String::from_utf8_lossy(&chosen.concat()).into_owned()
    }
}
