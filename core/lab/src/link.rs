//! Reads and writes links, which have the form `#/lab?v=1&key=value&…`.
//!
//! A long value is packed: it travels as `key.z=`, compressed with zlib and written in URL-safe
//! base64. Chat programs often cut long links short, so reading looks for the signs of that.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use lockstep_protocol::{Address, Diagnostic, Edit, Language, Named, msg};
use lockstep_typed::excerpt;
use miniz_oxide::{deflate, inflate};

const VERSION: u32 = 1;
const PACKED: &str = ".z";
const LONGEST_PLAIN_VALUE: usize = 200;
const MAX_TEXT_MB: usize = 32;
const MAX_TEXT_BYTES: usize = MAX_TEXT_MB << 20;
const MAX_PARAMETERS: usize = 200;
/// A longer value is compressed for speed, and not for size.
const LONGEST_WELL_PACKED_VALUE: usize = 100_000;
const FAST_COMPRESSION: u8 = 1;
const USUAL_COMPRESSION: u8 = 6;

/// A lab's name and its parameters as text, not yet checked against the lab.
#[derive(Clone, Debug, Default)]
pub struct Params {
    pub(crate) lab: String,
    pub(crate) pairs: Vec<(String, String)>,
    /// What could not be read. The rest is kept, so that the user can mend it.
    pub(crate) faults: Vec<Diagnostic>,
    /// The link was written by a later Lockstep, so the pairs may mean something else.
    pub(crate) too_new: bool,
}

impl Params {
    /// Reads a link, with or without the address of the site before its `#`.
    pub fn from_link(link: &str) -> Self {
        let address = Address::new(link);
        let mut params = Self {
            lab: address.route.to_owned(),
            ..Self::default()
        };
        let mut room = MAX_TEXT_BYTES;
        for piece in address.pieces().take(MAX_PARAMETERS + 1) {
            let added = decode(piece, &mut room).and_then(|(key, value)| params.add(key, value));
            if let Err(fault) = added {
                params.faults.push(fault);
            }
        }
        params
    }

    /// Reads a config, whose `lab` key names the lab.
    pub fn from_pairs(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut params = Self::default();
        for (key, value) in pairs.into_iter().take(MAX_PARAMETERS + 2) {
            if key == "lab" {
                params.lab = value;
            } else if let Err(fault) = params.add(key, value) {
                params.faults.push(fault);
            }
        }
        params
    }

    fn add(&mut self, mut key: String, value: String) -> Result<(), Diagnostic> {
        key.make_ascii_lowercase();
        if key == "v" {
            return self.check_version(&value);
        }
        if value.len() > MAX_TEXT_BYTES {
            return Err(too_long(&key));
        }
        if self.pairs.len() == MAX_PARAMETERS {
            let problem = msg!("link.too-many", limit = MAX_PARAMETERS);
            return Err(Diagnostic::error("limit", problem));
        }
        if let Some(first) = self.get(&key)
            && first != value
        {
            let problem = msg!(
                "link.repeated",
                key = excerpt(&key),
                first = excerpt(first),
                second = excerpt(&value)
            );
            return Err(Diagnostic::error("bad-link", problem));
        }
        self.apply(&Edit {
            key,
            value: Some(value),
        });
        Ok(())
    }

    fn check_version(&mut self, text: &str) -> Result<(), Diagnostic> {
        match text.parse() {
            Ok(VERSION) => Ok(()),
            Ok(version) if version > VERSION => {
                self.too_new = true;
                let problem = msg!("link.newer", version, known = VERSION);
                Err(Diagnostic::error("newer-version", problem))
            }
            _ => {
                let problem = msg!("link.version", text = excerpt(text));
                Err(Diagnostic::error("bad-link", problem))
            }
        }
    }

    pub fn lab(&self) -> &str {
        &self.lab
    }

    pub fn pairs(&self) -> &[(String, String)] {
        &self.pairs
    }

    /// What could not be read.
    pub fn faults(&self) -> &[Diagnostic] {
        &self.faults
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs
            .iter()
            .find(|(known, _)| known == key)
            .map(|(_, value)| value.as_str())
    }

    /// The name of the language asked for; English if there is none.
    pub fn language(&self) -> &'static str {
        self.get("lang")
            .and_then(Language::from_name)
            .unwrap_or(Language::English)
            .name()
    }

    pub(crate) fn apply(&mut self, edit: &Edit) {
        self.pairs.retain(|(key, _)| *key != edit.key);
        if let Some(value) = &edit.value {
            self.pairs.push((edit.key.clone(), value.clone()));
        }
    }
}

/// Decodes one `key=value`. `room` is the number of bytes that the link's values may still take.
fn decode(piece: &str, room: &mut usize) -> Result<(String, String), Diagnostic> {
    let (key, value) = form_urlencoded::parse(piece.as_bytes())
        .next()
        .unwrap_or_default();
    let name = key.strip_suffix(PACKED).unwrap_or(&key);
    let ends_in_half_an_escape = piece
        .rsplit_once('%')
        .is_some_and(|(_, rest)| rest.len() == 1);
    if !piece.contains('=')
        || ends_in_half_an_escape
        || value.ends_with(char::REPLACEMENT_CHARACTER)
    {
        return Err(cut_off(name));
    }
    if name == key {
        *room = room.saturating_sub(value.len());
        return Ok((key.into_owned(), value.into_owned()));
    }
    Ok((name.to_owned(), unpack(name, &value, room)?))
}

/// What is unpacked uses up `room` even if it is then refused, so that many bad values cost no more
/// than one.
fn unpack(key: &str, value: &str, room: &mut usize) -> Result<String, Diagnostic> {
    let packed = URL_SAFE_NO_PAD.decode(value).map_err(|_| cut_off(key))?;
    match inflate::decompress_to_vec_zlib_with_limit(&packed, *room) {
        Ok(bytes) => {
            *room = room.saturating_sub(bytes.len());
            String::from_utf8(bytes).map_err(|_| cut_off(key))
        }
        Err(error) => {
            *room = room.saturating_sub(error.output.len());
            match error.status {
                inflate::TINFLStatus::HasMoreOutput => Err(too_long(key)),
                _ => Err(cut_off(key)),
            }
        }
    }
}

fn pack(value: &str) -> String {
    let level = if value.len() > LONGEST_WELL_PACKED_VALUE {
        FAST_COMPRESSION
    } else {
        USUAL_COMPRESSION
    };
    URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(value.as_bytes(), level))
}

/// A `key.z=value`, however short the value is.
pub(crate) fn packed_piece(key: &str, value: &str) -> String {
    [key, PACKED, "=", &pack(value)].concat()
}

fn cut_off(key: &str) -> Diagnostic {
    Diagnostic::error("cut-off-link", msg!("link.cut-off", key = excerpt(key)))
}

fn too_long(key: &str) -> Diagnostic {
    Diagnostic::error(
        "limit",
        msg!("link.too-long", key = excerpt(key), limit = MAX_TEXT_MB),
    )
}

/// Writes a link with just these parameters. It does not check them.
pub fn write<'a>(lab: &str, pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("v", &VERSION.to_string());
    for (key, value) in pairs {
        // Packing also keeps a text that ends in U+FFFD from looking cut off.
        let packs =
            value.len() > LONGEST_PLAIN_VALUE || value.ends_with(char::REPLACEMENT_CHARACTER);
        if packs {
            query.append_pair(&[key, PACKED].concat(), &pack(value));
        } else {
            query.append_pair(key, value);
        }
    }
    format!("#/{lab}?{}", query.finish())
}
