//! The syntax tree. Nothing in it is resolved, so a template is just a tree that is analysed once
//! for each list of arguments.

use crate::lexer::Name;
use crate::openmp::Directive;
use crate::problems::{Pos, Span};
use crate::types::Basic;
pub use crate::types::{Qualifiers, ReferenceKind};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// One source file with all that it includes, and the library before it.
pub struct Unit {
    pub library: Vec<Decl>,
    pub program: Vec<Decl>,
    /// The words in code that could not be parsed. Any of them might have been declared there.
    pub skipped: BTreeSet<Name>,
    /// The library's headers that the program includes.
    pub headers: Vec<String>,
    /// How many tokens the program has, with its macros expanded.
    pub tokens: usize,
    /// See [`crate::ir::Program::spans`].
    pub spans: BTreeMap<Pos, Span>,
}

/// A name with its qualifiers, such as `a::b<int>::c`.
#[derive(Clone)]
pub struct Path {
    pub root: Root,
    pub qualifiers: Vec<Part>,
    pub last: Part,
    pub pos: Pos,
}

/// Where the lookup of a path's first name starts.
#[derive(Clone)]
pub enum Root {
    Here,
    /// The path starts with `::`.
    Global,
    /// The path starts with `decltype(…)::`.
    Decltype(Node),
}

#[derive(Clone)]
pub struct Part {
    /// An operator is named as in `operator+=`, `operator()` and `operator new[]`. A literal's
    /// suffix is named as in `operator""ms`.
    pub name: Name,
    pub arguments: Option<Rc<[TemplateArgument]>>,
}

impl Path {
    pub fn plain(name: &str, pos: Pos) -> Self {
        let last = Part {
            name: name.into(),
            arguments: None,
        };
        Self {
            root: Root::Here,
            qualifiers: Vec::new(),
            last,
            pos,
        }
    }

    pub fn name(&self) -> &Name {
        &self.last.name
    }

    pub fn is_qualified(&self) -> bool {
        !matches!(self.root, Root::Here) || !self.qualifiers.is_empty()
    }
}

/// The names of the parameter packs that a `...` expands: those in its pattern that no inner `...`
/// has expanded. The list is empty for `__integer_pack(n)...`.
pub type Packs = Rc<[Name]>;

pub enum TemplateArgument {
    /// A type, or the bare name of a class template or an alias template.
    Type(TypeExpr),
    /// A value. A name whose kind the parser cannot know comes here too, and may prove to be a type.
    Value(Node),
    Expansion(Box<TemplateArgument>, Packs),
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
    /// It may be a class template with no arguments, which are then deduced.
    Named(Rc<Path>),
    /// `struct name` or `enum name`, which declares a struct if the name is new.
    Tag(Name),
    Auto,
    DecltypeAuto,
    Decltype(Node),
    /// `typeof`, and the operand of `sizeof`: an expression's type, which is never a reference.
    TypeOf(Node),
    /// `__underlying_type(E)`.
    Underlying(Rc<TypeExpr>),
    /// C's `_Atomic(T)` and `_Atomic T`, which stand for the library's `__atomic<T>`.
    Atomic(Rc<TypeExpr>),
    /// C's `_Complex T`, which stands for the library's `__c_complex<T>`.
    Complex(Basic),
}

#[derive(Clone)]
pub enum Derived {
    Pointer(Qualifiers),
    Reference(ReferenceKind),
    /// `Class::*`.
    MemberPointer(Rc<Path>, Qualifiers),
    Array(Option<Node>),
    /// With a trailing return type, what this applies to is `auto`.
    Function(Rc<Parameters>),
}

/// A parameter list, and what follows it in a declarator.
#[derive(Clone, Default)]
pub struct Parameters {
    pub list: Vec<Parameter>,
    pub variadic: bool,
    /// C's `f()` and `f(a, b) int a; {…}`, which do not check the arguments of a call.
    pub is_unspecified: bool,
    /// The qualifiers of a method's object.
    pub qualifiers: Qualifiers,
    /// The `&` or `&&` after a method's parameters.
    pub reference: Option<ReferenceKind>,
    /// The condition of `noexcept`. It is the literal `true` for plain `noexcept` and `throw()`.
    pub noexcept: Option<Node>,
    pub trailing_result: Option<TypeExpr>,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: Option<Name>,
    /// Where its name is, or else its type.
    pub pos: Pos,
    pub ty: TypeExpr,
    pub default: Option<Node>,
    /// It is `Some` for a pack of parameters, as in `Ts&&... values`.
    pub packs: Option<Packs>,
}

