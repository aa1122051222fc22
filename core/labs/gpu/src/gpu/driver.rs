//! Writes a `main` for a kernel that came without one.

use super::launch_form::Form;
use lockstep_cuda::Passed;
use lockstep_lab::fields::not_among;
use lockstep_lab::joined;
use lockstep_labs_c::values;
use lockstep_typed as typed;

use lockstep_cc::ir::{Function, Parameter, Program, Scalar, Shape, Side};
use lockstep_protocol::{Diagnostic, msg};

const PRINTED: u32 = 8;
pub const MOST_ELEMENTS: u32 = 1 << 26;

/// What an array may start with, and element `i_` of that.
const FILLS: [(&str, &str); 4] = [
    ("index", "i_"),
    ("zeros", "0"),
    ("ones", "1"),
    ("random", "rand() % 100"),
];

fn spelled(scalar: Scalar) -> (&'static str, &'static str) {
    let name = [
        "signed char",
        "unsigned char",
        "short",
        "unsigned short",
        "int",
        "unsigned",
        "float",
        "long",
        "unsigned long",
        "double",
    ];
    (
        name[scalar as usize],
        ["%d", "%d", "%d", "%d", "%d", "%u", "%g", "%ld", "%lu", "%g"][scalar as usize],
    )
}

impl Form {
    fn kernel<'a>(&self, program: &'a Program) -> Result<&'a Function, Diagnostic> {
        let kernels = || {
            program
                .functions
                .iter()
                .filter(|function| function.side == Side::Kernel)
        };
        let exact = kernels().find(|kernel| kernel.qualified_name() == self.kernel);
        match exact.or_else(|| kernels().find(|kernel| self.allows(kernel))) {
            Some(kernel) => Ok(kernel),
            None if kernels().next().is_none() => {
                Err(Diagnostic::error("compile", msg!("gpu.error.no-main")).on("program"))
            }
            None => {
                let names: Vec<String> = kernels().map(Function::qualified_name).collect();
                Err(not_among(&self.kernel, names.iter().map(String::as_str)).on("kernel"))
            }
        }
    }

    pub fn main_for(&self, program: &Program) -> Result<String, Diagnostic> {
        let kernel = self.kernel(program)?;
        if self.arguments.len() > kernel.parameters.len() {
            let problem = msg!(
                "cc.argument-count",
                name = &*kernel.name,
                wanted = kernel.parameters.len(),
                given = self.arguments.len()
            );
            return Err(Diagnostic::error("bad-value", problem).on("arguments"));
        }
        let (grid, block) = (self.grid(), self.block());
        let extent = |axis: usize| u64::from(grid[axis]) * u64::from(block[axis]);
        let threads = (0..3).map(extent).fold(1, u64::saturating_mul);
        let elements = self
            .elements
            .map_or(threads.max(self.stated_length(kernel)), u64::from)
            .min(1 << 30);
        // With one thread an element, an integer is most likely the length. In two dimensions it is a side.
        let length = if extent(1) == 1 { elements } else { extent(0) };
        let (mut before, mut passed, mut after) = (String::new(), Vec::new(), String::new());
        // The types of the parameters may be declared beside the kernel.
        for depth in 1..=kernel.namespaces.len() {
            before += &format!(
                "  using namespace {};\n",
                kernel.namespaces[..depth].join("::")
            );
        }
        let output = kernel.parameters.iter().rposition(|parameter| {
            parameter.spelled.ends_with('*') && !parameter.spelled.starts_with("const")
        });
        for (index, parameter) in kernel.parameters.iter().enumerate() {
            let given = self.arguments.get(index).map(String::as_str);
            passed.push(match parameter.shape {
                Shape::Scalar(scalar) => {
                    let usual = if scalar.is_float() {
                        2.0
                    } else {
                        length as f64
                    };
                    let stated = self
                        .passed(index)
                        .map(|passed| values::as_number(scalar, passed.bits));
                    let value = given.map_or(
                        Ok(stated.filter(|value| value.is_finite()).unwrap_or(usual)),
                        |text| lockstep_lab::fields::real(text, -1e18..=1e18),
                    );
                    literal(value.map_err(|fault| fault.on("arguments"))?)
                }
                Shape::Pointer(Some(scalar)) => {
                    let inputs = kernel
                        .parameters
                        .iter()
                        .filter(|other| matches!(other.shape, Shape::Pointer(_)))
                        .count()
                        > 1;
                    let fill = given.unwrap_or(if output == Some(index) && inputs {
                        "zeros"
                    } else {
                        "index"
                    });
                    let known = FILLS.iter().find(|(name, _)| *name == fill);
                    let (_, value) = known.ok_or_else(|| {
                        not_among(fill, FILLS.iter().map(|(name, _)| *name)).on("arguments")
                    })?;
                    let name = if parameter.name.is_empty() {
                        format!("array{index}")
                    } else {
                        parameter.name.to_string()
                    };
                    array(
                        parameter,
                        &name,
                        scalar,
                        (elements, value),
                        &mut before,
                        &mut after,
                    );
                    name
                }
                _ => {
                    let problem = msg!(
                        "gpu.error.needs-main",
                        name = &*parameter.name,
                        kind = parameter.spelled.as_str()
                    );
                    return Err(Diagnostic::error("unsupported", problem)
                        .on("program")
                        .at(kernel.pos.line as usize, kernel.pos.column.into()));
                }
            });
        }
        let dynamic = program
            .globals
            .iter()
            .any(|global| global.space == lockstep_cc::ir::Space::DynamicShared);
        let usual = dynamic.then(|| {
            block
                .iter()
                .fold(8, |bytes: u64, &size| bytes.saturating_mul(size.into()))
        });
        // The bytes that the program states are for the block that it states.
        let stated = self
            .stated
            .as_ref()
            .filter(|stated| stated.shape.block == block && (dynamic || stated.shape.shared > 0));
        let shared = self
            .shared
            .map(u64::from)
            .or(stated.map(|stated| stated.shape.shared))
            .or(usual);
        let chevrons = joined(
            [dim3(grid), dim3(block)]
                .into_iter()
                .chain(shared.map(|bytes| bytes.to_string())),
            ", ",
        );
        let hidden = if passed.iter().any(|name| *name == *kernel.name) {
            "::"
        } else {
            ""
        };
        let launch = format!(
            "  {hidden}{}<<<{chevrons}>>>({});\n  cudaDeviceSynchronize();\n",
            kernel.qualified_name(),
            passed.join(", ")
        );
        Ok(["int main() {\n", &before, &launch, &after, "}\n"].concat())
    }

    fn passed(&self, index: usize) -> Option<Passed> {
        *self.stated.as_ref()?.arguments.get(index)?
    }

    /// The most elements that the program's own launch suggests: by an array that it allocates, or a count that it passes.
    fn stated_length(&self, kernel: &Function) -> u64 {
        let mut longest = 0;
        for (index, parameter) in kernel.parameters.iter().enumerate() {
            let given = self
                .arguments
                .get(index)
                .and_then(|text| typed::number(text))
                .filter(|_| self.stated.is_some());
            let length = match (&parameter.shape, self.passed(index)) {
                (Shape::Scalar(scalar), _) if scalar.is_float() => None,
                (Shape::Scalar(scalar), passed) => {
                    given.or(passed.map(|passed| values::as_number(*scalar, passed.bits)))
                }
                (Shape::Pointer(Some(scalar)), Some(passed)) => {
                    passed.bytes.map(|bytes| (bytes / scalar.size()).into())
                }
                _ => None,
            };
            if let Some(length) = length.filter(|&length| length <= MOST_ELEMENTS.into()) {
                longest = longest.max(length as u64);
            }
        }
        longest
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
    if value.abs() > 1e18 {
        format!("{value:e}")
    } else {
        lockstep_protocol::number::exact(value)
    }
}

