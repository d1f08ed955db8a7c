use super::{Decoder, Read};
use crate::grammar::Sink;
use crate::model::{Convention, FunctionFlags, FunctionTraits, List, Node};
use crate::msvc::codes::{CONVENTIONS, by_last_byte};
use crate::msvc::rules;
use crate::msvc::shape::{convention_keyword, has_this};

static CONVENTION_LETTERS: [Option<Convention>; 256] = by_last_byte(CONVENTIONS, 1);

impl<S: Sink> Decoder<'_, S> {
    // <function-type> ::= $$A6 <function>  |  $$A8@@ <this> <function>
    pub(super) fn function_type(&mut self) -> Read {
        self.open(&rules::FUNCTION_TYPE);
        let qualified =
            self.token("$$A8@@", &rules::FUNCTION_TYPE, "a function type with qualifiers");
        if !qualified && !self.token("$$A6", &rules::FUNCTION_TYPE, "a function type") {
            return self.expected("`$$A6` or `$$A8@@`");
        }
        let start = self.at;
        let function = self.function(qualified)?;
        if matches!(self.arena[function], Node::Function { traits, .. } if has_this(traits) != qualified)
        {
            self.at = start;
            return self.expected("qualifiers after `$$A8@@`");
        }
        self.close(function, "`{}`")
    }

    // <function> ::= [<this>] <convention> (<result> | @) <parameters> (Z | _E)
    pub(super) fn function(&mut self, has_this: bool) -> Read {
        self.open(&rules::SIGNATURE);
        let mut traits = if has_this { self.this()? } else { FunctionTraits::default() };
        let (convention, exported) = self.convention()?;
        traits.convention = Some(convention);
        traits.flags.set(FunctionFlags::EXPORTED, exported);
        let result = if self.token(
            "@",
            &rules::RESULT,
            "no result type is written: a constructor, a destructor or a deduced result",
        ) {
            None
        } else {
            self.open(&rules::RESULT);
            let result = self.result()?;
            self.close(result, "returns `{}`")?;
            self.sink.not_entered("a result type never does");
            Some(result)
        };
        let parameters = self.parameters(&mut traits.flags)?;
        let exceptions =
            if self.token("Z", &rules::EXCEPTIONS, "no exception specification is recorded") {
                None
            } else if self.token("_E", &rules::EXCEPTIONS, "`noexcept`") {
                Some(self.arena.add(Node::Noexcept(None)))
            } else {
                return self.expected("`Z` or `_E` to end the function");
            };
        let function = self.arena.add(Node::Function { result, parameters, exceptions, traits });
        self.close(function, "`{}`")
    }

    // <this> ::= <pointer-modifiers> [G | H] <qualifiers>
    #[inline]
    fn this(&mut self) -> Read<FunctionTraits> {
        self.open(&rules::THIS);
        let (wide, modifiers) = self.pointer_modifiers();
        let mut flags = FunctionFlags::empty();
        flags.set(FunctionFlags::WIDE_THIS, wide);
        if self.token("G", &rules::THIS, "the ref-qualifier `&`") {
            flags |= FunctionFlags::LVALUE;
        } else if self.token("H", &rules::THIS, "the ref-qualifier `&&`") {
            flags |= FunctionFlags::RVALUE;
        }
        let qualifiers = modifiers | self.qualifiers(b'A', "`*this`")?;
        self.sink.close(self.at, None, || "what kind of pointer `this` is".into());
        Ok(FunctionTraits { qualifiers, flags, convention: None })
    }

    /// A convention, and whether it has the second letter of its pair.
    #[inline]
    pub(super) fn convention(&mut self) -> Read<(Convention, bool)> {
        let letter = self.peek();
        let exported = (b'B'..=b'P').contains(&letter) && letter.is_multiple_of(2);
        let Some(convention) = CONVENTION_LETTERS[usize::from(letter - u8::from(exported))] else {
            return self.expected("a calling convention");
        };
        self.at += 1;
        self.sink.wrap(&rules::CONVENTION, self.at - 1..self.at, None, || {
            format!("called as `{}`", convention_keyword(Some(convention)))
        });
        Ok((convention, exported))
    }

    // <parameters> ::= X  |  [_V] <parameter>+ @  |  <parameter>* Z
    #[inline]
    fn parameters(&mut self, flags: &mut FunctionFlags) -> Read<List> {
        if self.token("X", &rules::PARAMETERS, "no parameters") {
            return Ok(List::default());
        }
        self.open(&rules::PARAMETERS);
        flags.set(
            FunctionFlags::EXPLICIT_OBJECT,
            self.token("_V", &rules::PARAMETERS, "the first parameter is declared with `this`"),
        );
        let (begun, mut count) = (self.arena.begin_list(), 0);
        loop {
            let start = self.at;
            let parameter = match self.peek() {
                b'0'..=b'9' => self.parameter_reference()?,
                b'@' if count > 0 => break,
                b'Z' => break,
                0 => return self.expected("a parameter type, `@` or `Z`"),
                _ => {
                    let ty = self.ty()?;
                    self.enter_parameter(start, ty);
                    ty
                }
            };
            self.arena.push_item(parameter);
            count += 1;
        }
        if !self.end("end of the parameters") {
            flags.set(
                FunctionFlags::VARIADIC,
                self.token("Z", &rules::PARAMETERS, "`...`, which also ends the parameters"),
            );
        }
        self.sink.close(self.at, None, || {
            if count == 1 { "1 parameter".into() } else { format!("{count} parameters") }
        });
        Ok(self.arena.end_list(begun))
    }
}
