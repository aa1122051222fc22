//! Which of the functions of one name a call means.

use super::Compiler;
use super::conversions::{Cost, EXACT, VARIADIC};
use super::value::{Overloads, Value};
use crate::ir::{Operand, function_pointer};
use crate::problems::{Failed, Fallible};
use crate::types::{Signature, Type};
use lockstep_protocol::msg;

/// A call to be matched.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub overloads: &'a Overloads,
    pub arguments: &'a [Value],
    /// The first argument is the object for a method, and an ordinary argument for anything else.
    pub operator: bool,
    /// A constructor may be used to convert an argument.
    pub may_construct: bool,
}

pub enum Choice {
    One(usize),
    None,
    Ambiguous,
}

struct Candidate {
    callable: usize,
    costs: Vec<Cost>,
    /// Decides between equal costs. Greater wins.
    preference: (bool, bool, u32),
}

impl Compiler<'_> {
    pub(super) fn choose(&mut self, wanted: Wanted) -> Fallible<Choice> {
        self.spend(wanted.overloads.callables.len() / 4)?;
        let mut viable = Vec::new();
        for &callable in &wanted.overloads.callables {
            viable.extend(self.candidate(callable, wanted)?);
        }
        let beats = |a: &Candidate, b: &Candidate| {
            a.costs.iter().zip(&b.costs).all(|(a, b)| a <= b)
                && (a.costs != b.costs || a.preference > b.preference)
        };
        let best = viable.iter().find(|a| {
            viable
                .iter()
                .all(|b| a.callable == b.callable || beats(a, b))
        });
        // The library's overloads are fewer than a real one's, so an ambiguity among them alone is not the user's.
        let library = viable
            .iter()
            .all(|candidate| self.callables[candidate.callable].in_library());
        let cheapest = viable
            .iter()
            .min_by_key(|candidate| candidate.costs.iter().sum::<Cost>())
            .filter(|_| library);
        Ok(match best.or(cheapest) {
            Some(best) => Choice::One(best.callable),
            None if viable.is_empty() => Choice::None,
            None => Choice::Ambiguous,
        })
    }

    fn candidate(&mut self, mut callable: usize, wanted: Wanted) -> Fallible<Option<Candidate>> {
        let entry = &self.callables[callable];
        let (written, is_template, method) = (
            entry.written.clone(),
            entry.is_template(),
            entry.method_of.is_some(),
        );
        let mut preference = (!is_template, !entry.in_library(), 0);
        let (object, arguments) = match wanted.arguments.split_first() {
            Some((first, rest)) if wanted.operator && method => (Some(first), rest),
            _ => (
                wanted.overloads.object.as_ref().filter(|_| method),
                wanted.arguments,
            ),
        };
        let list = &written.parameters.list;
        let too_few = list
            .get(arguments.len())
            .is_some_and(|next| next.default.is_none());
        let too_many = arguments.len() > list.len() && !written.parameters.variadic;
        if too_few || too_many || !is_template && wanted.overloads.explicit.is_some() {
            return Ok(None);
        }
        if is_template {
            let Some(mut deduced) =
                self.given_arguments(callable, wanted.overloads.explicit.as_deref())?
            else {
                return Ok(None);
            };
            let pattern = self.signature(callable)?;
            let agrees = pattern
                .parameters
                .iter()
                .zip(arguments)
                .all(|(ty, value)| self.deduce(*ty, value, &mut deduced));
            let Some(instance) = agrees
                .then(|| self.instantiate(callable, &deduced))
                .transpose()?
                .flatten()
            else {
                return Ok(None);
            };
            preference.2 = 8 * pattern
                .parameters
                .iter()
                .map(|ty| self.detail(*ty))
                .sum::<u32>()
                + 7
                - deduced.arguments.len().min(7) as u32;
            callable = instance;
        }
        let mut costs = match object.map(|object| (object.ty.qualifiers.constant, written.constant))
        {
            Some((true, false)) => return Ok(None),
            Some((false, true)) => vec![EXACT + 1],
            None if wanted.operator => Vec::new(),
            _ => vec![EXACT],
        };
        let signature = self.signature(callable)?;
        for (index, argument) in arguments.iter().enumerate() {
            let cost = signature
                .parameters
                .get(index)
                .map_or(Ok(Some(VARIADIC)), |&ty| {
                    self.cost(argument, ty, wanted.may_construct)
                });
            let Some(cost) = cost? else { return Ok(None) };
            costs.push(cost);
        }
        Ok(Some(Candidate {
            callable,
            costs,
            preference,
        }))
    }

    /// The best function, or an error that says why there is none.
    pub(super) fn select(&mut self, overloads: &Overloads, arguments: &[Value]) -> Fallible<usize> {
        let choice = self.choose(Wanted {
            overloads,
            arguments,
            operator: false,
            may_construct: true,
        })?;
        let lone = match overloads.callables[..] {
            [lone] if overloads.explicit.is_none() && !self.callables[lone].is_template() => {
                Some(lone)
            }
            _ => None,
        };
        let types: Vec<String> = arguments
            .iter()
            .map(|argument| self.describe(argument))
            .collect();
        let call = format!("{}({})", overloads.name, types.join(", "));
        match (choice, lone) {
            // With only one, passing the arguments will say exactly which of them is wrong.
            (Choice::One(callable), _) | (_, Some(callable)) => Ok(callable),
            (Choice::Ambiguous, _) => Err(self.error(msg!("cc.ambiguous", call))),
            (Choice::None, _) => {
                let problem = msg!("cc.no-overload", call);
                let Some(&first) = overloads.callables.first() else {
                    return Err(self.error(problem));
                };
                let types: Vec<String> = self
                    .signature(first)?
                    .parameters
                    .iter()
                    .map(|&ty| self.spell(ty))
                    .collect();
                let form = format!("{}({})", overloads.name, types.join(", "));
                Err(self.error(msg!("cc.one-form", problem, form)))
            }
        }
    }

    /// The instances that a name may stand for with no call to deduce from.
    fn named_functions(
        &mut self,
        overloads: &Overloads,
        target: Option<&Signature>,
    ) -> Fallible<Vec<usize>> {
        let mut found = Vec::new();
        for &callable in &overloads.callables {
            match self.given_arguments(callable, overloads.explicit.as_deref())? {
                Some(mut deduced) => {
                    let pattern = self.signature(callable)?;
                    let wanted = target.map_or(&[][..], |target| &target.parameters);
                    if pattern
                        .parameters
                        .iter()
                        .zip(wanted)
                        .all(|(pattern, ty)| self.unify(*pattern, *ty, &mut deduced))
                    {
                        found.extend(self.instantiate(callable, &deduced)?);
                    }
                }
                None => found.extend((!self.callables[callable].is_template()).then_some(callable)),
            }
        }
        found.retain(|&callable| self.callables[callable].method_of.is_none());
        if found
            .iter()
            .any(|&callable| !self.callables[callable].in_library())
            && target.is_none()
        {
            found.retain(|&callable| !self.callables[callable].in_library());
        }
        Ok(found)
    }

    /// The one function that a name means, as a pointer of type `target` if that is known.
    pub(super) fn named_function(
        &mut self,
        overloads: &Overloads,
        target: Option<Type>,
    ) -> Fallible<Option<usize>> {
        let target = target
            .and_then(|ty| self.types.pointee(ty))
            .and_then(|ty| self.types.signature(ty));
        let found = self.named_functions(overloads, target.as_deref())?;
        Ok(match target {
            Some(target) => found
                .into_iter()
                .find(|&callable| self.full_signature(callable).is_ok_and(|own| own == target)),
            None => found.first().copied().filter(|_| found.len() == 1),
        })
    }

    pub(super) fn lone_function_type(&mut self, overloads: &Overloads) -> Option<Type> {
        let callable = self.named_function(overloads, None).ok()??;
        let signature = self.full_signature(callable).ok()?;
        Some(self.types.function((*signature).clone()))
    }

    pub(super) fn function_pointer(
        &mut self,
        overloads: &Overloads,
        target: Option<Type>,
    ) -> Fallible<Value> {
        let callable = self.named_function(overloads, target)?;
        let callable = callable.ok_or_else(|| -> Failed {
            self.error(msg!("cc.not-called", name = &*overloads.name))
        })?;
        let (signature, function) = (self.full_signature(callable)?, self.function_for(callable));
        self.program.functions[function as usize].address_taken = true;
        let ty = self.types.function((*signature).clone());
        let ty = self.types.pointer(ty);
        Ok(self.operand(ty, Operand::Wide(function_pointer(function))))
    }
}
