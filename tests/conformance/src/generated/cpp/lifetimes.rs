//! Objects that log their births and deaths: as temporaries, parameters, results, captures and
//! elements. Each function runs several times, with an exception from a later constructor each time.

use super::Generator;

const PRELUDE: &str = r#"
int fuse, born, unwound;
bool flip() { return born % 3 == 1; }

struct L {
  int id;
  static int next() {
    if (--fuse == 0) throw born;
    return ++born;
  }
  L() : id(next()) { printf(" +%d", id); }
  L(int) : L() { next(); }
  L(const L& other) : id(next()) { printf(" %d=copy%d", id, other.id); }
  L(L&& other) : id(next()) { printf(" %d=move%d", id, other.id); }
  L& operator=(const L& other) { printf(" %d:=%d", id, other.id); return *this; }
  L& operator=(L&& other) { printf(" %d<-%d", id, other.id); return *this; }
  // In unwinding, g++ destroys temporaries before the parts of an unfinished aggregate, though they
  // are older. So that order is not compared.
  ~L() { if (std::uncaught_exceptions()) unwound += id * id; else printf(" -%d", id); }
  L operator+(const L&) const { return L(); }
  explicit operator bool() const { return id % 2; }
};
struct Derived : L { L extra; };
struct Two { L first, second; };
struct Built {
  L first, second;
  Built(L a, const L& b) : first(std::move(a)), second(b) { L::next(); }
};
struct View { const L& seen; };
struct Source { operator L() const { return L(); } };

L named() { L result; L other; return result; }
L either() { L a, b; if (flip()) return a; return b; }
L inner() { if (flip()) { L a; return a; } return L(); }
L sliced() { Derived whole; return std::move(whole); }
L pass(L value) { return value; }
L both(L, const L& second = L()) { return second; }
const L& look(const L& seen) { return seen; }
void use(const L& seen) { printf(" use%d", seen.id); }
void list(std::initializer_list<L> all) { for (const L& own : all) use(own); }

void run(L (*function)()) {
  for (int length : {0, 2, 3, 5, 8, 13, 21, 34}) {
    fuse = length;
    born = unwound = 0;
    try { use(function()); } catch (int at) { printf(" caught%d", at); }
    printf(" unwound%d\n", unwound);
  }
  fuse = 0;
}
"#;

const LEAVES: &[&str] = &[
    "L()", "L{}", "L(1)", "named()", "either()", "inner()", "sliced()",
];

const COMPOUNDS: &[&str] = &[
    "pass($)",
    "both($)",
    "both($, $)",
    "static_cast<L>($)",
    "L{$}",
    "($ + $)",
    "(flip() ? L($) : L($))",
    "(use($), pass($))",
    "static_cast<L>(Source())",
    "[&] { return L($); }()",
    "[kept = L($)]() mutable { return std::move(kept); }()",
    "look($)",
    "std::move(look($))",
    "(flip() ? $ : $)",
    "(bool($) ? $ : $)",
    "Two{$, $}.second",
    "Built($, $).first",
    "Built{$, $}.second",
];

/// `#` is a new name.
const DECLARATIONS: &[&str] = &["L # = $;", "L #{$};", "auto # = $;", "L&& # = pass($);"];

const STATEMENTS: &[&str] = &[
    "use($);",
    "(void)$;",
    "list({$, $});",
    "Two #{$};",
    "L #[3] = {$, $};",
    "Built # = {$, $};",
    "View #{L($)};",
    "auto&& # = Two{$, $}.first;",
    "const L& # = Derived();",
    "auto [#a, #b] = Two{$, $};",
    "static L # = $;",
    "delete new L($);",
    "delete[] new L[2]{$};",
    "if (bool($) && bool($)) use($);",
    "for (L # : {L($), L($)}) use(#);",
    "if (flip()) return $;",
    "if (flip()) throw 0;",
    "std::vector<L> #; #.reserve(2); #.push_back($); #.emplace_back($);",
];

impl Generator {
    pub(super) fn lifetimes(&mut self) -> Vec<String> {
        self.text += PRELUDE;
        let mut statements = Vec::new();
        for _ in 0..6 {
            let name = self.name("f");
            self.line(format!("L {name}() {{"));
            let mut variables = Vec::new();
            self.logged_statements(&mut variables, 2);
            let result = self.logged_value(&variables, 1);
            self.line(format!("return {result};"));
            self.line("}");
            statements.push(format!("run({name});"));
        }
        statements
    }

    fn logged_statements(&mut self, variables: &mut Vec<String>, depth: usize) {
        for _ in 0..1 + self.below(4) {
            let name = self.name("v");
            let form = match self.below(8) {
                0 if depth > 0 => {
                    self.logged_block(variables, depth - 1);
                    continue;
                }
                1 | 2 => self.pick(DECLARATIONS),
                3 if !variables.is_empty() => {
                    self.pick(&["@ = $;", "auto # = [=] { use(@); }; #();"])
                }
                _ => self.pick(STATEMENTS),
            };
            let mut statement = self.fill(form, |this| this.logged_value(variables, 2));
            if form.contains('@') {
                statement = statement.replace('@', &self.pick(variables));
            }
            self.line(statement.replace('#', &name));
            if DECLARATIONS.contains(&form) {
                variables.push(name);
            }
        }
    }

    fn logged_block(&mut self, variables: &[String], depth: usize) {
        let (start, end) = self.pick(&[
            ("{", "}"),
            ("if (L tested = $) {", "}"),
            (
                "for (int i = 0; L tested = i < 2 ? $ : throw 0; i++) {",
                "}",
            ),
            ("try {", "} catch (int) { use($); }"),
            ("try {", "} catch (...) { L cleaning; throw; }"),
        ]);
        let start = self.fill(start, |this| this.logged_value(variables, 1));
        self.line(start);
        self.logged_statements(&mut variables.to_vec(), depth);
        let end = self.fill(end, |this| this.logged_value(variables, 1));
        self.line(end);
    }

    fn logged_value(&mut self, variables: &[String], depth: usize) -> String {
        let form = match self.below(6) {
            0 | 1 if !variables.is_empty() => {
                let form = self.pick(&["$", "$", "std::move($)"]);
                return self.fill(form, |this| this.pick(variables));
            }
            2..=4 if depth > 0 => self.pick(COMPOUNDS),
            _ => self.pick(LEAVES),
        };
        self.fill(form, |this| this.logged_value(variables, depth - 1))
    }
}
