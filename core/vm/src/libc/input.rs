//! Bytes that are read one at a time, with one of lookahead, as `scanf` reads them.

pub trait Input {
    /// Returns the next byte without taking it, or `None` at the end.
    fn peek(&mut self) -> Option<u8>;

    /// Takes the byte that [`Self::peek`] has just returned.
    fn advance(&mut self);

    fn next_byte(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.advance();
        Some(byte)
    }
}

impl Input for &[u8] {
    fn peek(&mut self) -> Option<u8> {
        self.first().copied()
    }

    fn advance(&mut self) {
        self.split_off_first();
    }
}
