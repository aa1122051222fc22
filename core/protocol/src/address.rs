//! The grammar of a link, `#/route?key=value&…`, which the engine and the page both read.
//!
//! What the parameters mean is for others to say: the lab for its own, and
//! [`Presentation`](crate::Presentation) and [`Layout`](crate::Layout) for the rest.

/// A link in its two parts. Nothing is decoded until it is asked for, since a link may hold
/// megabytes.
#[derive(Clone, Copy, Debug)]
pub struct Address<'a> {
    /// The name of a lab or of another page. It is empty for the home page.
    pub route: &'a str,
    query: &'a str,
}

impl<'a> Address<'a> {
    /// Reads a link, with or without the address of the site before its `#`.
    pub fn new(link: &'a str) -> Self {
        let link = link.trim();
        let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        Self {
            route: path.trim_matches('/'),
            query,
        }
    }

    /// Each `key=value` as it is written.
    pub fn pieces(self) -> impl Iterator<Item = &'a str> {
        self.query
            .split('&')
            // A link copied out of HTML source has its ampersands escaped.
            .map(|piece| piece.strip_prefix("amp;").unwrap_or(piece))
            .filter(|piece| !piece.is_empty())
    }

    /// The keys as they are written, without the ending that marks a packed value.
    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        self.pieces().map(key_of)
    }

    /// The decoded value of the first parameter with this key. A packed value stays packed.
    pub fn get(self, key: &str) -> Option<String> {
        let piece = self
            .pieces()
            .find(|piece| key_of(piece).eq_ignore_ascii_case(key))?;
        let (_, value) = form_urlencoded::parse(piece.as_bytes()).next()?;
        Some(value.into_owned())
    }

    /// The link without these parameters. The other pieces pass untouched, so that a lab can
    /// still tell if one of them was cut off.
    pub fn without(self, keys: &[&str]) -> String {
        let mut link = ["#/", self.route].concat();
        for piece in self.pieces() {
            let is_named = |key: &&str| key_of(piece).eq_ignore_ascii_case(key);
            if !keys.iter().any(is_named) {
                begin_piece(&mut link);
                link.push_str(piece);
            }
        }
        link
    }

    /// A link to another route, with those of these parameters that have a value.
    pub fn moved_to(self, route: &str, keys: &[&str]) -> String {
        let mut link = ["#/", route].concat();
        for piece in self.pieces() {
            if keys.contains(&key_of(piece)) && !piece.ends_with('=') {
                begin_piece(&mut link);
                link.push_str(piece);
            }
        }
        link
    }

    /// The link with this parameter at its end, in place of any that had the same key.
    pub fn with(self, key: &str, value: &str) -> String {
        let mut link = self.without(&[key]);
        Self::append(&mut link, key, value);
        link
    }

    /// Adds a parameter to the end of `link`. Commas stay as they are, to keep lists readable.
    pub fn append(link: &mut String, key: &str, value: &str) {
        begin_piece(link);
        link.push_str(key);
        link.push('=');
        for part in form_urlencoded::byte_serialize(value.as_bytes()) {
            link.push_str(if part == "%2C" { "," } else { part });
        }
    }
}

fn key_of(piece: &str) -> &str {
    let key = piece.split_once('=').map_or(piece, |(key, _)| key);
    key.strip_suffix(".z").unwrap_or(key)
}

fn begin_piece(link: &mut String) {
    link.push(if link.contains('?') { '&' } else { '?' });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_however_it_was_copied() {
        let address = Address::new(" https://site/?a=1#/gpu/?to=1+2%26&amp;LANG=en&&to=3\n");
        assert_eq!(address.route, "gpu");
        assert_eq!(address.get("to").as_deref(), Some("1 2&"));
        assert_eq!(address.get("lang").as_deref(), Some("en"));
        assert_eq!(address.get("a"), None);
    }

    #[test]
    fn a_parameter_replaces_its_packed_form_and_leaves_the_rest_untouched() {
        let address = Address::new("#/gpu?program.z=eJw&cut=%2");
        assert_eq!(
            address.with("program", "a, b&"),
            "#/gpu?cut=%2&program=a,+b%26"
        );
        assert_eq!(address.without(&["cut", "program"]), "#/gpu");
    }
}
