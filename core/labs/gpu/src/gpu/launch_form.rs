//! The form for launching a kernel that came without a `main`. It holds what the user set, and
//! else what the program states, and else a guess.

use super::driver::MOST_ELEMENTS;
use super::guess::{Given, Guess, Source, template};
use super::model;
use super::stated::{self, Site, Size, Stated};
use super::wording::extent;
use lockstep_cc::ir::{Function, Program, Shape};
use lockstep_cuda::Settings;
use lockstep_lab::fields::{Fields, whole};
use lockstep_protocol::{Control, Diagnostic, Edit, Msg, msg};
use lockstep_typed as typed;
use std::rc::Rc;

pub const USUAL_BLOCKS: u32 = 4;
pub const USUAL_THREADS: u32 = 64;
/// The code of the warnings about what had to be guessed.
const ASSUMED: &str = "assumed-launch";
/// The keys of the form's fields.
pub const KEYS: [&str; 7] = [
    "grid",
    "threads",
    "n",
    "arguments",
    "kernel",
    "template",
    "shared",
];

pub struct Form {
    /// The kernel's name. It is empty if any kernel will do.
    pub kernel: String,
    /// Whether that is the name of a host function, which is called in place of a launch.
    pub calls_host: bool,
    /// The template arguments as they were typed, and all of them as they were chosen.
    template: String,
    pub template_arguments: Vec<String>,
    /// The sizes that were typed for each of these. There are none if it is left to the program.
    grid: Vec<u32>,
    block: Vec<u32>,
    /// The length of every array.
    pub elements: Option<u32>,
    /// The bytes of dynamic shared memory.
    pub shared: Option<u32>,
    /// For each parameter in turn, a number or the name of an array's contents.
    pub arguments: Vec<String>,
    pub stated: Option<Stated>,
    /// Whether the user has typed the size that the stated launch depends on.
    is_size_given: bool,
    /// There is none if the user has typed both the grid and the block.
    pub guess: Option<Guess>,
}

/// Whether the program or one of its headers has a launch in it, if only in a comment.
pub fn mentions_launch(fields: &Fields) -> bool {
    let mut texts = [Edit::PROGRAM, Edit::FILES]
        .into_iter()
        .filter_map(|key| fields.text(key));
    texts.any(|text| text.contains("<<<") || text.contains("<< <"))
}

/// Reads one to three sizes, such as `16 × 16`.
fn sizes(text: &str) -> Result<Vec<u32>, Diagnostic> {
    let items = typed::items(text, |mark| matches!(mark, 'x' | 'X' | '×' | '*'));
    let sizes: Vec<u32> = items
        .take(4)
        .map(|item| whole(item.text, 1..=i32::MAX as u32))
        .collect::<Result<_, _>>()?;
    if (1..=3).contains(&sizes.len()) {
        Ok(sizes)
    } else {
        Err(Diagnostic::error("bad-value", msg!("gpu.error.sizes")))
    }
}

pub fn declare(fields: &mut Fields) -> Form {
    let has_launch = mentions_launch(fields);
    let unless_typed = if has_launch {
        msg!("gpu.as-stated")
    } else {
        msg!("gpu.guessed")
    };
    let mut extent = |key| {
        // The sizes that stood in for one program's launch must not overrule the launch that the
        // next program states.
        let field = fields.field(key).preset_by(&[Edit::PROGRAM, Edit::FILES]);
        field
            .placeholder(unless_typed.clone())
            .parsed(Control::List, sizes)
    };
    let words = |text: &str| {
        Ok(typed::items(text, |_| false)
            .map(|item| typed::normalised(item.text))
            .collect())
    };
    Form {
        grid: extent("grid"),
        block: extent("threads"),
        elements: fields
            .field("n")
            .placeholder(msg!("gpu.guessed"))
            .optional_int(1..=MOST_ELEMENTS),
        arguments: fields
            .field("arguments")
            .placeholder(msg!("gpu.arguments-hint"))
            .parsed(Control::List, words),
        kernel: fields
            .field("kernel")
            .folded()
            .parsed(Control::List, |text| Ok(text.trim().to_owned())),
        template: fields
            .field("template")
            .folded()
            .placeholder(msg!("gpu.guessed"))
            .parsed(Control::List, |text| Ok(text.to_owned())),
        shared: fields
            .field("shared")
            .folded()
            .placeholder(msg!("gpu.eight-a-thread"))
            .optional_int(0..=1 << 20),
        calls_host: false,
        template_arguments: Vec::new(),
        stated: None,
        is_size_given: false,
        guess: None,
    }
}

