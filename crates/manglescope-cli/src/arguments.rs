//! The subcommands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use manglescope::{Bf16, Compiler, Language, Options, Stdlib, Target};

use crate::files::FileArguments;
use crate::filter::FilterArguments;

/// Mangle, demangle, explain and compare C++ symbols.
///
/// Input is the arguments, or else standard input. The exit status is 1 if some input was bad, and 2
/// for bad usage.
#[derive(Parser)]
#[command(name = "manglescope", version, args_override_self = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print every symbol of some source, one a line
    Mangle(MangleArguments),
    /// Show where the parts of each class lie, and what its tables hold
    Layout(LayoutArguments),
    /// Replace each symbol in a text with its declaration
    Demangle(FilterArguments),
    /// The same, under the name `c++filt`
    #[command(skip)]
    Cxxfilt(FilterArguments),
    /// Decode symbols and encode them again, for another target if one is given
    Remangle {
        symbols: Vec<String>,
        #[command(flatten)]
        target: TargetArguments,
    },
    /// Show what each byte of a symbol means
    Explain {
        symbols: Vec<String>,
        /// Print one line of JSON for each symbol
        #[arg(long)]
        json: bool,
    },
    /// Show where two symbols differ, the likely cause and the remedy
    Diff(DiffArguments),
    /// Tell why a link or an import failed
    Why {
        /// What the linker or the loader printed, or `-` for standard input
        log: PathBuf,
        /// The libraries and object files that should define the names, and those that use them
        files: Vec<PathBuf>,
        /// Print one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// List the symbols of object files, libraries and programs
    Symbols(SymbolsArguments),
    /// Print the script that completes this command in a shell
    Completions { shell: Shell },
    /// Print the man page
    Man {
        /// Write it to this folder, with a page for each subcommand
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct MangleArguments {
    /// The source
    pub text: Vec<String>,
    /// Take each line as its own source, and print its symbols on one line
    #[arg(long, conflicts_with_all = ["files", "table", "json"])]
    pub lines: bool,
    /// Print each symbol with its linkage, its place and its declaration, between tabs
    #[arg(long, conflicts_with = "json")]
    pub table: bool,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub files: FileArguments,
    #[command(flatten)]
    pub target: TargetArguments,
}

#[derive(Args)]
pub struct LayoutArguments {
    /// The source
    pub text: Vec<String>,
    /// Show only the class of this name
    #[arg(long, value_name = "NAME")]
    pub class: Option<String>,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub files: FileArguments,
    #[command(flatten)]
    pub target: TargetArguments,
}

#[derive(Args)]
pub struct DiffArguments {
    /// A symbol, a pasted line or a declaration [default: the first line of standard input]
    pub a: Option<String>,
    /// The same, or a listing or a binary's path to search for A [default: the rest of standard input]
    pub b: Option<String>,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Exit with 1 if the symbols differ, and with 2 if the input is bad
    #[arg(long)]
    pub exit_code: bool,
    #[command(flatten)]
    pub target: TargetArguments,
}

#[derive(Args)]
pub struct SymbolsArguments {
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// List only the symbols that have all these words, in any case
    #[arg(long, value_name = "WORDS")]
    pub find: Option<String>,
    /// List only the symbols within a namespace or a class, such as `llvm::APInt`
    #[arg(long, value_name = "NAME")]
    pub scope: Option<String>,
    /// Leave out the symbols that are only used
    #[arg(long)]
    pub defined: bool,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Default, PartialEq)]
pub struct TargetArguments {
    /// A triple in any of its usual spellings [default: x86_64-linux-gnu]
    #[arg(long, value_name = "TRIPLE", value_parser = str::parse::<&'static Target>)]
    target: Option<&'static Target>,
    /// clang-11 to clang-23, gcc-11 to gcc-16, or khronos [default: clang-22]
    #[arg(long)]
    pub compiler: Option<Compiler>,
    /// libstdc++, libstdc++-old, libc++, libc++-v2, ndk or msvc [default: the target's own]
    #[arg(long)]
    stdlib: Option<Stdlib>,
    /// u6__bf16 or DF16b [default: the target's own]
    #[arg(long, value_name = "SPELLING")]
    bf16: Option<Bf16>,
    /// c++, cuda-host, cuda-device, hip-host, hip-device, opencl, opencl-1.2, numba, sycl-host, sycl-device or sycl-2020 [default: c++]
    #[arg(long)]
    lang: Option<Language>,
    /// Overrule an assumption, whose note gives the key
    #[arg(long, value_name = "KEY=VALUE", value_parser = choice)]
    assume: Vec<(String, String)>,
}

fn choice(text: &str) -> Result<(String, String), &'static str> {
    // A key can name `operator=`, and a value is rarely an expression.
    text.rsplit_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("expected KEY=VALUE")
}

impl TargetArguments {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.target = self.target.unwrap_or_default();
        options.compiler = self.compiler.unwrap_or_default();
        options.stdlib = self.stdlib;
        options.bf16 = self.bf16;
        options.language = self.lang.unwrap_or_default();
        options.choices = self.assume.iter().cloned().collect();
        options
    }
}
