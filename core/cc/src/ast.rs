//! The syntax tree. Nothing in it is resolved, so a template is just a tree that is lowered more
//! than once.

use crate::lexer::Name;
use crate::openmp::Directive;
use crate::problems::{Pos, Span};
use crate::types::{Basic, Type};
pub use crate::types::{Qualifiers, ReferenceKind};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub struct Unit {
    pub library: Vec<Decl>,
    pub program: Vec<Decl>,
    /// The words in code that could not be parsed. Any of them might have been declared there.
    pub skipped: BTreeSet<Name>,
    /// How many tokens the program has, with its macros expanded.
    pub tokens: usize,
    /// See [`crate::ir::Program::spans`].
    pub spans: BTreeMap<Pos, Span>,
}

/// A name with its qualifiers, such as `a::b<int>::c`.
#[derive(Clone)]
pub struct Path {
    /// Whether it starts with `::`.
    pub rooted: bool,
    pub qualifiers: Vec<Part>,
    pub last: Part,
    pub pos: Pos,
}

#[derive(Clone)]
pub struct Part {
    pub name: Name,
    pub arguments: Option<Rc<[TemplateArgument]>>,
}

impl Path {
    pub fn plain(name: &str, pos: Pos) -> Self {
        Self {
            rooted: false,
            qualifiers: Vec::new(),
            last: Part {
                name: name.into(),
                arguments: None,
            },
            pos,
        }
    }

    pub fn name(&self) -> &Name {
        &self.last.name
    }

    pub fn is_qualified(&self) -> bool {
        self.rooted || !self.qualifiers.is_empty()
    }
}

pub enum TemplateArgument {
    Type(TypeExpr),
    Value(Node),
}

#[derive(Clone)]
pub struct TypeExpr {
    pub base: Base,
    pub qualifiers: Qualifiers,
    /// The pointers, arrays and parameter lists, in the order in which they apply to the base.
    pub derived: Vec<Derived>,
    pub pos: Pos,
}

impl TypeExpr {
    pub fn new(base: Base, pos: Pos) -> Self {
        Self {
            base,
            qualifiers: Qualifiers::default(),
            derived: Vec::new(),
            pos,
        }
    }
}

#[derive(Clone)]
pub enum Base {
    Basic(Basic),
    Named(Rc<Path>),
    /// `struct name`, which declares the name if it is new.
    Tag(Name),
    Auto,
    /// The type of an expression, as `decltype` gives it.
    Of(Node),
    /// A resolved type, which appears only in the trees that the compiler makes for itself.
    Known(Type),
}

#[derive(Clone)]
pub enum Derived {
    Pointer(Qualifiers),
    Reference(ReferenceKind),
    Array(Option<Node>),
    Function(Rc<Parameters>),
}

#[derive(Clone, Default)]
pub struct Parameters {
    pub list: Vec<Parameter>,
    pub variadic: bool,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: Option<Name>,
    /// Where its name is, or else its type.
    pub pos: Pos,
    pub ty: TypeExpr,
    pub default: Option<Node>,
}

pub type Node = Rc<Expr>;

pub struct Expr {
    pub form: Form,
    pub pos: Pos,
}

pub fn node(form: Form, pos: Pos) -> Node {
    Rc::new(Expr { form, pos })
}

