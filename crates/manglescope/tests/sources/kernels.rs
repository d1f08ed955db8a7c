//! CUDA, HIP and SYCL. `scripts/check_gpu.py --record` writes what Clang has for the cases.

use std::collections::BTreeSet;

use manglescope::{Label, Mangled, Options, mangle};

use crate::{LINUX, WINDOWS, for_target, symbols};

const ARM: &str = "aarch64-linux-gnu";

#[track_caller]
fn in_language(language: &str, host: &str, source: &str) -> Mangled {
    let options = Options::for_target(host).unwrap().in_language(language.parse().unwrap());
    let mangled = mangle(source, &options);
    assert_eq!(mangled.errors, [], "{source}");
    mangled
}

fn names(language: &str, source: &str) -> Vec<String> {
    let mut mangled = in_language(language, LINUX, source);
    mangled.entities.retain(|entity| !entity.proposed);
    assert_eq!(mangled.assumptions, [], "{source}");
    mangled.symbols().map(str::to_owned).collect()
}

fn has_note(mangled: &Mangled, words: &str) -> bool {
    mangled.notes.iter().any(|note| note.message.contains(words))
}

#[test]
fn each_side_has_exactly_clangs_names() {
    let cases: Vec<_> = include_str!("../cases/kernels.cu").split("\n\n").collect();
    for line in include_str!("../cases/kernels.tsv").lines() {
        let [title, language, host, wanted] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let source = cases.iter().find(|case| case[3..].starts_with(title)).unwrap();
        let mut mangled = in_language(language, host, source);
        mangled.entities.retain(|entity| !entity.proposed);
        let wanted: BTreeSet<_> = wanted.split_whitespace().collect();
        assert_eq!(mangled.symbols().collect::<BTreeSet<_>>(), wanted, "{title} {language} {host}");
    }
}

#[test]
fn a_host_labels_each_name_of_a_kernel() {
    let mangled = in_language("hip-host", WINDOWS, "__global__ void k(int);");
    let labelled: Vec<_> =
        mangled.entities[0].symbols.iter().map(|own| (own.kind, own.text.as_str())).collect();
    assert_eq!(
        labelled,
        [
            (Label::RegisteredName, "_Z1ki"),
            (Label::DeviceStub, "?__device_stub__k@@YAXH@Z"),
            (Label::KernelHandle, "?k@@YAXH@Z")
        ]
    );
}

#[test]
fn a_kernel_is_recognised_without_a_language() {
    let source = "__global__ void k(__bf16*, int64_t); __device__ void d();";
    assert_eq!(symbols("nvptx64", source), ["_Z1kPDF16bl", "_Z1dv"]);
    assert!(has_note(&for_target("amdgcn", source), "taken as x86-64 Linux"));
    assert_eq!(
        symbols(ARM, source),
        ["_Z1kPu6__bf16l", "_Z16__device_stub__kPu6__bf16l", "_Z1kPDF16bl", "_Z1dv"]
    );
    assert_eq!(symbols(LINUX, "void f(); // __global__"), ["_Z1fv"]);
    assert_eq!(symbols(LINUX, "__device__ void f();"), ["_Z1fv"]);
    assert_eq!(
        symbols(LINUX, "__global__ void k(float4); hipStream_t s;")[0],
        "_Z1k15HIP_vector_typeIfLj4EE"
    );
}

#[test]
fn a_disagreement_has_its_cause_on_both_sides() {
    let lambdas = "template <class F> __global__ void k(F) {} void f() {\n#ifdef __CUDA_ARCH__\n\
                   auto extra = [] {};\n#endif\nk<<<1, 1>>>([] {}); }";
    for (host, source, cause) in [
        (ARM, "__global__ void k(__bf16*);", "use `__nv_bfloat16`"),
        ("powerpc64le", "__global__ void k(long double*);", "spells `long double` as `g`"),
        (LINUX, "__global__ void k(va_list*);", "`va_list` is another type"),
        (ARM, "__global__ void k(float32x4_t*);", "NEON's vectors"),
        (LINUX, lambdas, "Lambdas are numbered in order"),
        (LINUX, "#ifndef __CUDA_ARCH__\n__global__ void k();\n#endif", "has no such kernel"),
    ] {
        for language in ["cuda-host", "cuda-device"] {
            let mangled = in_language(language, host, source);
            assert!(has_note(&mangled, cause), "{source}: {:?}", mangled.notes);
        }
    }
}

#[test]
fn the_remedies_make_the_sides_agree() {
    for source in ["__global__ void k(__nv_bfloat16*);", "extern \"C\" __global__ void k(__bf16*);"]
    {
        assert_eq!(in_language("cuda-host", ARM, source).notes, []);
    }
    assert_eq!(in_language("hip-host", LINUX, "__global__ void k(__bf16*);").notes, []);
}

#[test]
fn a_note_says_where_nvcc_differs() {
    let differs = |source| has_note(&in_language("cuda-device", LINUX, source), "nvcc");
    assert!(differs("static __global__ void k() {}"));
    assert!(differs("template <auto> __global__ void k() {} void f() { k<1><<<1, 1>>>(); }"));
    assert!(!differs("template <int> __global__ void k() {} void f() { k<1><<<1, 1>>>(); }"));
}

