//! Whether a class is a POD, so that nothing may be put in its tail padding.

use manglescope_symbols::model::{Access, Operator};

use super::StandIn;
use crate::declaration::{DeclId, Initializer};
use crate::failure::{Recover, Result};
use crate::layout::Definition;
use crate::sema::{Sema, Special};
use crate::target::Habit;
use crate::term::Name;

impl Sema<'_> {
    pub(super) fn judge_pod(
        &mut self,
        definition: &mut Definition,
        id: DeclId,
        stand_in: StandIn,
    ) -> Result<()> {
        // Each with whether it is user-provided. A constructor that is not special has no kind.
        let mut specials = Vec::new();
        for name in [Name::Constructor, Name::Destructor, Name::Operator(Operator::Assign)] {
            for member in self.declared_in(id, name).to_vec() {
                let Some(function) = self.decls[member].function() else { continue };
                let is_provided = !function.defaulted.is_from_the_start() && !function.deleted;
                let member = self.denoted(member, definition.class)?;
                let special = self.special_kind(member).if_understood()?.flatten();
                if special.is_some() || name == Name::Constructor {
                    specials.push((special, is_provided));
                }
            }
        }
        let is_frozen = self.options.target.freezes_pod_rules();
        let has = |habit| self.options.compiler.has(habit) && !is_frozen;
        let spoils_pod = |&(special, is_provided): &(Option<Special>, bool)| match special {
            Some(Special::MoveAssignment) => !has(Habit::KeepsDefaultedPods),
            Some(Special::CopyAssignment | Special::Destructor) => {
                is_provided || !has(Habit::KeepsDefaultedPods)
            }
            _ => is_provided || !has(Habit::KeepsPodsWithDefaultedConstructors),
        };
        let is_constructor = |&(special, _): &(Option<Special>, bool)| {
            matches!(special, None | Some(Special::CopyConstructor | Special::MoveConstructor))
        };
        let is_trivial = specials.iter().all(|&(special, provided)| !provided || special.is_none())
            && (!specials.iter().any(is_constructor)
                || specials.contains(&(Some(Special::DefaultConstructor), false)));

        let records = &self.layouts.records[stand_in as usize];
        let declared = definition.fields.iter().filter_map(|field| field.declared);
        let fields: Vec<_> = declared.filter(|&(id, _)| self.decls[id].is_field()).collect();
        let access = || fields.iter().map(|&(id, _)| self.decls[id].access);
        let classes =
            || definition.fields.iter().filter_map(|field| Some(&records[field.extent.record?]));
        let bases = || definition.bases.iter().map(|base| &records[base.record]);
        let is_plain = definition.methods.is_empty()
            && fields.iter().all(|&(id, ty)| {
                let initializer = self.decls[id].variable().map(|variable| variable.initializer);
                !self.is_reference(ty)
                    && (initializer == Some(Initializer::None) || has(Habit::KeepsInitializedPods))
            });
        definition.is_pod = is_plain
            && definition.bases.is_empty()
            && !specials.iter().any(spoils_pod)
            && access().all(|one| one == Access::Public)
            && classes().all(|class| class.definition.is_pod);
        let with_data =
            bases().filter(|base| !base.is_empty).count() + usize::from(!fields.is_empty());
        definition.is_cxx11_pod = is_plain
            && is_trivial
            && with_data < 2
            && definition.bases.iter().all(|base| !base.is_virtual)
            && access().all(|one| Some(one) == access().next())
            && bases().chain(classes()).all(|class| class.definition.is_cxx11_pod);
        Ok(())
    }
}
