//! Writes a `main` for a kernel that came without one.
//!
//! It allocates and fills an array for each pointer, launches the kernel once or calls the host
//! function, and prints the start of each array. What the user typed in the launch form comes
//! first, then what the program states in a launch of its own, and then a guess.

mod array;

use super::guess::Guess;
use super::launch_form::Form;
use array::{Array, FILLS, Fill};
use lockstep_cc::ir::{End, Function, FunctionId, Parameter, Program, Scalar, Shape, Side, Space};
use lockstep_cuda::Passed;
use lockstep_lab::fields::{not_among, real};
use lockstep_lab::joined;
use lockstep_labs_c::values;
use lockstep_protocol::{Diagnostic, msg, number};
use lockstep_typed as typed;

/// The most elements that the user may ask for, or the program suggest.
pub const MOST_ELEMENTS: u32 = 1 << 26;
const USUAL_FLOAT: f64 = 2.0;
/// Without a better idea, each thread gets this much dynamic shared memory.
const SHARED_BYTES_PER_THREAD: u64 = 8;
/// A kernel that works on a matrix gets more, for its tiles and their halos.
const TILE_BYTES_PER_THREAD: u64 = 16;
/// The name of the function that makes the compiler instantiate a template.
const PROBE: &str = "instance_";
/// About the largest number that C's integers hold.
const LARGEST_INTEGER: f64 = 1e18;

/// The code that must be compiled with the program for its kernel to exist, if that is a template.
pub fn probe_for(form: &Form) -> Option<String> {
    if form.template_arguments.is_empty() {
        return None;
    }
    let instance = form.instance();
    Some(format!("auto {PROBE}() {{ return &{instance}; }}\n"))
}

pub fn main_for(form: &Form, program: &Program) -> Result<String, Diagnostic> {
    let kernel = find_kernel(form, program)?;
    if form.arguments.len() > kernel.parameters.len() {
        let problem = msg!(
            "cc.argument-count",
            name = &*kernel.name,
            wanted = kernel.parameters.len(),
            given = form.arguments.len()
        );
        return Err(Diagnostic::error("bad-value", problem).on("arguments"));
    }
    let driver = Driver { form, kernel };
    let mut main = String::from("int main() {\n");
    // The types of the parameters may be declared beside the kernel.
    for depth in 1..=kernel.namespaces.len() {
        main += &format!(
            "  using namespace {};\n",
            kernel.namespaces[..depth].join("::")
        );
    }

    let mut arguments = Vec::new();
    let mut printing = String::new();
    for (index, parameter) in kernel.parameters.iter().enumerate() {
        match parameter.shape {
            Shape::Scalar(scalar) => arguments.push(literal(driver.number(index, scalar)?)),
            Shape::Pointer(Some(scalar)) => {
                let array = Array::new(index, parameter, scalar, driver.elements());
                main += &array.setup(driver.fill(index)?);
                printing += &array.printing();
                arguments.push(array.name);
            }
            _ => return Err(needs_own_main(kernel, parameter)),
        }
    }

    // An array with the kernel's name would hide it.
    let is_hidden = arguments.iter().any(|name| *name == *kernel.name);
    let scope = if is_hidden { "::" } else { "" };
    let name = if form.template_arguments.is_empty() {
        kernel.qualified_name()
    } else {
        form.instance()
    };
    let chevrons = driver.chevrons(program);
    main += &format!("  {scope}{name}{chevrons}({});\n", arguments.join(", "));
    main += "  cudaDeviceSynchronize();\n";
    Ok(main + &printing + "}\n")
}

/// The kernel that the form names, or the first if it names none.
fn find_kernel<'a>(form: &Form, program: &'a Program) -> Result<&'a Function, Diagnostic> {
    if let Some(entry) = probed_or_host(form, program) {
        return Ok(entry);
    }
    let kernels = || {
        program
            .functions
            .iter()
            .filter(|function| function.side == Side::Kernel)
    };
    let exact = kernels().find(|kernel| kernel.qualified_name() == form.kernel);
    if let Some(kernel) = exact.or_else(|| kernels().find(|kernel| form.allows(kernel))) {
        return Ok(kernel);
    }
    let names: Vec<String> = kernels().map(Function::qualified_name).collect();
    if names.is_empty() {
        return Err(Diagnostic::error("compile", msg!("gpu.error.no-main")).on("program"));
    }
    Err(not_among(&form.kernel, names.iter().map(String::as_str)).on("kernel"))
}

