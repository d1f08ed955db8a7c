//! Template arguments, and the parameters that they imply.

use manglescope_symbols::model::{
    Arena, Builtin, CastKind, ClassKey, Expression, Keyword, List, Microsoft, Node, NodeId,
    Operator, PackMarker, ParameterDeclaration, PointerKind,
};
use manglescope_symbols::msvc::shape::{is_value, split_name};
use rustc_hash::FxHashMap;

use super::{CONSTRAINT, EXPRESSION, Raiser};
use crate::Topic;
use crate::declaration::{Affects, Guess, Origin};
use crate::failure::{MapEach, Recover, Result};
use crate::form::Form;
use crate::sema::{Argument, Sort};
use crate::term::{Kind, Term};

const NO_PACK: &str = "no pack";

impl Raiser<'_, '_> {
    pub(super) fn template_parameter(&mut self, level: u16, index: u32) -> Result<Term> {
        match self.context.head.parameters.get(index as usize).filter(|_| level == 0) {
            Some(parameter) => Ok(parameter.term),
            None => self.lacks("a parameter of another template"),
        }
    }

    pub(super) fn class_arguments(&mut self, template: Term, list: List) -> Result<Vec<Argument>> {
        let arena = self.arena;
        let Some(id) = self.unit.assumed_id(template).filter(|_| self.is_from_msvc()) else {
            return arena[list].map_each(&mut |argument| self.argument(argument));
        };
        let name = self.unit.describe(template);
        let (arguments, guess) = self.msvc_arguments(&name, list)?;
        self.unit.add_guesses(id, guess);
        // Only a head can ask for `$M` and `$S` again.
        let is_marked = |&id: &NodeId| {
            matches!(
                self.node(id),
                Node::Microsoft(Microsoft::Typed { .. } | Microsoft::Pack(PackMarker::NoValues))
            )
        };
        if arena[list].iter().any(is_marked) {
            let mut head = self.unit.empty_head(template);
            self.unit.add_parameters(&mut head, &arguments);
            let this = self.unit.decls[id].this;
            self.unit.make_template(id, head.into(), this);
        }
        Ok(arguments)
    }

    /// MSVC writes a pack's elements among the other arguments, so where it starts is a guess.
    pub(super) fn msvc_arguments(
        &mut self,
        name: &str,
        list: List,
    ) -> Result<(Vec<Argument>, Option<Guess>)> {
        let arena = self.arena;
        let mut arguments = arena[list].map_each(&mut |argument| self.argument(argument))?;
        if arguments.iter().any(|argument| matches!(argument.sort, Sort::Value(_)))
            && self.changes_scheme()
        {
            self.unit.note("MSVC's scheme does not record a value argument's type: taken as `int` where it fits, though it may be `bool`, `size_t` or an enum");
        }
        let Some(last) = arguments.last().map(|last| last.sort) else {
            return Ok((arguments, None));
        };
        if arguments.iter().any(|argument| self.unit.terms.kind(argument.term) == Kind::Pack) {
            return Ok((arguments, None));
        }
        let alike = arguments.iter().rev().take_while(|argument| argument.sort == last).count();
        let starts = arguments.len() - alike..arguments.len();
        let mut choices: Vec<_> = starts
            .map(|start| (Some(start), format!("a pack from argument {}", start + 1)))
            .collect();
        match self.evidence_of_pack(name.rsplit("::").next().unwrap_or(name), arena[list].len()) {
            Some(latest) => choices.retain(|(start, _)| start.is_some_and(|start| start <= latest)),
            None => choices.insert(0, (None, NO_PACK.into())),
        }
        let words: Vec<_> = choices.iter().map(|(_, words)| words.as_str()).collect();
        if words.is_empty() {
            return self.lacks("a pack whose start cannot be told");
        }
        let message = format!("MSVC's scheme does not show packs: `{name}` is taken to have {{}}");
        let assumption = self.unit.choose(Topic::Pack.key(name), &message, &words);
        if let Some(&(Some(start), _)) =
            choices.iter().find(|(_, words)| *words == assumption.chosen)
        {
            let elements: Vec<_> = arguments.drain(start..).map(|argument| argument.term).collect();
            arguments.push(Argument { term: self.unit.terms.pack(&elements), sort: last });
        }
        Ok((arguments, Some(Guess { assumption, affects: Affects::Itanium })))
    }

    /// If a template of this name also stands with another number of arguments, it has a pack,
    /// which starts at this index at the latest.
    fn evidence_of_pack(&mut self, name: &str, count: usize) -> Option<usize> {
        let arena = self.arena;
        let counts =
            self.argument_counts.get_or_insert_with(|| argument_counts(arena)).get(name)?;
        counts.iter().copied().min().filter(|_| counts.iter().any(|&other| other != count))
    }

