use super::tables::OF_TEMPLATE;
use super::{Decoder, Read};
use crate::grammar::Sink;
use crate::model::{Microsoft, Node, NodeId, Text};
use crate::msvc::codes::{GENERATED_NAMES, HASHED_BYTES, OPERATORS};
use crate::msvc::rules;
use crate::msvc::shape::is_funclet;

/// What a template-id names, which decides whether it takes a slot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Class,
    Function,
    Variable,
}

impl<S: Sink> Decoder<'_, S> {
    /// The name of a type.
    pub(super) fn name(&mut self) -> Read {
        self.open(&rules::NAME);
        let first = self.class_component()?;
        self.scopes_of(first)
    }

    /// The name of a function, a variable or something generated.
    pub(super) fn symbol_name(&mut self, owner: Owner) -> Read {
        self.open(&rules::NAME);
        let first = match self.rest() {
            [b'?', b'$', ..] => self.template_id(owner)?,
            [b'0'..=b'9', ..] => self.name_reference()?,
            _ => self.unqualified_name()?,
        };
        self.scopes_of(first)
    }

    // <name> ::= <component>+ @
    /// Scopes come innermost first, so the model is built from the end.
    fn scopes_of(&mut self, first: NodeId) -> Read {
        let scopes = self.list("end of the name", Self::scope)?;
        let mut outer = None;
        for index in (0..self.arena[scopes].len()).rev() {
            outer = Some(self.within(outer, self.arena[scopes][index]));
        }
        let name = self.within(outer, first);
        // A template's own id stands for its template-id alone, so the whole name needs another.
        let whole = if self.sink.listens() && matches!(self.arena[name], Node::Template { .. }) {
            self.arena.add(self.arena[name])
        } else {
            name
        };
        self.close(whole, "the name `{}`, innermost part first")?;
        Ok(name)
    }

    #[inline]
    fn within(&mut self, scope: Option<NodeId>, component: NodeId) -> NodeId {
        let Some(scope) = scope else { return component };
        let Node::Template { name, arguments, requires } = self.arena[component] else {
            return self.arena.add(Node::Nested { scope, name: component });
        };
        let name = self.arena.add(Node::Nested { scope, name });
        self.arena[component] = Node::Template { name, arguments, requires };
        component
    }

    #[inline]
    fn class_component(&mut self) -> Read {
        match self.rest() {
            [b'0'..=b'9', ..] => self.name_reference(),
            [b'?', b'$', ..] => self.template_id(Owner::Class),
            _ => self.identifier(),
        }
    }

    fn scope(&mut self) -> Read {
        match self.rest() {
            [b'?', b'A', ..] => self.anonymous_namespace(),
            [b'?', b'0'..=b'9' | b'@' | b'B'..=b'P', ..] => self.local_scope(),
            [b'?', b'Q', ..] => self.interface(),
            [] => self.expected("a scope, or `@` to end the name"),
            _ => self.class_component(),
        }
    }

    /// A name with no scope and no arguments.
    pub(super) fn simple_name(&mut self) -> Read {
        if !self.peek().is_ascii_digit() {
            return self.identifier();
        }
        let name = self.name_reference()?;
        if let Node::Template { .. } = self.arena[name] {
            self.at -= 1;
            return self.expected("a name that is not a template-id");
        }
        Ok(name)
    }

    fn unqualified_name(&mut self) -> Read {
        if self.peek() == b'?' { self.special_name() } else { self.simple_name() }
    }

    /// Reads up to and including an `@`.
    #[inline]
    pub(super) fn terminated(&mut self) -> Read<Text> {
        let start = self.at;
        let Some(length) = memchr::memchr(b'@', self.rest()) else {
            self.at = self.input.len();
            return self.expected("`@` to end the identifier");
        };
        self.at += length + 1;
        Ok(Text::of_input(start..start + length))
    }

    // <identifier> ::= <character>+ @
    fn identifier(&mut self) -> Read {
        if matches!(self.rest(), [] | [b'@' | b'?', ..]) {
            return self.expected("a name");
        }
        let start = self.at;
        let text = self.terminated()?;
        let mut name = self.arena.add(Node::Identifier(text));
        let respelled = self.is_respelled(start);
        if respelled {
            name = self.add(Microsoft::Respelled(name));
        }
        self.sink.wrap(&rules::IDENTIFIER, start..self.at, Some(name), || {
            identifier_meaning(&self.arena[text]).into()
        });
        if is_funclet(&self.input[start..self.at - 1]) {
            self.sink.not_entered("it was put before the function's finished symbol");
        } else {
            self.enter_name(start, name, respelled);
        }
        Ok(name)
    }

    // <template-id> ::= ?$ <component> <template-argument>* @
    fn template_id(&mut self, owner: Owner) -> Read {
        let start = self.at;
        self.open(&rules::TEMPLATE_ID);
        self.token(
            "?$",
            &rules::TEMPLATE_ID,
            "a template-id begins, with fresh back-reference tables",
        );
        let (mut name, arguments) = self.with_fresh_tables(OF_TEMPLATE, |this| {
            Ok((
                this.unqualified_name()?,
                this.list("end of the template arguments", Self::template_argument)?,
            ))
        })?;
        let is_variable = owner == Owner::Variable
            && matches!(self.arena[name], Node::Identifier(text) if !is_funclet(&self.arena[text]));
        if is_variable {
            name = self.add(Microsoft::Slotted(name));
        }
        let takes_slot = is_variable || owner == Owner::Class;
        let respelled = takes_slot && self.is_respelled(start);
        if respelled {
            name = self.add(Microsoft::Respelled(name));
        }
        let template = Node::Template { name, arguments, requires: None };
        let id = self.arena.add(template);
        self.close(id, "the specialization `{}`")?;
        if takes_slot {
            // The table keeps a copy, since `id` is about to gain a scope.
            let unscoped = self.arena.add(template);
            self.enter_name(start, unscoped, respelled);
        } else {
            self.sink.not_entered("a function's template-id never does");
        }
        Ok(id)
    }

    // <anonymous-namespace> ::= ?A <hash> @
    /// Microsoft's compiler gives it a slot and Clang does not. Clang shows itself by writing the
    /// hash in upper case, or by spelling the namespace again.
    fn anonymous_namespace(&mut self) -> Read {
        let start = self.at;
        self.at += 2;
        let hash = self.terminated()?;
        let mut name = self.arena.add(Node::AnonymousNamespace(hash));
        let has = |letters: &[u8]| self.arena[hash].bytes().any(|byte| letters.contains(&byte));
        let slotted = has(b"abcdef")
            || !has(b"ABCDEF")
                && self.input[..self.input.floor_char_boundary(HASHED_BYTES)]
                    .matches(&self.input[start..self.at])
                    .nth(1)
                    .is_none();
        let respelled = slotted && self.is_respelled(start);
        if slotted {
            name = self.add(Microsoft::Slotted(name));
        }
        if respelled {
            name = self.add(Microsoft::Respelled(name));
        }
        self.wrap(
            start,
            &rules::ANONYMOUS_NAMESPACE,
            name,
            "an anonymous namespace, with a hash that tells one source file's from another's",
        );
        if slotted {
            self.enter_name(start, name, respelled);
        } else {
            self.sink.not_entered("Clang gives an anonymous namespace none");
        }
        Ok(name)
    }

    // <local-scope> ::= ? <number> ? <symbol>
    fn local_scope(&mut self) -> Read {
        self.open(&rules::LOCAL_SCOPE);
        let start = self.at;
        self.at += 1;
        let number = if self.eat("@") { 0 } else { self.shortest_unsigned()? };
        let (Ok(number), true) = (u32::try_from(number), self.eat("?")) else {
            return self.expected("a scope number and `?`");
        };
        self.sink.wrap(&rules::LOCAL_SCOPE, start..self.at, None, || {
            format!("block number {number} of the function that follows")
        });
        let function = self.symbol()?;
        let scope = self.arena.add(Node::LocalScope { function, number });
        self.close(scope, "inside {}")
    }

    // <interface> ::= ?Q <name>
    fn interface(&mut self) -> Read {
        self.open(&rules::INTERFACE);
        self.token("?Q", &rules::INTERFACE, "the method belongs to the interface that follows");
        let name = self.nested(Self::name)?;
        let scope = self.add(Microsoft::Interface(name));
        self.close(scope, "implements `{}`")
    }

    // <special-name> ::= ? <code>
    fn special_name(&mut self) -> Read {
        let start = self.at;
        let (node, rule, meaning) = if self.eat("?0") {
            (
                Node::Constructor { variant: None, inherited_from: None },
                &rules::STRUCTOR,
                "a constructor",
            )
        } else if self.eat("?1") {
            (Node::Destructor { variant: None }, &rules::STRUCTOR, "a destructor")
        } else if self.eat("?B") {
            (Node::Conversion(None), &rules::OPERATOR, "a conversion to the function's result type")
        } else if self.eat("?__K") {
            (
                Node::LiteralOperator(self.terminated()?),
                &rules::OPERATOR,
                "the literal operator `{}`",
            )
        } else if self.token(
            "?_R0",
            &rules::TYPE_DESCRIPTOR,
            "the `std::type_info` object of the type that follows",
        ) {
            (
                Node::Microsoft(Microsoft::TypeDescriptor(self.result()?)),
                &rules::TYPE_DESCRIPTOR,
                "{}",
            )
        } else if self.token("?_R1", &rules::BASE_DESCRIPTOR, "where one base lies within a class")
        {
            let numbers = self.numbers(&[
                "offset of the base: {}",
                "offset of the vbtable pointer, or -1 for a base that is not virtual: {}",
                "offset within the vbtable: {}",
                "attribute bits: {}",
            ])?;
            (Node::Microsoft(Microsoft::BaseDescriptor(numbers)), &rules::BASE_DESCRIPTOR, "{}")
        } else if self.token(
            "?__N",
            &rules::PARAMETER_OBJECT,
            "the object that holds a template argument's value",
        ) {
            (
                Node::Microsoft(Microsoft::ParameterObject(self.value()?)),
                &rules::PARAMETER_OBJECT,
                "{}",
            )
        } else {
            self.at += 1;
            if let Some(&(_, operator)) = OPERATORS.iter().find(|row| self.eat(row.0)) {
                (Node::Operator(operator), &rules::OPERATOR, "`{}`")
            } else if let Some(row) = self.eat_row(GENERATED_NAMES) {
                (
                    Node::Microsoft(Microsoft::Generated(row.1)),
                    &rules::GENERATED_NAME,
                    rules::purpose(row.1),
                )
            } else {
                return self.expected("the code of an operator or a generated name");
            }
        };
        let name = self.arena.add(node);
        self.wrap(start, rule, name, meaning);
        self.sink.not_entered("only identifiers and template-ids do");
        Ok(name)
    }
}

/// Compilers make up some identifiers, which no source can spell.
fn identifier_meaning(identifier: &str) -> &'static str {
    const MADE_UP: [(&str, &str); 7] = [
        ("dtor$", "`{}`: code that destroys a local variable while an exception passes"),
        ("catch$", "`{}`: a `catch` block, compiled as a function of its own"),
        ("$TSS", "`{}`: the guard that makes a static local's initialization thread-safe"),
        ("$RT", "`{}`: the temporary that a reference is bound to"),
        ("$S", "`{}`: an unnamed variable, such as a guard or a structured binding"),
        ("<lambda_", "`{}`: the type of a lambda"),
        ("<unnamed-", "`{}`: a type with no name"),
    ];
    MADE_UP
        .iter()
        .find(|row| identifier.starts_with(row.0))
        .map_or("the identifier `{}`", |row| row.1)
}
