//! The symbols are those of the Khronos translator's mangler.

use manglescope::{Language, Mangled, Options, mangle};

fn translated(source: &str) -> Mangled {
    let mut options = Options::for_target("spir64").unwrap();
    (options.language, options.compiler) = (Language::OpenCl, "khronos".parse().unwrap());
    mangle(source, &options)
}

#[test]
fn the_translator_finds_only_what_it_wrote_in_full() {
    for (source, symbol) in [
        ("void f(__global struct S*, __local struct S*);", "_Z1fPU3AS11SPU3AS31S"),
        ("void f(clk_event_t, clk_event_t*, clk_event_t*);", "_Z1f12ocl_clkeventPU3AS4S_PU3AS4S_"),
        ("void f(int __generic volatile*, int __generic volatile*);", "_Z1fPU3AS4ViS0_"),
        (
            "void f(int __global*, uint __global*, memory_order, int __global*, clk_event_t __private*);",
            "_Z1fPU3AS1iPU3AS1j12memory_orderS0_P12ocl_clkevent",
        ),
        (
            "void f(uint __global*, uint __global*, uint __private const*, long __global const*);",
            "_Z1fPU3AS1jS0_PKjPU3AS1Kl",
        ),
        (
            "void f(uint __global const*, uint __global const*, uint __global const*, uint __global const*, uint __generic const volatile*);",
            "_Z1fPU3AS1KjS0_S0_S0_PU3AS4VKj",
        ),
        (
            "void f(struct S __private*, struct S __private*, clk_event_t __global* __generic* __private const*, struct Node __private*);",
            "_Z1fP1SS0_PKPU3AS4PU3AS112ocl_clkeventP4Node",
        ),
        (
            "void f(uint __global* __global volatile* __private*, uint __global* __private volatile* __private volatile*, struct S __global*);",
            "_Z1fPPU3AS1VPU3AS1jPVPVS0_PU3AS11S",
        ),
    ] {
        assert_eq!(translated(source).symbols().collect::<Vec<_>>(), [symbol]);
    }
}

#[test]
fn an_unsigned_type_gets_a_warning_about_the_whole_translator() {
    assert!(translated("uchar4 clz(uchar4);").notes[0].message.contains("signed overload"));
    assert_eq!(translated("int clz(int);").notes, []);
}
