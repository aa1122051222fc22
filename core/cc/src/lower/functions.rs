//! Functions: declaring them, and lowering their bodies when they are needed.

use super::Compiler;
use super::resolve::Lengths;
use super::scopes::{Entity, GLOBAL, LIBRARY, ScopeId, Storage, Variable};
use super::templates::{Argument, Deduced};
use crate::ast::{self, Action, Body, CONSTRUCTOR, DESTRUCTOR};
use crate::ir::debug::Receiver;
use crate::ir::{Address, End, Op, Operand, Parameter, Register, Scalar, Shape, Side};
use crate::problems::{Failed, Fallible, Pos};
use crate::types::{Basic, Kind, RecordId, Signature, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

/// A function, a function template, or an instance of one.
#[derive(Clone)]
pub struct Callable {
    /// The declaration that has the default arguments.
    pub written: Rc<ast::Function>,
    pub scope: ScopeId,
    /// The class, unless it is static or has none.
    pub method_of: Option<RecordId>,
    pub side: Side,
    /// A template's has placeholders, and no result.
    signature: Option<Rc<Signature>>,
    definition: Option<Rc<ast::Function>>,
    /// Its template, and the arguments.
    pub origin: Option<(usize, Rc<[Argument]>)>,
    instances: Vec<usize>,
    function: Option<u32>,
    lowered: bool,
    first_use: Pos,
}

impl Callable {
    pub fn is_template(&self) -> bool {
        self.origin.is_none() && self.written.template.is_some()
    }

    pub fn in_library(&self) -> bool {
        self.written.path.pos.in_library()
    }

    pub fn name(&self) -> &str {
        self.written.path.name()
    }
}

fn side(written: &ast::Function) -> Side {
    let specifiers = &written.specifiers;
    match (specifiers.host, specifiers.device) {
        _ if specifiers.global => Side::Kernel,
        (true, true) => Side::Both,
        (false, true) => Side::Device,
        _ if specifiers.constexpr => Side::Both,
        _ => Side::Host,
    }
}

impl Compiler<'_> {
    pub(super) fn new_callable(&mut self, written: &Rc<ast::Function>, scope: ScopeId) -> usize {
        let specifiers = &written.specifiers;
        self.callables.push(Callable {
            written: written.clone(),
            scope,
            method_of: self.scopes[scope]
                .record
                .filter(|_| !specifiers.is_static && !specifiers.friend),
            side: side(written),
            signature: None,
            definition: matches!(written.body, Body::Defined(_)).then(|| written.clone()),
            origin: None,
            instances: Vec::new(),
            function: None,
            lowered: false,
            first_use: self.blame,
        });
        self.callables.len() - 1
    }

    pub(super) fn declare_function(&mut self, written: &Rc<ast::Function>) -> Fallible<()> {
        let (path, name) = (&written.path, written.path.name());
        let defined = matches!(written.body, Body::Defined(_));
        if matches!(written.body, Body::Defaulted)
            && !(&**name == CONSTRUCTOR && written.parameters.list.is_empty())
        {
            return Ok(());
        }
        if let Some(class) = path
            .qualifiers
            .last()
            .filter(|class| class.arguments.is_some() && written.template.is_some())
            && let Some(Entity::Template(template)) = self.find_from(self.scope, &class.name)
        {
            self.templates[template].outside.push(written.clone());
            return Ok(());
        }
        let qualifier = self.qualifier_scope(path).map_err(|_| Failed)?;
        let in_class = self.scopes[self.scope].record.is_some();
        if defined && !in_class && !self.scopes[self.scope].is_namespace {
            return Err(self.error(msg!("cc.nested-function", name = &**name)));
        }
        let member = in_class && !written.specifiers.friend;
        let home = qualifier.unwrap_or(if member {
            self.scope
        } else {
            self.enclosing_namespace(self.scope)
        });
        let known = match self.scopes[home].names.get(name) {
            Some(Entity::Functions(known)) => known.clone(),
            Some(Entity::Variable(_) | Entity::Field(_)) => {
                return Err(self.error(msg!("cc.redefined", name = &**name)));
            }
            _ => Vec::new(),
        };
        let new = self.new_callable(written, qualifier.unwrap_or(self.scope));
        if written
            .template
            .as_ref()
            .is_some_and(|parameters| parameters.is_empty())
        {
            return self.specialize(new, &known);
        }
        let mut callable = new;
        if !self.pos.in_library() {
            self.check_declaration(new)?;
            if let Some(earlier) = self.same_among(new, &known) {
                callable = self.redeclare(earlier, new)?;
            } else if qualifier.is_some() {
                return Err(self.error(msg!("cc.no-such-declaration", name = &**name)));
            } else if let (false, GLOBAL, Some(Entity::Functions(library))) =
                (defined, home, self.find_in(LIBRARY, name))
                && self
                    .same_among(new, &library)
                    .is_some_and(|same| self.callables[same].side != Side::Device)
            {
                return Ok(());
            }
        }
        if callable == new {
            self.scopes[home]
                .names
                .insert(name.clone(), Entity::Functions([known, vec![new]].concat()));
        }
        let generic = self.outwards(self.scope).any(|scope| {
            self.scopes[scope]
                .record
                .is_some_and(|record| self.records[record].instance.is_some())
        });
        if defined && !generic && written.template.is_none() && !self.pos.in_library() {
            let function = self.function_for(callable);
            if &**name == "main" && home == GLOBAL {
                self.program.main = Some(function);
            }
            // A method may use members that are declared after it, so it waits.
            if !in_class {
                self.lower_callable(callable).ok();
            }
        }
        Ok(())
    }

    /// A function that is declared through a typedef, and so looks like a variable.
    pub(super) fn declare_with_signature(
        &mut self,
        written: &ast::Variable,
        signature: &Signature,
    ) -> Fallible<()> {
        let known = |ty: Type| ast::TypeExpr::new(ast::Base::Known(ty), written.ty.pos);
        let list = signature
            .parameters
            .iter()
            .map(|&ty| ast::Parameter {
                pos: self.pos,
                name: None,
                ty: known(ty),
                default: None,
            })
            .collect();
        self.declare_function(&Rc::new(ast::Function {
            path: written.path.clone(),
            result: known(signature.result),
            parameters: Rc::new(ast::Parameters {
                list,
                variadic: signature.variadic,
            }),
            specifiers: written.specifiers.clone(),
            template: None,
            constant: false,
            body: Body::Declared,
            member_initializers: Vec::new(),
        }))
    }

    fn check_declaration(&mut self, callable: usize) -> Fallible<()> {
        let signature = self.signature(callable)?;
        let entry = &self.callables[callable];
        if entry.side == Side::Kernel && !signature.result.is(Basic::Void) {
            return Err(self.error(msg!("cc.kernel-result", name = entry.name())));
        }
        if signature.variadic && entry.definition.is_some() {
            return Err(self.unsupported("variadic-function"));
        }
        Ok(())
    }

    fn same_among(&mut self, new: usize, known: &[usize]) -> Option<usize> {
        let ours = self.signature(new).ok()?;
        let form = |callable: &Callable| {
            (
                callable.written.template.as_ref().map(|list| list.len()),
                callable.written.constant,
            )
        };
        known.iter().copied().find(|&earlier| {
            form(&self.callables[earlier]) == form(&self.callables[new])
                && self.signature(earlier).is_ok_and(|theirs| {
                    theirs.parameters == ours.parameters
                        && (self.callables[new].name() != ast::CONVERSION
                            || theirs.result == ours.result)
                })
        })
    }

    fn redeclare(&mut self, earlier: usize, new: usize) -> Fallible<usize> {
        let differs = self.signature(earlier)?.result != self.signature(new)?.result;
        let (new, entry) = (self.callables[new].clone(), &mut self.callables[earlier]);
        if differs || entry.definition.is_some() && new.definition.is_some() {
            return Err(self.error(msg!("cc.redefined", name = new.name())));
        }
        if new
            .written
            .parameters
            .list
            .iter()
            .any(|parameter| parameter.default.is_some())
        {
            entry.written = new.written;
        }
        entry.definition = entry.definition.take().or(new.definition);
        if new.side != Side::Host {
            entry.side = new.side;
        }
        Ok(earlier)
    }

    /// `template <> int f<int>(int) {…}` supplies the body of that instance.
    fn specialize(&mut self, special: usize, known: &[usize]) -> Fallible<()> {
        let (written, ours) = (
            self.callables[special].written.clone(),
            self.signature(special)?,
        );
        for &template in known {
            let Some(mut deduced) =
                self.given_arguments(template, written.path.last.arguments.as_deref())?
            else {
                continue;
            };
            let pattern = self.signature(template)?;
            if pattern
                .parameters
                .iter()
                .zip(&ours.parameters)
                .all(|(pattern, ty)| self.unify(*pattern, *ty, &mut deduced))
                && let Some(instance) = self.instantiate(template, &deduced)?
                && self.signature(instance)?.parameters == ours.parameters
            {
                self.callables[instance].definition = self.callables[special].definition.clone();
                return Ok(());
            }
        }
        Err(self.error(msg!(
            "cc.no-such-declaration",
            name = &**written.path.name()
        )))
    }

    /// `None` if it is not a template, or has too few parameters.
    pub(super) fn given_arguments(
        &mut self,
        template: usize,
        given: Option<&[ast::TemplateArgument]>,
    ) -> Fallible<Option<Deduced>> {
        let (entry, given) = (&self.callables[template], given.unwrap_or_default());
        let count = entry
            .written
            .template
            .as_ref()
            .filter(|_| entry.is_template())
            .map(|list| list.len());
        let Some(count) = count.filter(|&count| count >= given.len()) else {
            return Ok(None);
        };
        let mut arguments = vec![None; count];
        for (argument, written) in arguments.iter_mut().zip(given) {
            *argument = Some(self.template_argument(written)?);
        }
        Ok(Some(Deduced {
            arguments,
            given: given.len(),
        }))
    }

    pub(super) fn instantiate(
        &mut self,
        template: usize,
        deduced: &Deduced,
    ) -> Fallible<Option<usize>> {
        let entry = self.callables[template].clone();
        let parameters = entry.written.template.as_deref().unwrap_or_default();
        let Some((scope, arguments)) =
            self.bind_arguments(entry.scope, parameters, &deduced.arguments)?
        else {
            return Ok(None);
        };
        let origin = Some((template, arguments));
        if let Some(&known) = entry
            .instances
            .iter()
            .find(|&&instance| self.callables[instance].origin == origin)
        {
            return Ok(Some(known));
        }
        self.count_instance(entry.instances.len())?;
        self.callables.push(Callable {
            scope,
            origin,
            signature: None,
            definition: None,
            instances: Vec::new(),
            ..entry
        });
        let instance = self.callables.len() - 1;
        self.callables[template].instances.push(instance);
        Ok(Some(instance))
    }

    pub(super) fn signature(&mut self, callable: usize) -> Fallible<Rc<Signature>> {
        let entry = &self.callables[callable];
        if let Some(signature) = &entry.signature {
            return Ok(signature.clone());
        }
        let (written, pattern, mut scope) =
            (entry.written.clone(), entry.is_template(), entry.scope);
        if pattern {
            scope = self.pattern_scope(scope, written.template.as_deref().unwrap_or_default())?;
        }
        let signature = Rc::new(self.within(scope, |this| {
            let result = if pattern {
                Basic::Void.into()
            } else {
                this.resolve_with(&written.result, Lengths::MustBeConstant)?
            };
            this.signature_of(result, &written.parameters)
        })?);
        self.callables[callable].signature = Some(signature.clone());
        Ok(signature)
    }

    /// The signature with `auto` worked out, which takes lowering the body.
    pub(super) fn full_signature(&mut self, callable: usize) -> Fallible<Rc<Signature>> {
        let result = self.signature(callable)?.result;
        if self.is_dependent(result) {
            let recursive = self.callables[callable].lowered;
            self.function_for(callable);
            self.lower_callable(callable)?;
            let result = self.signature(callable)?.result;
            if self.is_dependent(result) {
                return Err(if recursive && self.problems.count() > 0 {
                    Failed
                } else {
                    self.error(msg!("cc.cannot-deduce"))
                });
            }
        }
        self.signature(callable)
    }

    /// Its number in the program. The body is lowered later.
    pub(super) fn function_for(&mut self, callable: usize) -> u32 {
        let entry = &self.callables[callable];
        if let Some(function) = entry.function {
            return function;
        }
        let class = entry
            .method_of
            .map(|record| &*self.records[record].name)
            .unwrap_or_default();
        let name = match (entry.name(), &entry.origin) {
            (CONSTRUCTOR, _) => class.to_owned(),
            (DESTRUCTOR, _) => ["~", class].concat(),
            (name, Some((_, arguments))) if !entry.in_library() => {
                self.instance_name(name, arguments, 3)
            }
            (name, _) => name.to_owned(),
        };
        let (pos, function) = (
            entry.written.path.pos,
            self.new_function(name.into(), entry.side),
        );
        self.program.functions[function as usize].pos = pos;
        self.program.functions[function as usize].intrinsic = self.callables[callable]
            .written
            .specifiers
            .intrinsic
            .clone();
        if self.callables[callable].side == Side::Kernel {
            let around = self.outwards(self.callables[callable].scope);
            let mut namespaces: Vec<_> = around
                .filter_map(|scope| self.scopes[scope].name.clone())
                .collect();
            namespaces.reverse();
            self.program.functions[function as usize].namespaces = namespaces;
        }
        (
            self.callables[callable].function,
            self.callables[callable].first_use,
        ) = (Some(function), self.blame);
        self.wanted.push(callable);
        function
    }

    pub(super) fn finish_functions(&mut self) {
        while let Some(callable) = self.wanted.pop() {
            self.blame = self.callables[callable].first_use;
            self.pos = self.blame;
            self.lower_callable(callable).ok();
        }
    }

    /// The body, and the scope that it is read in.
    pub(super) fn definition(
        &mut self,
        callable: usize,
    ) -> Fallible<Option<(Rc<ast::Function>, ScopeId)>> {
        let entry = self.callables[callable].clone();
        if let Some(own) = entry.definition {
            return Ok(Some((own, entry.scope)));
        }
        let class = self.scopes[entry.scope]
            .record
            .and_then(|record| self.records[record].instance.clone());
        let (candidates, arguments) = match (&entry.origin, class) {
            (Some((template, arguments)), _) => (
                Vec::from_iter(self.callables[*template].definition.clone()),
                arguments.clone(),
            ),
            (None, Some((template, arguments))) => {
                (self.templates[template].outside.clone(), arguments)
            }
            (None, None) => return Ok(None),
        };
        let arguments: Vec<_> = arguments.iter().copied().map(Some).collect();
        for written in candidates
            .into_iter()
            .filter(|written| &**written.path.name() == entry.name())
        {
            let parameters = written.template.as_deref().unwrap_or_default();
            let Some((scope, _)) = self.bind_arguments(entry.scope, parameters, &arguments)? else {
                continue;
            };
            let theirs = self.within(scope, |this| {
                this.signature_of(Basic::Void.into(), &written.parameters)
            })?;
            if written.constant == entry.written.constant
                && theirs.parameters == self.signature(callable)?.parameters
            {
                return Ok(Some((written, scope)));
            }
        }
        Ok(None)
    }

    pub(super) fn lower_callable(&mut self, callable: usize) -> Fallible<()> {
        let entry = self.callables[callable].clone();
        let Some(id) = entry.function.filter(|_| !entry.lowered) else {
            return Ok(());
        };
        self.callables[callable].lowered = true;
        self.program.functions[id as usize].side = entry.side;
        let signature = self.signature(callable)?;
        let (written, scope) = match self.definition(callable)? {
            Some(found) => found,
            None if entry.in_library() || matches!(entry.written.body, Body::Defaulted) => {
                (entry.written.clone(), entry.scope)
            }
            None if self.skipped.contains(entry.name()) => return Err(Failed),
            None => return Err(self.error(msg!("cc.never-defined", name = entry.name()))),
        };
        let scope = self.new_scope(scope);
        self.at(written.path.pos, |this| {
            // A function that is lowered in the middle of another takes much of the stack.
            this.depth += 2;
            this.within(scope, |this| {
                this.write_function(id, &mut |this| {
                    this.body.function.pos = this.pos;
                    this.body.result = signature.result;
                    this.receive_arguments(&entry, &written, &signature)?;
                    this.function_body(&entry, &written)?;
                    let result = this.body.result;
                    this.callables[callable].signature = Some(Rc::new(Signature {
                        result,
                        ..(*signature).clone()
                    }));
                    Ok(())
                })
            })
        })?;
        if matches!(written.body, Body::Declared) {
            self.program.functions[id as usize].blocks.clear();
        }
        Ok(())
    }

    fn parameter(&mut self, name: &str, ty: Type) -> Fallible<Operand> {
        let scalar = ty.scalar().unwrap_or(Scalar::U64);
        let copied = ty.record().map(|_| self.size_of(ty)).transpose()?;
        let (register, shape) = (self.register(scalar), self.shape(ty));
        let spelled = if self.body.function.side == Side::Kernel {
            self.spell(ty)
        } else {
            String::new()
        };
        self.body.function.parameters.push(Parameter {
            name: name.into(),
            register,
            scalar,
            shape,
            spelled,
            copied,
        });
        Ok(Operand::Register(register))
    }

    fn receive_arguments(
        &mut self,
        callable: &Callable,
        written: &ast::Function,
        signature: &Signature,
    ) -> Fallible<()> {
        if let Some(record) = callable.method_of {
            let mut class = Type::from(Kind::Record(record));
            class.qualifiers.constant = written.constant;
            let pointer = self.types.pointer(class);
            let this = self.parameter("this", pointer)?;
            self.body.object = Some(self.lvalue(class, Address::at(this)));
            self.body.function.receiver = Some(Receiver {
                ty: self.debug_type(pointer),
                is_closure: &*self.records[record].name == super::lambdas::CLOSURE,
            });
        }
        for (parameter, &passed) in written.parameters.list.iter().zip(&signature.parameters) {
            let value = self.parameter(parameter.name.as_deref().unwrap_or_default(), passed)?;
            let Some(name) = &parameter.name else {
                continue;
            };
            // Read again, since an array's length may now name an earlier parameter.
            let declared = self.resolve_with(&parameter.ty, Lengths::Computed)?;
            let ty = if declared.scalar().is_some() || declared.record().is_some() {
                declared
            } else {
                self.types.decayed(declared)
            };
            let shared_by_all = callable.side == Side::Kernel && !ty.qualifiers.constant;
            let indirect = ty.record().is_some() && !shared_by_all;
            let stored = if indirect { Basic::ULong.into() } else { ty };
            let slot = self.slot_for(stored, Some(name.clone()))?;
            match stored.scalar() {
                Some(_) => self.store(stored.unqualified(), Address::of_slot(slot), value),
                None => self.copy_bytes(Address::of_slot(slot), Address::at(value), ty)?,
            }
            let storage = Storage::Local {
                function: self.body.id,
                slot,
                indirect,
            };
            self.at(parameter.ty.pos, |this| {
                this.introduce_local(
                    name,
                    Variable {
                        ty,
                        storage,
                        constant: None,
                    },
                )
            })?;
            self.note_declared(name, parameter.pos);
        }
        Ok(())
    }

    fn function_body(&mut self, callable: &Callable, written: &ast::Function) -> Fallible<()> {
        match (callable.name(), self.body.object.clone()) {
            (CONSTRUCTOR, Some(object)) => {
                self.construct_members(&object, &written.member_initializers)?
            }
            (DESTRUCTOR, Some(object)) => self.destroy_members_later(&object)?,
            _ => {}
        }
        if let Body::Defined(ast::Stmt {
            action: Action::Block(statements, end),
            ..
        }) = &written.body
        {
            statements
                .iter()
                .for_each(|statement| self.statement(statement));
            self.pos = *end;
        }
        if self.is_dependent(self.body.result) && !self.body.jumps.returns {
            self.body.result = Basic::Void.into();
        }
        if callable.side == Side::Kernel {
            self.mark();
        }
        self.unwind(0)?;
        let is_main = self.program.main == Some(self.body.id);
        self.end_block(End::Return {
            value: is_main.then_some(Operand::Narrow(0)),
            early: false,
        });
        self.body.function.result = self.body.result.scalar();
        if self.body.result.record().is_some() {
            let (name, register) = ("".into(), self.result_register());
            let parameter = Parameter {
                name,
                register,
                scalar: Scalar::U64,
                shape: Shape::Opaque,
                spelled: String::new(),
                copied: None,
            };
            self.body.function.parameters.insert(0, parameter);
        }
        self.finish_gotos()
    }

    pub(super) fn result_register(&mut self) -> Register {
        let register = self
            .body
            .result_address
            .unwrap_or_else(|| self.register(Scalar::U64));
        *self.body.result_address.insert(register)
    }

    pub(super) fn copy_bytes(&mut self, to: Address, from: Address, ty: Type) -> Fallible<()> {
        let (size, align) = self.layout(ty)?;
        self.emit(Op::Copy {
            to,
            from,
            size,
            align,
        });
        Ok(())
    }
}
