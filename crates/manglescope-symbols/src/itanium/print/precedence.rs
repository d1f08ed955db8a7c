//! How tightly an expression binds, which decides where it needs parentheses.

use crate::model::{CastKind, Expression, Keyword, Operator};

/// Tightest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Primary,
    Postfix,
    Unary,
    Cast,
    MemberPointer,
    Multiplicative,
    Additive,
    Shift,
    Spaceship,
    Relational,
    Equality,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
    Conditional,
    Assignment,
    Comma,
}

impl Precedence {
    pub fn of_binary(operator: Operator) -> Self {
        use Operator::*;
        match operator {
            Dot | Arrow | Subscript => Self::Postfix,
            DotStar | ArrowStar => Self::MemberPointer,
            Multiply | Divide | Remainder => Self::Multiplicative,
            Add | Subtract => Self::Additive,
            ShiftLeft | ShiftRight => Self::Shift,
            Spaceship => Self::Spaceship,
            Less | Greater | LessEqual | GreaterEqual => Self::Relational,
            Equal | NotEqual => Self::Equality,
            BitAnd => Self::BitAnd,
            BitXor => Self::BitXor,
            BitOr => Self::BitOr,
            And => Self::And,
            Or => Self::Or,
            Comma => Self::Comma,
            _ => Self::Assignment,
        }
    }

    /// LLVM puts every quotient that is an operand in parentheses.
    pub fn of_binary_operand(operator: Operator) -> Self {
        if operator == Operator::Divide { Self::Assignment } else { Self::of_binary(operator) }
    }

    pub fn of_keyword(keyword: Keyword) -> Self {
        match keyword {
            Keyword::SizeofPack | Keyword::Throw => Self::Primary,
            Keyword::TypeidType | Keyword::TypeidExpression => Self::Postfix,
            _ => Self::Unary,
        }
    }

    pub fn of(expression: Expression) -> Self {
        match expression {
            Expression::Binary { operator, .. } => Self::of_binary_operand(operator),
            Expression::Conditional { .. } => Self::Conditional,
            Expression::Cast { kind: CastKind::Plain, .. } | Expression::Construct { .. } => {
                Self::Cast
            }
            Expression::Keyword { keyword, .. } => Self::of_keyword(keyword),
            Expression::Postfix { .. }
            | Expression::Call { .. }
            | Expression::Cast { .. }
            | Expression::Vendor { .. } => Self::Postfix,
            Expression::Prefix { .. }
            | Expression::New { .. }
            | Expression::Delete { .. }
            | Expression::MemberConversion { .. } => Self::Unary,
            _ => Self::Primary,
        }
    }
}
