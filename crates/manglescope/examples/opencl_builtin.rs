//! The symbols of two OpenCL built-ins, as a front end needs them to emit a call.

use manglescope::signature::{AddressSpace, Function, Scalar, Type};
use manglescope::{Language, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let get_global_id = Function::new("get_global_id").parameter(Scalar::UnsignedInt);
    let table = Type::from(Scalar::Float).constant().in_space(AddressSpace::Constant).pointer();
    let vload4 = Function::new("vload4").parameter(Type::known("size_t")).parameter(table);

    for triple in ["spir", "spir64", "amdgcn"] {
        let mut options = Options::for_target(triple)?;
        options.language = Language::OpenCl;
        println!("{triple:8}{}  {}", get_global_id.mangle(&options)?, vload4.mangle(&options)?);
    }
    Ok(())
}
