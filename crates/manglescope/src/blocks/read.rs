//! From C++ text to blocks. A function gives `None` for what blocks cannot hold.

use manglescope_frontend::{Class, is_type_keyword};

use super::tokens::Tokens;
use super::{
    ADDRESS_SPACE, Block, Kind, NESTING, OPENCL_ACCESS, OPENCL_SPACES, is_among, is_among_opencl,
    is_convention,
};

pub(super) struct Reader<'s> {
    pub tokens: Tokens<'s>,
    is_opencl: bool,
    depth: usize,
}

/// What may stand in the middle of a declarator.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Abstract,
    Parameter,
    Declaration,
}

impl<'s> Reader<'s> {
    pub fn new(source: &'s str, is_opencl: bool) -> Self {
        Self { tokens: Tokens::new(source), is_opencl, depth: 0 }
    }

    /// A text that is one type and nothing else.
    pub fn whole_type(source: &str, is_opencl: bool) -> Option<Block> {
        let mut reader = Reader::new(source, is_opencl);
        reader.type_id().filter(|_| reader.tokens.at_end())
    }

    fn block(&self, kind: Kind, text: &str, children: Vec<Block>, start: usize) -> Block {
        Block { anchor: self.tokens.since(start), ..Block::new(kind, text, children) }
    }

    /// A block whose text is its tokens.
    fn spelled(&self, kind: Kind, start: usize) -> Block {
        self.block(kind, self.tokens.text_since(start), Vec::new(), start)
    }

    /// type-id: specifiers abstract-declarator
    pub fn type_id(&mut self) -> Option<Block> {
        let base = self.specifiers()?;
        self.declarator(base, Naming::Abstract, &mut Block::default())
    }

    /// declaration: word* specifiers? declarator, where the declarator is a function's
    pub fn declaration(&mut self) -> Option<Block> {
        let (start, mut words) = (self.tokens.at, Vec::new());
        loop {
            let here = self.tokens.at;
            if let Some(children) = self.named_function() {
                return Some(Block { words, ..self.block(Kind::Declaration, "", children, start) });
            }
            self.tokens.at = here;
            self.leading_word()?;
            words.push(self.tokens.text_since(here).to_owned());
        }
    }

    /// Passes `static`, `extern "C"`, `public:`, an attribute or a macro.
    fn leading_word(&mut self) -> Option<()> {
        let (word, next) = (self.tokens.peek(), self.tokens.token(self.tokens.at + 1));
        let known = "static inline virtual explicit constexpr consteval friend extern template kernel public protected private";
        let is_macro =
            word.is_identifier() && !word.text.contains(|letter: char| letter.is_ascii_lowercase());
        let is_reserved =
            word.text.starts_with("__") && !is_type_keyword(word.text) && !is_convention(word.text);
        if !(is_among(word.text, known) || is_macro || is_reserved || word.text == "[") {
            return None;
        }
        self.tokens.skip_group();
        if word.text != "[" && (next.class == Class::String || next.text == ":" || next.text == "(")
        {
            self.tokens.skip_group();
        }
        Some(())
    }

    fn named_function(&mut self) -> Option<Vec<Block>> {
        let start = self.tokens.at;
        let has_no_result = is_convention(self.tokens.ahead(0))
            || self.segments().is_some() && self.tokens.is("(") && !self.at_grouping();
        self.tokens.at = start;
        let base = if has_no_result { Block::default() } else { self.specifiers()? };
        let mut name = Block::default();
        let function = self.declarator(base, Naming::Declaration, &mut name)?;
        (function.kind == Kind::Function && name.kind == Kind::Nested).then(|| vec![name, function])
    }

    /// head: `template` `<` (parameter (`=` argument)?) , … `>`
    pub fn head(&mut self) -> Option<Block> {
        let mut parameters = Vec::new();
        let start = self.tokens.at;
        if self.tokens.is("template") && self.tokens.ahead(1) == "<" && self.tokens.ahead(2) != ">"
        {
            self.tokens.at += 2;
            loop {
                parameters.push(self.template_parameter());
                if !self.tokens.eat(",") {
                    break;
                }
            }
            self.tokens.expect(">")?;
        }
        let mut head = self.block(Kind::Head, "", parameters, start);
        // The space after a head goes when the head goes.
        let end = self.tokens.peek().start;
        head.kept.after = self.tokens.source[self.tokens.reached()..end].to_owned();
        if head.children.is_empty() {
            head.kept.after = " ".into();
        }
        head.anchor = self.tokens.token(start).start..end;
        Some(head)
    }

