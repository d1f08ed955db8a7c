//! Which of an entity's symbols one is.

use serde::{Deserialize, Serialize};

macro_rules! labels {
    ($($(#[$own:meta])* $variant:ident = $words:literal,)*) => {
        /// What a symbol is to its entity.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Label {
            $(#[doc = $words] $(#[$own])* $variant,)*
        }

        impl Label {
            /// The words for people.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $words,)* }
            }
        }
    };
}

labels! {
    Function = "function",
    Variable = "variable",
    Type = "type",
    StableName = "stable name",
    #[default]
    Symbol = "symbol",
    Constructor = "constructor",
    CompleteConstructor = "complete-object constructor",
    BaseConstructor = "base-object constructor",
    Destructor = "destructor",
    CompleteDestructor = "complete-object destructor",
    BaseDestructor = "base-object destructor",
    DeletingDestructor = "deleting destructor",
    DeletingDestructorIfVirtual = "deleting destructor, if it is virtual",
    ScalarDeletingDestructor = "scalar deleting destructor",
    VectorDeletingDestructor = "vector deleting destructor",
    Vtable = "vtable",
    Vtt = "VTT",
    Typeinfo = "typeinfo",
    TypeinfoName = "typeinfo name",
    ConstructionVtable = "construction vtable",
    NonVirtualThunk = "non-virtual thunk",
    VirtualThunk = "virtual thunk",
    CovariantThunk = "covariant return thunk",
    Vftable = "vftable",
    Vbtable = "vbtable",
    AdjustorThunk = "adjustor thunk",
    VtordispThunk = "vtordisp thunk",
    RttiLocator = "RTTI complete-object locator",
    RttiTypeDescriptor = "RTTI type descriptor",
    RttiBaseDescriptor = "RTTI base-class descriptor",
    RttiBaseArray = "RTTI base-class array",
    RttiHierarchy = "RTTI class hierarchy",
    Guard = "guard variable",
    ThreadLocalInitializer = "TLS initializer",
    ThreadLocalWrapper = "TLS wrapper",
    ReferenceTemporary = "reference temporary",
    DynamicInitializer = "dynamic initializer",
    AtexitDestructor = "atexit destructor",
    ClosureConversion = "conversion to a function pointer",
    ClosureInvoker = "function behind that pointer",
    Kernel = "kernel",
    RegisteredName = "name that the host registers",
    DeviceStub = "device stub",
    KernelHandle = "kernel handle",
    Shadow = "shadow of the device's variable",
    KernelStub = "kernel stub",
    OlderGccAlias = "alias for older GCC",
    PythonWrapper = "Python wrapper",
    CWrapper = "C wrapper",
    Environment = "environment",
    ImplicitDefaultConstructor = "implicit default constructor",
    ImplicitDestructor = "implicit destructor",
    InheritedConstructor = "inherited constructor",
    VirtualCallThunk = "virtual call thunk",
    DefaultConstructorClosure = "default constructor closure",
    FunctionVersion = "version for one processor",
    VersionResolver = "resolver of versions",
}

impl Label {
    /// The label of an implicit member's symbol. What is made for the member keeps its own.
    pub fn of_implicit(self, member: Self) -> Self {
        let is_the_member = matches!(
            self,
            Self::Function
                | Self::Constructor
                | Self::CompleteConstructor
                | Self::BaseConstructor
                | Self::Destructor
                | Self::CompleteDestructor
                | Self::BaseDestructor
                | Self::DeletingDestructor
        );
        if is_the_member { member } else { self }
    }
}
