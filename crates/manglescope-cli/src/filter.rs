//! The flags of `demangle`, which are those of the tools that it stands in for.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{ArgAction, Args, Parser, ValueEnum};
use manglescope::scan::{self, Scanner, Settings};
use manglescope::{Error, Omit, Scheme, Style};

/// Replace each C++ symbol in a text with its declaration. This is `manglescope demangle`.
#[derive(Parser)]
#[command(name = "c++filt", version, disable_version_flag = true, args_override_self = true)]
pub struct Cxxfilt {
    #[command(flatten)]
    pub arguments: FilterArguments,
    /// Print version
    #[arg(short, long, action = ArgAction::Version)]
    version: Option<bool>,
}

#[derive(Args)]
pub struct FilterArguments {
    /// Symbols, or any text with symbols in it
    pub text: Vec<OsString>,
    /// Print a function's name without its parameters and result
    #[arg(short = 'p', long, conflicts_with_all = ["readable", "fold"])]
    no_params: bool,
    /// Also read every word that can be a type, such as `i`
    #[arg(short, long)]
    types: bool,
    /// Read symbols with Mach-O's extra underscore too (the default)
    #[arg(short = '_', long, alias = "strip-underscores", overrides_with = "no_strip_underscore")]
    strip_underscore: bool,
    /// Leave symbols with the extra underscore alone
    #[arg(short, long, alias = "no-strip-underscores")]
    no_strip_underscore: bool,
    /// Write std::string, and hide default arguments, inline namespaces and ABI tags
    #[arg(long)]
    readable: bool,
    /// As --readable, with long lists on indented lines
    #[arg(long)]
    fold: bool,
    /// Leave out Rust's hashes
    #[arg(short = 'i', long)]
    no_verbose: bool,
    /// Read only the symbols of one scheme
    #[arg(short = 's', long, default_value = "auto")]
    format: Format,
    /// Put each text between double quotes, unless one follows the symbol
    #[arg(long)]
    quote: bool,
    /// Print only the symbols' texts, one a line
    #[arg(short = 'm', long)]
    only_matching: bool,
    /// Has no effect: the limit on nesting always holds
    #[arg(short = 'r', long, alias = "no-recursion-limit")]
    no_recurse_limit: bool,
    /// Has no effect either
    #[arg(short = 'R', long, alias = "recursion-limit")]
    recurse_limit: bool,
    #[command(flatten)]
    msvc: MsvcArguments,
}

#[derive(Args)]
#[command(next_help_heading = "For MSVC's symbols")]
struct MsvcArguments {
    /// Leave out `public:` and the like
    #[arg(long)]
    no_access_specifier: bool,
    /// Leave out `__cdecl` and the like
    #[arg(long)]
    no_calling_convention: bool,
    /// Leave out `static`, `virtual` and `extern "C"`
    #[arg(long)]
    no_member_type: bool,
    /// Leave out a function's result
    #[arg(long)]
    no_return_type: bool,
    /// Leave out a variable's type
    #[arg(long)]
    no_variable_type: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Auto,
    #[value(alias = "gnu")]
    GnuV3,
    Msvc,
    Rust,
    None,
}

impl Format {
    fn takes(self, symbol: &[u8]) -> bool {
        let text = || String::from_utf8_lossy(symbol);
        match self {
            Self::Auto => true,
            // Rust's older scheme is Itanium's too, and its newer one is `_R`.
            Self::GnuV3 => {
                Scheme::to_read(&text()) == Scheme::Itanium
                    && !text().trim_start_matches('_').starts_with('R')
            }
            Self::Msvc => Scheme::to_read(&text()) == Scheme::Msvc,
            Self::Rust => scan::is_rust(&text()),
            Self::None => false,
        }
    }
}

/// Rewrites text as the flags say.
pub struct Filter {
    scanner: Scanner,
    format: Format,
    quotes: bool,
    pub only_matching: bool,
}

impl Filter {
    pub fn new(arguments: &FilterArguments) -> Self {
        let style = match arguments {
            FilterArguments { no_params: true, .. } => Style::NameOnly,
            FilterArguments { fold: true, .. } => Style::Folded,
            FilterArguments { readable: true, .. } => Style::Readable,
            _ => Style::Llvm,
        };
        let mut omit = Omit::empty();
        omit.set(Omit::ACCESS, arguments.msvc.no_access_specifier);
        omit.set(Omit::CALLING_CONVENTION, arguments.msvc.no_calling_convention);
        omit.set(Omit::MEMBER_TYPE, arguments.msvc.no_member_type);
        omit.set(Omit::RETURN_TYPE, arguments.msvc.no_return_type);
        omit.set(Omit::VARIABLE_TYPE, arguments.msvc.no_variable_type);
        omit.set(Omit::RUST_HASH, arguments.no_verbose);
        let settings =
            Settings { types: arguments.types, keep_underscore: arguments.no_strip_underscore };
        Self {
            scanner: Scanner::new(style, settings).omitting(omit),
            format: arguments.format,
            quotes: arguments.quote,
            only_matching: arguments.only_matching,
        }
    }

    /// Whether a symbol is of the scheme that was asked for.
    pub fn takes(&self, symbol: &str) -> bool {
        self.format.takes(symbol.as_bytes())
    }

    /// Why a symbol was passed over since the last call, if it was past a limit.
    pub fn take_refusal(&mut self) -> Option<Error> {
        self.scanner.take_refusal()
    }

    pub fn replace(&mut self, text: &[u8], out: &mut impl Write) -> io::Result<()> {
        let (mut written, mut read) = (0, 0);
        while let Some((symbol, demangled)) = self.scanner.next(text, read) {
            read = symbol.end;
            if !self.format.takes(&text[symbol.clone()]) {
                continue;
            }
            if !self.only_matching {
                out.write_all(&text[written..symbol.start])?;
            }
            // llvm-cxxfilt, too, looks only at what follows.
            if self.quotes && (self.only_matching || text.get(symbol.end) != Some(&b'"')) {
                write!(out, "\"{demangled}\"")?;
            } else {
                out.write_all(demangled.as_bytes())?;
            }
            if self.only_matching {
                writeln!(out)?;
            }
            written = symbol.end;
        }
        if self.only_matching { Ok(()) } else { out.write_all(&text[written..]) }
    }
}
