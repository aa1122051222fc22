//! Short ways to write a floorplan.

use lockstep_gpu::chip::launch::Progress;
use lockstep_protocol::floorplan::{Inside, Part, Role, Use};
use lockstep_protocol::{Arg, Edit, Msg, Note};

/// A part whose messages are `gpu-chip.part.<name>` and `gpu-chip.about.<name>`.
pub fn part(name: &str, role: Role, size: f32) -> Part {
    let about = Some(Msg::within("gpu-chip.about", name));
    Part {
        about,
        ..labelled(Msg::within("gpu-chip.part", name), role, size)
    }
}

pub fn labelled(label: Msg, role: Role, size: f32) -> Part {
    Part {
        role,
        size,
        label: Some(label),
        ..Part::default()
    }
}

pub fn group(size: f32, inside: Inside) -> Part {
    Part {
        size,
        inside,
        ..Part::default()
    }
}

pub fn across(size: f32, parts: Vec<Part>) -> Part {
    group(size, Inside::Across(parts))
}

pub fn down(size: f32, parts: Vec<Part>) -> Part {
    group(size, Inside::Down(parts))
}

/// A part for each of these numbers.
pub fn each(numbers: std::ops::Range<u32>, make: &dyn Fn(u32) -> Part) -> Vec<Part> {
    numbers.map(make).collect()
}

pub trait Build {
    /// Adds an argument to both of the part's messages.
    fn with(self, name: &'static str, value: Arg) -> Self;
    fn numbered(self, number: u32) -> Self;
    fn wired(self, wires: u32) -> Self;
    fn active_if(self, active: bool) -> Self;
    fn holding(self, inside: Inside) -> Self;
    fn sized(self, size: f32) -> Self;
    fn clickable(self, edits: Vec<Edit>) -> Self;
    fn chosen_if(self, chosen: bool) -> Self;
}

impl Build for Part {
    fn with(mut self, name: &'static str, value: Arg) -> Self {
        for message in [&mut self.label, &mut self.about] {
            *message = message
                .take()
                .map(|message| message.with(name, value.clone()));
        }
        self
    }

    fn numbered(self, number: u32) -> Self {
        self.with("n", number.into())
    }

    fn wired(self, wires: u32) -> Self {
        Self { wires, ..self }
    }

    fn active_if(self, active: bool) -> Self {
        Self { active, ..self }
    }

    fn holding(self, inside: Inside) -> Self {
        Self { inside, ..self }
    }

    fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    fn clickable(self, edits: Vec<Edit>) -> Self {
        Self { edits, ..self }
    }

    fn chosen_if(self, chosen: bool) -> Self {
        Self { chosen, ..self }
    }
}

pub fn use_of(progress: Progress) -> Use {
    match progress {
        Progress::Waiting => Use::Ready,
        Progress::Running => Use::Running,
        Progress::Done => Use::Done,
    }
}

pub fn legend(prefix: &str, uses: &[Use]) -> Vec<(Use, Msg)> {
    let name = |used: Use| match used {
        Use::Empty => "empty",
        Use::Queued => "queued",
        Use::Ready => "ready",
        Use::Running => "running",
        Use::Done => "done",
        Use::Masked => "masked",
    };
    uses.iter()
        .map(|&used| (used, Msg::within(prefix, name(used))))
        .collect()
}

/// What hovering says, once for each kind of part, for those who have no pointer.
pub fn glossary(whole: &Part) -> Vec<Note> {
    fn gather(part: &Part, notes: &mut Vec<Note>) {
        if let Some(about) = &part.about
            && notes.iter().all(|note| note.text.key != about.key)
        {
            notes.push(about.clone().into());
        }
        if let Inside::Across(parts) | Inside::Down(parts) | Inside::Tiled(parts) = &part.inside {
            for part in parts {
                gather(part, notes);
            }
        }
    }
    let mut notes = Vec::new();
    gather(whole, &mut notes);
    notes
}
