//! The parameters of an OpenCL function, as the mangler of the Khronos SPIR-V translator has them.
//!
//! It keys its substitutions by the bytes that it wrote, and looks them up by bytes that it works
//! out from the type (`lib/SPIRV/Mangler`). The two agree only for some types. Any other is written
//! again and takes new entries, which here is a node of its own.

use manglescope_symbols::model::{Builtin, Node, NodeId, PointerKind, Qualifiers};
use rustc_hash::FxHashMap;

use super::Itanium;
use crate::declaration::Origin;
use crate::failure::{MapEach, Result};
use crate::form::Form;
use crate::term::Term;

/// What the translator can find again: by a key that stands for a type's bytes in full, its node.
type Findable = FxHashMap<String, NodeId>;

struct Written {
    node: NodeId,
    /// What a pointer to the type is looked up by. A vector or an atomic has no such thing.
    key: Option<String>,
    /// Whether it was written with no substitution in it.
    is_in_full: bool,
}

impl Itanium<'_, '_, '_> {
    pub(super) fn is_translator(&self) -> bool {
        self.sema.options.compiler.is_khronos() && self.sema.is_opencl()
    }

    pub(super) fn translator_parameters(&mut self, parameters: &[Term]) -> Result<Vec<NodeId>> {
        let mut findable = Findable::default();
        parameters.map_each(&mut |ty| Ok(self.translated(ty, &mut findable)?.node))
    }

    fn translated(&mut self, ty: Term, findable: &mut Findable) -> Result<Written> {
        let written = match self.sema.terms.form(ty) {
            Form::Pointer { pointee, .. } => self.translated_pointer(pointee, findable)?,
            Form::Atomic { value } => {
                let value = self.translated(value, findable)?.node;
                let atomic = self.vendor_qualified(value, "_Atomic", false);
                Written { node: self.nodes.arena.add(atomic), key: None, is_in_full: true }
            }
            Form::Vector { element, .. } => {
                self.note_unsigned(element);
                let node = self.ty(ty)?;
                let vector = self.nodes.arena[node];
                Written { node: self.node(vector), key: None, is_in_full: true }
            }
            Form::Opaque { writes, element: Some(_), .. } => {
                let pipe = self.identifier(if writes { "ocl_pipe_wo" } else { "ocl_pipe_ro" });
                known(pipe, findable)
            }
            // A struct's key lacks the length of its name.
            Form::Entity { id, .. } if self.sema.decls[id].origin != Origin::Library => {
                let name = self.ty(ty)?;
                let copy = self.nodes.arena[name];
                let node = self.nodes.arena.add(copy);
                Written { node, key: Some(name.index().to_string()), is_in_full: true }
            }
            Form::Builtin(_) => {
                self.note_unsigned(ty);
                let node = self.ty(ty)?;
                Written { node, key: Some(node.index().to_string()), is_in_full: true }
            }
            _ => known(self.ty(ty)?, findable),
        };
        self.origins.entry(written.node).or_insert(ty);
        Ok(written)
    }

    fn translated_pointer(&mut self, pointee: Term, findable: &mut Findable) -> Result<Written> {
        let (pointee, qualifiers, space) = self.sema.split(pointee);
        let space = self.address_space_qualifier(space);
        let inner = self.translated(pointee, findable)?;
        let spelled = space.as_deref().unwrap_or_default();
        let key = inner.key.map(|inner| format!("P{spelled} {} {inner}", qualifiers.bits()));
        if let Some(&node) = key.as_ref().and_then(|key| findable.get(key)) {
            return Ok(Written { node, key, is_in_full: false });
        }
        let pointee = self.translated_qualifiers(inner.node, qualifiers, space);
        let node = self.nodes.arena.add(Node::Pointer {
            pointee,
            kind: PointerKind::Pointer,
            wide: false,
        });
        if inner.is_in_full {
            findable.extend(key.clone().map(|key| (key, node)));
        }
        Ok(Written { node, key, is_in_full: inner.is_in_full })
    }

    /// They take one entry together, and a space that is not spelled takes none.
    fn translated_qualifiers(
        &mut self,
        ty: NodeId,
        qualifiers: Qualifiers,
        space: Option<String>,
    ) -> NodeId {
        if qualifiers.is_empty() && space.is_none() {
            return ty;
        }
        let ty = self.nodes.arena.add(Node::Qualified { ty, qualifiers });
        let Some(space) = space else { return ty };
        let qualified = self.vendor_qualified(ty, &space, true);
        self.nodes.arena.add(qualified)
    }

    fn note_unsigned(&mut self, ty: Term) {
        use Builtin::{UnsignedChar, UnsignedInt, UnsignedLong, UnsignedShort};
        if let Some(UnsignedChar | UnsignedShort | UnsignedInt | UnsignedLong) =
            self.sema.builtin_of(ty)
        {
            self.dependencies.notes.push("this is the translator's mangler alone: SPIR-V has no unsigned types, so the whole translator can give the signed overload, as `_Z3clzc` for `clz(uchar)`".into());
        }
    }
}

/// A type that the translator substitutes as Clang does.
fn known(node: NodeId, findable: &mut Findable) -> Written {
    let key = node.index().to_string();
    let is_in_full = findable.insert(key.clone(), node).is_none();
    Written { node, key: Some(key), is_in_full }
}
