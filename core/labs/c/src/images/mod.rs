//! Reads the picture formats that course programs write by hand: PBM, PGM, PPM and BMP.
//!
//! A file may be only partly written, and may be far larger than the page could show. So a decoder
//! hands each pixel that it finds to a [`Thumbnail`], and simply stops where the file does.

mod bmp;
mod netpbm;
#[cfg(test)]
mod tests;

use lockstep_protocol::folder::Image;

const LONGEST_SIDE: u32 = 65_535;
/// A picture of 512 × 512 is shown pixel for pixel.
const MOST_PIXELS: u32 = 1 << 18;

/// Returns `None` unless the file starts with the whole header of a picture.
pub fn decode(bytes: &[u8]) -> Option<Thumbnail> {
    match bytes {
        [b'P', b'1'..=b'6', ..] => netpbm::decode(bytes),
        [b'B', b'M', ..] => bmp::decode(bytes),
        _ => None,
    }
}

pub fn has_picture_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let endings = [".pbm", ".pgm", ".ppm", ".pnm", ".bmp"];
    endings.iter().any(|ending| name.ends_with(ending))
}

/// A picture, shrunk by averaging squares of its pixels.
pub struct Thumbnail {
    /// The size of the picture itself.
    pub width: u32,
    pub height: u32,
    /// How many of its pixels the file holds.
    pub pixels_read: u32,
    /// The side of a square.
    pub scale: u32,
    squares: Vec<Square>,
}

#[derive(Clone, Default)]
struct Square {
    sums: [u32; 3],
    pixels: u32,
}

impl Thumbnail {
    fn new(width: u32, height: u32) -> Option<Self> {
        let sides = 1..=LONGEST_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return None;
        }
        let squares = |scale: u32| width.div_ceil(scale) * height.div_ceil(scale);
        let scale = (1..).find(|&scale| squares(scale) <= MOST_PIXELS)?;
        Some(Self {
            width,
            height,
            pixels_read: 0,
            scale,
            squares: vec![Square::default(); squares(scale) as usize],
        })
    }

    fn put(&mut self, x: u32, y: u32, colour: [u8; 3]) {
        let index = y / self.scale * self.width.div_ceil(self.scale) + x / self.scale;
        let square = &mut self.squares[index as usize];
        for (sum, level) in square.sums.iter_mut().zip(colour) {
            *sum += u32::from(level);
        }
        square.pixels += 1;
        self.pixels_read += 1;
    }

    pub fn image(&self) -> Image {
        let mut pixels = Vec::with_capacity(4 * self.squares.len());
        for square in &self.squares {
            pixels.extend(square.sums.map(|sum| (sum / square.pixels.max(1)) as u8));
            pixels.push(if square.pixels > 0 { u8::MAX } else { 0 });
        }
        Image {
            width: self.width.div_ceil(self.scale),
            height: self.height.div_ceil(self.scale),
            pixels,
        }
    }
}
