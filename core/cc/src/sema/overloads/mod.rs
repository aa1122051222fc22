//! Overload resolution ([over.match]): the best function is at least as good as every other for
//! each argument, and better for one.

mod conversions;
mod lists;
mod ranking;
mod standard;

pub use conversions::Allowed;
pub use ranking::Conversion;

use super::Sema;
use super::functions::{CallableId, Role};
use super::names::Overload;
use super::operand::{Operand, Overloads};
use crate::ast::CONSTRUCTOR;
use crate::library;
use crate::problems::{Failed, Fallible};
use crate::tree::Expr;
use crate::types::Kind;
use crate::types::ReferenceKind;
use crate::types::Type;
use lockstep_protocol::msg;
use std::cmp::Ordering;

pub struct Request<'a> {
    pub overloads: &'a Overloads,
    pub arguments: &'a [Operand],
    /// Whether the first argument is the object, for the candidates that are methods.
    pub is_operator: bool,
    /// What may convert the first argument. A conversion never goes through two functions.
    pub first_allowed: Allowed,
    /// Whether the arguments are the items of a list in braces.
    pub is_from_list: bool,
}

impl<'a> Request<'a> {
    pub fn new(overloads: &'a Overloads, arguments: &'a [Operand]) -> Self {
        Self {
            overloads,
            arguments,
            is_operator: false,
            first_allowed: Allowed::Implicit,
            is_from_list: false,
        }
    }
}

/// A function that can take the arguments.
#[derive(Clone)]
pub struct Candidate {
    pub overload: Overload,
    /// The function itself, or the instance of its template.
    pub callable: CallableId,
    /// One for the object, if the call has one, and one for each argument. A static method has none
    /// for the object.
    pub conversions: Vec<Option<Conversion>>,
    /// What is left to do after a conversion function.
    pub result: Option<Conversion>,
}

pub enum Choice {
    One(Candidate),
    Ambiguous,
    None,
}

