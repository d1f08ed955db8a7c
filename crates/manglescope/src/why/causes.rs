//! The causes that no pair of symbols shows. `{1}` is the calling code, and `{2}` the library.

use crate::diff::cause::{Kind, kinds};

kinds! {
    NOT_DEFINED "not-defined" "Nothing defines it"
        "None of the given files defines it, or anything that could be meant for it."
        "Write its definition, or link the file that has it.";
    NO_CLUE "not-defined" "Nothing that was linked defines it"
        "The log does not show why: the definition may not be written, its file may not be \
         linked, or it may be declared in another way."
        "Check that it is defined, and that its file is linked.";
    NOT_AT_RUN_TIME "not-defined" "No library that was loaded defines it"
        "Usually the library at run time is another version than the one that {1} was built for. \
         A shared library also links with names that nothing defines, and fails only when loaded."
        "Use the library's version that {1} was built for, or rebuild against the one you have. \
         `-Wl,--no-undefined` shows such names at the link.";
    WHOLE_FILE "not-defined" "A library or a source file that is not linked"
        "Several names of one namespace or class are missing, whatever their types. That is what a \
         library or a source file gives that is left out of the link, or comes too early in it."
        "Add it to the link. With GNU ld, a library must come after the files that use it.";
    STATIC_MEMBER "not-defined" "A variable that is only declared"
        "A static data member, or an `extern` variable, is only declared where it stands. It needs \
         one definition besides."
        "Define it in one source file, or declare it `inline`. If a library has it, link that.";
    ENTRY_POINT "not-defined" "No entry point"
        "The start-up code calls this function, and the program does not have it."
        "Define it outside any namespace, and link its file. To make a library or an object \
         file, use `-shared` or `-c`. On Windows, the subsystem decides on `main` or `WinMain`.";
    RUNTIME "not-defined" "The C++ library is not linked"
        "This is a part of the C++ standard library, which `gcc`, `clang` and `ld` do not add to \
         a link."
        "Link with `g++` or `clang++`. If you do, the library is older than its headers, or this \
         part needs another library, such as `-lstdc++fs`.";
    OLD_RUNTIME "not-defined" "An older C++ library at run time"
        "This is a part of the C++ standard library, and the copy that was loaded lacks it. That \
         copy is older than the compiler's, or the library was linked without it."
        "Run with the compiler's own C++ library, and link with `g++` or `clang++`.";
    UNFOUND "not-defined" "A library's own dependency was not found"
        "{1} needs {y}, which the linker did not find."
        "Install {y}, or give its folder with `-Wl,-rpath-link,`.";
    OPTION_RUNTIME "not-defined" "An option that is missing from the link"
        "Code that is compiled with {y} calls this, and the same option links its library."
        "Give {y} to the link too.";
    SYSTEM_LIBRARY "not-defined" "A library of the system that is not linked"
        "The system has this in a library of its own, which {y} links."
        "Add {y} to the link, after the files that use it.";
    MOC "not-defined" "Qt's moc has not been run, or its output is not linked"
        "`Q_OBJECT` declares this, and moc writes its definition."
        "Run moc on the class's header and link what it writes. If the class is a library's, link \
         that.";
    C_NAMESAKE "not-defined" "Only the C library has that name"
        "{2} has a C function of this name. Its header declares that `extern \"C\"`, so this is \
         another function, unless it was declared by hand."
        "Write its definition, or link the file that has it. If the C function was meant, include \
         its header.";
    CUT "cut-symbol" "A symbol that is cut or damaged"
        "It starts like a C++ symbol, but cannot be read to its end."
        "Copy it again from the whole log, with no line broken.";
    TEMPLATE "template-not-instantiated" "A template that is not instantiated"
        "A template gives code only for the arguments that it is used with where its body can be \
         seen. {1} saw only its declaration."
        "Move the template's definition into its header, or instantiate it explicitly for these \
         arguments where it is defined.";
    NOT_LINKED "not-linked" "Defined, but not linked"
        "{2} defines it, so the linker did not have that file when it needed it."
        "Add {2} to the link.";
    NOT_LINKED_IN_TIME "not-linked" "Defined, but not linked or linked too early"
        "{2} defines it. GNU ld and gold take from a library only what the files before it need."
        "Add {2} to the link, after the files that use it.";
    TOO_EARLY "not-linked" "Defined, but linked too early"
        "{2} defines it. GNU ld and gold take from a library only what the files before it need."
        "Move {2} after the files that use it.";
    NOT_LINKED_DLL "not-linked" "Exported, but the import library is not linked"
        "{2} exports it. A program links to a DLL through its import library."
        "Add the `.lib` or `.dll.a` that was built with {2} to the link.";
    NOT_LOADED "not-linked" "Defined, but not loaded"
        "{2} defines it, so the loader did not load that file, or found another of its name."
        "Link {1} with {2}, and check with `ldd` or `otool -L` which copy is found.";
    NOT_IMPORTED "dllimport" "A variable of a DLL without dllimport"
        "{2} has only the `__imp_` pointer to it, which {1} uses only if it is declared \
         `dllimport`."
        "Declare it `__declspec(dllimport)` where it is used.";
    MAYBE_IMPORT "dllimport" "An import from a DLL"
        "{1} was compiled to take it from a DLL, so only an import library can define it."
        "Link the DLL's import library. For a static library, define the macro that turns \
         `dllimport` off.";
    HIDDEN_USE "hidden-use" "A use with hidden visibility"
        "{1} declares it hidden, so the definition must be in the same binary. That of {2} \
         cannot be used."
        "Declare it with default visibility. Look for an `#include` after `#pragma GCC \
         visibility push(hidden)`.";
    RETIRED "symbol-version" "A version that is kept only for old programs"
        "{2} has it only in the version {y}, which new code cannot link to."
        "Use the header that belongs to {2}, and the function that replaces this one.";
    NO_SUCH_VERSION "symbol-version" "A library that is older than the one linked against"
        "{1} needs a version that {2} does not have."
        "Run with the library that was linked against, or build against the older one.";
    ARCHITECTURE "architecture" "Another architecture or platform"
        "{1} is for {x}, and {2} for {y}."
        "Link a build of {2} that is for {x}.";
    IGNORED "architecture" "A library for another architecture"
        "The linker passed over {y}, as it is for another architecture."
        "Link a build of {y} that is for yours.";
    BASES "class-layout" "A class with other bases"
        "{2} defines the function, but not this thunk to it. Thunks follow from the bases of the \
         class, so the two sides saw different ones."
        "Rebuild both from the same header.";
    MAYBE_NEW_ABI "dual-abi" "The two ABIs of libstdc++"
        "{1} has `__cxx11`, as libstdc++ has by default. A library built with the old ABI has \
         other symbols for just such names, and the log has no other kind from this scope."
        "If the library has the old ABI, rebuild {1} with `-D_GLIBCXX_USE_CXX11_ABI=0`.";
    MAYBE_OLD_ABI "dual-abi" "The two ABIs of libstdc++"
        "{1} has `std::string` or `std::list` without `__cxx11`, which is the old ABI of \
         libstdc++. Most libraries have had the new one since GCC 5."
        "If the library has the new ABI, rebuild {1} with `-D_GLIBCXX_USE_CXX11_ABI=1`.";
    MAYBE_LIBCXX "standard-library" "libc++ against libstdc++"
        "{1} was built with libc++, whose types are in `std::__1`. The system's libraries and \
         its default for linking are libstdc++'s."
        "Compile and link everything with one `-stdlib=`.";
    MAYBE_LIBSTDCXX "standard-library" "libc++ against libstdc++"
        "{1} was built with libstdc++, whose types are in `std::__cxx11`. Apple's libraries have \
         libc++."
        "Compile and link everything with one compiler and its own library.";
    MAYBE_DEBUG_MODE "debug-mode" "The debug mode of libstdc++"
        "{1} uses the checked containers in `std::__debug`, and few libraries do."
        "Define `_GLIBCXX_DEBUG` for both or for neither.";
    MAYBE_VERSION "namespace" "Two versions of a library"
        "{1} was compiled with the headers of {x}. Another version of that library has another \
         namespace."
        "Link the version that the headers belong to, and look for a second copy of either.";
    MAYBE_NO_RTTI "no-rtti" "A library without RTTI"
        "The typeinfo is missing, and nothing else of the class is. That is what a library built \
         with `-fno-rtti` gives."
        "Build {1} with `-fno-rtti` too, or build the library without it.";
    LINKED_TWICE "multiple-definition" "A file that is linked twice"
        "Both definitions come from the same file."
        "Name that file only once in the link.";
    MEMBER_TWICE "multiple-definition" "An archive that is linked twice, or two members of one name"
        "Both definitions come from one archive, and from members with the same name."
        "Name the archive only once in the link. If `ar t` lists the member twice, keep one \
         definition.";
    TWO_PROGRAMS "multiple-definition" "Two programs in one link"
        "Each of these files has an entry point."
        "Link each as a program of its own, and leave the other out.";
    FUNCTION_TWICE "multiple-definition" "A function that is defined in several files"
        "A function that is not `inline` can have one definition. Usually its body is in a header \
         that these files include, or one source file includes another."
        "Mark it `inline`, or move the body into one source file. If they are different \
         functions, make them `static` or rename one.";
    VARIABLE_TWICE "multiple-definition" "A variable that is defined in several files"
        "A variable without `extern` or `inline` is a definition, even with no initializer. \
         Usually it stands in a header that these files include."
        "Declare it `extern` in the header and define it in one source file, or make it `inline`.";
    NAME_TWICE "multiple-definition" "A name that is defined in several files"
        "Usually a function's body, or a variable without `extern`, stands in a header that these \
         files include."
        "Keep only a declaration in the header, `extern` for a variable, and define it in one \
         source file.";
}
