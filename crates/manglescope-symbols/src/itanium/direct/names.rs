use super::*;

/// What an entity's name says of the rest of its symbol.
#[derive(Default)]
pub struct Name {
    /// Where its arguments go in [`Reader::arguments`]. A type's are not kept.
    pub first_argument: Option<u16>,
    /// Whether those are what its `T_` stand for.
    pub has_arguments: bool,
    /// Whether it ends in template arguments.
    pub is_template: bool,
    /// How many of its parts are templates or functions.
    pub levels: u16,
    /// Whether its scope is not spelled out, and so may hold more levels and arguments.
    pub is_substituted: bool,
    pub lacks_result: bool,
    /// The decoder compares the parameters of a lambda's `operator()` with those of its type.
    pub may_call_closure: bool,
    pub qualifiers: &'static str,
}

impl Reader<'_> {
    // <name> ::= <nested-name> | <local-name> | <unscoped-name>
    #[inline(always)]
    pub fn name(&mut self, name: &mut Name) -> Option<()> {
        match self.peek() {
            b'N' => self.nested_name(name),
            b'Z' => self.local_name(name),
            _ => self.unscoped_name(name),
        }
    }

    // <unscoped-name> ::= [St] <unqualified-name> [<template-args>] | <substitution> <template-args>
    fn unscoped_name(&mut self, name: &mut Name) -> Option<()> {
        let start = self.mark();
        if self.skip("St") {
            self.push("std::")?;
        } else if self.peek() == b'S' {
            require(self.substitution()?.kind == Kind::Template)?;
            name.is_substituted = true;
            return self.arguments_of(name);
        }
        self.unqualified_name()?;
        if self.peek() != b'I' {
            return Some(());
        }
        self.enter_prefix(Shape::of(Kind::Template), start);
        self.arguments_of(name)
    }

    #[inline(always)]
    fn arguments_of(&mut self, name: &mut Name) -> Option<()> {
        (name.has_arguments, name.is_template) = (true, true);
        name.levels += 1;
        match name.first_argument {
            Some(first) => self.kept_arguments(first.into()),
            None => self.template_arguments(),
        }
    }

    // <nested-name> ::= N [<CV-qualifiers>] [R | O] <prefix> E
    fn nested_name(&mut self, name: &mut Name) -> Option<()> {
        self.at += 1;
        if name.first_argument.is_some() {
            let (length, text) = match self.rest() {
                [b'K', b'R', ..] => (2, " const &"),
                [b'K', b'O', ..] => (2, " const &&"),
                [b'K', ..] => (1, " const"),
                [b'R', ..] => (1, " &"),
                [b'O', ..] => (1, " &&"),
                _ => (0, ""),
            };
            self.at += length;
            name.qualifiers = text;
        }
        self.prefix(name, None)?;
        self.expect("E")
    }

    // <prefix> ::= <first-prefix> | <prefix> <component> | <prefix> <template-args>
    /// Stops at `end`, or before an `E`.
    #[inline(always)]
    pub fn prefix(&mut self, name: &mut Name, end: Option<usize>) -> Option<()> {
        let start = self.mark();
        // Where the last name begins, which a constructor repeats.
        let mut class = self.at;
        if self.first_prefix(name)? {
            let scope = std::mem::replace(&mut class, self.at);
            self.component(name, scope)?;
        }
        while self.peek() != b'E' && end.is_none_or(|end| self.at < end) {
            if self.peek() == b'I' && !name.is_template {
                // A later use would not know that a constructor template has no result.
                if name.lacks_result {
                    self.enter_unusable();
                } else {
                    self.enter_prefix(Shape::of(Kind::Template), start);
                }
                self.arguments_of(name)?;
            } else {
                self.enter_prefix(Shape::of(Kind::Name), start);
                self.push("::")?;
                let scope = std::mem::replace(&mut class, self.at);
                self.component(name, scope)?;
            }
        }
        Some(())
    }

    // <first-prefix> ::= St | <substitution> [<template-args>] | <template-param> | <decltype> | <unqualified-name>
    /// Says whether a component must follow, with no entry before it.
    #[inline(always)]
    fn first_prefix(&mut self, name: &mut Name) -> Option<bool> {
        let shape = match self.rest() {
            [b'1'..=b'9' | b'U' | b'L', ..] => return self.unqualified_name().map(|()| false),
            [b'S', b't', ..] => {
                self.at += 2;
                return self.push("std::").map(|()| true);
            }
            [b'S', b'a'..=b'z', b'C' | b'D', ..] => self.abbreviation_in_full()?,
            [b'S', ..] => self.substitution()?,
            [b'T', ..] => self.ty().filter(|shape| shape.form == Form::Parameter)?,
            [b'D', b't' | b'T', ..] => self.ty()?,
            _ => return None,
        };
        (name.has_arguments, name.is_substituted) = (false, true);
        match shape.kind {
            Kind::Template if shape.form != Form::Parameter => {
                self.arguments_of(name).map(|()| false)
            }
            Kind::Name => self.push("::").map(|()| true),
            _ => None,
        }
    }

    /// `Ss` as the class of a constructor or a destructor.
    #[inline(never)]
    fn abbreviation_in_full(&mut self) -> Option<Shape> {
        let [_, template, arguments] =
            print::abbreviation_spellings(codes::abbreviation(self.rest())?);
        require(!arguments.is_empty())?;
        self.at += 2;
        ["std::", template, arguments].iter().try_for_each(|part| self.push(part))?;
        Some(Shape::of(Kind::Name))
    }

    // <component> ::= [F] <unqualified-name> | <ctor-dtor-name> | cv <type>
    /// The name before it begins at `scope`.
    #[inline(always)]
    fn component(&mut self, name: &mut Name, scope: usize) -> Option<()> {
        (name.is_template, name.lacks_result) = (false, false);
        if self.peek().is_ascii_digit() {
            self.unqualified_name()
        } else {
            self.other_component(name, scope)
        }
    }

    #[inline(never)]
    fn other_component(&mut self, name: &mut Name, scope: usize) -> Option<()> {
        match self.rest() {
            [b'C' | b'D', ..] => self.constructor_or_destructor(name, scope)?,
            [b'c', b'v', ..] => {
                self.at += 2;
                self.push("operator ")?;
                self.binding(Meaning::Unknown, Self::ty)?;
            }
            _ => {
                if self.skip("F") {
                    self.push("friend ")?;
                }
                name.may_call_closure =
                    self.rest().starts_with(b"cl") && !self.window(scope)[0].is_ascii_digit();
                return self.unqualified_name();
            }
        }
        name.lacks_result = true;
        self.abi_tags()
    }

    // <ctor-dtor-name> ::= (C | D) <digit> | CI <digit> <name> [<template-args>]
    fn constructor_or_destructor(&mut self, name: &mut Name, class: usize) -> Option<()> {
        let inherits = match self.rest() {
            [b'C', b'1'..=b'5', ..] => false,
            [b'C', b'I', b'1'..=b'5', ..] if name.first_argument.is_some() => true,
            [b'D', b'0'..=b'2' | b'4' | b'5', ..] => self.push("~").map(|()| false)?,
            _ => return None,
        };
        self.at += 2 + usize::from(inherits);
        match self.window(class) {
            [b'U', ..] => {}
            code @ [b'S', ..] => {
                self.push(print::abbreviation_spellings(codes::abbreviation(code)?)[1])?
            }
            _ => self.revisit(class, Self::source_name)?,
        }
        if inherits {
            self.evidence.forks |= Dialect::BASE_IS_TYPE;
            self.hidden(|this| this.name(&mut Name::default()))?;
            // Clang gives the name no entry before its arguments.
            if self.peek() == b'I' {
                self.arguments_of(name)?;
            }
            require(self.peek() == b'E')?;
        }
        Some(())
    }

    // <local-name> ::= Z <encoding> E <name> [_ <digit>]
    #[inline(never)]
    fn local_name(&mut self, name: &mut Name) -> Option<()> {
        self.at += 1;
        let function = self.inner_encoding(name.first_argument.is_some())?;
        (name.has_arguments, name.is_substituted) =
            (function.has_arguments, function.is_substituted);
        name.levels = 1;
        require(!matches!(self.peek(), b'a'..=b'z' | b'Z'))?;
        self.push("::")?;
        self.name(name)?;
        match self.rest() {
            [b'_', b'0'..=b'9', b'0'..=b'9', ..] | [b'_', b'_', ..] => return None,
            [b'_', b'0'..=b'9', ..] => self.at += 2,
            _ => {}
        }
        Some(())
    }

    // <unqualified-name> ::= (<source-name> | <other-name>) [<abi-tags>]
    #[inline(always)]
    pub fn unqualified_name(&mut self) -> Option<()> {
        match self.short_name() {
            Some(name) if !codes::is_anonymous(self.window(name.start)) => self.push_name(name)?,
            _ => self.other_name()?,
        }
        if self.peek() == b'B' { self.abi_tags() } else { Some(()) }
    }

    /// Where the name after the length is.
    #[inline(always)]
    pub fn short_name(&self) -> Option<Range<usize>> {
        codes::short_name(self.rest(), self.at).filter(|name| name.end <= self.length)
    }

    /// Prints and passes a name.
    #[inline(always)]
    pub fn push_name(&mut self, name: Range<usize>) -> Option<()> {
        self.at = name.end;
        match name.end - name.start {
            length @ ..=WINDOW => self.text.push_start(self.window(name.start), length),
            _ => self.text.push(self.input.get(name)?),
        }
    }

    // <source-name> ::= <length> <identifier>
    pub fn source_name(&mut self) -> Option<()> {
        let name = self.short_name()?;
        require(!codes::is_anonymous(self.window(name.start)))?;
        self.push_name(name)
    }

    // <other-name> ::= L <source-name> | <anonymous-namespace> | <operator-name> | Ut [<number>] _ | <closure-type-name>
    #[inline(never)]
    fn other_name(&mut self) -> Option<()> {
        match self.rest() {
            [b'L', ..] => {
                self.at += 1;
                self.source_name()?;
                require(self.peek() != b'_')
            }
            [b'1'..=b'9', ..] => {
                let name = self.short_name()?;
                self.at = name.end;
                require(codes::is_anonymous(&self.input[name]))?;
                self.push(print::ANONYMOUS_NAMESPACE)
            }
            [b'U', b't', ..] => {
                self.at += 2;
                let ordinal = self.ordinal_digits()?;
                self.bracketed(["'unnamed", "'"], |this| this.text.push(ordinal))
            }
            [b'U', b'l', ..] => self.closure_type_name(),
            code => {
                let operator = codes::operator_name(code)?;
                self.at += 2;
                self.push(operator.keyword())?;
                self.push(operator.spelling())
            }
        }
    }

    // <abi-tags> ::= (B <source-name>)*
    fn abi_tags(&mut self) -> Option<()> {
        while self.skip("B") {
            self.bracketed(["[abi:", "]"], |this| this.push_name(this.short_name()?))?;
        }
        Some(())
    }

    // <closure-type-name> ::= Ul <template-param-decl>* <type>+ E [<number>] _
    fn closure_type_name(&mut self) -> Option<()> {
        self.at += 2;
        self.push("'lambda")?;
        let start = self.mark();
        self.push("'")?;
        let declared = self.lambda_template_head()?;
        self.binding(Meaning::Lambda { declared }, Self::parameters)?;
        self.expect("E")?;
        match self.ordinal_digits()? {
            [] => Some(()),
            ordinal => self.insert(start, start.text, &[ordinal]),
        }
    }
}
