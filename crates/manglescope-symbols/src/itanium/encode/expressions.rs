use super::*;
use crate::model::{Expression, Operator};

impl Encoder<'_> {
    // <expression> ::= <operator-name> <expression>+ | <template-param> | <function-param> | <expr-primary> | <unresolved-name> | …
    pub fn expression(&mut self, id: NodeId) {
        self.spanned(id, &mut |this| match this.arena[id] {
            Node::Expression(expression) => this.compound_expression(id, expression),
            Node::TemplateParameter { .. } => this.template_parameter(id),
            Node::PackIndex { pack, index } => this.operation("sy", &[pack, index]),
            Node::Number(digits) => this.text(digits),
            _ => this.literal(id),
        });
    }

    // <expr-primary> ::= L <type> [<number> | <float>] E | L _Z <encoding> E
    fn literal(&mut self, id: NodeId) {
        self.push("L");
        match self.arena[id] {
            Node::Integer { ty: Some(ty), .. } => {
                self.ty(ty);
                self.offset(Some(id));
            }
            Node::Float { ty, bits } => {
                self.ty(ty);
                self.text(bits);
            }
            Node::TypeLiteral(ty) => self.ty(ty),
            Node::EntityLiteral(entity) => {
                self.push(if self.arena.is_spelled(id, ItaniumSpelling::WithoutUnderscore) {
                    "Z"
                } else {
                    "_Z"
                });
                self.encoding(entity);
            }
            _ => self.refuse("value without its type"),
        }
        self.push("E");
    }

    // <number> ::= [n] <digits>
    pub fn offset(&mut self, id: Option<NodeId>) {
        if let Some(id) = id
            && let Node::Integer { negative, digits, .. } = self.arena[id]
        {
            self.push_if(
                negative,
                if self.arena.is_spelled(id, ItaniumSpelling::MinusSign) { "-" } else { "n" },
            );
            self.text(digits);
        }
    }

    fn operation(&mut self, code: &str, operands: &[NodeId]) {
        self.push(code);
        for &operand in operands {
            self.expression(operand);
        }
    }

    fn compound_expression(&mut self, id: NodeId, expression: Expression) {
        let code = codes::operator_code;
        match expression {
            Expression::Parameter(parameter) => self.expression(parameter),
            Expression::FunctionParameter { level, index, qualifiers } => {
                self.push("f");
                if level > 0 {
                    self.push("L");
                    self.number(level as usize - 1);
                }
                self.push("p");
                self.qualifiers(qualifiers);
                self.ordinal(index);
            }
            Expression::This => self.push("fpT"),
            Expression::Prefix { operator, operand } => {
                self.push(code(operator));
                self.operation(if shape::is_step(operator) { "_" } else { "" }, &[operand]);
            }
            Expression::Postfix { operator, operand } => self.operation(code(operator), &[operand]),
            Expression::Binary { operator, left, right } => {
                self.operation(code(operator), &[left, right])
            }
            Expression::Conditional { condition, then, otherwise } => {
                self.operation(code(Operator::Conditional), &[condition, then, otherwise])
            }
            Expression::Call { callee, arguments, parenthesized } => {
                self.operation(if parenthesized { "cp" } else { "cl" }, &[callee]);
                self.list_to_end(arguments, Self::expression);
            }
            Expression::Cast { kind, ty, operand } => {
                self.push(codes::cast_code(kind));
                self.ty(ty);
                self.expression(operand);
            }
            Expression::Construct { ty, arguments } => {
                self.push("cv");
                self.ty(ty);
                self.push("_");
                self.list_to_end(arguments, Self::expression);
            }
            Expression::Braced { ty, elements } => {
                self.push(if ty.is_some() { "tl" } else { "il" });
                if let Some(ty) = ty {
                    self.ty(ty);
                }
                self.list_to_end(elements, Self::expression);
            }
            Expression::Designated { field, value } => {
                self.push("di");
                self.inner_name(field);
                self.expression(value);
            }
            Expression::DesignatedIndex { first, last: None, value } => {
                self.operation("dx", &[first, value])
            }
            Expression::DesignatedIndex { first, last: Some(last), value } => {
                self.operation("dX", &[first, last, value])
            }
            Expression::New { global, array, placement, ty, initializer } => {
                self.push_if(global, "gs");
                self.operation(if array { "na" } else { "nw" }, &self.arena[placement]);
                self.push("_");
                self.ty(ty);
                match initializer {
                    Some(initializer) => self.expression(initializer),
                    None => self.push("E"),
                }
            }
            Expression::Parenthesized(arguments) => {
                self.push("pi");
                self.list_to_end(arguments, Self::expression);
            }
            Expression::Delete { global, array, operand } => {
                self.push_if(global, "gs");
                self.operation(if array { "da" } else { "dl" }, &[operand]);
            }
            Expression::Keyword { keyword, operand } => {
                self.push(codes::keyword_code(keyword));
                if shape::takes_type(keyword) { self.ty(operand) } else { self.expression(operand) }
            }
            Expression::Rethrow => self.push("tr"),
            Expression::Expansion(pattern) => self.operation("sp", &[pattern]),
            Expression::Fold { operator, left, right, from_left } => {
                self.push(match (left, right) {
                    (None, _) => "fl",
                    (_, None) => "fr",
                    _ if from_left => "fL",
                    _ => "fR",
                });
                self.operation(code(operator), left.as_slice());
                self.operation("", right.as_slice());
            }
            Expression::SizeofArguments(arguments) => {
                self.push("sP");
                self.list_to_end(arguments, Self::template_argument);
            }
            Expression::Unresolved { global, ty, qualifiers, name } => {
                self.unresolved_name(global, ty, qualifiers, name)
            }
            Expression::DestructorName(name) => {
                self.push("dn");
                let is_simple = matches!(
                    self.arena[shape::without_arguments(self.arena, name)],
                    Node::Identifier(_) | Node::AnonymousNamespace(_) | Node::AbiTagged { .. }
                );
                if is_simple && !self.arena.is_spelled(id, ItaniumSpelling::DestructorOfType) {
                    self.simple_id(name)
                } else {
                    self.ty(name)
                }
            }
            Expression::Vendor { name, arguments }
                if matches!(self.arena[name], Node::VendorOperator { .. }) =>
            {
                self.inner_name(name);
                self.each(arguments, Self::expression);
            }
            Expression::Vendor { name, arguments } => {
                self.push("u");
                self.inner_name(name);
                self.list_to_end(arguments, Self::template_argument);
            }
            Expression::Subobject { ty, object, offset, selectors, past_end } => {
                self.adjusted("so", ty, object, offset);
                self.each(selectors, |this, selector| this.operation("_", &[selector]));
                self.push(if past_end { "pE" } else { "E" });
            }
            Expression::MemberConversion { ty, operand, offset } => {
                self.adjusted("mc", ty, operand, offset);
                self.push("E");
            }
            Expression::Requires { parameters, requirements } => {
                self.push(if parameters.is_some() { "rQ" } else { "rq" });
                if let Some(parameters) = parameters {
                    self.parameters(parameters);
                    self.push("_");
                }
                self.list_to_end(requirements, Self::expression);
            }
            Expression::CompoundRequirement { expression, noexcept, concept } => {
                self.operation("X", &[expression]);
                self.push_if(noexcept, "N");
                if let Some(concept) = concept {
                    self.push("R");
                    self.entity_name(concept, Default::default());
                }
            }
            Expression::TypeRequirement(ty) => {
                self.push("T");
                self.ty(ty);
            }
            Expression::NestedRequirement(constraint) => self.operation("Q", &[constraint]),
        }
    }

    fn adjusted(&mut self, code: &str, ty: NodeId, operand: NodeId, offset: Option<NodeId>) {
        self.push(code);
        self.ty(ty);
        self.expression(operand);
        self.offset(offset);
    }

    // <unresolved-name> ::= [gs] [sr (<type> | N <type> <simple-id>+ E | <simple-id>+ E)] <base-unresolved-name>
    fn unresolved_name(
        &mut self,
        global: bool,
        ty: Option<NodeId>,
        qualifiers: List,
        name: NodeId,
    ) {
        self.push_if(global, "gs");
        self.push_if(ty.is_some() || !qualifiers.is_empty(), "sr");
        self.push_if(ty.is_some() && !qualifiers.is_empty(), "N");
        if let Some(ty) = ty {
            self.ty(ty);
        }
        if !qualifiers.is_empty() {
            self.list_to_end(qualifiers, Self::simple_id);
        }
        let plain = shape::without_arguments(self.arena, name);
        match self.arena[plain] {
            Node::Expression(_) => return self.expression(name),
            Node::Operator(_)
            | Node::Conversion(_)
            | Node::LiteralOperator(_)
            | Node::VendorOperator { .. } => {
                self.push_if(!self.arena.is_spelled(plain, ItaniumSpelling::WithoutOn), "on")
            }
            _ => {}
        }
        self.simple_id(name);
    }

    // <simple-id> ::= <source-name> [<template-args>]
    fn simple_id(&mut self, id: NodeId) {
        let Node::Template { name, arguments, requires } = self.arena[id] else {
            return self.inner_name(id);
        };
        self.spanned(id, &mut |this| {
            this.inner_name(name);
            this.template_arguments(arguments, requires);
        });
    }
}