pub enum Form {
    /// A literal's type and bits.
    Number(Basic, u64),
    Text(Vec<u8>),
    Name(Path),
    This,
    Prefix(&'static str, Node),
    Postfix(&'static str, Node),
    /// Any infix operator, including the comma and the assignments.
    Binary(&'static str, Node, Node),
    Conditional(Node, Node, Node),
    Call(Node, Vec<Node>),
    /// The kernel, what is between the chevrons, and the arguments.
    Launch(Node, Vec<Node>, Vec<Node>),
    Subscript(Node, Node),
    Member {
        object: Node,
        member: Path,
        arrow: bool,
    },
    /// `T(…)`, `T{…}`, `(T){…}` and every cast. The operand is a [`Form::List`].
    Construct(TypeExpr, Node),
    Cast(TypeExpr, Node),
    SizeOf(TypeExpr),
    AlignOf(TypeExpr),
    New {
        ty: TypeExpr,
        count: Option<Node>,
        initializer: Option<Node>,
    },
    Delete {
        pointer: Node,
        array: bool,
    },
    /// The arguments of a constructor, or an initialiser in braces.
    List {
        items: Vec<Item>,
        braces: bool,
    },
    Lambda(Rc<Lambda>),
}

pub struct Item {
    pub designators: Vec<Designator>,
    pub value: Node,
}

pub enum Designator {
    Member(Name),
    Element(Node),
}

pub struct Lambda {
    /// What `[&]` or `[=]` asks for the variables that are not listed.
    pub default_capture: Option<CaptureMode>,
    pub captures: Vec<Capture>,
    /// Every word in the body: what a default capture may need.
    pub words: BTreeSet<Name>,
    pub function: Rc<Function>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CaptureMode {
    ByValue,
    ByReference,
}

pub struct Capture {
    pub name: Name,
    pub mode: CaptureMode,
    pub value: Node,
}

pub struct Stmt {
    pub action: Action,
    pub pos: Pos,
}

impl Stmt {
    pub fn new(action: Action, pos: Pos) -> Self {
        Self { action, pos }
    }
}

pub enum Action {
    /// The statements, and the place of the closing brace.
    Block(Vec<Stmt>, Pos),
    Expression(Node),
    Declarations(Vec<Decl>),
    If {
        test: Node,
        yes: Box<Stmt>,
        no: Option<Box<Stmt>>,
        at_compile_time: bool,
    },
    Loop(Box<Loop>),
    Switch(Node, Box<Stmt>),
    /// A `case` with its value, or `default`.
    Case(Option<Node>),
    Label(Name),
    Goto(Name),
    Break,
    Continue,
    Return(Option<Node>),
    Directive(Box<Directive>),
}

pub struct Loop {
    pub start: Option<Stmt>,
    pub test: Option<Node>,
    pub step: Option<Node>,
    pub body: Stmt,
    /// Whether the test comes before the first round, as it does in every loop but `do`.
    pub tests_first: bool,
}

#[derive(Clone, Default)]
pub struct Specifiers {
    pub typedef: bool,
    pub is_static: bool,
    pub external: bool,
    pub constexpr: bool,
    pub friend: bool,
    pub explicit: bool,
    pub mutable: bool,
    pub host: bool,
    pub device: bool,
    pub global: bool,
    pub shared: bool,
    pub constant: bool,
    pub managed: bool,
    pub align: Option<Node>,
    /// See [`crate::ir::Function::intrinsic`].
    pub intrinsic: Option<Name>,
}

pub enum Decl {
    Variable(Rc<Variable>),
    Function(Rc<Function>),
    Alias(Rc<Alias>),
    Record(Rc<Record>),
    Enum(Enum),
    Namespace(Name, Vec<Decl>),
    /// `using std::cout`, and `namespace name = path`.
    Using(Name, Path),
    UsingNamespace(Path),
    Assertion(Node, String),
    ThreadPrivate(Vec<Path>),
}

#[derive(Clone)]
pub struct Variable {
    pub path: Path,
    pub ty: TypeExpr,
    pub specifiers: Specifiers,
    pub initializer: Option<Node>,
    /// The template parameters of its class, for a static member that is defined outside it.
    pub template: Template,
}

impl Variable {
    pub fn plain(path: Path, ty: TypeExpr, initializer: Option<Node>) -> Decl {
        Decl::Variable(Rc::new(Self {
            path,
            ty,
            specifiers: Specifiers::default(),
            initializer,
            template: None,
        }))
    }
}

/// The parameters of a template, if the declaration is one. A full specialisation has an empty
/// list.
pub type Template = Option<Rc<[TemplateParameter]>>;

pub struct TemplateParameter {
    pub name: Name,
    /// The type of a parameter that is a value. It is `None` for one that stands for a type.
    pub ty: Option<TypeExpr>,
    pub default: Option<TemplateArgument>,
}

pub struct Alias {
    pub name: Name,
    pub ty: TypeExpr,
    pub template: Template,
}

// The special members go by names that no identifier can have.
pub const CONSTRUCTOR: &str = "(constructor)";
pub const DESTRUCTOR: &str = "(destructor)";
pub const CONVERSION: &str = "(conversion)";

pub struct Function {
    pub path: Path,
    pub result: TypeExpr,
    pub parameters: Rc<Parameters>,
    pub specifiers: Specifiers,
    pub template: Template,
    /// Whether it is a `const` method.
    pub constant: bool,
    pub body: Body,
    pub member_initializers: Vec<MemberInitializer>,
}

impl Function {
    pub fn is_defined(&self) -> bool {
        matches!(self.body, Body::Defined(_))
    }
}

/// `name(value)`, before the body of a constructor.
pub struct MemberInitializer {
    pub name: Name,
    pub value: Node,
}

pub enum Body {
    Declared,
    Defined(Stmt),
    Defaulted,
    Deleted,
}

pub struct Record {
    pub path: Path,
    pub union: bool,
    pub align: Option<Node>,
    pub template: Template,
    /// The members, or `None` if the record is only declared.
    pub members: Option<Vec<Decl>>,
}

pub struct Enum {
    pub name: Name,
    pub scoped: bool,
    pub underlying: Option<TypeExpr>,
    pub enumerators: Vec<Enumerator>,
}

pub struct Enumerator {
    pub name: Name,
    pub value: Option<Node>,
    pub pos: Pos,
}