pub type Node = Rc<Expr>;

pub struct Expr {
    pub form: Form,
    pub pos: Pos,
    /// Whether it stands in parentheses of its own, which `decltype` and argument lookup mind.
    pub is_parenthesized: bool,
    /// Whether it may depend on a template's parameters. It is false only for an operator whose
    /// operands are known not to, and which therefore sees nothing declared after the template.
    pub may_be_dependent: bool,
}

pub fn node(form: Form, pos: Pos) -> Node {
    Rc::new(Expr {
        form,
        pos,
        is_parenthesized: false,
        may_be_dependent: true,
    })
}

pub enum Form {
    /// A literal's type and bits. A character is a `char` here, in C too.
    Number(Basic, u64),
    /// A `long double` literal, as written but for its suffix and digit separators.
    Extended(Name),
    Text(Vec<u8>),
    /// A number or a string with a suffix of the program's own, and that suffix's `operator""`. A
    /// number is an `unsigned long long` or a `long double`.
    Suffixed(Node, Name),
    Name(Path),
    This,
    Prefix(&'static str, Node),
    Postfix(&'static str, Node),
    /// Any infix operator, including the comma, `.*`, `->*` and the assignments.
    Binary(&'static str, Node, Node),
    /// GNU's `a ?: b` has no `yes`.
    Conditional {
        test: Node,
        yes: Option<Node>,
        no: Node,
    },
    Call {
        callee: Node,
        arguments: Vec<Node>,
        /// Whether the callee or an argument names something that depends on a template's
        /// parameters. Only then does lookup see what was declared after the template.
        is_dependent: bool,
    },
    Launch {
        kernel: Node,
        sizes: Vec<Node>,
        arguments: Vec<Node>,
    },
    Subscript(Node, Node),
    /// The member may be qualified. A destructor is named [`DESTRUCTOR`].
    Member {
        object: Node,
        member: Path,
        arrow: bool,
    },
    /// `T(…)` and `T{…}`. The operand is a [`Form::List`].
    Construct(TypeExpr, Node),
    /// `(T){…}`. The operand is a [`Form::List`].
    CompoundLiteral(TypeExpr, Node),
    /// `x.operator T()` is a static cast here.
    Cast(CastKind, TypeExpr, Node),
    SizeOf(TypeExpr),
    AlignOf(TypeExpr),
    /// `sizeof...(pack)`.
    PackSize(Name),
    Noexcept(Node),
    TypeId(TypeExpr),
    /// `typeid` of an expression.
    TypeIdOf(Node),
    /// A question about types that only the compiler can answer, such as `__is_same(A, B)`.
    Trait(Name, Rc<[TemplateArgument]>),
    /// `__builtin_offsetof(type, a.b[2])`.
    OffsetOf(TypeExpr, Vec<Designator>),
    /// C's `_Generic`. The association with no type is the default.
    Generic(Node, Vec<(Option<TypeExpr>, Node)>),
    New(Box<New>),
    Delete {
        pointer: Node,
        array: bool,
    },
    Throw(Option<Node>),
    /// The arguments of a constructor, or an initialiser in braces.
    List {
        items: Vec<Item>,
        braces: bool,
    },
    /// `pattern...`, as an argument or an item of a list.
    Expansion(Node, Packs),
    Fold(Box<Fold>),
    Lambda(Rc<Lambda>),
    /// GNU's `({ … })`. The statement is a block.
    Statements(Box<Stmt>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum CastKind {
    C,
    Static,
    Const,
    Reinterpret,
    Dynamic,
}

pub struct New {
    pub placement: Vec<Node>,
    /// The type of one element, if there is a `count`.
    pub ty: TypeExpr,
    pub count: Option<Node>,
    /// A [`Form::List`].
    pub initializer: Option<Node>,
    /// Whether it is written `::new`.
    pub is_global: bool,
}

/// `(initial op ... op pattern)` if it goes from the left, and else `(pattern op ... op initial)`.
pub struct Fold {
    pub symbol: &'static str,
    pub pattern: Node,
    pub packs: Packs,
    pub initial: Option<Node>,
    pub from_left: bool,
}

pub struct Item {
    pub designators: Vec<Designator>,
    pub value: Node,
}

pub enum Designator {
    Member(Name),
    Element(Node),
    /// GNU's `[first ... last]`.
    Range(Node, Node),
}

pub struct Lambda {
    /// What `[&]` or `[=]` asks for the variables that are not listed.
    pub default_capture: Option<CaptureMode>,
    pub captures: Vec<Capture>,
    /// The unqualified names that the body uses and does not declare, once each, in order of first
    /// use: what a default capture may need. `this` counts as a name. Those in inner lambdas and
    /// their captures count too, and those only in `sizeof` or `decltype` do not.
    pub free_names: Vec<Name>,
    /// Its `operator()`, which is `const` unless the lambda is `mutable`. Each `auto` parameter has
    /// become a template parameter.
    pub function: Rc<Function>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CaptureMode {
    ByValue,
    ByReference,
}

pub struct Capture {
    /// `this` is captured by reference, and `*this` by value.
    pub name: Name,
    pub mode: CaptureMode,
    /// The value in `name = value`.
    pub value: Option<Node>,
    pub pos: Pos,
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
    /// A range-based `for`. The element is a variable or a binding, with no initialiser.
    RangeLoop {
        element: Decl,
        range: Node,
        body: Box<Stmt>,
    },
    Switch(Node, Box<Stmt>),
    /// Only GNU's `case first ... last` has a `last`.
    Case {
        first: Node,
        last: Option<Node>,
    },
    Default,
    Label(Name),
    Goto(Name),
    Break,
    Continue,
    Return(Option<Node>),
    Try(Box<Stmt>, Vec<Handler>),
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

pub struct Handler {
    /// `catch (...)` has none.
    pub parameter: Option<Parameter>,
    pub body: Stmt,
    pub pos: Pos,
}

#[derive(Clone, Default)]
pub struct Specifiers {
    pub typedef: bool,
    pub is_static: bool,
    /// `extern`, or `extern "C"` with no braces.
    pub external: bool,
    /// Whether it is declared in or after `extern "C"`.
    pub has_c_linkage: bool,
    pub inline: bool,
    pub thread_local: bool,
    pub constexpr: bool,
    pub friend: bool,
    pub explicit: bool,
    pub mutable: bool,
    pub is_virtual: bool,
    pub is_override: bool,
    pub is_final: bool,
    pub host: bool,
    pub device: bool,
    pub global: bool,
    pub shared: bool,
    pub constant: bool,
    pub managed: bool,
    /// `__attribute__((constructor))`.
    pub runs_before_main: bool,
    /// `alignas(T)` is `alignas(alignof(T))` here.
    pub align: Option<Node>,
    /// See [`crate::ir::Function::intrinsic`].
    pub intrinsic: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Public,
    Protected,
    Private,
}

pub enum Decl {
    Variable(Rc<Variable>),
    Binding(Rc<Binding>),
    Function(Rc<Function>),
    Alias(Rc<Alias>),
    /// A struct that is defined inside another declaration comes first, and that one names it by a
    /// [`Base::Tag`]. One with no name is given one that starts with `(`.
    Record(Rc<Record>),
    Enum(Enum),
    /// A namespace with no name has the empty one.
    Namespace {
        name: Name,
        is_inline: bool,
        members: Vec<Decl>,
    },
    /// `using std::cout`, and `namespace name = path`. In `using Base::Base`, the name is
    /// [`CONSTRUCTOR`].
    Using(Name, Path),
    /// `using Bases::member...`.
    UsingEach(Path, Packs),
    UsingNamespace(Path),
    Assertion(Node, String),
    /// `public:` and its like.
    Access(Access),
    /// `friend class Name;`, with or without a `template` before it.
    FriendClass(Path),
    /// `template<…> Name(parameters) -> Name<…>;`. The function's result is its trailing one.
    Guide(Rc<Function>),
    /// `template void f<int>(int);` or `template class C<int>;`. One with `extern` is left out.
    Instantiation(Box<Decl>),
    /// A directive of OpenMP's that stands among declarations.
    Directive(Box<crate::openmp::Declarative>),
}

#[derive(Clone)]
pub struct Variable {
    /// The name is empty for an anonymous struct or union, and for a bit-field with no name.
    pub path: Path,
    pub ty: TypeExpr,
    pub specifiers: Specifiers,
    pub initializer: Option<Initializer>,
    /// A bit-field's width.
    pub width: Option<Node>,
    pub templates: Templates,
}

#[derive(Clone)]
pub struct Initializer {
    pub value: Node,
    /// Whether there is no `=`. The value is then a [`Form::List`].
    pub is_direct: bool,
}

/// `auto& [a, b] = value`.
pub struct Binding {
    /// The variable that holds the whole value. Its name is empty.
    pub whole: Variable,
    pub names: Vec<Path>,
}

/// The parameters in one `template<…>`. A full specialisation has none.
pub type Template = Rc<[TemplateParameter]>;
/// Each `template<…>` before a declaration, outermost first. A member that is defined outside its
/// class has those of the class too.
pub type Templates = Vec<Template>;

#[derive(Clone)]
pub struct TemplateParameter {
    /// It is empty if the parameter has none.
    pub name: Name,
    pub kind: ParameterKind,
    pub is_pack: bool,
    pub default: Option<Rc<TemplateArgument>>,
}

#[derive(Clone)]
pub enum ParameterKind {
    Type,
    Value(TypeExpr),
    Template,
}

pub struct Alias {
    pub name: Name,
    pub ty: TypeExpr,
    pub template: Option<Template>,
}

// The special members go by names that no identifier can have.
pub const CONSTRUCTOR: &str = "(constructor)";
pub const DESTRUCTOR: &str = "(destructor)";
pub const CONVERSION: &str = "(conversion)";

pub struct Function {
    pub path: Path,
    /// It is `void` for a constructor or a destructor, and the type after `operator` for a conversion.
    pub result: TypeExpr,
    pub parameters: Rc<Parameters>,
    pub specifiers: Specifiers,
    pub templates: Templates,
    pub body: Body,
}

impl Function {
    pub fn is_defined(&self) -> bool {
        matches!(self.body, Body::Defined(_))
    }
}

#[derive(Clone)]
pub enum Body {
    Declared,
    Defined(Rc<DeferredCode>),
    Defaulted,
    Deleted,
    /// `= 0`.
    Pure,
}

/// A function's code, which may be parsed later than its declaration. A method's waits for the end
/// of its class. The library's waits until it is needed, which for most of it is never.
pub struct DeferredCode {
    /// It is set for all of the program's own functions, unless a syntax error was reported.
    pub code: OnceCell<Code>,
    pub bookmark: crate::parse::Bookmark,
}

pub struct Code {
    pub member_initializers: Vec<MemberInitializer>,
    pub statements: Vec<Stmt>,
    /// The place of the closing brace.
    pub end: Pos,
}

/// `name(value)`, before the body of a constructor. The name is that of a member or of a class.
pub struct MemberInitializer {
    pub path: Path,
    /// A [`Form::List`].
    pub value: Node,
    pub packs: Option<Packs>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RecordKey {
    Struct,
    Class,
    Union,
}

pub struct Record {
    /// The last part has arguments in a specialisation.
    pub path: Path,
    pub key: RecordKey,
    pub is_final: bool,
    pub align: Option<Node>,
    /// The greatest alignment of a member, under `#pragma pack` or `__attribute__((packed))`.
    pub packing: Option<u32>,
    pub templates: Templates,
    pub bases: Vec<BaseClass>,
    /// The members, or `None` if the record is only declared.
    pub members: Option<Vec<Decl>>,
}

/// A base that is `virtual` is refused by the parser.
pub struct BaseClass {
    pub ty: TypeExpr,
    pub access: Access,
    pub is_virtual: bool,
    pub packs: Option<Packs>,
    /// Whether it names a template's parameter. Unqualified lookup then passes it over.
    pub is_dependent: bool,
}

pub struct Enum {
    pub name: Name,
    pub pos: Pos,
    pub scoped: bool,
    pub underlying: Option<TypeExpr>,
    pub enumerators: Vec<Enumerator>,
}

pub struct Enumerator {
    pub name: Name,
    pub value: Option<Node>,
    pub pos: Pos,
}
