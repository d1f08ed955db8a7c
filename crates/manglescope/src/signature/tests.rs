//! The expected symbols are those of Clang 22 and Numba for the declaration in each comment.

use super::*;
use crate::Language;

fn options(triple: &str, language: Language) -> Options {
    Options::for_target(triple).unwrap().in_language(language)
}

#[track_caller]
fn assert_symbols(function: &Function, itanium: &str, msvc: &str) {
    assert_eq!(function.mangle(&Options::default()).as_deref(), Ok(itanium));
    assert_eq!(
        function.mangle(&options("x86_64-pc-windows-msvc", Language::Cxx)).as_deref(),
        Ok(msvc)
    );
}

#[test]
fn free_functions_have_namespaces_and_class_keys() {
    // namespace gfx { int draw(const Shape&, Point*, Colour, ...); }
    let draw = Function::new("gfx::draw")
        .returning(Scalar::Int)
        .parameter(Type::class("gfx::Shape").constant().reference())
        .parameter(Type::structure("Point").pointer())
        .parameter(Type::enumeration("Colour"))
        .variadic();
    assert_symbols(
        &draw,
        "_ZN3gfx4drawERKNS_5ShapeEP5Point6Colourz",
        "?draw@gfx@@YAHAEBVShape@1@PEAUPoint@@W4Colour@@ZZ",
    );
}

#[test]
fn declarators_nest() {
    // void f(void (*(*)[4])(const char*, __bf16));
    let callback = Type::function(
        Scalar::Void,
        [Type::from(Scalar::Char).constant().pointer(), Scalar::BFloat16.into()],
    );
    let function = Function::new("f").parameter(callback.pointer().array(4).pointer());
    assert_symbols(&function, "_Z1fPA4_PFvPKcDF16bE", "?f@@YAXPEAY03P6AXPEBDU__bf16@__clang@@@Z@Z");
}

#[test]
fn a_template_parameter_is_not_its_argument() {
    // template <class T, int N> void f(T, int), with int and -2
    let function = Function::new("f")
        .argument(Scalar::Int)
        .argument(-2)
        .parameter(Type::template_parameter(0))
        .parameter(Scalar::Int);
    assert_symbols(&function, "_Z1fIiLin2EEvT_i", "??$f@H$0?1@@YAXHH@Z");
}

#[test]
fn members_of_templates_can_be_templates() {
    // template <class U> U la::Vec<float, 3>::dot(const Vec&, U*) const, with double
    let (vec, u) = (
        Type::structure("la::Vec").argument(Scalar::Float).argument(3),
        Type::template_parameter(0),
    );
    let dot = Function::member(vec.clone(), "dot")
        .argument(Scalar::Double)
        .returning(u.clone())
        .parameter(vec.constant().reference())
        .parameter(u.pointer())
        .constant();
    assert_symbols(
        &dot,
        "_ZNK2la3VecIfLi3EE3dotIdEET_RKS1_PS3_",
        "??$dot@N@?$Vec@M$02@la@@QEBANAEBU01@PEAN@Z",
    );
}

#[test]
fn the_library_and_tags_are_known() {
    // [[gnu::abi_tag("v2")]] void f(std::vector<int>&&, size_t, float __attribute__((vector_size(16))));
    let vector = Type::known("std::vector").argument(Scalar::Int);
    let function = Function::new("f")
        .abi_tag("v2")
        .parameter(vector.rvalue_reference())
        .parameter(Type::known("size_t"))
        .parameter(Type::from(Scalar::Float).vector(4));
    assert_eq!(function.mangle(&Options::default()).unwrap(), "_Z1fB2v2OSt6vectorIiSaIiEEmDv4_f");
}

#[test]
fn address_spaces_follow_the_target() {
    // void f(const __constant float4*, image2d_t, half);
    let data =
        Type::from(Scalar::Float).vector(4).constant().in_space(AddressSpace::Constant).pointer();
    let function = Function::new("f")
        .parameter(data)
        .parameter(Type::known("image2d_t"))
        .parameter(Scalar::Half);
    for (triple, symbol) in [
        ("spir64", "_Z1fPU3AS2KDv4_f14ocl_image2d_roDh"),
        ("amdgcn", "_Z1fPU3AS4KDv4_f14ocl_image2d_roDh"),
    ] {
        assert_eq!(function.mangle(&options(triple, Language::OpenCl)).unwrap(), symbol);
    }
}

#[test]
fn numba_types_are_their_mangling_args() {
    let tuple = Type::class("Tuple").argument(Scalar::Int).argument(Scalar::Float);
    let function = Function::new("__main__.foo")
        .abi_tag("v1")
        .parameter(tuple)
        .parameter(Type::from(Scalar::Int).pointer())
        .parameter(Type::known("unicode_type"));
    assert_eq!(
        function.mangle(&options("x86_64", Language::Numba)).unwrap(),
        "_ZN8__main__3fooB2v1E5TupleIifE8int32_2a12unicode_type"
    );
}

#[test]
fn what_cannot_be_is_refused_with_its_reason() {
    let int = || Type::from(Scalar::Int);
    let taking = |ty| Function::new("f").parameter(ty);
    for (function, language, reason) in [
        (Function::new("f(int); void g"), Language::Cxx, "is not a name"),
        (taking(Type::known("Nothing")), Language::Cxx, "not a known type"),
        (taking(Type::known("std::nothing")), Language::Cxx, "not a known type"),
        (taking(int().reference().pointer()), Language::Cxx, "to a reference"),
        (taking(Scalar::Void.into()), Language::Cxx, "cannot be `void`"),
        (taking(int().argument(1)), Language::Cxx, "takes arguments"),
        (taking(Type::template_parameter(0)), Language::Cxx, "template argument 0"),
        (taking(int().in_space(AddressSpace::Local).pointer()), Language::Cxx, "only OpenCL"),
        (taking((0..100_000).fold(int(), |ty, _| ty.pointer())), Language::Cxx, "past the limit"),
        (Function::new("f").constant(), Language::Cxx, "only a member"),
        (Function::new("a::f"), Language::OpenCl, "no namespaces"),
        (taking(int().reference()), Language::Numba, "Numba has only"),
        (taking(Scalar::Long.into()), Language::Numba, "no `long`"),
    ] {
        let error = function.mangle(&options("x86_64", language)).unwrap_err();
        assert!(error.message.contains(reason), "{reason}: {error}");
    }
}

#[test]
fn a_kernel_is_registered_under_an_itanium_name() {
    // __global__ void scale(float4*, size_t);
    let plain = Function::new("scale")
        .parameter(Type::known("float4").pointer())
        .parameter(Type::known("size_t"));
    let kernel = plain.clone().kernel();
    let on = |triple, language: &str| options(triple, language.parse().unwrap());
    let (windows, gpu) = (on("x86_64-pc-windows-msvc", "cuda-host"), on("nvptx64", "cuda-device"));
    assert_eq!(kernel.mangle(&windows).as_deref(), Ok("_Z5scaleP6float4y"));
    assert_eq!(kernel.mangle(&gpu).as_deref(), Ok("_Z5scaleP6float4m"));
    assert_eq!(plain.mangle(&gpu), kernel.mangle(&gpu));
    assert_eq!(plain.mangle(&windows).as_deref(), Ok("?scale@@YAXPEAUfloat4@@_K@Z"));
    assert!(kernel.mangle(&Options::default()).is_err());
    assert!(kernel.returning(Scalar::Int).mangle(&gpu).is_err());
}
