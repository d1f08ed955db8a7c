//! From the model to text, spelled as llvm-cxxfilt 22 spells it wherever that keeps the meaning.

mod expressions;
mod literals;
mod names;
mod precedence;
mod scope;
mod special;
mod templates;
mod types;

pub(super) use self::expressions::{cast_word, keyword_word, spaces_around};
pub(super) use self::literals::integer_suffix;
pub(super) use self::names::{ANONYMOUS_NAMESPACE, abbreviation_spellings};
pub(super) use self::precedence::Precedence;
use self::scope::Scope;
pub(super) use self::special::{CONSTRUCTION_VTABLE_WORDS, generated_words, thunk_words};
use super::shape;
use crate::Style;
use crate::model::{Arena, List, Node, NodeId, Special, Text};
use crate::print::Output;

pub fn print(arena: &Arena, node: NodeId, style: Style, out: &mut Output) {
    let mut printer = Printer::new(arena, out);
    if style == Style::NameOnly {
        printer.name_only(node)
    } else {
        printer.print(node, &Scope::NONE)
    }
}

/// Prints a part of a symbol. The nodes `around` it, outermost first, bind its template parameters.
pub fn print_within(arena: &Arena, node: NodeId, around: &[NodeId], out: &mut Output) {
    // A part of a pattern stands for one type for each element: `KT_` is `int const, double const`.
    let is_in_pattern = around.iter().any(|&outer| matches!(arena[outer], Node::PackExpansion(_)));
    scope::within(arena, around, node, &mut |scope| {
        let mut printer = Printer::new(arena, out);
        if is_in_pattern {
            printer.repeat(node, scope);
        } else {
            printer.print(node, scope);
        }
    });
}

/// The argument that `node` stands for, if it is a template parameter.
pub fn argument(arena: &Arena, node: NodeId, around: &[NodeId]) -> Option<NodeId> {
    let mut found = None;
    if let Node::TemplateParameter { .. } = arena[node] {
        scope::within(arena, around, node, &mut |scope| {
            found = scope.argument(arena, node).map(|(argument, _)| argument)
        });
    }
    found
}

/// What the left part of a declarator leaves to print after the name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    Nothing,
    /// A pointer to one of these two needs parentheses.
    Bounds,
    Parameters,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Brackets {
    Outside,
    /// Here a `>` would end the template arguments.
    Angle,
    RoundInAngle,
}

/// Which element of its packs a pattern is being printed for.
#[derive(Clone, Copy)]
struct Expansion {
    index: usize,
    /// Known once the pattern has met a pack.
    length: Option<usize>,
}

struct Printer<'a> {
    arena: &'a Arena,
    out: &'a mut Output,
    brackets: Brackets,
    expansion: Option<Expansion>,
    /// Counts the nodes printed whose text depends on where they stand.
    dependent: usize,
}

impl<'a> Printer<'a> {
    fn new(arena: &'a Arena, out: &'a mut Output) -> Self {
        Self { arena, out, brackets: Brackets::Outside, expansion: None, dependent: 0 }
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.out.push(text);
    }

    #[inline]
    fn push_if(&mut self, wanted: bool, text: &str) {
        if wanted {
            self.push(text);
        }
    }

    fn text(&mut self, text: Text) {
        self.out.push_text(self.arena, text);
    }

    /// Nothing for 0, then one less, as the symbol has it.
    fn ordinal(&mut self, ordinal: u32) {
        if ordinal > 0 {
            self.out.push_number(u64::from(ordinal) - 1);
        }
    }

    #[inline(always)]
    fn print(&mut self, id: NodeId, scope: &Scope) {
        // Half of all nodes are identifiers, which need none of the bookkeeping.
        if let Node::Identifier(text) = self.arena[id]
            && self.out.links.is_none()
        {
            return self.text(text);
        }
        if self.left(id, scope) != Rest::Nothing {
            self.right(id, scope);
        }
    }

    /// Prints each text, then its node.
    fn join(&mut self, parts: &[(&str, NodeId)], end: &str, scope: &Scope) {
        for &(text, id) in parts {
            self.push(text);
            self.print(id, scope);
        }
        self.push(end);
    }

