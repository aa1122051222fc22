//! Merges the ranks' output. A rank's text is held back until it ends in a newline, so that neither
//! its lines nor the text of one call are split by another rank's. It is passed on sooner if the
//! rank does something that the others can see.

use crate::Rank;
use lockstep_vm::fault::Outcome;
use lockstep_vm::libc::Console;

/// How far through a rank's own output the forwarding has got, in bytes.
#[derive(Clone, Default)]
pub struct Forwarder {
    forwarded: usize,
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
    pub(crate) fn forward_whole_lines(&mut self, merged: &mut Console) -> Outcome {
        let own = &self.process.console;
        if own.written == self.forwarder.forwarded {
            return Ok(());
        }
        let last = own.chunks().rev().find_map(|(chunk, _)| chunk.last());
        if last != Some(&b'\n') {
            return Ok(());
        }
        self.forward_all_output(merged)
    }

    pub(crate) fn forward_all_output(&mut self, merged: &mut Console) -> Outcome {
        let own = &self.process.console;
        let start = std::mem::replace(&mut self.forwarder.forwarded, own.written);
        for piece in printed_since(own, start) {
            merged.write(piece.bytes, piece.is_stderr)?;
        }
        Ok(())
    }
}
