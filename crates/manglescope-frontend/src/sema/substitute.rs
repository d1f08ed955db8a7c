//! Putting template arguments in place of parameters.

use manglescope_symbols::model::{Keyword, Operator};

use super::{Activity, Sema};
use crate::failure::{MapEach, Recover, Result};
use crate::form::Form;
use crate::target::Habit;
use crate::term::{Holds, Kind, Position, Term};

/// Arguments by depth and index. A parameter with none stays as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bindings {
    levels: Vec<Vec<Option<Term>>>,
}

impl Bindings {
    /// Only the levels outside `depth`.
    pub fn outside(&self, depth: u16) -> Self {
        Self { levels: self.levels.iter().take(depth.into()).cloned().collect() }
    }

    pub fn with(&self, depth: u16, arguments: impl IntoIterator<Item = Option<Term>>) -> Self {
        let mut bindings = self.outside(depth);
        bindings.levels.resize(depth.into(), Vec::new());
        bindings.levels.push(arguments.into_iter().collect());
        bindings
    }

    pub fn with_all(&self, depth: u16, arguments: &[Term]) -> Self {
        self.with(depth, arguments.iter().copied().map(Some))
    }

    fn get(&self, position: Position) -> Option<Term> {
        *self.levels.get(usize::from(position.depth))?.get(usize::from(position.index))?
    }
}

#[derive(Clone, Copy)]
struct Context<'b> {
    bindings: &'b Bindings,
    /// Which element of each pack the innermost expansion has reached.
    element: Option<usize>,
}

