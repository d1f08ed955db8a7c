//! Where compilers, or versions of one, part ways.
//!
//! The evidence for each habit is what real compilers wrote. An example is a source, then the
//! bytes with the habit, then the bytes without it. Templates are called with `int` unless it says
//! otherwise. `tests/cases/versions.cpp` in the `manglescope` crate has every version's symbols.

use std::ops::RangeInclusive;

/// The major versions of one compiler that have a habit.
pub(super) type Versions = RangeInclusive<u8>;

const ALL: Versions = 0..=u8::MAX;
const NONE: Versions = 0..=0;

const fn from(first: u8) -> Versions {
    first..=u8::MAX
}

const fn until(last: u8) -> Versions {
    0..=last
}

macro_rules! habits {
    ($($(#[$doc:meta])* $name:ident { clang: $clang:expr, gcc: $gcc:expr })*) => {
        /// Something that only some compilers do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Habit {
            $($(#[$doc])* $name,)*
        }

        impl Habit {
            pub(super) fn in_clang(self) -> Versions {
                match self { $(Self::$name => $clang,)* }
            }

            pub(super) fn in_gcc(self) -> Versions {
                match self { $(Self::$name => $gcc,)* }
            }
        }
    };
}

habits! {
    // Template parameters and constraints.

    /// `Tn`, `Tt` and `Tp` before an argument that does not imply its parameter.
    /// `template<auto N> void f();` gives `ITnDaLi1EE`, not `ILi1EE`.
    DeclaresParameters { clang: from(18), gcc: from(14) }
    /// The same for a parameter whose type is dependent but has no `auto`.
    /// `template<class T, T N> void f();` gives `IiTnT_Li1EE`, not `IiLi1EE`.
    DeclaresDependentParameters { clang: from(18), gcc: NONE }
    /// The same for a pack of values or templates that was given none.
    /// `template<auto... N> void f();` gives `ITpTnDaJEE`, not `IJEE`.
    DeclaresEmptyPacks { clang: ALL, gcc: NONE }
    /// `Tk` for a constrained parameter, and `Q` for a requires-clause.
    /// `template<C T> void f(T);` gives `ITk1CiE`, not `IiE`.
    ManglesConstraints { clang: from(18), gcc: from(14) }
    /// A template also gets the symbol that it had before declarations and constraints were written.
    /// `template<auto N> void f() {}` gives `_Z1fILi1EEvv` beside `_Z1fITnDaLi1EEvv`.
    AliasesOlderSymbols { clang: NONE, gcc: from(14) }
    /// A template in a class or a namespace shows no declarations, and no clause of its template-head.
    /// `namespace n { template<C T> void f(T); }` gives `N1n1fIiEE`, not `N1n1fITk1CiEE`.
    DropsNestedHeads { clang: NONE, gcc: ALL }
    /// A friend that a class template defines loses the clause of its template-head.
    /// `template<class U> requires C<U> friend void f(S, U) {}` gives `1fIiE`, not `1fIiQ1CITL0__EE`.
    DropsFriendClauses { clang: NONE, gcc: ALL }
    /// A type-constraint shows the concept's default arguments.
    /// With `template<class, class, class = char> concept C`, `C<int> T` gives `Tk1CIicE`, not `Tk1CIiE`.
    CompletesConceptArguments { clang: NONE, gcc: ALL }
    /// The concept of a type-constraint with arguments is never a substitution.
    /// The second of `template<C<int> T, C<int> U>` gives `Tk1CIiE`, not `TkS0_IiE`.
    SetsConceptsApart { clang: NONE, gcc: ALL }
    /// A placeholder keeps its concept only as the whole type of a value parameter.
    /// The result of `template<class T> C auto f(T);` gives `Da`, not `Dk1C`.
    ConstrainsOnlyWholeAuto { clang: NONE, gcc: ALL }
    /// A template-head's requires-clause counts as inside the function's type.
    /// In `template<class T> requires requires(T t) { t; } void f();`, `t` gives `fL0p_`, not `fp_`.
    NestsHeadConstraints { clang: ALL, gcc: NONE }
    /// A trailing requires-clause sees the parameters as a trailing result does.
    /// In `template<class T> void f(T t) requires (sizeof(t) > 0);`, `t` gives `fp_`, not `fL0p_`.
    TreatsClauseAsResult { clang: ALL, gcc: NONE }
    /// A friend template with a trailing requires-clause on its class's parameters names the class.
    /// `template<class U> friend void f(S, U) requires C<T>` gives `N1SIiEF1f…`, not `NF1f…`.
    NamesClassOfFriend { clang: from(20), gcc: from(14) }
    /// So does one whose constraint is in its template-head.
    /// `template<class U> requires (sizeof(T) > 0) friend void f(S, U)` gives `N1SIiEF1f…`, not `F1f…`.
    NamesClassOfEveryFriend { clang: NONE, gcc: ALL }
    /// `N` and `E` around a constrained friend even where no scope is named.
    /// `template<class U> friend void f(S, U) requires true` gives `_ZN1fIiEE…`, not `_Z1fIiE…`.
    NestsConstrainedFriends { clang: from(18), gcc: NONE }

    // Template arguments.

    /// A `nullptr` argument has a value.
    /// `V<nullptr>` gives `LDn0E`, not `LDnE`.
    ValuedNullptr { clang: ALL, gcc: NONE }
    /// A pointer that was converted to a function template's parameter shows the cast.
    /// With `int x; template<const int*> void f();`, `f<&x>` gives `cvPKiadL_Z1xE`, not `adL_Z1xE`.
    ShowsPointerConversions { clang: ALL, gcc: NONE }
    /// `so` around an array that is given to a pointer parameter.
    /// With `int a[2]; template<int*> struct P;`, `P<a>` gives `adsoiL_Z1aEE`, not `adL_Z1aE`.
    ShowsArrayDecay { clang: from(12), gcc: NONE }
    /// A constant for a parameter whose type is still dependent is an expression.
    /// With `template<class T, T> struct K;`, `K<T, 1>` gives `IT_XLi1EEE`, not `IT_Li1EE`.
    WrapsUnconvertedConstants { clang: NONE, gcc: ALL }
    /// A dependent member template is written as a nested name. The other form is refused.
    /// `H<T::template X>` gives `1HINT_1XEE`, not `1HIsrT_1XE`.
    NestsDependentTemplates { clang: NONE, gcc: ALL }
    /// An array bound inside a template argument is no substitution for the same bound outside.
    /// In `f(int (*)[N + 1], K<int[N + 1]>)`, the second gives `1KIAplT_Li1E_iE`, not `1KIS0_E`.
    SetsArgumentBoundsApart { clang: NONE, gcc: ALL }
    /// An empty class inside a constant is written as a value of its own, whatever initialized it.
    /// With `struct S { Empty e; int i; };`, `S{{}, 1}` gives `tl1Stl5EmptyELi1EE`. Otherwise it is refused.
    WritesEmptyMembers { clang: ALL, gcc: NONE }
    /// On MSVC targets, `$M` and a type before an integer or `nullptr` given to an `auto` parameter.
    /// `V<1>` gives `$MH00`, not `$00`.
    TypesAutoIntegers { clang: from(14), gcc: ALL }
    /// The same before a pointer.
    /// `V<&x>` gives `$MPEAH1?x@@3HA`, not `$1?x@@3HA`.
    TypesAutoArguments { clang: from(19), gcc: ALL }

    // Types.

    /// The class-key before a dependent name is kept.
    /// `struct T::X*` gives `PTsNT_1XE`, not `PNT_1XE`.
    KeepsClassKeys { clang: ALL, gcc: NONE }
    /// The `T::a` of `T::a::b` takes a substitution slot. Without one, the name is refused.
    /// In `f(typename T::a::b, T*, T*)`, the last is numbered one higher.
    SlotsDependentQualifiers { clang: from(15), gcc: ALL }
    /// It shares that slot with the type `typename T::a`.
    /// In `f(typename T::a::b, typename T::a)`, the second is one substitution, not `NS_1aE`.
    SharesDependentQualifiers { clang: from(22), gcc: ALL }
    /// The pointer that an array parameter decays to still depends on the array's bound.
    /// Inside another type, as in `f(void (*)(int[N]))`, that is refused.
    RemembersDecayedBounds { clang: ALL, gcc: NONE }
    /// Such a pointer is a substitution only for an array whose element is spelled alike.
    /// With `using Row = int;`, `f(Row[N], int*)` gives `PiPi`, not `PiS0_`.
    RespellsDecayedArrays { clang: from(22), gcc: NONE }
    /// A vector of a dependent type is written as one. Where it is not, it is refused.
    /// `T __attribute__((vector_size(16)))` gives `DvLi16E_T_`, not `T_`.
    WritesDependentVectors { clang: ALL, gcc: NONE }
    /// `ext_vector_type`, `neon_vector_type`, `neon_polyvector_type` and `address_space` are not ignored.
    /// `float __attribute__((ext_vector_type(4)))` gives `Dv4_f`, not `f`.
    KnowsClangAttributes { clang: ALL, gcc: NONE }
    /// On MSVC targets, a deduced result is left out.
    /// `auto f() { return 1; }` gives `YA@XZ`, not `YA?A?<auto>@@XZ`.
    OmitsDeducedResults { clang: from(20), gcc: ALL }

    // Expressions.

    /// A name keeps the qualifiers of the source, in place of the class that they name.
    /// `n::S<T>::v` gives `sr1n1SIT_EE1v`, not `srN1n1SIT_EE1v`.
    KeepsWrittenQualifiers { clang: ALL, gcc: NONE }
    /// A call to a qualified name with no overloads names the function.
    /// `n::h(t)` gives `clL_ZN1n1hEiEfp_E`, not `cl1hfp_E`.
    ResolvesLoneFunctions { clang: ALL, gcc: NONE }
    /// A call to a method with no overloads, of an object that is not dependent, names the method.
    /// `s.m(t)` gives `dtL_Z1sEL_ZN1S1mEiE`, not `dtL_Z1sE1m`.
    ResolvesLoneMethods { clang: NONE, gcc: ALL }
    /// Parentheses that turn off argument-dependent lookup are recorded.
    /// `(h)(t)` gives `cp1hfp_E`, not `cl1hfp_E`.
    MarksParenthesizedCallees { clang: ALL, gcc: NONE }
    /// A destructor's name is written as in the source, and never as a complement.
    /// `t.~T()` gives `dtfp_dnT_`, not `dtfp_coT_`.
    SpellsDestructorNames { clang: ALL, gcc: NONE }
    /// An operator that is called as a member is chosen by its arguments, without the object.
    /// `t.operator+(1)` gives the unary `onps`, not `onpl`.
    MiscountsMemberOperands { clang: ALL, gcc: NONE }
    /// A prefix increment or decrement is written as the postfix one.
    /// `++t` gives `ppfp_`, not `pp_fp_`.
    ConfusesPrefixWithPostfix { clang: ALL, gcc: NONE }
    /// A cast shows the type as written, in place of the type of its value.
    /// `static_cast<T&&>(t)` gives `scOT_fp_`, not `scT_fp_`.
    KeepsReferencesInCasts { clang: NONE, gcc: ALL }
    /// `sizeof` and `alignof` are worked out where they are not dependent.
    /// `t + sizeof(int)` gives `plfp_Lm4E`, not `plfp_sti`.
    FoldsSizeof { clang: ALL, gcc: NONE }
    /// A minus sign is part of the literal after it.
    /// `t + -1` gives `plfp_Lin1E`, not `plfp_ngLi1E`.
    FoldsNegatedLiterals { clang: NONE, gcc: ALL }
    /// A function parameter shows its cv-qualifiers.
    /// In `f(const T t) -> decltype(t)`, `t` gives `fpK_`, not `fp_`.
    QualifiesFunctionParameters { clang: ALL, gcc: NONE }
    /// GNU's `__alignof__` is told from `alignof`.
    /// `__alignof__(T)` gives `u11__alignof__T_E`, not `atT_`.
    MarksPreferredAlignment { clang: from(12), gcc: ALL }
    /// Strings and designators are written as the ABI has them. The other forms are refused.
    /// `"ab"` gives `LA3_KcE`, not `tlA3_KcLS0_97ELS0_98EE`, and `T{.a = 1}` keeps its `di1a`.
    WritesStringsAndDesignators { clang: ALL, gcc: NONE }
    /// `new[]` can be written. GCC 16 stops on it with an internal error.
    /// `new T[n]` gives `na_T_E`.
    WritesArrayNew { clang: ALL, gcc: NONE }
    /// In a conditional expression a bit-field has its declared type, and is not promoted by its width.
    /// With `unsigned b : 3`, `c ? s.b : 0` is `unsigned`, not `int`.
    KeepsBitFieldTypes { clang: NONE, gcc: ALL }

    // Names and ABI tags.

    /// The base of an inherited constructor takes a substitution slot.
    /// For `D : B` with `using B::B` and `B(B*, int)`, it gives `CI21BEPS0_i`, not `CI21BEP1Bi`.
    SlotsInheritedBase { clang: NONE, gcc: ALL }
    /// A local name is scoped by the unified constructor or destructor.
    /// In `S() { static int n; }`, `n` gives `_ZZN1SC4EvE1n`, not `_ZZN1SC1EvE1n`.
    UnifiesEnclosingStructors { clang: NONE, gcc: ALL }
    /// Each instantiation counts only the locals that it keeps.
    /// The `static int n` after a discarded `if constexpr` branch with another gives `1n`, not `1n_0`.
    RecountsLocals { clang: NONE, gcc: ALL }
    /// `L` before a `static` function or variable of an anonymous namespace.
    /// `namespace { static void f(); }` gives `12_GLOBAL__N_1L1f`, not `12_GLOBAL__N_11f`.
    MarksAnonymousStatics { clang: NONE, gcc: ALL }
    /// `L` before every function and variable of an anonymous namespace.
    /// `namespace { void h(); }` gives `12_GLOBAL__N_1L1h`, not `12_GLOBAL__N_11h`.
    MarksAnonymousMembers { clang: NONE, gcc: from(15) }
    /// `L` before a `static` template of the global namespace.
    /// `template<class T> static void f();` gives `_ZL1fIiEvv`, not `_Z1fIiEvv`.
    MarksStaticGlobalTemplates { clang: ALL, gcc: NONE }
    /// Internal linkage does not take away a C name.
    /// `extern "C" { static void f() {} }` gives `f`, not `_ZL1fv`.
    KeepsStaticCNames { clang: NONE, gcc: ALL }
    /// An alias-declaration names an unnamed class for linkage, as a typedef does.
    /// `using S = struct {};` gives `1S`, not `8._anon_0`.
    NamesClassesByAlias { clang: ALL, gcc: NONE }
    /// An unnamed enumeration is named by its first enumerator, which is refused.
    /// `enum { A };` gives `Uej1A`, not `8._anon_0`.
    NamesEnumsByEnumerator { clang: NONE, gcc: from(16) }
    /// A function template loses its own ABI tags.
    /// `template<class> [[gnu::abi_tag("t")]] void g();` gives `1gIiE`, not `1gB1tIiE`.
    DropsTemplateTags { clang: NONE, gcc: until(13) }
    /// A variable template takes on the ABI tags of its type.
    /// With a tagged `S`, `template<class T> S v;` gives `1vB1tIiE`, not `1vIiE`.
    TagsVariableTemplates { clang: ALL, gcc: NONE }
    /// A local static repeats a tag that its function shows for its result.
    /// With a tagged `S`, `S f() { static S s; }` gives `_ZZ1fB1tvE1sB1t`, not `_ZZ1fB1tvE1s`.
    RepeatsResultTags { clang: ALL, gcc: NONE }

    // Lambdas.

    /// `$_0` for a closure or unnamed class that no other translation unit can see.
    /// `void g() { [] {}(); }` gives `Z1gvE3$_0`, not `Z1gvEUlvE_`.
    DollarNames { clang: ALL, gcc: NONE }
    /// Each function counts its own `$_` names.
    /// The lambdas of `void f() { [] {}(); } void g() { [] {}(); }` are both `$_0`, not `$_0` and `$_1`.
    CountsDollarsByFunction { clang: from(16), gcc: NONE }
    /// The lambdas of a function are counted for each signature, and not all together.
    /// The second of `[] {}; [](int) {};` gives `UliE_`, not `UliE0_`.
    CountsLambdasBySignature { clang: ALL, gcc: from(13) }
    /// Constraints are part of that signature.
    /// The second of `[]<class T>(T) {}; []<C T>(T) {};` gives `UlTk1CT_E_`, not `UlTk1CT_E0_`.
    CountsLambdasByConstraints { clang: from(18), gcc: NONE }
    /// The explicit template parameters of a lambda are declared.
    /// `[]<class T>(T) {}` gives `UlTyT_E_`, not `UlT_E_`.
    DeclaresLambdaParameters { clang: ALL, gcc: from(13) }
    /// A lambda in any variable's initializer is named after it, inline or not.
    /// `auto v = [] {};` gives `N1vMUlvE_E`, not `3$_0`.
    NamesEveryInitializerLambda { clang: NONE, gcc: ALL }
    /// A lambda in a static data member's initializer is named after the member.
    /// `struct S { static inline auto v = [] {}; };` gives `N1S1vMUlvE_E`, not `N1SUlvE_E`.
    NamesStaticMemberLambdas { clang: from(17), gcc: from(15) }
    /// The variable before the `M` of such a closure takes a substitution slot.
    /// `inline auto v = [](int*, int*) {};` gives `UlPiS0_E_`, not `UlPiS_E_`.
    InitializerTakesSlot { clang: from(13), gcc: from(13) }
    /// That `M` also follows a variable template.
    /// `template<class T> auto v = [] {};` gives `1vIiEMUlvE_`, not `1vIiEUlvE_`.
    MarksTemplateInitializers { clang: ALL, gcc: NONE }
    /// The function behind a closure's conversion to a pointer is `_FUN`.
    /// `void (*p)() = [] {};` gives `4_FUN`, not `8__invoke`.
    NamesInvokerFun { clang: NONE, gcc: ALL }

    // Layout. In each example `struct A` goes on with `int i; char c;`, and `struct B : A { char d; }`.

    /// A defaulted or deleted destructor or assignment leaves a class a POD, whose padding is its own.
    /// With `~A() = default;`, `sizeof(B)` is 12, not 8.
    KeepsDefaultedPods { clang: from(16), gcc: ALL }
    /// So does a defaulted or deleted constructor.
    /// With `A() = default;`, `sizeof(B)` is 12, not 8.
    KeepsPodsWithDefaultedConstructors { clang: from(16), gcc: from(16) }
    /// So does a default member initializer.
    /// With `int z = 1;`, `sizeof(B)` is 16, not 12.
    KeepsInitializedPods { clang: NONE, gcc: until(11) }
    /// A packed class does not pack a member that is no POD.
    /// With `A();`, a packed `struct { char c; A a; }` has 12 bytes, not 9.
    PacksOnlyPods { clang: from(16), gcc: ALL }
    /// It packs its vptr even if it has such a member.
    /// With `A();`, a packed `struct { virtual void f(); A a; }` is aligned to 4, not 8.
    AlwaysPacksVptr { clang: ALL, gcc: NONE }
    /// A class's size takes in the tail padding of a `[[no_unique_address]]` member.
    /// With `A();` and `#pragma pack(1)`, `struct { [[no_unique_address]] A a; }` has 8 bytes, not 5.
    CoversOverlappingFields { clang: ALL, gcc: NONE }
    /// A covariant thunk that moves `this` calls another, which only converts the result.
    /// `_ZTcv0_n24_v0_n32_N1B1fEv` comes with `_ZTch0_v0_n32_N1B1fEv`.
    ConvertsResultsApart { clang: NONE, gcc: ALL }
    /// In a construction vtable's name, the complete class takes a substitution slot.
    /// `struct D : X<D> {};` gives `_ZTC1D0_1XIS_E`, not `_ZTC1D0_1XI1DE`.
    SubstitutesConstructedClass { clang: from(20), gcc: ALL }

    // Packs, constants and attributes.

    /// `sizeof...` lists a pack that an alias has passed on.
    /// With `template<class... U> using N = int[sizeof...(U)]`, `N<T...>` gives `AsPDpT_E_i`, not `AsZT__i`.
    ListsRenamedPacks { clang: ALL, gcc: NONE }
    /// A template template parameter with a constraint is declared even if its argument has the same.
    /// `template<template<C> class> void f();` and `template<C> struct A;` give `ITtTk1CE1AE`, not `I1AE`.
    DeclaresConstrainedTemplates { clang: NONE, gcc: ALL }
    /// An argument is written as its designators give it, so that one value has two names.
    /// `P{.y = 2}` gives `tl1PLi2EE`, not `tl1PLi0ELi2EE`.
    DropsUndesignatedMembers { clang: NONE, gcc: ALL }
    /// The object of an anonymous union is marked as static.
    /// `static union { int a; };` gives `_ZL1a`, not `_Z1a`.
    MarksAnonymousUnions { clang: NONE, gcc: ALL }
    /// A version's suffix has only letters, digits and `_`, and no number.
    /// `target_clones("sse4.2", "default")` gives `.sse4_2`, not `.sse4.2.0`.
    SimplifiesVersionSuffixes { clang: NONE, gcc: ALL }
    /// A function with `target_clones` is called under its own name.
    /// `[[gnu::target_clones("avx2", "default")]] int f()` gives `_Z1fv`, not only `_Z1fv.ifunc`.
    ClonesUnderOwnName { clang: from(18), gcc: from(13) }
    /// What picks among `target` versions has the default's symbol as its name, mangled again.
    /// `int f()` gives `_Z5_Z1fvv`, not `_Z1fv.ifunc`.
    RemanglesDispatchers { clang: NONE, gcc: until(15) }

    /// The hash of the file's path in an anonymous namespace's name is XXH3, not XXH64.
    /// Standard input gives `?A0xDC34F783@`, not `?A0xB6E82F4E@`.
    HashesPathsWithXxh3 { clang: from(17), gcc: NONE }

    // Other languages, and macros.

    /// An OpenCL kernel has a second function, for calls from other kernels.
    /// `kernel void k() {}` gives `__clang_ocl_kern_imp_k` beside `k`.
    KernelStubs { clang: from(21), gcc: NONE }
    /// A HIP host has a pointer to each stub, under the kernel's own name.
    /// `__global__ void k() {}` gives `?k@@YAXXZ` beside `?__device_stub__k@@YAXXZ`.
    HasKernelHandles { clang: from(13), gcc: NONE }
    /// `__clang__` is defined, and `__GNUC__` is 4 whatever the version.
    /// `#if __GNUC__ >= 11` is false.
    DefinesClangMacros { clang: ALL, gcc: NONE }
}
