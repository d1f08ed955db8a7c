//! What the source declares. A template is kept only as its pattern: a member of `Box<int>` is the
//! pattern's member under that parent, and its type is substituted when it is asked for.

use std::rc::Rc;

use manglescope_symbols::model::{Access, ClassKey, Placement};

use crate::Assumption;
use crate::body::Body;
use crate::failure::Span;
use crate::layout_hints::LayoutHints;
use crate::marks::{Marks, Versions};
use crate::term::{Atom, Name, Term};

/// Earlier declarations have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DeclId(u32);

impl DeclId {
    pub const GLOBAL: Self = Self(0);

    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Decl {
    pub name: Name,
    pub kind: DeclKind,
    pub parent: DeclId,
    /// The entity as seen from inside: a template has its own parameters as arguments.
    pub this: Term,
    pub template: Option<Rc<Template>>,
    /// Partial and explicit specializations.
    pub specializations: Vec<DeclId>,
    /// In source order. A function's members are its locals.
    pub members: Vec<DeclId>,
    pub access: Access,
    pub spaces: crate::sema::Spaces,
    pub abi_tags: Vec<Atom>,
    pub marks: Marks,
    /// From `__declspec(uuid("…"))`.
    pub uuid: Option<Atom>,
    pub layout_hints: Option<Box<LayoutHints>>,
    /// `Exported` or `Hidden`, if an attribute says so.
    pub visibility: Option<crate::Linkage>,
    pub numbering: Numbering,
    pub origin: Origin,
    pub place: Place,
    /// Reported if a symbol turns out to depend on them.
    pub guesses: Vec<Guess>,
    /// Expressions in the body or the initializer that may instantiate a template or name a table.
    pub uses: Vec<Term>,
}

/// Where the latest declaration stands in the source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub whole: Span,
    pub name: Span,
    pub parameters: Vec<Span>,
    /// A lambda's line and column. From a macro: the outermost use, its own text, then each use between.
    pub positions: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Source,
    Library,
    /// Used but never declared.
    Assumed,
}

#[derive(Clone, Debug)]
pub(crate) struct Guess {
    pub assumption: Assumption,
    pub affects: Affects,
}

/// Which symbols a guess can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Affects {
    Both,
    Itanium,
    Msvc,
    /// Only the instantiation with proposed arguments.
    Proposal,
}

#[derive(Clone, Debug)]
pub(crate) enum DeclKind {
    Namespace(Namespace),
    Class(Class),
    Enum {
        underlying: Option<Term>,
        scoped: bool,
    },
    Enumerator(Term),
    /// A typedef, an alias template, a namespace alias or a using-declaration.
    Alias(Term),
    Function(Function),
    Variable(Variable),
    /// It takes room in its class, but is no member.
    UnnamedBitField {
        ty: Term,
        bits: Initializer,
    },
    Concept(Term),
    /// `__make_integer_seq` and `__type_pack_element`.
    IntrinsicTemplate,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Namespace {
    pub inline: bool,
    pub inline_children: Vec<DeclId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub key: ClassKey,
    pub defined: bool,
    pub bases: Vec<Base>,
    /// Bases whose constructors a using-declaration inherits.
    pub inherits: Vec<Term>,
    /// A lambda with no captures, which converts to a pointer to function.
    pub captureless: bool,
    /// A lambda's call operator.
    pub closure: Option<DeclId>,
    pub has_friend_class: bool,
    /// The keyword of the first declaration, if the definition has another.
    pub first_key: Option<ClassKey>,
}

impl Class {
    pub fn declared(key: ClassKey) -> Self {
        Self {
            key,
            defined: false,
            bases: Vec::new(),
            inherits: Vec::new(),
            captureless: false,
            closure: None,
            has_friend_class: false,
            first_key: None,
        }
    }

