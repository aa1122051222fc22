//! Class templates with partial specialisations, and packs that are expanded and folded.

use super::Generator;

const PRELUDE: &str = r#"
template <class T> struct Box {};
template <class T, class U = int> struct Pair {};
template <class... Ts> struct List {};
template <int... Ns> struct Numbers {};
struct Owner {};
template <class T> using Pointer = T*;
template <class T> using Const = const T;
template <class T> using Array = T[3];
template <class R, class... As> using Function = R (*)(As...);
template <class T> using Member = T Owner::*;
"#;

/// A partial specialisation, and the types that it goes on to show.
struct Partial {
    parameters: &'static str,
    pattern: &'static str,
    parts: &'static str,
}

const fn partial(parameters: &'static str, pattern: &'static str, parts: &'static str) -> Partial {
    Partial {
        parameters,
        pattern,
        parts,
    }
}

/// Of any two that match one type, one is the more specialised, since a tie would be an error.
const PARTIALS: &[Partial] = &[
    partial("", "int", ""),
    partial("", "Box<char>", ""),
    partial("class T", "T*", "T"),
    partial("class T", "T**", "T"),
    partial("class T", "T* const", "T"),
    partial("class T", "const Box<T>", "T"),
    partial("class T", "const Box<T>*", "T"),
    partial("class T", "T&", "T"),
    partial("class T", "const T&", "T"),
    partial("class T", "T&&", "T"),
    partial("class T, unsigned long N", "T[N]", "T"),
    partial("class T", "T*[3]", "T"),
    partial("class T", "Box<T>", "T"),
    partial("class T", "Box<T*>", "T"),
    partial("class T", "Box<Box<T>>", "T"),
    partial("class T, class U", "Pair<T, U>", "U, T"),
    partial("class T", "Pair<T, T>", "T"),
    partial("class T", "Pair<T*, T*>", "T"),
    partial("class T", "Pair<Box<T>>", "T"),
    partial("class... Ts", "List<Ts...>", "Ts..."),
    partial("class T, class... Ts", "List<T, Ts...>", "List<Ts...>, T"),
    partial("class T, class... Ts", "List<T, T, Ts...>", "Box<Ts>..."),
    partial("class T", "List<T>", "T"),
    partial("class... Ts", "Box<List<Ts*...>>", "Ts..."),
    partial("class R, class... As", "R (*)(As...)", "R, As..."),
    partial("class R, class A", "R (*)(A)", "A, R"),
    partial("class T, class C", "T C::*", "T, C"),
    partial(
        "int N, int... Ns",
        "Numbers<N, Ns...>",
        "Numbers<(Ns + N)...>",
    ),
    partial("int... Ns", "Numbers<1, Ns...>", "Numbers<Ns...>"),
];

const TYPES: &[&str] = &[
    "Pointer<$>",
    "Pointer<$>",
    "Const<$>",
    "Array<$>",
    "Box<$>",
    "Box<$>",
    "Pair<$>",
    "Pair<$, $>",
    "List<$>",
    "List<$, $>",
    "List<$, $, $>",
    "Function<int, $>",
    "Function<Box<$>, $, $>",
    "Member<$>",
];

const LEAVES: &[&str] = &[
    "int",
    "int",
    "char",
    "List<>",
    "Numbers<1, 2, 3>",
    "Numbers<0, 1>",
];

/// `@` is an operator. `Ns` are the template's arguments, and `xs` the function's.
const FOLDS: &[&str] = &[
    "(xs @ ... @ 3)",
    "(5 @ ... @ xs)",
    "(... @ (xs + Ns))",
    "((xs * Ns) @ ...)",
    "((xs + (Ns @ ...)) @ ...)",
    "(sizeof(xs) @ ... @ sizeof...(Ns))",
    "[=] { return (xs @ ...); }()",
    "[](auto... ys) { return ((ys - Ns) @ ...); }(xs...)",
    "(printf(\"%d \", int(xs)) @ ...)",
];

impl Generator {
    pub(super) fn class_templates(&mut self) -> Vec<String> {
        self.text += PRELUDE;
        let mut statements = Vec::new();
        for _ in 0..3 {
            let name = self.specialized_template();
            for _ in 0..20 {
                let ty = self.nested_type(3) + self.pick(&["", "", "", "&", "&&"]);
                statements.push(format!(r#"{name}<{ty}>::show(); puts(" {ty}");"#));
            }
        }
        for _ in 0..8 {
            statements.push(self.fold());
        }
        statements
    }

    fn specialized_template(&mut self) -> String {
        let name = self.name("S");
        self.line(format!(
            r#"template <class T> struct {name} {{ static void show() {{ printf("?"); }} }};"#
        ));
        self.line(format!(
            "template <class... Ts> void show{name}() {{ ({name}<Ts>::show(), ...); }}"
        ));
        for (number, own) in PARTIALS.iter().enumerate() {
            if self.one_in(3) {
                continue;
            }
            let (parameters, pattern) = (own.parameters, own.pattern);
            self.line(format!(
                "template <{parameters}> struct {name}<{pattern}> {{"
            ));
            let parts = if parameters.is_empty() {
                String::new()
            } else {
                format!("show{name}<{}>(); ", own.parts)
            };
            self.line(format!(
                r#"static void show() {{ printf("{number}("); {parts}printf(")"); }}"#
            ));
            self.line("};");
        }
        name
    }

    fn nested_type(&mut self, depth: usize) -> String {
        let is_leaf = depth == 0 || self.one_in(4);
        let form = self.pick(if is_leaf { LEAVES } else { TYPES });
        self.fill(form, |this| this.nested_type(depth - 1))
    }

    /// Returns a statement that prints the fold's value.
    fn fold(&mut self) -> String {
        let name = self.name("fold");
        let symbol = self.pick(&["+", "-", "*", "^", "<", "&&", "||", ","]);
        let fold = self.pick(FOLDS).replace('@', symbol);
        self.line(format!(
            "template <int... Ns, class... Ts> auto {name}(Ts... xs) {{ return {fold}; }}"
        ));
        let count = 1 + self.below(4);
        let list = vec!["$"; count].join(", ");
        let numbers = self.fill(&list, |this| this.below(5).to_string());
        let values = self.fill(&list, |this| {
            this.pick(&["0", "2", "7L", "3u", "true", "'\\t'"])
                .to_owned()
        });
        let call = format!("{name}<{numbers}>({values})");
        format!(r#"printf("%ld %zu\n", long({call}), sizeof({call}));"#)
    }
}
