//! What the page's worker calls.

use crate::LABS;
use crate::clock::deadline;
use lockstep_protocol::wire;
use wasm_bindgen::prelude::*;

/// Serves the page. Requests and replies are in the protocol's wire format.
#[wasm_bindgen]
pub struct Session(lockstep_lab::Conversation);

#[wasm_bindgen]
impl Session {
    pub fn open() -> Self {
        Self(lockstep_lab::Conversation::new(LABS.get()))
    }

    /// Works on a request for about `milliseconds`. There is no reply if it cannot be decoded.
    pub fn handle(&mut self, request: &[u8], milliseconds: f64) -> Option<Vec<u8>> {
        let request = wire::decode(request)?;
        let reply = self.0.handle(request, &mut deadline(milliseconds));
        Some(wire::encode(&reply))
    }
}
