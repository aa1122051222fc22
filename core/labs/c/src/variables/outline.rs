//! The rows of the panel: the variables in view, and the parts of those that are unfolded.
//!
//! Only what is unfolded is read. A long array unfolds into ranges, and those into shorter ones, so
//! a step costs the same whatever the size of the data.

use super::datum::{Datum, Elements, Parts};
use super::places::{Place, RegisterVariable};
use super::{Call, Scene, Touched};
use lockstep_cc::ir::debug::{DeclaredGlobal, Layout, TypeId};
use lockstep_protocol::outline::{Entry, Row};
use lockstep_protocol::{Action, Msg, msg};
use lockstep_vm::inspect::{Local, Whereabouts};
use std::ops::Range;

/// An array unfolds into at most so many elements or ranges.
const FAN_OUT: u32 = 100;
/// Drawing more than this would make a step slow.
const MOST_ENTRIES: usize = 1500;
/// So many whole pages may be compared with those of the step before.
const PAGES_COMPARED: u32 = 512;
/// The way to a part is cut at its front, once it has more characters than this.
const LONGEST_PATH: usize = 48;

pub struct Outline {
    pub rows: Vec<Row>,
    pub is_cut_short: bool,
}

/// An entry that is yet to be read.
struct Node {
    key: u64,
    name: Msg,
    /// The expression that stands for it, such as `list->next`.
    path: String,
    content: Content,
}

enum Content {
    Value(Datum),
    Register {
        datum: Datum,
        variable: RegisterVariable,
        changed: bool,
    },
    Range(Elements, Range<u32>),
    Group {
        members: Vec<Node>,
        starts_open: bool,
    },
}

/// A key is a hash of the way to its entry, so it is the same at every step and in every thread.
fn key(parent: u64, name: &str) -> u64 {
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let bytes = name.bytes().chain([0xff]);
    // Without this round, a small parent and a first letter could cancel out, as 1 ^ a and 2 ^ b do.
    let start = parent.wrapping_mul(FNV_PRIME);
    bytes.fold(start, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
    })
}

impl Node {
    fn named(parent: u64, name: &str, content: Content) -> Self {
        Self {
            key: key(parent, name),
            name: Msg::plain(name),
            path: name.to_owned(),
            content,
        }
    }

    fn group(key: u64, name: Msg, members: Vec<Node>, starts_open: bool) -> Option<Self> {
        if members.is_empty() {
            return None;
        }
        Some(Self {
            key,
            name,
            path: String::new(),
            content: Content::Group {
                members,
                starts_open,
            },
        })
    }
}

struct Builder<'a> {
    scene: &'a Scene<'a>,
    /// The same subject, one step earlier.
    before: Option<&'a Scene<'a>>,
    unfolded: &'a [u64],
    pages_left: u32,
}

/// `unfolded` has the keys of the entries that the user has opened, or closed if they start open.
pub fn of<'a>(
    scene: &'a Scene<'a>,
    before: Option<&'a Scene<'a>>,
    touched: &[Touched],
    unfolded: &'a [u64],
) -> Outline {
    let mut builder = Builder {
        scene,
        before,
        unfolded,
        pages_left: PAGES_COMPARED,
    };
    // A list may be unfolded to any depth, so the nodes wait on a stack of our own.
    let roots = builder.roots(touched).into_iter().rev();
    let mut waiting: Vec<(Node, u32)> = roots.map(|node| (node, 0)).collect();
    let mut rows: Vec<Row> = Vec::new();
    for _ in 0..MOST_ENTRIES {
        let Some((node, depth)) = waiting.pop() else {
            break;
        };
        let (entry, parts) = builder.read(node);
        waiting.extend(parts.into_iter().rev().map(|part| (part, depth + 1)));
        match rows.last_mut() {
            Some(row) if row.depth == depth => row.entries.push(entry),
            _ => rows.push(Row {
                depth,
                entries: vec![entry],
            }),
        }
    }
    Outline {
        rows,
        is_cut_short: !waiting.is_empty(),
    }
}

