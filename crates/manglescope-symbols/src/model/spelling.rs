/// The less usual of two Itanium spellings that mean the same. Each concerns one kind of node, and
/// is kept beside the arena's nodes so that equal things stay equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItaniumSpelling {
    /// A name has `N…E` though it needs none, or lacks it though it is nested.
    OtherNesting,
    /// A local scope's discriminator is `_10` for `__10_`, as in old GCC, or `__1_` for `_1`.
    OtherDiscriminatorForm,
    /// A local scope's discriminator ends the symbol with no `_` before it.
    BareDiscriminator,
    /// `auto` or `decltype(nullptr)` enters the substitution table.
    EntersTable,
    /// A tuple of SVE vectors takes no entry, as before Clang 18.
    StaysOutOfTable,
    /// The function type of a pointer to member may be a substitution, or be substituted later.
    SharedMemberType,
    /// An inherited constructor's base is a type, which takes an entry, as GCC has it.
    BaseIsType,
    /// A destructor's name in an expression is a type, not a simple name.
    DestructorOfType,
    /// An operator's name in an expression lacks `on`, as before GCC 7.
    WithoutOn,
    /// A pack begins with `I` for `J`, as before GCC 4.7.
    PackWithI,
    /// A member template as an argument lacks `X…E`, and takes an entry.
    BareMemberTemplate,
    /// A template parameter stands in a constraint, where levels count from the outermost.
    InConstraint,
    /// An entity in an argument begins `LZ` for `L_Z`.
    WithoutUnderscore,
    /// A negative number has Numba's `-` for `n`.
    MinusSign,
    /// A whole symbol's lengths count characters, as Numba's do, not bytes.
    LengthInCharacters,
    /// A construction vtable's derived class takes no entry.
    DerivedUnentered,
    /// A reference temporary lacks its last `_`, as before 2014.
    Unended,
}
