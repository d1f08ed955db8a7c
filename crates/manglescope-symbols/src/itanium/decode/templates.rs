use super::*;
use crate::limits;
use crate::model::ParameterDeclaration;

impl<S: Sink> Decoder<'_, S> {
    // <template-args> ::= I <template-arg>+ [Q <expression>] E
    /// `name` began at `start`.
    pub fn template_id(&mut self, name: NodeId, start: usize) -> Option<NodeId> {
        self.begin(&TEMPLATE_ARGS, 1, "starts the template arguments");
        if self.template_depth > limits::NESTING {
            self.too_deep()?;
        }
        self.template_depth += 1;
        let outer = (std::mem::take(&mut self.in_conversion), self.template.replace(name));
        let arguments = self
            .list_while(|this| !matches!(this.peek(), b'E' | b'Q' | 0), Self::template_argument)?;
        let requires = self.requires_clause()?;
        (self.in_conversion, self.template) = outer;
        self.template_depth -= 1;
        self.required_part("E", "ends the template arguments")?;
        self.sink.close(self.at, None, || match self.arena[arguments].len() {
            1 => "one template argument".into(),
            count => format!("{count} template arguments"),
        });
        Some(self.wrap(&TEMPLATE_ID, start, Node::Template { name, arguments, requires }, || {
            "a template with its arguments: `{}`".into()
        }))
    }

    // <template-arg> ::= <type> | X <expression> E | <expr-primary> | J <template-arg>* E | <template-param-decl> <template-arg>
    #[inline]
    pub fn template_argument(&mut self) -> Option<NodeId> {
        self.argument_at = self.at;
        if !matches!(self.peek(), b'X' | b'L' | b'J' | b'I')
            && !self.at_declaration()
            && !self.at_member_template()
        {
            return self.ty();
        }
        self.descend()?;
        let id = self.other_argument();
        self.depth -= 1;
        id
    }

    fn other_argument(&mut self) -> Option<NodeId> {
        match self.peek() {
            b'L' => self.literal(),
            b'X' => {
                self.begin(&EXPRESSION_ARGUMENT, 1, "starts an expression");
                let expression = self.expression()?;
                self.required_part("E", "ends the expression")?;
                self.finish(Node::ExpressionArgument(expression), "the argument `{}`")
            }
            b's' => {
                self.open(&EXPRESSION_ARGUMENT);
                let name = self.expression()?;
                let id = self.finish(Node::ExpressionArgument(name), "the member template `{}`")?;
                self.arena.spell(id, ItaniumSpelling::BareMemberTemplate);
                Some(self.enter(id, "a template's name counts"))
            }
            // GCC wrote `I` before 4.7, and libstdc++ still has such names.
            letter @ (b'J' | b'I') => {
                self.begin(&ARGUMENT_PACK, 1, "starts the arguments of one parameter pack");
                let elements = self.list_to_end(Self::template_argument, "ends the pack")?;
                let id = self.finish(Node::Pack(elements), "a pack that holds `{}`")?;
                self.spelled_if(letter == b'I', id, ItaniumSpelling::PackWithI)
            }
            _ => {
                self.open(&DECLARED_ARGUMENT);
                let (declaration, argument) =
                    (self.parameter_declaration()?, self.template_argument()?);
                self.finish(
                    Node::DeclaredArgument { declaration, argument },
                    "the argument `{}`, after the declaration of its parameter",
                )
            }
        }
    }

    /// Clang writes `T::template X` with no `X` and `E` around it. It is not `short, T restrict, X`.
    #[inline]
    fn at_member_template(&self) -> bool {
        match self.rest() {
            [b's', b'r', b'N' | b'1'..=b'9', ..] => true,
            [b's', b'r', b'T' | b'S', rest @ ..] => {
                let mut after = rest
                    .iter()
                    .skip_while(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
                matches!([after.next(), after.next()], [Some(b'_'), Some(b'1'..=b'9')])
            }
            _ => false,
        }
    }

    #[inline]
    pub fn at_declaration(&self) -> bool {
        self.peek() == b'T' && matches!(self.ahead(1), b'y' | b'k' | b'n' | b't' | b'p')
    }

    // <template-param-decl> ::= Ty | Tk <name> | Tn <type> | Tt <template-param-decl>* [Q <expression>] E | Tp <template-param-decl>
    pub fn parameter_declaration(&mut self) -> Option<NodeId> {
        if !self.at_declaration() {
            return self.expected("the declaration of a template parameter");
        }
        let (start, letter) = (self.at, self.ahead(1));
        if self.skip("Ty") {
            return Some(self.wrap(
                &TEMPLATE_PARAM_DECL,
                start,
                Node::ParameterDeclaration(ParameterDeclaration::Type),
                || "declares a type parameter".into(),
            ));
        }
        self.descend()?;
        let outer = (self.function.take(), self.in_constraint);
        let declaration = match letter {
            b'k' => {
                self.begin(
                    &TEMPLATE_PARAM_DECL,
                    2,
                    "a type parameter that must satisfy the concept that follows",
                );
                self.in_constraint = true;
                ParameterDeclaration::Constrained(self.concept()?)
            }
            b'n' => {
                self.begin(&TEMPLATE_PARAM_DECL, 2, "a value parameter of the type that follows");
                ParameterDeclaration::Value(self.ty()?)
            }
            b'p' => {
                self.begin(&TEMPLATE_PARAM_DECL, 2, "a pack of the parameter that follows");
                ParameterDeclaration::Pack(self.parameter_declaration()?)
            }
            _ => {
                self.begin(
                    &TEMPLATE_PARAM_DECL,
                    2,
                    "a template as a parameter, whose own parameters follow",
                );
                let parameters =
                    self.list_while(Self::at_declaration, Self::parameter_declaration)?;
                let requires = self.requires_clause()?;
                self.required_part("E", "ends its parameters")?;
                ParameterDeclaration::Template { parameters, requires }
            }
        };
        (self.function, self.in_constraint) = outer;
        self.depth -= 1;
        self.finish(Node::ParameterDeclaration(declaration), "declares `{}`")
    }

    // <type-constraint> ::= <name> | <name> <template-args>
    /// GCC ends the concept's name before its arguments, and gives it no entry.
    pub fn concept(&mut self) -> Option<NodeId> {
        let (start, nested) = (self.at, self.peek() == b'N');
        let name = if !nested && self.dialect.contains(Dialect::CONCEPT_APART) {
            self.name_without_arguments()?
        } else {
            self.name(None)?
        };
        if matches!(self.arena[name], Node::Template { .. }) {
            if !nested {
                self.evidence.forks |= Dialect::CONCEPT_APART;
            }
        } else if self.peek() == b'I' {
            self.evidence.has_odd_type |= !self.dialect.contains(Dialect::CONCEPT_APART);
            self.sink.not_entered("GCC does not count a concept's name");
            let concept = self.template_id(name, start)?;
            return Some(self.add(Node::ConceptApart(concept)));
        }
        Some(name)
    }

    // <requires-clause> ::= Q <expression>
    #[inline]
    pub fn requires_clause(&mut self) -> Option<Option<NodeId>> {
        self.optional(self.peek() == b'Q', |this| {
            this.begin(&REQUIRES_CLAUSE, 1, "starts a constraint");
            let outer = (this.function.take(), std::mem::replace(&mut this.in_constraint, true));
            let constraint = this.expression()?;
            (this.function, this.in_constraint) = outer;
            Some(this.close(constraint, "requires `{}`"))
        })
    }

    // <template-param> ::= T [L <number> _] [<number>] _
    pub fn template_parameter(&mut self) -> Option<NodeId> {
        let start = self.at;
        self.at += 1;
        let level = if self.skip("L") {
            if !self.peek().is_ascii_digit() {
                return self.expected("the level of a template parameter");
            }
            self.ordinal()?
        } else {
            0
        };
        let index = self.ordinal()?;
        let Ok(level) = u16::try_from(level) else {
            return self.refuse(start, "the number is too large".into());
        };
        if let Some(function) = self.function.filter(|_| level == 0) {
            let count = shape::own_arguments(self.arena, function)
                .map_or(0, |arguments| self.arena[arguments].len());
            if index as usize >= count && !matches!(self.arena[function], Node::Local { .. }) {
                let message = format!(
                    "`{}` is the {} template argument, but the function has {count}",
                    &self.input[start..self.at],
                    nth(index as usize)
                );
                return self.refuse(start, message);
            }
        }
        let meaning = || {
            let of_level = if level == 0 {
                String::new()
            } else {
                format!(" of the {} level", nth(level.into()))
            };
            format!("the {} template parameter{of_level}: `{{}}`", nth(index as usize))
        };
        let id = self.wrap(
            &TEMPLATE_PARAM,
            start,
            Node::TemplateParameter { level, index, identity: 0 },
            meaning,
        );
        self.spelled_if(self.in_constraint, id, ItaniumSpelling::InConstraint)
    }

    // <pack-index> ::= Dy <type> <expression> | sy <expression> <expression>
    pub fn pack_index(&mut self, pack: fn(&mut Self) -> Option<NodeId>) -> Option<NodeId> {
        self.begin(&PACK_INDEX, 2, "one element of a pack: the pack follows, then the index");
        let (pack, index) = (pack(self)?, self.expression()?);
        self.finish(Node::PackIndex { pack, index }, "`{}`")
    }
}
