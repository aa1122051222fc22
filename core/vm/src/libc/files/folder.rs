//! The folder in memory: the files that the user gave, and those that the program makes.
//!
//! As on Linux, a name leads to an inode, which lives on while it is open. A subfolder exists if it
//! was made, or if a file is in it; writing a file needs no `mkdir` first, since the folders on the
//! user's computer are not known here.

use super::Contents;
use super::paths::{Likeness, best_match, normalised, within};
use crate::fault::{Fault, Limit, Outcome};
use crate::libc::errno::{Attempt, Errno};
use lockstep_cc::Pos;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The limit on all the files together.
pub const MAX_FILE_BYTES: usize = 128 << 20;
/// Subfolders count too.
pub const MAX_FILES: usize = 4096;
const MAX_MISSING: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct InodeId(pub u32);

#[derive(Clone, Default)]
struct Inode {
    contents: Contents,
    /// Its name, if it still has one, and the descriptors that are open on it.
    references: u32,
    is_given: bool,
    is_written: bool,
}

/// A file that the program tried to read, and that is not there.
#[derive(Clone)]
pub struct MissingFile {
    pub path: String,
    pub pos: Pos,
}

#[derive(Clone, Default)]
struct Tree {
    /// A subfolder that was made has no inode.
    names: BTreeMap<Rc<str>, Option<InodeId>>,
    inodes: BTreeMap<InodeId, Rc<Inode>>,
    inodes_made: u32,
    bytes: usize,
    missing: Vec<MissingFile>,
}

/// A clone is cheap, and shares every block until one of the two writes it.
#[derive(Clone, Default)]
pub struct Folder {
    tree: Rc<Tree>,
    /// The census of the memory's pages, which written blocks join.
    pub(in crate::libc) census: Option<Rc<()>>,
}

/// What labs use.
impl Folder {
    /// Adds one of the user's files.
    pub fn give(&mut self, name: &str, bytes: &[u8]) {
        let mut inode = Inode {
            references: 1,
            is_given: true,
            ..Inode::default()
        };
        inode.contents.write(0, bytes, None);
        let id = self.add(inode);
        self.tree_mut().bytes += bytes.len();
        self.set_name(&normalised(name), id);
    }

    /// The files that the program has made or changed so far, in the order of their names.
    pub fn written(&self) -> impl Iterator<Item = (&str, &Contents)> {
        let written = self.files().filter(|(_, inode)| inode.is_written);
        written.map(|(name, inode)| (name, &inode.contents))
    }

    /// The user's files that the program has left as they were.
    pub fn unchanged(&self) -> impl Iterator<Item = (&str, &Contents)> {
        let unchanged = self.files().filter(|(_, inode)| !inode.is_written);
        unchanged.map(|(name, inode)| (name, &inode.contents))
    }

    pub fn missing(&self) -> &[MissingFile] {
        &self.tree.missing
    }
}

/// Inodes.
impl Folder {
    fn tree_mut(&mut self) -> &mut Tree {
        Rc::make_mut(&mut self.tree)
    }

    fn inode_mut(&mut self, id: InodeId) -> &mut Inode {
        Rc::make_mut(self.tree_mut().inodes.entry(id).or_default())
    }

    fn add(&mut self, inode: Inode) -> InodeId {
        let tree = self.tree_mut();
        tree.inodes_made += 1;
        let id = InodeId(tree.inodes_made);
        tree.inodes.insert(id, Rc::new(inode));
        id
    }

    fn check_room_for_name(&self) -> Outcome {
        if self.tree.names.len().max(self.tree.inodes.len()) >= MAX_FILES {
            return Err(Fault::Limit(Limit::Files).into());
        }
        Ok(())
    }

    /// Makes an empty file. A temporary one has no name.
    pub(super) fn create(&mut self, name: Option<&str>) -> Outcome<InodeId> {
        self.check_room_for_name()?;
        let id = self.add(Inode {
            references: name.is_some().into(),
            is_written: true,
            ..Inode::default()
        });
        if let Some(name) = name {
            self.set_name(name, id);
        }
        Ok(id)
    }

    pub(super) fn retain(&mut self, id: InodeId) {
        self.inode_mut(id).references += 1;
    }

    pub(super) fn release(&mut self, id: InodeId) {
        let inode = self.inode_mut(id);
        inode.references -= 1;
        if inode.references == 0 {
            let length = inode.contents.len();
            self.tree_mut().bytes -= length;
            self.tree_mut().inodes.remove(&id);
        }
    }

    pub(super) fn contents(&self, id: InodeId) -> &Contents {
        &self.tree.inodes[&id].contents
    }

    pub(super) fn resize(&mut self, id: InodeId, length: u64) -> Outcome {
        let others = self.tree.bytes - self.contents(id).len();
        if length.saturating_add(others as u64) > MAX_FILE_BYTES as u64 {
            return Err(Fault::Limit(Limit::Files).into());
        }
        self.tree_mut().bytes = others + length as usize;
        let inode = self.inode_mut(id);
        inode.contents.resize(length as usize);
        inode.is_written = true;
        Ok(())
    }

