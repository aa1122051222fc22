//! `#/lab?v=1&key=value&…`. A long value travels as `key.z=`, zlib in URL-safe base64.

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

/// A lab's name and its parameters as text, not yet checked against the lab.
#[derive(Clone, Debug, Default)]
pub struct Params {
    pub(crate) lab: String,
    pub(crate) pairs: Vec<(String, String)>,
    /// What could not be read. The rest is kept, so that the user can mend it.
    pub(crate) faults: Vec<Diagnostic>,
    /// Written by a later Lockstep: the pairs may mean something else.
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
            match decode(piece, &mut room) {
                Ok((key, value)) => params.add(key, value),
                Err(fault) => params.faults.push(fault),
            }
        }
        params
    }

    /// Reads a config, whose `lab` key names the lab.
    pub fn from_pairs(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut params = Self::default();
        for (key, value) in pairs.into_iter().take(MAX_PARAMETERS + 2) {
            if key == "lab" {
                params.lab = value
            } else {
                params.add(key, value)
            }
        }
        params
    }

    fn add(&mut self, mut key: String, value: String) {
        key.make_ascii_lowercase();
        let fault = if key == "v" {
            match value.parse() {
                Ok(VERSION) => return,
                Ok(version) if version > VERSION => {
                    self.too_new = true;
                    Diagnostic::error(
                        "newer-version",
                        msg!("link.newer", version, known = VERSION),
                    )
                }
                _ => Diagnostic::error("bad-link", msg!("link.version", text = excerpt(&value))),
            }
        } else if value.len() > MAX_TEXT_BYTES {
            too_long(&key)
        } else if self.pairs.len() == MAX_PARAMETERS {
            Diagnostic::error("limit", msg!("link.too-many", limit = MAX_PARAMETERS))
        } else if let Some(first) = self.get(&key).filter(|first| *first != value) {
            let (first, second) = (excerpt(first), excerpt(&value));
            Diagnostic::error(
                "bad-link",
                msg!("link.repeated", key = excerpt(&key), first, second),
            )
        } else {
            return self.apply(&Edit {
                key,
                value: Some(value),
            });
        };
        self.faults.push(fault);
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
        self.pairs
            .extend(edit.value.clone().map(|value| (edit.key.clone(), value)));
    }
}

/// What is unpacked uses up `room` even if it is then refused, so that many bad values cost no more than one.
fn decode(piece: &str, room: &mut usize) -> Result<(String, String), Diagnostic> {
    let (key, value) = form_urlencoded::parse(piece.as_bytes())
        .next()
        .unwrap_or_default();
    let name = key.strip_suffix(PACKED).unwrap_or(&key);
    let cut_off = || Diagnostic::error("cut-off-link", msg!("link.cut-off", key = excerpt(name)));
    let ends_in_half_an_escape = piece
        .rsplit_once('%')
        .is_some_and(|(_, rest)| rest.len() == 1);
    if !piece.contains('=')
        || ends_in_half_an_escape
        || value.ends_with(char::REPLACEMENT_CHARACTER)
    {
        return Err(cut_off());
    }
    if name == key {
        *room = room.saturating_sub(value.len());
        return Ok((key.into_owned(), value.into_owned()));
    }
    let packed = URL_SAFE_NO_PAD.decode(&*value).map_err(|_| cut_off())?;
    let unpacked = inflate::decompress_to_vec_zlib_with_limit(&packed, *room);
    *room = room.saturating_sub(
        unpacked
            .as_ref()
            .unwrap_or_else(|error| &error.output)
            .len(),
    );
    let bytes = unpacked.map_err(|error| match error.status {
        inflate::TINFLStatus::HasMoreOutput => too_long(name),
        _ => cut_off(),
    })?;
    Ok((
        name.to_owned(),
        String::from_utf8(bytes).map_err(|_| cut_off())?,
    ))
}

fn too_long(key: &str) -> Diagnostic {
    Diagnostic::error(
        "limit",
        msg!("link.too-long", key = excerpt(key), limit = MAX_TEXT_MB),
    )
}

/// A link with just these parameters, unchecked.
pub fn write<'a>(lab: &str, pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("v", &VERSION.to_string());
    for (key, value) in pairs {
        // Packing also keeps a text that ends in U+FFFD from looking cut off.
        let packs =
            value.len() > LONGEST_PLAIN_VALUE || value.ends_with(char::REPLACEMENT_CHARACTER);
        if packs {
            let level = if value.len() > 100_000 { 1 } else { 6 };
            let packed = deflate::compress_to_vec_zlib(value.as_bytes(), level);
            query.append_pair(&[key, PACKED].concat(), &URL_SAFE_NO_PAD.encode(packed));
        } else {
            query.append_pair(key, value);
        }
    }
    format!("#/{lab}?{}", query.finish())
}