    pub fn template_parameter(&mut self) -> Block {
        let start = self.tokens.at;
        if self.tokens.is("template") {
            self.tokens.at += 2;
            while !self.tokens.at_end() && !self.tokens.eat(">") {
                self.tokens.at += 1;
            }
        }
        self.tokens.skip_item(">");
        let end = self.tokens.at;
        self.tokens.at = (start..end).find(|&at| self.tokens.token(at).text == "=").unwrap_or(end);
        let mut parameter = self.spelled(Kind::TemplateParameter, start);
        if self.tokens.eat("=") {
            parameter.children.push(self.argument(">"));
        }
        parameter
    }

    /// A qualifier or a type attribute, still without the type that it is over.
    fn qualifier(&mut self) -> Option<Block> {
        let (start, word) = (self.tokens.at, self.tokens.ahead(0));
        let opencl = is_among_opencl(word, OPENCL_SPACES)
            || is_among_opencl(word, OPENCL_ACCESS)
            || word == "pipe";
        if is_among(
            word,
            "const volatile restrict __restrict __restrict__ __unaligned __ptr32 __ptr64 _Complex",
        ) || self.is_opencl && opencl
        {
            self.tokens.at += 1;
            return Some(self.spelled(Kind::Qualifier, start));
        }
        let name = self.tokens.ahead(3);
        if word != "__attribute__"
            || !(name == ADDRESS_SPACE || is_among(name, "vector_size ext_vector_type"))
        {
            return None;
        }
        self.tokens.at += 5;
        self.tokens.skip_item(")");
        let value = self.spelled(Kind::Value, start + 5);
        if (0..3).any(|index| self.tokens.ahead(index) != ")") {
            self.tokens.at = start;
            return None;
        }
        self.tokens.at += 3;
        Some(self.block(Kind::Attribute, name, vec![value], start))
    }

