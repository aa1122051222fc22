//! The lists in clauses: variables, places and array sections.

use crate::ast::{Form, Node, Path, node};
use crate::lexer::Name;
use crate::openmp::{Clauses, Item, Listed, Reducing, Section, Sharing};
use crate::parse::Parser;
use crate::problems::Fallible;
use crate::types::Basic;
use lockstep_protocol::msg;

const OPERATORS: [&str; 8] = ["+", "-", "*", "&", "|", "^", "&&", "||"];

impl Parser<'_> {
    /// Reads a clause that says how variables are shared, if `name` is that of one.
    pub(super) fn sharing_clause(&mut self, name: &str, clauses: &mut Clauses) -> Fallible<bool> {
        let mut sharing = match name {
            "private" => Sharing::Private,
            "firstprivate" => Sharing::FirstPrivate,
            "lastprivate" => Sharing::LastPrivate,
            "shared" => Sharing::Shared,
            "copyin" => Sharing::CopyIn,
            "copyprivate" => Sharing::CopyPrivate,
            "linear" => Sharing::Linear(None),
            "reduction" => Sharing::Reduction(Name::default(), Reducing::Plainly),
            "in_reduction" => Sharing::Reduction(Name::default(), Reducing::InTask),
            _ => return Ok(false),
        };
        self.expect("(")?;
        if self.peek(0).is("conditional") && self.symbol(1) == ":" {
            return Err(self
                .problems
                .unsupported(self.pos(), "lastprivate(conditional:)"));
        }
        if let Sharing::Reduction(operator, how) = &mut sharing {
            if self.symbol(1) == "," {
                match self.one_of(&["inscan", "default", "task"])? {
                    "inscan" => *how = Reducing::InScan,
                    "task" => {
                        return Err(self.problems.unsupported(self.pos(), "reduction(task, …)"));
                    }
                    _ => {}
                }
                self.take();
            }
            *operator = self.reduction_name()?;
            self.expect(":")?;
        }
        let mut variables = Vec::new();
        while variables.is_empty() || self.eat(",") {
            let path = self.listed_name()?;
            let mut section = None;
            if matches!(sharing, Sharing::Reduction(..)) && self.at("[") {
                section = Some(self.reduced_section(&path)?);
            }
            variables.push((path, section));
        }
        if let Sharing::Linear(step) = &mut sharing {
            *step = self.after(":", Self::assignment)?;
        }
        self.expect(")")?;

        for (path, section) in variables {
            self.add_listed(
                Listed {
                    path,
                    sharing: sharing.clone(),
                    section,
                    is_implicit: false,
                },
                clauses,
            )?;
        }
        Ok(true)
    }

    pub(super) fn reduction_name(&mut self) -> Fallible<Name> {
        if self.at_identifier() {
            return self.identifier();
        }
        Ok(self.one_of(&OPERATORS)?.into())
    }

    pub(super) fn listed_name(&mut self) -> Fallible<Path> {
        let pos = self.pos();
        let name = self.identifier()?;
        self.note_use(&name);
        if self.at("::") {
            return Err(self
                .problems
                .unsupported(pos, &format!("omp … ({name}::…)")));
        }
        Ok(Path::plain(&name, pos))
    }

    /// A variable may be listed only once, except as both `firstprivate` and `lastprivate`.
    fn add_listed(&mut self, listed: Listed, clauses: &mut Clauses) -> Fallible<()> {
        let name = listed.path.name();
        let Some(known) = clauses
            .listed
            .iter_mut()
            .find(|known| known.path.name() == name)
        else {
            clauses.listed.push(listed);
            return Ok(());
        };
        match (&known.sharing, &listed.sharing) {
            (Sharing::FirstPrivate, Sharing::LastPrivate)
            | (Sharing::LastPrivate, Sharing::FirstPrivate) => {
                known.sharing = Sharing::FirstAndLastPrivate;
                Ok(())
            }
            _ => Err(self
                .problems
                .syntax(listed.path.pos, msg!("cc.omp.listed-twice", name = &**name))),
        }
    }

    /// Reads `[first:count]`, or `[index]` for one element. Any further dimensions must be whole.
    fn reduced_section(&mut self, path: &Path) -> Fallible<Section> {
        let array = node(Form::Name(path.clone()), path.pos);
        let (mut section, is_range) = self.section(array)?;
        if !is_range {
            section.count = Some(node(Form::Number(Basic::Int, 1), path.pos));
        }
        while self.at("[") {
            if self.symbol(1) != ":" || self.symbol(2) != "]" {
                return Err(self
                    .problems
                    .unsupported(path.pos, &format!("reduction({}[…][…])", path.name())));
            }
            self.next += 3;
        }
        Ok(section)
    }

    /// `[` first? (`:` count?)? `]`. Returns whether it has the colon, too.
    fn section(&mut self, array: Node) -> Fallible<(Section, bool)> {
        self.expect("[")?;
        let first = self.unless_at(":", Self::expression)?;
        let first = first.unwrap_or_else(|| node(Form::Number(Basic::Int, 0), array.pos));
        let is_range = self.eat(":");
        let count = self.unless_at("]", Self::expression)?;
        self.expect("]")?;
        Ok((
            Section {
                array,
                first,
                count,
            },
            is_range,
        ))
    }

    pub(super) fn items_listed(&mut self) -> Fallible<Vec<Item>> {
        let mut items = vec![self.nested(Self::item_listed)?];
        while self.eat(",") {
            items.push(self.nested(Self::item_listed)?);
        }
        Ok(items)
    }

    /// name (section | `.` name | `->` name)*, or any other expression.
    fn item_listed(&mut self) -> Fallible<Item> {
        let mut sections = Vec::new();
        let pos = self.pos();
        let mut place = if self.at_identifier() && !["(", "::"].contains(&self.symbol(1)) {
            node(Form::Name(self.listed_name()?), pos)
        } else if self.at("this") && self.symbol(1) == "->" {
            self.take();
            self.mention_this();
            node(Form::This, pos)
        } else {
            return Ok(Item {
                place: self.assignment()?,
                sections,
            });
        };
        while self.at_any(&["[", ".", "->"]) {
            self.deepen()?;
            let form = if self.at("[") {
                let (section, is_range) = self.section(place.clone())?;
                let element = Form::Subscript(place, section.first.clone());
                if is_range {
                    sections.push(section);
                }
                element
            } else {
                let arrow = self.take().is("->");
                Form::Member {
                    object: place,
                    member: self.member_name()?,
                    arrow,
                }
            };
            place = node(form, pos);
        }
        Ok(Item { place, sections })
    }
}
