//! Classes that derive from each other: their layouts, their special members, their virtual
//! functions and the casts between them.

use super::Generator;
use std::collections::BTreeSet;

const PRELUDE: &str = r#"
struct Noisy {
  Noisy() { printf(" N"); }
  Noisy(const Noisy&) { printf(" N&"); }
  Noisy(Noisy&&) noexcept { printf(" N&&"); }
  Noisy& operator=(const Noisy&) { printf(" N=&"); return *this; }
  Noisy& operator=(Noisy&&) noexcept { printf(" N=&&"); return *this; }
  ~Noisy() { printf(" ~N"); }
};
struct Empty {};

long distance(const void* from, const void* to) {
  return to ? (const char*)to - (const char*)from : -1;
}

template <class T> auto call_f(T* p, int) -> decltype(p->f()) { p->f(); }
template <class T> auto call_g(T* p, int) -> decltype(p->g()) { p->g(); }
template <class T> void call_f(T*, long) { printf(" no f"); }
template <class T> void call_g(T*, long) { printf(" no g"); }

template <class To, class From, class Whole> void cross(From* from, Whole* whole) {
  if constexpr (std::is_polymorphic_v<From> && !std::is_base_of_v<To, From>)
    printf(" %ld", distance(whole, dynamic_cast<To*>(from)));
}

template <class Base, class... All, class T> void view(T* whole) {
  if constexpr (std::is_convertible_v<T*, Base*>) {
    Base* base = whole;
    printf("\n  as %s at %ld:", typeid(Base).name(), distance(whole, base));
    printf(" %s %d", typeid(*base).name(), static_cast<T*>(base) == whole);
    call_f(base, 0);
    call_g(base, 0);
    (cross<All>(base, whole), ...);
    if constexpr (std::has_virtual_destructor_v<Base>) delete static_cast<Base*>(new T);
    if constexpr (std::is_assignable_v<Base&, T>) *base = T();
  }
}

template <class T, class... All> void exercise() {
  printf("\n%s: %zu %zu ", typeid(T).name(), sizeof(T), alignof(T));
  for (bool holds : {std::is_empty_v<T>, std::is_aggregate_v<T>, std::is_trivially_copyable_v<T>,
                     std::is_nothrow_move_constructible_v<T>, std::is_nothrow_move_assignable_v<T>})
    printf("%d", holds);
  T object;
  object.show();
  if constexpr (std::is_copy_constructible_v<T>) { printf("\n  copy"); static_cast<T>(object).show(); }
  if constexpr (std::is_move_constructible_v<T>) { printf("\n  move"); T(std::move(object)).show(); }
  if constexpr (std::is_copy_assignable_v<T>) { printf("\n  assign"); T other; (other = object).show(); }
  if constexpr (std::is_move_assignable_v<T>) { printf("\n  take"); (object = T()).show(); }
  (view<All, All...>(&object), ...);
}
"#;

const CLASSES: usize = 7;

impl Generator {
    pub(super) fn hierarchy(&mut self) -> Vec<String> {
        self.text += PRELUDE;
        let mut lineages: Vec<BTreeSet<usize>> = Vec::new();
        for class in 0..CLASSES {
            let bases = self.bases(&lineages);
            self.class(class, &bases);
            let ancestors = bases.iter().flat_map(|&base| lineages[base].clone());
            lineages.push(ancestors.chain([class]).collect());
        }
        let names: Vec<String> = (0..CLASSES).map(|class| format!("C{class}")).collect();
        let all = names.join(", ");
        names
            .iter()
            .map(|name| format!("exercise<{name}, {all}>();"))
            .collect()
    }

    /// Two bases may have an ancestor in common, but neither is an ancestor of the other.
    fn bases(&mut self, lineages: &[BTreeSet<usize>]) -> Vec<usize> {
        let mut bases: Vec<usize> = Vec::new();
        for _ in 0..self.below(4).min(lineages.len()) {
            let next = self.below(lineages.len());
            let is_related =
                |&base: &usize| lineages[base].contains(&next) || lineages[next].contains(&base);
            if !bases.iter().any(is_related) {
                bases.push(next);
            }
        }
        bases
    }

    fn class(&mut self, class: usize, bases: &[usize]) {
        let name = format!("C{class}");
        let mut head = format!("struct {name}");
        for (index, base) in bases.iter().enumerate() {
            let separator = if index == 0 { " :" } else { "," };
            let access = self.pick(&["public", "public", "public", "public", "private"]);
            head += &format!("{separator} {access} ::C{base}");
        }
        self.line(head + " {");
        let mut shown: Vec<String> = bases
            .iter()
            .map(|base| format!("::C{base}::show();"))
            .collect();
        for _ in 0..self.below(4) {
            shown.push(self.data_member(class));
        }
        self.line(format!("void show() const {{ {} }}", shown.join(" ")));

        let mut calls = String::new();
        for method in ["f", "g"] {
            if self.one_in(3) {
                let specifier = self.pick(&["virtual ", "virtual ", ""]);
                self.line(format!(
                    r#"{specifier}void {method}() {{ printf(" {name}::{method}"); show(); }}"#
                ));
                calls += &format!(" {method}();");
            }
        }
        self.special_members(&name, &calls);
        self.line("};");
    }

    /// Returns a statement that shows the member.
    fn data_member(&mut self, class: usize) -> String {
        let name = self.name("m");
        let offset = format!(r#"printf(" @%ld", distance(this, &{name}));"#);
        let value = format!(r#"printf(" %d", (int){name});"#);
        let number = self.below(8);
        match self.below(8) {
            0 => self.line(format!("Noisy {name};")),
            1 => self.line(format!("Empty {name};")),
            2 if class > 0 => {
                let earlier = self.below(class);
                self.line(format!("::C{earlier} {name};"));
            }
            3 => {
                let ty = self.pick(&["char", "short", "long"]);
                self.line(format!("{ty} {name};"));
            }
            _ => {
                let ty = self.pick(&["char", "char", "short", "int", "double"]);
                self.line(format!("{ty} {name} = {number};"));
                return offset + &value;
            }
        }
        offset
    }

    /// `calls` are those of the class's own methods, which may be virtual.
    fn special_members(&mut self, name: &str, calls: &str) {
        let mut has_constructor = false;
        for reference in [format!("const {name}&"), format!("{name}&&")] {
            has_constructor |= self.special_member(&format!("{name}({reference})"), "");
            self.special_member(&format!("{name}& operator=({reference})"), " return *this;");
        }
        if self.one_in(3) {
            self.line(format!(r#"{name}() {{ printf(" {name}");{calls} }}"#));
        } else if has_constructor {
            self.line(format!("{name}() = default;"));
        }
        if self.one_in(3) {
            let specifier = self.pick(&["virtual ", ""]);
            self.line(format!(
                r#"{specifier}~{name}() {{ printf(" ~{name}");{calls} }}"#
            ));
        }
    }

    /// Returns whether it has declared the member.
    fn special_member(&mut self, head: &str, end: &str) -> bool {
        match self.below(24) {
            0 => self.line(format!("{head} = delete;")),
            1 | 2 => self.line(format!("{head} = default;")),
            3..=5 => self.line(format!(r#"{head} {{ printf(" {head}");{end} }}"#)),
            _ => return false,
        }
        true
    }
}
