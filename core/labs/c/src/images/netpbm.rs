//! The Netpbm formats. P1 and P4 are black and white, P2 and P5 grey, and P3 and P6 colour. The
//! first three are written in decimal, and the others in bytes.

use super::Thumbnail;

struct Reader<'a> {
    rest: &'a [u8],
    /// The digit after the `P`.
    format: u8,
    /// The sample that stands for full brightness.
    brightest: u32,
    /// The byte of P4 that is being read, with the next pixel in its top bit.
    bits: u8,
}

pub fn decode(bytes: &[u8]) -> Option<Thumbnail> {
    let mut reader = Reader {
        rest: &bytes[2..],
        format: bytes[1] - b'0',
        brightest: 1,
        bits: 0,
    };
    let width = reader.number()?;
    let height = reader.number()?;
    if !matches!(reader.format, 1 | 4) {
        reader.brightest = reader.number()?;
    }
    if !(1..=u32::from(u16::MAX)).contains(&reader.brightest) {
        return None;
    }
    // Exactly one blank ends the header, since the byte after it may be a pixel.
    if !reader.byte()?.is_ascii_whitespace() {
        return None;
    }

    let mut thumbnail = Thumbnail::new(width, height)?;
    for y in 0..height {
        for x in 0..width {
            match reader.pixel(x) {
                Some(colour) => thumbnail.put(x, y, colour),
                None => return Some(thumbnail),
            }
        }
    }
    Some(thumbnail)
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    /// Passes over blanks and comments, and returns the next byte if it is a digit.
    fn digit(&mut self) -> Option<u32> {
        loop {
            match self.byte()? {
                b'#' => while !matches!(self.byte()?, b'\n' | b'\r') {},
                blank if blank.is_ascii_whitespace() => {}
                other => return char::from(other).to_digit(10),
            }
        }
    }

    fn number(&mut self) -> Option<u32> {
        let mut number = self.digit()?;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            number = number.checked_mul(10)?;
            number = number.checked_add(u32::from(digit - b'0'))?;
            self.rest = rest;
        }
        Some(number)
    }

    fn pixel(&mut self, x: u32) -> Option<[u8; 3]> {
        if matches!(self.format, 3 | 6) {
            return Some([self.level()?, self.level()?, self.level()?]);
        }
        if matches!(self.format, 2 | 5) {
            return Some([self.level()?; 3]);
        }
        let grey = if self.is_black(x)? { 0 } else { u8::MAX };
        Some([grey; 3])
    }

    /// Each row of P4 starts with a new byte.
    fn is_black(&mut self, x: u32) -> Option<bool> {
        if self.format == 1 {
            return Some(self.digit()? != 0);
        }
        self.bits = match x % 8 {
            0 => self.byte()?,
            _ => self.bits << 1,
        };
        Some(self.bits & 0x80 != 0)
    }

    /// Reads a sample, and scales it to a byte.
    fn level(&mut self) -> Option<u8> {
        let sample = if self.format <= 3 {
            self.number()?
        } else if self.brightest > u8::MAX.into() {
            u16::from_be_bytes([self.byte()?, self.byte()?]).into()
        } else {
            self.byte()?.into()
        };
        let scaled = sample.min(self.brightest) * 255 + self.brightest / 2;
        Some((scaled / self.brightest) as u8)
    }
}
