//! The grammar in words. Microsoft publishes no specification, so no rule has an anchor.

use crate::grammar::{Role, Rule};
use crate::model::GeneratedName;

macro_rules! rules {
    ($($name:ident $id:literal $title:literal $role:ident $production:literal $explanation:literal $example:literal;)*) => {
        $(pub(super) static $name: Rule = Rule {
            id: concat!("msvc-", $id),
            title: $title,
            role: Role::$role,
            production: $production,
            explanation: $explanation,
            example: $example,
            anchor: "",
        };)*

        pub fn rules() -> impl Iterator<Item = &'static Rule> {
            static ALL: &[&Rule] = &[$(&$name),*];
            ALL.iter().copied()
        }
    };
}

rules! {
    SYMBOL "symbol" "symbol" Structure
        "? <msvc-name> <msvc-function-class> <msvc-signature>\n\
         ? <msvc-name> <msvc-storage-class> <msvc-variable-type>\n\
         ? <msvc-name> <msvc-table>\n\
         ? <msvc-name> <msvc-record>\n\
         ? <msvc-hashed>\n\
         ? <msvc-string-literal>\n\
         <msvc-symbol> <msvc-suffix>"
        "A question mark, the name, and then what kind of thing it is. The result type, the \
         access and the calling convention are all recorded, so a mismatch in any of them is a \
         link error."
        "?till@farm@@YAXHN@Z";
    SUFFIX "suffix" "suffix" Special
        ". word"
        "Clang adds a suffix after a dot to each version of a function that has one for each \
         processor, and to a copy that it makes."
        "?till@@YAXXZ.avx2";
    END "end" "terminator" Structure
        "@"
        "Ends a list. Nothing in this scheme carries its length, so names, arguments and \
         parameters each run until an `@`."
        "?till@farm@@YAXHN@Z";
    NAME "name" "qualified name" Name
        "<msvc-identifier> scope* @\n\
         <msvc-template-id> scope* @\n\
         <msvc-operator> scope* @\n\
         <msvc-name-reference> scope* @"
        "The innermost name comes first and its scopes follow, so `farm::Silo::fill` is \
         `fill@Silo@farm@@`. Namespaces and classes look alike here."
        "?fill@Silo@farm@@QEAAXXZ";
    IDENTIFIER "identifier" "identifier" Name
        "character+ @"
        "A name as the source spells it, ended by `@`. The first ten different names each take \
         a slot in the table of names."
        "?count@@3HA";
    NAME_REFERENCE "name-reference" "name back-reference" Reference
        "digit"
        "Stands for a name met earlier, counting from `0`. The symbol's own name is usually the \
         first."
        "?swap@Silo@@QEAAXAEAU1@@Z";
    PARAMETER_REFERENCE "parameter-reference" "type back-reference" Reference
        "digit"
        "Stands for an earlier parameter's type, counting from `0` those longer than one \
         letter. A match goes by the type as declared, so `bool` and `const bool` are each \
         spelled out."
        "?copy@@YAXPEAD0@Z";
    TEMPLATE_ID "template-id" "template-id" Template
        "?$ <msvc-identifier> <msvc-template-argument>* @\n\
         ?$ <msvc-operator> <msvc-template-argument>* @"
        "A template with its arguments. Inside it both back-reference tables start empty; \
         outside, a class's template-id counts as one name."
        "?sum@@YAHU?$Bin@H@@@Z";
    ANONYMOUS_NAMESPACE "anonymous-namespace" "anonymous namespace" Name
        "?A hash @"
        "An unnamed namespace. The hash comes from the source file's path, so it changes when \
         the file moves."
        "?count@?A0x1f2e3d4c@@3HA";
    LOCAL_SCOPE "local-scope" "local scope" Name
        "? <msvc-number> ? <msvc-symbol>"
        "A block inside a function: the block's number, then the whole symbol of the function."
        "?calls@?1??tick@@YAXXZ@4HA";
    INTERFACE "interface" "implemented interface" Name
        "?Q <msvc-name>"
        "In C++/CX, names the interface whose method this one implements."
        "?Close@?QIClosable@@File@@UEAAXXZ";
    STRUCTOR "structor" "constructor or destructor" Name
        "?0\n?1"
        "`?0` is a constructor and `?1` a destructor. One constructor serves both complete \
         objects and bases, told apart by a hidden argument."
        "??0Silo@@QEAA@XZ";
    OPERATOR "operator" "operator" Name
        "? code\n?B\n?__K character+ @"
        "An operator's name. Unary and binary forms share a code. `?B` converts to the \
         function's result type, and `?__K` is a literal operator."
        "??HMoney@@QEBA?AU0@H@Z";
    GENERATED_NAME "generated-name" "generated name" Special
        "?_ code\n?__ code"
        "Names a table or a helper function that the compiler makes, such as `?_7` for a \
         vftable and `?_G` for a deleting destructor."
        "??_GSilo@@UEAAPEAXI@Z";
    FUNCTION_CLASS "function-class" "kind of function" Modifier
        "letter"
        "One letter gives the access and whether a member is static or virtual: `Q`, `S` and \
         `U` if public, `I`, `K` and `M` if protected, `A`, `C` and `E` if private. `Y` is not \
         a member."
        "?fill@Silo@@UEAAXXZ";
    STORAGE_CLASS "storage-class" "kind of variable" Modifier
        "digit"
        "`0`, `1` and `2` are private, protected and public static members, `3` is at namespace \
         scope, and `4` is local to a function."
        "?limit@Silo@@2HB";
    EXTERN_C "extern-c" "C linkage" Modifier
        "9\n$$J0"
        "An `extern \"C\"` function that needs a C++ name after all: `9` when it encloses a \
         static variable, `$$J0` when it is overloadable."
        "?calls@?1??main@@9@4HA";
    ARM64EC "arm64ec" "Arm64EC marker" Modifier
        "$$h"
        "Marks the native code of a function in a program that mixes Arm64EC with x64. The name \
         without it is the entry that x64 code calls."
        "?mix@@$$hYAHH@Z";
    MANAGED "managed" "managed function" Modifier
        "$$F\n$$H"
        "Marks a function that C++/CLI compiled to managed code, with `$$H` for `main`. The name \
         without it is the entry that native code calls."
        "?mix@@$$FYAHH@Z";
    SIGNATURE "signature" "signature" Type
        "[<msvc-this>] <msvc-convention> <msvc-result> <msvc-parameters> <msvc-exceptions>"
        "Everything about a function's type. A template's signature has its arguments already \
         substituted."
        "?till@@YAXHN@Z";
    THIS "this" "this pointer" Modifier
        "<msvc-pointer-modifier>* [G or H] <msvc-qualifiers>"
        "Describes the object of a member function: `G` is the ref-qualifier `&`, `H` is `&&`, \
         and the last letter says whether the function is `const`."
        "?size@Silo@@QEGBAHXZ";
    CONVENTION "convention" "calling convention" Modifier
        "letter"
        "`A` is `__cdecl`, `E` `__thiscall`, `G` `__stdcall`, `I` `__fastcall` and `Q` \
         `__vectorcall`. On 64-bit targets the first four are all `A`."
        "?paint@@YGHH@Z";
    RESULT "result" "result type" Type
        "type\n? <msvc-qualifiers> type\n@"
        "What a function returns. A class or a qualified type is introduced by `?`, and `@` \
         stands where no type is written."
        "?make@@YA?AUSilo@@XZ";
    PARAMETERS "parameters" "parameters" Structure
        "X\n[_V] type+ @\ntype* Z"
        "`X` alone means none. Otherwise the types end with `@`, or with `Z` for `...`. `_V` \
         marks an explicit object parameter."
        "?log@@YAXPEBDZZ";
    EXCEPTIONS "exceptions" "exception specification" Modifier
        "Z\n_E"
        "Ends every signature. `_E` is `noexcept`, which is recorded in function types but not \
         for the function being declared."
        "?run@@YAXP6AXX_E@Z";
    BUILTIN "builtin" "fundamental type" Type
        "letter\n_ letter\n$$T"
        "The oldest types have one letter, such as `H` for `int`. Later ones add an underscore, \
         such as `_N` for `bool`. `$$T` is `std::nullptr_t`."
        "?set@@YAXH_N@Z";
    CLASS_TYPE "class-type" "class or enum" Type
        "T <msvc-name>\nU <msvc-name>\nV <msvc-name>\nW4 <msvc-name>"
        "A union, struct, class or enum. The keyword is part of the symbol, so a forward \
         declaration with the wrong one does not link."
        "?sow@@YAXUSeed@@VField@@@Z";
    PLACEHOLDER "placeholder" "deduced type" Type
        "? <msvc-name>"
        "Stands for a result type that the function's body decides, under a made-up name such \
         as `<auto>`."
        "?pick@@YA?A?<auto>@@XZ";
    POINTER "pointer" "pointer or reference" Type
        "kind <msvc-pointer-modifier>* <msvc-qualifiers> type\n\
         kind 6 <msvc-signature>\n\
         kind _E <msvc-signature>"
        "The kind is `P` for a pointer, `Q`, `R` or `S` if the pointer itself is `const`, \
         `volatile` or both, `A` for a reference and `$$Q` for an rvalue reference. The \
         qualifiers after it are the pointee's."
        "?show@@YAXPEBDAEAH@Z";
    MEMBER_POINTER "member-pointer" "pointer to member" Type
        "kind 8 <msvc-name> <msvc-signature>\n\
         kind <msvc-pointer-modifier>* <msvc-qualifiers> <msvc-name> type"
        "A pointer that also names a class. `8` leads to a member function, and qualifiers from \
         `Q` to `T` to a data member."
        "?bind@@YAXP8Silo@@EAAXXZ@Z";
    HANDLE "handle" "C++/CX handle" Modifier
        "$A\n$C"
        "Makes a pointer a reference-counted handle, `^`, or a tracking reference, `%`."
        "?show@@YAXPE$AAVString@Platform@@@Z";
    POINTER_MODIFIER "pointer-modifier" "pointer modifier" Modifier
        "E\nI\nF"
        "`E` is a 64-bit pointer, which is why symbols differ between x86 and x64. `I` is \
         `__restrict` and `F` is `__unaligned`."
        "?fill@@YAXPEIAH@Z";
    QUALIFIERS "qualifiers" "qualifiers" Modifier
        "A to D\nQ to T"
        "`A` is none, `B` is `const`, `C` is `volatile` and `D` is both. `Q` to `T` say the \
         same of a member."
        "?limit@@3HB";
    ARRAY "array" "array" Type
        "Y <msvc-number> <msvc-number>+ type"
        "The number of dimensions, each bound, then the element. An array parameter or variable \
         is written as a pointer instead."
        "?fill@@YAXAEAY123H@Z";
    FUNCTION_TYPE "function-type" "function type" Type
        "$$A6 <msvc-signature>\n$$A8@@ <msvc-signature>"
        "A function type with no pointer to it, as in `std::function<void(int)>`. The second \
         form has qualifiers."
        "?on@@YAXU?$Slot@$$A6AXH@Z@@@Z";
    ESCAPED_TYPE "escaped-type" "qualified or array type" Type
        "$$C <msvc-qualifiers> type\n$$B <msvc-array>"
        "Where no pointer can carry them, as in a template argument, qualifiers need `$$C` and \
         an array needs `$$B`."
        "??$show@$$CBH@@YAXXZ";
    VARIABLE_TYPE "variable-type" "variable's type" Type
        "type <msvc-qualifiers>\n\
         <msvc-pointer> <msvc-pointer-modifier>* <msvc-qualifiers> [<msvc-name>]"
        "A variable's type is part of its symbol. Its qualifiers come last, and for a pointer \
         these repeat the pointee's."
        "?title@@3PEBDEB";
    TEMPLATE_ARGUMENT "template-argument" "template argument" Template
        "type\n$ value\n$M type value\n$$Y <msvc-name>\n<msvc-pack>"
        "A type stands as it is and a value follows `$`. A value's type is recorded only for an \
         `auto` parameter, after `$M`. `$$Y` is an alias template."
        "??$emit@$MH0CK@@@YAXXZ";
    PACK "pack" "pack marker" Template
        "$$V\n$$$V\n$S\n$$Z"
        "A pack's elements stand directly among the arguments. Only an empty pack, or the \
         boundary between two, leaves a mark."
        "??$call@$$V@@YAXXZ";
    NUMBER "number" "number" Value
        "[?] digit\n[?] letter+ @"
        "The digits `0` to `9` mean 1 to 10. Any other number is hexadecimal in the letters `A` \
         to `P`, so zero is `A@`. A leading `?` is a minus sign."
        "??$shift@$0?BA@@@YAXXZ";
    INTEGER "integer" "integer value" Value
        "0 <msvc-number>"
        "An integer, character, `bool` or enumerator, a null pointer, or the offset of a data \
         member: the symbol does not say which."
        "??$pad@$07@@YAXXZ";
    FLOAT "float" "floating-point value" Value
        "letter <msvc-number>"
        "The bits of a value: `A` for `float`, `B` for `double`, `V` for `_Float16` and `W` for \
         `__bf16`."
        "??$scale@$ADPMAAAAA@@@YAXXZ";
    SYMBOL_VALUE "symbol-value" "symbol as a value" Value
        "1 <msvc-symbol>\nE <msvc-symbol>"
        "A pointer or reference to a function or variable, which is given by its whole symbol."
        "??$watch@$1?count@@3HA@@YAXXZ";
    MEMBER_VALUE "member-value" "pointer to member as a value" Value
        "F <msvc-number> <msvc-number>\n\
         G <msvc-number> <msvc-number> <msvc-number>\n\
         H [<msvc-symbol>] <msvc-number>\n\
         I [<msvc-symbol>] <msvc-number> <msvc-number>\n\
         J [<msvc-symbol>] <msvc-number> <msvc-number> <msvc-number>\n\
         8 <msvc-name> <msvc-identifier> @\n\
         N"
        "With several or virtual bases, a pointer to member carries offsets, and each is \
         written. Inside an object it is written by name, or as `N` if null."
        "??$bind@$H?run@Task@@QEAAXXZA@@@YAXXZ";
    OBJECT "object" "class-type value" Value
        "2 type ([type] value)* @\n3 type (value @)* @\n7 type [<msvc-identifier> value] @"
        "The value of a class, an array inside one, or a union, as C++20 allows for a template \
         argument."
        "??$grid@$2UDim@@H02H03@@@YAXXZ";
    SUBOBJECT "subobject" "part of an object" Value
        "5 value @\n6 value <msvc-identifier> @\nC value value @"
        "Points into a variable: `6` picks a field, `C` picks an element, and `5` takes the \
         address of the result."
        "??$at@$MPEAH61?origin@@3UPoint@@Ay@@@@YAXXZ";
    PARAMETER_OBJECT "parameter-object" "template parameter object" Special
        "?__N <msvc-object>"
        "The constant that a class-type template parameter names. All uses of one value share \
         it."
        "??__N2UDim@@H02H03@@";
    TABLE "table" "virtual table" Special
        "6 <msvc-qualifiers> <msvc-name>* @\n7 <msvc-qualifiers> <msvc-name>* @"
        "A class has one table for each base that needs its own. The names after the qualifiers \
         say which base this one serves."
        "??_7Barn@@6BStore@@@";
    RECORD "record" "type information" Special
        "8"
        "Ends the symbol of a record that `typeid`, `dynamic_cast` and exceptions read at run \
         time."
        "??_R3Barn@@8";
    TYPE_DESCRIPTOR "type-descriptor" "type descriptor" Special
        "?_R0 <msvc-result>"
        "The `std::type_info` object of a type."
        "??_R0?AUBarn@@@8";
    BASE_DESCRIPTOR "base-descriptor" "base class descriptor" Special
        "?_R1 <msvc-number> <msvc-number> <msvc-number> <msvc-number>"
        "Says where a base lies in a derived class. The offsets are in the name, so classes \
         with the same layout share one record."
        "??_R1A@?0A@EA@Barn@@8";
    TYPE_NAME "type-name" "type's name" Special
        ". <msvc-result>"
        "The string inside a `std::type_info`, which `raw_name` returns."
        ".?AVBarn@@";
    THUNK "thunk" "thunk" Special
        "letter <msvc-number>\n\
         $ digit <msvc-number> <msvc-number>\n\
         $R digit <msvc-number> <msvc-number> <msvc-number> <msvc-number>"
        "An entry point that moves `this` from a base to the derived object and then jumps to \
         the function. The `$` forms also read a displacement that is stored beside a virtual \
         base."
        "?fill@Barn@@WBA@EAAXXZ";
    VIRTUAL_CALL "virtual-call" "virtual call thunk" Special
        "$B <msvc-number> A <msvc-convention>"
        "What a pointer to a virtual function points at: a stub that calls through one slot of \
         the vftable."
        "??_9Barn@@$B7AA";
    GUARD "guard" "static guard" Special
        "5 [<msvc-number>]"
        "Bits that record which static variables of an inline function are initialized."
        "??_B?1??tick@@YAXXZ@51";
    INITIALIZER "initializer" "dynamic initializer" Special
        "?__E <msvc-name>\n?__F <msvc-name>\n?__E <msvc-symbol> @@\n?__F <msvc-symbol> @@"
        "The function that constructs a variable before `main`, or with `?__F` destroys it at \
         exit."
        "??__Eregistry@@YAXXZ";
    INITIALIZER_POINTER "initializer-pointer" "pointer to an initializer" Special
        "<msvc-symbol> @@"
        "The startup code calls each dynamic initializer through a pointer. For a static data \
         member, that pointer's name is itself a whole symbol."
        "??size$initializer$@Pool@@2P6AXXZEA@@3P6AXXZEA";
    HANDLER "handler" "structured exception handler" Special
        "filt$ digit+ @0@ <msvc-name>\nfin$ digit+ @0@ <msvc-name>"
        "An `__except` filter or a `__finally` block, which is compiled as a function of its \
         own."
        "?fin$0@0@copy@@";
    EXCEPTION_RECORD "exception-record" "exception record" Special
        "_TI [C] [V] [U] count <msvc-result>\n\
         _CTA count <msvc-result>\n\
         _CT <msvc-symbol> [<msvc-symbol>] digit+"
        "A `throw` passes a `_TI` record to the runtime. It leads to a `_CTA` list, with a \
         `_CT` record for each type that a `catch` could name."
        "_TI1?AUJam@@";
    STRING_LITERAL "string-literal" "string literal" Special
        "?_C@_0 <msvc-number> checksum character* @\n\
         ?_C@_1 <msvc-number> checksum character* @\n\
         ?_C@_2 <msvc-number> checksum character* @"
        "Lets the linker merge equal strings. It holds the length, a checksum and only the \
         start of the text, so a long string cannot be recovered."
        "??_C@_05CJBACGMB@hello?$AA@";
    HASHED "hashed" "hashed name" Special
        "?@ digest @"
        "A symbol of 4,096 bytes or more is replaced by its MD5 digest. Nothing of the name can \
         be read back."
        "??@a6a285da2eea70dba6b578022be61d81@";
}

/// What a generated table or function is for.
pub(super) fn purpose(name: GeneratedName) -> &'static str {
    use GeneratedName::*;
    match name {
        Vftable => "the table of a class's virtual functions",
        LocalVftable => "a module's own copy of an imported class's vftable",
        Vbtable => "the table of the offsets of a class's virtual bases",
        VirtualCall => "a stub that calls a virtual function",
        Guard => "the guard of a function's static variables",
        ThreadGuard => "the guard of a function's `thread_local` variables",
        VbaseDestructor => "the destructor that also destroys virtual bases",
        ScalarDeletingDestructor => {
            "the destructor that `delete` calls, which also frees the object"
        }
        VectorDeletingDestructor => "the destructor that serves `delete[]` as well as `delete`",
        DefaultConstructorClosure | CopyConstructorClosure => {
            "a wrapper that calls a constructor with its default arguments"
        }
        BaseArray => "the list of a class's bases, for `dynamic_cast`",
        Hierarchy => "the record of how a class inherits, for `dynamic_cast`",
        Locator => "the record that leads from a vftable to the complete object and its type",
        _ => "a helper that the compiler generates: {}",
    }
}
