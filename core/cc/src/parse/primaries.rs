//! Primary expressions: names, parentheses, and the keywords that are written like calls.

use super::Parser;
use super::paths::Position;
use crate::ast::*;
use crate::lexer::Kind;
use crate::library::among;
use crate::problems::Fallible;
use lockstep_protocol::msg;
use std::rc::Rc;

/// The built-in functions whose arguments are types.
const TRAITS: &str = "__is_same __is_base_of __is_class __is_union __is_enum __is_empty \
    __is_polymorphic __is_abstract __is_final __is_aggregate __is_trivial __is_trivially_copyable \
    __is_standard_layout __has_trivial_destructor __has_virtual_destructor __is_constructible \
    __is_nothrow_constructible __is_assignable __is_nothrow_assignable";

pub fn is_trait(word: &str) -> bool {
    (word.starts_with("__is_") || word.starts_with("__has_")) && among(TRAITS, word)
}

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Fallible<Node> {
        let token = self.peek(0);
        let form = match self.symbol(0) {
            "" if token.kind != Kind::Word => self.literal(),
            "(" if !self.at_parenthesized_type() => return self.grouped(),
            "(" => self.compound_literal(),
            "[" if self.is_cpp() => self.lambda(),
            "true" | "false" | "nullptr" | "__null" => Ok(self.keyword_literal()),
            "this" => {
                self.take();
                self.mention_this();
                Ok(Form::This)
            }
            "static_cast" => self.named_cast(CastKind::Static),
            "const_cast" => self.named_cast(CastKind::Const),
            "reinterpret_cast" => self.named_cast(CastKind::Reinterpret),
            "dynamic_cast" => self.named_cast(CastKind::Dynamic),
            "typeid" => self.type_id(),
            "_Generic" => self.generic_selection(),
            "__builtin_offsetof" => self.offset_of(),
            _ if self.at_construction() => self.construction(),
            "" | "::" | "operator" | "decltype" => self.name(),
            _ => Err(self.expected(msg!("cc.an-expression"))),
        }?;
        Ok(node(form, token.pos))
    }

    fn name(&mut self) -> Fallible<Form> {
        let word = self.peek(0);
        let next = self.peek(1);
        if matches!(next.kind, Kind::Text | Kind::Character) && among("L u U LR uR UR", &word.text)
        {
            return Err(self.unsupported_code(&format!("{}\"…\"", word.text)));
        }
        if next.is("(") && is_trait(&word.text) {
            self.take();
            let arguments = self.arguments_between("(", ")")?;
            return Ok(Form::Trait(word.text.clone(), arguments));
        }
        let path = self.path(Position::Expression)?;
        if &**path.name() == CONVERSION {
            self.mention_this();
            let this = node(Form::This, path.pos);
            return self.conversion_call(node(Form::Prefix("*", this), path.pos));
        }
        if !path.is_qualified() {
            self.note_use(path.name());
        } else if self.at("{")
            && self
                .find(self.owner_of(&path), path.name(), false)
                .is_none()
        {
            // Only a type can come before a brace.
            let ty = TypeExpr::new(Base::Named(Rc::new(path)), word.pos);
            return Ok(Form::Construct(ty, self.list()?));
        }
        Ok(Form::Name(path))
    }

    /// grouped: `(` (expression | fold | block) `)`
    fn grouped(&mut self) -> Fallible<Node> {
        let pos = self.pos();
        if self.at_mistyped_launch() {
            return Err(self.problems.syntax(pos, msg!("cc.launch-form")));
        }
        self.take();
        let mut inner = if self.at("{") {
            node(
                Form::Statements(Box::new(self.bracketed(Self::block)?)),
                pos,
            )
        } else {
            self.bracketed(Self::expression_or_fold)?
        };
        self.expect(")")?;
        if let Some(inner) = Rc::get_mut(&mut inner) {
            inner.is_parenthesized = true;
        }
        Ok(inner)
    }

    /// Whether this is the `()` of `kernel<<1, 1>>()`, which has been read as two shifts.
    fn at_mistyped_launch(&self) -> bool {
        let follows_shift = (1..=2).all(|back| self.stream.is(self.next.wrapping_sub(back), ">"));
        follows_shift && self.symbol(1) == ")"
    }

    /// compound-literal: `(` type `)` list
    fn compound_literal(&mut self) -> Fallible<Form> {
        let ty = self.parenthesized_type()?;
        Ok(Form::CompoundLiteral(ty, self.list()?))
    }

    /// construction: type list
    fn construction(&mut self) -> Fallible<Form> {
        let ty = self.plain_base_type()?;
        Ok(Form::Construct(ty, self.list()?))
    }

    /// named-cast: keyword `<` type `>` `(` expression `)`
    fn named_cast(&mut self, kind: CastKind) -> Fallible<Form> {
        self.take();
        self.expect("<")?;
        let ty = self.type_name()?;
        self.expect(">")?;
        Ok(Form::Cast(kind, ty, self.parenthesized()?))
    }

    /// `typeid` `(` (type | expression) `)`
    fn type_id(&mut self) -> Fallible<Form> {
        self.take();
        if self.at("(") && self.starts_type_argument(self.next + 1) {
            return self.parenthesized_type().map(Form::TypeId);
        }
        self.parenthesized().map(Form::TypeIdOf)
    }

    /// `_Generic` `(` assignment (`,` (type | `default`) `:` assignment)* `)`
    fn generic_selection(&mut self) -> Fallible<Form> {
        self.take();
        self.expect("(")?;
        let subject = self.bracketed(Self::assignment)?;
        let mut associations = Vec::new();
        while self.eat(",") {
            let ty = self.unless_at("default", Self::type_name)?;
            self.eat("default");
            self.expect(":")?;
            associations.push((ty, self.bracketed(Self::assignment)?));
        }
        self.expect(")")?;
        Ok(Form::Generic(subject, associations))
    }

    /// `__builtin_offsetof` `(` type `,` name designator* `)`
    fn offset_of(&mut self) -> Fallible<Form> {
        self.take();
        self.expect("(")?;
        let ty = self.bracketed(Self::type_name)?;
        self.expect(",")?;
        let mut designators = vec![Designator::Member(self.identifier()?)];
        self.designators(&mut designators)?;
        self.expect(")")?;
        Ok(Form::OffsetOf(ty, designators))
    }
}