    pub fn has_captures(&self) -> bool {
        self.closure.is_some() && !self.captureless
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Base {
    pub ty: Term,
    pub is_virtual: bool,
    pub access: Access,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// As first declared, since MSVC keeps that spelling.
    pub ty: Term,
    pub linkage: Linkage,
    pub requires: Option<Term>,
    pub deleted: bool,
    pub defaulted: Defaulted,
    pub exceptions: Exceptions,
    pub pure: bool,
    /// The condition of `explicit`, which is `true` if it has none.
    pub explicit: Option<Term>,
    /// `constexpr` or `consteval`.
    pub constant: bool,
    /// `consteval`, and so without a symbol.
    pub immediate: bool,
    /// How many trailing parameters have default arguments.
    pub defaults: usize,
    /// Those that were understood.
    pub default_arguments: Vec<DefaultArgument>,
    /// The conditions of Clang's `enable_if` attributes.
    pub enable_if: Vec<Term>,
    pub versions: Versions,
    /// Each parameter with Clang's `pass_object_size`, by index, and its text in a symbol.
    pub object_sizes: Vec<(usize, Atom)>,
    /// How each array parameter's element is spelled, by index, which Clang's substitutions heed.
    pub array_spellings: Vec<(usize, Term)>,
    /// An OpenCL kernel.
    pub kernel: bool,
    /// Defined inside the class template that is its parent here, but a member of the namespace.
    pub friend: bool,
    /// The base that a constructor is inherited from.
    pub inherited_from: Option<Term>,
    pub body: Option<Rc<Body>>,
}

#[derive(Clone, Debug)]
pub(crate) struct DefaultArgument {
    /// That of its parameter.
    pub index: usize,
    pub value: Term,
    pub uses: Vec<Term>,
}

/// Whether the compiler writes a function's definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Defaulted {
    No,
    /// It declares the function too.
    Implicitly,
    AtFirstDeclaration,
    /// `= default` outside the class, which counts as user-provided.
    Later,
}

impl Defaulted {
    /// Only such a function can be trivial, or turn out to be deleted.
    pub fn is_from_the_start(self) -> bool {
        matches!(self, Self::Implicitly | Self::AtFirstDeclaration)
    }
}

/// Whether a function has an exception specification, which its type then holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Exceptions {
    #[default]
    Unstated,
    Stated,
    NotUnderstood,
}

impl Function {
    pub fn new(ty: Term, linkage: Linkage) -> Self {
        Self {
            ty,
            linkage,
            requires: None,
            deleted: false,
            defaulted: Defaulted::No,
            exceptions: Exceptions::Unstated,
            pure: false,
            explicit: None,
            constant: false,
            immediate: false,
            defaults: 0,
            default_arguments: Vec::new(),
            enable_if: Vec::new(),
            versions: Versions::default(),
            object_sizes: Vec::new(),
            array_spellings: Vec::new(),
            kernel: false,
            friend: false,
            inherited_from: None,
            body: None,
        }
    }

    /// That of the parameter at `index`.
    pub fn default_argument(&self, index: usize) -> Option<Term> {
        self.default_arguments
            .iter()
            .find(|default| default.index == index)
            .map(|default| default.value)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// Unknown only where a demangler's text gives just the name.
    pub ty: Option<Term>,
    pub linkage: Linkage,
    pub thread_local: bool,
    pub mutable: bool,
    /// `constexpr` or `constinit`, and so needing no code to initialize.
    pub constant: bool,
    pub defined: bool,
    pub initializer: Initializer,
    /// The width of a bit-field.
    pub bits: Initializer,
    /// The names of a structured binding, on its unnamed variable and on each name.
    pub bindings: Vec<Atom>,
}

impl Variable {
    pub fn automatic(ty: Term, initializer: Initializer) -> Self {
        let linkage = Linkage { placement: None, ..Linkage::of(Placement::Local) };
        Self { initializer, ..Self::new(Some(ty), linkage) }
    }

