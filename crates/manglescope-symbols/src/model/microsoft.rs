use super::{Convention, List, NodeId, Qualifiers, Text};

/// What only MSVC's scheme has. Offsets and counts are `Node::Integer`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Microsoft {
    /// `??_7`, `??_8`, `??_S` and `??_R4`. `path` names the bases that lead to the table's subobject.
    Table {
        name: NodeId,
        qualifiers: Qualifiers,
        path: List,
    },
    /// `??_R0` to `??_R3`: a name followed by `8`.
    Record(NodeId),
    /// `??_B` and `??__J`, in a local scope whose number `depth` repeats.
    Guard {
        name: NodeId,
        depth: Option<NodeId>,
    },
    /// An entry to the `Node::Entity` `function` that first moves `this`. One offset is an
    /// adjustor, two a vtordisp and four a vtordispex.
    Thunk {
        function: NodeId,
        offsets: List,
    },
    /// `??_9`: calls whatever is at `offset` in the vftable.
    VirtualCall {
        name: NodeId,
        offset: NodeId,
        convention: Convention,
    },
    /// `??_C`. `length` counts bytes, and `characters` holds the first few, still escaped.
    StringLiteral {
        /// 0, 1 or 2: a character has two to this power of bytes, though 0 also stands for any width.
        kind: u8,
        length: NodeId,
        checksum: Text,
        characters: Text,
    },
    /// `??@`: the MD5 digest of a long symbol. `suffix` is `??_R4@`, `$$h@` or nothing.
    Hashed {
        digest: Text,
        suffix: Text,
    },
    /// `_TI`, with the qualifiers of what a thrown pointer points to, or `_CTA` with none.
    Thrown {
        qualifiers: Option<Qualifiers>,
        count: Text,
        ty: NodeId,
    },
    /// `_CT`. `layout` is the size and the offsets, whose digits run together.
    Catchable {
        descriptor: NodeId,
        copier: Option<NodeId>,
        layout: Text,
    },
    /// `?filt$0@0@` and `?fin$0@0@`: the `__except` filter or `__finally` block of `function`, a name.
    Handler {
        label: Text,
        function: NodeId,
    },
    /// A whole symbol that is `.` and a type.
    TypeName(NodeId),

    /// An unqualified name that only the compiler can give.
    Generated(GeneratedName),
    /// The unqualified name `?_R0` of a type's descriptor.
    TypeDescriptor(NodeId),
    /// The unqualified name `?_R1`, with its four numbers.
    BaseDescriptor(List),
    /// The whole name of `??__E`, or `??__F` if it `destroys`. `variable` is a name, or the
    /// `Node::Entity` of a static data member.
    Initializer {
        variable: NodeId,
        destroys: bool,
    },
    /// The whole name of the pointer to a static data member's initializer: a `Node::Entity`.
    InitializerPointer(NodeId),
    /// The unqualified name `?__N` of the object behind a class-type template argument.
    ParameterObject(NodeId),
    /// `?Q`: the scope of a C++/CX method that implements the named interface.
    Interface(NodeId),
    /// An unqualified name spelled out where a back-reference was due.
    Respelled(NodeId),
    /// A name that takes a slot though its like do not: an anonymous namespace in Microsoft's
    /// compiler, or a variable template with its arguments.
    Slotted(NodeId),
    /// A template's name that was read from a back-reference, which llvm-undname prints differently.
    Recalled(NodeId),

    /// A parameter written as `spelling` whose back-reference goes by `key`, its type before decay.
    /// `int[]` and `int* const` are spelled alike but do not share a slot.
    Keyed {
        spelling: NodeId,
        key: NodeId,
    },
    /// Leaves out a `?` that is usual: a result's `?A`, or the start of an initializer's variable.
    Bare(NodeId),
    /// A variable's type, with the qualifiers after it where they do not follow from it.
    Stored {
        ty: NodeId,
        wide: bool,
        qualifiers: Qualifiers,
        class: Option<NodeId>,
    },
    /// `?<auto>@@`: a type that is only a name.
    Placeholder(NodeId),
    /// The function behind a block pointer: `_E`.
    Block(NodeId),

    Pack(PackMarker),
    /// `$$Y`: an alias template as an argument.
    Alias(NodeId),
    /// A value after its type: `$M` for an `auto` parameter, and a scalar member of an object.
    Typed {
        ty: NodeId,
        value: NodeId,
    },
    /// `E`: a `Node::Entity` itself. Its address, `1`, is a `Node::EntityLiteral`.
    Referent(NodeId),
    /// `F` and `G`: a pointer to a data member, as two or three offsets.
    DataMember(List),
    /// `H`, `I` and `J`: a pointer to a member function, with one to three offsets.
    MemberFunction {
        function: Option<NodeId>,
        offsets: List,
    },
    /// `2`: the bases and then the fields of a class.
    Object {
        ty: NodeId,
        members: List,
    },
    /// `3`: an array inside an object.
    Elements {
        element: NodeId,
        values: List,
    },
    /// `7`: a union, with the name and the value of its active member.
    Union {
        ty: NodeId,
        field: Option<NodeId>,
        value: Option<NodeId>,
    },
    /// `5`: the address of part of an object.
    Address(NodeId),
    /// `6`: `object.field`.
    Field {
        object: NodeId,
        field: NodeId,
    },
    /// `C`: `array[index]`.
    Element {
        array: NodeId,
        index: NodeId,
    },
    /// `8`: `&class::field` inside an object.
    FieldPointer {
        class: NodeId,
        field: NodeId,
    },
    /// `N`: a null pointer to member inside an object.
    NullMember,
    /// A number written in this many `letters`, which is not its shortest form.
    Padded {
        number: NodeId,
        letters: u8,
    },
}

/// What shows where packs were, since their elements stand directly among the other arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PackMarker {
    /// `$$V`, for a pack of types or templates.
    NoTypes,
    /// `$$$V`, the same before Visual Studio 2015.
    NoTypesOld,
    /// `$S`.
    NoValues,
    /// `$$Z`, between two packs.
    Separator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GeneratedName {
    Vftable,
    Vbtable,
    VirtualCall,
    Typeof,
    Guard,
    VbaseDestructor,
    VectorDeletingDestructor,
    DefaultConstructorClosure,
    ScalarDeletingDestructor,
    ConstructorIterator,
    DestructorIterator,
    VbaseConstructorIterator,
    DisplacementMap,
    EhConstructorIterator,
    EhDestructorIterator,
    EhVbaseConstructorIterator,
    CopyConstructorClosure,
    BaseArray,
    Hierarchy,
    Locator,
    LocalVftable,
    LocalVftableClosure,
    PlacementDeleteClosure,
    PlacementArrayDeleteClosure,
    ManagedConstructorIterator,
    ManagedDestructorIterator,
    EhCopyIterator,
    EhVbaseCopyIterator,
    CopyIterator,
    VbaseCopyIterator,
    ManagedVbaseCopyIterator,
    ThreadGuard,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MicrosoftSpelling: u8 {
        /// The second letter of a function class's pair, from 16-bit days.
        const FAR = 1;
        /// `$$J0`: an `extern "C"` function that is mangled all the same.
        const EXTERN_C = 2;
        /// `$$h`: the Arm64EC entry of a function.
        const ARM64EC = 4;
        /// `$$F`: a function that C++/CLI compiled to managed code.
        const MANAGED = 8;
        /// `$$H`: the same for `main`.
        const MANAGED_MAIN = 16;
    }
}