    pub(super) fn write(&mut self, id: InodeId, at: u64, bytes: &[u8]) -> Outcome {
        let end = at.saturating_add(bytes.len() as u64);
        self.resize(id, end.max(self.contents(id).len() as u64))?;
        let census = self.census.clone();
        let contents = &mut self.inode_mut(id).contents;
        contents.write(at as usize, bytes, census.as_ref());
        Ok(())
    }
}

/// Names. Every path here has been normalised.
impl Folder {
    fn files(&self) -> impl Iterator<Item = (&str, &Inode)> {
        let Tree { names, inodes, .. } = &*self.tree;
        let named = names.iter();
        named.filter_map(|(name, id)| Some((&**name, &*inodes[id.as_ref()?])))
    }

    fn given_names(&self) -> impl Iterator<Item = &str> {
        let given = self.files().filter(|(_, inode)| inode.is_given);
        given.map(|(name, _)| name)
    }

    fn set_name(&mut self, name: &str, id: InodeId) {
        if let Some(Some(replaced)) = self.tree_mut().names.insert(name.into(), Some(id)) {
            self.release(replaced);
        }
    }

    /// Only a file that the user gave may be found by a path other than its own.
    fn entry(&self, path: &str, likeness: Likeness) -> Option<(Rc<str>, InodeId)> {
        let names = &self.tree.names;
        let (name, id) = match names.get_key_value(path) {
            Some(exact) => exact,
            None => names.get_key_value(best_match(path, &mut self.given_names(), likeness)?)?,
        };
        Some((name.clone(), (*id)?))
    }

    pub(super) fn find(&self, path: &str, likeness: Likeness) -> Option<InodeId> {
        self.entry(path, likeness).map(|(_, id)| id)
    }

    pub(super) fn is_directory(&self, path: &str) -> bool {
        let is_always_there = matches!(path, "" | ".." | "/" | "/tmp");
        is_always_there || self.tree.names.get(path) == Some(&None) || self.has_children(path)
    }

    fn has_children(&self, path: &str) -> bool {
        let mut names = self.tree.names.keys();
        names.any(|name| within(path, name).is_some())
    }

    /// Returns the subfolder that a path means: itself, or the best match among the user's.
    pub(super) fn find_directory(&self, path: &str) -> Option<String> {
        if self.is_directory(path) {
            return Some(path.to_owned());
        }
        let mut given = BTreeSet::new();
        for name in self.given_names() {
            given.extend(name.match_indices('/').map(|(slash, _)| &name[..slash]));
        }
        best_match(path, &mut given.into_iter(), Likeness::SameEnd).map(str::to_owned)
    }

    /// The names directly in a subfolder, in order, each with whether it is a subfolder too.
    pub(super) fn list(&self, directory: &str) -> Vec<(&str, bool)> {
        let mut entries = vec![(".", true), ("..", true)];
        for (name, id) in &self.tree.names {
            let Some(rest) = within(directory, name) else {
                continue;
            };
            let entry = match rest.split_once('/') {
                Some((subfolder, _)) => (subfolder, true),
                None => (rest, id.is_none()),
            };
            if !entry.1 || !entries.contains(&entry) {
                entries.push(entry);
            }
        }
        entries
    }

    pub(super) fn make_directory(&mut self, path: &str) -> Attempt {
        if self.tree.names.contains_key(path) || self.is_directory(path) {
            return Err(Errno::Exists.into());
        }
        self.check_room_for_name()?;
        self.tree_mut().names.insert(path.into(), None);
        Ok(())
    }

    pub(super) fn remove_directory(&mut self, path: &str) -> Attempt {
        if self.has_children(path) {
            return Err(Errno::NotEmpty.into());
        }
        match self.tree.names.get(path) {
            None => return Err(Errno::NoEntry.into()),
            Some(Some(_)) => return Err(Errno::NotDirectory.into()),
            Some(None) => self.tree_mut().names.remove(path),
        };
        Ok(())
    }

    /// Takes a file's name away, and leaves the caller with that name's reference.
    fn take_name(&mut self, path: &str) -> Attempt<InodeId> {
        if self.is_directory(path) {
            return Err(Errno::IsDirectory.into());
        }
        let (name, id) = self.entry(path, Likeness::SameEnd).ok_or(Errno::NoEntry)?;
        self.tree_mut().names.remove(&name);
        Ok(id)
    }

    pub(super) fn unlink(&mut self, path: &str) -> Attempt {
        let id = self.take_name(path)?;
        self.release(id);
        Ok(())
    }

    pub(super) fn rename(&mut self, from: &str, to: &str) -> Attempt {
        if self.is_directory(from) {
            return Err(Fault::Unsupported("rename(directory)".into()).into());
        }
        if self.is_directory(to) {
            return Err(Errno::IsDirectory.into());
        }
        let id = self.take_name(from)?;
        let inode = self.inode_mut(id);
        inode.is_given = false;
        inode.is_written = true;
        self.set_name(to, id);
        Ok(())
    }

    /// Notes a file that was not found, once for each line.
    pub(super) fn note_missing(&mut self, path: &str, pos: Pos) {
        let known = &self.tree.missing;
        if known.len() < MAX_MISSING && !known.iter().any(|file| file.pos.shares_line(pos)) {
            let path = path.to_owned();
            self.tree_mut().missing.push(MissingFile { path, pos });
        }
    }
}
