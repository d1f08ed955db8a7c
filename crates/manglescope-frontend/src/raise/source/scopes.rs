//! The namespaces and classes around the function, and the declarations of the names that it uses.

use manglescope_symbols::model::{Access, ClassKey, Placement};
use manglescope_symbols::msvc::shape::class_keyword;

use super::Writer;
use crate::declaration::{Decl, DeclId, Origin, Template};
use crate::failure::Result;
use crate::sema::{Argument, Sort};
use crate::term::{Name, Term};

/// Apart from any function's, so that the names of their parameters do not mix.
const CLASS_DEPTH: u16 = u16::MAX;

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

impl Writer<'_, '_> {
    /// The whole source. In each scope what the function needs comes first, and the way to it last.
    pub(super) fn around(&mut self, declaration: Vec<String>) -> Result<Vec<String>> {
        let around = self.printer.unit.lineage(self.function).skip(1).map(|(term, _)| term);
        let mut path: Vec<_> = around.collect();
        path.pop();
        if self.is_qualified() {
            path.clear();
        }
        // Writing the arguments of the classes around it can need more names.
        for &scope in &path {
            self.printer.in_full(scope)?;
        }
        let (mut lines, mut inner) = (declaration, None);
        let mut has_inner_template = self.printer.unit.decls[self.id].template.is_some();
        for (index, &scope) in path.iter().enumerate() {
            let Some(id) = self.printer.unit.decl_of(scope) else { continue };
            let access =
                if index == 0 { self.printer.unit.decls[self.id].access } else { Access::Public };
            let needed = self.members(id, inner)?;
            if self.is_namespace(id) {
                lines = self.namespace(id, [needed, lines].concat());
            } else {
                let in_template = path[index + 1..]
                    .iter()
                    .any(|&outer| self.printer.unit.arguments_of(outer).is_some());
                let body = self.class_body(id, needed, access, lines);
                lines = self.enclosing_class(scope, id, body, has_inner_template || in_template)?;
                has_inner_template |= self.printer.unit.arguments_of(scope).is_some();
            }
            inner = Some(id);
        }
        let mut needed = self.members(DeclId::GLOBAL, inner)?;
        needed.extend((!needed.is_empty()).then(String::new));
        Ok([needed, lines].concat())
    }

    /// A scope that nothing shows to be a class is written as a namespace.
    fn is_namespace(&self, id: DeclId) -> bool {
        let decls = &self.printer.unit.decls;
        let function = &decls[self.id];
        let is_member =
            function.linkage().is_some_and(|linkage| linkage.placement != Some(Placement::Global));
        let is_class =
            |id: DeclId| self.classes.contains(&id) || is_member && id == function.parent;
        let mut around =
            std::iter::successors(Some(id), |&id| (id != DeclId::GLOBAL).then(|| decls[id].parent));
        decls[id].namespace().is_some()
            || decls[id].origin == Origin::Assumed && !around.any(is_class)
    }

    /// Declarations of the names in a scope that were written, apart from `except`.
    fn members(&mut self, scope: DeclId, except: Option<DeclId>) -> Result<Vec<String>> {
        let decls = &self.printer.unit.decls;
        let is_wanted =
            |&id: &DeclId| decls[id].parent == scope && id != scope && Some(id) != except;
        let mut members: Vec<_> = self.printer.needed.iter().copied().filter(is_wanted).collect();
        // A template's parameter can have the type of an enumeration.
        members.sort_by_cached_key(|id| usize::from(self.printer.specializations.contains_key(id)));
        let mut lines = Vec::new();
        for id in members {
            let inner = self.members(id, None)?;
            lines.extend(if self.is_namespace(id) {
                self.namespace(id, inner)
            } else {
                self.declared_class(id, inner)?
            });
        }
        Ok(lines)
    }

    fn namespace(&self, id: DeclId, inner: Vec<String>) -> Vec<String> {
        let decl = &self.printer.unit.decls[id];
        let inline = if decl.is_inline_namespace() { "inline " } else { "" };
        let name = match decl.name {
            Name::Unnamed => String::new(),
            name => self.printer.unit.describe_name(name) + " ",
        };
        let opening = format!("{inline}namespace {name}{{");
        let mut lines = vec![opening];
        lines.extend(indented(inner));
        lines.push("}".into());
        lines
    }

