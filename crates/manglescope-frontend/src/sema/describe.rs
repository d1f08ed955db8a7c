//! Terms as short text, for messages and for the names of entities.

use manglescope_symbols::model::Qualifiers;

use super::Sema;
use crate::declaration::DeclId;
use crate::form::Form;
use crate::term::{Name, Term};

/// Typedefs can make a type's text grow exponentially.
const LONGEST: usize = 300;

impl Sema<'_> {
    pub fn describe(&self, term: Term) -> String {
        let mut text = String::new();
        self.write(term, &mut text);
        text
    }

    pub fn describe_name(&self, name: Name) -> String {
        match name {
            Name::Identifier(atom) => self.terms[atom].into(),
            Name::Operator(operator) => operator.function_name(),
            Name::Literal(suffix) => format!("operator\"\"{}", &self.terms[suffix]),
            Name::Conversion => "(conversion)".into(),
            Name::Constructor => "(constructor)".into(),
            Name::Destructor => "(destructor)".into(),
            Name::Unnamed => "(unnamed)".into(),
        }
    }

    fn write(&self, term: Term, text: &mut String) {
        if text.len() > 4 * LONGEST {
            return;
        }
        match self.terms.form(term) {
            Form::Builtin(builtin) => *text += builtin.spelling(),
            Form::Entity { id, parent, arguments } => {
                self.write_entity(id, parent, arguments, text)
            }
            Form::Integer { value, .. } => *text += &value.to_string(),
            Form::Qualified { ty, qualifiers, .. } => {
                self.write(ty, text);
                *text += if qualifiers.contains(Qualifiers::CONST) { " const" } else { "" };
            }
            Form::Pointer { pointee, kind, .. } => {
                self.write(pointee, text);
                *text += kind.spelling();
            }
            Form::MemberPointer { class, member } => {
                self.write(member, text);
                text.push(' ');
                self.write(class, text);
                *text += "::*";
            }
            Form::Array { element, .. } => {
                self.write(element, text);
                *text += "[]";
            }
            Form::Function { result, .. } => {
                self.write(result, text);
                *text += "(…)";
            }
            Form::List(items) | Form::Pack(items) => {
                for (index, &item) in self.flatten(&items).iter().enumerate() {
                    *text += if index > 0 { ", " } else { "" };
                    if text.len() > LONGEST {
                        return text.push('…');
                    }
                    self.write(item, text);
                }
            }
            _ => text.push('…'),
        }
    }

    fn write_entity(
        &self,
        id: DeclId,
        parent: Option<Term>,
        arguments: Option<Term>,
        text: &mut String,
    ) {
        let decl = &self.decls[id];
        // Inline namespaces differ between libraries, and an entity's name must not.

        if let Some(scope) = parent
            .map(|scope| self.outside_inline_namespaces(scope))
            .filter(|&scope| scope != self.global())
        {
            self.write(scope, text);
            *text += "::";
        }
        *text += &match decl.name {
            Name::Constructor => self.describe_name(self.decls[decl.parent].name),
            Name::Destructor => format!("~{}", self.describe_name(self.decls[decl.parent].name)),
            Name::Unnamed if decl.closure().is_some() => "(lambda)".into(),
            name => self.describe_name(name),
        };
        if let Some(arguments) = arguments {
            text.push('<');
            self.write(arguments, text);
            text.push('>');
        }
    }
}
