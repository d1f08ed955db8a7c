//! Times `manglescope why` on a library beside `nm -DC`, which only lists it.

use std::fs;
use std::process::Command;

use crate::{best_seconds, program};

const NAMES: usize = 500;

/// GNU ld's complaints of the library's own functions. In turn, each is as it stands, has the old
/// ABI's string, has a parameter more, or has a name that nothing defines.
fn log(listing: &str) -> String {
    let functions = listing.lines().filter_map(|line| line.split_once(" T ")?.1.split('@').next());
    let (with_strings, others): (Vec<_>, Vec<_>) = functions
        .filter(|text| text.ends_with(')') && !text.ends_with("()"))
        .partition(|text| text.contains("std::__cxx11::"));
    let complaint = |number: usize| {
        let spread = |texts: &[&str]| texts[number * texts.len() / NAMES].to_owned();
        let name = match number % 4 {
            0 => spread(&others),
            1 => spread(&with_strings).replace("std::__cxx11::", "std::"),
            2 => format!("{}, short)", spread(&others).strip_suffix(')').unwrap_or_default()),
            _ => spread(&others).replacen('(', "Again(", 1),
        };
        format!("m.cpp:(.text+{number:#x}): undefined reference to `{name}'\n")
    };
    (0..NAMES).map(complaint).collect()
}

pub fn race(command: &str, library: &str) -> std::io::Result<()> {
    let listing = Command::new("nm").args(["-DC", library]).output()?.stdout;
    let input = std::env::temp_dir().join(format!("manglescope-bench-{}", std::process::id()));
    fs::write(&input, log(&String::from_utf8_lossy(&listing)))?;
    let times = best_seconds(vec![
        program("manglescope why", vec![command, "why", "-", library], &input),
        program("nm -DC", vec!["nm", "-DC", library], &input),
    ]);
    println!("\n{NAMES} missing names against {library}");
    for (name, seconds) in &times {
        println!("  {name:<28} {:>6.0} ms  {:>5.2}x", seconds * 1e3, seconds / times[0].1);
    }
    fs::remove_file(&input)
}