    pub(super) fn specialized(&mut self, template: Term, arguments: &[Argument]) -> Result<Term> {
        let Form::Entity { id, parent: Some(scope), .. } = self.unit.terms.form(template) else {
            let terms: Vec<_> = arguments.iter().map(|argument| argument.term).collect();
            let list = self.unit.terms.list(&terms);
            return Ok(self.unit.terms.apply(template, list));
        };
        if self.unit.decls[id].origin == Origin::Assumed {
            return Ok(self.unit.with_arguments(id, scope, arguments));
        }
        let specialization = self.specialized_in_library(template, arguments);
        if !self.keeps_library {
            return specialization;
        }
        // Another release of the library may have other parameters than ours.
        match specialization.if_understood()? {
            Some(specialization) => Ok(specialization),
            None => {
                let name = self.unit.decls[id].name;
                let twin = self.unit.undeclared(scope, name)?;
                self.specialized(twin, arguments)
            }
        }
    }

    /// The library knows its own packs, and the types of its values on this target.
    fn specialized_in_library(&mut self, template: Term, arguments: &[Argument]) -> Result<Term> {
        let terms: Vec<_> = arguments.iter().map(|argument| argument.term).collect();
        let mut written = self.unit.flatten(&terms);
        let head =
            self.unit.declared(template).and_then(|decl| decl.template.clone()).unwrap_or_default();
        for index in 0..written.len() {
            let parameter = head.parameters.get(index).or(head.parameters.last());
            if let Kind::Integer(_) = self.unit.terms.kind(written[index])
                && let Some(Form::ValueParameter { ty, .. }) =
                    parameter.map(|parameter| self.unit.terms.form(parameter.term))
            {
                let ty = match self.unit.terms.form(ty) {
                    Form::TypeParameter(position) => written[usize::from(position.index)],
                    _ => ty,
                };
                if self.unit.builtin_of(ty).is_some() {
                    written[index] = self.unit.terms.cast(CastKind::Static, ty, written[index]);
                }
            }
        }
        self.unit.specialize(template, &written)
    }

    pub(super) fn argument(&mut self, id: NodeId) -> Result<Argument> {
        let arena = self.arena;
        let (term, sort) = match self.node(id) {
            Node::Pack(elements) => {
                let elements = arena[elements].map_each(&mut |id| self.argument(id))?;
                let terms: Vec<_> = elements.iter().map(|element| element.term).collect();
                let sort = elements.first().map_or(Sort::Type, |first| first.sort);
                (self.unit.terms.pack(&terms), sort)
            }
            Node::Microsoft(Microsoft::Pack(PackMarker::Separator)) => {
                return self.lacks("two packs, whose ends it does not show");
            }
            Node::Microsoft(Microsoft::Pack(marker)) => {
                let int = self.unit.terms.builtin(Builtin::Int);
                let sort =
                    if marker == PackMarker::NoValues { Sort::Value(int) } else { Sort::Type };
                (self.unit.terms.pack(&[]), sort)
            }
            Node::Microsoft(Microsoft::Typed { ty, value })
                if let Some(value) = self.number(value) =>
            {
                let ty = self.ty(ty)?;
                let auto = self.unit.terms.auto();
                (self.literal(value, ty), Sort::Value(auto))
            }
            Node::DeclaredArgument { declaration, argument } => {
                (self.argument(argument)?.term, self.declared_sort(declaration)?)
            }
            node if is_value(&node)
                || matches!(node, Node::ExpressionArgument(_) | Node::TypeLiteral(_)) =>
            {
                let value = self.value(id)?;
                (value, Sort::Value(self.type_of_value(value)))
            }
            _ => {
                let ty = self.ty(id)?;
                (ty, if self.unit.is_template_name(ty) { Sort::Template } else { Sort::Type })
            }
        };
        Ok(Argument { term, sort })
    }

    fn declared_sort(&mut self, declaration: NodeId) -> Result<Sort> {
        match self.node(declaration) {
            Node::ParameterDeclaration(ParameterDeclaration::Type) => Ok(Sort::Type),
            Node::ParameterDeclaration(ParameterDeclaration::Value(ty)) => {
                Ok(Sort::Value(self.ty(ty)?))
            }
            Node::ParameterDeclaration(ParameterDeclaration::Pack(inner)) => {
                self.declared_sort(inner)
            }
            _ => self.lacks(CONSTRAINT),
        }
    }

    fn type_of_value(&mut self, value: Term) -> Term {
        let value = self.unit.pattern_of(value).unwrap_or(value);
        let ty = self.unit.terms.constant_type(value);
        ty.unwrap_or_else(|| self.unit.terms.builtin(Builtin::Int))
    }

    pub(super) fn number(&self, id: NodeId) -> Option<i128> {
        let (digits, negative) = match self.node(id) {
            Node::Number(digits) => (digits, false),
            Node::Integer { digits, negative, .. } => (digits, negative),
            _ => return None,
        };
        let magnitude: i128 = self.arena[digits].parse().ok()?;
        Some(if negative { -magnitude } else { magnitude })
    }

    /// A number as a value of any type: a null pointer, or an enumerator.
    fn literal(&mut self, value: i128, ty: Term) -> Term {
        let is_null = matches!(
            self.unit.terms.kind(ty),
            Kind::Pointer(..) | Kind::MemberPointer | Kind::Builtin(Builtin::Nullptr)
        );
        self.unit.state_key(ty, ClassKey::Enum);
        self.unit.terms.intern(if is_null { Kind::Null } else { Kind::Integer(value) }, &[ty])
    }

