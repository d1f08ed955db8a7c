//! Operators, by precedence.

use manglescope_symbols::model::{CastKind, Keyword, Operator as Op};

use super::Parser;
use super::scope::Frame;
use crate::failure::{Recover, Result};
use crate::term::{Kind, Name, Term};
use crate::text::Class;

/// From the loosest to the tightest.
const LEVELS: [&[Op]; 14] = [
    &[Op::Comma],
    &[
        Op::Assign,
        Op::AddAssign,
        Op::SubtractAssign,
        Op::MultiplyAssign,
        Op::DivideAssign,
        Op::RemainderAssign,
        Op::BitAndAssign,
        Op::BitOrAssign,
        Op::BitXorAssign,
        Op::ShiftLeftAssign,
        Op::ShiftRightAssign,
    ],
    &[Op::Or],
    &[Op::And],
    &[Op::BitOr],
    &[Op::BitXor],
    &[Op::BitAnd],
    &[Op::Equal, Op::NotEqual],
    &[Op::Less, Op::Greater, Op::LessEqual, Op::GreaterEqual],
    &[Op::Spaceship],
    &[Op::ShiftLeft, Op::ShiftRight],
    &[Op::Add, Op::Subtract],
    &[Op::Multiply, Op::Divide, Op::Remainder],
    &[Op::DotStar, Op::ArrowStar],
];
const ASSIGNMENT: usize = 1;
const LOGICAL_OR: usize = 2;
const PREFIXES: [Op; 9] = [
    Op::Plus,
    Op::Negate,
    Op::AddressOf,
    Op::Dereference,
    Op::Complement,
    Op::Not,
    Op::Increment,
    Op::Decrement,
    Op::CoAwait,
];

/// The operator that a function of this spelling overloads.
pub(super) fn operator_spelled(text: &str) -> Option<Op> {
    let among =
        |operators: &[Op]| operators.iter().copied().find(|operator| operator.spelling() == text);
    LEVELS.into_iter().find_map(among).or_else(|| among(&PREFIXES)).or_else(|| among(&[Op::Arrow]))
}

