#!/usr/bin/env python3
"""Ask every installed compiler what it has, and write the answers to the front end's features.tsv."""

import re
from collections import defaultdict

from compilers import find
from toolbox import ROOT, run

VERSIONS = {"clang": range(11, 24), "gcc": range(11, 17)}
QUESTIONS = """__has_attribute __has_builtin __has_c_attribute __has_cpp_attribute __has_declspec_attribute
__has_extension __has_feature __has_include __has_include_next __has_warning"""
BUILTINS = """add_overflow addressof align_down align_up alloca assume assume_aligned available bit_cast
bitreverse8 bitreverse16 bitreverse32 bitreverse64 bswap16 bswap32 bswap64 bswap128 char_memchr clz clzg clzl
clzll clzs COLUMN constant_p convertvector copysign cpu_supports ctz ctzg ctzl ctzll ctzs debugtrap
dynamic_object_size expect expect_with_probability ffs FILE frame_address FUNCTION huge_val inf
is_constant_evaluated isfinite isinf isnan launder LINE memchr memcmp memcpy memcpy_inline memmove memset
mul_overflow nan nontemporal_load nontemporal_store object_size offsetof operator_delete operator_new parity
popcount popcountg popcountl popcountll prefetch return_address rotateleft32 rotateleft64 rotateright32
rotateright64 round sadd_overflow shuffle shufflevector signbit smul_overflow source_location strcmp strlen
sub_overflow trap types_compatible_p uadd_overflow umul_overflow unpredictable unreachable verbose_trap"""
TRAITS = """add_lvalue_reference add_pointer add_rvalue_reference atomic_load_n decay has_trivial_destructor
has_unique_object_representations has_virtual_destructor integer_pack is_abstract is_aggregate is_array
is_assignable is_base_of is_class is_const is_constructible is_convertible is_destructible is_empty is_enum
is_final is_function is_integral is_literal_type is_nothrow_assignable is_nothrow_constructible is_pod
is_pointer is_polymorphic is_reference is_same is_standard_layout is_trivial is_trivially_assignable
is_trivially_constructible is_trivially_copyable is_trivially_destructible is_trivially_relocatable is_union
is_void make_integer_seq reference_binds_to_temporary remove_cv remove_cvref remove_reference
remove_reference_t sync_fetch_and_add type_pack_element underlying_type"""
ATTRIBUTES = """abi_tag access acquire_capability acquired_after acquired_before alias aligned alloc_align
alloc_size always_inline analyzer_noreturn annotate artificial assume_aligned availability capability cdecl
cleanup cold const constructor deprecated destructor diagnose_if disable_tail_calls enable_if
enum_extensibility error exclude_from_explicit_instantiation exclusive_locks_required ext_vector_type
externally_visible fallthrough flag_enum flatten format format_arg guarded_by hot ifunc init_priority
internal_linkage leaf lifetimebound lock_returned lockable locks_excluded malloc may_alias mode musttail
no_destroy no_instrument_function no_sanitize no_sanitize_address no_sanitize_memory no_sanitize_thread
no_sanitize_undefined no_stack_protector no_thread_safety_analysis noclone nodebug noescape noinline nonnull
nonstring noreturn not_tail_called nothrow optimize optnone overloadable packed preferred_name preserve_most
pt_guarded_by pure reinitializes release_capability require_constant_initialization requires_capability
retain returns_nonnull returns_twice scoped_lockable section sentinel standalone_debug target target_clones
tls_model trivial_abi type_visibility unavailable uninitialized unused used using_if_exists vector_size
visibility warn_unused warn_unused_result warning weak weakref"""
STANDARD_ATTRIBUTES = """assume carries_dependency deprecated fallthrough likely maybe_unused
no_unique_address nodiscard noreturn unlikely gsl::Owner gsl::Pointer msvc::no_unique_address"""
FEATURES = """address_sanitizer attribute_analyzer_noreturn attribute_availability
attribute_deprecated_with_message
attribute_unavailable_with_message blocks c_alignas c_atomic c_generic_selections c_static_assert
c_thread_local coverage_sanitizer dataflow_sanitizer enumerator_attributes hwaddress_sanitizer is_empty
is_final is_pod is_trivially_copyable leak_sanitizer memory_sanitizer modules nullability objc_arc
thread_sanitizer tls undefined_behavior_sanitizer underlying_type"""
CXX_FEATURES = """access_control_sfinae aggregate_nsdmi alias_templates alignas alignof atomic attributes
auto_type binary_literals constexpr constexpr_string_builtins contextual_conversions decltype decltype_auto
decltype_incomplete_return_types default_function_template_args defaulted_functions delegating_constructors
deleted_functions exceptions explicit_conversions generalized_initializers generic_lambda generic_lambdas
implicit_moves inheriting_constructors init_capture init_captures inline_namespaces lambdas
local_type_template_args noexcept nonstatic_member_init nullptr override_control range_for
raw_string_literals reference_qualified_functions relaxed_constexpr return_type_deduction rtti runtime_array
rvalue_references static_assert strong_enums thread_local trailing_return unicode_literals
unrestricted_unions user_literals variable_templates variadic_templates"""


