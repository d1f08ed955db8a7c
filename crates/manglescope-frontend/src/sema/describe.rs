//! Terms as short text, for messages and for the names of entities.

use manglescope_symbols::model::Qualifiers;

use super::Sema;
use crate::declaration::DeclId;
use crate::term::{Kind, Name, Term};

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
        let (kind, parts) = self.terms.view(term);
        match kind {
            Kind::Builtin(builtin) => *text += builtin.spelling(),
            Kind::Entity(id) => self.write_entity(id, &parts, text),
            Kind::Integer(value) => *text += &value.to_string(),
            Kind::Qualified(qualifiers, _) => {
                self.write(parts[0], text);
                *text += if qualifiers.contains(Qualifiers::CONST) { " const" } else { "" };
            }
            Kind::Pointer(kind, _) => {
                self.write(parts[0], text);
                *text += kind.spelling();
            }
            Kind::MemberPointer => {
                self.write(parts[1], text);
                text.push(' ');
                self.write(parts[0], text);
                *text += "::*";
            }
            Kind::Array | Kind::Function(_) => {
                self.write(parts[0], text);
                *text += if kind == Kind::Array { "[]" } else { "(…)" };
            }
            Kind::List | Kind::Pack => {
                for (index, &part) in self.flatten(&parts).iter().enumerate() {
                    *text += if index > 0 { ", " } else { "" };
                    if text.len() > LONGEST {
                        return text.push('…');
                    }
                    self.write(part, text);
                }
            }
            _ => text.push('…'),
        }
    }

    fn write_entity(&self, id: DeclId, parts: &[Term], text: &mut String) {
        let decl = &self.decls[id];
        // Inline namespaces differ between libraries, and an entity's name must not.
        let shown = |scope| {
            self.lineage(scope)
                .find(|(_, own)| own.namespace().is_none_or(|own| !own.inline))
                .map(|(scope, _)| scope)
        };
        if let Some(scope) =
            parts.first().and_then(|&parent| shown(parent)).filter(|&scope| scope != self.global())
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
        if let Some(&arguments) = parts.get(1) {
            text.push('<');
            self.write(arguments, text);
            text.push('>');
        }
    }
}
