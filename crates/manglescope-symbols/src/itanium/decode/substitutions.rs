use super::*;
use crate::itanium::codes;

impl<S: Sink> Decoder<'_, S> {
    /// Gives the rule just read the next entry of the table.
    #[inline]
    pub fn enter(&mut self, id: NodeId, reason: &'static str) -> NodeId {
        let entry = self.arena.slots.len();
        self.sink.entered(self.table, || codes::substitution_code(entry), id, reason);
        self.arena.slots.push((id, false));
        id
    }

    /// Enters a name that its template arguments follow.
    #[inline]
    pub fn enter_template(&mut self, id: NodeId) {
        self.enter(id, "a template's name counts apart from its arguments");
        if let Some((_, is_template)) = self.arena.slots.last_mut() {
            *is_template = true;
        }
    }

    // <seq-id> ::= [0-9A-Z]+
    /// Nothing is 0, and `0` is 1.
    #[inline]
    pub fn sequence_id(&mut self) -> Option<usize> {
        let (start, mut value) = (self.at, 0);
        if self.skip("0") {
            return Some(1);
        }
        loop {
            let digit = match self.peek() {
                byte @ b'0'..=b'9' => byte - b'0',
                byte @ b'A'..=b'Z' => byte - b'A' + 10,
                _ => return Some(value + usize::from(self.at > start)),
            };
            self.at += 1;
            if value > 1 << 24 {
                return self.refuse(start, "the number is too large".into());
            }
            value = value * 36 + usize::from(digit);
        }
    }

    // <substitution> ::= S [<seq-id>] _ | St | Sa | Sb | Ss | Si | So | Sd
    /// Also says whether the entry is known to be a template.
    #[inline]
    pub fn substitution(&mut self) -> Option<(NodeId, bool)> {
        if self.ahead(1).is_ascii_lowercase() {
            return self.abbreviation();
        }
        let start = self.at;
        self.at += 1;
        let entry = self.sequence_id()?;
        if !self.skip("_") {
            return self.expected("`_`, which ends a substitution");
        }
        let Some(&slot) = self.arena.slots.get(entry) else {
            let message = format!(
                "`{}` is the {} entry, but the table has only {} so far",
                &self.input[start..self.at],
                nth(entry),
                self.arena.slots.len()
            );
            return self.refuse(start, message);
        };
        self.sink.wrap(&SUBSTITUTION, start..self.at, Some(slot.0), || {
            format!("{} entry: `{{}}`", nth(entry))
        });
        self.sink.used(self.table, entry);
        Some(slot)
    }

    fn abbreviation(&mut self) -> Option<(NodeId, bool)> {
        let start = self.at;
        let node = match codes::abbreviation(self.rest()) {
            Some(abbreviation) => Node::Abbreviation(abbreviation),
            None if self.sees("St") => Node::Std,
            None => {
                self.at += 1;
                return self
                    .expected("an entry's number, or one of `t`, `a`, `b`, `s`, `i`, `o` and `d`");
            }
        };
        self.at += 2;
        let mut id = self.wrap(&ABBREVIATION, start, node, || "short for `{}`".into());
        if node != Node::Std && self.peek() == b'B' {
            id = self.abi_tags(id, start)?;
            self.enter(id, "an abbreviation with a tag is a new name");
        } else {
            self.sink.not_entered("it is already as short as a substitution");
        }
        Some((id, matches!(node, Node::Abbreviation(own) if own.is_template())))
    }
}
