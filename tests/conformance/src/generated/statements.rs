//! Statements. Every loop makes a few turns at most, and no jump passes a declaration.

use super::expressions::{Expression, grown};
use super::types::{BOOL, INT, Kind, TYPES};
use super::{Generator, Place};

impl Generator {
    pub fn statements(&mut self, depth: usize) {
        for _ in 0..=self.below(3) {
            if depth == 0 || self.one_in(2) {
                self.simple()
            } else {
                self.compound(depth - 1)
            }
        }
    }

    /// Mixes a value into the function's hash, `h`.
    pub fn record(&mut self, value: &Expression) {
        let convert = if value.ty.is_real() { "bits" } else { "" };
        self.line(format!("h = h * 1000003 + {convert}({value});"));
    }

    fn simple(&mut self) {
        let line = match self.below(16) {
            0..=5 => format!("{};", self.assignment()),
            6 => {
                let condition = self.condition(1);
                let first = self.assignment();
                let second = self.assignment();
                match self.below(3) {
                    0 => format!("({condition}) ? (void)({first}) : (void)({second});"),
                    1 => format!("h += ({condition}) && ({first}) && ({second});"),
                    _ => format!("h += ({condition}) || ({first}, {second});"),
                }
            }
            7 | 8 => self.pointers_and_structs(),
            9 | 10 => {
                // Rarer outside loops, where a jump skips much of the function.
                let mask = if self.scope.loops > 0 { 3 } else { 15 };
                format!("if ({} == 0) {};", self.small(mask), self.jump())
            }
            11 | 12 => {
                let value = self.call(1, false).unwrap_or_else(|| self.expression(3));
                // A call may change what an index reads, so its result goes to a plain variable.
                let Place { text, ty } = self.scope.places[0].clone();
                format!("{text} = {};", value.fit_for(ty))
            }
            _ => return self.observe(),
        };
        self.line(line);
    }

    fn observe(&mut self) {
        let value = self.expression(3);
        if !self.on_host || self.scope.pure {
            return self.record(&value);
        }
        let (format, argument) = match value.ty.kind {
            Kind::Real => ("%.17g", format!("fit({value}, -1e300, 1e300)")),
            Kind::Signed => ("%lld", format!("(long long){value}")),
            Kind::Unsigned => ("%llu", format!("(unsigned long long){value}")),
        };
        self.line(format!(
            r#"printf("line %d: {format}\n", __LINE__, {argument});"#
        ));
    }

    fn assignment(&mut self) -> String {
        let place = self.pick(&self.scope.places.clone());
        let target = self.spell(&place, 1);
        let ty = place.ty;
        let promoted = ty.promoted();
        match self.below(12) {
            0 | 1 if ty != BOOL && promoted.holds(ty.bound() + 1) => {
                let operator = self.pick(&["++", "--"]);
                if self.one_in(2) {
                    format!("{operator}{target}")
                } else {
                    format!("{target}{operator}")
                }
            }
            0..=3 => {
                let operator = self.pick(&["+", "-", "*"]);
                let mut value = if ty.is_real() {
                    self.expression(2)
                } else {
                    self.integer(2)
                };
                let common = ty.common(value.ty);
                if !common.holds(grown(operator, ty.bound(), value.bound)) {
                    value = value.cast(common.unsigned());
                }
                format!("{target} {operator}= {value}")
            }
            4 if ty.is_real() => format!("{target} /= {}", self.expression(2).divisor_of(ty)),
            4 => format!(
                "{target} {}= {}",
                self.pick(&["/", "%"]),
                self.integer(2).divisor_of(ty)
            ),
            5 if !ty.is_real() => format!(
                "{target} {}= {}",
                self.pick(&["&", "|", "^"]),
                self.integer(2)
            ),
            6 if !ty.is_real() => {
                let operator = if ty.kind == Kind::Unsigned {
                    self.pick(&["<<", ">>"])
                } else {
                    ">>"
                };
                format!("{target} {operator}= {} & 15", self.integer(1))
            }
            7 => format!("{target} *= {}", self.pick(&["0.75", "0.3f"])),
            _ => format!("{target} = {}", self.expression(3).fit_for(ty)),
        }
    }