impl Form {
    /// Whether the form names this kernel, with or without its namespaces, or names none.
    pub fn allows(&self, kernel: &Function) -> bool {
        self.kernel.is_empty()
            || plain_name(&kernel.name) == self.kernel
            || plain_name(&kernel.qualified_name()) == self.kernel
    }

    /// Looks in the program for what the user has left out, and says under the fields what was
    /// taken.
    pub fn complete(
        &mut self,
        fields: &mut Fields,
        source: &str,
        headers: &[typed::File],
        settings: &Settings,
    ) {
        let files = model::sources(source.to_owned(), headers.to_vec());
        let declarations = files.outline(&model::platform(settings));
        let words: Vec<Vec<&str>> = declarations
            .iter()
            .map(|declaration| declaration.words.iter().map(|word| &**word).collect())
            .collect();
        let source = Source::new(&declarations, &words);
        if self.choose_host_function(fields, &source) {
            return;
        }
        if !self.grid.is_empty() && !self.block.is_empty() {
            self.choose_template(fields, &source);
            return;
        }

        // Errors are reported when the program is compiled to be run.
        let mut program = None;
        if mentions_launch(fields) {
            program = files.compile(&model::platform(settings), false).ok();
        }
        let sites = program.as_deref().map(stated::sites).unwrap_or_default();
        let mut site = None;
        if let Some(program) = &mut program {
            site = self.take_stated(program, &sites, settings);
        }
        self.choose_template(fields, &source);
        let kernel = source.kernel(&self.kernel);
        if let Some(kernel) = kernel {
            let stated = self.stated.as_ref().map(|stated| stated.shape.block);
            let block = padded(&self.block).or(stated);
            let arguments = &self.template_arguments;
            self.guess = Some(Guess::for_kernel(
                &source,
                kernel,
                arguments,
                block,
                self.given(),
            ));
        }

        let key = if self.grid.is_empty() {
            "grid"
        } else {
            "threads"
        };
        let is_written = kernel.is_some_and(|kernel| source.launch_of(kernel).is_some());
        if let Some(site) = site {
            self.explain_stated(fields, key, files.line(site.pos), sites.len());
        } else if program.is_some() && !is_written {
            fields.warn(key, ASSUMED, msg!("gpu.launch.none", taken = self.taken()));
        } else if kernel.is_some() {
            fields.note(key, msg!("gpu.launch.guessed", taken = self.taken()));
        }
    }

