//! Windows bitmaps that are not compressed: 1, 4 or 8 bits into a palette, or 24 or 32 of colour.

use super::Thumbnail;

const FILE_HEADER_BYTES: usize = 14;
/// The size of `BITMAPINFOHEADER`, with which all the later headers start.
const INFO_HEADER_BYTES: usize = 40;
const UNCOMPRESSED: u32 = 0;
const BIT_FIELDS: u32 = 3;
/// The masks of red, green and blue where a pixel's bytes are blue, green and red.
const USUAL_MASKS: [u32; 3] = [0xff_0000, 0xff00, 0xff];

pub fn decode(bytes: &[u8]) -> Option<Thumbnail> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let start = word(10)? as usize;
    let header_bytes = word(14)? as usize;
    let width = word(18)?;
    let signed_height = word(22)? as i32;
    let bits = (word(26)? >> 16) as usize;
    let masks = match word(30)? {
        UNCOMPRESSED => USUAL_MASKS,
        BIT_FIELDS if bits == 32 => [word(54)?, word(58)?, word(62)?],
        _ => return None,
    };
    if header_bytes < INFO_HEADER_BYTES || !matches!(bits, 1 | 4 | 8 | 24 | 32) {
        return None;
    }
    if !masks.iter().all(|&mask| is_byte_wide(mask)) {
        return None;
    }

    let height = signed_height.unsigned_abs();
    let mut thumbnail = Thumbnail::new(width, height)?;
    let palette = bytes.get(FILE_HEADER_BYTES.checked_add(header_bytes)?..start);
    let (palette, _) = palette.unwrap_or_default().as_chunks();
    // Rows are padded to whole words.
    let row_bytes = (width as usize * bits).div_ceil(32) * 4;
    let rows = bytes.get(start..).unwrap_or_default().chunks(row_bytes);
    for (index, row) in (0..height).zip(rows) {
        // The bottom row comes first, unless the height is negative.
        let y = if signed_height < 0 {
            index
        } else {
            height - 1 - index
        };
        for x in 0..width {
            let Some(value) = pixel(row, x as usize, bits, palette) else {
                break;
            };
            let level = |mask: u32| (value >> mask.trailing_zeros()) as u8;
            thumbnail.put(x, y, masks.map(level));
        }
    }
    Some(thumbnail)
}

fn is_byte_wide(mask: u32) -> bool {
    mask.checked_shr(mask.trailing_zeros()) == Some(0xff)
}

/// Returns the word that holds a pixel's colour, unless the row or the palette is too short.
fn pixel(row: &[u8], x: usize, bits: usize, palette: &[[u8; 4]]) -> Option<u32> {
    let first_bit = x * bits;
    let rest = row.get(first_bit / 8..)?;
    let mut word = [0; 4];
    if bits > 8 {
        word[..bits / 8].copy_from_slice(rest.get(..bits / 8)?);
    } else {
        let index = (rest.first()? << (first_bit % 8)) >> (8 - bits);
        word = *palette.get(usize::from(index))?;
    }
    Some(u32::from_le_bytes(word))
}
