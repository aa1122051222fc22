use crate::{Named, named};

named! {
    pub enum Language { English = "en", Simplified = "zh-Hans", Traditional = "zh-Hant" }
}

named! {
    pub enum Theme { Light = "light", Dark = "dark" }
}

/// The ways to write an on/off parameter.
pub fn switch(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" | "on" | "yes" => Some(true),
        "0" | "false" | "off" | "no" => Some(false),
        _ => None,
    }
}

/// The part of a link that says how a lab is shown, not what it computes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Presentation {
    pub step: Option<u64>,
    pub language: Option<Language>,
    pub theme: Option<Theme>,
    pub embed: bool,
    pub projector: bool,
}

impl Presentation {
    pub const KEYS: [&str; 5] = ["step", "lang", "theme", "embed", "projector"];
    /// These choose what is in sight. Only `web/js/embed` reads their values.
    pub const LAYOUT_KEYS: [&str; 4] = ["panels", "fields", "hide", "fit"];

    /// `link` with this view's parameters added.
    pub fn append_to(self, link: &str) -> String {
        let step = self.step.map(|step| step.to_string());
        let values = [
            step.as_deref(),
            self.language.map(Named::name),
            self.theme.map(Named::name),
            self.embed.then_some("1"),
            self.projector.then_some("1"),
        ];
        let mut link = link.to_owned();
        for (key, value) in Self::KEYS.into_iter().zip(values) {
            if let Some(value) = value {
                link.extend([if link.contains('?') { "&" } else { "?" }, key, "=", value]);
            }
        }
        link
    }
}