    /// specifiers: qualifiers around fundamental words or a name. The first qualifier is outermost.
    fn specifiers(&mut self) -> Option<Block> {
        let (mut layers, mut base, mut is_fundamental) = (Vec::new(), None::<Block>, false);
        let mut vectors = 0;
        loop {
            let (start, word) = (self.tokens.at, self.tokens.ahead(0));
            if let Some(layer) = self.qualifier() {
                let is_vector = !layer.is_qualifier();
                layers.insert(if is_vector { 0 } else { vectors }, layer);
                vectors += usize::from(is_vector);
            } else if is_type_keyword(word) && (base.is_none() || is_fundamental) {
                self.tokens.at += 1;
                if word == "_BitInt" {
                    self.tokens.skip_group();
                }
                let mut name = self.spelled(Kind::Name, start);
                if let Some(earlier) = base {
                    name.text = format!("{} {}", earlier.text, name.text);
                    name.anchor.start = earlier.anchor.start;
                }
                (base, is_fundamental) = (Some(name), true);
            } else if base.is_none() {
                base = Some(self.nested(Self::named_type)?);
            } else {
                return wrap(base?, layers);
            }
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<Block>) -> Option<Block> {
        self.depth += 1;
        let block = if self.depth > NESTING { None } else { read(self) };
        self.depth -= 1;
        block
    }

    fn named_type(&mut self) -> Option<Block> {
        let (start, word) = (self.tokens.at, self.tokens.ahead(0));
        if word == "decltype" {
            self.tokens.at += 1;
            self.tokens.skip_group();
            return Some(self.spelled(Kind::Name, start));
        }
        if self.tokens.eat("_Atomic") {
            self.tokens.expect("(")?;
            let value = self.type_id()?;
            self.tokens.expect(")")?;
            return Some(self.block(Kind::Call, word, vec![value], start));
        }
        let has_key = is_among(word, "struct class union enum typename");
        self.tokens.at += usize::from(has_key);
        // Only a part with arguments needs a block of its own.
        let mut parts = Vec::<Block>::new();
        for mut part in self.segments()? {
            if part.text.starts_with('~') || part.operator_sign().is_some() {
                return None;
            }
            if let Some(scope) = parts.pop_if(|scope| scope.children.is_empty()) {
                part.text = format!("{}::{}", scope.text, part.text);
                part.anchor.start = scope.anchor.start;
            }
            parts.push(part);
        }
        if has_key {
            parts[0].text = format!("{word} {}", parts[0].text);
            parts[0].anchor.start = self.tokens.token(start).start;
        }
        if parts.len() == 1 {
            parts.pop()
        } else {
            Some(self.block(Kind::Nested, "::", parts, start))
        }
    }

    /// name: `::`? (segment `::`)* segment. A leading `::` gives a segment with no text.
    fn segments(&mut self) -> Option<Vec<Block>> {
        let mut segments = Vec::new();
        if self.tokens.eat("::") {
            segments.push(self.block(Kind::Name, "", Vec::new(), self.tokens.at - 1));
        }
        loop {
            segments.push(self.segment()?);
            if self.tokens.ahead(1) == "*" || !self.tokens.eat("::") {
                return Some(segments);
            }
        }
    }

    /// segment: (`~`? identifier | `operator` …) abi-tag* (`<` argument , … `>`)?
    fn segment(&mut self) -> Option<Block> {
        let start = self.tokens.at;
        if self.tokens.eat("operator") {
            let first = self.tokens.peek();
            if first.class == Class::Word && !is_among(first.text, "new delete co_await") {
                let (base, mut layers) = (self.specifiers()?, Vec::new());
                self.pointers(&mut layers)?;
                let ty = wrap(base, layers)?;
                return Some(self.block(Kind::Conversion, "operator", vec![ty], start));
            }
            self.tokens.skip_group();
            let continues = |tokens: &Tokens| match first.class {
                Class::Word => tokens.is("[") && tokens.ahead(1) == "]",
                Class::String => tokens.peek().class == Class::Word,
                _ => first.text == ">" && is_among(tokens.ahead(0), "> ="),
            };
            while continues(&self.tokens) {
                self.tokens.skip_group();
            }
        } else if self.tokens.is("(") && self.tokens.ahead(1) == "anonymous" {
            self.tokens.skip_group();
        } else {
            self.tokens.eat("~");
            self.tokens.next().is_identifier().then_some(())?;
        }
        while self.tokens.is("[") && self.tokens.ahead(1) == "abi" && self.tokens.ahead(2) == ":" {
            self.tokens.skip_group();
        }
        if self.tokens.is("<") && self.tokens.ahead(1) == ">" {
            self.tokens.at += 2;
        }
        let mut name = self.spelled(Kind::Name, start);
        if self.tokens.eat("<") {
            while name.children.is_empty() || self.tokens.eat(",") {
                name.children.push(self.argument(">"));
            }
            self.tokens.expect(">")?;
            name.anchor = self.tokens.since(start);
        }
        Some(name)
    }

    /// A type, or else whatever stands before the next comma.
    pub fn argument(&mut self, closing: &str) -> Block {
        let start = self.tokens.at;
        self.type_id()
            .filter(|_| self.tokens.is(",") || self.tokens.is(closing) || self.tokens.at_end())
            .unwrap_or_else(|| {
                self.tokens.at = start;
                self.tokens.skip_item(closing);
                self.spelled(Kind::Value, start)
            })
    }

    /// Whether `class ::*` starts at a token.
    fn at_member_pointer(&self, start: usize) -> bool {
        let (mut angles, mut after_word) = (0, false);
        for (index, token) in self.tokens.all.iter().enumerate().skip(start) {
            match token.text {
                "::" if angles == 0 && self.tokens.token(index + 1).text == "*" => return true,
                "<" => angles += 1,
                ">" if angles > 0 => angles -= 1,
                "::" => {}
                ";" | "{" | "operator" => return false,
                _ if angles > 0 || token.is_identifier() && !after_word => {}
                _ => return false,
            }
            after_word = token.is_identifier() || token.text == ">";
        }
        false
    }

    /// Whether the cursor is at a `(` that groups a declarator, and does not begin parameters.
    fn at_grouping(&self) -> bool {
        let inner = self.tokens.at + 1 + usize::from(is_convention(self.tokens.ahead(1)));
        self.tokens.is("(")
            && (is_among(self.tokens.token(inner).text, "* & &&") || self.at_member_pointer(inner))
    }

    /// ptr-operator: (`*` | `&` | `&&` | class `::*`) qualifier*. A convention among them is a value.
    fn pointers(&mut self, layers: &mut Vec<Block>) -> Option<()> {
        loop {
            let (start, sign) = (self.tokens.at, self.tokens.ahead(0));
            if is_convention(sign) || is_among(sign, "* & &&") {
                self.tokens.at += 1;
                layers.push(
                    self.spelled(
                        if is_convention(sign) { Kind::Value } else { Kind::Pointer },
                        start,
                    ),
                );
            } else if self.at_member_pointer(start) {
                let class = self.nested(Self::named_type)?;
                self.tokens.at += 2;
                layers.push(self.block(Kind::MemberPointer, "", vec![class], self.tokens.at - 1));
            } else {
                return Some(());
            }
            let first = layers.len();
            while let Some(qualifier) = self.qualifier() {
                layers.insert(first, qualifier);
            }
        }
    }

    fn declarator(&mut self, base: Block, naming: Naming, name: &mut Block) -> Option<Block> {
        let mut layers = Vec::new();
        self.layers(&mut layers, naming, name)?;
        wrap(base, layers)
    }

    /// declarator: ptr-operator* (name | `(` declarator `)`)? (parameters | `[` bound? `]`)*
    ///
    /// Adds its layers from the innermost out.
    fn layers(&mut self, layers: &mut Vec<Block>, naming: Naming, name: &mut Block) -> Option<()> {
        self.pointers(layers)?;
        let (start, first_suffix) = (self.tokens.at, layers.len());
        if first_suffix > NESTING {
            return None;
        }
        if self.at_grouping() {
            self.tokens.at += 1;
            self.layers(layers, naming, name)?;
            self.tokens.expect(")")?;
        } else if naming == Naming::Declaration {
            let segments = self.segments()?;
            *name = self.block(Kind::Nested, "::", segments, start);
        } else if naming == Naming::Parameter {
            // The dots of a pack stay with the name.
            self.tokens.eat("...");
            self.tokens.at += usize::from(self.tokens.peek().is_identifier());
            *name = self.spelled(Kind::Name, start);
        }
        loop {
            let start = self.tokens.at;
            let suffix = if self.tokens.is("(") {
                self.nested(Self::function)?
            } else if self.tokens.ahead(1) != "[" && self.tokens.eat("[") {
                self.tokens.skip_item("]");
                let bound = self.spelled(Kind::Value, start + 1);
                self.tokens.expect("]")?;
                self.block(Kind::Array, "", vec![bound], start)
            } else {
                return Some(());
            };
            layers.insert(first_suffix, suffix);
        }
    }

    /// `(` parameter , … `)`, as a function that still lacks its result.
    pub fn parameters(&mut self) -> Option<Block> {
        let (start, mut function) = (self.tokens.at, Block::leaf(Kind::Function, ""));
        self.tokens.expect("(")?;
        if self.tokens.ahead(1) == ")" && self.tokens.eat("void") {
            function.kept.after = "void".into();
        }
        loop {
            let mut gap = self.tokens.reached();
            if let Some(remark) = self.remark() {
                // After the `(`, it is about the function, and stays where it is.
                if let Some(previous) = function.children.last_mut() {
                    previous.kept.remark += remark;
                    gap = self.tokens.reached();
                }
            }
            let first = self.tokens.at;
            self.tokens.skip_comments();
            let end = self.tokens.peek().start;
            if function.children.is_empty() && self.tokens.is(")") {
                function.kept.gaps.push(self.tokens.source[gap..end].to_owned());
                break;
            }
            let is_directive = |&at: &usize| self.tokens.token(at).text.starts_with('#');
            let own = (first..self.tokens.at).rfind(is_directive).map_or(first, |at| at + 1);
            let own = self.tokens.token(own).start;
            function.kept.gaps.push(self.tokens.source[gap..own].to_owned());
            let mut parameter = self.parameter()?;
            parameter.kept.before = self.tokens.source[own..end].to_owned();
            if self.tokens.is(")") && !parameter.kept.remark.is_empty() {
                let closing = self.tokens.reached()..self.tokens.peek().start;
                function.kept.closing = self.tokens.source[closing].to_owned();
            }
            function.children.push(parameter);
            if !self.tokens.eat(",") {
                break;
            }
        }
        self.tokens.expect(")")?;
        function.anchor = self.tokens.since(start);
        Some(function)
    }

    /// Passes a comment that ends the line of the token before it, and gives it with its space.
    fn remark(&mut self) -> Option<&'s str> {
        let (source, comment) = (self.tokens.source, self.tokens.peek());
        let (before, next) = (self.tokens.reached(), self.tokens.token(self.tokens.at + 1).start);
        let is_remark = comment.class == Class::Comment
            && !source[before..comment.start].contains('\n')
            && source[comment.end()..next].contains('\n');
        is_remark.then(|| &source[before..self.tokens.next().end()])
    }

