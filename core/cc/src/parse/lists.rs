//! Arguments in parentheses, and initialisers in braces.

use super::Parser;
use crate::ast::*;
use crate::problems::Fallible;

impl Parser<'_> {
    /// initializer: assignment | `{` … `}`
    ///
    /// C has braces only in declarations and in other braces.
    pub(super) fn initializer(&mut self) -> Fallible<Node> {
        if self.at("{") && self.is_cpp() {
            self.list()
        } else {
            self.assignment()
        }
    }

    pub(super) fn list(&mut self) -> Fallible<Node> {
        let pos = self.pos();
        let braces = self.at("{");
        let items = self.items()?;
        Ok(node(Form::List { items, braces }, pos))
    }

    pub(super) fn arguments(&mut self) -> Fallible<Vec<Node>> {
        Ok(self.items()?.into_iter().map(|item| item.value).collect())
    }

    /// items: `(` (initializer `...`?),* `)` | `{` ((designator+ `=`)? initializer `...`?),* `}`
    fn items(&mut self) -> Fallible<Vec<Item>> {
        let braces = self.eat("{");
        if !braces {
            self.expect("(")?;
        }
        let close = if braces { "}" } else { ")" };
        let mut items = Vec::new();
        // Only braces may have a comma after the last item.
        while !self.at(close) || !braces && self.previous().is(",") {
            items.push(self.item(braces)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close)?;
        Ok(items)
    }

    fn item(&mut self, in_braces: bool) -> Fallible<Item> {
        let mut designators = Vec::new();
        if in_braces && self.at_designator() {
            self.designators(&mut designators)?;
            if !self.at("{") {
                self.expect("=")?;
            }
        }
        let mark = self.mentions.mark();
        let mut value = if in_braces && self.at("{") {
            self.bracketed(Self::list)?
        } else {
            self.bracketed(Self::initializer)?
        };
        if let Some(packs) = self.expansion(mark) {
            let pos = value.pos;
            value = node(Form::Expansion(value, packs), pos);
        }
        Ok(Item { designators, value })
    }

    /// Tells `[2] = x` from a lambda.
    fn at_designator(&self) -> bool {
        if !self.at("[") {
            return self.at(".");
        }
        let end = self.stream.past_bracket(self.next);
        !self.is_cpp() || end.is_some_and(|end| self.stream.is_any(end, &["=", "[", "."]))
    }

    /// designators: (`.` name | `[` conditional (`...` conditional)? `]`)*
    pub(super) fn designators(&mut self, into: &mut Vec<Designator>) -> Fallible<()> {
        loop {
            if self.eat(".") {
                into.push(Designator::Member(self.identifier()?));
            } else if self.eat("[") {
                let first = self.bracketed(Self::conditional)?;
                into.push(
                    match self.after("...", |this| this.bracketed(Self::conditional))? {
                        Some(last) => Designator::Range(first, last),
                        None => Designator::Element(first),
                    },
                );
                self.expect("]")?;
            } else {
                return Ok(());
            }
        }
    }
}
