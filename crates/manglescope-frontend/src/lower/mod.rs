//! From terms to the model. Each scheme records different things, so each has its own lowering.

mod itanium;
mod kernels;
mod msvc;
mod plain;
mod tables;
mod vectors;

use manglescope_symbols::limits;
use manglescope_symbols::model::{Builtin, Encoded, Generated, Interner, List, Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declaration::DeclId;
use crate::failure::{Cause, Result};
use crate::layout::Call;
use crate::layout::msvc::BaseDescriptor;
use crate::sema::{Activity, DEEPEST, Prototype, Sema};
use crate::target::{ExtendedType, Spelling, Usage};
use crate::term::{Kind, Term};

pub(super) use itanium::Itanium;
pub(super) use kernels::KernelName;
pub(super) use msvc::Msvc;
pub(super) use tables::Numbered;

/// Outside MSVC's scheme, Clang puts this before the name of a `__regcall` function.
pub(super) const REGCALL_PREFIX: &str = "__regcall3__";

/// What the symbols that a file has had so far mean for the next.
#[derive(Default)]
pub(super) struct FileState {
    private: PrivateNumbers,
    /// What each derived class would list again is listed once.
    listed_descriptors: FxHashSet<BaseDescriptor>,
    listed_thunks: FxHashSet<Call>,
}

impl FileState {
    pub fn private_count(&self) -> usize {
        self.private.given.len()
    }
}

/// Clang numbers what no other file can name in the order that it first mangles each.
#[derive(Default)]
struct PrivateNumbers {
    given: FxHashMap<Term, u32>,
    next: FxHashMap<Option<Term>, u32>,
}

impl PrivateNumbers {
    /// Outside functions, Itanium's count takes in the functions' too: after `void f() { []{}(); }`,
    /// a global lambda is `$_1`.
    fn in_file(&mut self, entity: Term) -> u32 {
        let count = self.given.len() as u32;
        *self.given.entry(entity).or_insert(count)
    }

    fn of(&mut self, entity: Term, within: Option<Term>) -> u32 {
        *self.given.entry(entity).or_insert_with(|| {
            let next = self.next.entry(within).or_default();
            *next += 1;
            *next - 1
        })
    }
}

/// What the symbols of one entity rest on.
#[derive(Default)]
pub(super) struct Dependencies {
    pub declarations: Vec<DeclId>,
    pub notes: Vec<String>,
}

/// The work on one entity's symbols that both schemes share.
pub(super) struct Lowering<'s, 'o> {
    pub sema: &'s mut Sema<'o>,
    file: &'s mut FileState,
    pub dependencies: Dependencies,
    /// Which term each node came from.
    pub origins: FxHashMap<NodeId, Term>,
    /// The nodes of the parameters of the function last lowered.
    pub parameters: Vec<NodeId>,
    pub kernel_name: Option<KernelName>,
    /// Where the source instantiates the entity explicitly.
    pub instantiated_at: Option<usize>,
    nodes: Interner,
    distinct: FxHashMap<(Node, Term), NodeId>,
    steps: usize,
    /// How many types are being lowered, each within the last.
    depth: usize,
}

impl<'s, 'o> Lowering<'s, 'o> {
    pub fn new(sema: &'s mut Sema<'o>, file: &'s mut FileState) -> Self {
        Self {
            sema,
            file,
            dependencies: Dependencies::default(),
            origins: FxHashMap::default(),
            parameters: Vec::new(),
            kernel_name: None,
            instantiated_at: None,
            nodes: Interner::default(),
            distinct: FxHashMap::default(),
            steps: 0,
            depth: 0,
        }
    }

    fn node(&mut self, node: Node) -> NodeId {
        self.nodes.intern(node)
    }

    /// A node that equals another in spelling but shares a slot only with those for the same term.
    fn distinct(&mut self, node: Node, term: Term) -> NodeId {
        *self.distinct.entry((node, term)).or_insert_with(|| self.nodes.arena.add(node))
    }

    fn identifier(&mut self, text: &str) -> NodeId {
        let text = self.nodes.text(text);
        self.node(Node::Identifier(text))
    }

    /// A vendor's qualifier. One that is `grouped` shares a substitution slot with those under it.
    fn vendor_qualified(&mut self, ty: NodeId, name: &str, grouped: bool) -> Node {
        Node::VendorQualified {
            ty,
            name: self.nodes.text(name),
            arguments: List::default(),
            grouped,
        }
    }

    /// Keeps the nodes of a function's parameters, so that their bytes can be linked to the source.
    fn note_parameters(&mut self, entity: NodeId) {
        if let Node::Entity { ty: Some(ty), .. } = self.nodes.arena[entity]
            && let Node::Function { parameters, .. } = self.nodes.arena[ty]
        {
            self.parameters = self.nodes.arena[parameters].to_vec();
        }
    }

    fn within(&mut self, scope: Option<NodeId>, name: NodeId) -> NodeId {
        scope.map_or(name, |scope| self.node(Node::Nested { scope, name }))
    }

    fn template(&mut self, name: NodeId, arguments: &[NodeId]) -> NodeId {
        let arguments = self.nodes.list(arguments);
        self.node(Node::Template { name, arguments, requires: None })
    }

    fn number(&mut self, value: i128) -> NodeId {
        let digits = self.nodes.text(&value.to_string());
        self.node(Node::Number(digits))
    }

    fn integer(&mut self, ty: Option<NodeId>, negative: bool, magnitude: u128) -> NodeId {
        let digits = self.nodes.text(&magnitude.to_string());
        self.node(Node::Integer { ty, negative, digits })
    }

    fn float(&mut self, bits: u64, ty: Term, lowered: NodeId) -> Result<NodeId> {
        let bits =
            match self.sema.builtin_of(ty).map(|ty| (ty, self.sema.options.target.size_of(ty))) {
                Some((Builtin::Float, _)) => {
                    format!("{:08x}", (f64::from_bits(bits) as f32).to_bits())
                }
                Some((Builtin::Double | Builtin::LongDouble, 8)) => format!("{bits:016x}"),
                _ => {
                    return self
                        .sema
                        .unsupported(format!("a constant of `{}`", self.sema.describe(ty)));
                }
            };
        let bits = self.nodes.text(&bits);
        Ok(self.node(Node::Float { ty: lowered, bits }))
    }

    /// Enters a type. No encoder writes one that is deeper, and the stack would not hold it.
    fn descend(&mut self) -> Result<()> {
        self.step()?;
        if self.depth >= DEEPEST {
            let message = format!("this nests deeper than the limit of {}", limits::NESTING);
            return Cause::Limit.at(self.sema.here.clone(), message);
        }
        self.depth += 1;
        Ok(())
    }

    /// Counts a step, since typedefs can make a type grow exponentially.
    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        self.sema.spend_on(Activity::Symbols, 1)?;
        if self.steps > limits::SYMBOL_BYTES {
            return Cause::Limit.at(
                self.sema.here.clone(),
                format!("the symbol is longer than the limit of {} bytes", limits::SYMBOL_BYTES),
            );
        }
        Ok(())
    }

    fn extended(&self, ty: Term) -> Option<ExtendedType> {
        Some(match self.sema.terms.kind(ty) {
            Kind::Ibm128 => ExtendedType::Ibm128,
            Kind::StandardBfloat16 => ExtendedType::StdBfloat16,
            Kind::BitInt { .. } => ExtendedType::BitInt,
            Kind::Builtin(builtin) => match builtin {
                Builtin::BFloat16 => ExtendedType::Bf16,
                Builtin::Float16 => ExtendedType::Float16,
                Builtin::Half if !self.sema.is_opencl() => ExtendedType::Fp16,
                Builtin::Float32 => ExtendedType::Float32,
                Builtin::Float64 => ExtendedType::Float64,
                Builtin::Float128 => ExtendedType::Float128,
                Builtin::Float32x => ExtendedType::Float32x,
                Builtin::Float64x => ExtendedType::Float64x,
                Builtin::LongDouble => ExtendedType::LongDouble,
                Builtin::GnuFloat128 => ExtendedType::GnuFloat128,
                Builtin::Int128 | Builtin::UnsignedInt128 => ExtendedType::Int128,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// An initializer that is not understood most often calls something.
    fn is_dynamically_initialized(&mut self, variable: Term) -> Result<bool> {
        let known = self.sema.is_dynamically_initialized(variable)?;
        if known.is_none() {
            let name = self.sema.describe(variable);
            self.dependencies.notes.push(format!("the initializer of `{name}` is not understood, and is taken to run code: a constant one needs no guard and no initializer function"));
        }
        Ok(known.unwrap_or(true))
    }

    /// How the target spells a fundamental type, if it accepts it.
    fn spelling(&mut self, ty: Term) -> Result<Spelling> {
        let options = self.sema.options;
        let builtin = self.sema.builtin_of(ty).unwrap_or(Builtin::BFloat16);
        let Some(extended) = self.extended(ty) else { return Ok(Spelling::Builtin(builtin)) };
        let is_integer = matches!(extended, ExtendedType::Int128 | ExtendedType::BitInt);
        let spelling = if is_integer {
            options.support(extended).map(|_| Spelling::Builtin(builtin))
        } else {
            options.floating_spelling(extended)
        };
        match spelling {
            Ok(spelling) => {
                self.dependencies.notes.extend(options.caveat(extended));
                Ok(spelling)
            }
            // A demangler's `_Float128` came from some compiler that has the type.
            Err(message)
                if self.sema.is_demangled
                    && (extended == ExtendedType::StdBfloat16
                        || matches!(
                            builtin,
                            Builtin::Float32
                                | Builtin::Float64
                                | Builtin::Float128
                                | Builtin::Float32x
                                | Builtin::Float64x
                        )) =>
            {
                self.dependencies.notes.push(format!("{message}: shown as GCC spells it"));
                Ok(Spelling::Builtin(builtin))
            }
            Err(message) => self.sema.ill_formed(message),
        }
    }

    /// Some targets take a type only behind a pointer.
    fn check_by_value(&mut self, function: Term) -> Result<()> {
        let Some(Prototype { parameters: mut types, result, .. }) = self.sema.prototype(function)
        else {
            return Ok(());
        };
        types.push(result);
        for ty in types {
            let ty = self.sema.unqualified(ty);
            if let Some(extended) = self.extended(ty)
                && self
                    .sema
                    .options
                    .support(extended)
                    .is_ok_and(|support| support.usage == Usage::BehindPointer)
            {
                return self.sema.ill_formed(format!(
                    "`{}` cannot be a parameter or a result on {}: pass a pointer",
                    extended.name(),
                    self.sema.options.target.name()
                ));
            }
        }
        Ok(())
    }

    fn written(
        &self,
        encoded: std::result::Result<Encoded, manglescope_symbols::Error>,
    ) -> Result<Encoded> {
        encoded.or_else(|error| {
            let cause = if error.is_past_limit { Cause::Limit } else { Cause::Unsupported };
            cause.at(self.sema.here.clone(), error.message)
        })
    }
}

/// A symbol that no encoder wrote, so that its bytes belong to no nodes.
fn unencoded(symbol: String) -> Encoded {
    Encoded { symbol, ..Encoded::default() }
}

/// A symbol with what it is.
pub(super) type Labelled = (crate::Label, Encoded);

/// What the two schemes make of each kind of entity.
pub(super) trait Scheme {
    fn function(&mut self, entity: Term) -> Result<Vec<Labelled>>;
    fn variable(&mut self, entity: Term) -> Result<Vec<Labelled>>;
    /// What a pointer to a virtual function points to, if that is a symbol.
    fn virtual_call(&mut self, function: Term) -> Result<Vec<Labelled>>;
    /// The tables of a class that has virtual functions or virtual bases.
    fn dynamic_class(&mut self, class: Term) -> Result<Vec<Labelled>>;
    fn bare_type(&mut self, ty: Term) -> Result<Labelled>;
    fn generated(&mut self, kind: Generated, subject: Term) -> Result<Labelled>;
}