impl Parser<'_> {
    /// The operator here and its number of tokens, since each `>` is one.
    pub(super) fn joined_operator(&self) -> (&str, usize) {
        let glued = |ahead: usize, text: &str| {
            self.text_ahead(ahead) == text && !self.token(self.input.at + ahead).after_space
        };
        match self.text() {
            ">" if glued(1, ">") && glued(2, "=") => (">>=", 3),
            ">" if glued(1, ">") => (">>", 2),
            ">" if glued(1, "=") => (">=", 2),
            text => (text, 1),
        }
    }

    /// A binary operator, its level and its number of tokens.
    pub(super) fn binary_operator(&self) -> Option<(Op, usize, usize)> {
        let (text, length) = self.joined_operator();
        if self.peek().class != Class::Punctuation
            || self.input.context.in_angles && self.is(">") && text != ">="
        {
            return None;
        }
        LEVELS.iter().enumerate().find_map(|(level, operators)| {
            Some((*operators.iter().find(|operator| operator.spelling() == text)?, level, length))
        })
    }

    pub(super) fn expression(&mut self) -> Result<Term> {
        self.binary(0)
    }

    /// An expression that calls nothing when the program runs.
    pub(super) fn unevaluated(&mut self) -> Result<Term> {
        self.without_uses(Self::expression)
    }

    fn without_uses(&mut self, read: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        let uses = self.input.uses.len();
        let expression = read(self);
        self.input.uses.truncate(uses);
        expression
    }

    /// initializer-clause: assignment-expression | braced-list
    pub(super) fn initializer_clause(&mut self) -> Result<Term> {
        if self.is("{") {
            let elements = self.nested(|parser| parser.arguments("{", "}"))?;
            return Ok(self.sema.terms.braced(&elements));
        }
        self.binary(ASSIGNMENT)
    }

    pub(super) fn arguments(&mut self, open: &str, close: &str) -> Result<Vec<Term>> {
        self.expect(open)?;
        self.separated(close, |parser| {
            let field = parser.eat(".").then(|| parser.identifier()).transpose()?;
            if field.is_some() {
                parser.eat("=");
            }
            let value = parser.initializer_clause()?;
            Ok(match field {
                Some(field) => parser.sema.terms.intern(Kind::Designated(field), &[value]),
                None => parser.expanded(value),
            })
        })
    }

    /// conditional-expression: logical-or-expression (`?` expression `:` assignment-expression)?
    pub(super) fn conditional(&mut self) -> Result<Term> {
        let start = self.input.at;
        let condition = self.binary(LOGICAL_OR)?;
        if !self.is("?") {
            return Ok(condition);
        }
        let then = self.nested(|parser| parser.enclosed("?", ":", Self::expression))?;
        let otherwise = self.nested(Self::initializer_clause)?;
        self.build(start, Kind::Conditional, &[condition, then, otherwise])
    }

    fn binary(&mut self, lowest: usize) -> Result<Term> {
        let start = self.input.at;
        let mut left = if lowest < LOGICAL_OR { self.conditional()? } else { self.cast()? };
        while let Some((operator, level, length)) = self
            .binary_operator()
            .filter(|&(_, level, length)| level >= lowest && self.text_ahead(length) != "...")
        {
            self.input.at += length;
            if operator == Op::Spaceship {
                self.load_orderings()?;
            }
            let right = if level <= ASSIGNMENT {
                self.nested(Self::initializer_clause)?
            } else {
                self.binary(level + 1)?
            };
            left = self.build(start, Kind::Binary(operator), &[left, right])?;
        }
        Ok(left)
    }

    /// cast-expression: (`(` type-id `)`)* unary-expression
    pub(super) fn cast(&mut self) -> Result<Term> {
        self.nested(|parser| {
            let start = parser.input.at;
            let Some(ty) = parser.parenthesized_type(true)? else { return parser.unary() };
            if parser.is("{") {
                let items = parser.arguments("{", "}")?;
                let items = parser.sema.terms.list(&items);
                return parser.build(start, Kind::Construct { braced: true }, &[ty, items]);
            }
            let operand = parser.cast()?;
            parser.build(start, Kind::Cast(CastKind::Plain), &[ty, operand])
        })
    }

    fn parenthesized_type(&mut self, before_operand: bool) -> Result<Option<Term>> {
        if !self.is("(") {
            return Ok(None);
        }
        self.advance();
        let is_type = self.attempt(Self::at_type)? == Some(true);
        self.input.at -= 1;
        if !is_type {
            return Ok(None);
        }
        self.attempt(|parser| {
            let after = parser.token(parser.after_group(parser.input.at));
            let operand_follows = after.class != Class::Punctuation && after.class != Class::End
                || matches!(&*after.text, "(" | "{" | "[" | "::")
                || PREFIXES.iter().any(|prefix| after.is(prefix.spelling()));
            if before_operand && !operand_follows {
                parser.expected("an operand")
            } else {
                parser.parenthesized(Self::type_id)
            }
        })
    }

    /// unary-expression: operator cast-expression | keyword operand | new | delete | postfix-expression
    fn unary(&mut self) -> Result<Term> {
        let start = self.input.at;
        if let Some(operator) = PREFIXES.into_iter().find(|operator| self.eat(operator.spelling()))
        {
            let operand = self.cast()?;
            return self.build(start, Kind::Prefix(operator), &[operand]);
        }
        let global =
            self.is("::") && matches!(self.text_ahead(1), "new" | "delete") && self.eat("::");
        let (keyword, operand) = match self.text() {
            "new" => return self.new_expression(global),
            "delete" => {
                self.advance();
                let kind = Kind::Delete { global, array: self.eat_all(&["[", "]"]) };
                let operand = self.cast()?;
                return self.build(start, kind, &[operand]);
            }
            "sizeof" if self.text_ahead(1) == "..." => {
                self.input.at += 2;
                let pack = self.parenthesized(Self::name)?;
                (Keyword::SizeofPack, self.applied(&pack)?)
            }
            "sizeof" => self.type_or_operand(Keyword::SizeofType, Keyword::SizeofExpression)?,
            "__alignof__" | "__alignof" => {
                let (keyword, operand) =
                    self.type_or_operand(Keyword::AlignofType, Keyword::AlignofExpression)?;
                let name = self.sema.terms.atom("__alignof__");
                return self.build(
                    start,
                    if keyword == Keyword::AlignofType {
                        Kind::Trait(name)
                    } else {
                        Kind::Keyword(keyword)
                    },
                    &[operand],
                );
            }
            "alignof" | "_Alignof" => {
                self.type_or_operand(Keyword::AlignofType, Keyword::AlignofExpression)?
            }
            "typeid" => {
                self.load_standard("type_info")?;
                self.type_or_operand(Keyword::TypeidType, Keyword::TypeidExpression)?
            }
            "noexcept" => {
                self.advance();
                (Keyword::Noexcept, self.parenthesized(Self::unevaluated)?)
            }
            "throw" => {
                self.advance();
                if matches!(self.text(), ")" | ";" | "," | ":") {
                    return self.build(start, Kind::Keyword(Keyword::Throw), &[]);
                }
                (Keyword::Throw, self.initializer_clause()?)
            }
            _ => return self.postfix(),
        };
        self.build(start, Kind::Keyword(keyword), &[operand])
    }

    fn type_or_operand(
        &mut self,
        of_type: Keyword,
        of_expression: Keyword,
    ) -> Result<(Keyword, Term)> {
        self.advance();
        match self.parenthesized_type(false)? {
            Some(ty) => self.settle_inheritance(ty).map(|()| (of_type, ty)),
            // Whether the operand of `typeid` is evaluated depends on its type.
            None if of_type == Keyword::TypeidType => {
                Ok((of_expression, self.nested(Self::unary)?))
            }
            None => Ok((of_expression, self.without_uses(|parser| parser.nested(Self::unary))?)),
        }
    }

    /// new-expression: `new` (`(` placement `)`)? type (`[` expression `]`)? (`(` arguments `)` | braced-list)?
    fn new_expression(&mut self, global: bool) -> Result<Term> {
        let start = self.input.at;
        self.advance();
        let mut ty = self.parenthesized_type(false)?;
        let placement =
            if ty.is_none() && self.is("(") { self.arguments("(", ")")? } else { Vec::new() };
        let mut ty = ty.take().map_or_else(|| self.conversion_type(), Ok)?;
        let mut lengths = Vec::new();
        while self.is("[") {
            lengths.push(self.enclosed("[", "]", Self::expression)?);
        }
        while let Some(length) = lengths.pop() {
            ty = match lengths.is_empty() {
                // Only the first length need not be a constant.
                true => self.sema.terms.array(ty, Some(length)),
                false => self.build(start, Kind::Array, &[ty, length])?,
            };
        }
        let mut parts = vec![self.sema.terms.list(&placement), ty];
        if self.is("(") {
            let arguments = self.arguments("(", ")")?;
            parts.push(self.sema.terms.list(&arguments));
        } else if self.is("{") {
            parts.push(self.initializer_clause()?);
        }
        self.build(start, Kind::New { global }, &parts)
    }

    /// postfix-expression: primary (`(` arguments `)` | `[` expression `]` | (`.` | `->`) member | `++` | `--`)*
    fn postfix(&mut self) -> Result<Term> {
        let start = self.input.at;
        let mut expression = self.primary()?;
        loop {
            self.execution_configuration(expression)?;
            let operator = [Op::Dot, Op::Arrow, Op::Increment, Op::Decrement]
                .into_iter()
                .find(|operator| self.eat(operator.spelling()));
            expression = match (operator, self.text()) {
                (Some(operator @ (Op::Dot | Op::Arrow)), _) => {
                    let member = self.member_name(operator, expression)?;
                    self.build(start, Kind::Binary(operator), &[expression, member])?
                }
                (Some(operator), _) => self.build(start, Kind::Postfix(operator), &[expression])?,
                (None, "[") if self.text_ahead(1) != "[" => {
                    let index = match self.arguments("[", "]")?[..] {
                        [only] if self.sema.pattern_of(only).is_none() => only,
                        ref indices => self.sema.terms.list(indices),
                    };
                    self.build(start, Kind::Binary(Op::Subscript), &[expression, index])?
                }
                (None, "(") => {
                    let parenthesized =
                        self.token(start).is("(") && self.after_group(start) == self.input.at;
                    let arguments = self.arguments("(", ")")?;
                    let arguments = self.sema.terms.list(&arguments);
                    self.build(start, Kind::Call { parenthesized }, &[expression, arguments])?
                }
                _ => return Ok(expression),
            };
        }
    }

    /// The qualifier is looked up in the object's class first, where `Base` may mean `Base<int>`.
    fn qualified_member(&mut self, access: Op, object: Term) -> Result<Term> {
        if !self.sema.terms.is_dependent(object) {
            let object = self.sema.accessed_object(access, object);
            let class = object.and_then(|object| self.sema.value_type(object)).if_understood()?;
            self.input.frames.extend(class.map(|class| Frame::of(class).into()));
        }
        let named = self.name()?;
        let lacks_arguments = named.scope.is_some_and(|scope| self.sema.is_template_name(scope));
        if named.found.is_empty() || self.has_dependent_scope(&named) || lacks_arguments {
            return self
                .sema
                .unsupported("a member of a dependent or unknown class after `.` or `->`");
        }
        let parts =
            [&[self.applied(&named)?], &named.spelled[..], &[self.segment(&named)]].concat();
        Ok(self.sema.terms.intern(Kind::Spelled { global: named.global }, &parts))
    }

    /// member: qualified-name | `template`? unqualified-name template-arguments?
    fn member_name(&mut self, access: Op, object: Term) -> Result<Term> {
        if self.at_name() && (self.is("::") || self.text_ahead(1) == "::") {
            return self.scoped(|parser| parser.qualified_member(access, object));
        }
        let start = self.input.at;
        let keyword = self.eat("template");
        let mut ty = None;
        let name = if self.eat("~") {
            let class = self.name()?;
            ty = Some(self.named_type(&class)?);
            Name::Destructor
        } else {
            self.unqualified_name(&mut ty)?
        };
        self.blame(start);

        let arguments = match self.is("<") {
            true if keyword => Some(self.template_arguments()?),
            true => self.attempt(|parser| {
                parser.template_arguments().and_then(|arguments| {
                    if parser.is("(") { Ok(arguments) } else { parser.expected("`(`") }
                })
            })?,
            false => None,
        };
        let arguments = arguments.map(|arguments| self.sema.terms.list(&arguments));
        Ok(self.sema.terms.segment(name, ty.or(arguments)))
    }
}