    /// function: parameters cv-qualifier* ref-qualifier? `noexcept`? (`->` type-id)?
    fn function(&mut self) -> Option<Block> {
        let mut function = self.parameters()?;
        while is_among(self.tokens.ahead(0), "const volatile __restrict & && noexcept throw") {
            let start = self.tokens.at;
            if is_among(self.tokens.next().text, "noexcept throw") && self.tokens.is("(") {
                self.tokens.skip_group();
            }
            function.add_trait(self.tokens.text_since(start).to_owned());
        }
        if self.tokens.eat("->") {
            function.children.insert(0, self.type_id()?);
            function.kept.trailing_result = true;
        }
        Some(function)
    }

    /// parameter: specifiers declarator (`=` default)? | `...`
    fn parameter(&mut self) -> Option<Block> {
        let (start, mut name) = (self.tokens.at, Block::default());
        if matches!(self.tokens.peek().class, Class::Number | Class::String | Class::Character) {
            return None;
        }
        let ty = if self.tokens.eat("...") {
            Some(self.spelled(Kind::Ellipsis, start))
        } else {
            self.specifiers().and_then(|base| self.declarator(base, Naming::Parameter, &mut name))
        };
        let (mut read, mut end) = (self.tokens.since(start), self.tokens.at);
        self.tokens.skip_comments();
        let ty = match ty.filter(|_| is_among(self.tokens.ahead(0), ", ) =")) {
            Some(ty) => ty,
            None => {
                self.tokens.at = start;
                self.tokens.skip_item(")");
                while self.tokens.token(self.tokens.at - 1).class == Class::Comment {
                    self.tokens.at -= 1;
                }
                (read, end, name) = (self.tokens.since(start), self.tokens.at, Block::default());
                self.spelled(Kind::Verbatim, start)
            }
        };
        self.tokens.at = end;
        self.tokens.skip_item(")");
        let stop = self.tokens.at;
        self.tokens.at = stop - usize::from(self.tokens.is(")") && stop > end);
        let (last, remark) = (self.tokens.reached(), self.remark());
        self.tokens.at = stop;
        let after = read.end..match self.tokens.token(stop - 1).class {
            _ if remark.is_some() => last,
            // A line comment needs the end of its line.
            Class::Comment => self.tokens.peek().start,
            _ => self.tokens.reached(),
        };
        let mut parameter = self.block(Kind::Parameter, &name.text, vec![ty], start);
        parameter.kept.spelling = Some(self.tokens.source[read].to_owned());
        parameter.kept.after = self.tokens.source[after].to_owned();
        parameter.kept.remark = remark.unwrap_or_default().to_owned();
        (end > start).then_some(parameter)
    }
}

/// Puts layers over a type, from the innermost out.
fn wrap(mut ty: Block, layers: Vec<Block>) -> Option<Block> {
    let mut convention = None;
    for mut layer in layers {
        if layer.kind == Kind::Value {
            convention = Some(layer.text);
        } else {
            if !layer.kept.trailing_result {
                layer.children.insert(0, ty);
            } else if ty.text != "auto" {
                return None;
            }
            ty = layer;
        }
        if let Some(word) = convention.take_if(|_| ty.kind == Kind::Function) {
            ty.add_trait(word);
        }
        if ty.depth() > NESTING {
            return None;
        }
    }
    convention.is_none().then_some(ty)
}
