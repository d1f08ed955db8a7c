//! Finds the qualified name in the text of either scheme.

/// What a symbol is to the name in its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// The function or variable itself.
    Entity,
    Vtable,
    Vtt,
    Typeinfo,
    TypeinfoName,
    Thunk,
    ThreadLocalInit,
    ThreadLocalWrapper,
    /// A guard, a construction vtable or another thing that no other file asks for.
    Other,
}

/// What GNU's and LLVM's demanglers write before a name.
const ROLES: [(&str, Role); 14] = [
    ("vtable for ", Role::Vtable),
    ("VTT for ", Role::Vtt),
    ("typeinfo for ", Role::Typeinfo),
    ("typeinfo name for ", Role::TypeinfoName),
    ("non-virtual thunk to ", Role::Thunk),
    ("virtual thunk to ", Role::Thunk),
    ("covariant return thunk to ", Role::Thunk),
    ("TLS init function for ", Role::ThreadLocalInit),
    ("thread-local initialization routine for ", Role::ThreadLocalInit),
    ("TLS wrapper function for ", Role::ThreadLocalWrapper),
    ("thread-local wrapper routine for ", Role::ThreadLocalWrapper),
    ("guard variable for ", Role::Other),
    ("construction vtable for ", Role::Other),
    ("reference temporary ", Role::Other),
];

/// The longest first, so that `operator<<<int>` is `<<` and then arguments.
const OPERATORS: [&str; 17] = [
    "<=>", "<<=", ">>=", "->*", "()", "[]", "<<", ">>", "<=", ">=", "->", "++", "--", "&&", "||",
    "<", ">",
];

/// One step of a qualified name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step<'a> {
    /// Without ABI tags and template arguments. Every conversion function is `operator`.
    pub name: &'a str,
    /// With their angle brackets, or empty.
    pub arguments: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outline<'a> {
    pub role: Role,
    /// The text after the words of the role.
    pub subject: &'a str,
    /// Outermost first.
    pub scopes: Vec<Step<'a>>,
    /// For a vtable or typeinfo, this is the class.
    pub own: Step<'a>,
    /// The parameters and all after them. It is empty for anything but a function.
    pub signature: &'a str,
    /// Whether a type or a keyword stands before the name.
    pub is_typed: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let (role, subject) = ROLES
            .iter()
            .find_map(|&(words, role)| Some((role, text.strip_prefix(words)?)))
            .unwrap_or((Role::Entity, text));
        let (mut steps, mut signature, mut is_typed) = (Vec::new(), "", false);
        let (mut rest, mut is_nested) = (subject, false);
        while let Some(next) = rest.chars().next() {
            let Some((step, after)) = step(rest) else {
                // The `)` closes a declarator, as in `int (*table)[3]`.
                if next == ')' || rest.starts_with(" (.") || rest.starts_with(" [clone") {
                    break;
                }
                (rest, is_nested) = (&rest[next.len_utf8()..], false);
                continue;
            };
            if !is_nested && !steps.is_empty() {
                steps.clear();
                is_typed = true;
            }
            steps.push(step);
            rest = after;
            if rest.starts_with('(') {
                let Some(local) = local_name(rest) else {
                    signature = rest;
                    break;
                };
                rest = local;
            }
            if rest.starts_with(['[', '{']) {
                break;
            }
            is_nested = rest.starts_with("::");
            rest = rest.strip_prefix("::").unwrap_or(rest);
        }
        let own = steps.pop().unwrap_or_default();
        Self { role, subject, scopes: steps, own, signature, is_typed }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step<'a>> {
        self.scopes.iter().chain([&self.own])
    }

    pub fn is_function(&self) -> bool {
        !self.signature.is_empty()
    }

    /// Whether `own` is a class, and the symbol something that is generated for it.
    pub fn is_table(&self) -> bool {
        matches!(self.role, Role::Vtable | Role::Vtt | Role::Typeinfo | Role::TypeinfoName)
    }

    /// Whether this is a name alone, as C has them, and as Itanium has global variables.
    pub fn is_bare(&self) -> bool {
        self.role == Role::Entity && self.own.name.len() == self.subject.len()
    }

    /// Whether this is a template's specialization, or a member of one.
    pub fn is_specialization(&self) -> bool {
        self.steps().any(|step| !step.arguments.is_empty())
    }

    pub fn is_constructor(&self) -> bool {
        self.is_function() && self.scopes.last().is_some_and(|class| class.name == self.own.name)
    }

    pub fn is_destructor(&self) -> bool {
        self.own.name.starts_with('~')
    }

    /// Whether the text shows that its scope is a class. Itanium's seldom does.
    pub fn is_surely_member(&self) -> bool {
        let has_access =
            ["public:", "protected:", "private:"].iter().any(|word| self.subject.starts_with(word));
        let is_in_specialization = self.scopes.last().is_some_and(|own| !own.arguments.is_empty());
        let has_this_qualifier = self.signature.ends_with("const") || self.signature.ends_with('&');
        has_access
            || is_in_specialization
            || has_this_qualifier
            || self.role == Role::Thunk
            || self.is_constructor()
            || self.is_destructor()
    }

    /// Whether this is the text of an MSVC symbol. Only that shows a convention or a variable's type.
    pub fn is_msvc(&self) -> bool {
        if self.is_function() {
            let head = &self.subject[..self.subject.len() - self.signature.len()];
            head.contains("__cdecl ") || head.contains("call ") && head.contains("__")
        } else {
            self.is_typed && self.role == Role::Entity
        }
    }
}

