//! Microsoft's `__uuidof`, which names a constant after a class's `__declspec(uuid("…"))`.
//!
//! `f<&__uuidof(Thing)>` gives `$1?_GUID_0a1b2c3d_0000_1111_2222_333344445555@@3U__s_GUID@@B`.

use manglescope_symbols::model::{Access, ClassKey, Placement, Qualifiers};

use super::{Sema, Wanted};
use crate::declaration::{Base, Class, DeclId, DeclKind, Linkage, Origin, Variable};
use crate::failure::Result;
use crate::term::Term;

impl Sema<'_> {
    pub(super) fn uuid_of(&mut self, ty: Term) -> Result<Term> {
        let class = self.class_behind(self.innermost_element(self.referent(ty)));
        let definition = self.defining_decl(class)?;
        let Some(uuid) = self.decls[definition].uuid else {
            return self.unsupported(format!(
                "`__uuidof` of `{}`, whose `uuid` is not declared here,",
                self.describe(class)
            ));
        };
        let digits =
            self.terms[uuid].trim_matches(['{', '}']).replace('-', "_").to_ascii_lowercase();
        let ty = self.guid_class().map(|ty| self.qualify(ty, Qualifiers::CONST))?;
        let variable = Variable::new(Some(ty), Linkage::of(Placement::Global));
        Ok(self.predeclared(
            &format!("_GUID_{digits}"),
            DeclKind::Variable(variable),
            Origin::Library,
        ))
    }

    /// The constant is a `_GUID`, but its symbol calls it `__s_GUID`. Deriving gives both.
    fn guid_class(&mut self) -> Result<Term> {
        let name = self.terms.name("_GUID");
        let guid = self.lookup(self.global(), name, Wanted::TypeOrScope)?.into_iter();
        let bases = guid.map(|ty| Base { ty, is_virtual: false, access: Access::Public }).collect();
        let class = Class { defined: true, bases, ..Class::declared(ClassKey::Struct) };
        Ok(self.predeclared("__s_GUID", DeclKind::Class(class), Origin::Source))
    }

    fn predeclared(&mut self, name: &str, kind: DeclKind, origin: Origin) -> Term {
        let name = self.terms.name(name);
        let id = self.declared_in(DeclId::GLOBAL, name).first().copied().unwrap_or_else(|| {
            let id = self.create(DeclId::GLOBAL, name, kind, None, origin);
            self.enter(id);
            id
        });
        self.decls[id].this
    }
}