impl Sema<'_> {
    pub(super) fn choose(&mut self, request: &Request) -> Fallible<Choice> {
        let mut candidates = Vec::new();
        self.add_candidates(request, &mut candidates)?;
        self.best_of(candidates, request.arguments.len())
    }

    /// Like [`Self::choose`], but it is an error if no function is the best.
    pub(super) fn select(
        &mut self,
        overloads: &Overloads,
        arguments: &[Operand],
    ) -> Fallible<Candidate> {
        // With only one function, passing the arguments tells best what is wrong with them.
        if let [overload] = overloads.all[..]
            && self[overload.callable].template.is_none()
            && overloads.explicit.is_none()
        {
            return Ok(Candidate {
                overload,
                callable: overload.callable,
                conversions: Vec::new(),
                result: None,
            });
        }
        let choice = self.choose(&Request::new(overloads, arguments))?;
        self.chosen(choice, overloads, arguments)
    }

    pub(super) fn chosen(
        &mut self,
        choice: Choice,
        overloads: &Overloads,
        arguments: &[Operand],
    ) -> Fallible<Candidate> {
        if let Choice::One(candidate) = choice {
            return Ok(candidate);
        }
        if self.is_trial {
            return Err(Failed);
        }
        let call = format!("{}({})", overloads.name, self.describe_all(arguments));
        if matches!(choice, Choice::Ambiguous) {
            return Err(self.error(msg!("cc.ambiguous", call)));
        }
        let problem = msg!("cc.no-overload", call);
        let Some(first) = overloads.all.first() else {
            return Err(self.error(problem));
        };
        let parameters = self.signature(first.callable)?.parameters.clone();
        let parameters: Vec<String> = parameters.into_iter().map(|ty| self.spell(ty)).collect();
        let form = format!("{}({})", overloads.name, parameters.join(", "));
        Err(self.error(msg!("cc.one-form", problem, form)))
    }

    pub(super) fn add_candidates(
        &mut self,
        request: &Request,
        candidates: &mut Vec<Candidate>,
    ) -> Fallible<()> {
        for &overload in request.overloads.all.iter() {
            let (object, arguments) = match request.arguments {
                [Operand::Value(first), rest @ ..]
                    if request.is_operator && self[overload.callable].is_method =>
                {
                    (Some(first), rest)
                }
                all => (request.overloads.object.as_ref(), all),
            };
            candidates.extend(self.candidate(request, overload, object, arguments)?);
        }
        Ok(())
    }

    /// Rules out most functions by how they are written, before any type is worked out.
    fn may_take(&self, id: CallableId, count: usize) -> bool {
        let callable = &self[id];
        if callable
            .prototype
            .as_ref()
            .is_some_and(|own| own.sources.is_empty())
        {
            return true;
        }
        let parameters = &callable.written.parameters;
        let is_open = parameters.variadic
            || parameters.is_unspecified
            || parameters.list.iter().any(|own| own.packs.is_some());
        let required = parameters
            .list
            .iter()
            .filter(|own| own.default.is_none() && own.packs.is_none())
            .count();
        (is_open || count <= parameters.list.len())
            && (count >= required || !callable.redeclarations.is_empty())
    }

    fn candidate(
        &mut self,
        request: &Request,
        overload: Overload,
        object: Option<&Expr>,
        arguments: &[Operand],
    ) -> Fallible<Option<Candidate>> {
        let explicit = request.overloads.explicit.as_ref();
        let callable = match self[overload.callable].template {
            _ if !self.may_take(overload.callable, arguments.len()) => None,
            Some(_) => self.deduce_call(overload.callable, explicit, arguments)?,
            None => Some(overload.callable).filter(|_| explicit.is_none()),
        };
        let Some(callable) = callable else {
            return Ok(None);
        };
        let signature = self.signature(callable)?;
        let parameters = &signature.parameters;
        let has_too_many =
            arguments.len() > parameters.len() && !signature.variadic && !signature.is_unspecified;
        if has_too_many
            || arguments.len() < parameters.len()
                && self.default_argument(callable, arguments.len()).is_none()
        {
            return Ok(None);
        }
        if self.is_passed_over(callable, parameters)? {
            return Ok(None);
        }
        let mut conversions = Vec::with_capacity(arguments.len() + 1);
        match object {
            Some(object) if self[callable].is_method => {
                match self.object_conversion(object, callable, overload.class)? {
                    Some(conversion) => conversions.push(Some(conversion)),
                    None => return Ok(None),
                }
            }
            Some(_) => conversions.push(None),
            None => {}
        }
        for (index, argument) in arguments.iter().enumerate() {
            let conversion = match parameters.get(index) {
                Some(&parameter) => {
                    let allowed = self.allowed_for(request, callable, index, parameter);
                    self.conversion(argument, parameter, allowed)?
                }
                None => Some(Conversion::ELLIPSIS),
            };
            if conversion.is_none() {
                return Ok(None);
            }
            conversions.push(conversion);
        }
        Ok(Some(Candidate {
            overload,
            callable,
            conversions,
            result: None,
        }))
    }

    /// A list inside a list may be converted, but not to the very class that is being made.
    fn allowed_for(
        &self,
        request: &Request,
        callable: CallableId,
        index: usize,
        parameter: Type,
    ) -> Allowed {
        if index > 0 {
            return Allowed::Implicit;
        }
        let is_copy = self[callable].name() == CONSTRUCTOR
            && self.unit.types.referent(parameter).record() == self[callable].owner;
        match request.first_allowed {
            Allowed::Explicit if !is_copy => Allowed::Implicit,
            Allowed::Implicit
                if is_copy
                    && matches!(request.arguments, [Operand::List(_)])
                    && request.is_from_list =>
            {
                Allowed::None
            }
            allowed => allowed,
        }
    }

    /// A move that cannot be defaulted leaves the copy to be chosen, and no template makes `X(X)`.
    fn is_passed_over(&mut self, callable: CallableId, parameters: &[Type]) -> Fallible<bool> {
        if let ([only], Some(_)) = (parameters, &self[callable].origin) {
            return Ok(
                self[callable].name() == CONSTRUCTOR && only.record() == self[callable].owner
            );
        }
        let takes_rvalue = matches!(parameters, [only] if matches!(only.kind, Kind::Reference(_, ReferenceKind::Rvalue)));
        Ok(takes_rvalue
            && self
                .defaulted(callable)?
                .is_some_and(|own| own.special.moves() && own.is_deleted))
    }

    /// Whether this is a function in `std` that g++ would not know here, for want of its header. It
    /// must not take a call from the program's own `reduce` or `gcd`.
    fn is_unasked(&self, callable: CallableId) -> bool {
        let function = &self[callable];
        function.in_library()
            && Some(function.home) == self.standard_namespace()
            && library::is_unasked(function.name(), &self.syntax.headers)
    }

    /// `count` is the number of arguments.
    pub(super) fn best_of(
        &mut self,
        mut candidates: Vec<Candidate>,
        count: usize,
    ) -> Fallible<Choice> {
        if candidates.is_empty() {
            return Ok(Choice::None);
        }
        if candidates
            .iter()
            .any(|own| !self[own.callable].in_library())
        {
            candidates.retain(|own| !self.is_unasked(own.callable));
        }
        let mut best = 0;
        for index in 1..candidates.len() {
            if self.is_better(&candidates[index], &candidates[best], count)? {
                best = index;
            }
        }
        for index in (0..candidates.len()).filter(|&index| index != best) {
            if !self.is_better(&candidates[best], &candidates[index], count)? {
                return Ok(Choice::Ambiguous);
            }
        }
        Ok(Choice::One(candidates.swap_remove(best)))
    }

    /// Returns `None` if each is better for some argument.
    pub(super) fn compare_arguments(
        &self,
        a: &[Option<Conversion>],
        b: &[Option<Conversion>],
    ) -> Option<Ordering> {
        let mut overall = Ordering::Equal;
        for pair in a.iter().zip(b) {
            let (Some(ours), Some(theirs)) = pair else {
                continue;
            };
            let order = self.compare_conversions(ours, theirs);
            if order.is_ne() && order == overall.reverse() {
                return None;
            }
            overall = overall.then(order);
        }
        Some(overall)
    }

    fn is_better(&mut self, a: &Candidate, b: &Candidate, count: usize) -> Fallible<bool> {
        let Some(mut order) = self.compare_arguments(&a.conversions, &b.conversions) else {
            return Ok(self.has_better_worst(&a.conversions, &b.conversions));
        };
        if let (Some(ours), Some(theirs)) = (&a.result, &b.result) {
            order = order.then(self.compare_conversions(ours, theirs));
        }
        let (ours, theirs) = (
            self[a.callable].origin.clone(),
            self[b.callable].origin.clone(),
        );
        order = order.then(ours.is_some().cmp(&theirs.is_some()));
        if order.is_ne() {
            return Ok(order.is_lt());
        }
        if let (Some(ours), Some(theirs)) = (ours, theirs) {
            if self.is_more_specialized(ours.template, theirs.template, count)? {
                return Ok(true);
            }
            if self.is_more_specialized(theirs.template, ours.template, count)? {
                return Ok(false);
            }
        }
        Ok(self.takes_precedence(a.callable, b.callable))
    }

    /// Where the standard finds a call ambiguous, g++ takes the function whose worst conversion is
    /// the better, with a warning.
    pub(super) fn has_better_worst(
        &self,
        a: &[Option<Conversion>],
        b: &[Option<Conversion>],
    ) -> bool {
        let worst =
            |all: &[Option<Conversion>]| all.iter().flatten().map(Conversion::severity).max();
        !self.is_trial && worst(a) < worst(b)
    }

    /// Breaks a tie: a class's own member hides its base's, a written guide beats an implicit one,
    /// and the program's function hides the library's.
    fn takes_precedence(&self, a: CallableId, b: CallableId) -> bool {
        let (ours, theirs) = (&self[a], &self[b]);
        if let (Some(derived), Some(base)) = (ours.owner, theirs.owner) {
            return derived != base && self.derives_from(derived, base);
        }
        matches!((&ours.role, &theirs.role), (Role::Written, Role::Guide(_)))
            || !ours.in_library() && theirs.in_library()
    }
}
