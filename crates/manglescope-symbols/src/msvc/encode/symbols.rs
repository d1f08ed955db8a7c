use super::{Encoder, Written, refuse};
use crate::model::{
    Access, EntityTraits, GeneratedName, List, Microsoft, MicrosoftSpelling, Node, NodeId,
    Placement, Special,
};
use crate::msvc::codes::{ACCESSES, THROWN_QUALIFIERS};
use crate::msvc::shape::split_name;

impl Encoder<'_> {
    pub(super) fn root(&mut self, id: NodeId) -> Written {
        use Microsoft::*;
        let arena = self.arena;
        match arena[id] {
            Node::Entity { .. }
            | Node::Microsoft(
                Table { .. }
                | Record(_)
                | Guard { .. }
                | Thunk { .. }
                | VirtualCall { .. }
                | StringLiteral { .. }
                | Hashed { .. }
                | Handler { .. },
            ) => self.symbol(id),
            Node::Microsoft(TypeName(ty)) => self.root(ty),
            Node::Special(Special::Decorated { symbol, suffix, .. }) => self.node(id, |this| {
                this.root(symbol)?;
                this.put(&arena[suffix]);
                Ok(())
            }),
            // <throw-info> ::= _TI [C] [V] [U] <count> <result>  |  _CTA <count> <result>
            Node::Microsoft(Thrown { qualifiers, count, ty }) => {
                self.put(if qualifiers.is_some() { "_TI" } else { "_CTA" });
                for (code, qualifier) in THROWN_QUALIFIERS {
                    self.put_if(qualifiers.unwrap_or_default().contains(qualifier), code);
                }
                self.put(&arena[count]);
                self.result(ty)
            }
            // <catchable-type> ::= _CT <symbol> [<symbol>] <digits>
            Node::Microsoft(Catchable { descriptor, copier, layout }) => {
                self.put("_CT");
                for part in [Some(descriptor), copier].into_iter().flatten() {
                    self.with_fresh_tables(|this| this.symbol(part))?;
                }
                self.put(&arena[layout]);
                Ok(())
            }
            _ => {
                self.put(".");
                self.result(id)
            }
        }
    }

    // <symbol> ::= ? <name> <encoding>
    pub(super) fn symbol(&mut self, id: NodeId) -> Written {
        self.node(id, |this| {
            this.put("?");
            match this.arena[id] {
                Node::Microsoft(symbol) => this.generated_symbol(symbol),
                _ => this.entity(id, List::default()),
            }
        })
    }

    fn generated_symbol(&mut self, symbol: Microsoft) -> Written {
        let arena = self.arena;
        match symbol {
            Microsoft::Thunk { function, offsets } => self.entity(function, offsets)?,
            Microsoft::Table { name, qualifiers, path } => {
                self.name(name)?;
                let of_bases = arena[split_name(arena, name).0.name]
                    == Node::Microsoft(Microsoft::Generated(GeneratedName::Vbtable));
                self.put(if of_bases { "7" } else { "6" });
                self.qualifiers(b'A', qualifiers);
                self.each(path, Self::name)?;
                self.put("@");
            }
            Microsoft::Record(name) => {
                self.name(name)?;
                self.put("8");
            }
            Microsoft::Guard { name, depth } => {
                self.name(name)?;
                self.put("5");
                depth.map_or(Ok(()), |depth| self.number(depth))?;
            }
            Microsoft::VirtualCall { name, offset, convention } => {
                self.name(name)?;
                self.put("$B");
                self.number(offset)?;
                self.put("A");
                self.convention(convention, false)?;
            }
            Microsoft::StringLiteral { kind, length, checksum, characters } => {
                self.put("?_C@_");
                self.letter(b'0', kind.into());
                self.number(length)?;
                self.out.extend([&arena[checksum], &arena[characters], "@"]);
            }
            Microsoft::Hashed { digest, suffix } => {
                self.out.extend(["?@", &arena[digest], "@", &arena[suffix]])
            }
            Microsoft::Handler { label, function } => {
                self.out.extend([&arena[label], "@0@"]);
                self.qualified_name(function, false)?;
            }
            _ => return refuse("this as a symbol"),
        }
        Ok(())
    }

    /// A function or variable, after its `?`. With `offsets` it is a thunk.
    fn entity(&mut self, id: NodeId, offsets: List) -> Written {
        let Node::Entity { name, ty, traits, .. } = self.arena[id] else {
            return refuse("this as a symbol");
        };
        let variable = ty.filter(|&ty| !matches!(self.arena[ty], Node::Function { .. }));
        match self.arena[name] {
            Node::Microsoft(Microsoft::Initializer { variable, destroys }) => {
                self.initializer(variable, destroys)?
            }
            Node::Microsoft(Microsoft::InitializerPointer(member)) => {
                self.symbol(member)?;
                self.put("@@");
            }
            _ => self.qualified_name(name, false)?,
        }
        self.put_if(traits.spelling.contains(MicrosoftSpelling::ARM64EC), "$$h");
        self.put_if(traits.spelling.contains(MicrosoftSpelling::MANAGED), "$$F");
        self.put_if(traits.spelling.contains(MicrosoftSpelling::MANAGED_MAIN), "$$H");
        self.put_if(traits.spelling.contains(MicrosoftSpelling::EXTERN_C), "$$J0");
        if let Some(ty) = variable {
            match traits.placement {
                Some(Placement::Local) => self.put("4"),
                None | Some(Placement::Global) => self.put("3"),
                _ => self.letter(b'0', access_rank(traits)),
            }
            return self.variable_type(ty);
        }
        let Some(ty) = ty else {
            self.put_if(
                !matches!(self.arena[name], Node::Microsoft(Microsoft::ParameterObject(_))),
                "9",
            );
            return Ok(());
        };
        self.function_class(traits, offsets)?;
        self.function(
            ty,
            matches!(traits.placement, Some(Placement::Instance | Placement::Virtual)),
        )
    }

    // <initializer> ::= (?__E | ?__F) (<name> | <symbol> @@)
    fn initializer(&mut self, variable: NodeId, destroys: bool) -> Written {
        self.put(if destroys { "?__F" } else { "?__E" });
        match self.arena[variable] {
            Node::Entity { .. } => {
                self.symbol(variable)?;
                self.put("@@");
            }
            Node::Microsoft(Microsoft::Bare(entity)) => {
                self.entity(entity, List::default())?;
                self.put("@");
            }
            _ => self.qualified_name(variable, false)?,
        }
        Ok(())
    }

    // <function-class> ::= <letter A to Z> [<number>]  |  $ [R] <digit> <number>+
    fn function_class(&mut self, traits: EntityTraits, offsets: List) -> Written {
        let (rank, far) =
            (access_rank(traits), usize::from(traits.spelling.contains(MicrosoftSpelling::FAR)));
        match (self.arena[offsets].len(), traits.placement) {
            (0, Some(Placement::Instance)) => self.letter(b'A', 8 * rank + far),
            (0, Some(Placement::Static)) => self.letter(b'C', 8 * rank + far),
            (0, Some(Placement::Virtual)) => self.letter(b'E', 8 * rank + far),
            (0, _) => self.letter(b'Y', far),
            (1, _) => self.letter(b'G', 8 * rank + far),
            (count, _) => {
                self.put(if count == 2 { "$" } else { "$R" });
                self.letter(b'0', 2 * rank + far);
            }
        }
        self.each(offsets, |this, offset| {
            let start = this.out.len();
            this.number(offset)?;
            this.spans.push((offset, start..this.out.len()));
            Ok(())
        })
    }
}

fn access_rank(traits: EntityTraits) -> usize {
    ACCESSES.iter().take_while(|&&access| access != traits.access.unwrap_or(Access::Public)).count()
}
