//! What every picture is given, and what it gives back.

use super::{Canvas, Point, Rect, text_width};
use crate::Words;
use crate::command::{Command, Gesture, Pointing};
use crate::panels::network::Backdrop;
use lockstep_protocol::{Body, Edit, Msg, Node};
use yew::Html;

/// The room that a picture has, and what it may react to.
pub struct Stage<'a> {
    pub width: f64,
    /// What fits on the screen without scrolling. A picture may take less.
    pub height: f64,
    pub pointer: Option<Point>,
    pub pointing: Pointing,
    /// The steps come slowly enough for motion between them to be seen.
    pub animated: bool,
    /// The same picture of the other run, while one is pinned. Both are drawn on one scale.
    pub twin: Option<&'a Body>,
    pub words: &'a Words,
    pub backdrop: &'a Backdrop,
}

impl Stage<'_> {
    /// The pointer's place, if that is in the rectangle.
    pub fn pointer_in(&self, rect: Rect) -> Option<Point> {
        self.pointer.filter(|&pointer| rect.contains(pointer))
    }

    pub fn points_at(&self, rect: Rect) -> bool {
        self.pointer_in(rect).is_some()
    }

    /// The width of a message in the user's language.
    pub fn measure(&self, message: &Msg) -> f64 {
        text_width(&self.words.text(message))
    }

    /// The picture is about as wide as a phone.
    pub fn is_narrow(&self) -> bool {
        self.width < 480.0
    }
}

/// A picture is a pure function from its data and a [`Stage`] to this.
pub struct Drawing {
    pub canvas: Canvas,
    pub size: Point,
    /// What a click at the pointer would do.
    pub click: Option<Command>,
    /// The node of a network that is under the pointer.
    pub node: Option<Node>,
    /// Text that goes under the picture.
    pub caption: Html,
}

impl Drawing {
    pub fn new(canvas: Canvas, width: f64, height: f64) -> Self {
        Self {
            canvas,
            size: Point::new(width, height),
            click: None,
            node: None,
            caption: Html::default(),
        }
    }

    /// Makes the picture clickable, unless there are no edits.
    pub fn edit_on_click(&mut self, edits: &[Edit]) {
        if !edits.is_empty() {
            self.click = Some(Command::Edit(edits.to_vec(), Gesture::Done));
        }
    }
}
