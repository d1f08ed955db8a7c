use super::*;
use crate::model::Generated;

/// Before the base, and before the derived class.
pub const CONSTRUCTION_VTABLE_WORDS: [&str; 2] = ["construction vtable for ", "-in-"];

pub fn thunk_words(is_virtual: bool) -> &'static str {
    if is_virtual { "virtual thunk to " } else { "non-virtual thunk to " }
}

impl Printer<'_> {
    pub fn special_name(&mut self, special: Special, scope: &Scope) {
        let (words, subject) = match special {
            Special::For { kind, subject } => (generated_words(kind), subject),
            Special::ReferenceTemporary { variable, .. } => ("reference temporary for ", variable),
            Special::Thunk { result: Some(_), target, .. } => {
                ("covariant return thunk to ", target)
            }
            Special::Thunk { this, target, .. } => {
                let is_virtual = matches!(
                    self.arena[this],
                    Node::Special(Special::CallOffset { in_vtable: Some(_), .. })
                );
                (thunk_words(is_virtual), target)
            }
            Special::WithoutUnderscore(symbol) => ("", symbol),
            Special::BlockInvocation { function, .. } => {
                ("invocation function for block in ", function)
            }
            Special::ConstructionVtable { derived, base, .. } => {
                let [before_base, before_derived] = CONSTRUCTION_VTABLE_WORDS;
                return self.join(&[(before_base, base), (before_derived, derived)], "", scope);
            }
            Special::CallOffset { fixed, in_vtable } => {
                self.join(&[("", fixed)], " bytes", scope);
                if let Some(offset) = in_vtable {
                    self.join(
                        &[(", then by the amount at byte ", offset)],
                        " of the vtable",
                        scope,
                    );
                }
                return;
            }
            Special::Decorated { symbol, suffix, .. } => {
                self.print(symbol, scope);
                if !suffix.is_empty() {
                    self.bracketed([" (", ")"], |this| this.text(suffix));
                }
                return;
            }
        };
        self.join(&[(words, subject)], "", scope);
    }
}

pub fn generated_words(kind: Generated) -> &'static str {
    match kind {
        Generated::Vtable => "vtable for ",
        Generated::Vtt => "VTT for ",
        Generated::Typeinfo => "typeinfo for ",
        Generated::TypeinfoName => "typeinfo name for ",
        Generated::Guard => "guard variable for ",
        Generated::ThreadLocalInit => "thread-local initialization routine for ",
        Generated::ThreadLocalWrapper => "thread-local wrapper routine for ",
        Generated::TemplateObject => "template parameter object for ",
        Generated::TransactionClone => "transaction clone for ",
        Generated::NonTransactionClone => "non-transaction clone for ",
        Generated::HiddenAlias => "hidden alias for ",
        Generated::ModuleInitializer => "initializer for module ",
    }
}