/// Adds the lines that make an array, and those that print its start.
fn array(
    parameter: &Parameter,
    name: &str,
    scalar: Scalar,
    (count, value): (u64, &str),
    before: &mut String,
    after: &mut String,
) {
    let (element, (number, format)) = (
        parameter
            .spelled
            .trim_start_matches("const ")
            .trim_end_matches('*'),
        spelled(scalar),
    );
    let (numbers, total) = match element == number {
        true => (name.to_owned(), count.to_string()),
        false => (
            format!("(({number} *){name})"),
            format!("{count} * sizeof *{name} / sizeof({number})"),
        ),
    };
    let declaration = element.split_once('[').map_or_else(
        || format!("{element} *{name}"),
        |(base, rest)| format!("{base} (*{name})[{rest}"),
    );
    *before +=
        &format!("  {declaration};\n  cudaMallocManaged(&{name}, {count} * sizeof *{name});\n");
    *before += &format!("  for (int i_ = 0; i_ < {total}; i_++) {numbers}[i_] = {value};\n");
    let (shown, more) = (
        count.min(PRINTED.into()),
        if count > PRINTED.into() { " ..." } else { "" },
    );
    *after += &format!(
        "  printf(\"{name}:\");\n  for (int i_ = 0; i_ < {shown}; i_++) printf(\" {format}\", {numbers}[i_]);\n"
    );
    *after += &format!("  printf(\"{more}\\n\");\n");
}