#[test]
fn the_vendors_types_are_known() {
    for (language, types, bytes) in [
        (
            "cuda-host",
            "half, nv_bfloat162, __nv_fp8_e4m3",
            "6__half14__nv_bfloat16213__nv_fp8_e4m3",
        ),
        ("cuda-host", "float4, dim3, cudaStream_t", "6float44dim3P11CUstream_st"),
        ("hip-host", "uchar2, hipEvent_t", "15HIP_vector_typeIhLj2EEP11ihipEvent_t"),
        ("c++", "at::BFloat16, at::Half, cudaError_t", "N3c108BFloat16ENS_4HalfE9cudaError"),
    ] {
        assert_eq!(names(language, &format!("void f({types});")), [format!("_Z1f{bytes}")]);
    }
    assert_eq!(names("c++", "namespace at { void f(Half); }"), ["_ZN2at1fEN3c104HalfE"]);
    assert_eq!(names("c++", "#include <cuda_fp16.h>\nvoid f(half);"), ["_Z1f6__half"]);
}

#[test]
fn a_sources_own_types_come_first() {
    let source =
        "typedef float half; class float4; struct __half {}; void f(half, float4, nv_half);";
    assert_eq!(names("cuda-host", source), ["_Z1ff6float46__half"]);
    assert_eq!(symbols(LINUX, "void f(half);"), ["_Z1f4half"]);
}

#[test]
fn a_launch_names_its_kernel_though_its_arguments_are_unknown() {
    let source = "template <class T> __global__ void k(T*) {}
                  void f() { k<half><<<blocks(n), 256>>>(unknown(1)); }";
    assert_eq!(names("cuda-device", source), ["_Z1kI6__halfEvPT_"]);
    let source = "template <class T> __global__ void k(T*) {}
                  void f(int* p) { hipLaunchKernelGGL(k, dim3(1), dim3(1), 0, 0, p); }";
    assert_eq!(names("hip-device", source), ["_Z1kIiEvPT_"]);
}

#[test]
fn a_compiler_that_lacks_the_language_or_the_target_gives_no_symbol() {
    for (target, compiler, language) in [
        (WINDOWS, "gcc-14", "c++"),
        ("wasm32", "gcc-14", "c++"),
        ("loongarch64", "clang-15", "c++"),
        (LINUX, "gcc-14", "cuda-host"),
    ] {
        let mut options =
            Options::for_target(target).unwrap().in_language(language.parse().unwrap());
        options.compiler = compiler.parse().unwrap();
        let mangled = mangle("void f();", &options);
        assert_eq!(mangled.entities, []);
        assert!(mangled.errors[0].message.contains("does not compile"));
    }
}

#[test]
fn an_ordinary_sycl_program_shows_its_kernels() {
    let source = "int main() {
      sycl::queue q;
      q.submit([&](sycl::handler& h) { h.parallel_for<class Add>(sycl::range<1>(n), [=](sycl::id<1> i) {}); });
      q.submit([&](auto& h) { h.parallel_for(sycl::range<2>{n, m}, [=](sycl::item<2> i) {}); }).wait();
      auto done = q.single_task([] {});
    }";
    assert_eq!(
        names("sycl-device", source),
        [
            "_ZTSZZ4mainENKUlRN4sycl3_V17handlerEE_clES2_E3Add",
            "_ZTSZZ4mainENKUlRT_E_clIN4sycl3_V17handlerEEEDaS0_EUlNS4_4itemILi2ELb1EEEE_",
            "_ZTSZ4mainEUlvE_"
        ]
    );
}

#[test]
fn naming_a_sycl_kernel_clears_the_warning() {
    let source = |launch| {
        format!(
            "class Name; using namespace sycl; void run(queue q) {{\n#ifdef __SYCL_DEVICE_ONLY__\n\
             auto extra = [] {{}};\n#endif\nauto kernel = [] {{}}; q.{launch}; }}"
        )
    };
    let warns = |launch| has_note(&in_language("sycl-host", LINUX, &source(launch)), "the device");
    assert!(warns("parallel_for(1, kernel)"));
    assert!(!warns("parallel_for<class Name>(1, kernel)"));
    assert_eq!(names("sycl-host", &source("parallel_for<class Name>(kernel)")), ["_ZTS4Name"]);
}

#[test]
fn a_called_sycl_template_is_instantiated() {
    let source = "template <class T> void fill(sycl::queue q, T* p) { q.single_task([] {}); }
                  void run(sycl::queue q, float* p) { fill(q, p); }";
    assert_eq!(names("sycl-host", source), ["_ZTSZ4fillIfEvN4sycl3_V15queueEPT_EUlvE_"]);
}

#[test]
fn local_classes_of_one_name_collide_unless_their_function_is_inline() {
    let body = "void f() { { class K; __builtin_sycl_unique_stable_name(K); }
                           { class K; __builtin_sycl_unique_stable_name(K); } }";
    assert_eq!(names("sycl-host", body), ["_ZTSZ1fvE1K", "_ZTSZ1fvE1K"]);
    assert!(has_note(&in_language("sycl-host", LINUX, body), "collide"));
    assert_eq!(names("sycl-host", &format!("inline {body}")), ["_ZTSZ1fvE1K", "_ZTSZ1fvE1K_0"]);
}

#[test]
fn a_call_takes_the_overload_of_its_own_side() {
    let source = "__host__ long pick(int); __device__ int pick(int);
                  template <class T> __device__ void d(T) {} __global__ void k() { d(pick(1)); }
                  template <class T> __global__ void launched(T) {} void run() { launched<<<1, 1>>>(pick(1)); }";
    let device = names("cuda-device", source);
    let templates: Vec<_> = device.iter().filter(|name| name.ends_with("EvT_")).collect();
    assert_eq!(templates, ["_Z1dIiEvT_", "_Z8launchedIlEvT_"]);
}
