//! `template <class U> U la::Vec<float, 3>::dot(const Vec&, U*) const` with `U = __bf16`, for three targets.

use manglescope::Options;
use manglescope::signature::{Function, Scalar, Type};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let vec = Type::structure("la::Vec").argument(Scalar::Float).argument(3);
    let u = Type::template_parameter(0);
    let dot = Function::member(vec.clone(), "dot")
        .argument(Scalar::BFloat16)
        .returning(u.clone())
        .parameter(vec.constant().reference())
        .parameter(u.pointer())
        .constant();

    for triple in ["x86_64-linux-gnu", "aarch64-linux-gnu", "x86_64-pc-windows-msvc"] {
        println!("{triple:24}{}", dot.mangle(&Options::for_target(triple)?)?);
    }
    Ok(())
}