    fn given(&self) -> Given<'_> {
        Given {
            arguments: &self.arguments,
            elements: self.elements,
        }
    }

    /// Takes a host function for the entry if the form names one, or if a judge would run one and
    /// the form sets no launch of its own.
    fn choose_host_function(&mut self, fields: &mut Fields, source: &Source) -> bool {
        let has_shape = !self.grid.is_empty() || !self.block.is_empty();
        if self.kernel.is_empty() && has_shape {
            return false;
        }
        let host = source.host_function(&self.kernel);
        let Some(host) = host.filter(|host| source.kernel(&host.qualified_name).is_none()) else {
            return false;
        };
        self.guess = Some(Guess::for_host(source, host, self.given()));
        self.kernel = host.qualified_name.clone();
        self.calls_host = true;
        fields.note("grid", msg!("gpu.launch.host", name = host.name));
        true
    }

    fn choose_template(&mut self, fields: &mut Fields, source: &Source) {
        let Some(kernel) = source.kernel(&self.kernel) else {
            return;
        };
        if kernel.template_parameters.is_empty() {
            return;
        }
        self.kernel = kernel.qualified_name.clone();
        self.template_arguments = template::arguments(source, kernel, &self.template);
        fields.note(
            "template",
            msg!("gpu.launch.instance", name = self.instance()),
        );
    }

    /// The kernel's name with its template arguments.
    pub fn instance(&self) -> String {
        format!("{}<{}>", self.kernel, self.template_arguments.join(", "))
    }

    /// Chooses the first of the program's launches that the form allows, and rehearses it.
    fn take_stated(
        &mut self,
        program: &mut Rc<Program>,
        sites: &[Site],
        settings: &Settings,
    ) -> Option<Site> {
        let is_allowed = |site: &&Site| self.allows(&program.functions[site.kernel.index()]);
        let site = *sites.iter().find(is_allowed)?;
        let kernel = &program.functions[site.kernel.index()];
        self.kernel = plain_name(&kernel.qualified_name()).to_owned();
        let given = Size {
            argument: self.first_whole_argument(kernel),
            elements: self.elements,
        };
        self.is_size_given = given.argument.is_some() || given.elements.is_some();
        self.stated = stated::launch_at(site, program, &Rc::new(settings.clone()), given);
        Some(site)
    }

    fn explain_stated(&self, fields: &mut Fields, key: &str, line: Msg, sites: usize) {
        let about = |message: Msg| {
            message
                .with("line", line.clone())
                .with("kernel", self.kernel.as_str())
                .with("taken", self.taken())
        };
        let Some(stated) = &self.stated else {
            fields.warn(key, ASSUMED, about(msg!("gpu.launch.unknown")));
            return;
        };
        match stated.size {
            Some(size) if !self.is_size_given => {
                fields.warn(key, ASSUMED, about(msg!("gpu.launch.sized", size)))
            }
            _ => fields.note(key, about(msg!("gpu.launch.stated"))),
        }
        if stated.has_others || sites > 1 {
            fields.warn(key, ASSUMED, about(msg!("gpu.launch.once")));
        }
    }

    /// What the user typed for the kernel's first whole number, which is most likely a size.
    fn first_whole_argument(&self, kernel: &Function) -> Option<u32> {
        for (parameter, text) in kernel.parameters.iter().zip(&self.arguments) {
            if matches!(parameter.shape, Shape::Scalar(scalar) if !scalar.is_float()) {
                return whole(text, 1..=MOST_ELEMENTS).ok();
            }
        }
        None
    }

    /// The grid and the block that will be launched, in words.
    fn taken(&self) -> Msg {
        msg!(
            "gpu.launch.taken",
            grid = extent(self.grid()),
            block = extent(self.block())
        )
    }

    pub fn grid(&self) -> [u32; 3] {
        let stated = self.stated.as_ref().map(|stated| stated.shape.grid);
        let guessed = self.guess.as_ref().map(|guess| guess.grid);
        let chosen = padded(&self.grid).or(stated).or(guessed);
        chosen.unwrap_or([USUAL_BLOCKS, 1, 1])
    }

    pub fn block(&self) -> [u32; 3] {
        let stated = self.stated.as_ref().map(|stated| stated.shape.block);
        let guessed = self.guess.as_ref().map(|guess| guess.block);
        let chosen = padded(&self.block).or(stated).or(guessed);
        chosen.unwrap_or([USUAL_THREADS, 1, 1])
    }
}

/// The sizes that were typed, if any were, with 1 for those that were not.
fn padded(given: &[u32]) -> Option<[u32; 3]> {
    if given.is_empty() {
        return None;
    }
    Some([0, 1, 2].map(|axis| given.get(axis).copied().unwrap_or(1)))
}

/// A function's name without its template arguments.
fn plain_name(name: &str) -> &str {
    name.split('<').next().unwrap_or(name)
}
