//! A Numba function that takes a type whose `mangling_args` are `('Interval', (float64, 2, 'closed'))`.

use manglescope::signature::{Function, Scalar, Type};
use manglescope::{Language, Options};

fn main() -> Result<(), manglescope::Error> {
    let interval = Type::class("Interval").argument(Scalar::Double).argument(2).argument("closed");
    let width = Function::new("__main__.width").abi_tag("v1").parameter(interval);

    let mut options = Options::default();
    options.language = Language::Numba;
    println!("{}", width.mangle(&options)?);
    Ok(())
}
