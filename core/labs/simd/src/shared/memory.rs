//! The memory panel: which region it shows, in which view, and the chips that change those.

use super::window::{self, Window};
use super::{AUTO, Region, Touch, chip};
use lockstep_lab::lens::Lens;
use lockstep_protocol::simd::{Access, AccessKind, Memory};
use lockstep_protocol::{Body, Chip, Edit, Msg, Named, Note, Panel, Verdict, Width, msg, named};
use std::ops::Range;

named! {
    enum Show { Bytes = "bytes", Image = "image", Waveform = "waveform" }
}

impl Show {
    fn label(self) -> Msg {
        Msg::within("simd.show", self.name())
    }

    /// Guesses from a region's name what it holds.
    fn suited_to(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if has(&["image", "pixel"]) {
            Self::Image
        } else if has(&["audio", "sound", "wave", "signal"]) {
            Self::Waveform
        } else {
            Self::Bytes
        }
    }
}

pub fn choices() -> Vec<(&'static str, Msg)> {
    let mut choices = vec![(AUTO, msg!("simd.auto"))];
    choices.extend(Show::ALL.iter().map(|show| (show.name(), show.label())));
    choices
}

/// Shows the region that the user chose, or else the one that was touched, or else the first.
pub fn memory(regions: &[Region], touch: Option<Touch>, lens: &Lens, width: Width) -> Panel {
    let title = msg!("simd.memory");
    let filled = || regions.iter().filter(|region| region.length > 0);
    let asked = filled().find(|region| region.name == lens.region);
    let touched = filled().find(|region| touched_offsets(region, touch).is_some());
    let Some(region) = asked.or(touched).or(filled().next()) else {
        let notes = vec![msg!("simd.memory.none").into()];
        return Panel::of_notes("memory", title, width, notes);
    };

    let misalignment = touch.and_then(misalignment);
    let show = match Show::from_name(lens.show) {
        Some(chosen) => chosen,
        // Only the bytes show the boundary that a misaligned access missed.
        None if misalignment.is_some() => Show::Bytes,
        None => Show::suited_to(&region.name),
    };
    let offsets = touched_offsets(region, touch).unwrap_or(0..0);
    let focus = lens.offset.unwrap_or(offsets.start).min(region.length - 1);
    let window = match show {
        Show::Bytes => window::bytes(region, focus, offsets, lens.offset.is_none()),
        Show::Image => window::image(region, offsets),
        Show::Waveform => window::waveform(region, focus, offsets),
    };

    let mut region_chips = Vec::new();
    for other in filled() {
        let is_shown = std::ptr::eq(other, region);
        region_chips.push(region_chip(Msg::plain(&*other.name), is_shown, &other.name));
    }
    if asked.is_some() || lens.offset.is_some() {
        region_chips.push(region_chip(msg!("simd.follow"), false, ""));
    }
    let picture = Body::Memory(Memory {
        regions: region_chips,
        views: view_chips(region, show, &window),
        access: touch.and_then(|touch| access(touch, &window)),
        contents: window.contents,
        caption: window.caption.with("name", &*region.name),
        slots: Vec::new(),
        finder: None,
    });
    Panel {
        notes: Vec::from_iter(misalignment),
        ..Panel::new("memory", title, width, picture)
    }
}

fn region_chip(label: Msg, chosen: bool, name: &str) -> Chip<Msg> {
    let edits = vec![Edit::set("memory", name), Edit::set("offset", "")];
    chip(label, chosen, edits)
}

/// A chip for each view, and two that turn the page if there are other pages.
fn view_chips(region: &Region, shown: Show, window: &Window) -> Vec<Chip<Msg>> {
    let mut chips = Vec::new();
    for &show in Show::ALL {
        let edits = vec![Edit::set("show", show.name())];
        chips.push(chip(show.label(), show == shown, edits));
    }
    let turn = |label, page: Option<u64>| {
        let edits = match page {
            Some(offset) => vec![
                Edit::set("memory", &region.name),
                Edit::set("offset", offset),
            ],
            None => Vec::new(),
        };
        chip(label, false, edits)
    };
    if window.previous_page.is_some() || window.next_page.is_some() {
        chips.push(turn(msg!("simd.page.back"), window.previous_page));
        chips.push(turn(msg!("simd.page.on"), window.next_page));
    }
    chips
}

/// The part of the window to highlight, if the access is in view.
fn access(touch: Touch, window: &Window) -> Option<Access> {
    if window.touched.is_empty() {
        return None;
    }
    let kind = if touch.misaligned.is_some() {
        AccessKind::Misaligned
    } else if touch.writes {
        AccessKind::Written
    } else {
        AccessKind::Read
    };
    Some(Access {
        start: window.touched.start as u32,
        end: window.touched.end as u32,
        kind,
    })
}

fn misalignment(touch: Touch) -> Option<Note> {
    let multiple = touch.misaligned?;
    let past = touch.address % u64::from(multiple.max(1));
    let address = format!("{:#x}", touch.address);
    let below = format!("{:#x}", touch.address - past);
    let bytes = touch.bytes;
    let text = msg!("simd.misaligned", address, below, past, multiple, bytes);
    Some(Note::judged(Verdict::Bad, text))
}

/// The offsets of an access that starts in the region. They may run past its end.
fn touched_offsets(region: &Region, touch: Option<Touch>) -> Option<Range<u64>> {
    let touch = touch?;
    let start = touch.address.checked_sub(region.address)?;
    (start < region.length).then(|| start..start + u64::from(touch.bytes))
}
