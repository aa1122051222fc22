//! Random C++17 programs, to compare with g++. Each prints which functions the language chose, and
//! when each object began and ended.
//!
//! What may be invalid is only tried, through SFINAE, so the output also shows what was rejected.
//! Where the standard leaves a choice, as of the order of arguments, they rely on g++'s.

mod hierarchies;
mod lifetimes;
mod overloads;
mod templates;

use super::Generator;

const HEADERS: &str = "#include <cstdio>
#include <exception>
#include <initializer_list>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>
";

#[derive(Clone, Copy, Debug)]
pub enum Topic {
    Hierarchies,
    Lifetimes,
    Overloads,
    Templates,
}

pub fn program(topic: Topic, seed: u64) -> String {
    let mut generator = Generator::new(seed, true);
    generator.text += HEADERS;
    let statements = match topic {
        Topic::Hierarchies => generator.hierarchy(),
        Topic::Lifetimes => generator.lifetimes(),
        Topic::Overloads => generator.overload_sets(),
        Topic::Templates => generator.class_templates(),
    };
    generator.line("int main() {");
    for statement in statements {
        generator.line(statement);
    }
    generator.line("}");
    generator.text
}

impl Generator {
    /// Replaces each `$` in a form with a text of its own.
    fn fill(&mut self, form: &str, mut part: impl FnMut(&mut Self) -> String) -> String {
        let mut pieces = form.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            text += &part(self);
            text += piece;
        }
        text
    }
}
