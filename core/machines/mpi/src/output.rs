//! Merges the ranks' output. A line is passed on whole, so that two ranks' lines do not mix, unless
//! its rank first does something that the others can see.

use crate::Rank;
use lockstep_vm::fault::Outcome;
use lockstep_vm::libc::Console;

/// How far through a rank's own output the forwarding has got, in bytes.
#[derive(Clone, Default)]
pub struct Forwarder {
    forwarded: usize,
    /// No line that is still to be forwarded ends before this.
    searched: usize,
}

/// Some consecutive bytes of one stream.
struct Piece<'a> {
    bytes: &'a [u8],
    is_stderr: bool,
}

/// All that was printed past the first `start` bytes, in order.
fn printed_since(console: &Console, start: usize) -> Vec<Piece<'_>> {
    let mut left = console.written - start;
    let mut pieces = Vec::new();
    for (chunk, is_stderr) in console.chunks().rev() {
        if left == 0 {
            break;
        }
        let bytes = &chunk[chunk.len().saturating_sub(left)..];
        pieces.push(Piece { bytes, is_stderr });
        left -= bytes.len();
    }
    pieces.reverse();
    pieces
}

impl Rank {
    pub(crate) fn forward_all_output(&mut self, merged: &mut Console) -> Outcome {
        self.forward_up_to(self.process.console.written, merged)
    }

    pub(crate) fn forward_whole_lines(&mut self, merged: &mut Console) -> Outcome {
        let mut end = self.forwarder.forwarded;
        let mut offset = self.forwarder.searched;
        for piece in printed_since(&self.process.console, offset) {
            if let Some(newline) = piece.bytes.iter().rposition(|&byte| byte == b'\n') {
                end = offset + newline + 1;
            }
            offset += piece.bytes.len();
        }
        self.forward_up_to(end, merged)
    }

    fn forward_up_to(&mut self, end: usize, merged: &mut Console) -> Outcome {
        let own = &self.process.console;
        let start = self.forwarder.forwarded;
        self.forwarder = Forwarder {
            forwarded: end,
            searched: own.written,
        };
        let mut left = end - start;
        if left == 0 {
            return Ok(());
        }
        for piece in printed_since(own, start) {
            let length = piece.bytes.len().min(left);
            merged.write(&piece.bytes[..length], piece.is_stderr)?;
            left -= length;
            if left == 0 {
                break;
            }
        }
        Ok(())
    }
}
