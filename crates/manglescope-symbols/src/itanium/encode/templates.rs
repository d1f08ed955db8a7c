use super::*;
use crate::model::ParameterDeclaration;

impl Encoder<'_> {
    // <template-args> ::= I <template-arg>+ [Q <expression>] E
    pub fn template_arguments(&mut self, arguments: List, requires: Option<NodeId>) {
        self.push("I");
        self.each(arguments, Self::template_argument);
        self.requires_clause(requires);
        self.push("E");
    }

    // <template-arg> ::= <type> | X <expression> E | <expr-primary> | J <template-arg>* E | <template-param-decl> <template-arg>
    pub fn template_argument(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::Integer { .. }
            | Node::Float { .. }
            | Node::TypeLiteral(_)
            | Node::EntityLiteral(_) => self.expression(id),
            Node::ExpressionArgument(_)
                if self.arena.is_spelled(id, ItaniumSpelling::BareMemberTemplate) =>
            {
                self.ty(id)
            }
            Node::ExpressionArgument(expression) => self.spanned(id, &mut |this| {
                this.push("X");
                this.expression(expression);
                this.push("E");
            }),
            Node::Pack(elements) => self.spanned(id, &mut |this| {
                this.push(if this.arena.is_spelled(id, ItaniumSpelling::PackWithI) {
                    "I"
                } else {
                    "J"
                });
                this.list_to_end(elements, Self::template_argument);
            }),
            Node::DeclaredArgument { declaration, argument } => self.spanned(id, &mut |this| {
                this.parameter_declaration(declaration);
                this.template_argument(argument);
            }),
            _ => self.ty(id),
        }
    }

    // <template-param-decl> ::= Ty | Tk <name> | Tn <type> | Tt <template-param-decl>* [Q <expression>] E | Tp <template-param-decl>
    pub fn parameter_declaration(&mut self, id: NodeId) {
        let Node::ParameterDeclaration(declaration) = self.arena[id] else {
            return self.refuse("template parameter");
        };
        self.spanned(id, &mut |this| match declaration {
            ParameterDeclaration::Type => this.push("Ty"),
            ParameterDeclaration::Constrained(concept) => {
                this.push("Tk");
                this.entity_name(concept, Default::default());
            }
            ParameterDeclaration::Value(ty) => {
                this.push("Tn");
                this.ty(ty);
            }
            ParameterDeclaration::Template { parameters, requires } => {
                this.push("Tt");
                this.each(parameters, Self::parameter_declaration);
                this.requires_clause(requires);
                this.push("E");
            }
            ParameterDeclaration::Pack(element) => {
                this.push("Tp");
                this.parameter_declaration(element);
            }
        });
    }

    // <requires-clause> ::= Q <expression>
    pub fn requires_clause(&mut self, requires: Option<NodeId>) {
        if let Some(constraint) = requires {
            self.push("Q");
            self.expression(constraint);
        }
    }

    // <template-param> ::= T [L <number> _] [<number>] _
    pub fn template_parameter(&mut self, id: NodeId) {
        let Node::TemplateParameter { level, index, .. } = self.arena[id] else {
            return self.refuse("template parameter");
        };
        self.push("T");
        if level > 0 {
            self.push("L");
            self.ordinal(level.into());
        }
        self.ordinal(index);
    }
}
