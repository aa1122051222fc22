//! The functions of a program as lists of words, with their macros expanded.

use lockstep_cc::Declaration;

/// What judges call the host function that they run.
const ENTRY_NAMES: [&str; 2] = ["solve", "solution"];

pub type Words<'a> = &'a [&'a str];

pub struct Function<'a> {
    pub name: &'a str,
    pub qualified_name: String,
    /// What comes before the name, such as `__global__ void`.
    pub head: Words<'a>,
    pub template_parameters: Vec<Words<'a>>,
    pub parameters: Vec<Words<'a>>,
    pub body: Words<'a>,
}

/// A launch as it is written.
pub struct Launch<'a> {
    pub host: &'a Function<'a>,
    pub template_arguments: Vec<Words<'a>>,
    pub block: Words<'a>,
}

pub struct Source<'a> {
    pub functions: Vec<Function<'a>>,
    /// The words of all the other declarations.
    pub globals: Vec<&'a str>,
}

impl<'a> Source<'a> {
    /// `words` has those of each declaration.
    pub fn new(declarations: &[Declaration], words: &'a [Vec<&'a str>]) -> Self {
        let mut functions = Vec::new();
        let mut globals = Vec::new();
        for (declaration, words) in declarations.iter().zip(words) {
            match Function::read(declaration, words) {
                Some(function) => functions.push(function),
                None => globals.extend(words),
            }
        }
        Self { functions, globals }
    }

    pub fn kernels(&self) -> impl Iterator<Item = &Function<'a>> {
        let functions = self.functions.iter();
        functions.filter(|function| function.head.contains(&"__global__"))
    }

    /// The kernel of this name. With no name, it is the first that is launched, or else the first.
    pub fn kernel(&self, name: &str) -> Option<&Function<'a>> {
        if name.is_empty() {
            let launched = self.kernels().find(|own| self.launch_of(own).is_some());
            return launched.or(self.kernels().next());
        }
        let exact = self.kernels().find(|own| own.qualified_name == name);
        exact.or(self.kernels().find(|own| own.name == name))
    }

    /// The host function of this name. With no name, it is the one that a judge would run.
    pub fn host_function(&self, name: &str) -> Option<&Function<'a>> {
        self.functions.iter().find(|function| {
            let is_named = if name.is_empty() {
                ENTRY_NAMES.contains(&&*function.qualified_name)
            } else {
                function.qualified_name == name
            };
            is_named && !function.is_for_device() && function.template_parameters.is_empty()
        })
    }

    pub fn launch_of(&'a self, kernel: &Function) -> Option<Launch<'a>> {
        for host in &self.functions {
            for rest in after_each(host.body, &[kernel.name]) {
                let (template_arguments, rest) = list_at(rest, "<");
                if let ["<<", "<", rest @ ..] = rest {
                    return Some(Launch {
                        host,
                        template_arguments,
                        block: items(rest, ">").0.get(1)?,
                    });
                }
            }
        }
        None
    }

    /// The body of a function, and those of the earlier functions that it leads to.
    pub fn reached_from(&self, start: &Function<'a>) -> Vec<&'a str> {
        /// A guess from this many words is as good as one from more.
        const ENOUGH: usize = 10_000;

        let mut words = start.body[..start.body.len().min(ENOUGH)].to_vec();
        for function in self.functions.iter().rev() {
            if function.name != start.name
                && words.len() + function.body.len() < ENOUGH
                && words.contains(&function.name)
            {
                words.extend(function.body);
            }
        }
        words
    }
}

impl<'a> Function<'a> {
    fn read(declaration: &Declaration, words: Words<'a>) -> Option<Self> {
        let (template_parameters, words) = match words {
            ["template", rest @ ..] => list_at(rest, "<"),
            _ => (Vec::new(), words),
        };
        let (signature, body) = words.split_at(words.iter().position(|word| *word == "{")?);
        let mut at = 0;
        loop {
            at += signature[at..].iter().position(|word| *word == "(")?;
            let name = *signature.get(at.checked_sub(1)?)?;
            let (parameters, rest) = list_at(&signature[at..], "(");
            if !["__launch_bounds__", "__attribute__", "__declspec"].contains(&name) {
                let mut path: Vec<&str> = declaration.namespaces.iter().map(|own| &**own).collect();
                path.push(name);
                return Some(Self {
                    name,
                    qualified_name: path.join("::"),
                    head: &signature[..at - 1],
                    template_parameters,
                    parameters,
                    body,
                });
            }
            at = signature.len() - rest.len();
        }
    }

    fn is_for_device(&self) -> bool {
        self.head.contains(&"__global__") || self.head.contains(&"__device__")
    }
}

/// What follows each place where the words have this pattern.
pub fn after_each<'a>(words: Words<'a>, pattern: &[&str]) -> Vec<Words<'a>> {
    let starts = (0..words.len()).filter(|&at| words[at..].starts_with(pattern));
    starts.map(|at| &words[at + pattern.len()..]).collect()
}

pub fn has(words: Words, pattern: &[&str]) -> bool {
    words.windows(pattern.len()).any(|own| own == pattern)
}

/// The name that a parameter declares, which is its last word before any default.
pub fn name_of<'a>(parameter: Words<'a>) -> &'a str {
    let declared = parameter.iter().take_while(|word| **word != "=");
    declared.last().unwrap_or(&"")
}

/// Reads the list that the words start with, if they start with this bracket. Also returns what
/// follows it.
pub fn list_at<'a>(words: Words<'a>, opening: &str) -> (Vec<Words<'a>>, Words<'a>) {
    match words {
        [first, rest @ ..] if *first == opening => {
            items(rest, if opening == "<" { ">" } else { ")" })
        }
        _ => (Vec::new(), words),
    }
}

/// Cuts the words at their commas, up to the closing bracket or the end of the statement.
pub fn items<'a>(words: Words<'a>, closing: &str) -> (Vec<Words<'a>>, Words<'a>) {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, &word) in words.iter().enumerate() {
        let is_end = depth == 0 && (word == closing || word == "}") || word == ";";
        if is_end || depth == 0 && word == "," {
            if at > start {
                items.push(&words[start..at]);
            }
            start = at + 1;
        }
        match word {
            _ if is_end => return (items, &words[start..]),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    (items, &[])
}
