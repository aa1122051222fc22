//! What every picture is given, and what it gives back.

use super::canvas::{Canvas, Point};
use crate::Words;
use crate::command::{Command, Gesture, Pointing};
use lockstep_protocol::{Edit, Network, Node};
use std::cell::RefCell;
use yew::Html;

/// A large network's wires and dots, kept from one step to the next: they are most of its drawing time.
#[derive(Default)]
pub struct Backdrop(pub RefCell<Option<(Network, Point, [Canvas; 2])>>);

/// The room that a picture has, and what it may react to.
pub struct Stage<'a> {
    pub width: f64,
    /// What fits on the screen without scrolling. A picture may take less.
    pub height: f64,
    pub pointer: Option<Point>,
    pub pointing: Pointing,
    /// Motion between steps would be seen.
    pub animated: bool,
    pub words: &'a Words,
    pub backdrop: &'a Backdrop,
}

/// A picture is a pure function from its data and a [`Stage`] to this.
pub struct Drawing {
    pub canvas: Canvas,
    pub size: Point,
    /// What a click at the pointer would do.
    pub click: Option<Command>,
    /// The node under the pointer.
    pub node: Option<Node>,
    pub caption: Html,
}

impl Drawing {
    pub fn new(canvas: Canvas, width: f64, height: f64) -> Self {
        Self {
            canvas,
            size: Point(width, height),
            click: None,
            node: None,
            caption: Html::default(),
        }
    }
}

/// The click that makes these edits, if there are any.
pub fn editing(edits: Vec<Edit>) -> Option<Command> {
    (!edits.is_empty()).then_some(Command::Edit(edits, Gesture::Done))
}
