/// An operator, as a function's name or in an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    New,
    NewArray,
    Delete,
    DeleteArray,
    CoAwait,
    Plus,
    Negate,
    AddressOf,
    Dereference,
    Complement,
    Not,
    Increment,
    Decrement,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Assign,
    AddAssign,
    SubtractAssign,
    MultiplyAssign,
    DivideAssign,
    RemainderAssign,
    BitAndAssign,
    BitOrAssign,
    BitXorAssign,
    ShiftLeftAssign,
    ShiftRightAssign,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Spaceship,
    And,
    Or,
    Comma,
    ArrowStar,
    DotStar,
    Arrow,
    Dot,
    Call,
    Subscript,
    Conditional,
}

impl Operator {
    /// The binary twin of a unary operator: both have one name in C++.
    pub fn as_name(self) -> Self {
        match self {
            Self::Plus => Self::Add,
            Self::Negate => Self::Subtract,
            Self::AddressOf => Self::BitAnd,
            Self::Dereference => Self::Multiply,
            other => other,
        }
    }

    pub fn is_comparison(self) -> bool {
        use Operator as Op;
        matches!(
            self,
            Op::Equal
                | Op::NotEqual
                | Op::Less
                | Op::Greater
                | Op::LessEqual
                | Op::GreaterEqual
                | Op::Spaceship
        )
    }

    /// `=` and the compound assignments.
    pub fn is_assignment(self) -> bool {
        (Self::Assign as u8..=Self::ShiftRightAssign as u8).contains(&(self as u8))
    }

    /// `operator ` before a word, else `operator`.
    pub fn keyword(self) -> &'static str {
        if self as u8 <= Self::CoAwait as u8 { "operator " } else { "operator" }
    }

    /// `operator+`, `operator new`.
    pub fn function_name(self) -> String {
        [self.keyword(), self.spelling()].concat()
    }

    /// As written after `operator`, less the space before a word.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::NewArray => "new[]",
            Self::Delete => "delete",
            Self::DeleteArray => "delete[]",
            Self::CoAwait => "co_await",
            Self::Plus | Self::Add => "+",
            Self::Negate | Self::Subtract => "-",
            Self::AddressOf | Self::BitAnd => "&",
            Self::Dereference | Self::Multiply => "*",
            Self::Complement => "~",
            Self::Not => "!",
            Self::Increment => "++",
            Self::Decrement => "--",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::Assign => "=",
            Self::AddAssign => "+=",
            Self::SubtractAssign => "-=",
            Self::MultiplyAssign => "*=",
            Self::DivideAssign => "/=",
            Self::RemainderAssign => "%=",
            Self::BitAndAssign => "&=",
            Self::BitOrAssign => "|=",
            Self::BitXorAssign => "^=",
            Self::ShiftLeftAssign => "<<=",
            Self::ShiftRightAssign => ">>=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::Greater => ">",
            Self::LessEqual => "<=",
            Self::GreaterEqual => ">=",
            Self::Spaceship => "<=>",
            Self::And => "&&",
            Self::Or => "||",
            Self::Comma => ",",
            Self::ArrowStar => "->*",
            Self::DotStar => ".*",
            Self::Arrow => "->",
            Self::Dot => ".",
            Self::Call => "()",
            Self::Subscript => "[]",
            Self::Conditional => "?",
        }
    }
}
