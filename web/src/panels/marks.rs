//! The looks that pictures share: tones, marks, heat and their legends.

use super::canvas::{Canvas, Path, Point, Rect, text_width};
use super::stage::Stage;
use lockstep_protocol::{Mark, Msg, Tone, number};

pub const WARP: u32 = 32;
const HEATS: usize = 12;

pub fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Main => "tone-main",
        Tone::Beside => "tone-beside",
        Tone::Other(index) => [
            "tone-third",
            "tone-fourth",
            "tone-fifth",
            "tone-sixth",
            "tone-seventh",
            "tone-eighth",
        ][usize::from(index % 6)],
        Tone::Reference => "tone-reference",
    }
}

pub fn mark_class(mark: Mark) -> &'static str {
    match mark {
        Mark::Plain => "is-plain",
        Mark::Unused => "is-unused",
        Mark::Masked => "is-masked",
        Mark::Read => "is-read",
        Mark::Written => "is-written",
        Mark::Busy => "block",
        Mark::Moving => "is-moving",
        Mark::Waiting => "waste",
        Mark::Conflict => "is-conflict",
        Mark::Held => "is-held",
    }
}

/// Sets the colour of a thread, a rank or a job. The colours repeat, so its number must be shown too.
pub fn owner_class(owner: u32) -> &'static str {
    [
        "owner-0", "owner-1", "owner-2", "owner-3", "owner-4", "owner-5", "owner-6", "owner-7",
    ][owner as usize % 8]
}

/// Rectangles by mark and hue. All those of one look are a single path, however many there are.
#[derive(Default)]
pub struct Looks(pub Vec<((Mark, Option<u32>), Path)>);

impl Looks {
    pub fn add(&mut self, look: (Mark, Option<u32>), rect: Rect) {
        let known = self
            .0
            .iter()
            .position(|(known, _)| *known == look)
            .unwrap_or_else(|| {
                self.0.push((look, Path::default()));
                self.0.len() - 1
            });
        self.0[known].1.rect(rect);
    }
}

/// Returns where it ends.
pub fn legend(canvas: &mut Canvas, top: f64, entries: &[(Mark, Msg)], stage: &Stage) -> f64 {
    let labels = entries
        .iter()
        .map(|(_, label)| stage.words.text(label))
        .collect();
    let mut layer = Canvas::default();
    let end = layer.legend(
        top,
        stage.width,
        labels,
        &|canvas, index, rect| match entries[index].0 {
            Mark::Waiting => canvas.hatch(rect),
            mark => canvas.rect(mark_class(mark), rect, 2.0),
        },
    );
    canvas.group("", 0, layer);
    if entries.is_empty() { top } else { end }
}

/// As much of the text as fits.
pub fn clipped(text: &str, room: f64) -> String {
    if text_width(text) <= room {
        return text.to_owned();
    }
    let ends = text
        .char_indices()
        .map(|(end, _)| end)
        .take_while(|&end| text_width(&text[..end]) + 12.0 <= room);
    [&text[..ends.last().unwrap_or(0)], "…"].concat()
}

pub fn heat_of(value: f64, (low, high): (f64, f64)) -> u32 {
    ((value - low) / (high - low).max(f64::MIN_POSITIVE) * (HEATS - 1) as f64).round() as u32
}

/// Returns where it ends.
pub fn scale(canvas: &mut Canvas, top: f64, (low, high): (f64, f64)) -> f64 {
    let (mut layer, low) = (Canvas::default(), number::readable(low));
    let left = text_width(&low) + 8.0;
    layer.text("quiet", Point(1.0, top + 6.0), low);
    for heat in 0..HEATS {
        layer.rect(
            format!("seamless heat heat-{heat}"),
            Rect::new(left + 12.0 * heat as f64, top, 12.0, 12.0),
            0.0,
        );
    }
    layer.text(
        "quiet",
        Point(left + 12.0 * HEATS as f64 + 7.0, top + 6.0),
        number::readable(high),
    );
    canvas.group("", 0, layer);
    top + 15.0
}

pub fn crosses(canvas: &mut Canvas, places: impl Iterator<Item = Point>, arm: f64) {
    let mut path = Path::default();
    for at in places {
        [Point(arm, arm), Point(arm, -arm)]
            .into_iter()
            .for_each(|half| path.line(at - half, at + half));
    }
    canvas.path("cross", path);
}
