use super::*;
use crate::itanium::codes;
use crate::model::{CastKind, Expression, Keyword, Operator};

impl<S: Sink> Decoder<'_, S> {
    // <expression> ::= <operator-name> <expression>+ | <template-param> | <function-param> | <expr-primary> | <unresolved-name> | …
    pub fn expression(&mut self) -> Option<NodeId> {
        self.descend()?;
        let id = match (self.peek(), self.ahead(1), self.ahead(2)) {
            (b'L', ..) => self.literal()?,
            (b'T', ..) => {
                let start = self.at;
                let parameter = self.template_parameter()?;
                self.sink
                    .not_entered("in an expression a template parameter is a value, not a type");
                self.wrap(
                    &EXPRESSION,
                    start,
                    Node::Expression(Expression::Parameter(parameter)),
                    || "the value `{}`".into(),
                )
            }
            (b'f', b'p', _) | (b'f', b'L', b'0'..=b'9') => self.function_parameter()?,
            (b's', b'y', _) => self.pack_index(Self::expression)?,
            (b'g', b's', b'n') => self.allocation()?,
            (b'g', b's', b'd') if self.ahead(3) != b'n' => self.allocation()?,
            (b'n', b'w' | b'a', _) | (b'd', b'l' | b'a', _) => self.allocation()?,
            (b'0'..=b'9', ..) | (b's', b'r', _) | (b'g', b's', _) | (b'o' | b'd', b'n', _) => {
                self.unresolved_name()?
            }
            _ => {
                let expression = self.compound_expression()?;
                self.finish_expression(expression)?
            }
        };
        self.depth -= 1;
        Some(id)
    }

    fn finish_expression(&mut self, expression: Expression) -> Option<NodeId> {
        self.finish(Node::Expression(expression), "the expression `{}`")
    }

    /// Leaves its rule open.
    fn compound_expression(&mut self) -> Option<Expression> {
        if let Some(operator) = codes::operator(self.rest()) {
            return self.operation(operator);
        }
        if let Some(kind) = codes::cast(self.rest()) {
            return self.cast(kind);
        }
        if let Some(keyword) = codes::keyword(self.rest()) {
            return self.keyword(keyword);
        }
        Some(match &[self.peek(), self.ahead(1)] {
            b"cp" => self.call(true)?,
            b"tl" => {
                self.begin(&BRACED_LIST, 2, "a type, then the values in its braces");
                Expression::Braced {
                    ty: Some(self.ty()?),
                    elements: self.list_to_end(Self::expression, "ends the braces")?,
                }
            }
            b"il" => {
                self.begin(&BRACED_LIST, 2, "values in braces");
                Expression::Braced {
                    ty: None,
                    elements: self.list_to_end(Self::expression, "ends the braces")?,
                }
            }
            b"di" => {
                self.begin(&DESIGNATOR, 2, "a field's name, then its value");
                Expression::Designated {
                    field: self.unqualified_name(None, self.at)?,
                    value: self.expression()?,
                }
            }
            [b'd', letter @ (b'x' | b'X')] => {
                self.begin(
                    &DESIGNATOR,
                    2,
                    if *letter == b'x' {
                        "an index, then its value"
                    } else {
                        "the first and last index, then their value"
                    },
                );
                Expression::DesignatedIndex {
                    first: self.expression()?,
                    last: self.optional(*letter == b'X', Self::expression)?,
                    value: self.expression()?,
                }
            }
            b"tr" => {
                self.begin(&KEYWORD_EXPRESSION, 2, "`throw` with no operand");
                Expression::Rethrow
            }
            b"sp" => {
                self.begin(
                    &PACK_EXPANSION,
                    2,
                    "repeats the expression that follows for each element of its pack",
                );
                Expression::Expansion(self.expression()?)
            }
            b"sP" => {
                self.begin(&KEYWORD_EXPRESSION, 2, "`sizeof...` of the arguments that follow");
                Expression::SizeofArguments(
                    self.list_to_end(Self::template_argument, "ends the arguments")?,
                )
            }
            [b'f', letter @ (b'l' | b'r' | b'L' | b'R')] => self.fold(*letter)?,
            b"so" => self.subobject()?,
            b"mc" => {
                self.begin(
                    &SUBOBJECT,
                    2,
                    "a pointer to member, converted to the type that follows",
                );
                let conversion = Expression::MemberConversion {
                    ty: self.ty()?,
                    operand: self.expression()?,
                    offset: self.optional_offset()?,
                };
                self.required_part("E", "ends the conversion")?;
                conversion
            }
            [b'r', letter @ (b'q' | b'Q')] => self.requires_expression(*letter == b'Q')?,
            [b'u', _] => {
                self.begin(&VENDOR_EXPRESSION, 1, "an operation that the compiler defines");
                Expression::Vendor {
                    name: self.source_name()?,
                    arguments: self.list_to_end(Self::template_argument, "ends its operands")?,
                }
            }
            [b'v', arity @ b'0'..=b'9'] => {
                self.open(&VENDOR_EXPRESSION);
                let (name, operands) = (self.operator_name()?, self.arena.begin_list());
                for _ in b'0'..*arity {
                    let operand = self.expression()?;
                    self.arena.push_item(operand);
                }
                Expression::Vendor { name, arguments: self.arena.end_list(operands) }
            }
            _ => return self.expected("an expression"),
        })
    }

    fn operator_part(&mut self, length: usize, operator: Operator, role: &str) {
        self.sink.wrap(&OPERATOR_NAME, self.at..self.at + length, None, || {
            format!("`{}`{role}", operator.spelling())
        });
        self.at += length;
    }

    fn operation(&mut self, operator: Operator) -> Option<Expression> {
        use Operator::*;
        if operator == Call {
            return self.call(false);
        }
        self.open(&EXPRESSION);
        Some(match operator {
            Increment | Decrement if self.ahead(2) != b'_' => {
                self.operator_part(2, operator, " after its operand");
                Expression::Postfix { operator, operand: self.expression()? }
            }
            Increment | Decrement | CoAwait | Plus | Negate | AddressOf | Dereference
            | Complement | Not => {
                self.operator_part(
                    2 + usize::from(shape::is_step(operator)),
                    operator,
                    " before its operand",
                );
                Expression::Prefix { operator, operand: self.expression()? }
            }
            Conditional => {
                self.operator_part(2, operator, ", whose three operands follow");
                Expression::Conditional {
                    condition: self.expression()?,
                    then: self.expression()?,
                    otherwise: self.expression()?,
                }
            }
            _ => {
                self.operator_part(2, operator, ", whose two operands follow");
                Expression::Binary { operator, left: self.expression()?, right: self.expression()? }
            }
        })
    }

    // <call> ::= cl <expression>+ E | cp <expression>+ E
    fn call(&mut self, parenthesized: bool) -> Option<Expression> {
        self.begin(
            &CALL,
            2,
            if parenthesized {
                "a call of a name in parentheses"
            } else {
                "a call: the callee follows, then the arguments"
            },
        );
        Some(Expression::Call {
            callee: self.expression()?,
            arguments: self.list_to_end(Self::expression, "ends the call")?,
            parenthesized,
        })
    }

    // <cast> ::= (cv | sc | dc | cc | rc) <type> <expression> | cv <type> _ <expression>* E
    fn cast(&mut self, kind: CastKind) -> Option<Expression> {
        self.begin(
            &CAST,
            2,
            match kind {
                CastKind::Plain => "a conversion to the type that follows",
                CastKind::Static => "`static_cast`",
                CastKind::Dynamic => "`dynamic_cast`",
                CastKind::Const => "`const_cast`",
                CastKind::Reinterpret => "`reinterpret_cast`",
            },
        );
        let ty = self.ty()?;
        if kind == CastKind::Plain && self.optional_part("_", "starts a list of arguments") {
            return Some(Expression::Construct {
                ty,
                arguments: self.list_to_end(Self::expression, "ends the arguments")?,
            });
        }
        Some(Expression::Cast { kind, ty, operand: self.expression()? })
    }

    // <keyword-expression> ::= (st | at | ti) <type> | (sz | az | te | nx | tw | sZ) <expression>
    fn keyword(&mut self, keyword: Keyword) -> Option<Expression> {
        self.begin(
            &KEYWORD_EXPRESSION,
            2,
            match keyword {
                Keyword::SizeofType => "`sizeof` a type",
                Keyword::SizeofExpression => "`sizeof` an expression",
                Keyword::SizeofPack => "`sizeof...`: the length of a pack",
                Keyword::AlignofType => "`alignof` a type",
                Keyword::AlignofExpression => "`alignof` an expression",
                Keyword::TypeidType => "`typeid` of a type",
                Keyword::TypeidExpression => "`typeid` of an expression",
                Keyword::Noexcept => "`noexcept`: whether an expression cannot throw",
                Keyword::Throw => "`throw`",
            },
        );
        Some(Expression::Keyword {
            keyword,
            operand: if shape::takes_type(keyword) { self.ty()? } else { self.expression()? },
        })
    }

    // <allocation> ::= [gs] (nw | na) <expression>* _ <type> (E | pi <expression>* E | <braced-list>) | [gs] (dl | da) <expression>
    fn allocation(&mut self) -> Option<NodeId> {
        self.open(&ALLOCATION);
        let global = self.optional_part("gs", "`::`: the global operator");
        let Some(
            operator @ (Operator::New
            | Operator::NewArray
            | Operator::Delete
            | Operator::DeleteArray),
        ) = codes::operator(self.rest())
        else {
            return self.expected("the code of `new` or `delete`");
        };
        self.operator_part(2, operator, "");
        let array = matches!(operator, Operator::NewArray | Operator::DeleteArray);
        if matches!(operator, Operator::Delete | Operator::DeleteArray) {
            let operand = self.expression()?;
            return self.finish_expression(Expression::Delete { global, array, operand });
        }
        let placement = self.list_while(|this| this.peek() != b'_', Self::expression)?;
        self.part(1, "ends the placement arguments");
        let ty = self.ty()?;
        let initializer = if self.sees("il") {
            Some(self.expression()?)
        } else if self.optional_part("pi", "starts the arguments in parentheses") {
            let arguments = self.list_to_end(Self::expression, "ends the arguments")?;
            Some(self.add(Node::Expression(Expression::Parenthesized(arguments))))
        } else {
            self.required_part("E", "ends a `new` with no initializer")?;
            None
        };
        self.finish_expression(Expression::New { global, array, placement, ty, initializer })
    }

    // <fold> ::= (fl | fr) <operator-name> <expression> | (fL | fR) <operator-name> <expression> <expression>
    fn fold(&mut self, letter: u8) -> Option<Expression> {
        let from_left = letter.eq_ignore_ascii_case(&b'l');
        self.begin(
            &FOLD,
            2,
            if from_left { "folds a pack from the left" } else { "folds a pack from the right" },
        );
        let Some(operator) = codes::operator(self.rest()) else {
            return self.expected("an operator's code");
        };
        self.operator_part(2, operator, " between the elements");
        Some(Expression::Fold {
            operator,
            left: self.optional(letter != b'l', Self::expression)?,
            right: self.optional(letter != b'r', Self::expression)?,
            from_left,
        })
    }

    // <subobject> ::= so <type> <expression> [<number>] (_ [<number>])* [p] E
    fn subobject(&mut self) -> Option<Expression> {
        self.begin(&SUBOBJECT, 2, "a part of an object: its type follows, then the object");
        let (ty, object, offset) = (self.ty()?, self.expression()?, self.optional_offset()?);
        let selectors = self.list_while(
            |this| this.peek() == b'_',
            |this| {
                let start = this.at;
                this.at += 1;
                let digits = this.skip_while(|byte| byte.is_ascii_digit());
                this.sink.part(start..this.at, || "chooses a member of a union".into());
                Some(this.add(Node::Number(digits)))
            },
        )?;
        let past_end = self.optional_part("p", "just past its end");
        self.required_part("E", "ends the subobject")?;
        Some(Expression::Subobject { ty, object, offset, selectors, past_end })
    }

    // <requires-expression> ::= rq <requirement>+ E | rQ <bare-function-type> _ <requirement>+ E
    fn requires_expression(&mut self, has_parameters: bool) -> Option<Expression> {
        self.begin(
            &REQUIRES_EXPRESSION,
            2,
            if has_parameters { "`requires` with parameters" } else { "`requires`" },
        );
        let parameters = self.optional(has_parameters, |this| {
            let mut traits = FunctionTraits::default();
            let parameters = this.parameters(&mut traits, |this| this.peek() == b'_')?;
            this.required_part("_", "ends the parameters")?;
            Some(this.add(Node::Function { result: None, parameters, exceptions: None, traits }))
        })?;
        Some(Expression::Requires {
            parameters,
            requirements: self.list_to_end(Self::requirement, "ends the requirements")?,
        })
    }

    // <requirement> ::= X <expression> [N] [R <name>] | T <type> | Q <expression>
    fn requirement(&mut self) -> Option<NodeId> {
        let requirement = match self.peek() {
            b'X' => {
                self.begin(&REQUIREMENT, 1, "an expression that must be valid");
                let (expression, noexcept) =
                    (self.expression()?, self.optional_part("N", "it must not throw"));
                let constrained =
                    self.optional_part("R", "its type must satisfy the concept that follows");
                Expression::CompoundRequirement {
                    expression,
                    noexcept,
                    concept: self.optional(constrained, Self::concept)?,
                }
            }
            b'T' => {
                self.begin(&REQUIREMENT, 1, "a type that must exist");
                Expression::TypeRequirement(self.ty()?)
            }
            b'Q' => {
                self.begin(&REQUIREMENT, 1, "a constraint that must hold");
                Expression::NestedRequirement(self.expression()?)
            }
            _ => return self.expected("a requirement"),
        };
        self.finish(Node::Expression(requirement), "the requirement `{}`")
    }

    // <function-param> ::= fp <CV-qualifiers> [<number>] _ | fL <number> p <CV-qualifiers> [<number>] _ | fpT
    fn function_parameter(&mut self) -> Option<NodeId> {
        let start = self.at;
        if self.skip("fpT") {
            return Some(self.wrap(
                &FUNCTION_PARAM,
                start,
                Node::Expression(Expression::This),
                || "`this`".into(),
            ));
        }
        self.open(&FUNCTION_PARAM);
        let level = if self.skip("fL") {
            self.number()? + 1
        } else {
            self.at += 1;
            0
        };
        if !self.skip("p") {
            return self.expected("`p` after the level of a parameter");
        }
        self.sink.part(start..self.at, || {
            if level == 0 {
                "a parameter of the function".into()
            } else {
                format!("a parameter, from within {level} unfinished parameter list(s)")
            }
        });
        let (qualifiers, start) = (self.qualifiers(false), self.at);
        let index = self.ordinal()?;
        self.sink.part(start..self.at, || format!("the {} one", nth(index as usize)));
        self.finish(
            Node::Expression(Expression::FunctionParameter { level, index, qualifiers }),
            "the function parameter `{}`",
        )
    }
}
