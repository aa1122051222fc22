//! What the latest step moved. A picture is always drawn as the step left it, and marks each way
//! that something came by with a path that is never painted. After a step forward,
//! `web/js/motion.ts` moves the data along those ways.

use super::text::TYPE_SIZE;
use super::{Canvas, Path, element, text_width};

const TOKEN_HEIGHT: f64 = 20.0;
const DOT_DIAMETER: f64 = 16.0;
/// A word that would need smaller type travels as a dot.
const SMALLEST_TYPE: f64 = 7.5;

impl Canvas {
    /// Sends a word along a way, on a token that is seen only while it travels. The token is at
    /// most `room` wide. It is a plain dot if the word is empty or does not fit.
    pub fn carry(&mut self, way: Path, word: &str, room: f64) {
        let scale = ((room - 2.0) / text_width(word)).min(1.0);
        let is_written = !word.is_empty() && scale * TYPE_SIZE >= SMALLEST_TYPE;
        let mut height = room.min(DOT_DIAMETER);
        let mut width = height;
        if is_written {
            height = room.min(TOKEN_HEIGHT);
            width = (text_width(word) + 10.0).min(room).max(height);
        }
        let numbers = [
            ("data-width", width),
            ("data-height", height),
            ("data-type", scale * TYPE_SIZE),
        ];
        let mut tag = element("path", "way".into(), &numbers);
        tag.add_attribute("d", way.into_text());
        tag.add_attribute("data-word", if is_written { word } else { "" }.to_owned());
        self.push(tag);
    }

    /// Adds a piece of the picture that has come along a way, which ends where the piece is drawn.
    pub fn slide(&mut self, way: Path, piece: Self) {
        self.path("way", way);
        self.group("slides", piece);
    }
}
