//! Turns a file that the user opens into text, or unpacks it. The tables for this are large, so it is a module of
//! its own, which is loaded only when a file is opened.

mod archive;
mod text;
mod workbook;
