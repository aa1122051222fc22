//! The field that says whether a program is C or C++.

use lockstep_cc::Language;
use lockstep_cc::ir::Program;
use lockstep_lab::fields::{Fields, named_choice};
use lockstep_protocol::{Edit, Named, msg, named};
use lockstep_typed::normalised;

named! {
    enum Setting {
        Automatic = "auto",
        C = "c",
        Cpp = "c++",
    }
}

/// Returns `None` if the language is to be told from the program.
pub fn declare(fields: &mut Fields) -> Option<Language> {
    declare_among(fields, Setting::ALL)
}

/// CUDA is always C++, so its form has the field only if the link does.
pub fn declare_for_cuda(fields: &mut Fields) {
    fields.when(fields.given(Edit::LANGUAGE), |fields| {
        declare_among(fields, &[Setting::Automatic, Setting::Cpp])
    });
}

fn declare_among(fields: &mut Fields, settings: &[Setting]) -> Option<Language> {
    let choice = |setting: &Setting| named_choice("c.language", setting.name());
    let chosen = fields
        .field(Edit::LANGUAGE)
        .label(msg!("c.field.language"))
        .folded()
        .select(settings.iter().map(choice).collect(), 0, spelling);
    match settings[chosen] {
        Setting::Automatic => None,
        Setting::C => Some(Language::C),
        Setting::Cpp => Some(Language::Cpp),
    }
}

/// A link reads a plus as a space, so `language=c++` that was typed into one must not become C.
fn spelling(text: &str) -> String {
    match normalised(&text.replace("  ", "++")).as_str() {
        "cpp" => Setting::Cpp.name().to_owned(),
        other => other.to_owned(),
    }
}

/// The value of the field that names the language in which a program was read.
pub fn of(program: &Program) -> &'static str {
    match program.language {
        Language::C => Setting::C.name(),
        Language::Cpp => Setting::Cpp.name(),
    }
}
