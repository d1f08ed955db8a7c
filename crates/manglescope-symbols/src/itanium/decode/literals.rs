use super::*;

impl<S: Sink> Decoder<'_, S> {
    // <expr-primary> ::= L <type> [<number> | <float>] E | L _Z <encoding> E
    pub fn literal(&mut self) -> Option<NodeId> {
        let bare = self.sees("LZ") && self.follows(Dialect::BARE_ENTITY_LITERAL);
        if bare || self.sees("L_Z") {
            self.begin(
                &ENTITY_LITERAL,
                if bare { 2 } else { 3 },
                "starts the symbol of a function or a variable",
            );
            let entity = self.encoding()?;
            self.required_part("E", "ends the inner symbol")?;
            let id = self.finish(Node::EntityLiteral(entity), "names `{}`")?;
            return self.spelled_if(bare, id, ItaniumSpelling::WithoutUnderscore);
        }
        self.begin(&LITERAL, 1, "starts a literal: its type follows, then its value");
        let ty = self.ty()?;
        let (start, sign) = (self.at, self.peek());
        let node = if sign == b'E' {
            Node::TypeLiteral(ty)
        } else if self.is_floating(ty) {
            let bits = self.skip_while(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f' | b'_'));
            if self.at == start {
                return self.expected("hexadecimal digits");
            }
            self.sink.wrap(&NUMBER, start..self.at, None, || {
                "the value's bytes in hexadecimal, high byte first".into()
            });
            Node::Float { ty, bits }
        } else {
            self.integer(Some(ty), "the value")?
        };
        self.required_part("E", "ends the literal")?;
        let id = self.finish(node, "the value `{}`")?;
        self.spelled_if(sign == b'-', id, ItaniumSpelling::MinusSign)
    }

    fn is_floating(&self, ty: NodeId) -> bool {
        match self.arena[ty] {
            Node::Builtin(builtin) => builtin.is_floating(),
            Node::Complex(_) => true,
            Node::VendorType { name, .. } => matches!(&self.arena[name], "__bf16" | "__ieee128"),
            _ => false,
        }
    }

    // <number> ::= [n] <digits>
    fn integer(&mut self, ty: Option<NodeId>, what: &str) -> Option<Node> {
        let start = self.at;
        // Numba writes Python's minus sign.
        let negative = self.skip("n") || ty.is_some() && self.skip("-");
        if !self.peek().is_ascii_digit() {
            return self.expected("a number");
        }
        let digits = self.skip_while(|byte| byte.is_ascii_digit());
        self.sink.wrap(&NUMBER, start..self.at, None, || {
            format!("{what}: {}{}", if negative { "-" } else { "" }, &self.arena[digits])
        });
        Some(Node::Integer { ty, negative, digits })
    }

    /// A number of bytes, which is `what` to its reader.
    pub fn offset(&mut self, what: &str) -> Option<NodeId> {
        let node = self.integer(None, what)?;
        Some(self.add(node))
    }

    pub fn optional_offset(&mut self) -> Option<Option<NodeId>> {
        self.optional(matches!(self.peek(), b'n' | b'0'..=b'9'), |this| {
            this.offset("the offset in bytes")
        })
    }
}
