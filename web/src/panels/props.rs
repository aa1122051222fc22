//! What the page tells a panel.

use crate::Words;
use crate::command::{Pointing, Send};
use lockstep_protocol::Panel;
use std::rc::Rc;
use yew::Properties;

#[derive(Properties)]
pub struct Props {
    pub lab: &'static str,
    pub panel: Rc<Panel>,
    pub words: Words,
    pub send: Send,
    /// The window's width and height.
    pub viewport: (i32, i32),
    pub embedded: bool,
    pub playing: bool,
    /// The steps come too fast for motion between them to be seen.
    pub racing: bool,
    pub step: u64,
    pub pointing: Pointing,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.panel.fingerprint == other.panel.fingerprint
            && self.lab == other.lab
            && self.words == other.words
            && self.send == other.send
            && self.viewport == other.viewport
            && self.embedded == other.embedded
            && self.playing == other.playing
            && self.racing == other.racing
            && self.step == other.step
            && self.pointing == other.pointing
    }
}
