//! Types as words: briefly for a message, and in full for the linker.

use super::{Argument, Basic, Kind, Length, ReferenceKind, Type, Types};

/// Nested templates can make a name of any length.
const BRIEF_NESTING: u32 = 5;
const FULL_NESTING: u32 = 16;

#[derive(Clone, Copy)]
struct Style {
    /// How many more levels are spelt out.
    room: u32,
    is_full: bool,
}

const BRIEF: Style = Style {
    room: BRIEF_NESTING,
    is_full: false,
};
const FULL: Style = Style {
    room: FULL_NESTING,
    is_full: true,
};

impl Types {
    pub fn spell(&self, ty: Type) -> String {
        self.spell_in(ty, BRIEF)
    }

    /// Spells a type with its namespaces, so that it reads the same in every file.
    pub fn spell_fully(&self, ty: Type) -> String {
        self.spell_in(ty, FULL)
    }

    /// Spells a template's arguments, with their angle brackets.
    pub fn spell_arguments(&self, arguments: &[Argument], is_full: bool) -> String {
        let style = if is_full { FULL } else { BRIEF };
        format!("<{}>", self.spell_list(arguments, style))
    }

    fn spell_in(&self, ty: Type, style: Style) -> String {
        let Some(room) = style.room.checked_sub(1) else {
            return "…".to_owned();
        };
        let style = Style { room, ..style };
        let inner = |id| self.spell_in(self[id], style);
        let name = match ty.kind {
            Kind::Pointer(to) if ty.qualifiers.constant => return inner(to) + "* const",
            Kind::Pointer(to) => return inner(to) + "*",
            Kind::MemberPointer(class, to) => return format!("{} {}::*", inner(to), inner(class)),
            Kind::Reference(to, ReferenceKind::Lvalue) => return inner(to) + "&",
            Kind::Reference(to, ReferenceKind::Rvalue) => return inner(to) + "&&",
            Kind::Array(element, length) => {
                let mut text = inner(element);
                let length = match length {
                    Length::Known(count) => format!("[{count}]"),
                    _ => "[]".to_owned(),
                };
                text.insert_str(text.find('[').unwrap_or(text.len()), &length);
                return text;
            }
            Kind::Function(_) => self.spell_function(ty, style),
            Kind::Basic(basic) => basic.name().to_owned(),
            Kind::Record(record) => {
                let record = &self[record];
                let prefix = if style.is_full { &record.prefix } else { "" };
                match &record.arguments {
                    Some(all) => {
                        let list = self.spell_list(all, style);
                        let is_brief = !style.is_full && record.pos.in_library() && list == "char";
                        match record.name.strip_prefix("basic_") {
                            // A program knows `basic_string<char>` as `string`.
                            Some(short) if is_brief => short.to_owned(),
                            _ => format!("{prefix}{}<{list}>", record.name),
                        }
                    }
                    None => [prefix, &record.name].concat(),
                }
            }
            Kind::Enum { id, .. } if style.is_full => [&self[id].prefix, &*self[id].name].concat(),
            Kind::Enum { id, .. } => self[id].name.to_string(),
            Kind::Auto => "auto".to_owned(),
            Kind::Expansion(pattern) => inner(pattern) + "...",
            Kind::Parameter(_) | Kind::Applied(_) | Kind::Dependent => "T".to_owned(),
        };
        if ty.qualifiers.constant {
            ["const ", &name].concat()
        } else {
            name
        }
    }

    fn spell_function(&self, ty: Type, style: Style) -> String {
        let Some(signature) = self.signature(ty) else {
            return String::new();
        };
        let parameters: Vec<String> = signature
            .parameters
            .iter()
            .map(|&ty| self.spell_in(ty, style))
            .collect();
        let constant = if signature.qualifiers.constant {
            " const"
        } else {
            ""
        };
        format!(
            "{} ({}){constant}",
            self.spell_in(signature.result, style),
            parameters.join(", ")
        )
    }

    fn spell_list(&self, arguments: &[Argument], style: Style) -> String {
        let mut words = Vec::new();
        for argument in arguments {
            let word = match argument {
                Argument::Type(ty) => self.spell_in(*ty, style),
                Argument::Value(ty, value) if ty.is(Basic::Bool) => (*value != 0).to_string(),
                Argument::Value(_, value) => value.to_string(),
                Argument::Pack(all) => self.spell_list(all, style),
                Argument::Function(_, function) if style.is_full => {
                    format!("function {}", function.0)
                }
                Argument::Address(_, global) if style.is_full => format!("global {}", global.0),
                Argument::Template(template) if style.is_full => format!("template {}", template.0),
                _ => "…".to_owned(),
            };
            // Nobody writes a container's allocator or traits, so a message leaves them out.
            let is_implied = word.starts_with("allocator<") || word.starts_with("char_traits<");
            if !word.is_empty() && (style.is_full || !is_implied) {
                words.push(word);
            }
        }
        words.join(", ")
    }
}
