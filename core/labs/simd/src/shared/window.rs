//! The three views of a region of memory: bytes, an image and a waveform. Each reads only what it
//! shows. `focus` is the offset to bring into view, and `touched` the offsets of the latest access.

use super::{Region, lanes};
use lockstep_protocol::simd::Contents;
use lockstep_protocol::{Msg, Named, msg};
use lockstep_simd::Lane;
use std::ops::Range;

const ROW_BYTES: u64 = Contents::ROW_BYTES as u64;
const PAGE_BYTES: u64 = 8 * ROW_BYTES;
const PAGE_SAMPLES: u64 = 512;
const MOST_PIXELS_ACROSS: u64 = 64;

/// What a view makes of a region.
pub struct Window {
    pub contents: Contents,
    /// Which of the bytes, pixels or samples on show the latest access covers.
    pub touched: Range<u64>,
    /// The offset of the page before this one, if there is one.
    pub previous_page: Option<u64>,
    pub next_page: Option<u64>,
    pub caption: Msg,
}

/// The part of `stretch` that is among `count` things from `first`, counted from there.
fn within(stretch: Range<u64>, first: u64, count: u64) -> Range<u64> {
    let clip = |place: u64| place.saturating_sub(first).min(count);
    clip(stretch.start)..clip(stretch.end)
}

/// Rows of bytes that start on 16-byte boundaries. With `follows`, an access that runs off the end
/// of the page scrolls it by half.
pub fn bytes(region: &Region, focus: u64, touched: Range<u64>, follows: bool) -> Window {
    // Places are counted from the boundary at or before the region's start.
    let lead = region.address % ROW_BYTES;
    let touched = touched.start + lead..touched.end + lead;
    let end = region.length + lead;
    let mut first = (focus + lead) / PAGE_BYTES * PAGE_BYTES;
    if follows && touched.end > first + PAGE_BYTES {
        first += PAGE_BYTES / 2;
    }
    let count = (end.max(touched.end).next_multiple_of(ROW_BYTES) - first).min(PAGE_BYTES);
    let page = first..first + count;
    let byte = |place: u64| {
        let is_inside = (lead..end).contains(&place);
        is_inside.then(|| (region.read)(place - lead))
    };
    Window {
        touched: within(touched, first, count),
        previous_page: (first > 0).then(|| first.saturating_sub(PAGE_BYTES + lead)),
        next_page: (page.end < end).then(|| page.end - lead),
        caption: msg!(
            "simd.caption.bytes",
            first = first.saturating_sub(lead),
            last = page.end.min(end) - lead - 1,
            length = region.length
        ),
        contents: Contents::Bytes {
            first: region.address - lead + first,
            bytes: page.map(byte).collect(),
        },
    }
}

/// The height of the squarest rectangle with exactly this many pixels. If all of those are too
/// flat, it is the side of the largest square.
fn image_height(pixels: u64) -> u64 {
    let side = pixels.isqrt();
    let mut heights = side.div_ceil(2)..=side;
    heights
        .rfind(|&height| pixels.is_multiple_of(height))
        .unwrap_or(side)
}

/// A grey for each byte. Of a large image, only every `stride`th row and column is shown.
pub fn image(region: &Region, mut touched: Range<u64>) -> Window {
    let height = image_height(region.length);
    let width = region.length / height;
    let stride = width.div_ceil(MOST_PIXELS_ACROSS);
    let columns = width.div_ceil(stride);
    let pixels = columns * height.div_ceil(stride);
    let offset_of = |pixel: u64| (pixel / columns * width + pixel % columns) * stride;
    let pixel_at = |offset: u64| offset / width / stride * columns + offset % width / stride;
    if !touched.is_empty() {
        let first = pixel_at(touched.start);
        let last = pixel_at(touched.end - 1).max(first);
        touched = within(first..last + 1, 0, pixels);
    }
    let greys = (0..pixels).map(|pixel| (region.read)(offset_of(pixel)));
    let caption = if stride == 1 {
        msg!("simd.caption.image")
    } else {
        msg!("simd.caption.sampled", stride)
    };
    Window {
        contents: Contents::Image {
            columns: columns as u32,
            greys: greys.collect(),
        },
        touched,
        previous_page: None,
        next_page: None,
        caption: caption.with("width", width).with("height", height),
    }
}

/// Infinities and NaNs are drawn as 0.
fn sample(region: &Region, lane: Lane, index: u64) -> f32 {
    let size = lane.bytes() as u64;
    let mut bits = 0;
    for byte in 0..size {
        bits |= u64::from((region.read)(index * size + byte)) << (8 * byte);
    }
    let sample = lanes::number(lane, bits) as f32;
    if sample.is_finite() { sample } else { 0.0 }
}

/// A region of plain bytes is taken for 16-bit sound.
pub fn waveform(region: &Region, focus: u64, touched: Range<u64>) -> Window {
    let lane = match region.lane {
        Lane::I8 | Lane::U8 => Lane::I16,
        lane => lane,
    };
    let size = lane.bytes() as u64;
    let length = region.length / size;
    let first = (focus / size).min(length.saturating_sub(1)) / PAGE_SAMPLES * PAGE_SAMPLES;
    let count = (length - first).min(PAGE_SAMPLES);
    let end = first + count;
    let samples: Vec<f32> = (first..end).map(|at| sample(region, lane, at)).collect();
    // The peak is a power of two, so the scale seldom moves, and a clipped wave touches its edge.
    let mut peak = 1.0;
    while samples.iter().any(|sample| f64::from(sample.abs()) > peak) {
        peak *= 2.0;
    }
    let has_sign = lane.is_signed_integer() || lane.is_float();
    let low = if has_sign { -peak } else { 0.0 };
    let touched_samples = touched.start / size..touched.end.div_ceil(size);
    Window {
        contents: Contents::Waveform {
            first,
            samples,
            range: (low, peak),
        },
        touched: within(touched_samples, first, count),
        previous_page: first.checked_sub(PAGE_SAMPLES).map(|sample| sample * size),
        next_page: (end < length).then_some(end * size),
        caption: msg!("simd.caption.waveform", length, kind = lane.name()),
    }
}
