//! The headers that a CUDA program may include besides the standard ones.

use lockstep_cc::{Header, file_name};

/// The libraries that we lack, by how their headers' paths start. Including one does no harm, and
/// the compiler refuses what the program uses of it.
const LACKING: &str = "cublas curand cufft cusparse cusolver cudnn nccl.h nvml.h cuComplex.h \
    cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_pipeline cuda_occupancy.h cooperative_groups mma.h \
    thrust/ cub/ cuda/ torch/ ATen/ c10/ THC/ pybind11/ Python.h nvtx3/nvtx3.hpp";
/// These declare nothing that is not in the runtime. Judges' `solve.h` only declares `solve`.
const EMPTY: &str = "solve.h driver_functions.h builtin_types.h device_types.h host_defines.h \
    common_functions.h channel_descriptor.h texture_types.h texture_fetch_functions.h \
    cuda_texture_types.h sm_30_intrinsics.h sm_35_intrinsics.h sm_60_atomic_functions.h";

const HELPER_CUDA: Header = Header {
    macros: include_str!("../library/samples/helper_cuda-macros.h"),
    source: include_str!("../library/samples/helper_cuda.h"),
};
const BOOK: Header = Header {
    macros: include_str!("../library/samples/book-macros.h"),
    source: include_str!("../library/samples/book.h"),
};
const HELPER_STRING: Header = Header {
    macros: "#include <string>\n#ifndef EXIT_WAIVED\n#define EXIT_WAIVED 2\n#endif",
    source: include_str!("../library/samples/helper_string.h"),
};
const HELPER_FUNCTIONS: Header = Header {
    macros: "#include <iostream>\n#include <vector>\n#include <helper_string.h>\n\
        #include <helper_timer.h>\n#include <helper_image.h>",
    source: "",
};

pub fn find(path: &str) -> Option<Header> {
    let name = file_name(path);
    // A header is read once for each spelling of its path, so other spellings lead to the usual one.
    let usual = |include| Header {
        macros: include,
        source: "",
    };
    macro_rules! by_name {
        ($($name:literal => $header:expr,)*) => {
            match name {
                $($name if path == $name => return Some($header),
                $name => return Some(usual(concat!("#include <", $name, ">"))),)*
                _ => {}
            }
        };
    }
    by_name! {
        "book.h" => BOOK,
        "helper_cuda.h" => HELPER_CUDA,
        "helper_functions.h" => HELPER_FUNCTIONS,
        "helper_string.h" => HELPER_STRING,
        "helper_timer.h" => Header::of(include_str!("../library/samples/helper_timer.h")),
        "helper_image.h" => Header::of(include_str!("../library/samples/helper_image.h")),
        "helper_math.h" => Header::of(include_str!("../library/samples/helper_math.h")),
        "nvToolsExt.h" => Header::of(include_str!("../library/nvtx.h")),
    }
    let is_lacking = LACKING.split(' ').any(|start| path.starts_with(start));
    let is_empty = EMPTY.split(' ').any(|known| known == name);
    (is_lacking || is_empty).then(Header::default)
}