impl Sema<'_> {
    pub fn substitute(&mut self, term: Term, bindings: &Bindings) -> Result<Term> {
        if bindings.levels.is_empty() {
            return Ok(term);
        }
        self.substituting(|sema| sema.replace(term, Context { bindings, element: None }))
    }

    /// A term from the pattern of `entity`, as it is in that entity.
    pub fn substitute_within(&mut self, term: Term, entity: Term) -> Result<Term> {
        if !self.terms.is_dependent(term) {
            return Ok(term);
        }
        let (_, bindings) = self.definition(entity)?;
        self.substitute(term, &bindings)
    }

    pub fn substitute_all(&mut self, terms: &[Term], bindings: &Bindings) -> Result<Vec<Term>> {
        self.substituting(|sema| sema.replace_all(terms, Context { bindings, element: None }))
    }

    fn substituting<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.doing(Activity::Templates, |sema| sema.without_trust(work))
    }

    /// The reverse of substitution: puts parameters in place of the types that they were given.
    pub fn generalized(&mut self, term: Term, pairs: &[(Term, Term)]) -> Result<Term> {
        if let Some(&(_, parameter)) = pairs.iter().find(|(argument, _)| *argument == term) {
            return Ok(parameter);
        }
        let kind = self.terms.kind(term);
        // `_Complex T` cannot be written, and a vector of `T` hardly ever is.
        if self.is_expression(term) || matches!(kind, Kind::Complex | Kind::Vector(_)) {
            return Ok(term);
        }
        let parts = self.terms.parts(term);
        let parts =
            parts.map_each(&mut |part| self.nested(|sema| sema.generalized(part, pairs)))?;
        let general = self.terms.intern(kind, &parts);
        Ok(match self.terms.form(general) {
            Form::Entity { id, parent: Some(scope), arguments }
                if self.terms.is_dependent(scope) =>
            {
                let member = self.terms.member(scope, self.decls[id].name);
                arguments.map_or(member, |list| self.terms.apply(member, list))
            }
            _ => general,
        })
    }

    fn replace(&mut self, term: Term, context: Context) -> Result<Term> {
        if !self.terms.is_dependent(term) {
            return Ok(term);
        }
        self.nested(|sema| {
            let kind = sema.terms.kind(term);
            if let Some(position) = kind.template_position()
                && let Some(argument) = context.bindings.get(position)
            {
                return sema.select(argument, context);
            }
            match sema.terms.form(term) {
                Form::Keyword { keyword: Keyword::SizeofPack, operand: Some(pack) } => {
                    sema.replace_sizeof_pack(pack, context)
                }
                Form::Fold { operator, from_left, pattern, initial } => {
                    let operands = sema.expand(pattern, context)?;
                    let initial = sema.replace_any(initial, context)?;
                    sema.fold(operator, from_left, operands, initial)
                }
                Form::Requires { .. } => sema.replace_requires(term, context),
                // The length in `new T[n]` need not be a constant.
                Form::New { placement, ty, initializer, .. }
                    if let Form::Array { element, length } = sema.terms.form(ty) =>
                {
                    let placement = sema.replace_all(&placement, context)?;
                    let element = sema.replace(element, context)?;
                    let length = sema.replace_any(length, context)?;
                    let mut parts =
                        vec![sema.terms.list(&placement), sema.terms.array(element, length)];
                    parts.extend(sema.replace_any(initializer, context)?);
                    Ok(sema.terms.intern(kind, &parts))
                }
                Form::FunctionParameter { position: Position { pack: true, .. }, ty, .. } => {
                    let ty = sema.replace(ty, context)?;
                    let element = context.element.filter(|_| !sema.terms.is_dependent(ty));
                    let element = element.map(|index| sema.size_value(index as i128));
                    Ok(sema.terms.intern(kind, &[&[ty], element.as_slice()].concat()))
                }
                _ => {
                    let parts = sema.replace_all(&sema.terms.parts(term), context)?;
                    sema.build(kind, &parts)
                }
            }
        })
    }

    fn replace_any(&mut self, term: Option<Term>, context: Context) -> Result<Option<Term>> {
        term.map(|term| self.replace(term, context)).transpose()
    }

    fn select(&mut self, argument: Term, context: Context) -> Result<Term> {
        let Form::Pack(elements) = self.terms.form(argument) else { return Ok(argument) };
        let Some(&element) = context.element.and_then(|index| elements.get(index)) else {
            return self.unsupported("expanding a class's pack together with a member's");
        };
        Ok(self.pattern_of(element).unwrap_or(element))
    }

    pub fn pattern_of(&self, term: Term) -> Option<Term> {
        if let Form::Expansion { pattern } = self.terms.form(term) { Some(pattern) } else { None }
    }

    fn replace_all(&mut self, terms: &[Term], context: Context) -> Result<Vec<Term>> {
        let mut replaced = Vec::with_capacity(terms.len());
        for &term in terms {
            match self.pattern_of(term) {
                Some(pattern) => replaced.extend(self.expand(pattern, context)?),
                None => replaced.push(self.replace(term, context)?),
            }
        }
        Ok(replaced)
    }

    /// The elements that `pattern...` gives. What is still unknown stays an expansion.
    fn expand(&mut self, pattern: Term, context: Context) -> Result<Vec<Term>> {
        let packs = self.packs_in(pattern);
        let bound = packs.iter().filter_map(|&position| context.bindings.get(position));
        let bound: Vec<_> = bound.map(|pack| self.terms.parts(pack)).collect();
        let Some(first) = bound.first() else {
            let pattern = self.replace(pattern, Context { element: None, ..context })?;
            return Ok(vec![self.terms.expansion(pattern)]);
        };
        if bound.len() < packs.len() {
            return self.unsupported("expanding a class's pack together with a member's");
        }
        if bound.iter().any(|pack| pack.len() != first.len()) {
            return self.ill_formed("packs that are expanded together differ in length");
        }
        let mut elements = Vec::with_capacity(first.len());
        for (index, &source) in first.iter().enumerate() {
            let element = self.replace(pattern, Context { element: Some(index), ..context })?;
            let open = self.pattern_of(source).is_some();
            elements.push(if open { self.terms.expansion(element) } else { element });
        }
        Ok(elements)
    }

    pub fn packs_in(&self, pattern: Term) -> Vec<Position> {
        let mut packs = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = vec![pattern];
        while let Some(term) = pending.pop() {
            if self.terms.holds(term, Holds::UNEXPANDED_PACK) && seen.insert(term) {
                match self.terms.kind(term).template_position() {
                    Some(position) => packs.push(position),
                    None => pending.extend(self.terms.parts(term).iter()),
                }
            }
        }
        packs
    }

    fn replace_sizeof_pack(&mut self, pack: Term, context: Context) -> Result<Term> {
        let elements = match self.terms.form(pack) {
            Form::Pack(elements) => self.replace_all(&elements, context)?,
            _ => self.expand(pack, context)?,
        };
        let open: Vec<_> = elements.iter().filter_map(|&one| self.pattern_of(one)).collect();
        let position = self.terms.kind(pack).template_position();
        let is_given = position.is_some_and(|position| context.bindings.get(position).is_some())
            || self.terms.kind(pack) == Kind::Pack;
        let is_listed = is_given && self.options.compiler.has(Habit::ListsRenamedPacks);
        let operand = match (&open[..], elements.len()) {
            ([], count) => return Ok(self.size_value(count as i128)),
            (&[pattern], 1) if self.is_pack_name(pattern) && !is_listed => pattern,
            _ => self.terms.pack(&elements),
        };
        Ok(self.terms.intern(Kind::Keyword(Keyword::SizeofPack), &[operand]))
    }

    fn is_pack_name(&self, term: Term) -> bool {
        self.is_pack(term) || matches!(self.terms.kind(term), Kind::FunctionParameter(_))
    }

    /// An operand that is still an expansion stays a fold, with those before it as its initial value.
    fn fold(
        &mut self,
        operator: Operator,
        from_left: bool,
        mut operands: Vec<Term>,
        initial: Option<Term>,
    ) -> Result<Term> {
        if !from_left {
            operands.reverse();
        }
        let mut folded = initial;
        for operand in operands {
            folded = Some(match (self.pattern_of(operand), folded) {
                (Some(pattern), _) => self.build(
                    Kind::Fold { operator, from_left },
                    &[&[pattern], folded.as_slice()].concat(),
                )?,
                (None, Some(left)) if from_left => {
                    self.build(Kind::Binary(operator), &[left, operand])?
                }
                (None, Some(right)) => self.build(Kind::Binary(operator), &[operand, right])?,
                (None, None) => operand,
            });
        }
        folded.map_or_else(|| self.empty_fold(operator), Ok)
    }

    fn empty_fold(&mut self, operator: Operator) -> Result<Term> {
        match operator {
            Operator::And | Operator::Or => Ok(self.terms.boolean(operator == Operator::And)),
            Operator::Comma => {
                let parts = [self.terms.void(), self.terms.list(&[])];
                self.build(Kind::Construct { braced: false }, &parts)
            }
            _ => self.ill_formed("this fold needs at least one element"),
        }
    }

    /// A requirement that cannot be substituted is just not met.
    fn replace_requires(&mut self, requires: Term, context: Context) -> Result<Term> {
        match self.replace_all(&self.terms.parts(requires), context).if_well_formed()? {
            Some(parts) => self.build(self.terms.kind(requires), &parts),
            None => Ok(self.terms.boolean(false)),
        }
    }
}