/// What follows a function's parameters, if it is the scope of a name: `(int) const::count`.
fn local_name(parameters: &str) -> Option<&str> {
    fn scope(after: &str) -> Option<&str> {
        let rest = after.trim_start_matches([' ', '&']).trim_start_matches("const");
        let rest = rest.trim_start().trim_start_matches("volatile").trim_start_matches([' ', '&']);
        Some(rest).filter(|rest| rest.starts_with("::"))
    }
    // Few have one, and this is quicker than matching the brackets.
    parameters.split(')').skip(1).find_map(scope)?;
    scope(after_group(parameters))
}

fn after_word(text: &str) -> &str {
    &text[text.bytes().position(|byte| !is_in_word(byte.into())).unwrap_or(text.len())..]
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.' | '@' | '~') || !c.is_ascii()
}

/// The step that `text` starts with, and what follows it.
fn step(text: &str) -> Option<(Step<'_>, &str)> {
    let mut rest = match text.as_bytes()[0] {
        b'`' | b'{' | b'<' => after_group(text),
        b'\'' => text[1..].split_once('\'')?.1,
        b'(' => text.strip_prefix("(anonymous namespace)")?,
        _ => Some(after_word(text)).filter(|rest| rest.len() < text.len())?,
    };
    let mut name = &text[..text.len() - rest.len()];
    match name {
        "operator" => match after_operator(rest) {
            Some(after) => {
                name = &text[..text.len() - after.len()];
                rest = after.strip_prefix(' ').filter(|own| own.starts_with('<')).unwrap_or(after);
            }
            None => return Some((Step { name, arguments: "" }, after_conversion(rest))),
        },
        "decltype" | "__declspec" => rest = after_group(rest.trim_start()),
        _ => {}
    }
    let mut arguments = "";
    // MSVC's thunks have their adjustment here: ``f`adjustor{8}'``.
    while rest.starts_with(['<', '`']) || rest.starts_with("[abi:") {
        let after = after_group(rest);
        if rest.starts_with('<') {
            arguments = &rest[..rest.len() - after.len()];
        }
        rest = after;
    }
    Some((Step { name, arguments }, rest))
}

