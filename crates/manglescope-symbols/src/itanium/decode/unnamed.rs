//! Types with no name: lambdas, blocks and unnamed classes.

use super::*;
use crate::model::Expression;

impl<S: Sink> Decoder<'_, S> {
    // <unnamed-type-name> ::= Ut [<number>] _ | Ub [<number>] _ | <closure-type-name>
    pub fn unnamed_type_name(&mut self) -> Option<NodeId> {
        let (start, kind) = (self.at, self.ahead(1));
        if kind == b'l' {
            return self.closure_type_name();
        }
        self.at += 2;
        let ordinal = self.ordinal()?;
        let (node, what) = if kind == b't' {
            (Node::UnnamedType { ordinal }, "unnamed class or enumeration")
        } else {
            (Node::Block { ordinal }, "block")
        };
        Some(self.wrap(&UNNAMED_TYPE_NAME, start, node, || {
            format!("the {} {what} in this scope", nth(ordinal as usize))
        }))
    }

    // <unnamed-enum-name> ::= Ue <type> <source-name>
    pub fn unnamed_enum_name(&mut self) -> Option<NodeId> {
        self.begin(
            &UNNAMED_TYPE_NAME,
            2,
            "an unnamed enumeration: its underlying type follows, then its first enumerator",
        );
        let (underlying, enumerator) = (self.ty()?, self.spelled_text()?);
        self.finish(Node::UnnamedEnum { underlying, enumerator }, "the type `{}`")
    }

    // <closure-type-name> ::= Ul <template-param-decl>* [Q <expression>] <type>+ [Q <expression>] E [<number>] _
    fn closure_type_name(&mut self) -> Option<NodeId> {
        self.begin(&CLOSURE_TYPE_NAME, 2, "starts a lambda's parameters");
        self.descend()?;
        let outer = (self.function.take(), std::mem::take(&mut self.in_conversion));
        let requirement = |this: &mut Self| {
            let clause = this.requires_clause()??;
            Some(this.add(Node::Expression(Expression::NestedRequirement(clause))))
        };
        let template_parameters = self.list_while(
            |this| this.at_declaration() || this.peek() == b'Q',
            |this| {
                if this.peek() == b'Q' { requirement(this) } else { this.parameter_declaration() }
            },
        )?;
        let mut traits = FunctionTraits::default();
        let parameters =
            self.parameters(&mut traits, |this| matches!(this.peek(), b'E' | b'Q' | 0))?;
        let exceptions = self.optional(self.peek() == b'Q', requirement)?;
        let signature = self.add(Node::Function { result: None, parameters, exceptions, traits });
        self.required_part("E", "ends the lambda's parameters")?;
        (self.function, self.in_conversion) = outer;
        self.depth -= 1;
        let start = self.at;
        if let Some(place) = self.closure_place() {
            self.sink.wrap(&CLOSURE_PLACE, start..self.at, None, || {
                "the line and column of its `[`, then those within each macro".into()
            });
            return self.finish(Node::PlacedClosure { signature, place }, "the type of `{}`");
        }
        let ordinal = self.ordinal()?;
        self.sink.part(start..self.at, || {
            format!("the {} lambda with these parameters in this scope", nth(ordinal as usize))
        });
        self.finish(Node::Closure { template_parameters, signature, ordinal }, "the type of `{}`")
    }

    // <closure-place> ::= <line> _ <column> (m <line> _ <column>)* | <line> -> <column> (~ <line> -> <column>)*
    fn closure_place(&mut self) -> Option<Text> {
        fn after_number(bytes: &[u8]) -> Option<&[u8]> {
            let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            (digits > 0).then(|| &bytes[digits..])
        }
        fn after_place(bytes: &[u8]) -> Option<&[u8]> {
            match after_number(bytes)? {
                [b'_', column @ ..] | [b'-', b'>', column @ ..] => after_number(column),
                _ => None,
            }
        }
        let mut rest =
            after_place(self.rest()).filter(|_| self.follows(Dialect::PLACED_CLOSURES))?;
        while let [b'm' | b'~', level @ ..] = rest
            && let Some(after) = after_place(level)
        {
            rest = after;
        }
        let start = std::mem::replace(&mut self.at, self.input.len() - rest.len());
        Some(Text::of_input(start..self.at))
    }
}
