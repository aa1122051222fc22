//! Sets of overloaded functions, and calls of them that may be ambiguous or impossible.

use super::Generator;

const PRELUDE: &str = r#"
template <int N> struct Chosen { static const int number = N; };
struct Key {};
struct Base {};
struct Middle : Base {};
struct Leaf : Middle {};
struct Hidden : private Base {};
template <class T> struct Box {};
struct Crate : Box<int> {};
struct FromInt { FromInt(int); };
struct FromBase { FromBase(const Base&); };
struct Explicit { explicit Explicit(int); };
struct ToInt { operator int() const; };
struct ToBoth { operator int() const; operator double() const; };
struct ToReference { operator int&() const; };
struct ToMiddle { operator Middle() const; };
struct ToPointer { operator Leaf*() const; };
struct Point { int x, y; };
enum Plain { plain };
enum Small : unsigned char { small };
enum class Scoped { scoped };
template <class T> T make();
int function(int);
"#;

/// Parameters and arguments that are likely to suit each other. `@` is a template's parameter.
struct Family {
    parameters: &'static [&'static str],
    arguments: &'static [&'static str],
}

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    Family {
        parameters: &[
            "bool", "char", "unsigned char", "short", "int", "unsigned", "long", "float", "double",
            "long double", "int&", "const int&", "int&&", "const long&", "double&&", "Plain",
            "Scoped", "FromInt", "const FromInt&", "Explicit", "void*", "@", "@&", "const @&", "@&&",
        ],
        arguments: &[
            "0", "1", "'a'", "true", "2u", "3L", "1.5f", "2.5", "make<short>()", "make<int&>()",
            "make<const int&>()", "make<int&&>()", "make<long&>()", "plain", "small",
            "Scoped::scoped", "ToInt()", "ToBoth()", "ToReference()",
        ],
    },
    Family {
        parameters: &[
            "Base", "Base&", "const Base&", "Base&&", "Middle", "Middle&", "const Middle&",
            "Middle&&", "const Middle&&", "const Leaf&", "FromBase", "Box<int>", "Box<@>",
            "const Box<@>&", "Box<@>&", "Box<@*>", "@", "@&", "const @&", "@&&",
        ],
        arguments: &[
            "Base()", "Middle()", "Leaf()", "make<Leaf&>()", "Hidden()",
            "make<Middle&>()", "make<const Middle&&>()", "ToMiddle()", "Crate()", "make<Crate&>()",
            "Box<int*>()", "make<const Box<int>&>()", "{}",
        ],
    },
    Family {
        parameters: &[
            "bool", "void*", "const void*", "Base*", "const Base*", "Middle*", "const Middle*",
            "Leaf* const&", "int*", "const int*", "int* const&", "const int* const&", "int*&&",
            "const char*", "const int* const*", "int* const*", "decltype(nullptr)", "long", "@",
            "@*", "const @*", "@**", "@* const&", "const @&", "@&&", "int (*)(int)", "@ (*)(@)",
        ],
        arguments: &[
            "0", "nullptr", "make<Leaf*>()", "make<Leaf*&>()", "make<const Leaf*>()", "ToPointer()",
            "make<Middle*>()", "make<int*>()", "make<int*&>()", "make<const int*>()", "make<int**>()",
            "make<int (&)[3]>()", "make<const char (&)[3]>()", "function", "&function",
        ],
    },
    Family {
        parameters: &[
            "int", "long", "double", "Point", "const Point&", "FromInt", "FromInt&&", "Explicit",
            "std::initializer_list<int>", "std::initializer_list<long>", "std::initializer_list<@>",
            "std::initializer_list<FromInt>", "const int (&)[2]", "const int (&)[3]",
            "const @ (&)[2]", "@",
        ],
        arguments: &["{}", "{1}", "{1, 2}", "{1, 2, 3}", "{'a'}", "{1L, 2L}", "{'a', 2}", "1"],
    },
];

const CONDITIONS: [&str; 3] = ["is_class", "is_arithmetic", "is_pointer"];

impl Generator {
    pub(super) fn overload_sets(&mut self) -> Vec<String> {
        self.text += PRELUDE;
        let mut statements = Vec::new();
        for _ in 0..12 {
            let name = self.name("f");
            let count = 1 + usize::from(self.one_in(3));
            let families: Vec<&Family> = (0..count)
                .map(|_| &FAMILIES[self.below(FAMILIES.len())])
                .collect();
            self.overload_set(&name, &families);
            for _ in 0..8 {
                statements.push(self.tried_call(&name, &families));
            }
        }
        statements
    }

    fn overload_set(&mut self, name: &str, families: &[&Family]) {
        let mut declared = Vec::new();
        for number in 0..2 + self.below(3 * families.len()) {
            let mut parameters = vec!["Key".to_owned()];
            for family in families {
                let letter = self.pick(&["T", "U"]);
                parameters.push(self.pick(family.parameters).replace('@', letter));
            }
            let list = parameters.join(", ");
            if !declared.contains(&list) {
                self.overload(name, number, &list);
                declared.push(list);
            }
        }
    }

    fn overload(&mut self, name: &str, number: usize, list: &str) {
        let mut header = Vec::new();
        for letter in ["T", "U"] {
            if list.contains(letter) {
                header.push(format!("class {letter}"));
            }
        }
        if list.contains('T') && self.one_in(4) {
            let condition = self.pick(&CONDITIONS);
            header.push(format!("std::enable_if_t<std::{condition}_v<T>, int> = 0"));
        }
        let rest = self.pick(&["", "", "", "", "", ", int = 0", ", Rest..."]);
        if rest.contains("Rest") {
            header.push("class... Rest".to_owned());
        }
        if !header.is_empty() {
            self.line(format!("template <{}>", header.join(", ")));
        }
        let end = if self.one_in(12) { " = delete" } else { "" };
        self.line(format!("Chosen<{number}> {name}({list}{rest}){end};"));
    }

    /// Returns a statement that prints the number of the chosen function, or -1.
    fn tried_call(&mut self, name: &str, families: &[&Family]) -> String {
        let arguments: Vec<&str> = families
            .iter()
            .map(|family| self.pick(family.arguments))
            .collect();
        let call = format!("{name}(K(), {})", arguments.join(", "));
        let probe = self.name("probe");
        self.line(format!("template <class K> decltype({call}) {probe}(int);"));
        self.line(format!("template <class K> Chosen<-1> {probe}(...);"));
        format!(r#"printf("{call}: %d\n", decltype({probe}<Key>(0))::number);"#)
    }
}
