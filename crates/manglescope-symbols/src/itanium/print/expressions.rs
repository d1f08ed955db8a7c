use super::*;
use crate::model::{CastKind, Expression, Keyword, Operator};

pub fn cast_word(kind: CastKind) -> &'static str {
    match kind {
        CastKind::Plain => "",
        CastKind::Static => "static_cast",
        CastKind::Dynamic => "dynamic_cast",
        CastKind::Const => "const_cast",
        CastKind::Reinterpret => "reinterpret_cast",
    }
}

pub fn keyword_word(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Throw => "throw ",
        Keyword::SizeofPack => "sizeof... ",
        Keyword::SizeofType | Keyword::SizeofExpression => "sizeof ",
        Keyword::AlignofType | Keyword::AlignofExpression => "alignof ",
        Keyword::TypeidType | Keyword::TypeidExpression => "typeid ",
        Keyword::Noexcept => "noexcept ",
    }
}

/// What stands before and after a binary operator.
pub fn spaces_around(operator: Operator) -> [&'static str; 2] {
    match Precedence::of_binary(operator) {
        Precedence::Postfix | Precedence::MemberPointer => ["", ""],
        Precedence::Comma => ["", " "],
        _ => [" ", " "],
    }
}

impl Printer<'_> {
    fn precedence(&mut self, id: NodeId, scope: &Scope) -> Precedence {
        match self.arena[id] {
            Node::ExpressionArgument(inner) => self.precedence(inner, scope),
            Node::Expression(Expression::Parameter(parameter)) => self
                .bound(parameter, scope)
                .map_or(Precedence::Primary, |(argument, scope)| self.precedence(argument, scope)),
            Node::Expression(expression) => Precedence::of(expression),
            _ => Precedence::Primary,
        }
    }

    /// Puts `id` in parentheses if it binds more loosely than `loosest`.
    fn operand(&mut self, id: NodeId, loosest: Precedence, scope: &Scope) {
        if self.precedence(id, scope) > loosest {
            self.in_parentheses(id, scope)
        } else {
            self.print(id, scope)
        }
    }

    /// The same, and also if it binds just as tightly.
    fn tighter_operand(&mut self, id: NodeId, than: Precedence, scope: &Scope) {
        if self.precedence(id, scope) >= than {
            self.in_parentheses(id, scope)
        } else {
            self.print(id, scope)
        }
    }

    pub fn assignment_expression(&mut self, id: NodeId, scope: &Scope) {
        self.operand(id, Precedence::Assignment, scope);
    }

    pub fn expression(&mut self, expression: Expression, scope: &Scope) {
        match expression {
            Expression::Parameter(parameter) => self.print(parameter, scope),
            Expression::FunctionParameter { index, .. } => {
                self.push("fp");
                self.ordinal(index);
            }
            Expression::This => self.push("this"),
            Expression::Prefix { operator, operand } => {
                self.push(operator.spelling());
                self.push_if(operator == Operator::CoAwait, " ");
                self.tighter_operand(
                    operand,
                    if shape::is_step(operator) { Precedence::Postfix } else { Precedence::Unary },
                    scope,
                );
            }
            Expression::Postfix { operator, operand } => {
                self.operand(operand, Precedence::Postfix, scope);
                self.push(operator.spelling());
            }
            Expression::Binary {
                operator: operator @ (Operator::Greater | Operator::ShiftRight),
                left,
                right,
            } if self.brackets != Brackets::RoundInAngle => {
                self.bracketed(["(", ")"], |this| this.binary(operator, left, right, scope))
            }
            Expression::Binary { operator, left, right } => {
                self.binary(operator, left, right, scope)
            }
            Expression::Conditional { condition, then, otherwise } => {
                self.operand(condition, Precedence::Or, scope);
                self.join(&[(" ? ", then)], " : ", scope);
                self.assignment_expression(otherwise, scope);
            }
            Expression::Call { callee, arguments, parenthesized } => {
                if parenthesized {
                    self.in_parentheses(callee, scope)
                } else {
                    self.operand(callee, Precedence::Postfix, scope)
                }
                self.list_in_parentheses(arguments, scope);
            }
            Expression::Cast { kind, ty, operand } => self.cast(kind, ty, operand, scope),
            Expression::MemberConversion { ty, operand, .. } => {
                self.cast(CastKind::Plain, ty, operand, scope)
            }
            Expression::Construct { ty, arguments } => {
                self.in_parentheses(ty, scope);
                self.list_in_parentheses(arguments, scope);
            }
            Expression::Braced { ty, elements } => {
                if let Some(ty) = ty {
                    if self.string(ty, elements).is_some() {
                        return;
                    }
                    self.print(ty, scope);
                }
                self.push("{");
                self.list(elements, scope);
                self.push("}");
            }
            Expression::Designated { field, value } => {
                self.join(&[(".", field)], "", scope);
                self.designated_value(value, scope);
            }
            Expression::DesignatedIndex { first, last, value } => {
                match last {
                    Some(last) => self.join(&[("[", first), (" ... ", last)], "]", scope),
                    None => self.join(&[("[", first)], "]", scope),
                }
                self.designated_value(value, scope);
            }
            Expression::New { global, array, placement, ty, initializer } => {
                self.push_if(global, "::");
                self.push(if array { "new[]" } else { "new" });
                if !placement.is_empty() {
                    self.list_in_parentheses(placement, scope);
                }
                self.join(&[(" ", ty)], "", scope);
                if let Some(initializer) = initializer {
                    self.print(initializer, scope);
                }
            }
            Expression::Parenthesized(arguments) => self.list_in_parentheses(arguments, scope),
            Expression::Delete { global, array, operand } => {
                self.push_if(global, "::");
                self.push(if array { "delete[] " } else { "delete " });
                self.operand(operand, Precedence::Cast, scope);
            }
            Expression::Keyword { keyword, operand } => self.keyword(keyword, operand, scope),
            Expression::Rethrow => self.push("throw"),
            Expression::Expansion(pattern) => self.expand(pattern, scope),
            Expression::Fold { operator, left, right, from_left } => self
                .bracketed(["(", ")"], |this| this.fold(operator, left, right, from_left, scope)),
            Expression::SizeofArguments(arguments) => {
                self.push("sizeof... ");
                self.list_in_parentheses(arguments, scope);
            }
            Expression::Unresolved { global, ty, qualifiers, name } => {
                self.push_if(global, "::");
                for &part in ty.iter().chain(&self.arena[qualifiers]) {
                    self.join(&[("", part)], "::", scope);
                }
                self.print(name, scope);
            }
            Expression::DestructorName(name) => self.join(&[("~", name)], "", scope),
            Expression::Vendor { name, arguments } => {
                if let Node::VendorOperator { name, .. } = self.arena[name] {
                    self.text(name)
                } else {
                    self.print(name, scope)
                }
                self.list_in_parentheses(arguments, scope);
            }
            Expression::Subobject { ty, object, offset, .. } => {
                self.join(&[("", object), (".<", ty)], " at offset ", scope);
                match offset {
                    Some(offset) => self.join(&[("", offset)], ">", scope),
                    None => self.push("0>"),
                }
            }
            Expression::Requires { parameters, requirements } => {
                self.push("requires ");
                if let Some(parameters) = parameters {
                    self.join(&[("", parameters)], " ", scope);
                }
                self.bracketed(["{", " }"], |this| {
                    for &requirement in &this.arena[requirements] {
                        this.join(&[(" ", requirement)], ";", scope)
                    }
                });
            }
            Expression::CompoundRequirement { expression, noexcept, concept } => {
                if noexcept || concept.is_some() {
                    self.bracketed(["{", "}"], |this| this.print(expression, scope))
                } else {
                    self.print(expression, scope)
                }
                self.push_if(noexcept, " noexcept");
                if let Some(concept) = concept {
                    self.join(&[(" -> ", concept)], "", scope);
                }
            }
            Expression::TypeRequirement(ty) => self.join(&[("typename ", ty)], "", scope),
            Expression::NestedRequirement(constraint) => {
                self.join(&[("requires ", constraint)], "", scope)
            }
        }
    }

    fn binary(&mut self, operator: Operator, left: NodeId, right: NodeId, scope: &Scope) {
        let precedence = Precedence::of_binary(operator);
        if operator == Operator::Subscript {
            self.operand(left, Precedence::Primary, scope);
            return self.bracketed(["[", "]"], |this| this.print(right, scope));
        }
        self.operand(
            left,
            if operator.is_assignment() { Precedence::And } else { precedence },
            scope,
        );
        let [before, after] = spaces_around(operator);
        for text in [before, operator.spelling(), after] {
            self.push(text);
        }
        if operator.is_assignment() {
            self.operand(right, precedence, scope)
        } else {
            self.tighter_operand(right, precedence, scope)
        }
    }

    fn cast(&mut self, kind: CastKind, ty: NodeId, operand: NodeId, scope: &Scope) {
        self.push(cast_word(kind));
        self.bracketed(if kind == CastKind::Plain { ["(", ")"] } else { ["<", ">"] }, |this| {
            this.print(ty, scope)
        });
        let loosest =
            if kind == CastKind::Plain { Precedence::Assignment } else { Precedence::Comma };
        self.bracketed(["(", ")"], |this| this.operand(operand, loosest, scope));
    }

    fn designated_value(&mut self, value: NodeId, scope: &Scope) {
        let continues = matches!(
            self.arena[value],
            Node::Expression(Expression::Designated { .. } | Expression::DesignatedIndex { .. })
        );
        self.join(&[(if continues { "" } else { " = " }, value)], "", scope);
    }

    fn keyword(&mut self, keyword: Keyword, operand: NodeId, scope: &Scope) {
        let is_parameter =
            matches!(self.arena[operand], Node::Expression(Expression::Parameter(_)));
        if keyword == Keyword::SizeofPack && is_parameter {
            self.push("sizeof...");
            return self.pack_in_parentheses(operand, scope);
        }
        self.push(keyword_word(keyword));
        if keyword == Keyword::Throw {
            self.print(operand, scope)
        } else {
            self.in_parentheses(operand, scope)
        }
    }

    fn pack_in_parentheses(&mut self, pattern: NodeId, scope: &Scope) {
        self.bracketed(["(", ")"], |this| this.expand(pattern, scope));
    }

    fn fold(
        &mut self,
        operator: Operator,
        left: Option<NodeId>,
        right: Option<NodeId>,
        from_left: bool,
        scope: &Scope,
    ) {
        let side = |this: &mut Self, id, is_pack| {
            if is_pack {
                this.pack_in_parentheses(id, scope)
            } else {
                this.operand(id, Precedence::Cast, scope)
            }
        };
        let between = |this: &mut Self| {
            for text in [" ", operator.spelling(), " "] {
                this.push(text)
            }
        };
        if let Some(left) = left {
            side(self, left, !from_left);
            between(self);
        }
        self.push("...");
        if let Some(right) = right {
            between(self);
            side(self, right, from_left);
        }
    }
}
