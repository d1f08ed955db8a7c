//! Every cause that a difference can point to, with its remedy.

pub(crate) use super::cause::Kind;
use super::cause::kinds;

/// Where the first cause holds, the second is only its consequence.
pub(super) const IMPLIED: [(&str, &str); 10] = [
    ("pointer-width", "return-type"),
    ("standard-library", "dual-abi-tag"),
    ("standard-library", "abi-tag"),
    ("pointer-width", "convention"),
    ("pointer-width", "integer-typedef"),
    ("variant", "return-type"),
    ("variant", "parameter-count"),
    ("variant", "member-kind"),
    ("hashed", "unrelated"),
    ("unrelated", "name"),
];

/// Causes that are a slip in writing a type, rather than a setting of the build.
pub(super) const SLIPS: [&str; 4] = ["qualifiers", "indirection", "integer-typedef", "char"];

/// How strongly a cause suggests that two symbols were never meant to be one.
pub(crate) fn weight(id: &str) -> usize {
    match id {
        "unrelated" | "hashed" => 20,
        "name" => 6,
        "key-function" => 5,
        "namespace" | "schemes" => 4,
        "parameter-count" | "parameter-type" | "template-arguments" => 3,
        _ => 1,
    }
}

kinds! {
    DUAL_ABI "dual-abi" "The two ABIs of libstdc++"
        "{1} uses the `std::__cxx11` types that libstdc++ has had since GCC 5, and {2} the \
         older ones."
        "Build both with the same `-D_GLIBCXX_USE_CXX11_ABI`: it is 1 for {1} and 0 for {2}.";
    CXX11_TAG "dual-abi-tag" "The two ABIs of libstdc++"
        "{1} has the tag `[abi:cxx11]`, which a name gets when its type or result involves \
         `std::string` or `std::list` in the newer ABI of libstdc++. {2} has the older ABI, \
         another library or another type."
        "Build both with the same library and the same `-D_GLIBCXX_USE_CXX11_ABI`, which is 1 \
         for {1}.";
    LIBCXX "standard-library" "libc++ against libstdc++"
        "{1} was built with libc++, whose types are in {x}, and {2} with libstdc++."
        "Build both with one `-stdlib=`. The types have different layouts, so renaming the \
         symbol would not help.";
    LIBCXX_AND_MSVC "standard-library" "libc++ against Microsoft's library"
        "{1} was built with libc++, whose types are in {x}, and {2} with Microsoft's library."
        "Build both with the same standard library.";
    NDK "standard-library" "The Android NDK's library against libstdc++"
        "{1} was built with the libc++ of the Android NDK, whose types are in `__ndk1`, and {2} \
         with libstdc++."
        "Build both with the NDK's toolchain.";
    NDK_AND_LIBCXX "standard-library" "The Android NDK's libc++ against another"
        "{1} was built with the libc++ of the Android NDK (`__ndk1`), and {2} with another \
         build of libc++ ({y}), such as the Android platform's own."
        "Build both with the NDK, or both with the other toolchain, or pass only C types \
         between them.";
    LIBCXX_VERSIONS "standard-library" "Two builds of libc++"
        "Each build of libc++ can have its own ABI namespace: {x} in {1} and {y} in {2}."
        "Build both against the same libc++.";
    DEBUG_MODE "debug-mode" "The debug mode of libstdc++"
        "{1} uses the checked containers in `std::__debug`, and {2} does not."
        "Define `_GLIBCXX_DEBUG` for both or for neither.";
    LANGUAGE_STANDARD "language-standard" "Abseil's type against the standard's"
        "{1} has {x} where {2} has {y}. Abseil has a `string_view`, an `optional`, a `variant` and \
         an `any` of its own before C++17, and from then on they are the standard's."
        "Build both, and Abseil itself, with the same `-std=`.";
    LIBRARY_VERSION "namespace" "Two versions of a library"
        "A library keeps each of its versions in a namespace of its own: {x} in {1} and {y} in {2}."
        "Build both against the same version, and look for a second copy of its headers.";
    ABI_TAG "abi-tag" "An ABI tag"
        "The name has the tag {x} in {1} and {y} in {2}. Libraries use tags to keep \
         incompatible versions apart."
        "Build both against the same version and configuration of the library that sets \
         `abi_tag`.";
    CLASS_KEY "class-key" "struct against class"
        "One type is declared with {x} in {1} and with {y} in {2}. MSVC's scheme records the \
         keyword that the compiler saw first."
        "Give every forward declaration the keyword of the definition. Warning C4099 and \
         `-Wmismatched-tags` find them.";
    WCHAR "wchar" "The wchar_t mode"
        "{1} has `wchar_t` as a type of its own, and {2} has `unsigned short`, which is what \
         `wchar_t` means under `/Zc:wchar_t-`."
        "Build both with the same `/Zc:wchar_t` setting.";
    RESULT "return-type" "The return type"
        "The return type has {x} in {1} and {y} in {2}, and it is part of this symbol."
        "Make the declaration match the definition.";
    VARIABLE_TYPE "variable-type" "The variable's type"
        "The variable's type has {x} in {1} and {y} in {2}. MSVC's scheme records it."
        "Declare the variable in one header, and include that where it is defined.";
    ARRAY_OR_WIDTH "variable-type" "An array against a pointer, or 32-bit code"
        "{2} has a 64-bit pointer. {1} has an array or a 32-bit pointer, which MSVC's scheme \
         writes alike."
        "If both are 64-bit code, declare the variable alike in both: `T name[]` is not `T *name`. \
         If not, build both for the same architecture.";
    ACCESS "access" "The member's access"
        "The member is {x} in {1} and {y} in {2}. MSVC's scheme records access."
        "Rebuild both from the same header, and remove any `#define private public`.";
    PLACEMENT "member-kind" "Static or virtual"
        "The member is marked with {x} in {1} and with {y} in {2}. MSVC's scheme records both \
         `static` and `virtual`."
        "Rebuild both from the same header.";
    MEMBERSHIP "member-kind" "Member against free function"
        "It is a member of a class in {1}, and not in {2}."
        "Check that the definition has the class's name before its own, and that the scope is a \
         class on both sides.";
    ARRAY_PARAMETER "array-parameter" "Array against pointer"
        "{1} declares the parameter as an array or a `const` pointer (`Q`), and {2} as a plain \
         pointer (`P`). C++ calls that one function type, but MSVC's scheme follows the first \
         declaration."
        "Write the parameter the same way in every declaration.";
    INT64 "int64" "long against long long"
        "{1} has {x} and {2} has {y}, which are distinct types even at the same size. `int64_t` \
         is `long` on 64-bit Linux, but `long long` on Apple, Windows and 32-bit targets."
        "Use one typedef on both sides, and build both for the same target.";
    INTEGER_TYPEDEF "integer-typedef" "Two integer types"
        "{1} has {x} and {2} has {y}. A typedef such as `size_t`, `off_t` or `time_t` can be \
         either, by target or by a macro."
        "Use one typedef on both sides, and build both for the same target with the same \
         macros.";
    CHAR "char" "Two kinds of char"
        "{1} has `char` and {2} has {y}. These are distinct types whatever the sign of `char`."
        "Use the same type on both sides; `int8_t` and `uint8_t` are never plain `char`.";
    QUALIFIERS "qualifiers" "const or another qualifier"
        "{1} has {x} where {2} has {y}."
        "Give the declaration and the definition the same qualifiers.";
    THIS_QUALIFIERS "this-qualifiers" "A member function's const or ref qualifier"
        "The member function is qualified with {x} in {1} and with {y} in {2}, which makes them \
         different overloads."
        "Write the same `const`, `&` or `&&` after the parameters on both sides.";
    INDIRECTION "indirection" "Value, pointer or reference"
        "{1} has {x} where {2} has {y}."
        "Pass it the same way in the declaration and the definition.";
    CONVENTION "convention" "The calling convention"
        "The calling convention is {x} in {1} and {y} in {2}."
        "Name the convention in the shared declaration, so that it does not depend on a default \
         such as `/Gz` or `/Gr`.";
    C_CONVENTION "convention" "The calling convention of a C function"
        "On x86 a C name shows its convention, and for `__stdcall` and `__fastcall` the bytes \
         of its arguments: {x} against {y}."
        "Give both declarations the same convention and the same parameters.";
    POINTER_WIDTH "pointer-width" "64-bit against 32-bit code"
        "{1} has 64-bit pointers and {2} has 32-bit pointers."
        "Build both for the same architecture, or link the library that was built for yours.";
    ARM64EC "arm64ec" "Arm64EC against x64"
        "{1} names the Arm64EC code of the function, and {2} the ordinary entry."
        "Link with `/MACHINE:ARM64EC` and libraries that were built for it.";
    NOEXCEPT "noexcept" "noexcept in a function type"
        "A function type is {x} in {1} and not in {2}. Since C++17 that is part of the type."
        "Use the same `noexcept` and the same language standard on both sides.";
    ADDRESS_SPACE "address-space" "The address space"
        "The address space is {x} in {1} and {y} in {2}."
        "Give the pointer the same address space on both sides, and compile both for the same \
         target and OpenCL version.";
    NAMESPACE "namespace" "The namespace or class"
        "The scope has {x} in {1} and {y} in {2}."
        "Declare and define it in the same scope. Look for an `#include` inside a namespace, a \
         definition that relies on `using namespace`, or a versioned inline namespace.";
    INTERNAL "internal-linkage" "Internal linkage"
        "In {1} it is `static`, a `const` variable or in an anonymous namespace, so no other source \
         file can refer to it."
        "Give it external linkage, or define it in the file that uses it.";
    BF16 "bf16" "Two spellings of bf16"
        "One type has two spellings. {1} has `u6__bf16`, as on AArch64 and Arm, and on x86 with \
         Clang 15 and 16. {2} has `DF16b`, as on x86 since Clang 17 and GCC 13, and on GPUs."
        "Build both with compilers and targets that agree, or keep the type out of the symbol \
         with `extern \"C\"` or a wrapping struct.";
    LONG_DOUBLE "target-type" "The target's long double"
        "{1} has {x} and {2} has {y}. `long double` is `g` on POWER, IBM Z and Android x86-64, \
         `u9__ieee128` on POWER with `-mabi=ieeelongdouble`, and `e` elsewhere."
        "Build both for one target with the same flags, or use `double`.";
    VA_LIST "target-type" "The target's va_list"
        "{1} has {x} and {2} has {y}. Each is what `va_list` is on some target."
        "Build both for one target, or keep the type out of the symbol with `extern \"C\"`.";
    NEON "target-type" "Two names of a NEON vector"
        "One vector is {x} in {1}, as on AArch64 Linux and Android, and {y} in {2}, as on Apple, \
         32-bit Arm and GPUs."
        "Build both for one target, or pass a pointer to the elements.";
    SVE_BF16 "bf16" "Two spellings of svbfloat16_t"
        "{1} has {x}, as Clang wrote before version 18. {2} has {y}, as GCC and later Clangs do."
        "Build both with GCC, or with Clang 18 or later.";
    DEVICE_STUB "device-stub" "A kernel and its stub"
        "{1} is the host function that launches a CUDA or HIP kernel, and {2} has the kernel's own \
         name. A host that Clang compiled launches through the first. With nvcc, or with a \
         declaration that lacks `__global__`, it calls the second."
        "Compile the kernel and its callers with one compiler, from one declaration, or launch it \
         from a plain function in the kernel's own file.";
    DECLARED_PARAMETER "clang-18" "Clang 18's template parameters"
        "{1} records the declaration of a template parameter ({x}), as Clang does since version \
         18. {2} follows the earlier rule, as GCC mostly does."
        "Build both with one compiler, or build {1} with `-fclang-abi-compat=17`.";
    CONSTRAINT "clang-18" "A constraint in the symbol"
        "{1} records a requires-clause, as Clang does since version 18 and GCC since 14. {2} \
         has none, or comes from an earlier compiler."
        "Check that both declare the constraint. Then use one compiler, or build {1} with \
         `-fclang-abi-compat=17` or GCC's `-fabi-version=18`.";
    NULLPTR "clang-gcc" "Clang against GCC: nullptr"
        "Clang writes a `nullptr` argument as `LDn0E`, as in {1}. GCC writes `LDnE`, as in {2}."
        "Build both with one compiler, or let each instantiate the template from its header.";
    UNRESOLVED "clang-gcc" "Clang against GCC: a dependent name"
        "Both have the same dependent name. Clang writes its scopes one by one, as in {1}, and \
         GCC as one type, as in {2}. That also shifts later substitutions."
        "Build both with one compiler, or let each instantiate the template from its header.";
    PARAMETER_LEVEL "clang-gcc" "Clang against GCC: a parameter in an expression"
        "Both refer to the same position among a function's parameters, at different depths. \
         Clang counts one more level than GCC in a nested signature, which would make {1} \
         Clang's."
        "Build both with one compiler, or let each instantiate the template from its header.";
    DOLLAR_NAME "clang-gcc" "Clang against GCC: an unnamed type"
        "Clang calls a lambda or unnamed class that is private to its file {x}, as in {1}. GCC \
         writes it as in {2}."
        "Keep such types out of functions that another file must link to.";
    TYPED_VALUE "msvc-version" "An auto template argument"
        "{1} records the type of a value argument, as compilers do for an `auto` parameter \
         since Visual Studio 2019. {2} has an older compiler, or a parameter that is not \
         `auto`."
        "Use one header and one toolset; for Clang, the same `-fms-compatibility-version`.";
    NUMBERING "numbering" "The number of a local or unnamed entity"
        "Local names, lambdas and unnamed types are numbered by their position in the source, \
         and these two have different numbers."
        "Build both from the same source with the same macros and the same compiler.";
    KERNEL_NAME "kernel-name" "The number of a kernel's lambda"
        "Lambdas are numbered in order, so one that only the SYCL host or device sees renames \
         those after it."
        "Name the kernel, as in `parallel_for<class Name>`, with a class declared outside any \
         lambda.";
    KEY_FUNCTION "key-function" "An undefined key function"
        "A class's vtable and typeinfo are emitted with its first virtual function that is \
         neither inline nor pure. That one is probably not defined."
        "Define and link every virtual function, the destructor too, or mark it `= 0`.";
    NO_RTTI "no-rtti" "A library without RTTI"
        "{2} has the class's vtable but not its typeinfo, which is what `-fno-rtti` leaves out. A \
         derived class, `typeid` and `dynamic_cast` need it."
        "Build {1} with `-fno-rtti` too, or build {2} without it.";
    IMPORT "dllimport" "An import from a DLL"
        "{1} has `__imp_`: it is the pointer that `dllimport` uses, which only a DLL's import \
         library defines."
        "Link the import library. For a static library, build without `dllimport`.";
    VERSION "symbol-version" "Two versions of one symbol"
        "{1} has the version {x} and {2} has {y}."
        "Run with the library that was linked against, or build against the older one.";
    UNDEFINED "undefined" "A use, not a definition"
        "{1} is listed as undefined: that file needs the symbol too."
        "Link the file that defines it.";
    LOCAL "local-symbol" "A local symbol"
        "In {1} it is a local symbol, so no other file can link to it."
        "Export it: look for `static`, `-fvisibility=hidden`, a version script or a missing \
         `dllexport`.";
    VARIANT "variant" "Two variants of one constructor or destructor"
        "{1} has {x} and {2} has {y}."
        "A compiler emits the variants together. Define it out of line in a file that is \
         linked, and check that it is `virtual` on both sides or on neither.";
    MSVC_DESTRUCTOR "variant" "Two variants of one destructor"
        "{1} has {x} and {2} has {y}. The compiler wraps a destructor in others that also delete \
         the object or destroy its virtual bases."
        "Define the destructor in a file that is linked, and export the whole class if it is in \
         a DLL.";
    CONSTRUCTOR_CLOSURE "variant" "A constructor against its closure"
        "{1} is {x}, which the compiler wraps around a constructor to supply its default \
         arguments. {2} is a constructor itself."
        "Export the whole class from its DLL, or give it a constructor with no default arguments.";
    NON_CANONICAL "non-canonical" "A non-canonical encoding"
        "Both mean the same, but {1} is not in the canonical form. A compiler would write {x}."
        "Fix the tool or the hand that wrote {1}.";
    SUBSTITUTIONS "substitutions" "The same meaning, numbered differently"
        "Both mean the same, but they differ in what takes a substitution. Compilers and their \
         versions disagree on that for a few constructs."
        "Build both with one compiler.";
    MSVC_SPELLING "back-references" "The same meaning, spelled differently"
        "Both mean the same, yet {1} has {x} where {2} has {y}. A parameter shares a \
         back-reference only with one declared alike, so a top-level `const` or an array can do \
         this."
        "Write the parameters the same way in every declaration, and use one toolset.";
    LINKAGE "linkage" "C against C++ linkage"
        "{1} has C linkage and {2} has C++ linkage."
        "Declare it `extern \"C\"` wherever C++ sees it, or nowhere. A C header needs that \
         around its `#include`.";
    OTHER_LANGUAGE "linkage" "Another language's linkage"
        "{1} has the linkage of {x}, which {2} does not have."
        "Give it C linkage on both sides: `extern \"C\"` in C++, `extern(C)` in D, `extern \"C\"` \
         with `no_mangle` in Rust, or `@_cdecl` in Swift.";
    RUST_BUILD "rust-build" "Two builds of a Rust crate"
        "Both have the same path. They differ in the hash that stands for the crate's version, \
         its compiler and its settings."
        "Build both in one run of Cargo, or let them meet at an `extern \"C\"` interface.";
    OLD_SCHEME "schemes" "Two different schemes"
        "{1} is in the scheme of {x}, and {2} is not. No C++ symbol of one links with the other."
        "Build both with the same compiler, or let them meet at an `extern \"C\"` interface.";
    SCHEMES "schemes" "Two different schemes"
        "{1} is in the Itanium scheme of GCC, Clang and MinGW, and {2} in MSVC's. No C++ symbol \
         of one links with the other. Whether their declarations differ too is not known."
        "Build both with the same toolchain, or let them meet at an `extern \"C\"` interface.";
    ONLY_SCHEMES "schemes" "Two different schemes"
        "Both name the same declaration, but {1} is in the Itanium scheme of GCC, Clang and MinGW, \
         and {2} in MSVC's. No C++ symbol of one links with the other."
        "Build both with the same toolchain, or let them meet at an `extern \"C\"` interface.";
    SCHEMES_AND_MORE "schemes" "Two different schemes"
        "{1} is in the Itanium scheme of GCC, Clang and MinGW, and {2} in MSVC's. No C++ symbol \
         of one links with the other. Their declarations differ too, unless a typedef stands for \
         another type on each platform."
        "Build both with the same toolchain, or let them meet at an `extern \"C\"` interface.";
    UNDERSCORE "decoration" "A leading underscore"
        "{x} and {y} differ by the underscore that Mach-O and x86 Windows put before a C name."
        "Build both for the same platform, and check names that are written by hand in assembly \
         or an export list.";
    DECORATION "decoration" "A prefix or suffix"
        "{1} carries {x}, which is not part of the C++ name. A suffix marks a private copy that \
         the optimizer made."
        "Link to the plain symbol. If only a copy is left, give the function external linkage.";
    HASHED "hashed" "A hashed name"
        "{1} is the digest of a symbol of 4,096 bytes or more, so what differs cannot be seen."
        "Compare the two declarations in the source.";
    PARAMETER_TYPE "parameter-type" "A parameter's type"
        "A parameter has {x} in {1} and {y} in {2}."
        "Make the declaration match the definition, and rebuild whatever used an older header.";
    PARAMETER_COUNT "parameter-count" "The number of parameters"
        "{1} has the parameter {x}, which {2} lacks. A parameter with a default argument counts \
         like any other."
        "Use the header that belongs to the library's version, and rebuild both.";
    TEMPLATE_ARGUMENTS "template-arguments" "The template arguments"
        "These are different specializations: {1} has {x} where {2} has {y}."
        "Define the template in its header, or instantiate it explicitly for the arguments that \
         are used.";
    NAME "name" "The name"
        "{1} has the name {x} and {2} has {y}."
        "Check the spelling, and whether a macro renames it on one side.";
    UNRELATED "unrelated" "Different kinds of symbol"
        "{1} has {x} where {2} has {y}."
        "Look for a symbol of the same kind: these do not name one thing.";
}
