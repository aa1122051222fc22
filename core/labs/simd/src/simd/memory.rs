//! A region of memory as bytes, an image or a waveform. Only what is shown is read.

use super::{AUTO, Region, Touch, chip, lanes};
use lockstep_lab::lens::Lens;
use lockstep_protocol::gpu::Chip;
use lockstep_protocol::simd::{Access, AccessKind, Contents, Memory, Picture};
use lockstep_protocol::{Edit, Msg, Named, Note, Panel, Verdict, Width, msg, named};
use lockstep_simd::Lane;
use std::ops::Range;

const ROW: u64 = Contents::ROW_BYTES as u64;
const PAGE_BYTES: u64 = 8 * ROW;
const PAGE_SAMPLES: u64 = 512;
const MOST_PIXELS_ACROSS: u64 = 64;

named! {
    enum Show { Bytes = "bytes", Image = "image", Waveform = "waveform" }
}

pub fn choices() -> Vec<(&'static str, Msg)> {
    let views = Show::ALL
        .iter()
        .map(|show| (show.name(), Msg::within("simd.show", show.name())));
    [(AUTO, msg!("simd.auto"))]
        .into_iter()
        .chain(views)
        .collect()
}

/// What a view makes of a region.
struct Window {
    contents: Contents,
    /// Which of the things shown the latest access covers.
    touched: Range<u64>,
    /// The offsets of the pages before and after.
    neighbours: [Option<u64>; 2],
    caption: Msg,
}

/// One region as bytes against 16-byte boundaries, as an image or as a waveform: the user's choice, or the one touched.
pub fn memory(regions: &[Region], touch: Option<Touch>, lens: &Lens, width: Width) -> Panel {
    let notes = Vec::from_iter(touch.and_then(misalignment));
    let filled = || regions.iter().filter(|region| region.length > 0);
    let asked = filled().find(|region| region.name == lens.region);
    let touched = filled().find(|region| touched_offsets(region, touch).is_some());
    let Some(region) = asked.or(touched).or(filled().next()) else {
        return Panel::of_notes(
            "memory",
            msg!("simd.memory"),
            width,
            vec![msg!("simd.memory.none").into()],
        );
    };
    let offsets = touched_offsets(region, touch);
    let suited = if notes.is_empty() {
        suited_to(&region.name)
    } else {
        Show::Bytes
    };
    let show = Show::from_name(lens.show).unwrap_or(suited);
    let focus = lens
        .offset
        .or(offsets.as_ref().map(|offsets| offsets.start))
        .unwrap_or(0)
        .min(region.length - 1);
    let window = match show {
        Show::Bytes => bytes(
            region,
            focus,
            offsets.unwrap_or(0..0),
            lens.offset.is_none(),
        ),
        Show::Image => image(region, offsets.unwrap_or(0..0)),
        Show::Waveform => waveform(region, focus, offsets.unwrap_or(0..0)),
    };
    let access = touch
        .filter(|_| !window.touched.is_empty())
        .map(|touch| Access {
            start: window.touched.start as u32,
            end: window.touched.end as u32,
            kind: match touch {
                Touch {
                    misaligned: Some(_),
                    ..
                } => AccessKind::Misaligned,
                Touch { writes: true, .. } => AccessKind::Written,
                _ => AccessKind::Read,
            },
        });
    let open = |name: &str| vec![Edit::set("memory", name), Edit::set("offset", "")];
    let follow = (asked.is_some() || lens.offset.is_some())
        .then(|| chip(msg!("simd.follow"), false, open("")));
    let named = filled().map(|other| {
        chip(
            Msg::plain(&*other.name),
            std::ptr::eq(other, region),
            open(&other.name),
        )
    });
    let memory = Memory {
        regions: named.chain(follow).collect(),
        views: view_chips(region, show, window.neighbours),
        contents: window.contents,
        access,
        caption: window.caption.with("name", &*region.name),
    };
    Panel {
        notes,
        ..Panel::new(
            "memory",
            msg!("simd.memory"),
            width,
            Picture::Memory(memory).into(),
        )
    }
}

fn view_chips(region: &Region, shown: Show, neighbours: [Option<u64>; 2]) -> Vec<Chip<Msg>> {
    let view = |show: &Show| {
        chip(
            Msg::within("simd.show", show.name()),
            *show == shown,
            vec![Edit::set("show", show.name())],
        )
    };
    let turn = |(offset, label): (Option<u64>, Msg)| {
        let edits = offset.map(|offset| {
            vec![
                Edit::set("memory", &region.name),
                Edit::set("offset", offset),
            ]
        });
        chip(label, false, edits.unwrap_or_default())
    };
    let turns = neighbours
        .into_iter()
        .zip([msg!("simd.page.back"), msg!("simd.page.on")])
        .map(turn);
    Show::ALL
        .iter()
        .map(view)
        .chain(turns.filter(|_| neighbours != [None; 2]))
        .collect()
}

fn suited_to(name: &str) -> Show {
    let name = name.to_ascii_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if has(&["image", "pixel"]) {
        Show::Image
    } else if has(&["audio", "sound", "wave", "signal"]) {
        Show::Waveform
    } else {
        Show::Bytes
    }
}

