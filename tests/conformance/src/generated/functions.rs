//! The definitions of a program. A function calls only earlier ones, and the last is `work(t)`.
//!
//! Each has scalars, an array `a`, a matrix `m`, structs `s`, and pointers: `p` to any element, `q`
//! into the first half of `a` and `r` into `s`. Its result depends on a hash of them all.

use super::expressions::Expression;
use super::types::{INT, TYPES, Type, UNSIGNED, UNSIGNED_LONG};
use super::{Generator, Place, Scope};

const PRELUDE: &str = "#include <stdbool.h>
#include <stdio.h>

DEVICE double fit(double v, double low, double high) { return v >= low && v <= high ? v : 1.5; }

DEVICE unsigned long long bits(double v) {
  union { double real; unsigned long long whole; } u;
  u.real = v == v ? v : 0;
  return u.whole;
}
";

#[derive(Clone)]
pub struct Function {
    name: String,
    scalars: Vec<Type>,
    pure: bool,
}

impl Generator {
    pub fn definitions(&mut self) -> String {
        self.line(PRELUDE);
        self.structure();
        let element = self.element;
        let table = self.constants(self.element, 4);
        self.line(format!(
            "DEVICE const {} table[4] = {{{table}}};",
            element.name
        ));
        for _ in 0..if self.on_host { 3 } else { 0 } {
            let name = self.name("g");
            let ty = self.pick(&TYPES);
            let value = self.constants(ty, 1);
            self.line(format!("static {} {name} = {value};", ty.name));
            self.globals.push(Place::new(name, ty));
        }
        for pure in [true, false, self.one_in(2)] {
            let scalars = (0..=self.below(3)).map(|_| self.pick(&TYPES)).collect();
            let function = Function {
                name: self.name("f"),
                scalars,
                pure,
            };
            self.function(&function);
            self.functions.push(function);
        }
        self.work();
        std::mem::take(&mut self.text)
    }

    /// A call of an earlier function, if one is allowed here. Its arguments have no side effects.
    pub fn call(&mut self, depth: usize, in_expression: bool) -> Option<Expression> {
        let allowed = |function: &&Function| function.pure || !(in_expression || self.scope.pure);
        let functions: Vec<_> = self.functions.iter().filter(allowed).cloned().collect();
        if functions.is_empty() || self.scope.calls_left == 0 || self.scope.loops > 1 {
            return None;
        }
        self.scope.calls_left -= 1;
        let function = self.pick(&functions);
        let mut arguments = vec![format!("t + {}", self.below(8)), "*r".to_owned()];
        if !function.pure {
            arguments.push("p".to_owned());
        }
        arguments.extend(
            function
                .scalars
                .iter()
                .map(|&ty| self.expression(depth).fit_for(ty).to_string()),
        );
        Some(Expression::new(
            format!("{}({})", function.name, arguments.join(", ")),
            UNSIGNED_LONG,
        ))
    }

    fn structure(&mut self) {
        self.line("struct S {");
        for name in ["x", "y", "z"] {
            let ty = self.pick(&TYPES);
            self.line(format!("{} {name};", ty.name));
            self.members.push(Place::new(name, ty));
        }
        let element = self.element.name;
        self.line(format!("{element} a[4];"));
        self.members.push(Place::new("a[#]", self.element));
        self.line("};\n");
        self.line(format!("DEVICE struct S turn(struct S s, {element} v) {{"));
        self.line("for (int i = 0; i < 3; i++) s.a[i] = s.a[i + 1];");
        self.line("s.a[3] = v;");
        self.line("return s;");
        self.line("}\n");
    }

    /// Constant expressions, with commas between them.
    fn constants(&mut self, ty: Type, count: usize) -> String {
        let mut constant = || loop {
            let literal = self.literal();
            if ty.is_real() || !literal.ty.is_real() {
                return literal.cast(ty).to_string();
            }
        };
        (0..count)
            .map(|_| constant())
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn constant_structure(&mut self) -> String {
        let [x, y, z] = [0, 1, 2].map(|member| self.constants(self.members[member].ty, 1));
        format!("{{{x}, {y}, {z}, {{{}}}}}", self.constants(self.element, 3))
    }

    fn function(&mut self, function: &Function) {
        self.scope = Scope {
            pure: function.pure,
            calls_left: 1,
            ..Scope::default()
        };
        let mut parameters = vec!["int t".to_owned(), "struct S given".to_owned()];
        if !function.pure {
            parameters.push(format!("{} *outer", self.element.name));
        }
        for &ty in &function.scalars {
            let name = self.name("v");
            parameters.push(format!("{} {name}", ty.name));
            self.scope.places.push(Place::new(name, ty));
        }
        if !function.pure {
            self.scope.places.push(Place::new("(*outer)", self.element));
        }
        self.line(format!(
            "\nDEVICE unsigned long {}({}) {{",
            function.name,
            parameters.join(", ")
        ));
        self.body(2, 2);
    }

    fn work(&mut self) {
        self.scope = Scope {
            calls_left: 4,
            ..Scope::default()
        };
        self.line("\nDEVICE unsigned long long work(int t) {");
        let given = self.constant_structure();
        self.line(format!("struct S given = {given};"));
        self.body(5, 3);
        self.line("");
    }

    fn body(&mut self, groups: usize, depth: usize) {
        self.locals();
        let done = self.name("done");
        self.scope.labels.push(done.clone());
        for _ in 0..groups {
            self.statements(depth);
        }
        self.line(format!("{done}:"));
        self.line("for (int i = 0; i < 4; i++) {");
        for Place { text, ty } in self.scope.places.clone() {
            self.record(&Expression::new(
                text.replacen('#', "i", 1).replace('#', "t & 3"),
                ty,
            ));
        }
        self.line("}");
        self.line("return h + (q - a) + (r == s);");
        self.line("}");
    }

    fn locals(&mut self) {
        let element = self.element;
        self.line("unsigned long long h = t;");
        self.scope.readable = vec![Place::new("t", INT), Place::new("table[#]", element)];
        // The initialisers of the scalars may call functions, which need `p` and `r`.
        let array = self.constants(element, 7);
        let row = self.constants(element, 4);
        let structure = self.constant_structure();
        self.line(format!(
            "{} a[8] = {{{array}}}, m[4][4] = {{{{0}}, {{{row}}}}};",
            element.name
        ));
        self.line(format!("{} *p = &m[1][t & 3], *q = a;", element.name));
        self.line(format!(
            "struct S s[2] = {{given, {structure}}}, *r = &s[t & 1];"
        ));
        for _ in 0..4 {
            let name = self.name("v");
            let ty = self.pick(&TYPES);
            let value = Expression::new(
                format!("(t * {}u + {})", self.random.rand_u32(), self.below(9)),
                UNSIGNED,
            );
            let value = if self.one_in(2) {
                value.cast(INT)
            } else {
                self.expression(2).fit_for(ty)
            };
            self.line(format!("{} {name} = {value};", ty.name));
            self.scope.places.push(Place::new(name, ty));
        }
        if !self.scope.pure {
            self.scope.places.extend(self.globals.iter().cloned());
        }
        let elements = ["a[#]", "m[#][#]", "(*p)", "q[#]"].map(|text| Place::new(text, element));
        self.scope.places.extend(elements);
        for Place { text, ty } in self.members.clone() {
            let owner = self.pick(&["r->", "s[0].", "s[1].", "given."]);
            self.scope
                .places
                .push(Place::new(format!("{owner}{text}"), ty));
        }
    }
}
