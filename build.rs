//! Gives a WebAssembly module the stack that the nesting limit needs. The default is 1 MB.

fn main() {
    println!("cargo::rerun-if-changed=Cargo.toml");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 16 << 20);
    }
}
