//! The lines of C that make an array for a kernel, fill it and print it.

use lockstep_cc::ir::{Parameter, Scalar};

/// How many elements of each array are printed.
const PRINTED: u64 = 8;

/// What an array may start with.
pub struct Fill {
    pub name: &'static str,
    /// The value of element `i_`, in C.
    expression: &'static str,
}

pub static FILLS: [Fill; 5] = [
    Fill {
        name: "index",
        expression: "i_",
    },
    Fill {
        name: "zeros",
        expression: "0",
    },
    Fill {
        name: "ones",
        expression: "1",
    },
    Fill {
        name: "digits",
        expression: "i_ % 10",
    },
    Fill {
        name: "random",
        expression: "rand() % 100",
    },
];

/// An array that is made for one of the kernel's parameters.
pub struct Array<'a> {
    pub name: String,
    /// The type of an element, as the source spells it.
    element: &'a str,
    /// The kind of number that an element is, or is made of.
    scalar: Scalar,
    length: u64,
}

impl<'a> Array<'a> {
    pub fn new(index: usize, parameter: &'a Parameter, scalar: Scalar, length: u64) -> Self {
        let name = if parameter.name.is_empty() {
            format!("array{index}")
        } else {
            parameter.name.to_string()
        };
        let element = parameter
            .spelled
            .trim_start_matches("const ")
            .trim_end_matches('*');
        Self {
            name,
            element,
            scalar,
            length,
        }
    }

    /// Whether an element is one plain number, and not a row or a struct such as `float4`.
    fn is_plain(&self) -> bool {
        self.element == type_name(self.scalar)
    }

    /// The array as a pointer to plain numbers.
    fn numbers(&self) -> String {
        if self.is_plain() {
            self.name.clone()
        } else {
            format!("(({} *){})", type_name(self.scalar), self.name)
        }
    }

    /// The lines that allocate and fill it.
    pub fn setup(&self, fill: &Fill) -> String {
        let Self {
            name,
            element,
            length,
            ..
        } = self;
        let declaration = match element.split_once('[') {
            Some((base, rest)) => format!("{base} (*{name})[{rest}"),
            None => format!("{element} *{name}"),
        };
        let total = if self.is_plain() {
            length.to_string()
        } else {
            format!(
                "{length} * sizeof *{name} / sizeof({})",
                type_name(self.scalar)
            )
        };
        let numbers = self.numbers();
        let value = fill.expression;
        [
            format!("  {declaration};\n"),
            format!("  cudaMallocManaged(&{name}, {length} * sizeof *{name});\n"),
            format!("  for (int i_ = 0; i_ < {total}; i_++) {numbers}[i_] = {value};\n"),
        ]
        .concat()
    }

    /// The lines that print its start.
    pub fn printing(&self) -> String {
        let shown = self.length.min(PRINTED);
        let more = if self.length > PRINTED { " ..." } else { "" };
        let format = printf_format(self.scalar);
        let numbers = self.numbers();
        [
            format!("  printf(\"{}:\");\n", self.name),
            format!(
                "  for (int i_ = 0; i_ < {shown}; i_++) printf(\" {format}\", {numbers}[i_]);\n"
            ),
            format!("  printf(\"{more}\\n\");\n"),
        ]
        .concat()
    }
}

fn type_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::I8 => "signed char",
        Scalar::U8 => "unsigned char",
        Scalar::I16 => "short",
        Scalar::U16 => "unsigned short",
        Scalar::I32 => "int",
        Scalar::U32 => "unsigned",
        Scalar::F32 => "float",
        Scalar::I64 => "long",
        Scalar::U64 => "unsigned long",
        Scalar::F64 => "double",
    }
}

fn printf_format(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16 | Scalar::I32 => "%d",
        Scalar::U32 => "%u",
        Scalar::I64 => "%ld",
        Scalar::U64 => "%lu",
        Scalar::F32 | Scalar::F64 => "%g",
    }
}
