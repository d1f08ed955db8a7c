use super::Printer;
use crate::Omit;
use crate::model::{
    Access, GeneratedName, List, Microsoft, MicrosoftSpelling, Node, NodeId, Placement, Qualifiers,
};
use crate::msvc::shape::{integer, split_name};

impl Printer<'_> {
    /// A function or variable. With `offsets` it is a thunk.
    pub(super) fn entity(&mut self, id: NodeId, offsets: List) {
        let Node::Entity { name, ty, traits, .. } = self.arena[id] else { return };
        if let Some(access) = traits.access.filter(|_| self.shows(Omit::ACCESS)) {
            self.push(access.keyword());
            self.push(": ");
        }
        // llvm-undname does not call a private adjustor thunk virtual.
        let private_adjustor =
            traits.access == Some(Access::Private) && self.arena[offsets].len() == 1;
        match traits.placement.filter(|_| self.shows(Omit::MEMBER_TYPE)) {
            Some(Placement::Static) => self.push("static "),
            Some(Placement::Virtual) if !private_adjustor => self.push("virtual "),
            _ => {}
        }
        let own_name = self.arena[split_name(self.arena, name).0.name];
        if matches!(
            own_name,
            Node::Microsoft(
                Microsoft::ParameterObject(_)
                    | Microsoft::Generated(GeneratedName::Guard | GeneratedName::ThreadGuard)
            )
        ) {
            return self.name(name);
        }
        let is_extern_c = ty.is_none() || traits.spelling.contains(MicrosoftSpelling::EXTERN_C);
        self.push_if(is_extern_c && self.shows(Omit::MEMBER_TYPE), "extern \"C\" ");
        let Some(ty) = ty else { return self.name(name) };
        let Node::Function { result, traits, .. } = self.arena[ty] else {
            return self.declare(ty, |this| this.name(name));
        };
        let result_has_right = self.result_left(result);
        if self.shows(Omit::CALLING_CONVENTION) {
            self.convention(traits.convention);
            self.space();
        }
        self.entity_name(name, Some(ty));
        if !offsets.is_empty() {
            self.adjustment(offsets);
        }
        self.node(ty, |this| this.function_right(ty, result_has_right));
    }

    #[inline]
    pub(super) fn entity_name(&mut self, name: NodeId, ty: Option<NodeId>) {
        let result = ty.and_then(|ty| match self.arena[ty] {
            Node::Function { result, .. } => result,
            _ => None,
        });
        let outer = std::mem::replace(&mut self.converts_to, result);
        self.name(name);
        self.converts_to = outer;
    }

    fn adjustment(&mut self, offsets: List) {
        let offsets = &self.arena[offsets];
        self.push(match offsets.len() {
            1 => "`adjustor{",
            2 => "`vtordisp{",
            _ => "`vtordispex{",
        });
        for (index, &offset) in offsets.iter().enumerate() {
            self.push_if(index > 0, ", ");
            self.offset(offset, index + 1 < offsets.len());
        }
        self.push("}'");
    }

    pub(super) fn generated_symbol(&mut self, symbol: Microsoft) {
        let arena = self.arena;
        match symbol {
            Microsoft::Thunk { function, offsets } => {
                self.push("[thunk]: ");
                self.entity(function, offsets);
            }
            Microsoft::Table { name, qualifiers, path } => {
                self.qualifiers(qualifiers, false);
                self.push_if(!qualifiers.is_empty(), " ");
                self.name(name);
                for (index, &base) in arena[path].iter().enumerate() {
                    self.push(if index == 0 { "{for `" } else { "'s `" });
                    self.name(base);
                }
                self.push_if(!path.is_empty(), "'}");
            }
            Microsoft::Record(name) => self.name(name),
            Microsoft::Guard { name, depth } => {
                self.name(name);
                if let Some(depth) = depth.filter(|&depth| integer(arena, depth) != 0) {
                    self.push("{");
                    self.any(depth);
                    self.push("}");
                }
            }
            Microsoft::VirtualCall { name, offset, convention } => {
                self.push("[thunk]: ");
                if self.shows(Omit::CALLING_CONVENTION) {
                    self.convention(Some(convention));
                    self.space();
                }
                self.name(name);
                self.push("{");
                self.any(offset);
                self.push(", {flat}}");
            }
            Microsoft::StringLiteral { kind, length, characters, .. } => {
                self.string_literal(kind, integer(arena, length) as usize, &arena[characters])
            }
            Microsoft::Hashed { digest, suffix } => {
                self.out.text.extend(["??@", &arena[digest], "@", &arena[suffix]])
            }
            Microsoft::TypeName(ty) => {
                self.declare(ty, |this| this.push("`RTTI Type Descriptor Name'"))
            }
            Microsoft::Thrown { qualifiers: None, ty, .. } => {
                self.declare(ty, |this| this.push("`catchable type array'"))
            }
            Microsoft::Thrown { qualifiers: Some(qualifiers), ty, .. } => {
                self.declare(ty, |this| this.push("`throw info'"));
                if qualifiers != Qualifiers::empty() {
                    self.push("{points to");
                    self.qualifiers(qualifiers, true);
                    self.push_if(qualifiers.contains(Qualifiers::UNALIGNED), " __unaligned");
                    self.push("}");
                }
            }
            Microsoft::Catchable { descriptor, copier, .. } => {
                self.push("`catchable type for ");
                self.any(descriptor);
                if let Some(copier) = copier {
                    self.push(", copied by ");
                    self.any(copier);
                }
                self.push("'");
            }
            Microsoft::Handler { label, function } => {
                self.name(function);
                self.out.text.extend(["::`", &arena[label], "'"]);
            }
            _ => {}
        }
    }
}
