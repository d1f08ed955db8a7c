use super::{NodeId, Text};

/// A symbol that an Itanium compiler generates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Special {
    /// `subject` is a type, a variable's name, an entity, an argument or a module, as `kind` says.
    For {
        kind: Generated,
        subject: NodeId,
    },
    /// `ordinal` counts from 0.
    ReferenceTemporary {
        variable: NodeId,
        ordinal: u32,
    },
    /// `this` and `result` are each a [`Special::CallOffset`].
    Thunk {
        this: NodeId,
        result: Option<NodeId>,
        target: NodeId,
    },
    /// Each is a `Node::Integer` of bytes with no type.
    CallOffset {
        fixed: NodeId,
        in_vtable: Option<NodeId>,
    },
    ConstructionVtable {
        derived: NodeId,
        offset: NodeId,
        base: NodeId,
    },
    /// A whole symbol with what other tools put around it: Mach-O's `_`, Numba's `cfunc.`, `.cold`.
    Decorated {
        prefix: Text,
        symbol: NodeId,
        suffix: Text,
    },
    /// A whole symbol that starts `Z`, as in a Windows backtrace.
    WithoutUnderscore(NodeId),
    /// The function of an Objective-C block in `function`. `number` is all after `_block_invoke`.
    BlockInvocation {
        function: NodeId,
        number: Text,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Generated {
    Vtable,
    Vtt,
    Typeinfo,
    TypeinfoName,
    Guard,
    ThreadLocalInit,
    ThreadLocalWrapper,
    TemplateObject,
    TransactionClone,
    NonTransactionClone,
    HiddenAlias,
    ModuleInitializer,
}
