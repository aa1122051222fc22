//! The colours that mean the same in every picture: tones, marks, owners and heat.

use super::Path;
use lockstep_protocol::{Mark, Tone};

/// The number of colours in a heat map.
pub const HEATS: u32 = 12;
pub const OWNER_COLOURS: u32 = 8;

pub fn tone_class(tone: Tone) -> &'static str {
    const OTHERS: [&str; 6] = [
        "tone-third",
        "tone-fourth",
        "tone-fifth",
        "tone-sixth",
        "tone-seventh",
        "tone-eighth",
    ];
    match tone {
        Tone::Main => "tone-main",
        Tone::Beside => "tone-beside",
        Tone::Other(index) => OTHERS[usize::from(index) % OTHERS.len()],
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

/// The colour of a thread, a rank or a job. The colours repeat, so its number must be shown too.
pub fn owner_class(owner: u32) -> &'static str {
    const CLASSES: [&str; OWNER_COLOURS as usize] = [
        "owner-0", "owner-1", "owner-2", "owner-3", "owner-4", "owner-5", "owner-6", "owner-7",
    ];
    CLASSES[(owner % OWNER_COLOURS) as usize]
}

/// The colour of a value in a heat map, from 0.
pub fn heat_of(value: f64, (low, high): (f64, f64)) -> u32 {
    let share = (value - low) / (high - low).max(f64::MIN_POSITIVE);
    (share * f64::from(HEATS - 1)).round() as u32
}

pub fn heat_class(heat: u32) -> String {
    format!("heat heat-{heat}")
}

/// How a shape looks. Each picture has its own meaning for the hue: a heat, a bank or an owner.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub mark: Mark,
    pub hue: Option<u32>,
}

/// Shapes by their look, in order of first appearance. All those of one look are a single path.
#[derive(Default)]
pub struct Looks(pub Vec<(Look, Path)>);

impl Looks {
    /// The path that shapes of this look are added to.
    pub fn path(&mut self, mark: Mark, hue: Option<u32>) -> &mut Path {
        let look = Look { mark, hue };
        let known = self.0.iter().position(|(other, _)| *other == look);
        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push((look, Path::default()));
        }
        &mut self.0[index].1
    }
}