    fn key(decl: &Decl) -> ClassKey {
        decl.class().map_or(ClassKey::Class, |class| class.key)
    }

    /// `class [[gnu::abi_tag("v2")]] Tile`
    fn class_head(&self, id: DeclId) -> String {
        let decl = &self.printer.unit.decls[id];
        let key = class_keyword(Self::key(decl)).trim();
        let name = self.printer.unit.describe_name(decl.name);
        match self.printer.abi_tags(decl) {
            Some(tags) => format!("{key} {tags} {name}"),
            None => format!("{key} {name}"),
        }
    }

    /// Nested names are public, and `last` has the given access.
    fn class_body(
        &self,
        id: DeclId,
        nested: Vec<String>,
        access: Access,
        last: Vec<String>,
    ) -> Vec<String> {
        let is_class = Self::key(&self.printer.unit.decls[id]) == ClassKey::Class;
        let mut current = if is_class { Access::Private } else { Access::Public };
        let mut body = Vec::new();
        for (access, lines) in [(Access::Public, nested), (access, last)] {
            if !lines.is_empty() && std::mem::replace(&mut current, access) != access {
                body.push(format!("{}:", access.keyword()));
            }
            body.extend(indented(lines));
        }
        body
    }

    fn declared_class(&mut self, id: DeclId, nested: Vec<String>) -> Result<Vec<String>> {
        let mut opening = self.class_head(id);
        if Self::key(&self.printer.unit.decls[id]) == ClassKey::Enum {
            return Ok(vec![opening + " : int;"]);
        }
        if let Some(&specialization) = self.printer.specializations.get(&id) {
            let head = self.head_for(specialization);
            let parameters = head
                .parameters
                .iter()
                .map(|parameter| self.printer.template_parameter(parameter.term));
            opening = format!(
                "template <{}> {opening}",
                parameters.collect::<Result<Vec<_>>>()?.join(", ")
            );
        }
        if nested.is_empty() {
            return Ok(vec![opening + ";"]);
        }
        Ok(defined(opening, self.class_body(id, nested, Access::Public, Vec::new())))
    }

    /// Defaults give a class template its arguments, which blocks can then change. Only a template
    /// with none around it or in it is shown for its defaults, so any other is specialized.
    fn enclosing_class(
        &mut self,
        class: Term,
        id: DeclId,
        body: Vec<String>,
        meets_template: bool,
    ) -> Result<Vec<String>> {
        let Some(arguments) = self.printer.unit.arguments_of(class) else {
            return Ok(defined(self.class_head(id), body));
        };
        if meets_template {
            let nested = self.members(id, None)?;
            let opening = format!(
                "template <> {}<{}>",
                self.class_head(id),
                self.printer.arguments(&arguments)?
            );
            return Ok([self.declared_class(id, nested)?, defined(opening, body)].concat());
        }
        let head = self.head_for(class);
        self.printer.name_parameters(&head);
        Ok([vec![self.head(class, &head)?], defined(self.class_head(id), body)].concat())
    }

    /// The parameters that a class template needs for these arguments.
    fn head_for(&mut self, specialization: Term) -> Template {
        let unit = &mut *self.printer.unit;
        if let Some(known) = unit.declared(specialization).and_then(|decl| decl.template.as_deref())
        {
            return Template { depth: CLASS_DEPTH, ..known.clone() };
        }
        let mut head = Template { depth: CLASS_DEPTH, ..Template::default() };
        for &term in unit.arguments_of(specialization).unwrap_or_default().iter() {
            let mut first = unit.flatten(&[term]).first().copied().unwrap_or(term);
            first = unit.pattern_of(first).unwrap_or(first);
            let sort = match unit.terms.constant_type(first) {
                Some(ty) => Sort::Value(ty),
                None if unit.is_expression(first) => Sort::Value(unit.terms.auto()),
                None if unit.is_template_name(first) => Sort::Template,
                None => Sort::Type,
            };
            unit.add_parameter(&mut head, Argument { term, sort });
        }
        head
    }
}

fn defined(opening: String, body: Vec<String>) -> Vec<String> {
    [vec![opening + " {"], body, vec!["};".into()]].concat()
}
