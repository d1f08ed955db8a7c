use super::bindings::Arguments;
use super::*;
use crate::model::Generated;

impl Reader<'_> {
    // <mangled-name> ::= _Z (<encoding> | <special-name>) [. <suffix>]
    #[inline]
    pub fn mangled_name(&mut self) -> Option<()> {
        if matches!(self.peek(), b'T' | b'G') {
            self.special_name()?;
        } else {
            self.encoding(&mut Name::default())?;
        }
        if self.at == self.length { Some(()) } else { self.suffix() }
    }

    fn suffix(&mut self) -> Option<()> {
        let suffix = self.input.get(self.at..self.length)?;
        let is_word = |word: &[u8]| {
            !word.is_empty()
                && word.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        require(suffix.strip_prefix(b".")?.split(|&byte| byte == b'.').all(is_word))?;
        self.bracketed([" (", ")"], |this| this.text.push(suffix))
    }

    // <special-name> ::= (TV | TT | TI | TS) <type> | GV <name> | GTt <encoding> | <thunk> | <construction-vtable>
    fn special_name(&mut self) -> Option<()> {
        use Generated::*;
        match self.rest() {
            [b'T', b'h' | b'v', ..] => return self.thunk(),
            [b'T', b'C', ..] => return self.construction_vtable(),
            _ => {}
        }
        let kind = codes::generated(self.rest())?;
        self.at += codes::generated_code(kind).len();
        self.push(print::generated_words(kind))?;
        match kind {
            Vtable | Vtt | Typeinfo | TypeinfoName => self.ty().map(drop),
            Guard if matches!(self.peek(), b'N' | b'Z') => self.name(&mut Name::default()),
            TransactionClone => self.encoding(&mut Name::default()),
            _ => None,
        }
    }

    // <offset> ::= [n] <number> _
    fn skip_offset(&mut self) -> Option<()> {
        self.skip("n");
        require(!self.digits().is_empty() && self.skip("_"))
    }

    // <thunk> ::= (Th | Tv <offset>) <offset> <encoding>
    fn thunk(&mut self) -> Option<()> {
        let is_virtual = self.rest().starts_with(b"Tv");
        self.at += 2;
        for _ in 0..=u8::from(is_virtual) {
            self.skip_offset()?;
        }
        self.push(print::thunk_words(is_virtual))?;
        self.encoding(&mut Name::default())
    }

    // <construction-vtable> ::= TC <type> <offset> <type>
    fn construction_vtable(&mut self) -> Option<()> {
        self.at += 2;
        let [before_base, before_derived] = print::CONSTRUCTION_VTABLE_WORDS;
        let derived = self.mark();
        self.push(before_derived)?;
        self.ty()?;
        self.skip_offset()?;
        let base = self.text.len();
        self.push(before_base)?;
        self.ty()?;
        self.move_back(derived, base..self.text.len(), derived.text)
    }

    // <encoding> ::= <name> [[<type>] <bare-function-type> [Q <expression>]]
    /// Leaves the entity's template arguments in [`Self::arguments`].
    fn encoding(&mut self, name: &mut Name) -> Option<()> {
        let (start, first_argument) = (self.mark(), self.arguments.len() as u16);
        name.first_argument = Some(first_argument);
        self.name(name)?;
        if self.at_list_end() {
            return require(name.qualifiers.is_empty());
        }
        self.evidence.has_odd_type |= name.may_call_closure && !name.is_template;
        let arguments = Arguments { start: first_argument, end: self.arguments.len() as u16 };
        let meaning = match name {
            Name { has_arguments: true, .. } => Meaning::Arguments(arguments),
            Name { is_substituted: true, .. } => Meaning::Unknown,
            _ => self.binding.meaning,
        };
        self.binding(meaning, |this| {
            if name.is_template && !name.lacks_result {
                this.result_before_name(start)?;
            }
            this.parameters()
        })?;
        if !name.qualifiers.is_empty() {
            self.push(name.qualifiers)?;
        }
        if self.skip("Q") { self.requires_clause(name, arguments) } else { Some(()) }
    }

    /// Reads the result of the function whose name began at `start`.
    #[inline(never)]
    fn result_before_name(&mut self, start: Mark) -> Option<()> {
        let name = start.text..self.text.len();
        self.result()?;
        if start.at > self.first {
            return self.move_back(start, name.end..self.text.len(), name.start);
        }
        // The outermost name is quicker to copy than to move, since its entries can stay.
        self.text.drop_start(name.end);
        self.text.repeat(name)
    }

    #[inline(never)]
    fn requires_clause(&mut self, name: &Name, arguments: Arguments) -> Option<()> {
        let meaning = match name {
            Name { levels: 2.., .. } => Meaning::Itself,
            Name { is_substituted: false, has_arguments: true, .. } => Meaning::ItselfOr(arguments),
            _ => Meaning::ItselfOr(Arguments::default()),
        };
        self.push(" requires ")?;
        self.binding(meaning, |this| this.constraint(Self::expression))
    }

    // <inner-encoding> ::= <encoding> E
    /// Only the function around a local entity `keeps_arguments`, since that entity sees them.
    #[inline(never)]
    pub fn inner_encoding(&mut self, keeps_arguments: bool) -> Option<Name> {
        let (arguments, elements) = (self.arguments.len(), self.elements.len());
        let in_constraint = std::mem::take(&mut self.in_constraint);
        let mut name = Name::default();
        self.binding(self.binding.meaning, |this| this.encoding(&mut name))?;
        self.in_constraint = in_constraint;
        if !keeps_arguments {
            self.arguments.truncate(arguments);
            self.elements.truncate(elements);
        }
        self.expect("E").map(|()| name)
    }
}