/// The instance of a template that the probe returns, or the host function that the form names.
fn probed_or_host<'a>(form: &Form, program: &'a Program) -> Option<&'a Function> {
    let mut own = program
        .functions
        .iter()
        .filter(|function| !function.pos.in_library());
    if form.calls_host {
        return own.find(|function| function.qualified_name() == form.kernel);
    }
    let probe = own.find(|function| &*function.name == PROBE)?;
    let address = probe.blocks.iter().find_map(|block| match block.end {
        End::Return { value, .. } => value?.bits(),
        _ => None,
    })?;
    program.functions.get(FunctionId::at(address)?.index())
}

/// The error for a parameter that we cannot make up a value for.
fn needs_own_main(kernel: &Function, parameter: &Parameter) -> Diagnostic {
    let problem = msg!(
        "gpu.error.needs-main",
        name = &*parameter.name,
        kind = parameter.spelled.as_str()
    );
    Diagnostic::error("unsupported", problem)
        .on("program")
        .at(kernel.pos.line as usize, kernel.pos.column.into())
}

/// Chooses what to pass to a kernel.
struct Driver<'a> {
    form: &'a Form,
    kernel: &'a Function,
}

impl Driver<'_> {
    /// The launch's `<<<…>>>`. A host function has none.
    fn chevrons(&self, program: &Program) -> String {
        if self.form.calls_host {
            return String::new();
        }
        let mut figures = vec![dim3(self.form.grid()), dim3(self.form.block())];
        if let Some(bytes) = self.dynamic_shared(program) {
            figures.push(bytes.to_string());
        }
        format!("<<<{}>>>", joined(figures, ", "))
    }

    /// The guess, unless the kernel only has a thread for each element of a vector.
    fn guess(&self) -> Option<&Guess> {
        let guess = self.form.guess.as_ref();
        guess.filter(|guess| self.form.calls_host || !guess.sizes.is_plain())
    }

    fn threads_along(&self, axis: usize) -> u64 {
        u64::from(self.form.grid()[axis]) * u64::from(self.form.block()[axis])
    }

    /// The length of every array.
    fn elements(&self) -> u64 {
        if let Some(elements) = self.form.elements {
            return elements.into();
        }
        match self.guess().map(|guess| u64::from(guess.array_length)) {
            Some(guessed) if self.form.stated.is_none() => guessed,
            Some(guessed) => guessed.max(self.vector_length()),
            None => self.vector_length(),
        }
    }

    /// The length that the arrays need if they are plain vectors.
    fn vector_length(&self) -> u64 {
        let threads = (0..3)
            .map(|axis| self.threads_along(axis))
            .fold(1, u64::saturating_mul);
        threads.max(self.stated_length()).min(1 << 30)
    }

    /// What the program's own launch passes for a parameter.
    fn stated(&self, index: usize) -> Option<Passed> {
        *self.form.stated.as_ref()?.arguments.get(index)?
    }

    fn stated_number(&self, index: usize, scalar: Scalar) -> Option<f64> {
        Some(values::as_number(scalar, self.stated(index)?.bits))
    }

    /// The most elements that the program's own launch suggests, by an array that it allocates or
    /// by a count that it passes.
    fn stated_length(&self) -> u64 {
        if self.form.stated.is_none() {
            return 0;
        }
        let mut longest = 0;
        for (index, parameter) in self.kernel.parameters.iter().enumerate() {
            let length = match parameter.shape {
                Shape::Scalar(scalar) if !scalar.is_float() => {
                    let given = self
                        .form
                        .arguments
                        .get(index)
                        .and_then(|text| typed::number(text));
                    given.or(self.stated_number(index, scalar))
                }
                Shape::Pointer(Some(scalar)) => {
                    let bytes = self.stated(index).and_then(|passed| passed.bytes);
                    bytes.map(|bytes| f64::from(bytes / scalar.size()))
                }
                _ => None,
            };
            if let Some(length) = length
                && length <= MOST_ELEMENTS.into()
            {
                longest = longest.max(length as u64);
            }
        }
        longest
    }

    fn number(&self, index: usize, scalar: Scalar) -> Result<f64, Diagnostic> {
        if let Some(text) = self.form.arguments.get(index) {
            return real(text, -LARGEST_INTEGER..=LARGEST_INTEGER)
                .map_err(|error| error.on("arguments"));
        }
        if let Some(stated) = self.stated_number(index, scalar)
            && stated.is_finite()
        {
            return Ok(stated);
        }
        if scalar.is_float() {
            return Ok(USUAL_FLOAT);
        }
        if let Some(guess) = self.guess()
            && self.form.stated.is_none()
            && let Some(number) = guess.sizes.number(index)
        {
            return Ok(number.into());
        }
        // An integer is most likely the length of the arrays. In two dimensions it is a side.
        let length = if self.threads_along(1) == 1 {
            self.form.elements.map_or(self.vector_length(), u64::from)
        } else {
            self.threads_along(0)
        };
        Ok(length as f64)
    }

    fn fill(&self, index: usize) -> Result<&'static Fill, Diagnostic> {
        let name = match self.form.arguments.get(index) {
            Some(given) => given.as_str(),
            None if self.is_output(index) => "zeros",
            // Small values are safe to use as indices, and as exponents.
            None if self.form.stated.is_none() && self.has_indices_or_matrices() => "digits",
            None => "index",
        };
        let known = FILLS.iter().find(|fill| fill.name == name);
        known.ok_or_else(|| not_among(name, FILLS.iter().map(|fill| fill.name)).on("arguments"))
    }

    fn has_indices_or_matrices(&self) -> bool {
        self.guess().is_some_and(|guess| !guess.sizes.is_plain())
    }

    /// Of several arrays, the last that can be written is most likely the result, unless a name
    /// tells.
    fn is_output(&self, index: usize) -> bool {
        let parameters = &self.kernel.parameters;
        let is_named_so = |parameter: &Parameter| {
            parameter.name.starts_with("out") && matches!(parameter.shape, Shape::Pointer(_))
        };
        if self.form.stated.is_none()
            && self.has_indices_or_matrices()
            && parameters.iter().any(is_named_so)
        {
            return is_named_so(&parameters[index]);
        }
        let arrays = parameters
            .iter()
            .filter(|parameter| matches!(parameter.shape, Shape::Pointer(_)));
        let last_writable = parameters.iter().rposition(|parameter| {
            parameter.spelled.ends_with('*') && !parameter.spelled.starts_with("const")
        });
        arrays.count() > 1 && last_writable == Some(index)
    }

    /// The third figure between the chevrons, if there is to be one.
    fn dynamic_shared(&self, program: &Program) -> Option<u64> {
        if let Some(bytes) = self.form.shared {
            return Some(bytes.into());
        }
        let block = self.form.block();
        let is_used = program
            .globals
            .iter()
            .any(|global| global.space == Space::DynamicShared);
        // The bytes that the program states are for the block that it states.
        if let Some(stated) = &self.form.stated
            && stated.shape.block == block
            && (is_used || stated.shape.shared > 0)
        {
            return Some(stated.shape.shared);
        }
        if !is_used {
            return None;
        }
        let sizes = block.into_iter().map(u64::from);
        let threads = sizes.fold(1, u64::saturating_mul);
        Some(match self.guess() {
            Some(guess) => threads
                .max(guess.sizes.side.into())
                .saturating_mul(TILE_BYTES_PER_THREAD),
            None => threads.saturating_mul(SHARED_BYTES_PER_THREAD),
        })
    }
}

fn dim3(sizes: [u32; 3]) -> String {
    match sizes {
        [x, 1, 1] => x.to_string(),
        [x, y, 1] => format!("dim3({x}, {y})"),
        [x, y, z] => format!("dim3({x}, {y}, {z})"),
    }
}

/// A whole number with too many digits for C's integers is written as a float.
fn literal(value: f64) -> String {
    if value.abs() > LARGEST_INTEGER {
        format!("{value:e}")
    } else {
        number::exact(value)
    }
}
