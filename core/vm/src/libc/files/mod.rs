//! Files, in the layers that Linux and glibc have.
//!
//! ```text
//! fopen, fread, …  (stdio_calls) ─▶ Stream, with its buffers
//!                                      │
//! open, read, …    (posix_calls) ─▶ Kernel, with the process's descriptors
//!                                      │
//!                                   Folder, which every process of the run shares ─▶ Contents
//! ```
//!
//! Streams and descriptors are kept outside the program's memory. So each call is atomic, as
//! glibc's locks make it, and threads that share a `FILE` have no data race.

mod contents;
mod folder;
mod kernel;
mod paths;
mod posix_calls;
mod stdio_calls;
mod stream;

pub use contents::Contents;
pub use folder::{Folder, MAX_FILE_BYTES, MAX_FILES, MissingFile};
pub(super) use kernel::Descriptors;
pub(super) use stream::{STDIN, STDOUT, Streams};
