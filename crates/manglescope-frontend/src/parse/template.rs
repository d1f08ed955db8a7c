//! Template heads and concepts.

use std::rc::Rc;

use super::Parser;
use super::name::Named;
use super::scope::Frame;
use crate::declaration::{DeclKind, Template, TemplateParameter};
use crate::failure::{Cause, Result};
use crate::term::{Atom, Kind, Name, Position, Term};
use crate::unit::RootKind;

/// What stands before a declaration's specifiers.
#[derive(Clone, Default)]
pub(super) struct Heads {
    /// The innermost `template <…>` that has parameters.
    pub last: Option<Template>,
    /// Whether another with parameters stands before it.
    pub has_outer: bool,
    /// `template <>`
    pub specializes: bool,
    /// `template` with no `<`.
    pub instantiates: bool,
    /// `extern "C"` with no braces, which also means `extern`.
    pub linkage: bool,
    pub start: Option<usize>,
}

impl Heads {
    /// What the function or variable after these is to the source.
    pub fn root_kind(&self) -> RootKind {
        if self.instantiates { RootKind::Instantiated } else { RootKind::Declared }
    }
}

impl Parser<'_> {
    /// template-declaration: `extern`? `template` (`<` parameters `>` requires-clause?)? declaration
    pub(super) fn template_declaration(&mut self, outer: &Heads) -> Result<()> {
        let mut heads = Heads { start: outer.start.or(Some(self.input.at)), ..outer.clone() };
        self.eat("extern");
        self.advance();
        self.scoped(|parser| {
            if parser.eat_all(&["<", ">"]) {
                heads.specializes = true;
                parser.input.context.template_depth +=
                    u16::from(parser.is("template") && parser.text_ahead(2) != ">");
            } else if parser.is("<") {
                heads.has_outer = heads.last.replace(parser.template_head()?).is_some();
            } else {
                heads.instantiates = true;
            }
            parser.input.context.extern_c = false;
            parser.declaration(&heads)
        })
    }

    /// Reads `<` parameters `>` and any requires-clause, and leaves their scope open.
    pub(super) fn template_head(&mut self) -> Result<Template> {
        let depth = self.input.context.template_depth;
        self.input.context.template_depth += 1;
        self.open(Frame { holds_template_parameters: true, ..Frame::default() });
        self.expect("<")?;
        let mut index = 0;
        let parameters = self.separated(">", |parser| {
            index += 1;
            parser.template_parameter(Position { depth, index: index - 1, pack: false })
        })?;
        Ok(Template { depth, parameters, requires: self.requires_clause()? })
    }

    /// template-parameter: (`class` | `typename` | type-constraint | template-head `class`) `...`? identifier? (`=` default)? | parameter
    fn template_parameter(&mut self, position: Position) -> Result<TemplateParameter> {
        let inner = if self.eat("template") {
            Some(Rc::new(self.scoped(Self::template_head)?))
        } else {
            None
        };
        let after_name = self.input.at + 1 + usize::from(self.is_identifier(self.input.at + 1));
        let mut is_type = matches!(self.text(), "class" | "typename")
            && matches!(self.text_at(after_name), "," | ">" | "=" | "...");
        let mut constraint = None;
        if is_type {
            self.advance();
        } else if self.at_name() {
            let named = self.peek_name()?;
            if self.names_concept(&named) && !matches!(self.text_at(named.end), "auto" | "decltype")
            {
                self.input.at = named.end;
                is_type = true;
                constraint = Some(self.type_constraint(&named));
            } else if named.found.is_empty() && !self.has_dependent_scope(&named) {
                // It could be a concept or a value's type, and the symbols differ.
                return self.undeclared(&named);
            }
        }
        let (term, name) = if is_type {
            self.type_parameter(position, inner.as_deref())?
        } else {
            self.value_parameter(position)?
        };
        let default = self
            .eat("=")
            .then(|| if is_type { self.type_id() } else { self.conditional() })
            .transpose()?;
        if let Some(name) = name {
            self.bind(Name::Identifier(name), term);
        }
        Ok(TemplateParameter { term, default, constraint, inner, invented: false })
    }

    /// From after its keyword. With an `inner` head it is a template template parameter.
    fn type_parameter(
        &mut self,
        position: Position,
        inner: Option<&Template>,
    ) -> Result<(Term, Option<Atom>)> {
        let position = Position { pack: self.eat("..."), ..position };
        let term = match inner {
            Some(inner) => {
                let pack =
                    inner.parameters.iter().position(|parameter| self.sema.is_pack(parameter.term));
                let pack = pack.map(|index| self.sema.size_value(index as i128));
                self.sema.terms.intern(Kind::TemplateParameter(position), pack.as_slice())
            }
            None => self.sema.terms.intern(Kind::TypeParameter(position), &[]),
        };
        Ok((term, self.at_identifier().then(|| self.identifier()).transpose()?))
    }

    fn value_parameter(&mut self, position: Position) -> Result<(Term, Option<Atom>)> {
        let (ty, declarator) = self.parameter_declarator()?;
        let mut ty = self.sema.decay(ty);
        if self.sema.is_template_name(ty) {
            ty = self.sema.terms.intern(Kind::Deduced, &[ty]);
        }
        let kind = Kind::ValueParameter(Position { pack: declarator.pack, ..position });
        Ok((self.sema.terms.intern(kind, &[ty]), declarator.parameter_name))
    }

    pub(super) fn type_constraint(&mut self, concept: &Named) -> Term {
        let mut parts = vec![
            self.sema.terms.intern(Kind::Spelled { global: concept.global }, &concept.found[..1]),
        ];
        parts.extend(concept.arguments.as_ref().map(|arguments| self.sema.terms.list(arguments)));
        self.sema.terms.intern(Kind::TypeConstraint, &parts)
    }

    /// The head of the thing declared, unless it belongs to a class in the qualifier.
    pub(super) fn own_head(
        &mut self,
        heads: &Heads,
        scope: Option<Term>,
    ) -> Result<Option<Template>> {
        let Some(head) = &heads.last else { return Ok(None) };
        if heads.has_outer && !scope.is_some_and(|scope| self.sema.terms.is_dependent(scope)) {
            let start = self.token(heads.start.unwrap_or(self.input.at)).span.clone();
            return Cause::IllFormed.at(start, "only a member of a class template, such as `Box<T>::put`, takes a second `template <…>`");
        }
        let names_parameter = |arguments: Term| {
            head.parameters
                .iter()
                .any(|parameter| self.sema.terms.contains(arguments, parameter.term))
        };
        let is_used = scope.is_some_and(|scope| {
            let qualifiers = self.sema.lineage(scope);
            qualifiers.filter_map(|(term, _)| self.sema.argument_list(term)).any(names_parameter)
        });
        Ok((!is_used).then(|| head.clone()))
    }

    /// concept-definition: `concept` identifier `=` expression `;`
    pub(super) fn concept(&mut self, heads: &Heads) -> Result<()> {
        let Some(head) = heads.last.clone() else {
            return self.expected("`template <…>` before a concept");
        };
        self.advance();
        let name = Name::Identifier(self.identifier()?);
        self.expect("=")?;
        let body = self.unevaluated()?;
        let id =
            self.create(self.input.context.owner, name, DeclKind::Concept(body), Some(head.into()));
        self.enter(id)?;
        self.end_declaration()
    }
}
