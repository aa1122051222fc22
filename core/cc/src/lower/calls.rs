//! Calls and kernel launches.

use super::Compiler;
use super::overloads::{Choice, Wanted};
use super::scopes::{Entity, LIBRARY, Storage, Variable};
use super::value::{Category, Held, Overloads, Value};
use crate::ast::{self, Action, Body, Expr, Form, Node};
use crate::ir::{Address, Binary, Op, Operand, Scalar, Side, Space, function_pointer};
use crate::problems::{Failed, Fallible};
use crate::types::{Basic, Kind, ReferenceKind, Signature, Type};
use lockstep_protocol::msg;

pub const MAX_FOLDS: u32 = 48;
/// Past this much work, `constexpr` calls are left for the program to make.
const FOLDING_WORK: usize = super::MAX_WORK / 10;

type Passed = Vec<(Operand, Scalar)>;

impl Compiler<'_> {
    /// Last first, as gcc does, so that `f(rand(), rand())` gets the same numbers.
    pub(super) fn arguments(&mut self, written: &[Node]) -> Fallible<Vec<Value>> {
        let lowered: Vec<_> = written
            .iter()
            .rev()
            .map(|argument| self.expression(argument))
            .collect();
        lowered.into_iter().rev().collect()
    }

    pub(super) fn call(&mut self, callee: &Expr, written: &[Node]) -> Fallible<Value> {
        // A call takes more of the stack than other expressions.
        self.depth += 1;
        let plain = match &callee.form {
            Form::Name(path) if !path.is_qualified() => Some(path),
            _ => None,
        };
        if let Some(path) = plain.filter(|path| {
            path.pos.in_library() && ["__construct", "__destroy"].contains(&&**path.name())
        }) {
            let arguments = self.arguments(written)?;
            return self.manage_storage(&**path.name() == "__construct", arguments);
        }
        let unknown = plain.is_some_and(|path| self.find_from(self.scope, path.name()).is_none());
        let function = if unknown {
            Err(Failed)
        } else {
            self.expression(callee)
        };
        let arguments = self.arguments(written);
        if let Some(path) = plain {
            let ordinary = function.as_ref().ok().map(|function| &function.held);
            if unknown || matches!(ordinary, Some(Held::Functions(found)) if found.object.is_none())
            {
                let callables = self
                    .associated_functions(path.name(), arguments.as_deref().unwrap_or_default());
                if callables.is_empty() {
                    return Err(self.undeclared(path.name(), None));
                }
                let overloads = Overloads {
                    name: path.name().clone(),
                    callables,
                    explicit: path.last.arguments.clone(),
                    object: None,
                };
                return self.call_overloads(&overloads, arguments?);
            }
        }
        self.call_value(function?, arguments?)
    }

    /// Those of this name that are in scope, or in the namespace of an argument's class.
    pub(super) fn associated_functions(&self, name: &str, arguments: &[Value]) -> Vec<usize> {
        let classes = arguments.iter().filter_map(|argument| argument.ty.record());
        let homes = classes
            .map(|record| self.find_in(self.enclosing_namespace(self.records[record].scope), name));
        let from = if name.starts_with("operator") {
            self.enclosing_namespace(self.scope)
        } else {
            self.scope
        };
        let mut callables = Vec::new();
        for entity in [self.find_from(from, name)].into_iter().chain(homes) {
            if let Some(Entity::Functions(found)) = entity {
                found.into_iter().for_each(|callable| {
                    callables.extend((!callables.contains(&callable)).then_some(callable))
                });
            }
        }
        callables
    }

    fn call_overloads(&mut self, overloads: &Overloads, arguments: Vec<Value>) -> Fallible<Value> {
        let callable = self.select(overloads, &arguments)?;
        self.invoke(callable, overloads.object.clone(), arguments)
    }

    fn call_value(&mut self, function: Value, arguments: Vec<Value>) -> Fallible<Value> {
        if let Held::Functions(overloads) = &function.held {
            return self.call_overloads(overloads, arguments);
        }
        if let Some(record) = function.ty.record() {
            self.members(record)?;
            let (name, callables) = (
                self.spell(function.ty).into(),
                self.methods(record, "operator()"),
            );
            return self.call_overloads(
                &Overloads {
                    name,
                    callables,
                    explicit: None,
                    object: Some(function),
                },
                arguments,
            );
        }
        let (pointer, signature) = self.callee_pointer(function)?;
        let passed = self.pass_all("(*)", &signature, arguments)?;
        self.emit_call(pointer, signature.result, passed)
    }

    fn callee_pointer(&mut self, function: Value) -> Fallible<(Operand, std::rc::Rc<Signature>)> {
        let (ty, pointer) = self.scalar(function)?;
        let signature = self
            .types
            .pointee(ty)
            .and_then(|function| self.types.signature(function));
        Ok((
            pointer,
            signature.ok_or_else(|| self.error(msg!("cc.not-function", found = self.spell(ty))))?,
        ))
    }

    pub(super) fn call_library(&mut self, name: &str, arguments: Vec<Value>) -> Fallible<Value> {
        let Some(Entity::Functions(callables)) = self.find_in(LIBRARY, name) else {
            return Err(self.undeclared(name, None));
        };
        self.call_overloads(
            &Overloads {
                name: name.into(),
                callables,
                explicit: None,
                object: None,
            },
            arguments,
        )
    }

    /// Calls the `operator` function for these operands, if there is one.
    pub(super) fn overloaded(
        &mut self,
        symbol: &str,
        operands: &[Value],
    ) -> Fallible<Option<Value>> {
        if !operands
            .iter()
            .any(|operand| matches!(operand.ty.kind, Kind::Record(_) | Kind::Enum { .. }))
        {
            return Ok(None);
        }
        let (name, mut callables) = (["operator", symbol].concat(), Vec::new());
        for record in operands.iter().filter_map(|operand| operand.ty.record()) {
            self.members(record)?;
        }
        if let Some(record) = operands[0].ty.record() {
            callables = self.methods(record, &name);
        }
        callables.extend(self.associated_functions(&name, operands));
        let overloads = &Overloads {
            name: name.into(),
            callables,
            explicit: None,
            object: None,
        };
        let may_construct = operands.iter().any(|operand| operand.ty.record().is_some());
        match self.choose(Wanted {
            overloads,
            arguments: operands,
            operator: true,
            may_construct,
        })? {
            Choice::One(callable) => {
                let mut operands = operands.to_vec();
                let object = self.callables[callable]
                    .method_of
                    .map(|_| operands.remove(0));
                self.invoke(callable, object, operands).map(Some)
            }
            Choice::Ambiguous => Err(self.error(msg!("cc.ambiguous", call = &*overloads.name))),
            Choice::None => Ok(None),
        }
    }

    pub(super) fn invoke(
        &mut self,
        callable: usize,
        object: Option<Value>,
        arguments: Vec<Value>,
    ) -> Fallible<Value> {
        let entry = &self.callables[callable];
        let (written, method_of, native) =
            (entry.written.clone(), entry.method_of, entry.in_library());
        let name = &**written.path.name();
        if entry.side == Side::Kernel {
            return Err(self.error(msg!("cc.kernel-called", name)));
        }
        let mut passed = self.pass_to(callable, arguments)?;
        if method_of.is_some() {
            let object = object.ok_or_else(|| self.error(msg!("cc.needs-object", name)))?;
            if object.ty.qualifiers.constant && !written.constant {
                return Err(self.error(msg!("cc.const-object", name)));
            }
            let address = self.address(&object)?;
            passed.insert(0, (self.pointer_operand(address), Scalar::U64));
        }
        let result = self.full_signature(callable)?.result;
        if native && let (Body::Declared, &[(a, scalar), (b, _)]) = (&written.body, &passed[..]) {
            let extreme = ["min", "fmin", "fminf", "max", "fmax", "fmaxf"]
                .iter()
                .position(|known| *known == name);
            if let Some(index) = extreme {
                let operand = self.binary(
                    if index < 3 { Binary::Min } else { Binary::Max },
                    scalar,
                    a,
                    b,
                );
                return Ok(self.operand(result, operand));
            }
        }
        if let Some(folded) = self.fold(callable, &passed, result)? {
            return Ok(self.operand(result, folded));
        }
        self.gave_up |= written.specifiers.constexpr
            && passed.iter().all(|(operand, _)| operand.bits().is_some());
        let function = self.function_for(callable);
        self.emit_call(Operand::Wide(function_pointer(function)), result, passed)
    }

    fn pass_to(&mut self, callable: usize, mut arguments: Vec<Value>) -> Fallible<Passed> {
        let (written, scope) = (
            self.callables[callable].written.clone(),
            self.callables[callable].scope,
        );
        let name = match self.callables[callable]
            .method_of
            .filter(|_| &**written.path.name() == ast::CONSTRUCTOR)
        {
            Some(record) => self.records[record].name.clone(),
            None => written.path.name().clone(),
        };
        if matches!(written.body, Body::Deleted) {
            return Err(self.error(msg!("cc.deleted", name = &*name)));
        }
        // A shuffle's other lanes need have no value: only the source lane's is used.
        if let Some(value) = arguments.get_mut(1).filter(|_| name.starts_with("__shfl")) {
            *value = self.decay_as(value.clone(), true)?;
        }
        let left_out = written
            .parameters
            .list
            .get(arguments.len()..)
            .unwrap_or_default();
        for default in left_out
            .iter()
            .map_while(|parameter| parameter.default.as_ref())
        {
            arguments.push(self.within(scope, |this| this.expression(default))?);
        }
        let signature = self.signature(callable)?;
        self.pass_all(&name, &signature, arguments)
    }

    fn pass_all(
        &mut self,
        name: &str,
        signature: &Signature,
        arguments: Vec<Value>,
    ) -> Fallible<Passed> {
        let (wanted, given) = (signature.parameters.len(), arguments.len());
        if given < wanted || given > wanted && !signature.variadic {
            return Err(self.error(msg!("cc.argument-count", name, wanted, given)));
        }
        let mut passed = Vec::new();
        for (index, argument) in arguments.into_iter().enumerate() {
            let pos = if argument.pos.in_library() {
                self.pos
            } else {
                argument.pos
            };
            passed.push(self.at(pos, |this| match signature.parameters.get(index) {
                Some(&ty) => Ok((this.pass(argument, ty)?, ty.scalar().unwrap_or(Scalar::U64))),
                None => this.pass_variadic(argument),
            })?);
        }
        Ok(passed)
    }

    fn pass_variadic(&mut self, argument: Value) -> Fallible<(Operand, Scalar)> {
        if argument.ty.record().is_some() {
            return Err(self.error(msg!("cc.not-scalar", found = self.spell(argument.ty))));
        }
        let (ty, operand) = self.scalar(argument)?;
        let from = ty.scalar().unwrap_or(Scalar::U64);
        let to = if from.is_float() {
            Scalar::F64
        } else if from.size() < 4 {
            Scalar::I32
        } else {
            from
        };
        Ok((self.change(from, to, operand), to))
    }

    fn emit_call(&mut self, callee: Operand, result: Type, mut passed: Passed) -> Fallible<Value> {
        if result.record().is_some() {
            let address = Address::of_slot(self.slot_for(result, None)?);
            passed.insert(0, (self.pointer_operand(address), Scalar::U64));
            self.emit(Op::Call(callee, passed));
            return Ok(self.own_temporary(result, address));
        }
        let Some(scalar) = result.scalar() else {
            self.emit(Op::Call(callee, passed));
            return Ok(self.nothing());
        };
        let returned = self.compute(scalar, Op::Call(callee, passed));
        Ok(match result.kind {
            Kind::Reference(to, kind) => self.placed(
                self.types[to],
                Address::at(returned),
                if kind == ReferenceKind::Rvalue {
                    Category::Expiring
                } else {
                    Category::Lvalue
                },
            ),
            _ => self.operand(result, returned),
        })
    }

    /// The value of a `constexpr` function of one `return` statement, given constants.
    fn fold(
        &mut self,
        callable: usize,
        passed: &Passed,
        result: Type,
    ) -> Fallible<Option<Operand>> {
        let entry = &self.callables[callable];
        let constants: Option<Vec<u64>> =
            passed.iter().map(|(operand, _)| operand.bits()).collect();
        let possible = entry.written.specifiers.constexpr
            && entry.method_of.is_none()
            && result.number().is_some();
        let Some(constants) =
            constants.filter(|_| possible && self.folds > 0 && self.folding_work < FOLDING_WORK)
        else {
            return Ok(None);
        };
        let Some((written, scope)) = self.definition(callable)? else {
            return Ok(None);
        };
        let Body::Defined(ast::Stmt {
            action: Action::Block(statements, _),
            ..
        }) = &written.body
        else {
            return Ok(None);
        };
        let [
            ast::Stmt {
                action: Action::Return(Some(returned)),
                ..
            },
        ] = &statements[..]
        else {
            return Ok(None);
        };
        let (scope, signature) = (self.new_scope(scope), self.signature(callable)?);
        for ((parameter, &ty), bits) in written
            .parameters
            .list
            .iter()
            .zip(&signature.parameters)
            .zip(constants)
        {
            let (Some(name), Some(_)) = (&parameter.name, ty.number()) else {
                return Ok(None);
            };
            let storage = Storage::Global {
                index: 0,
                space: Space::Literal,
                defined: true,
            };
            self.scopes[scope].names.insert(
                name.clone(),
                Entity::Variable(Variable {
                    ty,
                    storage,
                    constant: Some(bits),
                }),
            );
        }
        self.folds -= 1;
        let folded = self.within(scope, |this| {
            this.unevaluated(|this| {
                this.expression(returned)
                    .and_then(|value| this.convert(value, result))
            })
        });
        self.folds += 1;
        Ok(Some(folded?).filter(|operand| operand.bits().is_some()))
    }

    pub(super) fn launch(
        &mut self,
        kernel: &Expr,
        sizes: &[Node],
        written: &[Node],
    ) -> Fallible<Value> {
        if self.body.function.side != Side::Host {
            return Err(self.unsupported("device-launch"));
        }
        if !(2..=4).contains(&sizes.len()) {
            return Err(self.error(msg!("cc.launch-sizes", given = sizes.len())));
        }
        let (kernel, sizes, arguments) = (
            self.expression(kernel),
            self.arguments(sizes),
            self.arguments(written),
        );
        let (kernel, mut sizes, arguments) = (kernel?, sizes?.into_iter(), arguments?);
        let (dim3, mut passed) = (self.library_type("dim3")?, Vec::new());
        for size in sizes.by_ref().take(2) {
            let address = Address::at(self.at(size.pos, |this| this.pass(size, dim3))?);
            passed.extend(
                [0, 4, 8].map(|offset| (self.load(Scalar::U32, address.plus(offset)), Scalar::U32)),
            );
        }
        let shared = sizes.next().map_or(Ok(Operand::Wide(0)), |bytes| {
            self.convert(bytes, Basic::ULong.into())
        })?;
        passed.push((shared, Scalar::U64));
        let callee = match &kernel.held {
            Held::Functions(overloads) => {
                let callable = self.select(overloads, &arguments)?;
                if self.callables[callable].side != Side::Kernel {
                    return Err(self.error(msg!("cc.not-kernel", name = &*overloads.name)));
                }
                passed.append(&mut self.pass_to(callable, arguments)?);
                Operand::Wide(function_pointer(self.function_for(callable)))
            }
            _ => {
                let (pointer, signature) = self.callee_pointer(kernel)?;
                passed.append(&mut self.pass_all("(*)", &signature, arguments)?);
                pointer
            }
        };
        self.emit(Op::Launch(callee, passed));
        Ok(self.nothing())
    }

    pub(super) fn library_type(&mut self, name: &str) -> Fallible<Type> {
        match self.find_in(LIBRARY, name) {
            Some(Entity::Type(ty)) => Ok(ty),
            _ => Err(self.undeclared(name, None)),
        }
    }
}
