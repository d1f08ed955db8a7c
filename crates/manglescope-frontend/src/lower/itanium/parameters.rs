//! What Clang writes of a function's own parameters beyond their types.

use manglescope_symbols::model::{Node, NodeId};

use super::{Itanium, Nesting};
use crate::declaration::Function;
use crate::failure::Result;
use crate::form::Form;
use crate::target::Habit;
use crate::term::Term;

impl Itanium<'_, '_, '_> {
    /// Amends the lowered type of `entity`.
    pub(super) fn as_declared(
        &mut self,
        lowered: NodeId,
        entity: Term,
        function: &Function,
    ) -> Result<NodeId> {
        let Node::Function { result, parameters, exceptions, traits } = self.nodes.arena[lowered]
        else {
            return Ok(lowered);
        };
        let mut parameters = self.nodes.arena[parameters].to_vec();
        self.set_arrays_apart(&mut parameters, entity, function)?;
        // `void f(char* const p [[clang::pass_object_size(0)]])` gives `PcU17pass_object_size0`.
        for &(index, attribute) in &function.object_sizes {
            let Some(&ty) = parameters.get(index) else { continue };
            let attribute = self.common.nodes.text(&self.common.sema.terms[attribute]);
            parameters[index] = self.node(Node::SizedParameter { ty, attribute });
        }
        let parameters = self.nodes.list(&parameters);
        Ok(self.node(Node::Function { result, parameters, exceptions, traits }))
    }

    /// Clang remembers that the pointer which `Row[N]` decays to once depended on `N`.
    fn set_arrays_apart(
        &mut self,
        lowered: &mut [NodeId],
        entity: Term,
        function: &Function,
    ) -> Result<()> {
        let template = self.sema.function_template(entity)?;
        let Some(template) = template.filter(|_| self.has(Habit::RemembersDecayedBounds)) else {
            return Ok(());
        };
        let sema = &*self.sema;
        let terms = &self.sema.terms;
        let loses_dependence = |&ty: &Term| match terms.form(ty) {
            Form::Array { element, .. } => terms.is_dependent(ty) && !terms.is_dependent(element),
            _ => false,
        };
        let takes_one = |ty: Term| sema.parameters_of(ty).iter().any(loses_dependence);
        if terms.parts(template.pattern).iter().any(|&part| terms.any_dependent(part, takes_one)) {
            return sema.unsupported("an array parameter of dependent length inside another type");
        }
        let decayed: Vec<_> =
            sema.parameters_of(template.pattern).iter().map(loses_dependence).collect();
        for &(index, spelling) in &function.array_spellings {
            if decayed.get(index) == Some(&true) && self.has(Habit::RespellsDecayedArrays) {
                let pointer = self.nodes.arena[lowered[index]];
                lowered[index] = self.distinct(pointer, spelling);
            }
        }
        Ok(())
    }

    /// `void f(int n) [[clang::enable_if(n > 0, "")]]` gives `1fUa9enable_ifIXgtfL0p_Li0EEE`.
    pub(super) fn with_conditions(
        &mut self,
        name: NodeId,
        entity: Term,
        function: &Function,
    ) -> Result<NodeId> {
        if function.enable_if.is_empty() {
            return Ok(name);
        }
        let depth = self
            .sema
            .declared(entity)
            .and_then(|decl| decl.template.as_ref())
            .map_or(u16::MAX, |head| head.depth);
        let outer = self.sema.outer_bindings(entity)?.outside(depth);
        let conditions = self.sema.substitute_all(&function.enable_if, &outer)?;
        let conditions =
            self.at(Nesting { functions: 1, ..self.nesting }, |this| this.arguments(&conditions))?;
        let conditions = self.nodes.list(&conditions);
        Ok(self.node(Node::EnableIf { name, conditions }))
    }
}
