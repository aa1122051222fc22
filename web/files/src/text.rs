//! A text file in whatever encoding it was saved in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use wasm_bindgen::prelude::*;

/// The hint `sg` favours both GBK and Big5 over other legacy encodings; `cn` and `tw` each rule one
/// out.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector
        .guess(Some(b"sg"), Utf8Detection::Allow)
        .decode(bytes)
        .0
        .into_owned()
}
