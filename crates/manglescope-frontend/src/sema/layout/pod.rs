//! Whether a class is a POD, so that nothing may be put in its tail padding.

use manglescope_symbols::model::{Access, Operator, PointerKind};

use super::StandIn;
use crate::declaration::{DeclId, Initializer};
use crate::failure::{Recover, Result};
use crate::layout::Definition;
use crate::sema::Sema;
use crate::target::Habit;
use crate::term::{Name, Term};

/// The member functions that bear on it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Special {
    DefaultConstructor,
    CopyOrMoveConstructor,
    OtherConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

impl Sema<'_> {
    pub(super) fn judge_pod(
        &mut self,
        definition: &mut Definition,
        id: DeclId,
        stand_in: StandIn,
    ) -> Result<()> {
        // Each with whether it is user-provided, which one that is defaulted or deleted is not.
        let mut specials = Vec::new();
        for name in [Name::Constructor, Name::Destructor, Name::Operator(Operator::Assign)] {
            for member in self.declared_in(id, name).to_vec() {
                let Some(function) = self.decls[member].function() else { continue };
                let is_provided = !function.defaulted && !function.deleted;
                let special = self.special_kind(member, definition.class).if_understood()?;
                specials.extend(special.flatten().map(|special| (special, is_provided)));
            }
        }
        let is_frozen = self.options.target.freezes_pod_rules();
        let has = |habit| self.options.compiler.has(habit) && !is_frozen;
        let spoils_pod = |&(special, is_provided): &(Special, bool)| match special {
            Special::MoveAssignment => !has(Habit::KeepsDefaultedPods),
            Special::CopyAssignment | Special::Destructor => {
                is_provided || !has(Habit::KeepsDefaultedPods)
            }
            _ => is_provided || !has(Habit::KeepsPodsWithDefaultedConstructors),
        };
        let is_constructor = |&(special, _): &(Special, bool)| {
            matches!(special, Special::CopyOrMoveConstructor | Special::OtherConstructor)
        };
        let is_trivial =
            specials.iter().all(|&(own, provided)| !provided || own == Special::OtherConstructor)
                && (!specials.iter().any(is_constructor)
                    || specials.contains(&(Special::DefaultConstructor, false)));

        let records = &self.layouts.records[stand_in as usize];
        let declared = definition.fields.iter().filter_map(|field| field.declared);
        let fields: Vec<_> = declared.filter(|&(id, _)| self.decls[id].is_field()).collect();
        let access = || fields.iter().map(|&(id, _)| self.decls[id].access);
        let classes =
            || definition.fields.iter().filter_map(|field| Some(&records[field.extent.record?]));
        let bases = || definition.bases.iter().map(|base| &records[base.record]);
        let is_plain = definition.methods.is_empty()
            && fields.iter().all(|&(id, ty)| {
                let initializer = self.decls[id].variable().map(|own| own.initializer);
                self.reference_kind(ty).is_none()
                    && (initializer == Some(Initializer::None) || has(Habit::KeepsInitializedPods))
            });
        definition.is_pod = is_plain
            && definition.bases.is_empty()
            && !specials.iter().any(spoils_pod)
            && access().all(|own| own == Access::Public)
            && classes().all(|class| class.definition.is_pod);
        let with_data =
            bases().filter(|base| !base.is_empty).count() + usize::from(!fields.is_empty());
        definition.is_cxx11_pod = is_plain
            && is_trivial
            && with_data < 2
            && definition.bases.iter().all(|base| !base.is_virtual)
            && access().all(|own| Some(own) == access().next())
            && bases().chain(classes()).all(|class| class.definition.is_cxx11_pod);
        Ok(())
    }

    fn special_kind(&mut self, member: DeclId, class: Term) -> Result<Option<Special>> {
        let decl = &self.decls[member];
        let (name, defaults) = (decl.name, decl.function().map_or(0, |own| own.defaults));
        if decl.template.is_some() {
            return Ok((name == Name::Constructor).then_some(Special::OtherConstructor));
        }
        let function = self.denoted(member, class)?;
        let ty = self.declared_type(function)?;
        let parameters = self.prototype(ty).map(|own| own.parameters).unwrap_or_default();
        let required = parameters.len().saturating_sub(defaults);
        let first = parameters.first().copied().filter(|_| required < 2);
        let copied = first.filter(|&first| self.unqualified(self.referent(first)) == class);
        Ok(match (name, copied.map(|ty| self.reference_kind(ty))) {
            (Name::Destructor, _) => Some(Special::Destructor),
            (Name::Constructor, Some(_)) => Some(Special::CopyOrMoveConstructor),
            (Name::Constructor, None) if required == 0 => Some(Special::DefaultConstructor),
            (Name::Constructor, None) => Some(Special::OtherConstructor),
            (_, Some(Some(PointerKind::RvalueReference))) => Some(Special::MoveAssignment),
            (_, Some(_)) => Some(Special::CopyAssignment),
            (_, None) => None,
        })
    }
}
