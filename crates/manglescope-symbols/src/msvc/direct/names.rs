use super::{Name, Reader, TEXT_BYTES};
use crate::model::{GeneratedName, Qualifiers, Text};
use crate::msvc::codes::{GENERATED_NAMES, OPERATORS, PACK_MARKERS, SLOTS};

impl Reader<'_> {
    // <name> ::= <component>+ @
    pub fn type_name(&mut self) -> Option<()> {
        let (own, first) = (self.component()?, self.tables.parts.len());
        self.scopes()?;
        self.write_scopes(first)?;
        self.write(own)
    }

    /// Leaves the scopes waiting, and gives the innermost part with what goes before it.
    pub fn function_name(&mut self) -> Option<(&'static str, Text)> {
        let (prefix, own) = match *self.rest() {
            [b'?', digit @ (b'0' | b'1'), ..] => {
                self.at += 2;
                self.scopes()?;
                return Some((if digit == b'1' { "~" } else { "" }, *self.tables.parts.first()?));
            }
            [b'?', b'$', ..] => ("", self.template_id()?),
            [b'?', ..] => self.special_name()?,
            _ => ("", self.component()?),
        };
        self.scopes().map(|()| (prefix, own))
    }

    #[inline]
    fn scopes(&mut self) -> Option<()> {
        while !self.skip(b'@') {
            let scope = self.component()?;
            self.tables.parts.push(scope);
        }
        Some(())
    }

    /// Writes the scopes that wait from `first` on. The symbol has the innermost first.
    #[inline]
    pub fn write_scopes(&mut self, first: usize) -> Option<()> {
        while self.tables.parts.len() > first {
            let scope = self.tables.parts.pop()?;
            self.write(scope)?;
            self.out.push("::");
        }
        Some(())
    }

    #[inline(always)]
    fn write(&mut self, text: Text) -> Option<()> {
        self.out.push_text(self.arena, text);
        (self.here() < TEXT_BYTES).then_some(())
    }

    // <component> ::= <digit> | <identifier> | <template-id>
    #[inline]
    fn component(&mut self) -> Option<Text> {
        let start = self.at;
        let text = match *self.rest() {
            [digit @ b'0'..=b'9', ..] => {
                self.at += 1;
                let entry = self.first_name + usize::from(digit - b'0');
                return Some(self.tables.names.get(entry)?.text);
            }
            [b'?', b'$', ..] => self.template_id()?,
            _ => self.identifier()?,
        };
        self.enter_name(start, text);
        Some(text)
    }

    /// A name that is spelled out a second time takes no second slot.
    #[inline]
    fn enter_name(&mut self, start: usize, text: Text) {
        let (known, spelling) =
            (&self.tables.names[self.first_name..], &self.input[start..self.at]);
        let is_same = |name: &Name| {
            (name.spelling.end - name.spelling.start) as usize == spelling.len()
                && self.input[name.spelling.start as usize..].starts_with(spelling)
        };
        if known.len() < SLOTS && !known.iter().any(is_same) {
            self.tables.names.push(Name { spelling: start as u32..self.at as u32, text });
        }
    }

    // <identifier> ::= <character>+ @
    /// Those that compilers make up, and that change how the rest is read, all have a `$`.
    #[inline]
    fn identifier(&mut self) -> Option<Text> {
        let (start, rest) = (self.at, self.rest());
        let length = memchr::memchr2(b'@', b'$', rest)?;
        (rest[length] == b'@' && !matches!(rest[0], b'@' | b'?' | b'0'..=b'9')).then_some(())?;
        self.at += length + 1;
        Some(Text::of_input(start..start + length))
    }

    // <special-name> ::= ? <code>
    #[inline(never)]
    fn special_name(&mut self) -> Option<(&'static str, Text)> {
        let code = self.rest().get(1..)?;
        let begins = |known: &str| {
            code.first() == known.as_bytes().first() && code.starts_with(known.as_bytes())
        };
        let (known, prefix, words) = match OPERATORS.iter().find(|row| begins(row.0)) {
            Some(&(known, operator)) => (known, operator.keyword(), operator.spelling()),
            None => match *GENERATED_NAMES.iter().find(|row| begins(row.0))? {
                (_, GeneratedName::Guard | GeneratedName::ThreadGuard, _) => return None,
                (known, _, words) => (known, "", words),
            },
        };
        self.at += 1 + known.len();
        Some((prefix, self.arena.add_text(words)))
    }

    // <template-id> ::= ?$ (<identifier> | <special-name>) <template-argument>* @
    /// Its text is made at the end of the output, and then put aside until its scopes are written.
    #[inline(never)]
    fn template_id(&mut self) -> Option<Text> {
        self.at += 2;
        let (start, outer) = (self.here(), (self.first_name, self.first_parameter));
        (self.first_name, self.first_parameter) =
            (self.tables.names.len(), self.tables.parameters.len());
        let name = if self.peek() == b'?' {
            let (prefix, name) = self.special_name()?;
            self.out.push(prefix);
            name
        } else {
            let (spelled, name) = (self.at, self.identifier()?);
            self.enter_name(spelled, name);
            name
        };
        self.write(name)?;
        self.out.push("<");
        self.template_arguments()?;
        self.out.push(">");
        self.tables.names.truncate(self.first_name);
        self.tables.parameters.truncate(self.first_parameter);
        (self.first_name, self.first_parameter) = outer;
        let text = self.arena.add_text(&self.out.text[start..]);
        self.out.text.truncate(start);
        Some(text)
    }

    // <template-argument> ::= [$$C <qualifiers>] <type>  |  $0 <number>  |  <pack-marker>
    #[inline]
    fn template_arguments(&mut self) -> Option<()> {
        let start = self.here();
        while !self.skip(b'@') {
            let rest = self.rest();
            if matches!(rest, [b'$', b'S', ..] | [b'$', b'$', b'V' | b'$' | b'Z', ..]) {
                let marker = PACK_MARKERS.iter().find(|row| rest.starts_with(row.0.as_bytes()))?;
                self.at += marker.0.len();
                continue;
            }
            if self.here() > start {
                self.out.push(", ");
            }
            match rest {
                [b'$', b'0', ..] => self.integer()?,
                [b'$', b'$', b'C', ..] => {
                    self.at += 3;
                    let qualifiers = self.qualifiers()?;
                    self.operand(qualifiers)?;
                }
                _ => _ = self.ty(Qualifiers::empty())?,
            }
        }
        Some(())
    }

    // <integer> ::= $0 [?] (<digit> | <letter A to P>+ @)
    #[inline(never)]
    fn integer(&mut self) -> Option<()> {
        self.at += 2;
        if self.skip(b'?') {
            self.out.push("-");
        }
        let mut value = match self.take() {
            digit @ b'0'..=b'9' => {
                self.out.push_number(u64::from(digit - b'0') + 1);
                return Some(());
            }
            letter @ b'A'..=b'P' => u64::from(letter - b'A'),
            _ => return None,
        };
        while let letter @ b'A'..=b'P' = self.peek() {
            value = value.checked_mul(16)? + u64::from(letter - b'A');
            // Zeros could pad it past the length that the decoder takes.
            (value > 0).then_some(())?;
            self.at += 1;
        }
        self.out.push_number(value);
        self.skip(b'@').then_some(())
    }
}