/// What follows the sign or the word of an operator. `None` for a conversion function.
fn after_operator(text: &str) -> Option<&str> {
    let words = [" new[]", " delete[]", " new", " delete", " co_await"];
    if let Some(rest) = words.iter().find_map(|word| text.strip_prefix(word)) {
        return Some(rest).filter(|rest| !rest.starts_with(is_in_word));
    }
    if let Some(suffix) = text.trim_start().strip_prefix("\"\"") {
        return Some(after_word(suffix.trim_start()));
    }
    // No word can follow `<<`, so `operator<<int>` is `<` and then arguments.
    if text.strip_prefix("<<").is_some_and(|rest| rest.starts_with(is_in_word)) {
        return Some(&text[1..]);
    }
    OPERATORS.iter().find_map(|sign| text.strip_prefix(sign)).or_else(|| {
        let rest = text.strip_prefix(|c| "+-*/%^&|!=,~".contains(c))?;
        Some(rest.strip_prefix('=').unwrap_or(rest))
    })
}

/// The parameters of a conversion function are the last `()` or `(void)` of the text.
fn after_conversion(text: &str) -> &str {
    let parameters = text.rfind("()").max(text.rfind("(void)"));
    &text[parameters.unwrap_or(text.len())..]
}

/// What follows the brackets that `text` starts with, or nothing if they are not closed.
fn after_group(text: &str) -> &str {
    let (open, close) = match text.bytes().next() {
        Some(b'<') => (b'<', b'>'),
        Some(b'(') => (b'(', b')'),
        Some(b'[') => (b'[', b']'),
        Some(b'{') => (b'{', b'}'),
        Some(b'`') => (b'`', b'\''),
        _ => return text,
    };
    // Within parentheses, `<` and `>` may be operators: `Flag<(1 > 2)>`.
    let (mut depth, mut parentheses) = (0, 0);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' if open == b'<' => parentheses += 1,
            b')' if open == b'<' => parentheses -= 1,
            _ if parentheses > 0 => {}
            _ if byte == open => depth += 1,
            _ if byte == close && depth == 1 => return &text[at + 1..],
            _ if byte == close => depth -= 1,
            _ => {}
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_is_found_in_every_shape_of_text() {
        for (text, name, signature) in [
            ("deflate", "deflate", ""),
            ("a::B<int, c::D>::f[abi:cxx11](int) const", "a B f", "(int) const"),
            ("std::pair<int, long> a::f<(1 > 2)>(int)", "a f", "(int)"),
            ("void (*a::f<int>(int))(char)", "a f", "(int))(char)"),
            ("decltype ({parm#1}+(1)) f<int>(int)", "f", "(int)"),
            ("A& a::operator<< <int>(A&, int)", "a operator<<", "(A&, int)"),
            ("A& a::operator<<<int>(A&, int)", "a operator<<", "(A&, int)"),
            ("A::operator()(int)", "A operator()", "(int)"),
            ("A::operator b::C<int>() const", "A operator", "() const"),
            ("operator new[](unsigned long)", "operator new[]", "(unsigned long)"),
            ("(anonymous namespace)::f()", "(anonymous namespace) f", "()"),
            ("A::f(int) const::count", "A f count", ""),
            ("f()::{lambda(int)#1}::operator()(int)", "f {lambda(int)#1} operator()", "(int)"),
            ("a::count (.0)", "a count", ""),
            ("vtable for a::B", "a B", ""),
            ("non-virtual thunk to A::~A()", "A ~A", "()"),
            ("public: static class B * __cdecl A::f(void)", "A f", "(void)"),
            ("int (__cdecl *a::hook)(int)", "a hook", ""),
            ("const A::`vftable'{for `B'}", "A `vftable'", ""),
        ] {
            let outline = Outline::of(text);
            let steps: Vec<_> = outline.steps().map(|step| step.name).collect();
            assert_eq!((&*steps.join(" "), outline.signature), (name, signature), "{text}");
        }
    }
}
