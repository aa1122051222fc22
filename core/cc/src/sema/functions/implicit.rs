//! The functions that a C program calls before it declares them.

use crate::ast::{self, Decl};
use crate::lexer::Name;
use crate::library;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::{Entity, GLOBAL, LIBRARY};
use crate::types::{Basic, Signature};
use lockstep_protocol::msg;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Finds the definition of each function, or else its first declaration.
pub fn by_name(declarations: &[Decl]) -> FxHashMap<Name, Rc<ast::Function>> {
    let mut all = FxHashMap::default();
    for declaration in declarations {
        if let Decl::Function(function) = declaration
            && (function.is_defined() || !all.contains_key(function.path.name()))
        {
            all.insert(function.path.name().clone(), function.clone());
        }
    }
    all
}

impl Sema<'_> {
    /// Whether a name that is called is declared, or now has been. A function that the file defines
    /// further down takes the place of the library's.
    pub(in crate::sema) fn declare_callee(&mut self, path: &ast::Path) -> Fallible<bool> {
        let is_defined_here = self
            .in_file
            .get(path.name())
            .is_some_and(|own| own.is_defined());
        match self.find(path.name())? {
            Some(Entity::Functions(all))
                if is_defined_here && self[all[0].callable].in_library() => {}
            Some(_) => return Ok(true),
            None => {}
        }
        self.declare_implicitly(path)
    }

    /// Old C may call a function that it has not declared, which is then taken to return `int`.
    fn declare_implicitly(&mut self, path: &ast::Path) -> Fallible<bool> {
        let later = self.in_file.get(path.name()).cloned();
        if later.is_none() && (self.options.is_alone || library::is_missing(path.name())) {
            return Ok(false);
        }
        let mut signature = Signature::plain(Basic::Int.into(), Vec::new());
        signature.is_unspecified = true;
        let mut specifiers = ast::Specifiers::default();
        if let Some(later) = later {
            let probe = self.new_callable(&later, GLOBAL, GLOBAL);
            if let Some(real) = self.attempt(|this| this.signature(probe))? {
                let is_librarys = self[LIBRARY].entity(path.name()).is_some();
                if !real.result.is(Basic::Int) && !real.result.is(Basic::Void) && !is_librarys {
                    return Err(self.error(msg!("cc.called-too-early", name = &**path.name())));
                }
                signature = (*real).clone();
            }
            specifiers.is_static = later.specifiers.is_static;
        }
        let variable = ast::Variable {
            path: path.clone(),
            ty: ast::TypeExpr::new(ast::Base::Basic(Basic::Int), path.pos),
            specifiers,
            initializer: None,
            width: None,
            templates: Vec::new(),
        };
        self.within(GLOBAL, |this| {
            this.declare_with_signature(&variable, &signature)
        })?;
        if let Some(Entity::Functions(all)) = self[GLOBAL].entity(path.name()).cloned() {
            self.add_overload(self.scope, path.name(), all[0].callable);
        }
        Ok(true)
    }
}
