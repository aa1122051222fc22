//! Hides the answer of a run, so that a class can predict it.
//!
//! The page holds the findings back. Here a frame loses all that it knows of the steps still to
//! come, so no picture, tooltip or export can tell of them. What the run has done so far stays.

mod pictures;
mod timelines;

use lockstep_protocol::floorplan::{Inside, Part};
use lockstep_protocol::{Arg, Body, Frame, Msg, Note, Panel, Stride, Workbench, msg};
use std::mem::take;
use std::rc::Rc;

/// Whether the answer of the run that is shown is hidden.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Secrecy {
    #[default]
    Shown,
    /// No frame has been drawn since the answer was hidden. A run that opens at its end has not
    /// been seen to reach it, and so waits to be asked.
    NewlyHidden,
    Hidden,
}

impl Secrecy {
    /// Follows the run to this frame, and returns whether the answer is still hidden there.
    pub fn hides(&mut self, frame: &Frame) -> bool {
        if *self == Self::NewlyHidden {
            *self = Self::Hidden;
        } else if frame.step == frame.steps {
            *self = Self::Shown;
        }
        *self == Self::Hidden
    }
}

/// The parts of a frame that a lab may change while its answer is hidden.
pub struct Concealed {
    pub narration: Vec<Msg>,
    pub pictures: Vec<Panel>,
    pub strides: Vec<Stride>,
}

/// `spoilers` are the lab's [`View::SPOILERS`](crate::View::SPOILERS), and `own_rules` is its
/// [`View::conceal`](crate::View::conceal).
pub fn conceal(frame: &mut Frame, spoilers: &[&str], own_rules: &dyn Fn(&mut Concealed)) {
    let mut step = Concealed {
        narration: take(&mut frame.narration),
        pictures: Vec::new(),
        strides: take(&mut frame.strides),
    };
    let mut withheld = Vec::new();
    for panel in take(&mut frame.pictures) {
        withheld.push(Rc::new(name_only(&panel)));
        step.pictures.extend(Rc::into_inner(panel));
    }
    own_rules(&mut step);

    for mut panel in step.pictures {
        if panel.id == Workbench::CHECKS || !pictures::conceal(&mut panel.body) {
            continue;
        }
        panel.headline = None;
        panel.notes.retain(is_harmless);
        reword(&mut panel.title, spoilers);
        if let Body::Floorplan(plan) = &mut panel.body {
            reword_labels(&mut plan.whole, spoilers);
        }
        withheld.retain(|named| named.id != panel.id);
        frame.pictures.push(Rc::new(panel));
    }
    if frame.step == 0 {
        step.narration = vec![msg!("answer.predict")];
    }
    for sentence in &mut step.narration {
        reword(sentence, spoilers);
    }
    frame.narration = step.narration;
    frame.strides = step.strides;
    frame.fault = None;
    frame.withheld = Some(withheld);
}

fn name_only(panel: &Panel) -> Panel {
    Panel {
        id: panel.id.clone(),
        ..Panel::of_notes("", panel.title.clone(), panel.width, Vec::new())
    }
}

/// A note stays if it only helps to work the picture, or counts what has happened so far.
fn is_harmless(note: &Note) -> bool {
    let key = &note.text.key;
    let is_help = !note.actions.is_empty() || key.ends_with("hint");
    note.verdict.is_none() && (is_help || key.ends_with("so-far"))
}

fn reword(message: &mut Msg, spoilers: &[&str]) {
    if spoilers.contains(&&*message.key) {
        message.key = Msg::within(&message.key, "so-far").key;
    }
    for (_, value) in &mut message.args {
        if let Arg::Msg(inner) = value {
            reword(inner, spoilers);
        }
    }
}

fn reword_labels(part: &mut Part, spoilers: &[&str]) {
    if let Some(label) = &mut part.label {
        reword(label, spoilers);
    }
    if let Inside::Across(parts) | Inside::Down(parts) = &mut part.inside {
        for part in parts {
            reword_labels(part, spoilers);
        }
    }
}

/// What a tooltip says in place of something that is still to come.
fn untold() -> Msg {
    msg!("answer.hidden")
}
