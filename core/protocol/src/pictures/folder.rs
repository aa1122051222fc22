//! The files that a program was given and has written.
//!
//! They may be large, so a frame holds them only while the page has asked to see them.

use crate::wire::Codec;
use serde::Serialize;

/// What the page wants of the folder.
#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub enum Wanted {
    /// The folder is out of sight.
    #[default]
    Nothing,
    /// The list, and a preview of the file with this name. If there is none, the engine chooses.
    Preview(String),
    /// The same, and all of that file's bytes in the next frame.
    Download(String),
}

impl Wanted {
    pub fn without_download(&self) -> Self {
        match self {
            Self::Download(name) => Self::Preview(name.clone()),
            other => other.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Folder {
    /// Whether the page has asked for it. If not, the rest is empty.
    pub is_listed: bool,
    pub files: Vec<Entry>,
    pub open: Option<OpenFile>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Entry {
    pub name: String,
    pub size: usize,
    /// The program has made or changed it.
    pub is_written: bool,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct OpenFile {
    pub name: String,
    pub preview: Preview,
    /// The answer to [`Wanted::Download`].
    pub download: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub enum Preview {
    /// The start of a text, or the first bytes of any other file in hexadecimal.
    Text(String),
    Image(Image),
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and opacity, from the top row down. A pixel that the file does not hold yet
    /// is transparent.
    pub pixels: Vec<u8>,
}