fn misalignment(touch: Touch) -> Option<Note> {
    let multiple = touch.misaligned?;
    let past = touch.address % u64::from(multiple.max(1));
    let [address, below] =
        [touch.address, touch.address - past].map(|address| format!("{address:#x}"));
    Some(Note::judged(
        Verdict::Bad,
        msg!(
            "simd.misaligned",
            address,
            below,
            past,
            multiple,
            bytes = touch.bytes
        ),
    ))
}

/// It may run past the region's end.
fn touched_offsets(region: &Region, touch: Option<Touch>) -> Option<Range<u64>> {
    let start = touch?
        .address
        .checked_sub(region.address)
        .filter(|&start| start < region.length)?;
    Some(start..start + u64::from(touch?.bytes))
}

/// The part of `stretch` that is among `count` things from `first`, counted from there.
fn within(stretch: Range<u64>, first: u64, count: u64) -> Range<u64> {
    stretch.start.saturating_sub(first).min(count)..stretch.end.saturating_sub(first).min(count)
}

fn bytes(region: &Region, focus: u64, touched: Range<u64>, follows: bool) -> Window {
    // Places are counted from the boundary at or before the region's start.
    let lead = region.address % ROW;
    let (touched, end) = (
        touched.start + lead..touched.end + lead,
        region.length + lead,
    );
    let mut first = (focus + lead) / PAGE_BYTES * PAGE_BYTES;
    if follows && touched.end > first + PAGE_BYTES {
        first += PAGE_BYTES / 2;
    }
    let count = (end.max(touched.end).next_multiple_of(ROW) - first).min(PAGE_BYTES);
    let byte = |place: u64| {
        (lead..end)
            .contains(&place)
            .then(|| (region.read)(place - lead))
    };
    Window {
        contents: Contents::Bytes {
            first: region.address - lead + first,
            bytes: (first..first + count).map(byte).collect(),
        },
        touched: within(touched, first, count),
        neighbours: [
            (first > 0).then(|| first.saturating_sub(PAGE_BYTES + lead)),
            (first + count < end).then(|| first + count - lead),
        ],
        caption: msg!(
            "simd.caption.bytes",
            first = first.saturating_sub(lead),
            last = (first + count).min(end) - lead - 1,
            length = region.length
        ),
    }
}

fn image(region: &Region, touched: Range<u64>) -> Window {
    let side = region.length.isqrt();
    // The squarest whole rectangle, or else the largest square.
    let height = (side.div_ceil(2)..=side)
        .rev()
        .find(|&rows| region.length.is_multiple_of(rows))
        .unwrap_or(side);
    let width = region.length / height;
    let stride = width.div_ceil(MOST_PIXELS_ACROSS);
    let (columns, rows) = (width.div_ceil(stride), height.div_ceil(stride));
    let grey = |pixel: u64| (region.read)((pixel / columns * width + pixel % columns) * stride);
    let pixel = |offset: u64| offset / width / stride * columns + offset % width / stride;
    let (start, last) = (pixel(touched.start), pixel(touched.end.saturating_sub(1)));
    let caption = if stride == 1 {
        msg!("simd.caption.image")
    } else {
        msg!("simd.caption.sampled", stride)
    };
    Window {
        contents: Contents::Image {
            columns: columns as u32,
            greys: (0..columns * rows).map(grey).collect(),
        },
        touched: if touched.is_empty() {
            touched
        } else {
            within(start..last.max(start) + 1, 0, columns * rows)
        },
        neighbours: [None; 2],
        caption: caption.with("width", width).with("height", height),
    }
}

fn waveform(region: &Region, focus: u64, touched: Range<u64>) -> Window {
    let lane = if region.lane.bytes() == 1 {
        Lane::I16
    } else {
        region.lane
    };
    let size = lane.bytes() as u64;
    let length = region.length / size;
    let first = (focus / size).min(length.saturating_sub(1)) / PAGE_SAMPLES * PAGE_SAMPLES;
    let count = (length - first).min(PAGE_SAMPLES);
    let sample = |index: u64| {
        let bits = (0..size).fold(0, |bits, byte| {
            bits | u64::from((region.read)(index * size + byte)) << (8 * byte)
        });
        Some(lanes::number(lane, bits) as f32)
            .filter(|sample| sample.is_finite())
            .unwrap_or(0.0)
    };
    let samples: Vec<f32> = (first..first + count).map(sample).collect();
    // A power of two, so that the scale seldom moves, and a clipped wave touches its edge.
    let mut peak = 1.0;
    while samples.iter().any(|sample| f64::from(sample.abs()) > peak) {
        peak *= 2.0;
    }
    let low = if lanes::is_signed(lane) || lanes::is_float(lane) {
        -peak
    } else {
        0.0
    };
    Window {
        contents: Contents::Waveform {
            first,
            samples,
            range: (low, peak),
        },
        touched: within(
            touched.start / size..touched.end.div_ceil(size),
            first,
            count,
        ),
        neighbours: [
            first.checked_sub(PAGE_SAMPLES).map(|sample| sample * size),
            (first + count < length).then_some((first + count) * size),
        ],
        caption: msg!("simd.caption.waveform", length, kind = lane.name()),
    }
}
