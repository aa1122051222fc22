//! The pages that an address may name, and the links between them.

use lockstep_protocol::{Address, LabId, Named, Presentation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Home,
    /// With `None`, the address names a lab that does not exist.
    Lab(Option<LabId>),
    Learn,
    Exercises,
}

impl Route {
    pub fn of(address: Address) -> Self {
        match address.route.to_ascii_lowercase().as_str() {
            "" => Self::Home,
            "learn" => Self::Learn,
            "exercises" => Self::Exercises,
            name => Self::Lab(LabId::from_name(name.trim())),
        }
    }

    /// The folder of assets that holds the route's catalog, and a lab's engine. The home page
    /// needs none, since every catalog has the few words around it.
    pub fn folder(self) -> Option<&'static str> {
        match self {
            Self::Home => None,
            // Any engine can say that there is no such lab, and the first lab has the smallest.
            Self::Lab(lab) => Some(lab.unwrap_or(LabId::ALL[0]).engine()),
            Self::Learn => Some("learn"),
            Self::Exercises => Some("exercises"),
        }
    }

    pub fn is_lab(self) -> bool {
        matches!(self, Self::Lab(_))
    }

    /// Lessons and exercises have a header of their own.
    pub fn is_guide(self) -> bool {
        matches!(self, Self::Learn | Self::Exercises)
    }

    pub fn can_be_projected(self) -> bool {
        self != Self::Exercises
    }
}

/// A page that is no lab, as the home page and the tabs list it.
pub struct Guide {
    /// The key of its name.
    pub label: &'static str,
    pub link: &'static str,
}

impl Guide {
    pub const LESSONS: Self = Self::new("guide.learn", "#/learn");
    pub const EXERCISES: Self = Self::new("guide.exercises", "#/exercises");
    pub const GLOSSARY: Self = Self::new("guide.glossary", "#/learn?page=glossary");
    pub const ERRATA: Self = Self::new("guide.errata", "#/learn?page=errata");
    pub const ALL: [Self; 4] = [Self::LESSONS, Self::EXERCISES, Self::GLOSSARY, Self::ERRATA];

    const fn new(label: &'static str, link: &'static str) -> Self {
        Self { label, link }
    }
}

pub fn lab_link(lab: LabId) -> String {
    ["#/", lab.name()].concat()
}

pub fn lesson_link(lab: LabId) -> String {
    ["#/learn?lesson=", lab.name()].concat()
}

/// `link` with the language and the look that the user has here, as far as its page has them.
pub fn carrying(view: Presentation, link: &str) -> String {
    let route = Route::of(Address::new(link));
    let view = Presentation {
        projector: view.projector && route.can_be_projected(),
        ..view
    };
    view.append_to(link)
}

/// The labs in teaching order, a unit of the course at a time.
pub fn units() -> impl Iterator<Item = &'static [LabId]> {
    LabId::ALL.chunk_by(|one, other| one.group() == other.group())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(link: &str) -> Option<&'static str> {
        Route::of(Address::new(link)).folder()
    }

    #[test]
    fn each_route_names_what_it_must_download() {
        assert_eq!(folder(""), None);
        assert_eq!(folder("#/?lang=en"), None);
        assert_eq!(folder("#/learn/?lesson=gpu"), Some("learn"));
        assert_eq!(folder("#/Exercises"), Some("exercises"));
        assert_eq!(folder("#/GPU?v=1"), Some("lanes"));
        assert_eq!(folder("#/nowhere"), Some("starter"));
    }
}