    pub fn new(ty: Option<Term>, linkage: Linkage) -> Self {
        Self {
            ty,
            linkage,
            thread_local: false,
            mutable: false,
            constant: false,
            defined: false,

            initializer: Initializer::None,
            bits: Initializer::None,
            bindings: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Initializer {
    None,
    Value(Term),
    NotUnderstood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Linkage {
    /// `Instance` is a field or a non-static member function. An automatic variable has none.
    pub placement: Option<Placement>,
    pub extern_c: bool,
    /// Clang's attribute, which mangles a C function after all.
    pub overloadable: bool,
    pub internal: bool,
    pub inline: bool,
    /// From `asm("name")`.
    pub label: Option<Atom>,
}

impl Linkage {
    pub fn of(placement: Placement) -> Self {
        Self {
            placement: Some(placement),
            extern_c: false,
            overloadable: false,
            internal: false,
            inline: false,
            label: None,
        }
    }

    pub fn inline(placement: Placement) -> Self {
        Self { inline: true, ..Self::of(placement) }
    }

    pub fn has_this(self) -> bool {
        matches!(self.placement, Some(Placement::Instance | Placement::Virtual))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Template {
    pub depth: u16,
    pub parameters: Vec<TemplateParameter>,
    pub requires: Option<Term>,
}

impl Template {
    /// Whether two declarations have the same template-head, or both have none ([temp.over.link]).
    pub fn are_equivalent(first: Option<&Self>, second: Option<&Self>) -> bool {
        let (Some(first), Some(second)) = (first, second) else {
            return first.is_none() && second.is_none();
        };
        let mut pairs = first.parameters.iter().zip(&second.parameters);
        first.requires == second.requires
            && first.parameters.len() == second.parameters.len()
            && pairs
                .all(|(one, other)| one.term == other.term && one.constraint == other.constraint)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TemplateParameter {
    pub term: Term,
    pub default: Option<Term>,
    /// A `Kind::TypeConstraint`.
    pub constraint: Option<Term>,
    /// Those of a template template parameter.
    pub inner: Option<Rc<Template>>,
    /// Whether it stands for an `auto` function parameter.
    pub invented: bool,
}

impl TemplateParameter {
    /// One with no default and no constraint.
    pub fn plain(term: Term) -> Self {
        Self { term, default: None, constraint: None, inner: None, invented: false }
    }
}

/// What tells apart local and unnamed entities. Each count starts at 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Numbering {
    /// Earlier entities of this name in the function, lambdas with these parameters, or unnamed
    /// types of the class.
    pub same: u32,
    /// Earlier lambdas of any signature in the context.
    pub sibling: u32,
    /// Earlier unnamed types of the whole source.
    pub unnamed: u32,
    /// MSVC's number for the enclosing block.
    pub block: u32,
    /// The first variable or typedef declared with an unnamed type.
    pub declarator: Option<Atom>,
    /// The variable whose initializer holds a lambda.
    pub initializes: Option<DeclId>,
    /// The parameter whose default argument holds a lambda, counted from the last.
    pub default_argument: Option<u32>,
    /// A lambda in the default argument of a function that is no member. Other files need not agree
    /// on it, even in a template.
    pub is_file_local: bool,
}

impl Decl {
    pub fn class(&self) -> Option<&Class> {
        if let DeclKind::Class(class) = &self.kind { Some(class) } else { None }
    }

    pub fn class_mut(&mut self) -> Option<&mut Class> {
        if let DeclKind::Class(class) = &mut self.kind { Some(class) } else { None }
    }

    pub fn function(&self) -> Option<&Function> {
        if let DeclKind::Function(function) = &self.kind { Some(function) } else { None }
    }

    pub fn function_mut(&mut self) -> Option<&mut Function> {
        if let DeclKind::Function(function) = &mut self.kind { Some(function) } else { None }
    }

    pub fn variable(&self) -> Option<&Variable> {
        if let DeclKind::Variable(variable) = &self.kind { Some(variable) } else { None }
    }

    pub fn variable_mut(&mut self) -> Option<&mut Variable> {
        if let DeclKind::Variable(variable) = &mut self.kind { Some(variable) } else { None }
    }

    pub fn namespace(&self) -> Option<&Namespace> {
        if let DeclKind::Namespace(namespace) = &self.kind { Some(namespace) } else { None }
    }

    pub fn namespace_mut(&mut self) -> Option<&mut Namespace> {
        if let DeclKind::Namespace(namespace) = &mut self.kind { Some(namespace) } else { None }
    }

    pub fn linkage(&self) -> Option<Linkage> {
        match &self.kind {
            DeclKind::Function(Function { linkage, .. })
            | DeclKind::Variable(Variable { linkage, .. }) => Some(*linkage),
            _ => None,
        }
    }

    pub fn is_tag(&self) -> bool {
        matches!(self.kind, DeclKind::Class(_) | DeclKind::Enum { .. })
    }

    /// An unnamed class that declares nothing but its members, as `union { int a; };` does.
    pub fn is_anonymous(&self) -> bool {
        self.name == Name::Unnamed
            && self.numbering.declarator.is_none()
            && self.class().is_some_and(|class| class.closure.is_none())
    }

    pub fn is_friend(&self) -> bool {
        self.function().is_some_and(|function| function.friend)
    }

    pub fn is_defined_class(&self) -> bool {
        self.class().is_some_and(|class| class.defined)
    }

    pub fn is_inline_namespace(&self) -> bool {
        self.namespace().is_some_and(|namespace| namespace.inline)
    }

    /// Those directly inside a namespace.
    pub fn inline_namespaces(&self) -> &[DeclId] {
        self.namespace().map_or(&[], |namespace| &namespace.inline_children)
    }

    pub fn is_field(&self) -> bool {
        self.variable().is_some_and(|variable| variable.linkage.has_this())
    }

    pub fn is_binding_name(&self) -> bool {
        self.name != Name::Unnamed
            && self.variable().is_some_and(|variable| !variable.bindings.is_empty())
    }

    /// A lambda's call operator.
    pub fn closure(&self) -> Option<DeclId> {
        self.class()?.closure
    }
}
