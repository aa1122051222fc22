//! What the page tells a panel.

use crate::Words;
use crate::command::{Pointing, Send};
use crate::pinning::twins::Run;
use lockstep_protocol::Panel;
use std::rc::Rc;
use yew::Properties;

/// The room that a picture has. A panel measures its own width.
#[derive(Clone, Copy, PartialEq)]
pub struct Room {
    pub height: i32,
    /// This changes whenever the width may have.
    pub layouts: u32,
}

#[derive(Properties)]
pub struct Props {
    pub lab: &'static str,
    pub panel: Rc<Panel>,
    pub run: Run,
    /// The same panel of the other run, whose scale this one shares.
    pub twin: Option<Rc<Panel>>,
    pub words: Words,
    pub send: Send,
    pub room: Room,
    pub playing: bool,
    /// The steps come too fast for motion between them to be seen.
    pub racing: bool,
    pub step: u64,
    pub pointing: Pointing,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let twin = |props: &Self| props.twin.as_ref().map(|twin| twin.fingerprint);
        self.panel.fingerprint == other.panel.fingerprint
            && self.run == other.run
            && twin(self) == twin(other)
            && self.lab == other.lab
            && self.words == other.words
            && self.send == other.send
            && self.room == other.room
            && self.playing == other.playing
            && self.racing == other.racing
            && self.step == other.step
            && self.pointing == other.pointing
    }
}