    /// A constant, or one of the simpler expressions over template parameters.
    pub(super) fn value(&mut self, id: NodeId) -> Result<Term> {
        let (kind, parts) = match self.node(id) {
            Node::Integer { ty: Some(ty), .. } if let Some(value) = self.number(id) => {
                let ty = self.ty(ty)?;
                return Ok(self.literal(value, ty));
            }
            _ if let Some(value) = self.number(id) => {
                let ty =
                    if i32::try_from(value).is_ok() { Builtin::Int } else { Builtin::LongLong };
                let ty = if i64::try_from(value).is_ok() { ty } else { Builtin::UnsignedLongLong };
                return Ok(self.unit.terms.integer(value, ty));
            }
            Node::TypeLiteral(ty) if self.node(ty) == Node::Builtin(Builtin::Nullptr) => {
                (Kind::Null, vec![self.ty(ty)?])
            }
            Node::Float { ty, bits } if let Some(value) = float_bits(&self.arena[bits]) => {
                (Kind::Float(value), vec![self.ty(ty)?])
            }
            // MSVC writes a pointer and a reference alike, and pointers are the commoner.
            Node::EntityLiteral(entity) if self.is_from_msvc() => {
                if self.changes_scheme() {
                    self.unit.note("an argument that names a function or a variable is taken for a pointer, though it may be a reference");
                }
                return self.address(entity, PointerKind::Pointer);
            }
            Node::EntityLiteral(entity) => {
                return self.address(entity, PointerKind::LvalueReference);
            }
            Node::ExpressionArgument(expression) => return self.value(expression),
            Node::Expression(expression) => return self.expression(expression),
            _ => return self.lacks("a constant that is no number or address"),
        };
        Ok(self.unit.terms.intern(kind, &parts))
    }

    fn expression(&mut self, expression: Expression) -> Result<Term> {
        let (kind, parts) = match expression {
            Expression::Parameter(parameter) => return self.scope(parameter),
            Expression::Prefix { operator: Operator::AddressOf, operand }
                if let Node::EntityLiteral(entity) = self.node(operand) =>
            {
                return self.address(entity, PointerKind::Pointer);
            }
            Expression::Expansion(pattern) => (Kind::Expansion, vec![self.value(pattern)?]),
            Expression::Prefix { operator, operand } => {
                (Kind::Prefix(operator), vec![self.value(operand)?])
            }
            Expression::Binary { operator, left, right } => {
                (Kind::Binary(operator), vec![self.value(left)?, self.value(right)?])
            }
            Expression::Keyword {
                keyword: keyword @ (Keyword::SizeofType | Keyword::AlignofType),
                operand,
            } => (Kind::Keyword(keyword), vec![self.ty(operand)?]),
            Expression::Keyword { keyword: Keyword::SizeofPack, operand } => {
                (Kind::Keyword(Keyword::SizeofPack), vec![self.value(operand)?])
            }
            _ => return self.lacks(EXPRESSION),
        };
        self.unit.build(kind, &parts)
    }

    fn address(&mut self, entity: NodeId, kind: PointerKind) -> Result<Term> {
        let entity = self.entity(entity)?;
        let id = self.unit.decl_of(entity);
        // MSVC writes such a pointer by its class's inheritance, which no symbol records.
        if id.and_then(|id| self.unit.decls[id].linkage()).is_some_and(|linkage| linkage.has_this())
        {
            return self.lacks("a pointer to a member");
        }
        let int = self.unit.terms.builtin(Builtin::Int);
        if let Some(id) = id.filter(|&id| {
            self.unit.decls[id].variable().is_some_and(|variable| variable.ty.is_none())
        }) {
            self.unit.set_type(id, int);
        }
        let declared = self.unit.declared_type(entity)?;
        let ty = self.unit.pointer(declared, kind)?;
        Ok(self.unit.terms.address(ty, entity))
    }
}

/// For each template of an MSVC symbol, the numbers of arguments that it stands with.
fn argument_counts(arena: &Arena) -> FxHashMap<&str, Vec<usize>> {
    let mut counts = FxHashMap::<_, Vec<_>>::default();
    for (component, _) in arena.ids().map(|id| split_name(arena, id)) {
        let name = super::names::identifier(arena, component.name);
        let Some((name, list)) = name.zip(component.arguments) else { continue };
        let is_argument =
            |&&id: &&NodeId| !matches!(arena[id], Node::Microsoft(Microsoft::Pack(_)));
        let count = arena[list].iter().filter(is_argument).count();
        let known = counts.entry(name).or_default();
        if !known.contains(&count) {
            known.push(count);
        }
    }
    counts
}

/// The bits of an `f64` for those of a `float` or a `double`.
fn float_bits(hexadecimal: &str) -> Option<u64> {
    let bits = u64::from_str_radix(hexadecimal, 16).ok()?;
    Some(if hexadecimal.len() == 8 {
        f64::from(f32::from_bits(bits as u32)).to_bits()
    } else {
        bits
    })
}