def prefixed(prefix: str, words: str) -> list[str]:
    return [prefix + word for word in words.split()]


OPERANDS = {
    "__has_builtin": prefixed("__builtin_", BUILTINS) + prefixed("__", TRAITS),
    "__has_attribute": ATTRIBUTES.split(),
    "__has_cpp_attribute": [
        *STANDARD_ATTRIBUTES.split(),
        *prefixed("gnu::", ATTRIBUTES),
        *prefixed("clang::", ATTRIBUTES),
    ],
    "__has_feature": FEATURES.split() + prefixed("cxx_", CXX_FEATURES),
    "__has_extension": FEATURES.split() + prefixed("cxx_", CXX_FEATURES),
}


def answers(compiler: str) -> dict[tuple[str, str], str]:
    """By question and operand. Only GCC comes with a library, and so with its macros."""
    path = find(compiler)
    if not path:
        raise SystemExit(f"{compiler} is not installed")
    command = [path, "-std=c++20", "-w", "-E", "-P", "-xc++", "-"]
    lines = [f'#ifdef {name}\n"defined" "{name}" 1\n#endif' for name in QUESTIONS.split()]
    for question, operands in OPERANDS.items():
        lines += [
            f"#ifdef {question}",
            *(f'"{question}" "{one}" {question}({one})' for one in operands),
            "#endif",
        ]
    found = re.findall(r'^"(\S+)" "(\S+)" (\d+)', run(command, "\n".join(lines)).stdout, re.MULTILINE)
    library = "#if __has_include(<version>) && !defined __clang__\n#include <version>\n#endif"
    macros = run([*command, "-dM"], library).stdout
    found += [("defined", name, value) for name, value in re.findall(r"#define (__cpp_\w+) (\d+)", macros)]
    return {(question, operand): value for question, operand, value in found}


def runs(values: dict[int, str]) -> str:
    """Each version at which the answer changes."""
    changes = [f"{at}={value}" for at, value in values.items() if value != values.get(at - 1, "0")]
    return " ".join(changes) or "-"


def add_libraries(versions: dict[int, dict[tuple[str, str], str]]) -> None:
    """A GCC that was installed without its headers gets the macros of the nearest that has them."""
    macros = {at: {key: one[key] for key in one if "__cpp_lib_" in key[1]} for at, one in versions.items()}
    for at, one in versions.items():
        one.update(macros[min((abs(other - at), other) for other in macros if macros[other])[1]])


def main() -> None:
    measured = {family: {at: answers(f"{family}-{at}") for at in VERSIONS[family]} for family in VERSIONS}
    add_libraries(measured["gcc"])
    rows = defaultdict(list)
    for key in sorted({key for versions in measured.values() for one in versions.values() for key in one}):
        columns = [
            runs({at: one.get(key, "0") for at, one in versions.items()}) for versions in measured.values()
        ]
        rows["\t".join([key[0], *columns])].append(key[1])
    header = "# Written by scripts/measure_features.py. Columns: question, Clang, GCC, operands.\n"
    lines = [f"{row}\t{' '.join(operands)}\n" for row, operands in rows.items()]
    (ROOT / "crates/manglescope-frontend/src/text/features.tsv").write_text(header + "".join(lines))


if __name__ == "__main__":
    main()
