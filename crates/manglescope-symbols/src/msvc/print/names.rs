use super::Printer;
use crate::Omit;
use crate::model::{Microsoft, Node, NodeId};
use crate::msvc::codes::{GENERATED_NAMES, row_of};
use crate::msvc::shape::{Component, integer, plain, split_name};

impl Printer<'_> {
    pub(super) fn name(&mut self, id: NodeId) {
        let (component, scope) = split_name(self.arena, id);
        let Some(start) = self.out.enter() else { return };
        if let Some(scope) = scope {
            self.name(scope);
            self.push("::");
        }
        let own = self.out.text.len();
        self.component(component, scope);
        // In the symbol, a template's node stands for its template-id without the scopes.
        self.out.leave(id, if component.arguments.is_some() { own } else { start });
    }

    #[inline]
    fn component(&mut self, Component { name, arguments }: Component, scope: Option<NodeId>) {
        let links = self.out.links.is_some() && (scope.is_some() || arguments.is_some());
        match self.arena[name] {
            Node::Identifier(text) if !links => self.out.push_text(self.arena, text),
            _ => self.node(name, |this| this.unqualified_name(name, scope)),
        }
        let Some(arguments) = arguments else { return self.conversion_type(name) };
        let recalled = matches!(self.arena[name], Node::Microsoft(Microsoft::Recalled(_)));
        self.push("<");
        self.omitting(if recalled { Omit::empty() } else { self.omit }, |this| {
            this.list(arguments)
        });
        self.push(">");
        self.conversion_type(name);
    }

    #[inline]
    fn conversion_type(&mut self, name: NodeId) {
        if let Node::Conversion(_) = self.arena[name] {
            self.push(" ");
            match self.converts_to.take() {
                Some(ty) => self.any(ty),
                None => self.push("auto"),
            }
        }
    }

    fn unqualified_name(&mut self, id: NodeId, scope: Option<NodeId>) {
        let arena = self.arena;
        match arena[plain(arena, id)] {
            Node::Identifier(text) => self.out.push_text(arena, text),
            node @ (Node::Constructor { .. } | Node::Destructor { .. }) => {
                self.push_if(matches!(node, Node::Destructor { .. }), "~");
                // The class's name is printed twice, and this copy belongs to the `?0` or `?1`.
                let links = self.out.links.take();
                match scope {
                    Some(class) => self.component(split_name(arena, class).0, None),
                    None => self.push("`class'"),
                }
                self.out.links = links;
            }
            Node::Operator(operator) => {
                self.push(operator.keyword());
                self.push(operator.spelling());
            }
            Node::Conversion(_) => self.push("operator"),
            Node::LiteralOperator(suffix) => {
                self.push("operator \"\"");
                self.push(&arena[suffix]);
            }
            Node::AnonymousNamespace(_) => self.push("`anonymous namespace'"),
            Node::LocalScope { function, number } => {
                self.push("`");
                self.omitting(Omit::empty(), |this| this.any(function));
                self.push("'::`");
                self.out.push_number(number.into());
                self.push("'");
            }
            Node::Microsoft(name) => self.generated_name(name),
            _ => {}
        }
    }

    fn generated_name(&mut self, name: Microsoft) {
        match name {
            Microsoft::Generated(name) => {
                self.push(row_of(GENERATED_NAMES, name).map_or("", |row| row.2))
            }
            Microsoft::TypeDescriptor(ty) => {
                self.declare(ty, |this| this.push("`RTTI Type Descriptor'"))
            }
            Microsoft::BaseDescriptor(numbers) => {
                self.push("`RTTI Base Class Descriptor at (");
                for (index, &number) in self.arena[numbers].iter().enumerate() {
                    self.push_if(index > 0, ", ");
                    self.offset(number, index == 1);
                }
                self.push(")'");
            }
            Microsoft::Initializer { variable, destroys } => {
                self.push(if destroys {
                    "`dynamic atexit destructor for "
                } else {
                    "`dynamic initializer for "
                });
                self.push(
                    if matches!(self.arena[plain(self.arena, variable)], Node::Entity { .. }) {
                        "`"
                    } else {
                        "'"
                    },
                );
                self.any(variable);
                self.push("''");
            }
            Microsoft::InitializerPointer(member) => {
                if let Node::Entity { name, .. } = self.arena[member] {
                    self.name(name)
                }
            }
            Microsoft::ParameterObject(value) => {
                self.push("`template parameter object for ");
                self.any(value);
                self.push("'");
            }
            Microsoft::Interface(name) => {
                self.push("[");
                self.name(name);
                self.push("]");
            }
            _ => {}
        }
    }

    /// Prints a number that stands for 32 bits.
    pub(super) fn offset(&mut self, id: NodeId, signed: bool) {
        let value = integer(self.arena, id);
        self.node(id, |this| {
            this.signed(if signed { (value as i32).into() } else { (value as u32).into() })
        });
    }
}