/// The entries at the top.
impl Builder<'_> {
    fn roots(&self, touched: &[Touched]) -> Vec<Node> {
        let Scene { reader, calls, .. } = self.scene;
        let (own, outer) = calls.split_at(usize::from(self.scene.is_in_call));
        let mut roots = Vec::new();
        if let Some(call) = own.first() {
            roots = self.variables(call, key(0, &call.activation.function.name));
        }
        for element in touched {
            let datum = reader.datum(TypeId::of(element.scalar), element.place);
            roots.push(Node::named(
                key(0, "touched"),
                &element.name,
                Content::Value(datum),
            ));
        }

        let mut globals = Vec::new();
        let function = own.first().map(|call| call.activation.id.0);
        for global in reader.program.debug.globals.iter().take(MOST_ENTRIES) {
            let is_own = global.function.is_some() && global.function == function;
            let list = if is_own { &mut roots } else { &mut globals };
            list.extend(self.global(global, is_own));
        }

        for call in outer {
            let activation = &call.activation;
            let function = &*activation.function.name;
            let key = key(
                activation.frame.unwrap_or(0).into(),
                &format!("{function}()"),
            );
            let line = self.scene.files.line(activation.pos);
            let name = msg!("variables.call", function, line);
            roots.extend(Node::group(key, name, self.variables(call, key), false));
        }
        let name = msg!("variables.globals");
        roots.extend(Node::group(key(0, "globals()"), name, globals, true));
        roots
    }

    /// A `static` of another function than the one in view has that function's name too.
    fn global(&self, global: &DeclaredGlobal, is_own: bool) -> Option<Node> {
        let reader = &self.scene.reader;
        let pointer = (self.scene.global)(global.index)?;
        let mut name = reader.program.globals[global.index as usize]
            .name
            .to_string();
        if !is_own && let Some(function) = global.function {
            let function = reader.program.functions.get(function as usize)?;
            name = format!("{}::{name}", function.name);
        }
        let datum = reader.datum(global.ty, reader.at(pointer));
        Some(Node::named(
            global.index.into(),
            &name,
            Content::Value(datum),
        ))
    }

    fn variables(&self, call: &Call, parent: u64) -> Vec<Node> {
        let mut nodes = self.receiver(call, parent);
        for local in call.activation.locals.iter().take(MOST_ENTRIES) {
            let node = Node::named(parent, &local.variable.name, self.content(call, local));
            // An inner variable hides an outer one of the same name.
            nodes.retain(|outer| outer.key != node.key);
            nodes.push(node);
        }
        nodes
    }

    /// A method's `this`, or a lambda's captures.
    fn receiver(&self, call: &Call, parent: u64) -> Vec<Node> {
        let reader = &self.scene.reader;
        let Some(receiver) = call.activation.function.receiver else {
            return Vec::new();
        };
        let this = reader.datum(receiver.ty, Whereabouts::Bits(call.activation.this));
        if !receiver.is_closure {
            return vec![Node::named(parent, "this", Content::Value(this))];
        }
        let Some(Parts::Members(closure, fields)) = reader.parts(&this) else {
            return Vec::new();
        };
        let mut captures = Vec::new();
        for field in fields {
            let content = Content::Value(reader.member(&closure, field));
            captures.push(Node::named(parent, &field.name, content));
        }
        captures
    }

    fn content(&self, call: &Call, local: &Local) -> Content {
        let datum = self.scene.reader.local(local);
        let Whereabouts::Bits(bits) = local.place else {
            return Content::Value(datum);
        };
        let variable = RegisterVariable {
            owner: call.owner,
            frame: call.activation.frame,
            function: call.activation.id,
            index: local.index,
        };
        Content::Register {
            datum,
            variable,
            changed: self
                .before
                .is_some_and(|before| bits_in(before, variable) != bits),
        }
    }
}

fn bits_in(scene: &Scene, variable: RegisterVariable) -> Option<u64> {
    let mut calls = scene.calls.iter();
    let call =
        calls.find(|call| call.owner == variable.owner && variable.is_of(&call.activation))?;
    match call.activation.local(variable.index)?.place {
        Whereabouts::Bits(bits) => bits,
        Whereabouts::Memory { .. } => None,
    }
}

