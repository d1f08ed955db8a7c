use std::process::Command;

fn main() {
    let config =
        Command::new("llvm-config-22").arg("--libdir").output().expect("llvm-config-22 is on PATH");
    println!("cargo:rustc-link-search={}", String::from_utf8_lossy(&config.stdout).trim());
    println!("cargo:rustc-link-lib=static=LLVMDemangle");
    println!("cargo:rustc-link-lib=stdc++");
}