    /// All of a node, or of a declarator the part before the name.
    fn left(&mut self, id: NodeId, scope: &Scope) -> Rest {
        if self.out.repeat(id) {
            return Rest::Nothing;
        }
        let Some(start) = self.out.enter() else { return Rest::Nothing };
        let (mut rest, dependent) = (Rest::Nothing, self.dependent);
        match self.arena[id] {
            Node::Identifier(text) => self.text(text),
            Node::Builtin(builtin) => self.push(builtin.spelling()),
            Node::Std => self.push("std"),
            Node::Nested { scope: prefix, name } => self.nested_name(prefix, name, scope),
            Node::Template { name, arguments, .. } => {
                self.print(name, scope);
                self.template_arguments(arguments, scope);
            }
            Node::Pointer { pointee, kind, .. } => rest = self.pointer_left(pointee, kind, scope),
            Node::Qualified { ty, qualifiers } => {
                rest = self.left(ty, scope);
                self.qualifiers(qualifiers);
            }
            Node::TemplateParameter { .. } => rest = self.template_parameter(id, scope),
            _ => rest = self.other_left(id, scope),
        }
        self.out.leave(id, start);
        if rest == Rest::Nothing && dependent == self.dependent {
            self.out.remember(id, start);
        }
        rest
    }

    #[inline(never)]
    fn other_left(&mut self, id: NodeId, scope: &Scope) -> Rest {
        match self.arena[id] {
            Node::Entity { name, ty, requires, .. } => self.entity(name, ty, requires, scope),
            Node::Special(special) => self.special_name(special, scope),
            Node::Expression(expression) => {
                self.dependent += 1;
                self.expression(expression, scope)
            }
            Node::Integer { ty, negative, digits } => self.integer(ty, negative, digits, scope),
            Node::Float { ty, bits } => self.float(ty, bits, scope),
            Node::TypeLiteral(ty) => self.type_literal(ty, scope),
            Node::Number(digits) => self.text(digits),
            Node::EntityLiteral(inner)
            | Node::ExpressionArgument(inner)
            | Node::DeclaredArgument { argument: inner, .. } => return self.left(inner, scope),
            Node::Pack(elements) => self.list(elements, scope),
            Node::PackExpansion(pattern) => self.expand(pattern, scope),
            Node::PackIndex { pack, index } => self.pack_index(pack, index, scope),
            Node::ParameterDeclaration(_) => {
                self.parameter_declaration(id, &mut Default::default(), false, scope)
            }
            _ => return self.type_left(id, scope),
        }
        Rest::Nothing
    }

    /// Items between commas. An empty pack leaves no comma behind.
    fn list(&mut self, items: List, scope: &Scope) {
        let start = self.out.text.len();
        for &item in &self.arena[items] {
            let before = self.out.text.len();
            self.push_if(before > start, ", ");
            let after = self.out.text.len();
            match self.arena[item] {
                Node::Expression(_) | Node::ExpressionArgument(_) => {
                    self.assignment_expression(item, scope)
                }
                _ => self.print(item, scope),
            }
            if before < after && self.out.text.len() == after {
                self.out.retract(", ");
            }
            if self.out.is_cut() {
                break;
            }
        }
    }

    #[inline(always)]
    fn bracketed(&mut self, [open, close]: [&str; 2], inside: impl FnOnce(&mut Self)) {
        let outer = self.brackets;
        self.brackets = if open == "<" {
            Brackets::Angle
        } else if outer == Brackets::Outside {
            outer
        } else {
            Brackets::RoundInAngle
        };
        self.push(open);
        inside(self);
        self.push(close);
        self.brackets = outer;
    }

    fn in_parentheses(&mut self, id: NodeId, scope: &Scope) {
        self.bracketed(["(", ")"], |this| this.print(id, scope));
    }

    fn list_in_parentheses(&mut self, items: List, scope: &Scope) {
        self.bracketed(["(", ")"], |this| this.list(items, scope));
    }

    fn entity(
        &mut self,
        name: NodeId,
        ty: Option<NodeId>,
        requires: Option<NodeId>,
        outer: &Scope,
    ) {
        let scope = &Scope::of_entity(self.arena, name, outer);
        let Some((ty, Node::Function { result, .. })) = ty.map(|ty| (ty, self.arena[ty])) else {
            return self.print(name, &scope.for_name());
        };
        if let Some(result) = result
            && self.left(result, scope) == Rest::Nothing
        {
            self.push(" ");
        }
        self.print(name, &scope.for_name());
        self.right(ty, scope);
        if let Node::EnableIf { conditions, .. } = self.arena[name] {
            self.push(" [enable_if:");
            self.list(conditions, scope);
            self.push("]");
        }
        if let Some(constraint) = requires {
            self.join(
                &[(" requires ", constraint)],
                "",
                &scope.for_constraint_of(self.arena, name),
            );
        }
    }

    fn name_only(&mut self, id: NodeId) {
        match self.arena[id] {
            Node::Entity { name, .. } => self.entity(name, None, None, &Scope::NONE),
            Node::Special(
                Special::Decorated { symbol, .. } | Special::WithoutUnderscore(symbol),
            ) => self.name_only(symbol),
            _ => self.print(id, &Scope::NONE),
        }
    }
}