/// One entry, and its parts.
impl Builder<'_> {
    /// The parts are left out unless the entry is open.
    fn read(&mut self, node: Node) -> (Entry, Vec<Node>) {
        let Node {
            key,
            name,
            path,
            content,
        } = node;
        let is_toggled = self.unfolded.contains(&key);
        let mut entry = Entry {
            key,
            name,
            value: None,
            ty: String::new(),
            changed: false,
            is_void: false,
            is_open: Some(is_toggled),
            last_write: None,
        };
        let mut parts = match content {
            Content::Group {
                members,
                starts_open,
            } => {
                entry.is_open = Some(starts_open != is_toggled);
                members
            }
            Content::Range(elements, indices) => self.range(&mut entry, &path, &elements, indices),
            Content::Value(datum) => self.value(&mut entry, &path, &datum, None),
            Content::Register {
                datum,
                variable,
                changed,
            } => {
                entry.changed = changed;
                self.value(&mut entry, &path, &datum, Some(Place::Register(variable)))
            }
        };
        if entry.is_open != Some(true) {
            parts.clear();
        }
        entry.changed &= !entry.is_void;
        (entry, parts)
    }

    fn value(
        &mut self,
        entry: &mut Entry,
        path: &str,
        datum: &Datum,
        register: Option<Place>,
    ) -> Vec<Node> {
        let reader = &self.scene.reader;
        let summary = reader.summary(datum);
        entry.value = Some(summary.text);
        entry.is_void = summary.is_void;
        entry.ty.clone_from(&reader.program.debug[datum.ty].name);
        entry.changed |= self.has_changed(datum);

        let layout = reader.layout(datum.ty);
        let parts = reader.parts(datum);
        let contents = parts.as_ref().map(Parts::extent);
        // To write a container is to write its elements, but a pointer is a value of its own.
        let written = match (layout, &contents) {
            (Layout::Sequence(_) | Layout::Text(_), Some(contents)) => contents,
            _ => datum,
        };
        let place = register.or_else(|| self.place(written));
        entry.last_write = place.map(|place| last_write(&place, path));
        if let Some(contents) = &contents
            && matches!(
                layout,
                Layout::Sequence(_) | Layout::Text(_) | Layout::Pointer(_)
            )
        {
            entry.changed |= self.has_changed(contents);
        }

        match parts {
            None => {
                entry.is_open = None;
                Vec::new()
            }
            Some(_) if entry.is_open != Some(true) => Vec::new(),
            Some(Parts::Elements(elements)) => split(entry.key, path, &elements, 0..elements.count),
            Some(Parts::Members(record, fields)) => {
                let is_pointer = matches!(layout, Layout::Pointer(_));
                let operator = if is_pointer { "->" } else { "." };
                let mut members = Vec::new();
                for field in fields.iter().take(MOST_ENTRIES) {
                    let content = Content::Value(reader.member(&record, field));
                    members.push(Node {
                        path: shortened(format!("{path}{operator}{}", field.name)),
                        ..Node::named(entry.key, &field.name, content)
                    });
                }
                members
            }
        }
    }

    fn range(
        &mut self,
        entry: &mut Entry,
        path: &str,
        elements: &Elements,
        indices: Range<u32>,
    ) -> Vec<Node> {
        let extent = elements.slice(indices.clone());
        entry.changed = self.has_changed(&extent);
        let name = format!("{path}{}", range_name(&indices));
        entry.last_write = self.place(&extent).map(|place| last_write(&place, &name));
        if entry.is_open != Some(true) {
            return Vec::new();
        }
        split(entry.key, path, elements, indices)
    }

    fn place(&self, datum: &Datum) -> Option<Place> {
        let bytes = self.scene.reader.bytes(datum)?;
        let process = self.scene.process;
        (!bytes.is_empty()).then_some(Place::Memory { process, bytes })
    }

    fn has_changed(&mut self, datum: &Datum) -> bool {
        let reader = &self.scene.reader;
        let (Some(before), Some(bytes)) = (self.before, reader.bytes(datum)) else {
            return false;
        };
        let earlier = &before.reader.memory.pages;
        reader
            .memory
            .pages
            .differ_from(earlier, bytes, &mut self.pages_left)
    }
}

fn last_write(place: &Place, name: &str) -> Action {
    Action {
        label: msg!("last-write.go", name),
        edits: vec![place.last_write(name)],
    }
}

fn range_name(indices: &Range<u32>) -> String {
    format!("[{}…{}]", indices.start, indices.end - 1)
}

/// These elements, or round ranges of them if they are too many.
fn split(parent: u64, path: &str, elements: &Elements, indices: Range<u32>) -> Vec<Node> {
    let mut each = 1;
    while (indices.len() as u32).div_ceil(each) > FAN_OUT {
        each *= FAN_OUT;
    }
    let mut nodes = Vec::new();
    for start in indices.clone().step_by(each as usize) {
        let own = start..indices.end.min(start + each);
        nodes.push(if own.len() == 1 {
            let name = format!("[{start}]");
            let content = Content::Value(elements.at(start));
            Node {
                path: shortened(format!("{path}{name}")),
                ..Node::named(parent, &name, content)
            }
        } else {
            Node {
                // The last range of a container that grows stays open.
                key: key(parent, &format!("{start}+{each}")),
                name: Msg::plain(range_name(&own)),
                path: path.to_owned(),
                content: Content::Range(elements.clone(), own),
            }
        });
    }
    nodes
}

fn shortened(path: String) -> String {
    match path.char_indices().rev().nth(LONGEST_PATH) {
        Some((cut, _)) if cut > 0 => format!("…{}", &path[cut..]),
        _ => path,
    }
}
