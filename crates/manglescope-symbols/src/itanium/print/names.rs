use super::scope::Binding;
use super::*;
use crate::model::Abbreviation;

pub const ANONYMOUS_NAMESPACE: &str = "(anonymous namespace)";

/// The usual text, the template's name, and its arguments.
pub fn abbreviation_spellings(abbreviation: Abbreviation) -> [&'static str; 3] {
    const STREAM: &str = "<char, std::char_traits<char>>";
    match abbreviation {
        Abbreviation::Allocator => ["std::allocator", "allocator", ""],
        Abbreviation::BasicString => ["std::basic_string", "basic_string", ""],
        Abbreviation::String => {
            ["std::string", "basic_string", "<char, std::char_traits<char>, std::allocator<char>>"]
        }
        Abbreviation::Istream => ["std::istream", "basic_istream", STREAM],
        Abbreviation::Ostream => ["std::ostream", "basic_ostream", STREAM],
        Abbreviation::Iostream => ["std::iostream", "basic_iostream", STREAM],
    }
}

impl Printer<'_> {
    #[inline]
    pub fn nested_name(&mut self, prefix: NodeId, name: NodeId, scope: &Scope) {
        if !matches!(self.arena[name], Node::Identifier(_))
            && matches!(
                self.arena[shape::last_part(self.arena, name)],
                Node::Constructor { .. } | Node::Destructor { .. }
            )
        {
            return self.constructor_or_destructor(prefix, name, scope);
        }
        self.print(prefix, scope);
        self.push("::");
        self.print(name, scope);
    }

    fn constructor_or_destructor(&mut self, class: NodeId, name: NodeId, scope: &Scope) {
        if let Node::Abbreviation(abbreviation) = self.arena[class] {
            let Some(start) = self.out.enter() else { return };
            let [_, template, arguments] = abbreviation_spellings(abbreviation);
            for text in ["std::", template, arguments] {
                self.push(text);
            }
            self.out.leave(class, start);
        } else {
            self.print(class, scope);
        }
        self.push("::");
        let Some(start) = self.out.enter() else { return };
        let own = shape::last_part(self.arena, name);
        self.push_if(matches!(self.arena[own], Node::Destructor { .. }), "~");
        let (class, _) = self.resolved(class, scope);
        match self.arena[shape::last_part(self.arena, class)] {
            Node::Identifier(text) => self.text(text),
            Node::Abbreviation(abbreviation) => self.push(abbreviation_spellings(abbreviation)[1]),
            _ => {}
        }
        self.out.leave(own, start);
        // Only the tags are left, since a constructor alone prints nothing.
        self.print(name, scope);
    }

    pub fn name(&mut self, id: NodeId, scope: &Scope) {
        match self.arena[id] {
            Node::Abbreviation(abbreviation) => self.push(abbreviation_spellings(abbreviation)[0]),
            Node::AnonymousNamespace(_) => self.push(ANONYMOUS_NAMESPACE),
            Node::Operator(operator) => {
                self.push(operator.keyword());
                self.push(operator.spelling());
            }
            Node::Conversion(Some(ty)) => {
                self.join(&[("operator ", ty)], "", &scope.for_conversion())
            }
            Node::LiteralOperator(suffix) => {
                self.push("operator\"\" ");
                self.text(suffix);
            }
            Node::VendorOperator { name, .. } => {
                self.push("operator ");
                self.text(name);
            }
            Node::AbiTagged { name, tag } => {
                self.join(&[("", name)], "[abi:", scope);
                self.text(tag);
                self.push("]");
            }
            Node::Internal(inner)
            | Node::Discriminated { name: inner, .. }
            | Node::ConceptApart(inner)
            | Node::EnableIf { name: inner, .. }
            | Node::InitializerScope { variable: inner, .. }
            | Node::LocalScope { function: inner, .. }
            | Node::DefaultArgument { function: inner, .. } => self.print(inner, scope),
            Node::Friend(name) => self.join(&[("friend ", name)], "", scope),
            Node::Attached { module, name } => self.join(&[("", name), ("@", module)], "", scope),
            Node::Module { parent, name, partition } => {
                if let Some(parent) = parent {
                    self.print(parent, scope);
                }
                self.push_if(partition || parent.is_some(), if partition { ":" } else { "." });
                self.text(name);
            }
            Node::Local { scope: function, name } => {
                self.join(&[("", function), ("::", name)], "", scope)
            }
            Node::StringLiteral => self.push("string literal"),
            Node::UnnamedType { ordinal } => {
                self.push("'unnamed");
                self.ordinal(ordinal);
                self.push("'");
            }
            Node::UnnamedEnum { underlying, enumerator } => {
                self.join(&[("'enum : ", underlying)], " {", scope);
                self.text(enumerator);
                self.push("}'");
            }
            Node::Block { .. } => self.push("'block-literal'"),
            Node::Closure { template_parameters, signature, ordinal } => {
                self.push("'lambda");
                self.ordinal(ordinal);
                self.push("'");
                self.closure_signature(template_parameters, signature, 0, scope);
            }
            Node::PlacedClosure { signature, place } => {
                self.push("'lambda at ");
                self.push(
                    &self.arena[place]
                        .replace("->", ":")
                        .replace('_', ":")
                        .replace(['m', '~'], " from "),
                );
                self.push("'");
                self.closure_signature(List::default(), signature, 0, scope);
            }
            Node::StructuredBinding(names) => {
                self.bracketed(["[", "]"], |this| this.list(names, scope))
            }
            _ => {}
        }
    }

    pub fn closure_signature(
        &mut self,
        declarations: List,
        signature: NodeId,
        level: u16,
        outer: &Scope,
    ) {
        let Node::Function { parameters, exceptions, traits, .. } = self.arena[signature] else {
            return;
        };
        let scope = &outer.with(Binding::Lambda { declarations, level });
        self.parameter_declarations(declarations, &mut Default::default(), scope);
        self.parameters(parameters, traits.flags, scope);
        if let Some(requirement) = exceptions {
            self.lambda_constraint(requirement, scope);
        }
    }
}
