//! How a kernel is launched: CUDA's `<<<…>>>`, and SYCL's `parallel_for` and its kin.

use manglescope_symbols::model::{CastKind, Operator};

use super::Parser;
use crate::failure::Result;
use crate::form::Form;
use crate::term::{Kind, Term};

/// The members of a SYCL queue or handler whose last argument is a kernel.
const LAUNCHERS: [&str; 3] = ["parallel_for", "single_task", "parallel_for_work_group"];

impl Parser<'_> {
    /// execution-configuration: `<<<` expressions `>>>`
    ///
    /// It changes no symbol, but may instantiate a template, so what can be read of it is.
    pub(super) fn execution_configuration(&mut self, kernel: Term) -> Result<()> {
        if !self.is("<<") || self.text_ahead(1) != "<" || self.token(self.input.at + 1).after_space
        {
            return Ok(());
        }
        let closes = |at: usize| {
            [">", ">", ">", "("].iter().zip(at..).all(|(text, at)| self.token(at).is(text))
        };
        let mut end = self.input.at;
        while !closes(end) {
            if matches!(self.text_at(end), "" | ";" | "}" | ")" | "]")
                || end > self.input.at && self.token(end).is("<<") && self.token(end + 1).is("<")
            {
                return Ok(());
            }
            end = self.after_group(end);
        }
        self.input.at += 2;
        self.attempt(|parser| parser.separated(">", Self::conditional))?;
        self.input.at = end + 3;
        self.use_named_specialization(kernel);
        Ok(())
    }

    /// A launch's arguments often come from headers that are not read. `add<half><<<…>>>(…)` says
    /// which kernel it launches all the same, unless a pack could take more arguments.
    fn use_named_specialization(&mut self, kernel: Term) {
        let terms = &self.sema.terms;
        let Form::Spelled { meaning, .. } = terms.form(kernel) else { return };
        let Form::Apply { template, .. } = terms.form(meaning) else { return };
        let Form::Overloads { functions, .. } = terms.form(template) else { return };
        let is_closed = |&function: &Term| {
            let head = self.sema.declared(function).and_then(|decl| decl.template.as_deref());
            head.is_some_and(|head| {
                head.parameters.iter().all(|parameter| {
                    !self.sema.is_pack(parameter.term) && parameter.default.is_none()
                })
            })
        };
        if functions.len() == 1 && functions.iter().all(is_closed) {
            let address = self.sema.terms.prefix(Operator::AddressOf, kernel);
            self.input.uses.push(address);
        }
    }

    /// Asks for the name of each SYCL kernel that the tokens from `start` launch. They have been
    /// read already, but seldom understood, since little of SYCL's library is known.
    pub(super) fn name_kernels(&mut self, start: usize) -> Result<()> {
        if !self.sema.options.language.is_sycl() || self.input.function.is_none() {
            return Ok(());
        }
        let end = self.input.at;
        let mut at = start;
        while at < end {
            let is_member = matches!(&*self.token_before(at).text, "." | "->" | "template");
            let word = self.token(at).text.clone();
            self.input.at = at + 1;
            if is_member && LAUNCHERS.contains(&&*word) {
                self.attempt(Self::name_kernel)?;
            } else if is_member && &*word == "submit" && self.is("(") {
                self.attempt(Self::call_command_group)?;
            }
            // The statements of a lambda have had their turn.
            at = if &*word == "{" { self.after_group(at) } else { at + 1 };
        }
        self.input.at = end;
        Ok(())
    }

    /// The name is the first template argument, or else the kernel's own type.
    fn name_kernel(&mut self) -> Result<()> {
        let is_named = self.eat("<");
        if !is_named {
            self.input.at = self.last_argument();
        }
        let start = self.input.at;
        let ty = if is_named {
            self.bracketed(true, Self::type_id)?
        } else {
            let kernel = self.conditional()?;
            let ty = self.build(start, Kind::Decltype { of_name: false }, &[kernel])?;
            let name = self.sema.terms.atom("__decay");
            self.sema.build(Kind::Trait(name), &[ty])?
        };
        // A lambda is shown where it is written, which may be before its launch.
        let lambda = self.sema.declared(ty).filter(|decl| decl.closure().is_some());
        let span = lambda.map_or(self.since(start), |decl| decl.place.whole.clone());
        if let Some(function) = &mut self.input.function
            && function.body.stable_names.last().is_none_or(|last| *last != (ty, span.clone()))
        {
            function.body.stable_names.push((ty, span));
        }
        Ok(())
    }

    /// Where the last argument starts, from the `(`.
    fn last_argument(&self) -> usize {
        let close = self.after_group(self.input.at) - 1;
        let mut last = self.input.at + 1;
        let mut at = self.input.at + 1;
        let mut angles = 0u32;
        while at < close {
            let token = self.token(at);
            match &*token.text {
                "<" if !token.after_space => angles += 1,
                ">" => angles = angles.saturating_sub(1),
                "," if angles == 0 => last = at + 1,
                _ => {}
            }
            at = self.after_group(at);
        }
        last
    }

    /// `submit` calls its lambda with a handler, which instantiates one that takes `auto&`.
    fn call_command_group(&mut self) -> Result<()> {
        self.advance();
        let start = self.input.at;
        let group = self.conditional()?;
        let Some(handler) = self.lookup_in_library("sycl", "handler")? else { return Ok(()) };
        let reference = self.sema.lvalue(handler)?;
        let handler = self.sema.terms.cast(CastKind::Reinterpret, reference, group);
        let arguments = self.sema.terms.list(&[handler]);
        self.build(start, Kind::Call { parenthesized: false }, &[group, arguments]).map(|_| ())
    }
}
