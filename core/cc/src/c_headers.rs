//! The C library's source: the part that every program gets, and the headers that add to it.

use crate::library::{Header, among};

/// In the order in which they depend on each other.
pub const PRELUDE: &str = concat!(
    include_str!("../library/c/types.h"),
    include_str!("../library/c/memory.h"),
    include_str!("../library/c/string.h"),
    include_str!("../library/c/stdio.h"),
    include_str!("../library/c/varargs.h"),
    include_str!("../library/c/errors.h"),
    include_str!("../library/c/stdlib.h"),
    include_str!("../library/c/process.h"),
    include_str!("../library/c/clocks.h"),
);

/// We lack what is in these, which does no harm until it is used.
const LACKING: &str = "sys/socket.h netinet/in.h arpa/inet.h netdb.h poll.h sys/select.h \
    sys/ioctl.h sys/syscall.h syscall.h sys/ipc.h sys/shm.h sys/sem.h sys/msg.h sys/utsname.h \
    sys/cdefs.h termios.h setjmp.h execinfo.h";

/// What stands above this line in a header is for the program's preprocessor too.
const DECLARATIONS: &str = "// Declarations.";

/// Finds a header such as `<time.h>`, which C++ also calls `<ctime>`.
pub fn header(path: &str) -> Option<Header> {
    let text = match path {
        "cassert" => "#include <assert.h>",
        "cerrno" => "#include <errno.h>",
        "cfloat" => "#include <float.h>",
        "cinttypes" => "#include <inttypes.h>",
        "climits" => "#include <limits.h>",
        "clocale" => "#include <locale.h>",
        "csignal" => "#include <signal.h>",
        "cstdarg" => "#include <stdarg.h>",
        "cstdint" => "#include <stdint.h>",
        "cstdio" => "#include <stdio.h>",
        "cstring" => "#include <string.h>",
        "ctime" => "#include <time.h>",
        "strings.h" | "memory.h" => "#include <string.h>",
        "sys/errno.h" => "#include <errno.h>",
        "sys/fcntl.h" | "sys/file.h" => "#include <fcntl.h>",
        "sys/dir.h" => "#include <dirent.h>",
        "sys/times.h" | "sys/sysinfo.h" => "#include <sys/resource.h>",
        "alloca.h" | "sys/wait.h" | "features.h" => "",
        "assert.h" => include_str!("../library/c/assert.h"),
        "complex.h" => include_str!("../library/c/complex.h"),
        "dirent.h" => include_str!("../library/c/dirent.h"),
        "err.h" => include_str!("../library/c/err.h"),
        "errno.h" => include_str!("../library/c/errno.h"),
        "fcntl.h" => include_str!("../library/c/fcntl.h"),
        "float.h" => include_str!("../library/c/float.h"),
        "getopt.h" => include_str!("../library/c/getopt-macros.h"),
        "__getopt.h" => include_str!("../library/c/getopt.h"),
        "inttypes.h" => include_str!("../library/c/inttypes.h"),
        "libgen.h" => include_str!("../library/c/libgen.h"),
        "iso646.h" => "",
        "stdnoreturn.h" => "#define noreturn _Noreturn",
        "limits.h" => include_str!("../library/c/limits.h"),
        "locale.h" => include_str!("../library/c/locale.h"),
        "signal.h" => include_str!("../library/c/signal.h"),
        "sysexits.h" => include_str!("../library/c/sysexits.h"),
        "stdalign.h" => include_str!("../library/c/stdalign.h"),
        "stdarg.h" => include_str!("../library/c/stdarg.h"),
        "stdbool.h" => include_str!("../library/c/stdbool.h"),
        "stdint.h" => include_str!("../library/c/stdint.h"),
        "stdio.h" => include_str!("../library/c/more-stdio.h"),
        "cstdlib" => include_str!("../library/c/more-stdlib.h"),
        "stdlib.h" => "#include <cstdlib>\n// Declarations.\nusing std::abs;",
        "cmath" => concat!(
            include_str!("../library/math/cmath-macros.h"),
            include_str!("../library/math/extended.h"),
            include_str!("../library/math/extended-series.h"),
            include_str!("../library/math/cmath.h")
        ),
        "math.h" => include_str!("../library/math/global.h"),
        "string.h" => include_str!("../library/c/more-string.h"),
        "time.h" => include_str!("../library/c/calendar.h"),
        "unistd.h" => include_str!("../library/c/unistd.h"),
        "sys/mman.h" => include_str!("../library/c/mman.h"),
        "sys/param.h" => include_str!("../library/c/param.h"),
        "sys/resource.h" => include_str!("../library/c/resources.h"),
        "sys/stat.h" => include_str!("../library/c/stat.h"),
        "sys/time.h" => include_str!("../library/c/sys-time.h"),
        "sys/timeb.h" => include_str!("../library/c/timeb.h"),
        "sys/unistd.h" => "#include <unistd.h>",
        "sys/signal.h" => "#include <signal.h>",
        // An editor adds glibc's inner headers by itself, for types that every program has here.
        _ if path.starts_with("bits/types") || among(LACKING, path) => "",
        _ => return None,
    };
    let (macros, source) = text.split_once(DECLARATIONS).unwrap_or((text, ""));
    Some(Header { macros, source })
}
