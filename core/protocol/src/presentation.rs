//! The parameters of a link that say how a lab is shown, and not what it computes.

use crate::{Address, Named, named};

named! {
    pub enum Language { English = "en", Simplified = "zh-Hans", Traditional = "zh-Hant" }
}

named! {
    pub enum Theme { Light = "light", Dark = "dark" }
}

/// Reads an on/off parameter, in any of the ways that it may be written.
pub fn switch(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" | "on" | "yes" => Some(true),
        "0" | "false" | "off" | "no" => Some(false),
        _ => None,
    }
}

fn is_on(value: Option<&str>) -> bool {
    value.and_then(switch) == Some(true)
}

/// The step, the language and the look. All but the step travel with links to other pages.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Presentation {
    pub step: Option<u64>,
    /// The statement of the next step that the debugger has paused at, from 1.
    pub statement: Option<u32>,
    pub language: Option<Language>,
    pub theme: Option<Theme>,
    pub embed: bool,
    pub projector: bool,
}

impl Presentation {
    pub const KEYS: [&str; 6] = ["step", "statement", "lang", "theme", "embed", "projector"];
    /// The parameters that [`Layout`] reads.
    pub const LAYOUT_KEYS: [&str; 5] = ["panels", "fields", "hide", "fit", "tab"];

    /// Whether a parameter says how a lab is shown, and so changes no result.
    pub fn has_key(key: &str) -> bool {
        Self::KEYS.contains(&key) || Self::LAYOUT_KEYS.contains(&key)
    }

    /// Reads all but the step, which only the engine can check against the run. A value that
    /// makes no sense counts as absent here, and the engine reports it.
    pub fn of(address: Address) -> Self {
        Self {
            step: None,
            statement: None,
            language: named_in(address, "lang"),
            theme: named_in(address, "theme"),
            embed: is_on(address.get("embed").as_deref()),
            projector: is_on(address.get("projector").as_deref()),
        }
    }

    /// `link` with these parameters added.
    pub fn append_to(self, link: &str) -> String {
        let step = self.step.map(|step| step.to_string());
        let statement = self.statement.map(|statement| statement.to_string());
        let values = [
            step.as_deref(),
            statement.as_deref(),
            self.language.map(Named::name),
            self.theme.map(Named::name),
            self.embed.then_some("1"),
            self.projector.then_some("1"),
        ];
        append_given(link, &Self::KEYS, &values)
    }
}

/// The choice of what is in sight. Each value is as the link gave it, and the first three are
/// lists of names. A layout belongs to one link, and does not travel to other pages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub panels: Option<String>,
    pub fields: Option<String>,
    pub hide: Option<String>,
    fit: Option<String>,
    /// The workbench's open tab.
    pub tab: Option<String>,
}

impl Layout {
    /// The name in `hide` that hides the answer of each run.
    pub const ANSWER: &str = "answer";

    pub fn of(address: Address) -> Self {
        let [panels, fields, hide, fit, tab] =
            Presentation::LAYOUT_KEYS.map(|key| address.get(key));
        Self {
            panels,
            fields,
            hide,
            fit,
            tab,
        }
    }

    /// Whether the frame around the lab takes its height from the lab.
    pub fn fits_frame(&self) -> bool {
        is_on(self.fit.as_deref())
    }

    /// Whether `hide` has this name.
    pub fn hides(&self, name: &str) -> bool {
        let hide = self.hide.as_deref().unwrap_or_default();
        Self::names(hide).any(|hidden| hidden.eq_ignore_ascii_case(name))
    }

    /// Whether `hide` names this panel. There, `answer` means more than the panel with that id.
    pub fn hides_panel(&self, id: &str) -> bool {
        id != Self::ANSWER && self.hides(id)
    }

    /// Adds the answer to `hide`, or takes it out.
    pub fn set_hides_answer(&mut self, hides_answer: bool) {
        let hide = self.hide.take().unwrap_or_default();
        let mut names = Vec::new();
        if hides_answer {
            names.push(Self::ANSWER);
        }
        for name in Self::names(&hide) {
            if !name.eq_ignore_ascii_case(Self::ANSWER) {
                names.push(name);
            }
        }
        if !names.is_empty() {
            self.hide = Some(names.join(","));
        }
    }

    /// The names in one of the lists.
    pub fn names(list: &str) -> impl Iterator<Item = &str> {
        let is_separator = |mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '、');
        list.split(is_separator).filter(|name| !name.is_empty())
    }

    /// `link` with these parameters added.
    pub fn append_to(&self, link: &str) -> String {
        let values = [&self.panels, &self.fields, &self.hide, &self.fit, &self.tab];
        append_given(
            link,
            &Presentation::LAYOUT_KEYS,
            &values.map(Option::as_deref),
        )
    }
}

fn named_in<T: Named>(address: Address, key: &str) -> Option<T> {
    T::from_name(&address.get(key)?)
}

fn append_given(link: &str, keys: &[&str], values: &[Option<&str>]) -> String {
    let mut link = link.to_owned();
    for (key, value) in keys.iter().zip(values) {
        if let Some(value) = value {
            Address::append(&mut link, key, value);
        }
    }
    link
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_hidden_and_shown_apart_from_the_other_parts() {
        let mut layout = Layout::of(Address::new("#/x?hide=heading+ANSWER"));
        assert!(layout.hides(Layout::ANSWER));
        layout.set_hides_answer(false);
        assert_eq!(layout.append_to("#/x"), "#/x?hide=heading");
        layout.set_hides_answer(true);
        assert_eq!(layout.append_to("#/x"), "#/x?hide=answer,heading");
    }

    #[test]
    fn what_is_read_from_a_link_is_written_back_in_a_fixed_order() {
        let address = Address::new("#/x?fit=on&embed=yes&panels=a%2Cb&fields=&lang=ZH-hant&theme=");
        let layout = Layout::of(address);
        let link = Presentation::of(address).append_to("#/x");
        assert!(layout.fits_frame());
        assert_eq!(
            layout.append_to(&link),
            "#/x?lang=zh-Hant&embed=1&panels=a,b&fields=&fit=on"
        );
    }
}
