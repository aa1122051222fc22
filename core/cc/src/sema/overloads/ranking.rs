//! Implicit conversion sequences, and which of two is better ([over.ics.rank]).

use crate::sema::Sema;
use crate::sema::functions::CallableId;
use crate::types::{Kind, ReferenceKind, Type};
use std::cmp::Ordering;

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Exact,
    Promotion,
    Conversion,
    /// gcc allows it with a warning.
    Lenient,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Standard,
    /// Through a constructor or a conversion function. An aggregate has none, nor has one that is
    /// ambiguous.
    User(Option<CallableId>),
    Ellipsis,
}

/// What it takes to pass an argument to a parameter.
#[derive(Clone, Copy)]
pub struct Conversion {
    pub route: Route,
    /// Of one that goes through a function, this and the rest describe what follows the call.
    pub rank: Rank,
    /// The type that a pointer becomes, if that adds qualifiers.
    pub qualified_as: Option<Type>,
    /// How many derivations lie between a class and the base that it becomes. `void*` is further
    /// than any base, and `bool` further still.
    pub distance: u32,
    pub binding: Option<Binding>,
    pub is_to_initializer_list: bool,
    /// The length of the array that a list becomes. The shorter is the better, and g++ counts a
    /// scalar that matches exactly as the shortest of all.
    pub array_length: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub to: Type,
    /// It is `None` for the object of a method that has no `&` or `&&`.
    pub kind: Option<ReferenceKind>,
}

pub const TO_VOID_POINTER: u32 = u32::MAX - 1;
pub const TO_BOOL: u32 = u32::MAX;

impl Conversion {
    pub const EXACT: Self = Self::of(Rank::Exact);
    pub const ELLIPSIS: Self = Self {
        route: Route::Ellipsis,
        ..Self::EXACT
    };

    pub const fn of(rank: Rank) -> Self {
        Self {
            route: Route::Standard,
            rank,
            qualified_as: None,
            distance: 0,
            binding: None,
            is_to_initializer_list: false,
            array_length: None,
        }
    }

    pub fn to_base(distance: u32) -> Self {
        Self {
            distance,
            ..Self::of(if distance == 0 {
                Rank::Exact
            } else {
                Rank::Conversion
            })
        }
    }

    pub fn is_user_defined(&self) -> bool {
        matches!(self.route, Route::User(_))
    }

    /// Returns something that orders conversions by their kind alone.
    pub fn severity(&self) -> (u8, Rank) {
        let rank = if self.route == Route::Standard {
            self.rank
        } else {
            Rank::Exact
        };
        (self.tier(), rank)
    }

    fn tier(&self) -> u8 {
        match self.route {
            Route::Standard => 0,
            Route::User(_) => 1,
            Route::Ellipsis => 2,
        }
    }
}

impl Sema<'_> {
    /// `Less` means that `a` is better.
    pub(in crate::sema) fn compare_conversions(&self, a: &Conversion, b: &Conversion) -> Ordering {
        let order = b
            .is_to_initializer_list
            .cmp(&a.is_to_initializer_list)
            .then(a.tier().cmp(&b.tier()));
        if order.is_ne() || a.route != b.route || a.route == Route::Ellipsis {
            return order;
        }
        if a.route == Route::User(None)
            && a.binding.map(|own| own.to.kind) != b.binding.map(|own| own.to.kind)
        {
            return Ordering::Equal;
        }
        let lengths = a.array_length.zip(b.array_length);
        a.rank
            .cmp(&b.rank)
            .then(compare_distances(a.distance, b.distance))
            .then(lengths.map_or(Ordering::Equal, |(a, b)| a.cmp(&b)))
            .then(compare_kinds(a, b))
            .then(self.compare_qualifiers(a, b))
    }

    fn compare_qualifiers(&self, a: &Conversion, b: &Conversion) -> Ordering {
        let of_pointers = match (a.qualified_as, b.qualified_as) {
            (Some(a), Some(b)) => self
                .is_qualification(b, a)
                .cmp(&self.is_qualification(a, b)),
            (a, b) => a.is_some().cmp(&b.is_some()),
        };
        let (Some(a), Some(b)) = (a.binding, b.binding) else {
            return of_pointers;
        };
        let is_same = a.to.kind == b.to.kind
            || matches!(a.to.kind, Kind::Array(..)) && self.unit.types.alike(a.to, b.to);
        let both = a.to.qualifiers.union(b.to.qualifiers);
        if !is_same || a.to.qualifiers == b.to.qualifiers {
            return of_pointers;
        }
        of_pointers.then((both == a.to.qualifiers).cmp(&(both == b.to.qualifiers)))
    }
}

/// A conversion that has nothing to do with classes is only better than one to `bool`.
fn compare_distances(a: u32, b: u32) -> Ordering {
    if (a == 0 || b == 0) && a != TO_BOOL && b != TO_BOOL {
        return Ordering::Equal;
    }
    a.cmp(&b)
}

/// If both can be bound, the argument is an rvalue, which prefers `&&`. A function prefers `&`.
fn compare_kinds(a: &Conversion, b: &Conversion) -> Ordering {
    match (a.binding, b.binding) {
        (
            Some(Binding {
                kind: Some(ours),
                to,
            }),
            Some(Binding {
                kind: Some(theirs), ..
            }),
        ) => match to.kind {
            Kind::Function(_) => ours.cmp(&theirs),
            _ => theirs.cmp(&ours),
        },
        _ => Ordering::Equal,
    }
}
