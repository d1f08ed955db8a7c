use super::*;
use crate::model::{Expression, FunctionFlags, FunctionTraits};

impl Encoder<'_> {
    /// The name of a function or a variable, which is never itself a substitution.
    pub fn entity_name(&mut self, id: NodeId, traits: FunctionTraits) {
        self.spanned(id, &mut |this| this.name(id, traits));
    }

    // <name> ::= <nested-name> | <local-name> | <unscoped-name> [<template-args>] | <substitution> <template-args>
    pub fn name(&mut self, id: NodeId, traits: FunctionTraits) {
        if let Node::ConceptApart(concept) = self.arena[id]
            && let Node::Template { name, arguments, requires } = self.arena[concept]
        {
            self.entity_name(name, traits);
            return self.template_arguments(arguments, requires);
        }
        if let Node::Local { scope, name } = self.arena[id] {
            return self.local_name(scope, &mut |this| this.entity_name(name, traits));
        }
        match shape::prefixes(self.arena, id)
            .last()
            .filter(|&root| matches!(self.arena[root], Node::LocalScope { .. }))
        {
            Some(scope) => self.local_name(scope, &mut |this| this.nested_name(id, traits)),
            None => self.nested_name(id, traits),
        }
    }

    // <nested-name> ::= N [<CV-qualifiers>] [<ref-qualifier> | H] <prefix> <unqualified-name> [<template-args>] E
    /// Leaves out `N` and `E` where they are not needed.
    fn nested_name(&mut self, id: NodeId, traits: FunctionTraits) {
        let of_this =
            FunctionFlags::LVALUE | FunctionFlags::RVALUE | FunctionFlags::EXPLICIT_OBJECT;
        let nested = !traits.qualifiers.is_empty()
            || traits.flags.intersects(of_this)
            || shape::is_nested(self.arena, id)
                != self.arena.is_spelled(id, ItaniumSpelling::OtherNesting);
        self.push_if(nested, "N");
        self.qualifiers(traits.qualifiers);
        self.ref_qualifier(traits.flags);
        self.push_if(traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT), "H");
        self.spelled_prefix(id);
        self.push_if(nested, "E");
    }

    // <prefix> ::= <unqualified-name> | <prefix> <unqualified-name> | <prefix> <template-args> | <template-param> | <decltype> | <substitution>
    fn prefix(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::LocalScope { .. } => {}
            Node::Tagged { name, .. } => self.prefix(name),
            node => self.spanned(id, &mut |this| {
                if this.substitution(id) {
                    return;
                }
                this.spelled_prefix(id);
                if !matches!(
                    node,
                    Node::Std
                        | Node::Abbreviation(_)
                        | Node::InitializerScope { takes_slot: false, .. }
                ) {
                    this.enter(id);
                }
            }),
        }
    }

    fn unentered_prefix(&mut self, id: NodeId) {
        self.spanned(id, &mut |this| {
            if !this.substitution(id) {
                this.spelled_prefix(id)
            }
        });
    }

    fn spelled_prefix(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::Nested { scope, name } => {
                self.prefix(scope);
                self.inner_name(name);
            }
            Node::Template { name, arguments, requires } => {
                if shape::is_inherited_like_clang(self.arena, name) {
                    self.unentered_prefix(name);
                } else {
                    self.prefix(name);
                }
                self.template_arguments(arguments, requires);
            }
            Node::InitializerScope { variable, .. } => {
                self.unentered_prefix(variable);
                self.push("M");
            }
            Node::TemplateParameter { .. } | Node::Decltype { .. } | Node::PackIndex { .. } => {
                self.spelled_type(id)
            }
            _ => self.unqualified_name(id),
        }
    }

    // <local-name> ::= Z <encoding> E [d [<number>] _] (<name> | s) [<discriminator>]
    fn local_name(&mut self, scope: NodeId, name: &mut dyn FnMut(&mut Self)) {
        let Node::LocalScope { function, number } = self.arena[scope] else {
            return self.refuse("local name");
        };
        self.push("Z");
        if let Node::DefaultArgument { function, ordinal } = self.arena[function] {
            self.encoding(function);
            self.push("Ed");
            self.ordinal(ordinal);
        } else {
            self.encoding(function);
            self.push("E");
        }
        name(self);
        if let Some(discriminator) = number.checked_sub(1) {
            if self.arena.is_spelled(scope, ItaniumSpelling::BareDiscriminator) {
                return self.number(discriminator as usize);
            }
            let long = (discriminator >= 10)
                != self.arena.is_spelled(scope, ItaniumSpelling::OtherDiscriminatorForm);
            self.push(if long { "__" } else { "_" });
            self.number(discriminator as usize);
            self.push_if(long, "_");
        }
    }

    pub fn inner_name(&mut self, id: NodeId) {
        self.spanned(id, &mut |this| this.unqualified_name(id));
    }

    // <unqualified-name> ::= [<module-name>] [F] [L] (<source-name> | <operator-name> | <ctor-dtor-name> | <unnamed-type-name> | DC <source-name>+ E) [<abi-tags>]
    fn unqualified_name(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::Identifier(text) | Node::AnonymousNamespace(text) => self.counted_text(text),
            Node::Std => self.push("St"),
            Node::Abbreviation(abbreviation) => self.push(codes::abbreviation_code(abbreviation)),
            Node::AbiTagged { name, tag } => {
                self.inner_name(name);
                self.push("B");
                self.counted_text(tag);
            }
            Node::Attached { module, name } => {
                self.module_name(module);
                self.inner_name(name);
            }
            Node::Friend(name) => {
                self.push("F");
                self.inner_name(name);
            }
            Node::Internal(name) => {
                self.push("L");
                self.inner_name(name);
            }
            Node::Discriminated { name, discriminator } => {
                self.inner_name(name);
                self.text(discriminator);
            }
            Node::Operator(operator) => self.push(codes::operator_code(operator)),
            Node::Conversion(Some(ty)) => {
                self.push("cv");
                self.ty(ty);
            }
            Node::LiteralOperator(suffix) => {
                self.push("li");
                self.counted_text(suffix);
            }
            Node::VendorOperator { arity, name } => {
                self.push("v");
                self.number(arity.into());
                self.counted_text(name);
            }
            Node::Constructor { variant, inherited_from } => {
                self.push(if inherited_from.is_some() { "CI" } else { "C" });
                self.number(variant.unwrap_or(1).into());
                match inherited_from {
                    Some(base) if self.arena.is_spelled(id, ItaniumSpelling::BaseIsType) => {
                        self.ty(base)
                    }
                    Some(base) => self.entity_name(base, FunctionTraits::default()),
                    None => {}
                }
            }
            Node::Destructor { variant } => {
                self.push("D");
                self.number(variant.unwrap_or(1).into());
            }
            Node::UnnamedType { ordinal } => {
                self.push("Ut");
                self.ordinal(ordinal);
            }
            Node::UnnamedEnum { underlying, enumerator } => {
                self.push("Ue");
                self.ty(underlying);
                self.counted_text(enumerator);
            }
            Node::Block { ordinal } => {
                self.push("Ub");
                self.ordinal(ordinal);
            }
            Node::Closure { template_parameters, signature, ordinal } => {
                self.closure_signature(template_parameters, signature);
                self.ordinal(ordinal);
            }
            Node::PlacedClosure { signature, place } => {
                self.closure_signature(List::default(), signature);
                self.text(place);
            }
            Node::StructuredBinding(names) => {
                self.push("DC");
                self.list_to_end(names, Self::inner_name);
            }
            Node::StringLiteral => self.push("s"),
            _ => self.refuse("name"),
        }
    }

    // <module-name> ::= [<module-name>] W [P] <source-name> | <substitution>
    pub fn module_name(&mut self, id: NodeId) {
        let Node::Module { parent, name, partition } = self.arena[id] else {
            return self.refuse("module");
        };
        self.spanned(id, &mut |this| {
            if this.substitution(id) {
                return;
            }
            if let Some(parent) = parent {
                this.module_name(parent);
            }
            this.push(if partition { "WP" } else { "W" });
            this.counted_text(name);
            this.enter(id);
        });
    }

    // <closure-type-name> ::= Ul <template-param-decl>* [Q <expression>] <type>+ [Q <expression>] E [<number>] _
    fn closure_signature(&mut self, template_parameters: List, signature: NodeId) {
        self.push("Ul");
        self.each(template_parameters, |this, id| match this.arena[id] {
            Node::Expression(Expression::NestedRequirement(_)) => this.expression(id),
            _ => this.parameter_declaration(id),
        });
        self.parameters(signature);
        if let Node::Function { exceptions: Some(requirement), .. } = self.arena[signature]
            && let Node::Expression(_) = self.arena[requirement]
        {
            self.expression(requirement);
        }
        self.push("E");
    }
}
