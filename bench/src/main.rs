//! Times Manglescope beside other demanglers, on the same symbols in one run.
//!
//! usage: manglescope-bench COMMAND SYMBOLS...
//!        manglescope-bench COMMAND --why LIBRARY
//!
//! COMMAND is the `manglescope` program. Each SYMBOLS file has one symbol a line, of either scheme.

mod links;

use std::ffi::c_char;
use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};

use manglescope::{Demangler, Scheme};

const ROUNDS: usize = 7;

#[link(name = "LLVMDemangle", kind = "static", modifiers = "-bundle")]
#[link(name = "stdc++")]
unsafe extern "C" {
    /// `llvm::itaniumDemangle(std::string_view, bool)`. libstdc++ puts a view's length first.
    #[link_name = "_ZN4llvm15itaniumDemangleESt17basic_string_viewIcSt11char_traitsIcEEb"]
    fn itanium_demangle(length: usize, symbol: *const u8, parameters: bool) -> *mut c_char;
}

fn llvm(symbol: &str) -> bool {
    // SAFETY: the view is of a live string, and the result is null or ours to free.
    unsafe {
        let text = itanium_demangle(symbol.len(), symbol.as_ptr(), true);
        let read = !text.is_null();
        libc::free(text.cast());
        read
    }
}

/// Of this process and its finished children, so that other load on the machine counts less.
fn processor_seconds() -> f64 {
    let used = |who| {
        // SAFETY: `rusage` is plain integers, and the call only fills it.
        let usage = unsafe {
            let mut usage = std::mem::zeroed();
            libc::getrusage(who, &mut usage);
            usage
        };
        [usage.ru_utime, usage.ru_stime]
            .iter()
            .map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
            .sum::<f64>()
    };
    used(libc::RUSAGE_SELF) + used(libc::RUSAGE_CHILDREN)
}

type Contestant<'a> = (&'a str, Box<dyn FnMut() + 'a>);

fn library<'a>(
    name: &'a str,
    symbols: &'a [&str],
    mut demangle: impl FnMut(&str) -> bool + 'a,
) -> Contestant<'a> {
    (
        name,
        Box::new(move || {
            for symbol in symbols {
                black_box(demangle(symbol));
            }
        }),
    )
}

fn program<'a>(name: &'a str, words: Vec<&'a str>, input: &'a Path) -> Contestant<'a> {
    (
        name,
        Box::new(move || {
            let input = File::open(input).expect("the symbols were written");
            let status = Command::new(words[0])
                .args(&words[1..])
                .stdin(input)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status();
            status.unwrap_or_else(|error| panic!("{name}: {error}"));
        }),
    )
}

/// Takes turns, and gives each one's best round.
fn best_seconds(mut contestants: Vec<Contestant<'_>>) -> Vec<(&str, f64)> {
    let mut best: Vec<_> = contestants.iter().map(|(name, _)| (*name, f64::INFINITY)).collect();
    for _ in 0..ROUNDS {
        for ((_, run), (_, best)) in contestants.iter_mut().zip(&mut best) {
            let start = processor_seconds();
            run();
            *best = best.min(processor_seconds() - start);
        }
    }
    best
}

/// Prints each one's best round beside that of the first.
fn race(title: &str, count: usize, contestants: Vec<Contestant>) {
    let best = best_seconds(contestants);
    println!("\n{title}: {count} symbols");
    for (name, seconds) in &best {
        println!(
            "  {name:<28} {:>6.0} ns a symbol  {:>5.2}x",
            seconds * 1e9 / count as f64,
            seconds / best[0].1
        );
    }
}

fn main() -> std::io::Result<()> {
    let mut arguments = std::env::args().skip(1).peekable();
    let command = arguments.next().expect("usage: manglescope-bench COMMAND SYMBOLS...");
    if arguments.next_if_eq("--why").is_some() {
        return links::race(&command, &arguments.next().expect("--why needs a library"));
    }
    let text = arguments.map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?.join("\n");
    let input = std::env::temp_dir().join(format!("manglescope-bench-{}", std::process::id()));
    for scheme in [Scheme::Itanium, Scheme::Msvc] {
        // c++filt would pass a symbol with Mach-O's underscore through unread.
        let symbols: Vec<&str> = text
            .lines()
            .map(|line| if line.starts_with("__Z") { &line[1..] } else { line })
            .filter(|line| Scheme::of(line) == Some(scheme))
            .collect();
        if symbols.is_empty() {
            continue;
        }
        fs::write(&input, symbols.join("\n") + "\n")?;
        let mut demangler = Demangler::default();
        let mut libraries = vec![
            library("manglescope::Demangler", &symbols, move |symbol| {
                black_box(demangler.demangle(symbol)).is_ok()
            }),
            library("manglescope::demangle", &symbols, |symbol| {
                black_box(manglescope::demangle(symbol)).is_ok()
            }),
        ];
        let mut programs =
            vec![program("manglescope demangle", vec![&command, "demangle"], &input)];
        if scheme == Scheme::Itanium {
            libraries.push(library("llvm::itaniumDemangle", &symbols, llvm));
            libraries.push(library("cpp_demangle", &symbols, |symbol| {
                cpp_demangle::Symbol::new(symbol).is_ok_and(|symbol| symbol.demangle().is_ok())
            }));
            programs.extend(
                ["c++filt", "llvm-cxxfilt-22"].map(|name| program(name, vec![name], &input)),
            );
        } else {
            libraries.push(library("msvc-demangler", &symbols, |symbol| {
                msvc_demangler::demangle(symbol, msvc_demangler::DemangleFlags::llvm()).is_ok()
            }));
            libraries.push(library("undname", &symbols, |symbol| {
                undname::demangle(symbol, undname::Flags::default()).is_ok()
            }));
            programs.push(program("llvm-undname-22", vec!["llvm-undname-22"], &input));
        }
        race(&format!("{scheme:?}, in process"), symbols.len(), libraries);
        race(&format!("{scheme:?}, as a command"), symbols.len(), programs);
        fs::remove_file(&input)?;
    }
    Ok(())
}