    fn pointers_and_structs(&mut self) -> String {
        match self.below(6) {
            0 => format!(
                "p = {} ? &s[{}].a[{}] : q + 2;",
                self.condition(1),
                self.small(1),
                self.small(3)
            ),
            1 => format!("q = a + {};", self.small(3)),
            2 => "q += q < &a[4] ? 1 : a - q;".to_owned(),
            3 => format!("r = s + {};", self.small(1)),
            4 => format!("s[{}] = {} ? *r : given;", self.small(1), self.condition(1)),
            _ => format!("*r = turn(s[{}], *p);", self.small(1)),
        }
    }

    fn jump(&mut self) -> String {
        match self.below(6) {
            0 | 1 if self.scope.loops + self.scope.switches > 0 => "break".to_owned(),
            0..=2 if self.scope.loops > 0 => "continue".to_owned(),
            5 => "return h".to_owned(),
            _ => format!("goto {}", self.pick(&self.scope.labels.clone())),
        }
    }

    fn compound(&mut self, depth: usize) {
        match self.below(10) {
            0..=2 => self.branch(depth),
            3..=5 => self.repeat(depth),
            6 => self.switch(depth),
            7 => self.forward_label(depth),
            8 => self.jump_into_branch(depth),
            _ => self.block(depth),
        }
    }

    fn branch(&mut self, depth: usize) {
        let condition = self.condition(2);
        self.line(format!("if ({condition}) {{"));
        self.statements(depth);
        if self.one_in(2) {
            self.line("} else {");
            self.statements(depth);
        }
        self.line("}");
    }

    fn repeat(&mut self, depth: usize) {
        let i = self.name("i");
        let turns = self.small(3);
        let form = self.below(5);
        let (head, tail) = match form {
            0 | 1 => (
                format!("for (int {i} = 0; {i} <= {turns}; {i}++) {{"),
                "}".to_owned(),
            ),
            2 => (format!("while ({i}-- > 0) {{"), "}".to_owned()),
            3 => (
                "do {".to_owned(),
                format!("}} while (--{i} > 0 && ({}));", self.condition(1)),
            ),
            _ => (
                format!("again_{i}: {{"),
                format!("}} if ({i}--) goto again_{i};"),
            ),
        };
        let declares = form > 1;
        let is_loop = form < 4;
        if declares {
            self.line("{");
            self.line(format!("int {i} = {turns};"));
        }
        self.line(head);
        self.scope.loops += usize::from(is_loop);
        self.scope.readable.push(Place::new(i, INT));
        self.statements(depth);
        self.scope.readable.pop();
        self.scope.loops -= usize::from(is_loop);
        self.line(tail);
        if declares {
            self.line("}");
        }
    }

    fn switch(&mut self, depth: usize) {
        let value = self.small(7);
        let stride = self.pick(&[1, 1, 1000]);
        self.line(format!("switch ({value} * {stride}) {{"));
        self.scope.switches += 1;
        let mut labels: Vec<_> = (0..6)
            .map(|case| format!("case {}:", case * stride))
            .collect();
        labels.push("default:".to_owned());
        for _ in 0..2 + self.below(3) {
            let index = self.below(labels.len());
            self.line(labels.swap_remove(index));
            self.statements(depth.saturating_sub(1));
            if !self.one_in(3) {
                self.line("break;");
            }
        }
        self.scope.switches -= 1;
        self.line("}");
    }

    fn forward_label(&mut self, depth: usize) {
        let label = self.name("skip");
        self.scope.labels.push(label.clone());
        self.statements(depth);
        self.statements(depth);
        self.scope.labels.pop();
        self.line(format!("{label}:;"));
    }

    /// Control flow that no nesting of branches and loops can express.
    fn jump_into_branch(&mut self, depth: usize) {
        let label = self.name("inside");
        let first = self.condition(1);
        let second = self.condition(1);
        self.line(format!("if ({first}) goto {label};"));
        self.simple();
        self.line(format!("if ({second}) {{"));
        self.simple();
        self.line(format!("{label}:"));
        self.statements(depth);
        self.line("}");
    }

    fn block(&mut self, depth: usize) {
        let name = self.name("b");
        let ty = self.pick(&TYPES);
        let value = self.expression(2).fit_for(ty);
        self.line("{");
        self.line(format!("{} {name} = {value};", ty.name));
        self.scope.places.push(Place::new(&name, ty));
        self.statements(depth);
        self.scope.places.pop();
        self.record(&Expression::new(name, ty));
        self.line("}");
    }
}
