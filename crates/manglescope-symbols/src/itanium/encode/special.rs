use super::*;
use crate::model::Generated;

impl Encoder<'_> {
    // <special-name> ::= TV <type> | TT <type> | TI <type> | TS <type> | GV <name> | <thunk> | …
    pub fn special_name(&mut self, id: NodeId, special: Special) {
        match special {
            Special::For { kind, subject } => {
                self.push(codes::generated_code(kind));
                match kind {
                    Generated::Vtable
                    | Generated::Vtt
                    | Generated::Typeinfo
                    | Generated::TypeinfoName => self.ty(subject),
                    Generated::Guard
                    | Generated::ThreadLocalInit
                    | Generated::ThreadLocalWrapper => {
                        self.entity_name(subject, Default::default())
                    }
                    Generated::TemplateObject => self.template_argument(subject),
                    Generated::TransactionClone
                    | Generated::NonTransactionClone
                    | Generated::HiddenAlias => self.encoding(subject),
                    Generated::ModuleInitializer => self.module_name(subject),
                }
            }
            Special::ReferenceTemporary { variable, ordinal } => {
                self.push("GR");
                self.entity_name(variable, Default::default());
                self.push(&codes::sequence_code(ordinal as usize));
                self.push_if(!self.arena.is_spelled(id, ItaniumSpelling::Unended), "_");
            }
            Special::Thunk { this, result, target } => {
                self.push(if result.is_some() { "Tc" } else { "T" });
                for part in [Some(this), result, Some(target)].into_iter().flatten() {
                    self.encoding(part);
                }
            }
            Special::CallOffset { fixed, in_vtable } => {
                self.push(if in_vtable.is_some() { "v" } else { "h" });
                for offset in [Some(fixed), in_vtable].into_iter().flatten() {
                    self.spanned(offset, &mut |this| this.offset(Some(offset)));
                    self.push("_");
                }
            }
            Special::ConstructionVtable { derived, offset, base } => {
                self.push("TC");
                if self.arena.is_spelled(id, ItaniumSpelling::DerivedUnentered) {
                    self.entity_name(derived, Default::default())
                } else {
                    self.ty(derived)
                }
                self.spanned(offset, &mut |this| this.offset(Some(offset)));
                self.push("_");
                self.ty(base);
            }
            Special::Decorated { .. }
            | Special::WithoutUnderscore(_)
            | Special::BlockInvocation { .. } => self.refuse("symbol within another"),
        }
    }
}
