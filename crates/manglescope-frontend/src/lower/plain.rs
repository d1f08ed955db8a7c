//! Names that are not mangled, and what Windows puts around them.

use manglescope_symbols::model::{Convention, Encoded};

use super::Lowering;
use crate::declaration::DeclId;
use crate::failure::Result;
use crate::lower::{REGCALL_PREFIX, unencoded};
use crate::target::Habit;
use crate::term::Term;

const WINDOWS_ENTRIES: [&str; 4] = ["wmain", "WinMain", "wWinMain", "DllMain"];

impl Lowering<'_, '_> {
    /// The name of a function or variable that is the same in C, before any decoration.
    pub(super) fn plain_name(&self, entity: Term) -> Option<String> {
        let id = self.sema.decl_of(entity)?;
        let options = self.sema.options;
        let decl = &self.sema.decls[id];
        let linkage = decl.linkage()?;
        let name = self.sema.identifier(id)?;
        let is_entry = decl.parent == DeclId::GLOBAL
            && decl.function().is_some()
            && (name == "main" || options.target.is_windows() && WINDOWS_ENTRIES.contains(&name));
        let is_c = linkage.extern_c
            && !linkage.overloadable
            && (!linkage.internal || options.compiler.has(Habit::KeepsStaticCNames));
        let is_opencl_printf = self.sema.is_opencl() && name == "printf";
        (is_entry || is_c || is_opencl_printf)
            .then(|| format!("{}{name}", self.stub_prefix(entity)))
    }

    /// The whole symbol, if `asm("…")` gives it or it is not mangled.
    pub(super) fn plain_symbol(&mut self, entity: Term) -> Result<Option<Encoded>> {
        let label = self.sema.declared(entity).and_then(|decl| decl.linkage()?.label);
        let symbol = match (label, self.plain_name(entity)) {
            (Some(label), _) => self.sema.terms[label].to_owned(),
            (None, Some(name)) if name == "main" && self.is_renamed_main(entity) => {
                "__main_argc_argv".into()
            }
            (None, Some(name)) if self.convention_of(entity) == Some(Convention::Regcall) => {
                format!("{REGCALL_PREFIX}{name}")
            }
            (None, Some(name))
                if self.sema.options.target.is_msvc()
                    && WINDOWS_ENTRIES.contains(&name.as_str()) =>
            {
                let decorated = self.decorated(entity, name.clone())?;
                self.dependencies.notes.extend(
                    (decorated != name)
                        .then(|| format!("the linker sees `{name}` as `{decorated}`")),
                );
                name
            }
            (None, Some(name)) => self.decorated(entity, name)?,
            (None, None) => return Ok(None),
        };
        Ok(Some(unencoded(symbol)))
    }

    fn is_renamed_main(&mut self, main: Term) -> bool {
        self.sema.options.target.renames_main_with_parameters()
            && self.sema.declared_type(main).is_ok_and(|ty| self.sema.parameters_of(ty).len() == 2)
    }

    pub(super) fn convention_of(&self, entity: Term) -> Option<Convention> {
        let decl = self.sema.declared(entity)?;
        let function = decl.function()?;
        let mut traits = self.sema.prototype(function.ty)?.traits;
        // On x86, `int WinMain(int) {}` is `__stdcall` without saying so.
        if self.sema.options.target.is_msvc()
            && self
                .plain_name(entity)
                .is_some_and(|name| WINDOWS_ENTRIES[1..].contains(&name.as_str()))
        {
            traits.convention = traits.convention.or(Some(Convention::Stdcall));
        }
        Some(self.sema.convention(traits, function.linkage.has_this()))
    }

    /// `_f@4` and the like, which count the bytes of the arguments.
    pub(super) fn decorated(&mut self, entity: Term, name: String) -> Result<String> {
        let target = self.sema.options.target;
        let Some(convention) = self
            .convention_of(entity)
            .filter(|&convention| target.decorate("", convention, &[]).is_some())
        else {
            return Ok(name);
        };
        let ty = self.sema.declared_type(entity)?;
        let has_this = self.sema.has_this(entity);
        let mut sizes = vec![1; has_this.into()];
        for parameter in self.sema.parameters_of(ty) {
            let parameter = self.sema.decay(parameter);
            sizes.push(self.sema.layout(parameter)?.size);
        }
        Ok(target.decorate(&name, convention, &sizes).unwrap_or(name))
    }
}
