//! The Files tab: the program's data and what it has written, as they are at one step.

use super::{folder, images};
use lockstep_lab::lens::Lens;
use lockstep_protocol::folder::{self as picture, Entry, OpenFile, Preview, Wanted};
use lockstep_protocol::{Body, Edit, Note, Panel, Width, msg};
use lockstep_typed::as_text;
use lockstep_vm::libc::{Contents, Folder};

const TEXT_BYTES: usize = 16_384;
const DUMPED_BYTES: usize = 256;
const BYTES_IN_ROW: usize = 16;

struct File<'a> {
    name: &'a str,
    contents: &'a Contents,
    is_written: bool,
}

/// `now` and `end` are the machine's folders at the step in view and at the end of the run. A
/// program that has no data and writes no file gets no panel.
pub fn panel(now: &[&Folder], end: &[&Folder], lens: &Lens) -> Option<Panel> {
    let files = listed(now);
    let written_at_end = folder::written(end.iter().copied());
    if files.is_empty() && written_at_end.is_empty() {
        return None;
    }

    let mut shown = picture::Folder::default();
    let mut notes = Vec::new();
    if let Wanted::Preview(name) | Wanted::Download(name) = &lens.file {
        shown.is_listed = true;
        shown.files = files.iter().map(entry).collect();
        let named = files.iter().find(|file| file.name == name);
        if let Some(file) = named.or_else(|| most_telling(&files)) {
            let is_download = named.is_some() && matches!(lens.file, Wanted::Download(_));
            let bytes = file.contents.to_vec();
            shown.open = Some(OpenFile {
                name: file.name.to_owned(),
                preview: preview(&bytes, &mut notes),
                download: is_download.then_some(bytes),
            });
        }
        let written = folder::written(now.iter().copied());
        let size_now = |name| written.get(name).map(|contents| contents.len());
        let mut at_end = written_at_end.iter();
        if at_end.any(|(name, contents)| size_now(name) != Some(contents.len())) {
            let note = Note::from(msg!("folder.later"));
            notes.push(note.offering(msg!("folder.to-end"), vec![Edit::step(u64::MAX)]));
        }
    }
    let body = Body::Folder(shown);
    Some(Panel {
        notes,
        ..Panel::new("files", msg!("folder.title"), Width::Full, body)
    })
}

/// What the program has written, and then the data that it has left alone.
fn listed<'a>(folders: &[&'a Folder]) -> Vec<File<'a>> {
    let written = folder::written(folders.iter().copied());
    let mut files = Vec::new();
    for (name, contents) in &written {
        files.push(File {
            name,
            contents,
            is_written: true,
        });
    }
    for (name, contents) in folders[0].unchanged() {
        if !folder::has_source_name(name) && !written.contains_key(name) {
            files.push(File {
                name,
                contents,
                is_written: false,
            });
        }
    }
    files
}

fn entry(file: &File) -> Entry {
    Entry {
        name: file.name.to_owned(),
        size: file.contents.len(),
        is_written: file.is_written,
    }
}

/// Output comes before input, and a picture before anything else.
fn most_telling<'a>(files: &'a [File<'a>]) -> Option<&'a File<'a>> {
    let rank = |file: &&File| (!file.is_written, !images::has_picture_name(file.name));
    files.iter().min_by_key(rank)
}

fn preview(bytes: &[u8], notes: &mut Vec<Note>) -> Preview {
    if let Some(thumbnail) = images::decode(bytes) {
        describe(&thumbnail, notes);
        return Preview::Image(thumbnail.image());
    }
    if bytes.is_empty() {
        notes.push(msg!("folder.empty").into());
    }
    if let Some(text) = start_as_text(bytes) {
        if text.len() < bytes.len() {
            notes.push(msg!("folder.cut", count = text.len()).into());
        }
        return Preview::Text(text.to_owned());
    }
    let start = &bytes[..bytes.len().min(DUMPED_BYTES)];
    notes.push(msg!("folder.binary", count = start.len()).into());
    Preview::Text(hex_dump(start))
}

fn describe(thumbnail: &images::Thumbnail, notes: &mut Vec<Note>) {
    let size = match thumbnail.scale {
        1 => msg!("folder.picture"),
        scale => msg!("folder.shrunk", scale),
    };
    let size = size.with("width", thumbnail.width);
    notes.push(size.with("height", thumbnail.height).into());
    let all = thumbnail.width * thumbnail.height;
    if thumbnail.pixels_read < all {
        notes.push(msg!("folder.partial", count = thumbnail.pixels_read, all).into());
    }
}

/// The start of a text. It may have been cut in the middle of a character.
fn start_as_text(bytes: &[u8]) -> Option<&str> {
    let mut start = &bytes[..bytes.len().min(TEXT_BYTES)];
    if let Err(error) = str::from_utf8(start)
        && error.error_len().is_none()
        && error.valid_up_to() > 0
    {
        start = &start[..error.valid_up_to()];
    }
    as_text(start)
}

fn hex_dump(bytes: &[u8]) -> String {
    let mut dump = String::new();
    for (index, row) in bytes.chunks(BYTES_IN_ROW).enumerate() {
        dump += &format!("{:04x} ", index * BYTES_IN_ROW);
        for byte in row {
            dump += &format!(" {byte:02x}");
        }
        dump.push('\n');
    }
    dump
}
